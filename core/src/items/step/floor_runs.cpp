#include "items/step/floor_runs.hpp"

#include "items/materials/surfaces.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree::detail {
namespace {

enum class Column { blocked, gap, floor };

/// Where a run ends on one side.
struct RunEnd {
    std::int32_t edge; ///< The furthest that the box's side may go.
    std::int32_t foot; ///< The grid line at which its last piece meets the level, or would.
    bool turns;        ///< That piece is a slope which rises from the level.
};

/// What a run is searched among, and for whom.
struct RunSearch {
    const CollisionWorld* world;
    const OccupancyBitmap* marks;
    Layers layers;
    Gait gait;
    bool rightwards;
};

/// Follows the floor across the map, a column at a time.
class FloorWalk {
public:
    /// `steepest` is the most that a slope of the run may rise over a tile.
    FloorWalk(const RunSearch& search, const Rect& box, std::int32_t steepest)
        : world_(search.world), marks_(search.marks),
          effects_(world_->tiles().effects_on(search.layers)), layers_(search.layers),
          gait_(search.gait), tile_(world_->lattice().x.tile()), width_(box.width()),
          // Only on such slopes does a box reach a foot exactly, as the kernel needs.
          turns_(steepest == tile_ && tile_ == world_->lattice().y.tile()),
          // On a slope the box reaches over lower columns, and is higher above those.
          headroom_(box.height() +
                    (steepest == 0
                         ? 0
                         : static_cast<std::int32_t>(std::int64_t{box.width()} * steepest / tile_) +
                               2)) {}

    /// A straight floor, which is at `y` on the left side of `column`.
    struct Line {
        std::int32_t column;
        std::int32_t y;
        std::int32_t rise;

        [[nodiscard]] std::int32_t y_at(std::int32_t other) const {
            return y + (other - column) * rise;
        }
    };

    /// A floor if a tile's top lies on the line there, and a gap if there is none. In both, the box
    /// has room.
    [[nodiscard]] Column at(const Line& line, std::int32_t column) const {
        const Lattice& lattice = world_->lattice();
        const TileLayer& tiles = world_->tiles();
        const std::int32_t left_y = line.y_at(column);
        const std::int32_t top = std::min(left_y, left_y + line.rise);
        const std::int32_t row = lattice.y.cell_of(top);
        const Rect cells{column, lattice.y.cell_of(top - headroom_), column + 1, row + 1};
        if (!lattice.map_cells.contains(cells) ||
            (marks_ != nullptr && marks_->bits_in(cells) != 0) ||
            (effects_ != nullptr && !suits_gait(cells))) {
            return Column::blocked;
        }
        const std::uint64_t filled = tiles.filled().bits_in(cells);
        if (filled != std::uint64_t{1} << (8 * (cells.height() - 1) + (column & 3))) {
            return filled == 0 && line.rise == 0 ? Column::gap : Column::blocked;
        }
        if (!tiles.has_shaped_tiles() || !tiles.shaped().test({column, row})) {
            return line.rise == 0 && row * lattice.y.tile() == top ? Column::floor
                                                                   : Column::blocked;
        }
        const Obstacle tile = world_->shaped_obstacle_for(layers_, {column, row});
        const bool on_line = line.rise == 0
                                 ? !tile.is_slope() && !tile.rect.is_empty() && tile.rect.y0 == top
                                 : tile.shape == ObstacleShape::floor_slope &&
                                       tile.left_y == left_y && tile.right_y == left_y + line.rise;
        return on_line ? Column::floor : Column::blocked;
    }

    /// Along one line, from the floor in column `from` by `step`, and not past `limit`.
    [[nodiscard]] RunEnd follow(const Line& line, std::int32_t from, std::int32_t step,
                                std::int32_t limit) const {
        Column next = at(line, from + step);
        for (; next == Column::floor && (limit - from) * step > 0; next = at(line, from + step)) {
            from += step;
        }
        // It may hang over a gap, but must not even touch anything else.
        const std::int32_t boundary = (from + (step > 0 ? 1 : 0)) * tile_;
        return {boundary + step * (next == Column::gap ? std::min(width_, tile_) - 1 : -1),
                boundary, false};
    }

