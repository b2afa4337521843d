#pragma once

#include "collision/collision_world.hpp"
#include "collision/terrain_change.hpp"
#include "items/store/item_store.hpp"

#include <cstdint>
#include <span>

namespace scree::detail {

/// A change to the terrain that is about to be made, and the sleepers that lie near it.
struct Disturbance {
    TerrainChange change;
    std::span<const std::uint32_t> sleepers;
};

/// Before the change. It lists the sleepers in `found`, and makes room for all of them to wake.
/// Those that ride a moving platform are left out: the next step carries them in their sleep.
[[nodiscard]] Disturbance find_disturbed(ItemStore& store, const CollisionWorld& world,
                                         const TerrainChange& change, SlotList& found);

/// The same before a change to the material of a tag: those in or against a tile that has it.
[[nodiscard]] Disturbance find_near_tag(ItemStore& store, const CollisionWorld& world,
                                        std::uint8_t tag, SlotList& found);

/// After the change. It wakes those that are now carried, pushed, buried, unsupported or in a
/// hazard, and cannot fail.
void wake_disturbed(ItemStore& store, const CollisionWorld& world, const Disturbance& disturbance);

/// Before a change of gravity. It lists the sleepers that must wake, and makes room for that. The
/// index of the platforms' moves must be built.
void find_unsettled(ItemStore& store, const CollisionWorld& world, Vec2 gravity, SlotList& found);

} // namespace scree::detail
