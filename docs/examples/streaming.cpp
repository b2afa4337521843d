// A player drops a coin, walks far through an endless world, and comes back to find it.

#include <scree/scree.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <vector>

namespace {

constexpr int chunk_columns = 32;
constexpr int rows = 16;
constexpr float chunk_width = chunk_columns * 16;

std::vector<scree::Tile> generate_chunk() {
    std::vector<scree::Tile> tiles(std::size_t{chunk_columns} * rows);
    std::fill(tiles.end() - chunk_columns, tiles.end(), scree::Tile::solid());
    return tiles;
}

// The map is three chunks wide, and the player is kept in the middle one.
struct Endless {
    scree::World world{scree::TileMap({{0, 0}, 3 * chunk_columns, rows}, {16, 16})};
    int first_chunk = 0;                             // The number of the chunk on the map's left.
    std::map<int, std::vector<scree::ItemDef>> loot; // By chunk, measured from its corner.
};

void load_chunk(Endless& game, int place) {
    game.world.set_tiles({{place * chunk_columns, 0}, chunk_columns, rows}, generate_chunk());
    for (scree::ItemDef item : game.loot[game.first_chunk + place]) {
        item.center.x += static_cast<float>(place) * chunk_width;
        game.world.add_item(item);
    }
    game.loot.erase(game.first_chunk + place);
}

void play_frame(Endless& game, scree::BodyId player, scree::Vec2 motion) {
    const float x = game.world.move_body(player, motion).box.center().x;
    if (x < chunk_width || x >= 2 * chunk_width) {
        const int way = x < chunk_width ? -1 : 1;
        game.world.scroll({-way * chunk_columns, 0}); // All that it holds moves the other way.
        game.first_chunk += way;
        load_chunk(game, 1 + way);
    }
    game.world.step(1.0F / 60);

    for (const scree::ItemEvent& event : game.world.item_events()) {
        if (event.type == scree::ItemEvent::Type::left_map) {
            const float place = std::floor(event.center.x / chunk_width);
            game.loot[game.first_chunk + static_cast<int>(place)].push_back(
                {event.center - scree::Vec2{place * chunk_width, 0},
                 {},
                 event.kind,
                 event.user_data});
        }
    }
}

} // namespace

int main() {
    Endless game;
    for (int place = 0; place < 3; ++place) {
        load_chunk(game, place);
    }
    const scree::BodyId player = game.world.add_body({.box = {{700, 212}, {12, 28}}});
    const scree::Vec2 dropped{650, 238};
    game.world.add_item({.center = dropped});

    for (int frame = 0; frame < 5000; ++frame) {
        play_frame(game, player, {8, 4});
    }
    std::printf("%d chunks on, %zu items are loaded\n", game.first_chunk, game.world.item_count());
    const bool was_stored = game.world.item_count() == 0;
    for (int frame = 0; frame < 5000; ++frame) {
        play_frame(game, player, {-8, 4});
    }

    std::vector<scree::Vec2> found(game.world.item_count());
    game.world.read_items(game.world.extent(), {.centers = found});
    return was_stored && found == std::vector{dropped} ? 0 : 1;
}
