#pragma once

#include <cstdint>

namespace scree::detail {

/// The map as the vector sweep reads it. Like all that kernels share, it has no functions.
struct TileGridJob {
    std::int32_t tile_x; ///< Subpixels in a tile.
    std::int32_t tile_y;
    std::int32_t min_x; ///< The map, in subpixels. The far edges are exclusive.
    std::int32_t min_y;
    std::int32_t max_x;
    std::int32_t max_y;
    std::int32_t strip_stride;
    const std::uint8_t* filled; ///< OccupancyBitmap::origin() of the tiles.
    /// Bitmaps of cells that the sweep must leave to the general path, such as shaped tiles. Or
    /// null.
    const std::uint8_t* avoided[3];
};

} // namespace scree::detail
