#pragma once

// Move and slide, for an actor with a footing. The box goes straight to its first hit, drops the
// part of its motion that points into the surface, and goes on with the rest. A slope keeps the
// horizontal part instead, and bends it along its line. Before a wall or a ceiling counts as hit,
// the path may go around it by a step or a nudge.
//
// A floor that is too steep takes the horizontal part as a wall does, and turns a fall down its
// line.

#include "kernels/actors/floors.hpp"
#include "kernels/actors/slide_path.hpp"

namespace scree::detail {

/// One move as a series of straight legs, each up to the next surface.
template <SlidePath Path> class SlideOnFoot {
public:
    using L = typename Path::Numbers;
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;

    /// `aspect` is a subpixel's height over its width.
    SCREE_INLINE SlideOnFoot(Path& path, float aspect)
        : path_(&path), aspect_(aspect), foothold_{path.x(), path.y(), no_lanes<L>()} {}

    [[nodiscard]] SCREE_INLINE const Foothold<L>& foothold() const { return foothold_; }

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
                dx = L::select(on_slope, within_slope(left_x), dx);
                dy = L::select(on_slope, slope_.side * path_->gap_after(slope_, dx), dy);
            }
            const LegHit<L> hit = has_limit() && any_lane<L>(on_steep_)
                                      ? run_down_steep(dx, dy, lanes)
                                      : path_->run(dx, dy, lanes);
            const Mask was_on_steep = on_steep_;
            on_steep_ = no_lanes<L>();
            if (any_lane<L>(hit.is_hit)) {
                const Mask is_steep = has_limit() ? meet_steep(hit, was_on_steep) : on_steep_;
                on_slope = respond(hit, and_not<L>(hit.is_hit, is_steep || path_->avoid(hit, dy)),
                                   on_slope);
            } else {
                on_slope = no_lanes<L>();
            }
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
        const Mask lands = drops && zero < vertical_side(hit) * path_->down();
        foothold_ = {L::select(lands, path_->x(), foothold_.x),
                     L::select(lands, path_->y(), foothold_.y), foothold_.has_landed || lands};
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
            on_slope = turns && within_slope(left_x) != zero;
            const Mask descends = on_slope && zero < left_x * slope_.opening;
            drops = and_not<L>(drops, descends || (turns && left_y * slope_.side < zero));
        }
        drops = drops && left_y != zero;
        dropped_ = L::select(drops, left_y, dropped_);
        dropped_at_ = L::select(drops, path_->x(), dropped_at_);
        path_->set_left(L::select(is_blocked, zero, left_x), L::select(drops, zero, left_y), lanes);
        return on_slope;
    }

    [[nodiscard]] SCREE_INLINE bool has_limit() const { return path_->steepest() < no_place; }

    /// Responds for the lanes that have hit a floor which is too steep, and returns those.
    SCREE_INLINE Mask meet_steep(const LegHit<L>& hit, Mask was_on_steep) {
        const Floats zero = L::floats(0);
        const Floats to_line = way_to_line<L>(hit.line, path_->x(), path_->tile());
        // The very tip of a slope is still its line, and not a flat top.
        const Mask is_tip = hit.face < L::floats(left_face) &&
                            zero < vertical_side(hit) * path_->down() && to_line == zero;
        const Mask lanes = hit.is_hit &&
                           is_too_steep<L>(hit.line, path_->down(), path_->steepest()) &&
                           (hit.face == L::floats(slope_face) || is_tip);
        path_->log_steep(lanes);

        // Rounding may stop it just short of the foot, to which it goes on.
        const Floats left_x = path_->left_x();
        const Floats climb =
            L::least(L::greatest(to_line, L::least(left_x, zero)), L::greatest(left_x, zero));
        path_->set_left(path_->stops() ? zero
                                       : L::select(left_x * hit.line.opening < zero, climb, left_x),
                        path_->stops() ? zero : path_->left_y(), lanes);

        // A slide ends at whatever is in its way, but for more of such a slope.
        path_->set_left(path_->left_x(), zero,
                        and_not<L>(was_on_steep && hit.is_hit,
                                   lanes && zero < hit.line.opening * slope_.opening));
        slope_ = Line<L>::select(lanes, hit.line, slope_);
        on_steep_ = lanes && to_line == zero && zero < path_->left_y() * path_->down() &&
                    within_slope(slope_.opening) != zero;
        return lanes;
    }

    /// As `Path::run`, but those on a steep slope go down it, by the part of their fall that lies
    /// along it.
    SCREE_INLINE LegHit<L> run_down_steep(Floats dx, Floats dy, Mask lanes) {
        using S = typename Path::Singles;
        const Floats x = path_->x();
        const auto fall = Path::to_singles(path_->left_y());
        const auto gradient = S::divide(Path::to_singles(slope_.opening),
                                        S::floats(static_cast<float>(path_->tile()))) *
                              S::floats(aspect_);
        const auto length =
            S::greatest(magnitude<S>(S::divide(fall * S::floats(aspect_) * gradient,
                                               S::floats(1) + gradient * gradient)),
                        S::greatest(magnitude<S>(Path::to_singles(path_->left_x())), S::floats(1)));
        const auto run = S::least(length, S::floats(no_place));
        dx = L::select(on_steep_,
                       within_slope(Path::to_whole(
                           S::select(gradient < S::floats(0), S::floats(0) - run, run))),
                       dx);
        dy = L::select(on_steep_, slope_.side * path_->gap_after(slope_, dx), dy);
        const LegHit<L> hit = path_->run(dx, dy, lanes);
        const auto rest = length - magnitude<S>(Path::to_singles(path_->x() - x));
        path_->set_left(path_->left_x(),
                        Path::to_whole(S::select(rest < S::floats(1), S::floats(0),
                                                 fall * S::divide(rest, length))),
                        on_steep_);
        return hit;
    }

    /// A motion along x, cut to the slope's end.
    [[nodiscard]] SCREE_INLINE Floats within_slope(Floats dx) const {
        const Floats first = slope_.x - path_->x();
        const Floats last = first + L::floats(static_cast<float>(path_->tile()));
        return L::greatest(L::least(dx, L::greatest(last, L::floats(0))),
                           L::least(first, L::floats(0)));
    }

    Path* path_;
    float aspect_;
    Foothold<L> foothold_;
    Mask on_steep_ = no_lanes<L>();    ///< The next leg goes down `slope_`.
    Line<L> slope_ = Line<L>::none();  ///< The last that it has turned along.
    Floats dropped_ = L::floats(0);    ///< The vertical motion that a hit took away last,
    Floats dropped_at_ = L::floats(0); ///< and the x of that hit.
};

} // namespace scree::detail
