#pragma once

// The level and the rules of `dungeon`, which scree's game and the plain one both start from.

#include <scree/geometry.hpp>
#include <scree/tiles.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace scenes {

enum class Breed : std::uint8_t { rat, goblin, brute, bat, boss };

struct BreedDef {
    float side;
    float speed;
    int health; ///< How many hits kill it.
};

/// By Breed. Bats fly through walls and doors, and crowd only each other. Nothing pushes the boss.
inline constexpr std::array<BreedDef, 5> breeds{
    {{8, 70, 2}, {12, 60, 3}, {24, 45, 8}, {10, 80, 1}, {40, 50, 30'000}}};

[[nodiscard]] constexpr const BreedDef& def_of(Breed breed) {
    return breeds[static_cast<std::size_t>(breed)];
}

/// A list that is read round and round.
template <class T> struct Cycle {
    std::vector<T> values;
    std::size_t taken = 0;

    [[nodiscard]] const T& next() {
        taken = taken == values.size() ? 0 : taken;
        return values[taken++];
    }
};

/// Rooms on a grid, joined by corridors that are 1, 2 or 3 tiles wide. With its doors open, the
/// widest reach every room. The middle row of rooms has no door, and the player runs along it.
struct DungeonPlan {
    static constexpr std::size_t usual_count = 100'000;
    static constexpr float acceleration = 600;
    static constexpr float knock_back = 0.25F; ///< The share of a shot's velocity that a hit adds.
    static constexpr float pull_range = 400;

    /// By turns, a query seeks the nearest enemy in the first range, or all in the second.
    static constexpr float turret_range = 200;
    static constexpr float aura_range = 48;

    struct Door {
        scree::CellRect cells;
        bool shut; ///< It kills all but bats that it shuts on.
    };
    struct Spawn {
        scree::Vec2 center;
        Breed breed;
    };
    struct Shot {
        scree::Vec2 center;
        scree::Vec2 velocity;
    };

    /// All else is in proportion to the `count` of enemies, which is at least 100.
    DungeonPlan(std::size_t count, std::uint64_t seed);

    /// The door that opens or shuts in that frame. Each does so every ten seconds.
    [[nodiscard]] std::optional<std::size_t> door_at(int frame) const;

    scree::TileMap tiles;
    std::vector<Door> doors;
    scree::Box player;
    std::vector<Spawn> enemies; ///< The boss is last.
    std::size_t shots_in_air;
    std::size_t queries_a_frame;
    Cycle<scree::Vec2> places; ///< In the rooms, for queries and for the dead to come back at.
    Cycle<Shot> shots;
};

/// What has happened so far.
struct DungeonScore {
    std::size_t hits = 0;
    std::size_t deaths = 0;  ///< By a shot. Each drops a gem.
    std::size_t shut_on = 0; ///< Deaths by a door.
    std::size_t collected = 0;
    std::size_t aimed = 0; ///< Turrets that found an enemy.
    std::size_t in_auras = 0;
};

} // namespace scenes
