#pragma once

#include <scenes/random.hpp>
#include <scree/materials.hpp>
#include <scree/tiles.hpp>

#include <cstddef>
#include <cstdint>

namespace scenes {

// The constants that every scene, reference and peer shares.
inline constexpr float dt = 1.0F / 60;
inline constexpr float gravity = 980;
inline constexpr float max_fall_speed = 1200;
inline constexpr float walk_speed = 200;
inline constexpr scree::Vec2 small_item_size{4, 4};

/// The tag of a pond's cells, and the material for it.
inline constexpr std::uint8_t pond_tag = 1;
inline constexpr scree::MaterialDef pond_water{.density = 1, .drag = 3};

struct CaveDef {
    int width = 1024; ///< In tiles, at least 16, like the height.
    int height = 512;
    float tile_size = 16;
    bool sloped = false; ///< The top row of every tenth slab is a ramp. No cell becomes empty.
    std::uint64_t seed = 1;
    bool uneven = false;  ///< Every solid floor bears a row of random slopes, up to 45 degrees.
    bool one_way = false; ///< Every other slab is one row of one-way tiles.
    bool ponds = false;   ///< A tenth of the cells have `pond_tag`.
};

/// The size at which `count` things are as dense as `usual_count` are in the default cave. It is at
/// least 64 by 32.
[[nodiscard]] CaveDef scaled_cave(std::size_t count, std::size_t usual_count);

/// A solid border, and a slab of 2-8 by 1-3 tiles for every 160 cells. It starts at cell (0, 0).
[[nodiscard]] scree::TileMap cave(const CaveDef& def = {});

/// The cave's size and border, filled with ranges of hills, one every 16 rows. They are up to 8
/// tiles high, their slope changes at nearly every tile, and each valley is a V.
[[nodiscard]] scree::TileMap hills(const CaveDef& def = {});

/// An empty cell inside the bounds, each as likely as any other. The map must have one.
[[nodiscard]] scree::Cell random_free_cell(const scree::TileMap& tiles, Random& random);

/// The area that those cells cover.
[[nodiscard]] scree::Box box_of(const scree::TileMap& tiles, scree::CellRect cells);

/// The cells that an area overlaps, and none beside the map.
[[nodiscard]] scree::CellRect cells_on_map(const scree::TileMap& tiles, scree::Box area);

/// The area that the whole map covers.
[[nodiscard]] scree::Box map_box(const scree::TileMap& tiles);

} // namespace scenes
