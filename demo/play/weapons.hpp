#pragma once

#include "draw/items.hpp"

namespace demo {

/// Bolts that pierce, missiles that home and discs that bounce. All hit what is on `enemy_layer`.
class Weapons {
public:
    Weapons(scree::World& world, ItemLooks& looks);

    /// Call it once a step. Each fires when it is ready and an enemy is in sight, with more shots
    /// at a higher level.
    void fire(scree::World& world, Vec2 from, int level);

    /// A ring of bolts.
    void nova(scree::World& world, Vec2 from, int level) const;

private:
    scree::ItemKindId bolt_;
    scree::ItemKindId missile_;
    scree::ItemKindId disc_;
    int steps_ = 0;
};

} // namespace demo
