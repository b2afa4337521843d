#pragma once

#include "base/hints.hpp"
#include "base/page_pool.hpp"
#include "base/sparse_set.hpp"
#include "items/kinds.hpp"
#include "items/store/flight_page.hpp"
#include "items/store/location_grid.hpp"
#include "items/store/pick_lanes.hpp"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// The free items that are awake: a stack of pages for each kind and gait. A location is page *
/// lanes + lane.
///
/// A gait is only a faster way to step an item, and gives the same bits. So it is not saved, and
/// nothing outside a step tells gaits apart. Every item starts with the default one.
class FlyingItems {
public:
    using LabelPool = PagePool<LabelPage, flight_lanes>;

    explicit FlyingItems(Arena& arena) : pages_(arena), labels_(arena), runs_(arena) {}

    /// The kinds that have any.
    [[nodiscard]] std::span<const std::uint32_t> kinds() const { return kinds_.members(); }
    [[nodiscard]] bool empty() const { return kinds().empty(); }

    [[nodiscard]] std::size_t count(KindIndex kind) const { return groups_[kind].count; }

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

    /// Makes room for `count` more items of the default gait, of at most so many kinds.
    void reserve(std::size_t count, std::size_t kinds) {
        pages_.reserve(count, std::min(kinds, groups_.size()));
        labels_.reserve(count, std::min(kinds, groups_.size()));
    }
    /// Makes room for one of any gait, and returns its stack.
    std::uint32_t reserve_one(KindIndex kind, Gait gait) {
        reserve(1, 1);
        runs_.reserve(0, gait.slides ? 1 : 0);
        return stack_for(kind, gait);
    }

    /// Returns its location.
    std::uint32_t add(KindIndex kind, const ItemLabel& label, Point corner, Vec2 velocity) {
        groups_[kind].has_newcomers = true;
        return add_to(groups_[kind].first_stack, label, corner, velocity, nullptr);
    }

    /// Whether any item of a kind has got the default gait through `add`, since they were last
    /// forgotten.
    [[nodiscard]] bool has_newcomers(KindIndex kind) const { return groups_[kind].has_newcomers; }
    void forget_newcomers() {
        for (const std::uint32_t kind : kinds()) {
            groups_[kind].has_newcomers = false;
        }
    }

    /// It has a run if that stack slides.
    std::uint32_t add_to(std::uint32_t index, const ItemLabel& label, Point corner, Vec2 velocity,
                         const FloorRun* run) {
        Stack& stack = stacks_[index];
        if (groups_[stack.kind].count++ == 0) {
            kinds_.insert(stack.kind);
        }
        const std::uint32_t location = pages_.push(stack.pages);
        const std::uint32_t lane = location % flight_lanes;
        FlightPage& page = page_at(location);
        if (lane == 0) {
            page.kind = stack.kind;
            page.gait = stack.gait;
            page.stack = index;
            page.labels = &labels_.push_page(stack.labels);
            page.runs = run != nullptr ? &runs_.push_page(stack.runs) : nullptr;
        }
        page.set_motion(lane, corner, velocity);
        page.labels->ids[lane] = label.id;
        page.labels->user_data[lane] = label.user_data;
        page.diverted.insert(lane);
        if (run != nullptr) {
            page.set_run(lane, *run);
        }
        page.recheck.assign(lane, run == nullptr);
        if (grid_.is_valid()) [[unlikely]] {
            grid_.has_room_for(location) ? grid_.insert(location, &corner.x, &corner.y, 1)
                                         : grid_.invalidate();
        }
        return location;
    }

