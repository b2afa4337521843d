#include "play/survivor.hpp"

#include <scenes/cave.hpp>

#include <algorithm>

namespace demo {
namespace {

constexpr int steps_a_nova = 240;
constexpr int steps_a_dash = 40;
constexpr int dashing_steps = 9;
constexpr int last_level = 20;
constexpr scree::Layers gem_layer = 1;

// A hat, a face, eyes and a coat.
constexpr std::array<std::string_view, 8> wizard{"...hh...", "..hhhh..", "hhhhhhhh", ".feffef.",
                                                 ".ffffff.", "cccccccc", "fccccccf", ".cc..cc."};

std::size_t gems_to_leave(int level) {
    return 20 * static_cast<std::size_t>(level * level);
}

bool is_dashing(int dash_wait) {
    return dash_wait > steps_a_dash - dashing_steps;
}

} // namespace

Survivor::Survivor(scree::World& world, ItemLooks& looks, Vec2 center)
    : center_(center), previous_center_(center),
      body_(world.add_body({.box = box_around(center, size),
                            .layers = player_layer,
                            .collides_with = door_layer,
                            .footing = scree::Footing::none})),
      weapons_(world, looks),
      gem_(looks.add_kind(
          world,
          {.bounce = 0.5F, .drag = 4, .lifetime = 30, .pickup_delay = 0.3F, .layers = gem_layer},
          {palette::aqua, 6})),
      magnet_{.center = center,
              .pull_range = 200,
              .pickup_range = 8,
              .speed = 300,
              .attracts = gem_layer},
      magnet_id_(world.add_magnet(magnet_)) {}

void Survivor::play(scree::World& world, const Input& input) {
    const Vec2 stick{input.held.axis(Button::left, Button::right),
                     input.held.axis(Button::up, Button::down)};
    dash_wait_ = std::max(dash_wait_ - 1, 0);
    if (input.pressed.has(Button::dash) && dash_wait_ == 0) {
        dash_wait_ = steps_a_dash;
    }
    const float speed =
        walk_speed * (is_dashing(dash_wait_) ? 4.0F : 1.0F) / std::max(stick.length(), 1.0F);
    previous_center_ = center_;
    center_ = world.move_body(body_, stick * speed * scenes::dt, {.corner_nudge = 4}).box.center();
    magnet_.center = center_;
    world.set_magnet_center(magnet_id_, center_);

    nova_wait_ = std::max(nova_wait_ - 1, 0);
    if (input.held.has(Button::bomb) && nova_wait_ == 0) {
        nova_wait_ = steps_a_nova;
        weapons_.nova(world, center_, level_);
    }
    weapons_.fire(world, center_, level_);
}

bool Survivor::fired_nova() const {
    return nova_wait_ == steps_a_nova;
}

bool Survivor::is_hit(const scree::World& world) const {
    return !is_dashing(dash_wait_) &&
           std::ranges::count(world.item_hits(), body_, &scree::ItemHit::body) > 0;
}

void Survivor::drop_gem(scree::World& world, Vec2 center, Vec2 velocity) const {
    world.add_item({center, velocity, gem_});
}

void Survivor::collect(std::size_t gems) {
    gems_ += gems;
    if (level_ < last_level && gems_ >= gems_to_leave(level_)) {
        gems_ -= gems_to_leave(level_++);
    }
}

bool Survivor::survive(float harm) {
    constexpr float healing = 0.03F; // A second.
    harm = is_dashing(dash_wait_) ? 0 : harm;
    red_left_ = harm > 0 ? 12 : std::max(red_left_ - 1, 0);
    notice_left_ = std::max(notice_left_ - 1, 0);
    health_ = std::min(health_ + healing * scenes::dt - harm, 1.0F);
    if (health_ > 0) {
        return true;
    }
    health_ = 1;
    level_ = 1;
    gems_ = 0;
    notice_left_ = 120;
    return false;
}

void Survivor::draw(const View& view) const {
    using namespace palette;
    const Vec2 center = previous_center_ + (center_ - previous_center_) * view.alpha;
    const float zoom = view.camera.zoom;
    const float halo = std::max(14 * zoom, 5.0F);
    view.canvas.ring(view.camera.to_screen(center), 0, halo,
                     fade(red_left_ > 0 ? ruby : ink, 0.7F));
    view.canvas.ring(view.camera.to_screen(center), halo, halo + 2, nova_wait_ == 0 ? gold : slate);

    const std::array<Ink, 4> inks{{{'h', ruby}, {'f', paper}, {'e', ink}, {'c', ember}}};
    const Vec2 pixel = Vec2{2.25F, 2.25F} * zoom;
    view.canvas.sprite(wizard, inks, view.camera.to_screen(center) - pixel * 4, pixel);

    const auto bar = [&](float below, float share, Color color) {
        const Box whole{center + Vec2{-15, below}, {30, 3}};
        view.rect(whole, ink);
        view.rect({whole.position, {whole.size.x * std::min(share, 1.0F), whole.size.y}}, color);
    };
    bar(18, health_, ruby);
    bar(22, static_cast<float>(gems_) / static_cast<float>(gems_to_leave(level_)), aqua);
    if (notice_left_ > 0) {
        const Vec2 above = center - Vec2{0, 32};
        view.rect(box_around(above, {180, 18}), ink);
        draw_label(view, "beaten: back to level 1", above, ruby);
    }
    if (view.debug) {
        draw_ranges(view, magnet_);
    }
}

Input walk_towards(Vec2 way) {
    const Vec2 unit = way.with_length(1);
    Input input;
    input.held.set(Button::right, unit.x > 0.4F);
    input.held.set(Button::left, unit.x < -0.4F);
    input.held.set(Button::down, unit.y > 0.4F);
    input.held.set(Button::up, unit.y < -0.4F);
    return input;
}

scree::WorldDef without_gravity(scree::WorldDef def) {
    def.gravity = {};
    return def;
}

} // namespace demo
