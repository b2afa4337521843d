#pragma once

// What ContactLog would say of full tiles, at a fraction of its cost.

#include "collision/sweep.hpp"
#include "tiles/tile_layer.hpp"

#include <scree/bodies.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace scree::detail {

/// For a box that touches that face of the tile in `cell`.
inline void describe_full_tile(const TileLayer& tiles, Contact& contact, float fraction, Point cell,
                               Face face, const Rect& box) {
    const Lattice& lattice = tiles.lattice();
    const Rect edge = box.clipped(lattice.area_of(Rect::at(cell, {1, 1})));
    contact.fraction = fraction;
    contact.normal = flat_normal(face).to_vec2();
    contact.point = {lattice.x.to_world((edge.x0 + edge.x1) * 0.5),
                     lattice.y.to_world(face == Face::top ? box.y1 : (edge.y0 + edge.y1) * 0.5)};
    contact.cell = lattice.map_cell(cell);
    contact.tile = tiles.full_tile(contact.cell);
}

/// `under` has a bit for each tile under the feet, in the row that starts at `first`.
inline void stand_on_full_tiles(const TileLayer& tiles, MoveResult& result, const Rect& box,
                                Point first, unsigned under) {
    if (under == 0) {
        return;
    }
    // Only the first and the last cell can be partly covered, so one of the first two is widest.
    const std::int32_t tile = tiles.lattice().x.tile();
    const std::int32_t column = first.x + std::countr_zero(under);
    const std::int32_t next = first.x + std::countr_zero((under & (under - 1)) | 0x100U);
    const std::int32_t width = std::min(column * tile + tile - box.x0, tile);
    const std::int32_t next_width = std::min(box.x1 - next * tile, tile);
    result.on_floor = true;
    describe_full_tile(tiles, result.floor, 1, {next_width > width ? next : column, first.y},
                       Face::top, box);
}

} // namespace scree::detail
