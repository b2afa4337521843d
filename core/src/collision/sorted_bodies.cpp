#include "collision/sorted_bodies.hpp"

#include <algorithm>
#include <utility>

namespace scree::detail {

const BoxGrid* SortedBodies::grid_of(const std::array<BoxIndex, 4>& indexes, BodyType type,
                                     LayerMask layers, const CrowdKernels& kernels) {
    constexpr std::size_t boxes_sorted_for_a_search = 32; // They take about as long.
    const auto stamp_of = [&](std::size_t at) { return (indexes[at].version() + 1) * 4 + at; };
    const BoxIndex& index = indexes[static_cast<std::size_t>(type)];
    const Stamp now = stamp_of(static_cast<std::size_t>(type));
    layers &= index.layers();
    for (Copy& copy : copies_) {
        if (copy.sorted_at.load(std::memory_order_acquire) == now && copy.layers == layers) {
            // A count that a race loses only delays the next sort.
            if (const std::size_t counted = copy.searches.load(std::memory_order_relaxed);
                counted * boxes_sorted_for_a_search < copy.grid.size()) {
                copy.searches.store(counted + 1, std::memory_order_relaxed);
            }
            return &copy.grid;
        }
    }

    const std::lock_guard lock(changing_);
    const auto is_wanted = [&](const Copy& copy) {
        return copy.counted_at % 4 == now % 4 && copy.layers == layers;
    };
    auto copy = std::ranges::find_if(copies_, is_wanted);
    if (copy == copies_.end()) {
        // The one that has gone unused for longest.
        copy = std::ranges::max_element(copies_, {}, [&](const Copy& other) {
            return stamp_of(other.counted_at % 4) - other.counted_at;
        });
        if (copy->counted_at == stamp_of(copy->counted_at % 4)) {
            return nullptr;
        }
        copy->layers = layers;
        copy->searches = 0;
    }
    if (std::exchange(copy->counted_at, now) != now) {
        copy->searches_before = copy->searches.exchange(0);
    }
    if (std::max(++copy->searches, copy->searches_before) * boxes_sorted_for_a_search <
        index.count(layers)) {
        return nullptr;
    }
    if (copy->sorted_at != now) {
        ThreadPool this_thread;
        index.copy_into(copy->grid, layers, false);
        copy->grid.sort(BoxGrid::first_added, kernels, this_thread);
        copy->sorted_at = now;
    }
    return &copy->grid;
}

} // namespace scree::detail
