#pragma once

#include "collision/collision_world.hpp"
#include "collision/sweep.hpp"
#include "items/kind.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

/// A platform ran into an item, which it did not touch before.
struct Strike {
    SweepHit hit;
    Rect box; ///< Of the item, before it was pushed.
};

/// Where the frame's platform moves, from number `first` on, carry or push an item. The first of
/// them to strike it is written to `strike`, unless that is null. Their index must be built.
[[nodiscard]] Rect carry_by_platforms(const CollisionWorld& world, const Kind& kind, Rect box,
                                      std::uint32_t first, std::optional<Strike>* strike = nullptr);

} // namespace scree::detail
