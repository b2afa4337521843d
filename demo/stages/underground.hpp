#pragma once

#include <scree/tiles.hpp>

#include <cstdint>

namespace demo {

/// Smooth values from 0 to 1, with features about `span` cells apart.
struct Noise {
    std::uint64_t seed;
    scree::Vec2 span;

    float operator()(scree::Cell cell) const;
};

/// Soil over rock, with caves and veins of ore. `depth` counts the rows from the surface.
[[nodiscard]] scree::Tile underground(std::uint64_t seed, scree::Cell cell, int depth);

} // namespace demo
