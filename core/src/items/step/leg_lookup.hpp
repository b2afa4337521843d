#pragma once

#include "collision/full_tile_sweep.hpp"
#include "items/step/general_path.hpp"
#include "items/step/proximity_mask.hpp"

namespace scree::detail {

/// What the bitmaps tell of a leg, without a search.
struct LegLookup {
    FullTileHit tiles;
    MagnetHint magnets;

    /// Whether `tiles` is the whole answer. Near a platform or a shaped tile, it is not asked.
    [[nodiscard]] bool is_decided() const { return tiles.type != FullTileHit::Type::undecided; }
    [[nodiscard]] bool near_magnet() const { return magnets.slot != MagnetHint::none; }
};

inline void look_up(const FlightScene& scene, Rect box, Offset motion, LegLookup& lookup) {
    const TileLayer& tiles = scene.world->tiles();
    const Rect area = box.swept(motion);
    const bool in_map = tiles.lattice().map.contains(area);
    const ProximityMask::Nearby near =
        in_map ? scene.mask->nearby(*scene.world, area)
               : ProximityMask::Nearby{.platforms = true, .magnets = {}};

    lookup.magnets = near.magnets;
    // A short leg near a shaped tile is not worth the try.
    if (const Rect cells = in_map ? tiles.lattice().cells_of(area) : Rect{};
        near.platforms ||
        (OccupancyBitmap::fits_window(cells) && !tiles.window_of(cells).only_full)) {
        lookup.tiles.type = FullTileHit::Type::undecided;
    } else {
        sweep_full_tiles(*scene.world, box, motion, lookup.tiles);
    }
}

} // namespace scree::detail
