// Four weapons, each in a room of its own. Each must do what the manual says of it.

#include <scree/scree.hpp>

#include <cmath>
#include <cstddef>
#include <numbers>

namespace {

using scree::Vec2;

constexpr scree::Layers enemy_layer = 2;
constexpr Vec2 here{320, 160};

/// A closed room of 640 × 320.
scree::World room() {
    scree::TileMap tiles({{0, 0}, 40, 20}, {16, 16});
    tiles.fill(tiles.bounds(), scree::Tile::solid());
    tiles.fill({{1, 1}, 38, 18}, scree::Tile{});
    return scree::World(tiles, {.gravity = {0, 900}});
}

scree::BodyId add_enemy(scree::World& world, scree::Box box) {
    return world.add_body({.box = box, .layers = enemy_layer});
}

/// Returns how often `body` was hit. An empty id counts the hits on tiles.
std::size_t play(scree::World& world, int frames, scree::BodyId body = {}) {
    std::size_t hits = 0;
    for (int frame = 0; frame < frames; ++frame) {
        world.step(1.0F / 60);
        for (const scree::ItemHit& hit : world.item_hits()) {
            hits += hit.body == body ? 1U : 0U;
        }
    }
    return hits;
}

bool ring_spirals_out_to_the_walls() {
    scree::World world = room();
    const scree::ItemKindId petal = world.add_item_kind({
        .gravity_scale = 0,
        .on_terrain = scree::Impact::end,
        .acceleration = 120,
        .max_speed = 400,
        .turn_rate = 1,
    });
    for (int i = 0; i < 24; ++i) {
        const float angle = static_cast<float>(i) * std::numbers::pi_v<float> / 12;
        const Vec2 velocity = Vec2{std::cos(angle), std::sin(angle)} * 60;
        world.add_item({.center = here, .velocity = velocity, .kind = petal});
    }
    return play(world, 600) == 24 && world.item_count() == 0;
}

bool missile_turns_round() {
    scree::World world = room();
    const scree::BodyId enemy = add_enemy(world, {{150, 100}, {12, 12}});
    const scree::ItemKindId missile = world.add_item_kind({
        .gravity_scale = 0,
        .lifetime = 5,
        .hits = enemy_layer,
        .on_terrain = scree::Impact::end,
        .turn_rate = 4,
        .homing_range = 400,
    });
    world.add_item({.center = here, .velocity = {200, 0}, .kind = missile});
    return play(world, 300, enemy) == 1;
}

bool arrow_sticks_until_the_wall_goes() {
    scree::World world = room();
    const scree::ItemKindId arrow =
        world.add_item_kind({.hits = enemy_layer, .on_terrain = scree::Impact::stick});
    const scree::ItemId id =
        world.add_item({.center = here, .velocity = {900, -150}, .kind = arrow});
    const bool stuck = play(world, 120) == 1 && world.item(id).value().center.y < 200;

    world.fill_tiles({{39, 1}, 1, 18}, scree::Tile{});
    play(world, 120);
    return stuck && world.item(id).value().center.y > 300;
}

bool grenade_bounces_and_bursts() {
    scree::World world = room();
    const scree::BodyId enemy = add_enemy(world, {{400, 144}, {32, 160}});
    const scree::ItemKindId grenade = world.add_item_kind({
        .bounce = 0.5F,
        .friction = 0.9F,
        .lifetime = 2,
        .hits = enemy_layer,
        .bounces_off_bodies = true,
    });
    world.add_item({.center = here, .velocity = {200, -100}, .kind = grenade});
    for (int coin = 0; coin < 36; ++coin) {
        world.add_item({.center = {32 + 16 * static_cast<float>(coin), 302}});
    }
    bool bounced = false;
    for (int frame = 0; frame < 180 && world.item_count() == 37; ++frame) {
        bounced = play(world, 1, enemy) > 0 || bounced;
        for (const scree::ItemEvent& event : world.item_events()) {
            if (event.kind == grenade && event.type == scree::ItemEvent::Type::expired) {
                world.blast_items(event.center, 80, 300, {.in_sight = true});
            }
        }
    }
    return bounced && world.awake_item_count() > 0;
}

} // namespace

int main() {
    const bool all_work = ring_spirals_out_to_the_walls() && missile_turns_round() &&
                          arrow_sticks_until_the_wall_goes() && grenade_bounces_and_bursts();
    return all_work ? 0 : 1;
}
