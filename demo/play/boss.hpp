#pragma once

#include "draw/agents.hpp"
#include "draw/items.hpp"

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace demo {

/// Of the items that the boss fires.
inline constexpr scree::Layers bullet_layer = 4;

/// An agent that drifts about its home, and fires one pattern of bullets until its health is spent.
class Boss {
public:
    static constexpr std::size_t pattern_count = 4;

    /// It keeps about `bullets` in the air. More of them fill a pattern's arms, and not its gaps.
    Boss(scree::World& world, ItemLooks& looks, Vec2 home, std::size_t bullets);

    /// Call it once before each of the world's steps.
    void attack(scree::World& world, Vec2 player);

    /// Call it after each step. True if the player's shots have spent its health.
    bool take_hits(const scree::World& world);

    /// Rounds count from 0, and take the patterns in turn, each time with more health.
    void start_round(std::size_t round);

    [[nodiscard]] std::size_t round() const { return round_; }
    [[nodiscard]] std::string_view pattern_name() const;
    void draw(const View& view) const;

private:
    void fire(scree::World& world, Vec2 from, float angle);

    AgentLooks looks_;
    Vec2 home_;
    scree::GoalId goal_;
    scree::BodyId body_;
    std::size_t bullets_;
    scree::ItemKindId seed_;
    /// Of each pattern: one that curves clockwise, and its mirror image.
    std::array<std::array<scree::ItemKindId, 2>, pattern_count> kinds_;
    std::vector<scree::ItemDef> volley_;
    std::size_t round_ = 0;
    std::size_t volleys_ = 0;
    int steps_ = 0; ///< In this round.
    int wounds_ = 0;
};

} // namespace demo
