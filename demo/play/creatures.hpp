#pragma once

#include "draw/agents.hpp"

#include <scenes/random.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace demo {

/// The agents of a platformer: zombies that follow the player, beetles that patrol their ledges,
/// slimes that hop, and ducks and fish in the water. One that is lost comes back elsewhere.
class Creatures {
public:
    static constexpr std::size_t species_count = 5;

    Creatures(scree::World& world, Vec2 player, std::size_t count, std::uint64_t seed);

    /// Call it once before each of the world's steps.
    void update(scree::World& world, Vec2 player);

    [[nodiscard]] std::size_t count() const { return ids_.size(); }
    void draw(const View& view) const { looks_.draw(view); }

private:
    /// A false id if it found no room.
    scree::BodyId spawn(scree::World& world, Vec2 player);

    scenes::Random random_;
    scree::GoalId goal_;
    AgentLooks looks_;
    std::array<scree::AgentKindId, species_count> kinds_;
    std::vector<scree::BodyId> ids_; ///< Some may be stale.
    std::size_t turn_ = 0;
};

/// Removes the creatures within range, and returns where they were.
std::vector<Vec2> remove_creatures(scree::World& world, Vec2 center, float range);

/// Throws those within range up and away.
void throw_creatures(scree::World& world, Vec2 center, float range);

} // namespace demo
