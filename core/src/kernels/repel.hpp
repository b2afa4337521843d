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

#include "kernels/grid_cells.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/pair_push.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// Sums the pushes on one vector of boxes.
template <Lanes L> class Neighbours {
public:
    /// The vector holds the level's boxes from `first` up to `end`.
    SCREE_INLINE Neighbours(const RepelJob& job, const GridBoxes& grid, const GridLevel& level,
                            std::uint32_t first, std::uint32_t end, const PushSum<L>& sum)
        : boxes_(BoxLanes<L>::from(grid, first, end - first, job.has_layers)), sum_(sum),
          job_(&job), grid_(&grid), level_(&level), first_(first), end_(end) {}

    SCREE_INLINE const PushSum<L>& sum() {
        // The three ranges start a stride apart, from the bucket above and left of the first box.
        // Bucket numbers here run on past the table's end, and are wrapped where they are used.
        // Ranges can overlap each other, or go right round, so each is cut to what is still unread.
        const GridLevel& level = *level_;
        const std::uint32_t size = level.buckets;
        const std::uint32_t own = grid_bucket<L>(*grid_, level, first_);
        const std::uint32_t span = grid_bucket<L>(*grid_, level, end_ - 1) - own + 3;
        const std::uint32_t start =
            own > level.stride ? own - level.stride - 1 : own + 2 * size - level.stride - 1;
        if (span <= level.stride && start + 2 * level.stride + span <= size && !level.has_piles)
            [[likely]] {
            const std::uint32_t* starts = grid_->starts + level.table + start;
            for (int row = 0; row < 3; ++row, starts += level.stride) {
                test_boxes(starts[0], starts[span]);
            }
        } else {
            std::uint32_t from = start;
            for (std::uint32_t row = 0; row < 3; ++row) {
                const std::uint32_t row_start = start + row * level.stride;
                const std::uint32_t to = smaller(row_start + span, start + size);
                for (from = from < row_start ? row_start : from; from < to;) {
                    const std::uint32_t bucket = from % size;
                    const std::uint32_t buckets = smaller(to - from, size - bucket);
                    test_buckets(bucket, bucket + buckets);
                    from += buckets;
                }
            }
        }
        add_listed();
        return sum_;
    }

private:
    static constexpr std::uint32_t list_size = 128;

    SCREE_INLINE static std::uint32_t smaller(std::uint32_t a, std::uint32_t b) {
        return a < b ? a : b;
    }

    SCREE_INLINE void test_buckets(std::uint32_t first, std::uint32_t end) {
        const std::uint32_t* const starts = grid_->starts + level_->table;
        const std::uint32_t roomy = level_->roomy;
        const bool may_be_crowded = level_->has_piles && starts[end] - starts[first] > roomy;
        std::uint32_t from = starts[first];
        for (std::uint32_t bucket = first; may_be_crowded && bucket < end; ++bucket) {
            if (starts[bucket + 1] - starts[bucket] > roomy) {
                std::uint32_t sample_end = starts[bucket];
                while (sample_end < starts[bucket + 1] && grid_weight<L>(*grid_, sample_end) != 0) {
                    ++sample_end;
                }
                test_boxes(from, sample_end);
                from = starts[bucket + 1];
            }
        }
        test_boxes(from, starts[end]);
    }

    SCREE_INLINE void test_boxes(std::uint32_t first, std::uint32_t end) {
        while (end - first > list_size - count_)
            [[unlikely]] {
                const std::uint32_t room = list_size - count_;
                list_overlaps(first, first + room);
                first += room;
                add_listed();
            }
        list_overlaps(first, end);
    }

    SCREE_INLINE void list_overlaps(std::uint32_t first, std::uint32_t end) {
        std::uint32_t count = count_;
        for (std::uint32_t index = first; index < end; ++index) {
            // The bit of the lane that holds this very box, which always overlaps it, or zero.
            const unsigned itself = 1U << smaller(index - first_, 31) & ((1U << L::width) - 1);
            list_[count] = index;
            count += (L::bits(boxes_.overlaps(BoxLanes<L>::all(*grid_, index))) & ~itself) != 0;
        }
        count_ = count;
    }

    SCREE_INLINE void add_listed() {
        for (std::uint32_t at = 0; at < count_; ++at) {
            add_push<L>(*job_, sum_, boxes_, BoxLanes<L>::all(*grid_, list_[at]),
                        grid_weight<L>(*grid_, list_[at]));
        }
        count_ = 0;
    }

    BoxLanes<L> boxes_;
    PushSum<L> sum_;
    const RepelJob* job_;
    const GridBoxes* grid_;
    const GridLevel* level_;
    std::uint32_t first_;
    std::uint32_t end_;
    std::uint32_t count_ = 0;
    std::uint32_t list_[list_size + 1];
};

template <Lanes L>
void repel(const RepelJob& shared_job, const GridBoxes& shared_boxes, const GridLevel& shared_level,
           std::uint32_t first, std::size_t count, std::size_t lane, PushSums& sums) {
    const RepelJob job = shared_job; // Local copies cannot alias the stores.
    const GridBoxes boxes = shared_boxes;
    const GridLevel level = shared_level;
    for (std::size_t at = 0; at < count; at += L::width) {
        const std::size_t end = at + L::width < count ? at + L::width : count;
        Neighbours<L>(job, boxes, level, static_cast<std::uint32_t>(first + at),
                      static_cast<std::uint32_t>(first + end), PushSum<L>::load(sums, lane + at))
            .sum()
            .store(sums, lane + at);
    }
}

template <Lanes L>
std::size_t cut_pushes(const RepelJob& job, float max_push, const PushSums& sums, std::size_t count,
                       Pushes& pushes) {
    LaneBits pushed;
    test_lanes<L>(count, pushed, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const CrowdPush<L> push(job, PushSum<L>::load(sums, at), L::floats(max_push));
        L::store(pushes.x + at, push.x);
        L::store(pushes.y + at, push.y);
        return L::bits(push.x != L::floats(0) || push.y != L::floats(0));
    });
    return list_lanes<L>(pushed, count, pushes.pushed);
}

} // namespace scree::detail
