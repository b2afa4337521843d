#pragma once

#include <scree/geometry.hpp>

#include <optional>

namespace scree {

/// The physics of the tiles with one tag. The default is a plain wall, or plain air. `drag` is at
/// most 10^6, and `density`, `flow` and `surface_speed` at most 10^12. For tag 0, `density`, `drag`
/// and `flow` also hold outside the map.
struct MaterialDef {
    /// A filled tile stops only what is on these layers. Only `all_layers` stops layers of 0 too.
    Layers blocks = all_layers;
    /// The rest applies to the free items and the agents on these layers, and never to layers of 0.
    Layers affects = all_layers;

    // On its surface. An item on two tiles has the surface of the one under most of it.
    /// Replaces the kind's, like `bounce`. Under 1 it lessens a walker's acceleration.
    std::optional<float> friction{};
    std::optional<float> bounce{};
    /// Carries what lies on it along x: a belt. It gives no grip, so an uphill belt needs a
    /// `friction` of 1 for slippery items. It acts once a substep, so a fast belt can take its load
    /// over a short gap.
    float surface_speed = 0;

    // With the center in its cell, filled or not, at the start of a substep. So a very fast item
    // can cross a thin sheet of water unslowed, and what floats feels the current but not the wind.
    /// Gravity is scaled by 1 - this / ItemKindDef::density. A lighter item bobs, and sleeps with
    /// its center on the surface until the water level changes.
    float density = 0;
    float drag = 0; ///< Velocity nears `flow` as exp(-drag * seconds).
    /// Needs `drag`. It pushes a still item by drag * flow. An item with a `friction` of 1 stays on
    /// its floor until that exceeds the gravity that it feels, and a floating one rises through a
    /// waterfall until that exceeds its buoyancy. A current takes its load round a bend if the flow
    /// turns with the channel.
    Vec2 flow{};

    /// Ends an item as `destroyed`, at any speed: at the first touch if the tile stops it, and
    /// otherwise once its box is inside. A shot gives no ItemHit for that tile.
    bool destroys = false;

    friend constexpr bool operator==(const MaterialDef&, const MaterialDef&) = default;
};

} // namespace scree
