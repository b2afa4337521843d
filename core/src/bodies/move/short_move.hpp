#pragma once

#include "bodies/move/contact_log.hpp"
#include "bodies/move/full_tile_contacts.hpp"
#include "tiles/tile_layer.hpp"

#include <scree/bodies.hpp>

#include <bit>
#include <cstdint>

namespace scree::detail {

/// The commonest move: a short one with no tile near but, perhaps, the floor of full tiles that it
/// stands on. It reads one window of the occupancy bitmap. `area` is the move's bounds and one
/// subpixel more. On false, nothing is written.
[[nodiscard]] inline bool solve_short_move(const TileLayer& tiles, Rect& box, Point motion,
                                           const Rect& area, bool snaps, MoveResult& result) {
    const Lattice& lattice = tiles.lattice();
    if (!lattice.map.contains(area)) [[unlikely]] {
        return false;
    }
    Rect cells = lattice.cells_of(area);
    // Feet on a grid line nearly always stand. That is known before the tiles are read, so the CPU
    // recovers sooner from guessing wrong between standing and flying.
    const std::int32_t row = lattice.y.cell_of(box.y1);
    if (row * lattice.y.tile() != box.y1 || motion.y < 0) {
        if (!tiles.is_empty_window(cells)) [[unlikely]] {
            return false;
        }
        box = box.moved({motion.x, motion.y});
        return true;
    }

    cells.y1 = row + 1;
    const TileLayer::Window near = tiles.window_of(cells);
    if (!near.only_full) [[unlikely]] {
        return false;
    }
    const int floor_bit = 8 * (row - cells.y0);
    const auto floor = static_cast<unsigned>(near.bits >> floor_bit);
    const Point first{cells.x0 & ~3, row};
    const auto under_feet = [&](const Rect& feet) {
        return floor & ((2U << (lattice.x.cell_of(feet.x1 - 1) - first.x)) -
                        (1U << (lattice.x.cell_of(feet.x0) - first.x)));
    };
    const Rect end = box.moved({motion.x, 0});
    const unsigned under_start = under_feet(box);
    const unsigned under_end = under_feet(end);
    if (std::uint64_t{floor} << floor_bit != near.bits || under_start == 0 ||
        (snaps && under_end == 0)) [[unlikely]] {
        return false;
    }
    if (motion.y > 0) {
        describe_full_tile(tiles, ContactLog::append(result.contacts), 0,
                           {first.x + std::countr_zero(under_start), row}, Face::top, box);
    }
    box = end;
    stand_on_full_tiles(tiles, result, box, first, under_end);
    return true;
}

} // namespace scree::detail
