#include "play/creatures.hpp"

#include "materials.hpp"

#include <scenes/cave.hpp>

#include <algorithm>

namespace demo {
namespace {

struct Species {
    scree::AgentKindDef def;
    AgentLook look;
};

enum SpeciesIndex : std::size_t { zombie, beetle, slime, duck, fish };

constexpr scree::Footing walks = scree::Footing::down;

// Water has a density of 1. Only zombies crowd, so the others pass each other in a tunnel.
constexpr std::array<Species, Creatures::species_count> all_species{{
    {{.size = {10, 15},
      .footing = walks,
      .speed = 45,
      .density = 0.8F,
      .step_up = 4,
      .jump_speed = 280},
     {{"..bbbb..", "..bbeb..", "..bbbs..", "..aaabbb", "..aaaa..", "..aaaa..", "..s..s..",
       "..s..ss."},
      rgb(0x8FC7A0),
      palette::cobalt,
      15}},
    {{.size = {10, 10}, .footing = walks, .speed = 30, .crowds_with = 0, .turns_at_ledges = true},
     {{"........", "........", "......a.", ".bbbb..a", "bbsbbbaa", "bbbsbbae", "ssssssaa",
       "a.a.a..."},
      palette::ember,
      palette::wood,
      10}},
    {{.footing = walks, .speed = 50, .crowds_with = 0, .density = 0.8F, .jump_speed = 280},
     {{"........", "........", "..bbbb..", ".babbbb.", "bbbebbeb", "bbbebbeb", "bbbbbbbb",
       ".ssssss."},
      palette::violet,
      palette::paper}},
    {{.footing = walks, .speed = 50, .crowds_with = 0, .density = 0.5F},
     {{"....bb..", "....beaa", "b...bb..", "bbbbbbb.", "bbsssbb.", ".bbbbb..", "...a....",
       "...aa..."},
      palette::paper,
      palette::ember}},
    {{.size = {10, 6}, .footing = walks, .speed = 70, .crowds_with = 0, .density = 1},
     {{"........", "....a...", "a..bbbb.", "aabbbbeb", "aabbbbbb", "a..ssss.", "........",
       "........"},
      palette::gold,
      palette::ember}},
}};

constexpr std::size_t steps_a_visit = 50;
constexpr float hop_speed = 300;

/// The nearest few hundred at most.
std::vector<scree::BodyId> creatures_near(const scree::World& world, Vec2 center, float range) {
    std::vector<scree::BodyId> ids(256);
    ids.resize(world.find_bodies({center, range}, {.ids = ids}, {.layers = enemy_layer}));
    return ids;
}

} // namespace

Creatures::Creatures(scree::World& world, Vec2 player, std::size_t count, std::uint64_t seed)
    : random_(seed + 1), goal_(world.add_goal({.center = player, .path_range = 0})), ids_(count) {
    std::ranges::transform(all_species, kinds_.begin(), [&](Species species) {
        species.def.collides_with = ~player_layer;
        return looks_.add_kind(world, species.def, species.look);
    });
    std::ranges::generate(ids_, [&] { return spawn(world, player); });
}

scree::BodyId Creatures::spawn(scree::World& world, Vec2 player) {
    const Box map = scenes::map_box(world.tiles());
    for (int attempt = 0; attempt < 64; ++attempt) {
        const Vec2 start =
            map.position + Vec2{random_.uniform(0, map.size.x), random_.uniform(0, map.size.y)};
        const Box room = box_around(start, {16, 16});
        const scree::Filter terrain{.layers = ~enemy_layer, .one_way = true};
        const Vec2 drop{0, 400};
        const auto floor = world.cast_box(room, drop, terrain);
        if (!floor || floor->fraction == 0) {
            continue;
        }
        // A little above that floor, so that fish swim at many depths.
        const float fall = std::max(drop.y * floor->fraction - random_.uniform(0, 36), 0.0F);
        const Vec2 center = start + Vec2{0, fall};
        if ((center - player).length() < 60) {
            continue;
        }
        const bool wet = material_at(world, center).density > 0;
        const auto species = static_cast<std::size_t>(wet ? random_.between(duck, fish)
                                                          : random_.between(zombie, slime));
        return world.add_agent({.center = center,
                                .kind = kinds_[species],
                                .goal = species == zombie ? goal_ : scree::GoalId{},
                                .heading = {random_.next() % 2 == 0 ? -1.0F : 1.0F, 0}});
    }
    return {};
}

// scree does the walking, jumping and swimming, so the game looks at each only now and then.
void Creatures::update(scree::World& world, Vec2 player) {
    world.set_goal_center(goal_, player);
    const Box map = scenes::map_box(world.tiles());
    turn_ = (turn_ + 1) % steps_a_visit;
    for (std::size_t index = turn_; index < ids_.size(); index += steps_a_visit) {
        const std::optional<scree::AgentState> creature = world.agent(ids_[index]);
        if (!creature || creature->center.y > map.position.y + map.size.y) {
            world.remove(ids_[index]);
            ids_[index] = spawn(world, player);
        } else if (creature->kind == kinds_[slime] && creature->on_floor) {
            world.push_agents(std::array{ids_[index]}, std::array{Vec2{0, -hop_speed}});
        }
    }
}

std::vector<Vec2> remove_creatures(scree::World& world, Vec2 center, float range) {
    std::vector<Vec2> graves;
    for (const scree::BodyId id : creatures_near(world, center, range)) {
        graves.push_back(world.agent(id).value().center);
        world.remove(id);
    }
    return graves;
}

void throw_creatures(scree::World& world, Vec2 center, float range) {
    for (const scree::BodyId id : creatures_near(world, center, range)) {
        const Vec2 away = (world.agent(id).value().center - center).with_length(250);
        world.push_agents(std::array{id}, std::array{away + Vec2{0, -250}});
    }
}

} // namespace demo
