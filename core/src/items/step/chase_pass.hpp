#pragma once

#include "base/thread_pool.hpp"
#include "collision/collision_world.hpp"
#include "items/step/hit_log.hpp"
#include "items/step/target_grids.hpp"
#include "items/store/item_store.hpp"

#include <cstdint>
#include <vector>

namespace scree::detail {

/// Advances every chasing item by one substep, and collects, announces or drops those due.
class ChasePass {
public:
    /// What the projectiles among them need.
    struct Shooting {
        const TargetGrids* targets;
        HitLog* hits;
        StepPart part;
    };

    void run(ItemStore& store, const Magnets& magnets, const CollisionWorld& world, double seconds,
             const Shooting& shooting, ThreadPool& pool);

private:
    struct MagnetJob {
        ChaseJob job;
        ChaseJob earlier; ///< Back over the substeps before.
        const Magnet* magnet;
    };
    struct Task {
        ChasePage* page;
        std::uint32_t job;
        std::uint32_t count;
        ChaseResult result;
        std::uint64_t ended; ///< The lanes that a hit has ended.
    };

    void plan(ItemStore& store, const Magnets& magnets, double seconds);
    void advance(ItemStore& store, const CollisionWorld& world, std::size_t index,
                 const Shooting& shooting, std::size_t thread);
    void resolve(ItemStore& store, const Task& task) const;

    std::vector<MagnetJob> jobs_;
    std::vector<Task> tasks_; ///< Each magnet's top page first, so a hole is filled by a done item.
};

} // namespace scree::detail
