#include "base/checks.hpp"
#include "tiles/map_text.hpp"
#include "tiles/tile_grid.hpp"
#include "tiles/tile_shapes.hpp"

#include <scree/tiles.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace scree {
namespace {

using detail::require;
using detail::to_double;

/// A coordinate in tiles, put on the nearest grid line if it is within `rounding` of it.
double in_tiles(double coordinate, float rounding, float tile_side) {
    const double side = to_double(tile_side);
    const double line = std::round(coordinate / side);
    const bool on_line = std::abs(coordinate - line * side) < to_double(rounding);
    return on_line ? line : coordinate / side;
}

float float_gap(float value) {
    return std::nextafter(std::abs(value), forever) - std::abs(value);
}

int to_index(double tiles) {
    constexpr double limit = (1 << 30) - 1;
    return static_cast<int>(std::clamp(tiles, -limit, limit));
}

struct IndexSpan {
    int first;
    int count;
};

IndexSpan cells_along(float start, float length, float tile_side) {
    const double end = to_double(start) + to_double(length);
    const float rounding = std::max(float_gap(start), float_gap(start + length));
    const int first = to_index(std::floor(in_tiles(to_double(start), rounding, tile_side)));
    const int past = to_index(std::ceil(in_tiles(end, rounding, tile_side)));
    return {first, std::max(past - first, 1)};
}

} // namespace

Tile Tile::partial(Shape shape, float left, float right) {
    require(detail::check_tile_heights(left, right));
    // One spelling of zero, whatever its sign and the host's flush-to-zero mode.
    left = detail::is_positive_size(left) ? left : 0;
    right = detail::is_positive_size(right) ? right : 0;
    if (left == 0 && right == 0) {
        return {};
    }
    return left == 1 && right == 1 ? solid() : Tile{shape, left, right};
}

Tile Tile::one_way(Side stops_at) {
    require(detail::check_enum("the one-way tile's side", stops_at, Side::right, "Side"));
    constexpr std::array shapes{Shape::one_way, Shape::one_way_bottom, Shape::one_way_left,
                                Shape::one_way_right};
    return {shapes[static_cast<std::size_t>(stops_at)], 1, 1};
}

Tile Tile::floor(float left, float right) {
    return partial(Shape::floor, left, right);
}

Tile Tile::ceiling(float left, float right) {
    return partial(Shape::ceiling, left, right);
}

TileMap::TileMap(CellRect bounds, Vec2 tile_size) {
    require(detail::TileGrid::check_layout(bounds, tile_size));
    grid_ = std::make_unique<detail::TileGrid>(bounds, tile_size);
}

TileMap TileMap::from_text(std::string_view text, Vec2 tile_size) {
    detail::MapText rows;
    require(rows.parse(text));
    TileMap map(rows.bounds(), tile_size);
    rows.write_to(map.grid());
    return map;
}

TileMap::TileMap(const TileMap& other) : grid_(std::make_unique<detail::TileGrid>(other.grid())) {}
TileMap::TileMap(TileMap&& other) noexcept = default;
TileMap& TileMap::operator=(TileMap&& other) noexcept = default;
TileMap::~TileMap() = default;

TileMap& TileMap::operator=(const TileMap& other) {
    if (this != &other) {
        *this = TileMap(other);
    }
    return *this;
}

detail::TileGrid& TileMap::grid() const {
    if (!grid_) {
        detail::raise_error("this TileMap has been moved from");
    }
    return *grid_;
}

Tile TileMap::get(Cell cell) const {
    return grid().get(cell);
}

void TileMap::set(Cell cell, Tile tile) {
    fill({cell, 1, 1}, tile);
}

void TileMap::fill(CellRect cells, Tile tile) {
    require(grid().check_fill(cells, tile));
    grid().fill(cells, tile);
}

CellRect TileMap::bounds() const {
    return grid().bounds();
}

Vec2 TileMap::tile_size() const {
    return grid().tile_size();
}

Cell TileMap::cell_at(Vec2 point) const {
    require(detail::check_finite("the point", point));
    // Only the float nearest to a grid line counts as on it.
    const auto index = [](float coordinate, float side) {
        const double line = std::round(to_double(coordinate) / to_double(side));
        const bool before = coordinate < static_cast<float>(line * to_double(side));
        return to_index(before ? line - 1 : line);
    };
    return {index(point.x, tile_size().x), index(point.y, tile_size().y)};
}

CellRect TileMap::cells_in(Box box) const {
    require(detail::check_box(box));
    const IndexSpan columns = cells_along(box.position.x, box.size.x, tile_size().x);
    const IndexSpan rows = cells_along(box.position.y, box.size.y, tile_size().y);
    return {{columns.first, rows.first}, columns.count, rows.count};
}

Box TileMap::box_of(Cell cell) const {
    const Vec2 size = tile_size();
    return {{static_cast<float>(cell.column * to_double(size.x)),
             static_cast<float>(cell.row * to_double(size.y))},
            size};
}

bool TileMap::operator==(const TileMap& other) const {
    if (bounds() != other.bounds() || tile_size() != other.tile_size()) {
        return false;
    }
    for (std::size_t offset = 0; offset < grid_->low_bytes().size(); ++offset) {
        if (grid_->at(offset) != other.grid_->at(offset)) {
            return false;
        }
    }
    return true;
}

} // namespace scree
