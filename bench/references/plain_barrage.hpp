#pragma once

#include "references/references.hpp"

#include <scenes/barrage.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace bench::reference {

/// `barrage` with an array of shots for each weapon, and the enemies' centers counting-sorted into
/// a grid in each frame. A shot tests only where it ends, so it can tunnel, and has no id or event.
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
    struct Mover {
        scree::Vec2 center;
        scree::Vec2 velocity;
        scree::Vec2 previous;
    };
    struct Filed {
        scree::Vec2 center;
        std::uint32_t enemy;
    };

    void move_enemies();
    void sort_enemies();
    [[nodiscard]] std::span<const Filed> in_row(int row, int first, int last) const;
    [[nodiscard]] const Filed* enemy_at(scree::Vec2 center) const;
    [[nodiscard]] const Filed* nearest(scree::Vec2 from, float range) const;
    template <scenes::Weapon Sort> void move_shots();
    [[nodiscard]] Mover fire(scenes::Weapon weapon);

    scenes::BarragePlan plan_;
    Grid tiles_;
    int columns_;
    int rows_;
    Array<Mover> enemies_;
    Array<std::uint32_t> starts_;
    Array<Filed> filed_;
    std::array<Array<Mover>, scenes::weapons.size()> shots_;
    scenes::BarrageScore score_;
    Array<scree::Vec2> drawn_enemies_;
    Array<scree::Vec2> drawn_shots_;
};

} // namespace bench::reference
