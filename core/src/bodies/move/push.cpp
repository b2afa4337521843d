#include "bodies/move/push.hpp"

#include "bodies/move/slide.hpp"
#include "bodies/move/stuck.hpp"
#include "collision/overlap.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree::detail {
namespace {

CollisionFilter without_yielding(CollisionFilter filter, const MoveOptions& options) {
    filter.yielding = options.pushes;
    filter.sees_yielding = false;
    return filter;
}

} // namespace

Push::Push(BodyStore& store, PushPlans& plans, const Body& mover, const MoveOptions& options,
           const CollisionFilter& filter)
    : store_(&store), plans_(&plans), mover_(&mover), options_(&options),
      unyielding_(store.world(), without_yielding(filter, options)),
      previous_move_(store.last_move_of(mover)), moves_before_(store.move_count()) {
    const std::size_t actors = store.world().actors().size();
    plans.reserve(actors, store.slots().size());
    store.crossings().reserve(actors);
    store.reserve_off_carrier();
}

// An actor's move counts only if it meets someone, as the faster ways count none.
void Push::count_move() {
    if (store_->move_count() == moves_before_) {
        store_->count_move(*mover_);
    }
}

bool Push::moves(std::uint64_t body) const {
    const Body* const found = store_->find(body);
    return found != nullptr && found->type() == BodyType::actor && may_displace(*found);
}

bool Push::may_displace(const Body& actor) const {
    return mover_->is_platform() || ((actor.layers & options_->pushes) != 0 && &actor != mover_);
}

bool Push::is_moved_by_mover(const Body& actor) const {
    if (!mover_->is_platform()) {
        return may_displace(actor);
    }
    return (actor.collides_with & mover_->layers) != 0 &&
           !(actor.ignores_one_way && mover_->type() == BodyType::one_way) &&
           !(actor.is_dropping &&
             std::ranges::count(store_->details(actor).passed, mover_->id) > 0);
}

void Push::force(Offset motion, std::span<Body* const> agents) {
    plans_->reserve(store_->world().actors().size() + agents.size(), store_->slots().size());
    store_->crossings().reserve(store_->world().actors().size() + agents.size());
    count_move();
    store_->set_last_dy(*mover_, static_cast<std::int32_t>(motion.y));
    displace(mover_->rect, motion, agents);
    for (const PushPlan& plan : plans_->all()) {
        // A slope or another actor can also turn one into the solid.
        if (mover_->type() == BodyType::solid && is_moved_by_mover(*plan.actor) &&
            plan.actor->rect.overlaps(mover_->rect) && !plan.start.overlaps(start_.rect)) {
            store_->crush(*plan.actor, mover_->id);
        }
    }
    note_off_carrier();
}

SCREE_NOINLINE std::optional<SweepHit> Push::attempt(const Rect& from, Offset motion) {
    if (motion.is_zero()) {
        return std::nullopt;
    }
    const std::size_t crossings = store_->crossings().size();
    store_->move(*mover_, from);
    displace(from, motion);
    for (const PushPlan& plan : plans_->all()) {
        if (!blocker_ && plan.actor->rect.overlaps(mover_->rect) && !plan.start.overlaps(from)) {
            const Direction way =
                std::abs(motion.x) > std::abs(motion.y) ? horizontal(motion) : vertical(motion);
            blocker_ = {0, plan.actor->obstacle(), face_met_going(way), false, false};
        }
    }
    if (!blocker_) {
        note_off_carrier();
        return std::nullopt;
    }
    for (const PushPlan& plan : plans_->all()) {
        store_->move(*plan.actor, plan.start);
    }
    store_->move(*mover_, from);
    store_->crossings().rewind(crossings);
    return blocker_;
}

