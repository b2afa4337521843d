#include <scenes/actors.hpp>

namespace scenes {
namespace {

using scree::Cell;

/// Actors have a layer to themselves, so that solids stop them even when other actors do not.
constexpr scree::Layers actor_layer = 2;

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

} // namespace

Steering::Steering(std::size_t count, Gait gait, std::uint64_t seed)
    : gait_(gait), random_(seed), velocities_(count) {
    for (scree::Vec2& velocity : velocities_) {
        velocity.x = random_.between(0, 1) == 0 ? -walk_speed : walk_speed;
    }
}

Actors::Actors(scree::World& world, const ActorsDef& def)
    : steering_(def.count, def.gait, ~def.seed) {
    if (def.count == 0) {
        return;
    }
    Random random(def.seed);
    scree::TileMap vacancies = world.tiles();
    scree::BodyDef body{.box = {.size = actor_size},
                        .layers = actor_layer,
                        .collides_with = def.block_each_other ? scree::all_layers : ~actor_layer};
    for (; body.user_data < def.count; ++body.user_data) {
        const scree::Box head = cell_box(vacancies, take_free_place(vacancies, random));
        body.box.position =
            head.position + scree::Vec2{random.uniform(0, head.size.x - actor_size.x),
                                        random.uniform(0, 2 * head.size.y - actor_size.y)};
        bodies_.push_back(world.add_body(body));
    }
}

std::size_t Actors::move(scree::World& world) {
    std::size_t on_floor = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        const scree::MoveResult moved = world.move_body(bodies_[i], steering_.next_motion(i));
        steering_.react(
            i, {.left = moved.on_left_wall, .right = moved.on_right_wall, .below = moved.on_floor});
        on_floor += moved.on_floor ? 1 : 0;
    }
    return on_floor;
}

} // namespace scenes
