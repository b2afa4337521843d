#pragma once

// The way between a body's floats and the lattice.

#include "base/status.hpp"
#include "bodies/body.hpp"
#include "collision/collision_world.hpp"

namespace scree::detail {

/// An actor keeps its size wherever it goes. A platform or a sensor rounds each edge by itself, so
/// that those which share an edge leave no lip. A cast is placed like an actor.
Status check_placement(const Lattice& lattice, Box box, BodyType type);
[[nodiscard]] Rect to_rect(const Lattice& lattice, Box box, BodyType type);

/// A checked `def` on the lattice. With `old`, it has that id, and edges that it repeats stay
/// exact.
[[nodiscard]] Body place_body(const CollisionWorld& world, const BodyDef& def, const Body* old);

/// Where an actor belongs that may be off by `rounding`: on the surfaces that it nearly touches.
[[nodiscard]] Rect snap_actor(const CollisionWorld& world, const Body& actor, Point rounding);

[[nodiscard]] bool has_exact_size(const Lattice& lattice, const Body& body);
[[nodiscard]] Vec2 inexact_position(const Lattice& lattice, const Body& body);

/// The box that the game sees.
[[nodiscard]] inline Box box_of(const Lattice& lattice, const Body& body) {
    return {body.exact_size ? lattice.to_world(body.rect.corner())
                            : inexact_position(lattice, body),
            body.size};
}

} // namespace scree::detail
