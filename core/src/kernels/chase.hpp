#pragma once

#include "kernels/kernels.hpp"
#include "kernels/lanes.hpp"

namespace scree::detail {

template <Lanes L>
ChaseResult chase(const ChaseJob& shared_job, ChaseLanes& items, std::size_t count) {
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    const ChaseJob job = shared_job; // A local copy cannot alias the stores.
    const Floats travel = L::floats(job.travel);
    ChaseResult result{0, 0};
    for (std::size_t at = 0; at < count; at += L::width) {
        const Ints x = L::load(items.x + at);
        const Ints y = L::load(items.y + at);
        const Ints to_x = L::ints(job.target_x) - x;
        const Ints to_y = L::ints(job.target_y) - y;
        const Floats steps_x = L::to_floats(to_x);
        const Floats steps_y = L::to_floats(to_y);
        const Floats apart_x = steps_x * L::floats(job.unit_x);
        const Floats apart_y = steps_y * L::floats(job.unit_y);
        const Floats distance = L::root(apart_x * apart_x + apart_y * apart_y);

        const auto released = L::floats(job.release_range) < distance;
        const Ints moves = ~L::ones_where(released);
        const Ints falls_short = L::ones_where(travel < distance);
        const Floats share = L::divide(travel, distance);
        const Ints dx = (L::round(steps_x * share) & falls_short) | (to_x & ~falls_short);
        const Ints dy = (L::round(steps_y * share) & falls_short) | (to_y & ~falls_short);
        L::store(items.x + at, x + (dx & moves));
        L::store(items.y + at, y + (dy & moves));
        if (!job.keep_previous) {
            L::store(items.previous_x + at, x);
            L::store(items.previous_y + at, y);
        }
        const auto arrived = distance - travel <= L::floats(job.pickup_range);
        result.arrived |= std::uint64_t{L::bits(arrived)} << at;
        result.released |= std::uint64_t{L::bits(released)} << at;
    }
    result.arrived &= ~result.released;
    return result;
}

} // namespace scree::detail
