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
// `pair_push`. So the width of the vector changes no result.

#include "kernels/grid_cells.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/pair_push.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace scree::detail {

/// Sums the pushes on some boxes of a level. It works in short loops over all their vectors, so
/// that the CPU overlaps those, and a wrong guess at the length of one stalls no long sum.
template <Lanes L> class Repulsion {
public:
    /// The boxes from `first` on have the lanes of `sums` from `lane` on.
    SCREE_INLINE Repulsion(const RepelJob& job, const GridBoxes& grid, const GridLevel& level,
                           std::uint32_t first, std::size_t lane, PushSums& sums)
        : shapes_(grid.shapes, grid.shape_count, grid.only_shape), job_(job), grid_(grid),
          level_(level), sums_(&sums), first_(first), lane_(lane) {}

    SCREE_INLINE void run(std::uint32_t count) {
        for (std::uint32_t at = 0; at < count; at += L::width) {
            list_around(at, smaller(count - at, L::width));
        }
        add_listed();
    }

private:
    using Ints = typename L::Ints;

    /// Each lane's bits for a group fit two words.
    static constexpr std::uint32_t word_bits = 31;
    static constexpr std::uint32_t largest_group = 2 * word_bits;
    static constexpr std::uint32_t most_groups = 16;
    static constexpr std::uint32_t list_size = most_groups * largest_group + 2 * widest_lanes;
    static constexpr std::uint32_t most_rounds = 24 + largest_group;

    /// Some of the listed boxes, and the vector that they may push.
    struct Group {
        Ints own_places; ///< Of each lane's own box among them, or -1.
        std::uint32_t at;
        std::uint32_t lanes;
        std::uint32_t first;
        std::uint32_t count;
    };

    /// One pusher for each lane of a group: its offset in the list, or -1.
    struct Round {
        Ints offsets;
        std::uint32_t group;
    };

    SCREE_INLINE static std::uint32_t smaller(std::uint32_t a, std::uint32_t b) {
        return a < b ? a : b;
    }
    SCREE_INLINE static Ints word(std::uint32_t value) {
        return L::ints(static_cast<std::int32_t>(value));
    }

    SCREE_INLINE void open_group(std::uint32_t at, std::uint32_t lanes) {
        if (group_count_ == most_groups) {
            add_listed();
        }
        groups_[group_count_++] = {L::ints(-1), at, lanes, listed_, 0};
    }

    // The three ranges start a stride apart, from the bucket above and left of the first box.
    SCREE_INLINE void list_around(std::uint32_t at, std::uint32_t lanes) {
        open_group(at, lanes);
        const std::uint32_t stride = level_.stride;
        const std::uint32_t own = grid_bucket<L>(grid_, level_, first_ + at);
        const std::uint32_t span = grid_bucket<L>(grid_, level_, first_ + at + lanes - 1) - own + 3;
        const std::uint32_t start = own - stride - 1 + (own > stride ? 0 : 2 * level_.buckets);
        if (span > stride || start + 2 * stride + span > level_.buckets) [[unlikely]] {
            list_wrapped(start, span);
            return;
        }
        const std::uint32_t* const starts = grid_.starts + level_.table + start;
        const std::uint32_t ends[3][2]{{starts[0], starts[span]},
                                       {starts[stride], starts[stride + span]},
                                       {starts[2 * stride], starts[2 * stride + span]}};
        if (const std::uint32_t count =
                ends[0][1] - ends[0][0] + ends[1][1] - ends[1][0] + ends[2][1] - ends[2][0];
            count > largest_group || (level_.has_piles && count > level_.roomy)) {
            list_wrapped(start, span);
            return;
        }
        Group& group = groups_[group_count_ - 1];
        std::uint32_t listed = listed_;
        listed += copy(ends[0][0], ends[0][1], listed);
        group.own_places =
            word(listed - listed_ + first_ + at - ends[1][0]) + L::load(lane_numbers);
        listed += copy(ends[1][0], ends[1][1], listed);
        listed += copy(ends[2][0], ends[2][1], listed);
        group.count = listed - listed_;
        listed_ = listed;
    }

    // Bucket numbers here run on past the table's end, and are wrapped where they are used. Ranges
    // can overlap each other, or go right round, so each is cut to what is still unread.
    SCREE_NOINLINE void list_wrapped(std::uint32_t start, std::uint32_t span) {
        const std::uint32_t size = level_.buckets;
        std::uint32_t from = start;
        for (std::uint32_t row = 0; row < 3; ++row) {
            const std::uint32_t row_start = start + row * level_.stride;
            const std::uint32_t to = smaller(row_start + span, start + size);
            for (from = from < row_start ? row_start : from; from < to;) {
                const std::uint32_t bucket = from < size ? from : from % size;
                const std::uint32_t buckets = smaller(to - from, size - bucket);
                list_buckets(bucket, bucket + buckets);
                from += buckets;
            }
        }
    }

    SCREE_INLINE void list_buckets(std::uint32_t first, std::uint32_t end) {
        const std::uint32_t* const starts = grid_.starts + level_.table;
        const bool may_be_crowded = level_.has_piles && starts[end] - starts[first] > level_.roomy;
        std::uint32_t from = starts[first];
        for (std::uint32_t bucket = first; may_be_crowded && bucket < end; ++bucket) {
            if (starts[bucket + 1] - starts[bucket] > level_.roomy) {
                std::uint32_t sample_end = starts[bucket];
                while (sample_end < starts[bucket + 1] && grid_weight<L>(grid_, sample_end) != 0) {
                    ++sample_end;
                }
                list_boxes(from, sample_end);
                from = starts[bucket + 1];
            }
        }
        list_boxes(from, starts[end]);
    }

    SCREE_NOINLINE void list_boxes(std::uint32_t first, std::uint32_t end) {
        while (first < end) {
            if (const Group full = groups_[group_count_ - 1]; full.count == largest_group) {
                open_group(full.at, full.lanes);
            }
            Group& group = groups_[group_count_ - 1];
            const std::uint32_t count =
                copy(first, smaller(end, first + largest_group - group.count), listed_);
            const Ints index = word(first_ + group.at - first) + L::load(lane_numbers);
            const Ints is_among = L::ones_if_negative(~index & (index - word(count)));
            group.own_places = group.own_places + (is_among & (index + word(group.count + 1)));
            group.count += count;
            listed_ += count;
            first += count;
        }
    }

    /// Returns how many those are. Nearly every range takes one turn, whose length is fixed.
    SCREE_INLINE std::uint32_t copy(std::uint32_t first, std::uint32_t end, std::uint32_t place) {
        std::uint32_t from = first;
        do {
            std::memcpy(x_ + place, grid_.x + from, widest_lanes * sizeof *x_);
            std::memcpy(y_ + place, grid_.y + from, widest_lanes * sizeof *y_);
            std::memcpy(shape_ + place, grid_.shape + from, widest_lanes * sizeof *shape_);
            if (job_.courses != nullptr) {
                std::memcpy(course_ + place, job_.courses + from, widest_lanes * sizeof *course_);
            }
            for (std::uint32_t at = 0; at < widest_lanes; at += L::width) {
                L::store(index_ + place + at, word(from + at) + L::load(lane_numbers));
            }
            from += widest_lanes;
            place += widest_lanes;
        } while (from < end);
        return end - first;
    }

    SCREE_NOINLINE void add_listed() {
        L::store(shape_ + listed_, L::ints(0)); // For the rest of the last vector.
        for (std::uint32_t at = 0; at < listed_; at += L::width) {
            const auto shapes = shapes_[L::load(shape_ + at) & L::ints(shape_bits)];
            L::store(end_x_ + at, L::load(x_ + at) + shapes.ints(offsetof(GridShape, width)));
            L::store(end_y_ + at, L::load(y_ + at) + shapes.ints(offsetof(GridShape, height)));
        }
        Ints bits[most_groups][2];
        for (std::uint32_t number = 0; number < group_count_; ++number) {
            const Group& group = groups_[number];
            boxes_[number] = {job_, shapes_, grid_, first_ + group.at};
            bits[number][0] = overlaps(number, 0, smaller(group.count, word_bits));
            bits[number][1] = overlaps(number, word_bits, group.count);
        }
        std::uint32_t rounds = 0;
        for (std::uint32_t number = 0; number < group_count_; ++number) {
            rounds = list_rounds(number, bits[number][0], bits[number][1], rounds);
            if (rounds > most_rounds - largest_group || number + 1 == group_count_) {
                add_rounds(rounds);
                rounds = 0;
            }
        }
        group_count_ = 0;
        listed_ = 0;
    }

    /// A bit for each other box of a group, from `first` up to `end`, that a lane overlaps.
    [[nodiscard]] SCREE_INLINE Ints overlaps(std::uint32_t number, std::uint32_t first,
                                             std::uint32_t end) const {
        const Group& group = groups_[number];
        const BoxLanes<L>& own = boxes_[number];
        Ints bits = L::ints(0);
        for (std::size_t at = group.first + end; at-- > group.first + first;) {
            bits = (bits << 1) - L::ones_if_negative((own.min_x - L::ints(end_x_[at])) &
                                                     (L::ints(x_[at]) - own.max_x) &
                                                     (own.min_y - L::ints(end_y_[at])) &
                                                     (L::ints(y_[at]) - own.max_y));
        }
        const Ints place = group.own_places - word(first);
        const Ints is_here = L::ones_if_negative(~place & (place - word(word_bits)));
        return bits & L::ones_if_negative(L::load(lane_numbers) - word(group.lanes)) &
               ~(is_here & power_of_two<L>(place & is_here));
    }

    SCREE_INLINE std::uint32_t list_rounds(std::uint32_t number, Ints bits, Ints later,
                                           std::uint32_t count) {
        Ints base =
            word(groups_[number].first - 127); // A float's exponent is a bit's number, plus 127.
        while (L::nonzero_bits(bits | later) != 0) {
            const Ints is_used_up = L::ones_if_negative(bits - L::ints(1));
            bits = bits | (later & is_used_up);
            later = later & ~is_used_up;
            base = base + (is_used_up & word(word_bits));
            const Ints bit = bits & (L::ints(0) - bits);
            bits = bits ^ bit;
            const Ints place = (L::float_bits(L::to_floats(bit)) >> 23) + base;
            rounds_[count++] = {place << 2 | L::ones_if_negative(bit - L::ints(1)), number};
        }
        return count;
    }

    SCREE_INLINE void add_rounds(std::uint32_t count) {
        Ints pushers[most_rounds][4];
        const bool is_plain =
            grid_.only_shape < grid_.shape_count && !level_.has_piles; // All alike.
        const auto read = [](const std::int32_t* words,
                             const LaneValues<L, std::int32_t>& offsets) SCREE_INLINE_LAMBDA {
            return gather_words<L>(reinterpret_cast<const std::uint8_t*>(words), offsets);
        };
        const auto offsets_of = [this](std::uint32_t round) SCREE_INLINE_LAMBDA {
            return rounds_[round].offsets & ~L::ones_if_negative(rounds_[round].offsets);
        };
        for (std::uint32_t round = 0; round < count; ++round) {
            const LaneValues<L, std::int32_t> offsets(offsets_of(round));
            pushers[round][0] = read(x_, offsets);
            pushers[round][1] = read(y_, offsets);
            pushers[round][2] = is_plain ? L::ints(0) : read(shape_, offsets);
            pushers[round][3] = job_.courses == nullptr ? L::ints(0) : read(course_, offsets);
        }
        for (std::uint32_t round = 0; round < count; ++round) {
            const std::uint32_t number = rounds_[round].group;
            const std::uint32_t at = groups_[number].at;
            const PushSum<L> push = pair_push<L>(
                job_, boxes_[number],
                {job_, shapes_, pushers[round][0], pushers[round][1], pushers[round][2],
                 pushers[round][3]},
                L::floats(0) <= L::to_floats(rounds_[round].offsets), [&]() SCREE_INLINE_LAMBDA {
                    return IdPair<L>{L::load(grid_.id + first_ + at),
                                     read(grid_.id, read(index_, offsets_of(round)) << 2)};
                });
            (PushSum<L>::load(*sums_, lane_ + at) + push).store(*sums_, lane_ + at);
        }
    }

    // The listed boxes.
    alignas(64) std::int32_t x_[list_size];
    std::int32_t y_[list_size];
    std::int32_t end_x_[list_size];
    std::int32_t end_y_[list_size];
    std::int32_t shape_[list_size];
    std::int32_t course_[list_size];
    std::int32_t index_[list_size]; ///< In the grid.

    Group groups_[most_groups];
    BoxLanes<L> boxes_[most_groups];
    Round rounds_[most_rounds];
    LaneTable<L, GridShape> shapes_;
    RepelJob job_;
    GridBoxes grid_;
    GridLevel level_;
    PushSums* sums_;
    std::uint32_t first_;
    std::size_t lane_;
    std::uint32_t listed_ = 0;
    std::uint32_t group_count_ = 0;
};

template <Lanes L>
void repel(const RepelJob& job, const GridBoxes& boxes, const GridLevel& level, std::uint32_t first,
           std::size_t count, std::size_t lane, PushSums& sums) {
    Repulsion<L>(job, boxes, level, first, lane, sums).run(static_cast<std::uint32_t>(count));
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
