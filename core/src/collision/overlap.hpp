#pragma once

#include "collision/collision_view.hpp"
#include "collision/support.hpp"
#include "collision/time_of_impact.hpp"
#include "kernels/sweep/sweep_job.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

/// Whether `box` overlaps anything but a one-way surface.
[[nodiscard]] bool is_inside(const CollisionView& view, const Rect& box);

/// The first of those, by Obstacle::precedes.
[[nodiscard]] std::optional<Obstacle> obstacle_holding(const CollisionView& view, const Rect& box);

/// Whether something lies against that side of an obstacle, abreast of a box that overlaps it.
[[nodiscard]] bool is_covered(const CollisionView& view, const Obstacle& obstacle, const Rect& box,
                              Direction side);

/// The least distance that takes `box` to a free place, if that is at most `limit`.
/// Obstacles that `resident` overlaps do not count.
[[nodiscard]] std::optional<std::int64_t>
distance_to_free(const CollisionView& view, const Rect& box, Direction direction,
                 std::int64_t limit, const std::optional<Rect>& resident = {});

/// The face of an obstacle that `box` lies against without overlapping it, if any.
[[nodiscard]] inline std::optional<Face> touched_face(const Obstacle& obstacle, const Rect& box) {
    const Rect& rect = obstacle.rect;
    const std::int32_t top = obstacle.top_for(box);
    const std::int32_t bottom = obstacle.bottom_for(box);
    if (rect.shares_columns(box)) {
        const std::int32_t x = obstacle.leading_x(box);
        const auto flat_or = [&](ObstacleShape slope, Face flat) {
            return obstacle.shape == slope && x >= rect.x0 && x <= rect.x1 ? Face::slope : flat;
        };
        if (box.y1 == top && obstacle.stops(Direction::down)) {
            return flat_or(ObstacleShape::floor_slope, Face::top);
        }
        if (box.y0 == bottom && obstacle.stops(Direction::up)) {
            return flat_or(ObstacleShape::ceiling_slope, Face::bottom);
        }
    } else if (box.y1 > top && box.y0 < bottom) {
        if (box.x1 == rect.x0 && obstacle.stops(Direction::right)) {
            return Face::left;
        }
        if (box.x0 == rect.x1 && obstacle.stops(Direction::left)) {
            return Face::right;
        }
    }
    return std::nullopt;
}

/// The sides of a box, as bits.
[[nodiscard]] constexpr unsigned side_bit(Direction side) {
    return 1U << static_cast<unsigned>(side);
}

/// What a box lies against.
struct Touching {
    unsigned flat = 0;    ///< The sides that touch a flat face.
    unsigned sloped = 0;  ///< The sides that meet in a corner which is on a slope.
    unsigned at_foot = 0; ///< The same for the very foot of a slope, which holds nothing up.
    Obstacle slope;       ///< One of those slopes.
    Support support;
};

/// For a box within the world, like the next. `down` is up or down. A floor that rises by more than
/// `steepest` is a wall, unless the box is wedged on it.
[[nodiscard]] Touching touching(const CollisionView& view, const Rect& box, Direction down,
                                float steepest = no_place);

/// Whether anything supports it.
[[nodiscard]] bool is_on_floor(const CollisionView& view, const Rect& box, Direction down,
                               float steepest = no_place);

/// How far `box` is from lying on an obstacle whose columns it shares. Negative if it never will.
[[nodiscard]] inline std::int64_t height_over(const Obstacle& obstacle, const Rect& box,
                                              Direction down) {
    if (!obstacle.stops(down)) {
        return -1;
    }
    return down == Direction::down ? obstacle.top_for(box) - box.y1
                                   : box.y0 - obstacle.bottom_for(box);
}

/// Shifts `box` by up to `rounding` subpixels on each axis: out of a surface that it is barely in,
/// else onto one that it barely misses, else onto a grid line.
[[nodiscard]] Rect snap_to_surfaces(const CollisionView& view, const Rect& box, Point rounding);

} // namespace scree::detail
