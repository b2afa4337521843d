// Whether costs stay in proportion: piles, local work in a full world, and the worst frames.

#include "benchmarks.hpp"
#include "item_checks.hpp"

#include <scenes/scene.hpp>

#include <algorithm>

namespace bench {
namespace {

using scenes::dt;
using scenes::Random;
using scree::Cell;
using scree::ItemDef;
using scree::TileMap;
using scree::Vec2;
using scree::World;

constexpr float half_item = 2;

/// Items at rest, `height` above random floors between two columns.
std::vector<ItemDef> items_over_floors(const TileMap& tiles, std::size_t count, int first_column,
                                       int end_column, float height) {
    std::vector<Vec2> floors;
    for (int row = 1; row < tiles.bounds().height; ++row) {
        for (int column = first_column; column < end_column; ++column) {
            if (tiles.get({column, row - 1}).is_empty() && !tiles.get({column, row}).is_empty()) {
                floors.push_back(tiles.box_of({column, row}).position);
            }
        }
    }
    Random random(1);
    std::vector<ItemDef> items(count);
    for (ItemDef& item : items) {
        const float along = random.uniform(half_item, tiles.tile_size().x - half_item);
        item.center = floors[random.next() % floors.size()] + Vec2{along, -half_item - height};
    }
    return items;
}

void expect_all_asleep(const Run& run, const World& world) {
    expect(world.item_count() == run.count() && world.awake_item_count() == 0,
           "every item has landed and sleeps");
}

/// The top middle of the only tile in a `world_with_pile`.
constexpr Vec2 pile_base{520, 512};

/// All the items are about to drop on one tile, from up to four tiles above it.
World world_with_pile(std::size_t count) {
    TileMap tiles({{0, 0}, 64, 64}, {16, 16});
    tiles.set(tiles.cell_at(pile_base), scree::Tile::solid());
    World world(std::move(tiles));
    Random random(1);
    std::vector<ItemDef> items(count);
    for (ItemDef& item : items) {
        item.center = pile_base + Vec2{random.uniform(-6, 6), random.uniform(-64, -4)};
    }
    world.add_items(items);
    world.step(dt);
    return world;
}

void time_pile(Run& run) {
    while (run.wants_sample()) {
        World world = world_with_pile(run.count());
        run.time(rain_frames, [&] { world.step(dt); });
        expect_all_asleep(run, world);
    }
}

/// A cave whose left tenth always holds the same 100,000 sleepers. The other items are far away.
struct Neighbourhood {
    World world{scenes::cave()};
    std::vector<ItemDef> nearby;

