#pragma once

// What every game has beside its crowds: lifts, sensors, a player, and things of several sizes.

#include <scenes/cave.hpp>
#include <scenes/random.hpp>
#include <scree/world.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace scenes {

inline constexpr std::array<scree::Vec2, 6> mixed_item_sizes{
    {{2, 2}, {3, 3}, {4, 4}, {6, 6}, {8, 8}, {12, 12}}};

/// 200 lifts, sensors or queries for `usual_count` movers, in proportion for others, and at
/// least 4.
[[nodiscard]] std::size_t ingredient_count(std::size_t count, std::size_t usual_count);

/// `rain_items` of a kind like `def` for each of the `sizes`, which they take in turn.
[[nodiscard]] std::vector<scree::ItemDef> sized_rain(scree::World& world, scree::ItemKindDef def,
                                                     std::span<const scree::Vec2> sizes,
                                                     std::size_t count, Random& random);

/// Swept sensors of 32 by 48, clear of the terrain. Returns their boxes.
std::vector<scree::Box> add_sensors(scree::World& world, scree::Box area, std::size_t count,
                                    Random& random);

/// Solids of 48 by 8 that go to and fro at 60, half of them sideways and half up and down.
class Lifts {
public:
    static constexpr int leg_frames = 60;

    /// Their ways are clear of the terrain, with room above for a rider.
    Lifts(scree::World& world, scree::Box area, std::size_t count, Random& random);

    void move(scree::World& world);

    [[nodiscard]] std::span<const scree::BodyId> bodies() const { return bodies_; }

    /// Each one's next move. All turn round after every `leg_frames` moves.
    [[nodiscard]] std::span<const scree::Vec2> motions() const { return motions_; }

private:
    std::vector<scree::BodyId> bodies_;
    std::vector<scree::Vec2> motions_;
    int frame_ = 0;
};

/// A default actor. With a footing it runs, jumps from every floor and turns at walls. Without, it
/// walks round a diamond.
class Player {
public:
    static constexpr scree::Vec2 size{12, 28};
    static constexpr float run_speed = 120;
    static constexpr float jump_speed = 300;

    /// At a free place near the middle of the map.
    Player(scree::World& world, scree::Footing footing, Random& random);

    void move(scree::World& world);

    [[nodiscard]] scree::BodyId body() const { return body_; }
    [[nodiscard]] scree::Box box() const { return box_; }

    /// How many times a body has stopped it.
    [[nodiscard]] std::size_t bumps() const { return bumps_; }

private:
    scree::Footing footing_;
    scree::Box box_;
    scree::BodyId body_;
    scree::Vec2 velocity_{run_speed, 0};
    int frame_ = 0;
    std::size_t bumps_ = 0;
};

} // namespace scenes
