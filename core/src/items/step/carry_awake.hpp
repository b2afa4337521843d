#pragma once

#include "collision/collision_world.hpp"
#include "collision/sweep.hpp"
#include "items/step/shot.hpp"
#include "items/step/substep.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

/// A platform ran into an item, which it did not touch before.
struct Strike {
    Obstacle platform;
    Face face;
    Rect box; ///< Of the item, before it was pushed.
};

/// Where the frame's platform moves, from number `first` on, carry or push an item. The first of
/// them to strike it is written to `strike`, unless that is null. Their index must be built.
[[nodiscard]] Rect carry_by_platforms(const CollisionWorld& world, const Kind& kind, Rect box,
                                      Vec2 velocity, std::uint32_t first,
                                      std::optional<Strike>* strike = nullptr);

// What happens to a free item before its first leg. `shot` is null for one that is none.

/// Takes it straight to `end`, unless a target or a hazard ends it on the way.
[[nodiscard]] Outcome carry_to(const Substep& substep, const Kind& kind, FlyingItem& item,
                               Shot* shot, const Rect& end);

/// A shot reports the first platform that runs into it.
[[nodiscard]] Outcome ride_platforms(const Substep& substep, const Kind& kind, FlyingItem& item,
                                     Shot* shot);

/// Platforms carry it. A magnet then takes it, unless a belt or a hazard might come first.
[[nodiscard]] Fate carry_and_pull(const Substep& substep, const KindJob& job, FlyingItem& item);

} // namespace scree::detail
