#pragma once

// Move and slide, for an actor with no footing. Every surface is a wall, and a slope is a diagonal
// one. At each hit the motion that is left is projected onto the wall. It ends in a corner, where
// that would lead back into the wall before.
//
// What must be rounded is worked out in the path's `Singles`, which are floats for every path.

#include "kernels/actors/slide_path.hpp"

namespace scree::detail {

template <SlidePath Path> class SlideTopDown {
public:
    using L = typename Path::Numbers;
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;

    /// `aspect` is a subpixel's height over its width.
    SCREE_INLINE SlideTopDown(Path& path, float aspect)
        : path_(&path), aspect_(S::floats(aspect)), intent_{Path::to_singles(path.left_x()),
                                                            Path::to_singles(path.left_y())} {}

    SCREE_INLINE void run(Mask lanes) {
        for (Floats stalls = L::floats(0);;) {
            lanes = still_going(*path_, stalls, lanes);
            if (!any_lane<L>(lanes)) {
                return;
            }
            const Floats x = path_->x();
            const Floats y = path_->y();
            LegHit<L> hit = path_->run(path_->left_x(), path_->left_y(), lanes);
            lanes = hit.is_hit;
            if (!any_lane<L>(lanes)) {
                return;
            }
            const Singles rest = S::floats(1) - Path::to_singles(hit.fraction);
            intent_ = {intent_.x * rest, intent_.y * rest};
            hit.face = L::select(is_on_tip(hit), L::floats(slope_face), hit.face);
            const Mask is_square =
                and_not<L>(lanes && hit.face != L::floats(slope_face), on_diagonal_);
            respond(hit, and_not<L>(lanes, path_->nudge(is_square)));
            stalls =
                L::select(path_->x() == x && path_->y() == y, stalls + L::floats(1), L::floats(0));
        }
    }

private:
    using S = typename Path::Singles;
    using Singles = typename S::Floats;

    struct Vector {
        Singles x;
        Singles y;
    };

    [[nodiscard]] SCREE_INLINE Floats tile() const {
        return L::floats(static_cast<float>(path_->tile()));
    }

    /// A box whose corner is on the very tip of a slope is still on its line, not on a flat top.
    [[nodiscard]] SCREE_INLINE Mask is_on_tip(const LegHit<L>& hit) const {
        const Floats zero = L::floats(0);
        return hit.face < L::floats(left_face) && zero < vertical_side(hit) * hit.line.side &&
               path_->x() == hit.line.x + L::select(hit.line.opening < zero, tile(), zero);
    }

    SCREE_INLINE void respond(const LegHit<L>& hit, Mask lanes) {
        const Floats zero = L::floats(0);
        path_->log(hit.face, lanes);
        const Mask is_wall = L::floats(left_face) <= hit.face;
        const Mask is_diagonal = lanes && hit.face == L::floats(slope_face);
        Floats dx = path_->left_x();
        Floats dy = path_->left_y();
        Vector normal{
            Path::to_singles(L::select(
                is_wall, L::select(hit.face == L::floats(left_face), L::floats(-1), L::floats(1)),
                zero)),
            Path::to_singles(L::select(is_wall, zero, zero - vertical_side(hit)))};
        if (any_lane<L>(is_diagonal || on_diagonal_)) {
            // Its rise over its run, in the game's units.
            const Singles gradient = S::divide(Path::to_singles(hit.line.side * hit.line.opening),
                                               Path::to_singles(tile())) *
                                     aspect_;
            const Singles run = S::divide(intent_.x + intent_.y * aspect_ * gradient,
                                          S::floats(1) + gradient * gradient);
            normal.x = S::select(is_diagonal, S::floats(0) - normal.y * gradient, normal.x);
            dx = L::select(is_diagonal || on_diagonal_,
                           Path::to_whole(S::select(is_diagonal, run, intent_.x)), dx);
            dy = L::select(on_diagonal_, Path::to_whole(intent_.y), dy);
            path_->keep_to_push(is_diagonal, on_diagonal_, dx, dy);
            // It ends outside the slope's line, so the whole leg is.
            dy = L::select(is_diagonal, hit.line.side * path_->gap_after(hit.line, dx), dy);
        }
        dx = L::select(is_wall, zero, dx);
        dy = L::select(is_wall || is_diagonal, dy, zero);

        const Mask ends = path_->stops() ? lanes : is_cornered(normal, dx, dy);
        path_->set_left(L::select(ends, zero, dx), L::select(ends, zero, dy), lanes);
        on_diagonal_ = is_diagonal || and_not<L>(on_diagonal_, lanes);
        last_wall_ = {S::select(lanes, normal.x, last_wall_.x),
                      S::select(lanes, normal.y, last_wall_.y)};
    }

    [[nodiscard]] SCREE_INLINE Mask is_cornered(const Vector& wall, Floats dx, Floats dy) const {
        // The tiles of one diagonal may differ by rounding. This is the tangent of such an angle.
        constexpr float same_wall = 0.0014F;
        const Vector& last = last_wall_;
        return S::floats(same_wall) * (wall.x * last.x + wall.y * last.y) <
                   magnitude<S>(wall.x * last.y - wall.y * last.x) &&
               Path::to_singles(dx) * last.x + Path::to_singles(dy) * aspect_ * last.y <
                   S::floats(0);
    }

    Path* path_;
    Singles aspect_;
    Vector intent_; ///< The motion that is left, as it was before any wall turned it.
    Vector last_wall_{S::floats(0), S::floats(0)}; ///< Its normal, of any length.
    Mask on_diagonal_ = no_lanes<L>();
};

} // namespace scree::detail
