#pragma once

// An actor's move in each lane, with the bits of `slide` and `touching` among full tiles.
//
// Every lane first gets a window of the occupancy bitmap. Most moves are then seen to be
// unhindered: the window is empty but, perhaps, for a floor that the actor stays on. The others are
// packed together and swept. Each pass is a short loop, so that the CPU overlaps many batches.

#include "kernels/lanes/lane_list.hpp"
#include "kernels/sweep_kernels.hpp"
#include "kernels/tile_sweep.hpp"
#include "kernels/window_moves.hpp"

#include <cstring>

namespace scree::detail {

static_assert(actor_lanes <= flight_lanes, "a LaneList must hold them");

/// The passes over one ActorLanes, and the arrays that they hand on.
template <Lanes L> class ActorSweep {
public:
    SCREE_INLINE ActorSweep(const ActorJob& job, ActorLanes& actors, std::size_t count)
        : job_(job), actors_(&actors), count_(count),
          lanes_((count + widest_lanes - 1) / widest_lanes * widest_lanes) {}

    SCREE_INLINE void run() {
        read_moves();
        for (std::size_t at = 0; at < lanes_; at += L::width) {
            locate_windows(at);
        }
        read_windows(job_.grid.filled, moves_.filled);
        if (job_.grid.avoided[0] != nullptr) {
            read_windows(job_.grid.avoided[0], avoided_);
        }
        for (std::size_t plane = 0; plane < job_.wall_count; ++plane) {
            open_walls(job_.walls[plane]);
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
            actors.ends[at][2] = x + static_cast<std::int32_t>(moves_.x.size[at]);
            actors.ends[at][3] = y + static_cast<std::int32_t>(moves_.y.size[at]);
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

    /// Takes a plane's tiles out of the windows of the actors that it lets through.
    SCREE_INLINE void open_walls(const WallPlane& plane) {
        std::int32_t walls[actor_lanes];
        read_windows(plane.bitmap, walls);
        for (std::size_t at = 0; at < lanes_; ++at) {
            moves_.filled[at] &= ~((actors_->layers[at] & plane.blocks) == 0 ? walls[at] : 0);
        }
        for (std::size_t at = 0; job_.grid.avoided[0] != nullptr && at < lanes_; ++at) {
            avoided_[at] &= ~walls[at];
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
        const Ints first_row = L::ints(0xFF); // A window starts at its area's top.
        const Ints area =
            columns.covering(across.from, across.to) & rows.between(first_row, last_row);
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
        const Floats footing = L::to_floats(L::load_bytes(actors_->footings + at));
        L::store(moves_.footings + at, footing);
        Mask stays = L::to_floats(feet_row) * rows.tile == feet && L::floats(0) <= dy &&
                     shared_from < shared_to &&
                     is_nonzero<L>(floor & columns.covering(shared_from, shared_to));
        if (job_.nudges) {
            stays = and_not<L>(stays, L::floats(0) < footing && L::floats(0) < dy);
        }
        const Mask hindered = is_nonzero<L>(near ^ (floor & L::ones_where(stays)));
        const Mask walks = and_not<L>(stays, hindered);
        if (job_.stops) {
            L::store(moves_.x.motion + at, L::select(walks && L::floats(0) < dy, L::floats(0), dx));
        }
        L::store(moves_.y.motion + at, L::select(walks, L::floats(0), dy));
        const Ints flag = select_ints<L>(footing == L::floats(footing_up), L::ints(on_ceiling_bit),
                                         L::ints(on_floor_bit));
        L::store(moves_.outcomes + at, unusable | (L::ones_where(walks) & flag));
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
            packed.footings[at] = moves_.footings[lane];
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
