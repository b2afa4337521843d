#pragma once

// The filter in front of the actors' sweep. It settles the moves that have no tile near but,
// perhaps, a floor of full tiles that they stay on.

#include "kernels/lanes/lane_list.hpp"
#include "kernels/sweep/windows.hpp"
#include "kernels/sweep_kernels.hpp"

namespace scree::detail {

/// A vector of actors' moves, in subpixels.
template <Lanes L> struct Moves {
    [[nodiscard]] SCREE_INLINE typename L::Mask has(std::int32_t flag) const {
        return is_nonzero<L>(flags & L::ints(flag));
    }

    Mover<L> mover;
    typename L::Floats dx;
    typename L::Floats dy;
    typename L::Ints flags;
};

/// It works in short loops, so that the CPU overlaps the work of several vectors.
template <Lanes L> class FloorFilter {
public:
    SCREE_INLINE FloorFilter(const ActorJob& job, ActorLanes& actors)
        : job_(&job), actors_(&actors) {}

    /// Writes the results of the moves that it settles, and sets the bits of the others.
    /// `moves_at(first lane)` gives a vector of them.
    template <std::invocable<std::size_t> MovesAt>
    SCREE_INLINE void settle(std::size_t lanes, MovesAt moves_at, LaneBits& hindered) {
        const TileJob& tiles = job_->tiles;
        for (std::size_t at = 0; at < lanes; at += L::width) {
            const Moves<L> moves = moves_at(at);
            Surroundings& near = near_[at / L::width];
            near.stands = stands(moves);
            const Windows<L, 1, 1> windows = locate<1, 1>(moves, near);
            windows.for_each_window(tiles, [&](const auto& window) SCREE_INLINE_LAMBDA {
                L::store(offsets_ + at, window.offset);
                near.cells = window.cells;
            });
            if (tiles.shaped != nullptr) {
                windows.prefetch_tiles(tiles); // For the sweep.
            }
        }
        for (std::size_t at = 0; at < lanes; at += L::width) {
            L::store(filled_ + at, gather_words<L>(tiles.filled, offsets_ + at));
        }
        for (std::size_t at = 0; tiles.shaped != nullptr && at < lanes; at += L::width) {
            L::store(shaped_ + at, gather_words<L>(tiles.shaped, offsets_ + at));
        }
        test_lanes<L>(lanes, hindered, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            return settle_vector(at, moves_at(at));
        });
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    /// The cells around a vector of moves.
    struct Surroundings {
        Ints cells; ///< Of the first window.
        Ints first_column;
        Floats last_row;
        Mask fits;
        Mask stands;
    };

    struct NearTiles {
        SCREE_INLINE void add(const Surroundings& near, std::int32_t column, std::int32_t row,
                              Ints filled, Ints shaped) {
            const Floats last = near.last_row - L::floats(static_cast<float>(row));
            Ints under = filled & ~shaped & L::ones_where(near.stands && last < L::floats(4)) &
                         (L::ints(0) - power_of_two<L>((L::round(last) & L::ints(3)) << 3));
            others = others | (filled ^ under);
            under = under | under >> 16;
            floor = floor | ((under | under >> 8) & L::ints(0xFF)) << column;
        }

        Ints floor = L::ints(0);  ///< A bit for each column with a full tile under the feet.
        Ints others = L::ints(0); ///< Not zero if any other tile is near.
    };

    /// Feet on a grid line nearly always stand, so the floor is taken to be the last row.
    [[nodiscard]] SCREE_INLINE Mask stands(const Moves<L>& moves) const {
        const std::int32_t tile = job_->tiles.tile_y;
        const Ints feet =
            moves.mover.y + L::round(L::least(moves.mover.height, L::floats(no_place)));
        const Ints past_line = feet - L::multiply(cell_at<L>(feet, tile), L::ints(tile));
        return and_not<L>(L::floats(0) <= moves.dy, is_nonzero<L>(past_line));
    }

    template <int Across, int Down>
    SCREE_INLINE Windows<L, Across, Down> locate(const Moves<L>& moves, Surroundings& near) const {
        const Floats zero = L::floats(0);
        const Span<L> path =
            Span<L>::of_leg(zero, zero, moves.dx, L::select(near.stands, zero, moves.dy));
        Windows<L, Across, Down> windows;
        windows.locate(job_->tiles, moves.mover, path.grown(L::floats(1), L::floats(1)),
                       lanes_if<L>(true));
        near.first_column = windows.first_column() & L::ints(~3);
        near.last_row = windows.last_row();
        near.fits = windows.fits();
        return windows;
    }

    SCREE_INLINE NearTiles read_tiles(std::size_t at, const Moves<L>& moves,
                                      Surroundings& near) const {
        const TileJob& tiles = job_->tiles;
        const bool has_shapes = tiles.shaped != nullptr;
        NearTiles found;
        if (!any_lane<L>(and_not<L>(lanes_if<L>(true), near.fits || moves.has(ghost_flag))))
            [[likely]] {
            found.add(near, 0, 0, L::load(filled_ + at) & near.cells,
                      has_shapes ? L::load(shaped_ + at) : L::ints(0));
            return found;
        }
        locate<2, 4>(moves, near)
            .for_each_window(tiles, [&](const auto& window) SCREE_INLINE_LAMBDA {
                found.add(near, window.column, window.row,
                          gather_words<L>(tiles.filled, window.offset) & window.cells,
                          has_shapes ? gather_words<L>(tiles.shaped, window.offset) : L::ints(0));
            });
        return found;
    }

    SCREE_INLINE unsigned settle_vector(std::size_t at, const Moves<L>& moves) {
        const Floats zero = L::floats(0);
        const Mover<L>& mover = moves.mover;
        Surroundings near = near_[at / L::width];
        const NearTiles found = read_tiles(at, moves, near);

        // It stays on a floor that is under its feet both where it starts and where it ends.
        const Floats first = L::greatest(moves.dx, zero);
        const Floats last =
            L::least(mover.width, L::floats(no_place)) + L::least(moves.dx, zero) - L::floats(1);
        const auto bit_at = [&](Floats place) SCREE_INLINE_LAMBDA {
            const Ints column = cell_at<L>(mover.x + L::round(place), job_->tiles.tile_x);
            return power_of_two<L>((column - near.first_column) & L::ints(15));
        };
        Mask stays =
            first <= last && is_nonzero<L>(found.floor & ((bit_at(last) << 1) - bit_at(first)));
        const Mask presses = near.stands && zero < moves.dy;
        if (job_->nudges) {
            stays = and_not<L>(stays, presses && moves.has(hangs_flag | top_down_flag));
        }
        const Mask is_ghost = moves.has(ghost_flag);
        const Mask is_hindered =
            is_nonzero<L>(found.others) || and_not<L>(presses || is_nonzero<L>(found.floor), stays);

        L::store(actors_->made_x + at,
                 L::round(job_->stops ? L::select(presses, zero, moves.dx) : moves.dx));
        L::store(actors_->made_y + at,
                 L::round(L::select(and_not<L>(near.stands, is_ghost), zero, moves.dy)));
        const Ints flag =
            select_ints<L>(moves.has(hangs_flag), L::ints(on_ceiling_bit), L::ints(on_floor_bit));
        L::store(actors_->outcomes + at,
                 ((L::ones_where(stays) & flag) | ~L::ones_where(near.fits)) &
                     ~L::ones_where(is_ghost));
        return L::bits(and_not<L>(is_hindered && near.fits, is_ghost));
    }

    // Of each move's first window.
    alignas(64) std::int32_t offsets_[actor_lanes];
    std::int32_t filled_[actor_lanes];
    std::int32_t shaped_[actor_lanes];
    Surroundings near_[actor_lanes / L::width];
    const ActorJob* job_;
    ActorLanes* actors_;
};

} // namespace scree::detail
