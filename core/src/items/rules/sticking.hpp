#pragma once

// An item of a kind that sticks is *stuck* while it has no speed and lies against the terrain. That
// follows from its place, so there is nothing to save.

#include "collision/collision_view.hpp"
#include "items/rules/kind.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

/// What holds a box that lies against it with more than a corner: a tile, or else the oldest
/// platform.
[[nodiscard]] std::optional<Obstacle> find_holder(const CollisionView& view, const Rect& box);

/// Where a stuck box is after the platforms' moves from number `first` on. Nothing if it was not
/// stuck, or has been knocked off.
[[nodiscard]] std::optional<Rect> carry_stuck(const CollisionWorld& world, const Kind& kind,
                                              const Rect& box, std::uint32_t first);

} // namespace scree::detail
