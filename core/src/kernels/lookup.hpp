#pragma once

// The second half of the flight kernel: which of the lanes that cross a grid line pass over a
// marked cell. A path is its first cell and how many further columns and rows it covers. It is
// tested against a window, one 32-bit load from the occupancy bitmap: 4 rows of 8 columns.

#include "kernels/item_kernels.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/lanes/lanes.hpp"

#include <cstring>

namespace scree::detail {

struct alignas(64) Paths {
    PackedCell firsts[flight_lanes];
    PackedCell furthers[flight_lanes];
    LaneBits crossing;
};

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
    std::memcpy(&tiles, job.tile_bitmap + offset, sizeof tiles);
    if constexpr (Extra) {
        std::memcpy(&extra, job.extra_bitmap + offset, sizeof extra);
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
template <Lanes L, bool Extra>
SCREE_INLINE std::size_t list_marked(const FlightJob& job, Paths& paths, std::size_t count,
                                     LaneList& list) {
    std::int32_t* const offsets = paths.firsts;
    std::int32_t* const shapes = paths.furthers;
    for (std::size_t at = 0; at < count; at += L::width) {
        const auto cell = cut_to_map<L>(job, L::load(paths.firsts + at));
        const auto further = cut_to_window<L>(L::load(paths.furthers + at));
        L::store(offsets + at, window_offset<L>(job, cell));
        L::store(shapes + at, L::dot_pairs(further, L::ints(4 | 24 << 16)) + (cell & L::ints(3)));
    }
    const std::size_t listed = list_lanes<L>(paths.crossing, count, list);
    std::size_t kept = 0;
    SCREE_UNROLL
    for (std::size_t index = 0; index < listed; ++index) {
        const std::uint8_t lane = list.lanes[index];
        if (((load_window<L, Extra>(job, offsets[lane]) | always_marked) &
             shape_masks.masks[shapes[lane]]) != 0) [[unlikely]] {
            list.lanes[kept++] = lane;
        }
    }
    return kept;
}

/// A path's cells in its window: 0xFF >> (7 - columns), in the bytes of 0x01010101 >> (24 - 8 *
/// rows). For a path that fits, each `^` is that subtraction.
template <PackingLanes L>
SCREE_INLINE typename L::Ints path_mask(typename L::Ints cell, typename L::Ints further) {
    const auto columns = L::shift_right(L::ints(0xFF), (further & L::ints(0xFF)) ^ L::ints(7));
    const auto rows =
        L::shift_right(L::ints(0x01010101), (further >> 13 & L::ints(0x38)) ^ L::ints(24));
    return L::multiply(L::shift_left(columns, cell & L::ints(3)), rows);
}

/// Packs the crossing lanes together, and tests them in vectors. Each keeps its first cell, and in
/// a second word how much further its path reaches:
///
///     31        16 15      8 7        0
///     |   rows    |  lane   | columns  |
template <PackingLanes L, bool Extra>
SCREE_INLINE std::size_t list_marked(const FlightJob& job, Paths& paths, std::size_t count,
                                     LaneList& list) {
    using Ints = typename L::Ints;
    alignas(64) std::int32_t firsts[flight_lanes + L::width];
    alignas(64) std::int32_t furthers[flight_lanes + L::width];
    alignas(64) std::int32_t windows[flight_lanes];
    std::size_t packed = 0;
    Ints numbers = L::generate([](std::int32_t lane) SCREE_INLINE_LAMBDA { return lane << 8; });
    SCREE_UNROLL
    for (std::size_t at = 0; at < count; at += L::width) {
        const unsigned crossing = batch_bits<L>(paths.crossing.bytes, at);
        const Ints first = L::pack(L::load(paths.firsts + at), crossing);
        const Ints further =
            L::pack(cut_to_window<L>(L::load(paths.furthers + at)) | numbers, crossing);
        L::store(firsts + packed, first);
        L::store(furthers + packed, further);
        packed += L::count_bits(crossing);
        numbers = numbers + L::ints(L::width << 8U);
    }
    // The last batch is filled up with paths of so many columns that their mask is shifted out.
    L::store(firsts + packed, L::ints(0));
    L::store(furthers + packed, L::ints(32));

    for (std::size_t at = 0; at < packed; at += L::width) {
        const Ints cell = cut_to_map<L>(job, L::load(firsts + at));
        L::store(paths.firsts + at, window_offset<L>(job, cell));
        L::store(firsts + at, path_mask<L>(cell, L::load(furthers + at)));
    }
    // Plain loads, which beat the gather instructions. `volatile` keeps them plain.
    for (std::size_t at = 0; at < packed; at += L::width) {
        volatile std::int32_t* const batch = windows + at;
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            batch[lane] =
                static_cast<std::int32_t>(load_window<L, Extra>(job, paths.firsts[at + lane]));
        }
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < packed; at += L::width) {
        const Ints further = L::load(furthers + at);
        // A count that is too large carries into bit 3 of its field.
        const Ints too_far =
            (further + L::ints((8 - too_many_columns) | (8 - too_many_rows) << 16)) &
            L::ints(8 | 8 << 16);
        const unsigned marked =
            L::nonzero_bits((L::load(windows + at) & L::load(firsts + at)) | too_far);
        L::store_bytes(list.lanes + kept, L::pack(further >> 8, marked));
        kept += L::count_bits(marked);
    }
    return trim_lanes<L>(list, kept, count);
}

} // namespace scree::detail
