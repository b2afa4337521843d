#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "tiles/tile_grid.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

inline constexpr std::size_t saved_tile_size = 10;
void save_tile(ByteWriter& out, Tile tile);
Status load_tile(ByteReader& in, Tile& tile);

/// A map as a save holds it: indexes into a palette. The indexes stay in the save's own bytes.
struct SavedTiles {
    static void save(ByteWriter& out, const TileGrid& grid);

    /// After it succeeds, the layout and every index are valid.
    Status load(ByteReader& in);

    CellRect bounds;
    Vec2 tile_size;
    std::vector<Tile> palette;
    std::span<const std::uint8_t> low;
    std::span<const std::uint8_t> high;
};

} // namespace scree::detail
