// Items in water and on belts, and actors among selective walls.

#include "benchmarks.hpp"
#include "item_checks.hpp"

#include <scenes/scene.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scenes::Scene;
using scenes::SceneType;
using scree::Cell;
using scree::CellRect;
using scree::ItemState;
using scree::Tile;
using scree::World;

constexpr std::uint8_t water = 1;
constexpr std::uint8_t belt = 2;

/// Gives each cell the tag that `tag_of` returns for it, and keeps its shape.
template <std::invocable<Cell, Tile> TagOf> void retag(World& world, TagOf tag_of) {
    const CellRect bounds = world.tiles().bounds();
    std::vector<Tile> tiles;
    for (int row = 0; row < bounds.height; ++row) {
        for (int column = 0; column < bounds.width; ++column) {
            const Tile tile = world.tiles().get({column, row});
            tiles.push_back(tile.with_tag(tag_of(Cell{column, row}, tile)));
        }
    }
    world.set_tiles(bounds, tiles);
}

/// Fills the lowest third of the map, and returns the height of the surface.
float flood(World& world) {
    const int surface = world.tiles().bounds().height * 2 / 3;
    world.set_material(water, {.density = 1, .drag = 3});
    retag(world, [&](Cell cell, Tile tile) {
        return tile.is_empty() && cell.row >= surface ? water : std::uint8_t{0};
    });
    return world.tiles().box_of({0, surface}).position.y;
}

void time_flooded_loot(Run& run) {
    while (run.wants_sample()) {
        Scene scene({.type = SceneType::loot, .count = run.count()});
        const float surface = flood(scene.world());
        scene.advance();
        time_frames(run, scene, loot_frames);
        const auto sinking = static_cast<std::size_t>(
            std::ranges::count_if(items_of(scene.world()), [&](const ItemState& item) {
                return item.center.y > surface && std::abs(item.velocity.y - 490.0F / 3) < 20;
            }));
        expect(sinking >= run.count() / 20, "some of the loot sinks at its terminal speed");
        run.report("sinking", sinking);
    }
}

/// Belts of 60 tiles, every fourth row, which run to and fro. Each drops its load on the next.
void time_belts(Run& run) {
    scree::TileMap map({{0, 0}, 1024, 512}, {16, 16});
    scenes::Random random(1);
    for (int row = 3; row < 512; row += 4) {
        const bool rightwards = row % 8 == 3;
        for (int column = rightwards ? 0 : 32; column + 60 <= 1024; column += 64) {
            map.fill({{column, row}, 60, 1}, Tile::solid().with_tag(rightwards ? belt : belt + 1));
        }
    }
    const std::vector<scree::ItemDef> defs = scenes::rain_items(map, run.count(), random);
    std::vector<scree::ItemId> ids(defs.size());
    while (run.wants_sample()) {
        World world(map);
        world.set_material(belt, {.surface_speed = 60});
        world.set_material(belt + 1, {.surface_speed = -60});
        world.add_items(defs, ids);
        for (int frame = 0; frame < 120; ++frame) {
            world.step(scenes::dt);
        }
        run.time(60, [&] { world.step(scenes::dt); });
        const auto carried =
            static_cast<std::size_t>(std::ranges::count_if(ids, [&](scree::ItemId id) {
                const std::optional<ItemState> item = world.item(id);
                return item && !item->asleep && item->velocity == scree::Vec2{};
            }));
        expect(carried >= run.count() * 9 / 10, "nearly all items lie on running belts");
        run.report("carried", carried);
    }
}

/// Half of the items are afloat or under a slab, and half have sunk.
void time_pond(Run& run) {
    World world(scenes::cave());
    const float surface = flood(world);
    const scree::ItemKindId cork = world.add_item_kind({.density = 0.5F});
    scenes::Random random(1);
    std::vector<scree::ItemDef> defs = scenes::rain_items(world.tiles(), run.count(), random);
    for (scree::ItemDef& def : defs) {
        def.center.y = surface + def.center.y / 100;
        def.kind = def.user_data % 2 == 0 ? cork : def.kind;
    }
    world.add_items(defs);
    scenes::settle(world);
    expect(world.awake_item_count() == 0 && world.item_count() == run.count(), "all are asleep");
    while (run.wants_sample()) {
        run.time(1000, [&] { world.step(scenes::dt); });
    }
}

/// A third of the cave's inner tiles stop the walkers and one other layer, and a third stop only
/// others.
void time_selective_walk(Run& run) {
    while (run.wants_sample()) {
        Scene scene({.type = SceneType::walk, .count = run.count(), .batched = true});
        World& world = scene.world();
        const CellRect bounds = world.tiles().bounds();
        world.set_material(1, {.blocks = 2 | 4});
        world.set_material(2, {.blocks = 1});
        retag(world, [&](Cell cell, Tile tile) {
            const bool is_inner =
                cell.column % (bounds.width - 1) != 0 && cell.row % (bounds.height - 1) != 0;
            return static_cast<std::uint8_t>(is_inner && !tile.is_empty() ? cell.column / 8 % 3
                                                                          : 0);
        });
        scene.advance();
        run.time(120, [&] { scene.advance(); });

        std::size_t passing = 0;
        for (const scree::BodyId id : scene.actors().bodies()) {
            const scree::Box box = world.body(id).value().box;
            expect(world.is_free(box, {.layers = 0, .own_layers = 2}), "no actor is in its walls");
            passing += world.is_free(box, {.layers = 0}) ? 0U : 1U;
        }
        expect(passing >= run.count() / 200, "some actors are inside the walls of others");
        run.report("passing", passing);
    }
}

} // namespace

void add_material_benchmarks(Suite& suite) {
    suite.add(scree_key("loot_flooded", million / 10), time_flooded_loot);
    suite.add(scree_key("loot_flooded", million), time_flooded_loot);
    suite.add(scree_key("belts", million / 10), time_belts);
    suite.add(scree_key("pond", million / 10), time_pond);
    suite.add(scree_key("walk_selective", 10'000), time_selective_walk);
}

} // namespace bench
