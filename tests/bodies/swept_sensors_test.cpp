// Sensors that see what crosses them within a frame.

#include "support/stage.hpp"

namespace scree::test {
namespace {

using Events = std::vector<BodyEvent>;
using enum BodyEvent::Type;

class SweptSensor : public testing::Test {
protected:
    World world = field();
    BodyId line = world.add_body(
        {.box = {{100, 400}, {2, 96}}, .type = BodyType::sensor, .collides_with = 1});
    BodyDef start{.box = {{94, 440}, {4, 4}}, .collides_with = 2};
    BodyId actor = world.add_body(start);
    Events crossing{{entered, actor, line}, {exited, actor, line}};
};

TEST_F(SweptSensor, ReportsACrossingOnceInOneStep) {
    for (const Method method : {Method::sweep, Method::push_out, Method::cancel}) {
        for (const float way : {10.0F, -10.0F, 10.0F, -10.0F}) {
            world.move_body(actor, {way, 0}, {.method = method});
        }
        world.restore(saved(world));
        EXPECT_EQ(step_bodies(world), crossing);
        EXPECT_EQ(step_bodies(world), Events{});
    }
}

TEST_F(SweptSensor, IsAnOrdinarySensorToOneThatStays) {
    world.move_body(actor, {2, 0});
    EXPECT_EQ(step_bodies(world), Events{}) << "touching is not crossing";
    world.move_body(actor, {2, 0});
    EXPECT_EQ(step_bodies(world), Events{crossing[0]});
    world.move_body(actor, {1, 0});
    EXPECT_EQ(step_bodies(world), Events{});
    world.move_body(actor, {20, 0});
    EXPECT_EQ(step_bodies(world), Events{crossing[1]});
}

TEST_F(SweptSensor, SeesNoTeleportAndNoOtherLayer) {
    world.set_body(actor, {.box = {{110, 440}, {4, 4}}, .layers = 2});
    world.move_body(actor, {-16, 0});
    world.set_body(actor, start);
    BodyDef moved = world.body(line).value();
    moved.box.position.x = 50;
    world.set_body(line, moved);
    EXPECT_EQ(step_bodies(world), Events{});
}

TEST_F(SweptSensor, ThatMeetsAnActorHeadOnReportsItAfterAKnockBack) {
    world.move_body(line, {-1, 0});
    world.move_body(actor, {3, 0});
    world.set_body(actor, {{{92, 440}, {4, 4}}});
    EXPECT_EQ(step_bodies(world), crossing);
}

TEST_F(SweptSensor, FollowsThePathAndNotTheChord) {
    world.set_body(line, {.box = {{100, 400}, {2, 90}}, .type = BodyType::sensor, .swept = true});
    world.move_body(actor, {20, 1000}); // It lands first, and slides through underneath.
    EXPECT_EQ(step_bodies(world), Events{});
    world.move_body(actor, {0, -40});
    world.move_body(actor, {-30, 0});
    EXPECT_EQ(step_bodies(world), crossing);
}

TEST_F(SweptSensor, ThatKeepsUpWithARiderIsNotCrossed) {
    const BodyId lift = world.add_body({{{80, 444}, {40, 4}}, BodyType::solid, 2});
    for (int turn = 0; turn < 16; ++turn) {
        const Vec2 motion{turn % 2 == 0 ? 6.0F : -9.0F, 0};
        const auto move_line = [&] {
            BodyDef def = world.body(line).value();
            def.box.position += motion;
            turn < 8 ? (void)world.move_body(line, motion) : (void)world.set_body(line, def);
        };
        const bool is_lift_first = turn % 4 < 2;
        is_lift_first ? (void)world.move_body(lift, motion) : move_line();
        world.restore(saved(world));
        is_lift_first ? move_line() : (void)world.move_body(lift, motion);
        EXPECT_EQ(step_bodies(world), Events{}) << turn;
    }
}

TEST_F(SweptSensor, ThatKeepsUpWithSeveralMovesIsNotCrossed) {
    const BodyId agent = world.add_agent(
        {.center = {68, 460}, .kind = world.add_agent_kind({.size = {4, 4}, .collides_with = 0})});
    world.set_body(actor, {{{66, 440}, {4, 4}}});
    for (const float way : {29.0F, 4.0F}) { // Only the second enters the sensor's old place.
        world.move_body(actor, {way, 0});
        world.move_body(agent, {way, 0});
    }
    world.move_body(line, {33, 0});
    EXPECT_EQ(step_bodies(world), Events{});
}

TEST_F(SweptSensor, ThatStabsAndDrawsBackMeetsAMovingEnemy) {
    const AgentKindId kind = world.add_agent_kind({.size = {12, 16}});
    for (const Vec2 way : {Vec2{0, 1}, {-1, 0}, {1, 0}}) {
        for (int variant = 0; variant < 4; ++variant) {
            const BodyId enemy = variant < 2
                                     ? world.add_body({{{220, 100}, {12, 16}}})
                                     : world.add_agent({.center = {226, 108}, .kind = kind});
            const BodyId sword = world.add_body({{{206, 104}, {8, 4}}, BodyType::sensor});
            const bool is_enemy_first = variant % 2 == 0;
            world.step(0);
            world.move_body(enemy, is_enemy_first ? way : Vec2{});
            world.move_body(sword, {16, 0});
            world.move_body(sword, {-12, 0}); // Its owner has walked on.
            world.move_body(enemy, is_enemy_first ? Vec2{} : way);
            world.restore(saved(world));
            EXPECT_EQ(step_bodies(world), (Events{{entered, enemy, sword}, {exited, enemy, sword}}))
                << way << variant;
            ASSERT_TRUE(world.remove(enemy) && world.remove(sword));
        }
    }
}

TEST_F(SweptSensor, ThatStabsAnActorWhereItEndsTheFrameMeetsItThoughItFlees) {
    world.move_body(actor, {-10, 0});
    world.move_body(line, {-30, 0});
    world.move_body(line, {20, 0});
    EXPECT_EQ(step_bodies(world), crossing);
}

TEST_F(SweptSensor, ThatStaysBelowAFallingActorIsNotCrossedThoughItPassesWhereThatEnds) {
    world.set_body(actor, {{{250, 180}, {10, 8}}});
    const BodyId below = world.add_body({{{256, 228}, {30, 12}}, BodyType::sensor});
    world.move_body(actor, {-20, 60});
    world.move_body(below, {-37, 37});
    EXPECT_EQ(step_bodies(world), Events{});
}

TEST_F(SweptSensor, ThatBobsOrIsSentAwayIsCrossedByTheActorsRealPath) {
    for (const float sent : {0.0F, 300.0F}) {
        for (const bool goes_through : {false, true}) {
            world.set_body(actor, {{{100, 100}, {4, 4}}});
            const Vec2 place{120, goes_through ? 100.0F : 120.0F};
            world.set_body(line, {{place, {4, 4}}, BodyType::sensor});
            world.step(0);
            world.move_body(actor, {40, 0});
            world.move_body(actor, {0, 40});
            world.move_body(line, {0, 0.1F});
            world.set_body(line, {{place + Vec2{sent, 0.1F}, {4, 4}}, BodyType::sensor});
            EXPECT_EQ(step_bodies(world), goes_through ? crossing : Events{}) << sent;
        }
    }
}

TEST_F(SweptSensor, SeesItsOwnMovesAndThoseOfRidersCratesAndBatches) {
    world.move_body(line, {-20, 0});
    world.move_body(line, {20, 0});
    EXPECT_EQ(step_bodies(world), crossing);

    const BodyId lift = world.add_body({{{90, 444}, {12, 4}}, BodyType::solid, 2});
    world.move_body(lift, {20, 0});
    EXPECT_EQ(step_bodies(world), crossing);
    world.remove(lift);

    world.set_body(actor, start);
    const BodyId pusher =
        world.add_body({.box = {{90, 440}, {4, 4}}, .layers = 4, .collides_with = 0});
    world.move_body(pusher, {10, 0}, {.pushes = 1});
    EXPECT_EQ(step_bodies(world), crossing);

    const std::vector<BodyId> ids{pusher, pusher, pusher, actor, pusher};
    world.move_bodies(ids, std::vector<Vec2>(5, {-10, 0}));
    EXPECT_EQ(step_bodies(world), crossing);
}

} // namespace
} // namespace scree::test
