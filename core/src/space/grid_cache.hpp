#pragma once

#include "base/mutex.hpp"
#include "space/box_grid.hpp"
#include "space/box_index.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

namespace scree::detail {

/// BoxGrids of the boxes of one BoxIndex, each for some layers, which last until the index changes.
///
/// A grid is only built once searches of the index have cost about as much as building it. So a
/// game that moves a body between any two searches never pays much more than the index asks. Calls
/// are safe side by side.
class GridCache {
public:
    /// Null means that the index must be searched. `searches` is about how many small ones that
    /// takes.
    [[nodiscard]] const BoxGrid* find(const BoxIndex& index, LayerMask layers, std::size_t searches,
                                      ThreadPool* pool = nullptr) const {
        layers &= index.layers();
        const BoxGrid* const grid = find_built(index, layers);
        return grid != nullptr ? grid : build_if_due(index, layers, searches, pool);
    }

private:
    struct Entry {
        std::atomic<std::uint64_t> version = 0; ///< The rest is only written while this is stale.
        LayerMask layers = 0;
        std::unique_ptr<BoxGrid> grid;
    };

    [[nodiscard]] const BoxGrid* find_built(const BoxIndex& index, LayerMask layers) const {
        for (const Entry& entry : entries_) {
            if (entry.version.load(std::memory_order_acquire) == index.version() &&
                entry.layers == layers) {
                return entry.grid.get();
            }
        }
        return nullptr;
    }
    const BoxGrid* build_if_due(const BoxIndex& index, LayerMask layers, std::size_t searches,
                                ThreadPool* pool) const;

    mutable std::array<Entry, 8> entries_;
    mutable Mutex building_;
    mutable std::uint64_t counted_version_ = 0;
    mutable std::size_t searches_ = 0; ///< Of that version of the index.
};

} // namespace scree::detail
