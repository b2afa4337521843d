#pragma once

#include "kernels/ballistics.hpp"
#include "kernels/circles.hpp"
#include "kernels/item_kernels.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/lanes/lanes.hpp"
#include "kernels/lookup.hpp"

namespace scree::detail {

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

/// Moves every lane, and then looks up the paths whose leading edge crosses a grid line.
template <Lanes L, bool Upright, bool WholeCells>
std::size_t fly_as(const FlightJob& shared_job, FlightLanes& items, std::size_t count,
                   const std::uint8_t* recheck, const FlightLanes& upcoming, FlightResult& result) {
    using Ints = typename L::Ints;
    const FlightJob job = shared_job; // A local copy cannot alias the stores.
    const FlightSpan<L> span = FlightSpan<L>::whole(job.ballistics);
    const FlagCircle first_circle = job.circle_count > 0 ? job.circles[0] : FlagCircle{0, 0};
    FlightLanes& before = result.before;
    Paths paths;
    paths.crossing = {};
    test_lanes<L>(count, paths.crossing, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        // Four lanes of each of its four arrays make a cache line.
        for (std::size_t lane = 0; lane < L::width; lane += 4) {
            L::prefetch(reinterpret_cast<const char*>(&upcoming) + 16 * (at + lane));
        }
        const Ints x = L::load(items.x + at);
        const Ints y = L::load(items.y + at);
        const auto vx = L::load(items.vx + at);
        const auto vy = L::load(items.vy + at);
        const Flight<L> flight = integrate<L, Upright>(job.ballistics, span, vx, vy);
        const Ints to_x = x + L::round(flight.dx);
        const Ints to_y = y + L::round(flight.dy);
        L::store(before.x + at, x);
        L::store(before.y + at, y);
        L::store(before.vy + at, vy);
        L::store(items.x + at, to_x);
        L::store(items.y + at, to_y);
        L::store(items.vy + at, flight.vy);

        const CellSpan<L> from = cells_under<L, WholeCells>(job, x, y);
        const CellSpan<L> to = cells_under<L, WholeCells>(job, to_x, to_y);
        const Ints first = L::least_pairs(from.first, to.first);
        // `to.first` only wins when a huge move has wrapped `to.last` around.
        const Ints last = L::greatest_pairs(L::greatest_pairs(from.last, to.first), to.last);

        Ints near = circle_margin<L>(first_circle, first);
        if (job.circle_count > 1) [[unlikely]] {
            for (std::size_t circle = 1; circle < job.circle_count; ++circle) {
                near = near | circle_margin<L>(job.circles[circle], first);
            }
        }
        Ints forced = L::ones_if_negative(near);
        if constexpr (!Upright) {
            L::store(before.vx + at, vx);
            L::store(items.vx + at, flight.vx);
            forced = forced | L::ones_where(is_still<L>(job.ballistics, flight.vx, flight.vy)) |
                     L::ones_if_negative(first - L::ints(job.top_row * 0x10000));
        }
        L::store(paths.firsts + at, first);
        L::store(paths.furthers + at, L::subtract_pairs(last, first) | forced);
        return L::nonzero_bits((first ^ from.first) | (last ^ from.last) | forced);
    });
    for (std::size_t byte = 0; byte < sizeof paths.crossing.bytes; ++byte) {
        paths.crossing.bytes[byte] |= recheck[byte];
    }
    return job.extra_bitmap != nullptr ? list_marked<L, true>(job, paths, count, result.flagged)
                                       : list_marked<L, false>(job, paths, count, result.flagged);
}

template <Lanes L>
std::size_t fly(const FlightJob& job, FlightLanes& items, std::size_t count,
                const std::uint8_t* recheck, const FlightLanes& upcoming, FlightResult& result) {
    const auto variant = job.ballistics.upright
                             ? (job.whole_cells ? fly_as<L, true, true> : fly_as<L, true, false>)
                             : (job.whole_cells ? fly_as<L, false, true> : fly_as<L, false, false>);
    return variant(job, items, count, recheck, upcoming, result);
}

} // namespace scree::detail
