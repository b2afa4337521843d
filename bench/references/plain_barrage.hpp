#pragma once

#include "references/targets.hpp"

#include <scenes/barrage.hpp>

#include <array>
#include <span>

namespace bench::reference {

/// `barrage` with an array of shots for each weapon. A shot has no id or event.
class PlainBarrage {
public:
    struct Picture {
        std::span<const scree::Vec2> enemies;
        std::span<const scree::Vec2> shots; ///< Weapon by weapon.
    };

    explicit PlainBarrage(scenes::BarragePlan plan);

    void advance();
    [[nodiscard]] Picture draw(float alpha);
    [[nodiscard]] const scenes::BarrageScore& score() const { return score_; }

private:
    void move_enemies();
    template <scenes::Weapon Sort> void move_shots();
    [[nodiscard]] Shot fire(scenes::Weapon weapon);

    scenes::BarragePlan plan_;
    Grid tiles_;
    Targets targets_;
    Array<scree::Vec2> enemies_; ///< Centers.
    Array<scree::Vec2> previous_;
    Array<scree::Vec2> velocities_;
    std::array<Array<Shot>, scenes::weapons.size()> shots_;
    scenes::BarrageScore score_;
    Array<scree::Vec2> drawn_enemies_;
    Array<scree::Vec2> drawn_shots_;
};

} // namespace bench::reference
