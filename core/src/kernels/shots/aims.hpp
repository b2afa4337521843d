#pragma once

// The search for the bodies that a page of homing shots turn to. It scans a square around each,
// with a box in each lane, and grows that until it holds the circle through the nearest.

#include "kernels/shots/single_aim.hpp"

#include <cstddef>

namespace scree::detail {

/// A shot that has a tie, or may not hit the nearest, or has none near, or faces a crowd, is left
/// to the single search.
template <Lanes L, bool IsUniform> class AimSearch : SingleAimSearch<L, IsUniform> {
    using Single = SingleAimSearch<L, IsUniform>;

public:
    SCREE_INLINE AimSearch(const HomingJob& job, const GridBoxes& boxes, const GridLevel& level,
                           Aims& aims)
        : Single(job, boxes, level, aims), chunks_(boxes, level) {}

    SCREE_INLINE void run(const FlightLanes& items, std::size_t count) {
        for (std::size_t at = 0; at < count || at % 8 != 0; at += L::width) {
            L::store(x_ + at, L::load(items.x + at) + L::ints(job_.center_x));
            L::store(y_ + at, L::load(items.y + at) + L::ints(job_.center_y));
            L::store(nearest_ + at, L::floats(beyond));
        }
        const std::uint32_t first = boxes_.starts[level_.table];
        const std::uint32_t end = boxes_.starts[level_.table + level_.buckets];
        if (end - first <= 8 * L::width) {
            try_each(count, first, end);
        } else {
            search_squares(count);
        }
        take_nearest(count);
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;
    using Single::aims_, Single::boxes_, Single::job_, Single::level_, Single::shapes_;

    static constexpr float beyond = Single::unused / 2; ///< Past any range too, but no tie.
    static constexpr int most_rounds = 6;
    /// After two empty squares, a longer row is the edge of a crowd, which a circle cuts better.
    static constexpr std::int32_t most_in_row = 64;
    static constexpr std::int32_t any_number = 0x7FFFFFFF;

    /// The least distance in each lane of the vectors that an item has scanned.
    struct Seen {
        float least[L::width];
        std::int32_t firsts[L::width]; ///< Of the vector that had it.
    };

    /// The items that a round searches for, side by side.
    struct Due {
        alignas(64) std::int32_t x[flight_lanes];
        std::int32_t y[flight_lanes];
        float needed[flight_lanes]; ///< No box beyond this squared distance matters.
        LaneList list;
        LaneBits left; ///< Those that the round cannot settle.
        std::size_t count;
    };

    /// For a few boxes, with an item in each lane.
    SCREE_INLINE void try_each(std::size_t count, std::uint32_t first, std::uint32_t end) {
        for (std::size_t at = 0; at < count; at += L::width) {
            const Ints x = L::load(x_ + at);
            const Ints y = L::load(y_ + at);
            Floats least = L::floats(beyond);
            Floats second = least;
            Ints nearest = L::ints(0);
            for (std::uint32_t index = first; index < end; ++index) {
                const GridShape& shape = Single::shape_of(index);
                if ((shape.layers & job_.layers) == 0) {
                    continue;
                }
                const Floats found = squared_distance_to<L>(
                    L::ints(boxes_.x[index]) - x, L::ints(boxes_.y[index]) - y,
                    L::ints(shape.width), L::ints(shape.height), job_.aspect);
                nearest = select_ints<L>(found < least, L::ints(static_cast<std::int32_t>(index)),
                                         nearest);
                second = L::least(second, L::greatest(found, least));
                least = L::least(found, least);
            }
            L::store(nearest_ + at, least);
            L::store(indexes_ + at, nearest);
            L::store(ties_ + at, L::ones_where(second == least));
        }
    }

    SCREE_INLINE void search_squares(std::size_t count) {
        for (std::size_t at = 0; at < count || at % 8 != 0; at += L::width) {
            L::store(due_.x + at, L::load(x_ + at));
            L::store(due_.y + at, L::load(y_ + at));
            L::store(due_.needed + at, L::load(aims_->distance_squared + at));
        }
        for (std::size_t lane = 0; lane < flight_lanes; ++lane) {
            due_.list.lanes[lane] = static_cast<std::uint8_t>(lane);
        }
        due_.count = count;
        float radius = Single::first_radius();
        for (int round = 0; round < most_rounds && due_.count > 0; ++round, radius *= 2) {
            search_square(radius, round < 2 ? any_number : most_in_row);
            list_due(count, radius * radius);
        }
        for (std::size_t at = 0; at < due_.count; ++at) {
            add_lane<L>(left_, due_.list.lanes[at]);
        }
    }

    /// An item with more than `most` boxes in a row of its square is left.
    SCREE_INLINE void search_square(float radius, std::int32_t most) {
        const std::size_t count = due_.count;
        const Floats per_aspect = L::floats(1 / job_.aspect);
        test_lanes<L>(count, due_.left, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            const Floats across = L::least(L::root(L::load(due_.needed + at)), L::floats(radius)) *
                                  L::floats(1.0001F);
            const Floats down = across * per_aspect;
            const Floats x = L::to_floats(L::load(due_.x + at));
            const Floats y = L::to_floats(L::load(due_.y + at));
            return chunks_.locate(at, {x - across, y - down, x + across, y + down});
        });
        for (std::size_t at = 0; at < count; ++at) {
            L::store(seen_[at].least, L::floats(beyond));
            L::store(seen_[at].firsts, L::ints(0));
        }
        chunks_.for_each_round(count, due_.left,
                               [&](std::size_t chunks) SCREE_INLINE_LAMBDA { scan(chunks, most); });
        for (std::size_t at = 0; at < count; ++at) {
            pick(seen_[at], due_.list.lanes[at]);
        }
        LaneList list;
        for (std::size_t at = list_lanes<L>(due_.left, count, list); at-- > 0;) {
            add_lane<L>(left_, due_.list.lanes[list.lanes[at]]);
        }
    }

    /// Those whose nearest may lie beyond what has been `scanned`.
    SCREE_INLINE void list_due(std::size_t count, float scanned) {
        LaneBits are_due;
        test_lanes<L>(count, are_due, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            return ~batch_bits<L>(left_, at) &
                   L::bits(L::floats(scanned) <
                           L::least(L::load(nearest_ + at), L::load(aims_->distance_squared + at)));
        });
        const std::size_t due = due_.count = list_lanes<L>(are_due, count, due_.list);
        for (std::size_t at = 0; at < due; ++at) {
            const std::uint8_t lane = due_.list.lanes[at];
            const float range = aims_->distance_squared[lane];
            due_.x[at] = x_[lane];
            due_.y[at] = y_[lane];
            due_.needed[at] = nearest_[lane] < range ? nearest_[lane] : range;
        }
    }

