#pragma once

#include "agents/flow_field.hpp"

namespace scree::detail {

/// Adds `in_sight_way` at the nodes from which a block can go straight to the middle of `source`,
/// past the scratch's walls.
void mark_sight(const Rect& source, FieldScratch& scratch, NodeBytes& ways);

} // namespace scree::detail