SCREE_NOINLINE void Push::displace(const Rect& from, Offset motion, std::span<Body* const> agents) {
    start_ = mover_->obstacle();
    motion_ = motion;
    blocker_.reset();
    plans_->reset(from);

    const Rect area = from.swept(motion).grown(0, 1);
    const BoxFilter moved =
        mover_->is_platform() ? BoxFilter::colliding_with(mover_->layers) : options_->pushes;
    store_->world().actors().visit(area, moved, [&](const IndexedBox& box) {
        plan_contact((*store_)[box.id]);
        return true;
    });
    for (const std::uint64_t id : store_->off_carrier()) {
        if (const Body& actor = (*store_)[id];
            actor.carrier == mover_->id && !actor.rect.overlaps(area)) {
            plan_contact(actor);
        }
    }
    for (const Body* const agent : agents) {
        plan_contact(*agent);
    }
    store_->move(*mover_, from.moved(motion));

    if (!plans_->all().empty()) {
        count_move();
        // With no footing the longer axis comes first, so that no direction is special.
        const bool is_sideways_first = !mover_->is_platform() &&
                                       mover_->footing() == Footing::none &&
                                       std::abs(motion.x) > std::abs(motion.y);
        for (const bool is_sideways : {is_sideways_first, !is_sideways_first}) {
            if (is_sideways) {
                run_pass(Pass::sideways, horizontal(motion));
            } else {
                // A floor that slides in under a rider lifts it, even while it sinks.
                run_pass(Pass::vertical, Direction::down);
                run_pass(Pass::vertical, Direction::up);
            }
        }
        run_pass(Pass::follow, Direction::down);
        run_pass(Pass::follow, Direction::up);
    }
}

Carrier Push::latch_carrier(const Body& actor, Direction down) {
    Carrier carrier = store_->carrier_of(actor);
    if (carrier.is_stale(previous_move_, motion_, down)) {
        carrier =
            Carrier::of(find_support(CollisionView(store_->world(), store_->filter_for(actor)),
                                     actor.rect, down),
                        moves_before_);
        store_->set_carrier(actor, carrier);
    }
    return carrier;
}

void Push::plan_contact(const Body& actor) {
    if (!is_moved_by_mover(actor)) {
        return;
    }
    const std::optional<Direction> down = down_of(actor.footing());
    Carrier carrier;
    if (down) {
        // Only a face that comes level with its feet can carry it, or change its support.
        const std::int64_t height = actor.rect.gap_to(start_.rect, *down);
        const std::int64_t end_height = height + along(motion_, *down);
        if (actor.is_off_carrier ||
            (std::min(height, end_height) <= 0 && std::max(height, end_height) >= 0)) {
            carrier = latch_carrier(actor, *down);
        }
    }
    const std::optional<PlatformPush> ride =
        down && mover_->is_platform() ? ride_of(actor, *down) : std::nullopt;
    if (const PlatformPush push =
            ride ? *ride : push_by(start_, motion_, actor.rect, down, carrier);
        !push.is_zero()) {
        (*plans_)[actor].direct = push;
    }
}

std::optional<PlatformPush> Push::ride_of(const Body& actor, Direction down) const {
    const Carrier known = store_->carrier_of(actor);
    const Body* const carrier = known.is_body() && !known.is_stale(previous_move_, motion_, down)
                                    ? store_->find(known.id)
                                    : nullptr;
    if (carrier == nullptr || !carrier->is_platform()) {
        return std::nullopt;
    }
    CollisionFilter others = store_->filter_for(actor);
    others.actors = false;
    others.also_ignore = mover_->id;
    return push_rider(CollisionView(store_->world(), others), start_, motion_, actor.rect, down,
                      carrier->obstacle(), [&](std::uint64_t id) {
                          const Body& other = (*store_)[id];
                          return store_->last_move_of(other) > previous_move_
                                     ? -along({0, store_->details(other).last_dy}, down)
                                     : 0;
                      });
}

