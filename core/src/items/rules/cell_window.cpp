#include "items/rules/cell_window.hpp"
#include "tiles/tile_shapes.hpp"

#include <bit>
#include <utility>

namespace scree::detail {
namespace {

/// The ways out of the cells of one row. A bit is set where that side is open.
struct Sides {
    std::uint32_t top;
    std::uint32_t bottom;
    std::uint32_t left;
    std::uint32_t right;
    std::array<std::uint32_t, directions.size()> one_way{}; ///< By the way of going that it stops.

    [[nodiscard]] std::uint32_t letting_in(Direction way) const {
        return ~one_way[static_cast<std::size_t>(way)];
    }

    void close(std::uint32_t bit, Tile tile) {
        if (const std::optional<Direction> way = way_stopped_by(tile)) {
            one_way[static_cast<std::size_t>(*way)] |= bit;
            return;
        }
        (tile.shape() == Tile::Shape::floor ? bottom : top) &= ~bit;
        left &= tile.left_height() == 1 ? ~bit : ~0U;
        right &= tile.right_height() == 1 ? ~bit : ~0U;
    }

    /// `reached`, and all that it leads to along the row.
    [[nodiscard]] std::uint32_t spread(std::uint32_t reached) const {
        // Each round doubles the length of the stretches that are crossed at once.
        const std::uint32_t joined = right & left >> 1U; // With the next cell.
        std::uint32_t rightwards = joined & letting_in(Direction::right) >> 1U;
        std::uint32_t leftwards = joined & letting_in(Direction::left);
        for (unsigned length = 1; length < 32; length *= 2) {
            reached |= (reached & rightwards) << length | (reached >> length & leftwards);
            rightwards &= rightwards >> length;
            leftwards &= leftwards >> length;
        }
        return reached;
    }
};

using AllSides = std::array<Sides, CellWindow::longest_side>;

/// A flood fill, by passes down and up the rows until nothing more is reached.
void flood(CellWindow& reached, const AllSides& sides) {
    const auto enter = [&](std::size_t row, std::uint32_t cells) {
        const bool is_new = (cells & ~reached.rows[row]) != 0;
        reached.rows[row] =
            is_new ? sides[row].spread(reached.rows[row] | cells) : reached.rows[row];
        return is_new;
    };
    for (std::size_t row = 0; row < reached.height(); ++row) {
        enter(row, std::exchange(reached.rows[row], 0));
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (std::size_t row = 1; row < reached.height(); ++row) {
            grew |= enter(row, reached.rows[row - 1] & sides[row - 1].bottom & sides[row].top &
                                   sides[row].letting_in(Direction::down));
        }
        for (std::size_t row = reached.height() - 1; row > 0; --row) {
            grew |= enter(row - 1, reached.rows[row] & sides[row].top & sides[row - 1].bottom &
                                       sides[row - 1].letting_in(Direction::up));
        }
    }
}

bool closes_cell(const TileLayer& tiles, Tile tile, Layers mover) {
    return tile.shape() == Tile::Shape::solid && tiles.materials().stops(tile, mover);
}

/// Calls `visit(bit, tile)` for the cells of one row of a window whose bits are set.
template <std::invocable<std::uint32_t, Tile> Visit>
void for_each_tile(const TileLayer& tiles, const Rect& window, std::size_t row, std::uint32_t bits,
                   Visit visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(bits & ~(bits - 1), tiles.tile_at({window.x0 + std::countr_zero(bits),
                                                 window.y0 + static_cast<std::int32_t>(row)}));
    }
}

} // namespace

CellWindow CellWindow::of(const OccupancyBitmap& bitmap, const Rect& cells) {
    CellWindow window{cells};
    bitmap.visit_windows(cells, [&](Point first, std::uint64_t bits, std::uint64_t wanted) {
        auto row = static_cast<std::size_t>(first.y - cells.y0);
        for (bits &= wanted; bits != 0; bits >>= 8U, ++row) {
            // A window of the bitmap may start up to three columns early.
            window.rows[row] |=
                static_cast<std::uint32_t>((bits & 0xFFU) << (first.x - cells.x0 + 3) >> 3U);
        }
        return true;
    });
    return window;
}

void CellWindow::set(const Rect& range) {
    for (std::int32_t row = range.y0; row < range.y1; ++row) {
        rows[static_cast<std::size_t>(row - cells.y0)] |= columns_of(range);
    }
}

CellWindow full_cells(const TileLayer& tiles, Layers mover, const Rect& window) {
    CellWindow full = CellWindow::of(tiles.filled(), window);
    const CellWindow shaped = CellWindow::of(tiles.shaped(), window);
    for (std::size_t row = 0; row < full.height(); ++row) {
        full.rows[row] &= ~shaped.rows[row];
        if (tiles.materials().has_selective()) {
            for_each_tile(tiles, window, row, shaped.rows[row], [&](std::uint32_t bit, Tile tile) {
                full.rows[row] |= closes_cell(tiles, tile, mover) ? bit : 0;
            });
        }
    }
    return full;
}

std::optional<CellWindow> closed_cells(const TileLayer& tiles, Layers mover, const TileEdits& edits,
                                       const CellWindow& full, const Rect& start) {
    const Rect& cells = full.cells;
    if (!start.overlaps(cells)) {
        return std::nullopt;
    }
    CellWindow fresh{cells};
    edits.visit(cells, [&](const TileEdit& edit) {
        if (!closes_cell(tiles, edit.before, mover)) {
            fresh.set(edit.cells.clipped(cells));
        }
        return true;
    });
    CellWindow reached{cells};
    reached.set(start.clipped(cells));

    const CellWindow shaped = CellWindow::of(tiles.shaped(), cells);
    AllSides sides;
    for (std::size_t row = 0; row < full.height(); ++row) {
        const std::uint32_t open = full.columns_of(cells) & (~full.rows[row] | fresh.rows[row]);
        if ((reached.rows[row] & ~open) != 0) {
            return std::nullopt;
        }
        sides[row] = {open, open, open, open};
        for_each_tile(tiles, cells, row, shaped.rows[row] & ~fresh.rows[row],
                      [&](std::uint32_t bit, Tile tile) {
                          if (tiles.materials().stops(tile, mover)) {
                              sides[row].close(bit, tile);
                          }
                      });
    }
    flood(reached, sides);

    CellWindow closed = full;
    for (std::size_t row = 0; row < full.height(); ++row) {
        closed.rows[row] |= ~reached.rows[row];
    }
    return closed;
}

} // namespace scree::detail
