#pragma once

#include "base/status.hpp"
#include "collision/collision_world.hpp"

#include <scree/bodies.hpp>
#include <scree/callback.hpp>

#include <optional>

namespace scree::detail {

/// A box less its rounding on every side, so that what it only touches is left out.
[[nodiscard]] Rect interior_of(const CollisionWorld& world, Box box);

Status check_ray_cast(const Lattice& lattice, Vec2 from, Vec2 motion);
Status check_box_cast(const Lattice& lattice, Box box, Vec2 motion);
Status check_nearest(const Lattice& lattice, Vec2 from, float range);

// World's queries, for checked input. Any thread may call them.

[[nodiscard]] std::optional<CastHit> cast_ray(const CollisionWorld& world, Vec2 from, Vec2 motion,
                                              const Filter& filter);
[[nodiscard]] std::optional<CastHit> cast_box(const CollisionWorld& world, Box box, Vec2 motion,
                                              const Filter& filter);
void for_each_hit(const CollisionWorld& world, Box box, Vec2 motion, Callback<const CastHit&> visit,
                  const Filter& filter);
[[nodiscard]] std::optional<BodyId> nearest_body(const CollisionWorld& world, Vec2 from,
                                                 float range, const Filter& filter);
[[nodiscard]] bool is_free(const CollisionWorld& world, Box box, const Filter& filter);
[[nodiscard]] bool touches(const CollisionWorld& world, Box box, std::uint8_t tag);
void for_each_body(const CollisionWorld& world, Box area, Callback<BodyId> visit,
                   const Filter& filter);

} // namespace scree::detail
