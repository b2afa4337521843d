// World's own calls, under their names in C. Every call that changes a world is here, even the few
// that no node makes, so that the recorded game of the other bindings can be played in Godot too.

#include "native.hpp"

namespace scree::godot {
namespace {

template <class Id> bool remove_one(World& world, Id id) {
    return world.remove(id);
}

/// The layout that actor_link.gd reads. It is flat because a move is a game's commonest call.
Array move_actor(World& world, BodyId id, Vec2 motion, Vec2 velocity, const MoveOptions& options) {
    const MoveResult moved = world.move_body(id, motion, options);
    const int flags = (moved.on_floor ? 1 : 0) | (moved.on_ceiling ? 2 : 0) |
                      (moved.on_left_wall ? 4 : 0) | (moved.on_right_wall ? 8 : 0);
    const bool is_on_tile = moved.on_floor && !moved.floor.body;
    const float belt_speed = is_on_tile ? world.material(moved.floor.tile.tag()).surface_speed : 0;

    Array result;
    result.resize(4 + 5 * (1 + moved.contacts.size()));
    std::size_t next = 0;
    const auto append = [&](const auto&... values) { ((result[next++] = write(values)), ...); };
    const auto append_contact = [&](const Contact& contact) {
        append(contact.point, contact.normal, contact.body, contact.cell, contact.fraction);
    };
    append(moved.box.center(), clip_velocity(velocity, moved), flags, belt_speed);
    append_contact(moved.floor);
    std::ranges::for_each(moved.contacts, append_contact);
    return result;
}

void add_terrain_calls(Methods& methods) {
    methods.add("extent", &World::extent);
    methods.add("gravity", &World::gravity);
    methods.add("set_gravity", &World::set_gravity);
    methods.add("bounds", [](World& world) { return world.tiles().bounds(); });
    methods.add("tile_size", [](World& world) { return world.tiles().tile_size(); });
    methods.add("cell_at", [](World& world, Vec2 point) { return world.tiles().cell_at(point); });
    methods.add("tile", [](World& world, Cell cell) { return world.tiles().get(cell); });
    methods.add("set_tile", &World::set_tile);
    methods.add("fill_tiles", &World::fill_tiles);
    methods.add("set_tiles", &World::set_tiles);
    methods.add("set_material", &World::set_material);
    methods.add("scroll", &World::scroll);
}

void add_item_calls(Methods& methods) {
    methods.add("add_item_kind", &World::add_item_kind);
    methods.add("item_kind", &World::item_kind);
    methods.add("add_item", &World::add_item);
    methods.add("add_items",
                [](World& world, std::span<const ItemDef> defs) { world.add_items(defs); });
    methods.add("set_item", &World::set_item);
    methods.add("set_item_velocities", &World::set_item_velocities);
    methods.add("set_item_user_data", &World::set_item_user_data);
    methods.add("remove_item", remove_one<ItemId>);
    methods.add("release_item", &World::release_item);
    methods.add("blast_items", &World::blast_items);

    methods.add("add_magnet", &World::add_magnet);
    methods.add("set_magnet", &World::set_magnet);
    methods.add("set_magnet_center", &World::set_magnet_center);
    methods.add("remove_magnet", remove_one<MagnetId>);
}

void add_body_calls(Methods& methods) {
    methods.add("add_body", &World::add_body);
    methods.add("set_body", &World::set_body);
    methods.add("set_body_user_data", &World::set_body_user_data);
    methods.add("remove_body", remove_one<BodyId>);
    methods.add("body_center", [](World& world, BodyId id) {
        const std::optional<BodyDef> body = world.body(id);
        return body ? body->box.center() : Vec2{forever, forever};
    });
    methods.add("place_body", [](World& world, BodyId id, Vec2 center) {
        BodyDef def = world.body(id).value();
        def.box.position = center - def.box.size / 2;
        world.set_body(id, def);
    });
    methods.add("move_body", move_actor);
    methods.add("move_bodies",
                [](World& world, std::span<const BodyId> ids, std::span<const Vec2> motions,
                   const MoveOptions& options) { world.move_bodies(ids, motions, {}, options); });
    methods.add("separate_bodies", &World::separate_bodies);
}

void add_agent_calls(Methods& methods) {
    methods.add("add_agent_kind", &World::add_agent_kind);
    methods.add("agent_kind", &World::agent_kind);
    methods.add("add_agent", &World::add_agent);
    methods.add("add_agents",
                [](World& world, std::span<const AgentDef> defs) { world.add_agents(defs); });
    methods.add("set_agent", &World::set_agent);
    methods.add("steer_agents", &World::steer_agents);
    methods.add("push_agents", &World::push_agents);
    methods.add("kind_of_agent", [](World& world, BodyId id) {
        return world.agent(id).value_or(AgentState{}).kind;
    });
    methods.add("is_agent_on_floor", [](World& world, BodyId id) {
        return world.agent(id).value_or(AgentState{}).on_floor;
    });

    methods.add("add_goal", &World::add_goal);
    methods.add("set_goal_center", &World::set_goal_center);
    methods.add("remove_goal", remove_one<GoalId>);
}

/// A negative `max_count` is no limit.
std::span<const BodyId> find_bodies(Native& native, Vec2 center, float range, bool in_sight,
                                    Layers layers, std::int64_t max_count) {
    const auto most = static_cast<std::size_t>(max_count);
    std::vector<BodyId>& found = native.scratch.found;
    for (;; found.resize(2 * found.size())) {
        const std::span room = std::span(found).first(std::min(found.size(), most));
        const std::size_t count =
            native.world.find_bodies({center, range, in_sight}, {.ids = room}, {.layers = layers});
        if (count < found.size()) {
            return room.first(count);
        }
    }
}

std::vector<BodyId> bodies_in(World& world, Box area, const Filter& filter) {
    std::vector<BodyId> ids;
    const auto keep = [&](BodyId id) { ids.push_back(id); };
    world.for_each_body(area, keep, filter);
    return ids;
}

Dictionary or_empty(const std::optional<CastHit>& hit) {
    return hit ? Dictionary(write(*hit)) : Dictionary();
}

void add_queries(Methods& methods) {
    methods.add("cast_ray", [](World& world, Vec2 from, Vec2 motion, const Filter& filter) {
        return or_empty(world.cast_ray(from, motion, filter));
    });
    methods.add("cast_box", [](World& world, Box box, Vec2 motion, const Filter& filter) {
        return or_empty(world.cast_box(box, motion, filter));
    });
    methods.add("is_free", &World::is_free);
    methods.add("touches", &World::touches);
    methods.add("find_bodies", find_bodies);
    methods.add("bodies_in", bodies_in);
    methods.add("agents_in", [](World& world, Box area, const Filter& filter) {
        std::vector<BodyId> ids = bodies_in(world, area, filter);
        std::erase_if(ids, [&](BodyId id) { return !world.agent(id); });
        return ids;
    });
}

/// A snapshot is a number, from 1. A released one's memory serves the next.
void add_snapshot_calls(Methods& methods) {
    methods.add("take_snapshot", [](Native& native) {
        if (native.spare_snapshots.empty()) {
            native.snapshots.emplace_back();
            native.spare_snapshots.push_back(native.snapshots.size());
        }
        const std::size_t number = native.spare_snapshots.back();
        native.world.take_snapshot(native.snapshots.at(number - 1));
        native.spare_snapshots.pop_back();
        return number;
    });
    methods.add("rewind", [](Native& native, std::size_t number) {
        native.world.rewind(native.snapshots.at(number - 1));
    });
    methods.add("release_snapshot", [](Native& native, std::size_t number) {
        native.spare_snapshots.push_back(number);
    });
}

} // namespace

void add_world_calls(Methods& methods) {
    methods.add("step", &World::step);
    methods.add("state_hash", &World::state_hash);
    methods.add("save", [](World& world) {
        std::vector<std::byte> bytes;
        world.save(bytes);
        return bytes;
    });
    methods.add("restore", &World::restore);
    add_terrain_calls(methods);
    add_item_calls(methods);
    add_body_calls(methods);
    add_agent_calls(methods);
    add_queries(methods);
    add_snapshot_calls(methods);
}

} // namespace scree::godot
