#include <scenes/horde.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace scenes {

using scree::Box;
using scree::Vec2;

std::vector<Vec2> enemy_places(const scree::World& world, Box area, std::size_t count,
                               Random& random) {
    const Vec2 last = area.position + area.size - enemy_size;
    std::vector<Vec2> corners;
    while (corners.size() < count) {
        const Vec2 corner{random.uniform(area.position.x, last.x),
                          random.uniform(area.position.y, last.y)};
        if (world.is_free({corner, enemy_size}, {.layers = 0})) {
            corners.push_back(corner);
        }
    }
    return corners;
}

std::vector<Box> free_boxes(const scree::World& world, Box area, std::span<const Vec2> sizes,
                            std::size_t count, Random& random) {
    std::vector<Box> boxes;
    while (boxes.size() < count) {
        const Vec2 size = sizes[boxes.size() % sizes.size()];
        const Vec2 room = area.size - size;
        const Vec2 offset{random.uniform(0, room.x), random.uniform(0, room.y)};
        if (const Box box{area.position + offset, size}; world.is_free(box)) {
            boxes.push_back(box);
        }
    }
    return boxes;
}

Box horde_area(const scree::TileMap& tiles, Vec2 center, std::size_t count) {
    const Vec2 size = tiles.tile_size() * std::sqrt(1.5F * static_cast<float>(count));
    return {center - size / 2, size};
}

std::vector<scree::BodyId> add_agent_horde(scree::World& world, std::span<const Box> boxes,
                                           scree::GoalId goal) {
    std::map<Vec2, scree::AgentKindId> kinds;
    std::vector<scree::AgentDef> defs;
    defs.reserve(boxes.size());
    for (const Box box : boxes) {
        scree::AgentKindId& kind = kinds[box.size];
        if (!kind) {
            kind = world.add_agent_kind(
                {.size = box.size, .speed = seek_speed, .layers = enemy_layer});
        }
        defs.push_back({.center = box.center(), .kind = kind, .goal = goal});
    }
    std::vector<scree::BodyId> ids(defs.size());
    world.add_agents(defs, ids);
    return ids;
}

Horde::Horde(scree::World& world, std::span<const Vec2> corners) {
    for (const Vec2 corner : corners) {
        add(world, {corner, enemy_size}, ~enemy_layer);
    }
}

Horde::Horde(scree::World& world, std::span<const Box> boxes, scree::Layers collides_with) {
    for (const Box box : boxes) {
        add(world, box, collides_with);
    }
}

void Horde::add(scree::World& world, Box box, scree::Layers collides_with) {
    bodies_.push_back(world.add_body({.box = box,
                                      .layers = enemy_layer,
                                      .collides_with = collides_with,
                                      .footing = scree::Footing::none}));
    motions_.emplace_back();
    places_.push_back({box.position});
}

void Horde::move(scree::World& world, Vec2 target) {
    const Vec2 goal = target - enemy_size / 2;
    for (std::size_t index = 0; index < places_.size(); ++index) {
        const Vec2 way = goal - places_[index].position;
        const float distance = std::sqrt(way.x * way.x + way.y * way.y);
        motions_[index] = way * (seek_speed * dt / std::max(distance, 1.0F));
    }
    world.separate_bodies(enemy_layer, max_push);
    world.move_bodies(bodies_, motions_, places_);
}

std::vector<scree::ItemDef> random_shots(const scree::TileMap& tiles, scree::ItemKindId kind,
                                         std::size_t count, Random& random) {
    std::vector<scree::ItemDef> shots;
    while (shots.size() < count) {
        // A point of a ring gives a direction with the same bits everywhere, which a sine would
        // not.
        const Vec2 way{random.uniform(-1, 1), random.uniform(-1, 1)};
        if (const float length = std::sqrt(way.x * way.x + way.y * way.y);
            length > 0.1F && length <= 1) {
            shots.push_back({tiles.box_of(random_free_cell(tiles, random)).center(),
                             way * (shot_speed / length), kind});
        }
    }
    return shots;
}

ShotSupply::ShotSupply(scree::World& world, std::span<const Vec2> sizes, std::size_t count,
                       Random& random)
    : shots_(random_shots(world.tiles(), {}, 2 * count, random)) {
    for (std::size_t first = 0; first < sizes.size(); ++first) {
        const scree::ItemKindId kind = world.add_item_kind({.size = sizes[first],
                                                            .gravity_scale = 0,
                                                            .hits = enemy_layer,
                                                            .on_terrain = scree::Impact::end});
        for (std::size_t i = first; i < shots_.size(); i += sizes.size()) {
            shots_[i].kind = kind;
        }
    }
}

void ShotSupply::use_kind(scree::ItemKindId kind) {
    for (scree::ItemDef& shot : shots_) {
        shot.kind = kind;
    }
}

std::span<const scree::ItemDef> ShotSupply::take(std::size_t count) {
    taken_ = taken_ + count <= shots_.size() ? taken_ + count : count;
    return std::span(shots_).subspan(taken_ - count, count);
}

} // namespace scenes
