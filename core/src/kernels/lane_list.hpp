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

inline constexpr std::uint8_t no_lanes[flight_lanes / 8]{}; // NOLINT(modernize-avoid-c-arrays)

/// Lists, without a branch, the lanes under `count` that `test(first lane of a batch)` sets a
/// bit for, and those set in `also`. Tests whole groups of 16 lanes.
template <Lanes L, std::invocable<std::size_t> Test>
SCREE_INLINE std::size_t list_lanes(std::size_t count, const std::uint8_t* also, LaneList& list,
                                    Test test) {
    constexpr std::size_t group = 16;
    std::uint8_t* end = list.lanes;
    std::uint64_t firsts = 0;
    for (std::size_t first = 0; first < count; first += group, also += group / 8) {
        std::uint16_t forced = 0;
        std::memcpy(&forced, also, sizeof forced);
        unsigned bits = forced;
        SCREE_UNROLL
        for (std::size_t lane = 0; lane < group; lane += L::width) {
            bits |= test(first + lane) << lane;
        }
        for (std::size_t lane = 0; lane < group; lane += 8) {
            const unsigned byte = (bits >> lane) & 0xFFU;
            const std::uint64_t lanes = bit_positions.positions[byte] + firsts;
            std::memcpy(end, &lanes, sizeof lanes);
            end += bit_positions.counts[byte];
            firsts += 0x0808080808080808U;
        }
    }
    while (end != list.lanes && end[-1] >= count) {
        --end;
    }
    return static_cast<std::size_t>(end - list.lanes);
}

} // namespace scree::detail
