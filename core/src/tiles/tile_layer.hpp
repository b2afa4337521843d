#pragma once

#include "kernels/tile_grid_job.hpp"
#include "space/lattice.hpp"
#include "tiles/occupancy_bitmap.hpp"
#include "tiles/saved_tiles.hpp"
#include "tiles/tile_grid.hpp"

#include <scree/callback.hpp>
#include <scree/tiles.hpp>

#include <cstdint>
#include <utility>

namespace scree::detail {

/// A world's TileMap, with its lattice and the occupancy bitmaps that collision reads instead of
/// it.
///
/// A tile is *full* if it is `Tile::solid()` with any tag, and *shaped* if it is a slope, a part of
/// a cell or one-way.
class TileLayer {
public:
    explicit TileLayer(TileMap map);
    explicit TileLayer(SavedTiles saved);

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const TileMap& map() const { return map_; }
    [[nodiscard]] const TileGrid& grid() const { return *map_.grid_; }

    /// Follows the tiles alone, whatever edits led to them.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    /// The cells that are not empty, and the ring around the map and its sky.
    [[nodiscard]] const OccupancyBitmap& filled() const { return filled_; }
    [[nodiscard]] const OccupancyBitmap& shaped() const { return shaped_; }
    [[nodiscard]] bool has_shaped_tiles() const { return shaped_count_ > 0; }
    [[nodiscard]] bool has_one_way_tiles() const { return one_way_count_ > 0; }

    /// It avoids the shaped tiles, and the set cells of `marks` unless that is null.
    [[nodiscard]] TileGridJob grid_job(const OccupancyBitmap* marks = nullptr) const {
        const Rect& map = lattice_.map;
        return {lattice_.x.tile(),
                lattice_.y.tile(),
                map.x0,
                map.y0,
                map.x1,
                map.y1,
                filled_.stride(),
                filled_.origin(),
                {has_shaped_tiles() ? shaped_.origin() : nullptr,
                 marks != nullptr ? marks->origin() : nullptr}};
    }

    struct Window {
        std::uint64_t bits; ///< The filled cells, from column `x0 & ~3`.
        bool only_full;     ///< The cells fit one window, and none is shaped.
    };

    /// For cells within the map, like the next.
    [[nodiscard]] Window window_of(const Rect& cells) const {
        if (!OccupancyBitmap::fits_window(cells)) {
            return {0, false};
        }
        const std::uint64_t bits = filled_.bits_in(cells);
        return {bits, !has_shaped_tiles() || (shaped_.window(cells.x0, cells.y0) & bits) == 0};
    }
    [[nodiscard]] bool is_empty_window(const Rect& cells) const {
        return OccupancyBitmap::fits_window(cells) && filled_.bits_in(cells) == 0;
    }

    /// For a cell that holds a full tile. Without tags, this saves a cache miss.
    [[nodiscard]] Tile full_tile(Cell cell) const {
        return tagged_count_ > 0 ? grid().at(grid().offset_of(cell)) : Tile::solid();
    }

    /// Both are for a checked fill of at least one cell. The first counts the runs along rows in
    /// which it changes more than tags. The second tells `on_reshaped` of each, and of the tile
    /// that it held.
    [[nodiscard]] std::size_t count_reshaped_runs(CellRect cells, Tile tile) const;
    void fill(CellRect cells, Tile tile, Callback<const std::pair<Rect, Tile>&> on_reshaped);

    /// Whether `saved` has this layout, and a palette that agrees with this one.
    [[nodiscard]] bool can_revert_to(const SavedTiles& saved) const;

    /// Becomes `saved` by rewriting only the cells that differ. Changes nothing if it throws.
    void revert_to(const SavedTiles& saved);

private:
    [[nodiscard]] static TileMap to_map(SavedTiles saved);
    void index_run(Cell first, int count, Tile before, Tile after);

    TileMap map_;
    Lattice lattice_;
    OccupancyBitmap filled_;
    OccupancyBitmap shaped_;
    std::int64_t shaped_count_ = 0;
    std::int64_t one_way_count_ = 0;
    std::int64_t tagged_count_ = 0; ///< Of full tiles.
    std::uint64_t hash_ = 0;
};

} // namespace scree::detail
