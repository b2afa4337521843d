#pragma once

#include "base/page_pool.hpp"
#include "base/slot_map.hpp"
#include "base/snapshot_stream.hpp"
#include "base/sparse_set.hpp"
#include "items/store/flying_items.hpp"
#include "items/store/pick_lanes.hpp"
#include "kernels/items/chase.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

namespace scree::detail {

struct Chaser {
    Point center;
    std::uint32_t slot;
    std::uint64_t magnet;
    KindIndex kind;
    bool announced; ///< It has raised `arrived`.
    bool is_projectile;
};

[[nodiscard]] inline Point retraced(const ChaseJob& way_back, Point center) {
    const Chase<ScalarLanes> move(way_back, ScalarLanes::ints(center.x),
                                  ScalarLanes::ints(center.y));
    return {static_cast<std::int32_t>(move.x), static_cast<std::int32_t>(move.y)};
}

/// Items that chase one magnet.
struct ChasePage {
    ChaseLanes lanes{};
    std::array<std::uint32_t, chase_lanes> slots{};
    std::array<KindIndex, chase_lanes> kinds{};
    std::uint64_t announced = 0; ///< A bit for each lane, like the next.
    std::uint64_t projectiles = 0;
    std::uint64_t magnet = 0;
    std::uint32_t noted_step = 0; ///< In that step, some may have had their previous center noted.

    [[nodiscard]] Chaser get(std::uint32_t lane) const {
        return {{lanes.x[lane], lanes.y[lane]},
                slots[lane],
                magnet,
                kinds[lane],
                (announced >> lane & 1U) != 0,
                (projectiles >> lane & 1U) != 0};
    }
};

/// The items that chase: a stack of pages for each magnet. A location is page * lanes + lane.
///
/// Storing where each was before the step would double the bytes that a step moves. So that is
/// found by chasing backwards, and only one that joins or arrives has it noted in its record.
class ChasingItems {
public:
    explicit ChasingItems(Arena& arena) : pages_(arena) {}

    /// After this, adding one item for that magnet cannot fail. Items that chase have flown before,
    /// so the pages that they left empty are used before any new memory.
    void reserve_one(std::uint64_t magnet, FlyingItems::LabelPool& spare) {
        constexpr std::size_t kept_for_flight = 64;
        grow_to_hold(ways_, slot_of(magnet));
        grow_to_hold(stacks_, slot_of(magnet));
        magnets_.reserve(slot_of(magnet));
        if (pages_.free_count() == 0 && spare.free_count() > kept_for_flight) {
            pages_.take_page_from(spare);
        }
        pages_.reserve(1, 1);
    }

    /// Returns its location.
    std::uint32_t add(const Chaser& item) {
        PageStack& stack = stacks_[slot_of(item.magnet)];
        if (stack.count == 0) {
            magnets_.insert(slot_of(item.magnet));
        }
        const std::uint32_t location = pages_.push(stack);
        pages_.page(location / chase_lanes).noted_step = step_;
        set(location, item);
        index_.add(location, item.center);
        return location;
    }

    /// Returns the slot of the item that takes over the location, or `no_index`.
    std::uint32_t erase(std::uint32_t location) {
        const std::uint32_t magnet = slot_of((*this)[location].magnet);
        const std::uint32_t last = pages_.pop(stacks_[magnet]);
        if (stacks_[magnet].count == 0) {
            magnets_.erase(magnet);
        }
        index_.erase(location, last);
        const Chaser moved = (*this)[last];
        set(location, moved);
        if (has_noted(pages_.page(last / chase_lanes))) {
            note(pages_.page(location / chase_lanes));
        }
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
        page.kinds[lane] = item.kind;
        const std::uint64_t others = ~(std::uint64_t{1} << lane);
        page.announced = (page.announced & others) | std::uint64_t{item.announced} << lane;
        page.projectiles = (page.projectiles & others) | std::uint64_t{item.is_projectile} << lane;
        page.magnet = item.magnet;
    }

    void begin_step() {
        ++step_;
        index_.forget();
    }

