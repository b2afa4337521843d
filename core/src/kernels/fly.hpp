#pragma once

#include "kernels/ballistics.hpp"
#include "kernels/circles.hpp"
#include "kernels/kernels.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/lanes/lanes.hpp"
#include "kernels/lookup.hpp"

namespace scree::detail {

template <Lanes L> struct CellSpan {
    typename L::Ints first;
    typename L::Ints last;
};

template <Lanes L, bool WholeCells>
SCREE_INLINE CellSpan<L> cells_under(const FlightJob& job, const FlightLanes& lanes,
                                     std::size_t at) {
    auto x = L::load(lanes.x + at);
    auto y = L::load(lanes.y + at);
    if constexpr (!WholeCells) {
        x = L::round(L::to_floats(x) * L::floats(job.to_cells_x)) - L::ints(job.cell_margin);
        y = L::round(L::to_floats(y) * L::floats(job.to_cells_y)) - L::ints(job.cell_margin);
    }
    return {L::pair_high_halves(x, y),
            L::pair_high_halves(x + L::ints(job.extent_x), y + L::ints(job.extent_y))};
}

/// Fetches a batch's share of one half of a page.
template <Lanes L>
SCREE_INLINE void fetch_part(const FlightLanes& page, std::size_t half, std::size_t at) {
    for (std::size_t lane = 0; lane < L::width; lane += 8) {
        L::prefetch(reinterpret_cast<const char*>(&page) + half * sizeof page / 2 +
                    8 * (at + lane));
    }
}

template <Lanes L, bool Upright>
SCREE_INLINE void move_lanes(const Ballistics& ballistics, FlightLanes& items, std::size_t count,
                             const FlightLanes& upcoming, FlightLanes& before) {
    for_each_batch<L>(count, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        fetch_part<L>(upcoming, 0, at);
        const auto x = L::load(items.x + at);
        const auto y = L::load(items.y + at);
        const auto vx = L::load(items.vx + at);
        const auto vy = L::load(items.vy + at);
        const Flight<L> flight =
            integrate<L, Upright>(ballistics, FlightSpan<L>::whole(ballistics), vx, vy);
        L::store(before.x + at, x);
        L::store(before.y + at, y);
        L::store(before.vy + at, vy);
        L::store(items.x + at, x + L::round(flight.dx));
        L::store(items.y + at, y + L::round(flight.dy));
        L::store(items.vy + at, flight.vy);
        if constexpr (!Upright) {
            L::store(before.vx + at, vx);
            L::store(items.vx + at, flight.vx);
        }
    });
}

/// Moves every lane, and then looks up the paths whose leading edge crosses a grid line.
template <Lanes L, bool Upright, bool WholeCells>
std::size_t fly_as(const FlightJob& shared_job, FlightLanes& items, std::size_t count,
                   const std::uint8_t* recheck, const FlightLanes& upcoming, FlightResult& result) {
    using Ints = typename L::Ints;
    const FlightJob job = shared_job; // A local copy cannot alias the stores.
    move_lanes<L, Upright>(job.ballistics, items, count, upcoming, result.before);

    const FlagCircle first_circle = job.circle_count > 0 ? job.circles[0] : FlagCircle{0, 0};
    typename Lookup<L>::Space space;
    Lookup<L> lookup(space);
    for_each_batch<L>(count, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        fetch_part<L>(upcoming, 1, at);
        const CellSpan<L> from = cells_under<L, WholeCells>(job, result.before, at);
        const CellSpan<L> to = cells_under<L, WholeCells>(job, items, at);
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
            const auto still =
                is_still<L>(job.ballistics, L::load(items.vx + at), L::load(items.vy + at));
            forced = forced | L::ones_where(still) |
                     L::ones_if_negative(first - L::ints(job.top_row * 0x10000));
        }

        lookup.note(job, at, first, L::subtract_pairs(last, first) | forced,
                    L::nonzero_bits((first ^ from.first) | (last ^ from.last) | forced) |
                        batch_bits<L>(recheck, at));
    });
    return job.extra_bitmap != nullptr
               ? lookup.template list_marked<true>(job, count, result.flagged)
               : lookup.template list_marked<false>(job, count, result.flagged);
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
