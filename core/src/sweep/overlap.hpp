#pragma once

#include "sweep/passage.hpp"
#include "sweep/surroundings.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

/// Whether `box` overlaps anything but a one-way surface.
[[nodiscard]] bool is_inside(const Surroundings& around, const Rect& box);

/// The least distance that takes `box` to a free place, if that is at most `limit`.
/// Obstacles that `resident` overlaps do not count.
[[nodiscard]] std::optional<std::int64_t>
distance_to_free(const Surroundings& around, const Rect& box, Direction direction,
                 std::int64_t limit, const std::optional<Rect>& resident = {});

/// The face of an obstacle that `box` lies against without overlapping it, if any.
[[nodiscard]] inline std::optional<Face> touched_face(const Obstacle& obstacle, const Rect& box) {
    const Rect& rect = obstacle.rect;
    const std::int32_t top = obstacle.top_for(box);
    const std::int32_t bottom = obstacle.bottom_for(box);
    if (rect.shares_columns(box)) {
        const std::int32_t x = obstacle.leading_x(box);
        const auto flat_or = [&](Form slope, Face flat) {
            return obstacle.form == slope && x >= rect.x0 && x <= rect.x1 ? Face::slope : flat;
        };
        if (box.y1 == top) {
            return flat_or(Form::floor_slope, Face::top);
        }
        if (box.y0 == bottom && obstacle.form != Form::one_way) {
            return flat_or(Form::ceiling_slope, Face::bottom);
        }
    } else if (box.y1 > top && box.y0 < bottom && obstacle.form != Form::one_way) {
        if (box.x1 == rect.x0 || box.x0 == rect.x1) {
            return box.x1 == rect.x0 ? Face::left : Face::right;
        }
    }
    return std::nullopt;
}

/// What a box lies against.
struct Touching {
    bool floor = false;
    bool ceiling = false;
    bool left_wall = false;
    bool right_wall = false;
    Face floor_face = Face::top;
    Obstacle floor_obstacle{}; ///< The one under most of its width.
};

[[nodiscard]] Touching touching(const Surroundings& around, const Rect& box);

/// Shifts `box` by up to `rounding` steps on each axis: out of a surface that it is barely in,
/// else onto one that it barely misses, else onto a grid line.
[[nodiscard]] Rect put_on_surfaces(const Surroundings& around, const Rect& box, Point rounding);

} // namespace scree::detail
