#pragma once

#include "collision/collision_world.hpp"
#include "items/store/item_store.hpp"

namespace scree::detail {

/// Carries the sleepers that lie on the platforms which have moved since the last step. One whose
/// way is clear stays asleep, and so does one that the moves leave resting where it is. Any other
/// wakes there, and replays the moves as an awake item. The moves' index must be built.
void carry_sleepers(ItemStore& store, const CollisionWorld& world, SlotList& scratch);

} // namespace scree::detail
