#pragma once

#include "draw/view.hpp"

#include <scenes/random.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace demo {

/// A crowd of agents that head for the player. One that is killed comes back at the crowd's edge.
class Enemies {
public:
    static constexpr Vec2 size{12, 12};
    static constexpr std::size_t breed_count = 3;

    Enemies(scree::World& world, Vec2 player, std::size_t count, std::uint64_t seed);

    /// Call it once before each of the world's steps.
    void chase(scree::World& world, Vec2 player);

    /// Knocks an enemy back, and takes one of its lives. Returns where it died, if it did. A stale
    /// or false id is ignored.
    std::optional<Vec2> wound(scree::World& world, scree::BodyId body, Vec2 knock_back);

    /// Makes them all come back, away from the player.
    void scatter(scree::World& world);

    [[nodiscard]] std::size_t count() const { return count_; }
    void draw(const View& view) const;

private:
    /// At a free place around the player, no nearer than that share of the crowd's radius.
    [[nodiscard]] scree::AgentDef newcomer(const scree::World& world, float near_share);

    scenes::Random random_;
    std::size_t count_;
    Vec2 player_;
    scree::GoalId goal_;
    std::array<scree::AgentKindId, breed_count> kinds_;
    std::uint32_t steps_ = 0;
};

} // namespace demo
