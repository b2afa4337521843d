#pragma once

#include "bodies/body_store.hpp"

#include <scree/bodies.hpp>
#include <scree/world.hpp>

#include <optional>

namespace scree::detail {

// World's queries of the same names. They share no scratch space, so any thread may call them.

[[nodiscard]] std::optional<CastHit> cast_ray(const BodyStore& store, Vec2 from, Vec2 motion,
                                              const Filter& filter);
[[nodiscard]] std::optional<CastHit> cast_box(const BodyStore& store, Box box, Vec2 motion,
                                              const Filter& filter);
[[nodiscard]] bool is_free(const BodyStore& store, Box box, const Filter& filter);
void for_each_body(const BodyStore& store, Box area, Callback<BodyId> visit, const Filter& filter);

} // namespace scree::detail
