#pragma once

#include "kernels/ballistics.hpp"
#include "kernels/kernels.hpp"
#include "kernels/lane_list.hpp"
#include "kernels/lanes.hpp"

#include <cstring>

// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace scree::detail {

// A window is one 32-bit load from the strips: 4 rows of 8 columns. A path's shape in it is
// coded as (first column in the window) + 4 * (further columns) + 24 * (further rows).
inline constexpr std::int32_t too_many_columns = 5;
inline constexpr std::int32_t too_many_rows = 4;
/// Set in every window, and in the mask of a shape that does not fit one.
inline constexpr std::uint64_t always_marked = std::uint64_t{1} << 32U;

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

/// Where each lane's path lies in the strips.
struct alignas(64) Windows {
    std::int32_t offset[flight_lanes];
    std::int32_t shape[flight_lanes];
};

template <Lanes L> struct CellSpan {
    typename L::Ints first;
    typename L::Ints last;
};

template <Lanes L, bool WholeCells>
SCREE_INLINE CellSpan<L> cells_under(const FlightJob& job, typename L::Ints x, typename L::Ints y) {
    if constexpr (!WholeCells) {
        x = L::round(L::to_floats(x) * L::floats(job.to_cells_x)) - L::ints(job.cell_margin);
        y = L::round(L::to_floats(y) * L::floats(job.to_cells_y)) - L::ints(job.cell_margin);
    }
    return {L::pair_high_halves(x, y),
            L::pair_high_halves(x + L::ints(job.extent_x), y + L::ints(job.extent_y))};
}

/// Moves every lane, notes its window, and lists those whose leading edge crosses a grid line.
template <Lanes L, bool Upright, bool WholeCells>
std::size_t move_lanes(const FlightJob& shared_job, FlightLanes& items, std::size_t count,
                       const std::uint8_t* recheck, const FlightLanes& upcoming,
                       FlightResult& result, Windows& windows) {
    using Ints = typename L::Ints;
    const FlightJob job = shared_job; // A local copy cannot alias the stores.
    const WatchCircle first_circle = job.circle_count > 0 ? job.circles[0] : WatchCircle{0, 0};
    const Ints strip_weights = L::ints(job.strip_stride / 4 | 1 << 16);
    return list_lanes<L>(count, recheck, result.flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        for (std::size_t lane = 0; lane < L::width; lane += 4) {
            L::prefetch(reinterpret_cast<const char*>(&upcoming) + 16 * (at + lane));
        }
        const Ints x = L::load(items.x + at);
        const Ints y = L::load(items.y + at);
        const auto vx = L::load(items.vx + at);
        const auto vy = L::load(items.vy + at);
        const Flight<L> flight = integrate<L, Upright>(job.ballistics, vx, vy);
        const Ints next_x = x + L::round(flight.dx);
        const Ints next_y = y + L::round(flight.dy);
        L::store(result.before.x + at, x);
        L::store(result.before.y + at, y);
        L::store(result.before.vy + at, vy);
        L::store(items.x + at, next_x);
        L::store(items.y + at, next_y);
        L::store(items.vy + at, flight.vy);

        const CellSpan<L> from = cells_under<L, WholeCells>(job, x, y);
        const CellSpan<L> to = cells_under<L, WholeCells>(job, next_x, next_y);
        const Ints first = L::least_pairs(from.first, to.first);
        // `to.first` only wins when a huge move has wrapped `to.last` around.
        const Ints last = L::greatest_pairs(L::greatest_pairs(from.last, to.last), to.first);

        // The squared-distance pull test, in cells.
        const auto nearness = [&](const WatchCircle& circle) SCREE_INLINE_LAMBDA {
            const Ints apart = L::subtract_pairs(first, L::ints(circle.center));
            return L::dot_pairs(apart, apart) - L::ints(circle.radius_squared);
        };
        Ints near = nearness(first_circle);
        for (std::size_t circle = 1; circle < job.circle_count; ++circle) {
            near = near | nearness(job.circles[circle]);
        }
        Ints forced = L::ones_if_negative(near);
        if constexpr (!Upright) {
            L::store(result.before.vx + at, vx);
            L::store(items.vx + at, flight.vx);
            forced = forced | L::ones_where(is_still<L>(job.ballistics, flight.vx, flight.vy));
        }

        const Ints cell = L::least_pairs(L::greatest_pairs(first, L::ints(job.least_cell)),
                                         L::ints(job.greatest_cell));
        const Ints further =
            L::least_unsigned_pairs(L::subtract_pairs(last, first) | forced,
                                    L::ints(too_many_columns | too_many_rows << 16));
        L::store(windows.offset + at, L::dot_pairs(cell & L::ints(~3), strip_weights));
        L::store(windows.shape + at,
                 L::dot_pairs(further, L::ints(4 | 24 << 16)) + (cell & L::ints(3)));
        return L::nonzero_bits((first ^ from.first) | (last ^ from.last) | forced);
    });
}

/// Keeps the listed lanes whose path covers a marked cell. Plain loads beat hardware gathers.
template <Lanes L, bool Extra>
std::size_t keep_marked(const FlightJob& job, const Windows& windows, std::size_t count,
                        LaneList& list) {
    const std::uint8_t* const tile_strips = job.tile_strips;
    const std::uint8_t* const extra_strips = job.extra_strips;
    std::size_t kept = 0;
    SCREE_UNROLL
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint8_t lane = list.lanes[index];
        std::uint32_t tiles = 0;
        std::uint32_t extra = 0;
        std::memcpy(&tiles, tile_strips + windows.offset[lane], sizeof tiles);
        if constexpr (Extra) {
            std::memcpy(&extra, extra_strips + windows.offset[lane], sizeof extra);
        }
        const std::uint64_t path = shape_masks.masks[windows.shape[lane]];
        if (((tiles | extra | always_marked) & path) != 0) [[unlikely]] {
            list.lanes[kept++] = lane;
        }
    }
    return kept;
}

template <Lanes L>
std::size_t fly(const FlightJob& job, FlightLanes& items, std::size_t count,
                const std::uint8_t* recheck, const FlightLanes& upcoming, FlightResult& result) {
    const auto move =
        job.ballistics.upright
            ? (job.whole_cells ? move_lanes<L, true, true> : move_lanes<L, true, false>)
            : (job.whole_cells ? move_lanes<L, false, true> : move_lanes<L, false, false>);
    Windows windows;
    const std::size_t crossing = move(job, items, count, recheck, upcoming, result, windows);
    return job.extra_strips != nullptr
               ? keep_marked<L, true>(job, windows, crossing, result.flagged)
               : keep_marked<L, false>(job, windows, crossing, result.flagged);
}

} // namespace scree::detail
// NOLINTEND(modernize-avoid-c-arrays)
