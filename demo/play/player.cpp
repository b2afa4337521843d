#include "play/player.hpp"

#include "materials.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace demo {
namespace {

using scenes::dt;

constexpr float run_speed = 150;
constexpr float run_acceleration = 1500;
constexpr float jump_speed = 340;
constexpr float fall_speed = 600;
constexpr float dash_speed = 1800;
constexpr int dash_steps = 4;
constexpr float least_grip = 0.08F; // The share of its acceleration that is left on ice.
constexpr float swim_speed = 110;
constexpr float scald_speed = 460;

/// A jump still works this many steps after leaving a ledge, or before landing.
constexpr int grace_steps = 6;

// One unit a character: helmet, lamp, face, eye and coat. The legs have two poses.
constexpr std::array<std::string_view, 12> torso{
    "...hhhhhh...", "..hhhhhhhhl.", ".hhhhhhhhhll", "hhhhhhhhhhhh", ".eeffffffff.", ".eefffeffef.",
    ".effffeffef.", "..ffffffff..", ".cccccccccc.", "cccccccccccc", "ffccccccccff", "..cccccccc..",
};
constexpr std::array<std::array<std::string_view, 3>, 2> legs{{
    {"..ccc..ccc..", "..ccc..ccc..", "..lll..llll."},
    {".cccc..cccc.", "lccc....ccc.", "ll......llll"},
}};

} // namespace

Player::Player(scree::World& world, Vec2 start, scree::Method method)
    : start_{.box = {start, size}, .layers = player_layer}, body_(world.add_body(start_)),
      method_(method), last_{.box = start_.box} {}

void Player::move(scree::World& world, const Input& input) {
    const scree::MaterialDef floor =
        last_.on_floor ? world.material(last_.floor.tile.tag()) : scree::MaterialDef{};
    steer(input, std::max(floor.friction.value_or(1), least_grip));
    wade(material_at(world, center()), input.held.has(Button::up));
    travel(world, input.held.has(Button::down), floor.surface_speed);
    airborne_for_ = last_.on_floor ? 0 : airborne_for_ + 1;
    const bool blocked = facing_ > 0 ? last_.on_right_wall : last_.on_left_wall;
    blocked_for_ = blocked ? blocked_for_ + 1 : 0;

    remember_contacts();

    const Box map = scenes::map_box(world.tiles());
    if (last_.crushed || center().y > map.position.y + map.size.y + 200) {
        respawn(world);
    }
}

void Player::respawn(scree::World& world) {
    scree::BodyDef place = start_;
    // The start may have been built over.
    while (!world.is_free(place.box, {.layers = ~enemy_layer, .ignore = body_})) {
        place.box.position.y -= 1;
    }
    world.set_body(body_, place);
    last_ = {.box = place.box};
    velocity_ = {};
    facing_ = 1;
    dash_left_ = 0;
}

void Player::launch(Vec2 velocity) {
    velocity_ = velocity;
    can_cut_jump_ = false;
    airborne_for_ = grace_steps;
}

void Player::shift(Vec2 by) {
    last_.box.position += by;
    for (RecentContact& contact : recent_contacts_) {
        contact.point += by;
    }
}

void Player::steer(const Input& input, float grip) {
    const float direction = input.held.axis(Button::left, Button::right);
    facing_ = direction == 0 ? facing_ : direction;
    if (input.pressed.has(Button::dash) && dash_left_ == 0) {
        dash_left_ = dash_steps + 1;
    }
    if (dash_left_ > 0) {
        --dash_left_;
        velocity_ = {dash_left_ > 0 ? facing_ * dash_speed : direction * run_speed, 0};
        return;
    }

    const float most_change = grip * run_acceleration * dt;
    velocity_.x += std::clamp(direction * run_speed - velocity_.x, -most_change, most_change);
    const bool cut_short = can_cut_jump_ && velocity_.y < 0 && !input.held.has(Button::up);
    velocity_.y = std::min(velocity_.y + scenes::gravity * dt * (cut_short ? 2.5F : 1), fall_speed);

    const bool grounded = airborne_for_ < grace_steps;
    has_air_jump_ = has_air_jump_ || grounded;
    jump_wanted_for_ =
        input.pressed.has(Button::up) ? grace_steps : std::max(jump_wanted_for_ - 1, 0);
    if (jump_wanted_for_ > 0 && has_air_jump_) {
        launch({velocity_.x, -jump_speed});
        has_air_jump_ = grounded;
        can_cut_jump_ = true;
        jump_wanted_for_ = 0;
    }
}

