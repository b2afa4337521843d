#pragma once

#include <scenes/dungeon_plan.hpp>
#include <scree/world.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace scenes {

/// A whole survivors-like. Enemies of three sizes, bats and a boss find the player through rooms,
/// corridors and doors. Shots knock them back and kill them, and they drop gems and come back.
class Dungeon {
public:
    /// What a renderer needs. It lasts until the next `draw`.
    struct Picture {
        std::span<const scree::Vec2> enemies; ///< Centers.
        std::span<const scree::AgentKindId> enemy_kinds;
        std::span<const scree::Vec2> items; ///< Shots and gems.
        std::span<const scree::ItemKindId> item_kinds;
    };

    explicit Dungeon(DungeonPlan plan, const scree::WorldDef& def = {});

    /// Plays one frame: the game's own calls, the step, and then its events and queries.
    void advance();

    /// Everything, `alpha` of the way through the last frame.
    [[nodiscard]] Picture draw(float alpha);

    [[nodiscard]] Breed breed_of(scree::AgentKindId kind) const;
    [[nodiscard]] scree::Box player() const { return plan_.player; }
    [[nodiscard]] const DungeonScore& score() const { return score_; }

private:
    /// An enemy's user data is its health.
    [[nodiscard]] scree::AgentDef enemy(scree::Vec2 center, Breed breed) const;
    void respawn(scree::BodyId id, scree::AgentKindId kind);
    void shut(std::size_t door);
    void move_player();
    void take_hits();
    void fire(std::size_t count);
    void query();

    DungeonPlan plan_;
    scree::World world_;
    scree::BodyId player_;
    float player_speed_;
    scree::GoalId goal_;
    scree::MagnetId magnet_;
    scree::ItemKindId shot_kind_;
    scree::ItemKindId gem_kind_;
    std::array<scree::AgentKindId, breeds.size()> kinds_{};
    std::vector<scree::BodyId> doors_; ///< False for an open one.
    int frame_ = 0;
    DungeonScore score_;

    std::vector<scree::AgentDef> new_enemies_;
    std::vector<scree::ItemDef> new_items_;
    std::vector<scree::BodyId> wounded_;
    std::vector<scree::Vec2> knocks_;
    std::vector<scree::BodyId> found_;

    std::vector<scree::Vec2> drawn_enemies_;
    std::vector<scree::AgentKindId> drawn_enemy_kinds_;
    std::vector<scree::Vec2> drawn_items_;
    std::vector<scree::ItemKindId> drawn_item_kinds_;
};

} // namespace scenes
