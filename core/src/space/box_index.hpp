#pragma once

#include "base/hints.hpp"
#include "base/mutex.hpp"
#include "base/slot_map.hpp"
#include "base/snapshot_stream.hpp"
#include "space/box_grid.hpp"
#include "space/cell_marks.hpp"
#include "space/grid_filler.hpp"
#include "space/spatial_hash.hpp"

#include <scree/ids.hpp>

#include <atomic>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Which boxes a search is for.
struct BoxFilter {
    BoxFilter(LayerMask on, Layers not_on = 0) : layers(on), unseen(not_on) {}

    /// At least the boxes that collide with one of those layers.
    [[nodiscard]] static BoxFilter colliding_with(Layers others) {
        BoxFilter filter(every_box);
        filter.collides_with = others;
        return filter;
    }

    [[nodiscard]] bool sees(const IndexedBox& box) const {
        return is_among(box.layers, layers) && (box.layers & unseen) == 0;
    }

    LayerMask layers;
    Layers unseen; ///< Those on any of these are left out.
    LayerMask collides_with = every_box;
    std::uint64_t except = ~std::uint64_t{0}; ///< The id of a box to leave out.
};

/// Finds the boxes in an area, at a cost that follows those there which the search is for. Their
/// ids are a SlotMap's. The order of visits depends on history: callers must not.
///
/// Boxes with the same layers and `collides_with` form a *group*, with its own CellMarks and a
/// SpatialHash for each size. A box that leaves its cell waits, and is filed anew when its group is
/// next searched, or at once if the group's boxes stop each other. Searches are still safe side by
/// side: the first catches up, under a lock.
class BoxIndex {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    /// At least every layer that some box is on.
    [[nodiscard]] LayerMask layers() const { return layers_; }

    /// It grows with every change.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    [[nodiscard]] Point corner_of(std::uint64_t id) const { return latest_[slot_of(id)].corner; }

    /// Neither is less than the truth.
    [[nodiscard]] std::size_t count(BoxFilter filter) const;
    [[nodiscard]] Rect bounds(BoxFilter filter) const;

    /// After this, inserting that box cannot fail, nor can `count` like it.
    void reserve(std::uint64_t id, const Rect& rect, std::size_t count = 1, Layers layers = 0,
                 Layers collides_with = 0);
    void insert(std::uint64_t id, const Rect& rect, Layers layers, Layers collides_with = 0);
    void erase(std::uint64_t id);
    void clear();

    /// To a rect of the same size. It cannot fail.
    SCREE_INLINE void move(std::uint64_t id, const Rect& rect) {
        ++version_;
        record_move(id, rect);
    }
    /// The same for each box that the filter sees, or of a list, to `rect_of(id)`.
    template <std::invocable<std::uint64_t> RectOf>
    void move_each(BoxFilter filter, RectOf rect_of) {
        ++version_;
        for_each_as_filed(filter,
                          [&](const IndexedBox& box) { record_move(box.id, rect_of(box.id)); });
    }
    template <std::invocable<std::uint64_t> RectOf>
    void move_each(std::span<const BodyId> ids, RectOf rect_of) {
        ++version_;
        for (const BodyId id : ids) {
            record_move(id.bits(), rect_of(id.bits()));
        }
    }
    void scroll(Offset by);

    void transfer(SnapshotStream& stream);

    /// Both copy the boxes that the filter sees, without filing them. The first fills a whole grid.
    void copy_into(BoxGrid& grid, BoxFilter filter, bool crowds) const;
    void copy_into(GridFiller& filler, BoxFilter filter) const;

    template <std::invocable<const IndexedBox&> Visit> void for_each(Visit visit) const {
        catch_up(used_);
        for_each_as_filed(every_box, visit);
    }

    /// Together they mark every box that the filter sees.
    template <std::invocable<const CellMarks&> Visit>
    void for_each_marks(BoxFilter filter, Visit visit) const {
        const GroupSet groups = groups_for(filter);
        catch_up(groups);
        for (GroupSet left = groups; left != 0; left &= left - 1) {
            visit(first_of(left).marks);
        }
    }

    /// Fetches for two searches to come, around boxes like this one and at those corners.
    void prefetch_around(std::uint64_t id, Point next, Point later) const;

    /// Calls `visit` for each box that the filter sees and that overlaps `area`, until it returns
    /// false. For a small area with none near, it reads one bit for each group.
    template <std::predicate<const IndexedBox&> Visit>
    SCREE_INLINE bool visit(const Rect& area, BoxFilter filter, Visit visit) const {
        for (GroupSet left = (filter.layers & layers_) != 0 ? used_ : 0; left != 0;
             left &= left - 1) {
            const Group& group = first_of(left);
            if (!group.may_have(filter)) {
                continue;
            }
            catch_up(left & (0 - left));
            if (!group.marks.may_overlap(area)) {
                continue;
            }
            auto visit_seen = [&](const IndexedBox& box) {
                return !filter.sees(box) || visit(box);
            };
            for (const SpatialHash& hash : group.hashes) {
                if (!hash.visit(area, filter.except, PredicateRef<IndexedBox>::to(visit_seen))) {
                    return false;
                }
            }
        }
        return true;
    }

