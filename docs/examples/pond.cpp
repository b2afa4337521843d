// A cork and a coin fall into a pond, which is then drained.

#include <scree/scree.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>

namespace {

constexpr scree::CellRect basin{.first = {0, 8}, .width = 20, .height = 3};

constexpr std::uint8_t water = 1;

struct Pond {
    scree::ItemId cork;
    scree::ItemId coin;
};

Pond fill_pond(scree::World& world) {
    world.set_material(water, {.density = 1, .drag = 3});
    world.fill_tiles(basin, scree::Tile{}.with_tag(water)); // Empty tiles keep a tag too.

    const scree::ItemKindId light = world.add_item_kind({.density = 0.3F});
    const scree::ItemKindId heavy = world.add_item_kind({.density = 8});
    return {.cork = world.add_item({.center = {100, 40}, .kind = light}),
            .coin = world.add_item({.center = {200, 40}, .kind = heavy})};
}

bool sleeps_at(scree::World& world, scree::ItemId id, float height) {
    while (world.awake_item_count() > 0) {
        world.step(1.0F / 60);
    }
    const float y = world.item(id).value_or(scree::ItemState{}).center.y;
    std::printf("asleep at y = %.1f\n", static_cast<double>(y));
    return std::abs(y - height) < 0.01F;
}

} // namespace

int main() {
    scree::TileMap map({.first = {0, 0}, .width = 20, .height = 12}, {16, 16});
    map.fill({.first = {0, 11}, .width = 20, .height = 1}, scree::Tile::solid());
    scree::World world(map);

    const Pond pond = fill_pond(world);
    const bool parted = sleeps_at(world, pond.cork, 128) && sleeps_at(world, pond.coin, 174);

    world.fill_tiles(basin, scree::Tile{});
    return parted && sleeps_at(world, pond.cork, 174) ? 0 : 1;
}
