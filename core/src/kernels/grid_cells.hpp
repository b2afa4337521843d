#pragma once

// Where a BoxGrid keeps a box: the one definition, for vectors and for one lane.

#include "kernels/crowd_kernels.hpp"
#include "kernels/lanes/lane_math.hpp"
#include "kernels/lanes/table_lanes.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// The cell that is so far from the origin. Cells may be of any length, and need no division.
template <Lanes L, class Ints> SCREE_INLINE Ints grid_cell(const GridAxis& axis, Ints offset) {
    if constexpr (sizeof(Ints) == sizeof(std::uint32_t)) {
        return (offset >> axis.shift) * static_cast<Ints>(axis.scale) >> 12;
    } else {
        return L::multiply(offset >> axis.shift, L::ints(axis.scale)) >> 12;
    }
}

/// In subpixels.
template <Lanes L> SCREE_INLINE double cell_length(const GridAxis& axis) {
    return 4096.0 / axis.scale * (1 << axis.shift);
}

struct CellRange {
    std::uint32_t first;
    std::uint32_t count;
};

/// The cells that may hold a box which, when it was sorted, overlapped an interval.
template <Lanes L>
SCREE_INLINE CellRange cell_range(const GridAxis& axis, std::int64_t start, std::int64_t end,
                                  std::int32_t largest) {
    const std::int64_t from = start - largest + 1 - axis.origin;
    const std::int64_t to = end - 1 - axis.origin;
    const std::int64_t least = from > 0 ? from : 0;
    const std::int64_t most = to < axis.length ? to : axis.length;
    const auto first = grid_cell<L>(axis, static_cast<std::uint32_t>(least));
    const auto last = grid_cell<L>(axis, static_cast<std::uint32_t>(most));
    return {first, least <= most ? last + 1 - first : 0};
}

/// Short of this, a stride of the golden ratio keeps the rows apart in a wound table.
template <Lanes L>
SCREE_INLINE bool winds_round(const GridLevel& level, const CellRange& columns,
                              const CellRange& rows) {
    return level.mask != ~0U &&
           3 * std::uint64_t{rows.count} * (columns.count + rows.count) > level.buckets;
}

/// Calls `visit(first, end)`, until it returns false, for ranges of entries that hold each box in
/// those cells once, and perhaps others.
template <Lanes L, std::predicate<std::uint32_t, std::uint32_t> Visit>
SCREE_INLINE bool visit_cells(const GridLevel& level, const std::uint32_t* tables,
                              const CellRange& columns, const CellRange& rows, Visit visit) {
    const std::uint32_t* const starts = tables + level.table;
    if (columns.count == 0 || rows.count == 0) {
        return true;
    }
    if (winds_round<L>(level, columns, rows)) {
        return visit(starts[0], starts[level.buckets]);
    }
    std::uint32_t cell = rows.first * level.stride + columns.first;
    for (std::uint32_t left = rows.count; left > 0; --left, cell += level.stride) {
        const std::uint32_t first = cell & level.mask;
        const std::uint32_t end = first + columns.count;
        if (!visit(starts[first], starts[end < level.buckets ? end : level.buckets]) ||
            (end > level.buckets && !visit(starts[0], starts[end - level.buckets]))) {
            return false;
        }
    }
    return true;
}

/// Within its level's table, of a box that has not moved since the sort.
template <Lanes L>
SCREE_INLINE std::uint32_t grid_bucket(const GridBoxes& boxes, const GridLevel& level,
                                       std::size_t index) {
    const auto column = grid_cell<L>(level.x, boxes.x[index] - level.x.origin);
    const auto row = grid_cell<L>(level.y, boxes.y[index] - level.y.origin);
    return (static_cast<std::uint32_t>(row) * level.stride + static_cast<std::uint32_t>(column)) &
           level.mask;
}

template <Lanes L>
SCREE_INLINE std::int32_t grid_weight(const GridBoxes& boxes, std::size_t index) {
    return (boxes.shape[index] >> 24 & 0xFF) ^ unit_weight;
}

/// A plain loop, which the compiler vectorises for the instruction set.
template <Lanes L> Area bound_corners(const GridBoxes& boxes, std::size_t count) {
    const std::int32_t* const xs = boxes.x;
    const std::int32_t* const ys = boxes.y;
    std::int32_t min_x = hole_x;
    std::int32_t min_y = hole_x;
    std::int32_t max_x = -hole_x;
    std::int32_t max_y = -hole_x;
    for (std::size_t at = 0; at < count; ++at) {
        // A hole's y is `hole_x` too.
        const std::int32_t flip = xs[at] == hole_x ? -1 : 0;
        min_x = xs[at] < min_x ? xs[at] : min_x;
        min_y = ys[at] < min_y ? ys[at] : min_y;
        max_x = (xs[at] ^ flip) > max_x ? xs[at] ^ flip : max_x;
        max_y = (ys[at] ^ flip) > max_y ? ys[at] ^ flip : max_y;
    }
    return {min_x, min_y, max_x, max_y};
}

template <Lanes L>
void find_buckets(const GridBoxes& shared_boxes, const GridLevel* levels, std::size_t level_count,
                  std::int32_t spare, std::size_t first, std::size_t end, std::int32_t* buckets) {
    using Ints = typename L::Ints;
    const GridBoxes boxes = shared_boxes; // Local copies cannot alias the stores.
    const GridLevel first_level = levels[0];
    const LaneTable<L, GridShape> shapes(boxes.shapes, boxes.shape_count, boxes.only_shape);
    const auto word = [](std::uint32_t value)
                          SCREE_INLINE_LAMBDA { return L::ints(static_cast<std::int32_t>(value)); };
    for (std::size_t at = first; at < end; at += L::width) {
        const Ints x = L::load(boxes.x + at);
        const Ints y = L::load(boxes.y + at);
        const auto bucket_in = [&](const GridLevel& level) SCREE_INLINE_LAMBDA {
            const Ints column = grid_cell<L>(level.x, x - L::ints(level.x.origin));
            const Ints row = grid_cell<L>(level.y, y - L::ints(level.y.origin));
            return word(level.table) +
                   ((L::multiply(row, word(level.stride)) + column) & word(level.mask));
        };
        Ints bucket = bucket_in(first_level);
        if (level_count > 1) {
            const auto own =
                L::to_floats(shapes[L::load(boxes.shape + at) & L::ints(shape_bits)].ints(
                    offsetof(GridShape, level)));
            for (std::size_t level = 1; level < level_count; ++level) {
                if (const auto is_in = own == L::floats(static_cast<float>(level));
                    any_lane<L>(is_in)) {
                    bucket = select_ints<L>(is_in, bucket_in(levels[level]), bucket);
                }
            }
        }
        const Ints is_box = L::ones_if_negative(x - L::ints(hole_x));
        L::store(buckets + at, (bucket & is_box) | (L::ints(spare) & ~is_box));
    }
}

} // namespace scree::detail
