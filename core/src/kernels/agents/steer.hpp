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

/// One vector of agents, in four passes. Each is a long chain of roots and quotients, which the CPU
/// overlaps for several vectors only in a short loop.
template <Lanes L> class Steering {
public:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    struct Vector {
        Floats x;
        Floats y;

        [[nodiscard]] SCREE_INLINE Floats length() const { return L::root(x * x + y * y); }
    };

    /// What the passes hand on, in the game's units but for the size.
    struct State {
        Ints status;
        Ints flags;
        Floats width;
        Floats height;
        Floats speed;
        Floats acceleration;
        Ints way;
        Vector aim;     ///< Of length 1, or zero.
        Floats pace;    ///< The speed that it wants.
        Floats pressed; ///< From ahead: 1 where that stops it.
        Vector push;
        Vector velocity;
        Mask top_down;
        Mask has_goal;
    };

    SCREE_INLINE Steering(const AgentJob& job, const LaneTable<L, AgentTraits>& kinds,
                          const AgentColumns& agents, AgentLanes& lanes, std::size_t at, State& own)
        : job_(&job), kinds_(&kinds), agents_(&agents), lanes_(&lanes), at_(at), own_(&own) {}

    SCREE_INLINE void aim(ActorLanes& actors) {
        const auto kind = own_kind();
        State& own = *own_;
        own.status = L::load(agents_->status + at_);
        own.flags = kind.ints(offsetof(AgentTraits, flags));
        own.width = kind.floats(offsetof(AgentTraits, width));
        own.height = kind.floats(offsetof(AgentTraits, height));
        own.speed = kind.floats(offsetof(AgentTraits, speed));
        own.acceleration = kind.floats(offsetof(AgentTraits, acceleration));
        L::store(actors.layers + at_, kind.ints(offsetof(AgentTraits, layers)));
        own.way = L::ints(0);
        own.aim = own.push = {zero(), zero()};
        own.pace = own.pressed = zero();
        own.top_down = has_bits<L>(own.flags, top_down_flag);
        own.has_goal = has_bits<L>(own.status, -(1 << route_shift));
        if (L::bits(own.has_goal) != (1U << L::width) - 1) {
            follow_heading();
        }
        if (any_lane<L>(own.has_goal)) {
            seek_goal(kind.floats(offsetof(AgentTraits, stop_range)));
        }
        L::store(lanes_->facing + at_, own.aim.x * own.pace);
    }

    SCREE_INLINE void feel_crowd() {
        PushSum<L> sum = PushSum<L>::load(lanes_->sums, at_);
        if (L::nonzero_bits(sum.contacts) == 0) {
            return;
        }
        sum.y = sum.y & L::ones_where(own_->top_down);
        const Floats side = L::least(own_->width * L::floats(job_->crowd.subpixel_x),
                                     own_->height * L::floats(job_->crowd.subpixel_y));
        const Floats stride = own_->speed * seconds();
        const Vector net = in_units(sum.x, sum.y);
        const Vector pressure = in_units(sum.pressure_x, sum.pressure_y);

        // A shorter room than a stride would make it stop and go by turns. Through a door it
        // squeezes, but only a little, as that packs the room beyond.
        const Mask is_in_door = has_bits<L>(own_->way, wall_before_way | wall_after_way);
        const Floats room = L::greatest(side * L::floats(0.16F), stride) *
                            L::select(is_in_door, L::floats(1.5F), one());
        const Floats ahead = magnitude<L>(own_->aim.x) * pressure.x +
                             magnitude<L>(own_->aim.y) * pressure.y - own_->aim.x * net.x -
                             own_->aim.y * net.y;
        // Walkers cannot go round each other, so those on patrol go through.
        const Mask yields = own_->top_down || own_->has_goal;
        own_->pressed = L::select(
            yields, L::least(L::greatest(L::divide(ahead, room + room), zero()), one()), zero());
        // In touch with others it gathers speed slowly, which damps their shaking.
        const Floats allowed = own_->speed * (one() - own_->pressed);
        const Floats own = L::greatest(read(agents_->velocity_x) * own_->aim.x +
                                           read(agents_->velocity_y) * own_->aim.y,
                                       zero());
        own_->pace = L::least(own_->pace,
                              L::select(zero() < own_->pressed,
                                        L::least(allowed, own + (allowed - own) * L::floats(0.15F)),
                                        allowed));

        // A push parts a pair within a sixtieth of a second, however short the substeps are.
        const float share = job_->seconds < 1.0F / 60 ? 60 * job_->seconds : 1;
        const CrowdPush<L> push(job_->crowd, sum,
                                side * L::floats(0.25F) + own_->speed * L::floats(1.0F / 60));
        own_->push = {push.x * L::floats(share), push.y * L::floats(share)};
        const Floats most_back = own_->pace * seconds() * L::floats(0.5F);
        own_->push.x = L::select(
            and_not<L>(zero() < own_->pace && own_->push.x * own_->aim.x < zero() - most_back,
                       yields),
            zero() - most_back * own_->aim.x, own_->push.x);

        // Those in one exact line push each other only along it. So one that is held up there steps
        // aside, and one that is squeezed flat on a wall steps away from it.
        const Floats nudge = L::select(own_->top_down, side * L::floats(share / 16), zero());
        const Floats aside = L::select(own_->aim.x * net.y == own_->aim.y * net.x &&
                                           pressure.x * pressure.y == zero(),
                                       nudge * own_->pressed, zero());
        const auto away = [&](int bit, Floats along, Floats across) SCREE_INLINE_LAMBDA {
            const Ints sign =
                (own_->status >> bit & L::ints(1)) - (own_->status >> (bit + 1) & L::ints(1));
            return L::select(across == zero() && side * L::floats(0.5F) < along,
                             L::to_floats(sign) * nudge, zero());
        };
        own_->push = {own_->push.x - own_->aim.y * aside + away(2, pressure.y, pressure.x),
                      own_->push.y + own_->aim.x * aside - away(0, pressure.x, pressure.y)};
    }

    SCREE_INLINE void accelerate() {
        const Forces& forces = lanes_->forces;
        Vector wanted{own_->aim.x * own_->pace, own_->aim.y * own_->pace};
        Floats acceleration = own_->acceleration;
        if (job_->has_forces) {
            const Floats drift = L::load(forces.drift + at_);
            const Floats flow_y = L::load(forces.flow_y + at_);
            wanted = {wanted.x + (L::load(forces.flow_x + at_) - wanted.x) * drift,
                      L::select(own_->top_down, wanted.y + (flow_y - wanted.y) * drift, flow_y)};
            acceleration = L::least(acceleration, L::load(forces.grip + at_));
        }

        Vector velocity{read(agents_->velocity_x), read(agents_->velocity_y)};
        const Vector change{wanted.x - velocity.x,
                            L::select(own_->top_down, wanted.y - velocity.y, zero())};
        const Floats most = acceleration * seconds();
        const Floats length =
            any_lane<L>(own_->top_down)
                ? L::select(own_->top_down, change.length(), magnitude<L>(change.x))
                : magnitude<L>(change.x);
        const Mask falls_short = most < length;
        const Vector reached{wanted.x, L::select(own_->top_down, wanted.y, velocity.y)};
        if (any_lane<L>(falls_short)) {
            const Floats share = L::divide(most, L::greatest(length, L::floats(tiny)));
            velocity = {L::select(falls_short, velocity.x + change.x * share, reached.x),
                        L::select(falls_short, velocity.y + change.y * share, reached.y)};
        } else {
            velocity = reached;
        }
        if (job_->has_forces) {
            const Floats decay = L::load(forces.decay + at_);
            const Mask drags = decay < one();
            velocity = {L::select(drags, wanted.x + (velocity.x - wanted.x) * decay, velocity.x),
                        L::select(drags, wanted.y + (velocity.y - wanted.y) * decay, velocity.y)};
        }

        // It brakes for the crowd at once. What it has beyond its own speed is a knock-back.
        if (any_lane<L>(zero() < own_->pressed)) {
            const Floats driven =
                L::least(velocity.x * own_->aim.x + velocity.y * own_->aim.y, own_->speed);
            const Floats excess =
                L::greatest(driven - own_->speed * (one() - own_->pressed), zero());
            velocity = {velocity.x - own_->aim.x * excess, velocity.y - own_->aim.y * excess};
        }
        if (L::bits(own_->top_down) != (1U << L::width) - 1) {
            fall(velocity);
        }
        // What is next to nothing becomes zero, whose sign would depend on the other lanes.
        const auto limited = [](Floats speed) SCREE_INLINE_LAMBDA {
            return L::select(magnitude<L>(speed) < L::floats(tiny), zero(),
                             clamp<L>(speed, top_agent_speed));
        };
        own_->velocity = {limited(velocity.x), limited(velocity.y)};
        L::store(agents_->velocity_x + at_, L::float_bits(own_->velocity.x));
        L::store(agents_->velocity_y + at_, L::float_bits(own_->velocity.y));
    }

    SCREE_INLINE void move(ActorLanes& actors) const {
        const Ints x = L::load(agents_->x + at_);
        const Ints y = L::load(agents_->y + at_);
        const Floats run = job_->has_forces ? own_->velocity.x + L::load(lanes_->forces.belt + at_)
                                            : own_->velocity.x;
        Floats dx = (run * seconds() + own_->push.x) * L::floats(job_->per_unit_x);
        Floats dy = (own_->velocity.y * seconds() + own_->push.y) * L::floats(job_->per_unit_y);
        if (L::nonzero_bits(own_->way & L::ints(wall_before_way | wall_after_way)) != 0) {
            keep_to_cells(x, y, dx, dy);
        }
        Ints whole_x =
            L::round(clamp<L>(dx, longest_agent_move * static_cast<float>(job_->tile_x)));
        Ints whole_y =
            L::round(clamp<L>(dy, longest_agent_move * static_cast<float>(job_->tile_y)));

        // One that stays clear of the map is a ghost as well, and only the world's edge stops it.
        const Area& map = job_->map;
        const Ints end_x = x + L::round(own_->width);
        const Ints end_y = y + L::round(own_->height);
        Ints flags = own_->flags;
        if (const Ints is_off_map =
                L::ones_if_negative((end_x - L::ints(map.min_x)) | (L::ints(map.max_x) - x) |
                                    (end_y - L::ints(map.min_y)) | (L::ints(map.max_y) - y));
            L::nonzero_bits(is_off_map | (flags & L::ints(ghost_flag))) != 0) {
            flags =
                flags | (L::ints(ghost_flag) &
                         L::ones_if_negative(stays_clear(x, end_x, whole_x, map.min_x, map.max_x) |
                                             stays_clear(y, end_y, whole_y, map.min_y, map.max_y)));
            const Ints is_ghost = L::ones_where(has_bits<L>(flags, ghost_flag));
            const Area& world = job_->world;
            whole_x = whole_x -
                      (is_ghost & excess(x + whole_x, end_x + whole_x, world.min_x, world.max_x));
            whole_y = whole_y -
                      (is_ghost & excess(y + whole_y, end_y + whole_y, world.min_y, world.max_y));
        }
        L::store(actors.x + at_, x);
        L::store(actors.y + at_, y);
        L::store(actors.width + at_, own_->width);
        L::store(actors.height + at_, own_->height);
        L::store(actors.dx + at_, L::to_floats(whole_x));
        L::store(actors.dy + at_, L::to_floats(whole_y));
        L::store(actors.flags + at_, flags);
    }

private:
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

    /// Negative if an interval is outside two bounds, on the same side before and after a motion.
    [[nodiscard]] SCREE_INLINE static Ints stays_clear(Ints start, Ints end, Ints motion,
                                                       std::int32_t least, std::int32_t most) {
        const Ints before = end - L::ints(least);
        const Ints after = L::ints(most) - start;
        return (before & (before + motion)) | (after & (after - motion));
    }

    /// How far it sticks out of them.
    [[nodiscard]] SCREE_INLINE static Ints excess(Ints start, Ints end, std::int32_t least,
                                                  std::int32_t most) {
        const Ints before = start - L::ints(least);
        const Ints after = L::ints(most) - end;
        return (before & L::ones_if_negative(before)) - (after & L::ones_if_negative(after));
    }

    SCREE_INLINE void follow_heading() {
        const Vector heading{clamp<L>(read(agents_->heading_x), 1e18F),
                             clamp<L>(read(agents_->heading_y), 1e18F)};
        const Floats run = magnitude<L>(heading.x);
        own_->aim.x =
            L::select(heading.x < zero(), L::floats(-1), L::select(zero() < run, one(), zero()));
        own_->pace = own_->speed * L::least(run, one());
        if (const Mask is_slanted = heading.y != zero(); any_lane<L>(is_slanted)) {
            const Mask turns = is_slanted && own_->top_down;
            const Floats length = L::greatest(heading.length(), L::floats(tiny));
            own_->aim = {L::select(turns, L::divide(heading.x, length), own_->aim.x),
                         L::select(turns, L::divide(heading.y, length), zero())};
            const Floats share =
                L::divide(L::select(turns, length, run), L::greatest(length, one()));
            own_->pace = L::select(is_slanted, own_->speed * share, own_->pace);
        }
    }

    SCREE_INLINE void seek_goal(Floats stop_range) {
        const Ways& ways = lanes_->ways;
        Vector to = in_units(L::load(ways.to_x + at_), L::load(ways.to_y + at_));

        if (L::bits(own_->top_down) != (1U << L::width) - 1) {
            const Floats along =
                L::root(L::greatest(stop_range * stop_range - to.y * to.y, zero()));
            stop_range = L::select(own_->top_down, stop_range, along);
            to.y = L::select(own_->top_down, to.y, zero());
        }
        Floats distance = to.length();

        // The fastest from which it can stop in time, a substep at a time.
        const Floats gap = L::greatest(distance - stop_range, zero());
        const Floats squared = L::floats(2) * own_->acceleration * gap;
        const Floats half = own_->acceleration * L::floats(job_->seconds / 2);
        Floats pace = L::least(own_->speed, gap * L::floats(job_->per_second));
        if (const Mask brakes = squared < pace * (pace + half + half); any_lane<L>(brakes)) {
            pace = L::select(
                brakes, L::divide(squared, L::root(squared + half * half) + half + L::floats(tiny)),
                pace);
        }

        // Going straight may graze a corner, so one that touches a wall takes the field.
        own_->way = L::load(ways.way + at_) & L::ones_where(own_->has_goal && zero() < pace);
        const Mask follows = and_not<L>(has_bits<L>(own_->way, direction_bits),
                                        and_not<L>(has_bits<L>(own_->way, direct_way),
                                                   has_bits<L>(own_->status, touch_status)));
        if (any_lane<L>(follows)) {
            const auto sign = [&](int bit) SCREE_INLINE_LAMBDA {
                return (own_->way >> (bit + 1) & L::ints(1)) - (own_->way >> bit & L::ints(1));
            };
            const Vector cell = in_units(L::ints(job_->tile_x), L::ints(job_->tile_y));
            to = {L::select(follows, L::to_floats(sign(0)) * cell.x, to.x),
                  L::select(follows, L::to_floats(sign(2)) * cell.y, to.y)};
            distance = to.length();
        }
        const Floats divisor = L::greatest(distance, L::floats(tiny));
        own_->aim = {L::select(own_->has_goal, L::divide(to.x, divisor), own_->aim.x),
                     L::select(own_->has_goal, L::divide(to.y, divisor), own_->aim.y)};
        own_->pace = L::select(own_->has_goal, pace, own_->pace);
    }

    SCREE_INLINE void fall(Vector& velocity) const {
        const auto kind = own_kind();
        const Floats scale = kind.floats(offsetof(AgentTraits, gravity_scale)) * seconds();
        const Floats weight = job_->has_forces ? L::load(lanes_->forces.weight + at_) : one();
        const Floats own = scale * L::floats(job_->gravity_y);
        const Floats pull =
            L::select(has_bits<L>(own_->flags, hangs_flag), zero() - magnitude<L>(own), own) *
            weight;
        const Floats fastest = kind.floats(offsetof(AgentTraits, max_fall_speed));
        const Floats pulled = velocity.y + pull;
        const Floats capped = L::select(pull < zero(), L::greatest(pulled, zero() - fastest),
                                        L::least(pulled, fastest));
        velocity = {L::select(own_->top_down, velocity.x,
                              velocity.x + scale * L::floats(job_->gravity_x) * weight),
                    L::select(own_->top_down, velocity.y, capped)};
    }

    /// Beside a wall that its way passes, it keeps to its cells, whatever pushes it. So it finds a
    /// door of just its size, and two that meet in one squeeze through and do not jam.
    SCREE_INLINE void keep_to_cells(Ints x, Ints y, Floats& dx, Floats& dy) const {
        const Mask is_level = has_bits<L>(own_->way, left_way | right_way);
        const auto slack_and_gap = [](Ints corner, Floats size,
                                      std::int32_t tile) SCREE_INLINE_LAMBDA {
            const Ints side = L::ints(tile);
            const Ints slack = L::multiply(cell_at<L>(L::round(size) - L::ints(1), tile), side) +
                               side - L::round(size);
            const Ints cell = cell_at<L>(corner + ((side - slack) >> 1), tile);
            return Vector{L::to_floats(slack), L::to_floats(L::multiply(cell, side) - corner)};
        };
        const Vector across = slack_and_gap(x, own_->width, job_->tile_x);
        const Vector down = slack_and_gap(y, own_->height, job_->tile_y);
        const Floats first = L::select(is_level, down.y, across.y);
        const Floats last = first + L::select(is_level, down.x, across.x);
        const Floats diagonal = L::floats(0.7F);
        const Floats step = diagonal * own_->speed *
                            L::select(is_level, L::floats(job_->seconds * job_->per_unit_y),
                                      L::floats(job_->seconds * job_->per_unit_x));
        const Mask before = has_bits<L>(own_->way, wall_before_way);
        const Mask after = has_bits<L>(own_->way, wall_after_way);
        Floats aside = L::select(is_level, dy, dx);
        aside = L::select(before, L::greatest(aside, L::least(first, step)), aside);
        aside = L::select(after, L::least(aside, L::greatest(last, zero() - step)), aside);
        const Floats onward =
            L::select((before && zero() < first) || (after && last < zero()), diagonal, one());
        dx = L::select(is_level, dx * onward, aside);
        dy = L::select(is_level, aside, dy * onward);
    }

    [[nodiscard]] SCREE_INLINE auto own_kind() const {
        return (*kinds_)[L::load(agents_->kind + at_) & L::ints(shape_bits)];
    }

    const AgentJob* job_;
    const LaneTable<L, AgentTraits>* kinds_;
    const AgentColumns* agents_;
    AgentLanes* lanes_;
    std::size_t at_;
    State* own_;
};

