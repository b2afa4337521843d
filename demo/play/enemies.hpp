#pragma once

#include "draw/view.hpp"

#include <scenes/random.hpp>

#include <optional>
#include <vector>

namespace demo {

/// A crowd that walks at the player. One that is killed comes back at the crowd's edge.
class Enemies {
public:
    static constexpr Vec2 size{12, 12};

    Enemies(scree::World& world, Vec2 player, std::size_t count, std::uint64_t seed);

    /// Plays one step. Returns how many touch the player.
    int move(scree::World& world, Vec2 player);

    /// Knocks an enemy back, and takes one of its lives. Returns where it died, if it did. A stale
    /// or false id is ignored.
    std::optional<Vec2> wound(scree::World& world, scree::BodyId body, Vec2 knock_back,
                              Vec2 player);

    /// Makes them all come back, away from the player.
    void scatter(scree::World& world, Vec2 player);

    [[nodiscard]] std::size_t count() const { return bodies_.size(); }
    void draw(const View& view) const;

private:
    struct Enemy {
        Vec2 previous{}; ///< Its corner before the last step.
        Vec2 knock_back{};
        std::uint8_t breed = 0;
        std::uint8_t lives = 0;
        std::uint8_t flash = 0; ///< Steps for which it stays white.
    };

    /// At a free place around the player, no nearer than that share of the crowd's radius.
    void spawn(scree::World& world, std::size_t index, Vec2 player, float near_share);

    scenes::Random random_;

    // One index is one enemy, and is its body's user data.
    std::vector<Enemy> enemies_;
    std::vector<scree::BodyId> bodies_;
    std::vector<scree::BodyPlace> places_;
    std::vector<Vec2> motions_;
};

} // namespace demo
