#pragma once

#include "bodies/contact_log.hpp"
#include "bodies/plain_contacts.hpp"
#include "terrain/terrain.hpp"

#include <scree/bodies.hpp>

#include <bit>
#include <cstdint>

namespace scree::detail {

/// The commonest move: a short one with no tile near but, perhaps, the plain floor that it stands
/// on. It reads one window of the occupancy bits, and gives just what `slide` and `touching` would.
/// `area` is the move's bounds and one step more. On false, nothing is written.
[[nodiscard]] inline bool glide(const Terrain& terrain, Rect& box, Point motion, const Rect& area,
                                MoveResult& result) {
    const Lattice& lattice = terrain.lattice();
    if (!lattice.map.contains(area)) [[unlikely]] {
        return false;
    }
    Rect cells = lattice.cells_of(area);
    // Feet on a grid line nearly always stand. That is known before the tiles are read, so the CPU
    // recovers sooner from guessing wrong between standing and flying.
    const std::int32_t row = lattice.y.cell_of(box.y1);
    if (row * lattice.y.tile() != box.y1 || motion.y < 0) {
        if (!terrain.is_empty_window(cells)) [[unlikely]] {
            return false;
        }
        box = box.moved({motion.x, motion.y});
        return true;
    }

    cells.y1 = row + 1;
    const Terrain::Window near = terrain.window_of(cells);
    if (!near.plain) [[unlikely]] {
        return false;
    }
    const int floor_bit = 8 * (row - cells.y0);
    const auto floor = static_cast<unsigned>(near.bits >> floor_bit);
    const Point first{cells.x0 & ~3, row};
    const auto under_feet = [&] {
        return floor & ((2U << (lattice.x.cell_of(box.x1 - 1) - first.x)) -
                        (1U << (lattice.x.cell_of(box.x0) - first.x)));
    };
    const unsigned under = under_feet();
    if (std::uint64_t{floor} << floor_bit != near.bits || under == 0) [[unlikely]] {
        return false;
    }
    if (motion.y > 0) {
        describe_plain(terrain, ContactLog::append(result.contacts), 0,
                       {first.x + std::countr_zero(under), row}, Face::top, box);
    }
    box = box.moved({motion.x, 0});
    stand_on_plain(terrain, result, box, first, under_feet());
    return true;
}

} // namespace scree::detail
