#pragma once

#include <scenes/horde.hpp>
#include <scree/world.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scenes {

enum class Weapon : std::uint8_t { straight, curving, accelerating, homing };
inline constexpr std::array weapons{Weapon::straight, Weapon::curving, Weapon::accelerating,
                                    Weapon::homing};

/// Each ends at an enemy or at the terrain.
[[nodiscard]] constexpr scree::ItemKindDef kind_of(Weapon weapon) {
    return {.gravity_scale = 0,
            .hits = enemy_layer,
            .on_terrain = scree::Impact::end,
            .acceleration = weapon == Weapon::accelerating ? 1200.0F : 0,
            .max_speed = weapon == Weapon::accelerating ? 900 : scree::forever,
            .turn_rate = weapon == Weapon::curving  ? 1.5F
                         : weapon == Weapon::homing ? 4.0F
                                                    : 0,
            .homing_range = weapon == Weapon::homing ? 160.0F : 0};
}

/// What `barrage` and its plain code share: the map, and all that is left to chance.
class BarragePlan {
public:
    static constexpr std::size_t usual_count = 100'000;

    /// A quarter of the shots are of each weapon, and there is an enemy for every five.
    BarragePlan(scree::TileMap map, std::size_t shots, std::uint64_t seed);

    /// The next shot, with no kind.
    [[nodiscard]] scree::ItemDef next_shot(Weapon weapon) {
        next_shot_ = next_shot_ + 1 < shots_.size() ? next_shot_ + 1 : 0;
        scree::ItemDef shot = shots_[next_shot_];
        shot.velocity = weapon == Weapon::accelerating ? shot.velocity / 2 : shot.velocity;
        return shot;
    }

    /// Some enemies, from `first` on, and their new headings.
    struct Turn {
        std::size_t first;
        std::span<const scree::Vec2> headings;
    };
    /// That of the next frame. Each enemy turns once a second.
    [[nodiscard]] Turn next_turn();

    scree::TileMap tiles;
    std::size_t shots_in_air;
    std::vector<scree::Vec2> enemies;  ///< Centers.
    std::vector<scree::Vec2> headings; ///< Twice as many. The enemies start with the first.

private:
    std::vector<scree::ItemDef> shots_;
    std::size_t next_shot_ = 0;
    std::size_t frame_ = 0;
};

struct BarrageScore {
    std::array<std::size_t, weapons.size()> on_enemies{}; ///< Hits, by weapon.
    std::size_t on_walls = 0;
    std::vector<std::uint32_t> wounds; ///< By enemy.
};

/// A whole bullet hell. Shots of four weapons fly among walls and wandering enemies, who pass
/// through each other. One that ends is replaced.
class Barrage {
public:
    /// What a renderer needs. It lasts until the next `draw`.
    struct Picture {
        std::span<const scree::Vec2> enemies; ///< Centers.
        std::span<const scree::Vec2> shots;
        std::span<const scree::ItemKindId> kinds;
    };

    explicit Barrage(BarragePlan plan, const scree::WorldDef& def = {});

    /// Plays one frame: the game's own calls, the step, and then its hits.
    void advance();

    /// Everything, `alpha` of the way through the last frame.
    [[nodiscard]] Picture draw(float alpha);

    [[nodiscard]] const BarrageScore& score() const { return score_; }

private:
    /// A shot's user data is its weapon, and an enemy's its number.
    void fire(Weapon weapon);

    BarragePlan plan_;
    scree::World world_;
    std::array<scree::ItemKindId, weapons.size()> kinds_{};
    std::vector<scree::BodyId> enemies_;
    BarrageScore score_;
    std::vector<scree::ItemDef> new_shots_;

    std::vector<scree::Vec2> drawn_enemies_;
    std::vector<scree::Vec2> drawn_shots_;
    std::vector<scree::ItemKindId> drawn_kinds_;
};

} // namespace scenes
