// A game reads the items under its camera, halfway between two fixed steps.

#include <scree/scree.hpp>

#include <cstddef>
#include <cstdio>
#include <vector>

namespace {

struct Sprites {
    std::vector<scree::Vec2> centers;
    std::vector<scree::ItemKindId> kinds;
    std::size_t count = 0;
};

// `alpha` is how far the picture is through the last step: from 0 at its start to 1 at its end.
void gather(const scree::World& world, scree::Box camera, float alpha, Sprites& sprites) {
    sprites.centers.resize(world.item_count());
    sprites.kinds.resize(world.item_count());
    sprites.count =
        world.read_items(camera, {.centers = sprites.centers, .kinds = sprites.kinds}, alpha);
}

} // namespace

int main() {
    const scree::TileMap map({.first = {0, 0}, .width = 100, .height = 12}, {16, 16});
    scree::World world(map, {.gravity = {0, 0}});
    world.add_item({.center = {100, 50}, .velocity = {64, 0}});
    world.add_item({.center = {1000, 50}}); // Off the screen.
    world.step(1.0F / 32);

    Sprites sprites;
    gather(world, {{0, 0}, {320, 180}}, 0.5F, sprites);
    std::printf("%zu item to draw\n", sprites.count);
    return sprites.count == 1 && sprites.centers[0] == scree::Vec2{101, 50} ? 0 : 1;
}
