#pragma once

// The search for shots' targets. Each path covers a row or two of a BoxGrid's cells, and each row
// is one range of boxes, most often empty. The ranges that are not are listed without a branch.
// Their first boxes are then tested against the paths in vectors, then their second ones, and so
// on.

#include "kernels/crowd_kernels.hpp"
#include "kernels/grid_cells.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/lanes/lane_math.hpp"

#include <cstring>

namespace scree::detail {

template <Lanes L> class PathCull {
public:
    SCREE_INLINE PathCull(const GridBoxes& boxes, const GridLevel& level, std::int32_t width,
                          std::int32_t height, const CornerLanes& from, const FlightLanes& to,
                          std::size_t count)
        : boxes_(boxes), level_(level), width_(width), height_(height), from_(&from), to_(&to),
          count_(count) {}

    SCREE_INLINE void run(std::uint8_t* near) {
        LaneBits too_long;
        test_lanes<L>(count_, too_long,
                      [&](std::size_t at) SCREE_INLINE_LAMBDA { return locate(at); });
        for (std::size_t byte = 0; byte < (count_ + 7) / 8; ++byte) {
            near[byte] |= too_long.bytes[byte];
        }
        for (std::int32_t row = 0; row < most_rows && read_ranges(row); ++row) {
            for (std::int32_t round = 0; round <= most_rounds && test_boxes(round, near); ++round) {
            }
        }
    }

private:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;

    // A path with more cells or boxes than these always counts as near.
    static constexpr std::int32_t most_rows = 8;
    static constexpr std::int32_t most_columns = 8;
    static constexpr std::int32_t most_rounds = 32;

    /// Where the corner of a box that a path meets may be, on one axis.
    struct Cells {
        Ints first;
        Ints further;
        Ints unusable; ///< Negative if so.
    };

    [[nodiscard]] SCREE_INLINE Cells cells_along(const GridAxis& axis, Ints from, Ints to,
                                                 std::int32_t size, std::int32_t largest,
                                                 std::int32_t most) const {
        const auto cell_at = [&](Ints offset) SCREE_INLINE_LAMBDA {
            const Ints over = (offset & ~L::ones_if_negative(offset)) - L::ints(axis.length);
            return grid_cell<L>(axis, L::ints(axis.length) + (over & L::ones_if_negative(over)));
        };
        const Ints back = (to - from) & L::ones_if_negative(to - from);
        const Ints start =
            from + back - L::ints(axis.origin) - L::ints(largest - 1) - L::ints(boxes_.slack);
        const Ints last =
            to - back - L::ints(axis.origin) + L::ints(size - 1) + L::ints(boxes_.slack);
        const Ints first = cell_at(start);
        const Ints further = cell_at(last) - first;
        // A path that ends far past the world may have wrapped around.
        return {first, further, (to + L::ints(1 << 30)) | further | (L::ints(most - 1) - further)};
    }

    /// Returns the bits of the paths that are too long to search.
    SCREE_INLINE unsigned locate(std::size_t at) {
        const Cells x = cells_along(level_.x, L::load(from_->x + at), L::load(to_->x + at), width_,
                                    level_.largest_x, most_columns);
        const Cells y = cells_along(level_.y, L::load(from_->y + at), L::load(to_->y + at), height_,
                                    level_.largest_y, most_rows);
        const Ints unusable = L::ones_if_negative(x.unusable | y.unusable);
        L::store(buckets_ + at,
                 L::multiply(y.first, L::ints(static_cast<std::int32_t>(level_.stride))) + x.first);
        L::store(columns_ + at, x.further + L::ints(1));
        L::store(further_rows_ + at, y.further | unusable);
        return L::nonzero_bits(unusable);
    }

    /// Lists the lanes whose entry is over `least`.
    SCREE_INLINE std::size_t list_over(const std::int32_t* entries, std::int32_t least) {
        LaneBits over;
        test_lanes<L>(count_, over, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            return L::bits(is_negative<L>(L::ints(least) - L::load(entries + at)));
        });
        return list_lanes<L>(over, count_, listed_);
    }

    /// Finds each path's range of boxes in one of its rows. Returns false if none has that row.
    SCREE_INLINE bool read_ranges(std::int32_t row) {
        const std::size_t lanes = list_over(further_rows_, row - 1);
        const std::uint32_t offset = static_cast<std::uint32_t>(row) * level_.stride;
        const std::uint32_t* const starts = boxes_.starts + level_.table;
        const std::uint32_t mask = level_.mask;
        std::memset(box_counts_, 0, sizeof box_counts_);
        SCREE_UNROLL
        for (std::size_t index = 0; index < lanes; ++index) {
            const std::uint8_t lane = listed_.lanes[index];
            std::uint32_t first = (static_cast<std::uint32_t>(buckets_[lane]) + offset) & mask;
            std::uint32_t end = first + static_cast<std::uint32_t>(columns_[lane]);
            if (end > level_.buckets)
                [[unlikely]] { // One that wraps around the table gets all of it.
                first = 0;
                end = level_.buckets;
            }
            first_boxes_[lane] = starts[first];
            box_counts_[lane] = static_cast<std::int32_t>(starts[end] - starts[first]);
        }
        return lanes > 0;
    }

