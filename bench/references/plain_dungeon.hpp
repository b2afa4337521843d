#pragma once

// `dungeon` as a good programmer would write it without an engine. It probes tiles in place of
// sweeping boxes, marks a shut door as tiles, and has no ids. None of it calls scree while timed.

#include "references/flow_field.hpp"
#include "references/pushes.hpp"

#include <scenes/dungeon_plan.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace bench::reference {

class PlainDungeon {
public:
    /// What a renderer needs. It lasts until the next `draw`.
    struct Picture {
        std::span<const scree::Vec2> enemies; ///< Centers.
        std::span<const scenes::Breed> breeds;
        std::span<const scree::Vec2> items; ///< The shots, and then the gems.
    };

    explicit PlainDungeon(scenes::DungeonPlan plan);

    void advance();
    [[nodiscard]] Picture draw(float alpha);

    [[nodiscard]] scree::Box player() const { return plan_.player; }
    [[nodiscard]] const scenes::DungeonScore& score() const { return score_; }

private:
    struct Enemy {
        Enemy() = default;
        Enemy(scree::Vec2 at, scenes::Breed of);

        scree::Vec2 center;
        float half = 0;
        scenes::Breed breed{};
        bool flies = false;
        std::int16_t health = 0; ///< At 0, its next move is to come back somewhere else.
        scree::Vec2 velocity;
        scree::Vec2 previous;
    };

    struct Gem {
        scree::Vec2 center;
        scree::Vec2 previous = center;
        bool chasing = false;
    };

    [[nodiscard]] std::span<Enemy> in_row(int row, int first, int last);
    /// Visits every enemy whose box is within `range` on both axes, and some more.
    template <std::invocable<Enemy&> Visit>
    void for_each_near(scree::Vec2 center, float range, Visit visit);

    void mark(const scenes::DungeonPlan::Door& door);
    void shut_on_enemies(const scenes::DungeonPlan::Door& door);
    void move_player();
    void build_fields();
    [[nodiscard]] scree::Vec2 steer(const Enemy& enemy) const;
    void move_enemies();
    void sort_enemies();
    void move_shots();
    void move_gems();
    [[nodiscard]] const Enemy* nearest(scree::Vec2 from);
    void query();

    scenes::DungeonPlan plan_;
    Grid tiles_;
    std::array<FlowField, 3> fields_; ///< For the small, for brutes, and for the boss.
    scree::Cell goal_;
    float player_speed_;
    int frame_ = 0;
    scenes::DungeonScore score_;

    Enemy boss_;           ///< Kept out of the grid, where it would widen every search.
    Array<Enemy> enemies_; ///< Counting-sorted by cell, so that neighbours are near in memory.
    Array<Enemy> moved_;
    Pushes<Enemy> pushes_;
    Array<std::uint32_t> starts_;
    Array<scenes::DungeonPlan::Shot> shots_;
    Array<Gem> gems_;
    std::vector<const Enemy*> found_;

    Array<scree::Vec2> drawn_enemies_;
    Array<scenes::Breed> drawn_breeds_;
    Array<scree::Vec2> drawn_items_;
};

} // namespace bench::reference
