#pragma once

#include "collision/collision_world.hpp"

namespace scree::detail {

/// Where the platforms' moves since the last step take an item's box. Their index must be built.
[[nodiscard]] Rect carry_by_platforms(const CollisionWorld& world, Rect box);

} // namespace scree::detail
