#pragma once

#include "collision/collision_world.hpp"

#include <optional>

namespace scree::detail {

/// `first_hazard`, where some material destroys items on those layers.
[[nodiscard]] std::optional<double> search_hazards(const CollisionWorld& world, Layers layers,
                                                   const Rect& box, Offset motion, double until);

/// The fraction of a motion, up to `until`, at which an item on those layers first meets a tile
/// that destroys it. That is when it touches a face of one that stops it, or overlaps any other.
[[nodiscard]] inline std::optional<double> first_hazard(const CollisionWorld& world, Layers layers,
                                                        const Rect& box, Offset motion = {},
                                                        double until = 1) {
    return (world.tiles().materials().hazard_layers() & layers) != 0
               ? search_hazards(world, layers, box, motion, until)
               : std::nullopt;
}

} // namespace scree::detail
