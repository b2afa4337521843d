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

/// Gives those tags their physics.
inline void set_materials(scree::World& world) {
    const auto set = [&](Material material, const scree::MaterialDef& def) {
        world.set_material(static_cast<std::uint8_t>(material), def);
    };
    set(Material::water, {.density = 1, .drag = 3});
    set(Material::lava, {.density = 2, .drag = 6, .destroys = true});
    set(Material::ice, {.friction = 0.1F, .bounce = 0});
    set(Material::left_belt, {.surface_speed = -70});
    set(Material::right_belt, {.surface_speed = 70});
}

/// That of the cell which holds the point.
inline scree::MaterialDef material_at(const scree::World& world, Vec2 point) {
    return world.material(world.tiles().get(world.tiles().cell_at(point)).tag());
}

} // namespace demo
