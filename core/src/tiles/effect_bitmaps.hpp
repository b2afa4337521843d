#pragma once

#include "space/lattice.hpp"
#include "tiles/materials.hpp"
#include "tiles/occupancy_bitmap.hpp"
#include "tiles/tile_grid.hpp"

namespace scree::detail {

/// Where the item kernels must leave materials to the general path: on and around a tile that has a
/// surface or destroys, and on both sides of an edge between two media. Within one medium they need
/// no help.
class EffectBitmaps {
public:
    [[nodiscard]] bool is_allocated() const { return near_or_filled_.is_allocated(); }
    void allocate(const OccupancyBitmap& filled, const Rect& map_cells);

    [[nodiscard]] const OccupancyBitmap& near() const { return near_; }
    /// Those and the filled cells, which the flight kernel reads in one load.
    [[nodiscard]] const OccupancyBitmap& near_or_filled() const { return near_or_filled_; }

    /// What they are made from.
    struct Source {
        const TileGrid& grid;
        const Lattice& lattice;
        const Materials& materials;
        const OccupancyBitmap& filled;
    };

    // Each follows a change to the source, and does nothing until they are allocated.
    void update(const Source& source, const Rect& changed);
    void scroll(const Source& source, Point by);

private:
    void mark(const Source& source, const Rect& cells);

    OccupancyBitmap near_;
    OccupancyBitmap near_or_filled_;
};

} // namespace scree::detail
