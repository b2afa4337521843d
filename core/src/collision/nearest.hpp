#pragma once

#include "collision/collision_world.hpp"

#include <scree/bodies.hpp>

#include <cstdint>

namespace scree::detail {

/// The id of the body that the filter sees whose box is nearest, and within `range`, or zero.
[[nodiscard]] std::uint64_t find_nearest(const CollisionWorld& world, Point from, double range,
                                         const Filter& filter);

} // namespace scree::detail
