#pragma once

#include "kernels/kernels.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "space/rect.hpp"

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>

namespace scree::detail {

/// The lanes of a page whose point is in `area`. The span lasts as long as `list`.
template <class Lanes>
requires std::same_as<Lanes, FlightLanes> || std::same_as<Lanes, ChaseLanes>
[[nodiscard]] std::span<const std::uint8_t> pick_lanes(const Kernels& kernels, const Rect& area,
                                                       const Lanes& lanes, std::uint32_t count,
                                                       LaneList& list) {
    const PointRange range{area.x0, area.y0, area.x1 - 1, area.y1 - 1};
    return {list.lanes, kernels.pick(range, lanes.x, lanes.y, count, list)};
}

[[nodiscard]] inline bool contains(const LaneBits& set, std::uint32_t lane) {
    return (set.bytes[lane / 8] >> lane % 8 & 1) != 0;
}
inline void insert(LaneBits& set, std::uint32_t lane) {
    set.bytes[lane / 8] |= static_cast<std::uint8_t>(1U << lane % 8);
}
inline void erase(LaneBits& set, std::uint32_t lane) {
    set.bytes[lane / 8] &= static_cast<std::uint8_t>(~(1U << lane % 8));
}

using LaneWords = std::array<std::uint64_t, flight_lanes / 64>;

/// Takes those of `wanted` out of a set, and returns them.
[[nodiscard]] inline LaneBits take(LaneBits& set, LaneBits wanted) {
    for (std::size_t at = 0; at < sizeof set.bytes; ++at) {
        set.bytes[at] ^= wanted.bytes[at] &= set.bytes[at];
    }
    return wanted;
}

/// It may count up to 15 lanes past those in use.
[[nodiscard]] inline std::size_t count_of(const LaneBits& set) {
    // On baseline x86-64, std::popcount is a call.
    std::uint64_t sums = 0;
    for (std::uint64_t word : std::bit_cast<LaneWords>(set)) {
        word -= word >> 1U & 0x5555555555555555U;
        word = (word & 0x3333333333333333U) + (word >> 2U & 0x3333333333333333U);
        sums += (word + (word >> 4U)) & 0x0F0F0F0F0F0F0F0FU;
    }
    return static_cast<std::size_t>(
        ((sums + (sums >> 8U)) & 0x00FF00FF00FF00FFU) * 0x0001000100010001U >> 48U);
}

/// The members under `count`, in rising order. The span lasts as long as `list`.
[[nodiscard]] inline std::span<const std::uint8_t> lanes_in(const LaneBits& set,
                                                            std::uint32_t count, LaneList& list) {
    // Most sets are sparse, so only the bytes that have a member are listed.
    std::uint32_t used = 0;
    unsigned shift = 0;
    for (const std::uint64_t word : std::bit_cast<LaneWords>(set)) {
        constexpr std::uint64_t low = 0x7F7F7F7F7F7F7F7FU;
        const std::uint64_t tops = (((word & low) + low) | word) & ~low;
        used |= static_cast<std::uint32_t>(tops * 0x0002040810204081U >> 56U) << shift;
        shift += 8;
    }
    std::size_t size = 0;
    for (; used != 0; used &= used - 1) {
        const auto byte = static_cast<std::size_t>(std::countr_zero(used));
        const std::uint64_t lanes =
            bit_positions.positions[set.bytes[byte]] + byte * 0x0808080808080808U;
        std::memcpy(list.lanes + size, &lanes, sizeof lanes);
        size += bit_positions.counts[set.bytes[byte]];
    }
    return {list.lanes, trim_lanes<ScalarLanes>(list, size, count)};
}

} // namespace scree::detail
