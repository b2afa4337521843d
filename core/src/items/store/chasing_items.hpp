#pragma once

#include "base/page_pool.hpp"
#include "base/slot_map.hpp"
#include "items/store/pick_lanes.hpp"

#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

namespace scree::detail {

struct Chaser {
    Point center;
    std::uint32_t slot;
    std::uint64_t magnet;
    bool announced; ///< It has raised `arrived`.
};

/// Items that chase one magnet.
struct ChasePage {
    ChaseLanes lanes{};
    std::array<std::uint32_t, chase_lanes> slots{};
    std::uint64_t announced = 0; ///< A bit for each lane.
    std::uint64_t magnet = 0;

    [[nodiscard]] Chaser get(std::uint32_t lane) const {
        return {{lanes.x[lane], lanes.y[lane]}, slots[lane], magnet, (announced >> lane & 1U) != 0};
    }
};

/// Where a magnet's chasers went in the last substep, to retrace that for drawing.
struct LastChase {
    Point target{};
    float travel = 0;
};

/// The items that chase: a stack of pages for each magnet. A location is page * lanes + lane.
class ChasingItems {
public:
    explicit ChasingItems(Arena& arena) : pages_(arena) {}

    /// After this, adding one item for that magnet cannot fail.
    void reserve_one(std::uint64_t magnet) {
        grow_to_hold(groups_, slot_of(magnet));
        pages_.reserve(1, 1);
    }

    /// Returns its location.
    std::uint32_t add(const Chaser& item) {
        const std::uint32_t location = pages_.push(groups_[slot_of(item.magnet)].stack);
        set(location, item);
        return location;
    }

    /// Returns the slot of the item that takes over the location, or `no_index`.
    std::uint32_t erase(std::uint32_t location) {
        const std::uint32_t last = pages_.pop(groups_[slot_of((*this)[location].magnet)].stack);
        const Chaser moved = (*this)[last];
        set(location, moved);
        return last == location ? no_index : moved.slot;
    }

    [[nodiscard]] Chaser operator[](std::uint32_t location) const {
        return pages_.page(location / chase_lanes).get(location % chase_lanes);
    }

    void set(std::uint32_t location, const Chaser& item) {
        ChasePage& page = pages_.page(location / chase_lanes);
        const std::uint32_t lane = location % chase_lanes;
        page.lanes.x[lane] = item.center.x;
        page.lanes.y[lane] = item.center.y;
        page.slots[lane] = item.slot;
        page.announced =
            (page.announced & ~(std::uint64_t{1} << lane)) | std::uint64_t{item.announced} << lane;
        page.magnet = item.magnet;
    }

    [[nodiscard]] const LastChase& last_chase(std::uint64_t magnet) const {
        return groups_[slot_of(magnet)].last_chase;
    }
    void set_last_chase(std::uint64_t magnet, const LastChase& chase) {
        groups_[slot_of(magnet)].last_chase = chase;
    }

    /// Visits the id of each magnet that has chasers.
    template <std::invocable<std::uint64_t> Visit> void for_each_magnet(Visit visit) const {
        for (const Group& group : groups_) {
            if (group.stack.count > 0) {
                visit(pages_.page(group.stack.top).magnet);
            }
        }
    }

    /// For such a magnet, calls `visit(page, items in it)` from the top of its stack down.
    template <std::invocable<ChasePage&, std::uint32_t> Visit>
    void for_each_page(std::uint64_t magnet, Visit visit) {
        pages_.for_each_page(
            groups_[slot_of(magnet)].stack,
            [&](std::uint32_t page, std::uint32_t count) { visit(pages_.page(page), count); });
    }

    /// Visits a magnet's chasers whose center is in `area`.
    template <std::invocable<const Chaser&> Visit>
    void for_each_in(const Kernels& kernels, std::uint64_t magnet, const Rect& area,
                     Visit visit) const {
        if (slot_of(magnet) >= groups_.size()) {
            return;
        }
        pages_.for_each_page(
            groups_[slot_of(magnet)].stack, [&](std::uint32_t index, std::uint32_t count) {
                const ChasePage& page = pages_.page(index);
                LaneList list;
                for (const std::uint8_t lane : pick_lanes(kernels, area, page.lanes, count, list)) {
                    visit(page.get(lane));
                }
            });
    }

private:
    struct Group {
        PageStack stack;
        LastChase last_chase;
    };

    PagePool<ChasePage, chase_lanes> pages_;
    std::vector<Group> groups_; ///< By the magnet's slot.
};

} // namespace scree::detail
