// Agents on belts and ice, in water and wind, and at walls that stop only some.

#include "support/stage.hpp"

#include <array>

namespace scree::test {
namespace {

class AgentMaterials : public Stage {
protected:
    static constexpr AgentKindDef walker{.footing = Footing::down};
    static constexpr AgentKindDef exempt_walker{.footing = Footing::down, .layers = 2};

    void SetUp() override { load_room(); }

    void lay_floor(const MaterialDef& def) {
        set_material(1, def);
        fill({{1, 19}, 38, 1}, Tile::solid().with_tag(1));
    }

    /// From a height of 160 down.
    void flood(const MaterialDef& def) {
        set_material(1, def);
        fill({{1, 10}, 38, 9}, Tile{}.with_tag(1));
    }
};
INSTANTIATE_TEST_SUITE_P(Paced, AgentMaterials, testing::ValuesIn(paced_views()), view_name);

TEST_P(AgentMaterials, ABeltCarriesTheWalkersThatItAffects) {
    lay_floor({.affects = 1, .surface_speed = 40});
    const BodyId standing = add_agent({.center = {100, 298}}, walker);
    const BodyId against =
        add_agent({.center = {300, 298}, .velocity = {-60, 0}, .heading = {-1, 0}}, walker);
    const BodyId exempt = add_agent({.center = {400, 298}}, exempt_walker);
    const BodyId flying = add_agent({.center = {500, 298}});
    const BodyId jammed = add_agent({.center = {600, 298}}, walker);
    play(1);
    EXPECT_TRUE(is_near(agent(standing).center, {140, 298}, 0.15F + 40 * step_time()));
    EXPECT_TRUE(is_near(agent(against).center, {280, 298}, 0.15F + 40 * step_time()));
    EXPECT_TRUE(is_near(agent(exempt).center, {400, 298}, tolerance()));
    EXPECT_TRUE(is_near(agent(flying).center, {500, 298}, tolerance()));
    EXPECT_TRUE(is_near(agent(jammed).center, {618, 298}, tolerance()));
}

TEST(AgentsOnBelts, TurnAtALedgeAndWalkBackAgainstASlowerBelt) {
    World world(TileMap({{0, 0}, 20, 10}, {16, 16}));
    world.fill_tiles({{5, 5}, 10, 1}, Tile::solid().with_tag(1));
    world.set_material(1, {.surface_speed = 40});
    const BodyId id = world.add_agent(
        {.center = {200, 74},
         .kind = world.add_agent_kind({.footing = Footing::down, .turns_at_ledges = true}),
         .heading = {1, 0}});
    for (int frame = 0; frame < 240; ++frame) {
        world.step(1.0F / 60);
    }
    EXPECT_LT(world.agent(id).value().center.x, 180);
    EXPECT_TRUE(world.agent(id).value().on_floor);
}

TEST_P(AgentMaterials, IceScalesAWalkersAcceleration) {
    lay_floor({.affects = 1, .friction = 0.1F});
    const BodyId starting = add_agent({.center = {100, 298}}, walker);
    const BodyId skidding = add_agent({.center = {200, 298}}, walker);
    const BodyId exempt = add_agent({.center = {400, 298}}, exempt_walker);
    play(0.1F);
    steer(starting, {1, 0});
    push(skidding, {100, 0});
    steer(exempt, {1, 0});
    play(0.5F);
    EXPECT_TRUE(is_near(agent(starting).velocity, {30, 0}, 0.1F));
    EXPECT_TRUE(is_near(agent(skidding).velocity, {70, 0}, 0.1F));
    EXPECT_TRUE(is_near(agent(exempt).velocity, {60, 0}, 0.1F));
}

TEST_P(AgentMaterials, WaterSlowsThoseThatItAffects) {
    flood({.affects = 1, .drag = 5});
    const BodyId dry = add_agent({.center = {100, 100}, .heading = {1, 0}});
    const BodyId wet = add_agent({.center = {100, 200}, .heading = {1, 0}});
    const BodyId exempt = add_agent({.center = {100, 250}, .heading = {1, 0}}, {.layers = 2});
    const BodyId wading = add_agent({.center = {100, 298}, .heading = {1, 0}}, walker);
    play(2);
    EXPECT_NEAR(agent(exempt).center.x, agent(dry).center.x, tolerance());
    for (const BodyId id : {wet, wading}) {
        EXPECT_GT(agent(id).center.x, 120);
        EXPECT_LT(agent(id).center.x, agent(dry).center.x - 15);
    }
}

TEST_P(AgentMaterials, WalkersFloatOrSinkByTheirDensity) {
    flood({.density = 1, .drag = 3});
    const BodyId cork =
        add_agent({.center = {100, 250}}, {.footing = Footing::down, .density = 0.5F});
    const BodyId stone = add_agent({.center = {200, 170}}, walker);
    const BodyId fish = add_agent({.center = {300, 250}}, {.density = 0.5F});
    play(0.5F);
    EXPECT_NEAR(agent(stone).velocity.y, 127, 8) << "half its weight, against the drag";
    play(4);
    EXPECT_TRUE(is_near(agent(cork).center, {100, 160}, 4));
    EXPECT_TRUE(is_near(agent(stone).center, {200, 298}, tolerance()));
    EXPECT_TRUE(is_near(agent(fish).center, {300, 250}, tolerance()));
}

TEST_P(AgentMaterials, WindCarriesWhatHasItsCenterInIt) {
    flood({.drag = 4, .flow = {100, 0}});
    const BodyId above = add_agent({.center = {100, 159}});
    const BodyId inside = add_agent({.center = {200, 161}});
    const BodyId leaf = add_agent({.center = {200, 220}}, {.acceleration = 0});
    const BodyId standing = add_agent({.center = {200, 298}}, walker);
    play(2);
    EXPECT_TRUE(is_near(agent(above).center, {100, 159}, tolerance()));
    for (const BodyId id : {inside, leaf, standing}) {
        EXPECT_GT(agent(id).center.x, 220);
        EXPECT_LT(agent(id).center.x, 400);
    }
}

TEST_P(AgentMaterials, AWallStopsOnlyTheLayersThatItBlocks) {
    set_material(1, {.blocks = 2});
    fill({{8, 1}, 1, 18}, Tile::solid().with_tag(1));
    const BodyId held = add_agent({.center = {100, 100}, .heading = {1, 0}}, {.layers = 3});
    const BodyId passing = add_agent({.center = {100, 200}, .heading = {1, 0}});
    const BodyId walking = add_agent({.center = {100, 298}, .heading = {1, 0}}, walker);
    play(1.5F);
    EXPECT_TRUE(is_near(agent(held).center, {122, 100}, tolerance()));
    EXPECT_GT(agent(passing).center.x, 180);
    EXPECT_GT(agent(walking).center.x, 180);
}

TEST_P(AgentMaterials, LavaRemovesNoAgentAndShowsInItsTag) {
    flood({.destroys = true});
    const BodyId id = add_agent({.center = {100, 100}}, walker);
    std::array<std::uint8_t, 1> tags{9};
    world().read_bodies(world().extent(), {.tags = tags});
    EXPECT_EQ(tags[0], 0);
    EXPECT_TRUE(play(1).empty());
    world().read_bodies(world().extent(), {.tags = tags});
    EXPECT_EQ(tags[0], 1);
    EXPECT_TRUE(agent(id).on_floor);
}

} // namespace
} // namespace scree::test
