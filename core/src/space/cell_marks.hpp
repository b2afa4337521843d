#pragma once

#include "base/hints.hpp"
#include "kernels/sweep_kernels.hpp"
#include "space/rect.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace scree::detail {

/// A bitmap of the cells near some boxes, of which one bit rules them all out of a small area.
///
/// A cell is marked if a small area with its top-left corner there may overlap a box. The bitmap
/// repeats across the world, and a mark stays until `clear`, so a set bit only means maybe.
class CellMarks {
public:
    static constexpr int shift = mark_shift;

    CellMarks() { words_.back() = 1; }

    [[nodiscard]] SCREE_INLINE bool has(std::int32_t bit) const {
        return (words_[static_cast<std::uint32_t>(bit) / 64] >> (bit & 63) & 1U) != 0;
    }
    [[nodiscard]] SCREE_INLINE bool may_overlap(const Rect& area) const {
        return std::max(area.width(), area.height()) <= reach
                   ? has(bit_at(area.x0 >> shift, area.y0 >> shift))
                   : may_overlap_parts(area);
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
                words_[static_cast<std::uint32_t>(bit_at(first, row)) / 64] |= bits;
            }
        }
    }

    /// Until `clear`, every area may overlap.
    void fill() {
        if (!std::exchange(is_full_, true)) {
            std::ranges::fill(words_, ~std::uint64_t{0});
        }
    }

    [[nodiscard]] bool is_full() const { return is_full_; }

    void clear() {
        std::fill(words_.begin(), words_.end() - 1, 0);
        is_full_ = false;
    }

private:
    static constexpr std::int32_t columns = mark_columns;
    static constexpr std::int32_t rows = mark_rows;
    static constexpr std::int32_t reach = mark_reach;
    static constexpr std::int32_t reach_in_cells = reach >> shift;

    [[nodiscard]] static std::int32_t bit_at(std::int32_t column, std::int32_t row) {
        return (column & (columns - 64)) * rows + (row & (rows - 1)) * 64 + (column & 63);
    }

    /// Tests an area as a few small ones.
    [[nodiscard]] SCREE_NOINLINE bool may_overlap_parts(const Rect& area) const {
        bool found = is_full_ || std::max(area.width(), area.height()) > 4 * reach;
        // An area with no width or height still has one part.
        for (std::int32_t y = area.y0; y <= area.y1 && !found; y += reach) {
            for (std::int32_t x = area.x0; x <= area.x1; x += reach) {
                found = has(bit_at(x >> shift, y >> shift)) || found;
            }
        }
        return found;
    }

    std::vector<std::uint64_t> words_ = std::vector<std::uint64_t>(large_area_mark / 64 + 1);
    bool is_full_ = false;
};

} // namespace scree::detail
