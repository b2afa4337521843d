// scree and Box2D 3.1 in one game. The player rolls a barrel along, and then shoots it away.

#include <box2d/box2d.h>
#include <scree/scree.hpp>

#include <cstdio>

namespace {

constexpr float dt = 1.0F / 60;
constexpr scree::Layers barrel_layer = 2;

constexpr float units_a_metre = 16;

b2Vec2 to_box2d(scree::Vec2 v) {
    return {v.x / units_a_metre, v.y / units_a_metre};
}

scree::Vec2 to_scree(b2Vec2 v) {
    return {v.x * units_a_metre, v.y * units_a_metre};
}

b2WorldId make_rigid_world(const scree::World& world) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_box2d(world.gravity()); // So y points down in both.
    return b2CreateWorld(&def);
}

b2BodyId add_rigid_body(b2WorldId rigid, b2BodyType type, scree::Vec2 center) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = type;
    def.position = to_box2d(center);
    return b2CreateBody(rigid, &def);
}

b2BodyId add_rigid_box(b2WorldId rigid, b2BodyType type, scree::Box box) {
    const b2BodyId body = add_rigid_body(rigid, type, box.center());
    const b2Vec2 half = to_box2d(box.size / 2);
    const b2Polygon polygon = b2MakeBox(half.x, half.y);
    const b2ShapeDef shape = b2DefaultShapeDef();
    b2CreatePolygonShape(body, &shape, &polygon);
    return body;
}

// One box for each run of solid tiles in a row, so that a floor has no seams to catch on.
void copy_tiles(const scree::TileMap& tiles, b2WorldId rigid) {
    const auto [first, width, height] = tiles.bounds();
    for (int row = first.row; row < first.row + height; ++row) {
        int run = 0;
        for (int column = first.column; column <= first.column + width; ++column) {
            if (tiles.get({column, row}).shape() == scree::Tile::Shape::solid) {
                ++run;
            } else if (run > 0) {
                scree::Box box = tiles.box_of({column - run, row});
                box.size.x *= static_cast<float>(run);
                add_rigid_box(rigid, b2_staticBody, box);
                run = 0;
            }
        }
    }
}

// One thing of the game, as each engine knows it.
struct Twins {
    scree::BodyId box;
    b2BodyId rigid;
};

Twins add_player(scree::World& world, b2WorldId rigid, scree::Box box) {
    return {world.add_body({.box = box}), add_rigid_box(rigid, b2_kinematicBody, box)};
}

Twins add_barrel(scree::World& world, b2WorldId rigid, scree::Box box) {
    const b2BodyId body = add_rigid_body(rigid, b2_dynamicBody, box.center());
    const b2Circle circle{{0, 0}, to_box2d(box.size / 2).x};
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.rollingResistance = 0.2F;
    b2CreateCircleShape(body, &shape, &circle);
    return {world.add_body({.box = box, .type = scree::BodyType::sensor, .layers = barrel_layer}),
            body};
}

void play_frame(scree::World& world, b2WorldId rigid, Twins player, Twins barrel, float run) {
    // scree moves the player, and its twin follows.
    const scree::Vec2 goal = world.move_body(player.box, {run, 4}).box.center();
    const b2Vec2 way = to_box2d(goal) - b2Body_GetPosition(player.rigid);
    b2Body_SetLinearVelocity(player.rigid, (1 / dt) * way);

    // Box2D moves the barrel, and its twin follows.
    b2World_Step(rigid, dt, 4);
    const scree::Vec2 before = world.body(barrel.box).value().box.center();
    world.move_body(barrel.box, to_scree(b2Body_GetPosition(barrel.rigid)) - before);

    // A shot that hits the twin pushes the barrel.
    world.step(dt);
    for (const scree::ItemHit& hit : world.item_hits()) {
        if (hit.body == barrel.box) {
            constexpr float shot_mass = 0.5F;
            b2Body_ApplyLinearImpulse(barrel.rigid, shot_mass * to_box2d(hit.velocity),
                                      to_box2d(hit.center), true);
        }
    }
}

} // namespace

int main() {
    scree::TileMap map({{0, 0}, 60, 4}, {16, 16});
    map.fill({{0, 3}, 60, 1}, scree::Tile::solid());
    scree::World world(map);
    const b2WorldId rigid = make_rigid_world(world);
    copy_tiles(world.tiles(), rigid);
    const Twins player = add_player(world, rigid, {{16, 20}, {12, 28}});
    const Twins barrel = add_barrel(world, rigid, {{48, 0}, {16, 16}});

    const auto play = [&](int frames, float run) {
        for (int frame = 0; frame < frames; ++frame) {
            play_frame(world, rigid, player, barrel, run);
        }
        return world.body(barrel.box).value().box.center();
    };
    play(60, 1);
    const scree::Vec2 rolled = play(120, 0);
    const scree::ItemKindId shot = world.add_item_kind({.gravity_scale = 0, .hits = barrel_layer});
    world.add_item({.center = {82, 40}, .velocity = {600, 0}, .kind = shot});
    const scree::Vec2 shot_to = play(120, 0);
    b2DestroyWorld(rigid);

    std::printf("the barrel was rolled to %.0f, and shot to %.0f\n", static_cast<double>(rolled.x),
                static_cast<double>(shot_to.x));
    const bool is_on_floor = shot_to.y > 39 && shot_to.y < 41;
    return rolled.x > 90 && shot_to.x > rolled.x + 32 && is_on_floor ? 0 : 1;
}
