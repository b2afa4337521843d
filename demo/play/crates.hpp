#pragma once

#include "draw/view.hpp"

#include <vector>

namespace demo {

/// Actors that fall, float, ride belts, and give way to the player.
class Crates {
public:
    static constexpr Vec2 size{16, 16};

    void add(scree::World& world, Vec2 corner);

    /// Removes those whose centers are not within `area`'s left and right. Returns their corners.
    std::vector<Vec2> remove_beside(scree::World& world, Box area);

    void move(scree::World& world);
    void draw(const View& view) const;

private:
    struct Crate {
        scree::BodyId body;
        Vec2 velocity{};
    };

    std::vector<Crate> crates_;
};

} // namespace demo
