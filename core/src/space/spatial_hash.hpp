#pragma once

#include "base/numbers.hpp"
#include "base/predicate_ref.hpp"
#include "base/snapshot_stream.hpp"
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
    [[nodiscard]] std::span<IndexedBox> boxes() { return boxes_; }
    [[nodiscard]] std::uint32_t index_of(const IndexedBox& box) const {
        return static_cast<std::uint32_t>(&box - boxes_.data());
    }
    /// A cell's sides are these powers of two.
    [[nodiscard]] Point shift() const { return shift_; }
    /// At least those of the boxes.
    [[nodiscard]] Rect bounds() const;
    void tighten_bounds();
    /// Doubles the cells of boxes that are far apart, which then leave them less often, or goes
    /// back to the smallest for a crowd. Returns whether they have shrunk.
    bool fit_cells();

    /// After this, adding so many boxes cannot fail. Returns whether the boxes moved in memory.
    bool reserve(std::size_t count);
    void push_back(const IndexedBox& box);
    /// The last box takes its index.
    void erase(std::uint32_t index);
    void clear();
    void transfer(SnapshotStream& stream);

    /// Comes before the next search, for a box whose corner has left its cell.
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
    bool visit_all(const Rect& area, std::uint64_t except, PredicateRef<IndexedBox> visit) const;
    bool visit_many_cells(const Rect& area, std::uint64_t except,
                          PredicateRef<IndexedBox> visit) const;

    [[nodiscard]] std::uint32_t* link_to(std::uint32_t index);
    void link(std::uint32_t index);
    void unlink(std::uint32_t index);
    void rehash(std::size_t count);
    void link_all();

    Point size_class_{16, 16}; ///< The shifts for the typical box.
    Point shift_{16, 16};
    Point largest_{};
    Rect used_cells_ = nowhere; ///< At least those.
    std::uint32_t stride_ = 0;  ///< From a cell's bucket to that of the cell below.
    std::vector<IndexedBox> boxes_;
    /// Of box n at n + 1, so that `no_index` wraps to a spare entry and needs no branch.
    std::vector<std::uint32_t> previous_{no_index};
    std::vector<std::uint32_t> buckets_;
};

} // namespace scree::detail
