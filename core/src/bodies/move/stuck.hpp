#pragma once

#include "bodies/body.hpp"
#include "collision/collision_view.hpp"

#include <array>
#include <span>

// For an actor whose move starts inside something.

namespace scree::detail {

/// Leaves the tiles that `box` is inside, and the bounds of some `bodies`, by the shortest free way
/// of at most its own size. With no such way, it stays.
[[nodiscard]] Rect depenetrate(const CollisionView& view, const Rect& box, const Rect& bodies,
                               Footing footing);

/// Those of `layers` on which more than 64 actors overlap `box`. The actors of such a pile pass
/// through each other, as parting them one by one would cost the square of their number.
[[nodiscard]] Layers piled_layers(const BoxIndex& actors, const Rect& box, Layers layers);

/// A crushed actor stays in the solids that trap it, and its move ignores them. These stand in for
/// them, so that it goes no deeper: each is a thin surface against the side that it would lead
/// with.
class CrusherFaces {
public:
    void find(const CollisionWorld& world, const Body& actor);
    [[nodiscard]] std::span<const Obstacle> list() const { return std::span(faces_).first(count_); }

private:
    std::array<Obstacle, directions.size()> faces_;
    std::size_t count_ = 0;
};

} // namespace scree::detail
