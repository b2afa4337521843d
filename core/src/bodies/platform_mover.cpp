#include "bodies/platform_mover.hpp"

#include "bodies/move/slide.hpp"
#include "collision/platform_push.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

/// How far `rect` would get, along `direction`, if it slid there.
std::int64_t distance_slid(const CollisionView& view, const Rect& rect, Direction direction,
                           std::int64_t distance) {
    const Offset moved =
        rect.offset_to(slide(view, rect, towards(direction, distance), {}, nullptr));
    return std::abs(is_vertical(direction) ? moved.y : moved.x);
}

CollisionView terrain_for(const BodyStore& store, const Body& actor, const Body& platform) {
    return CollisionView(store.world(), {.layers = actor.collides_with, .ignore = platform.id});
}

} // namespace

void PlatformMover::reserve(std::size_t slots) {
    reserve_for(plans_, slots);
    reserve_for(listed_, slots);
    reserve_for(queue_, slots);
    reserve_for(drained_, slots);
    plans_.resize(std::max(plans_.size(), slots));
}

PlatformMover::Plan& PlatformMover::plan_for(std::uint64_t id) {
    Plan& plan = plans_[slot_of(id)];
    if (!plan.listed) {
        plan.listed = true;
        listed_.push_back(id);
    }
    return plan;
}

void PlatformMover::enqueue(const Body& actor, Direction direction) {
    if (Plan& plan = plan_for(actor.id); !plan.queued) {
        plan.queued = true;
        plan.start = plan.start.is_empty() ? actor.rect : plan.start;
        const Rect& rect = actor.rect;
        const std::array behindness{rect.y1, rect.x1, -rect.x0, -rect.y0};
        queue_.emplace_back(behindness[static_cast<std::size_t>(direction)], actor.id);
        std::push_heap(queue_.begin(), queue_.end());
    }
}

template <std::invocable<const Body&> Visit>
void PlatformMover::drain(const BodyStore& store, Visit visit) {
    drained_.clear();
    while (!queue_.empty()) {
        std::pop_heap(queue_.begin(), queue_.end());
        drained_.push_back(queue_.back().second);
        queue_.pop_back();
        visit(store[drained_.back()]);
    }
    for (const std::uint64_t id : drained_) {
        plans_[slot_of(id)].queued = false;
    }
}

void PlatformMover::plan_contact(const Body& actor, const Obstacle& platform, Offset motion) {
    const PlatformPush push = push_by(platform, motion, actor.rect);
    if (!push.is_zero()) {
        Plan& plan = plan_for(actor.id);
        plan.x = {std::abs(push.pushed.x), std::abs(push.pushed.x), std::abs(push.carried.x)};
        plan.y = {std::abs(push.pushed.y), std::abs(push.pushed.y), std::abs(push.carried.y)};
    }
}

// What stands on a rider goes as far as the rider does.
void PlatformMover::plan_stacks(BodyStore& store, const Body& platform, Offset motion) {
    for (const std::uint64_t id : listed_) {
        if (const Plan& plan = plans_[slot_of(id)]; plan.x.carried > 0 || plan.y.carried > 0) {
            enqueue(store[id], Direction::up);
        }
    }
    const Direction sideways = motion.x < 0 ? Direction::left : Direction::right;
    drain(store, [&](const Body& rider) {
        Plan& plan = plans_[slot_of(rider.id)];
        // One that stands on two platforms is carried sideways by the first to move in a frame.
        if (const std::uint64_t carrier = store.carrier_of(rider);
            carrier != 0 && carrier != platform.id) {
            plan.x.carried = 0;
        } else if (plan.x.carried > 0) {
            store.set_carrier(rider, platform.id);
        }
        const std::int64_t across = distance_slid(terrain_for(store, rider, platform), rider.rect,
                                                  sideways, plan.x.carried);
        const Rect above{rider.rect.x0, rider.rect.y0 - 1, rider.rect.x1, rider.rect.y0};
        store.world().actors().visit(above, every_box, [&](const IndexedBox& box) {
            if (box.rect.y1 == above.y1 && (store[box.id].collides_with & rider.layers) != 0) {
                Plan& upper = plan_for(box.id);
                upper.x.carried = std::max(upper.x.carried, across);
                upper.y.carried = std::max(upper.y.carried, plan.y.carried);
                enqueue(store[box.id], Direction::up);
            }
            return true;
        });
    });
}

