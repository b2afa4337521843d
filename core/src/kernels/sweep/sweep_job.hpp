#pragma once

// What the sweep is told of the world. The rules of kernels.hpp hold here.

#include <cstddef>
#include <cstdint>

namespace scree::detail {

inline constexpr std::size_t widest_lanes = 16;

/// No leg, and no area that is listed at once, is longer. Floats then hold every place exactly.
inline constexpr std::int32_t longest_leg = 1 << 20;

/// Beyond every leg. Edges that are further off are cut to it.
inline constexpr float no_place = 4 * longest_leg;

/// Placing a box at a hit shifts it by at most so many subpixels, up or down, to clear a slope.
inline constexpr std::int32_t slope_reach = 3;

/// The map, as the kernels read it.
struct TileJob {
    std::int32_t tile_x; ///< Subpixels in a tile.
    std::int32_t tile_y;
    std::int32_t min_x; ///< The map and its sky, in subpixels. The far edges are exclusive.
    std::int32_t min_y;
    std::int32_t max_x;
    std::int32_t max_y;
    std::int32_t map_min_y; ///< Under the sky.

    std::int32_t strip_stride;  ///< Of every OccupancyBitmap of this map.
    const std::uint8_t* filled; ///< OccupancyBitmap::origin(), like the next.
    const std::uint8_t* shaped; ///< Null if every tile is full.

    std::int32_t columns;        ///< Of the map.
    const std::uint8_t* low;     ///< The palette index of lattice cell (0, 0), in rows.
    const std::uint8_t* high;    ///< Its second byte, or null.
    const void* palette;         ///< Of Tile.
    const std::uint32_t* blocks; ///< MaterialDef::blocks by tag. Null if all stop everything.
};

/// A rectangle of subpixels. The far edges are exclusive.
struct Area {
    std::int32_t min_x;
    std::int32_t min_y;
    std::int32_t max_x;
    std::int32_t max_y;
};

/// A body that a mover may meet.
struct NearBody {
    Area area;
    bool is_one_way;
};

/// A mover with more bodies near it does not fit a lane.
inline constexpr std::size_t most_near_bodies = 8;

} // namespace scree::detail
