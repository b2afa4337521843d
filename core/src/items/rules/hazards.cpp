#include "items/rules/hazards.hpp"

#include "collision/earliest_hits.hpp"
#include "items/rules/surfaces.hpp"
#include "tiles/tile_shapes.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace scree::detail {
namespace {

constexpr double never_met = std::numeric_limits<double>::infinity();

/// Negative if they overlap from the start.
double time_to_overlap(const Obstacle& obstacle, const Rect& box, Offset motion) {
    const std::optional<SweepHit> hit =
        obstacle.rect.is_empty() ? std::nullopt : meeting_with(obstacle, box, motion);
    return hit ? hit->fraction : never_met;
}

double time_to_meet(const CollisionWorld& world, Layers layers, Point cell, Tile tile,
                    const Rect& box, Offset motion) {
    const Obstacle whole = world.full_tile_obstacle(cell);
    const bool stops = !tile.is_empty() && world.tiles().materials().stops(tile, layers);
    const std::optional<Direction> way = way_stopped_by(tile);
    if (way && stops) {
        return along(motion, *way) < 0
                   ? never_met
                   : time_to_overlap(Obstacle::of_cell(whole.rect.rim(opposite(*way)), cell,
                                                       ObstacleShape::box),
                                     box.rim(*way).moved(towards(*way, 1)), motion);
    }
    const Obstacle shape = tile.is_empty() || way ? whole : world.shaped_obstacle(cell, tile);
    // Grown on one axis at a time, it overlaps what it touches with more than a corner.
    return stops ? std::min(time_to_overlap(shape, box.grown(1, 0), motion),
                            time_to_overlap(
                                shape, box.grown(0, shape.is_slope() ? support_reach : 1), motion))
                 : time_to_overlap(shape, box, motion);
}

} // namespace

SCREE_NOINLINE std::optional<double> search_hazards(const CollisionWorld& world, Layers layers,
                                                    const Rect& box, Offset motion, double until) {
    const TileLayer& tiles = world.tiles();
    const Lattice& lattice = world.lattice();
    double first = never_met;
    const auto search = [&](Point corner, std::uint64_t bits, std::uint64_t wanted) {
        for (bits &= wanted; bits != 0; bits &= bits - 1) {
            const int bit = std::countr_zero(bits);
            const Point cell{corner.x + (bit & 7), corner.y + (bit >> 3)};
            if (const Tile tile = tiles.tile_at(cell); tiles.materials().destroys(tile, layers)) {
                first = std::min(first, time_to_meet(world, layers, cell, tile, box, motion));
            }
        }
        return true;
    };
    for_each_segment(lattice, box, motion, [&](const Rect& area, double reached) {
        if (const Rect near = area.grown(support_reach, support_reach).clipped(lattice.map);
            !near.is_empty()) {
            tiles.effects().hazards().visit_windows(lattice.cells_of(near), search);
        }
        return reached < std::min(first, until);
    });
    // A box that is stopped at a hazard's edge has not entered it.
    return first < until ? std::optional(std::max(first, 0.0)) : std::nullopt;
}

} // namespace scree::detail
