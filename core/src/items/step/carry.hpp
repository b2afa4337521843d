#pragma once

#include "collision/collision_world.hpp"
#include "items/kind.hpp"

#include <cstdint>

namespace scree::detail {

/// Where the frame's platform moves, from number `first` on, take an item's box. Their index must
/// be built.
[[nodiscard]] Rect carry_by_platforms(const CollisionWorld& world, const Kind& kind, Rect box,
                                      std::uint32_t first);

} // namespace scree::detail
