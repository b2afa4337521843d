#pragma once

#include "base/thread_pool.hpp"
#include "bodies/body_store.hpp"
#include "bodies/move/general_move.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "kernels/pair_push.hpp"
#include "space/box_grid.hpp"

#include <cstdint>
#include <vector>

namespace scree::detail {

/// World::separate_bodies. The actors on its layers are the *crowd*.
///
/// The crowd is sorted into a BoxGrid, from which the `repel` kernel works out the pushes. None of
/// the crowd stops another's push, so the moves have no order, and threads make those that the
/// `sweep_actors` kernel solves. The rest are then made in the general way.
class Separation {
public:
    struct CrowdPush {
        std::uint64_t id;
        Vec2 motion;
        float contacts; ///< Zero for a second move.
    };

    /// If it throws, some of the pushes may have been made.
    void run(BodyStore& store, Layers layers, float max_push, MoveScratch& scratch,
             ThreadPool& pool);

private:
    class PushBatch;

    static void make_late(BodyStore& store, const CrowdPush& push, Layers layers, float max_push,
                          MoveScratch& scratch);
    void push_between_levels(float aspect);
    void push_range(BodyStore& store, Layers layers, const RepelJob& job, TaskRange range);

    BoxGrid crowd_;
    /// What each box gets from the other levels. It is empty if there is but one.
    std::vector<PushSum<ScalarLanes>> between_levels_;
    std::vector<CrowdPush>
        late_; ///< Left for the general way, from the first index of their range.
    std::vector<std::size_t> late_counts_; ///< By range.
};

} // namespace scree::detail
