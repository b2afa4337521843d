#include "items/rules/steering.hpp"

#include "base/checks.hpp"
#include "base/sine.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scree::detail {
namespace {

Turn turn_by(double angle) {
    const double half = sine(angle / 2);
    return {static_cast<float>(sine(angle)), static_cast<float>(-2 * half * half)};
}

} // namespace

Status check_steering(const ItemKindDef& def) {
    if (!is_finite(def.acceleration)) {
        return reject("the item kind's acceleration", def.acceleration, "finite");
    }
    if (!(def.max_speed > 0)) {
        return reject("the item kind's max_speed", def.max_speed, "positive");
    }
    SCREE_TRY(check_range("the item kind's homing_range", def.homing_range, 0, forever));
    if (def.homing_range > 0 && def.hits == 0) {
        return reject("the item kind's homing_range", def.homing_range,
                      "0 for a kind with no hits, which has nothing to home on");
    }
    return is_finite(def.turn_rate) || (def.turn_rate > 0 && def.homing_range > 0)
               ? Status{}
               : reject("the item kind's turn_rate", def.turn_rate,
                        "finite, or forever in a kind that homes");
}

SteerJob steer_job(const Kind& kind, double seconds) {
    const ItemKindDef& def = kind.def;
    const bool turns = seconds > 0 && def.turn_rate != 0 && !kind.homes();
    return {.turns = turns,
            .changes_speed = seconds > 0 && (def.acceleration != 0 || def.max_speed != forever),
            .turn = turns ? turn_by(to_double(def.turn_rate) * seconds / 2) : Turn{},
            .gain = static_cast<float>(to_double(def.acceleration) * seconds / 2),
            .max_speed = std::min(def.max_speed, static_cast<float>(top_speed))};
}

HomingJob homing_job(const Kind& kind, double seconds, const Lattice& lattice) {
    const double most = std::abs(to_double(kind.def.turn_rate)) * seconds;
    const double aspect = lattice.y.subpixel() / lattice.x.subpixel();
    const double range = to_double(kind.def.homing_range) * lattice.x.subpixels_per_unit();
    const Point center = kind.center_of({0, 0});
    return {.center_x = center.x,
            .center_y = center.y,
            .aspect = static_cast<float>(aspect),
            .range_squared = static_cast<float>(std::min(range * range, 0x1p120)),
            .layers = kind.def.hits,
            .most = turn_by(std::min(most, std::numbers::pi)),
            .is_unlimited = most >= std::numbers::pi,
            .has_rivals = true,
            .has_pierced = {},
            .context = nullptr,
            .may_hit = nullptr};
}

Point turning_room(const Kind& kind, Vec2 velocity, const Lattice& lattice) {
    constexpr double most_tiles = 128;
    if (kind.def.turn_rate == 0) {
        return {0, 0};
    }
    const double speed = std::abs(to_double(velocity.x)) + std::abs(to_double(velocity.y));
    const double diameter = std::min(2 * speed / std::abs(to_double(kind.def.turn_rate)),
                                     most_tiles * lattice.shorter_tile_side());
    return {saturate(lattice.x.reach_of(diameter)), saturate(lattice.y.reach_of(diameter))};
}

} // namespace scree::detail
