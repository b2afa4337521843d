#pragma once

// A scree_tile_map is a TileMap under another name, so that a world or a level can lend its own.

#include <scree/scree.h>
#include <scree/tiles.hpp>

namespace scree::c {

inline TileMap& map_of(scree_tile_map* map) {
    return *reinterpret_cast<TileMap*>(map);
}
inline const TileMap& map_of(const scree_tile_map* map) {
    return *reinterpret_cast<const TileMap*>(map);
}
inline scree_tile_map* handle_of(TileMap& map) {
    return reinterpret_cast<scree_tile_map*>(&map);
}
inline const scree_tile_map* handle_of(const TileMap& map) {
    return reinterpret_cast<const scree_tile_map*>(&map);
}

} // namespace scree::c
