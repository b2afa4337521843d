#pragma once

#include "collision/collision_view.hpp"
#include "collision/sweep.hpp"

#include <optional>

namespace scree::detail {

/// The nearest free place for `box` within the map and within 8 tiles. Ties go up, then left.
/// Places that it can reach through what buried it come first, then those behind another platform,
/// and last those behind a tile from before this frame.
///
/// If it is moving, and its center is inside a platform or such an older tile, the nearest place
/// behind it wins, unless that is much further. `down` is the way that it falls.
[[nodiscard]] std::optional<Rect> free_place_for(const CollisionView& view, const Rect& box,
                                                 Vec2 velocity, Normal down);

} // namespace scree::detail
