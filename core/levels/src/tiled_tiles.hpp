#pragma once

#include "layer.hpp"
#include "tiled_tilesets.hpp"

namespace scree::levels::tiled {

/// What a cell of `cell` pixels in that layer becomes. `gid` is not empty, and `found` is its tile.
[[nodiscard]] Reading explain_tile(TileRef found, Gid gid, Point cell, const Layer& layer);

} // namespace scree::levels::tiled
