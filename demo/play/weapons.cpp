#include "play/weapons.hpp"

#include <cmath>

namespace demo {
namespace {

constexpr float aim_range = 480;
constexpr float bolt_speed = 520;
constexpr scree::Layers shot_layer = 2;

/// Shots that leave a point side by side.
struct Fan {
    scree::ItemKindId kind;
    int shots;
    float spread; ///< In radians.
    float speed;
};

void launch(scree::World& world, Vec2 from, float angle, const Fan& fan) {
    for (int shot = 0; shot < fan.shots; ++shot) {
        const float share = (static_cast<float>(shot) + 0.5F) / static_cast<float>(fan.shots);
        world.add_item({from, polar(angle + fan.spread * (share - 0.5F), fan.speed), fan.kind});
    }
}

} // namespace

Weapons::Weapons(scree::World& world, ItemLooks& looks)
    : bolt_(looks.add_kind(world,
                           {.lifetime = 1,
                            .layers = shot_layer,
                            .hits = enemy_layer,
                            .pierce = 3,
                            .on_terrain = scree::Impact::end},
                           {palette::gold, 5, ItemLook::Shape::streak})),
      missile_(looks.add_kind(world,
                              {.lifetime = 3,
                               .layers = shot_layer,
                               .hits = enemy_layer,
                               .on_terrain = scree::Impact::end,
                               .acceleration = 500,
                               .max_speed = 420,
                               .turn_rate = 6,
                               .homing_range = aim_range},
                              {palette::ember, 8, ItemLook::Shape::streak})),
      disc_(looks.add_kind(world,
                           {.size = {10, 10},
                            .bounce = 1,
                            .friction = 0,
                            .lifetime = 2.5F,
                            .layers = shot_layer,
                            .hits = enemy_layer,
                            .max_speed = 480,
                            .bounces_off_bodies = true},
                           {palette::jade, 12, ItemLook::Shape::ball})) {}

void Weapons::fire(scree::World& world, Vec2 from, int level) {
    ++steps_;
    std::array<Vec2, 1> target;
    if (world.find_bodies({.center = from, .range = aim_range, .in_sight = true},
                          {.centers = target}, {.layers = enemy_layer}) == 0) {
        return;
    }
    const float aim = std::atan2(target[0].y - from.y, target[0].x - from.x);
    if (steps_ % 8 == 0) {
        const int bolts = 4 + level;
        launch(world, from, aim, {bolt_, bolts, 0.09F * static_cast<float>(bolts), bolt_speed});
    }
    if (steps_ % 30 == 0) {
        launch(world, from, aim, {missile_, 4 + 3 * level, full_turn, 140});
    }
    if (steps_ % 90 == 45) {
        launch(world, from, aim, {disc_, 2 + level / 2, 1.5F, 380});
    }
}

void Weapons::nova(scree::World& world, Vec2 from, int level) const {
    launch(world, from, 0, {bolt_, 80 + 10 * level, full_turn, bolt_speed});
}

} // namespace demo
