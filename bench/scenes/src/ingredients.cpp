#include <scenes/horde.hpp>
#include <scenes/ingredients.hpp>
#include <scenes/scene.hpp>

#include <algorithm>

namespace scenes {

using scree::Box;
using scree::Vec2;
using scree::World;

std::size_t ingredient_count(std::size_t count, std::size_t usual_count) {
    return std::max<std::size_t>(4, 200 * count / usual_count);
}

std::vector<scree::ItemDef> sized_rain(World& world, scree::ItemKindDef def,
                                       std::span<const Vec2> sizes, std::size_t count,
                                       Random& random) {
    const scree::TileMap& tiles = world.tiles();
    std::vector<scree::ItemDef> items = rain_items(tiles, count, random);
    for (std::size_t first = 0; first < sizes.size(); ++first) {
        def.size = sizes[first];
        const scree::ItemKindId kind = world.add_item_kind(def);
        for (std::size_t i = first; i < items.size(); i += sizes.size()) {
            Vec2& center = items[i].center;
            const Box cell = tiles.box_of(tiles.cell_at(center));
            const Vec2 low = cell.position + def.size / 2;
            const Vec2 high = low + cell.size - def.size;
            center = {std::clamp(center.x, low.x, high.x), std::clamp(center.y, low.y, high.y)};
            items[i].kind = kind;
        }
    }
    return items;
}

std::vector<Box> add_sensors(World& world, Box area, std::size_t count, Random& random) {
    constexpr Vec2 size{32, 48};
    std::vector<Box> boxes = free_boxes(world, area, {&size, 1}, count, random);
    for (const Box box : boxes) {
        world.add_body({.box = box, .type = scree::BodyType::sensor, .swept = true});
    }
    return boxes;
}

Lifts::Lifts(World& world, Box area, std::size_t count, Random& random) {
    constexpr Vec2 size{48, 8};
    constexpr Vec2 headroom{0, 32};
    constexpr std::array<Vec2, 2> ways{size + headroom + Vec2{leg_frames, 0},
                                       size + headroom + Vec2{0, leg_frames}};
    for (const Box way : free_boxes(world, area, ways, count, random)) {
        const Vec2 leg = way.size - size - headroom;
        const bool starts_far = random.between(0, 1) == 0;
        const Vec2 start = way.position + headroom + (starts_far ? leg : Vec2{});
        bodies_.push_back(world.add_body({.box = {start, size}, .type = scree::BodyType::solid}));
        motions_.push_back((starts_far ? -leg : leg) / leg_frames);
    }
}

void Lifts::move(World& world) {
    const bool turns = ++frame_ % leg_frames == 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        world.move_body(bodies_[i], motions_[i]);
        motions_[i] = turns ? -motions_[i] : motions_[i];
    }
}

Player::Player(World& world, scree::Footing footing, Random& random) : footing_(footing) {
    const Box middle{map_box(world.tiles()).center() - Vec2{96, 96}, {192, 192}};
    box_ = free_boxes(world, middle, {&size, 1}, 1, random).front();
    body_ = world.add_body({.box = box_, .footing = footing});
}

void Player::move(World& world) {
    if (footing_ != scree::Footing::none) {
        velocity_.y = std::min(velocity_.y + gravity * dt, 600.0F);
    } else if (frame_++ % 10 == 0) {
        velocity_ = frame_ == 1 ? Vec2{85, 85} : Vec2{-velocity_.y, velocity_.x};
    }
    const scree::MoveResult moved =
        world.move_body(body_, velocity_ * dt, {.floor_snap = 4, .step_up = 4, .corner_nudge = 4});
    box_ = moved.box;
    for (const scree::Contact& contact : moved.contacts) {
        bumps_ += contact.body ? 1U : 0U;
    }
    if (footing_ != scree::Footing::none) {
        const bool at_wall = velocity_.x < 0 ? moved.on_left_wall : moved.on_right_wall;
        velocity_ = {at_wall ? -velocity_.x : velocity_.x,
                     moved.on_floor ? -jump_speed : scree::clip_velocity(velocity_, moved).y};
    }
}

} // namespace scenes
