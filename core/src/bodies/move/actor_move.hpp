#pragma once

#include "bodies/body_store.hpp"
#include "bodies/move/general_move.hpp"

#include <scree/bodies.hpp>

namespace scree::detail {

/// Makes an actor's move, and writes into a fresh `result`. It changes nothing if it throws.
void move_actor(BodyStore& store, const Body& actor, Vec2 motion, const MoveOptions& options,
                MoveScratch& scratch, MoveReport report, MoveResult& result);

/// Whether the actor has ties to bodies that need not be near it, or the move changes those.
[[nodiscard]] inline bool has_body_ties(const Body& actor, const MoveOptions& options) {
    return actor.is_dropping || actor.is_off_carrier ||
           actor.ignores_one_way != options.ignore_one_way;
}

/// False only if no body, anywhere, has a say in the actor's move.
[[nodiscard]] inline bool may_meet_body(const BodyStore& store, const Body& actor,
                                        const MoveOptions& options) {
    return (((actor.collides_with | options.pushes) & store.world().blocking_layers()) |
            (actor.layers & store.crossings().sensors().layers())) != 0 ||
           has_body_ties(actor, options);
}

/// Whether a platform that stops the actor, or a swept sensor that sees it, is in `area`.
[[nodiscard]] inline bool meets_platform_or_sensor(const BodyStore& store, const Body& actor,
                                                   const Rect& area) {
    return store.world().solids().any(area, actor.collides_with, actor.id) ||
           store.world().one_ways().any(area, actor.collides_with, actor.id) ||
           store.crossings().sensors().any(area, actor.layers, actor.id);
}

/// Whether a short move may hit another body, touch one, snap to one, or be seen by one.
[[nodiscard]] bool meets_body(const BodyStore& store, const Body& actor, Offset motion,
                              const MoveOptions& options);

} // namespace scree::detail
