#include "bodies/body_store.hpp"

#include "hints.hpp"
#include "sweep/overlap.hpp"
#include "terrain/checks.hpp"

#include <algorithm>
#include <string>

namespace scree::detail {
namespace {

/// An edge in steps, on a grid line if it is within rounding of one.
std::int64_t edge_on(const Axis& axis, double coordinate, std::int32_t rounding) {
    const std::int64_t steps = axis.to_steps(coordinate);
    const std::int64_t line = std::llrint(static_cast<double>(steps) / axis.tile()) * axis.tile();
    return std::abs(steps - line) <= rounding ? line : steps;
}

bool has_exact_size(const Lattice& lattice, const Body& body) {
    return body.rect.width() * lattice.x.unit() == wide(body.size.x) &&
           body.rect.height() * lattice.y.unit() == wide(body.size.y);
}

} // namespace

Point BodyStore::rounding_of(Box box) const {
    return {lattice().x.rounding_at(box.position.x, box.size.x),
            lattice().y.rounding_at(box.position.y, box.size.y)};
}

Rect BodyStore::within_world(Box box, std::int64_t x, std::int64_t y, Offset size) const {
    const Rect& world = lattice().world;
    const Point rounding = rounding_of(box);
    const Rect rect{saturate(x), saturate(y), saturate(x + size.x), saturate(y + size.y)};
    if (!world.grown(rounding.x, rounding.y).contains(rect) || size.x > world.width() ||
        size.y > world.height()) {
        fail("the box at " + describe(box.position) + " of size " + describe(box.size) +
             " is not within 16000 tiles of the map's middle");
    }
    return rect.moved(rect.limited_to(world, {0, 0}));
}

Rect BodyStore::actor_rect(Box box) const {
    check_box(box);
    return within_world(box, lattice().x.to_steps(wide(box.position.x)),
                        lattice().y.to_steps(wide(box.position.y)),
                        {lattice().x.size_of(box.size.x), lattice().y.size_of(box.size.y)});
}

// Solids round each edge by itself, so that those which share an edge leave no lip.
Rect BodyStore::edge_rect(Box box) const {
    check_box(box);
    const Point rounding = rounding_of(box);
    const auto edges = [](const Axis& axis, double start, double size, std::int32_t within) {
        const std::int64_t first = edge_on(axis, start, within);
        return std::pair{first,
                         std::max<std::int64_t>(edge_on(axis, start + size, within) - first, 1)};
    };
    const auto x = edges(lattice().x, wide(box.position.x), wide(box.size.x), rounding.x);
    const auto y = edges(lattice().y, wide(box.position.y), wide(box.size.y), rounding.y);
    return within_world(box, x.first, y.first, {x.second, y.second});
}

Rect BodyStore::seat(const Body& actor, Point rounding) const {
    Sight sight = sight_of(actor);
    const Surroundings among_all = surroundings(sight);
    sight.actors = nullptr;
    const Surroundings terrain_alone = surroundings(sight);
    // Other actors are left out where it is well inside one, as thousands may share a spot, and
    // where rounding leaves no room between one and the terrain.
    const Rect interior = actor.rect.grown(-rounding.x, -rounding.y);
    const bool crowded = !interior.is_empty() && is_inside(among_all, interior);
    Rect seated = put_on_surfaces(crowded ? terrain_alone : among_all, actor.rect, rounding);
    if (seated != actor.rect && is_inside(terrain_alone, seated)) {
        seated = put_on_surfaces(terrain_alone, actor.rect, rounding);
    }
    return seated.moved(seated.limited_to(lattice().world, {0, 0}));
}

Body BodyStore::shape(const BodyDef& def, const Body* old) const {
    if (def.type < BodyType::actor || def.type > BodyType::sensor) {
        fail("the body's type is " + std::to_string(static_cast<int>(def.type)) +
             ", which is no BodyType");
    }
    Body body;
    body.id = old != nullptr ? old->id : 0;
    body.size = def.box.size;
    body.layers = def.layers;
    body.collides_with = def.collides_with;
    body.type_bits = static_cast<std::uint8_t>(def.type);
    body.rect = def.type == BodyType::actor ? actor_rect(def.box) : edge_rect(def.box);
    if (old != nullptr) {
        const Box reported = box_of(*old);
        if (reported.position.x == def.box.position.x && reported.size.x == def.box.size.x) {
            body.rect.x0 = old->rect.x0;
            body.rect.x1 = old->rect.x1;
        }
        if (reported.position.y == def.box.position.y && reported.size.y == def.box.size.y) {
            body.rect.y0 = old->rect.y0;
            body.rect.y1 = old->rect.y1;
        }
    }
    if (def.type == BodyType::actor && (old == nullptr || body.rect != old->rect)) {
        body.rect = seat(body, rounding_of(def.box));
    }
    return body;
}

std::uint64_t BodyStore::reserve(std::uint64_t id, const Body& shaped) {
    id = id != 0 ? id : registry.reserve();
    index_of(shaped).reserve(id, shaped.rect);
    const std::size_t slots = std::max<std::size_t>(registry.slots().size(), slot_of(id) + 1);
    reserve_for(user_data_, slots);
    user_data_.resize(std::max(user_data_.size(), slots));
    reserve_for(crushed, crushed.size() + slots);
    reserve_for(unseated_, slots);
    return id;
}

void BodyStore::enter(const Body& body, std::uint64_t user_data) {
    Body& stored = registry[body.id];
    stored = body;
    stored.exact_size = has_exact_size(lattice(), body);
    user_data_[slot_of(body.id)] = user_data;
    index_of(body).insert(body.id, body.rect, body.layers);
}

std::uint64_t BodyStore::add(const Body& shaped, std::uint64_t user_data) {
    reserve(0, shaped);
    Body body = shaped;
    body.id = registry.add().id;
    enter(body, user_data);
    seat_actors_on(body);
    return body.id;
}

void BodyStore::replace(std::uint64_t id, const Body& shaped, std::uint64_t user_data) {
    reserve(id, shaped);
    const Body old = registry[id];
    Body body = shaped;
    body.just_crushed = old.just_crushed;
    body.crusher = old.crusher;
    if (body.rect == old.rect) {
        body.carrier = old.carrier;
        body.carried_frame = old.carried_frame;
    }
    index_of(old).erase(id);
    enter(body, user_data);
    if (body.rect != old.rect) {
        seat_actors_on(body);
    }
}

void BodyStore::revive(const Body& body, std::uint64_t user_data) {
    reserve(body.id, body);
    enter(body, user_data);
    if (body.crusher != 0) {
        crushed.push_back(body.id);
    }
}

void BodyStore::erase(std::uint64_t id) {
    index_of(registry[id]).erase(id);
    registry.erase(id);
}

// An actor within rounding of a new solid is put on it, as if it had been made second.
void BodyStore::seat_actors_on(const Body& solid) {
    if (!solid.is_terrain()) {
        return;
    }
    const Point rounding = rounding_of(box_of(solid));
    const Rect near = solid.rect.grown(rounding.x + 1, rounding.y + 1);
    const Rect deep = solid.rect.grown(-rounding.x, -rounding.y);
    unseated_.clear();
    actors_.visit(near, every_box, [&](const IndexedBox& actor) {
        if (!actor.rect.overlaps(deep) && !touched_face(solid.obstacle(), actor.rect) &&
            (registry[actor.id].collides_with & solid.layers) != 0) {
            unseated_.push_back(actor.id);
        }
        return true;
    });
    std::sort(unseated_.begin(), unseated_.end());
    for (const std::uint64_t id : unseated_) {
        Body& actor = registry[id];
        move(actor, seat(actor, rounding_of(box_of(actor))));
    }
}

void BodyStore::crush(Body& actor, std::uint64_t crusher) {
    if (actor.crusher == 0) {
        crushed.push_back(actor.id);
    }
    actor.crusher = crusher;
    actor.just_crushed = true;
}

BodyDef BodyStore::def_of(const Body& body) const {
    return {box_of(body), body.type(), body.layers, body.collides_with, user_data(body)};
}

// The lattice size is a little off, so the view keeps whichever edge is on a grid line.
SCREE_NOINLINE Vec2 BodyStore::inexact_position(const Body& body) const {
    const auto position = [](const Axis& axis, std::int32_t start, std::int32_t end, double size) {
        const auto on_line = [&](std::int32_t edge) {
            return axis.cell_of(edge) * axis.tile() == edge;
        };
        return axis.to_world(on_line(end) && !on_line(start) ? end - size * axis.steps_per_unit()
                                                             : start);
    };
    return {position(lattice().x, body.rect.x0, body.rect.x1, wide(body.size.x)),
            position(lattice().y, body.rect.y0, body.rect.y1, wide(body.size.y))};
}

} // namespace scree::detail
