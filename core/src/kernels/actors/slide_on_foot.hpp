#pragma once

// Move and slide, for an actor with a footing. The box goes straight to its first hit, drops the
// part of its motion that points into the surface, and goes on with the rest. A slope keeps the
// horizontal part instead, and bends it along its line. Before a wall or a ceiling counts as hit,
// the path may go around it by a step or a nudge.

#include "kernels/actors/slide_path.hpp"

namespace scree::detail {

/// One move as a series of straight legs, each up to the next surface.
template <SlidePath Path> class SlideOnFoot {
public:
    using L = typename Path::Numbers;
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;

    SCREE_INLINE explicit SlideOnFoot(Path& path) : path_(&path) {}

    SCREE_INLINE void run(Mask lanes) {
        const Floats zero = L::floats(0);
        for (int round = 0; round < 2; ++round) {
            run_legs(lanes);
            // A corner or a slope's lip may have stopped its fall, and a wedge then have kept it
            // from getting onto that. If nothing holds it after all, the fall goes on.
            lanes = slope_.exists() && dropped_ != zero && dropped_at_ == path_->x();
            if (round == 1 || !any_lane<L>(lanes)) [[likely]] {
                return;
            }
            lanes = and_not<L>(lanes, path_->stands(dropped_));
            path_->set_left(zero, dropped_, lanes);
        }
    }

private:
    SCREE_INLINE void run_legs(Mask lanes) {
        Mask on_slope = no_lanes<L>();
        for (Floats stalls = L::floats(0);;) {
            lanes = still_going(*path_, stalls, lanes);
            if (!any_lane<L>(lanes)) {
                return;
            }
            const Floats left_x = path_->left_x();
            const Floats left_y = path_->left_y();
            Floats dx = left_x;
            Floats dy = left_y;
            if (any_lane<L>(on_slope)) {
                // Both ends are outside the slope's line, so the whole leg is.
                dx = L::select(on_slope, run_along_slope(), dx);
                dy = L::select(on_slope, slope_.side * path_->gap_after(slope_, dx), dy);
            }
            const LegHit<L> hit = path_->run(dx, dy, lanes);
            on_slope = any_lane<L>(hit.is_hit)
                           ? respond(hit, and_not<L>(hit.is_hit, path_->avoid(hit, dy)), on_slope)
                           : no_lanes<L>();
            stalls = L::select(path_->left_x() == left_x && path_->left_y() == left_y,
                               stalls + L::floats(1), L::floats(0));
        }
    }

    /// Returns the lanes whose next leg is along a slope.
    SCREE_INLINE Mask respond(const LegHit<L>& hit, Mask lanes, Mask was_on_slope) {
        const Floats zero = L::floats(0);
        path_->log(hit.face, lanes);
        if (path_->stops()) {
            path_->set_left(zero, zero, lanes);
            return no_lanes<L>();
        }
        const Floats left_x = path_->left_x();
        const Floats left_y = path_->left_y();
        Mask is_blocked = lanes && L::floats(left_face) <= hit.face;
        Mask drops = and_not<L>(lanes, is_blocked);
        Mask on_slope = no_lanes<L>();
        if (any_lane<L>(was_on_slope)) {
            // A floor and a ceiling that close in stop it as a wall does.
            const Mask is_wedged = drops && was_on_slope && vertical_side(hit) * slope_.side < zero;
            path_->log_wedge(is_wedged && left_x != zero);
            is_blocked = is_blocked || is_wedged;
        }
        if (const Mask turns = and_not<L>(
                drops && hit.face == L::floats(slope_face) && left_x != zero, is_blocked);
            any_lane<L>(turns)) {
            slope_ = Line<L>::select(turns, hit.line, slope_);
            on_slope = turns && run_along_slope() != zero;
            const Mask descends = on_slope && zero < left_x * slope_.opening;
            drops = and_not<L>(drops, descends || (turns && left_y * slope_.side < zero));
        }
        drops = drops && left_y != zero;
        dropped_ = L::select(drops, left_y, dropped_);
        dropped_at_ = L::select(drops, path_->x(), dropped_at_);
        path_->set_left(L::select(is_blocked, zero, left_x), L::select(drops, zero, left_y), lanes);
        return on_slope;
    }

    /// To the slope's end, or as far as the horizontal motion goes.
    [[nodiscard]] SCREE_INLINE Floats run_along_slope() const {
        const Floats first = slope_.x - path_->x();
        const Floats last = first + L::floats(static_cast<float>(path_->tile()));
        return L::greatest(L::least(path_->left_x(), L::greatest(last, L::floats(0))),
                           L::least(first, L::floats(0)));
    }

    Path* path_;
    Line<L> slope_ = Line<L>::none();  ///< The last that it has turned along.
    Floats dropped_ = L::floats(0);    ///< The vertical motion that a hit took away last,
    Floats dropped_at_ = L::floats(0); ///< and the x of that hit.
};

} // namespace scree::detail
