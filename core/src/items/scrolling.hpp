#pragma once

#include "collision/collision_world.hpp"
#include "collision/terrain_change.hpp"
#include "items/step/arrivals.hpp"
#include "items/store/item_store.hpp"

#include <vector>

namespace scree::detail {

/// Items that a scroll ends, as parallel arrays.
struct Leavers {
    std::vector<std::uint32_t> slots;
    std::vector<Point> centers;
};

// Both come before a scroll by so many cells, and are in the coordinates from before it.

/// Lists the items whose center it leaves past a side of the map that it goes towards. One that a
/// platform has yet to carry is judged by where that takes it, so the frame's lists must be
/// indexed.
void find_leavers(const ItemStore& store, const CollisionWorld& world, const Arrivals& arrivals,
                  Point by, Leavers& found);

/// The dropped column and row next to the kept cells, on which a sleeper that stays may lie. They
/// take up both areas of the change, though nothing enters either.
[[nodiscard]] TerrainChange dropping_of_tiles(const Lattice& lattice, Point by);

} // namespace scree::detail
