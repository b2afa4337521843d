#pragma once

#include "base/image.hpp"
#include "base/numbers.hpp"
#include "base/predicate_ref.hpp"
#include "space/rect.hpp"

#include <scree/geometry.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Aligned so that none straddles two cache lines.
struct alignas(32) IndexedBox {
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
    void tighten_bounds();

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
    void refile(std::uint32_t index);
    /// Fetches what that will touch.
    void prefetch_links(std::uint32_t index);

    /// Calls `visit` for each box but `except` that overlaps `area`, until it returns false.
    bool visit(const Rect& area, std::uint64_t except, PredicateRef<IndexedBox> visit) const;

    /// The two stages of fetching for searches around boxes with these corners: of boxes, and
    /// before that of buckets.
    void prefetch_around(Point next, Point later) const;

private:
    [[nodiscard]] Rect cell_of(const Rect& rect) const;
    /// Where the corner of a box that overlaps `area` may be.
    [[nodiscard]] Rect cells_for(const Rect& area) const;
    [[nodiscard]] std::uint32_t bucket_of(std::int32_t column, std::int32_t row) const;
    template <std::predicate<const IndexedBox&> Visit>
    bool visit_block(const Rect& block, Visit visit) const;
    bool visit_many_cells(const Rect& area, std::uint64_t except,
                          PredicateRef<IndexedBox> visit) const;

    [[nodiscard]] std::uint32_t* link_to(std::uint32_t index);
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
