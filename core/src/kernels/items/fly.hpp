#pragma once

// The filter in front of the items' sweep. Every item flies freely, and its path is then tested
// against one window of each bitmap: a 32-bit load, of 4 rows of 8 columns.

#include "kernels/items/ballistics.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/sweep/listing.hpp"

namespace scree::detail {

/// Negative where a path of at most 5 x 4 cells, whose bounds start in `cell`, may be near a
/// magnet.
template <Lanes L>
SCREE_INLINE typename L::Ints circle_margin(const FlagCircle& circle, typename L::Ints cell) {
    const auto apart = L::subtract_pairs(cell, L::ints(circle.center));
    return L::dot_pairs(apart, apart) - L::ints(circle.radius_squared);
}

template <Lanes L> struct CellSpan {
    typename L::Ints first;
    typename L::Ints last;
};

template <Lanes L, bool Exact>
SCREE_INLINE CellSpan<L> cells_under(const CellScale& scale, typename L::Ints x,
                                     typename L::Ints y) {
    if constexpr (!Exact) {
        x = L::round(L::to_floats(x) * L::floats(scale.to_cells_x)) - L::ints(scale.margin_x);
        y = L::round(L::to_floats(y) * L::floats(scale.to_cells_y)) - L::ints(scale.margin_y);
    }
    return {L::pair_high_halves(x, y),
            L::pair_high_halves(x + L::ints(scale.extent_x), y + L::ints(scale.extent_y))};
}

template <Lanes L, Pull Acting, bool Exact>
void fly_freely(const FlightJob& job, FlightLanes& items, std::size_t count,
                const FlightLanes& upcoming, CornerLanes& corners, VelocityLanes& velocities,
                PathWindows& paths, LaneBits& flagged) {
    using Ints = typename L::Ints;
    // Local copies cannot alias the stores.
    const Ballistics ballistics = job.ballistics;
    const CellScale scale = job.cells;
    const MarksJob marks = job.marks;
    const auto may_hover = lanes_if<L>(job.may_hover);
    const FlagCircle first_circle = marks.circle_count > 0 ? marks.circles[0] : FlagCircle{0, 0};
    const Ints strides = L::ints(job.tiles.strip_stride / 4 | 1 << 16);
    const FlightSpan<L> span = FlightSpan<L>::whole(ballistics);

    test_lanes<L>(count, flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        // Four lanes of each of its four arrays make a cache line.
        for (std::size_t lane = 0; lane < L::width; lane += 4) {
            L::prefetch(reinterpret_cast<const char*>(&upcoming) + 16 * (at + lane));
        }
        for (std::size_t lane = 0; lane < L::width; lane += 8) {
            L::prefetch(reinterpret_cast<const char*>(&upcoming + 1) + 8 * (at + lane));
        }
        const Ints x = L::load(items.x + at);
        const Ints y = L::load(items.y + at);
        const auto vx = L::load(items.vx + at);
        const auto vy = L::load(items.vy + at);
        const Flight<L> flight = integrate<L, Acting>(ballistics, span, vx, vy);
        const Ints to_x = x + L::round(flight.dx);
        const Ints to_y = y + L::round(flight.dy);
        L::store(corners.x + at, x);
        L::store(corners.y + at, y);
        L::store(items.x + at, to_x);
        L::store(items.y + at, to_y);
        if constexpr (Acting != Pull::none) {
            L::store(velocities.y + at, vy);
            L::store(items.vy + at, flight.vy);
        }

        const CellSpan<L> from = cells_under<L, Exact>(scale, x, y);
        const CellSpan<L> to = cells_under<L, Exact>(scale, to_x, to_y);
        const Ints first = L::least_pairs(from.first, to.first);
        // `to.first` only wins when a huge move has wrapped `to.last` around.
        const Ints last = L::greatest_pairs(L::greatest_pairs(from.last, to.first), to.last);
        const Ints further = L::subtract_pairs(last, first);
        const Ints within = L::least_unsigned_pairs(further, L::ints(4 | 3 << 16));

        // A cell outside the map becomes one of the marked ring around it.
        const Ints cell = L::least_pairs(L::greatest_pairs(first, L::ints(scale.least_cell)),
                                         L::ints(scale.greatest_cell));
        const Ints column = cell & L::ints(3);
        L::store(paths.offsets + at, L::dot_pairs(cell & L::ints(~3), strides));
        L::store(paths.cells + at,
                 window_mask<L>(column, column + (within & L::ints(7)), within >> 16));

        Ints near = circle_margin<L>(first_circle, first);
        if (marks.circle_count > 1) [[unlikely]] {
            for (std::size_t circle = 1; circle < marks.circle_count; ++circle) {
                near = near | circle_margin<L>(marks.circles[circle], first);
            }
        }
        Ints forced = L::ones_if_negative(near) | (within ^ further);
        if constexpr (Acting == Pull::any) {
            L::store(velocities.x + at, vx);
            L::store(items.vx + at, flight.vx);
        }
        if constexpr (Acting != Pull::upright) {
            forced = forced |
                     L::ones_where(is_still<L>(ballistics, flight.vx, flight.vy) ||
                                   (may_hover && has_no_speed<L>(vx, vy))) |
                     L::ones_if_negative(first - L::ints(scale.top_row * 0x10000));
        }
        return L::nonzero_bits(forced);
    });
}

