#include "items/kind.hpp"

#include "terrain/checks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scree::detail {
namespace {

/// The natural logarithm of a positive number, by the series for artanh.
double logarithm(double value) {
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent) * 2;
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int odd = 35; odd > 0; odd -= 2) {
        sum = sum * ratio * ratio + 1.0 / odd;
    }
    return 2 * ratio * sum + (exponent - 1) * std::numbers::ln2;
}

void check_kind(const ItemKindDef& def, const Lattice& lattice) {
    check_size("the item kind's size", def.size);
    if (lattice.x.size_of(def.size.x) > std::int64_t{8} * lattice.x.tile() ||
        lattice.y.size_of(def.size.y) > std::int64_t{8} * lattice.y.tile()) {
        reject("the item kind's size", def.size, "at most 8 tiles a side");
    }
    check_range("the item kind's gravity_scale", def.gravity_scale, -1e6F, 1e6F);
    if (!(def.max_fall_speed > 0)) {
        reject("the item kind's max_fall_speed", def.max_fall_speed, "positive");
    }
    check_range("the item kind's bounce", def.bounce, 0, 1);
    check_range("the item kind's friction", def.friction, 0, 1);
    check_range("the item kind's drag", def.drag, 0, largest_float);
    check_range("the item kind's lifetime", def.lifetime, 0, forever);
    check_range("the item kind's pickup_delay", def.pickup_delay, 0, forever);
}

} // namespace

Ticks delay_ticks(float seconds) {
    return seconds < 1e9F ? static_cast<Ticks>(wide(seconds) * (1e9 - 1e3)) : never;
}

Vec2 limited_velocity(double x, double y) {
    const double fastest = std::max(std::abs(x), std::abs(y));
    const double share = fastest > top_speed ? top_speed / fastest : 1;
    return {static_cast<float>(x * share), static_cast<float>(y * share)};
}

Decay decay_by(double exponent) {
    if (exponent > 64) {
        return {0, 1 / exponent};
    }
    int halvings = 0;
    double small = exponent;
    for (; small > 0.125; small /= 2) {
        ++halvings;
    }
    // The Taylor series of (1 - exp(-x)) / x.
    double mean = 1;
    for (int term = 9; term > 1; --term) {
        mean = 1 - small * (1.0 / term) * mean;
    }
    double at_end = 1 - small * mean;
    for (; halvings > 0; --halvings) {
        mean *= (1 + at_end) / 2;
        at_end *= at_end;
    }
    return {at_end, mean};
}

Kind::Kind(const ItemKindDef& definition, Vec2 world_gravity, const Lattice& lattice)
    : def(definition) {
    check_kind(def, lattice);
    size = {saturate(lattice.x.size_of(def.size.x)), saturate(lattice.y.size_of(def.size.y))};
    const double x = wide(world_gravity.x) * wide(def.gravity_scale);
    const double y = wide(world_gravity.y) * wide(def.gravity_scale);
    gravity = std::sqrt(x * x + y * y);
    down = gravity > 0 ? Normal{x / gravity, y / gravity} : Normal{0, 0};
    stops_dead = def.friction == 1 && def.bounce == 0;
    friction_rate = def.friction < 1 ? -logarithm(1 - wide(def.friction)) : 0;
    const double tile =
        std::min(lattice.x.tile() * lattice.x.unit(), lattice.y.tile() * lattice.y.unit());
    rest_speed = tile / 64;
    least_hop = tile / 32;
    lifetime = delay_ticks(def.lifetime);
    pickup_delay = delay_ticks(def.pickup_delay);
}

SCREE_NOINLINE Ballistics Kind::ballistics(double seconds, const Lattice& lattice) const {
    const double exponent = wide(def.drag) * seconds;
    const Decay decay = exponent > 0 ? decay_by(exponent) : Decay{1, 1};
    const double kick = gravity * seconds * decay.mean;
    const double still = def.drag > 0 ? rest_speed * rest_speed : 0;
    return {.upright = def.drag == 0 && down.x == 0 && down.y > 0,
            .kick_x = static_cast<float>(down.x * kick),
            .kick_y = static_cast<float>(down.y * kick),
            .damping = static_cast<float>(decay.at_end),
            .down_x = static_cast<float>(down.x),
            .down_y = static_cast<float>(down.y),
            .fall_cap = std::min(def.max_fall_speed, static_cast<float>(top_speed)),
            .late_weight = exponent > 1e-6
                               ? static_cast<float>((1 - decay.mean) / (exponent * decay.mean))
                               : 0.5F,
            .reach_x = static_cast<float>(seconds * lattice.x.steps_per_unit()),
            .reach_y = static_cast<float>(seconds * lattice.y.steps_per_unit()),
            .still_speed_squared = is_weightless() ? static_cast<float>(still) : -1};
}

bool Kind::is_held_by(Normal normal) const {
    const double support = -(normal.x * down.x + normal.y * down.y);
    // However steep it is, a slope holds what falls on it from above.
    const bool falls_vertically = std::abs(down.y) >= std::abs(down.x);
    return support > 0.7071 || (support > 0 && falls_vertically && normal.y * down.y < 0);
}

} // namespace scree::detail
