#pragma once

// The separation kernel. Boxes that follow each other in a BoxGrid are near each other, so a vector
// of them has its neighbours in three short ranges of buckets:
//
//       . . n n n n n n . .      b: the buckets of the vector's boxes
//       . . n b b b b n . .      n: where the others that may overlap them are
//       . . n n n n n n . .
//
// Each neighbour is broadcast and tested against the vector, which gives every lane a bit for each
// that it overlaps. Then the lanes take one bit at a time, and only those get the long sum of
// `add_push`. So the width of the vector changes no result.

#include "kernels/grid_cells.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/pair_push.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace scree::detail {

/// Copies of the boxes to test. Each lane's bits for them fit two words.
struct alignas(64) NearBoxes {
    static constexpr std::uint32_t word_bits = 31;
    static constexpr std::uint32_t most = 2 * word_bits;

    std::int32_t x[most + 2 + widest_lanes];
    std::int32_t y[most + 2 + widest_lanes];
    std::int32_t shape[most + 2 + widest_lanes];
    std::int32_t id[most + 2 + widest_lanes];
};

/// Sums the pushes on one vector of boxes.
template <Lanes L> class Neighbours {
public:
    /// The vector holds the level's boxes from `first` up to `end`.
    SCREE_INLINE Neighbours(const RepelJob& job, const GridBoxes& grid, const GridLevel& level,
                            std::uint32_t first, std::uint32_t end, const PushSum<L>& sum,
                            NearBoxes& near)
        : boxes_(job, grid, first), sum_(sum), job_(&job), grid_(&grid), level_(&level),
          near_(&near), first_(first), end_(end) {}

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
    using Ints = typename L::Ints;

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
        while (end - first > NearBoxes::most - count_)
            [[unlikely]] {
                const std::uint32_t room = NearBoxes::most - count_;
                list(first, first + room);
                first += room;
                add_listed();
            }
        list(first, end);
    }

    SCREE_INLINE void list(std::uint32_t first, std::uint32_t end) {
        // Nearly every range takes one round, whose length is fixed.
        std::uint32_t at = 0;
        do {
            const auto copy = [&](std::int32_t* to, const std::int32_t* from) SCREE_INLINE_LAMBDA {
                std::memcpy(to + count_ + at, from + first + at, widest_lanes * sizeof *to);
            };
            copy(near_->x, grid_->x);
            copy(near_->y, grid_->y);
            copy(near_->shape, grid_->shape);
            copy(near_->id, grid_->id);
            at += widest_lanes;
        } while (first + at < end);
        // Each lane overlaps its own box, if that is among these.
        const Ints index =
            L::ints(static_cast<std::int32_t>(first_ - first)) + L::load(lane_numbers);
        const Ints is_among =
            L::ones_if_negative(~index & (index - L::ints(static_cast<std::int32_t>(end - first))));
        own_places_ =
            own_places_ + (is_among & (index + L::ints(static_cast<std::int32_t>(count_ + 1))));
        count_ += end - first;
    }

    /// A bit for each listed box from `first` up to `end` that a lane overlaps.
    [[nodiscard]] SCREE_INLINE Ints overlaps(std::uint32_t first, std::uint32_t end) const {
        Ints bits = L::ints(0);
        for (std::uint32_t at = end; at-- > first;) {
            const GridShape& shape = grid_->shapes[near_->shape[at] & shape_bits];
            const Ints x = L::ints(near_->x[at]);
            const Ints y = L::ints(near_->y[at]);
            bits = bits + bits -
                   L::ones_if_negative(
                       (boxes_.min_x - x - L::ints(shape.width)) & (x - boxes_.max_x) &
                       (boxes_.min_y - y - L::ints(shape.height)) & (y - boxes_.max_y));
        }
        return bits;
    }

    SCREE_INLINE void add_listed() {
        constexpr std::int32_t word_bits = NearBoxes::word_bits;
        const Ints in_use = L::ones_where(lanes_under<L>(end_ - first_));
        const auto others = [&](std::uint32_t first, std::uint32_t end) SCREE_INLINE_LAMBDA {
            const Ints own = own_places_ - L::ints(static_cast<std::int32_t>(first));
            const Ints is_here = L::ones_if_negative(~own & (own - L::ints(word_bits)));
            return overlaps(first, end) & in_use & ~(is_here & power_of_two<L>(own & is_here));
        };
        Ints bits = others(0, smaller(count_, word_bits));
        Ints later = others(word_bits, count_);
        Ints base = L::ints(-127); // A float's exponent is the number of a bit, plus 127.
        while (L::nonzero_bits(bits | later) != 0) {
            const Ints is_used_up = L::ones_if_negative(bits - L::ints(1));
            bits = bits | (later & is_used_up);
            later = later & ~is_used_up;
            base = base + (is_used_up & L::ints(word_bits));
            const Ints bit = bits & (L::ints(0) - bits);
            bits = bits ^ bit;
            const auto power = L::to_floats(bit);
            const auto touches = L::floats(0) < power;
            const LaneValues<L, std::int32_t> offsets(((L::float_bits(power) >> 23) + base) << 2 &
                                                      L::ones_where(touches));
            const auto read = [&](const std::int32_t* words) SCREE_INLINE_LAMBDA {
                return gather_words<L>(reinterpret_cast<const std::uint8_t*>(words), offsets);
            };
            add_push<L>(*job_, sum_, boxes_,
                        {*job_, grid_->shapes, read(near_->x), read(near_->y), read(near_->shape)},
                        touches, [&]() SCREE_INLINE_LAMBDA {
                            return IdPair<L>{L::load(grid_->id + first_), read(near_->id)};
                        });
        }
        count_ = 0;
        own_places_ = L::ints(-1);
    }

    BoxLanes<L> boxes_;
    PushSum<L> sum_;
    Ints own_places_ = L::ints(-1); ///< In the list.
    const RepelJob* job_;
    const GridBoxes* grid_;
    const GridLevel* level_;
    NearBoxes* near_;
    std::uint32_t first_;
    std::uint32_t end_;
    std::uint32_t count_ = 0;
};

template <Lanes L>
void repel(const RepelJob& shared_job, const GridBoxes& shared_boxes, const GridLevel& shared_level,
           std::uint32_t first, std::size_t count, std::size_t lane, PushSums& sums) {
    const RepelJob job = shared_job; // Local copies cannot alias the stores.
    const GridBoxes boxes = shared_boxes;
    const GridLevel level = shared_level;
    NearBoxes near;
    for (std::size_t at = 0; at < count; at += L::width) {
        const std::size_t end = at + L::width < count ? at + L::width : count;
        Neighbours<L>(job, boxes, level, static_cast<std::uint32_t>(first + at),
                      static_cast<std::uint32_t>(first + end), PushSum<L>::load(sums, lane + at),
                      near)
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
