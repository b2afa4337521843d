#pragma once

#include "base/image.hpp"
#include "base/mutex.hpp"
#include "base/numbers.hpp"
#include "base/slot_map.hpp"
#include "space/box_grid.hpp"
#include "space/rect.hpp"

#include <scree/geometry.hpp>

#include <array>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// `Layers`, and one more bit that every box has, even a box on no layer.
using LayerMask = std::uint64_t;
inline constexpr LayerMask every_box = LayerMask{1} << 32U;

struct IndexedBox {
    Rect rect;
    std::uint64_t id;
    Layers layers;
    std::uint32_t next; ///< In its bucket.

    [[nodiscard]] bool is_on(LayerMask wanted) const {
        return ((layers | every_box) & wanted) != 0;
    }
};

/// A hierarchical spatial hash of boxes with SlotMap ids. It finds those in an area at a cost that
/// follows what is there.
///
/// Boxes of like width and height share a grid, and each is filed once, by its top-left corner. So
/// a huge one costs no more to move than a small one, and a query looks further up and left by the
/// grid's largest box. The order of visits depends on history: callers must not.
///
/// A move can be put off until the next search, so that boxes which nobody looks for are never
/// filed again. Searches are still safe side by side: the first catches up, under a lock.
class BoxIndex {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Every layer that some box is on.
    [[nodiscard]] LayerMask layers() const { return layers_; }

    /// It is never zero, and differs after any change.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// Builds a grid of the boxes on `layers`, without catching up.
    void copy_to(BoxGrid& sorted, LayerMask layers, ThreadPool& pool) const;

    /// After this, inserting that box cannot fail, nor can `count` like it.
    void reserve(std::uint64_t id, const Rect& rect, std::size_t count = 1);
    void insert(std::uint64_t id, const Rect& rect, Layers layers);
    void erase(std::uint64_t id);
    void clear();

    /// Moves every box, and cannot fail.
    void scroll(Offset by);
    void transfer(Image& image);

    /// Both are to a rect of the same size, and cannot fail.
    void move(std::uint64_t id, const Rect& rect) {
        Place& place = places_[slot_of(id)];
        place.corner = rect.corner();
        ++version_;
        grids_[place.grid].move(place.index, rect.corner());
    }
    void move_later(std::uint64_t id, const Rect& rect) {
        Place& place = places_[slot_of(id)];
        place.corner = rect.corner();
        ++version_;
        if (!place.is_put_off) [[unlikely]] {
            put_off(id);
        }
    }

    /// Where the owner of the boxes keeps them.
    struct Source {
        const void* owner = nullptr;
        Point (*corner_of)(const void* owner, std::uint64_t id) = nullptr;
    };
    /// Until the next search, boxes may move without a word. That search then asks for every one.
    void put_off_all(Source source) {
        source_ = source;
        ++version_;
        is_behind_.store(true, std::memory_order_relaxed);
    }
    [[nodiscard]] bool are_all_put_off() const { return source_.owner != nullptr; }
    /// The same, but safe beside a search.
    [[nodiscard]] bool must_read_all() const {
        const std::lock_guard lock(catching_up_);
        return are_all_put_off();
    }

    template <std::invocable<const IndexedBox&> Visit> void for_each(Visit visit) const {
        catch_up();
        for (const Grid& grid : grids_) {
            for (const IndexedBox& box : grid.boxes) {
                visit(box);
            }
        }
    }

    /// Calls `visit` for each box on `layers` that overlaps `area`, until it returns false.
    template <std::predicate<const IndexedBox&> Visit>
    bool visit(const Rect& area, LayerMask layers, Visit visit) const {
        if ((layers & layers_) == 0) {
            return true;
        }
        catch_up();
        for (const Grid& grid : grids_) {
            if ((layers & grid.layers) != 0 && !grid.visit(area, layers, visit)) {
                return false;
            }
        }
        return true;
    }

    /// Whether a box on `layers`, other than `except`, overlaps `area`.
    [[nodiscard]] bool any(const Rect& area, LayerMask layers, std::uint64_t except) const {
        if ((layers & layers_) == 0) {
            return false;
        }
        catch_up();
        for (const Grid& grid : grids_) {
            if ((layers & grid.layers) != 0 && grid.any(area, layers, except)) {
                return true;
            }
        }
        return false;
    }

