#pragma once

#include <scree/tiles.hpp>

#include <concepts>
#include <cstddef>
#include <span>

namespace scree::detail {

/// Tiles to write: one for each cell, row by row, or a single one for all.
struct TilePatch {
    CellRect cells;
    std::span<const Tile> tiles;

    /// Calls `visit(cells, tile)` for each run of like tiles along a row.
    template <std::invocable<CellRect, Tile> Visit> void for_each_run(Visit visit) const {
        for (int row = 0; row < cells.height && cells.width > 0; ++row) {
            if (tiles.size() == 1) {
                visit(CellRect{cells.first + Cell{0, row}, cells.width, 1}, tiles[0]);
                continue;
            }
            const Tile* const line = tiles.data() + std::ptrdiff_t{row} * cells.width;
            for (int start = 0, end = 1; start < cells.width; start = end++) {
                while (end < cells.width && line[end] == line[start]) {
                    ++end;
                }
                visit(CellRect{cells.first + Cell{start, row}, end - start, 1}, line[start]);
            }
        }
    }
};

} // namespace scree::detail
