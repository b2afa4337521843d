#pragma once

#include "base/reserve.hpp"
#include "bodies/body.hpp"
#include "collision/support.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace scree::detail {

/// What one Push does to one actor.
struct PushPlan {
    const Body* actor;
    Rect start;
    PlatformPush direct{}; ///< By the mover itself.

    // Of the pass under way. The distances are along its direction, and never negative.
    std::int64_t pushed = 0;  ///< By the mover or through other actors.
    std::int64_t carried = 0; ///< Gives way to whatever is in front.
    std::int64_t lifted = 0;  ///< By the actor under it, which a slope will raise.
    std::int64_t made = 0;
    const Body* pusher = nullptr; ///< The actor that pushes it furthest, if one does.
    bool is_queued = false;
    bool is_crushed = false;
};

/// Scratch space for a Push: its plans, and a queue of them.
class PushPlans {
public:
    /// After this, no push among so many actors and body slots allocates.
    void reserve(std::size_t actors, std::size_t slots) {
        grow_to_hold(places_, slots);
        reserve_for(plans_, actors);
        reserve_for(queue_, actors);
    }

    /// Drops all plans. `mover` is where the next push starts.
    void reset(const Rect& mover) {
        mover_ = mover.center();
        plans_.clear();
        queue_.clear();
    }

    [[nodiscard]] std::span<PushPlan> all() { return plans_; }

    /// Makes one if it has none. Others stay where they are. An agent is asked for only once.
    PushPlan& operator[](const Body& actor) {
        if (actor.is_agent) {
            plans_.push_back({&actor, actor.rect});
            return plans_.back();
        }
        std::uint32_t& place = places_[slot_of(actor.id)];
        if (place >= plans_.size() || plans_[place].actor != &actor) {
            place = static_cast<std::uint32_t>(plans_.size());
            plans_.push_back({&actor, actor.rect});
        }
        return plans_[place];
    }

    /// The one whose back is furthest that way comes out first. Of two that are abreast it is the
    /// top of a stack, or else the one further aside from the mover, and then the younger.
    void enqueue(PushPlan& plan, Direction way) {
        if (!std::exchange(plan.is_queued, true)) {
            const Rect& rect = plan.actor->rect;
            const std::optional<Direction> down = down_of(plan.actor->footing());
            const Offset apart = offset_between(mover_, rect.center());
            const std::int64_t aside = is_vertical(way) ? std::abs(apart.x)
                                       : down           ? -along(apart, *down)
                                                        : std::abs(apart.y);
            queue_.push_back({-rect.front(opposite(way)), aside, plan.actor->id, &plan});
            std::push_heap(queue_.begin(), queue_.end());
        }
    }
    /// Null when the queue is empty.
    PushPlan* dequeue() {
        if (queue_.empty()) {
            return nullptr;
        }
        std::pop_heap(queue_.begin(), queue_.end());
        PushPlan* const plan = queue_.back().plan;
        queue_.pop_back();
        plan->is_queued = false;
        return plan;
    }

private:
    struct Queued {
        std::int32_t place;
        std::int64_t aside;
        std::uint64_t id;
        PushPlan* plan;

        bool operator<(const Queued& other) const {
            return std::tie(place, aside, id) < std::tie(other.place, other.aside, other.id);
        }
    };

    Point mover_{}; ///< Its center.
    std::vector<PushPlan> plans_;
    std::vector<std::uint32_t> places_; ///< By slot. One counts if that plan is its actor's.
    std::vector<Queued> queue_;
};

} // namespace scree::detail
