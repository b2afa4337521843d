#include <scenes/actors.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace scenes {
namespace {

using scree::Cell;

/// Finds two empty cells, one above the other, and marks them as taken.
Cell take_free_place(scree::TileMap& vacancies, Random& random) {
    for (;;) {
        const Cell head = random_free_cell(vacancies, random);
        if (vacancies.get(head + Cell{0, 1}).is_empty()) {
            vacancies.fill({head, 1, 2}, scree::Tile::solid());
            return head;
        }
    }
}

struct WalkerStart {
    scree::Box box;
    scree::Vec2 velocity;
};

std::vector<WalkerStart> walker_starts(const scree::World& world,
                                       std::span<const scree::Vec2> sizes, std::size_t count,
                                       Random& random) {
    if (count == 0) {
        return {};
    }
    scree::TileMap vacancies = world.tiles();
    std::vector<WalkerStart> starts;
    while (starts.size() < count) {
        const scree::Vec2 size = sizes[starts.size() % sizes.size()];
        const scree::Box head = vacancies.box_of(take_free_place(vacancies, random));
        const scree::Vec2 offset{random.uniform(0, head.size.x - size.x),
                                 random.uniform(0, 2 * head.size.y - size.y)};
        if (const scree::Box box{head.position + offset, size}; world.is_free(box)) {
            starts.push_back({box, {random.between(0, 1) == 0 ? -walk_speed : walk_speed, 0}});
        }
    }
    return starts;
}

/// Stops the fall on a floor, and turns at a wall. `Moved` is a MoveResult or a BodyPlace.
template <class Moved> void react(scree::Vec2& velocity, const Moved& moved) {
    // Bits rather than branches, whose wrong guesses would be timed as the engine's.
    const auto x = std::bit_cast<std::uint32_t>(velocity.x);
    const std::uint32_t leftwards = x >> 31U;
    const std::uint32_t turns = (std::uint32_t{moved.on_left_wall} & leftwards) |
                                (std::uint32_t{moved.on_right_wall} & ~leftwards);
    velocity = {std::bit_cast<float>(x ^ turns << 31U),
                std::bit_cast<float>(std::bit_cast<std::uint32_t>(velocity.y) &
                                     (std::uint32_t{moved.on_floor} - 1))};
}

scree::Vec2 fall(scree::Vec2& velocity) {
    const float faster = velocity.y + gravity * dt;
    velocity.y = faster < max_fall_speed ? faster : max_fall_speed;
    return velocity * dt;
}

} // namespace

std::vector<scree::BodyId> add_walking_agents(scree::World& world, std::size_t count,
                                              std::uint64_t seed) {
    const scree::AgentKindId kind = world.add_agent_kind({.size = actor_size,
                                                          .footing = scree::Footing::down,
                                                          .speed = walk_speed,
                                                          .acceleration = scree::forever,
                                                          .layers = actor_layer,
                                                          .crowds_with = 0,
                                                          .max_fall_speed = max_fall_speed});
    Random random(seed);
    std::vector<scree::AgentDef> defs;
    defs.reserve(count);
    for (const auto& [box, velocity] : walker_starts(world, {&actor_size, 1}, count, random)) {
        defs.push_back({.center = box.center(),
                        .velocity = velocity,
                        .kind = kind,
                        .heading = velocity / walk_speed});
    }
    std::vector<scree::BodyId> ids(count);
    world.add_agents(defs, ids);
    return ids;
}

Actors::Actors(scree::World& world, const ActorsDef& def)
    : gait_(def.gait), options_(def.options), random_(def.seed), motions_(def.count) {
    const scree::Layers stopped_by = def.block_each_other ? scree::all_layers : ~actor_layer;
    for (const auto& [box, velocity] : walker_starts(world, def.sizes, def.count, random_)) {
        velocities_.push_back(velocity);
        bodies_.push_back(world.add_body({.box = box,
                                          .layers = actor_layer,
                                          .collides_with = stopped_by,
                                          .user_data = bodies_.size()}));
        if (def.batched) {
            places_.push_back({box.position});
        }
    }
}

std::size_t Actors::move(scree::World& world) {
    choose_motions();
    return places_.empty() ? move_each(world) : move_batch(world);
}

void Actors::choose_motions() {
    std::ranges::transform(velocities_, motions_.begin(), fall);
    if (gait_ == Gait::dash) {
        for (scree::Vec2& motion : motions_) {
            motion = {random_.uniform(-320, 320), random_.uniform(-320, 320)};
        }
    }
}

std::size_t Actors::move_each(scree::World& world) {
    std::size_t standing = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        const scree::MoveResult moved = world.move_body(bodies_[i], motions_[i], options_);
        react(velocities_[i], moved);
        standing += moved.on_floor ? 1U : 0U;
    }
    return standing;
}

std::size_t Actors::move_batch(scree::World& world) {
    world.move_bodies(bodies_, motions_, places_, options_);
    std::size_t standing = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        react(velocities_[i], places_[i]);
        standing += places_[i].on_floor ? 1U : 0U;
    }
    return standing;
}

} // namespace scenes
