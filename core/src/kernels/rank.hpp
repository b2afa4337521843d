#pragma once

#include "kernels/lanes/lane_list.hpp"
#include "kernels/lanes/lanes.hpp"
#include "kernels/sweep_kernels.hpp"

namespace scree::detail {

/// Sorts distinct, non-negative keys by counting the smaller ones, which needs no branch.
template <Lanes L> void rank_sort(HitKeys& unsorted, std::size_t count, HitKeys& sorted) {
    for (std::size_t at = count; at % L::width != 0; ++at) {
        unsorted.keys[at] = 0;
    }
    HitKeys ranks;
    for (std::size_t at = 0; at < count; at += L::width) {
        const auto keys = L::load(unsorted.keys + at);
        auto smaller = L::ints(0);
        for (std::size_t other = 0; other < count; ++other) {
            smaller = smaller - L::ones_if_negative(L::ints(unsorted.keys[other]) - keys);
        }
        L::store(ranks.keys + at, smaller);
    }
    for (std::size_t at = 0; at < count; ++at) {
        sorted.keys[ranks.keys[at]] = unsorted.keys[at];
    }
}

/// The slab test in floats. Each key is a time of entry whose low byte gives way to the index.
template <Lanes L>
std::size_t rank(const SweepJob& shared_job, const CandidateLanes& candidates, std::size_t count,
                 HitKeys& sorted) {
    using Floats = typename L::Floats;
    const SweepJob job = shared_job; // A local copy cannot alias the stores.
    // On a still axis, any gap takes longer than the whole move.
    const Floats per_x = L::floats(job.motion_x != 0 ? 1 / job.motion_x : 0x1p20F);
    const Floats per_y = L::floats(job.motion_y != 0 ? 1 / job.motion_y : 0x1p20F);
    HitKeys entries;
    LaneList hits;
    const auto test = [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const auto when = [at](const std::int32_t* edges, std::int32_t edge,
                               Floats per_subpixel) SCREE_INLINE_LAMBDA {
            return L::to_floats(L::load(edges + at) - L::ints(edge)) * per_subpixel;
        };
        const Floats left = when(candidates.min_x, job.max_x, per_x);
        const Floats right = when(candidates.max_x, job.min_x, per_x);
        const Floats top = when(candidates.min_y, job.max_y, per_y);
        const Floats bottom = when(candidates.max_y, job.min_y, per_y);
        const Floats latest = L::greatest(L::least(left, right), L::least(top, bottom));
        // Early by more than the rounding, so that no true hit is lost.
        const Floats entry = L::greatest(latest, L::floats(0)) * L::floats(1 - 0x1p-20F);
        const Floats exit = L::least(L::greatest(left, right), L::greatest(top, bottom));
        L::store(entries.keys + at, L::float_bits(entry) & L::ints(0x7FFFFF00));
        return L::bits(entry < L::least(exit, L::floats(1)));
    };
    LaneBits entered;
    test_lanes<L>(count, entered, test);
    const std::size_t hit_count = list_lanes<L>(entered, count, hits);
    HitKeys keys;
    for (std::size_t at = 0; at < hit_count; ++at) {
        keys.keys[at] = entries.keys[hits.lanes[at]] | hits.lanes[at];
    }
    rank_sort<L>(keys, hit_count, sorted);
    return hit_count;
}

} // namespace scree::detail
