#include "terrain/checks.hpp"
#include "terrain/tile_grid.hpp"

#include <scree/tiles.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace scree {
namespace {

using detail::fail;
using detail::wide;

std::vector<std::string_view> split_rows(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    std::vector<std::string_view> rows;
    for (std::size_t start = text.find_first_not_of(space); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(space, start);
        rows.push_back(text.substr(start, end - start));
        if (std::max(rows.size(), rows.back().size()) > detail::TileGrid::max_side) {
            fail("the map text has more than 16384 rows or columns");
        }
        start = text.find_first_not_of(space, end);
    }
    return rows;
}

Tile tile_for(char letter, Cell cell) {
    switch (letter) {
    case '.':
        return {};
    case '#':
        return Tile::solid();
    case '=':
        return Tile::one_way();
    case '/':
        return Tile::floor(0, 1);
    case '\\':
        return Tile::floor(1, 0);
    default:
        const bool printable = letter > ' ' && letter <= '~';
        fail("the map text has " +
             (printable ? std::string{'\'', letter, '\''}
                        : "byte " + std::to_string(static_cast<unsigned char>(letter))) +
             " at cell " + detail::describe(cell) + ", but a tile is one of . # = / \\");
    }
}

/// A coordinate in tiles, put on the nearest grid line if it is within `rounding` of it.
double in_tiles(double coordinate, float rounding, float tile_side) {
    const double side = wide(tile_side);
    const double line = std::round(coordinate / side);
    const bool on_line = std::abs(coordinate - line * side) < wide(rounding);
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
    const double end = wide(start) + wide(length);
    const float rounding = std::max(float_gap(start), float_gap(start + length));
    const int first = to_index(std::floor(in_tiles(wide(start), rounding, tile_side)));
    const int past = to_index(std::ceil(in_tiles(end, rounding, tile_side)));
    return {first, std::max(past - first, 1)};
}

} // namespace

Tile Tile::partial(Shape shape, float left, float right) {
    detail::check_range("the tile's left height", left, 0, 1);
    detail::check_range("the tile's right height", right, 0, 1);
    // One spelling of zero, whatever its sign and the host's flush-to-zero mode.
    left = detail::is_positive_size(left) ? left : 0;
    right = detail::is_positive_size(right) ? right : 0;
    if (left == 0 && right == 0) {
        return {};
    }
    return left == 1 && right == 1 ? solid() : Tile{shape, left, right};
}

Tile Tile::floor(float left, float right) {
    return partial(Shape::floor, left, right);
}

Tile Tile::ceiling(float left, float right) {
    return partial(Shape::ceiling, left, right);
}

TileMap::TileMap(CellRect bounds, Vec2 tile_size)
    : grid_(std::make_unique<detail::TileGrid>(bounds, tile_size)) {}

TileMap TileMap::from_text(std::string_view text, Vec2 tile_size) {
    const std::vector<std::string_view> rows = split_rows(text);
    if (rows.empty()) {
        fail("the map text has no tiles");
    }
    const std::size_t width = rows.front().size();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].size() != width) {
            fail("row " + std::to_string(row) + " of the map text has " +
                 std::to_string(rows[row].size()) + " cells, but row 0 has " +
                 std::to_string(width));
        }
    }
    TileMap map({{0, 0}, static_cast<int>(width), static_cast<int>(rows.size())}, tile_size);
    detail::TileGrid& grid = map.grid();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < width; ++column) {
            const Cell cell{static_cast<int>(column), static_cast<int>(row)};
            grid.write(row * width + column, 1, grid.intern(tile_for(rows[row][column], cell)));
        }
    }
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
        fail("this TileMap has been moved from");
    }
    return *grid_;
}

Tile TileMap::get(Cell cell) const {
    return grid().get(cell);
}

void TileMap::set(Cell cell, Tile tile) {
    grid().fill({cell, 1, 1}, tile);
}

void TileMap::fill(CellRect cells, Tile tile) {
    grid().fill(cells, tile);
}

CellRect TileMap::bounds() const {
    return grid().bounds();
}

Vec2 TileMap::tile_size() const {
    return grid().tile_size();
}

Cell TileMap::cell_at(Vec2 point) const {
    detail::check_finite("the point", point);
    // Only the float nearest to a grid line counts as on it.
    const auto index = [](float coordinate, float side) {
        const double line = std::round(wide(coordinate) / wide(side));
        const bool before = coordinate < static_cast<float>(line * wide(side));
        return to_index(before ? line - 1 : line);
    };
    return {index(point.x, tile_size().x), index(point.y, tile_size().y)};
}

CellRect TileMap::cells_in(Box box) const {
    detail::check_box(box);
    const IndexSpan columns = cells_along(box.position.x, box.size.x, tile_size().x);
    const IndexSpan rows = cells_along(box.position.y, box.size.y, tile_size().y);
    return {{columns.first, rows.first}, columns.count, rows.count};
}

Box TileMap::box_of(Cell cell) const {
    const Vec2 size = tile_size();
    return {{static_cast<float>(cell.column * wide(size.x)),
             static_cast<float>(cell.row * wide(size.y))},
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
