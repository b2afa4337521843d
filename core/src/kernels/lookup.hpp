#pragma once

// The second half of the flight kernel: which of the lanes that cross a grid line pass over a
// marked cell. A path is its first cell and how many further columns and rows it covers. It is
// tested against a window, one 32-bit load from the strips: 4 rows of 8 columns.

#include "kernels/kernels.hpp"
#include "kernels/lane_list.hpp"
#include "kernels/lanes.hpp"

#include <cstring>

namespace scree::detail {

/// Paths that reach this far do not fit a window, and always count as marked.
inline constexpr std::int32_t too_many_columns = 5;
inline constexpr std::int32_t too_many_rows = 4;

template <Lanes L> SCREE_INLINE typename L::Ints cut_to_window(typename L::Ints further) {
    return L::least_unsigned_pairs(further, L::ints(too_many_columns | too_many_rows << 16));
}

/// A cell outside the map becomes one of the marked ring around it.
template <Lanes L>
SCREE_INLINE typename L::Ints cut_to_map(const FlightJob& job, typename L::Ints cell) {
    return L::least_pairs(L::greatest_pairs(cell, L::ints(job.least_cell)),
                          L::ints(job.greatest_cell));
}

template <Lanes L>
SCREE_INLINE typename L::Ints window_offset(const FlightJob& job, typename L::Ints cell) {
    return L::dot_pairs(cell & L::ints(~3), L::ints(job.strip_stride / 4 | 1 << 16));
}

template <Lanes L, bool Extra>
SCREE_INLINE std::uint32_t load_window(const FlightJob& job, std::int32_t offset) {
    std::uint32_t tiles = 0;
    std::uint32_t extra = 0;
    std::memcpy(&tiles, job.tile_strips + offset, sizeof tiles);
    if constexpr (Extra) {
        std::memcpy(&extra, job.extra_strips + offset, sizeof extra);
    }
    return tiles | extra;
}

/// Set in every window, and in the mask of a path that does not fit one.
inline constexpr std::uint64_t always_marked = std::uint64_t{1} << 32U;

/// By (first column in the window) + 4 * (further columns) + 24 * (further rows).
struct ShapeMasks {
    std::uint64_t masks[24 * (too_many_rows + 1)];
};

inline constexpr ShapeMasks shape_masks = [] {
    ShapeMasks table{};
    unsigned shape = 0;
    for (std::uint64_t& mask : table.masks) {
        const unsigned columns = shape % 24 / 4;
        const unsigned rows = shape / 24;
        const std::uint64_t row = ((std::uint64_t{2} << columns) - 1) << (shape % 4);
        mask = columns == too_many_columns || rows == too_many_rows
                   ? always_marked
                   : row * (0x01010101U >> (8 * (3 - rows)));
        ++shape;
    }
    return table;
}();

/// Works out every lane's window in vectors, and tests the crossing ones one by one.
template <Lanes L> class Lookup {
public:
    SCREE_INLINE void note(const FlightJob& job, std::size_t at, typename L::Ints first,
                           typename L::Ints further) {
        const auto cell = cut_to_map<L>(job, first);
        L::store(offsets_ + at, window_offset<L>(job, cell));
        L::store(shapes_ + at, L::dot_pairs(cut_to_window<L>(further), L::ints(4 | 24 << 16)) +
                                   (cell & L::ints(3)));
    }

    template <bool Extra>
    std::size_t list_marked(const FlightJob& shared_job, const LaneBits& crossing,
                            std::size_t count, LaneList& list) const {
        const FlightJob job = shared_job; // A local copy cannot alias the stores.
        const std::size_t listed = list_lanes<L>(crossing, count, list);
        std::size_t kept = 0;
        SCREE_UNROLL
        for (std::size_t index = 0; index < listed; ++index) {
            const std::uint8_t lane = list.lanes[index];
            if (((load_window<L, Extra>(job, offsets_[lane]) | always_marked) &
                 shape_masks.masks[shapes_[lane]]) != 0) [[unlikely]] {
                list.lanes[kept++] = lane;
            }
        }
        return kept;
    }

private:
    alignas(64) std::int32_t offsets_[flight_lanes];
    std::int32_t shapes_[flight_lanes];
};

/// Packs the crossing lanes together first, and tests them in vectors.
template <PackingLanes L> class Lookup<L> {
public:
    SCREE_INLINE void note(const FlightJob& /*job*/, std::size_t at, typename L::Ints first,
                           typename L::Ints further) {
        L::store(firsts_ + at, first);
        L::store(furthers_ + at, further);
    }

    template <bool Extra>
    std::size_t list_marked(const FlightJob& shared_job, const LaneBits& crossing,
                            std::size_t count, LaneList& list) {
        const FlightJob job = shared_job; // A local copy cannot alias the stores.
        const std::size_t packed = pack(crossing, count);
        LaneBits marked;
        test_lanes<L>(packed, marked, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            const Ints cell = cut_to_map<L>(job, L::load(firsts_ + at));
            const Ints further = L::load(furthers_ + at);
            const Ints columns = L::shift_left(L::ints(2), further & L::ints(7)) - L::ints(1);
            const Ints rows =
                L::shift_right(L::ints(0x01010101), L::ints(24) - (further >> 13 & L::ints(0x38)));
            const Ints path = L::shift_left(columns, cell & L::ints(3)) * rows;
            const Ints too_far =
                (further + L::ints((8 - too_many_columns) | (8 - too_many_rows) << 16)) &
                L::ints(8 | 8 << 16);
            return L::nonzero_bits((load_windows<Extra>(job, cell) & path) | too_far);
        });
        // Lanes are listed by their place among the packed ones, which is at most 255 too.
        const std::size_t kept = list_lanes<L>(marked, packed, list);
        for (std::size_t index = 0; index < kept; ++index) {
            list.lanes[index] = static_cast<std::uint8_t>(furthers_[list.lanes[index]] >> 8);
        }
        return trim_lanes<L>(list, kept, count);
    }

private:
    using Ints = typename L::Ints;

    /// In place. A path's spare byte takes its lane's number.
    SCREE_INLINE std::size_t pack(const LaneBits& crossing, std::size_t count) {
        std::size_t packed = 0;
        Ints numbers = L::generate([](std::int32_t lane) SCREE_INLINE_LAMBDA { return lane << 8; });
        for (std::size_t at = 0; at < count; at += L::width) {
            unsigned bits = 0;
            std::memcpy(&bits, crossing.bytes + at / 8, L::width / 8);
            const Ints firsts = L::load(firsts_ + at);
            const Ints furthers = cut_to_window<L>(L::load(furthers_ + at)) | numbers;
            L::store(firsts_ + packed, L::pack(firsts, bits));
            L::store(furthers_ + packed, L::pack(furthers, bits));
            packed += L::count_bits(bits);
            numbers = numbers + L::ints(L::width << 8U);
        }
        return packed;
    }

    /// Plain loads, which beat the gather instructions.
    template <bool Extra> SCREE_INLINE static Ints load_windows(const FlightJob& job, Ints cell) {
        alignas(64) std::int32_t offsets[L::width];
        L::store(offsets, window_offset<L>(job, cell));
        // Read back from memory, which is cheaper than taking each out of the register.
        const volatile std::int32_t* const stored = offsets;
        return L::generate([&](std::int32_t lane) SCREE_INLINE_LAMBDA {
            return static_cast<std::int32_t>(load_window<L, Extra>(job, stored[lane]));
        });
    }

    alignas(64) std::int32_t firsts_[flight_lanes];
    std::int32_t furthers_[flight_lanes];
};

} // namespace scree::detail
