// A top-down controller, and a walk along a diagonal wall and out through a door.

#include <scree/scree.hpp>

#include <algorithm>
#include <cstdio>

namespace {

scree::BodyId add_hero(scree::World& world, scree::Vec2 position) {
    return world.add_body({.box = {position, {14, 14}}, .footing = scree::Footing::none});
}

// Each part of `stick` is from -1 to 1.
scree::MoveResult walk(scree::World& world, scree::BodyId hero, scree::Vec2 stick, float dt) {
    const scree::Vec2 velocity = stick.with_length(120 * std::min(stick.length(), 1.0F));
    return world.move_body(hero, velocity * dt, {.corner_nudge = 4});
}

constexpr const char* level = R"(
    #######
    #.....#
    #....##
    #.../##
    ###.###
)";

} // namespace

int main() {
    scree::World world(scree::TileMap::from_text(level, {16, 16}), {.gravity = {}});
    const scree::BodyId hero = add_hero(world, {62, 20});

    // Holding "down" alone, the hero is turned left by the diagonal and finds the door.
    scree::MoveResult last;
    for (int frame = 0; frame < 60; ++frame) {
        last = walk(world, hero, {0, 1}, 1.0F / 60);
        world.step(1.0F / 60);
    }
    const bool is_outside = last.box.position.y > 80;
    std::puts(is_outside ? "left by the door" : "is still inside");
    return is_outside ? 0 : 1;
}
