#pragma once

#include "hints.hpp"
#include "terrain/box_index.hpp"
#include "terrain/lattice.hpp"
#include "terrain/obstacle.hpp"
#include "terrain/strips.hpp"
#include "terrain/tile_grid.hpp"

#include <scree/tiles.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace scree::detail {

/// A map's cells as a save holds them: indexes, known to be valid, into a palette.
struct SavedTiles {
    CellRect bounds;
    Vec2 tile_size;
    std::vector<Tile> palette;
    std::span<const std::uint8_t> low;
    std::span<const std::uint8_t> high;
};

/// All that stops both items and actors: the tiles, and the boxes of solid and one-way bodies.
class Terrain {
public:
    explicit Terrain(TileMap tiles);
    explicit Terrain(SavedTiles saved);

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const TileMap& tiles() const { return tiles_; }
    [[nodiscard]] const TileGrid& grid() const { return *tiles_.grid_; }

    /// Follows the tiles alone, whatever edits led to them.
    [[nodiscard]] std::uint64_t tile_hash() const { return tile_hash_; }

    /// The cells that are not empty, and the ring around the map and its sky.
    [[nodiscard]] const Strips& filled() const { return filled_; }

    /// The filled cells that are no plain solid tile.
    [[nodiscard]] const Strips& shaped() const { return shaped_; }
    [[nodiscard]] bool has_shaped_tiles() const { return shaped_count_ > 0; }

    /// Whether these filled cells of a window are all plain solid tiles.
    [[nodiscard]] bool are_plain(Point window, std::uint64_t bits) const {
        return !has_shaped_tiles() || (shaped_.window(window.x, window.y) & bits) == 0;
    }

    struct Window {
        std::uint64_t bits; ///< The filled cells, from column `x0 & ~3`.
        bool plain;         ///< The cells fit one window, and none is shaped.
    };

    /// For cells within the map.
    [[nodiscard]] Window window_of(const Rect& cells) const {
        if (!Strips::fits_window(cells)) {
            return {0, false};
        }
        const std::uint64_t bits = filled_.bits_in(cells);
        return {bits, are_plain(cells.corner(), bits)};
    }
    [[nodiscard]] bool is_empty_window(const Rect& cells) const {
        return Strips::fits_window(cells) && filled_.bits_in(cells) == 0;
    }

    /// For a cell that holds a plain solid tile. Without tags, this saves a cache miss.
    [[nodiscard]] Tile plain_tile(Cell cell) const {
        return tagged_count_ > 0 ? grid().at(grid().offset_of(cell)) : Tile::solid();
    }

    [[nodiscard]] Obstacle plain_obstacle(Point cell) const {
        return Obstacle::of_cell(lattice_.area_of(Rect::at(cell, {1, 1})), cell, Form::box);
    }

    /// For any point.
    void prefetch_around(Point point) const {
        filled_.prefetch_window(lattice_.x.cell_of(point.x), lattice_.y.cell_of(point.y));
    }

    /// For cells within the map.
    [[nodiscard]] bool is_all_solid(const Rect& cells) const {
        return filled_.all_set(cells) && !shaped_.any_set(cells);
    }

    /// For cells within the map. Returns whether any changed its shape.
    bool fill(CellRect cells, Tile tile);

    /// Whether `saved` has this layout, and a palette that agrees with this one.
    [[nodiscard]] bool can_revert_to(const SavedTiles& saved) const;

    /// Becomes `saved` by rewriting only the cells that differ. Changes nothing if it throws.
    void revert_to(const SavedTiles& saved);

    /// Calls `visit` for the tiles in the cells under `area`, until it returns false.
    template <std::predicate<const Obstacle&> Visit>
    bool visit_tiles(const Rect& area, Visit visit) const {
        const Rect inside = area.clipped(lattice_.map);
        if (inside.is_empty()) {
            return true;
        }
        return filled_.visit_set(lattice_.cells_of(inside), [&](Point cell) {
            const Obstacle obstacle = has_shaped_tiles() && shaped_.test(cell)
                                          ? shaped_obstacle(cell)
                                          : plain_obstacle(cell);
            return obstacle.rect.is_empty() || !obstacle.rect.overlaps(area) || visit(obstacle);
        });
    }

    BoxIndex solids;
    BoxIndex one_ways;

private:
    [[nodiscard]] Obstacle shaped_obstacle(Point cell) const;
    [[nodiscard]] static TileMap to_map(SavedTiles saved);
    void index_run(Cell first, int count, Tile before, Tile after);

    TileMap tiles_;
    Lattice lattice_;
    Strips filled_;
    Strips shaped_;
    std::int64_t shaped_count_ = 0;
    std::int64_t tagged_count_ = 0; ///< Of plain solid tiles.
    std::uint64_t tile_hash_ = 0;
};

} // namespace scree::detail