    Neighbourhood(std::size_t count, bool others_fly)
        : nearby(
              items_over_floors(world.tiles(), std::min<std::size_t>(count, 100'000), 0, 102, 0)) {
        world.add_items(nearby);
        scenes::settle(world);
        world.add_items(items_over_floors(world.tiles(), count - nearby.size(), 128,
                                          world.tiles().bounds().width, 8));
        world.step(dt);
        if (!others_fly) {
            scenes::settle(world);
        }
        expect(world.awake_item_count() == (others_fly ? count - nearby.size() : 0),
               "only the intended items are awake");
    }
};

/// Digs out the floor under some sleepers, and steps once.
void time_tile_edit(Run& run) {
    constexpr std::size_t edits = 100;
    Neighbourhood place(run.count(), false);
    World& world = place.world;
    while (run.wants_sample()) {
        double seconds = 0;
        std::size_t woken = 0;
        for (std::size_t i = 0; i < edits; ++i) {
            const Cell floor = world.tiles().cell_at(place.nearby[i].center) + Cell{0, 1};
            seconds += seconds_of([&] {
                world.set_tile(floor, {});
                world.step(dt);
            });
            woken += world.awake_item_count();
            world.set_tile(floor, scree::Tile::solid());
            scenes::settle(world);
        }
        run.add_sample(seconds / edits);
        expect(woken >= edits, "each edit woke an item");
        expect_all_asleep(run, world);
        run.report("woken", woken / edits);
    }
}

/// Reads ten screens, one under another, and counts the items that are really on them.
void time_screen(Run& run, bool others_fly) {
    constexpr int screens = 10;
    constexpr Vec2 size{1280, 720};
    const Neighbourhood place(run.count(), others_fly);
    const auto expected = static_cast<std::size_t>(
        std::count_if(place.nearby.begin(), place.nearby.end(), [&](const ItemDef& item) {
            return item.center.x < size.x && item.center.y < screens * size.y;
        }));
    while (run.wants_sample()) {
        std::size_t seen = 0;
        float top = 0;
        run.time(screens, [&] {
            place.world.for_each_item_batch({{0, top}, size}, [&](const scree::ItemBatch& batch) {
                for (std::size_t i = 0; i < batch.x.size(); ++i) {
                    const bool in_rows = batch.y[i] >= top && batch.y[i] < top + size.y;
                    seen += in_rows && batch.x[i] < size.x ? 1U : 0U;
                }
            });
            top += size.y;
        });
        expect(seen == expected, "every item on the screens was read");
        run.report("on_screen", seen / screens);
    }
}

/// Every item lands in the same frame.
void time_worst_landing(Run& run) {
    while (run.wants_sample()) {
        World world(scenes::cave());
        world.add_items(
            items_over_floors(world.tiles(), run.count(), 0, world.tiles().bounds().width, 8));
        world.step(dt);
        run.time_worst(rain_frames, [&] { world.step(dt); });
        expect_all_asleep(run, world);
    }
}

std::vector<ItemDef> rain_for(const Run& run, const World& world) {
    Random random(1);
    return scenes::rain_items(world.tiles(), run.count(), random);
}

/// Every item expires in the same frame.
void time_worst_expiry(Run& run) {
    while (run.wants_sample()) {
        World world(scenes::cave());
        const scree::ItemKindId kind = world.add_item_kind({.lifetime = 0.25F});
        std::vector<ItemDef> items = rain_for(run, world);
        for (ItemDef& item : items) {
            item.kind = kind;
        }
        world.add_items(items);
        world.step(dt);
        std::size_t most_events = 0;
        run.time_worst(rain_frames, [&] {
            world.step(dt);
            most_events = std::max(most_events, world.item_events().size());
        });
        expect(most_events == run.count(), "all items expired at once");
    }
}

/// One blast wakes every item of a pile.
void time_worst_blast(Run& run) {
    while (run.wants_sample()) {
        World world = world_with_pile(run.count());
        scenes::settle(world);
        expect_all_asleep(run, world);
        int frame = 0;
        run.time_worst(10, [&] {
            if (frame++ == 0) {
                world.blast_items(pile_base + Vec2{0, 8}, 64, 400);
            }
            world.step(dt);
        });
        expect(world.awake_item_count() == run.count(), "every item flies");
    }
}

/// The player's pull reaches the whole cave from one frame on.
void time_worst_chase(Run& run, scenes::SceneType type) {
    while (run.wants_sample()) {
        scenes::Scene scene = warm_scene(run, {.type = type});
        World& world = scene.world();
        const std::size_t asleep = world.item_count() - world.awake_item_count();
        expect(type == scenes::SceneType::settled ? asleep >= run.count() * 98 / 100
                                                  : asleep <= run.count() / 50,
               "the items start in the intended state");
        scree::MagnetDef vacuum = scene.player();
        vacuum.pull_range = scree::forever;
        int frame = 0;
        run.time_worst(5, [&] {
            if (frame++ == 0) {
                world.set_magnet(scene.player_id(), vacuum);
            }
            world.step(dt);
        });
        const std::vector<scree::ItemState> items = items_of(world);
        expect(items.size() >= run.count() * 99 / 100 &&
                   std::ranges::all_of(items,
                                       [&](const scree::ItemState& item) {
                                           return item.chasing == scene.player_id();
                                       }),
               "every item chases");
    }
}

/// The rain is added over a hundred frames, so every array has to grow.
void time_worst_growth(Run& run) {
    constexpr int frames = 100;
    while (run.wants_sample()) {
        World world(scenes::cave());
        const std::vector<ItemDef> items = rain_for(run, world);
        run.time_worst(frames, [&] {
            world.add_items(std::span(items).subspan(world.item_count(), items.size() / frames));
            world.step(dt);
        });
        expect(world.item_count() == run.count(), "every item was added");
        expect_landings(run, world.item_count() - world.awake_item_count());
    }
}

} // namespace

void add_stress_benchmarks(Suite& suite) {
    for (const std::size_t count : {million / 10, million}) {
        suite.add(scree_key("pile", count), time_pile);
        suite.add(scree_key("tile_edit", count), time_tile_edit);
        suite.add(scree_key("screen", count), [](Run& run) { time_screen(run, false); });
    }
    suite.add(scree_key("screen_others_fly", million), [](Run& run) { time_screen(run, true); });
    suite.add(scree_key("worst_landing", million), time_worst_landing);
    suite.add(scree_key("worst_expiry", million), time_worst_expiry);
    suite.add(scree_key("worst_blast", million), time_worst_blast);
    suite.add(scree_key("worst_chase_flying", million),
              [](Run& run) { time_worst_chase(run, scenes::SceneType::rain); });
    suite.add(scree_key("worst_chase_asleep", million),
              [](Run& run) { time_worst_chase(run, scenes::SceneType::settled); });
    suite.add(scree_key("worst_growth", million), time_worst_growth);
}

} // namespace bench
