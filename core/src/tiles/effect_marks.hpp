#pragma once

#include "space/lattice.hpp"
#include "tiles/materials.hpp"
#include "tiles/occupancy_bitmap.hpp"
#include "tiles/tile_grid.hpp"

namespace scree::detail {

/// Bitmaps of where materials act. Each is allocated once some material needs it.
class EffectMarks {
public:
    void allocate(const Rect& map_cells, const Materials& materials);

    /// The cells on and around a tile that has a surface or destroys.
    [[nodiscard]] const OccupancyBitmap& contacts() const { return contacts_; }
    /// The same for those that destroy.
    [[nodiscard]] const OccupancyBitmap& hazards() const { return hazards_; }
    /// The cells whose medium may not be that of tag 0.
    [[nodiscard]] const OccupancyBitmap& media() const { return media_; }

    /// What they are made from.
    struct Source {
        const TileGrid& grid;
        const Lattice& lattice;
        const Materials& materials;
    };

    // Each follows a change to the source.
    void update(const Source& source, const Rect& changed);
    void scroll(const Source& source, Point by);

private:
    OccupancyBitmap contacts_;
    OccupancyBitmap hazards_;
    OccupancyBitmap media_;
};

} // namespace scree::detail
