#pragma once

// The names of fields and enumerators. One list serves a C++ struct and its twin in C. A field that
// is missing here fails the replay in JavaScript or C#, which find theirs by reflection.

#include <nlohmann/json.hpp>
#include <scree/scree.h>
#include <scree/scree.hpp>

#include <array>
#include <concepts>
#include <type_traits>

namespace scree::replay {

/// An optional field of a C struct.
template <class Flag, class Value> struct Flagged {
    Flag& is_set;
    Value& value;
};
template <class Flag, class Value> Flagged(Flag&, Value&) -> Flagged<Flag, Value>;

template <class Struct, class... Twins>
concept OneOf = (std::same_as<std::remove_const_t<Struct>, Twins> || ...);

template <class Struct> constexpr bool is_definition = false;

#define SCREE_FIELD(name)                                                                          \
    if constexpr (requires { whole.has_##name; }) {                                                \
        visit(#name, Flagged{whole.has_##name, whole.name});                                       \
    } else {                                                                                       \
        visit(#name, whole.name);                                                                  \
    }
#define SCREE_STRUCT(Cpp, c, ...)                                                                  \
    template <OneOf<Cpp, scree_##c> Struct> void for_each_field(Struct& whole, auto visit) {       \
        NLOHMANN_JSON_PASTE(SCREE_FIELD, __VA_ARGS__)                                              \
    }
#define SCREE_DEFINITION(Cpp, c, ...)                                                              \
    SCREE_STRUCT(Cpp, c, __VA_ARGS__)                                                              \
    template <> inline constexpr bool is_definition<Cpp> = true;                                   \
    inline void set_defaults(scree_##c& def) {                                                     \
        scree_##c##_init(&def, sizeof def);                                                        \
    }

// clang-format off
SCREE_STRUCT(Vec2, vec2, x, y)
SCREE_STRUCT(Box, box, position, size)
SCREE_STRUCT(Cell, cell, column, row)
SCREE_STRUCT(CellRect, cell_rect, first, width, height)
SCREE_STRUCT(Hit, hit, fraction, normal, point)
SCREE_STRUCT(scree_tile, tile, shape, tag, left_height, right_height) // C++ has no fields in it.
SCREE_STRUCT(ItemState, item_state, center, velocity, kind, asleep, user_data, chasing)
SCREE_STRUCT(ItemEvent, item_event, type, kind, item, user_data, center, magnet)
SCREE_STRUCT(ItemHit, item_hit, item, kind, user_data, center, velocity, normal, body, cell,
    body_user_data)
SCREE_STRUCT(Contact, contact, fraction, normal, point, tile, cell, body)
SCREE_STRUCT(MoveResult, move_result, box, on_floor, on_ceiling, on_left_wall, on_right_wall,
    crushed, floor, contacts)
SCREE_STRUCT(BodyPlace, body_place, position, on_floor, on_ceiling, on_left_wall, on_right_wall)
SCREE_STRUCT(BodyEvent, body_event, type, body, other)
SCREE_STRUCT(CastHit, cast_hit, fraction, normal, point, body, cell)
SCREE_STRUCT(AgentState, agent_state, center, velocity, kind, on_floor, on_ceiling, on_left_wall,
    on_right_wall, goal, heading, user_data)

SCREE_DEFINITION(WorldDef, world_def, gravity, isa, threads)
SCREE_DEFINITION(MaterialDef, material_def, blocks, affects, friction, bounce, surface_speed,
    density, drag, flow, destroys)
SCREE_DEFINITION(ItemKindDef, item_kind_def, size, gravity_scale, max_fall_speed, bounce, friction,
    drag, lifetime, pickup_delay, layers, hits, pierce, on_terrain, density, acceleration,
    max_speed, turn_rate, homing_range, bounces_off_bodies, rehit_after, collides_with, ghost)
SCREE_DEFINITION(ItemDef, item_def, center, velocity, kind, user_data)
SCREE_DEFINITION(ItemColumns, item_columns, centers, velocities, kinds, ids, user_data)
SCREE_DEFINITION(BlastOptions, blast_options, layers, in_sight)
SCREE_DEFINITION(MagnetDef, magnet_def, center, pull_range, pickup_range, speed, release_range,
    attracts, collects)
SCREE_DEFINITION(BodyDef, body_def, box, type, layers, collides_with, user_data, footing, swept)
SCREE_DEFINITION(MoveOptions, move_options, method, response, floor_snap, step_up, corner_nudge,
    drop_through, ignore_one_way, pushes, max_slope)
SCREE_DEFINITION(Filter, filter, layers, ignore, tiles, one_way, sensors, own_layers)
SCREE_DEFINITION(BodyColumns, body_columns, centers, velocities, ids, kinds, user_data, tags)
SCREE_DEFINITION(Reach, reach, center, range, in_sight)
SCREE_DEFINITION(AgentKindDef, agent_kind_def, size, footing, speed, acceleration, layers,
    collides_with, crowds_with, ghost, mass, stop_range, gravity_scale, max_fall_speed, density,
    step_up, jump_speed, turns_at_ledges)
SCREE_DEFINITION(AgentDef, agent_def, center, velocity, kind, goal, heading, user_data)
SCREE_DEFINITION(GoalDef, goal_def, center, path_range)

template <class Enum> constexpr std::nullptr_t names{};
template <> inline constexpr std::array names<Tile::Shape>{"empty", "solid", "one_way", "floor",
    "ceiling", "one_way_bottom", "one_way_left", "one_way_right"};
template <> inline constexpr std::array names<Isa>{"scalar"}; // No other is on every platform.
template <> inline constexpr std::array names<Impact>{"ignore", "report", "end", "stick"};
template <> inline constexpr std::array names<ItemEvent::Type>{"collected", "arrived", "expired",
    "buried", "left_map", "hit", "destroyed"};
template <> inline constexpr std::array names<BodyType>{"actor", "solid", "one_way", "sensor"};
template <> inline constexpr std::array names<Footing>{"down", "up", "none"};
template <> inline constexpr std::array names<Method>{"sweep", "push_out", "cancel"};
template <> inline constexpr std::array names<Response>{"slide", "stop"};
template <> inline constexpr std::array names<BodyEvent::Type>{"crushed", "entered", "exited"};
// clang-format on

} // namespace scree::replay