template <Lanes L, Pull Acting> SCREE_INLINE auto flight_for(const FlightJob& job) {
    return job.cells.is_exact ? fly_freely<L, Acting, true> : fly_freely<L, Acting, false>;
}

template <Lanes L>
void flag_marked(const std::uint8_t* bitmap, const PathWindows& paths, std::size_t count,
                 LaneBits& flagged) {
    test_lanes<L>(count, flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        return L::nonzero_bits(gather_words<L>(bitmap, paths.offsets + at) &
                               L::load(paths.cells + at)) |
               batch_bits<L>(flagged, at);
    });
}

template <Lanes L>
void flag_filled(const TileJob& tiles, PathWindows& paths, std::size_t count, FlightFlags& flags) {
    const std::uint8_t* const bitmap = tiles.filled;
    test_lanes<L>(count, flags.flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const auto cells = gather_words<L>(bitmap, paths.offsets + at) & L::load(paths.cells + at);
        L::store(paths.filled + at, cells);
        return L::nonzero_bits(cells) | batch_bits<L>(flags.flagged, at);
    });
    if (tiles.shaped != nullptr) {
        test_lanes<L>(count, flags.crowded, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            const auto cells = L::load(paths.filled + at);
            return L::nonzero_bits(cells & (cells - L::ints(1)));
        });
    }
}

template <Lanes L>
void fly(const FlightJob& job, FlightLanes& items, std::size_t count, const FlightLanes& upcoming,
         CornerLanes& corners, FlightRecord& record) {
    auto& [velocities, paths, flags] = record;
    const auto variant = job.ballistics.upright  ? flight_for<L, Pull::upright>(job)
                         : job.ballistics.coasts ? flight_for<L, Pull::none>(job)
                                                 : flight_for<L, Pull::any>(job);
    variant(job, items, count, upcoming, corners, velocities, paths, flags.flagged);
    flags.marked = flags.flagged;
    flag_filled<L>(job.tiles, paths, count, flags);
    if (job.marks.materials != nullptr) {
        flag_marked<L>(job.marks.materials, paths, count, flags.on_material);
        for (std::size_t byte = 0; byte < sizeof(LaneBits); ++byte) {
            flags.flagged.bytes[byte] |= flags.on_material.bytes[byte];
        }
    }
    if (job.marks.bodies != nullptr) {
        flag_marked<L>(job.marks.bodies, paths, count, flags.marked);
    }
}

} // namespace scree::detail
