#pragma once

#include "draw/view.hpp"

#include <cstdint>
#include <utility>
#include <vector>

namespace demo {

/// Of the generated maps.
inline constexpr float tile_side = 16;

/// The demo's tile tags. They start high, clear of those that a level brings.
enum class Material : std::uint8_t {
    water = 243,
    lava,
    ice,
    left_belt,
    right_belt,
    soil,
    rock,
    gold,
    ruby,
    aqua,
    brick,
    bedrock
};

constexpr scree::Tile made_of(Material material, scree::Tile shape = scree::Tile::solid()) {
    return shape.with_tag(static_cast<std::uint8_t>(material));
}

/// That of the cell which holds the point.
inline scree::MaterialDef material_at(const scree::World& world, Vec2 point) {
    return world.material(world.tiles().get(world.tiles().cell_at(point)).tag());
}

void draw_sky(const View& view);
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
