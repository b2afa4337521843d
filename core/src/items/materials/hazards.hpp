#pragma once

#include "collision/collision_world.hpp"

#include <optional>

namespace scree::detail {

/// The fraction of a motion, up to `until`, at which an item on those layers first meets a tile
/// that destroys it. That is when it touches a face of one that stops it, or overlaps any other.
[[nodiscard]] std::optional<double> first_hazard(const CollisionWorld& world, Layers layers,
                                                 const Rect& box, Offset motion = {},
                                                 double until = 1);

} // namespace scree::detail
