#pragma once

#include "base/hints.hpp"
#include "space/rect.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// A bitmap of the cells near some boxes, of which one bit rules them all out of a small area.
///
/// A cell is marked if a small area with its top-left corner there may overlap a box. The bitmap
/// repeats across the world, and a mark stays until `clear`, so a set bit only means maybe.
class CellMarks {
public:
    /// A cell's side is 2^shift subpixels, which is two tiles or a little more.
    static constexpr int shift = 17;

    [[nodiscard]] SCREE_INLINE bool may_overlap(const Rect& area) const {
        const std::int32_t column = area.x0 >> shift;
        return std::max(area.width(), area.height()) > reach_ ||
               (words_[word_of(column, area.y0 >> shift)] >> (column & 63) & 1U) != 0;
    }

    /// Its marks hold for as long as the box's corner stays in the same cell.
    void add(const Rect& box) {
        const auto cells_for = [](std::int32_t size) {
            return (size >> shift) + reach_in_cells + 2;
        };
        const Rect cells = Rect::at(
            {(box.x0 >> shift) - reach_in_cells, (box.y0 >> shift) - reach_in_cells},
            {std::min(cells_for(box.width()), columns), std::min(cells_for(box.height()), rows)});
        for (std::int32_t first = cells.x0; first < cells.x1; first = (first | 63) + 1) {
            const std::uint64_t bits = ~std::uint64_t{0} >> (64 - std::min(cells.x1 - first, 64))
                                                                << (first & 63);
            for (std::int32_t row = cells.y0; row < cells.y1; ++row) {
                words_[word_of(first, row)] |= bits;
            }
        }
    }

    /// Until `clear`, every area may overlap.
    void fill() { reach_ = -max_coordinate * 2; }

    [[nodiscard]] bool is_full() const { return reach_ < 0; }

    void clear() {
        std::ranges::fill(words_, 0);
        reach_ = reach_in_cells << shift;
    }

private:
    static constexpr std::int32_t columns = 512;
    static constexpr std::int32_t rows = 256;
    static constexpr std::int32_t reach_in_cells = 2;

    [[nodiscard]] static std::size_t word_of(std::int32_t column, std::int32_t row) {
        return static_cast<std::uint32_t>((column & (columns - 1)) / 64 * rows +
                                          (row & (rows - 1)));
    }

    std::vector<std::uint64_t> words_ = std::vector<std::uint64_t>(columns / 64 * rows);
    std::int32_t reach_ = reach_in_cells << shift; ///< The longest side of a small area.
};

} // namespace scree::detail
