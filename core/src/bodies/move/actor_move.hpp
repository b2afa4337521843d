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

/// Whether `area` has a body that stops the actor or gives way to it, or a swept sensor that sees
/// it. Where none is near, that takes a bit of each one's CellMarks.
[[nodiscard]] SCREE_INLINE bool meets_body(const BodyStore& store, const Body& actor,
                                           const Rect& area, const MoveOptions& options) {
    // It may be the carrier of an actor that another body has lifted off it, however far.
    if (options.pushes != 0 && !store.off_carrier().empty()) {
        return true;
    }
    const CollisionWorld& world = store.world();
    // Games mostly move their actors in the order they made them.
    constexpr std::size_t most_in_cache = 4096;
    if (const std::span<const Body> slots = store.slots();
        (actor.layers & actor.collides_with) != 0 && world.actors().size() > most_in_cache &&
        slots.data() + slots.size() - &actor > 6) {
        world.actors().prefetch_around(actor.id, (&actor)[3].rect.corner(),
                                       (&actor)[6].rect.corner());
    }
    return world.actors().any(area, actor.collides_with | options.pushes, actor.id) ||
           world.solids().any(area, actor.collides_with, 0) ||
           world.one_ways().any(area, actor.collides_with, 0) ||
           store.crossings().sensors().any(area, actor.layers, 0);
}

} // namespace scree::detail
