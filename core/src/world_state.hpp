#pragma once

#include "bodies/bodies.hpp"
#include "items/items.hpp"
#include "items/thread_pool.hpp"
#include "terrain/terrain.hpp"

#include <scree/world.hpp>

#include <atomic>
#include <memory>

namespace scree::detail {

/// Everything that lives on the terrain. `restore` builds a new one.
struct Population {
    Population(Terrain& terrain, const Kernels& kernels, Vec2 gravity)
        : bodies(terrain, kernels), items(terrain, kernels, gravity) {}

    Bodies bodies;
    Items items;
};

struct WorldState {
    WorldState(TileMap tiles, const WorldDef& def);

    Isa isa;
    const Kernels* kernels;
    Terrain terrain;
    std::unique_ptr<Population> population;
    ThreadPool pool;
    std::atomic<int> visitors = 0; ///< The `for_each` calls under way.
};

} // namespace scree::detail
