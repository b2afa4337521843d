#pragma once

#include "items/store/item_store.hpp"

namespace scree::detail {

/// Ends a step that began at `start`. A belt or a current can shake an item about one place for
/// ever, in a way that depends on the step's length, so that no rule of its place alone foresees
/// it. This puts such items to sleep once they have stalled, and lists them in `found`.
void sleep_stalled(ItemStore& store, const CollisionWorld& world, Ticks start, SlotList& found);

} // namespace scree::detail
