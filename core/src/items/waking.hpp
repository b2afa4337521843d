#pragma once

#include "collision/collision_world.hpp"
#include "collision/terrain_change.hpp"
#include "items/store/item_store.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace scree::detail {

/// A change that is about to be made, and the sleepers that it may wake.
struct Disturbance {
    TerrainChange change;
    std::span<const std::uint32_t> sleepers;
    std::size_t certain = 0;  ///< So many of the first wake, whether or not they still rest.
    bool turns_pulls = false; ///< It changes only gravity or a medium, as a game may in each frame.
};

// Each of these comes before a change. It lists the sleepers in `found`, and makes room for all of
// them to wake.

/// A moving platform leaves out those that lay level with it at the last step, as they may be
/// riding it or another part of the same lift. The next step carries or wakes them.
[[nodiscard]] Disturbance find_disturbed(ItemStore& store, const CollisionWorld& world,
                                         const TerrainChange& change, SlotList& found);

/// `materials` are the new ones, in which that of `tag` differs.
[[nodiscard]] Disturbance find_disturbed_by_material(ItemStore& store, const CollisionWorld& world,
                                                     std::uint8_t tag, const Materials& materials,
                                                     SlotList& found);

[[nodiscard]] Disturbance find_disturbed_by_gravity(ItemStore& store, const CollisionWorld& world,
                                                    Vec2 gravity, SlotList& found);

/// After the change. It wakes those that are now carried or pushed, or no longer rest, and
/// cannot fail.
void wake_disturbed(ItemStore& store, const CollisionWorld& world, const Disturbance& disturbance);

} // namespace scree::detail
