#pragma once

#include "base/hints.hpp"
#include "base/page_pool.hpp"
#include "items/kind.hpp"
#include "items/store/pick_lanes.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

namespace scree::detail {

struct Flyer {
    Point corner;
    Vec2 velocity;
    std::uint32_t slot;
};

/// Free items of one kind.
struct FlightPage {
    FlightLanes lanes{};
    /// A bit for each item whose own cells may be marked, so that it is looked up even when it
    /// crosses no grid line.
    std::array<std::uint8_t, flight_lanes / 8> recheck{};
    std::array<std::uint32_t, flight_lanes> slots{};

    [[nodiscard]] Flyer get(std::uint32_t lane) const {
        return {{lanes.x[lane], lanes.y[lane]}, {lanes.vx[lane], lanes.vy[lane]}, slots[lane]};
    }
    void set_motion(std::uint32_t lane, Point corner, Vec2 velocity) {
        lanes.x[lane] = corner.x;
        lanes.y[lane] = corner.y;
        lanes.vx[lane] = velocity.x;
        lanes.vy[lane] = velocity.y;
        set_recheck(lane);
    }
    void set_recheck(std::uint32_t lane) {
        recheck[lane / 8] |= static_cast<std::uint8_t>(1U << (lane % 8));
    }
};

/// The items in free flight: a stack of pages for each kind. A location is page * lanes + lane.
class FlyingItems {
public:
    explicit FlyingItems(Arena& arena) : pages_(arena) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool has_any(KindIndex kind) const { return stacks_[kind].count > 0; }

    void reserve_kind(KindIndex kind) { grow_to_hold(stacks_, kind); }

    /// Makes room for `count` more items, of at most so many kinds.
    void reserve(std::size_t count, std::size_t kinds) {
        pages_.reserve(count, std::min(kinds, stacks_.size()));
    }

    /// Returns its location.
    std::uint32_t add(KindIndex kind, const Flyer& item) {
        const std::uint32_t location = pages_.push(stacks_[kind]);
        set(location, item);
        ++size_;
        return location;
    }

    /// Returns the slot of the item that takes over the location, or `no_index`.
    std::uint32_t erase(KindIndex kind, std::uint32_t location) {
        --size_;
        const std::uint32_t last = pages_.pop(stacks_[kind]);
        if (last == location) {
            return no_index;
        }
        const Flyer moved = (*this)[last];
        set(location, moved);
        return moved.slot;
    }

    [[nodiscard]] Flyer operator[](std::uint32_t location) const {
        return pages_.page(location / flight_lanes).get(location % flight_lanes);
    }

    void set(std::uint32_t location, const Flyer& item) {
        FlightPage& page = pages_.page(location / flight_lanes);
        page.set_motion(location % flight_lanes, item.corner, item.velocity);
        page.slots[location % flight_lanes] = item.slot;
    }

    void prefetch_location(std::uint32_t location) const {
        const FlightLanes& lanes = pages_.page(location / flight_lanes).lanes;
        prefetch(&lanes.x[location % flight_lanes]);
        prefetch(&lanes.y[location % flight_lanes]);
    }

    /// Calls `visit(page, items in it)`, from the top of the kind's stack down.
    template <std::invocable<FlightPage&, std::uint32_t> Visit>
    void for_each_page(KindIndex kind, Visit visit) {
        pages_.for_each_page(stacks_[kind], [&](std::uint32_t page, std::uint32_t count) {
            visit(pages_.page(page), count);
        });
    }

    /// Visits the items of a kind whose corner is in `area`.
    template <std::invocable<const Flyer&> Visit>
    void for_each_in(const Kernels& kernels, KindIndex kind, const Rect& area, Visit visit) const {
        pages_.for_each_page(stacks_[kind], [&](std::uint32_t index, std::uint32_t count) {
            const FlightPage& page = pages_.page(index);
            LaneList list;
            for (const std::uint8_t lane : pick_lanes(kernels, area, page.lanes, count, list)) {
                visit(page.get(lane));
            }
        });
    }

private:
    PagePool<FlightPage, flight_lanes> pages_;
    std::vector<PageStack> stacks_; ///< By kind.
    std::size_t size_ = 0;
};

} // namespace scree::detail
