#pragma once

// A free item's substep, with an item in each lane. Its path is a series of straight legs: the
// sweep takes each to its first hit, and ItemMotion answers with the next. The candidates are
// listed once, and again only if a leg leaves their cells.
//
// Whatever else is near an item (a platform's move, a magnet, a material, a shot's targets) hears
// of its path through the callbacks, and may end it.

#include "kernels/items/legs.hpp"

namespace scree::detail {

template <Lanes L> class FullSweep {
public:
    SCREE_INLINE FullSweep(const FlightJob& job, const SweepCallbacks& callbacks,
                           CandidateList<L>& list, LegLanes& legs, FlightLanes& items,
                           std::size_t first, typename L::Mask active)
        : job_(&job), callbacks_(&callbacks), list_(&list), legs_(&legs), first_(first),
          x_(L::load(items.x + first)),
          y_(L::load(items.y + first)), velocity_{L::load(items.vx + first),
                                                  L::load(items.vy + first)},
          motion_(job.ballistics, job.rules, velocity_.x, velocity_.y), leg_(motion_.first_leg()),
          mover_(item_mover<L>(job, x_, y_)), active_(active) {}

    SCREE_INLINE void run() {
        bool has_begun = false;
        for (int legs = 1;;) {
            sweep(legs == 1);
            if (!has_begun) {
                has_begun = true;
                if (any_lane<L>(active_ && (watched_ || hit_.starts_inside)) && begin()) {
                    continue;
                }
            }
            go_to_hit(legs == 1);
            if (!any_lane<L>(active_) || !respond(legs == most_legs)) {
                return;
            }
            leg_ = ++legs == 2 ? motion_.template next_leg<1>() : motion_.template next_leg<2>();
        }
    }

    SCREE_INLINE void store(FlightLanes& items, std::int32_t* results) const {
        L::store(items.x + first_, x_);
        L::store(items.y + first_, y_);
        L::store(items.vx + first_, velocity_.x);
        L::store(items.vy + first_, velocity_.y);
        L::store(results + first_, result_ | result_bit<L>(watched_, was_watched));
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    /// An item that rattles in a narrow gap loses the rest of its substep after so many legs.
    static constexpr int most_legs = 32;

    /// Puts the leg on the lattice, and finds its hit.
    SCREE_INLINE void sweep(bool is_first) {
        dx_ = on_lattice<L>(leg_.dx);
        dy_ = on_lattice<L>(leg_.dy);
        if (has_lines_) {
            keep_to_slope();
        }
        Floats x = L::to_floats(x_ - mover_.x);
        Floats y = L::to_floats(y_ - mover_.y);
        const auto span = [&]() SCREE_INLINE_LAMBDA {
            return Span<L>::of_leg(x, y, dx_, dy_)
                .grown(L::floats(0), L::floats(job_->tiles.shaped != nullptr ? slope_reach : 0));
        };
        if (is_first ||
            any_lane<L>(and_not<L>(active_, list_->fits() && list_->covered().contains(span())))) {
            mover_.x = x_;
            mover_.y = y_;
            x = y = L::floats(0);
            list_->list_tiles(job_->tiles, mover_, span(), active_);
            const Mask is_near = list_surroundings<L>(*job_, *callbacks_, first_, mover_,
                                                      job_->marks.materials, *list_);
            watched_ = watched_ || (active_ && (is_near || lanes_if<L>(job_->is_shot)));
        }
        const Mask moves = active_ && list_->fits();
        hit_ = sweep_leg<L>(
            *list_,
            {x, y, L::select(moves, dx_, L::floats(0)), L::select(moves, dy_, L::floats(0))},
            job_->tiles.tile_x);
    }

    SCREE_INLINE void keep_to_slope() {
        const Line<L> line = Line<L>::select(leg_.along_older, older_line_, line_);
        const Mask is_near = magnitude<L>(dx_ - line.x) <= L::floats(longest_leg);
        const Floats dy =
            dy_above<L>(line, leg_, L::select(is_near, dx_, line.x), dy_, job_->tiles.tile_x);
        // Too far off for the line's own rounding, it keeps clear by more than that of floats.
        leg_.dy = leg_.dy - L::select(is_near, L::floats(0),
                                      magnitude<L>(leg_.dx) * L::floats(0x1p-18F) * line.side);
        dy_ = L::select(is_near, dy, on_lattice<L>(leg_.dy));
    }

    /// Returns whether any has been moved.
    SCREE_INLINE bool begin() {
        L::store(legs_->x, x_);
        L::store(legs_->y, y_);
        const unsigned ended = callbacks_->begin(
            callbacks_->context, first_, L::bits(active_ && (watched_ || hit_.starts_inside)),
            L::bits(hit_.starts_inside) | ~L::bits(list_->fits()), *legs_);
        watched_ = watched_ || lanes_of_bits<L>(ended);
        active_ = and_not<L>(active_, lanes_of_bits<L>(ended));
        const Ints moved = (x_ ^ L::load(legs_->x)) | (y_ ^ L::load(legs_->y));
        x_ = L::load(legs_->x);
        y_ = L::load(legs_->y);
        return any_lane<L>(active_ && is_nonzero<L>(moved));
    }

    /// Those that hit nothing are done.
    SCREE_INLINE void go_to_hit(bool is_first) {
        Ints end_x = mover_.x + L::round(hit_.x);
        Ints end_y = mover_.y + L::round(hit_.y);
        hit_.line.x = hit_.line.x - hit_.x;
        hit_.line.y = hit_.line.y - hit_.y;
        surface_ = Surface<L>::all(job_->rules.surface);
        least_rebound_ = L::floats(0);
        const Mask moves = active_;
        if (any_lane<L>(active_ && watched_)) {
            follow(end_x, end_y);
        }
        if (has_lines_) {
            shift(line_, L::to_floats(end_x - x_), L::to_floats(end_y - y_));
            shift(older_line_, L::to_floats(end_x - x_), L::to_floats(end_y - y_));
        }
        x_ = select_ints<L>(moves, end_x, x_);
        y_ = select_ints<L>(moves, end_y, y_);

        if (is_first) {
            result_ = result_bit<L>(has_no_speed<L>(velocity_.x, velocity_.y) &&
                                        (hit_.is_hit || lanes_if<L>(job_->may_hover)),
                                    was_at_rest);
        }
        const Mask finishes = and_not<L>(active_, hit_.is_hit);
        // The first leg's velocity is that of `fly`, to the sign of a zero.
        finish(finishes, is_first ? leg_.late : leg_.late.without_negative_zero());
        result_ =
            result_ |
            result_bit<L>(finishes && (motion_.is_slow(leg_.late) ||
                                       is_still<L>(job_->ballistics, leg_.late.x, leg_.late.y)),
                          may_rest);
    }

    SCREE_INLINE static void shift(Line<L>& line, Floats x, Floats y) {
        line.x = line.x - x;
        line.y = line.y - y;
    }

    SCREE_INLINE void finish(Mask lanes, const Vector<L>& velocity) {
        velocity_ = Vector<L>::select(lanes, velocity, velocity_);
        active_ = and_not<L>(active_, lanes);
    }

    /// Hands the watched lanes' legs to the callback, and takes back what it has made of them.
    SCREE_INLINE void follow(Ints& end_x, Ints& end_y) {
        LegLanes& legs = *legs_;
        const auto length = [](Floats whole, Floats exact) SCREE_INLINE_LAMBDA {
            return L::select(magnitude<L>(whole) < L::floats(no_place), whole, exact);
        };
        L::store(legs.x, x_);
        L::store(legs.y, y_);
        L::store(legs.dx, length(dx_, leg_.dx));
        L::store(legs.dy, length(dy_, leg_.dy));
        L::store(legs.early_vx, leg_.early.x);
        L::store(legs.early_vy, leg_.early.y);
        L::store(legs.late_vx, leg_.late.x);
        L::store(legs.late_vy, leg_.late.y);
        L::store(legs.share_left, motion_.share_left());
        L::store(legs.least_rebound, least_rebound_);
        L::store(legs.end_x, end_x);
        L::store(legs.end_y, end_y);
        L::store(legs.fraction, hit_.fraction);
        L::store(legs.face, hit_.face);
        L::store(legs.body, L::round(hit_.order - L::floats(CandidateList<L>::first_body_order)));
        L::store(legs.column, list_->column_of(hit_.order));
        L::store(legs.row, list_->row_of(hit_.order));
        Floats* const line[]{&hit_.line.x, &hit_.line.y, &hit_.line.opening, &hit_.line.side};
        for (std::size_t field = 0; field < 4; ++field) {
            L::store(legs.line[field], *line[field]);
        }
        Floats* const surface[]{&surface_.bounce, &surface_.friction_at_end,
                                &surface_.friction_mean, &surface_.grip, &surface_.stop_speed};
        for (std::size_t field = 0; field < 5; ++field) {
            L::store(legs.surface[field], *surface[field]);
        }

        const unsigned ended =
            callbacks_->follow(callbacks_->context, first_, L::bits(active_ && watched_),
                               ~L::bits(list_->fits()), legs);

        active_ = and_not<L>(active_, lanes_of_bits<L>(ended));
        end_x = L::load(legs.end_x);
        end_y = L::load(legs.end_y);
        hit_.fraction = L::load(legs.fraction);
        hit_.is_hit = hit_.fraction < L::floats(1);
        hit_.face = L::load(legs.face);
        least_rebound_ = L::load(legs.least_rebound);
        for (std::size_t field = 0; field < 4; ++field) {
            *line[field] = L::load(legs.line[field]);
        }
        for (std::size_t field = 0; field < 5; ++field) {
            *surface[field] = L::load(legs.surface[field]);
        }
    }

    /// Returns whether any goes on.
    SCREE_INLINE bool respond(bool is_last) {
        const Mask on_slope = active_ && hit_.face == L::floats(slope_face);
        has_lines_ = has_lines_ || any_lane<L>(on_slope);
        const Vector<L> normal = hit_normal<L>(job_->rules, hit_, has_lines_);
        const auto reaction =
            motion_.respond(leg_, normal, hit_.fraction, surface_, &least_rebound_);
        if (has_lines_) {
            // Flat faces form no dip but a square corner, where it loses its speed anyway.
            result_ = result_ |
                      result_bit<L>(active_ && reaction.settles && (on_slope || line_.exists()) &&
                                        motion_.is_caught_in_dip(),
                                    may_rest);
            older_line_ = Line<L>::select(reaction.settles, line_, older_line_);
            line_ = Line<L>::select(reaction.settles,
                                    Line<L>::select(on_slope, hit_.line, Line<L>::none()), line_);
        }

        if (const Mask stops = active_ && reaction.stops; any_lane<L>(stops)) {
            const Mask lies = (list_->fits() && lies_on_box<L>(*list_, hit_)) ||
                              and_not<L>(L::floats(0) < L::load(legs_->hold), list_->fits());
            result_ =
                result_ | result_bit<L>(stops, may_rest) | result_bit<L>(stops && lies, is_held);
            finish(stops, motion_.velocity().without_negative_zero());
        }
        if (is_last) [[unlikely]] {
            result_ = result_ | result_bit<L>(active_, has_rattled) |
                      result_bit<L>(active_ && motion_.is_slow(motion_.velocity()), may_rest);
            finish(active_, motion_.velocity().without_negative_zero());
        }
        return any_lane<L>(active_);
    }

    const FlightJob* job_;
    const SweepCallbacks* callbacks_;
    CandidateList<L>* list_;
    LegLanes* legs_;
    std::size_t first_;

    Ints x_;
    Ints y_;
    Vector<L> velocity_; ///< At the start, until the lane is done.
    ItemMotion<L> motion_;
    Leg<L> leg_;
    Floats dx_; ///< Of that leg, on the lattice.
    Floats dy_;
    Mover<L> mover_; ///< Where the list was made.
    LegHit<L> hit_;
    Surface<L> surface_; ///< Of that hit, like the next.
    Floats least_rebound_;

    /// Of the latest and the older contact plane, from where the item is.
    Line<L> line_ = Line<L>::none();
    Line<L> older_line_ = Line<L>::none();
    bool has_lines_ = false;

    Mask active_;
    Mask watched_ = no_lanes<L>();
    Ints result_ = L::ints(0);
};

template <Lanes L>
void sweep_fully(const FlightJob& shared_job, const SweepCallbacks& callbacks, FlightLanes& items,
                 std::size_t count, std::int32_t* results) {
    const FlightJob job = shared_job; // A local copy cannot alias the stores.
    CandidateList<L> list;
    LegLanes legs;
    L::store(legs.hold, L::floats(0));
    for (std::size_t first = 0; first < count; first += L::width) {
        FullSweep<L> sweep(job, callbacks, list, legs, items, first, lanes_under<L>(count - first));
        sweep.run();
        sweep.store(items, results);
    }
}

} // namespace scree::detail
