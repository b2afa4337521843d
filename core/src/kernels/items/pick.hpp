#pragma once

#include "kernels/items/fly.hpp"

namespace scree::detail {

template <Lanes L>
std::size_t pick(const PointRange& shared_range, const std::int32_t* x, const std::int32_t* y,
                 std::size_t count, LaneList& picked) {
    const PointRange range = shared_range; // A local copy cannot alias the stores.
    LaneBits inside;
    test_lanes<L>(count, inside, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const auto xs = L::load(x + at);
        const auto ys = L::load(y + at);
        const auto margins = (xs - L::ints(range.min_x)) | (L::ints(range.max_x) - xs) |
                             (ys - L::ints(range.min_y)) | (L::ints(range.max_y) - ys);
        return L::nonzero_bits(~L::ones_if_negative(margins));
    });
    return list_lanes<L>(inside, count, picked);
}

/// The cell of a point in each lane.
template <Lanes L> struct PointCells {
    SCREE_INLINE PointCells(const TileJob& tiles, typename L::Ints x, typename L::Ints y)
        : outside(L::ones_if_negative((x - L::ints(tiles.min_x)) | (L::ints(tiles.max_x - 1) - x) |
                                      (y - L::ints(tiles.map_min_y)) |
                                      (L::ints(tiles.max_y - 1) - y))),
          column(cell_at<L>(x & ~outside, tiles.tile_x)),
          row(cell_at<L>(y & ~outside, tiles.tile_y)) {}

    typename L::Ints outside; ///< All ones off the map, where the cell is (0, 0).
    typename L::Ints column;
    typename L::Ints row;
};

template <Lanes L>
void find_marked(const TileJob& shared_tiles, const FlightLanes& items, std::size_t count,
                 std::int32_t offset_x, std::int32_t offset_y, const std::uint8_t* bitmap,
                 LaneBits& flagged) {
    const TileJob tiles = shared_tiles; // A local copy cannot alias the stores.
    PathWindows windows;
    test_lanes<L>(count, flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const PointCells<L> cell(tiles, L::load(items.x + at) + L::ints(offset_x),
                                 L::load(items.y + at) + L::ints(offset_y));
        L::store(windows.offsets + at, window_offset<L>(tiles, cell.column, cell.row));
        L::store(windows.cells + at, power_of_two<L>(cell.column & L::ints(3)) & ~cell.outside);
        return 0U;
    });
    flag_marked<L>(bitmap, windows, count, flagged);
}

template <Lanes L>
void find_other_tags(const TileJob& shared_tiles, const FlightLanes& items, std::size_t count,
                     std::int32_t offset_x, std::int32_t offset_y, std::int32_t tag,
                     LaneBits& flagged) {
    const TileJob tiles = shared_tiles; // A local copy cannot alias the stores.
    // In three short loops, so that the cache misses of each overlap.
    alignas(64) std::int32_t cells[flight_lanes];
    test_lanes<L>(count, flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const PointCells<L> cell(tiles, L::load(items.x + at) + L::ints(offset_x),
                                 L::load(items.y + at) + L::ints(offset_y));
        L::store(cells + at, L::multiply(cell.row, L::ints(tiles.columns)) + cell.column);
        return L::nonzero_bits(cell.outside);
    });
    const auto* const tags = static_cast<const std::uint8_t*>(tiles.palette) + 1;
    alignas(64) std::uint8_t found[flight_lanes]{};
    if (tiles.high == nullptr) {
        SCREE_UNROLL
        for (std::size_t at = 0; at < count; ++at) {
            found[at] = tags[12 * tiles.low[cells[at]]];
        }
    } else {
        for (std::size_t at = 0; at < count; ++at) {
            found[at] = tags[12 * (tiles.low[cells[at]] | tiles.high[cells[at]] << 8)];
        }
    }
    test_lanes<L>(count, flagged, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        return L::nonzero_bits(L::load_bytes(found + at) ^ L::ints(tag)) |
               batch_bits<L>(flagged, at);
    });
}

} // namespace scree::detail
