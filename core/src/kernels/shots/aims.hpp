#pragma once

// The search for the body that a homing shot turns to. It scans a square around each, with a box in
// each lane, and grows that until it holds the circle through the nearest.

#include "kernels/shots/chunks.hpp"

#include <cstddef>

namespace scree::detail {

/// To a box whose corner is so far from the point.
template <Lanes L>
SCREE_INLINE typename L::Floats squared_distance_to(typename L::Ints x, typename L::Ints y,
                                                    typename L::Ints width, typename L::Ints height,
                                                    float aspect) {
    const auto gap = [](typename L::Ints start, typename L::Ints size) SCREE_INLINE_LAMBDA {
        const auto ahead = L::to_floats(start);
        return L::greatest(L::greatest(ahead, L::to_floats(L::ints(0) - size) - ahead),
                           L::floats(0));
    };
    const auto across = gap(x, width);
    const auto down = gap(y, height) * L::floats(aspect);
    return across * across + down * down;
}

/// Takes that box, which is seen from the item, if it beats the aim. Returns false if it would, but
/// may not be hit.
template <Lanes L>
SCREE_INLINE bool offer_aim(const HomingJob& job, std::size_t lane, float distance_squared,
                            const Area& box, std::uint64_t body, Aims& aims) {
    if (distance_squared > aims.distance_squared[lane] ||
        (distance_squared == aims.distance_squared[lane] && body >= aims.body[lane])) {
        return true;
    }
    if ((job.has_pierced.bytes[lane / 8] >> lane % 8 & 1) != 0 &&
        !job.may_hit(job.context, lane, body)) {
        return false;
    }
    const auto center_x = box.min_x + (box.max_x - box.min_x) / 2;
    const auto center_y = box.min_y + (box.max_y - box.min_y) / 2;
    aims.x[lane] = static_cast<float>(center_x);
    aims.y[lane] = static_cast<float>(center_y) * job.aspect;
    aims.distance_squared[lane] = distance_squared;
    aims.body[lane] = body;
    return true;
}

/// With `IsUniform`, all the boxes have one shape.
template <Lanes L, bool IsUniform> class AimSearch {
public:
    SCREE_INLINE AimSearch(const HomingJob& job, const GridBoxes& boxes, const GridLevel& level,
                           Aims& aims)
        : chunks_(boxes, level), shapes_(boxes.shapes, boxes.shape_count, boxes.only_shape),
          job_(job), boxes_(boxes), level_(level), aims_(&aims) {}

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

    // Both are past any range, and differ so that they never tie.
    static constexpr float beyond = 0x1p126F;
    static constexpr float unused = 0x1p127F;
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

    [[nodiscard]] SCREE_INLINE const GridShape& shape_of(std::uint32_t index) const {
        return boxes_
            .shapes[IsUniform ? boxes_.only_shape
                              : static_cast<std::size_t>(boxes_.shape[index] & shape_bits)];
    }

    [[nodiscard]] SCREE_INLINE static float root_of(float value) {
        return LaneValues<L, float>(L::root(L::floats(value)))[0];
    }

    [[nodiscard]] SCREE_INLINE static float cell_length(const GridAxis& axis) {
        return 4096 * static_cast<float>(1 << axis.shift) / static_cast<float>(axis.scale);
    }

    /// Over half of a cell's mean side, so that it mostly holds a box.
    [[nodiscard]] SCREE_INLINE float first_radius() const {
        return 0.32F * (cell_length(level_.x) + cell_length(level_.y));
    }

    /// For a few boxes, with an item in each lane.
    SCREE_INLINE void try_each(std::size_t count, std::uint32_t first, std::uint32_t end) {
        for (std::size_t at = 0; at < count; at += L::width) {
            const Ints x = L::load(x_ + at);
            const Ints y = L::load(y_ + at);
            Floats least = L::floats(beyond);
            Floats second = least;
            Ints nearest = L::ints(0);
            for (std::uint32_t index = first; index < end; ++index) {
                const GridShape& shape = shape_of(index);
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
        float radius = first_radius();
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
            return chunks_.locate(at, {x - across, y - down, x + across, y + down},
                                  lanes_if<L>(true));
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

    /// What measuring needs. As a local, it cannot alias the stores.
    struct Gauge {
        /// From a point to the first `count` boxes from `first` on. The other lanes are `unused`.
        [[nodiscard]] SCREE_INLINE Floats distances(std::int32_t from_x, std::int32_t from_y,
                                                    std::uint32_t first, std::int32_t count) const {
            const Ints x = L::load(xs + first) - L::ints(from_x);
            const Ints y = L::load(ys + first) - L::ints(from_y);
            auto is_box = L::to_floats(L::load(lane_numbers)) < L::to_floats(L::ints(count));
            Ints width = L::ints(only.width);
            Ints height = L::ints(only.height);
            if constexpr (!IsUniform) {
                const auto shape = (*shapes)[L::load(shape_words + first) & L::ints(shape_bits)];
                is_box = is_box && is_nonzero<L>(shape.ints(offsetof(GridShape, layers)) &
                                                 L::ints(static_cast<std::int32_t>(layers)));
                width = shape.ints(offsetof(GridShape, width));
                height = shape.ints(offsetof(GridShape, height));
            }
            return L::select(is_box, squared_distance_to<L>(x, y, width, height, aspect),
                             L::floats(unused));
        }

        const std::int32_t* xs;
        const std::int32_t* ys;
        const std::int32_t* shape_words;
        const LaneTable<L, GridShape>* shapes;
        GridShape only;
        std::uint32_t layers;
        float aspect;
    };

    [[nodiscard]] SCREE_INLINE Gauge make_gauge() const {
        return {boxes_.x,
                boxes_.y,
                boxes_.shape,
                &shapes_,
                boxes_.shapes[IsUniform ? boxes_.only_shape : 0],
                job_.layers,
                job_.aspect};
    }

    /// Keeps the nearest that each lane of a vector has seen, for each item.
    SCREE_INLINE void scan(std::size_t count, std::int32_t most) {
        const Gauge gauge = make_gauge();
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
            if (const std::uint8_t lane = list.lanes[at];
                !offer(lane, static_cast<std::uint32_t>(indexes_[lane]), nearest_[lane])) {
                add_lane<L>(left_, lane);
            }
        }
        for (std::size_t at = list_lanes<L>(left_, count, list); at-- > 0;) {
            search_alone(list.lanes[at]);
        }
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

    SCREE_INLINE bool offer(std::size_t lane, std::uint32_t index, float distance) const {
        const GridShape& shape = shape_of(index);
        const std::int32_t x = boxes_.x[index] - x_[lane];
        const std::int32_t y = boxes_.y[index] - y_[lane];
        const auto half = [index](const std::int32_t* halves) SCREE_INLINE_LAMBDA {
            return std::uint64_t{static_cast<std::uint32_t>(halves[index])};
        };
        return offer_aim<L>(job_, lane, distance, {x, y, x + shape.width, y + shape.height},
                            half(boxes_.id_high) << 32U | half(boxes_.id), *aims_);
    }

    /// For one that has a tie, or may not hit the nearest, or has none near, or faces a crowd.
    SCREE_NOINLINE void search_alone(std::size_t lane) const {
        const float& needed = aims_->distance_squared[lane];
        // What grows is how far it reaches into the level's bounds, which may be far away.
        const float outside = root_of(LaneValues<L, float>(squared_distance_to<L>(
            L::ints(level_.x.origin - x_[lane]), L::ints(level_.y.origin - y_[lane]),
            L::ints(level_.x.length), L::ints(level_.y.length), job_.aspect))[0]);
        const float extent =
            static_cast<float>(level_.x.length) +
            static_cast<float>(level_.y.length) * job_.aspect +
            (static_cast<float>(boxes_.slack) + float_rounding) * (1 + job_.aspect);
        for (float depth = first_radius();; depth *= 2) {
            const float radius = outside + depth;
            offer_within(lane, needed < radius * radius ? root_of(needed) : radius);
            if (depth > extent || needed <= radius * radius) {
                return;
            }
        }
    }

    /// It takes the rows from the item's own outwards, and of each only what is within the circle
    /// through the nearest so far.
    SCREE_INLINE void offer_within(std::size_t lane, float radius) const {
        const auto cells = [&](const GridAxis& axis, std::int64_t center, float length,
                               std::int32_t largest) SCREE_INLINE_LAMBDA {
            const auto reach =
                static_cast<std::int64_t>(length < 0x1p32F ? length * 1.0001F : 0x1p32F) + 2 +
                boxes_.slack;
            return cell_range<L>(axis, center - reach, center + reach, largest);
        };
        const CellRange columns = cells(level_.x, x_[lane], radius, level_.largest_x);
        const CellRange rows = cells(level_.y, y_[lane], radius / job_.aspect, level_.largest_y);
        const Gauge gauge = make_gauge();
        const auto offer_range = [&](std::uint32_t first, std::uint32_t end) SCREE_INLINE_LAMBDA {
            for (; first < end; first += L::width) {
                const Floats found = gauge.distances(x_[lane], y_[lane], first,
                                                     static_cast<std::int32_t>(end - first));
                const LaneValues<L, float> each(found);
                for_each_lane<L>(found <= L::floats(aims_->distance_squared[lane]),
                                 [&](std::size_t box) SCREE_INLINE_LAMBDA {
                                     offer(lane, first + static_cast<std::uint32_t>(box),
                                           each[box]);
                                 });
            }
            return true;
        };
        if (columns.count == 0 || rows.count < 4 || winds_round<L>(level_, columns, rows)) {
            visit_cells<L>(level_, boxes_.starts, columns, rows, offer_range);
            return;
        }
        const float height = cell_length(level_.y);
        const float down = static_cast<float>(std::int64_t{y_[lane]} - level_.y.origin);
        const float margin = static_cast<float>(boxes_.slack) + float_rounding + height / 32;
        const auto offer_row = [&](std::uint32_t row) SCREE_INLINE_LAMBDA {
            const float top = static_cast<float>(row) * height - down;
            const float above = -top - height - static_cast<float>(level_.largest_y);
            const float apart = (top > above ? top : above) - margin;
            const float gap = apart > 0 ? apart * job_.aspect : 0;
            const float needed = aims_->distance_squared[lane];
            const float left =
                (needed < radius * radius ? needed : radius * radius) * 1.0001F - gap * gap;
            return left >= 0 &&
                   visit_cells<L>(level_, boxes_.starts,
                                  cells(level_.x, x_[lane], root_of(left), level_.largest_x),
                                  {row, 1}, offer_range);
        };
        const std::uint32_t end = rows.first + rows.count;
        const float own = down / height;
        const std::uint32_t middle = own <= static_cast<float>(rows.first) ? rows.first
                                     : own >= static_cast<float>(end)
                                         ? end
                                         : static_cast<std::uint32_t>(own);
        for (std::uint32_t row = middle; row < end && offer_row(row); ++row) {
        }
        for (std::uint32_t row = middle; row > rows.first && offer_row(row - 1); --row) {
        }
    }

    Chunks<L> chunks_;
    LaneTable<L, GridShape> shapes_;
    // By item.
    alignas(64) std::int32_t x_[flight_lanes]; ///< Its center.
    std::int32_t y_[flight_lanes];
    float nearest_[flight_lanes]; ///< A squared distance.
    std::int32_t indexes_[flight_lanes]{};
    std::int32_t ties_[flight_lanes]{};
    LaneBits left_{}; ///< To `search_alone`.
    Due due_;
    Seen seen_[flight_lanes]; ///< By place in `due_`.
    HomingJob job_;           ///< Copies cannot alias the stores.
    GridBoxes boxes_;
    GridLevel level_;
    Aims* aims_;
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
