#pragma once

#include "base/hints.hpp"
#include "base/page_pool.hpp"
#include "base/sparse_set.hpp"
#include "items/rules/kinds.hpp"
#include "items/store/flight_page.hpp"
#include "items/store/pick_lanes.hpp"
#include "items/store/point_index.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// The free items that are awake: a stack of pages for each kind and Immersion. A location is page
/// * lanes + lane.
///
/// An item starts with no immersion, and each substep sorts the items first. So that is not saved.
class FlyingItems {
public:
    using LabelPool = PagePool<LabelPage, flight_lanes>;

    explicit FlyingItems(Arena& arena) : pages_(arena), labels_(arena) {}

    /// The kinds that have any.
    [[nodiscard]] std::span<const std::uint32_t> kinds() const { return kinds_.members(); }
    [[nodiscard]] bool empty() const { return kinds().empty(); }
    [[nodiscard]] std::size_t count(KindIndex kind) const { return groups_[kind].count; }
    [[nodiscard]] std::size_t size() const {
        std::size_t size = 0;
        for (const std::uint32_t kind : kinds()) {
            size += groups_[kind].count;
        }
        return size;
    }
    [[nodiscard]] bool has_immersed(KindIndex kind) const {
        return stacks_[groups_[kind].first_stack].pages.count < count(kind);
    }

    /// For another pool to take spare pages from.
    [[nodiscard]] LabelPool& label_pool() { return labels_; }

    [[nodiscard]] FlightPage& page_at(std::uint32_t location) {
        return pages_.page(location / flight_lanes);
    }
    [[nodiscard]] const FlightPage& page_at(std::uint32_t location) const {
        return pages_.page(location / flight_lanes);
    }

    void reserve_kind(KindIndex kind) {
        grow_to_hold(groups_, kind);
        kinds_.reserve(kind);
        stack_for(kind, {});
    }

    /// Makes room for `count` more items with no immersion, of at most so many kinds.
    void reserve(std::size_t count, std::size_t kinds) {
        pages_.reserve(count, std::min(kinds, groups_.size()));
        labels_.reserve(count, std::min(kinds, groups_.size()));
    }

    /// Makes room for one with any, and returns its stack.
    std::uint32_t reserve_one(KindIndex kind, Immersion immersion) {
        reserve(1, 1);
        return stack_for(kind, immersion);
    }

    /// Both return its location.
    std::uint32_t add(KindIndex kind, const FreeItem& item) {
        return add_to(groups_[kind].first_stack, item);
    }
    std::uint32_t add_to(std::uint32_t index, const FreeItem& item) {
        Stack& stack = stacks_[index];
        if (groups_[stack.kind].count++ == 0) {
            kinds_.insert(stack.kind);
        }
        const std::uint32_t location = pages_.push(stack.pages);
        FlightPage& page = page_at(location);
        if (location % flight_lanes == 0) {
            page.kind = stack.kind;
            page.immersion = stack.immersion;
            page.stack = index;
            page.first = location;
            page.labels = &labels_.push_page(stack.labels);
        }
        page.set(location % flight_lanes, item);
        index_.add(location, item.corner);
        return location;
    }

    /// Returns the slot of the item that takes over the location, or `no_index`.
    std::uint32_t erase(std::uint32_t location) {
        FlightPage& to = page_at(location);
        Stack& stack = stacks_[to.stack];
        const std::uint32_t last = pages_.pop(stack.pages);
        if (last % flight_lanes == 0) {
            labels_.pop_page(stack.labels);
        }
        if (--groups_[to.kind].count == 0) {
            kinds_.erase(to.kind);
        }
        index_.erase(location, last);
        if (last == location) {
            return no_index;
        }
        const FreeItem moved = page_at(last).get(last % flight_lanes);
        to.set(location % flight_lanes, moved);
        return slot_of(moved.id);
    }

    /// The first half of `erase`, for many at once.
    void leave_hole(std::uint32_t location) {
        FlightPage& page = page_at(location);
        insert(page.holes, location % flight_lanes);
        ++page.hole_count;
    }

    /// The second half, for a page with no holes above it in its stack. It calls `moved(slot,
    /// location)` for each item that fills one.
    template <std::invocable<std::uint32_t, std::uint32_t> Moved>
    void compact(FlightPage& page, Moved moved) {
        const std::uint32_t count = std::exchange(page.hole_count, 0);
        if (count == 0) {
            return;
        }
        const LaneBits holes = std::exchange(page.holes, {});
        if (Stack& stack = stacks_[page.stack];
            count == flight_lanes && stack.pages.top == page.first / flight_lanes &&
            groups_[page.kind].count > count && !index_.is_built()) {
            pages_.pop_page(stack.pages);
            labels_.pop_page(stack.labels);
            groups_[page.kind].count -= count;
            return;
        }
        LaneList list;
        const std::span<const std::uint8_t> lanes = lanes_in(holes, flight_lanes, list);
        // The records are a cache miss each, which overlap in a loop of their own.
        std::array<std::uint32_t, flight_lanes> slots;
        for (std::size_t left = lanes.size(); left-- > 0;) {
            slots[left] = erase(page.first + lanes[left]);
        }
        for (std::size_t left = lanes.size(); left-- > 0;) {
            if (slots[left] != no_index) {
                moved(slots[left], page.first + lanes[left]);
            }
        }
    }

