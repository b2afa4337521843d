#pragma once

#include "items/store/item_store.hpp"

#include <concepts>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// Moves each free item to the pages of the medium that it is in, before a substep.
class MediumSort {
public:
    void run(ItemStore& store, const TileLayer& tiles);

    /// After the substep. An item feels a new medium up to a substep late, and between two that
    /// pull it towards each other that would make it swing for ever. So each such crossing costs it
    /// what the delay may have gained it, and one that is slower than that sleeps where it rests.
    void damp_crossings(ItemStore& store, const CollisionWorld& world, double seconds,
                        SlotList& slept);

private:
    struct Change {
        std::uint32_t location;
        Immersion immersion;
    };

    /// Of the kinds that `accept` takes.
    template <std::predicate<KindIndex> Accept>
    void find_changes(const ItemStore& store, const TileLayer& tiles, Accept accept);

    /// Each stack from its top down, so that no item which is yet to move fills a hole.
    std::vector<Change> changes_;
};

} // namespace scree::detail
