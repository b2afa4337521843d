#pragma once

#include "kernels/item_kernels.hpp"
#include "kernels/lanes/lanes.hpp"

#include <cstring>

namespace scree::detail {

/// For each byte, the positions of its set bits, a byte each, and how many there are.
struct BitPositions {
    std::uint64_t positions[256];
    std::uint8_t counts[256];
};

inline constexpr BitPositions bit_positions = [] {
    BitPositions table{};
    for (unsigned byte = 0; byte < 256; ++byte) {
        for (std::uint64_t bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1U) != 0) {
                table.positions[byte] |= bit << (8U * table.counts[byte]++);
            }
        }
    }
    return table;
}();

/// The bits of the batch that starts at lane `at`.
template <Lanes L> SCREE_INLINE unsigned batch_bits(const LaneBits& set, std::size_t at) {
    if constexpr (L::width > 8) {
        std::uint16_t bits = 0;
        std::memcpy(&bits, set.bytes + at / 8, sizeof bits);
        return bits;
    } else {
        return unsigned{set.bytes[at / 8]} >> at % 8 & ((1U << L::width) - 1);
    }
}

template <Lanes L> SCREE_INLINE void add_lane(LaneBits& set, std::size_t lane) {
    set.bytes[lane / 8] |= static_cast<std::uint8_t>(1U << lane % 8);
}

/// Stores `test(first lane of a batch)` for `count` lanes, and perhaps up to 15 more.
template <Lanes L, std::invocable<std::size_t> Test>
SCREE_INLINE void test_lanes(std::size_t count, LaneBits& set, Test test) {
    constexpr std::size_t group = L::width < 8 ? 8 : L::width;
    for (std::size_t first = 0; first < count; first += group) {
        unsigned bits = 0;
        SCREE_UNROLL
        for (std::size_t lane = 0; lane < group; lane += L::width) {
            bits |= test(first + lane) << lane;
        }
        std::memcpy(set.bytes + first / 8, &bits, group / 8);
    }
}

/// Drops the lanes from `count` on from the end of a list.
template <Lanes L>
SCREE_INLINE std::size_t trim_lanes(const LaneList& list, std::size_t size, std::size_t count) {
    while (size > 0 && list.lanes[size - 1] >= count) {
        --size;
    }
    return size;
}

/// Lists the set lanes under `count`, without a branch for each.
template <Lanes L>
SCREE_INLINE std::size_t list_lanes(const LaneBits& set, std::size_t count, LaneList& list) {
    std::size_t size = 0;
    std::uint64_t firsts = 0;
    SCREE_UNROLL
    for (std::size_t byte = 0; byte < (count + 7) / 8; ++byte, firsts += 0x0808080808080808U) {
        const std::uint8_t bits = set.bytes[byte];
        const std::uint64_t lanes = bit_positions.positions[bits] + firsts;
        std::memcpy(list.lanes + size, &lanes, sizeof lanes);
        size += bit_positions.counts[bits];
    }
    return trim_lanes<L>(list, size, count);
}

} // namespace scree::detail
