#pragma once

#include "collision/collision_view.hpp"

#include <optional>

namespace scree::detail {

/// The nearest free place for `box` within the map and within 8 tiles. Ties go up, then left.
/// Places that it can reach through what buried it come first, then those behind another platform,
/// and last those behind a tile from before this frame.
[[nodiscard]] std::optional<Rect> nearest_free_place(const CollisionView& view, const Rect& box);

} // namespace scree::detail
