#pragma once

// What agents do where their moves have ended: lose speed to what they met, jump, or turn round.

#include "kernels/agent_kernels.hpp"
#include "kernels/agents/steer.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

template <Lanes L> class Settling {
public:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Mask = typename L::Mask;

    SCREE_INLINE Settling(const AgentJob& job, const LaneTable<L, AgentTraits>& kinds,
                          const AgentColumns& agents, const ActorLanes& actors, std::size_t at)
        : job_(&job), kinds_(&kinds), agents_(&agents), at_(at), flags_(L::load(actors.flags + at)),
          touches_(touches_of(L::load(actors.outcomes + at))),
          lost_x_(L::load(actors.dx + at) - L::to_floats(L::load(actors.made_x + at))),
          lost_y_(L::load(actors.dy + at) - L::to_floats(L::load(actors.made_y + at))),
          velocity_x_(L::from_bits(L::load(agents.velocity_x + at))),
          velocity_y_(L::from_bits(L::load(agents.velocity_y + at))) {}

    SCREE_INLINE void run(const AgentLanes& lanes, const ActorLanes& actors) {
        const Ints status = L::load(agents_->status + at_);
        Ints jumped = L::ints(0);
        const Mask top_down = has_bits<L>(flags_, top_down_flag);
        if (any_lane<L>(top_down)) {
            slide(top_down);
        }
        if (const Mask on_foot = and_not<L>(lanes_if<L>(true), top_down); any_lane<L>(on_foot)) {
            land(on_foot);
            if (L::nonzero_bits(touches_ & L::ints(left_wall_status | right_wall_status)) != 0) {
                jumped = meet_wall(on_foot, status,
                                   L::select(is_at_goal(status, lanes.ways, actors), zero(),
                                             L::load(lanes.facing + at_)));
            }
        }
        L::store(agents_->velocity_x + at_, L::float_bits(velocity_x_));
        L::store(agents_->velocity_y + at_, L::float_bits(velocity_y_));
        L::store(agents_->status + at_,
                 (status & L::ints(-(1 << route_shift))) | touches_ | jumped);
    }

private:
    [[nodiscard]] SCREE_INLINE static Floats zero() { return L::floats(0); }

    /// Brings the flag of each byte down beside the first.
    [[nodiscard]] SCREE_INLINE static Ints touches_of(Ints outcome) {
        const Ints pairs = outcome | outcome >> 7;
        return (pairs | pairs >> 14) & L::ints(touch_status);
    }

    /// With no footing, what a wall has taken from the move points into it, whatever its angle.
    SCREE_INLINE void slide(Mask lanes) {
        const Floats x = lost_x_ * L::floats(job_->crowd.subpixel_x);
        const Floats y = lost_y_ * L::floats(job_->crowd.subpixel_y);
        const Floats into = velocity_x_ * x + velocity_y_ * y;
        const Mask stops = lanes && zero() < into;
        const Floats share = L::divide(into, L::select(stops, x * x + y * y, L::floats(1)));
        velocity_x_ = L::select(
            stops,
            L::select(y == zero(), zero(), clamp<L>(velocity_x_ - x * share, top_agent_speed)),
            velocity_x_);
        velocity_y_ = L::select(
            stops,
            L::select(x == zero(), zero(), clamp<L>(velocity_y_ - y * share, top_agent_speed)),
            velocity_y_);
    }

    SCREE_INLINE void land(Mask lanes) {
        const Mask falls =
            L::select(has_bits<L>(flags_, hangs_flag), zero() - velocity_y_, velocity_y_) > zero();
        const Mask stops = (falls && has_bits<L>(touches_, floor_status)) ||
                           and_not<L>(has_bits<L>(touches_, ceiling_status), falls);
        velocity_y_ = L::select(lanes && stops, zero(), velocity_y_);
    }

    /// What stops one that is so near is the player that it has come for, and no wall to jump.
    [[nodiscard]] SCREE_INLINE Mask is_at_goal(Ints status, const Ways& ways,
                                               const ActorLanes& actors) const {
        const Mask has_goal = has_bits<L>(status, -(1 << route_shift));
        if (!any_lane<L>(has_goal)) {
            return has_goal;
        }
        return has_goal &&
               magnitude<L>(L::to_floats(L::load(ways.to_x + at_))) <
                   L::load(actors.width + at_) + L::floats(static_cast<float>(job_->tile_x) / 2) &&
               magnitude<L>(L::to_floats(L::load(ways.to_y + at_))) <
                   L::floats(0.5F) * L::load(actors.height + at_);
    }

    /// Returns the `jumped_status` of each.
    SCREE_INLINE Ints meet_wall(Mask lanes, Ints status, Floats facing) {
        const auto touches_wall = [&](Floats side) SCREE_INLINE_LAMBDA {
            return lanes && ((side < zero() && has_bits<L>(touches_, left_wall_status)) ||
                             (zero() < side && has_bits<L>(touches_, right_wall_status)));
        };
        const Mask is_stopped = touches_wall(lost_x_);
        velocity_x_ = L::select(is_stopped && zero() < velocity_x_ * lost_x_, zero(), velocity_x_);

        const Floats jump_speed =
            (*kinds_)[L::load(agents_->kind + at_) & L::ints(shape_bits)].floats(
                offsetof(AgentTraits, jump_speed));
        const Mask is_blocked = is_stopped && zero() < facing * lost_x_;
        const Mask has_goal = has_bits<L>(status, -(1 << route_shift));
        const Mask has_failed = and_not<L>(has_bits<L>(status, jumped_status), has_goal);
        const Mask tries =
            is_blocked && zero() < jump_speed &&
            (has_bits<L>(touches_, floor_status) || has_bits<L>(flags_, afloat_flag));
        const Mask jumps = and_not<L>(tries, has_failed);
        const Mask turns =
            (tries && has_failed) || and_not<L>(is_blocked && jump_speed == zero(), has_goal);
        velocity_y_ = L::select(
            jumps, L::select(has_bits<L>(flags_, hangs_flag), jump_speed, zero() - jump_speed),
            velocity_y_);
        const Floats heading = L::from_bits(L::load(agents_->heading_x + at_));
        L::store(agents_->heading_x + at_,
                 L::float_bits(L::select(turns, zero() - heading, heading)));
        return L::ones_where(and_not<L>(touches_wall(facing) && (jumps || has_failed), turns)) &
               L::ints(jumped_status);
    }

    const AgentJob* job_;
    const LaneTable<L, AgentTraits>* kinds_;
    const AgentColumns* agents_;
    std::size_t at_;
    Ints flags_;
    Ints touches_;
    Floats lost_x_; ///< Of the move, in subpixels.
    Floats lost_y_;
    Floats velocity_x_;
    Floats velocity_y_;
};

template <Lanes L>
float settle_agents(const AgentJob& shared_job, const AgentColumns& shared_agents,
                    std::size_t count, const AgentLanes& lanes, const ActorLanes& actors) {
    const AgentJob job = shared_job; // Local copies cannot alias the stores.
    const AgentColumns agents = shared_agents;
    const LaneTable<L, AgentTraits> kinds(job.traits, job.kind_count, job.only_kind);
    auto furthest = L::floats(0);
    for (std::size_t at = 0; at < count; at += L::width) {
        const auto made_x = L::load(actors.made_x + at);
        const auto made_y = L::load(actors.made_y + at);
        L::store(agents.next_x + at, L::load(actors.x + at) + made_x);
        L::store(agents.next_y + at, L::load(actors.y + at) + made_y);
        furthest = L::greatest(furthest, L::greatest(magnitude<L>(L::to_floats(made_x)),
                                                     magnitude<L>(L::to_floats(made_y))));
        Settling<L>(job, kinds, agents, actors, at).run(lanes, actors);
    }
    const LaneValues<L, float> each(furthest);
    float most = 0;
    for (std::size_t lane = 0; lane < L::width; ++lane) {
        most = each[lane] > most ? each[lane] : most;
    }
    return most;
}

} // namespace scree::detail
