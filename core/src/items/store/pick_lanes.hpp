#pragma once

#include "kernels/kernels.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "space/rect.hpp"

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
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
    int count = 0;
    for (const std::uint64_t word : std::bit_cast<LaneWords>(set)) {
        count += std::popcount(word);
    }
    return static_cast<std::size_t>(count);
}

/// The members under `count`, in rising order. The span lasts as long as `list`.
[[nodiscard]] inline std::span<const std::uint8_t> lanes_in(const LaneBits& set,
                                                            std::uint32_t count, LaneList& list) {
    const auto words = std::bit_cast<LaneWords>(set);
    const bool is_empty = (words[0] | words[1] | words[2] | words[3]) == 0;
    return {list.lanes, is_empty ? 0 : list_lanes<ScalarLanes>(set, count, list)};
}

} // namespace scree::detail
