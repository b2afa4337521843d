#pragma once

#include "kernels/ballistics.hpp"
#include "kernels/kernels.hpp"
#include "kernels/lane_list.hpp"
#include "kernels/lanes.hpp"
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

/// Moves every lane, notes its path, and tells those whose leading edge crosses a grid line.
template <Lanes L, bool Upright, bool WholeCells>
void move_lanes(const FlightJob& shared_job, FlightLanes& items, std::size_t count,
                const FlightLanes& upcoming, FlightLanes& before, Lookup<L>& lookup,
                LaneBits& crossing) {
    using Ints = typename L::Ints;
    const FlightJob job = shared_job; // A local copy cannot alias the stores.
    const WatchCircle first_circle = job.circle_count > 0 ? job.circles[0] : WatchCircle{0, 0};
    test_lanes<L>(count, crossing, [&](std::size_t at) SCREE_INLINE_LAMBDA {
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
        L::store(before.x + at, x);
        L::store(before.y + at, y);
        L::store(before.vy + at, vy);
        L::store(items.x + at, next_x);
        L::store(items.y + at, next_y);
        L::store(items.vy + at, flight.vy);

        const CellSpan<L> from = cells_under<L, WholeCells>(job, x, y);
        const CellSpan<L> to = cells_under<L, WholeCells>(job, next_x, next_y);
        const Ints first = L::least_pairs(from.first, to.first);
        // `to.first` only wins when a huge move has wrapped `to.last` around.
        const Ints last = L::greatest_pairs(L::greatest_pairs(from.last, to.first), to.last);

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
            L::store(before.vx + at, vx);
            L::store(items.vx + at, flight.vx);
            forced = forced | L::ones_where(is_still<L>(job.ballistics, flight.vx, flight.vy)) |
                     L::ones_if_negative(first - L::ints(job.top_row * 0x10000));
        }

        lookup.note(job, at, first, L::subtract_pairs(last, first) | forced);
        return L::nonzero_bits((first ^ from.first) | (last ^ from.last) | forced);
    });
}

template <Lanes L>
std::size_t fly(const FlightJob& job, FlightLanes& items, std::size_t count,
                const std::uint8_t* recheck, const FlightLanes& upcoming, FlightResult& result) {
    const auto move =
        job.ballistics.upright
            ? (job.whole_cells ? move_lanes<L, true, true> : move_lanes<L, true, false>)
            : (job.whole_cells ? move_lanes<L, false, true> : move_lanes<L, false, false>);
    Lookup<L> lookup;
    LaneBits crossing{};
    move(job, items, count, upcoming, result.before, lookup, crossing);
    for (std::size_t byte = 0; byte < flight_lanes / 8; ++byte) {
        crossing.bytes[byte] |= recheck[byte];
    }
    return job.extra_strips != nullptr
               ? lookup.template list_marked<true>(job, crossing, count, result.flagged)
               : lookup.template list_marked<false>(job, crossing, count, result.flagged);
}

} // namespace scree::detail
