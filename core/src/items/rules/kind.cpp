#include "items/rules/kind.hpp"

#include "base/checks.hpp"
#include "base/exp_log.hpp"
#include "base/hints.hpp"
#include "items/rules/steering.hpp"
#include "kernels/items/motion.hpp"
#include "kernels/lanes/scalar_lanes.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

double length_of(Normal vector) {
    return std::sqrt(vector.x * vector.x + vector.y * vector.y);
}

Normal direction_of(Normal vector) {
    const double length = length_of(vector);
    return length > 0 ? Normal{vector.x / length, vector.y / length} : Normal{0, 0};
}

} // namespace

Status check_gravity(Vec2 gravity) {
    constexpr float strongest = 1e12F; // With the largest scale, it adds far less than `top_speed`.
    SCREE_TRY(check_range("the gravity's x", gravity.x, -strongest, strongest));
    return check_range("the gravity's y", gravity.y, -strongest, strongest);
}

Status check_kind(const ItemKindDef& def, const Lattice& lattice) {
    SCREE_TRY(check_size("the item kind's size", def.size));
    if (lattice.x.size_of(def.size.x) > Kind::max_side_in_tiles * lattice.x.tile() ||
        lattice.y.size_of(def.size.y) > Kind::max_side_in_tiles * lattice.y.tile()) {
        return reject("the item kind's size", def.size, "at most 8 tiles a side");
    }
    SCREE_TRY(check_range("the item kind's gravity_scale", def.gravity_scale, -1e6F, 1e6F));
    if (!(def.max_fall_speed > 0)) {
        return reject("the item kind's max_fall_speed", def.max_fall_speed, "positive");
    }
    SCREE_TRY(check_range("the item kind's bounce", def.bounce, 0, 1));
    SCREE_TRY(check_range("the item kind's friction", def.friction, 0, 1));
    SCREE_TRY(check_range("the item kind's drag", def.drag, 0, largest_float));
    SCREE_TRY(check_range("the item kind's lifetime", def.lifetime, 0, forever));
    SCREE_TRY(check_range("the item kind's pickup_delay", def.pickup_delay, 0, forever));
    SCREE_TRY(check_range("the item kind's pierce", static_cast<float>(def.pierce), 0,
                          Kind::most_pierced));
    if (!(def.density > 0)) {
        return reject("the item kind's density", def.density, "positive");
    }
    SCREE_TRY(check_enum("the item kind's on_terrain", def.on_terrain, Impact::stick, "Impact"));
    SCREE_TRY(check_range("the item kind's rehit_after", def.rehit_after, 0, forever));
    return check_steering(def);
}

double friction_rate(float friction) {
    return -logarithm(1 - to_double(friction));
}

Vec2 limited_velocity(double x, double y) {
    const double fastest = std::max(std::abs(x), std::abs(y));
    const double share = fastest > top_speed ? top_speed / fastest : 1;
    return {static_cast<float>(x * share), static_cast<float>(y * share)};
}

Vec2 velocity_towards(const Lattice& lattice, Point from, Point to, float speed) {
    const double distance = std::sqrt(lattice.squared_distance(from, to));
    const double rate = distance > 0 ? to_double(speed) / distance : 0;
    return limited_velocity((to.x - from.x) * lattice.x.subpixel() * rate,
                            (to.y - from.y) * lattice.y.subpixel() * rate);
}

Kind::Kind(const ItemKindDef& definition, Vec2 gravity_of_world, const Lattice& lattice)
    : def(definition) {
    size = {saturate(lattice.x.size_of(def.size.x)), saturate(lattice.y.size_of(def.size.y))};
    set_gravity(gravity_of_world);
    // Both are far below what the eye sees: with tiles of 16, a quarter and a half of a pixel.
    const double tile = lattice.shorter_tile_side();
    rest_speed = tile / 64;
    least_hop = tile / 32;
    lifetime = delay_ticks(def.lifetime);
    pickup_delay = delay_ticks(def.pickup_delay);
    rehit_after = delay_ticks(def.rehit_after);
}

Normal Kind::weight() const {
    const double scale = to_double(def.gravity_scale) * buoyancy;
    return {to_double(world_gravity.x) * scale, to_double(world_gravity.y) * scale};
}

void Kind::set_pull(Normal pull) {
    gravity = length_of(pull);
    down = direction_of(pull);
}

void Kind::set_gravity(Vec2 gravity_of_world) {
    world_gravity = gravity_of_world;
    set_pull(weight());
    fall = down;
}

double Kind::buoyancy_in(const MaterialDef& medium) const {
    constexpr double lightest = -1e6; // As for `gravity_scale`.
    return std::max(1 - to_double(medium.density) / to_double(def.density), lightest);
}

