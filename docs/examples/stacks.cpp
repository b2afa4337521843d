// Drops that land near each other become one stack.

#include <scree/scree.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <optional>
#include <vector>

namespace {

// The kind has `on_terrain = Impact::report`, and an item's user data is the size of its stack.
void merge_landings(scree::World& world) {
    for (const scree::ItemHit& hit : world.item_hits()) {
        const std::optional<scree::ItemState> drop = world.item(hit.item);
        if (!drop || hit.normal.y >= 0) {
            continue; // It has ended or been merged, or it hit a wall or a ceiling.
        }
        const scree::Box reach{drop->center - scree::Vec2{12, 4}, {24, 8}};
        std::vector<scree::ItemId> near(world.read_items(reach, {}));
        world.read_items(reach, {.ids = near});

        // Their order is unspecified. Taking the least id keeps the game deterministic.
        std::ranges::sort(near);
        for (const scree::ItemId id : near) {
            const std::optional<scree::ItemState> stack = world.item(id);
            if (stack && id != hit.item && stack->kind == drop->kind && stack->asleep) {
                world.set_item_user_data(id, stack->user_data + drop->user_data); // It sleeps on.
                world.remove(hit.item);
                break;
            }
        }
    }
}

} // namespace

int main() {
    scree::TileMap map({.first = {0, 0}, .width = 16, .height = 8}, {16, 16});
    map.fill({.first = {0, 7}, .width = 16, .height = 1}, scree::Tile::solid());
    scree::World world(map);
    const scree::ItemKindId wood = world.add_item_kind({.on_terrain = scree::Impact::report});

    for (int frame = 0; frame < 200; ++frame) {
        if (frame < 100) {
            world.add_item({{100, 20}, {static_cast<float>(frame * 37 % 100), 0}, wood, 1});
        }
        world.step(1.0F / 60);
        merge_landings(world);
    }

    std::vector<std::uint64_t> sizes(world.item_count());
    world.read_items(world.extent(), {.user_data = sizes});
    std::printf("100 drops lie in %zu stacks\n", sizes.size());
    return sizes.size() < 6 && std::reduce(sizes.begin(), sizes.end()) == 100 ? 0 : 1;
}
