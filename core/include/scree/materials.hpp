#pragma once

#include <scree/geometry.hpp>

#include <optional>

namespace scree {

/// The physics of the tiles with one tag. The default is a plain wall, or plain air.
struct MaterialDef {
    /// A filled tile stops only what is on these layers. `all_layers` stops layers of 0 too.
    Layers blocks = all_layers;
    /// The rest applies to the free items and the agents on these layers.
    Layers affects = all_layers;

    // On its surface.
    std::optional<float> friction{}; ///< Replaces the kind's, like `bounce`.
    std::optional<float> bounce{};
    float surface_speed = 0; ///< Carries what lies on it along x: a belt.

    // With the center in its cell, filled or not.
    float density = 0; ///< Gravity is scaled by 1 - this / ItemKindDef::density.
    float drag = 0;    ///< Velocity nears `flow` as exp(-drag * seconds).
    Vec2 flow{};

    bool destroys = false; ///< Ends an item that touches it or enters it, as `destroyed`.

    friend constexpr bool operator==(const MaterialDef&, const MaterialDef&) = default;
};

} // namespace scree
