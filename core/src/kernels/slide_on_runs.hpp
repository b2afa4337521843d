#pragma once

// The slide kernel. An item on a straight run of floor, level or sloped, moves in one dimension
// between two known ends, so it needs no lookup until it reaches one.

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
    return nearest + L::ones_if_negative(along * rise - nearest * L::ints(tile));
}

inline constexpr std::int32_t lane_bit_values[16]{0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                  0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                  0x1000, 0x2000, 0x4000, 0x8000};

/// The reverse of `L::bits`.
template <Lanes L> SCREE_INLINE typename L::Mask lanes_of_bits(unsigned bits) {
    return is_nonzero<L>(L::ints(static_cast<std::int32_t>(bits)) & L::load(lane_bit_values));
}

/// Returns the lanes that are left unchanged.
template <Lanes L, bool Level>
SCREE_INLINE unsigned slide_batch(const ContactJob& job, FlightLanes& items, RunLanes& runs,
                                  std::size_t at, typename L::Mask recheck) {
    using Ints = typename L::Ints;
    const std::int32_t tile = job.grid.tile_x;
    const Ints x = L::load(items.x + at);
    const Ints y = L::load(items.y + at);
    const Ints rise = L::load(runs.rise + at);
    const Vector<L> launch{L::load(items.vx + at), L::load(items.vy + at)};
    const Vector<L> floor = Level ? Vector<L>{L::floats(0), L::floats(-1)}
                                  : floor_normal<L>(job.rules, L::to_floats(rise));

    ItemMotion<L> motion(job.ballistics, job.rules, launch.x, launch.y);
    motion.start_on(floor);
    const Leg<L> leg = motion.template next_leg<1>();
    const Ints dx = L::round(leg.dx);
    Ints dy = L::ints(0);
    auto on_seam = no_lanes<L>();
    if constexpr (!Level) {
        // It stands on its corner on the higher side.
        const Ints foot = x + (L::ints(job.width) & L::ones_if_negative(rise));
        const Ints along = foot - cell_at<L>(foot, tile) * L::ints(tile);
        dy = line_gain<L>(along + dx, rise, tile) - line_gain<L>(along, rise, tile);
        // On a grid line, the general path does not take it to be on a slope: see `slope_under`.
        const Ints bottom = y + L::ints(job.height);
        const Ints below_row =
            bottom - cell_at<L>(bottom, job.grid.tile_y) * L::ints(job.grid.tile_y);
        on_seam = and_not<L>(is_nonzero<L>(rise), is_nonzero<L>(along) && is_nonzero<L>(below_row));
    }

    const auto off_run =
        is_negative<L>((x + dx - L::load(runs.min_x + at)) | (L::load(runs.max_x + at) - x - dx));
    const auto near_magnet =
        is_near_magnet<L>(job, cell_at<L>(x + (dx & L::ones_if_negative(dx)), tile),
                          cell_at<L>(y + (dy & L::ones_if_negative(dy)), job.grid.tile_y));
    // Under a tile, the path is small enough for the circles to cover.
    const auto is_short = magnitude<L>(leg.dx) < L::floats(static_cast<float>(tile - 1));
    const auto slides =
        and_not<L>(motion.moves_along(floor) && leg.along_plane && is_short,
                   off_run || on_seam || near_magnet || motion.is_slow(leg.late) || recheck);

    const Vector<L> velocity = Vector<L>::select(slides, stored_velocity<L>(leg.late), launch);
    L::store(runs.previous_x + at, x);
    L::store(runs.previous_y + at, y);
    L::store(items.x + at, x + (dx & L::ones_where(slides)));
    L::store(items.vx + at, velocity.x);
    if constexpr (!Level) {
        L::store(items.y + at, y + (dy & L::ones_where(slides)));
        L::store(items.vy + at, velocity.y);
    }
    return L::bits(slides) ^ ((1U << L::width) - 1);
}

template <Lanes L>
std::size_t slide_on_runs(const ContactJob& shared_job, FlightLanes& items, RunLanes& runs,
                          std::size_t count, const std::uint8_t* recheck, LaneList& flagged) {
    ContactJob job = shared_job; // A local copy cannot alias the stores.
    // Only upright kinds slide. Said here, the compiler drops the terms of all others.
    job.ballistics.upright = true;
    job.ballistics.down_x = 0;
    job.ballistics.down_y = 1;
    LaneBits unchanged;
    test_lanes<L>(count, unchanged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const auto forced = lanes_of_bits<L>(batch_bits<L>(recheck, at));
        return L::nonzero_bits(L::load(runs.rise + at)) == 0
                   ? slide_batch<L, true>(job, items, runs, at, forced)
                   : slide_batch<L, false>(job, items, runs, at, forced);
    });
    return list_lanes<L>(unchanged, count, flagged);
}

} // namespace scree::detail