    /// Returns the slot of the item that takes over the location, or `no_index`.
    std::uint32_t erase(std::uint32_t location) {
        FlightPage& to = page_at(location);
        Stack& stack = stacks_[to.stack];
        const std::uint32_t last = pages_.pop(stack.pages);
        if (last % flight_lanes == 0) {
            labels_.pop_page(stack.labels);
            if (to.runs != nullptr) {
                runs_.pop_page(stack.runs);
            }
        }
        if (--groups_[to.kind].count == 0) {
            kinds_.erase(to.kind);
        }
        forget_places();
        if (last == location) {
            return no_index;
        }
        const FlightPage& from = page_at(last);
        const std::uint32_t source = last % flight_lanes;
        const std::uint32_t lane = location % flight_lanes;
        to.set_motion(lane, from.corner(source), from.velocity(source));
        to.labels->ids[lane] = from.labels->ids[source];
        to.labels->user_data[lane] = from.labels->user_data[source];
        to.recheck.assign(lane, from.recheck.contains(source));
        to.diverted.assign(lane, from.diverted.contains(source));
        if (to.runs != nullptr) {
            to.set_run(lane, from.run(source));
            to.runs->previous_x[lane] = from.runs->previous_x[source];
            to.runs->previous_y[lane] = from.runs->previous_y[source];
        }
        return from.slot(source);
    }

    void prefetch_location(std::uint32_t location) const {
        const FlightPage& page = page_at(location);
        const std::uint32_t lane = location % flight_lanes;
        prefetch(&page.lanes.x[lane]);
        prefetch(&page.lanes.y[lane]);
        prefetch(&page.labels);
    }

    /// Calls `visit(page, items in it)` for each page of a kind: stack by stack, from the top down.
    template <std::invocable<FlightPage&, std::uint32_t> Visit>
    void change_each_page(KindIndex kind, Visit visit) {
        for_each_page(
            kind, [&](std::uint32_t first, std::uint32_t count) { visit(page_at(first), count); });
    }

    /// The same with `visit(first location, items)`.
    template <std::invocable<std::uint32_t, std::uint32_t> Visit>
    void for_each_page(KindIndex kind, Visit visit) const {
        for (std::uint32_t at = groups_[kind].first_stack; at != no_index; at = stacks_[at].next) {
            pages_.for_each_page(stacks_[at].pages, [&](std::uint32_t page, std::uint32_t count) {
                visit(page * LabelPool::lanes, count);
            });
        }
    }

    void scroll(Point by);
    void transfer(Image& image);

    /// Before items move. Many searches between two such calls are served by an index.
    void forget_places() {
        if (searches_ > 0) [[unlikely]] {
            searched_often_ = searches_ > searches_worth_an_index;
            searches_ = 0;
            grid_.invalidate();
        }
    }

    /// Comes before each `for_each_near`, and may build the index.
    void expect_search();

    /// Visits the location of at least each item whose center is in `area`.
    template <std::invocable<std::uint32_t> Visit>
    void for_each_near(const Kernels& kernels, const Kinds& all_kinds, const Rect& area,
                       Visit visit) const {
        const Rect corners = all_kinds.centers_near(area);
        if (grid_.is_valid() && LocationGrid::is_small(corners)) {
            grid_.for_each_near(corners, visit);
            return;
        }
        for (const std::uint32_t kind : kinds()) {
            for_each_page(
                static_cast<KindIndex>(kind), [&](std::uint32_t first, std::uint32_t count) {
                    LaneList list;
                    for (const std::uint8_t lane :
                         pick_lanes(kernels, corners, page_at(first).lanes, count, list)) {
                        visit(first + lane);
                    }
                });
        }
    }

private:
    /// Building the index costs about as much as this many vector passes.
    static constexpr std::size_t searches_worth_an_index = 8;

    /// Each page has one of labels, and if it slides one of runs.
    struct Stack {
        KindIndex kind = 0;
        Gait gait;
        std::uint32_t next = no_index; ///< Of the same kind.
        PageStack pages;
        PageStack labels;
        PageStack runs;
    };
    struct Group {
        std::uint32_t first_stack = no_index; ///< That of the default gait.
        std::uint32_t count = 0;
        bool has_newcomers = false;
    };

    /// It is made if there is none.
    std::uint32_t stack_for(KindIndex kind, Gait gait);

    PagePool<FlightPage, flight_lanes> pages_;
    LabelPool labels_;
    PagePool<RunLanes, flight_lanes> runs_;
    std::vector<Stack> stacks_;
    std::vector<Group> groups_; ///< By kind.
    SparseSet kinds_;
    LocationGrid grid_; ///< Of corners.
    std::size_t searches_ = 0;
    bool searched_often_ = false; ///< The last time round.
};

} // namespace scree::detail
