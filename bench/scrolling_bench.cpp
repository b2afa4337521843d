// A window of 512 x 512 tiles that moves along an endless cave, by `scroll` or by building a new
// world.

#include "benchmarks.hpp"

#include <scenes/scene.hpp>

namespace bench {
namespace {

using scree::Tile;
using scree::World;

constexpr int side = 512;
constexpr int strip_width = 64;
constexpr int strips = side / strip_width;
constexpr float strip_length = strip_width * 16;

/// The cave repeats, so a strip that leaves on the left is the next to come on the right.
struct Stream {
    explicit Stream(std::size_t count) : world(scenes::cave({.width = side, .height = side})) {
        scenes::Random random(1);
        world.add_items(scenes::rain_items(world.tiles(), count, random));
        scenes::settle(world);
        for (int index = 0; index < side * side; ++index) {
            const scree::Cell cell{index % side, index / side};
            chunk(cell.column / strip_width).push_back(world.tiles().get(cell));
        }
    }

    std::vector<Tile>& chunk(int number) {
        return chunks.at(static_cast<std::size_t>(number % strips));
    }

    World world;
    std::array<std::vector<Tile>, strips> chunks;
};

/// Each move is timed with the step after it, which pays for whatever was left to rebuild.
void time_scroll(Run& run) {
    Stream stream(run.count());
    World& world = stream.world;
    int moves = 0;
    while (run.wants_sample()) {
        run.time(1, [&] {
            world.scroll({-strip_width, 0});
            world.set_tiles({{side - strip_width, 0}, strip_width, side}, stream.chunk(moves++));
            world.step(scenes::dt);
        });
        const std::vector<scree::ItemEvent> left(world.item_events().begin(),
                                                 world.item_events().end());
        expect(left.size() >= run.count() / 20, "the items of a strip left");
        for (const scree::ItemEvent& event : left) {
            world.add_item({event.center + scree::Vec2{strips * strip_length, 0}});
        }
        scenes::settle(world);
    }
}

/// The tiles come from the game's chunks, and the items that stay from the old world.
void time_building_anew(Run& run) {
    Stream stream(run.count());
    std::vector<scree::Vec2> centers(run.count());
    std::vector<scree::ItemDef> defs;
    while (run.wants_sample()) {
        run.time(1, [&] {
            World world(scree::TileMap({{0, 0}, side, side}, {16, 16}));
            for (int strip = 0; strip < strips; ++strip) {
                world.set_tiles({{strip * strip_width, 0}, strip_width, side},
                                stream.chunk(strip + 1));
            }
            const std::size_t count = stream.world.read_items(
                {{strip_length, 0}, {strips * strip_length, side * 16}}, {.centers = centers});
            defs.clear();
            for (const scree::Vec2 center : std::span(centers).first(count)) {
                defs.push_back({center - scree::Vec2{strip_length, 0}});
            }
            world.add_items(defs);
            world.step(scenes::dt);
            expect(world.item_count() >= run.count() * 3 / 4, "most items stayed");
        });
    }
}

} // namespace

void add_scrolling_benchmarks(Suite& suite) {
    suite.add(scree_key("build_anew", 10'000), time_building_anew);
    suite.add(scree_key("scroll", 10'000), time_scroll);
}

} // namespace bench
