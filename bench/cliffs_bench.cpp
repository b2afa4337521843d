// Pairs of scenes that differ a little, and whose costs should too.

#include "benchmarks.hpp"
#include "item_checks.hpp"

#include <scenes/scene.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scenes::dt;
using scenes::Random;
using scree::TileMap;
using scree::Vec2;
using scree::World;

constexpr scree::Layers gem_layer = 2;
constexpr std::size_t items_per_gem = 100;

/// 8,400 by 2,400 tiles for 10,000 items, so that any cost that follows the area stands out.
TileMap wide_cave(const Run& run) {
    const int items = static_cast<int>(run.count());
    return scenes::cave({.width = items * 84 / 100, .height = items * 24 / 100});
}

/// `rain`, of which a few items are gems.
World world_with_rain(const Run& run, const TileMap& tiles, Random& random) {
    World world(tiles);
    const scree::ItemKindId gem = world.add_item_kind({.layers = gem_layer});
    std::vector<scree::ItemDef> items = scenes::rain_items(tiles, run.count(), random);
    for (std::size_t i = 0; i < items.size(); i += items_per_gem) {
        items[i].kind = gem;
    }
    world.add_items(items);
    return world;
}

Vec2 random_place(const TileMap& tiles, Random& random) {
    return tiles.box_of(scenes::random_free_cell(tiles, random)).center();
}

/// Times the frames of `rain`, each of which starts with the game's `move`.
template <std::invocable Move> void time_moving(Run& run, World& world, Move move) {
    const auto play_frame = [&] {
        move();
        world.step(dt);
    };
    play_frame();
    run.time(rain_frames, play_frame);
    expect_landings(run, world.item_count() - world.awake_item_count());
}

/// The magnets walk, and have a range of 32. The first pulls only gems, from `gem_range`.
void time_magnets(Run& run, std::size_t count, float gem_range) {
    const TileMap tiles = wide_cave(run);
    while (run.wants_sample()) {
        Random random(1);
        World world = world_with_rain(run, tiles, random);
        std::vector<Vec2> centers;
        std::vector<scree::MagnetId> magnets;
        for (std::size_t i = 0; i < count; ++i) {
            centers.push_back(random_place(tiles, random));
            magnets.push_back(world.add_magnet({.center = centers.back(),
                                                .pull_range = i == 0 ? gem_range : 32,
                                                .attracts = i == 0 ? gem_layer : ~gem_layer}));
        }
        time_moving(run, world, [&] {
            for (std::size_t i = 0; i < count; ++i) {
                centers[i].x += (i % 2 == 0 ? scenes::walk_speed : -scenes::walk_speed) * dt;
                world.set_magnet_center(magnets[i], centers[i]);
            }
        });
        const auto every_gem_chases = [&] {
            return std::ranges::all_of(items_of(world), [&](const scree::ItemState& item) {
                return (item.chasing == magnets[0]) == (item.user_data % items_per_gem == 0);
            });
        };
        expect(gem_range != scree::forever || every_gem_chases(), "the gems chase from anywhere");
    }
}

/// Solids of 32 by 16, half of which rise at 60 while the others sink.
void time_lifts(Run& run, std::size_t count) {
    const TileMap tiles = wide_cave(run);
    while (run.wants_sample()) {
        Random random(1);
        World world = world_with_rain(run, tiles, random);
        std::vector<scree::BodyId> lifts;
        Vec2 last_start;
        while (lifts.size() < count) {
            last_start = random_place(tiles, random);
            lifts.push_back(
                world.add_body({.box = {last_start, {32, 16}}, .type = scree::BodyType::solid}));
        }
        time_moving(run, world, [&] {
            for (std::size_t i = 0; i < count; ++i) {
                world.move_body(lifts[i], {0, i % 2 == 0 ? -60 * dt : 60 * dt});
            }
        });
        const float travel = world.body(lifts.back()).value().box.position.y - last_start.y;
        expect(std::abs(travel) > 30, "the lifts moved");
    }
}

/// `rain` in a game with 10,000 more kinds. Each has had an item, and half have a lifetime.
void time_idle_kinds(Run& run) {
    while (run.wants_sample()) {
        scenes::Scene scene({.count = run.count()});
        World& world = scene.world();
        for (int i = 0; i < 10'000; ++i) {
            const scree::ItemKindId kind =
                world.add_item_kind({.lifetime = i % 2 == 0 ? 60 : scree::forever});
            world.remove(world.add_item({.center = {24, 24}, .kind = kind}));
        }
        scene.advance();
        time_frames(run, scene, rain_frames);
        expect_landings(run, world.item_count() - world.awake_item_count());
    }
}

} // namespace

void add_cliff_benchmarks(Suite& suite) {
    constexpr std::size_t items = 10'000;
    suite.add(scree_key("magnets_256", items), [](Run& run) { time_magnets(run, 256, 32); });
    suite.add(scree_key("magnets_257", items), [](Run& run) { time_magnets(run, 257, 32); });
    suite.add(scree_key("magnets_endless", items),
              [](Run& run) { time_magnets(run, 256, scree::forever); });
    suite.add(scree_key("lifts_256", items), [](Run& run) { time_lifts(run, 256); });
    suite.add(scree_key("lifts_257", items), [](Run& run) { time_lifts(run, 257); });
    suite.add(scree_key("rain_idle_kinds", 1'000), time_idle_kinds);
}

} // namespace bench
