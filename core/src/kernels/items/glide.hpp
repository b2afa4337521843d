#pragma once

// The filter for items that have nothing near but the level floor that they lie on. It works in
// their page, and gives the bits of the sweeps, in which they hit that floor at once and slide on.

#include "kernels/items/lane_surfaces.hpp"

namespace scree::detail {

/// Keeps the lanes whose floor, from `left` to `right`, is flat and of one tag, and finds its
/// surface.
template <Lanes L>
SCREE_INLINE typename L::Mask read_floor(const FlightJob& job, const SweepCallbacks& callbacks,
                                         typename L::Ints left, typename L::Ints right,
                                         typename L::Ints row, typename L::Mask lanes,
                                         LaneSurfaces<L>& surfaces) {
    using Ints = typename L::Ints;
    const TileJob& tiles = job.tiles;
    const Ints start = L::multiply(row, L::ints(tiles.columns));
    const Ints last = start + cell_at<L>(right, tiles.tile_x);
    Ints cell = start + cell_at<L>(left, tiles.tile_x);
    const auto head_in = [&](typename L::Mask wanted) SCREE_INLINE_LAMBDA {
        return TileLanes<L>(tiles, cell & L::ones_where(wanted)).head.load() & L::ints(0xFFFF);
    };
    const Ints head = head_in(lanes);
    lanes = lanes && L::to_floats(head & L::ints(0xFF)) <= L::floats(one_way_shape);
    for (auto more = lanes && is_negative<L>(cell - last); any_lane<L>(more);
         more = more && is_negative<L>(cell - last)) {
        cell = cell + L::ints(1);
        lanes = and_not<L>(lanes, more && is_nonzero<L>(head_in(more) ^ head));
    }
    if (tiles.blocks != nullptr) {
        lanes = and_not<L>(
            lanes, lets_through<L>(tiles, head, L::ints(static_cast<std::int32_t>(job.layers))));
    }
    if (job.marks.materials != nullptr) {
        surfaces.use_tags(callbacks, L::to_floats(head >> 8), lanes);
    }
    return and_not<L>(lanes, surfaces.is_too_fast(job));
}

template <Lanes L>
void glide(const FlightJob& shared_job, const SweepCallbacks& callbacks, FlightLanes& items,
           std::size_t count, const CornerLanes& corners, FlightRecord& record) {
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;
    const FlightJob job = shared_job; // A local copy cannot alias the stores.
    const TileJob& tiles = job.tiles;
    FlightFlags& flags = record.flags;
    test_lanes<L>(count, flags.flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const Floats zero = L::floats(0);
        const Floats vx = L::load(items.vx + at);
        L::store(record.velocities.x + at, vx);
        const Ints cells = L::load(record.paths.cells + at);
        const Ints last_row = cells & ~(cells >> 8 & L::ints(0xFFFFFF));
        const Ints y = L::load(corners.y + at);
        const Ints feet = y + L::ints(job.height);
        const Ints row = cell_at<L>(feet, tiles.tile_y);
        const Ints fall = L::load(items.y + at) - y;
        const Ints misfits =
            (L::load(record.paths.filled + at) ^ last_row) |
            (feet - L::multiply(row, L::ints(tiles.tile_y))) |
            L::ones_if_negative((fall - L::ints(1)) | (L::ints(tiles.tile_y / 2) - fall) |
                                (L::ints(tiles.max_y - 1) - feet));
        Mask glides =
            and_not<L>(L::load(record.velocities.y + at) == zero,
                       is_nonzero<L>(misfits) || lanes_of_bits<L>(batch_bits<L>(flags.marked, at)));
        const auto touches = [&](const std::uint8_t* bitmap) SCREE_INLINE_LAMBDA {
            return bitmap != nullptr && any_lane<L>(glides)
                       ? glides && is_nonzero<L>(
                                       gather_words<L>(bitmap, record.paths.offsets + at) & cells)
                       : no_lanes<L>();
        };
        glides = and_not<L>(glides, touches(job.marks.hazards));

        const Ints x = L::load(corners.x + at);
        const Floats free_dx = L::to_floats(L::load(items.x + at) - x);
        LaneSurfaces<L> floor;
        floor.reset(job);
        if (const Mask unknown = touches(tiles.shaped) || touches(job.marks.materials);
            any_lane<L>(unknown)) {
            glides = and_not<L>(glides, unknown);
            // For a few lanes, reading tiles costs more here than in the sweep.
            if (count_lanes<L>(unknown) * 4 >= L::width) {
                const Ints reach = L::ints(job.marks.belt_reach);
                glides =
                    read_floor<L>(job, callbacks, x + L::round(L::least(free_dx, zero)) - reach,
                                  x + L::round(L::greatest(free_dx, zero)) +
                                      L::ints(job.width - 1) + reach,
                                  row, unknown, floor) ||
                    glides;
            }
        }

        // This is what ItemMotion comes to on such a floor.
        const Surface<L>& surface = floor.surface;
        const Floats speed = L::select(zero < surface.grip, zero, vx);
        const Floats dx = L::to_floats(
            L::round(speed * L::floats(job.rules.seconds) * (L::floats(1) - surface.friction_mean) *
                     L::floats(job.rules.subpixels_per_unit_x)));
        const Floats late = speed * (L::floats(1) - surface.friction_at_end) + zero;
        const Mask stops = magnitude<L>(late) <= surface.stop_speed;
        glides = and_not<L>(glides && magnitude<L>(dx) <= magnitude<L>(free_dx),
                            and_not<L>(stops, floor.on_belt()));

        const auto write = [&](float* lanes, Floats value) SCREE_INLINE_LAMBDA {
            L::store(lanes + at, L::select(glides, value, L::load(lanes + at)));
        };
        write(items.vx, L::select(stops, zero, late));
        write(items.vy, zero);
        L::store(items.x + at,
                 select_ints<L>(glides, x + L::round(floor.carried + dx), L::load(items.x + at)));
        L::store(items.y + at, y + (fall & ~L::ones_where(glides)));
        return batch_bits<L>(flags.flagged, at) & ~L::bits(glides);
    });
}

} // namespace scree::detail
