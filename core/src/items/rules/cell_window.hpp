#pragma once

#include "collision/tile_edits.hpp"
#include "tiles/tile_layer.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace scree::detail {

/// A part of the map, of at most 32 cells a side, as a word for each row and a bit for each column.
struct CellWindow {
    static constexpr std::int32_t longest_side = 32;

    Rect cells;
    std::array<std::uint32_t, longest_side> rows{};

    [[nodiscard]] static CellWindow of(const OccupancyBitmap& bitmap, const Rect& cells);

    [[nodiscard]] std::size_t height() const { return static_cast<std::size_t>(cells.height()); }
    /// Both are for a range within it.
    [[nodiscard]] std::uint32_t columns_of(const Rect& range) const {
        return static_cast<std::uint32_t>((std::uint64_t{1} << (range.x1 - cells.x0)) -
                                          (std::uint64_t{1} << (range.x0 - cells.x0)));
    }
    void set(const Rect& range);
};

/// The cells of `window` that a tile fills, and closes to a mover on those layers.
[[nodiscard]] CellWindow full_cells(const TileLayer& tiles, Layers mover, const Rect& window);

/// Those, and the cells that older tiles cut off from `start`. Nothing if `start` is inside an
/// older full tile, or off the window.
[[nodiscard]] std::optional<CellWindow> closed_cells(const TileLayer& tiles, Layers mover,
                                                     const TileEdits& edits, const CellWindow& full,
                                                     const Rect& start);

} // namespace scree::detail
