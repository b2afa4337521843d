#pragma once

#include "agents/agent_kinds.hpp"
#include "agents/forces.hpp"
#include "agents/paths.hpp"
#include "agents/stand_ins.hpp"
#include "bodies/move/crowd.hpp"
#include "bodies/move/general_move.hpp"

#include <cstddef>

namespace scree::detail {

/// What all the batches of one substep share.
struct AgentSubstep {
    AgentStore* agents;
    BodyStore* bodies;
    const AgentKinds* kinds;
    const Paths* paths;
    const Crowd* crowd;
    const StandIns* stand_ins;
    const MaterialForces* forces;
    AgentJob job;
    ActorJob sweep;
    AgentStore::Column next; ///< Takes the new corners.
    // Of any kind that has agents.
    Layers collides_with;
    std::int32_t flags;
};

/// Pushes, steers and sweeps up to `actor_lanes` agents. It reads the others only where the substep
/// found them, so batches may run in any order, and side by side. Returns the furthest that one
/// has gone on either axis.
[[nodiscard]] float move_agents(const AgentSubstep& substep, std::size_t first, std::size_t count,
                                MoveScratch& scratch);

} // namespace scree::detail
