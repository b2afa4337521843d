#pragma once

#include "collision/sweep.hpp"

#include <optional>

namespace scree::detail {

/// An obstacle that `from` is inside, or one of those that close around it on every side.
[[nodiscard]] std::optional<Obstacle> obstacle_around(const CollisionView& view, Point from);

/// The first thing that a ray enters. Grazing is no hit, unless it grazes on its left and its
/// right at once: so it cannot pass along a seam, or between tiles that share a corner.
[[nodiscard]] std::optional<SweepHit> first_ray_hit(const CollisionView& view, Point from,
                                                    Offset motion);

} // namespace scree::detail
