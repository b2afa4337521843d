#pragma once

#include "collision/collision_view.hpp"
#include "items/new_tiles.hpp"

#include <optional>

namespace scree::detail {

/// The nearest free place for `box` within the map and within 8 tiles. Ties go up, then left. A
/// place that it can reach through new tiles and platforms comes before any behind an older tile.
[[nodiscard]] std::optional<Rect> nearest_free_place(const CollisionView& view,
                                                     const NewTiles& new_tiles, const Rect& box);

} // namespace scree::detail
