#pragma once

#include "collision/collision_view.hpp"
#include "collision/obstacle.hpp"

#include <scree/bodies.hpp>

#include <cstdint>

namespace scree::detail {

/// One cache line.
struct alignas(64) Body {
    Rect rect{};
    std::uint64_t id = 0;
    Vec2 size{}; ///< As the game gave it.
    Layers layers = 0;
    Layers collides_with = 0;
    std::uint8_t type_bits = 0;
    bool exact_size = true;    ///< `size` is a whole number of subpixels.
    bool just_crushed = false; ///< Since the last step.
    std::uint32_t carried_frame = 0;
    std::uint64_t carrier = 0; ///< The platform that carried it sideways in `carried_frame`.
    std::uint64_t crusher = 0; ///< Set until a step finds it free again.

    [[nodiscard]] BodyType type() const { return static_cast<BodyType>(type_bits); }
    [[nodiscard]] bool is_platform() const {
        return type() == BodyType::solid || type() == BodyType::one_way;
    }
    [[nodiscard]] Obstacle obstacle() const {
        return Obstacle::of_body(
            rect, id, type() == BodyType::one_way ? ObstacleShape::one_way : ObstacleShape::box);
    }

    /// What stops it, as an actor.
    [[nodiscard]] CollisionFilter filter() const {
        return {.layers = collides_with, .ignore = id, .actors = true};
    }
};

} // namespace scree::detail