    /// Whether there is such a box, other than `except`.
    [[nodiscard]] SCREE_INLINE bool any(const Rect& area, BoxFilter filter,
                                        std::uint64_t except) const {
        filter.except = except;
        return !visit(area, filter, [](const IndexedBox&) { return false; });
    }

private:
    /// A bit for each group. Once all but the last are taken, that one is for all other boxes.
    using GroupSet = std::uint32_t;
    static constexpr std::size_t last_group = 31;

    /// All that a move writes of a box that is waiting to be filed.
    struct Latest {
        Point corner{};
        /// The bits of each coordinate that may not change while it stays as filed. None while it
        /// waits. A new box has all, so one that is never searched for waits from its first move.
        Point cell_bits{-1, -1};
    };

    struct Place {
        IndexedBox* box = nullptr;
        std::uint32_t moved_at = no_index; ///< In its group's list.
        std::uint16_t group = 0;
        std::uint16_t hash = 0;
    };

    struct Group {
        LayerMask layers = every_box; ///< Of any of its boxes, like `collides_with`.
        LayerMask collides_with = every_box;
        Layers shared_layers = 0; ///< Of all of them.
        CellMarks marks;
        std::vector<SpatialHash> hashes;
        std::vector<std::uint32_t> moved; ///< The slots of the boxes to file.
        std::size_t size = 0;
        std::size_t marked = 0; ///< Boxes, since the marks were cleared.

        [[nodiscard]] bool may_have(const BoxFilter& filter) const {
            return (layers & filter.layers) != 0 && (shared_layers & filter.unseen) == 0 &&
                   (collides_with & filter.collides_with) != 0;
        }
        /// Then each move of one of its boxes searches it.
        [[nodiscard]] bool stops_itself() const { return (shared_layers & collides_with) != 0; }
        /// Whether most marks are of places that boxes have left.
        [[nodiscard]] bool has_stale_marks() const { return marked > 2 * size + 16; }
        void mark(const Rect& rect);
        /// Boxes that stop each other would only find their own, and more set nearly every bit.
        [[nodiscard]] bool has_marks() const { return size <= (stops_itself() ? 64U : 4096U); }
    };

    [[nodiscard]] Group& first_of(GroupSet set) const {
        return groups_[static_cast<std::size_t>(std::countr_zero(set))];
    }
    template <std::invocable<const SpatialHash&> Visit>
    void for_each_hash(const BoxFilter& filter, Visit visit) const {
        for (GroupSet left = groups_for(filter); left != 0; left &= left - 1) {
            std::ranges::for_each(first_of(left).hashes, visit);
        }
    }
    template <std::invocable<const IndexedBox&> Visit>
    void for_each_as_filed(BoxFilter filter, Visit visit) const {
        for_each_hash(filter, [&](const SpatialHash& hash) {
            for (const IndexedBox& box : hash.boxes()) {
                if (filter.sees(box)) {
                    visit(box);
                }
            }
        });
    }
    [[nodiscard]] GroupSet groups_for(const BoxFilter& filter) const;
    [[nodiscard]] Rect latest_rect(const IndexedBox& box) const;
    /// Where such a box belongs, which it makes if there is no such place.
    Place place_for(const Rect& rect, Layers layers, Layers collides_with);
    /// For when its boxes have moved in memory.
    void point_places_at(SpatialHash& hash);
    void sum_up_groups();

    SCREE_INLINE void record_move(std::uint64_t id, const Rect& rect) {
        const std::uint32_t slot = slot_of(id);
        Latest& latest = latest_[slot];
        if (latest.cell_bits.x == 0) {
            latest.corner = rect.corner();
            return;
        }
        const std::int32_t left_cell = ((latest.corner.x ^ rect.x0) & latest.cell_bits.x) |
                                       ((latest.corner.y ^ rect.y0) & latest.cell_bits.y);
        latest.corner = rect.corner();
        // Edge by edge: one wide copy would wait for the narrow stores that have just made `rect`.
        places_[slot].box->rect = {rect.x0, rect.y0, rect.x1, rect.y1};
        if (left_cell != 0) [[unlikely]] {
            note_move(slot);
        }
    }
    void fall_behind(unsigned group) {
        behind_.store(behind_.load(std::memory_order_relaxed) | 1U << group,
                      std::memory_order_relaxed);
    }
    void renew_soon(unsigned group) {
        groups_[group].marked = no_index / 2;
        fall_behind(group);
    }
    void catch_up(GroupSet groups) const {
        if ((behind_.load(std::memory_order_acquire) & groups) != 0) {
            file_groups(groups);
        }
    }
    void file_groups(GroupSet groups) const;
    void file_moved(Group& group) const;
    void renew(Group& group) const;
    void refile(Group& group, std::uint32_t slot) const;
    void note_move(std::uint32_t slot);

    LayerMask layers_ = 0;
    GroupSet used_ = 0; ///< Those that have boxes.
    // What is mutable changes in a const call only by `file_groups`.
    mutable std::atomic<GroupSet> behind_ = 0;
    mutable std::vector<Group> groups_;
    mutable std::vector<Place> places_; ///< By slot, like the next.
    mutable std::vector<Latest> latest_;
    mutable Mutex filing_;
    std::size_t size_ = 0;
    std::uint64_t version_ = 0;
};

} // namespace scree::detail
