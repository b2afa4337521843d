#include "bodies/body_store.hpp"

#include "bodies/placement.hpp"
#include "collision/overlap.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

/// Only actors are searched by what they collide with, so the others need not be grouped by it.
Layers stoppers_of(const Body& body) {
    return body.type() == BodyType::actor ? body.collides_with : 0;
}

} // namespace

void BodyStore::reserve(const Body& body) {
    world_->boxes(body.type()).reserve(body.id, body.rect, 1, body.layers, stoppers_of(body));
    if (body.is_swept_sensor()) {
        crossings_.sensors().reserve(body.id, body.rect, 1, body.collides_with);
    }
    grow_to_hold(details_, slot_of(body.id));
    grow_to_hold(user_data_, slot_of(body.id));
    grow_to_hold(live_ids_, slot_of(body.id));
    if (body.is_swept_sensor() || crossings_.sensors().size() > 0) {
        crossings_.starts().reserve(details_.size());
    }
    world_->paths().starts().reserve(details_.size());
    reserve_for(crushed_, crushed_.size() + details_.size());
    reserve_for(to_snap_, details_.size());
}

void BodyStore::insert(const Body& body, const BodyDetails& kept, std::uint64_t user_data) {
    Body& stored = bodies_[body.id];
    stored = body;
    stored.exact_size = has_exact_size(lattice(), body);
    stored.is_dropping = kept.passed != PassedBodies{};
    details_[slot_of(body.id)] = kept;
    user_data_[slot_of(body.id)] = user_data;
    live_ids_[slot_of(body.id)] = body.id;
    world_->boxes(body.type()).insert(body.id, body.rect, body.layers, stoppers_of(body));
    if (body.is_swept_sensor()) {
        crossings_.sensors().insert(body.id, body.rect, body.collides_with);
    }
}

void BodyStore::erase_boxes(const Body& body) {
    world_->boxes(body.type()).erase(body.id);
    if (body.is_swept_sensor()) {
        crossings_.sensors().erase(body.id);
    }
}

std::uint64_t BodyStore::add(const Body& fresh, std::uint64_t user_data) {
    reserve(fresh);
    bodies_.add();
    insert(fresh, {}, user_data);
    snap_actors_to(fresh);
    return fresh.id;
}

void BodyStore::replace(const Body& changed, std::uint64_t user_data) {
    Body body = changed;
    reserve(body);
    const Body old = bodies_[body.id];
    body.just_crushed = old.just_crushed;
    body.crusher = old.crusher;
    body.is_off_carrier = old.is_off_carrier;
    BodyDetails kept = details(old);
    if (body.rect == old.rect && body.type() == old.type() && body.footing() == old.footing()) {
        body.carrier = old.carrier;
        body.carrier_since = old.carrier_since;
        body.ignores_one_way = old.ignores_one_way;
    } else {
        kept.passed = {};
        kept.remainder = {};
    }
    const bool is_resized = body.rect.contains(old.rect) != old.rect.contains(body.rect);
    if (body.rect != old.rect && old.is_swept_sensor() && body.is_swept_sensor()) {
        crossings_.note_teleport(old, body.rect, *world_);
    } else if ((body.rect != old.rect && !is_resized) || body.type() != old.type() ||
               body.is_swept_sensor() != old.is_swept_sensor()) {
        crossings_.starts().forget(body.id);
    } else if (const Point* const start = world_->paths().starts().find(body.id);
               is_resized && start != nullptr && crossings_.listener_for(old) != nullptr) {
        crossings_.starts().note(body.id, *start); // A rider that crouches has still travelled.
    }
    if (body.rect != old.rect) {
        world_->paths().starts().forget(body.id);
    }
    world_->paths().note_path(body.id, body.layers, body.rect.corner());
    erase_boxes(old);
    insert(body, kept, user_data);
    if (body.rect != old.rect) {
        snap_actors_to(body);
    }
}

void BodyStore::erase(std::uint64_t id) {
    erase_boxes(bodies_[id]);
    crossings_.starts().forget(id);
    world_->paths().starts().forget(id);
    live_ids_[slot_of(id)] = 0;
    bodies_.erase(id);
}

