#include "bodies/body_store.hpp"

#include "base/checks.hpp"
#include "bodies/placement.hpp"
#include "collision/overlap.hpp"

#include <algorithm>

namespace scree::detail {

void BodyStore::reserve(const Body& body) {
    world_->boxes(body.type()).reserve(body.id, body.rect);
    grow_to_hold(user_data_, slot_of(body.id));
    grow_to_hold(live_ids_, slot_of(body.id));
    reserve_for(crushed_, crushed_.size() + user_data_.size());
    reserve_for(to_snap_, user_data_.size());
}

void BodyStore::insert(const Body& body, std::uint64_t user_data) {
    Body& stored = bodies_[body.id];
    stored = body;
    stored.exact_size = has_exact_size(lattice(), body);
    user_data_[slot_of(body.id)] = user_data;
    live_ids_[slot_of(body.id)] = body.id;
    world_->boxes(body.type()).insert(body.id, body.rect, body.layers);
}

std::uint64_t BodyStore::add(const Body& fresh, std::uint64_t user_data) {
    Body body = fresh;
    body.id = bodies_.next_id();
    reserve(body);
    bodies_.add();
    insert(body, user_data);
    snap_actors_to(body);
    return body.id;
}

void BodyStore::replace(const Body& changed, std::uint64_t user_data) {
    Body body = changed;
    reserve(body);
    const Body old = bodies_[body.id];
    body.just_crushed = old.just_crushed;
    body.crusher = old.crusher;
    if (body.rect == old.rect) {
        body.carrier = old.carrier;
        body.carried_frame = old.carried_frame;
    }
    if (body.rect != old.rect || body.type() != old.type()) {
        world_->platform_moves().erase(body.id);
    }
    world_->boxes(old.type()).erase(body.id);
    insert(body, user_data);
    if (body.rect != old.rect) {
        snap_actors_to(body);
    }
}

void BodyStore::move_platform(const Body& platform, Offset motion) {
    world_->platform_moves().add({platform.obstacle(), motion});
    move(platform, platform.rect.moved(motion));
}

void BodyStore::erase(std::uint64_t id) {
    world_->platform_moves().erase(id);
    world_->boxes(bodies_[id].type()).erase(id);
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
    world_->actors().visit(near, every_box, [&](const IndexedBox& actor) {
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

void BodyStore::crush(const Body& actor, std::uint64_t crusher) {
    if (actor.crusher == 0) {
        crushed_.push_back(actor.id);
    }
    bodies_[actor.id].crusher = crusher;
    bodies_[actor.id].just_crushed = true;
}

void BodyStore::save(ByteWriter& out) const {
    bodies_.save(out, [&](const Body& body) {
        out(body.type_bits, body.rect, body.size, body.layers, body.collides_with, user_data(body),
            carrier_of(body), body.crusher);
        out.flag(body.just_crushed);
        const PlatformMove* const move = world_->platform_moves().find(body.id);
        out((move != nullptr ? move->start.rect : body.rect).corner());
    });
}

Status BodyStore::load(ByteReader& in) {
    return bodies_.load(in, [&](const Body& slot) { return load_body(in, slot.id); });
}

Status BodyStore::load_body(ByteReader& in, std::uint64_t id) {
    const Rect& world = lattice().world;
    Body body;
    body.id = id;
    std::uint64_t user_data = 0;
    in(body.type_bits, body.rect, body.size, body.layers, body.collides_with, user_data,
       body.carrier, body.crusher);
    in.flag(body.just_crushed);
    const auto start = in.get<Point>();
    SCREE_TRY(in.expect(body.type() <= BodyType::sensor, "a body has an unknown type"));
    SCREE_TRY(in.expect(!body.rect.is_empty() && body.rect.clipped(world) == body.rect,
                        "a body is outside the world"));
    SCREE_TRY(in.expect(body.crusher != 0 || !body.just_crushed, "a body is crushed by nothing"));
    SCREE_TRY(check_size("a saved body's size", body.size));
    reserve(body);
    insert(body, user_data);
    if (body.crusher != 0) {
        crushed_.push_back(id);
    }

    const Offset back{std::int64_t{start.x} - body.rect.x0, std::int64_t{start.y} - body.rect.y0};
    if (!back.is_zero()) {
        SCREE_TRY(in.expect(body.is_platform() && world.contains(body.rect.moved_far(back)),
                            "a body has made an impossible move"));
        body.rect = body.rect.moved(back);
        world_->platform_moves().add({body.obstacle(), {-back.x, -back.y}});
    }
    return {};
}

} // namespace scree::detail
