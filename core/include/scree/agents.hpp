#pragma once

#include <scree/bodies.hpp>
#include <scree/geometry.hpp>
#include <scree/ids.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace scree {

/// What a group of agents shares. An *agent* is an actor that World::step moves. Lengths are in the
/// map's units and times in seconds, and no speed is over 10^9 unless it may be `forever`.
struct AgentKindDef {
    Vec2 size{12, 12}; ///< At most 8 tiles a side.
    /// With none it is seen from above, or flies. Otherwise it falls, and is steered along x only.
    Footing footing = Footing::none;
    float speed = 60;
    float acceleration = 600; ///< How fast its velocity nears the wanted one. May be `forever`.
    Layers layers = 1;
    /// The platforms and plain actors that stop it. It gives way to such an actor that walks into
    /// it.
    Layers collides_with = all_layers;
    /// Two are kept apart if each names a layer of the other, and each slows down as others press
    /// it from ahead. Walls always win. To keep passages open, one that follows a path shoves aside
    /// those that cannot reach their goal, and passes through those that come head-on along a path.
    Layers crowds_with = all_layers;
    bool ghost = false; ///< It passes through tiles.
    /// None means its area. The lighter gives way more, and `forever` never does.
    std::optional<float> mass{};
    float stop_range = 0; ///< It stops with its center this near to its goal, even through a wall.

    // The rest need a footing. A walker follows slopes down, and is crowded along x only. To drop
    // it through a one-way floor, call World::move_body with `drop_through`.
    float gravity_scale = 1;      ///< One that hangs falls upwards, whatever the sign.
    float max_fall_speed = 600;   ///< May be `forever`.
    float density = 2;            ///< It floats in a MaterialDef of greater density.
    float step_up = 0;            ///< It climbs a ledge this high.
    float jump_speed = 0;         ///< It jumps when a wall stops it.
    bool turns_at_ledges = false; ///< With a goal, it waits at them.

    friend constexpr bool operator==(const AgentKindDef&, const AgentKindDef&) = default;
};

/// One that is added inside a wall comes out if a free place is within its own size.
struct AgentDef {
    Vec2 center{};
    Vec2 velocity{};    ///< Units a second.
    AgentKindId kind{}; ///< None means a default AgentKindDef, cut to 8 tiles a side.
    GoalId goal{};
    Vec2 heading{}; ///< With no goal it wants this, cut to a length of 1, times its kind's speed.
    std::uint64_t user_data = 0;

    friend constexpr bool operator==(const AgentDef&, const AgentDef&) = default;
};

/// The four flags tell what it touched where its last move ended.
struct AgentState {
    Vec2 center{};
    Vec2 velocity{};
    AgentKindId kind{};
    GoalId goal{};
    Vec2 heading{};
    std::uint64_t user_data = 0;
    bool on_floor = false;
    bool on_ceiling = false;
    bool on_left_wall = false;
    bool on_right_wall = false;

    friend constexpr bool operator==(const AgentState&, const AgentState&) = default;
};

/// A place that agents head for. They go straight if it is in plain sight, or if they are ghosts.
///
/// A slope, a part-filled tile or a platform that stops an agent closes each cell that it overlaps.
/// One-way surfaces count one way, and MaterialDef::blocks by the agent's layers. An agent that
/// cannot fit at the goal heads for the nearest place within 8 cells where it does.
struct GoalDef {
    Vec2 center{};
    /// Agents this near find a way round walls, within that circle. It is at most 16,000 tiles or
    /// 2048 units, whichever is more. The square round it may cover at most 2^24 cells of the map.
    /// At 0 no paths are made.
    float path_range = 2048;

    friend constexpr bool operator==(const GoalDef&, const GoalDef&) = default;
};

/// The game's own arrays, for World::read_bodies and World::find_bodies to fill. An empty span is
/// left out. A body that is no agent has no velocity and no kind.
struct BodyColumns {
    std::span<Vec2> centers{};
    std::span<Vec2> velocities{};
    std::span<BodyId> ids{};
    std::span<AgentKindId> kinds{};
    std::span<std::uint64_t> user_data{};
    std::span<std::uint8_t> tags{}; ///< Of the cell at its center.
};

/// Where World::find_bodies looks.
struct Reach {
    Vec2 center{};
    float range = 0;       ///< To the nearest point of a box. Inclusive, and may be `forever`.
    bool in_sight = false; ///< Leaves out the bodies whose center a tile or a solid hides.

    friend constexpr bool operator==(const Reach&, const Reach&) = default;
};

} // namespace scree
