// Agents that overlap each other, or a plain actor.

#include "support/stage.hpp"

#include <set>

namespace scree::test {
namespace {

class GivingWay : public Stage {
protected:
    void SetUp() override { load_room(); }

    /// How far each of two idle agents goes, of which the second starts 4 deep in the first.
    Vec2 parting(const AgentKindDef& first, const AgentKindDef& second) {
        const float x = 300 + (first.size.x + second.size.x) / 2 - 4;
        const BodyId left = add_agent({.center = {300, 100}}, first);
        const BodyId right = add_agent({.center = {x, 100}}, second);
        play(1);
        const Vec2 ways{300 - agent(left).center.x, agent(right).center.x - x};
        world().remove(left);
        world().remove(right);
        return ways;
    }
};
INSTANTIATE_TEST_SUITE_P(Paced, GivingWay, testing::ValuesIn(paced_views()), view_name);

TEST_P(GivingWay, TheLighterGivesWayMoreAndOneOfEndlessMassNever) {
    EXPECT_TRUE(is_near(parting({}, {}), {2, 2}, 0.1F));
    EXPECT_TRUE(is_near(parting({.size = {10, 10}}, {.size = {20, 20}}), {3.2F, 0.8F}, 0.1F));
    EXPECT_TRUE(is_near(parting({.mass = 3.0F}, {.size = {40, 40}, .mass = 1.0F}), {1, 3}, 0.1F));
    EXPECT_TRUE(is_near(parting({.mass = forever}, {.size = {128, 128}}), {0, 4}, 0.1F));
    EXPECT_TRUE(is_near(parting({.mass = forever}, {.mass = forever}), {0, 0}, tolerance()));
}

TEST_P(GivingWay, TwoArePartedOnlyIfEachNamesALayerOfTheOther) {
    const AgentKindDef bat{.layers = 2, .crowds_with = 5};
    EXPECT_TRUE(is_near(parting(bat, {.layers = 12, .crowds_with = 2}), {2, 2}, 0.1F));
    EXPECT_TRUE(is_near(parting(bat, {.layers = 4, .crowds_with = 4}), {0, 0}, tolerance()));
    EXPECT_TRUE(is_near(parting(bat, {.layers = 8}), {0, 0}, tolerance()));
    EXPECT_TRUE(is_near(parting(bat, bat), {0, 0}, tolerance()));
}

TEST_P(GivingWay, WallsWin) {
    const BodyId pinned = add_agent({.center = {22, 100}});
    const BodyId heavy = add_agent({.center = {28, 100}}, {.mass = 1e6F});
    play(1, [&] { ASSERT_GE(agent(pinned).center.x, 22 - tolerance()); });
    EXPECT_GE(agent(heavy).center.x, 28 - tolerance());
}

TEST_P(GivingWay, AgentsThatDoNotCrowdPassThroughEachOther) {
    const AgentKindDef kind{.acceleration = forever, .crowds_with = 0};
    const BodyId left = add_agent({.center = {270, 100}, .heading = {1, 0}}, kind);
    add_agent({.center = {330, 100}, .heading = {-1, 0}}, kind);
    play(1);
    EXPECT_TRUE(is_near(agent(left).center, {330, 100}, 0.15F));
}

TEST_P(GivingWay, WalkersArePushedAlongXOnly) {
    const AgentKindDef kind{.footing = Footing::down, .gravity_scale = 0};
    const BodyId upper = add_agent({.center = {300, 100}}, kind);
    const BodyId lower = add_agent({.center = {303, 105}}, kind);
    play(2);
    EXPECT_NEAR(agent(upper).center.y, 100, tolerance());
    EXPECT_NEAR(agent(lower).center.y, 105, tolerance());
    EXPECT_NEAR(agent(lower).center.x - agent(upper).center.x, 12, 0.5F);
}

TEST_P(GivingWay, WalkersWithNoGoalPassEachOtherRatherThanStall) {
    const BodyId left =
        add_agent({.center = {270, 298}, .heading = {1, 0}}, {.footing = Footing::down});
    const BodyId right =
        add_agent({.center = {330, 298}, .heading = {-1, 0}}, {.footing = Footing::down});
    play(3);
    EXPECT_GT(agent(left).center.x, 330);
    EXPECT_LT(agent(right).center.x, 270);
}

TEST_P(GivingWay, APlainActorStopsOnlyTheAgentsThatCollideWithIt) {
    const BodyId player = add_def({.box = {{300, 80}, {12, 80}}, .layers = 2});
    const BodyId stopped = add_agent({.center = {270, 100}, .heading = {1, 0}});
    const BodyId free = add_agent({.center = {270, 140}, .heading = {1, 0}}, {.collides_with = 1});
    play(1);
    EXPECT_TRUE(is_near(agent(stopped).center, {294, 100}, tolerance()));
    EXPECT_TRUE(agent(stopped).on_right_wall);
    EXPECT_TRUE(is_near(agent(free).center, {327, 140}, 1.2F));
    EXPECT_TRUE(is_at(player, {300, 80}));
}

TEST_P(GivingWay, AnActorWalksOnAndTheAgentsThatCollideWithItLeaveByTheShorterWay) {
    const BodyId player = add_def({.box = {{100, 100}, {40, 40}}, .layers = 2});
    const BodyId ahead = add_agent({.center = {160, 120}});
    const BodyId aside = add_agent({.center = {135, 144}});
    const BodyId ignoring =
        add_agent({.center = {150, 108}}, {.collides_with = 1, .crowds_with = 0});
    const BodyId walker =
        add_agent({.center = {118, 96}}, {.footing = Footing::down, .gravity_scale = 0});
    EXPECT_TRUE(move(player, {20, 0}).contacts.empty());
    play(0.5F);
    EXPECT_TRUE(is_at(player, {120, 100}));
    EXPECT_TRUE(is_near(agent(ahead).center, {166, 120}, 0.05F));
    EXPECT_TRUE(is_near(agent(aside).center, {135, 146}, 0.05F));
    EXPECT_TRUE(is_near(agent(ignoring).center, {150, 108}, tolerance()));
    EXPECT_TRUE(is_near(agent(walker).center, {114, 96}, 0.05F));
}

TEST_P(GivingWay, AnActorCannotSqueezeAnAgentIntoAWall) {
    const BodyId player = add({{560, 200}, {20, 104}});
    const BodyId id = add_agent({.center = {600, 298}}, {.footing = Footing::down});
    play(1, [&] {
        move(player, {40 * step_time(), 0});
        ASSERT_LE(agent(id).center.x, 618 + tolerance());
    });
    EXPECT_NEAR(position(player).x, 600, 0.15F);
    EXPECT_TRUE(is_near(agent(id).center, {618, 298}, tolerance()));
}

TEST(AgentsOnOneSpot, TenThousandSpreadOut) {
    World world(TileMap({{-100, -100}, 200, 200}, {16, 16}));
    std::vector<Vec2> centers(10'000);
    world.add_agents(std::vector<AgentDef>(centers.size()));
    run(world, 120);
    ASSERT_EQ(world.read_bodies(world.extent(), {.centers = centers}), centers.size());
    std::set<Cell> cells;
    for (const Vec2 center : centers) {
        cells.insert(world.tiles().cell_at(center));
        ASSERT_LT(center.length(), 1600) << "flung away";
    }
    EXPECT_GT(cells.size(), 300U);
}

} // namespace
} // namespace scree::test
