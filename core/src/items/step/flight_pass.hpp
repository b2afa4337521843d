#pragma once

#include "base/thread_pool.hpp"
#include "items/step/flagged_items.hpp"
#include "items/store/item_store.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Advances every free item by one substep: the flight or the slide kernel for all, a closer look
/// at those that it flags, and then those that must leave their page are moved.
///
/// Threads step ranges of pages side by side, and take turns to move the items that leave. That
/// only touches pages which are done, because each stack is stepped from its top down: a hole is
/// filled from the top, and a newcomer goes onto it.
class FlightPass {
public:
    /// `is_whole_step` says that the step has no other substep.
    void run(ItemStore& store, const FlightScene& scene, bool is_whole_step, ThreadPool& pool);

private:
    struct Task {
        FlightPage* page;
        std::uint32_t job;
        std::uint16_t count;
        /// It goes in the range of the task before it. The tops of a kind's stacks must, as
        /// items pass between them.
        bool joined;
    };
    struct alignas(64) Transitions {
        std::vector<Transition> list;
    };

    void plan(ItemStore& store, const FlightScene& scene, ThreadPool& pool);
    void plan_kind(ItemStore& store, const FlightScene& scene, KindIndex kind, ThreadPool& pool);
    void advance(ItemStore& store, const FlightScene& scene, bool is_whole_step, TaskRange range);
    static void apply(ItemStore& store, std::span<const Transition> transitions);

    std::vector<KindJob> jobs_;
    std::vector<Task> tasks_;
    std::vector<Transitions> transitions_; ///< By thread, of its latest range.
};

} // namespace scree::detail