/// Water slows it and gives it a new jump. Lava throws it out.
void Player::wade(const scree::MaterialDef& medium, bool swims_up) {
    if (medium.destroys) {
        launch({velocity_.x, -scald_speed});
        has_air_jump_ = true;
    } else if (medium.density > 0) {
        velocity_.x = std::clamp(velocity_.x, -swim_speed, swim_speed);
        velocity_.y = std::min(velocity_.y, swims_up ? -2 * swim_speed : swim_speed / 2);
        has_air_jump_ = true;
    }
}

void Player::travel(scree::World& world, bool drop_through, float belt_speed) {
    scree::MoveOptions options{.method = method_, .drop_through = drop_through};
    if (method_ == scree::Method::cancel) {
        // One axis at a time, or the push of gravity into the floor would cancel every step.
        const Box across = world.move_body(body_, {velocity_.x * dt, 0}, options).box;
        last_ = world.move_body(body_, {0, velocity_.y * dt}, options);
        if (last_.box == across) {
            last_.on_floor = velocity_.y > 0;
            velocity_.y = 0;
        }
        return;
    }
    if (method_ == scree::Method::sweep) {
        options.floor_snap = 4;
        options.step_up = 4;
        options.corner_nudge = 4;
        options.pushes = crate_layer;
    }
    last_ = world.move_body(body_, (velocity_ + Vec2{belt_speed, 0}) * dt, options);
    velocity_ = scree::clip_velocity(velocity_, last_);
}

/// The latest contact with each normal stays for a moment, or a bump would show for one frame.
void Player::remember_contacts() {
    for (const scree::Contact& contact : last_.contacts) {
        std::erase_if(recent_contacts_,
                      [&](const RecentContact& old) { return old.normal == contact.normal; });
        recent_contacts_.push_back({contact.point, contact.normal});
    }
    for (RecentContact& contact : recent_contacts_) {
        --contact.steps_left;
    }
    std::erase_if(recent_contacts_, [](const RecentContact& old) { return old.steps_left == 0; });
}

Input Player::stroll(const scree::World& world) const {
    const Box map = scenes::map_box(world.tiles());
    const Vec2 ahead = center() + Vec2{facing_ * 6, 0};
    const bool at_end = facing_ > 0 ? ahead.x > map.position.x + map.size.x - size.x
                                    : ahead.x < map.position.x + size.x;
    const float heading = at_end || blocked_for_ > 70 ? -facing_ : facing_;
    const bool in_trouble =
        blocked_for_ > 0 ||
        !world.cast_ray(ahead, {0, 120},
                        {.layers = ~enemy_layer, .ignore = body_, .one_way = true});

    Input input;
    input.held.set(heading > 0 ? Button::right : Button::left);
    input.held.set(Button::up, velocity_.y < 0);
    if (in_trouble && velocity_.y >= 0) {
        input.press(Button::up);
    }
    return input;
}

void Player::draw(const View& view, Color coat) const {
    using namespace palette;
    const std::array<Ink, 5> inks{
        {{'h', gold}, {'l', paper}, {'f', mix(wood, paper, 0.55F)}, {'e', ink}, {'c', coat}}};
    const Box box = view.camera.to_screen(view.box_of(body_));
    const bool striding =
        !last_.on_floor || (std::abs(velocity_.x) > 1 && std::sin(center().x / 4) > 0);
    const Vec2 pixel = Vec2{facing_, 1} * view.camera.zoom;
    const Vec2 head = box.position + Vec2{facing_ < 0 ? box.size.x : 0, 0};
    const Vec2 hips = view.canvas.sprite(torso, inks, head, pixel);
    view.canvas.sprite(legs[striding ? 1 : 0], inks, hips, pixel);

    if (view.debug) {
        view.canvas.outline(box, paper);
        for (const RecentContact& contact : recent_contacts_) {
            draw_normal(view, contact.point, contact.normal);
        }
    }
}

} // namespace demo
