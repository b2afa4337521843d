#pragma once

#include "items/store/item_store.hpp"

#include <cstdint>
#include <vector>

namespace scree::detail {

/// Moves each free item to the pages of the medium that it is in, before a substep.
class MediumSort {
public:
    void run(ItemStore& store, const TileLayer& tiles);

private:
    struct Change {
        std::uint32_t location;
        Immersion immersion;
    };

    /// Each stack from its top down, so that no item which is yet to move fills a hole.
    std::vector<Change> changes_;
};

} // namespace scree::detail
