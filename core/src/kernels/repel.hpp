#pragma once

// The separation kernel. Boxes that follow each other in a BoxGrid are near each other, so a vector
// of them has its neighbours in three short ranges of buckets:
//
//       . . n n n n n n . .      b: the buckets of the vector's boxes
//       . . n b b b b n . .      n: where the others that may overlap them are
//       . . n n n n n n . .
//
// Each neighbour is broadcast and tested against the vector. The few that overlap any lane are
// listed, without a branch, and only those get the long sum of `add_push`. A box that overlaps
// nothing adds nothing, so the width of the vector changes no result.

#include "kernels/lanes/lane_list.hpp"
#include "kernels/pair_push.hpp"
#include "kernels/sweep_kernels.hpp"

namespace scree::detail {

/// The boxes that overlap some of one vector.
template <Lanes L> class Neighbours {
public:
    /// The vector holds the level's boxes from `first` up to `end`.
    SCREE_INLINE Neighbours(const GridLevel& level, const BoxLanes<L>& boxes, std::uint32_t first,
                            std::uint32_t end)
        : level_(&level), boxes_(boxes), first_(first) {
        // The three ranges start a stride apart, from the bucket above and left of the first box.
        // Bucket numbers here run on past the table's end, and are wrapped where they are used.
        // Ranges can overlap each other, or go right round, so each is cut to what is still unread.
        const std::uint32_t size = level.mask + 1;
        const std::uint32_t own = level.boxes[end - 1].bucket - level.boxes[first].bucket + 1;
        const std::uint32_t span = own + 2; // With one on each side.
        const std::uint32_t start = level.boxes[first].bucket + size - level.stride - 1;
        std::uint32_t from = start;
        for (std::uint32_t row = 0; row < 3; ++row) {
            const std::uint32_t row_start = start + row * level.stride;
            const std::uint32_t to = smaller(row_start + span, start + size);
            for (from = from < row_start ? row_start : from; from < to;) {
                const std::uint32_t bucket = from & level.mask;
                const std::uint32_t buckets = smaller(to - from, size - bucket);
                test_buckets(bucket, bucket + buckets);
                from += buckets;
            }
        }
    }

    [[nodiscard]] SCREE_INLINE const std::uint32_t* begin() const { return list_; }
    [[nodiscard]] SCREE_INLINE const std::uint32_t* end() const { return list_ + count_; }

private:
    SCREE_INLINE static std::uint32_t smaller(std::uint32_t a, std::uint32_t b) {
        return a < b ? a : b;
    }

    SCREE_INLINE void test_buckets(std::uint32_t first, std::uint32_t end) {
        const std::uint32_t* const starts = level_->starts;
        const bool may_be_crowded =
            level_->fullest > roomy_bucket && starts[end] - starts[first] > roomy_bucket;
        std::uint32_t from = starts[first];
        for (std::uint32_t bucket = first; may_be_crowded && bucket < end; ++bucket) {
            if (starts[bucket + 1] - starts[bucket] > roomy_bucket) {
                std::uint32_t sample_end = starts[bucket];
                while (sample_end < starts[bucket + 1] && level_->boxes[sample_end].weight != 0) {
                    ++sample_end;
                }
                test_boxes(from, sample_end);
                from = starts[bucket + 1];
            }
        }
        test_boxes(from, starts[end]);
    }

    SCREE_INLINE void test_boxes(std::uint32_t first, std::uint32_t end) {
        const GridBox* const others = level_->boxes;
        std::size_t count = count_;
        for (std::uint32_t index = first; index < end; ++index) {
            // The bit of the lane that holds this very box, which always overlaps it, or zero.
            const unsigned itself = 1U << smaller(index - first_, 31) & ((1U << L::width) - 1);
            list_[count] = index;
            count += L::bits(boxes_.overlaps(BoxLanes<L>::all(others[index]))) != itself ? 1U : 0U;
        }
        count_ = count;
    }

    const GridLevel* level_;
    BoxLanes<L> boxes_;
    std::uint32_t first_;
    std::size_t count_ = 0;
    /// Each lane can list itself, and the samples of nine buckets.
    std::uint32_t list_[L::width * (9 * largest_sample + 1) + 1];
};

/// Turns sums into pushes, and returns the bits of the lanes that have one.
template <Lanes L>
SCREE_INLINE unsigned store_pushes(const RepelJob& job, const PushSum<L>& sum, Pushes& pushes,
                                   std::size_t at) {
    using Floats = typename L::Floats;
    // All move at once, so whole shares would overshoot and a packed crowd would boil. This line
    // was found by trial: about the least damping with which packed rooms settle. A lone pair has
    // none.
    constexpr float damping_for_each_contact = 0.45F;
    constexpr float base_damping = 0.25F;
    const Floats contacts = L::to_floats(sum.contacts) * L::floats(1.0F / unit_weight);
    const Floats damping = L::greatest(
        contacts * L::floats(damping_for_each_contact) + L::floats(base_damping), L::floats(1));
    const Floats push_x =
        L::to_floats(L::round(L::divide(L::to_floats(sum.x), damping))) * L::floats(job.subpixel_x);
    const Floats push_y =
        L::to_floats(L::round(L::divide(L::to_floats(sum.y), damping))) * L::floats(job.subpixel_y);
    const Floats length = L::root(push_x * push_x + push_y * push_y);
    const Floats limit = L::floats(job.max_push);
    const Floats scale = L::select(limit < length, L::divide(limit, length), L::floats(1));
    L::store(pushes.x + at, push_x * scale);
    L::store(pushes.y + at, push_y * scale);
    L::store(pushes.contacts + at, contacts);
    return L::bits(push_x != L::floats(0) || push_y != L::floats(0));
}

template <Lanes L>
std::size_t repel(const RepelJob& shared_job, const GridLevel& shared_level, std::uint32_t first,
                  std::size_t count, const PushSums& sums, Pushes& pushes) {
    const RepelJob job = shared_job; // Local copies cannot alias the stores.
    const GridLevel level = shared_level;

    alignas(64) std::int32_t fields[5][push_lanes];
    // The lanes that fill the last vector hold a box that overlaps nothing.
    constexpr GridBox padding{grid_bias - 1, grid_bias - 1, grid_bias, grid_bias, 0, 0, 0};
    for (std::size_t lane = 0; lane < (count + widest_lanes - 1) / widest_lanes * widest_lanes;
         ++lane) {
        const GridBox& box = lane < count ? level.boxes[first + lane] : padding;
        fields[0][lane] = box.min_x;
        fields[1][lane] = box.min_y;
        fields[2][lane] = box.max_x;
        fields[3][lane] = box.max_y;
        fields[4][lane] = static_cast<std::int32_t>(box.id);
    }

    LaneBits pushed;
    test_lanes<L>(count, pushed, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        if (at >= count) {
            return 0U;
        }
        const BoxLanes<L> boxes{L::load(fields[0] + at), L::load(fields[1] + at),
                                L::load(fields[2] + at), L::load(fields[3] + at),
                                L::load(fields[4] + at)};
        PushSum<L> sum{L::load(sums.x + at), L::load(sums.y + at), L::load(sums.contacts + at)};
        const std::size_t end = at + L::width < count ? at + L::width : count;
        for (const std::uint32_t index :
             Neighbours<L>(level, boxes, static_cast<std::uint32_t>(first + at),
                           static_cast<std::uint32_t>(first + end))) {
            const GridBox& other = level.boxes[index];
            add_push<L>(sum, boxes, BoxLanes<L>::all(other), other.weight, job.aspect);
        }
        return store_pushes<L>(job, sum, pushes, at);
    });
    return list_lanes<L>(pushed, count, pushes.pushed);
}

} // namespace scree::detail
