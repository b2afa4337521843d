// A belt carries ore into a hopper, which counts it.

#include <scree/scree.hpp>

#include <cstdint>
#include <cstdio>

namespace {

constexpr std::uint8_t belt = 1;
constexpr std::uint8_t hopper = 2;

void build_line(scree::World& world) {
    world.set_material(belt, {.surface_speed = 60});
    world.set_material(hopper, {.destroys = true});
    world.fill_tiles({.first = {0, 4}, .width = 10, .height = 1},
                     scree::Tile::solid().with_tag(belt));
    world.set_tile({10, 6}, scree::Tile{}.with_tag(hopper));
}

// The event has the item's kind, its user data and where it ended.
std::uint64_t ore_delivered(const scree::World& world) {
    std::uint64_t ore = 0;
    for (const scree::ItemEvent& event : world.item_events()) {
        ore += event.type == scree::ItemEvent::Type::destroyed ? event.user_data : 0;
    }
    return ore;
}

} // namespace

int main() {
    scree::World world(scree::TileMap({.first = {0, 0}, .width = 16, .height = 8}, {16, 16}));
    build_line(world);

    std::uint64_t ore = 0;
    for (int frame = 0; frame < 400; ++frame) {
        if (frame < 100) {
            world.add_item({.center = {24, 40}, .user_data = 2});
        }
        world.step(1.0F / 60);
        ore += ore_delivered(world);
    }
    std::printf("%d ore in the hopper\n", static_cast<int>(ore));
    return ore == 200 ? 0 : 1;
}
