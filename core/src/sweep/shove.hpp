#pragma once

#include "sweep/passage.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {

/// What a moving platform does to a box. Both parts follow the signs of its motion.
struct Shove {
    Offset pushed;  ///< To stay ahead of the face that strikes it.
    Offset carried; ///< To ride along on its top.
};

[[nodiscard]] inline Shove shove_by(const Obstacle& platform, Offset motion, const Rect& box) {
    const Rect& rect = platform.rect;
    if (box.y1 == rect.y0 && box.shares_columns(rect)) {
        return motion.y < 0 ? Shove{{0, motion.y}, {motion.x, 0}} : Shove{{}, motion};
    }
    const Passage passage = passage_through(platform, box, {-motion.x, -motion.y});
    if (!passage.is_hit()) {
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
        return part(ahead, std::min(past, 1.0)) - part(ahead, passage.entry);
    };
    if (passage.face == Face::top) {
        return {{0, rect.y0 + motion.y - box.y1}, {part(motion.x, 1 - passage.entry), 0}};
    }
    if (passage.face == Face::bottom) {
        return {{0, push(motion.y, motion.x, box.x0 - rect.x1, box.x1 - rect.x0)}, {}};
    }
    return {{push(motion.x, motion.y, box.y0 - rect.y1, box.y1 - rect.y0), 0}, {}};
}

} // namespace scree::detail
