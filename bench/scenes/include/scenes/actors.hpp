#pragma once

#include <scenes/cave.hpp>
#include <scenes/random.hpp>
#include <scree/world.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scenes {

inline constexpr scree::Vec2 actor_size{12, 28};

/// Actors have a layer to themselves, so that solids stop them even when other actors do not.
inline constexpr scree::Layers actor_layer = 2;

enum class Gait {
    walk, ///< Under gravity at `walk_speed`, turning at walls.
    dash, ///< Each move is random, within 320 on both axes.
};

struct ActorsDef {
    std::size_t count = 0; ///< At most a quarter of the map's empty cells.
    Gait gait = Gait::walk;
    bool block_each_other = false;
    std::uint64_t seed = 1;
    scree::MoveOptions options{};
    bool batched = false; ///< One `move_bodies` a frame, in place of a `move_body` for each.
    std::span<const scree::Vec2> sizes{&actor_size, 1}; ///< The actors take these in turn.
};

/// Agents that start and walk as the default Actors with that seed do. Returns their ids.
std::vector<scree::BodyId> add_walking_agents(scree::World& world, std::size_t count,
                                              std::uint64_t seed);

/// A group of actors, in a world with tiles of at least 14.
class Actors {
public:
    /// Adds them at random free places, apart from each other unless they are over 1 by 2 tiles.
    Actors(scree::World& world, const ActorsDef& def);

    /// Moves each one once, in the world that they were added to or in a restored copy of it.
    /// Returns how many ended on a floor.
    std::size_t move(scree::World& world);

    [[nodiscard]] std::span<const scree::BodyId> bodies() const { return bodies_; }

    /// What the last `move` asked of each body.
    [[nodiscard]] std::span<const scree::Vec2> motions() const { return motions_; }

private:
    std::size_t move_each(scree::World& world);
    std::size_t move_batch(scree::World& world);
    void choose_motions();

    Gait gait_;
    scree::MoveOptions options_;
    Random random_;
    std::vector<scree::BodyId> bodies_;
    std::vector<scree::Vec2> velocities_;
    std::vector<scree::Vec2> motions_;
    std::vector<scree::BodyPlace> places_;
};

} // namespace scenes
