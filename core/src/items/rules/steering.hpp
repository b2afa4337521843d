#pragma once

#include "items/rules/kind.hpp"
#include "kernels/shot_kernels.hpp"

namespace scree::detail {

/// Of the fields that change an item's velocity in flight.
Status check_steering(const ItemKindDef& def);

/// Half is applied before the flight and half after, so a curve hardly depends on the step.
[[nodiscard]] SteerJob steer_job(const Kind& kind, double seconds);

/// With no `may_hit`.
[[nodiscard]] HomingJob homing_job(const Kind& kind, double seconds, const Lattice& lattice);

/// How far an item at that velocity may go from the map and yet turn back to it, in subpixels.
[[nodiscard]] Point turning_room(const Kind& kind, Vec2 velocity, const Lattice& lattice);

} // namespace scree::detail
