#pragma once

// The filter in front of the search for targets: a bitmap like the tiles', of the cells that any
// target passes over. `fly` has already worked out each path's window.

#include "kernels/items/fly.hpp"
#include "kernels/lanes/table_lanes.hpp"
#include "kernels/shot_kernels.hpp"

#include <cstddef>

namespace scree::detail {

template <Lanes L>
void find_box_windows(const TileJob& shared_tiles, const GridBoxes& boxes, const Trails& trails,
                      std::size_t first, std::size_t count, PathWindows& windows, LaneBits& large) {
    using Ints = typename L::Ints;
    const TileJob tiles = shared_tiles; // Local copies cannot alias the stores.
    const Trails own = trails;
    const std::int32_t* const shape_words = boxes.shape;
    const LaneTable<L, GridShape> shapes(boxes.shapes, boxes.shape_count, boxes.only_shape);
    test_lanes<L>(count, large, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const auto shape = shapes[L::load(shape_words + first + at) & L::ints(shape_bits)];
        const auto bounds = [&](const std::int32_t* starts, const std::int32_t* ends,
                                std::size_t size) SCREE_INLINE_LAMBDA {
            const Ints start = L::load(starts + first + at);
            const Ints end = L::load(ends + first + at);
            const Ints back = (end - start) & L::ones_if_negative(end - start);
            return CellSpan<L>{start + back, end - back + shape.ints(size) - L::ints(1)};
        };
        const CellSpan<L> x = bounds(own.previous_x, own.x, offsetof(GridShape, width));
        const CellSpan<L> y = bounds(own.previous_y, own.y, offsetof(GridShape, height));
        const Ints column = cell_at<L>(x.first, tiles.tile_x);
        const Ints row = cell_at<L>(y.first, tiles.tile_y);
        const Ints across = cell_at<L>(x.last, tiles.tile_x) - column;
        const Ints down = cell_at<L>(y.last, tiles.tile_y) - row;
        // The strips on both sides of its own must be within the bitmap too.
        const Ints is_large = L::ones_if_negative(
            (L::ints(4) - across) | (L::ints(3) - down) |
            (x.first - L::ints(tiles.min_x + 4 * tiles.tile_x)) |
            (L::ints(tiles.max_x - 4 * tiles.tile_x) - x.last) | (y.first - L::ints(tiles.min_y)) |
            (L::ints(tiles.max_y - 1) - y.last));
        const Ints in_strip = column & L::ints(3);
        L::store(windows.offsets + at, window_offset<L>(tiles, column, row) & ~is_large);
        L::store(windows.cells + at,
                 window_mask<L>(in_strip, (in_strip + across) & L::ints(7), down & L::ints(3)) &
                     ~is_large);
        return L::nonzero_bits(is_large);
    });
}

} // namespace scree::detail
