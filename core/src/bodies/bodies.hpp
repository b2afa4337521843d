#pragma once

#include "bodies/actor_mover.hpp"
#include "bodies/body_events.hpp"
#include "bodies/body_store.hpp"
#include "bodies/platform_mover.hpp"

namespace scree::detail {

/// The body half of World.
struct Bodies {
    Bodies(Terrain& terrain, const Kernels& kernels) : store(terrain, kernels) {}

    /// After this, no move allocates, even with one more body.
    void reserve_moves() {
        actors.reserve(store.registry.slots().size() + 1);
        platforms.reserve(store.registry.slots().size() + 1);
    }

    BodyStore store;
    ActorMover actors;
    PlatformMover platforms;
    BodyEvents events;
};

} // namespace scree::detail
