#pragma once

// Definitions, from C++ to C and back. Their defaults are those of C++.

#include "call.hpp"
#include "values.hpp"

#include <cstddef>
#include <scree/world.hpp>
#include <string>
#include <string_view>

namespace scree::c {

inline scree_world_def to_c(const WorldDef& def) {
    return {.struct_size = sizeof(scree_world_def),
            .gravity = to_c(def.gravity),
            .has_isa = to_c(def.isa.has_value()),
            .isa = to_c(def.isa.value_or(Isa{})),
            .padding = {},
            .threads = def.threads};
}
inline WorldDef to_cpp(const scree_world_def& def) {
    return {.gravity = to_cpp(def.gravity),
            .isa = def.has_isa != 0 ? std::optional(static_cast<Isa>(def.isa)) : std::nullopt,
            .threads = def.threads};
}

inline scree_material_def to_c(const MaterialDef& def) {
    return {.struct_size = sizeof(scree_material_def),
            .blocks = def.blocks,
            .affects = def.affects,
            .has_friction = to_c(def.friction.has_value()),
            .has_bounce = to_c(def.bounce.has_value()),
            .destroys = to_c(def.destroys),
            .padding = {},
            .friction = def.friction.value_or(0.0F),
            .bounce = def.bounce.value_or(0.0F),
            .surface_speed = def.surface_speed,
            .density = def.density,
            .drag = def.drag,
            .flow = to_c(def.flow)};
}
inline MaterialDef to_cpp(const scree_material_def& def) {
    return {.blocks = def.blocks,
            .affects = def.affects,
            .friction = def.has_friction != 0 ? std::optional(def.friction) : std::nullopt,
            .bounce = def.has_bounce != 0 ? std::optional(def.bounce) : std::nullopt,
            .surface_speed = def.surface_speed,
            .density = def.density,
            .drag = def.drag,
            .flow = to_cpp(def.flow),
            .destroys = def.destroys != 0};
}

inline scree_item_kind_def to_c(const ItemKindDef& def) {
    return {.struct_size = sizeof(scree_item_kind_def),
            .size = to_c(def.size),
            .gravity_scale = def.gravity_scale,
            .max_fall_speed = def.max_fall_speed,
            .bounce = def.bounce,
            .friction = def.friction,
            .drag = def.drag,
            .lifetime = def.lifetime,
            .pickup_delay = def.pickup_delay,
            .layers = def.layers,
            .hits = def.hits,
            .pierce = def.pierce,
            .on_terrain = to_c(def.on_terrain),
            .bounces_off_bodies = to_c(def.bounces_off_bodies),
            .ghost = to_c(def.ghost),
            .padding = {},
            .density = def.density,
            .acceleration = def.acceleration,
            .max_speed = def.max_speed,
            .turn_rate = def.turn_rate,
            .homing_range = def.homing_range,
            .rehit_after = def.rehit_after,
            .collides_with = def.collides_with};
}
inline ItemKindDef to_cpp(const scree_item_kind_def& def) {
    return {.size = to_cpp(def.size),
            .gravity_scale = def.gravity_scale,
            .max_fall_speed = def.max_fall_speed,
            .bounce = def.bounce,
            .friction = def.friction,
            .drag = def.drag,
            .lifetime = def.lifetime,
            .pickup_delay = def.pickup_delay,
            .layers = def.layers,
            .hits = def.hits,
            .pierce = def.pierce,
            .on_terrain = static_cast<Impact>(def.on_terrain),
            .density = def.density,
            .acceleration = def.acceleration,
            .max_speed = def.max_speed,
            .turn_rate = def.turn_rate,
            .homing_range = def.homing_range,
            .bounces_off_bodies = def.bounces_off_bodies != 0,
            .rehit_after = def.rehit_after,
            .collides_with = def.collides_with,
            .ghost = def.ghost != 0};
}

inline scree_blast_options to_c(const BlastOptions& options) {
    return {.struct_size = sizeof(scree_blast_options),
            .layers = options.layers,
            .in_sight = to_c(options.in_sight),
            .padding = {}};
}
inline BlastOptions to_cpp(const scree_blast_options& options) {
    return {.layers = options.layers, .in_sight = options.in_sight != 0};
}

inline scree_item_def to_c(const ItemDef& def) {
    return {.struct_size = sizeof(scree_item_def),
            .center = to_c(def.center),
            .velocity = to_c(def.velocity),
            .kind = to_c(def.kind),
            .user_data = def.user_data};
}
inline ItemDef to_cpp(const scree_item_def& def) {
    return {.center = to_cpp(def.center),
            .velocity = to_cpp(def.velocity),
            .kind = ItemKindId::from_bits(def.kind),
            .user_data = def.user_data};
}

inline scree_magnet_def to_c(const MagnetDef& def) {
    return {.struct_size = sizeof(scree_magnet_def),
            .center = to_c(def.center),
            .pull_range = def.pull_range,
            .pickup_range = def.pickup_range,
            .speed = def.speed,
            .release_range = def.release_range,
            .attracts = def.attracts,
            .collects = to_c(def.collects),
            .padding = {}};
}
inline MagnetDef to_cpp(const scree_magnet_def& def) {
    return {.center = to_cpp(def.center),
            .pull_range = def.pull_range,
            .pickup_range = def.pickup_range,
            .speed = def.speed,
            .release_range = def.release_range,
            .attracts = def.attracts,
            .collects = def.collects != 0};
}

inline scree_body_def to_c(const BodyDef& def) {
    return {.struct_size = sizeof(scree_body_def),
            .box = to_c(def.box),
            .type = to_c(def.type),
            .footing = to_c(def.footing),
            .swept = to_c(def.swept),
            .padding = {},
            .layers = def.layers,
            .collides_with = def.collides_with,
            .user_data = def.user_data};
}
inline BodyDef to_cpp(const scree_body_def& def) {
    return {.box = to_cpp(def.box),
            .type = static_cast<BodyType>(def.type),
            .layers = def.layers,
            .collides_with = def.collides_with,
            .user_data = def.user_data,
            .footing = static_cast<Footing>(def.footing),
            .swept = def.swept != 0};
}

inline scree_move_options to_c(const MoveOptions& options) {
    return {.struct_size = sizeof(scree_move_options),
            .method = to_c(options.method),
            .response = to_c(options.response),
            .drop_through = to_c(options.drop_through),
            .ignore_one_way = to_c(options.ignore_one_way),
            .floor_snap = options.floor_snap,
            .step_up = options.step_up,
            .corner_nudge = options.corner_nudge,
            .pushes = options.pushes,
            .max_slope = options.max_slope};
}
inline MoveOptions to_cpp(const scree_move_options& options) {
    return {.method = static_cast<Method>(options.method),
            .response = static_cast<Response>(options.response),
            .floor_snap = options.floor_snap,
            .step_up = options.step_up,
            .corner_nudge = options.corner_nudge,
            .drop_through = options.drop_through != 0,
            .ignore_one_way = options.ignore_one_way != 0,
            .pushes = options.pushes,
            .max_slope = options.max_slope};
}

inline scree_filter to_c(const Filter& filter) {
    return {.struct_size = sizeof(scree_filter),
            .layers = filter.layers,
            .ignore = to_c(filter.ignore),
            .tiles = to_c(filter.tiles),
            .one_way = to_c(filter.one_way),
            .sensors = to_c(filter.sensors),
            .padding = {},
            .own_layers = filter.own_layers};
}
inline Filter to_cpp(const scree_filter& filter) {
    return {.layers = filter.layers,
            .ignore = BodyId::from_bits(filter.ignore),
            .tiles = filter.tiles != 0,
            .one_way = filter.one_way != 0,
            .sensors = filter.sensors != 0,
            .own_layers = filter.own_layers};
}

inline scree_reach to_c(const Reach& reach) {
    return {.struct_size = sizeof(scree_reach),
            .center = to_c(reach.center),
            .range = reach.range,
            .in_sight = to_c(reach.in_sight),
            .padding = {}};
}
inline Reach to_cpp(const scree_reach& reach) {
    return {.center = to_cpp(reach.center), .range = reach.range, .in_sight = reach.in_sight != 0};
}

inline scree_agent_kind_def to_c(const AgentKindDef& def) {
    return {.struct_size = sizeof(scree_agent_kind_def),
            .size = to_c(def.size),
            .footing = to_c(def.footing),
            .ghost = to_c(def.ghost),
            .has_mass = to_c(def.mass.has_value()),
            .turns_at_ledges = to_c(def.turns_at_ledges),
            .speed = def.speed,
            .acceleration = def.acceleration,
            .layers = def.layers,
            .collides_with = def.collides_with,
            .crowds_with = def.crowds_with,
            .mass = def.mass.value_or(0.0F),
            .stop_range = def.stop_range,
            .gravity_scale = def.gravity_scale,
            .max_fall_speed = def.max_fall_speed,
            .density = def.density,
            .step_up = def.step_up,
            .jump_speed = def.jump_speed};
}
inline AgentKindDef to_cpp(const scree_agent_kind_def& def) {
    return {.size = to_cpp(def.size),
            .footing = static_cast<Footing>(def.footing),
            .speed = def.speed,
            .acceleration = def.acceleration,
            .layers = def.layers,
            .collides_with = def.collides_with,
            .crowds_with = def.crowds_with,
            .ghost = def.ghost != 0,
            .mass = def.has_mass != 0 ? std::optional(def.mass) : std::nullopt,
            .stop_range = def.stop_range,
            .gravity_scale = def.gravity_scale,
            .max_fall_speed = def.max_fall_speed,
            .density = def.density,
            .step_up = def.step_up,
            .jump_speed = def.jump_speed,
            .turns_at_ledges = def.turns_at_ledges != 0};
}

inline scree_agent_def to_c(const AgentDef& def) {
    return {.struct_size = sizeof(scree_agent_def),
            .center = to_c(def.center),
            .velocity = to_c(def.velocity),
            .kind = to_c(def.kind),
            .goal = to_c(def.goal),
            .heading = to_c(def.heading),
            .user_data = def.user_data};
}
inline AgentDef to_cpp(const scree_agent_def& def) {
    return {.center = to_cpp(def.center),
            .velocity = to_cpp(def.velocity),
            .kind = AgentKindId::from_bits(def.kind),
            .goal = GoalId::from_bits(def.goal),
            .heading = to_cpp(def.heading),
            .user_data = def.user_data};
}

inline scree_goal_def to_c(const GoalDef& def) {
    return {.struct_size = sizeof(scree_goal_def),
            .center = to_c(def.center),
            .path_range = def.path_range};
}
inline GoalDef to_cpp(const scree_goal_def& def) {
    return {.center = to_cpp(def.center), .path_range = def.path_range};
}

/// A definition carries its size, which shows a program that was built with another header.
template <class CDef> detail::Status check_struct_size(std::string_view name, std::size_t size) {
    if (size == sizeof(CDef)) [[likely]] {
        return {};
    }
    return detail::Status::failure("the size of " + std::string(name) + " is " +
                                   std::to_string(size) + ", but this library's is " +
                                   std::to_string(sizeof(CDef)) +
                                   ": make it with its _init function and sizeof (in C#, by new), "
                                   "and rebuild the program with this library's headers");
}

template <class CDef> scree_status init(CDef defaults, CDef* def, std::size_t size) {
    return call(SCREE_NEEDS(def), [&]() -> Outcome {
        SCREE_TRY(check_struct_size<CDef>("def", size));
        defaults.struct_size = sizeof(CDef);
        *def = defaults;
        return SCREE_OK;
    });
}

/// A null pointer leaves `def` as it is.
template <class CDef, class Def>
detail::Status read(std::string_view name, const CDef* from, Def& def) {
    if (from != nullptr) {
        SCREE_TRY(check_struct_size<CDef>(name, from->struct_size));
        def = to_cpp(*from);
    }
    return {};
}

template <class Def, class CDef> Outcome give_def(const std::optional<Def>& def, CDef* out) {
    SCREE_TRY(check_struct_size<CDef>("def", out->struct_size));
    if (def) {
        *out = to_c(*def);
    }
    return ok_or_none(def.has_value());
}

} // namespace scree::c
