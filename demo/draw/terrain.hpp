#pragma once

#include "draw/view.hpp"
#include "materials.hpp"

#include <utility>
#include <vector>

namespace demo {

void draw_sky(const View& view);

/// For a scene that is seen from above: large squares, which show that the camera moves.
void draw_floor(const View& view);

void draw_tiles(const View& view);

/// The parts of tiles that move. Call it last, so that liquids cover what is in them.
void draw_belts_and_liquids(const View& view, float seconds);

/// Draws a map that never changes, without reading every cell for each distant view.
class StillTiles {
public:
    explicit StillTiles(const scree::TileMap& tiles);
    void draw(const View& view) const;

private:
    std::vector<std::pair<Box, scree::Tile>> runs_;
};

} // namespace demo
