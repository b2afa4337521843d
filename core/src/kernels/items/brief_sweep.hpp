#pragma once

// The items' sweep for the usual case: one window of cells, at most one hit, and nothing to watch.
// It gives the bits of `sweep_fully`, and leaves all other items to that.
//
// Each step of a sweep waits for the one before. So it goes stage by stage over several vectors,
// whose waits overlap, and no vector takes a third leg for the sake of one lane.

#include "kernels/items/lane_surfaces.hpp"

namespace scree::detail {

template <Lanes L, bool HasSurfaces> class BriefSweep {
public:
    SCREE_INLINE void locate(const FlightJob& job, const FlightLanes& items, std::size_t first,
                             std::size_t count) {
        first_ = first;
        x_ = L::load(items.x + first);
        y_ = L::load(items.y + first);
        had_no_speed_ = has_no_speed<L>(L::load(items.vx + first), L::load(items.vy + first));
        leg_ = ItemMotion<L>(job.ballistics, job.rules, L::load(items.vx + first),
                             L::load(items.vy + first))
                   .first_leg();
        leg_.dx = on_lattice<L>(leg_.dx);
        leg_.dy = on_lattice<L>(leg_.dy);
        const Floats zero = L::floats(0);
        list_.locate(job.tiles, item_mover<L>(job, x_, y_),
                     span_of(job, {zero, zero, leg_.dx, leg_.dy}, job.marks.belt_reach),
                     lanes_under<L>(count - first));
        if (HasSurfaces || job.tiles.shaped != nullptr) {
            list_.prefetch_tiles(job.tiles);
        }
    }

    SCREE_INLINE void list(const FlightJob& job, const SweepCallbacks& callbacks) {
        const Mover<L> mover = item_mover<L>(job, x_, y_);
        list_.list_tiles(job.tiles, mover);
        is_left_ = list_surroundings<L>(job, callbacks, first_, mover, job.marks.hazards, list_);
        if constexpr (HasSurfaces) {
            is_left_ = surfaces_.find(job, callbacks, list_, others(is_left_)) || is_left_;
        }
    }

    SCREE_INLINE void find_hit(const FlightJob& job) {
        find_first_hit<L>(list_, first_segment(), job.tiles.tile_x, hit_);
        is_left_ = is_left_ || hit_.starts_inside;
        hit_.is_hit = and_not<L>(hit_.is_hit, is_left_);
    }

    SCREE_INLINE void go_to_hit(const FlightJob& job) {
        advance<L>(list_, first_segment(), job.tiles.tile_x, hit_);
    }

    /// Finds the second leg, which has no length in a lane that needs none.
    SCREE_INLINE void respond(const FlightJob& job) {
        const Floats zero = L::floats(0);
        ItemMotion<L> motion(job.ballistics, job.rules, zero, zero);
        const Vector<L> normal = hit_normal<L>(job.rules, hit_, list_.has_lines());
        if (job.is_shot && !find_strikes(job, motion, normal)) {
            return;
        }
        const auto reaction =
            motion.respond(leg_, normal, hit_.fraction,
                           HasSurfaces ? surfaces_.surface : Surface<L>::all(job.rules.surface));
        const Leg<L> next = motion.template next_leg<1>();
        stops_ = hit_.is_hit && reaction.stops;
        const Mask goes_on = and_not<L>(hit_.is_hit, stops_);
        const Floats dx = on_lattice<L>(next.dx);
        Floats dy = on_lattice<L>(next.dy);
        if (list_.has_lines()) {
            const Mask slides = reaction.settles && hit_.face == L::floats(slope_face);
            dy = dy_above<L>({hit_.line.x - hit_.x, hit_.line.y - hit_.y,
                              L::select(slides, hit_.line.opening, zero),
                              L::select(slides, hit_.line.side, zero)},
                             next, dx, dy, job.tiles.tile_x);
        }
        leg_.dx = L::select(goes_on, dx, zero);
        leg_.dy = L::select(goes_on, dy, zero);
        leg_.late = Vector<L>::select(
            hit_.is_hit,
            Vector<L>::select(stops_, motion.velocity(), next.late).without_negative_zero(),
            leg_.late);
        is_slow_ = stops_ || (goes_on && motion.is_slow(next.late)) ||
                   is_still<L>(job.ballistics, leg_.late.x, leg_.late.y);
    }

    SCREE_INLINE void finish(const FlightJob& job, FlightLanes& items, std::int32_t* results,
                             float* fractions) {
        const Segment<L> leg{hit_.x, hit_.y, leg_.dx, leg_.dy};
        const SlabTest<L> test(leg, job.tiles.tile_x);
        Mask is_left = is_left_ || others(list_.covered().contains(span_of(
                                       job, leg, job.marks.belt_reach > 0 ? belt_trial : 0)));
        for (const Candidate<L>& candidate : list_) {
            is_left = is_left || test.entry(candidate).is_hit;
        }
        const Floats x = leg.x + leg.dx;
        const Floats y = leg.y + leg.dy;
        Vector<L> velocity = leg_.late;
        Ints result = result_bit<L>(is_slow_, may_rest) |
                      result_bit<L>(had_no_speed_ && (hit_.is_hit || lanes_if<L>(job.may_hover)),
                                    was_at_rest);
        if (any_lane<L>(stops_)) {
            result = result | result_bit<L>(stops_ && lies_on_box<L>(list_, hit_), is_held);
        }
        if constexpr (HasSurfaces) {
            // On a running belt it stops, and does not sleep.
            const Mask rests = is_slow_ && surfaces_.on_belt();
            is_left = is_left || and_not<L>(rests, surfaces_.lies_at(list_, x, y));
            velocity = Vector<L>::select(rests, Vector<L>::zero(), velocity);
            result = result & ~L::ones_where(rests);
        }
        if (job.stops_at_impact) {
            velocity = Vector<L>::select(strikes_, at_strike_, velocity);
            result = select_ints<L>(strikes_, strike_result(job), result);
        }
        L::store(items.x + first_, x_ + L::round(x));
        L::store(items.y + first_, y_ + L::round(y));
        L::store(items.vx + first_, velocity.x);
        L::store(items.vy + first_, velocity.y);
        L::store(fractions + first_, hit_.fraction);
        L::store(results + first_, result | result_bit<L>(is_left, is_unswept));
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;
    using List = CandidateList<L, 1, 1, 8>;

    [[nodiscard]] SCREE_INLINE static Mask others(Mask lanes) {
        return and_not<L>(lanes_if<L>(true), lanes);
    }

    /// Takes the hits of a shot: it stops at some, and leaves those that need the full sweep.
    /// Returns whether any hit remains. If not, it has done the work of `respond`.
    SCREE_INLINE bool find_strikes(const FlightJob& job, const ItemMotion<L>& motion,
                                   const Vector<L>& normal) {
        const auto is_impact = [&](float caution) SCREE_INLINE_LAMBDA {
            return hit_.is_hit && motion.is_impact(leg_, normal, hit_.fraction, caution);
        };
        strikes_ = job.stops_at_impact
                       ? is_impact(0.8F) && hit_.order < L::floats(List::first_body_order)
                       : no_lanes<L>();
        at_strike_ = leg_.velocity_at(hit_.fraction);
        is_left_ =
            is_left_ || and_not<L>(job.has_targets ? hit_.is_hit : is_impact(1.25F), strikes_);
        if constexpr (HasSurfaces) {
            is_left_ = is_left_ ||
                       (surfaces_.on_belt() && lanes_if<L>(job.has_targets || job.stops_at_impact));
        }
        if (job.stops_at_impact) {
            is_left_ = is_left_ || had_no_speed_; // It may be stuck.
        }
        hit_.is_hit = and_not<L>(hit_.is_hit, strikes_ || is_left_);
        if (any_lane<L>(hit_.is_hit)) {
            return true;
        }
        leg_.dx = leg_.dy = L::floats(0);
        stops_ = no_lanes<L>();
        is_slow_ = is_still<L>(job.ballistics, leg_.late.x, leg_.late.y);
        return false;
    }

    [[nodiscard]] SCREE_INLINE Ints strike_result(const FlightJob& job) const {
        const Ints column = list_.column_of(hit_.order) -
                            cell_at<L>(x_ + L::round(hit_.x), job.tiles.tile_x) + L::ints(16);
        const Ints row = list_.row_of(hit_.order) -
                         cell_at<L>(y_ + L::round(hit_.y), job.tiles.tile_y) + L::ints(16);
        return L::ints(has_struck) | L::round(hit_.face) << struck_face_shift |
               column << struck_column_shift | row << struck_row_shift;
    }

    /// Among surfaces it holds all that the item may touch, or a belt take it to.
    [[nodiscard]] SCREE_INLINE static Span<L> span_of(const FlightJob& job, const Segment<L>& leg,
                                                      std::int32_t belt_reach) {
        const std::int32_t across = HasSurfaces ? belt_reach + slope_reach : 0;
        const std::int32_t down = HasSurfaces || job.tiles.shaped != nullptr ? slope_reach : 0;
        return Span<L>::of_leg(leg.x, leg.y, leg.dx, leg.dy)
            .grown(L::floats(static_cast<float>(across)), L::floats(static_cast<float>(down)));
    }

    [[nodiscard]] SCREE_INLINE Segment<L> first_segment() const {
        const Floats zero = L::floats(0);
        return {HasSurfaces ? surfaces_.carried : zero, zero, leg_.dx, leg_.dy};
    }

    std::size_t first_;
    Ints x_;
    Ints y_;
    Leg<L> leg_; ///< On the lattice.
    LegHit<L> hit_;
    Mask had_no_speed_;
    Mask is_left_;
    Mask stops_;
    Mask is_slow_;
    Mask strikes_; ///< Of a shot, like the next.
    Vector<L> at_strike_;
    LaneSurfaces<L> surfaces_;
    List list_;
};

template <Lanes L, bool HasSurfaces>
SCREE_NOINLINE void sweep_in_stages(const FlightJob& shared_job, const SweepCallbacks& callbacks,
                                    const FlightLanes& starts, std::size_t count, FlightLanes& ends,
                                    std::int32_t* results, float* fractions) {
    using Sweep = BriefSweep<L, HasSurfaces>;
    const FlightJob job = shared_job; // A local copy cannot alias the stores.
    constexpr std::size_t group_size = 4;
    Sweep group[group_size];
    for (std::size_t first = 0; first < count;) {
        Sweep* end = group;
        for (; end != group + group_size && first < count; first += L::width) {
            (end++)->locate(job, starts, first, count);
        }
        const auto stage = [&](auto work) SCREE_INLINE_LAMBDA {
            SCREE_KEEP_LOOP
            for (Sweep* sweep = group; sweep != end; ++sweep) {
                work(*sweep);
            }
        };
        stage([&](Sweep& sweep) SCREE_INLINE_LAMBDA { sweep.list(job, callbacks); });
        stage([&](Sweep& sweep) SCREE_INLINE_LAMBDA { sweep.find_hit(job); });
        stage([&](Sweep& sweep) SCREE_INLINE_LAMBDA { sweep.go_to_hit(job); });
        stage([&](Sweep& sweep) SCREE_INLINE_LAMBDA { sweep.respond(job); });
        stage([&](Sweep& sweep)
                  SCREE_INLINE_LAMBDA { sweep.finish(job, ends, results, fractions); });
    }
}

template <Lanes L>
void sweep_briefly(const FlightJob& job, const SweepCallbacks& callbacks, const FlightLanes& starts,
                   std::size_t count, FlightLanes& ends, std::int32_t* results, float* fractions) {
    const auto variant =
        job.marks.materials != nullptr ? sweep_in_stages<L, true> : sweep_in_stages<L, false>;
    variant(job, callbacks, starts, count, ends, results, fractions);
}

} // namespace scree::detail
