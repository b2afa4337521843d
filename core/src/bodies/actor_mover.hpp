#pragma once

#include "bodies/body_store.hpp"

#include <scree/bodies.hpp>

#include <vector>

namespace scree::detail {

/// Moves actors by their own will.
class ActorMover {
public:
    /// After this, no move among that many bodies allocates.
    void reserve(std::size_t bodies) { reserve_for(nearby_, bodies); }

    void move(BodyStore& store, Body& actor, Vec2 motion, const MoveOptions& options,
              MoveResult& result);

private:
    /// Remembers the bodies in `area`, unless `box` is inside one.
    bool gather(Surroundings& around, const Rect& box, const Rect& area);

    /// Leaves an overlap by the shortest free way, if there is one and it `may_leave`.
    Rect escape(Surroundings& around, const Rect& box, const Rect& area, bool may_leave);

    std::vector<Obstacle> nearby_;
};

} // namespace scree::detail
