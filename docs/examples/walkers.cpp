// Three enemies of a Terraria-like go for the player: over a wall, in hops, and across a pond.

#include <scree/scree.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>

namespace {

constexpr const char* land = R"(
    ..............................
    ..............................
    ..............................
    ..............................
    .....#........................
    .....#........................
    ##################..........##
    ##################..........##
    ##################..........##
    ##############################
)";
constexpr scree::CellRect pond{.first = {18, 6}, .width = 10, .height = 3};
constexpr std::uint8_t water = 1;
constexpr float ground = 96;

constexpr scree::AgentKindDef zombie{
    .size = {12, 28}, .footing = scree::Footing::down, .step_up = 8, .jump_speed = 300};
constexpr scree::AgentKindDef slime{.footing = scree::Footing::down, .speed = 30};
constexpr scree::AgentKindDef swimmer{
    .footing = scree::Footing::down, .density = 0.5F, .jump_speed = 250};

void hop(scree::World& world, scree::BodyId id) {
    if (world.agent(id).value().on_floor) {
        world.push_agents(std::array{id}, std::array{scree::Vec2{0, -250}});
    }
}

/// How far up and down an agent's center has been.
struct Trail {
    scree::BodyId id;
    float top = scree::forever;
    float bottom = -scree::forever;
};

} // namespace

int main() {
    scree::World world(scree::TileMap::from_text(land, {16, 16}));
    world.set_material(water, {.density = 1, .drag = 3});
    world.fill_tiles(pond, scree::Tile{}.with_tag(water));

    const scree::Vec2 player{200, ground - 14};
    const scree::GoalId goal = world.add_goal({.center = player});
    const auto add = [&](const scree::AgentKindDef& def, scree::Vec2 center) {
        return Trail{
            world.add_agent({.center = center, .kind = world.add_agent_kind(def), .goal = goal})};
    };
    std::array trails{add(zombie, {20, ground - 14}), add(slime, {110, ground - 6}),
                      add(swimmer, {430, ground})};

    for (int frame = 0; frame < 900; ++frame) {
        if (frame % 60 == 30) {
            hop(world, trails[1].id);
        }
        world.step(1.0F / 60);
        for (Trail& trail : trails) {
            const float y = world.agent(trail.id).value().center.y;
            trail.top = std::min(trail.top, y);
            trail.bottom = std::max(trail.bottom, y);
        }
    }

    bool arrived = true;
    for (const Trail& trail : trails) {
        const float x = world.agent(trail.id).value().center.x;
        std::printf("at x = %.0f, after y from %.0f to %.0f\n", static_cast<double>(x),
                    static_cast<double>(trail.top), static_cast<double>(trail.bottom));
        arrived = arrived && std::abs(x - player.x) < 24;
    }
    const bool hopped = trails[1].top < ground - 30;
    const bool floated = trails[2].bottom < ground + 16;
    return arrived && hopped && floated ? 0 : 1;
}