// Drag towards a flow is drag towards rest and a steady push, so the push is added to gravity.
Normal Kind::pull_in(const MaterialDef& medium) const {
    const double scale = to_double(def.gravity_scale) * buoyancy_in(medium);
    return {to_double(world_gravity.x) * scale + to_double(medium.drag) * to_double(medium.flow.x),
            to_double(world_gravity.y) * scale + to_double(medium.drag) * to_double(medium.flow.y)};
}

Kind Kind::in_medium(const MaterialDef& medium, bool is_afloat) const {
    constexpr float least_drag_afloat = 1; // Or it would drift for ever.
    Kind kind = *this;
    kind.buoyancy = buoyancy_in(medium);
    kind.def.drag = std::min(def.drag + medium.drag, largest_float);
    const Normal own = kind.weight();
    kind.fall = direction_of(own);
    Normal pull = pull_in(medium);
    if (is_afloat) {
        (std::abs(own.x) > std::abs(own.y) ? pull.x : pull.y) = 0;
        kind.fall = {0, 0};
        kind.def.drag = kind.def.drag > 0 ? kind.def.drag : least_drag_afloat;
    }
    kind.set_pull(pull);
    return kind;
}

SCREE_NOINLINE Ballistics Kind::ballistics(double seconds, const Lattice& lattice) const {
    const double exponent = to_double(def.drag) * seconds;
    const Decay decay = exponent > 0 ? decay_by(exponent) : Decay{1, 1};
    const double delta_v = gravity * seconds * decay.mean;
    const double still = def.drag > 0 ? rest_speed * rest_speed : 0;
    return {
        .upright = is_upright(),
        .coasts = is_weightless() && def.drag == 0 && fall.x == 0 && fall.y == 0,
        .delta_vx = static_cast<float>(down.x * delta_v),
        .delta_vy = static_cast<float>(down.y * delta_v),
        .damping = static_cast<float>(decay.at_end),
        .down_x = static_cast<float>(down.x),
        .down_y = static_cast<float>(down.y),
        .fall_x = static_cast<float>(fall.x),
        .fall_y = static_cast<float>(fall.y),
        .fall_cap = std::min(def.max_fall_speed, static_cast<float>(top_speed)),
        .late_weight =
            exponent > 1e-6 ? static_cast<float>((1 - decay.mean) / (exponent * decay.mean)) : 0.5F,
        .travel_x = static_cast<float>(seconds * lattice.x.subpixels_per_unit()),
        .travel_y = static_cast<float>(seconds * lattice.y.subpixels_per_unit()),
        .still_speed_squared = is_weightless() && !is_powered() ? static_cast<float>(still) : -1};
}

ContactRules Kind::contact_rules(double seconds, const Lattice& lattice) const {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    return {.seconds = narrow(seconds),
            .subpixel_x = narrow(lattice.x.subpixel()),
            .subpixel_y = narrow(lattice.y.subpixel()),
            .subpixels_per_unit_x = narrow(lattice.x.subpixels_per_unit()),
            .subpixels_per_unit_y = narrow(lattice.y.subpixels_per_unit()),
            .tile_width = narrow(lattice.x.tile_length()),
            .gravity = narrow(gravity),
            .least_hop = narrow(least_hop),
            .rest_speed = narrow(rest_speed),
            .surface = surface_rules(seconds)};
}

SurfaceRules Kind::surface_rules(double seconds, const MaterialDef& surface) const {
    const float friction = surface.friction.value_or(def.friction);
    const double rate = friction < 1 ? friction_rate(friction) : 0;
    const Decay decay = rate > 0 ? decay_by(rate * seconds) : Decay{1, 1};
    return {.bounce = surface.bounce.value_or(def.bounce),
            .friction_at_end = static_cast<float>(1 - decay.at_end),
            .friction_mean = static_cast<float>(1 - decay.mean),
            .grip = friction == 1 ? 1.0F : 0.0F,
            // With nothing to slow it, only a speed that is a rounding error counts as none.
            .stop_speed =
                static_cast<float>(friction > 0 || def.drag > 0 ? rest_speed : rest_speed / 1024)};
}

bool Kind::is_supported_by(Normal normal) const {
    const Vec2 way = down.to_vec2();
    return is_support<ScalarLanes>(way.x, way.y, {normal.to_vec2().x, normal.to_vec2().y});
}

bool Kind::rests_on(Normal normal, float friction) const {
    const double lean = normal.x * down.y - normal.y * down.x;
    return is_supported_by(normal) && (friction == 1 || std::abs(lean) <= 1e-6);
}

} // namespace scree::detail
