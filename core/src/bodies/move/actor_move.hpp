#pragma once

#include "bodies/body_store.hpp"

#include <scree/bodies.hpp>

#include <vector>

namespace scree::detail {

/// Works out where an actor's move ends, and writes what it meets into a fresh `result`. It changes
/// nothing in the world. `nearby` is scratch space with room for every body.
[[nodiscard]] Rect solve_move(const BodyStore& store, const Body& actor, RoundedMotion motion,
                              const MoveOptions& options, std::vector<Obstacle>& nearby,
                              MoveResult& result);

/// Puts the actor where `solve_move` said.
inline void commit_move(BodyStore& store, const Body& actor, const Rect& end) {
    store.move_actor(actor, end);
}

} // namespace scree::detail
