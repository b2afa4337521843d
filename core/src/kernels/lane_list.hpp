#pragma once

#include "kernels/kernels.hpp"
#include "kernels/lanes.hpp"

#include <cstring>

namespace scree::detail {

/// For each byte, the positions of its set bits, a byte each, and how many there are.
struct BitPositions {
    std::uint64_t positions[256]; // NOLINT(modernize-avoid-c-arrays)
    std::uint8_t counts[256];     // NOLINT(modernize-avoid-c-arrays)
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

/// Lists, without a branch, the lanes under `count` that `test(first lane of a batch)` sets a
/// bit for, and those set in `also` unless that is null. Tests whole groups of 16 lanes.
template <Lanes L, std::invocable<std::size_t> Test>
SCREE_INLINE std::size_t list_lanes(std::size_t count, const std::uint8_t* also, LaneList& list,
                                    Test test) {
    constexpr std::size_t group = L::width < 8 ? 8 : L::width;
    std::size_t size = 0;
    std::uint64_t firsts = 0;
    for (std::size_t first = 0; first < count; first += group) {
        unsigned bits = test(first);
        for (std::size_t lane = L::width; lane < group; lane += L::width) {
            bits |= test(first + lane) << lane;
        }
        for (std::size_t lane = 0; lane < group; lane += 8) {
            const unsigned forced = also != nullptr ? also[(first + lane) / 8] : 0U;
            const unsigned byte = ((bits >> lane) & 0xFFU) | forced;
            const std::uint64_t lanes = bit_positions.positions[byte] + firsts;
            std::memcpy(list.lanes + size, &lanes, sizeof lanes);
            size += bit_positions.counts[byte];
            firsts += 0x0808080808080808U;
        }
    }
    while (size > 0 && list.lanes[size - 1] >= count) {
        --size;
    }
    return size;
}

} // namespace scree::detail
