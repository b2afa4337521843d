// A lift carries a player up to the level's exit, which is a sensor.

#include <scree/scree.hpp>

#include <algorithm>
#include <cstdio>

namespace {

scree::BodyId add_lift(scree::World& world) {
    return world.add_body({.box = {{16, 160}, {32, 8}}, .type = scree::BodyType::solid});
}

void raise_lift(scree::World& world, scree::BodyId lift, float dt) {
    const float top = world.body(lift).value().box.position.y;
    world.move_body(lift, {0, std::max(-60 * dt, 48 - top)}); // It stops at y = 48.
}

scree::BodyId add_exit(scree::World& world) {
    return world.add_body({.box = {{16, 0}, {32, 32}}, .type = scree::BodyType::sensor});
}

bool has_entered(const scree::World& world, scree::BodyId actor, scree::BodyId sensor) {
    return std::ranges::any_of(world.body_events(), [&](const scree::BodyEvent& event) {
        return event.type == scree::BodyEvent::Type::entered && event.body == actor &&
               event.other == sensor;
    });
}

} // namespace

int main() {
    constexpr float dt = 1.0F / 60;
    scree::World world(scree::TileMap({.first = {0, 0}, .width = 4, .height = 12}, {16, 16}));
    const scree::BodyId player = world.add_body({.box = {{24, 132}, {12, 28}}});
    const scree::BodyId lift = add_lift(world);
    const scree::BodyId finish = add_exit(world);

    for (int frame = 0; frame < 200; ++frame) {
        world.move_body(player, {0, 4});
        raise_lift(world, lift, dt);
        world.step(dt);
        if (has_entered(world, player, finish)) {
            std::printf("the player reached the exit in frame %d\n", frame);
            return 0;
        }
    }
    std::puts("the player never reached the exit");
    return 1;
}