    /// The same along a level, and on up a slope that rises from it.
    [[nodiscard]] RunEnd follow_level(std::int32_t y, std::int32_t from, std::int32_t step,
                                      std::int32_t limit) const {
        const RunEnd end = follow({0, y, 0}, from, step, limit);
        const Line slope{world_->lattice().x.cell_of(end.foot), y, -step * tile_};
        const std::int32_t first = column_past(end.foot, step);
        if (!turns_ || at(slope, first) != Column::floor) {
            return end;
        }
        return {follow(slope, first, step, limit).edge, end.foot, true};
    }

    /// The column in which a level floor begins at the foot of a slope, if the run may go on there.
    [[nodiscard]] std::optional<std::int32_t> level_at(std::int32_t foot, std::int32_t y,
                                                       std::int32_t step) const {
        const std::int32_t column = column_past(foot, step);
        return turns_ && at({0, y, 0}, column) == Column::floor ? std::optional(column)
                                                                : std::nullopt;
    }

private:
    /// For a column of cells that ends with the floor's. A hazard just above them could be touched.
    [[nodiscard]] bool suits_gait(const Rect& cells) const {
        if (gait_.surface == no_material && effects_->near().bits_in(cells) == 0) {
            return true;
        }
        const TileLayer& tiles = world_->tiles();
        const Materials& materials = tiles.materials();
        for (std::int32_t row = cells.y0; row < cells.y1; ++row) {
            const Tile tile = tiles.tile_at({cells.x0, row});
            if (materials.destroys(tile, layers_) ||
                (!tile.is_empty() && materials.surface_of(tile, layers_) != gait_.surface) ||
                (tile.shape() != Tile::Shape::solid &&
                 materials.medium_of(tile, layers_) != gait_.medium)) {
                return false;
            }
        }
        return !materials.destroys(tiles.tile_at({cells.x0, cells.y0 - 1}), layers_);
    }

    [[nodiscard]] std::int32_t column_past(std::int32_t line, std::int32_t step) const {
        return world_->lattice().x.cell_of(line) - (step < 0 ? 1 : 0);
    }

    const CollisionWorld* world_;
    const OccupancyBitmap* marks_;
    const EffectBitmaps* effects_;
    Layers layers_;
    Gait gait_;
    std::int32_t tile_;
    std::int32_t width_;
    bool turns_;
    std::int32_t headroom_;
};

/// Nothing unless `box` is on it. A level that is narrower than the box is no part of a run.
std::optional<FloorRun> run_between(const RunEnd& left, const RunEnd& right, std::int32_t rise,
                                    const Rect& box) {
    // A side with no slope has its foot out of reach.
    const FloorRun run{left.edge, right.edge - box.width(), left.turns ? left.foot : left.edge - 1,
                       (right.turns ? right.foot : right.edge + 1) - box.width(),
                       left.turns || right.turns ? rise : 0};
    return run.min_x <= box.x0 && box.x0 <= run.max_x && run.left_foot < run.right_foot
               ? std::optional(run)
               : std::nullopt;
}

std::optional<FloorRun> run_on_level(const RunSearch& search, const Rect& box,
                                     std::int32_t steepest) {
    const Axis& axis = search.world->lattice().x;
    const bool rightwards = search.rightwards;
    const FloorWalk walk(search, box, steepest);
    std::int32_t column = axis.cell_of(box.x0);
    while (walk.at({0, box.y1, 0}, column) != Column::floor) {
        if (++column * axis.tile() >= box.x1) {
            return std::nullopt;
        }
    }
    // Only a slope can turn it back.
    const std::int32_t behind = steepest > 0 ? longest_run / 4 : largest_slider;
    return run_between(
        walk.follow_level(box.y1, column, -1, column - (rightwards ? behind : longest_run)),
        walk.follow_level(box.y1, column, 1, column + (rightwards ? longest_run : behind)),
        steepest, box);
}

std::optional<FloorRun> run_on_slope(const RunSearch& search, const Rect& box,
                                     const Obstacle& slope) {
    const FloorWalk::Line line{slope.column, slope.left_y, slope.right_y - slope.left_y};
    const FloorWalk walk(search, box, std::abs(line.rise));
    if (walk.at(line, line.column) != Column::floor) {
        return std::nullopt;
    }
    const std::int32_t down = line.rise > 0 ? 1 : -1;
    const std::int32_t climb = search.rightwards == (down > 0) ? 0 : longest_run;
    const RunEnd bottom = walk.follow(line, line.column, down, line.column + down * longest_run);
    const RunEnd top{walk.follow(line, line.column, -down, line.column - down * climb).edge,
                     bottom.foot, true};
    const std::int32_t foot_y = line.y_at(search.world->lattice().x.cell_of(bottom.foot));
    if (const std::optional<std::int32_t> level = walk.level_at(bottom.foot, foot_y, down)) {
        const RunEnd far =
            walk.follow_level(foot_y, *level, down, line.column + down * longest_run);
        if (const auto run = down > 0 ? run_between(top, far, line.rise, box)
                                      : run_between(far, top, -line.rise, box)) {
            return run;
        }
    }
    // The slope alone. Its other foot is put past the first, where the item never gets.
    const RunEnd beyond{bottom.edge, bottom.foot + down * (box.width() + 1), true};
    return down > 0 ? run_between(top, beyond, line.rise, box)
                    : run_between(beyond, top, -line.rise, box);
}

} // namespace

