#pragma once

#include "bodies/body.hpp"
#include "bodies/move/contact_log.hpp"

#include <scree/bodies.hpp>

#include <optional>

namespace scree::detail {

/// Solves a short move that is near no body, if it needs no sweep: no tile is near but a floor of
/// any shape. It returns where the actor ends, with the bits
/// that the sweep would give. Otherwise it logs nothing.
[[nodiscard]] std::optional<Rect> solve_on_floor(const CollisionWorld& world, const Body& actor,
                                                 Point motion, const MoveOptions& options,
                                                 ContactLog& log);

} // namespace scree::detail
