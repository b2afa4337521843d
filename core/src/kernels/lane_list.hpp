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
/// bit for, and those set in `also`. It may test up to 15 lanes more.
template <Lanes L, std::invocable<std::size_t> Test>
SCREE_INLINE std::size_t list_lanes(std::size_t count, const std::uint8_t* also, LaneList& list,
                                    Test test) {
    constexpr std::size_t group = L::width < 8 ? 8 : L::width;
    // Two loops, because a store whose address waits on the test can hold up the next loads.
    std::uint8_t bytes[flight_lanes / 8]; // NOLINT(modernize-avoid-c-arrays)
    const std::size_t byte_count = (count + group - 1) / group * (group / 8);
    for (std::size_t byte = 0; byte < byte_count; byte += group / 8) {
        unsigned bits = 0;
        SCREE_UNROLL
        for (std::size_t lane = 0; lane < group; lane += L::width) {
            bits |= test(byte * 8 + lane) << lane;
        }
        std::memcpy(bytes + byte, &bits, group / 8);
    }
    std::uint8_t* end = list.lanes;
    std::uint64_t firsts = 0;
    SCREE_UNROLL
    for (std::size_t byte = 0; byte < byte_count; ++byte, firsts += 0x0808080808080808U) {
        const unsigned bits = bytes[byte] | also[byte];
        const std::uint64_t lanes = bit_positions.positions[bits] + firsts;
        std::memcpy(end, &lanes, sizeof lanes);
        end += bit_positions.counts[bits];
    }
    while (end != list.lanes && end[-1] >= count) {
        --end;
    }
    return static_cast<std::size_t>(end - list.lanes);
}

} // namespace scree::detail
