#pragma once

#include "space/lattice.hpp"
#include "tiles/materials.hpp"
#include "tiles/occupancy_bitmap.hpp"
#include "tiles/tile_grid.hpp"

namespace scree::detail {

/// The cells on and around a tile that has a surface or destroys.
class EffectMarks {
public:
    void allocate(const Rect& map_cells);

    [[nodiscard]] const OccupancyBitmap& bitmap() const { return bitmap_; }

    /// What they are made from.
    struct Source {
        const TileGrid& grid;
        const Lattice& lattice;
        const Materials& materials;
    };

    // Each follows a change to the source, and does nothing until they are allocated.
    void update(const Source& source, const Rect& changed);
    void scroll(const Source& source, Point by);

private:
    OccupancyBitmap bitmap_;
};

} // namespace scree::detail
