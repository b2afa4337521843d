#pragma once

#include "items/exact_flight.hpp"
#include "items/item_store.hpp"
#include "items/thread_pool.hpp"
#include "items/watch.hpp"

#include <cstdint>
#include <vector>

namespace scree::detail {

/// Advances every free item by one substep: the kernel for all, the exact path for those that it
/// flags, and then those that sleep, chase or end are moved out.
class FlightPass {
public:
    void run(ItemStore& store, const FlightScene& scene, ThreadPool& pool);

private:
    class Notes;
    struct KindJob {
        FlightJob job;
        Watch::Circles circles;
        Kind* kind;
    };
    struct Task {
        std::uint32_t page;
        std::uint32_t job;
        std::uint32_t count;
        std::uint32_t leavers;
    };

    void plan(ItemStore& store, const FlightScene& scene);
    void advance(ItemStore& store, const FlightScene& scene, std::size_t index, Notes& notes);

    /// In each page, the highest lane first.
    template <std::invocable<const Task&, const FlightPage&, Leaver, Point> Visit>
    void for_each_leaver(const ItemStore& store, IndexRange range, Visit visit) const;
    void move_leavers(ItemStore& store, IndexRange range);

    std::vector<KindJob> jobs_;
    std::vector<Task> tasks_; ///< Each kind's top page first, so a hole is filled by a done item.
};

} // namespace scree::detail
