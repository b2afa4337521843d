#pragma once

// The contact kernel: the general path of an item, for the usual case that only full tiles are
// near. Every lane follows its legs at once, each swept in vectors and answered by ItemMotion. A
// lane that meets anything else drops out, and is left as it was.

#include "kernels/circles.hpp"
#include "kernels/item_motion.hpp"
#include "kernels/tile_sweep.hpp"

namespace scree::detail {

template <Lanes L> struct FullTileLegHit {
    typename L::Mask decided;
    typename L::Mask hit;
    typename L::Floats fraction; ///< 1 without a hit.
    Vector<L> normal;
};

/// `dx` and `dy` are whole numbers of subpixels.
template <Lanes L>
SCREE_INLINE FullTileLegHit<L> sweep_leg(const ContactJob& job, typename L::Ints x,
                                         typename L::Ints y, typename L::Floats dx,
                                         typename L::Floats dy, typename L::Mask active) {
    using Floats = typename L::Floats;
    const Floats zero = L::floats(0);
    const auto min_x = x + L::round(L::least(dx, zero));
    const auto min_y = y + L::round(L::least(dy, zero));
    const TileWindow<L> window = load_window<L>(
        job.grid, min_x, min_y, x + L::ints(job.width) + L::round(L::greatest(dx, zero)),
        y + L::ints(job.height) + L::round(L::greatest(dy, zero)));
    SweptAxis<L, WindowAxis::x> across(WindowLines<L, WindowAxis::x>(job.grid.tile_x),
                                       L::to_floats(x - window.origin_x),
                                       L::floats(static_cast<float>(job.width)), dx);
    SweptAxis<L, WindowAxis::y> down(WindowLines<L, WindowAxis::y>(job.grid.tile_y),
                                     L::to_floats(y - window.origin_y),
                                     L::floats(static_cast<float>(job.height)), dy);
    const auto buried = is_nonzero<L>(window.filled & across.covered & down.covered);
    const auto near_magnet = is_near_magnet<L>(job, cell_at<L>(min_x, job.grid.tile_x),
                                               cell_at<L>(min_y, job.grid.tile_y));
    active = and_not<L>(active && window.usable, buried || near_magnet);
    const auto undecided = sweep_window<L, AfterHit::stop>(window.filled, across, down, active);

    const auto hit = across.hit || down.hit;
    const Floats fraction =
        L::divide(L::select(across.hit, across.length, down.length),
                  L::greatest(magnitude<L>(L::select(across.hit, dx, dy)), L::floats(1)));
    const auto normal_of = [&](const auto& axis) SCREE_INLINE_LAMBDA {
        return L::select(axis.hit, L::select(axis.forward, L::floats(-1), L::floats(1)), zero);
    };
    return {and_not<L>(active, undecided),
            hit,
            L::select(hit, fraction, L::floats(1)),
            {normal_of(across), normal_of(down)}};
}

/// With an edge on a grid line, a box may touch no more of a surface than its corner.
template <Lanes L>
SCREE_INLINE typename L::Mask may_be_on_corner(const ContactJob& job, typename L::Ints x,
                                               typename L::Ints y, const Vector<L>& normal) {
    const auto has_edge_on_line = [](typename L::Ints start, std::int32_t size,
                                     std::int32_t tile) SCREE_INLINE_LAMBDA {
        return is_on_grid_line<L>(start, tile) || is_on_grid_line<L>(start + L::ints(size), tile);
    };
    return (normal.x == L::floats(0) && has_edge_on_line(x, job.width, job.grid.tile_x)) ||
           (normal.y == L::floats(0) && has_edge_on_line(y, job.height, job.grid.tile_y));
}

template <Lanes L>
SCREE_INLINE void collide_batch(const ContactJob& job, FlightLanes& items, std::size_t at,
                                ContactEnds& ends) {
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;
    // Enough for a floor and a wall, and the flight after them.
    constexpr int max_legs = 3;
    // No longer move fits a window, and this one cannot overflow a coordinate.
    const auto whole = [](Floats length) SCREE_INLINE_LAMBDA {
        return L::to_floats(
            L::round(L::least(L::greatest(length, L::floats(-0x1p20F)), L::floats(0x1p20F))));
    };
    const auto code = [](ContactEnd end)
                          SCREE_INLINE_LAMBDA { return L::floats(static_cast<float>(end)); };

    const Vector<L> launch{L::load(items.vx + at), L::load(items.vy + at)};
    ItemMotion<L> motion(job.ballistics, job.rules, launch.x, launch.y);
    auto x = L::load(items.x + at);
    auto y = L::load(items.y + at);
    Vector<L> velocity = Vector<L>::zero();
    Floats end = code(ContactEnd::undecided);
    Mask active = lanes_if<L>(true);
    Leg<L> leg = motion.first_leg();
    for (int legs = 1;; ++legs) {
        const Floats dx = whole(leg.dx);
        const Floats dy = whole(leg.dy);
        const FullTileLegHit<L> found = sweep_leg<L>(job, x, y, dx, dy, active);
        const Floats fraction = L::select(found.decided, found.fraction, L::floats(0));
        x = x + L::round(dx * fraction);
        y = y + L::round(dy * fraction);

        // Whether a slow item rests is for the general path to say.
        const Mask may_rest =
            motion.is_slow(leg.late) || is_still<L>(job.ballistics, leg.late.x, leg.late.y);
        const Mask finishes = and_not<L>(found.decided, found.hit || may_rest);
        const Mask on_floor = leg.along_plane && motion.plane().y < L::floats(0);
        end = L::select(
            finishes,
            legs == 1 ? code(ContactEnd::flew_freely)
                      : L::select(on_floor, code(ContactEnd::slides), code(ContactEnd::diverted)),
            end);
        velocity = Vector<L>::select(finishes, legs == 1 ? leg.late : stored_velocity<L>(leg.late),
                                     velocity);

        active = found.decided && found.hit;
        const Mask stops = active && motion.respond(leg, found.normal, fraction).stops;
        if (any_lane<L>(stops)) {
            end = L::select(and_not<L>(stops, may_be_on_corner<L>(job, x, y, found.normal)),
                            code(ContactEnd::sleeps), end);
        }
        active = and_not<L>(active, stops);
        if (legs == max_legs || !any_lane<L>(active)) {
            break;
        }
        leg = motion.next_leg();
    }

    const Mask decided = code(ContactEnd::undecided) < end;
    L::store(items.x + at, select_ints<L>(decided, x, L::load(items.x + at)));
    L::store(items.y + at, select_ints<L>(decided, y, L::load(items.y + at)));
    L::store(items.vx + at, L::select(decided, velocity.x, launch.x));
    L::store(items.vy + at, L::select(decided, velocity.y, launch.y));
    L::store(ends.ends + at, L::round(end));
}

template <Lanes L>
void collide(const ContactJob& shared_job, FlightLanes& items, std::size_t count,
             ContactEnds& ends) {
    const ContactJob job = shared_job; // A local copy cannot alias the stores.
    for (std::size_t at = 0; at < count; at += L::width) {
        collide_batch<L>(job, items, at, ends);
    }
}

} // namespace scree::detail
