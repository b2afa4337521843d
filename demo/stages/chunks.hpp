#pragma once

#include <scree/world.hpp>

#include <cstdint>
#include <vector>

namespace demo {

/// An upright slice of the endless world. Its places are measured from its top-left corner.
struct Chunk {
    static constexpr int columns = 32;
    static constexpr int rows = 56;
    static constexpr int ground_row = 24; ///< Of the surface at both ends, so that any two join.

    std::vector<scree::Tile> tiles{}; ///< Row by row.
    std::vector<scree::Vec2> spouts{};
    std::vector<scree::Vec2> crates{}; ///< Their corners.
    std::vector<scree::ItemDef> items{};
};

/// A pond, belts, ice, lava or crates, over caves. The number may be negative.
[[nodiscard]] Chunk generate_chunk(std::uint64_t seed, int number);

} // namespace demo
