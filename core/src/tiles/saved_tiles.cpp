#include "tiles/saved_tiles.hpp"

#include "tiles/tile_shapes.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

std::size_t largest_index(const SavedTiles& saved) {
    std::uint8_t largest_low = 0;
    for (const std::uint8_t index : saved.low) {
        largest_low = std::max(largest_low, index);
    }
    std::size_t largest = largest_low;
    for (std::size_t cell = 0; cell < saved.high.size(); ++cell) {
        largest = std::max(largest, TileGrid::index_at(saved.low, saved.high, cell));
    }
    return largest;
}

} // namespace

void save_tile(ByteWriter& out, Tile tile) {
    out(static_cast<std::uint8_t>(tile.shape()), tile.tag(), tile.left_height(),
        tile.right_height());
}

Status load_tile(ByteReader& in, Tile& tile) {
    std::uint8_t shape = 0;
    std::uint8_t tag = 0;
    Vec2 heights;
    in(shape, tag, heights);
    SCREE_TRY(check_tile_heights(heights.x, heights.y));
    const Tile::Shape last = in.version() >= 3 ? Tile::Shape::one_way_right : Tile::Shape::ceiling;
    SCREE_TRY(in.expect(Tile::Shape{shape} <= last, "a tile has an unknown shape"));
    tile = tile_of(Tile::Shape{shape}, heights.x, heights.y).with_tag(tag);
    return {};
}

void SavedTiles::save(ByteWriter& out, const TileGrid& grid) {
    out(grid.bounds(), grid.tile_size());
    out.count(grid.palette().size());
    for (const Tile& tile : grid.palette()) {
        save_tile(out, tile);
    }
    out.bytes(grid.low_bytes());
    out.bytes(grid.high_bytes());
}

Status SavedTiles::load(ByteReader& in) {
    in(bounds, tile_size);
    SCREE_TRY(in.status());
    SCREE_TRY(TileGrid::check_layout(bounds, tile_size));
    palette.resize(in.count(saved_tile_size, TileGrid::max_palette));
    for (Tile& tile : palette) {
        SCREE_TRY(load_tile(in, tile));
    }
    const std::size_t cells =
        static_cast<std::size_t>(bounds.width) * static_cast<std::size_t>(bounds.height);
    low = in.bytes(cells);
    high = in.bytes(palette.size() > TileGrid::narrow_palette ? cells : 0);
    return in.expect(largest_index(*this) < palette.size(), "a cell is not in the tile palette");
}

} // namespace scree::detail
