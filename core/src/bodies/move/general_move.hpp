#pragma once

#include "bodies/body_store.hpp"

#include <scree/bodies.hpp>

#include <vector>

namespace scree::detail {

/// Any move of an actor, among any obstacles: the definition that the faster ways must match.
/// Returns where it ends. `nearby` is scratch space with room for every body.
[[nodiscard]] Rect solve_general_move(const BodyStore& store, const Body& actor,
                                      const RoundedMotion& motion, const MoveOptions& options,
                                      std::vector<Obstacle>& nearby, MoveResult& result);

} // namespace scree::detail