    /// Keeps the nearest that each lane of a vector has seen, for each item.
    SCREE_INLINE void scan(std::size_t count, std::int32_t most) {
        const auto gauge = Single::make_gauge();
        for (std::size_t at = 0; at < count; ++at) {
            const std::size_t lane = chunks_.lanes.lanes[at];
            Seen& seen = seen_[lane];
            if (chunks_.lengths[at] > most) [[unlikely]] {
                chunks_.lengths[at] = 0;
                add_lane<L>(due_.left, lane);
            }
            for (std::int32_t box = 0; box < Chunks<L>::size; box += std::int32_t{L::width}) {
                const std::uint32_t first = chunks_.firsts[at] + static_cast<std::uint32_t>(box);
                const Floats found =
                    gauge.distances(due_.x[lane], due_.y[lane], first, chunks_.lengths[at] - box);
                const Floats least = L::load(seen.least);
                if (any_lane<L>(found == least)) [[unlikely]] {
                    add_lane<L>(due_.left, lane);
                }
                L::store(seen.firsts,
                         select_ints<L>(found < least, L::ints(static_cast<std::int32_t>(first)),
                                        L::load(seen.firsts)));
                L::store(seen.least, L::least(found, least));
            }
        }
    }

    SCREE_INLINE void pick(const Seen& seen, std::size_t lane) {
        const Floats least = L::load(seen.least);
        const float nearest = nearest_[lane] = least_lane<L>(least);
        const unsigned winners = L::bits(least == L::floats(nearest));
        const std::size_t winner = lowest_lane<L>(winners);
        indexes_[lane] = seen.firsts[winner] + static_cast<std::int32_t>(winner);
        ties_[lane] = static_cast<std::int32_t>(winners & (winners - 1));
    }

