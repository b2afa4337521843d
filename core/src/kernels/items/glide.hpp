#pragma once

// The filter for items that have nothing near but the level floor that they lie on. It works in
// their page, and gives the bits of the sweeps, in which they hit that floor at once and slide on.

#include "kernels/items/legs.hpp"

#include <cstring>

namespace scree::detail {

/// What a floor does to an item that slides on it.
struct Slide {
    float kept_mean; ///< The shares of its distance and its speed that are left.
    float kept_at_end;
    float stop_speed;   ///< Up to this it stops.
    float least_speed;  ///< Up to this it must be swept, as it may come to rest.
    float carried;      ///< By a belt, in subpixels.
    std::int32_t depth; ///< Of the floor under the top of its cell.
};

template <Lanes L> class Glide {
public:
    SCREE_INLINE Glide(const FlightJob& job, FlightLanes& items, const CornerLanes& corners,
                       FlightRecord& record)
        : job_(job), items_(&items), corners_(&corners), record_(&record) {}

    SCREE_INLINE void run(const SweepCallbacks& callbacks, std::size_t count) {
        test_lanes<L>(count, lying_, [&](std::size_t at) SCREE_INLINE_LAMBDA { return lies(at); });
        if (job_.tiles.shaped != nullptr || job_.marks.materials != nullptr) {
            LaneBits unknown;
            test_lanes<L>(count, unknown,
                          [&](std::size_t at) SCREE_INLINE_LAMBDA { return locate_floor(at); });
            LaneList list;
            read_floors(callbacks, list, list_lanes<L>(unknown, count, list));
        }
        LaneBits& flagged = record_->flags.flagged;
        test_lanes<L>(count, flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            return batch_bits<L>(flagged, at) & ~slide(at);
        });
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    [[nodiscard]] SCREE_INLINE static Slide slide_on(const SurfaceRules& rules) {
        const float free = 1 - rules.grip;
        return {(1 - rules.friction_mean) * free,
                (1 - rules.friction_at_end) * free,
                rules.stop_speed,
                rules.stop_speed,
                0,
                0};
    }

    /// Those that may lie on a floor: the last row of their path is filled, and no other cell.
    [[nodiscard]] SCREE_INLINE unsigned lies(std::size_t at) {
        const TileJob& tiles = job_.tiles;
        const PathWindows& paths = record_->paths;
        L::store(record_->velocities.x + at, L::load(items_->vx + at));
        const Slide plain = slide_on(job_.rules.surface);
        L::store(kept_mean_ + at, L::floats(plain.kept_mean));
        L::store(kept_at_end_ + at, L::floats(plain.kept_at_end));
        L::store(least_speed_ + at, L::floats(plain.least_speed));
        L::store(stop_speed_ + at, L::floats(plain.stop_speed));
        L::store(carried_ + at, L::floats(0));

        const Ints cells = L::load(paths.cells + at);
        const Ints last_row = cells & ~(cells >> 8 & L::ints(0xFFFFFF));
        const Ints y = L::load(corners_->y + at);
        const Ints feet = y + L::ints(job_.height);
        const Ints row = cell_at<L>(feet, tiles.tile_y);
        const Ints fall = L::load(items_->y + at) - y;
        const Ints depth = feet - L::multiply(row, L::ints(tiles.tile_y));
        L::store(depths_ + at, depth);
        const Ints misfits =
            (L::load(paths.filled + at) ^ last_row) |
            (depth & L::ints(tiles.shaped != nullptr ? 0 : -1)) |
            L::ones_if_negative((fall - L::ints(1)) | (L::ints(tiles.tile_y / 2) - fall) |
                                (feet - L::ints(tiles.map_min_y)) |
                                (L::ints(tiles.max_y - 1) - feet));
        L::store(first_cells_ + at, row);
        const unsigned lanes = L::bits(L::load(record_->velocities.y + at) == L::floats(0)) &
                               ~L::nonzero_bits(misfits) &
                               ~batch_bits<L>(record_->flags.marked, at);
        return job_.marks.hazards != nullptr ? lanes & ~touches(job_.marks.hazards, at) : lanes;
    }

    [[nodiscard]] SCREE_INLINE unsigned touches(const std::uint8_t* bitmap, std::size_t at) const {
        const PathWindows& paths = record_->paths;
        return L::nonzero_bits(gather_words<L>(bitmap, paths.offsets + at) &
                               L::load(paths.cells + at));
    }

    /// Returns those whose floor must be read: it may have a shape or a material.
    [[nodiscard]] SCREE_INLINE unsigned locate_floor(std::size_t at) {
        const TileJob& tiles = job_.tiles;
        const Ints from = L::load(corners_->x + at);
        const Floats way = L::to_floats(L::load(items_->x + at) - from);
        const Ints start = L::multiply(L::load(first_cells_ + at), L::ints(tiles.columns));
        const Ints reach = L::ints(job_.marks.belt_reach);
        const Ints left = from + L::round(L::least(way, L::floats(0))) - reach;
        const Ints right =
            from + L::round(L::greatest(way, L::floats(0))) + L::ints(job_.width - 1) + reach;
        L::store(first_cells_ + at, start + cell_at<L>(left, tiles.tile_x));
        L::store(last_cells_ + at, start + cell_at<L>(right, tiles.tile_x));
        // The bitmap's ring around the map is no floor.
        const Mask is_outside =
            is_negative<L>((left - L::ints(tiles.min_x)) | (L::ints(tiles.max_x - 1) - right));
        L::store(least_speed_ + at,
                 L::select(is_outside, L::floats(never), L::load(least_speed_ + at)));
        return batch_bits<L>(lying_, at) & ~L::bits(is_outside) &
               ((tiles.shaped != nullptr ? touches(tiles.shaped, at) : 0) |
                L::nonzero_bits(L::load(depths_ + at)) |
                batch_bits<L>(record_->flags.on_material, at));
    }

    [[nodiscard]] SCREE_INLINE Slide slide_on(const SweepCallbacks& callbacks,
                                              std::size_t tile) const {
        const auto* const head = static_cast<const std::uint8_t*>(job_.tiles.palette) + 12 * tile;
        const std::uint32_t blocks =
            job_.tiles.blocks != nullptr ? job_.tiles.blocks[head[1]] : ~0U;
        Slide slide = slide_on(job_.rules.surface);
        if (job_.marks.materials != nullptr) {
            const TagSurface& surface = *callbacks.surface_of(callbacks.context, head[1]);
            slide = slide_on(surface.rules);
            slide.carried = surface.belt_travel;
            if (surface.is_belt) {
                // Nothing rests on a belt. A fast one may take an item past its window.
                const auto reach = static_cast<float>(job_.marks.belt_reach - belt_trial);
                slide.least_speed = -reach <= slide.carried && slide.carried <= reach ? -1 : never;
            }
        }
        float heights[2];
        std::memcpy(heights, head + 4, sizeof heights);
        const auto tile_y = static_cast<float>(job_.tiles.tile_y);
        const LaneValues<L, std::int32_t> height(L::round(L::floats(heights[0] * tile_y)));
        slide.depth = job_.tiles.tile_y - height[0];
        constexpr std::uint8_t ceiling = 4; // No later shape has a top either.
        if (head[0] >= ceiling || heights[0] != heights[1] || height[0] == 0 ||
            (blocks != ~0U && (blocks & job_.layers) == 0)) {
            slide.least_speed = never;
        }
        return slide;
    }

    /// A floor must be all of one tile.
    SCREE_INLINE void read_floors(const SweepCallbacks& callbacks, const LaneList& list,
                                  std::size_t count) {
        const auto tile_in = [&](std::int32_t cell) SCREE_INLINE_LAMBDA {
            const std::size_t low = job_.tiles.low[cell];
            return job_.tiles.high != nullptr ? low | std::size_t{job_.tiles.high[cell]} << 8U
                                              : low;
        };
        constexpr std::size_t cached = 32;
        Slide slides[cached];
        std::size_t tiles_plus_one[cached]{};
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t lane = list.lanes[index];
            const std::size_t tile = tile_in(first_cells_[lane]);
            std::size_t others = tile ^ tile_in(last_cells_[lane]);
            for (std::int32_t cell = first_cells_[lane] + 1; cell < last_cells_[lane]; ++cell) {
                others |= tile ^ tile_in(cell);
            }
            Slide& slide = slides[tile % cached];
            if (tiles_plus_one[tile % cached] != tile + 1) [[unlikely]] {
                tiles_plus_one[tile % cached] = tile + 1;
                slide = slide_on(callbacks, tile);
            }
            kept_mean_[lane] = slide.kept_mean;
            kept_at_end_[lane] = slide.kept_at_end;
            stop_speed_[lane] = slide.stop_speed;
            carried_[lane] = slide.carried;
            least_speed_[lane] =
                others == 0 && slide.depth == depths_[lane] ? slide.least_speed : never;
        }
    }

