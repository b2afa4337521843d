#pragma once

#include <scree/world.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace demo {

/// The ground that `mine` is played on.
struct Site {
    scree::TileMap tiles;
    std::vector<scree::BodyDef> boxes{};
    std::optional<scree::Vec2> start{}; ///< Where the player's center should be.
    std::vector<std::string> warnings{};
};

/// A level file, and the options of scree::load_level that have flags.
struct LevelRequest {
    std::string file{};
    std::string layer{};
    std::string name{};
    std::optional<int> csv_empty{};
    std::string one_way_layer{};
};

/// Hills and ponds over caves and veins of ore. The width is in cells.
[[nodiscard]] Site generate_site(std::uint64_t seed, int width);

/// Scaled so that the shorter side of a tile is 16, which the player is made for.
[[nodiscard]] Site load_site(const LevelRequest& request);

/// The top-left corner of a free box of `size`: near `wish`, or else on the first roomy floor from
/// the left, or else above the map.
[[nodiscard]] scree::Vec2 find_start(const scree::World& world, scree::Vec2 size,
                                     std::optional<scree::Vec2> wish);

} // namespace demo
