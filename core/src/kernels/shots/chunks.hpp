#pragma once

// Lists the boxes of a BoxGrid's level that lie around each item of a page. An area covers a row or
// two of cells, and each row is one range of boxes, which mostly fits a *chunk*: a vector, with a
// box in each lane. The chunks come in rounds, so that the loops over them have no branch to guess,
// and their cache misses overlap.

#include "kernels/grid_cells.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/shot_kernels.hpp"
#include "kernels/sweep/windows.hpp"

#include <cstring>

namespace scree::detail {

/// More than a coordinate can be off by after a few operations on floats.
inline constexpr float float_rounding = 1024;

template <Lanes L> class Chunks {
public:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;

    static constexpr std::int32_t size = L::width < 4 ? 4 : L::width;

    SCREE_INLINE Chunks(const GridBoxes& boxes, const GridLevel& level)
        : x_(level.x, level.largest_x, boxes.slack), y_(level.y, level.largest_y, boxes.slack),
          starts_(boxes.starts + level.table), stride_(level.stride), mask_(level.mask),
          bucket_count_(level.buckets) {}

    /// Sets the areas of a batch, in subpixels. Returns the bits of those that are too large.
    SCREE_INLINE unsigned locate(std::size_t at, const Span<L>& area) {
        const Cells x = x_.cells(area.left, area.right);
        const Cells y = y_.cells(area.top, area.bottom);
        const auto is_used = x.is_within && y.is_within;
        const auto is_large =
            L::floats(most_rows) < L::greatest(x.further * L::floats(0.25F), y.further);
        L::store(buckets_ + at,
                 L::multiply(y.first, L::ints(static_cast<std::int32_t>(stride_))) + x.first);
        L::store(further_columns_ + at, L::round(x.further));
        L::store(further_rows_ + at,
                 L::select(and_not<L>(is_used, is_large), y.further, L::floats(-1)));
        return L::bits(is_used && is_large);
    }

    /// Calls `visit(count)` for each round, which has so many chunks, of different items. One whose
    /// cells wrap around the table is added to `unlisted`.
    template <std::invocable<std::size_t> Visit>
    SCREE_INLINE void for_each_round(std::size_t items, LaneBits& unlisted, Visit visit) {
        for (std::uint32_t row = 0;; ++row) {
            LaneBits has_row;
            test_lanes<L>(items, has_row, [&](std::size_t at) SCREE_INLINE_LAMBDA {
                return L::bits(L::floats(static_cast<float>(row)) <= L::load(further_rows_ + at));
            });
            std::size_t count = list_lanes<L>(has_row, items, lanes);
            if (count == 0) {
                return;
            }
            read_ranges(row, count, unlisted);
            for (; count > 0; count = take_rest(count)) {
                std::memset(lengths + count, 0, widest_lanes * sizeof *lengths);
                visit(count);
            }
        }
    }

    // Of the round.
    alignas(64) std::int32_t lengths[flight_lanes + widest_lanes]; ///< They may be over `size`.
    std::uint32_t firsts[flight_lanes];
    LaneList lanes;

private:
    static constexpr float most_rows = 32; ///< And four times as many columns.

    struct Cells {
        Ints first;
        Floats further;
        typename L::Mask is_within;
    };

    /// `grid_cell` in floats, erring outwards.
    struct CellAxis {
        SCREE_INLINE CellAxis(const GridAxis& axis, std::int32_t largest, std::int32_t slack) {
            const auto grain = static_cast<double>(std::int64_t{1} << axis.shift);
            const double per_subpixel = axis.scale / (4096 * grain);
            const double margin = static_cast<double>(slack) + static_cast<double>(float_rounding);
            const double low = axis.origin + margin + largest;
            const double high = axis.origin - margin;
            scale = L::floats(static_cast<float>(per_subpixel));
            // Less a half, rounding is a floor.
            low_origin = L::floats(static_cast<float>((low + grain) * per_subpixel + 0.5));
            high_origin = L::floats(static_cast<float>(high * per_subpixel + 0.5));
            last = L::floats(
                static_cast<float>(grid_cell<L>(axis, static_cast<std::uint32_t>(axis.length))));
            least = L::floats(static_cast<float>(high));
            greatest = L::floats(static_cast<float>(low + axis.length));
        }

        [[nodiscard]] SCREE_INLINE Cells cells(Floats low, Floats high) const {
            const auto cell_at = [&](Floats place) SCREE_INLINE_LAMBDA {
                return L::round(L::least(L::greatest(place, L::floats(0)), last));
            };
            const Ints first = cell_at(low * scale - low_origin);
            return {first, L::to_floats(cell_at(high * scale - high_origin) - first),
                    least <= high && low <= greatest};
        }

        Floats scale;
        Floats low_origin;
        Floats high_origin;
        Floats last;
        Floats least;
        Floats greatest;
    };

    SCREE_INLINE void read_ranges(std::uint32_t row, std::size_t count, LaneBits& unlisted) {
        const std::uint32_t* const starts = starts_;
        const std::uint32_t offset = row * stride_;
        const std::uint32_t mask = mask_;
        const std::uint32_t bucket_count = bucket_count_;
        SCREE_UNROLL
        for (std::size_t at = 0; at < count; ++at) {
            const std::uint8_t lane = lanes.lanes[at];
            const std::uint32_t bucket =
                (static_cast<std::uint32_t>(buckets_[lane]) + offset) & mask;
            std::uint32_t end = bucket + static_cast<std::uint32_t>(further_columns_[lane]) + 1;
            if (end > bucket_count) [[unlikely]] {
                add_lane<L>(unlisted, lane);
                end = bucket;
            }
            const std::uint32_t first = starts[bucket];
            lengths[at] = static_cast<std::int32_t>(starts[end] - first);
            firsts[at] = first;
        }
    }

    /// Makes the next round of what is left of the ranges.
    SCREE_INLINE std::size_t take_rest(std::size_t count) {
        LaneBits has_more;
        test_lanes<L>(count, has_more, [&](std::size_t at) SCREE_INLINE_LAMBDA {
            return sign_bits<L>(L::ints(size) - L::load(lengths + at));
        });
        LaneList longer;
        const std::size_t left = list_lanes<L>(has_more, count, longer);
        for (std::size_t at = 0; at < left; ++at) {
            const std::uint8_t from = longer.lanes[at];
            lanes.lanes[at] = lanes.lanes[from];
            firsts[at] = firsts[from] + size;
            lengths[at] = lengths[from] - size;
        }
        return left;
    }

    CellAxis x_;
    CellAxis y_;
    // By item.
    std::int32_t buckets_[flight_lanes];
    std::int32_t further_columns_[flight_lanes];
    float further_rows_[flight_lanes]; ///< Negative if it has none.
    const std::uint32_t* starts_;
    std::uint32_t stride_;
    std::uint32_t mask_;
    std::uint32_t bucket_count_;
};

} // namespace scree::detail
