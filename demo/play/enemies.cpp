#include "play/enemies.hpp"

#include <scenes/cave.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

namespace demo {
namespace {

struct Breed {
    float speed;
    std::uint8_t lives;
    Color color;
    std::array<std::string_view, 8> rows; ///< b is its body, s its shade and e an eye.
};

constexpr std::array<Breed, Enemies::breed_count> breeds{{
    {70,
     1,
     rgb(0xB070E0),
     {"........", "b.b..b.b", "bbbbbbbb", "bbebbebb", "sbbbbbbs", "s.sbbs.s", "...ss...",
      "........"}},
    {45,
     2,
     palette::moss,
     {"........", "..bbbb..", ".bbbbbb.", "bbebbebb", "bbebbebb", "bbbbbbbb", ".ssssss.",
      "........"}},
    {55,
     3,
     palette::mist,
     {".bbbbbb.", "bbbbbbbb", "beebbeeb", "beebbeeb", "bbbbbbbb", ".bbssbb.", ".bsbbsb.",
      "........"}},
}};

constexpr float clearing = 260; // Nobody appears nearer to the player.
constexpr std::uint32_t white_steps = 5;

/// An enemy's user data.
struct Health {
    std::uint32_t lives = 0;
    std::uint32_t white_until = 0; ///< A count of steps.
};

} // namespace

Enemies::Enemies(scree::World& world, Vec2 player, std::size_t count, std::uint64_t seed)
    : random_(seed), count_(count), player_(player), goal_(world.add_goal({.center = player})) {
    std::ranges::transform(breeds, kinds_.begin(), [&](const Breed& breed) {
        return world.add_agent_kind(
            {.size = size, .speed = breed.speed, .layers = enemy_layer, .collides_with = 0});
    });
    scatter(world);
}

void Enemies::scatter(scree::World& world) {
    std::vector<scree::BodyId> old;
    world.for_each_body(world.extent(), [&](scree::BodyId id) { old.push_back(id); },
                        {.layers = enemy_layer});
    for (const scree::BodyId id : old) {
        world.remove(id);
    }
    std::vector<scree::AgentDef> crowd(count_);
    std::ranges::generate(crowd, [&] { return newcomer(world, 0); });
    world.add_agents(crowd);
}

scree::AgentDef Enemies::newcomer(const scree::World& world, float near_share) {
    constexpr float area_each = 400;
    const float radius = 2 * clearing + std::sqrt(static_cast<float>(count_) * area_each /
                                                  std::numbers::pi_v<float>);
    const float nearest = std::max(clearing, near_share * radius);
    const Box map = scenes::map_box(world.tiles());
    Box box;
    do {
        const float angle = random_.uniform(0, 2 * std::numbers::pi_v<float>);
        const float distance = std::sqrt(random_.uniform(nearest * nearest, radius * radius));
        box = box_around(player_ + Vec2{std::cos(angle), std::sin(angle)} * distance, size);
    } while (!scree::overlaps(box, map) || !world.is_free(box, {.layers = 0}));

    const std::size_t breed = random_.next() % breeds.size();
    return {.center = box.center(),
            .kind = kinds_[breed],
            .goal = goal_,
            .user_data = std::bit_cast<std::uint64_t>(Health{.lives = breeds[breed].lives})};
}

void Enemies::chase(scree::World& world, Vec2 player) {
    ++steps_;
    player_ = player;
    world.set_goal_center(goal_, player);
}

std::optional<Vec2> Enemies::wound(scree::World& world, scree::BodyId body, Vec2 knock_back) {
    const std::optional<scree::AgentState> enemy = world.agent(body);
    if (!enemy) {
        return std::nullopt;
    }
    const Health health{std::bit_cast<Health>(enemy->user_data).lives - 1, steps_ + white_steps};
    if (health.lives > 0) {
        world.set_body_user_data(body, std::bit_cast<std::uint64_t>(health));
        world.push_agents(std::array{body}, std::array{knock_back});
        return std::nullopt;
    }
    // A new agent, so that this step's other hits on the old one are stale.
    world.remove(body);
    world.add_agent(newcomer(world, 0.8F));
    return enemy->center;
}

void Enemies::draw(const View& view) const {
    const auto side =
        static_cast<std::size_t>(std::max(std::round(size.x * view.camera.zoom), 1.0F));
    std::array<Image, 2 * breeds.size()> pictures;
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const Breed& breed = breeds[index / 2];
        const Color body = index % 2 == 0 ? breed.color : palette::paper;
        const std::array<std::pair<char, Color>, 3> inks{
            {{'b', body}, {'s', mix(body, palette::ink, 0.45F)}, {'e', palette::ink}}};
        pictures[index] = side < 6 ? Image{{side, side}, std::vector(side * side, body)}
                                   : sprite(breed.rows, inks, side);
    }

    const scree::BodyColumns seen = enemies_in_sight(view);
    for (std::size_t index = 0; index < seen.ids.size(); ++index) {
        const auto breed =
            static_cast<std::size_t>(std::ranges::find(kinds_, seen.kinds[index]) - kinds_.begin());
        const bool white = std::bit_cast<Health>(seen.user_data[index]).white_until > steps_;
        view.canvas.stamp(pictures[2 * breed + (white ? 1 : 0)],
                          view.camera.to_screen(seen.centers[index] - size / 2));
    }
}

} // namespace demo
