#pragma once

// For an actor whose move starts inside something.

#include "bodies/body.hpp"
#include "bodies/body_store.hpp"
#include "collision/collision_view.hpp"

#include <array>
#include <span>

namespace scree::detail {

/// What an actor is inside and must leave: the terrain, and each actor that also collides with it.
class Overlap {
public:
    /// `view` is what stops the actor. It may leave out the bodies that `add` is given.
    Overlap(const BodyStore& store, const Body& actor, const CollisionView& view)
        : store_(&store), actor_(&actor), view_(&view) {}

    /// A body that it is inside.
    void add(const Obstacle& body);

    /// The nearest free place that is at most its own size away on each axis, and not through the
    /// terrain. It stays inside other actors if only that frees it of the terrain, and stays where
    /// it is if nothing does.
    [[nodiscard]] Rect way_out() const;

private:
    [[nodiscard]] bool is_mutual(const Obstacle& body) const;

    const BodyStore* store_;
    const Body* actor_;
    const CollisionView* view_;
    Rect actors_ = nowhere; ///< The bounds of those that it must leave.
};

/// Those of `layers` on which more than 64 actors overlap `box`. The actors of such a pile pass
/// through each other, as parting them one by one would cost the square of their number.
[[nodiscard]] Layers piled_layers(const BoxIndex& actors, const Rect& box, Layers layers);

/// A sweep ignores what it starts inside. These stand in for such terrain, so that an actor goes
/// neither deeper nor through: each is a thin surface against the side that it would lead with.
class Confines {
public:
    // Both return whether there are any.

    /// A crushed actor may go any way in the solids that trap it, but deeper.
    bool find(const CollisionWorld& world, const Body& actor, bool is_crushed);
    bool find_in_tiles(const CollisionWorld& world, const Body& actor);

    [[nodiscard]] std::span<const Obstacle> list() const { return std::span(faces_).first(count_); }

private:
    /// Closes each side but those that lead out by the shorter way on their axis.
    void add_for(const CollisionView& terrain, const Body& actor);
    void add_for_crushers(const CollisionWorld& world, const Body& actor);
    /// As wide as the obstacle.
    void add(Obstacle obstacle, const Rect& box, Direction side);

    std::array<Obstacle, 2 * directions.size()> faces_;
    std::size_t count_ = 0;
};

} // namespace scree::detail
