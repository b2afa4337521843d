#pragma once

#include "items/store/item_store.hpp"

#include <cstdint>
#include <vector>

namespace scree::detail {

/// World::blast_items, for checked input. `woken` is scratch space.
void blast(ItemStore& store, Point origin, double radius, double speed,
           std::vector<std::uint32_t>& woken);

} // namespace scree::detail
