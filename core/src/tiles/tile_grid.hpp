#pragma once

#include "base/hints.hpp"
#include "base/status.hpp"
#include "tiles/tile_patch.hpp"

#include <scree/tiles.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace scree::detail {

/// A TileMap's storage: row-major indexes into a palette of the different tiles.
/// An index takes one byte, and a second once the palette outgrows 256 entries.
class TileGrid {
public:
    static constexpr int max_side = 16384;
    static constexpr std::size_t max_palette = 65536;
    static constexpr std::size_t narrow_palette = 256;

    static Status check_layout(CellRect bounds, Vec2 tile_size);
    TileGrid(CellRect bounds, Vec2 tile_size);
    static TileGrid& of(TileMap& map) { return map.grid(); }

    [[nodiscard]] CellRect bounds() const { return bounds_; }
    [[nodiscard]] Vec2 tile_size() const { return tile_size_; }

    [[nodiscard]] bool contains(Cell cell) const {
        return cell.column >= bounds_.first.column && cell.row >= bounds_.first.row &&
               cell.column < bounds_.first.column + bounds_.width &&
               cell.row < bounds_.first.row + bounds_.height;
    }
    [[nodiscard]] std::size_t offset_of(Cell cell) const {
        const Cell local = cell - bounds_.first;
        return static_cast<std::size_t>(local.row) * static_cast<std::size_t>(bounds_.width) +
               static_cast<std::size_t>(local.column);
    }
    [[nodiscard]] static std::size_t index_at(std::span<const std::uint8_t> low,
                                              std::span<const std::uint8_t> high,
                                              std::size_t offset) {
        return low[offset] | (high.empty() ? 0U : std::size_t{high[offset]} << 8U);
    }
    [[nodiscard]] std::size_t index_at(std::size_t offset) const {
        return index_at(low_, high_, offset);
    }
    [[nodiscard]] const Tile& at(std::size_t offset) const { return palette_[index_at(offset)]; }
    [[nodiscard]] Tile get(Cell cell) const {
        return contains(cell) ? at(offset_of(cell)) : Tile{};
    }

    void prefetch_cell(Cell cell) const {
        if (contains(cell)) {
            prefetch(&low_[offset_of(cell)]);
        }
    }

    /// Calls `visit(cells, tile)` for each run of like tiles along the rows of `cells`. Those
    /// outside the map are empty.
    template <std::invocable<CellRect, Tile> Visit>
    void for_each_run(CellRect cells, Visit visit) const {
        const int end = cells.first.column + cells.width;
        for (int row = cells.first.row; row < cells.first.row + cells.height; ++row) {
            for (Cell first{cells.first.column, row}; first.column < end;) {
                const int count = run_length(first, end - first.column);
                visit(CellRect{first, count, 1}, get(first));
                first.column += count;
            }
        }
    }

    Status check_fill(CellRect cells, Tile tile) const { return check_patch({cells, {&tile, 1}}); }
    Status check_patch(const TilePatch& patch) const;
    void fill(CellRect cells, Tile tile);

    [[nodiscard]] std::optional<std::size_t> index_of(Tile tile) const;

    /// The palette index of `tile`, which is added if it is new. Then `fill` with it cannot fail.
    std::size_t intern(Tile tile);
    /// The same for all of a checked patch, which must then be written.
    void intern_all(const TilePatch& patch);

    /// Moves every cell. Those that leave hold the empty tile, which the new ones get.
    void scroll(Cell by);

    [[nodiscard]] std::span<const Tile> palette() const { return palette_; }
    [[nodiscard]] std::span<const std::uint8_t> low_bytes() const { return low_; }
    [[nodiscard]] std::span<const std::uint8_t> high_bytes() const { return high_; }

    /// Takes saved contents whose indexes are known to be within the palette.
    void assign(std::span<const Tile> palette, std::span<const std::uint8_t> low,
                std::span<const std::uint8_t> high);

    void write(std::size_t offset, std::size_t count, std::size_t index);

    // Going back to an earlier palette takes three calls, of which only the first can fail. The
    // cells are written between the last two.
    void reserve_palette(std::span<const Tile> palette);
    void widen_for(std::span<const Tile> palette) {
        if (palette.size() > narrow_palette && high_.empty()) {
            widen();
        }
    }
    void return_to_palette(std::span<const Tile> palette);

private:
    Status check_writable(CellRect cells) const;
    [[nodiscard]] int run_length(Cell first, int limit) const;
    void widen();
    void count_uses();
    [[nodiscard]] std::size_t first_unused() const;

    CellRect bounds_;
    Vec2 tile_size_;
    std::vector<Tile> palette_{Tile{}};
    std::unordered_map<Tile, std::size_t> indexes_{{Tile{}, 0}}; ///< Some may be out of date.
    std::size_t last_interned_ = 0;
    std::vector<std::uint8_t> low_;
    std::vector<std::uint8_t> high_;

    // Kept while indexes have two bytes, so that a full palette can reuse an entry without a
    // search.
    std::vector<std::uint32_t> uses_; ///< The cells that hold each index.
    std::vector<std::uint64_t> used_; ///< A bit for each index with any.
};

} // namespace scree::detail
