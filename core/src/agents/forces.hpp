#pragma once

#include "agents/agent_kinds.hpp"
#include "base/exp_log.hpp"
#include "kernels/agent_kernels.hpp"

#include <array>
#include <cstddef>

namespace scree::detail {

/// What the materials do to agents in one substep. Its calls are safe side by side.
class MaterialForces {
public:
    MaterialForces(const CollisionWorld& world, const AgentKinds& kinds, Vec2 gravity,
                   float seconds);

    /// False only if none acts on any agent.
    [[nodiscard]] bool act() const { return media_ != 0 || surfaces_ != 0; }

    /// For a batch of the store's agents, before they are steered.
    void find(std::size_t first, std::size_t count, Forces& forces) const;
    /// After that. One that floats would bob for ever at the surface, so the surface catches it.
    void catch_floaters(std::size_t first, std::size_t count, const Forces& forces,
                        const AgentColumns& agents, ActorLanes& actors) const;

private:
    [[nodiscard]] MaterialIndex medium_at(Point center, const AgentKindDef& kind) const;
    [[nodiscard]] MaterialIndex surface_under(std::size_t index, const AgentKind& kind) const;

    const CollisionWorld* world_;
    const AgentKinds* kinds_;
    Vec2 gravity_;
    float seconds_;
    Layers media_; ///< The agents' layers on which some medium acts, like the next.
    Layers surfaces_;
    std::array<Decay, no_material> decays_; ///< Of the media, by tag.
};

} // namespace scree::detail
