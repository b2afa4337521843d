#pragma once

// The interface of the kernels that steer agents. The rules of kernels.hpp hold here.

#include "kernels/crowd_kernels.hpp"
#include "kernels/sweep_kernels.hpp"
#include "kernels/ways.hpp"

#include <cstddef>
#include <cstdint>

namespace scree::detail {

static_assert(push_lanes == actor_lanes, "a batch of agents is pushed and swept whole");

inline constexpr float top_agent_speed = 1e9F;
/// No substep takes an agent further on either axis, in tiles.
inline constexpr float longest_agent_move = 32;

/// An agent's status has these bits, and above them the number of its route: zero with no goal.
inline constexpr std::int32_t floor_status = 1;
inline constexpr std::int32_t ceiling_status = 2;
inline constexpr std::int32_t left_wall_status = 4;
inline constexpr std::int32_t right_wall_status = 8;
inline constexpr std::int32_t touch_status = 15;
inline constexpr std::int32_t jumped_status = 16; ///< At the wall that it still touches.
inline constexpr int route_shift = 8;

/// In `AgentTraits::flags`, beside those of ActorLanes.
inline constexpr std::int32_t steps_flag = 16;
inline constexpr std::int32_t turns_at_ledges_flag = 32;

/// A kind, as the kernels read it. Its sizes are in subpixels, and all its numbers are finite.
struct AgentTraits {
    float width;
    float height;
    float speed;
    float acceleration;
    float stop_range;
    float gravity_scale;
    float max_fall_speed;
    float jump_speed;
    std::int32_t flags;
    std::int32_t layers;
};

/// What all the agents of a substep share.
struct AgentJob {
    RepelJob crowd;
    const AgentTraits* traits;
    std::size_t kind_count;
    std::size_t only_kind; ///< That all the agents have, or `kind_count`.
    float per_unit_x;      ///< Subpixels.
    float per_unit_y;
    float per_second; ///< Substeps.
    float seconds;
    float gravity_x;
    float gravity_y;
    std::int32_t tile_x;
    std::int32_t tile_y;
    Area map;
    Area world;
    // Whether the PushSums and the Forces are written.
    bool has_crowd;
    bool has_forces;
};

/// A batch of agents in their store. Floats are kept as their bits.
struct AgentColumns {
    const std::int32_t* x;
    const std::int32_t* y;
    const std::int32_t* kind;
    std::int32_t* status;
    std::int32_t* velocity_x;
    std::int32_t* velocity_y;
    std::int32_t* heading_x;
    const std::int32_t* heading_y;
    std::int32_t* next_x;
    std::int32_t* next_y;
};

/// What leads those that have a goal.
struct alignas(64) Ways {
    std::int32_t to_x[actor_lanes]; ///< From the center straight to the goal, in subpixels.
    std::int32_t to_y[actor_lanes];
    std::int32_t way[actor_lanes];
};

/// What the materials do to each.
struct alignas(64) Forces {
    float drift[actor_lanes]; ///< The share of its wanted velocity that the flow takes over.
    float flow_x[actor_lanes];
    float flow_y[actor_lanes];
    float decay[actor_lanes];  ///< What drag leaves of a difference in velocity.
    float weight[actor_lanes]; ///< The share of gravity that acts.
    float grip[actor_lanes];   ///< The greatest acceleration that its floor allows.
    float belt[actor_lanes];   ///< Its floor's speed.
};

struct alignas(64) AgentLanes {
    PushSums sums;
    Ways ways;
    Forces forces;
    float facing[actor_lanes]; ///< Its sign is that of the velocity that it wants along x.
};

/// In `ActorLanes::flags`: the surface of a medium holds it up, so it can jump.
inline constexpr std::int32_t afloat_flag = 64;

/// Agents' centers, now and before the last step.
struct alignas(64) CenterLanes {
    std::int32_t x[actor_lanes];
    std::int32_t y[actor_lanes];
    std::int32_t previous_x[actor_lanes];
    std::int32_t previous_y[actor_lanes];
};

struct PickJob {
    GridBoxes boxes;
    const std::int32_t* previous_x;
    const std::int32_t* previous_y;
    Area area;
    std::int32_t layers;
};

struct AgentKernels {
    /// Writes the centers of up to `actor_lanes` entries from `first` on, and lists the lanes of
    /// those on the layers that overlap the area.
    std::size_t (*pick_agents)(const PickJob& job, std::size_t first, std::size_t count,
                               CenterLanes& centers, LaneList& picked);

    /// Changes the velocities, and writes the moves into `actors`, in subpixels.
    void (*steer_agents)(const AgentJob& job, const AgentColumns& agents, std::size_t count,
                         AgentLanes& lanes, ActorLanes& actors);

    /// Takes the results of those moves. Returns the furthest that one has gone on either axis.
    float (*settle_agents)(const AgentJob& job, const AgentColumns& agents, std::size_t count,
                           const AgentLanes& lanes, const ActorLanes& actors);
};

} // namespace scree::detail
