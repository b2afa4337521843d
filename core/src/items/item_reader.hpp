#pragma once

#include "items/store/item_store.hpp"

#include <scree/callback.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace scree::detail {

/// Which of an ItemBlock's arrays are to be filled, besides the centers and the kinds.
struct WantedFields {
    bool previous;
    bool velocities;
    bool labels;
};

/// Some items, as the game sees them.
struct alignas(64) ItemBlock {
    /// Two pages, so that one always fits when the block is under half full, and a vector to spare.
    static constexpr std::size_t capacity = 2 * flight_lanes + widest_lanes;

    std::array<float, capacity> x;
    std::array<float, capacity> y;
    std::array<float, capacity> previous_x;
    std::array<float, capacity> previous_y;
    std::array<float, capacity> vx;
    std::array<float, capacity> vy;
    std::array<ItemKindId, capacity> kinds;
    std::array<ItemId, capacity> ids;
    std::array<std::uint64_t, capacity> user_data;
    std::size_t count = 0;
    /// If set, the block is one whole page, whose labels stand in for `ids` and `user_data`.
    const LabelPage* labels = nullptr;

    [[nodiscard]] std::span<const ItemId> read_ids() const {
        return {labels != nullptr ? labels->ids.data() : ids.data(), count};
    }
    [[nodiscard]] std::span<const std::uint64_t> read_user_data() const {
        return {labels != nullptr ? labels->user_data.data() : user_data.data(), count};
    }
};

/// Hands `sink` every item whose box overlaps `area`, once, a block at a time.
void read_blocks(const ItemStore& store, const Magnets& magnets, const Rect& area,
                 WantedFields wanted, Callback<const ItemBlock&> sink);

[[nodiscard]] inline Vec2 chase_velocity(const Lattice& lattice, Point center,
                                         const Magnet& magnet) {
    return velocity_towards(lattice, center, magnet.center, magnet.def.speed);
}

} // namespace scree::detail