void Push::run_pass(Pass pass, Direction way) {
    bool any = false;
    for (PushPlan& plan : plans_->all()) {
        const PlatformPush& direct = plan.direct;
        plan.pushed = pass == Pass::follow ? 0 : along(direct.pushed, way);
        plan.carried = pass == Pass::vertical
                           ? 0
                           : along(pass == Pass::follow ? direct.followed : direct.carried, way);
        plan.lifted = pass == Pass::sideways ? std::abs(direct.lifted.y) : 0;
        plan.made = 0;
        plan.pusher = nullptr;
        any = any || plan.pushed > 0 || plan.carried > 0;
    }
    if (!any) {
        return;
    }
    plan_chains(way);
    if (pass != Pass::vertical) {
        plan_stacks(pass, way);
        lift_stacks(Direction::up);
        lift_stacks(Direction::down);
    }
    move_front_first(way);
    note_shortfalls(way);
}

// From the rearmost on, each pushes those that it would run into.
void Push::plan_chains(Direction way) {
    for (PushPlan& plan : plans_->all()) {
        if (plan.pushed > 0 && !plan.actor->is_agent) {
            plans_->enqueue(plan, opposite(way));
        }
    }
    while (const PushPlan* const link = plans_->dequeue()) {
        const Rect& rect = link->actor->rect;
        const Offset slid = slid_on_terrain(*link, towards(way, link->pushed));
        store_->world().actors().visit(
            rect.swept(slid), link->actor->collides_with, [&](const IndexedBox& box) {
                const Body& next = (*store_)[box.id];
                const std::int64_t gap = rect.gap_to(box.rect, way);
                if (gap >= 0 && may_displace(next) &&
                    time_of_impact(next.obstacle(), rect, slid).is_hit()) {
                    if (PushPlan& plan = (*plans_)[next]; along(slid, way) - gap > plan.pushed) {
                        plan.pushed = along(slid, way) - gap;
                        plan.pusher = link->actor;
                        plans_->enqueue(plan, opposite(way));
                    }
                }
                return true;
            });
    }
}

// What stands on an actor goes as far as that actor does.
void Push::plan_stacks(Pass pass, Direction way) {
    for (PushPlan& plan : plans_->all()) {
        if ((plan.pushed > 0 || plan.carried > 0) && !plan.actor->is_agent) {
            plans_->enqueue(plan, Direction::down);
        }
    }
    while (const PushPlan* const lower = plans_->dequeue()) {
        plan_riders_of(*lower, pass, way);
    }
}

void Push::plan_riders_of(const PushPlan& lower, Pass pass, Direction way) {
    const Body& below = *lower.actor;
    const BoxFilter riders = BoxFilter::colliding_with(below.layers);
    store_->world().actors().visit(below.rect.grown(0, 1), riders, [&](const IndexedBox& box) {
        const Body& rider = (*store_)[box.id];
        const std::optional<Direction> down = down_of(rider.footing());
        if (!down || !lies_on(below.obstacle(), rider.rect, *down) || !may_displace(rider) ||
            (rider.collides_with & below.layers) == 0 ||
            (pass == Pass::follow ? *down != way : latch_carrier(rider, *down).id != below.id)) {
            return true;
        }
        const Offset slid =
            slid_on_terrain(lower, towards(way, std::max(lower.pushed, lower.carried)));
        if (PushPlan& plan = (*plans_)[rider]; along(slid, way) > plan.carried) {
            plan.carried = along(slid, way);
            plan.lifted = pass == Pass::follow ? 0 : std::max(lower.lifted, -along(slid, *down));
            plans_->enqueue(plan, Direction::down);
        }
        return true;
    });
}

// Raises the riders of actors that are about to climb a slope, which they would otherwise block.
void Push::lift_stacks(Direction up) {
    for (PushPlan& plan : plans_->all()) {
        if (plan.lifted > 0 && floor_side(plan.actor->footing()) != up) {
            plans_->enqueue(plan, up);
        }
    }
    while (const PushPlan* const plan = plans_->dequeue()) {
        slide_actor(*plan, towards(up, plan->lifted));
    }
}

