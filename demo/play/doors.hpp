#pragma once

#include "draw/view.hpp"

#include <span>
#include <vector>

namespace demo {

/// Solids that shut their doorways by turns. None shuts on the player.
class Doors {
public:
    explicit Doors(std::span<const Box> doorways);

    /// Call it once a step. Returns the enemies that a door has just come down on.
    std::vector<scree::BodyId> update(scree::World& world);

    void draw(const View& view) const;

private:
    struct Door {
        Box box;
        scree::BodyId body{}; ///< False while it is open.
    };

    /// Zero while that door should be shut.
    [[nodiscard]] int steps_until_shut(std::size_t door) const;

    std::vector<Door> doors_;
    int steps_ = 0;
};

} // namespace demo
