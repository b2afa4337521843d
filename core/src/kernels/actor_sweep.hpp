#pragma once

// An actor's move in each lane, with the bits of `slide` and `touching` among full tiles.
//
// Every lane first gets a window of the occupancy bitmap. Most moves are then seen to be
// unhindered: the window is empty but, perhaps, for a floor that the actor stays on. The others are
// packed together and swept. Each pass is a short loop, so that the CPU overlaps many batches.
//
// A lane in which an assist might act is left unsolved. That is rare, because feet that stand on
// full tiles are on a grid line: a snap of less than a tile finds no other floor, and a step or a
// nudge needs a hit on a wall or a ceiling.

#include "kernels/lanes/lane_list.hpp"
#include "kernels/sweep_kernels.hpp"
#include "kernels/tile_sweep.hpp"

#include <cstring>

namespace scree::detail {

/// One axis of some moves, in whole subpixels.
template <std::size_t Count> struct AxisMoves {
    float start[Count]; ///< From the window's origin.
    float size[Count];
    float motion[Count]; ///< As asked for, and in the end as made.
};

template <std::size_t Count> struct alignas(64) WindowMoves {
    AxisMoves<Count> x;
    AxisMoves<Count> y;
    std::int32_t filled[Count];
    std::int32_t outcomes[Count];
};

/// One axis of boxes that have come to their ends.
template <Lanes L, WindowAxis Along> struct EndedAxis {
    using Lines = WindowLines<L, Along>;

    SCREE_INLINE EndedAxis(const Lines& lines, typename L::Floats start, typename L::Floats size)
        : covered(lines.covering(start, start + size)),
          before(Lines::line(lines.index_at(start - L::floats(1)))),
          after(Lines::line(lines.index_at(start + size))) {}

    typename L::Ints covered;
    typename L::Ints before; ///< The line of the subpixel before the box.
    typename L::Ints after;
};

/// The cells that a box covers are empty, so a filled one a subpixel from its side touches it.
template <Lanes L>
SCREE_INLINE typename L::Ints touched_sides(typename L::Ints filled,
                                            const EndedAxis<L, WindowAxis::x>& x,
                                            const EndedAxis<L, WindowAxis::y>& y) {
    const auto flag = [&](typename L::Ints cells, std::int32_t bit) SCREE_INLINE_LAMBDA {
        return L::ones_where(is_nonzero<L>(filled & cells)) & L::ints(bit);
    };
    return flag(x.covered & y.after, on_floor_bit) | flag(x.covered & y.before, on_ceiling_bit) |
           flag(y.covered & x.before, on_left_wall_bit) |
           flag(y.covered & x.after, on_right_wall_bit);
}

/// Cuts one batch's motions to what is free, and sets their outcomes.
template <Lanes L, AfterHit Rule>
SCREE_INLINE void sweep_moves(const ActorJob& job, WindowMoves<L::width>& moves) {
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;
    const WindowLines<L, WindowAxis::x> columns(job.grid.tile_x);
    const WindowLines<L, WindowAxis::y> rows(job.grid.tile_y);
    const auto filled = L::load(moves.filled);
    const Floats dx = L::load(moves.x.motion);
    const Floats dy = L::load(moves.y.motion);
    SweptAxis<L, WindowAxis::x> x(columns, L::load(moves.x.start), L::load(moves.x.size), dx);
    SweptAxis<L, WindowAxis::y> y(rows, L::load(moves.y.start), L::load(moves.y.size), dy);
    const Mask inside = is_nonzero<L>(filled & x.covered & y.covered);
    Mask unsolved =
        inside || sweep_window<L, Rule>(filled, x, y, and_not<L>(lanes_if<L>(true), inside));

    Floats made_x = L::select(x.forward, x.length, L::floats(0) - x.length);
    Floats made_y = L::select(y.forward, y.length, L::floats(0) - y.length);
    if constexpr (Rule == AfterHit::stop) {
        // As `motion_until` does it.
        const Floats share =
            L::divide(L::select(x.hit, made_x, L::select(y.hit, made_y, L::floats(1))),
                      L::select(x.hit, dx, L::select(y.hit, dy, L::floats(1))));
        made_x = L::to_floats(L::round(dx * share));
        made_y = L::to_floats(L::round(dy * share));
    }
    L::store(moves.x.motion, made_x);
    L::store(moves.y.motion, made_y);

    const auto sides =
        touched_sides<L>(filled, {columns, L::load(moves.x.start) + made_x, L::load(moves.x.size)},
                         {rows, L::load(moves.y.start) + made_y, L::load(moves.y.size)});
    if (job.goes_around) {
        unsolved = unsolved || x.hit || and_not<L>(y.hit, y.forward);
    }
    if (job.snaps_a_tile) {
        // One that went level and stands on nothing may have left a floor.
        unsolved = unsolved ||
                   and_not<L>(made_y == L::floats(0), is_nonzero<L>(sides & L::ints(on_floor_bit)));
    }
    L::store(moves.outcomes, sides | L::ones_where(unsolved));
}

template <Lanes L> class ActorSweep {
public:
    SCREE_INLINE ActorSweep(const ActorJob& job, ActorLanes& actors, std::size_t count)
        : job_(job), actors_(&actors), count_(count), lanes_((count + 15) / 16 * 16) {}

    SCREE_INLINE void run() {
        read_moves();
        for (std::size_t at = 0; at < lanes_; at += L::width) {
            locate_windows(at);
        }
        read_windows(job_.grid.filled, moves_.filled);
        if (job_.grid.avoided[0] != nullptr) {
            read_windows(job_.grid.avoided[0], avoided_);
        }
        LaneBits hindered;
        test_lanes<L>(count_, hindered,
                      [&](std::size_t at) SCREE_INLINE_LAMBDA { return settle_unhindered(at); });
        LaneList list;
        const std::size_t listed = list_lanes<L>(hindered, count_, list);
        for (std::size_t at = 0; at < listed; at += L::width) {
            sweep_listed(list.lanes + at, listed - at < L::width ? listed - at : L::width);
        }
        write_ends();
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    // These two need doubles, which `Lanes` lacks. Compilers put their loops in vectors.
    SCREE_INLINE void read_moves() {
        const auto to_subpixels = [](float motion, const AxisJob& axis) SCREE_INLINE_LAMBDA {
            constexpr double no_fraction =
                0x1.8p52; // A sum with this is rounded to a whole number.
            return static_cast<float>(static_cast<double>(motion) * axis.subpixels_per_unit +
                                      no_fraction - no_fraction);
        };
        const ActorLanes& actors = *actors_;
        for (std::size_t at = 0; at < lanes_; ++at) {
            corner_x_[at] = actors.boxes[at][0];
            corner_y_[at] = actors.boxes[at][1];
            moves_.x.size[at] = static_cast<float>(actors.boxes[at][2] - actors.boxes[at][0]);
            moves_.y.size[at] = static_cast<float>(actors.boxes[at][3] - actors.boxes[at][1]);
            moves_.x.motion[at] = to_subpixels(actors.motions[at][0], job_.x);
            moves_.y.motion[at] = to_subpixels(actors.motions[at][1], job_.y);
        }
    }

    SCREE_INLINE void write_ends() {
        const auto to_world = [](std::int32_t subpixels, const AxisJob& axis) SCREE_INLINE_LAMBDA {
            return static_cast<float>((subpixels + axis.origin) * axis.subpixel);
        };
        ActorLanes& actors = *actors_;
        for (std::size_t at = 0; at < lanes_; ++at) {
            const std::int32_t x = corner_x_[at] + static_cast<std::int32_t>(moves_.x.motion[at]);
            const std::int32_t y = corner_y_[at] + static_cast<std::int32_t>(moves_.y.motion[at]);
            actors.outcomes[at] = moves_.outcomes[at];
            actors.ends[at][0] = x;
            actors.ends[at][1] = y;
            actors.positions[at][0] = to_world(x, job_.x);
            actors.positions[at][1] = to_world(y, job_.y);
        }
    }

    /// A move's bounds on one axis, and one subpixel more for what it may end up touching.
    struct Reach {
        SCREE_INLINE Reach(Floats start, Floats size, Floats motion)
            : from(start + L::least(motion, L::floats(0)) - L::floats(1)),
              to(start + size + L::greatest(motion, L::floats(0)) + L::floats(1)) {}

        Floats from;
        Floats to;
    };

    SCREE_INLINE void locate_windows(std::size_t at) {
        const auto reach_of = [at](AxisMoves<actor_lanes>& axis) SCREE_INLINE_LAMBDA {
            constexpr float longest = 0x1p20F; // Fits no window, and overflows no coordinate.
            const Floats motion = L::greatest(
                L::least(L::load(axis.motion + at), L::floats(longest)), L::floats(-longest));
            L::store(axis.motion + at, motion);
            return Reach(L::floats(0), L::least(L::load(axis.size + at), L::floats(longest)),
                         motion);
        };
        const Reach across = reach_of(moves_.x);
        const Reach down = reach_of(moves_.y);
        const Ints x = L::load(corner_x_ + at);
        const Ints y = L::load(corner_y_ + at);
        const WindowPlace<L> window =
            locate_window<L>(job_.grid, x + L::round(across.from), y + L::round(down.from),
                             x + L::round(across.to), y + L::round(down.to));
        L::store(offsets_ + at, window.offset);
        L::store(moves_.outcomes + at, window.unusable);
        L::store(moves_.x.start + at, L::to_floats(x - window.origin_x));
        L::store(moves_.y.start + at, L::to_floats(y - window.origin_y));
    }

    SCREE_INLINE void read_windows(const std::uint8_t* bitmap, std::int32_t* windows) const {
        SCREE_UNROLL
        for (std::size_t at = 0; at < lanes_; ++at) {
            std::memcpy(windows + at, bitmap + offsets_[at], sizeof *windows);
        }
    }

    /// Finishes the moves of a batch that need no sweep. Returns the bits of those that do.
    SCREE_INLINE unsigned settle_unhindered(std::size_t at) {
        const WindowLines<L, WindowAxis::x> columns(job_.grid.tile_x);
        const WindowLines<L, WindowAxis::y> rows(job_.grid.tile_y);
        const Floats dx = L::load(moves_.x.motion + at);
        const Floats dy = L::load(moves_.y.motion + at);
        const Floats left = L::load(moves_.x.start + at);
        const Floats width = L::load(moves_.x.size + at);
        const Floats feet = L::load(moves_.y.start + at) + L::load(moves_.y.size + at);
        const Reach across(left, width, dx);
        const Ints last_row = rows.line(rows.index_at(feet + L::greatest(dy, L::floats(0))));
        const Ints area =
            columns.covering(across.from, across.to) & rows.between(L::ints(0xFF), last_row);
        const Ints near = L::load(moves_.filled + at) & area;
        Ints unusable = L::load(moves_.outcomes + at);
        if (job_.grid.avoided[0] != nullptr) {
            unusable = unusable | L::ones_where(is_nonzero<L>(L::load(avoided_ + at) & area));
        }

        // It stays on a floor that is under its feet both where it starts and where it ends.
        const Floats shared_from = left + L::greatest(dx, L::floats(0));
        const Floats shared_to = left + width + L::least(dx, L::floats(0));
        const Ints feet_row = rows.index_at(feet);
        const Ints floor = near & rows.line(feet_row);
        const Mask stays = L::to_floats(feet_row) * rows.tile == feet && L::floats(0) <= dy &&
                           shared_from < shared_to &&
                           is_nonzero<L>(floor & columns.covering(shared_from, shared_to));
        const Mask hindered = is_nonzero<L>(near ^ (floor & L::ones_where(stays)));
        const Mask walks = and_not<L>(stays, hindered);
        if (job_.stops) {
            L::store(moves_.x.motion + at, L::select(walks && L::floats(0) < dy, L::floats(0), dx));
        }
        L::store(moves_.y.motion + at, L::select(walks, L::floats(0), dy));
        L::store(moves_.outcomes + at, unusable | (L::ones_where(walks) & L::ints(on_floor_bit)));
        return L::bits(and_not<L>(hindered, is_negative<L>(unusable)));
    }

    SCREE_INLINE void sweep_listed(const std::uint8_t* listed, std::size_t count) {
        WindowMoves<L::width> packed;
        for (std::size_t at = 0; at < L::width; ++at) {
            const std::size_t lane = listed[at < count ? at : 0];
            packed.x.start[at] = moves_.x.start[lane];
            packed.x.size[at] = moves_.x.size[lane];
            packed.x.motion[at] = moves_.x.motion[lane];
            packed.y.start[at] = moves_.y.start[lane];
            packed.y.size[at] = moves_.y.size[lane];
            packed.y.motion[at] = moves_.y.motion[lane];
            packed.filled[at] = moves_.filled[lane];
        }
        if (job_.stops) {
            sweep_moves<L, AfterHit::stop>(job_, packed);
        } else {
            sweep_moves<L, AfterHit::slide>(job_, packed);
        }
        for (std::size_t at = 0; at < L::width; ++at) {
            const std::size_t lane = listed[at < count ? at : 0];
            moves_.x.motion[lane] = packed.x.motion[at];
            moves_.y.motion[lane] = packed.y.motion[at];
            moves_.outcomes[lane] = packed.outcomes[at];
        }
    }

    WindowMoves<actor_lanes> moves_;
    std::int32_t corner_x_[actor_lanes];
    std::int32_t corner_y_[actor_lanes];
    std::int32_t offsets_[actor_lanes];
    std::int32_t avoided_[actor_lanes];
    ActorJob job_; ///< A copy cannot alias the stores.
    ActorLanes* actors_;
    std::size_t count_;
    std::size_t lanes_;
};

template <Lanes L> void sweep_actors(const ActorJob& job, ActorLanes& actors, std::size_t count) {
    ActorSweep<L>(job, actors, count).run();
}

} // namespace scree::detail
