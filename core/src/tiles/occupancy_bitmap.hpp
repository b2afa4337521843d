#pragma once

#include "base/hints.hpp"
#include "space/rect.hpp"
#include "tiles/tile_grid.hpp"

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace scree::detail {

/// One bit a cell, laid out so that any small window of cells is a single load.
///
/// A byte holds eight columns of one row, and the bytes of a strip run down the map. A strip starts
/// at every fourth column, so strips overlap, and any five columns lie within one of them:
///
///     column    0 1 2 3 4 5 6 7 8 9 10 11 ...
///     strip 0  [0 1 2 3 4 5 6 7]                  the bit numbers of each row's byte
///     strip 1          [0 1 2 3 4 5  6  7]
///
/// A 64-bit load is thus a window of 8 x 8 cells, with cell (c, r) at bit 8 * r + c. The bitmap
/// covers the map, some sky above it for loot that is thrown there, and a ring around both.
class OccupancyBitmap {
public:
    /// So many rows may be read from any cell on, though those past the ring mean nothing.
    static constexpr std::size_t longest_read = 32;

    OccupancyBitmap() = default;
    explicit OccupancyBitmap(const Rect& map_cells);

    [[nodiscard]] bool is_allocated() const { return !bytes_.empty(); }

    /// The map with its sky and ring.
    [[nodiscard]] const Rect& cells() const { return cells_; }

    /// Cell (c, r) is bit `c & 3` of the byte at `origin()[(c >> 2) * stride() + r]`.
    [[nodiscard]] const std::uint8_t* origin() const { return bytes_.data() + origin_; }
    [[nodiscard]] std::int32_t stride() const { return stride_; }

    /// Eight rows from `row`, a byte each, of the eight columns from `column & ~3`.
    [[nodiscard]] std::uint64_t window(std::int32_t column, std::int32_t row) const {
        std::uint64_t bits = 0;
        std::memcpy(&bits, window_address(column, row), sizeof bits);
        return bits;
    }
    [[nodiscard]] const std::uint8_t* window_address(std::int32_t column, std::int32_t row) const {
        return origin() + offset_of(column, row);
    }

    /// For any cell of the world.
    void prefetch_window(std::int32_t column, std::int32_t row) const {
        const auto at = static_cast<std::size_t>(origin_ + offset_of(column, row));
        if (at < bytes_.size()) {
            prefetch(&bytes_[at]);
        }
    }

    /// A window's bits for columns [x0, x1) and rows [y0, y1), all from 0 to 8 and y0 < y1.
    [[nodiscard]] static constexpr std::uint64_t mask(const Rect& part) {
        const std::uint64_t row = (1U << part.x1) - (1U << part.x0);
        return row * (0x0101010101010101U >> (64 - 8 * part.height())) << (8 * part.y0);
    }

    [[nodiscard]] static constexpr bool fits_window(const Rect& range) {
        return ((range.x1 - 1 - (range.x0 & ~3)) | (range.height() - 1)) < 8;
    }

    /// The window of a range that fits one, without the cells outside the range.
    [[nodiscard]] std::uint64_t bits_in(const Rect& range) const {
        static constexpr auto masks = [] {
            std::array<std::uint64_t, 8 * 8 * 4> table{};
            for (std::int32_t at = 0; at < std::ssize(table); ++at) {
                table[static_cast<std::size_t>(at)] =
                    mask({at % 4, 0, at / 4 % 8 + 1, at / 32 + 1});
            }
            return table;
        }();
        const std::int32_t last_column = range.x1 - 1 - (range.x0 & ~3);
        return window(range.x0, range.y0) &
               masks[static_cast<std::uint32_t>(((range.height() - 1) * 8 + last_column) * 4 +
                                                (range.x0 & 3))];
    }

    [[nodiscard]] bool test(Point cell) const {
        return (window(cell.x, cell.y) >> (cell.x & 3) & 1U) != 0;
    }

    /// Calls `visit(first cell, bits, mask)` for the windows that cover a range, until it returns
    /// false.
    template <std::predicate<Point, std::uint64_t, std::uint64_t> Visit>
    bool visit_windows(const Rect& range, Visit visit) const {
        for (std::int32_t row = range.y0; row < range.y1; row += 8) {
            for (std::int32_t column = range.x0 & ~3; column < range.x1; column += 8) {
                const Rect part{std::max(range.x0 - column, 0), 0, std::min(range.x1 - column, 8),
                                std::min(range.y1 - row, 8)};
                if (!visit(Point{column, row}, window(column, row), mask(part))) {
                    return false;
                }
            }
        }
        return true;
    }

    [[nodiscard]] bool any_set(const Rect& range) const {
        if (!range.is_empty() && fits_window(range)) {
            return bits_in(range) != 0;
        }
        return !visit_windows(range, [](Point, std::uint64_t bits, std::uint64_t wanted) {
            return (bits & wanted) == 0;
        });
    }

    /// Writes the part of `range` within cells(). Returns how many bytes changed.
    std::size_t assign(const Rect& range, bool value);
    /// Sets cells of windows of four rows, which are at those offsets from `origin()`. Both strips
    /// beside each must be within the bitmap.
    void add_windows(std::span<const std::int32_t> offsets, const std::int32_t* cells);
    /// Clears at least what it has set at those offsets, by whichever way is faster.
    void clear_windows(std::span<const std::int32_t> offsets);
    void set_ring(bool value = true);

    /// Moves every bit. Those that leave are lost, and new ones are clear.
    void scroll(Point by);

private:
    static constexpr std::int32_t sky_rows = 128;
    static constexpr std::size_t most_rows = TileGrid::max_side + sky_rows + 2;

    [[nodiscard]] std::ptrdiff_t offset_of(std::int32_t column, std::int32_t row) const {
        return (column >> 2) * stride_ + row;
    }

    std::vector<std::uint8_t> bytes_;
    Rect cells_{};
    std::int32_t stride_ = 0;
    std::ptrdiff_t origin_ = 0;
};

} // namespace scree::detail
