#pragma once

#include "tiles/tile_snapshot.hpp"

#include <cstddef>
#include <memory>
#include <vector>

namespace scree::detail {

/// Tells worlds apart by its address, which their snapshots keep from being reused.
struct WorldIdentity {};

/// What a Snapshot holds.
struct SnapshotData {
    std::shared_ptr<const WorldIdentity> world;
    TileSnapshot tiles;
    std::vector<std::byte> stream; ///< Of the bodies and the items. It may have bytes to spare.
};

} // namespace scree::detail
