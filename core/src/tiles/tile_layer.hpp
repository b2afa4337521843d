#pragma once

#include "kernels/sweep/sweep_job.hpp"
#include "space/lattice.hpp"
#include "tiles/effect_marks.hpp"
#include "tiles/materials.hpp"
#include "tiles/occupancy_bitmap.hpp"
#include "tiles/saved_tiles.hpp"
#include "tiles/tile_grid.hpp"
#include "tiles/tile_hash.hpp"
#include "tiles/tile_snapshot.hpp"

#include <scree/callback.hpp>
#include <scree/tiles.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

namespace scree::detail {

/// A world's TileMap and materials, with its lattice and the occupancy bitmaps that collision reads
/// instead of it.
///
/// A tile is *full* if it is `Tile::solid()` with any tag, and stops everything. Any other that is
/// not empty is *shaped*: a slope, a part of a cell, one-way, or of a material that lets some
/// through.
class TileLayer {
public:
    explicit TileLayer(TileMap map);
    explicit TileLayer(const SavedTiles& saved);
    /// For a snapshot whose map a `restore` has since replaced, so that `can_rewind_to` is false.
    explicit TileLayer(const TileSnapshot& snapshot);

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const TileMap& map() const { return map_; }
    [[nodiscard]] const TileGrid& grid() const { return *map_.grid_; }
    [[nodiscard]] const Materials& materials() const { return materials_; }
    /// For any cell of the lattice.
    [[nodiscard]] Tile tile_at(Point cell) const { return grid().get(lattice_.map_cell(cell)); }

    /// Follows the tiles alone, whatever edits led to them.
    [[nodiscard]] std::uint64_t hash() const { return hash_.value(); }

    /// The cells that are not empty, and the ring around the map and its sky.
    [[nodiscard]] const OccupancyBitmap& filled() const { return filled_; }
    [[nodiscard]] const OccupancyBitmap& shaped() const { return shaped_; }
    [[nodiscard]] bool has_shaped_tiles() const { return shaped_count_ > 0; }
    [[nodiscard]] bool has_one_way_tiles() const { return one_way_count_ > 0; }

    [[nodiscard]] const EffectMarks& effects() const { return effects_; }

    /// Their contacts. Null if no surface or hazard acts on items of those layers.
    [[nodiscard]] const OccupancyBitmap* effects_on(Layers layers) const {
        return (materials_.contact_layers() & layers) != 0 ? &effects_.contacts() : nullptr;
    }

    /// False only if no material acts on such items anywhere in an area of subpixels.
    [[nodiscard]] bool has_effect_in(const Rect& area, Layers layers) const;

    /// It lasts until the tiles or the materials change.
    [[nodiscard]] TileJob job() const;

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

    /// What writing a checked patch would do.
    struct Survey {
        Rect changed{};  ///< Bounds of the cells, like the next.
        Rect physical{}; ///< Where more than the game's own tag changes.
        std::size_t physical_runs = 0;
        bool fills = false; ///< It may put something in an item's way.
        bool has_new_tiles = false;
    };
    [[nodiscard]] Survey survey(const TilePatch& patch) const;

    /// Tells `on_physical_run` of each such run along a row, and of the tile that it held.
    void write(const TilePatch& patch, const Survey& survey,
               Callback<const std::pair<Rect, Tile>&> on_physical_run);

    /// Bounds of the cells that may have a tag.
    [[nodiscard]] Rect cells_tagged(std::uint8_t tag) const {
        return tag == 0 ? lattice_.map_cells : tag_bounds_[tag];
    }
    /// False only if every cell has tag 0.
    [[nodiscard]] bool has_tags() const {
        return std::ranges::any_of(std::span(tag_bounds_).subspan(1),
                                   [](const Rect& cells) { return !cells.is_empty(); });
    }

    // After each `reserve_` call, the one that follows it cannot fail.
    void reserve_materials(const Materials& materials);
    void set_materials(const Materials& materials);

    Status check_scroll() const { return grid().check_fill({grid().bounds().first, 1, 1}, {}); }
    void reserve_scroll();
    void scroll(Point by);

    /// Whether `saved` has this layout, and a palette that agrees with this one.
    [[nodiscard]] bool can_revert_to(const SavedTiles& saved) const;

    /// Becomes `saved` by rewriting only the cells that differ. Changes nothing if it throws.
    void revert_to(const SavedTiles& saved);

    // These are in tile_rewinding.cpp.

    /// Changes nothing if it throws.
    void capture(TileSnapshot& snapshot);
    [[nodiscard]] bool can_rewind_to(const TileSnapshot& snapshot) const {
        return snapshot.history_ == history_;
    }
    void reserve_rewind(const TileSnapshot& snapshot);
    void rewind(const TileSnapshot& snapshot);

    /// Comes before it is replaced as a whole. Its snapshots get all that they need of it.
    void end_history();
    /// Comes last, once one that was made from a snapshot is the world's.
    void resume_history(const TileSnapshot& snapshot);

private:
    /// The bitmaps that a tile is in.
    struct CellBits {
        bool filled;
        bool shaped;
    };
    [[nodiscard]] static CellBits bits_of(Tile tile, const Materials& materials);

    [[nodiscard]] static TileMap to_map(const SavedTiles& saved);
    [[nodiscard]] static TileMap to_map(const TileSnapshot& snapshot);
    [[nodiscard]] EffectMarks::Source effect_source() const {
        return {grid(), lattice_, materials_};
    }

    /// Brings all but the effects up to date for cells of one row, which are about to be written.
    void index_run(CellRect run, Tile before, Tile after);
    void flip_bits(const Rect& run, CellBits before, CellBits after);
    /// Gives a cell an index into the palette that the grid is about to return to.
    void rewrite(Cell cell, std::size_t index, std::span<const Tile> palette);
    void note_write(const Rect& cells);

    TileMap map_;
    Lattice lattice_;
    Materials materials_;
    OccupancyBitmap filled_;
    OccupancyBitmap shaped_;
    EffectMarks effects_;
    std::array<Rect, no_material> tag_bounds_{};
    std::int64_t shaped_count_ = 0;
    std::int64_t one_way_count_ = 0;
    std::int64_t tagged_count_ = 0; ///< Of square tiles.
    TileHash hash_;
    std::shared_ptr<TileHistory> history_; ///< Null while it has no snapshots.
};

} // namespace scree::detail
