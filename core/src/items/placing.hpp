#pragma once

#include "items/store/item_store.hpp"

#include <span>

namespace scree::detail {

/// Writes a launch for each checked definition. One that misses a surface by rounding alone is put
/// on it, so a center that was read from a resting item rests again.
void place_items(const CollisionWorld& world, const ItemStore& store, std::span<const ItemDef> defs,
                 Launch* launches);

} // namespace scree::detail
