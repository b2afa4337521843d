#pragma once

#include <scenes/cave.hpp>
#include <scenes/random.hpp>
#include <scree/world.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace scenes {

inline constexpr scree::Vec2 enemy_size{12, 12};
inline constexpr scree::Layers enemy_layer = 2;
inline constexpr float seek_speed = 60;
inline constexpr float max_push = 2;
inline constexpr float shot_speed = 600;

/// Their mean area is that of the usual enemy, so a horde is as dense.
inline constexpr std::array<scree::Vec2, 10> mixed_enemy_sizes{
    {{8, 8}, {12, 12}, {8, 8}, {12, 12}, {8, 8}, {12, 12}, {8, 8}, {12, 12}, {8, 8}, {24, 24}}};

/// The corners of enemies at random places in `area`, clear of the tiles but not of each other.
[[nodiscard]] std::vector<scree::Vec2> enemy_places(const scree::World& world, scree::Box area,
                                                    std::size_t count, Random& random);

/// Boxes at random places in `area`, clear of the tiles and bodies but not of each other. They take
/// the `sizes` in turn.
[[nodiscard]] std::vector<scree::Box> free_boxes(const scree::World& world, scree::Box area,
                                                 std::span<const scree::Vec2> sizes,
                                                 std::size_t count, Random& random);

/// A square around `center` that has three cells for every two enemies.
[[nodiscard]] scree::Box horde_area(const scree::TileMap& tiles, scree::Vec2 center,
                                    std::size_t count);

/// Agents in those boxes that head for `goal`, with a kind for each size. Returns their ids.
std::vector<scree::BodyId> add_agent_horde(scree::World& world, std::span<const scree::Box> boxes,
                                           scree::GoalId goal);

/// Actors with no footing, which pass through each other and are parted.
class Horde {
public:
    Horde(scree::World& world, std::span<const scree::Vec2> corners);
    Horde(scree::World& world, std::span<const scree::Box> boxes,
          scree::Layers collides_with = ~enemy_layer);

    /// Each seeks `target`, is parted from the others, and slides on walls.
    void move(scree::World& world, scree::Vec2 target);

    [[nodiscard]] std::span<const scree::BodyId> bodies() const { return bodies_; }

private:
    void add(scree::World& world, scree::Box box, scree::Layers collides_with);

    std::vector<scree::BodyId> bodies_;
    std::vector<scree::Vec2> motions_;
    std::vector<scree::BodyPlace> places_;
};

/// Shots from the middle of random empty cells, at `shot_speed` in any direction.
[[nodiscard]] std::vector<scree::ItemDef> random_shots(const scree::TileMap& tiles,
                                                       scree::ItemKindId kind, std::size_t count,
                                                       Random& random);

/// Random shots that end at an enemy or at the terrain, for a game that keeps `count` in the air.
class ShotSupply {
public:
    /// Adds a kind for each of the `sizes`, which the shots take in turn.
    ShotSupply(scree::World& world, std::span<const scree::Vec2> sizes, std::size_t count,
               Random& random);

    /// For all of them.
    void use_kind(scree::ItemKindId kind);

    /// The next few, at most as many as are kept in the air.
    [[nodiscard]] std::span<const scree::ItemDef> take(std::size_t count);

private:
    std::vector<scree::ItemDef> shots_;
    std::size_t taken_ = 0;
};

} // namespace scenes