void Push::move_front_first(Direction way) {
    for (PushPlan& plan : plans_->all()) {
        if (plan.pushed > 0 || plan.carried > 0) {
            plans_->enqueue(plan, way);
        }
    }
    while (PushPlan* const plan = plans_->dequeue()) {
        plan->made =
            along(slide_actor(*plan, towards(way, std::max(plan->pushed, plan->carried))), way);
    }
}

// An actor that falls short stops an actor's move. A solid crushes it, and all that it is pressed
// against which fell short too.
void Push::note_shortfalls(Direction way) {
    for (PushPlan& plan : plans_->all()) {
        plan.is_crushed = false;
        if (plan.made < plan.pushed) {
            plans_->enqueue(plan, opposite(way));
        }
    }
    while (PushPlan* const plan = plans_->dequeue()) {
        const Body& actor = *plan->actor;
        const std::int64_t shortfall = along(plan->direct.pushed, way) - plan->made;
        if (mover_->type() == BodyType::solid) {
            const Body* const pusher = shortfall > 0 ? nullptr : plan->pusher;
            plan->is_crushed =
                shortfall > 0 || (pusher != nullptr && (*plans_)[*pusher].is_crushed &&
                                  touched_face(pusher->obstacle(), actor.rect));
            if (plan->is_crushed) {
                store_->crush(actor, mover_->id, pusher != nullptr ? pusher->id : 0);
            }
        } else if (shortfall > 0 && !mover_->is_platform()) {
            const std::int64_t free = start_.rect.gap_to(plan->start, way) + plan->made;
            const double fraction = static_cast<double>(std::max<std::int64_t>(free, 0)) /
                                    static_cast<double>(along(motion_, way));
            const SweepHit hit{fraction, actor.obstacle(), face_met_going(way), false, false};
            blocker_ = !blocker_ || hit.precedes(*blocker_) ? hit : *blocker_;
        }
    }
}

void Push::note_off_carrier() {
    for (const PushPlan& plan : plans_->all()) {
        const Body& actor = *plan.actor;
        const Body* const carrier = store_->find(store_->carrier_of(actor).id);
        if (carrier != nullptr &&
            !lies_on(carrier->obstacle(), actor.rect, floor_side(actor.footing()))) {
            store_->mark_off_carrier(actor);
        }
    }
}

SlideRules Push::rules_for(const PushPlan& plan) const {
    const bool is_pushed = plan.pushed > 0;
    const bool is_assisted = is_pushed && mover_->is_platform();
    SlideRules rules =
        SlideRules::of(store_->lattice(), plan.actor->footing(),
                       is_assisted ? MoveOptions{.step_up = options_->step_up,
                                                 .corner_nudge = options_->corner_nudge}
                                   : MoveOptions{});
    rules.is_pushed = is_pushed;
    return rules;
}

SCREE_NOINLINE Offset Push::slid_on_terrain(const PushPlan& plan, Offset motion) const {
    const Body& actor = *plan.actor;
    CollisionFilter filter = store_->filter_for(actor);
    filter.actors = false;
    filter.also_ignore = mover_->id;
    return actor.rect.offset_to(
        slide(CollisionView(store_->world(), filter), actor, actor.rect, motion, rules_for(plan)));
}

SCREE_NOINLINE Offset Push::slide_actor(const PushPlan& plan, Offset motion) {
    const Body& actor = *plan.actor;
    CollisionFilter filter = store_->filter_for(actor);
    // The mover is already at its end, which a fast one reaches ahead of what it pushes.
    filter.also_ignore = plan.pushed > 0 ? mover_->id : 0;
    filter.actors = !actor.is_agent; // It gives way to them in the step.
    Confines confines;
    if (confines.find_in_tiles(store_->world(), actor)) [[unlikely]] {
        filter.added = confines.list();
    }
    const Rect from = actor.rect;
    store_->move(actor,
                 slide(CollisionView(store_->world(), filter), actor, from, motion, rules_for(plan),
                       {.crossings = store_->crossings().listener_for(actor)}));
    return from.offset_to(actor.rect);
}

} // namespace scree::detail