std::optional<Obstacle> slope_under(const CollisionWorld& world, Layers mover, const Rect& box) {
    const Lattice& lattice = world.lattice();
    const std::int32_t row = lattice.y.cell_of(box.y1);
    if (!world.tiles().has_shaped_tiles() || row * lattice.y.tile() == box.y1 ||
        !lattice.map.contains(box)) {
        return std::nullopt;
    }
    for (const std::int32_t foot : {box.x1, box.x0}) {
        const Point cell{lattice.x.cell_of(foot), row};
        if (cell.x * lattice.x.tile() != foot && world.tiles().shaped().test(cell)) {
            if (const Obstacle tile = world.shaped_obstacle_for(mover, cell);
                tile.shape == ObstacleShape::floor_slope && tile.leading_x(box) == foot &&
                tile.line_at(foot) == box.y1) {
                return tile;
            }
        }
    }
    return std::nullopt;
}

std::optional<FloorRun> find_run(const CollisionWorld& world, const OccupancyBitmap* marks,
                                 const Kind& kind, const Rect& box, float vx, Gait& gait) {
    const Lattice& lattice = world.lattice();
    if (!kind.falls_straight_down() || box.width() > largest_slider * lattice.x.tile() ||
        box.height() > largest_slider * lattice.y.tile() || !lattice.map.contains(box)) {
        return std::nullopt;
    }
    const MaterialIndex surface = world.tiles().effects_on(kind.def.layers) != nullptr
                                      ? surface_under(CollisionView(world, kind.filter()), box)
                                      : no_material;
    const MaterialDef material =
        surface != no_material ? world.tiles().materials()[surface] : MaterialDef{};
    const bool is_belt = material.surface_speed != 0;
    if (!is_belt && material.friction.value_or(kind.def.friction) == 1) {
        return std::nullopt;
    }
    const RunSearch search{&world,
                           marks,
                           kind.def.layers,
                           {gait.medium, surface, true},
                           vx + material.surface_speed > 0};
    std::optional<FloorRun> run;
    // The kernel has belts only on the level, and would not report the impact at a slope's foot.
    const bool takes_slopes = !is_belt && !kind.is_shot();
    if (const std::optional<Obstacle> slope = slope_under(world, search.layers, box)) {
        run = takes_slopes ? run_on_slope(search, box, *slope) : std::nullopt;
    } else {
        run = world.tiles().has_shaped_tiles() && takes_slopes
                  ? run_on_level(search, box, lattice.x.tile())
                  : std::nullopt;
        // Slopes ask for more headroom, which a tunnel may not have.
        run = run ? run : run_on_level(search, box, 0);
    }
    gait = run ? search.gait : gait;
    return run;
}

} // namespace scree::detail