// An actor within rounding of a new platform is put on it, as if it had been made second.
void BodyStore::snap_actors_to(const Body& platform) {
    if (!platform.is_platform()) {
        return;
    }
    const Point rounding = lattice().rounding_of(box_of(lattice(), platform));
    const Rect near = platform.rect.grown(rounding.x + 1, rounding.y + 1);
    const Rect deep = platform.rect.grown(-rounding.x, -rounding.y);
    to_snap_.clear();
    world_->actors().visit(
        near, BoxFilter::colliding_with(platform.layers), [&](const IndexedBox& actor) {
            if (!actor.rect.overlaps(deep) && !touched_face(platform.obstacle(), actor.rect) &&
                (bodies_[actor.id].collides_with & platform.layers) != 0) {
                to_snap_.push_back(actor.id);
            }
            return true;
        });
    std::sort(to_snap_.begin(), to_snap_.end());
    for (const std::uint64_t id : to_snap_) {
        const Body& actor = bodies_[id];
        move(actor, snap_actor(*world_, actor, lattice().rounding_of(box_of(lattice(), actor))));
    }
}

void BodyStore::reserve_off_carrier() {
    std::erase_if(off_carrier_, [&](std::uint64_t id) { return !bodies_.contains(id); });
    reserve_for(off_carrier_, off_carrier_.size() + world_->actors().size());
}

void BodyStore::mark_off_carrier(const Body& actor) {
    if (!actor.is_off_carrier && !actor.is_agent) {
        off_carrier_.push_back(actor.id);
    }
    own(actor).is_off_carrier = true;
}

void BodyStore::forget_moves() {
    for (const std::uint64_t id : off_carrier_) {
        if (bodies_.contains(id)) {
            bodies_[id].is_off_carrier = false;
        }
    }
    off_carrier_.clear();
    crossings_.clear();
    world_->paths().clear();
    frame_start_ = ++clock_;
}

void BodyStore::crush(const Body& actor, std::uint64_t solid, std::uint64_t through) {
    if (!actor.is_agent) {
        if (actor.crusher == 0) {
            crushed_.push_back(actor.id);
        }
        details_[slot_of(actor.id)].crushed_through = through;
    }
    own(actor).crusher = solid;
    own(actor).just_crushed = true;
}

// It follows the chain of pressed actors back to one that a solid is in. That is the solid which
// trapped it, or else the oldest, since several may have.
SCREE_NOINLINE std::uint64_t BodyStore::find_crusher(const Body& actor) const {
    const Body* link = &actor;
    for (std::size_t links = 0;
         links <= crushed_.size() && link->crusher != 0 && link->type() == BodyType::actor;
         ++links) {
        std::uint64_t found = 0;
        world_->solids().visit(link->rect, link->collides_with, [&](const IndexedBox& solid) {
            found = found == 0 || solid.id == link->crusher ? solid.id : std::min(found, solid.id);
            return solid.id != link->crusher;
        });
        const Body* const next = link->is_agent ? nullptr : find(details(*link).crushed_through);
        if (found != 0 || next == nullptr || !touched_face(next->obstacle(), link->rect)) {
            return found;
        }
        link = next;
    }
    return 0;
}

Status BodyStore::check_scroll(Offset by) const {
    constexpr const char* too_far = " over 16000 tiles from the map's middle";
    for (const Body& body : slots()) {
        if (body.id != 0 && !lattice().world.contains(body.rect.moved_far(by))) {
            return Status::failure("the scroll would take body " + std::to_string(body.id) +
                                   too_far);
        }
    }
    return world_->platform_moves().can_scroll(by, lattice().world)
               ? Status{}
               : Status::failure(
                     std::string("the scroll would take a platform's move since the last step") +
                     too_far);
}

void BodyStore::scroll(Offset by) {
    for (const Body& body : slots()) {
        if (body.id != 0) {
            bodies_[body.id].rect = body.rect.moved(by);
        }
    }
    crossings_.scroll(by);
}

} // namespace scree::detail
