#pragma once

// The C API stands beside World and not on top of it: it makes the same checks and forwards to the
// same Simulation, so bad input needs no exception.

#include "simulation.hpp"

#include <scree/scree.h>

#include <vector>

struct scree_world {
    scree::detail::Simulation simulation;

    // The caller's arrays in their C++ form. They are kept so that a warm call does not allocate.
    std::vector<scree::ItemDef> item_defs{};
    std::vector<scree::AgentDef> agent_defs{};
    std::vector<scree::Tile> tiles{};
};

struct scree_snapshot {
    scree::detail::SnapshotData data;
};
