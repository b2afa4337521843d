#pragma once

#include "items/step/stale_runs.hpp"
#include "items/store/item_store.hpp"

namespace scree::detail {

/// Gives each free item the gait of the medium that it is in, as the kernels need. An item that
/// moves to another medium does so on the general path, which sees to that. So only those that are
/// new, or where the terrain has `changed`, are looked up.
void sort_by_medium(ItemStore& store, const TileLayer& tiles, const StaleRuns& changed,
                    SlotList& scratch);

} // namespace scree::detail