    /// This is what ItemMotion comes to on such a floor. Returns the lanes that it has moved.
    [[nodiscard]] SCREE_INLINE unsigned slide(std::size_t at) {
        const Floats zero = L::floats(0);
        const Floats vx = L::load(items_->vx + at);
        const Ints from = L::load(corners_->x + at);
        const Ints to = L::load(items_->x + at);
        const Floats dx =
            L::to_floats(L::round(vx * L::floats(job_.rules.seconds) * L::load(kept_mean_ + at) *
                                  L::floats(job_.rules.subpixels_per_unit_x)));
        const Floats late = vx * L::load(kept_at_end_ + at) + zero;
        const Mask glides = lanes_of_bits<L>(batch_bits<L>(lying_, at)) &&
                            magnitude<L>(dx) <= magnitude<L>(L::to_floats(to - from)) &&
                            L::load(least_speed_ + at) < magnitude<L>(late);
        const Mask stops = magnitude<L>(late) <= L::load(stop_speed_ + at);
        L::store(items_->vx + at, L::select(glides, L::select(stops, zero, late), vx));
        L::store(items_->vy + at, L::select(glides, zero, L::load(items_->vy + at)));
        L::store(items_->x + at,
                 select_ints<L>(glides, from + L::round(L::load(carried_ + at) + dx), to));
        L::store(items_->y + at,
                 select_ints<L>(glides, L::load(corners_->y + at), L::load(items_->y + at)));
        return L::bits(glides);
    }

    static constexpr float never = 0x1p127F; ///< Over any speed.

    FlightJob job_; ///< A copy cannot alias the stores.
    FlightLanes* items_;
    const CornerLanes* corners_;
    FlightRecord* record_;
    LaneBits lying_;
    alignas(64) std::int32_t first_cells_[flight_lanes]; ///< Of the floor. At first, its row.
    alignas(64) std::int32_t last_cells_[flight_lanes];
    alignas(64) std::int32_t depths_[flight_lanes]; ///< Of the item's feet in that row.

    // The fields of each lane's Slide.
    alignas(64) float kept_mean_[flight_lanes];
    alignas(64) float kept_at_end_[flight_lanes];
    alignas(64) float stop_speed_[flight_lanes];
    alignas(64) float least_speed_[flight_lanes];
    alignas(64) float carried_[flight_lanes];
};

template <Lanes L>
void glide(const FlightJob& job, const SweepCallbacks& callbacks, FlightLanes& items,
           std::size_t count, const CornerLanes& corners, FlightRecord& record) {
    Glide<L>(job, items, corners, record).run(callbacks, count);
}

} // namespace scree::detail