    void note(ChasePage& page) const { page.noted_step = step_; }
    [[nodiscard]] bool has_noted(const ChasePage& page) const { return page.noted_step == step_; }

    /// The job that takes a magnet's chasers back to where the step found them.
    [[nodiscard]] ChaseJob way_back(std::uint64_t magnet) const {
        const Way& way = ways_[slot_of(magnet)];
        return way.step == step_ ? way.back : ChaseJob{0, 0, 1, 1, 0, 0, 0};
    }
    /// Before a substep's job runs.
    void add_to_way(std::uint64_t magnet, ChaseJob job) {
        job.travel = way_back(magnet).travel - job.travel;
        ways_[slot_of(magnet)] = {job, step_};
    }

    /// Of their centers. Null if a search of that area must pass over the pages.
    [[nodiscard]] const PointIndex* index_for(const Rect& area) const {
        return magnets_.members().empty()
                   ? nullptr
                   : index_.for_search(area, pages_.location_limit(), [&](PointIndex& index) {
                         for (const std::uint32_t slot : magnets_.members()) {
                             pages_.for_each_page(
                                 stacks_[slot], [&](std::uint32_t at, std::uint32_t count) {
                                     const ChaseLanes& centers = pages_.page(at).lanes;
                                     index.fill(at * pages_.lanes, centers.x, centers.y, count);
                                 });
                         }
                     });
    }

    /// Visits the id of each magnet that has chasers.
    template <std::invocable<std::uint64_t> Visit> void for_each_magnet(Visit visit) const {
        for (const std::uint32_t slot : magnets_.members()) {
            visit(pages_.page(stacks_[slot].top).magnet);
        }
    }

    /// For such a magnet, calls `visit(page, items in it)` from the top of its stack down.
    template <std::invocable<ChasePage&, std::uint32_t> Visit>
    void for_each_page(std::uint64_t magnet, Visit visit) {
        pages_.for_each_page(
            stacks_[slot_of(magnet)],
            [&](std::uint32_t page, std::uint32_t count) { visit(pages_.page(page), count); });
    }
    template <std::invocable<const ChasePage&, std::uint32_t> Visit>
    void for_each_page(std::uint64_t magnet, Visit visit) const {
        pages_.for_each_page(stacks_[slot_of(magnet)],
                             [&](std::uint32_t page, std::uint32_t count) {
                                 pages_.prefetch_below(page);
                                 visit(pages_.page(page), count);
                             });
    }

    template <std::invocable<const Chaser&> Visit>
    void for_each_chaser(std::uint64_t magnet, Visit visit) const {
        if (slot_of(magnet) >= stacks_.size()) {
            return;
        }
        for_each_page(magnet, [&](const ChasePage& page, std::uint32_t count) {
            for (std::uint32_t lane = 0; lane < count; ++lane) {
                visit(page.get(lane));
            }
        });
    }

    void scroll(Point by) {
        index_.forget();
        for (const std::uint32_t slot : magnets_.members()) {
            shift_lanes(&ways_[slot].back.target_x, 1, by.x);
            shift_lanes(&ways_[slot].back.target_y, 1, by.y);
            pages_.for_each_page(stacks_[slot], [&](std::uint32_t page, std::uint32_t count) {
                shift_lanes(pages_.page(page).lanes, count, by);
            });
        }
    }

    void transfer(SnapshotStream& stream) {
        pages_.transfer(stream);
        stream(ways_, stacks_, step_);
        magnets_.transfer(stream);
        if (stream.is_reading()) {
            index_.forget();
        }
    }

private:
    struct Way {
        ChaseJob back{};
        std::uint32_t step = 0;
    };

    PagePool<ChasePage, chase_lanes> pages_;
    std::vector<PageStack> stacks_; ///< By the magnet's slot, like the next.
    std::vector<Way> ways_;
    SparseSet magnets_; ///< The slots of those that have chasers.
    std::uint32_t step_ = 1;
    LazyPointIndex index_;
};

} // namespace scree::detail
