#pragma once

#include "collision/time_of_impact.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {

/// What a moving platform does to a box. Both parts follow the signs of its motion.
struct PlatformPush {
    Offset pushed;  ///< To stay ahead of the face that strikes it.
    Offset carried; ///< To ride along on its top.

    [[nodiscard]] bool is_zero() const { return pushed.is_zero() && carried.is_zero(); }
};

[[nodiscard]] inline PlatformPush push_by(const Obstacle& platform, Offset motion,
                                          const Rect& box) {
    const Rect& rect = platform.rect;
    if (box.y1 == rect.y0 && box.shares_columns(rect)) {
        return motion.y < 0 ? PlatformPush{{0, motion.y}, {motion.x, 0}} : PlatformPush{{}, motion};
    }
    const TimeOfImpact impact = time_of_impact(platform, box, {-motion.x, -motion.y});
    if (!impact.is_hit()) {
        return {};
    }
    const auto part = [](std::int64_t distance, double share) -> std::int64_t {
        return std::llrint(static_cast<double>(distance) * share);
    };
    // A face pushes until it has slid past the box, if it ever does.
    const auto push = [&](std::int64_t ahead, std::int64_t sideways, std::int32_t to_low,
                          std::int32_t to_high) {
        const double past =
            sideways == 0 ? 1 : (sideways > 0 ? to_high : to_low) / static_cast<double>(sideways);
        return part(ahead, std::min(past, 1.0)) - part(ahead, impact.entry);
    };
    if (impact.face == Face::top) {
        return {{0, rect.y0 + motion.y - box.y1}, {part(motion.x, 1 - impact.entry), 0}};
    }
    if (impact.face == Face::bottom) {
        return {{0, push(motion.y, motion.x, box.x0 - rect.x1, box.x1 - rect.x0)}, {}};
    }
    return {{push(motion.x, motion.y, box.y0 - rect.y1, box.y1 - rect.y0), 0}, {}};
}

} // namespace scree::detail
