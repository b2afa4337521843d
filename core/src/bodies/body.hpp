#pragma once

#include "collision/collision_view.hpp"
#include "collision/obstacle.hpp"

#include <scree/bodies.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace scree::detail {

[[nodiscard]] constexpr std::optional<Direction> down_of(Footing footing) {
    return footing == Footing::none
               ? std::nullopt
               : std::optional(footing == Footing::up ? Direction::up : Direction::down);
}

/// The side that `on_floor` names.
[[nodiscard]] constexpr Direction floor_side(Footing footing) {
    return footing == Footing::up ? Direction::up : Direction::down;
}

/// Ids, and zero where there is none. So many one-way bodies can be dropped through at once.
using PassedBodies = std::array<std::uint64_t, 4>;

/// What most moves do not need of a body.
struct BodyDetails {
    /// The one-way bodies that an actor is dropping through. A sinking one would catch it again.
    PassedBodies passed{};
    std::uint64_t crushed_through = 0; ///< The actor that the crusher presses against it.
    Vec2 remainder{}; ///< The parts of a subpixel that the moves of a platform or sensor have left.
    std::uint32_t last_move = 0; ///< In which it could carry, on the store's clock of moves.
    std::int32_t last_dy = 0;    ///< Of a platform, in that move.
};

/// One cache line.
struct alignas(64) Body {
    Rect rect{};
    std::uint64_t id = 0;
    Vec2 size{}; ///< As the game gave it.
    Layers layers = 0;
    Layers collides_with = 0;
    std::uint8_t type_bits = 0;
    std::uint8_t footing_bits = 0;
    bool exact_size = true; ///< `size` is a whole number of subpixels.
    bool swept : 1 = false;
    bool just_crushed : 1 = false;    ///< Since the last step.
    bool is_dropping : 1 = false;     ///< It has `BodyDetails::passed` bodies.
    bool ignores_one_way : 1 = false; ///< Its last move did, so no one-way body catches it.
    bool is_off_carrier : 1 = false;  ///< Another body has come between it and its carrier.
    /// It stands in for an agent, and has no slot, no details and no place in an index.
    bool is_agent : 1 = false;
    bool is_ghost : 1 = false;
    std::uint32_t carrier_since = 0; ///< On the store's clock of moves.
    std::uint64_t carrier = 0;
    std::uint64_t crusher = 0; ///< The solid that trapped it, until a step finds it free again.

    [[nodiscard]] BodyType type() const { return static_cast<BodyType>(type_bits); }
    [[nodiscard]] Footing footing() const { return static_cast<Footing>(footing_bits); }
    [[nodiscard]] bool is_swept_sensor() const { return swept && type() == BodyType::sensor; }
    [[nodiscard]] bool is_platform() const {
        return type() == BodyType::solid || type() == BodyType::one_way;
    }
    [[nodiscard]] Obstacle obstacle() const {
        return Obstacle::of_body(
            rect, id, type() == BodyType::one_way ? ObstacleShape::one_way : ObstacleShape::box);
    }

    /// What stops it, as an actor.
    [[nodiscard]] CollisionFilter filter() const {
        return {.layers = collides_with,
                .own_layers = layers,
                .ignore = id,
                .tiles = !is_ghost,
                .actors = true};
    }
};

} // namespace scree::detail
