#pragma once

#include "items/store/item_store.hpp"

#include <scree/callback.hpp>
#include <scree/items.hpp>

#include <cstdint>

namespace scree::detail {

[[nodiscard]] ItemState read_state(const ItemStore& store, const Magnets& magnets,
                                   std::uint32_t slot);

/// World::read_items, for checked input.
std::size_t read_columns(const ItemStore& store, const Magnets& magnets, Box area,
                         const ItemColumns& columns, float alpha, Layers layers);

/// World::for_each_item_batch, for a checked area.
void read_batches(const ItemStore& store, const Magnets& magnets, Box area,
                  Callback<const ItemBatch&> visit);

} // namespace scree::detail
