#pragma once

#include "items/store/item_store.hpp"

namespace scree::detail {

struct Blast {
    Point origin;
    double radius;
    double speed;
    BlastOptions options;
};

/// World::blast_items, for checked input. `woken` is scratch space.
void blast(ItemStore& store, const CollisionWorld& world, const Blast& blast, SlotList& woken);

} // namespace scree::detail
