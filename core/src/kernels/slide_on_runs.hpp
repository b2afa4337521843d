#pragma once

// The slide kernel. An item on a run of floor, level or sloped, moves in one dimension
// between two known ends, so it needs no lookup until it reaches one. Each step is what
// the general path would make of it, and a lane for which that is in any doubt is left to it.

#include "kernels/circles.hpp"
#include "kernels/item_motion.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/tile_sweep.hpp"

namespace scree::detail {

/// How far a floor's line has risen `along` subpixels from a grid line, rounded as
/// Obstacle::line_at does. The product may wrap around, but what is left of it after the estimate
/// is small and exact.
template <Lanes L>
SCREE_INLINE typename L::Ints line_gain(typename L::Ints along, typename L::Ints rise,
                                        std::int32_t tile) {
    const auto nearest = L::round(L::to_floats(along) * L::to_floats(rise) *
                                  L::floats(1 / static_cast<float>(tile)));
    return nearest +
           L::ones_if_negative(L::multiply(along, rise) - L::multiply(nearest, L::ints(tile)));
}

inline constexpr std::int32_t lane_bit_values[16]{0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                  0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                  0x1000, 0x2000, 0x4000, 0x8000};

/// The reverse of `L::bits`.
template <Lanes L> SCREE_INLINE typename L::Mask lanes_of_bits(unsigned bits) {
    return is_nonzero<L>(L::ints(static_cast<std::int32_t>(bits)) & L::load(lane_bit_values));
}

/// Where a batch of items would slide to.
template <Lanes L> struct Slid {
    typename L::Ints dx;
    typename L::Ints dy;
    Vector<L> velocity;
    typename L::Mask is_sure;
};

/// What a belt adds is left out.
template <Lanes L>
SCREE_INLINE Slid<L> slide_on_level(const ContactRules& rules, ItemMotion<L> motion) {
    const Vector<L> floor{L::floats(0), L::floats(-1)};
    const bool is_belt = rules.belt_dx != 0;
    if (rules.grips) {
        return {L::ints(0), L::ints(0), Vector<L>::zero(),
                motion.moves_along(floor) && lanes_if<L>(is_belt)};
    }
    motion.start_on(floor);
    const Leg<L> leg = motion.template next_leg<1>();
    const auto slides = motion.moves_along(floor) && leg.along_plane;
    const auto stops = motion.is_slow(leg.late);
    // One that stops falls asleep, unless a belt takes it on.
    if (is_belt) {
        return {L::round(leg.dx), L::ints(0), Vector<L>::select(stops, Vector<L>::zero(), leg.late),
                slides};
    }
    return {L::round(leg.dx), L::ints(0), leg.late, and_not<L>(slides, stops)};
}

/// One leg along the piece that each item is on, and if that passes a foot, a second on the next.
template <Lanes L>
SCREE_INLINE Slid<L> slide_on_slopes(const ContactJob& job, ItemMotion<L> motion,
                                     typename L::Ints x, typename L::Ints y, const RunLanes& runs,
                                     std::size_t at) {
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;
    const Floats zero = L::floats(0);
    const std::int32_t tile = job.grid.tile_x;
    const Ints rise = L::load(runs.rise + at);
    // From the item to each foot.
    const Floats left = L::to_floats(L::load(runs.left_foot + at) - x);
    const Floats right = L::to_floats(L::load(runs.right_foot + at) - x);
    const Vector<L> left_normal = floor_normal<L>(job.rules, L::to_floats(rise));
    const auto normal_at = [&](Floats place) SCREE_INLINE_LAMBDA {
        return Vector<L>::select(place < left, left_normal,
                                 Vector<L>::select(right < place,
                                                   {zero - left_normal.x, left_normal.y},
                                                   {zero, L::floats(-1)}));
    };
    const auto depth_at = [&](Floats place) SCREE_INLINE_LAMBDA {
        return line_gain<L>(L::round(L::least(L::least(place - left, right - place), zero)), rise,
                            tile);
    };

    const Vector<L> floor = normal_at(zero);
    motion.start_on(floor);
    const Leg<L> leg = motion.template next_leg<1>();
    Floats dx = L::to_floats(L::round(leg.dx));
    Vector<L> velocity = leg.late;
    Mask is_sure = motion.moves_along(floor) && leg.along_plane;

    const Mask on_slope = zero < left || right < zero;
    const Floats foot = L::select(zero < left || and_not<L>(dx < zero, right < zero), left, right);
    const Mask turns = zero < foot * (dx - foot);
    if (any_lane<L>(turns)) {
        const Floats way = L::select(dx < zero, L::floats(-1), L::floats(1));
        const Floats fraction = L::select(turns, L::divide(foot, dx), zero);
        const Mask settles = motion.respond(leg, normal_at(foot + way), fraction).settles;
        const Leg<L> next = motion.next_leg();
        const Floats end = foot + L::to_floats(L::round(next.dx));
        const Mask stays_on_piece = zero < (end - foot) * way &&
                                    (and_not<L>(turns, on_slope) || (left <= end && end <= right));
        is_sure =
            and_not<L>(is_sure, and_not<L>(turns, settles && next.along_plane && stays_on_piece));
        dx = L::select(turns, end, dx);
        velocity = Vector<L>::select(turns, next.late, velocity);
    }

    // With its foot on a grid line, an item is not on a slope: see `slope_under`.

    const Mask on_seam =
        left == zero || right == zero ||
        (on_slope && (is_on_grid_line<L>(L::round(foot), tile) ||
                      is_on_grid_line<L>(y + L::ints(job.height), job.grid.tile_y)));
    return {L::round(dx), depth_at(dx) - depth_at(zero), velocity,
            and_not<L>(is_sure, on_seam || motion.is_slow(velocity))};
}

/// Returns the lanes that are left unchanged.
template <Lanes L>
SCREE_INLINE unsigned slide_batch(const ContactJob& job, FlightLanes& items, RunLanes& runs,
                                  std::size_t at, typename L::Mask recheck) {
    using Ints = typename L::Ints;
    const Ints x = L::load(items.x + at);
    const Ints y = L::load(items.y + at);
    const Vector<L> launch{L::load(items.vx + at), L::load(items.vy + at)};
    const ItemMotion<L> motion(job.ballistics, job.rules, launch.x, launch.y);
    // A belt's runs are all level, whatever the page's unused lanes still hold.
    const bool is_level =
        job.rules.belt_dx != 0 || job.rules.grips || L::nonzero_bits(L::load(runs.rise + at)) == 0;
    const Slid<L> slid = is_level ? slide_on_level<L>(job.rules, motion)
                                  : slide_on_slopes<L>(job, motion, x, y, runs, at);

    // A belt carries it first.
    const Ints belt = L::ints(job.rules.belt_dx);
    const Ints from = x + belt;
    const Ints to = from + slid.dx;
    const Ints min_x = L::load(runs.min_x + at);
    const Ints max_x = L::load(runs.max_x + at);
    const auto off_run =
        is_negative<L>((from - min_x) | (max_x - from) | (to - min_x) | (max_x - to));
    // Under a tile, the path is small enough for the circles to cover.
    const auto is_short = magnitude<L>(L::to_floats(slid.dx)) + magnitude<L>(L::to_floats(belt)) <
                          L::floats(static_cast<float>(job.grid.tile_x));
    const Ints leftwards =
        (belt & L::ones_if_negative(belt)) + (slid.dx & L::ones_if_negative(slid.dx));
    const auto near_magnet = is_near_magnet<L>(
        job, cell_at<L>(x + leftwards, job.grid.tile_x),
        cell_at<L>(y + (slid.dy & L::ones_if_negative(slid.dy)), job.grid.tile_y));
    const auto slides = and_not<L>(slid.is_sure && is_short, off_run || near_magnet || recheck);

    const Vector<L> velocity = Vector<L>::select(slides, stored_velocity<L>(slid.velocity), launch);
    L::store(runs.previous_x + at, x);
    L::store(runs.previous_y + at, y);
    L::store(items.x + at, x + ((to - x) & L::ones_where(slides)));
    L::store(items.y + at, y + (slid.dy & L::ones_where(slides)));
    L::store(items.vx + at, velocity.x);
    L::store(items.vy + at, velocity.y);
    return L::bits(slides) ^ ((1U << L::width) - 1);
}

/// Only kinds that fall straight down slide, and they are `Upright` unless they have drag.
template <Lanes L, bool Upright>
std::size_t slide_as(const ContactJob& shared_job, FlightLanes& items, RunLanes& runs,
                     std::size_t count, const std::uint8_t* recheck, LaneList& flagged) {
    ContactJob job = shared_job; // A local copy cannot alias the stores.
    // Said here, the compiler drops the other terms.
    job.ballistics.upright = Upright;
    job.ballistics.down_x = 0;
    job.ballistics.down_y = 1;
    LaneBits unchanged;
    test_lanes<L>(count, unchanged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        return slide_batch<L>(job, items, runs, at, lanes_of_bits<L>(batch_bits<L>(recheck, at)));
    });
    return list_lanes<L>(unchanged, count, flagged);
}

template <Lanes L>
std::size_t slide_on_runs(const ContactJob& job, FlightLanes& items, RunLanes& runs,
                          std::size_t count, const std::uint8_t* recheck, LaneList& flagged) {
    const auto variant = job.ballistics.upright ? slide_as<L, true> : slide_as<L, false>;
    return variant(job, items, runs, count, recheck, flagged);
}

} // namespace scree::detail
