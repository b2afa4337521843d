#pragma once

// Actors' moves within their windows: the vector sweep, the response to its hits, and the flags.
//
// A lane in which an assist might act is left unsolved. That is rare, because feet that stand on
// full tiles are on a grid line: a snap of less than a tile finds no other floor, and a step or a
// nudge needs a hit on something other than its floor. Nothing else but the flags depends on its
// footing.

#include "kernels/sweep_kernels.hpp"
#include "kernels/tile_sweep.hpp"

namespace scree::detail {

/// One axis of some moves, in whole subpixels.
template <std::size_t Count> struct AxisMoves {
    float start[Count]; ///< From the window's origin.
    float size[Count];
    float motion[Count]; ///< As asked for, and in the end as made.
};

template <std::size_t Count> struct alignas(64) WindowMoves {
    AxisMoves<Count> x;
    AxisMoves<Count> y;
    std::int32_t filled[Count];
    float footings[Count];
    std::int32_t outcomes[Count];
};

/// One axis of boxes that have come to their ends.
template <Lanes L, WindowAxis Along> struct EndedAxis {
    using Lines = WindowLines<L, Along>;

    SCREE_INLINE EndedAxis(const Lines& lines, typename L::Floats start, typename L::Floats size)
        : covered(lines.covering(start, start + size)),
          before(Lines::line(lines.index_at(start - L::floats(1)))),
          after(Lines::line(lines.index_at(start + size))) {}

    typename L::Ints covered;
    typename L::Ints before; ///< The line of the subpixel before the box.
    typename L::Ints after;
};

/// The cells that a box covers are empty, so a filled one a subpixel from its side touches it.
template <Lanes L>
SCREE_INLINE typename L::Ints
touched_sides(typename L::Ints filled, const EndedAxis<L, WindowAxis::x>& x,
              const EndedAxis<L, WindowAxis::y>& y, typename L::Mask hangs) {
    const auto flag = [&](typename L::Ints cells, std::int32_t bit) SCREE_INLINE_LAMBDA {
        return L::ones_where(is_nonzero<L>(filled & cells)) & L::ints(bit);
    };
    return flag(x.covered & select_ints<L>(hangs, y.before, y.after), on_floor_bit) |
           flag(x.covered & select_ints<L>(hangs, y.after, y.before), on_ceiling_bit) |
           flag(y.covered & x.before, on_left_wall_bit) |
           flag(y.covered & x.after, on_right_wall_bit);
}

/// Cuts one batch's motions to what is free, and sets their outcomes.
template <Lanes L, AfterHit Rule>
SCREE_INLINE void sweep_moves(const ActorJob& job, WindowMoves<L::width>& moves) {
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;
    const WindowLines<L, WindowAxis::x> columns(job.grid.tile_x);
    const WindowLines<L, WindowAxis::y> rows(job.grid.tile_y);
    const auto filled = L::load(moves.filled);
    const Floats dx = L::load(moves.x.motion);
    const Floats dy = L::load(moves.y.motion);
    SweptAxis<L, WindowAxis::x> x(columns, L::load(moves.x.start), L::load(moves.x.size), dx);
    SweptAxis<L, WindowAxis::y> y(rows, L::load(moves.y.start), L::load(moves.y.size), dy);
    const Mask inside = is_nonzero<L>(filled & x.covered & y.covered);
    Mask unsolved =
        inside || sweep_window<L, Rule>(filled, x, y, and_not<L>(lanes_if<L>(true), inside));

    Floats made_x = L::select(x.forward, x.length, L::floats(0) - x.length);
    Floats made_y = L::select(y.forward, y.length, L::floats(0) - y.length);
    if constexpr (Rule == AfterHit::stop) {
        // As `motion_until` does it.
        const Floats share =
            L::divide(L::select(x.hit, made_x, L::select(y.hit, made_y, L::floats(1))),
                      L::select(x.hit, dx, L::select(y.hit, dy, L::floats(1))));
        made_x = L::to_floats(L::round(dx * share));
        made_y = L::to_floats(L::round(dy * share));
    }
    L::store(moves.x.motion, made_x);
    L::store(moves.y.motion, made_y);

    const Mask hangs = L::load(moves.footings) == L::floats(footing_up);
    const Mask top_down = L::load(moves.footings) == L::floats(footing_none);
    const auto sides =
        touched_sides<L>(filled, {columns, L::load(moves.x.start) + made_x, L::load(moves.x.size)},
                         {rows, L::load(moves.y.start) + made_y, L::load(moves.y.size)}, hangs);
    if (job.steps || job.nudges) {
        const Mask rises = L::select(hangs, L::floats(0) - dy, dy) < L::floats(0);
        const Mask may_avoid = x.hit || (y.hit && (rises || top_down));
        unsolved = unsolved || (job.nudges ? may_avoid : and_not<L>(may_avoid, top_down));
    }
    if (job.snaps_a_tile) {
        // One that went level and stands on nothing may have left a floor.
        unsolved = unsolved || and_not<L>(made_y == L::floats(0),
                                          top_down || is_nonzero<L>(sides & L::ints(on_floor_bit)));
    }
    L::store(moves.outcomes, sides | L::ones_where(unsolved));
}

} // namespace scree::detail
