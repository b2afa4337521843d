// A player pushes two crates along a floor, and one of them fills a pit.

#include <scree/scree.hpp>

#include <array>
#include <cstdio>
#include <span>

namespace {

constexpr scree::Layers crate_layer = 2;

scree::BodyId add_crate(scree::World& world, scree::Vec2 position) {
    return world.add_body({.box = {position, {14, 16}}, .layers = crate_layer});
}

void play_frame(scree::World& world, scree::BodyId player, float run,
                std::span<const scree::BodyId> crates) {
    world.move_body(player, {run, 4}, {.pushes = crate_layer});
    for (const scree::BodyId crate : crates) {
        world.move_body(crate, {0, 4}); // A crate is an actor, so the game makes it fall.
    }
    world.step(1.0F / 60);
}

constexpr const char* level = R"(
    #.........#
    #.........#
    ######.####
    ###########
)";

} // namespace

int main() {
    scree::World world(scree::TileMap::from_text(level, {16, 16}));
    const scree::BodyId player = world.add_body({.box = {{16, 4}, {12, 28}}});
    const std::array crates{add_crate(world, {40, 16}), add_crate(world, {60, 16})};
    for (int frame = 0; frame < 200; ++frame) {
        play_frame(world, player, 1, crates);
    }

    const auto place_of = [&](scree::BodyId id) {
        return world.body(id).value_or(scree::BodyDef{}).box.position;
    };
    const bool is_done = place_of(crates[1]).y == 32 && place_of(crates[0]) == scree::Vec2{146, 16};
    std::puts(is_done ? "one crate bridges the pit, and the other is at the wall"
                      : "the crates are stuck");
    return is_done ? 0 : 1;
}
