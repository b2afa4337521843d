#include "play/boss.hpp"

#include <scenes/cave.hpp>

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

/// Volleys of petal-shaped arms, fired in bursts. scree curves the bullets from then on.
struct Pattern {
    std::string_view name;
    scree::ItemKindDef bullet;
    std::array<Color, 2> colors;
    float speed;
    float flight; ///< A bullet's mean life, in seconds.
    std::size_t arms;
    float fill;          ///< The share of the circle that the arms take.
    float spin = 0;      ///< Radians from one volley to the next. With none, they are aimed.
    int period = 1;      ///< Steps from one volley to the next.
    int burst = 1;       ///< The volleys in a burst. Each burst mirrors the one before.
    int rest = 0;        ///< The volleys left out after it.
    bool seeded = false; ///< A volley starts from a seed that the boss has thrown.
};

constexpr scree::Impact ends = scree::Impact::end;

constexpr std::array<Pattern, Boss::pattern_count> patterns{{
    {.name = "petals",
     .bullet = {.lifetime = 6, .on_terrain = ends, .turn_rate = 0.35F},
     .colors = {palette::ruby, palette::cobalt},
     .speed = 130,
     .flight = 3.8F,
     .arms = 8,
     .fill = 0.3F,
     .spin = 0.21F,
     .period = 22},
    {.name = "spiral",
     .bullet = {.lifetime = 5,
                .on_terrain = ends,
                .acceleration = 55,
                .max_speed = 240,
                .turn_rate = 0.5F},
     .colors = {palette::violet, palette::ruby},
     .speed = 60,
     .flight = 3.4F,
     .arms = 6,
     .fill = 0.12F,
     .spin = 0.09F,
     .period = 5,
     .burst = 8,
     .rest = 5},
    {.name = "fireworks",
     .bullet = {.lifetime = 4, .on_terrain = ends, .turn_rate = 0.6F},
     .colors = {palette::ruby, palette::violet},
     .speed = 100,
     .flight = 3.3F,
     .arms = 5,
     .fill = 0.5F,
     .period = 26,
     .seeded = true},
    {.name = "ricochet",
     .bullet = {.bounce = 1, .friction = 0, .lifetime = 6, .turn_rate = 0.15F},
     .colors = {palette::cobalt, palette::violet},
     .speed = 150,
     .flight = 6,
     .arms = 5,
     .fill = 0.1F,
     .period = 8,
     .burst = 4,
     .rest = 6},
}};

constexpr AgentLook boss_look{{"a.a..a.a", "aaaaaaaa", "bbbbbbbb", "beebbeeb", "beabbaeb",
                               "bbbssbbb", ".bbbbbb.", ".bsbbsb."},
                              palette::paper,
                              palette::gold,
                              56};

constexpr int calm_steps = 45; // At the start of a round.
constexpr float golden_ratio = 1.618034F;

int health_in(std::size_t round) {
    return 350 + 250 * static_cast<int>(round);
}

} // namespace

Boss::Boss(scree::World& world, ItemLooks& looks, Vec2 home, std::size_t bullets)
    : home_(home), goal_(world.add_goal({.center = home, .path_range = 0})), bullets_(bullets),
      seed_(looks.add_kind(world,
                           {.bounce = 1,
                            .friction = 0,
                            .lifetime = 1.5F,
                            .layers = bullet_layer,
                            .acceleration = -260},
                           {palette::ruby, 16, ItemLook::Shape::ball})) {
    const scree::AgentKindDef def{
        .size = {56, 56}, .speed = 50, .acceleration = 60, .collides_with = 0};
    body_ = world.add_agent(
        {.center = home, .kind = looks_.add_kind(world, def, boss_look), .goal = goal_});
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        scree::ItemKindDef bullet = patterns[index].bullet;
        bullet.size = {2, 2}; // Smaller than it looks, so that a graze is a miss.
        bullet.layers = bullet_layer;
        bullet.hits = player_layer;
        for (std::size_t side = 0; side < 2; ++side) {
            kinds_[index][side] = looks.add_kind(
                world, bullet, {patterns[index].colors[side], 7, ItemLook::Shape::bullet});
            bullet.turn_rate = -bullet.turn_rate;
        }
    }
}