    void prefetch_location(std::uint32_t location) const {
        const FlightPage& page = page_at(location);
        const std::uint32_t lane = location % flight_lanes;
        prefetch(&page.lanes.x[lane]);
        prefetch(&page.lanes.y[lane]);
        prefetch(&page.labels);
    }

    /// All that a page holds of it.
    void prefetch_item(std::uint32_t location) const {
        const FlightPage& page = page_at(location);
        const std::uint32_t lane = location % flight_lanes;
        prefetch_location(location);
        prefetch(&page.lanes.vx[lane]);
        prefetch(&page.lanes.vy[lane]);
        prefetch(&page.previous.x[lane]);
        prefetch(&page.previous.y[lane]);
        prefetch(&page.labels->ids[lane]);
        prefetch(&page.labels->user_data[lane]);
    }

    /// Starts to load the last items of a page's stack, which will fill its holes.
    void prefetch_last(const FlightPage& page, std::size_t count) const {
        const PageStack& stack = stacks_[page.stack].pages;
        std::uint32_t top = stack.top;
        std::size_t end = (stack.count - 1) % flight_lanes + 1;
        for (; top != no_index && count > 0; top = pages_.below(top), end = flight_lanes) {
            const std::size_t taken = std::min(count, end);
            for (std::size_t lane = (end - taken) / 8 * 8; lane < end; lane += 8) {
                prefetch_item(top * LabelPool::lanes + static_cast<std::uint32_t>(lane));
            }
            count -= taken;
        }
    }

    /// Starts to load the corners of the page that `for_each_page` visits after this one.
    void prefetch_below(std::uint32_t location, bool with_previous) const {
        if (const std::uint32_t below = pages_.below(location / flight_lanes); below != no_index) {
            const FlightPage& page = pages_.page(below);
            prefetch(&page.labels);
            for (std::size_t lane = 0; lane < flight_lanes; lane += 64 / sizeof(std::int32_t)) {
                prefetch(&page.lanes.x[lane]);
                prefetch(&page.lanes.y[lane]);
                if (with_previous) {
                    prefetch(&page.previous.x[lane]);
                    prefetch(&page.previous.y[lane]);
                }
            }
        }
    }

    /// Calls `visit(first location, items, is on top)` for each page of a kind: stack by stack,
    /// from the top down.
    template <std::invocable<std::uint32_t, std::uint32_t, bool> Visit>
    void for_each_page(KindIndex kind, Visit visit) const {
        for (std::uint32_t at = groups_[kind].first_stack; at != no_index; at = stacks_[at].next) {
            const PageStack& stack = stacks_[at].pages;
            pages_.for_each_page(stack, [&](std::uint32_t page, std::uint32_t count) {
                visit(page * LabelPool::lanes, count, page == stack.top);
            });
        }
    }

    /// The same with the page for its location.
    template <std::invocable<FlightPage&, std::uint32_t, bool> Visit>
    void change_each_page(KindIndex kind, Visit visit) {
        for_each_page(kind, [&](std::uint32_t first, std::uint32_t count, bool is_top) {
            visit(page_at(first), count, is_top);
        });
    }

    void begin_step() { index_.forget(); }
    void scroll(Point by);
    void transfer(SnapshotStream& stream);

    /// Of their corners. Null if a search of that area must pass over the pages.
    [[nodiscard]] const PointIndex* index_for(const Rect& area) const;

    /// Visits the location of at least each item whose corner is in `area`.
    template <std::invocable<std::uint32_t> Visit>
    void for_each_in(const Kernels& kernels, const Rect& area, Visit visit) const {
        if (const PointIndex* const index = index_for(area)) {
            index->for_each_in(area, visit);
            return;
        }
        for (const std::uint32_t kind : kinds()) {
            for_each_page(static_cast<KindIndex>(kind),
                          [&](std::uint32_t first, std::uint32_t count, bool) {
                              LaneList list;
                              for (const std::uint8_t lane :
                                   pick_lanes(kernels, area, page_at(first).lanes, count, list)) {
                                  visit(first + lane);
                              }
                          });
        }
    }

private:
    /// Each page has one of labels.
    struct Stack {
        KindIndex kind = 0;
        Immersion immersion;
        std::uint32_t next = no_index; ///< Of the same kind.
        PageStack pages;
        PageStack labels;
    };

    struct Group {
        std::uint32_t first_stack = no_index; ///< That with no immersion.
        std::uint32_t count = 0;
    };

    /// It is made if there is none.
    std::uint32_t stack_for(KindIndex kind, Immersion immersion);

    PagePool<FlightPage, flight_lanes> pages_;
    LabelPool labels_;
    std::vector<Stack> stacks_;
    std::vector<Group> groups_; ///< By kind.
    SparseSet kinds_;
    LazyPointIndex index_;
};

} // namespace scree::detail
