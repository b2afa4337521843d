#pragma once

#include <scree/world.hpp>

#include <cstdint>

namespace demo {

using scree::Vec2;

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

} // namespace demo
