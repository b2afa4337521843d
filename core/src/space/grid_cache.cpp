#include "space/grid_cache.hpp"

#include <algorithm>
#include <tuple>

namespace scree::detail {

SCREE_NOINLINE const BoxGrid* GridCache::build_if_due(const BoxIndex& index, LayerMask layers,
                                                      std::size_t searches,
                                                      ThreadPool* pool) const {
    constexpr std::size_t boxes_sorted_for_a_search = 32; // They take about as long.
    const std::lock_guard lock(building_);
    if (const BoxGrid* const grid = find_built(index, layers)) {
        return grid;
    }
    searches_ = (counted_version_ == index.version() ? searches_ : 0) + searches;
    counted_version_ = index.version();
    // The entry that had these layers before has the room for them. Next best is an unused one.
    const auto entry = std::ranges::min_element(entries_, {}, [&](const Entry& candidate) {
        return std::tuple(candidate.version == index.version(), candidate.layers != layers,
                          candidate.grid != nullptr);
    });
    if (entry->version == index.version() ||
        (searches_ * boxes_sorted_for_a_search < index.size() && !index.must_read_all())) {
        return nullptr;
    }
    if (!entry->grid) {
        entry->grid = std::make_unique<BoxGrid>();
    }
    ThreadPool this_thread;
    index.copy_to(*entry->grid, layers, pool != nullptr ? *pool : this_thread);
    entry->layers = layers;
    entry->version.store(index.version(), std::memory_order_release);
    return entry->grid.get();
}

} // namespace scree::detail
