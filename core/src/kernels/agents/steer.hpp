#pragma once

// Turns what agents want into their moves.
//
// Pushes alone cannot hold a crowd: each rank adds its own drive to the squeeze on the ones ahead.
// So an agent also slows down as far as others press it from ahead, and stands once they overlap
// it by its `room`. Deep in a crowd nobody drives, and it is no denser than at its rim.

#include "kernels/agent_kernels.hpp"
#include "kernels/grid_cells.hpp"
#include "kernels/pair_push.hpp"
#include "kernels/sweep/windows.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

template <Lanes L>
SCREE_INLINE typename L::Mask has_bits(typename L::Ints word, std::int32_t bits) {
    return is_nonzero<L>(word & L::ints(bits));
}

/// One vector of agents. Lengths are in the game's units until `move`.
template <Lanes L> class Steering {
public:
    SCREE_INLINE Steering(const AgentJob& job, const AgentColumns& agents, AgentLanes& lanes,
                          std::size_t at)
        : job_(&job), agents_(&agents), lanes_(&lanes), at_(at),
          kinds_(job.traits, L::load(agents.kind + at) & L::ints(shape_bits)),
          status_(L::load(agents.status + at)), flags_(kinds_.ints(offsetof(AgentTraits, flags))),
          width_(kinds_.floats(offsetof(AgentTraits, width))),
          height_(kinds_.floats(offsetof(AgentTraits, height))),
          speed_(kinds_.floats(offsetof(AgentTraits, speed))),
          acceleration_(kinds_.floats(offsetof(AgentTraits, acceleration))),
          top_down_(has_bits<L>(flags_, top_down_flag)),
          has_goal_(has_bits<L>(status_, -(1 << route_shift))) {}

    SCREE_INLINE void run(ActorLanes& actors) {
        if (L::bits(has_goal_) != (1U << L::width) - 1) {
            follow_heading();
        }
        if (any_lane<L>(has_goal_)) {
            seek_goal();
        }
        L::store(lanes_->facing + at_, aim_.x * pace_);
        if (job_->has_crowd) {
            feel_crowd();
        }
        accelerate();
        move(actors);
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    struct Vector {
        Floats x;
        Floats y;

        [[nodiscard]] SCREE_INLINE Floats length() const { return L::root(x * x + y * y); }
    };

    static constexpr float tiny = 1e-18F; // Keeps a divisor from being zero.

    [[nodiscard]] SCREE_INLINE static Floats zero() { return L::floats(0); }
    [[nodiscard]] SCREE_INLINE static Floats one() { return L::floats(1); }
    [[nodiscard]] SCREE_INLINE Floats seconds() const { return L::floats(job_->seconds); }
    [[nodiscard]] SCREE_INLINE Floats read(const std::int32_t* column) const {
        return L::from_bits(L::load(column + at_));
    }
    [[nodiscard]] SCREE_INLINE Vector in_units(Ints x, Ints y) const {
        return {L::to_floats(x) * L::floats(job_->crowd.subpixel_x),
                L::to_floats(y) * L::floats(job_->crowd.subpixel_y)};
    }

    SCREE_INLINE void follow_heading() {
        const Vector heading{clamp<L>(read(agents_->heading_x), 1e18F),
                             clamp<L>(read(agents_->heading_y), 1e18F)};
        const Floats length = heading.length();
        const Floats along = L::select(top_down_, length, magnitude<L>(heading.x));
        const Floats divisor = L::greatest(along, L::floats(tiny));
        aim_ = {L::divide(heading.x, divisor),
                L::select(top_down_, L::divide(heading.y, divisor), zero())};
        pace_ = speed_ * L::divide(along, L::greatest(length, one()));
    }

    SCREE_INLINE void seek_goal() {
        const Ways& ways = lanes_->ways;
        Vector to = in_units(L::load(ways.to_x + at_), L::load(ways.to_y + at_));
        Floats stop_range = kinds_.floats(offsetof(AgentTraits, stop_range));
        if (L::bits(top_down_) != (1U << L::width) - 1) {
            const Floats along =
                L::root(L::greatest(stop_range * stop_range - to.y * to.y, zero()));
            stop_range = L::select(top_down_, stop_range, along);
            to.y = L::select(top_down_, to.y, zero());
        }
        Floats distance = to.length();

        // The fastest from which it can stop in time, a substep at a time.
        const Floats gap = L::greatest(distance - stop_range, zero());
        const Floats squared = L::floats(2) * acceleration_ * gap;
        const Floats half = acceleration_ * L::floats(job_->seconds / 2);
        const Floats braking =
            L::divide(squared, L::root(squared + half * half) + half + L::floats(tiny));
        const Floats pace = L::least(L::least(speed_, braking), gap * L::floats(1 / job_->seconds));

        // Sight is judged from the middle of its cell, so one that meets a wall takes the field.
        way_ = L::load(ways.way + at_) & L::ones_where(has_goal_ && zero() < pace);
        const Mask follows = and_not<L>(
            has_bits<L>(way_, left_way | right_way | up_way | down_way),
            and_not<L>(has_bits<L>(way_, in_sight_way), has_bits<L>(status_, touch_status)));
        if (any_lane<L>(follows)) {
            const auto sign = [&](int bit) SCREE_INLINE_LAMBDA {
                return (way_ >> (bit + 1) & L::ints(1)) - (way_ >> bit & L::ints(1));
            };
            const Vector cell = in_units(L::ints(job_->tile_x), L::ints(job_->tile_y));
            to = {L::select(follows, L::to_floats(sign(0)) * cell.x, to.x),
                  L::select(follows, L::to_floats(sign(2)) * cell.y, to.y)};
            distance = to.length();
        }
        const Floats divisor = L::greatest(distance, L::floats(tiny));
        aim_ = {L::select(has_goal_, L::divide(to.x, divisor), aim_.x),
                L::select(has_goal_, L::divide(to.y, divisor), aim_.y)};
        pace_ = L::select(has_goal_, pace, pace_);
    }

    SCREE_INLINE void feel_crowd() {
        PushSum<L> sum = PushSum<L>::load(lanes_->sums, at_);
        if (L::nonzero_bits(sum.contacts) == 0) {
            return;
        }
        sum.y = sum.y & L::ones_where(top_down_);
        const Floats side = L::least(width_ * L::floats(job_->crowd.subpixel_x),
                                     height_ * L::floats(job_->crowd.subpixel_y));
        const Floats stride = speed_ * seconds();
        const Vector net = in_units(sum.x, sum.y);
        const Vector pressure = in_units(sum.pressure_x, sum.pressure_y);

        // A shorter room than a stride would make it stop and go by turns. Through a door it
        // squeezes.
        const Mask is_in_door = has_bits<L>(way_, wall_before_way | wall_after_way);
        const Floats room = L::greatest(side * L::floats(0.16F), stride) *
                            L::select(is_in_door, L::floats(2.5F), one());
        const Floats ahead = magnitude<L>(aim_.x) * pressure.x + magnitude<L>(aim_.y) * pressure.y -
                             aim_.x * net.x - aim_.y * net.y;
        // Walkers cannot go round each other, so those on patrol go through.
        const Mask yields = top_down_ || has_goal_;
        pressed_ = L::select(
            yields, L::least(L::greatest(L::divide(ahead, room + room), zero()), one()), zero());
        // In touch with others it gathers speed slowly, which damps their shaking.
        const Floats allowed = speed_ * (one() - pressed_);
        const Floats own = L::greatest(
            read(agents_->velocity_x) * aim_.x + read(agents_->velocity_y) * aim_.y, zero());
        pace_ = L::least(
            pace_, L::select(zero() < pressed_,
                             L::least(allowed, own + (allowed - own) * L::floats(0.15F)), allowed));

        // A push parts a pair within a sixtieth of a second, however short the substeps are.
        const float share = job_->seconds < 1.0F / 60 ? 60 * job_->seconds : 1;
        const CrowdPush<L> push(job_->crowd, sum,
                                side * L::floats(0.25F) + speed_ * L::floats(1.0F / 60));
        push_ = {push.x * L::floats(share), push.y * L::floats(share)};
        const Floats most_back = pace_ * seconds() * L::floats(0.5F);
        push_.x =
            L::select(and_not<L>(zero() < pace_ && push_.x * aim_.x < zero() - most_back, yields),
                      zero() - most_back * aim_.x, push_.x);

        // Those in one exact line push each other only along it. So one that is held up there steps
        // aside, and one that is squeezed flat on a wall steps away from it.
        const Floats nudge = L::select(top_down_, side * L::floats(share / 16), zero());
        const Floats aside =
            L::select(aim_.x * net.y == aim_.y * net.x && pressure.x * pressure.y == zero(),
                      nudge * pressed_, zero());
        const auto away = [&](int bit, Floats along, Floats across) SCREE_INLINE_LAMBDA {
            const Ints sign = (status_ >> bit & L::ints(1)) - (status_ >> (bit + 1) & L::ints(1));
            return L::select(across == zero() && side * L::floats(0.5F) < along,
                             L::to_floats(sign) * nudge, zero());
        };
        push_ = {push_.x - aim_.y * aside + away(2, pressure.y, pressure.x),
                 push_.y + aim_.x * aside - away(0, pressure.x, pressure.y)};
    }

    SCREE_INLINE void accelerate() {
        const Forces& forces = lanes_->forces;
        Vector wanted{aim_.x * pace_, aim_.y * pace_};
        Floats acceleration = acceleration_;
        if (job_->has_forces) {
            const Floats drift = L::load(forces.drift + at_);
            const Floats flow_y = L::load(forces.flow_y + at_);
            wanted = {wanted.x + (L::load(forces.flow_x + at_) - wanted.x) * drift,
                      L::select(top_down_, wanted.y + (flow_y - wanted.y) * drift, flow_y)};
            acceleration = L::least(acceleration, L::load(forces.grip + at_));
        }

        Vector velocity{read(agents_->velocity_x), read(agents_->velocity_y)};
        const Vector change{wanted.x - velocity.x,
                            L::select(top_down_, wanted.y - velocity.y, zero())};
        const Floats most = acceleration * seconds();
        const Floats length = change.length();
        const Mask arrives = length <= most;
        const Floats share = L::divide(most, L::greatest(length, L::floats(tiny)));
        velocity = {L::select(arrives, wanted.x, velocity.x + change.x * share),
                    L::select(arrives && top_down_, wanted.y,
                              velocity.y + change.y * L::least(share, one()))};
        if (job_->has_forces) {
            const Floats decay = L::load(forces.decay + at_);
            const Mask drags = decay < one();
            velocity = {L::select(drags, wanted.x + (velocity.x - wanted.x) * decay, velocity.x),
                        L::select(drags, wanted.y + (velocity.y - wanted.y) * decay, velocity.y)};
        }

        // It brakes for the crowd at once. What it has beyond its own speed is a knock-back.
        if (any_lane<L>(zero() < pressed_)) {
            const Floats driven = L::least(velocity.x * aim_.x + velocity.y * aim_.y, speed_);
            const Floats excess = L::greatest(driven - speed_ * (one() - pressed_), zero());
            velocity = {velocity.x - aim_.x * excess, velocity.y - aim_.y * excess};
        }
        if (L::bits(top_down_) != (1U << L::width) - 1) {
            fall(velocity);
        }
        // Adding zero turns a negative zero, which depends on the other lanes, into a positive one.
        velocity_ = {clamp<L>(velocity.x, top_agent_speed) + zero(),
                     clamp<L>(velocity.y, top_agent_speed) + zero()};
        L::store(agents_->velocity_x + at_, L::float_bits(velocity_.x));
        L::store(agents_->velocity_y + at_, L::float_bits(velocity_.y));
    }

    SCREE_INLINE void fall(Vector& velocity) const {
        const Floats scale = kinds_.floats(offsetof(AgentTraits, gravity_scale)) * seconds();
        const Floats weight = job_->has_forces ? L::load(lanes_->forces.weight + at_) : one();
        const Floats own = scale * L::floats(job_->gravity_y);
        const Floats pull =
            L::select(has_bits<L>(flags_, hangs_flag), zero() - magnitude<L>(own), own) * weight;
        const Floats fastest = kinds_.floats(offsetof(AgentTraits, max_fall_speed));
        const Floats pulled = velocity.y + pull;
        const Floats capped = L::select(pull < zero(), L::greatest(pulled, zero() - fastest),
                                        L::least(pulled, fastest));
        velocity = {L::select(top_down_, velocity.x,
                              velocity.x + scale * L::floats(job_->gravity_x) * weight),
                    L::select(top_down_, velocity.y, capped)};
    }

    /// Beside a wall that its way passes, it keeps to its cells, whatever pushes it. So it finds a
    /// door of just its size, and two that meet in one squeeze through and do not jam.
    SCREE_INLINE void keep_to_cells(Ints x, Ints y, Floats& dx, Floats& dy) const {
        const Mask is_level = has_bits<L>(way_, left_way | right_way);
        const auto slack_and_gap = [](Ints corner, Floats size,
                                      std::int32_t tile) SCREE_INLINE_LAMBDA {
            const Ints side = L::ints(tile);
            const Ints slack = L::multiply(cell_at<L>(L::round(size) - L::ints(1), tile), side) +
                               side - L::round(size);
            const Ints cell = cell_at<L>(corner + ((side - slack) >> 1), tile);
            return Vector{L::to_floats(slack), L::to_floats(L::multiply(cell, side) - corner)};
        };
        const Vector across = slack_and_gap(x, width_, job_->tile_x);
        const Vector down = slack_and_gap(y, height_, job_->tile_y);
        const Floats first = L::select(is_level, down.y, across.y);
        const Floats last = first + L::select(is_level, down.x, across.x);
        const Floats diagonal = L::floats(0.7F);
        const Floats step = diagonal * speed_ *
                            L::select(is_level, L::floats(job_->seconds / job_->crowd.subpixel_y),
                                      L::floats(job_->seconds / job_->crowd.subpixel_x));
        const Mask before = has_bits<L>(way_, wall_before_way);
        const Mask after = has_bits<L>(way_, wall_after_way);
        Floats aside = L::select(is_level, dy, dx);
        aside = L::select(before, L::greatest(aside, L::least(first, step)), aside);
        aside = L::select(after, L::least(aside, L::greatest(last, zero() - step)), aside);
        const Floats onward =
            L::select((before && zero() < first) || (after && last < zero()), diagonal, one());
        dx = L::select(is_level, dx * onward, aside);
        dy = L::select(is_level, aside, dy * onward);
    }

    SCREE_INLINE void move(ActorLanes& actors) const {
        const Ints x = L::load(agents_->x + at_);
        const Ints y = L::load(agents_->y + at_);
        const Floats run =
            job_->has_forces ? velocity_.x + L::load(lanes_->forces.belt + at_) : velocity_.x;
        Floats dx = (run * seconds() + push_.x) * L::floats(1 / job_->crowd.subpixel_x);
        Floats dy = (velocity_.y * seconds() + push_.y) * L::floats(1 / job_->crowd.subpixel_y);
        if (L::nonzero_bits(way_ & L::ints(wall_before_way | wall_after_way)) != 0) {
            keep_to_cells(x, y, dx, dy);
        }
        Ints whole_x =
            L::round(clamp<L>(dx, longest_agent_move * static_cast<float>(job_->tile_x)));
        Ints whole_y =
            L::round(clamp<L>(dy, longest_agent_move * static_cast<float>(job_->tile_y)));

        // One that stays clear of the map is a ghost as well, and only the world's edge stops it.
        const Ints end_x = x + L::round(width_);
        const Ints end_y = y + L::round(height_);
        const auto is_clear = [](Ints start, Ints end, Ints motion, std::int32_t least,
                                 std::int32_t most) SCREE_INLINE_LAMBDA {
            const Ints before = end - L::ints(least);
            const Ints after = L::ints(most) - start;
            return (before & (before + motion)) | (after & (after - motion));
        };
        const Area& map = job_->map;
        const Ints flags =
            flags_ | (L::ones_if_negative(is_clear(x, end_x, whole_x, map.min_x, map.max_x) |
                                          is_clear(y, end_y, whole_y, map.min_y, map.max_y)) &
                      L::ints(ghost_flag));
        if (const Ints is_ghost = L::ones_where(has_bits<L>(flags, ghost_flag));
            L::nonzero_bits(is_ghost) != 0) {
            const auto excess = [&](Ints to_least, Ints to_most) SCREE_INLINE_LAMBDA {
                return is_ghost & ((to_least & L::ones_if_negative(to_least)) -
                                   (to_most & L::ones_if_negative(to_most)));
            };
            const Area& world = job_->world;
            whole_x = whole_x - excess(x + whole_x - L::ints(world.min_x),
                                       L::ints(world.max_x) - end_x - whole_x);
            whole_y = whole_y - excess(y + whole_y - L::ints(world.min_y),
                                       L::ints(world.max_y) - end_y - whole_y);
        }
        L::store(actors.x + at_, x);
        L::store(actors.y + at_, y);
        L::store(actors.width + at_, width_);
        L::store(actors.height + at_, height_);
        L::store(actors.dx + at_, L::to_floats(whole_x));
        L::store(actors.dy + at_, L::to_floats(whole_y));
        L::store(actors.flags + at_, flags);
        L::store(actors.layers + at_, kinds_.ints(offsetof(AgentTraits, layers)));
    }

    const AgentJob* job_;
    const AgentColumns* agents_;
    AgentLanes* lanes_;
    std::size_t at_;
    TableLanes<L, AgentTraits> kinds_;
    Ints status_;
    Ints flags_;
    Floats width_;
    Floats height_;
    Floats speed_;
    Floats acceleration_;
    Mask top_down_;
    Mask has_goal_;

    Ints way_ = L::ints(0);
    Vector aim_{zero(), zero()}; ///< Of length 1, or zero.
    Floats pace_ = zero();       ///< The speed that it wants.
    Floats pressed_ = zero();    ///< From ahead: 1 where that stops it.
    Vector push_{zero(), zero()};
    Vector velocity_{zero(), zero()};
};

template <Lanes L>
void steer_agents(const AgentJob& shared_job, const AgentColumns& shared_agents, std::size_t count,
                  AgentLanes& lanes, ActorLanes& actors) {
    const AgentJob job = shared_job; // Local copies cannot alias the stores.
    const AgentColumns agents = shared_agents;
    for (std::size_t at = 0; at < (count + widest_lanes - 1) / widest_lanes * widest_lanes;
         at += L::width) {
        Steering<L>(job, agents, lanes, at).run(actors);
    }
}

} // namespace scree::detail
