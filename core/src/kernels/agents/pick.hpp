#pragma once

#include "kernels/agent_kernels.hpp"
#include "kernels/grid_cells.hpp"
#include "kernels/lanes/lane_list.hpp"

#include <cstddef>

namespace scree::detail {

template <Lanes L>
std::size_t pick_agents(const PickJob& shared_job, std::size_t first, std::size_t count,
                        CenterLanes& centers, LaneList& picked) {
    const PickJob job = shared_job; // A local copy cannot alias the stores.
    const LaneTable<L, GridShape> table(job.boxes.shapes, job.boxes.shape_count,
                                        job.boxes.only_shape);
    LaneBits bits;
    test_lanes<L>(count, bits, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const auto shapes = table[L::load(job.boxes.shape + first + at) & L::ints(shape_bits)];
        const auto width = shapes.ints(offsetof(GridShape, width));
        const auto height = shapes.ints(offsetof(GridShape, height));
        const auto x = L::load(job.boxes.x + first + at);
        const auto y = L::load(job.boxes.y + first + at);
        L::store(centers.x + at, x + (width >> 1));
        L::store(centers.y + at, y + (height >> 1));
        L::store(centers.previous_x + at, L::load(job.previous_x + first + at) + (width >> 1));
        L::store(centers.previous_y + at, L::load(job.previous_y + first + at) + (height >> 1));
        const auto overlaps =
            (x - L::ints(job.area.max_x)) & (L::ints(job.area.min_x) - x - width) &
            (y - L::ints(job.area.max_y)) & (L::ints(job.area.min_y) - y - height);
        return L::nonzero_bits(L::ones_if_negative(overlaps) &
                               shapes.ints(offsetof(GridShape, layers)) & L::ints(job.layers));
    });
    return list_lanes<L>(bits, count, picked);
}

} // namespace scree::detail
