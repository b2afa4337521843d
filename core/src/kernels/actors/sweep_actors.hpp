#pragma once

// An actor's move in each lane. Those that the filter leaves are packed together, listed and slid.

#include "kernels/actors/floor_filter.hpp"
#include "kernels/actors/lane_path.hpp"
#include "kernels/actors/slide_on_foot.hpp"
#include "kernels/actors/slide_top_down.hpp"
#include "kernels/lanes/lane_list.hpp"

namespace scree::detail {

static_assert(actor_lanes <= flight_lanes, "a LaneList must hold them");

/// The passes over one ActorLanes, and the arrays that they hand on.
template <Lanes L> class ActorSweep {
public:
    SCREE_INLINE ActorSweep(const ActorJob& job, ActorLanes& actors, std::size_t count)
        : job_(job), actors_(&actors), count_(count),
          lanes_((count + widest_lanes - 1) / widest_lanes * widest_lanes) {}

    SCREE_INLINE void run(const BodiesNearActors* bodies) {
        if (job_.reads_boxes && bodies == nullptr) {
            read_moves();
        }
        LaneList hindered;
        const std::size_t count = bodies != nullptr ? bodies->count : filter(hindered);
        for (std::size_t at = 0; at < count; at += L::width) {
            sweep((bodies != nullptr ? bodies->lanes : hindered.lanes) + at,
                  count - at < L::width ? count - at : L::width,
                  bodies != nullptr ? bodies->lists + at : nullptr);
        }
        write_positions();
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    // These two need doubles, which `Lanes` lacks. Compilers put their loops in vectors.
    SCREE_INLINE void read_moves() {
        const auto to_subpixels = [](float motion, const AxisJob& axis) SCREE_INLINE_LAMBDA {
            constexpr double no_fraction = 0x1.8p52; // A sum with this is a whole number.
            return static_cast<float>(static_cast<double>(motion) * axis.subpixels_per_unit +
                                      no_fraction - no_fraction);
        };
        ActorLanes& actors = *actors_;
        for (std::size_t at = 0; at < lanes_; ++at) {
            actors.x[at] = actors.boxes[at][0];
            actors.y[at] = actors.boxes[at][1];
            actors.width[at] = static_cast<float>(actors.boxes[at][2] - actors.boxes[at][0]);
            actors.height[at] = static_cast<float>(actors.boxes[at][3] - actors.boxes[at][1]);
            actors.dx[at] = to_subpixels(actors.motions[at][0], job_.x);
            actors.dy[at] = to_subpixels(actors.motions[at][1], job_.y);
        }
    }

    SCREE_INLINE void write_positions() {
        const auto to_world = [](std::int32_t subpixels, const AxisJob& axis) SCREE_INLINE_LAMBDA {
            return static_cast<float>((subpixels + axis.origin) * axis.subpixel);
        };
        ActorLanes& actors = *actors_;
        for (std::size_t at = 0; job_.wants_positions && at < lanes_; ++at) {
            actors.positions[at][0] = to_world(actors.x[at] + actors.made_x[at], job_.x);
            actors.positions[at][1] = to_world(actors.y[at] + actors.made_y[at], job_.y);
        }
    }

    /// `read(array)` gives a vector of its words.
    template <std::invocable<const void*> Read>
    [[nodiscard]] SCREE_INLINE Moves<L> moves_by(Read read) const {
        return {{read(actors_->x), read(actors_->y), L::from_bits(read(actors_->width)),
                 L::from_bits(read(actors_->height)), read(actors_->layers)},
                clamp<L>(L::from_bits(read(actors_->dx)), no_place),
                clamp<L>(L::from_bits(read(actors_->dy)), no_place),
                read(actors_->flags)};
    }

    [[nodiscard]] SCREE_INLINE Moves<L> moves_at(std::size_t at) const {
        return {{L::load(actors_->x + at), L::load(actors_->y + at), L::load(actors_->width + at),
                 L::load(actors_->height + at), L::load(actors_->layers + at)},
                clamp<L>(L::load(actors_->dx + at), no_place),
                clamp<L>(L::load(actors_->dy + at), no_place),
                L::load(actors_->flags + at)};
    }

    /// Where nearly every move stays, whatever it meets.
    [[nodiscard]] SCREE_INLINE Span<L> span_of(const Moves<L>& moves) const {
        const Floats zero = L::floats(0);
        const Mask top_down = moves.has(top_down_flag);
        Floats aside = zero;
        Floats climb = zero;
        if (job_.tiles.shaped != nullptr) {
            const Floats run = magnitude<L>(moves.dx);
            const Floats steepest = L::floats(static_cast<float>(job_.tiles.tile_y) /
                                              static_cast<float>(job_.tiles.tile_x));
            const auto whole = [](Floats length) SCREE_INLINE_LAMBDA {
                return L::to_floats(L::round(length)) + L::floats(2 * slope_reach);
            };
            aside = L::select(
                top_down, whole(L::greatest(run, magnitude<L>(moves.dy)) * L::floats(0.5F)), zero);
            climb = L::select(top_down, aside, whole(run * steepest));
            if (job_.steepest < no_place) { // A fall may be turned down a slope.
                aside = L::greatest(aside,
                                    whole(magnitude<L>(moves.dy) * L::floats(0.5F * job_.aspect)));
            }
        }
        // A longer snap seldom needs all of its length.
        const Floats snap = L::least(L::floats(job_.floor_snap),
                                     L::floats(2 * static_cast<float>(job_.tiles.tile_y)));
        const Floats to_floor = L::greatest(climb, L::select(top_down, zero, snap));
        const Mask hangs = moves.has(hangs_flag);
        const Span<L> path = Span<L>::of_leg(zero, zero, moves.dx, moves.dy);
        return {path.left - aside, path.top - L::select(hangs, to_floor, climb), path.right + aside,
                path.bottom + L::select(hangs, climb, to_floor)};
    }

    /// What must be listed for that.
    [[nodiscard]] SCREE_INLINE static Span<L> around(const Span<L>& span) {
        return span.grown(L::floats(1), L::floats(slope_reach + 1));
    }

    SCREE_INLINE void write_areas(std::size_t at) {
        const Moves<L> moves = moves_at(at);
        const Mover<L>& mover = moves.mover;
        const Span<L> span = around(span_of(moves));
        const auto edge = [](Ints origin, Floats place) SCREE_INLINE_LAMBDA {
            return origin + L::round(clamp<L>(place, no_place));
        };
        const Ints min_x = edge(mover.x, span.left);
        const Ints min_y = edge(mover.y, span.top);
        const Ints max_x = edge(mover.x, span.right + mover.width);
        const Ints max_y = edge(mover.y, span.bottom + mover.height);
        L::store(actors_->min_x + at, min_x);
        L::store(actors_->min_y + at, min_y);
        L::store(actors_->max_x + at, max_x);
        L::store(actors_->max_y + at, max_y);

        static_assert(mark_rows == 1 << 8);
        const Ints column = min_x >> mark_shift;
        const Ints bit = (column & L::ints(mark_columns - 64)) << 8 |
                         (min_y >> mark_shift & L::ints(mark_rows - 1)) << 6 |
                         (column & L::ints(63));
        const Mask is_large = is_negative<L>((min_x + L::ints(mark_reach) - max_x) |
                                             (min_y + L::ints(mark_reach) - max_y));
        L::store(actors_->mark_bits + at, select_ints<L>(is_large, L::ints(large_area_mark), bit));
    }

    /// Lists the moves that need a sweep, and finishes the others.
    SCREE_INLINE std::size_t filter(LaneList& list) {
        for (std::size_t at = 0; job_.wants_areas && at < lanes_; at += L::width) {
            write_areas(at);
        }
        LaneBits hindered;
        FloorFilter<L>(job_, *actors_)
            .settle(
                lanes_, [this](std::size_t at) SCREE_INLINE_LAMBDA { return moves_at(at); },
                hindered);
        return list_lanes<L>(hindered, count_, list);
    }

    /// Solves up to a vector of moves, each among the tiles and perhaps some bodies.
    SCREE_NOINLINE void sweep(const std::uint8_t* listed, std::size_t count,
                              const NearBodyList* bodies) {
        LaneValues<L, std::int32_t> offsets;
        for (std::size_t at = 0; at < L::width; ++at) {
            offsets[at] = 4 * listed[at < count ? at : 0];
        }
        const Moves<L> moves = moves_by([&](const void* words) SCREE_INLINE_LAMBDA {
            return gather_words<L>(static_cast<const std::uint8_t*>(words), offsets);
        });
        const Floats zero = L::floats(0);
        const Span<L> span = span_of(moves);
        CandidateList<L> list;
        list.list_tiles(job_.tiles, moves.mover, around(span), lanes_if<L>(true));
        if (bodies != nullptr) {
            list.list_bodies(moves.mover, list.fits(),
                             [&](std::size_t lane, const Area&, NearBody* found) {
                                 const NearBodyList& near = bodies[lane < count ? lane : 0];
                                 std::memcpy(found, near.bodies, near.count * sizeof(NearBody));
                                 return near.count;
                             });
        }
        if (const Mask ignores = moves.has(ignores_one_way_flag);
            job_.drops_through || any_lane<L>(ignores)) {
            list.pass_one_way([&](const Candidate<L>& surface) SCREE_INLINE_LAMBDA {
                const Mask is_underfoot =
                    (surface.only_face == L::floats(top_face) && surface.top == zero) ||
                    (surface.only_face == L::floats(bottom_face) && surface.bottom == zero &&
                     moves.has(hangs_flag));
                return ignores || (is_underfoot && lanes_if<L>(job_.drops_through));
            });
        }

        LanePath<L> path(job_, list, span, moves.dx, moves.dy,
                         L::select(moves.has(hangs_flag), L::floats(-1), L::floats(1)));
        const Mask top_down = moves.has(top_down_flag);
        if (const Mask on_foot = and_not<L>(list.fits(), top_down); any_lane<L>(on_foot)) {
            SlideOnFoot<LanePath<L>> slide(path, job_.aspect);
            slide.run(on_foot);
            path.keep_to_floor(on_foot, slide.foothold());
        }
        if (any_lane<L>(top_down)) {
            SlideTopDown<LanePath<L>>(path, job_.aspect).run(top_down);
        }

        const LaneValues<L, std::int32_t> made_x(L::round(path.x()));
        const LaneValues<L, std::int32_t> made_y(L::round(path.y()));
        const LaneValues<L, std::int32_t> outcomes(path.outcome(top_down));
        for (std::size_t at = 0; at < count; ++at) {
            actors_->made_x[listed[at]] = made_x[at];
            actors_->made_y[listed[at]] = made_y[at];
            actors_->outcomes[listed[at]] = outcomes[at];
        }
    }

    ActorJob job_; ///< A copy cannot alias the stores.
    ActorLanes* actors_;
    std::size_t count_;
    std::size_t lanes_;
};

template <Lanes L>
void sweep_actors(const ActorJob& job, ActorLanes& actors, std::size_t count,
                  const BodiesNearActors* bodies) {
    ActorSweep<L>(job, actors, count).run(bodies);
}

} // namespace scree::detail
