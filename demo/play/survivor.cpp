#include "play/survivor.hpp"

#include <scenes/cave.hpp>

#include <cmath>
#include <numbers>

namespace demo {
namespace {

constexpr float walk_speed = 120;
constexpr float shot_speed = 520;
constexpr float aim_range = 420;
constexpr int steps_a_volley = 6;
constexpr int steps_a_nova = 120;
constexpr int last_level = 30;
constexpr scree::Layers shot_layer = 2;

// A hat, a face, eyes and a coat.
constexpr std::array<std::string_view, 8> wizard{"...hh...", "..hhhh..", "hhhhhhhh", ".feffef.",
                                                 ".ffffff.", "cccccccc", "fccccccf", ".cc..cc."};

std::size_t gems_to_leave(int level) {
    return 20 * static_cast<std::size_t>(level * level);
}

} // namespace

Survivor::Survivor(scree::World& world, ItemLooks& looks, Vec2 center)
    : center_(center), previous_center_(center),
      body_(world.add_body({.box = box_around(center, size),
                            .layers = player_layer,
                            .collides_with = 0,
                            .footing = scree::Footing::none})),
      shot_(looks.add_kind(world,
                           {.lifetime = 1,
                            .layers = shot_layer,
                            .hits = enemy_layer,
                            .pierce = 3,
                            .on_terrain = scree::Impact::end},
                           {palette::gold, 5, ItemLook::Shape::streak})),
      magnet_{.center = center,
              .pull_range = 170,
              .pickup_range = 8,
              .speed = 300,
              .attracts = gem_layer},
      magnet_id_(world.add_magnet(magnet_)) {}

void Survivor::play(scree::World& world, const Input& input) {
    const Vec2 stick{input.held.axis(Button::left, Button::right),
                     input.held.axis(Button::up, Button::down)};
    dash_left_ = input.pressed.has(Button::dash) ? 8 : std::max(dash_left_ - 1, 0);
    const float speed =
        walk_speed * (dash_left_ > 0 ? 4.0F : 1.0F) / std::max(stick.length(), 1.0F);
    previous_center_ = center_;
    center_ = world.move_body(body_, stick * speed * scenes::dt, {.corner_nudge = 4}).box.center();
    magnet_.center = center_;
    world.set_magnet_center(magnet_id_, center_);

    nova_wait_ = std::max(nova_wait_ - 1, 0);
    if (input.held.has(Button::bomb) && has_nova()) {
        nova_wait_ = steps_a_nova;
        fire(world, 0, 2 * std::numbers::pi_v<float>, 100 + 20 * level_);
    }
    if (--volley_wait_ > 0) {
        return;
    }
    volley_wait_ = steps_a_volley;
    Vec2 way = input.pointer - center_;
    if (!input.held.has(Button::dig)) {
        std::array<Vec2, 1> target;
        if (world.find_bodies({.center = center_, .range = aim_range, .in_sight = true},
                              {.centers = target}, {.layers = enemy_layer}) == 0) {
            return;
        }
        way = target[0] - center_;
    }
    const int shots = 3 + 2 * level_;
    fire(world, std::atan2(way.y, way.x), 0.09F * static_cast<float>(shots), shots);
}

/// A fan of shots, `spread` radians wide.
void Survivor::fire(scree::World& world, float angle, float spread, int shots) const {
    for (int shot = 0; shot < shots; ++shot) {
        const float share = (static_cast<float>(shot) + 0.5F) / static_cast<float>(shots) - 0.5F;
        const float heading = angle + spread * share;
        world.add_item({center_, Vec2{std::cos(heading), std::sin(heading)} * shot_speed, shot_});
    }
}

void Survivor::collect(std::size_t gems) {
    gems_ += gems;
    if (level_ < last_level && gems_ >= gems_to_leave(level_)) {
        gems_ -= gems_to_leave(level_++);
    }
}

bool Survivor::survive(std::size_t bites) {
    constexpr float healing = 0.04F; // A second, like the bite.
    constexpr float bite = 0.15F;
    health_ = std::min(health_ + (healing - bite * static_cast<float>(bites)) * scenes::dt, 1.0F);
    if (health_ > 0) {
        return true;
    }
    health_ = 1;
    level_ = 1;
    gems_ = 0;
    return false;
}

void Survivor::draw(const View& view) const {
    using namespace palette;
    const Vec2 center = previous_center_ + (center_ - previous_center_) * view.alpha;
    const float zoom = view.camera.zoom;
    const float halo = std::max(14 * zoom, 5.0F);
    view.canvas.ring(view.camera.to_screen(center), 0, halo, fade(ink, 0.7F));
    view.canvas.ring(view.camera.to_screen(center), halo, halo + 2, has_nova() ? gold : slate);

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
    if (view.debug) {
        draw_ranges(view, magnet_);
    }
}

} // namespace demo
