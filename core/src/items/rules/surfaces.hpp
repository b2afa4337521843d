#pragma once

#include "collision/collision_view.hpp"
#include "collision/support.hpp"
#include "collision/sweep.hpp"
#include "items/rules/kind.hpp"

#include <optional>

namespace scree::detail {

/// What holds an item up may be this many subpixels away, by the rounding of a slope's line.
inline constexpr std::int32_t support_reach = 3;

/// The material of an obstacle, if it has a surface for the view's own layers.
[[nodiscard]] MaterialIndex surface_of(const CollisionView& view, const Obstacle& obstacle);

/// That of what is under most of the side of `box` which has just made a hit.
[[nodiscard]] MaterialIndex surface_met(const CollisionView& view, const Rect& box,
                                        const SweepHit& hit);

[[nodiscard]] float friction_of(const CollisionView& view, const Kind& kind, MaterialIndex surface);

/// In subpixels.
[[nodiscard]] std::int32_t belt_travel(const Lattice& lattice, float speed, double seconds);

/// A moving surface that supports an item.
struct Belt {
    Support::Surface surface;
    MaterialIndex material;
    float speed;

    [[nodiscard]] static std::optional<Belt> under(const CollisionView& view, const Kind& kind,
                                                   const Rect& box);

    /// Where it takes `box`, over slopes and as far as a wall or an oncoming belt allows.
    [[nodiscard]] Rect carry(const CollisionView& view, const Rect& box, std::int64_t dx) const;

    /// The same for as far as it runs in that time.
    [[nodiscard]] Rect carry_for(const CollisionView& view, const Rect& box, double seconds) const;

private:
    [[nodiscard]] Rect follow_floor(const CollisionView& view, Rect box, std::int64_t dx) const;
};

} // namespace scree::detail
