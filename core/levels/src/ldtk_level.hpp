#pragma once

#include "load.hpp"

namespace scree::levels::ldtk {

/// Gives a level's tiles, and adds its entities to `load`. `definitions` is the project's `defs`,
/// or null.
[[nodiscard]] TileMap read_level(Load& load, const Place& file, const Node& level,
                                 const Node& definitions);

} // namespace scree::levels::ldtk
