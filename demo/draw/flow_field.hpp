#pragma once

#include "draw/view.hpp"

#include <vector>

namespace demo {

struct FlowArrow {
    Vec2 center;
    Vec2 direction; ///< Of length 1, or zero where an agent would stand still.
};

/// The way that scree sends a small agent from the middle of every `stride`th free cell of `area`,
/// round the world's tiles and the solids on `door_layer`.
[[nodiscard]] std::vector<FlowArrow>
sample_flow_field(const scree::World& world, const scree::GoalDef& goal, Box area, int stride);

/// For the debug view.
void draw_flow_field(const View& view, const scree::GoalDef& goal);

} // namespace demo
