#include "play/enemies.hpp"

#include <scenes/cave.hpp>

#include <algorithm>
#include <bit>
#include <vector>

namespace demo {
namespace {

struct Breed {
    float speed;
    std::uint8_t lives;
    AgentLook look;
};

// The last one is rare.
constexpr std::array<Breed, Enemies::breed_count> breeds{{
    {95,
     1,
     {{"........", "b.b..b.b", "bbbbbbbb", "bbebbebb", "sbbbbbbs", "s.sbbs.s", "...ss...",
       "........"},
      palette::violet}},
    {70,
     2,
     {{"........", "..bbbb..", ".bbbbbb.", "bbebbebb", "bbebbebb", "bbbbbbbb", ".ssssss.",
       "........"},
      palette::moss}},
    {80,
     3,
     {{".bbbbbb.", "bbbbbbbb", "beebbeeb", "beebbeeb", "bbbbbbbb", ".bbssbb.", ".bsbbsb.",
       "........"},
      palette::mist}},
    {60,
     20,
     {{"a......a", "abbbbbba", ".bebbeb.", "sbbbbbbs", "sbaeeabs", "sbbbbbbs", ".bbbbbb.",
       ".ss..ss."},
      rgb(0xD9503F),
      palette::paper,
      24}},
}};

constexpr std::uint32_t enemies_an_ogre = 120;
constexpr std::uint32_t steps_a_wave = 1200;
constexpr std::uint32_t white_steps = 5;

/// This near to the player nothing knocks them back, so that standing still is not safe.
constexpr float lunge_range = 60;

/// An enemy's user data.
struct Health {
    std::uint32_t lives = 0;
    std::uint32_t white_until = 0; ///< A count of steps.
};

} // namespace

Enemies::Enemies(scree::World& world, Vec2 player, std::size_t count, std::uint64_t seed)
    : random_(seed),
      count_(count), goal_{.center = player,
                           .path_range = scenes::map_box(world.tiles()).size.length()},
      goal_id_(world.add_goal(goal_)) {
    std::ranges::transform(breeds, kinds_.begin(), [&](const Breed& breed) {
        const float side = breed.look.side;
        return looks_.add_kind(
            world, {.size = {side, side}, .speed = breed.speed, .collides_with = door_layer},
            breed.look);
    });
    scatter(world);
}

std::uint32_t Enemies::wave() const {
    return 1 + (steps_ - scattered_at_) / steps_a_wave;
}

void Enemies::scatter(scree::World& world) {
    scattered_at_ = steps_;
    std::vector<scree::BodyId> old;
    world.for_each_body(world.extent(), [&](scree::BodyId id) { old.push_back(id); },
                        {.layers = enemy_layer});
    for (const scree::BodyId id : old) {
        world.remove(id);
    }
    std::vector<scree::AgentDef> crowd(count_);
    std::ranges::generate(crowd, [&] { return newcomer(world, sight * 0.6F); });
    world.add_agents(crowd);
}

scree::AgentDef Enemies::newcomer(const scree::World& world, Vec2 clearing) {
    constexpr std::size_t ogre = breeds.size() - 1;
    const std::size_t breed = random_.next() % enemies_an_ogre == 0 ? ogre : random_.next() % ogre;
    const float side = breeds[breed].look.side;
    const Vec2 map = scenes::map_box(world.tiles()).size;
    Box box;
    do {
        box = box_around({random_.uniform(0, map.x), random_.uniform(0, map.y)}, {side, side});
    } while (scree::overlaps(box, box_around(goal_.center, clearing)) ||
             !world.is_free(box, {.layers = door_layer}));
    return {.center = box.center(),
            .kind = kinds_[breed],
            .goal = goal_id_,
            .user_data = std::bit_cast<std::uint64_t>(
                Health{.lives = breeds[breed].lives * (3 + wave() * wave()) / 4})};
}

void Enemies::chase(scree::World& world, Vec2 player) {
    ++steps_;
    goal_.center = player;
    world.set_goal_center(goal_id_, player);
}

std::optional<Vec2> Enemies::wound(scree::World& world, scree::BodyId body, Vec2 knock_back) {
    const std::optional<scree::AgentState> enemy = world.agent(body);
    if (!enemy) {
        return std::nullopt;
    }
    const Health health{std::bit_cast<Health>(enemy->user_data).lives - 1, steps_ + white_steps};
    if (health.lives == 0) {
        return kill(world, body);
    }
    world.set_body_user_data(body, std::bit_cast<std::uint64_t>(health));
    if ((enemy->center - goal_.center).length() > lunge_range) {
        world.push_agents(std::array{body}, std::array{knock_back / static_cast<float>(wave())});
    }
    return std::nullopt;
}

Vec2 Enemies::kill(scree::World& world, scree::BodyId body) {
    const Vec2 grave = world.agent(body).value().center;
    // A new agent, so that this step's other hits on the old one are stale.
    world.remove(body);
    world.add_agent(newcomer(world, sight));
    return grave;
}

void Enemies::draw(const View& view) const {
    looks_.draw(view, [&](std::uint64_t user_data) {
        return std::bit_cast<Health>(user_data).white_until > steps_;
    });
}

} // namespace demo
