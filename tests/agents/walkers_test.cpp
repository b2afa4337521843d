// Agents with a footing: falling, turning, ledges, steps, jumps and slopes.

#include "support/stage.hpp"

#include <algorithm>

namespace scree::test {
namespace {

class Walkers : public Stage {
protected:
    /// The center of one that stands on the room's floor.
    static constexpr float ground = 298;

    void SetUp() override { load_room(); }

    BodyId add_walker(const AgentDef& def, AgentKindDef kind = {}) {
        kind.footing = Footing::down;
        kind.crowds_with = 0;
        return add_agent(def, kind);
    }

    struct Track {
        Vec2 least{forever, forever};
        Vec2 most{-forever, -forever};
        int turns = 0;
        int take_offs = 0;
    };

    Track follow(BodyId id, float seconds) {
        Track track;
        AgentState last = agent(id);
        play(seconds, [&] {
            const AgentState now = agent(id);
            track.least = {std::min(track.least.x, now.center.x),
                           std::min(track.least.y, now.center.y)};
            track.most = {std::max(track.most.x, now.center.x),
                          std::max(track.most.y, now.center.y)};
            track.turns += now.heading != last.heading ? 1 : 0;
            track.take_offs += last.on_floor && !now.on_floor ? 1 : 0;
            last = now;
        });
        return track;
    }
};
INSTANTIATE_TEST_SUITE_P(Paced, Walkers, testing::ValuesIn(paced_views()), view_name);

TEST_P(Walkers, FallByTheirShareOfGravityUpToTheirLimitAndLand) {
    const BodyId plain = add_walker({.center = {100, 30}});
    const BodyId light = add_walker({.center = {200, 30}}, {.gravity_scale = 0.25F});
    const BodyId capped = add_walker({.center = {300, 30}}, {.max_fall_speed = 200});
    const BodyId ghost = add_walker({.center = {400, 30}}, {.ghost = true});
    play(0.5F);
    EXPECT_TRUE(is_near(agent(plain).velocity, {0, 490}, 0.1F));
    EXPECT_TRUE(is_near(agent(plain).center, {100, 152.5F}, 0.2F + 245 * step_time()));
    EXPECT_TRUE(is_near(agent(light).velocity, {0, 122.5F}, 0.1F));
    EXPECT_TRUE(is_near(agent(capped).velocity, {0, 200}, 0.1F));
    EXPECT_FALSE(agent(plain).on_floor);
    play(0.5F);
    EXPECT_TRUE(is_near(agent(plain).center, {100, ground}, tolerance()));
    EXPECT_TRUE(agent(plain).on_floor && agent(plain).velocity == Vec2{});
    EXPECT_GT(agent(ghost).center.y, 400);
}

TEST_P(Walkers, AreSteeredAlongXOnly) {
    const BodyId headed = add_walker({.center = {100, ground}, .heading = {0.6F, -0.8F}});
    const BodyId led = add_walker({.center = {100, ground}, .goal = add_goal({{200, 30}})});
    play(0.5F);
    EXPECT_TRUE(is_near(agent(headed).velocity, {36, 0}, 0.01F));
    EXPECT_TRUE(is_near(agent(led).velocity, {60, 0}, 0.01F));
    play(2.5F);
    play(0.2F, [&] { ASSERT_TRUE(is_near(agent(led).center, {200, ground}, 0.25F)); });
}

TEST_P(Walkers, DoNotJumpOntoThePlayerThatTheyHaveComeFor) {
    add({{200, ground - 6}, {12, 12}});
    const BodyId id = add_walker({.center = {150, ground}, .goal = add_goal({{206, ground}})},
                                 {.jump_speed = 250});
    EXPECT_EQ(follow(id, 3).take_offs, 0);
    EXPECT_TRUE(is_near(agent(id).center, {194, ground}, tolerance()));
}

TEST_P(Walkers, StopAtTheirStopRange) {
    const BodyId id = add_walker({.center = {100, ground}, .goal = add_goal({{200, ground - 30}})},
                                 {.stop_range = 50});
    play(2);
    EXPECT_TRUE(is_near(agent(id).center, {160, ground}, 3.1F + 60 * step_time()));
}

TEST_P(Walkers, TurnRoundAtAWallUnlessTheyHaveAGoal) {
    set_tile({5, 18}, Tile::solid());
    add({{160, 280}, {8, 24}}, BodyType::solid);
    const BodyId id = add_walker({.center = {128, ground}, .heading = {1, 0.5F}});
    const BodyId led =
        add_walker({.center = {128, ground}, .goal = add_goal({{300, ground}}), .heading = {1, 0}});
    EXPECT_EQ(follow(id, 1).turns, 1);
    EXPECT_EQ(agent(id).heading, (Vec2{-1, 0.5F}));
    const Track track = follow(id, 2.2F);
    EXPECT_EQ(track.turns, 2);
    EXPECT_TRUE(is_near(track.least, {102, ground}, tolerance()));
    EXPECT_TRUE(is_near(track.most, {154, ground}, tolerance()));
    EXPECT_TRUE(agent(led).on_right_wall && agent(led).heading == (Vec2{1, 0}));
}

TEST_P(Walkers, DoNotTurnAtAWallBehindThem) {
    const BodyId id = add_walker({.center = {24, ground}, .velocity = {-300, 0}, .heading = {1, 0}},
                                 {.jump_speed = 200});
    const Track track = follow(id, 1);
    EXPECT_EQ(track.turns + track.take_offs, 0);
    EXPECT_GT(agent(id).center.x, 60);
}

TEST_P(Walkers, FallOffALedgeOrTurnOrWaitAtIt) {
    fill({{10, 10}, 2, 1});
    set_tile({12, 10}, Tile::one_way());
    const AgentDef def{.center = {180, 154}, .heading = {1, 0}};
    const BodyId falls = add_walker(def);
    const BodyId turns = add_walker(def, {.turns_at_ledges = true});
    const BodyId waits = add_walker({.center = def.center, .goal = add_goal({{400, 154}})},
                                    {.turns_at_ledges = true});
    const Track track = follow(turns, 4);
    EXPECT_TRUE(track.turns >= 3 && track.turns <= 6) << track.turns;
    EXPECT_EQ(track.take_offs, 0);
    EXPECT_TRUE(track.least.x < 170 && track.most.x > 198) << track.least << track.most;
    EXPECT_NEAR(agent(falls).center.y, ground, tolerance());
    EXPECT_TRUE(is_near(agent(waits).center, {206, 154}, 8));
    EXPECT_TRUE(agent(waits).on_floor && agent(waits).velocity == Vec2{});
}

TEST_P(Walkers, ThatTurnAtLedgesStayOnAPlatformAtAnySpeed) {
    add({{160, 160}, {100, 8}}, BodyType::one_way);
    const BodyId id = add_walker({.center = {200, 154}, .heading = {1, 0}},
                                 {.speed = 500, .acceleration = 2000, .turns_at_ledges = true});
    const Track track = follow(id, 2);
    EXPECT_GE(track.turns, 3);
    EXPECT_EQ(track.take_offs, 0);
}

TEST_P(Walkers, ClimbAStepUpToTheirLimitAndTryThatBeforeAJump) {
    fill({{8, 18}, 12, 1}, Tile::floor(0.5F, 0.5F));
    const AgentDef def{.center = {100, ground}, .heading = {1, 0}};
    const BodyId low = add_walker(def, {.step_up = 7.5F});
    const BodyId id = add_walker(def, {.step_up = 8, .jump_speed = 300});
    const Track track = follow(id, 1);
    EXPECT_EQ(track.turns + track.take_offs, 0);
    EXPECT_TRUE(is_near(agent(id).center, {157, ground - 8}, 1.2F));
    EXPECT_EQ(agent(low).heading, (Vec2{-1, 0}));
}

TEST_P(Walkers, JumpOverAWall) {
    fill({{8, 17}, 1, 2});
    const BodyId id = add_walker({.center = {100, ground}, .heading = {1, 0}}, {.jump_speed = 300});
    const BodyId led = add_walker({.center = {100, ground}, .goal = add_goal({{400, ground}})},
                                  {.jump_speed = 300});
    const Track track = follow(id, 2.5F);
    EXPECT_EQ(track.turns, 0);
    EXPECT_NEAR(track.least.y, ground - 46, 0.5F + 150 * step_time());
    EXPECT_GT(agent(id).center.x, 170);
    EXPECT_GT(agent(led).center.x, 170);
}

TEST_P(Walkers, TurnRoundAfterAFailedJumpOrWithAGoalKeepTrying) {
    fill({{8, 10}, 1, 9});
    const BodyId id = add_walker({.center = {115, ground}, .heading = {1, 0}}, {.jump_speed = 200});
    const Track track = follow(id, 1.5F);
    EXPECT_EQ(track.take_offs, 1);
    EXPECT_EQ(track.turns, 1);
    EXPECT_LT(agent(id).center.x, 100);

    const BodyId led = add_walker({.center = {115, ground}, .goal = add_goal({{400, ground}})},
                                  {.jump_speed = 200});
    EXPECT_GE(follow(led, 1.5F).take_offs, 3);
}

TEST_P(Walkers, JumpUpEachStairOfAFlight) {
    for (int stair = 0; stair < 4; ++stair) {
        fill({{8 + stair, 18 - stair}, 12, 1});
    }
    const BodyId id = add_walker({.center = {115, ground}, .heading = {1, 0}}, {.jump_speed = 220});
    EXPECT_EQ(follow(id, 3).turns, 0);
    EXPECT_NEAR(agent(id).center.y, ground - 64, tolerance());
}

TEST_P(Walkers, JumpByAPushThroughAOneWayFloorAndLandOnIt) {
    fill({{5, 16}, 3, 1}, Tile::one_way());
    const BodyId id = add_walker({.center = {100, ground}});
    play(0.1F);
    push(id, {0, -400});
    play(1);
    EXPECT_TRUE(is_near(agent(id).center, {100, 250}, tolerance()));
}

TEST_P(Walkers, FollowAHillUpAndDownAtFullSpeedAndSeeNoLedgeInIt) {
    for (const float speed : {60.0F, 240.0F}) {
        for (const bool turns_at_ledges : {false, true}) {
            load(R"(................
                    ...../#\........
                    ..../###\.......
                    .../#####\......
                    ################)");
            const BodyId id =
                add_walker({.center = {10, 58}, .velocity = {speed, 0}, .heading = {1, 0}},
                           {.speed = speed, .jump_speed = 200, .turns_at_ledges = turns_at_ledges});
            const Track track = follow(id, 200 / speed);
            EXPECT_EQ(track.turns + track.take_offs, 0) << speed;
            EXPECT_NEAR(track.least.y, 10, tolerance());
            EXPECT_TRUE(is_near(agent(id).center, {210, 58}, 0.5F)) << speed;
        }
    }
}

TEST_P(Walkers, DoNotCreepDownASlope) {
    set_tile({8, 18}, Tile::floor(0, 1));
    const BodyId id = add_walker({.center = {132, 270}});
    play(1);
    EXPECT_TRUE(is_near(agent(id).center, {132, 288}, tolerance()));
}

TEST_P(Walkers, ThatHangFallUpwardsAndWalkStepAndTurnOnTheCeiling) {
    fill({{10, 6}, 4, 1});
    fill({{12, 7}, 2, 1}, Tile::ceiling(0.25F, 0.25F));
    for (const float gravity_scale : {1.0F, -1.0F}) {
        const BodyId id = add_agent({.center = {170, 200}}, {.footing = Footing::up,
                                                             .gravity_scale = gravity_scale,
                                                             .step_up = 4,
                                                             .turns_at_ledges = true});
        play(1);
        EXPECT_TRUE(is_near(agent(id).center, {170, 118}, tolerance()));
        EXPECT_TRUE(agent(id).on_floor && !agent(id).on_ceiling);
        steer(id, {1, 0});
        const Track track = follow(id, 1.1F);
        EXPECT_EQ(track.turns, 1);
        EXPECT_EQ(track.take_offs, 0);
        EXPECT_NEAR(track.most.y, 122, tolerance());
        world().remove(id);
    }
}

TEST_P(Walkers, ThatHangJumpDownwards) {
    set_tile({8, 1}, Tile::solid());
    const BodyId id = add_agent({.center = {115, 22}, .heading = {1, 0}},
                                {.footing = Footing::up, .jump_speed = 250});
    EXPECT_EQ(follow(id, 2).turns, 0);
    EXPECT_GT(agent(id).center.x, 170);
}

TEST_P(Walkers, FollowAChangeOfGravityAndOfTheirFloor) {
    set_tile({6, 10}, Tile::solid());
    const BodyId id = add_walker({.center = {104, 154}});
    play(0.5F);
    set_tile({6, 10}, Tile{});
    world().set_gravity(world().gravity() / 10);
    play(0.5F);
    EXPECT_TRUE(is_near(agent(id).velocity, {0, 49}, 0.1F));
}

} // namespace
} // namespace scree::test
