#pragma once

#include "items/store/item_store.hpp"
#include "tiles/tile_layer.hpp"

namespace scree::detail {

/// Moves each free item to the pages of its present Immersion, as the kernels take all the items of
/// a page alike.
void sort_by_medium(ItemStore& store, const TileLayer& tiles, SlotList& scratch);

} // namespace scree::detail
