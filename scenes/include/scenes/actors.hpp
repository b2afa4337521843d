#pragma once

#include <scenes/cave.hpp>
#include <scenes/random.hpp>
#include <scree/world.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scenes {

inline constexpr scree::Vec2 actor_size{12, 28};

enum class Gait {
    walk, ///< Under gravity at `walk_speed`, turning at walls.
    dash, ///< Each move is random, within 320 on both axes.
};

/// What a move ended against.
struct Blocked {
    bool left = false;
    bool right = false;
    bool below = false;
};

/// Decides the actors' moves. It knows no engine, so a copy gives a reference the same ones.
class Steering {
public:
    Steering(std::size_t count, Gait gait, std::uint64_t seed);

    /// Once a frame for each actor, in order.
    scree::Vec2 next_motion(std::size_t actor) {
        if (gait_ == Gait::dash) {
            return {random_.uniform(-320, 320), random_.uniform(-320, 320)};
        }
        scree::Vec2& velocity = velocities_[actor];
        velocity.y = std::min(velocity.y + fall_per_frame, max_fall_speed);
        return velocity * dt;
    }

    void react(std::size_t actor, Blocked blocked) {
        scree::Vec2& velocity = velocities_[actor];
        if (blocked.below) {
            velocity.y = 0;
        }
        if (velocity.x < 0 ? blocked.left : blocked.right) {
            velocity.x = -velocity.x;
        }
    }

private:
    static constexpr float fall_per_frame = gravity * dt;

    Gait gait_;
    Random random_;
    std::vector<scree::Vec2> velocities_;
};

struct ActorsDef {
    std::size_t count = 0; ///< At most a quarter of the map's empty cells.
    Gait gait = Gait::walk;
    bool block_each_other = false;
    std::uint64_t seed = 1;
};

/// A group of actors of `actor_size`, in a world with tiles of at least 14.
class Actors {
public:
    /// Adds them at random free places, apart from each other.
    Actors(scree::World& world, const ActorsDef& def);

    /// Moves each one once, in the world that they were added to or in a restored copy of it.
    /// Returns how many ended on a floor.
    std::size_t move(scree::World& world);

    [[nodiscard]] std::span<const scree::BodyId> bodies() const { return bodies_; }
    [[nodiscard]] const Steering& steering() const { return steering_; }

private:
    std::vector<scree::BodyId> bodies_;
    Steering steering_;
};

} // namespace scenes