template <Lanes L>
void steer_agents(const AgentJob& shared_job, const AgentColumns& shared_agents, std::size_t count,
                  AgentLanes& lanes, ActorLanes& actors) {
    const AgentJob job = shared_job; // Local copies cannot alias the stores.
    const AgentColumns agents = shared_agents;
    const LaneTable<L, AgentTraits> kinds(job.traits, job.kind_count, job.only_kind);
    constexpr std::size_t block = 64; // Its states stay in the nearest cache.
    typename Steering<L>::State states[block / L::width];
    const std::size_t end = (count + widest_lanes - 1) / widest_lanes * widest_lanes;
    for (std::size_t first = 0; first < end; first += block) {
        const auto pass = [&](auto work) SCREE_INLINE_LAMBDA {
            for (std::size_t at = first; at < end && at < first + block; at += L::width) {
                work(Steering<L>(job, kinds, agents, lanes, at, states[(at - first) / L::width]));
            }
        };
        pass([&](Steering<L> some) SCREE_INLINE_LAMBDA { some.aim(actors); });
        if (job.has_crowd) {
            pass([](Steering<L> some) SCREE_INLINE_LAMBDA { some.feel_crowd(); });
        }
        pass([](Steering<L> some) SCREE_INLINE_LAMBDA { some.accelerate(); });
        pass([&](Steering<L> some) SCREE_INLINE_LAMBDA { some.move(actors); });
    }
}

} // namespace scree::detail
