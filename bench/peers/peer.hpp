#pragma once

// `rain` in a general rigid-body engine. A peer is spared the magnet and the fall cap.

#include "benchmarks.hpp"

#include <scenes/scene.hpp>

#include <concepts>
#include <span>
#include <vector>

namespace bench {

inline constexpr float peer_item_radius = 2;

/// Slower than this, in units a second, an item counts as landed.
inline constexpr float peer_resting_speed = 1;

template <class Engine>
concept Peer =
    std::constructible_from<Engine, std::span<const scree::Box>, std::span<const scree::ItemDef>> &&
    requires(Engine engine) {
    engine.step();
    { engine.landed_count() } -> std::same_as<std::size_t>;
};

/// Each row's neighbouring solid tiles, merged into one box.
inline std::vector<scree::Box> solid_runs(const scree::TileMap& tiles) {
    std::vector<scree::Box> runs;
    for (int row = 0; row < tiles.bounds().height; ++row) {
        for (int column = 0; column < tiles.bounds().width; ++column) {
            if (tiles.get({column, row}).is_empty()) {
                continue;
            }
            if (tiles.get({column - 1, row}).is_empty()) {
                runs.push_back(tiles.box_of({column, row}));
            } else {
                runs.back().size.x += tiles.tile_size().x;
            }
        }
    }
    return runs;
}

template <Peer Engine> void time_peer(Run& run) {
    const scree::TileMap tiles = scenes::cave();
    const std::vector<scree::Box> terrain = solid_runs(tiles);
    scenes::Random random(scenes::item_seed(scenes::SceneDef{}));
    const std::vector<scree::ItemDef> items = scenes::rain_items(tiles, run.count(), random);
    while (run.wants_sample()) {
        Engine engine(terrain, items);
        engine.step();
        run.time(rain_frames, [&] { engine.step(); });
        expect_landings(run, engine.landed_count());
    }
}

template <Peer Engine> void add_peer(Suite& suite, std::string_view name) {
    for (const std::size_t count : {1'000U, 10'000U, 100'000U}) {
        suite.add({"rain", name, count}, time_peer<Engine>);
    }
}

} // namespace bench
