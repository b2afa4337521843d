#pragma once

#include "collision/terrain_change.hpp"
#include "items/store/item_store.hpp"

namespace scree::detail {

// Both come before a scroll by so many cells, and are in the coordinates from before it.

/// Lists the items whose center it leaves past a side of the map that it goes towards.
void find_leavers(const ItemStore& store, Point by, SlotList& found);

/// Where the tiles that it drops border on those that stay.
[[nodiscard]] TerrainChange dropping_of_tiles(const Lattice& lattice, Point by);

} // namespace scree::detail