void PlatformMover::push_all(BodyStore& store, const Body& platform, Direction direction) {
    const auto travel_of = [&](std::uint64_t id) -> Travel& {
        return is_vertical(direction) ? plan_for(id).y : plan_for(id).x;
    };
    for (const std::uint64_t id : listed_) {
        if (travel_of(id).pushed > 0 || travel_of(id).carried > 0) {
            enqueue(store[id], direction);
        }
    }
    drain(store, [&](const Body& actor) {
        const std::int64_t distance = distance_slid(terrain_for(store, actor, platform), actor.rect,
                                                    direction, travel_of(actor.id).pushed);
        if (distance == 0) {
            return;
        }
        const Rect end = actor.rect.moved(towards(direction, distance));
        store.world().actors().visit(
            actor.rect.joined(end), actor.collides_with, [&](const IndexedBox& box) {
                if (!box.rect.overlaps(actor.rect)) {
                    const std::int64_t push = Obstacle::of_body(end, 0, ObstacleShape::box)
                                                  .exit_distance(box.rect, direction);
                    travel_of(box.id).pushed = std::max(travel_of(box.id).pushed, push);
                    enqueue(store[box.id], direction);
                }
                return true;
            });
    });

    std::reverse(drained_.begin(), drained_.end());
    for (const std::uint64_t id : drained_) {
        const Body& actor = store[id];
        const Travel& travel = travel_of(id);
        CollisionFilter filter = actor.filter();
        // The platform is already at its end, which a fast one reaches ahead of what it pushes.
        filter.also_ignore = travel.pushed > 0 ? platform.id : 0;
        const Offset motion = towards(direction, std::max(travel.pushed, travel.carried));
        const Rect to =
            slide(CollisionView(store.world(), filter), actor.rect, motion, {}, nullptr);
        const Offset moved = actor.rect.offset_to(to);
        store.move(actor, to);
        if (platform.type() == BodyType::solid &&
            std::abs(is_vertical(direction) ? moved.y : moved.x) < travel.struck) {
            store.crush(actor, platform.id);
        }
    }
}

void PlatformMover::move(BodyStore& store, const Body& platform, Offset motion) {
    const Obstacle start = platform.obstacle();
    store.move_platform(platform, motion);
    store.world().actors().visit(
        start.rect.swept(motion).grown(0, 1), every_box, [&](const IndexedBox& box) {
            if (const Body& actor = store[box.id]; (actor.collides_with & platform.layers) != 0) {
                plan_contact(actor, start, motion);
            }
            return true;
        });
    plan_stacks(store, platform, motion);

    // Riders go round the outside of the platform's corner: up and across, or across and down.
    if (motion.y < 0) {
        push_all(store, platform, Direction::up);
    }
    if (motion.x != 0) {
        push_all(store, platform, motion.x < 0 ? Direction::left : Direction::right);
    }
    if (motion.y > 0) {
        push_all(store, platform, Direction::down);
    }
    for (const std::uint64_t id : listed_) {
        // A slope or another actor can also turn one into the platform.
        const Body& actor = store[id];
        if (platform.type() == BodyType::solid && (actor.collides_with & platform.layers) != 0 &&
            actor.rect.overlaps(platform.rect) && !plans_[slot_of(id)].start.overlaps(start.rect)) {
            store.crush(actor, platform.id);
        }
        plans_[slot_of(id)] = {};
    }
    listed_.clear();
}

} // namespace scree::detail
