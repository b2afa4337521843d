#include "draw/flow_field.hpp"

#include "materials.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace demo {

// A flow field is private to its world. So this asks it as a game could: it puts agents that ignore
// each other into a copy of the terrain, and sees which way they set off.
std::vector<FlowArrow> sample_flow_field(const scree::World& world, const scree::GoalDef& goal,
                                         Box area, int stride) {
    scree::World copy(world.tiles(), {.gravity = {}});
    world.for_each_body(world.extent(),
                        [&](scree::BodyId door) { copy.add_body(world.body(door).value()); },
                        {.layers = door_layer});
    scree::AgentDef probe{
        .kind = copy.add_agent_kind({.acceleration = scree::forever, .crowds_with = 0}),
        .goal = copy.add_goal(goal)};

    const scree::TileMap& tiles = world.tiles();
    const scree::CellRect cells = scenes::cells_on_map(tiles, area);
    const scree::Cell end = cells.first + scree::Cell{cells.width, cells.height};
    std::vector<scree::AgentDef> probes;
    for (int row = cells.first.row / stride * stride; row < end.row; row += stride) {
        for (int column = cells.first.column / stride * stride; column < end.column;
             column += stride) {
            if (const Box cell = tiles.box_of(scree::Cell{column, row}); copy.is_free(cell)) {
                probe.center = cell.center();
                probes.push_back(probe);
            }
        }
    }
    std::vector<scree::BodyId> ids(probes.size());
    copy.add_agents(probes, ids);
    copy.step(scenes::dt);

    std::vector<FlowArrow> arrows(ids.size());
    for (std::size_t index = 0; index < ids.size(); ++index) {
        arrows[index] = {probes[index].center,
                         copy.agent(ids[index]).value().velocity.with_length(1)};
    }
    return arrows;
}

void draw_flow_field(const View& view, const scree::GoalDef& goal) {
    constexpr float least_spacing = 15; // In pixels.
    const float cell_pixels = tile_side * view.camera.zoom;
    const float stride = std::ceil(least_spacing / cell_pixels);
    view.canvas.rect(view.camera.screen, fade(palette::ink, 0.45F));
    for (const FlowArrow& arrow :
         sample_flow_field(view.world, goal, view.camera.area(), static_cast<int>(stride))) {
        const Vec2 center = view.camera.to_screen(arrow.center);
        const Vec2 along = arrow.direction * (0.4F * stride * cell_pixels);
        const Vec2 across = Vec2{-along.y, along.x} * 0.45F;
        view.canvas.line(center - along, center, flow_color);
        view.canvas.quad({center + across, center + along, center - across, center}, flow_color);
    }
}

} // namespace demo
