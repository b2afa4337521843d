#pragma once

#include <scenes/random.hpp>
#include <scree/tiles.hpp>

#include <cstdint>

namespace scenes {

// The constants that every scene, reference and peer shares.
inline constexpr float dt = 1.0F / 60;
inline constexpr float gravity = 980;
inline constexpr float max_fall_speed = 1200;
inline constexpr float walk_speed = 200;

struct CaveDef {
    int width = 1024; ///< In tiles, at least 16, like the height.
    int height = 512;
    float tile_size = 16;
    bool sloped = false; ///< The top row of every tenth slab is a ramp. No cell becomes empty.
    std::uint64_t seed = 1;
};

/// A solid border, and a slab of 2-8 by 1-3 tiles for every 160 cells. It starts at cell (0, 0).
[[nodiscard]] scree::TileMap cave(const CaveDef& def = {});

/// The cave's size and border, filled with ranges of 45-degree hills, one every 16 rows. A hill is
/// 8 tiles high, and one tile of level valley parts it from the next.
[[nodiscard]] scree::TileMap hills(const CaveDef& def = {});

/// An empty cell inside the bounds, each as likely as any other. The map must have one.
[[nodiscard]] scree::Cell random_free_cell(const scree::TileMap& tiles, Random& random);

/// The area that the whole map covers.
[[nodiscard]] scree::Box map_box(const scree::TileMap& tiles);

} // namespace scenes
