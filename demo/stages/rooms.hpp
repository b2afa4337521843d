#pragma once

#include <scree/tiles.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace demo {

struct Rooms {
    scree::TileMap tiles;
    std::vector<scree::Box> doorways{}; ///< Those of the gaps in the walls that have a door.
};

/// A grid of rooms seen from above, with space for that many enemies. Their pillars are diagonal,
/// and the map's middle is free.
[[nodiscard]] Rooms generate_rooms(std::uint64_t seed, std::size_t enemies);

/// One hall that fills the screen, with a few pillars for cover.
[[nodiscard]] scree::TileMap generate_hall();

} // namespace demo
