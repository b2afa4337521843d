#pragma once

#include "base/image.hpp"
#include "base/numbers.hpp"
#include "space/rect.hpp"

#include <scree/geometry.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

struct IndexedBox {
    Rect rect;
    std::uint64_t id;
    Layers layers;
    std::uint32_t next; ///< In its bucket.
};

/// Boxes of like width and height, in a hash table of cells. Each is filed once, by its top-left
/// corner, so a search looks further up and left by the largest box.
class SpatialHash {
public:
    SpatialHash() = default;
    /// With cells of two to four times that box's sides.
    explicit SpatialHash(const Rect& typical);

    [[nodiscard]] bool suits(const Rect& rect) const;
    [[nodiscard]] std::span<const IndexedBox> boxes() const { return boxes_; }
    /// At least those of the boxes.
    [[nodiscard]] Rect bounds() const;

    /// After this, adding so many boxes cannot fail.
    void reserve(std::size_t count);
    void push_back(const IndexedBox& box);
    /// The last box takes its index.
    void erase(std::uint32_t index);
    void clear();
    void transfer(Image& image);

    /// Returns whether the corner has left its cell, or its cell of side 2^shift. If so, the box
    /// needs `refile` before the next search.
    [[nodiscard]] bool move(std::uint32_t index, Point corner, int shift) {
        Rect& rect = boxes_[index].rect;
        const Point changed{rect.x0 ^ corner.x, rect.y0 ^ corner.y};
        rect = Rect::at(corner, {rect.width(), rect.height()});
        return (changed.x >> shift_.x | changed.y >> shift_.y | (changed.x | changed.y) >> shift) !=
               0;
    }
    void refile(std::uint32_t index) {
        unlink(index);
        link(index);
    }

    /// Calls `visit` for each box that overlaps `area`, until it returns false.
    template <std::predicate<const IndexedBox&> Visit>
    bool visit(const Rect& area, Visit visit) const {
        const auto first = [](std::int32_t edge, std::int32_t size, int shift) {
            return static_cast<std::int32_t>((std::int64_t{edge} - size + 1) >> shift);
        };
        const Rect cells =
            Rect{first(area.x0, largest_.x, shift_.x), first(area.y0, largest_.y, shift_.y),
                 ((area.x1 - 1) >> shift_.x) + 1, ((area.y1 - 1) >> shift_.y) + 1}
                .clipped(used_cells_);
        if (cells.is_empty()) {
            return true;
        }
        if (std::int64_t{cells.width()} * cells.height() * 2 + block_side >= std::ssize(boxes_)) {
            for (const IndexedBox& box : boxes_) {
                if (box.rect.overlaps(area) && !visit(box)) {
                    return false;
                }
            }
            return true;
        }
        for (std::int32_t row = cells.y0; row < cells.y1; row += block_side) {
            for (std::int32_t column = cells.x0; column < cells.x1; column += block_side) {
                const Rect block = Rect::at({column, row}, {block_side, block_side}).clipped(cells);
                if (!visit_block(block, area, visit)) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    /// The cells of a square with this side never share a bucket.
    static constexpr std::int32_t block_side = 3;
    /// Marks an entry of `previous_` that is the bucket of which its box is the first.
    static constexpr std::uint32_t head_bit = 1U << 31U;

    [[nodiscard]] Rect cell_of(const Rect& rect) const {
        return Rect::at({rect.x0 >> shift_.x, rect.y0 >> shift_.y}, {1, 1});
    }
    [[nodiscard]] std::uint32_t bucket_of(std::int32_t column, std::int32_t row) const {
        return (static_cast<std::uint32_t>(row) * stride_ + static_cast<std::uint32_t>(column)) &
               static_cast<std::uint32_t>(buckets_.size() - 1);
    }

    /// The buckets' lists are walked side by side through a queue, so that their cache misses
    /// overlap and their ends are no branches to guess.
    template <std::predicate<const IndexedBox&> Visit>
    bool visit_block(const Rect& block, const Rect& area, Visit& visit) const {
        std::array<std::uint32_t, 16> queue;
        std::size_t end = 0;
        const auto enqueue = [&](std::uint32_t index, bool is_wanted) {
            queue[end % queue.size()] = index;
            end +=
                static_cast<std::size_t>(index != no_index) & static_cast<std::size_t>(is_wanted);
        };
        for (std::int32_t row = block.y0; row < block.y0 + block_side; ++row) {
            for (std::int32_t column = 0; column < block_side; ++column) {
                enqueue(buckets_[bucket_of(block.x0 + column, std::min(row, block.y1 - 1))],
                        ((row - block.y1) & (column - block.width())) < 0);
            }
        }
        for (std::size_t at = 0; at < end; ++at) {
            const IndexedBox& box = boxes_[queue[at % queue.size()]];
            enqueue(box.next, true);
            if (box.rect.overlaps(area) && block.contains(cell_of(box.rect)) && !visit(box)) {
                return false;
            }
        }
        return true;
    }

    void link(std::uint32_t index);
    void unlink(std::uint32_t index);
    void rehash(std::size_t count);

    Point shift_{16, 16}; ///< A cell's sides are these powers of two.
    Point largest_{};
    Rect used_cells_ = nowhere; ///< At least those.
    std::uint32_t stride_ = 0;  ///< From a cell's bucket to that of the cell below.
    std::vector<IndexedBox> boxes_;
    /// Of box n at n + 1, so that `no_index` wraps to a spare entry and needs no branch.
    std::vector<std::uint32_t> previous_{no_index};
    std::vector<std::uint32_t> buckets_;
};

} // namespace scree::detail
