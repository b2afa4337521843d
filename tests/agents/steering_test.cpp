// One agent with no footing: what it wants, and how it gets there.

#include "support/stage.hpp"

namespace scree::test {
namespace {

class Steering : public Stage {
    void SetUp() override { load_room(); }
};
INSTANTIATE_TEST_SUITE_P(Paced, Steering, testing::ValuesIn(paced_views()), view_name);

TEST_P(Steering, ItWantsItsHeadingCutToOneTimesItsSpeedAndFeelsNoGravity) {
    const AgentKindDef kind{.speed = 50, .acceleration = forever};
    const BodyId full = add_agent({.center = {100, 100}, .heading = {30, -40}}, kind);
    const BodyId half = add_agent({.center = {200, 100}, .heading = {0, 0.5F}}, kind);
    const BodyId idle = add_agent({.center = {300, 100}}, kind);
    play(1);
    EXPECT_TRUE(is_near(agent(full).velocity, {30, -40}, 0.01F));
    EXPECT_TRUE(is_near(agent(full).center, {130, 60}, 0.15F));
    EXPECT_TRUE(is_near(agent(half).center, {200, 125}, 0.15F));
    EXPECT_TRUE(is_near(agent(idle).center, {300, 100}, tolerance()));
    EXPECT_EQ(agent(full).heading, (Vec2{30, -40}));
}

TEST_P(Steering, ItsVelocityNearsTheWantedOneAtItsAcceleration) {
    const BodyId id =
        add_agent({.center = {100, 100}, .heading = {3, 4}}, {.speed = 100, .acceleration = 100});
    play(0.5F);
    EXPECT_TRUE(is_near(agent(id).velocity, {30, 40}, 0.05F));
    EXPECT_TRUE(is_near(agent(id).center, {107.5F, 110}, 0.1F + 20 * step_time()));
    play(1);
    EXPECT_TRUE(is_near(agent(id).velocity, {60, 80}, 0.05F));
    steer(id, {-3, -4});
    play(0.5F);
    EXPECT_TRUE(is_near(agent(id).velocity, {30, 40}, 0.05F));
}

TEST_P(Steering, WithNoAccelerationItCoasts) {
    const BodyId id = add_agent({.center = {100, 100}, .velocity = {90, 0}, .heading = {0, 1}},
                                {.acceleration = 0});
    play(1);
    EXPECT_TRUE(is_near(agent(id).center, {190, 100}, 0.15F));
}

TEST_P(Steering, AKnockBackWearsOff) {
    const BodyId id = add_agent({.center = {100, 100}});
    push(id, {300, 0});
    play(1);
    EXPECT_EQ(agent(id).velocity, Vec2{});
    EXPECT_TRUE(is_near(agent(id).center, {175, 100}, 0.2F + 150 * step_time()));
}

TEST_P(Steering, ItHeadsForItsGoalAtItsSpeedWhateverItsHeading) {
    const GoalId goal = add_goal({{500, 250}});
    const BodyId id = add_agent({.center = {260, 70}, .goal = goal, .heading = {-1, 0}},
                                {.acceleration = forever});
    play(1);
    EXPECT_TRUE(is_near(agent(id).center, {308, 106}, 0.15F));
    place(goal, {308, 290});
    play(step_time());
    EXPECT_TRUE(is_near(agent(id).velocity, {0, 60}, 0.1F));
}

TEST_P(Steering, ItComesToRestOnItsGoal) {
    for (const float acceleration : {600.0F, forever}) {
        const BodyId id = add_agent({.center = {250, 130}, .goal = add_goal({{300, 100}})},
                                    {.acceleration = acceleration});
        play(2);
        play(0.2F, [&] { ASSERT_TRUE(is_near(agent(id).center, {300, 100}, 0.25F)); });
        world().remove(id);
    }
}

TEST_P(Steering, ItStopsAtItsStopRangeWallsOrNotAndGoesOnWhenTheGoalLeaves) {
    fill({{18, 4}, 1, 5});
    const GoalId goal = add_goal({{330, 100}});
    const BodyId open = add_agent({.center = {450, 100}, .goal = goal}, {.stop_range = 70});
    const BodyId walled = add_agent({.center = {270, 100}, .goal = goal}, {.stop_range = 70});
    play(2);
    // It may take 3 to brake, and a step to notice.
    EXPECT_TRUE(is_near(agent(open).center, {400, 100}, 3.1F + 60 * step_time()));
    EXPECT_LE(agent(open).center.x, 400.25F);
    EXPECT_TRUE(is_near(agent(open).velocity, {}, 0.1F));
    EXPECT_TRUE(is_near(agent(walled).center, {270, 100}, tolerance()));
    place(goal, {600, 100});
    play(0.5F);
    EXPECT_TRUE(is_near(agent(open).velocity, {60, 0}, 0.1F));
}

TEST_P(Steering, ARemovedGoalLeavesItStanding) {
    const GoalId goal = add_goal({{600, 100}});
    const BodyId id = add_agent({.center = {100, 100}, .goal = goal, .heading = {0, 1}});
    play(0.5F);
    world().remove(goal);
    play(0.5F);
    EXPECT_EQ(agent(id).velocity, Vec2{});
}

TEST_P(Steering, ItSlidesAlongAWallAndTellsWhatItTouches) {
    const BodyId id =
        add_agent({.center = {610, 200}, .heading = {3, 4}}, {.acceleration = forever});
    play(1);
    AgentState state = agent(id);
    EXPECT_TRUE(is_near(state.center, {618, 248}, 0.15F));
    EXPECT_TRUE(is_near(state.velocity, {0, 48}, 0.01F));
    EXPECT_TRUE(state.on_right_wall && !state.on_left_wall && !state.on_floor && !state.on_ceiling);
    play(1.5F);
    state = agent(id);
    EXPECT_TRUE(state.on_right_wall && state.on_floor);
    EXPECT_EQ(state.heading, (Vec2{3, 4})) << "only one with a footing turns round";

    const BodyId other = add_agent({.center = {25, 25}, .heading = {-1, -1}});
    play(0.5F);
    state = agent(other);
    EXPECT_TRUE(!state.on_right_wall && state.on_left_wall && !state.on_floor && state.on_ceiling);
}

TEST_P(Steering, ASlopeIsADiagonalWall) {
    for (int i = 0; i < 12; ++i) {
        set_tile({10 + i, 18 - i}, Tile::floor(0, 1));
        set_tile({11 + i, 18 - i}, Tile::solid());
    }
    const BodyId id =
        add_agent({.center = {170, 282}, .heading = {1, 0}}, {.acceleration = forever});
    play(1);
    EXPECT_TRUE(is_near(agent(id).center, {200, 252}, 0.2F));
}

TEST_P(Steering, NoSpeedTakesItThroughAThinWall) {
    set_tile({20, 6}, Tile::solid());
    add({{320, 190}, {0.5F, 20}}, BodyType::solid);
    const BodyId at_tile = add_agent({.center = {100, 104}, .velocity = {1e8F, 0}});
    const BodyId at_solid = add_agent({.center = {100, 200}, .velocity = {1e8F, 0}});
    play(step_time());
    EXPECT_TRUE(is_near(agent(at_tile).center, {314, 104}, tolerance()));
    EXPECT_TRUE(is_near(agent(at_solid).center, {314, 200}, tolerance()));
    EXPECT_EQ(agent(at_tile).velocity, Vec2{});
}

TEST_P(Steering, ItMovesAtMost32TilesInAStep) {
    const BodyId id = add_agent({.center = {30, 100}, .velocity = {1e8F, 0}});
    play(step_time());
    EXPECT_TRUE(is_near(agent(id).center, {30 + 512, 100}, 0.1F));
}

TEST_P(Steering, ALongStepIsSplit) {
    const BodyId id =
        add_agent({.center = {100, 100}, .heading = {1, 0}}, {.speed = 200, .acceleration = 100});
    world().step(2);
    EXPECT_TRUE(is_near(agent(id).center, {300, 100}, 4.1F));
    EXPECT_TRUE(is_near(agent(id).velocity, {200, 0}, 0.05F));
}

TEST_P(Steering, AGhostPassesTilesButNotThePlatformsThatItCollidesWith) {
    fill({{8, 1}, 3, 18});
    add_def({.box = {{200, 16}, {8, 288}}, .type = BodyType::solid, .layers = 2});
    const AgentDef def{.center = {100, 100}, .heading = {1, 0}};
    const BodyId stopped = add_agent(def, {.speed = 600, .crowds_with = 0, .ghost = true});
    const BodyId free = add_agent(def, {.speed = 600, .collides_with = 1, .ghost = true});
    play(2);
    EXPECT_TRUE(is_near(agent(stopped).center, {194, 100}, tolerance()));
    EXPECT_GT(agent(free).center.x, 900);
}

TEST(AgentAtTheEdge, StopsWhereTheWorldEnds) {
    World world = field();
    const Vec2 corner = world.extent().position;
    for (const bool ghost : {false, true}) {
        const BodyId id = world.add_agent(
            {corner + Vec2{40, 40}, {-9000, -9000}, world.add_agent_kind({.ghost = ghost})});
        run(world, 3);
        EXPECT_TRUE(is_near(world.body(id).value().box.position, corner, 0.1F));
        world.remove(id);
    }
}

} // namespace
} // namespace scree::test
