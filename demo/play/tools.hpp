#pragma once

#include "play/input.hpp"
#include "play/loot.hpp"

#include <vector>

namespace demo {

/// Lays a brick, if the cell is on the map and holds no tile, liquid or body. False if not.
bool build(scree::World& world, scree::Cell cell);

/// A miner's pick, bricks and bombs.
class Tools {
public:
    Tools(scree::World& world, Loot& loot);

    /// Digs, builds or throws at the pointer. Call it before the world's step.
    void use(scree::World& world, Loot& loot, Vec2 hand, const Input& input);

    /// Call it after the world's step. Returns where they went off.
    std::vector<Vec2> set_off_bombs(scree::World& world, Loot& loot);

    /// Follows a scroll of the world.
    void shift(Vec2 by);

    void draw(const View& view) const;

private:
    struct Flash {
        Vec2 center;
        int age = 0; ///< In steps.
    };

    void explode(scree::World& world, Loot& loot, Vec2 center);

    scree::ItemKindId bomb_;
    scree::ItemKindId spark_;
    std::vector<Flash> flashes_;
    Vec2 pointer_;
};

} // namespace demo
