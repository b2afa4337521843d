#pragma once

// Which floors an actor can walk on, and how they go on. `down` is 1, or -1 for one that hangs, and
// `steepest` is the greatest `Line::opening` of a floor that it can stand on.

#include "base/hints.hpp"
#include "kernels/lanes/lane_math.hpp"
#include "kernels/sweep/candidate.hpp"
#include "kernels/sweep/sweep_job.hpp"

#include <cstdint>

namespace scree::detail {

template <Lanes L>
SCREE_INLINE typename L::Mask is_too_steep(const Line<L>& line, typename L::Floats down,
                                           float steepest) {
    return L::floats(0) < line.side * down &&
           L::floats(steepest) < L::greatest(line.opening, L::floats(0) - line.opening);
}

/// How far a place must go along x to be between the two ends of a slope's line.
template <Lanes L>
SCREE_INLINE typename L::Floats way_to_line(const Line<L>& line, typename L::Floats x,
                                            std::int32_t tile) {
    return L::least(L::greatest(x, line.x), line.x + L::floats(static_cast<float>(tile))) - x;
}

/// Where an actor last stood during its move, or else where that began.
template <Lanes L> struct Foothold {
    typename L::Floats x;
    typename L::Floats y;
    typename L::Mask has_landed;
};

/// One stretch of the floor that goes on without a break from a place, towards `goal`: that of the
/// candidate which leads furthest, and of two the higher.
template <Lanes L> struct FloorAhead {
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;

    template <class Candidates>
    SCREE_INLINE FloorAhead(const Candidates& candidates, Floats x, Floats y, Floats goal,
                            Floats down, float steepest, std::int32_t tile) {
        const Floats zero = L::floats(0);
        const Mask downwards = zero < down;
        const Floats just_past = x + L::select(x < goal, L::floats(0.5F), L::floats(-0.5F));
        const Floats face = L::select(downwards, L::floats(top_face), L::floats(bottom_face));
        candidates.visit_near(x, y, [&](const Candidate<L>& floor) SCREE_INLINE_LAMBDA {
            const Floats end = L::least(L::greatest(goal, floor.left), floor.right);
            const Gaps<L> here(floor, x, y, tile);
            const Gaps<L> there(floor, end, y, tile);
            const Floats gap = L::select(downwards, here.down, here.up);
            const Floats fall = L::select(downwards, there.down, there.up);
            // A box meets the far side of a dip before its corner has come to the end of the near
            // one.
            const Mask is_entered = here.is_closed && L::greatest(here.down, here.up) < zero;
            Mask goes_on = floor.left < just_past && just_past < floor.right && floor.has(face) &&
                           (is_entered || magnitude<L>(gap) <= L::floats(slope_reach));
            Mask slopes = no_lanes<L>();
            if (floor.has_lines) {
                goes_on = and_not<L>(goes_on, is_too_steep<L>(floor.line, down, steepest));
                slopes = zero < floor.line.side * down;
            }
            const Floats run = magnitude<L>(end - x);
            const Mask wins = goes_on && (magnitude<L>(dx) < run ||
                                          (magnitude<L>(dx) == run && fall < dy * down));
            dx = L::select(wins, end - x, dx);
            dy = L::select(wins, fall * down, dy);
            has_slope = has_slope || (goes_on && slopes);
        });
    }

    Floats dx = L::floats(0); ///< Zero at a break.
    Floats dy = L::floats(0);
    Mask has_slope = no_lanes<L>(); ///< Among the floors that go on from there.
};

} // namespace scree::detail
