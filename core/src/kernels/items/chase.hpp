#pragma once

#include "kernels/item_kernels.hpp"
#include "kernels/lanes/lanes.hpp"

namespace scree::detail {

/// One move at a target, or with a negative travel away from it.
template <Lanes L> struct Chase {
    SCREE_INLINE Chase(const ChaseJob& job, typename L::Ints from_x, typename L::Ints from_y) {
        using Floats = typename L::Floats;
        const Floats subpixels_x = L::to_floats(L::ints(job.target_x) - from_x);
        const Floats subpixels_y = L::to_floats(L::ints(job.target_y) - from_y);
        const Floats apart_x = subpixels_x * L::floats(job.subpixel_x);
        const Floats apart_y = subpixels_y * L::floats(job.subpixel_y);
        distance = L::root(apart_x * apart_x + apart_y * apart_y);
        // Also 1 for zero over zero.
        const Floats share = L::least(L::divide(L::floats(job.travel), distance), L::floats(1));
        x = from_x + L::round(subpixels_x * share);
        y = from_y + L::round(subpixels_y * share);
    }

    typename L::Floats distance; ///< Before the move.
    typename L::Ints x;
    typename L::Ints y;
};

template <Lanes L>
ChaseResult chase(const ChaseJob& shared_job, ChaseLanes& items, std::size_t count,
                  const ChaseLanes& upcoming, ChaseLanes& before) {
    using Ints = typename L::Ints;
    const ChaseJob job = shared_job; // A local copy cannot alias the stores.
    ChaseResult result{0, 0};
    for (std::size_t at = (count + L::width - 1) / L::width * L::width; at > 0;) {
        at -= L::width;
        for (std::size_t lane = 0; lane < L::width; lane += 8) {
            L::prefetch(reinterpret_cast<const char*>(&upcoming) + 8 * (at + lane));
        }
        const Ints x = L::load(items.x + at);
        const Ints y = L::load(items.y + at);
        const Chase<L> move(job, x, y);
        L::store(before.x + at, x);
        L::store(before.y + at, y);
        L::store(items.x + at, move.x);
        L::store(items.y + at, move.y);
        result.arrived =
            result.arrived << L::width | L::bits(move.distance <= L::floats(job.arrival_range));
        result.released =
            result.released << L::width | L::bits(L::floats(job.release_range) < move.distance);
    }
    return result;
}

} // namespace scree::detail
