#pragma once

#include "items/store/item_store.hpp"

namespace scree::detail {

/// World::blast_items, for checked input. `woken` is scratch space.
void blast(ItemStore& store, Point origin, double radius, double speed, SlotList& woken);

} // namespace scree::detail
