#pragma once

#include "base/hints.hpp"
#include "base/status.hpp"

#include <scree/tiles.hpp>

#include <cstddef>
#include <cstdint>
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

    Status check_fill(CellRect cells, Tile tile) const;
    void fill(CellRect cells, Tile tile);

    /// The palette index of `tile`, which is added if it is new. Then `fill` with it cannot fail.
    std::size_t intern(Tile tile);

    [[nodiscard]] std::span<const Tile> palette() const { return palette_; }
    [[nodiscard]] std::span<const std::uint8_t> low_bytes() const { return low_; }
    [[nodiscard]] std::span<const std::uint8_t> high_bytes() const { return high_; }

    /// Takes saved contents whose indexes are known to be within the palette.
    void assign(std::vector<Tile> palette, std::span<const std::uint8_t> low,
                std::span<const std::uint8_t> high);

    /// Swaps in a palette of the same index width, for a caller that then rewrites the cells
    /// that it changes. Changes nothing if it throws.
    void replace_palette(std::vector<Tile> palette);
    void write(std::size_t offset, std::size_t count, std::size_t index);

private:
    Status check_writable(CellRect cells) const;
    void count_uses();
    [[nodiscard]] std::size_t first_unused() const;

    CellRect bounds_;
    Vec2 tile_size_;
    std::vector<Tile> palette_{Tile{}};
    std::unordered_map<Tile, std::size_t> indexes_{{Tile{}, 0}};
    std::size_t last_interned_ = 0;
    std::vector<std::uint8_t> low_;
    std::vector<std::uint8_t> high_;

    // Kept while indexes are wide, so that a full palette can reuse an entry without a search.
    std::vector<std::uint32_t> uses_; ///< The cells that hold each index.
    std::vector<std::uint64_t> used_; ///< A bit for each index with any.
};

} // namespace scree::detail
