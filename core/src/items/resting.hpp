#pragma once

#include "collision/collision_view.hpp"
#include "collision/support.hpp"
#include "items/kind.hpp"

#include <optional>

namespace scree::detail {

/// What holds an item up may be this many subpixels away, by the rounding of a slope's line.
inline constexpr std::int32_t support_reach = 3;

/// Whether an item of this kind would stay where it is, from a standstill.
[[nodiscard]] bool rests(const CollisionView& view, const Kind& kind, const Rect& box);

/// Whether a platform alone would hold a sleeper, which it can then carry without waking.
[[nodiscard]] inline bool rides_on(const Obstacle& platform, const Kind& kind, const Rect& box) {
    const std::optional<Direction> down = down_of(kind.down.x, kind.down.y);
    return down && lies_on(platform, box, *down) &&
           kind.rests_on(flat_normal(face_met_going(*down)));
}

} // namespace scree::detail
