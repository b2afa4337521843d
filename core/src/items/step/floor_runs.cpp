#include "items/step/floor_runs.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree::detail {
namespace {

/// The tile in a cell of the map, if it has one.
std::optional<Obstacle> tile_in(const CollisionWorld& world, Point cell) {
    std::optional<Obstacle> found;
    world.visit_tiles(world.lattice().area_of(Rect::at(cell, {1, 1})), [&](const Obstacle& tile) {
        found = tile;
        return false;
    });
    return found;
}

/// Follows a floor's line across the map, a column at a time.
class FloorLine {
public:
    /// The line is at `y` on the left side of `column`.
    FloorLine(const CollisionWorld& world, const OccupancyBitmap* marks, const Rect& box,
              std::int32_t column, std::int32_t y, std::int32_t rise)
        : world_(&world), marks_(marks), column_(column), y_(y), rise_(rise),
          // On a slope the box reaches over lower columns, and is higher above those.
          headroom_(box.height() + (rise == 0 ? 0
                                              : static_cast<std::int32_t>(
                                                    std::int64_t{box.width()} * std::abs(rise) /
                                                    world.lattice().x.tile()) +
                                                    2)) {}

    enum class Column { blocked, gap, floor };

    /// A floor if a tile's top lies on the line there, and a gap if there is none. In both, the box
    /// has room.
    [[nodiscard]] Column at(std::int32_t column) const {
        const Lattice& lattice = world_->lattice();
        const TileLayer& tiles = world_->tiles();
        const std::int32_t left_y = y_ + (column - column_) * rise_;
        const std::int32_t top = std::min(left_y, left_y + rise_);
        const std::int32_t row = lattice.y.cell_of(top);
        const Rect cells{column, lattice.y.cell_of(top - headroom_), column + 1, row + 1};
        if (!lattice.map_cells.contains(cells) ||
            (marks_ != nullptr && marks_->bits_in(cells) != 0)) {
            return Column::blocked;
        }
        const std::uint64_t filled = tiles.filled().bits_in(cells);
        if (filled != std::uint64_t{1} << (8 * (cells.height() - 1) + (column & 3))) {
            return filled == 0 && rise_ == 0 ? Column::gap : Column::blocked;
        }
        if (!tiles.has_shaped_tiles() || !tiles.shaped().test({column, row})) {
            return rise_ == 0 && row * lattice.y.tile() == top ? Column::floor : Column::blocked;
        }
        const std::optional<Obstacle> tile = tile_in(*world_, {column, row});
        const bool on_line =
            tile && (rise_ == 0 ? !tile->is_slope() && tile->rect.y0 == top
                                : tile->shape == ObstacleShape::floor_slope &&
                                      tile->left_y == left_y && tile->right_y == left_y + rise_);
        return on_line ? Column::floor : Column::blocked;
    }

    /// How far the box's edge may go, from the floor in column `from` towards `limit`, by `step`.
    [[nodiscard]] std::int32_t edge_of_run(std::int32_t from, std::int32_t limit, std::int32_t step,
                                           std::int32_t width) const {
        const std::int32_t tile = world_->lattice().x.tile();
        Column next = at(from + step);
        for (; next == Column::floor && from != limit; next = at(from + step)) {
            from += step;
        }
        // It may hang over a gap, but must not even touch anything else.
        const std::int32_t past = next == Column::gap ? std::min(width, tile) - 1 : -1;
        return (from + (step > 0 ? 1 : 0)) * tile + step * past;
    }

private:
    const CollisionWorld* world_;
    const OccupancyBitmap* marks_;
    std::int32_t column_;
    std::int32_t y_;
    std::int32_t rise_;
    std::int32_t headroom_;
};

} // namespace

std::optional<Obstacle> slope_under(const CollisionWorld& world, const Rect& box) {
    const Lattice& lattice = world.lattice();
    const std::int32_t row = lattice.y.cell_of(box.y1);
    if (!world.tiles().has_shaped_tiles() || row * lattice.y.tile() == box.y1 ||
        !lattice.map.contains(box)) {
        return std::nullopt;
    }
    for (const std::int32_t foot : {box.x1, box.x0}) {
        const Point cell{lattice.x.cell_of(foot), row};
        if (cell.x * lattice.x.tile() != foot && world.tiles().shaped().test(cell)) {
            if (const std::optional<Obstacle> tile = tile_in(world, cell);
                tile && tile->shape == ObstacleShape::floor_slope && tile->leading_x(box) == foot &&
                tile->line_at(foot) == box.y1) {
                return tile;
            }
        }
    }
    return std::nullopt;
}

std::optional<FloorRun> find_run(const CollisionWorld& world, const OccupancyBitmap* marks,
                                 const Rect& box, bool rightwards) {
    const Lattice& lattice = world.lattice();
    if (box.width() > largest_slider * lattice.x.tile() ||
        box.height() > largest_slider * lattice.y.tile() || !lattice.map.contains(box)) {
        return std::nullopt;
    }
    const std::optional<Obstacle> slope = slope_under(world, box);
    const std::int32_t rise = slope ? slope->right_y - slope->left_y : 0;
    std::int32_t column = slope ? slope->column : lattice.x.cell_of(box.x0);
    const FloorLine line(world, marks, box, column, slope ? slope->left_y : box.y1, rise);
    while (line.at(column) != FloorLine::Column::floor) {
        if (slope || ++column * lattice.x.tile() >= box.x1) {
            return std::nullopt;
        }
    }
    const std::int32_t behind = slope ? longest_run : largest_slider;
    const FloorRun run{
        line.edge_of_run(column, column - (rightwards ? behind : longest_run), -1, box.width()),
        line.edge_of_run(column, column + (rightwards ? longest_run : behind), 1, box.width()) -
            box.width(),
        rise};
    return run.min_x <= box.x0 && box.x0 <= run.max_x ? std::optional(run) : std::nullopt;
}

} // namespace scree::detail
