#pragma once

#include "base/thread_pool.hpp"
#include "bodies/body_store.hpp"
#include "bodies/move/crowd.hpp"
#include "bodies/move/general_move.hpp"
#include "space/box_grid.hpp"

#include <cstdint>
#include <vector>

namespace scree::detail {

/// World::separate_bodies. The actors on its layers are the *crowd*.
///
/// The crowd is sorted into a BoxGrid, from which a Crowd works out the pushes. None of
/// the crowd stops another's push, so the moves have no order, and threads make those that the
/// `sweep_actors` kernel solves. The rest are then made in the general way.
class Separation {
public:
    struct Shove {
        std::uint64_t id;
        Vec2 motion;
        float contacts; ///< Zero for a second move.
    };

    /// If it throws, some of the pushes may have been made.
    void run(BodyStore& store, Layers layers, float max_push, MoveScratch& scratch,
             ThreadPool& pool);

private:
    class PushBatch;

    static void make_late(BodyStore& store, const Shove& push, Layers layers, float max_push,
                          MoveScratch& scratch);
    void push_range(BodyStore& store, Layers layers, float max_push, TaskRange range);

    BoxGrid grid_;
    Crowd crowd_;
    std::vector<Shove> late_; ///< Left for the general way, from the first index of their range.
    std::vector<std::size_t> late_counts_; ///< By range.
};

} // namespace scree::detail
