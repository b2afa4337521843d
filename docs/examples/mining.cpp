// Digging blocks into loot, and picking it up with a bag that gets full.

#include <scree/scree.hpp>

#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

// The block's tag says which ore it holds, and the loot carries that as its user data.
void dig(scree::World& world, scree::Cell cell, scree::ItemKindId ore) {
    const scree::Tile block = world.tiles().get(cell);
    if (block.is_empty()) {
        return;
    }
    world.set_tile(cell, scree::Tile{}); // Wakes whatever lay on it.

    const scree::Box box = world.tiles().box_of(cell);
    for (const float sideways : {-40.0F, 0.0F, 40.0F}) {
        world.add_item({box.center(), {sideways, -120}, ore, block.tag()});
    }
}

// With `collects = false` the magnet holds what arrives, and the game takes it or lets it go.
void pick_up(scree::World& world, std::vector<std::uint64_t>& bag, std::size_t capacity) {
    for (const scree::ItemEvent& event : world.item_events()) {
        if (event.type != scree::ItemEvent::Type::arrived) {
            continue;
        }
        if (bag.size() < capacity) {
            bag.push_back(event.user_data);
            world.remove(event.item);
        } else {
            world.release_item(event.item, 2); // It drops, and is offered again in 2 seconds.
        }
    }
}

} // namespace

int main() {
    constexpr std::uint8_t copper = 3;
    scree::TileMap map({.first = {0, 0}, .width = 16, .height = 8}, {16, 16});
    map.fill({.first = {0, 4}, .width = 16, .height = 4}, scree::Tile::solid().with_tag(copper));
    scree::World world(map);

    const scree::ItemKindId ore = world.add_item_kind({.bounce = 0.4F, .pickup_delay = 0.3F});
    world.add_magnet({.center = {88, 50}, .pull_range = 96, .collects = false});

    std::vector<std::uint64_t> bag;
    const auto play = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            world.step(1.0F / 60);
            pick_up(world, bag, 8);
        }
        std::printf("%zu in the bag, %zu on the ground\n", bag.size(), world.item_count());
    };

    for (int column = 6; column < 10; ++column) {
        dig(world, {column, 4}, ore);
    }
    play(90);
    const bool filled_up = bag == std::vector<std::uint64_t>(8, copper) && world.item_count() == 4;

    bag.clear();
    play(180);
    const bool took_the_rest = bag.size() == 4 && world.item_count() == 0;
    return filled_up && took_the_rest ? 0 : 1;
}
