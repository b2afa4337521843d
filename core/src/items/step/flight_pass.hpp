#pragma once

#include "base/thread_pool.hpp"
#include "items/step/general_path.hpp"
#include "items/step/proximity_mask.hpp"
#include "items/store/item_store.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Advances every free item by one substep: the kernel for all, the general path for those that it
/// flags, and then those that sleep, chase or end are moved out.
class FlightPass {
public:
    void run(ItemStore& store, const FlightScene& scene, ThreadPool& pool);

private:
    class Flagged;
    struct KindJob {
        FlightJob job;
        ProximityMask::Circles circles;
        const Kind* kind;
    };
    struct Task {
        FlightPage* page;
        std::uint32_t job;
        std::uint32_t count;
    };
    /// An item that leaves its page.
    struct Transition {
        const Magnet* magnet;
        Point center;
        std::uint32_t slot;
        Outcome outcome;
    };
    /// Those of one range, noted while ranges are stepped side by side, and applied afterwards.
    struct alignas(64) Transitions {
        std::vector<Transition> list;
    };

    void plan(ItemStore& store, const FlightScene& scene);
    void advance(ItemStore& store, const FlightScene& scene, TaskRange range);
    static void apply(ItemStore& store, std::span<const Transition> transitions);

    std::vector<KindJob> jobs_;
    std::vector<Task> tasks_; ///< Each kind's top page first, so a hole is filled by a done item.
    std::vector<Transitions> transitions_; ///< By thread.
};

} // namespace scree::detail
