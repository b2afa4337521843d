#pragma once

#include "collision/collision_view.hpp"
#include "items/kind.hpp"

#include <optional>

namespace scree::detail {

/// What holds an item up may be this many subpixels away, by the rounding of a slope's line.
inline constexpr std::int32_t support_reach = 3;

/// Whether an item of this kind would stay where it is, from a standstill.
[[nodiscard]] bool rests(const CollisionView& view, const Kind& kind, const Rect& box);

/// Whether a sleeper lies on a platform's top, and so can be carried by it without waking.
[[nodiscard]] inline bool rides_on(const Rect& platform, const Kind& kind, const Rect& box) {
    return box.y1 == platform.y0 && box.shares_columns(platform) &&
           kind.rests_on(flat_normal(Face::top));
}

/// The nearest free place for `box` within the map and within 8 tiles. Ties go up, then left.
[[nodiscard]] std::optional<Rect> nearest_free_place(const CollisionView& view, const Rect& box);

} // namespace scree::detail
