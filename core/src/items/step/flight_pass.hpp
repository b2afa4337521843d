#pragma once

#include "base/thread_pool.hpp"
#include "items/step/sweep_batch.hpp"
#include "items/store/item_store.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Advances every free item by one substep: `fly` for all, the sweep for those that it flags, and
/// then those that must leave their page are moved.
///
/// Threads step ranges of pages side by side, and take turns to move the items that leave. That
/// only touches pages which are done, because each stack is stepped from its top down, and a hole
/// is filled from the top.
class FlightPass {
public:
    void run(ItemStore& store, const Substep& substep, ThreadPool& pool);

    /// Since the world was made or restored.
    [[nodiscard]] PathCounts counts() const;

private:
    struct Task {
        FlightPage* page;
        std::uint32_t job;
        std::uint32_t count;
    };

    struct alignas(64) Worker {
        std::vector<Departure> departures; ///< Of its latest range.
        PathCounts counts;
    };

    void plan(ItemStore& store, const Substep& substep);
    void advance(const Substep& substep, TaskRange range);
    void apply(ItemStore& store, const Substep& substep, TaskRange range);

    std::vector<KindJob> jobs_;
    std::vector<Task> tasks_;
    std::vector<Worker> workers_; ///< By thread.
};

} // namespace scree::detail
