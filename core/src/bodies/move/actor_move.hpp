#pragma once

#include "bodies/body_store.hpp"

#include <scree/bodies.hpp>

#include <vector>

namespace scree::detail {

/// Solves an actor's move, which changes nothing, and then commits it. It writes into a fresh
/// `result`. `nearby` is scratch space with room for every body and a window of tiles.
void move_actor(BodyStore& store, const Body& actor, Vec2 motion, const MoveOptions& options,
                std::vector<Obstacle>& nearby, MoveResult& result);

/// Puts the actor where its move was solved to end.
inline void commit_move(BodyStore& store, const Body& actor, const Rect& end) {
    store.move_actor(actor, end);
}

/// Whether an actor that keeps within `path` may hit another body, touch one, or snap down to one.
[[nodiscard]] bool meets_body(const BodyStore& store, const Body& actor, const Rect& path,
                              const MoveOptions& options);

} // namespace scree::detail