    /// Tests box number `round` of each range. Returns false if none has so many.
    SCREE_INLINE bool test_boxes(std::int32_t round, std::uint8_t* near) {
        const std::size_t lanes = list_over(box_counts_, round);

        // The boxes miss the cache, and in a short loop many do so at once.
        for (std::size_t at = 0; at < lanes; ++at) {
            const std::size_t box =
                first_boxes_[listed_.lanes[at]] + static_cast<std::size_t>(round);
            const GridShape& shape = boxes_.only_shape < boxes_.shape_count
                                         ? boxes_.shapes[boxes_.only_shape]
                                         : boxes_.shapes[boxes_.shape[box] & shape_bits];
            edges_[at][0] = boxes_.x[box];
            edges_[at][1] = boxes_.y[box];
            edges_[at][2] = boxes_.x[box] + shape.width;
            edges_[at][3] = boxes_.y[box] + shape.height;
        }
        for (std::size_t at = 0; at < lanes; ++at) {
            const std::uint8_t lane = listed_.lanes[at];
            const std::int32_t x = from_->x[lane];
            const std::int32_t y = from_->y[lane];
            low_x_[at] = edges_[at][0] - x;
            low_y_[at] = edges_[at][1] - y;
            high_x_[at] = edges_[at][2] - x;
            high_y_[at] = edges_[at][3] - y;
            motion_x_[at] = to_->x[lane] - x;
            motion_y_[at] = to_->y[lane] - y;
        }
        LaneBits met;
        test_lanes<L>(lanes, met, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            return L::bits(may_meet(at) || lanes_if<L>(round == most_rounds));
        });
        LaneList meetings;
        for (std::size_t index = list_lanes<L>(met, lanes, meetings); index-- > 0;) {
            const std::uint8_t lane = listed_.lanes[meetings.lanes[index]];
            near[lane / 8] |= static_cast<std::uint8_t>(1U << lane % 8);
        }
        return lanes > 0;
    }

    /// The separating axis test of the corner's path against the box, grown by the item.
    [[nodiscard]] SCREE_INLINE typename L::Mask may_meet(std::size_t at) const {
        // Each is doubled, which spares halving.
        struct Apart {
            Floats motion;
            Floats centers;
            Floats reach;
        };
        const auto apart_on = [at](const std::int32_t* lows, const std::int32_t* highs,
                                   const std::int32_t* motions,
                                   std::int32_t size) SCREE_INLINE_LAMBDA {
            const Floats low = L::to_floats(L::load(lows + at) - L::ints(size));
            const Floats high = L::to_floats(L::load(highs + at));
            const Floats motion = L::to_floats(L::load(motions + at));
            const Floats rounding =
                (magnitude<L>(low) + magnitude<L>(high) + magnitude<L>(motion)) *
                L::floats(0x1p-20F);
            return Apart{motion, low + high - motion, high - low + rounding};
        };
        const Apart x = apart_on(low_x_, high_x_, motion_x_, width_);
        const Apart y = apart_on(low_y_, high_y_, motion_y_, height_);
        return magnitude<L>(x.centers) <= x.reach + magnitude<L>(x.motion) &&
               magnitude<L>(y.centers) <= y.reach + magnitude<L>(y.motion) &&
               magnitude<L>(x.motion * y.centers - y.motion * x.centers) <=
                   x.reach * magnitude<L>(y.motion) + y.reach * magnitude<L>(x.motion);
    }

    // By lane.
    alignas(64) std::int32_t buckets_[flight_lanes];
    std::int32_t columns_[flight_lanes];
    std::int32_t further_rows_[flight_lanes];
    std::uint32_t first_boxes_[flight_lanes];
    std::int32_t box_counts_[flight_lanes];
    // By listed lane: a box, the same from the path's start, and the path.
    std::int32_t edges_[flight_lanes][4];
    std::int32_t low_x_[flight_lanes]{};
    std::int32_t low_y_[flight_lanes]{};
    std::int32_t high_x_[flight_lanes]{};
    std::int32_t high_y_[flight_lanes]{};
    std::int32_t motion_x_[flight_lanes]{};
    std::int32_t motion_y_[flight_lanes]{};
    LaneList listed_;
    GridBoxes boxes_; ///< Copies cannot alias the stores.
    GridLevel level_;
    std::int32_t width_;
    std::int32_t height_;
    const CornerLanes* from_;
    const FlightLanes* to_;
    std::size_t count_;
};

template <Lanes L>
void cull_paths(const GridBoxes& boxes, const GridLevel& level, std::int32_t width,
                std::int32_t height, const CornerLanes& from, const FlightLanes& to,
                std::size_t count, std::uint8_t* near) {
    PathCull<L>(boxes, level, width, height, from, to, count).run(near);
}

} // namespace scree::detail
