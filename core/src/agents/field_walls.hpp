#pragma once

#include "agents/flow_field.hpp"

namespace scree::detail {

/// Writes into cleared bytes what is in the way at each node: `blocked_way`, or the ways by which
/// a one-way surface keeps agents from entering it. Returns whether it may have written any of
/// those. The last nodes, whose blocks stick out, mean nothing.
bool mark_walls(const CollisionWorld& world, const FieldKey& key, NodeBytes& walls);

} // namespace scree::detail
