#pragma once

#include "items/exact_flight.hpp"
#include "items/item_store.hpp"
#include "items/thread_pool.hpp"
#include "items/watch.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Advances every free item by one substep: the kernel for all, the exact path for those that it
/// flags, and then those that sleep, chase or end are moved out.
class FlightPass {
public:
    void run(ItemStore& store, const FlightScene& scene, ThreadPool& pool);

private:
    class Flagged;
    struct KindJob {
        FlightJob job;
        Watch::Circles circles;
        const Kind* kind;
    };
    struct Task {
        FlightPage* page;
        std::uint32_t job;
        std::uint32_t count;
    };
    struct Leaver {
        const Magnet* magnet;
        Point center;
        std::uint32_t slot;
        Fate fate;
    };
    /// Those of one share, noted while shares are stepped side by side, and moved out afterwards.
    struct alignas(64) Leavers {
        std::vector<Leaver> list;
    };

    void plan(ItemStore& store, const FlightScene& scene);
    void advance(ItemStore& store, const FlightScene& scene, Share share);
    static void move_out(ItemStore& store, std::span<const Leaver> leavers);

    std::vector<KindJob> jobs_;
    std::vector<Task> tasks_; ///< Each kind's top page first, so a hole is filled by a done item.
    std::vector<Leavers> leavers_; ///< By thread.
};

} // namespace scree::detail