    SCREE_INLINE void take_nearest(std::size_t count) {
        LaneBits needs_id;
        test_lanes<L>(count, left_, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            const auto ties = is_nonzero<L>(L::load(ties_ + at)) ||
                              L::load(nearest_ + at) == L::load(aims_->distance_squared + at);
            return batch_bits<L>(left_, at) | L::bits(is_in_range(at) && ties);
        });
        test_lanes<L>(count, needs_id, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            const unsigned found = L::bits(is_in_range(at)) & ~batch_bits<L>(left_, at);
            const unsigned doubtful = job_.has_rivals ? ~0U : batch_bits<L>(job_.has_pierced, at);
            if ((found & ~doubtful) != 0) {
                aim_at_nearest(at, lanes_of_bits<L>(found & ~doubtful));
            }
            return found & doubtful;
        });
        LaneList list;
        for (std::size_t at = list_lanes<L>(needs_id, count, list); at-- > 0;) {
            if (const std::uint8_t lane = list.lanes[at]; !Single::offer(
                    seeker(lane), static_cast<std::uint32_t>(indexes_[lane]), nearest_[lane])) {
                add_lane<L>(left_, lane);
            }
        }
        for (std::size_t at = list_lanes<L>(left_, count, list); at-- > 0;) {
            Single::search(seeker(list.lanes[at]));
        }
    }

    [[nodiscard]] SCREE_INLINE Seeker seeker(std::size_t lane) const {
        return {lane, x_[lane], y_[lane]};
    }

    [[nodiscard]] SCREE_INLINE typename L::Mask is_in_range(std::size_t at) const {
        return L::load(nearest_ + at) <= L::load(aims_->distance_squared + at);
    }

    /// `offer` for a batch, where nothing can beat them.
    SCREE_INLINE void aim_at_nearest(std::size_t at, typename L::Mask found) {
        const LaneValues<L, std::int32_t> offsets((L::load(indexes_ + at) & L::ones_where(found))
                                                  << 2);
        const auto gather = [&](const std::int32_t* column) SCREE_INLINE_LAMBDA {
            return gather_words<L>(reinterpret_cast<const std::uint8_t*>(column), offsets);
        };
        const auto shape =
            shapes_[IsUniform ? L::ints(0) : gather(boxes_.shape) & L::ints(shape_bits)];
        const auto aim = [&](float* aims, const std::int32_t* corners, const std::int32_t* from,
                             std::size_t size, float scale) SCREE_INLINE_LAMBDA {
            const Ints to_center = gather(corners) - L::load(from + at) + (shape.ints(size) >> 1);
            L::store(aims + at, L::select(found, L::to_floats(to_center) * L::floats(scale),
                                          L::load(aims + at)));
        };
        aim(aims_->x, boxes_.x, x_, offsetof(GridShape, width), 1);
        aim(aims_->y, boxes_.y, y_, offsetof(GridShape, height), job_.aspect);
    }

    Chunks<L> chunks_;
    // By item.
    alignas(64) std::int32_t x_[flight_lanes]; ///< Its center.
    std::int32_t y_[flight_lanes];
    float nearest_[flight_lanes]; ///< A squared distance.
    std::int32_t indexes_[flight_lanes]{};
    std::int32_t ties_[flight_lanes]{};
    LaneBits left_{}; ///< To the single search.
    Due due_;
    Seen seen_[flight_lanes]; ///< By place in `due_`.
};

template <Lanes L>
void find_aims(const HomingJob& job, const GridBoxes& boxes, const GridLevel& level,
               const FlightLanes& items, std::size_t count, Aims& aims) {
    if (boxes.only_shape < boxes.shape_count) {
        AimSearch<L, true>(job, boxes, level, aims).run(items, count);
    } else {
        AimSearch<L, false>(job, boxes, level, aims).run(items, count);
    }
}

} // namespace scree::detail