    /// Two stages of fetching the boxes near `area` that are of about the size of box `like`.
    void prefetch_buckets(std::uint64_t like, const Rect& area) const;
    void prefetch_boxes(std::uint64_t like, const Rect& area) const;

private:
    struct Grid {
        int shift_x = 0;
        int shift_y = 0;
        Point largest{};
        LayerMask layers = 0; ///< At least those in use.
        std::vector<IndexedBox> boxes;
        std::vector<std::uint32_t> previous{no_index}; ///< Of box n at n + 1.
        std::vector<std::uint32_t> buckets;

        /// Rows are scattered by Fibonacci hashing. Neighbours in a row share a cache line.
        [[nodiscard]] std::size_t bucket_of(std::int32_t column, std::int32_t row) const {
            const std::uint64_t scattered = static_cast<std::uint32_t>(row) * 0x9E3779B97F4A7C15U;
            return ((scattered >> 36U) + static_cast<std::uint32_t>(column)) & (buckets.size() - 1);
        }
        [[nodiscard]] std::uint32_t& head_for(Point corner) {
            return buckets[bucket_of(corner.x >> shift_x, corner.y >> shift_y)];
        }
        /// Where the corner of a box that overlaps `area` may be.
        [[nodiscard]] Rect cells_for(const Rect& area) const {
            const auto first = [](std::int32_t edge, std::int32_t size, int shift) {
                return static_cast<std::int32_t>((std::int64_t{edge} - size + 1) >> shift);
            };
            return {first(area.x0, largest.x, shift_x), first(area.y0, largest.y, shift_y),
                    ((area.x1 - 1) >> shift_x) + 1, ((area.y1 - 1) >> shift_y) + 1};
        }
        [[nodiscard]] bool any(const Rect& area, LayerMask wanted, std::uint64_t except) const;
        [[nodiscard]] bool any_in_many_cells(const Rect& area, LayerMask wanted,
                                             std::uint64_t except) const;
        void move(std::uint32_t index, Point corner) {
            Rect& rect = boxes[index].rect;
            const Point old = rect.corner();
            rect = Rect::at(corner, {rect.width(), rect.height()});
            if (((old.x ^ corner.x) >> shift_x | (old.y ^ corner.y) >> shift_y) != 0) {
                refile(index, old);
            }
        }
        void link(std::uint32_t index);
        void unlink(std::uint32_t index, Point corner);
        void refile(std::uint32_t index, Point old_corner);

        template <std::predicate<const IndexedBox&> Visit>
        bool visit(const Rect& area, LayerMask wanted, Visit& visit) const {
            const auto matches = [area, wanted](const IndexedBox& box) {
                return box.rect.overlaps(area) && box.is_on(wanted);
            };
            const Rect cells = cells_for(area);
            if (std::int64_t{cells.width()} * cells.height() * 2 >= std::ssize(boxes)) {
                for (const IndexedBox& box : boxes) {
                    if (matches(box) && !visit(box)) {
                        return false;
                    }
                }
                return true;
            }
            for (std::int32_t row = cells.y0; row < cells.y1; ++row) {
                for (std::int32_t column = cells.x0; column < cells.x1; ++column) {
                    for (std::uint32_t at = buckets[bucket_of(column, row)]; at != no_index;) {
                        const IndexedBox& box = boxes[at];
                        at = box.next;
                        if (matches(box) && box.rect.x0 >> shift_x == column &&
                            box.rect.y0 >> shift_y == row && !visit(box)) {
                            return false;
                        }
                    }
                }
            }
            return true;
        }
    };

    struct Place {
        Point corner{};                 ///< The latest, which the grid may not have yet.
        std::uint32_t index = no_index; ///< In its grid, while the slot has a box.
        std::uint16_t grid = 0;
        bool is_put_off = false; ///< The slot is in `put_off_`.
    };

    std::uint16_t grid_for(const Rect& rect);
    void count_layers(Layers layers, int change);
    [[nodiscard]] Point latest_corner(const IndexedBox& box) const;
    void put_off(std::uint64_t id);
    void make_put_off_moves() const;
    void catch_up() const {
        if (is_behind_.load(std::memory_order_acquire)) [[unlikely]] {
            make_put_off_moves();
        }
    }

    // What is mutable changes in a const call only by `make_put_off_moves`.
    mutable std::vector<Grid> grids_;
    mutable std::vector<Place> places_; ///< By slot.
    mutable std::vector<std::uint32_t> put_off_;
    mutable Source source_;
    mutable std::atomic<bool> is_behind_ = false;
    mutable Mutex catching_up_;
    std::array<int, 33> layer_counts_{}; ///< For each bit of a LayerMask.
    LayerMask layers_ = 0;
    std::size_t size_ = 0;
    std::uint64_t version_ = 1;
};

} // namespace scree::detail