void Boss::attack(scree::World& world, Vec2 player) {
    const float time = static_cast<float>(++steps_) * scenes::dt;
    world.set_goal_center(goal_, home_ + Vec2{140 * std::sin(time / 3), 30 * std::sin(time)});

    const Pattern& pattern = patterns[round_ % patterns.size()];
    for (const scree::ItemEvent& event : world.item_events()) {
        if (pattern.seeded && event.kind == seed_ &&
            event.type == scree::ItemEvent::Type::expired) {
            fire(world, event.center, time);
        }
    }
    const int turn = (steps_ - calm_steps) / pattern.period;
    if (steps_ < calm_steps || (steps_ - calm_steps) % pattern.period != 0 ||
        turn % (pattern.burst + pattern.rest) >= pattern.burst) {
        return;
    }
    const Vec2 here = world.agent(body_).value().center;
    const auto spins = static_cast<float>(turn);
    if (pattern.seeded) {
        const Vec2 velocity = polar(full_turn * golden_ratio * spins, 380);
        world.add_item({here, {1.3F * velocity.x, 0.8F * velocity.y + 60}, seed_});
    } else {
        const Vec2 way = player - here;
        fire(world, here, pattern.spin != 0 ? pattern.spin * spins : std::atan2(way.y, way.x));
    }
}

void Boss::fire(scree::World& world, Vec2 from, float angle) {
    const std::size_t index = round_ % patterns.size();
    const Pattern& pattern = patterns[index];
    const std::size_t side = volleys_++ / static_cast<std::size_t>(pattern.burst) % 2;
    const float seconds_a_volley =
        static_cast<float>(pattern.period * (pattern.burst + pattern.rest)) /
        static_cast<float>(pattern.burst) * scenes::dt;
    const auto arms = static_cast<float>(pattern.arms);
    const float in_arm =
        std::ceil(static_cast<float>(bullets_) * seconds_a_volley / pattern.flight / arms);
    const float depth =
        std::clamp((in_arm - 40) / 800, 0.0F, 0.1F); // Many bullets fill the petal in.

    volley_.clear();
    for (std::size_t bullet = 0; bullet < static_cast<std::size_t>(in_arm); ++bullet) {
        const auto place = static_cast<float>(bullet);
        const float across = (place + 0.5F) / in_arm - 0.5F;
        const float behind = 0.4F * across * across + depth * std::fmod(place * golden_ratio, 1.0F);
        for (std::size_t arm = 0; arm < pattern.arms; ++arm) {
            const float heading =
                angle + full_turn * (static_cast<float>(arm) + pattern.fill * across) / arms;
            volley_.push_back(
                {from, polar(heading, pattern.speed * (1 - behind)), kinds_[index][side]});
        }
    }
    world.add_items(volley_);
}

bool Boss::take_hits(const scree::World& world) {
    wounds_ +=
        static_cast<int>(std::ranges::count(world.item_hits(), body_, &scree::ItemHit::body));
    return wounds_ >= health_in(round_);
}

void Boss::start_round(std::size_t round) {
    round_ = round;
    volleys_ = 0;
    steps_ = 0;
    wounds_ = 0;
}

std::string_view Boss::pattern_name() const {
    return patterns[round_ % patterns.size()].name;
}

void Boss::draw(const View& view) const {
    looks_.draw(view);
    const Vec2 map = scenes::map_box(view.world.tiles()).size;
    const Box bar = box_around({map.x / 2, 16}, {map.x / 2, 10});
    const float left = 1 - static_cast<float>(wounds_) / static_cast<float>(health_in(round_));
    view.rect(bar, palette::ink);
    view.rect({bar.position, {bar.size.x * left, bar.size.y}}, palette::ruby);
}

} // namespace demo
