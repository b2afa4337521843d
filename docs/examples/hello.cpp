#include <scree/scree.hpp>

#include <cstdio>

int main() {
    scree::TileMap map({.first = {0, 0}, .width = 40, .height = 12}, {16, 16});
    map.fill({.first = {0, 11}, .width = 40, .height = 1}, scree::Tile::solid());
    scree::World world(map);

    for (int coin = 0; coin < 1000; ++coin) {
        world.add_item({.center = {100 + static_cast<float>(coin) / 2, 20}});
    }
    const scree::BodyId player = world.add_body({.box = {{16, 100}, {12, 28}}});
    const scree::MagnetId pocket = world.add_magnet({.pull_range = 48});

    std::size_t coins = 0;
    for (int frame = 0; frame < 300; ++frame) {
        const scree::Box box = world.move_body(player, {2, 4}).box; // Slides along the floor.
        world.set_magnet_center(pocket, box.center());
        world.step(1.0F / 60);
        for (const scree::ItemEvent& event : world.item_events()) {
            coins += event.type == scree::ItemEvent::Type::collected ? 1 : 0;
        }
    }
    std::printf("collected %zu coins\n", coins);
    return coins == 1000 ? 0 : 1;
}
