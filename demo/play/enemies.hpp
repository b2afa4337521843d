#pragma once

#include "draw/agents.hpp"

#include <scenes/random.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace demo {

/// A crowd of agents that find their way to the player. One that is killed comes back out of sight.
class Enemies {
public:
    static constexpr std::size_t breed_count = 4;

    /// What the player sees of the map, which must be larger.
    static constexpr Vec2 sight{1280, 640};

    Enemies(scree::World& world, Vec2 player, std::size_t count, std::uint64_t seed);

    /// Call it once before each of the world's steps.
    void chase(scree::World& world, Vec2 player);

    /// Knocks an enemy back, and takes one of its lives. Returns where it died, if it did. A stale
    /// or false id is ignored, as is one of a body that is no agent.
    std::optional<Vec2> wound(scree::World& world, scree::BodyId body, Vec2 knock_back);

    /// Takes all of a living enemy's lives, and returns where it was.
    Vec2 kill(scree::World& world, scree::BodyId body);

    /// Makes them all come back, away from the player, as the first wave.
    void scatter(scree::World& world);

    /// It counts from 1. In a later wave they come back with more lives, and give way less.
    [[nodiscard]] std::uint32_t wave() const;

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const scree::GoalDef& goal() const { return goal_; }
    void draw(const View& view) const;

private:
    /// At a free place outside a box of that size around the player.
    [[nodiscard]] scree::AgentDef newcomer(const scree::World& world, Vec2 clearing);

    scenes::Random random_;
    std::size_t count_;
    scree::GoalDef goal_;
    scree::GoalId goal_id_;
    AgentLooks looks_;
    std::array<scree::AgentKindId, breed_count> kinds_;
    std::uint32_t steps_ = 0;
    std::uint32_t scattered_at_ = 0;
};

} // namespace demo
