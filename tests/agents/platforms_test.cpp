// Platforms carry, push and crush agents.

#include "support/situations.hpp"
#include "support/stage.hpp"

#include <algorithm>
#include <map>

namespace scree::test {
namespace {

class AgentPlatforms : public Stage {
protected:
    static constexpr AgentKindDef walker{.footing = Footing::down};

    void SetUp() override { load_room(); }
};
INSTANTIATE_TEST_SUITE_P(Paced, AgentPlatforms, testing::ValuesIn(paced_views()), view_name);

TEST_P(AgentPlatforms, ALiftCarriesAWalkerAtOnceInEveryDirection) {
    for (const BodyType type : {BodyType::solid, BodyType::one_way}) {
        load_room();
        const BodyId lift = add({{200, 150}, {100, 8}}, type);
        const BodyId rider = add_agent({.center = {250, 144}}, walker);
        for (const Vec2 velocity : {Vec2{300, 0}, {0, 500}, {-200, -600}}) {
            play(0.1F, [&] {
                move(lift, velocity * step_time());
                ASSERT_TRUE(is_near(agent(rider).center - position(lift), {50, -6}, 0.05F));
            });
            EXPECT_TRUE(agent(rider).on_floor && agent(rider).velocity == Vec2{});
        }
    }
}

TEST_P(AgentPlatforms, ALiftCarriesOneThatHangsButNoneThatFliesOrIgnoresIt) {
    const BodyId lift =
        add_def({.box = {{200, 150}, {100, 8}}, .type = BodyType::solid, .layers = 2});
    const BodyId hanging = add_agent({.center = {250, 164}}, {.footing = Footing::up});
    const BodyId flying = add_agent({.center = {220, 144}});
    const BodyId ignoring = add_agent(
        {.center = {280, 144}}, {.footing = Footing::down, .collides_with = 1, .gravity_scale = 0});
    play(0.1F);
    move(lift, {10, 0});
    EXPECT_TRUE(is_near(agent(hanging).center, {260, 164}, tolerance()));
    EXPECT_TRUE(is_near(agent(flying).center, {220, 144}, tolerance()));
    EXPECT_TRUE(is_near(agent(ignoring).center, {280, 144}, tolerance()));
}

TEST_P(AgentPlatforms, ARiderWalksOnItsLift) {
    const BodyId lift = add({{100, 200}, {100, 8}}, BodyType::solid);
    const BodyId rider =
        add_agent({.center = {110, 194}, .velocity = {60, 0}, .heading = {1, 0}}, walker);
    play(1, [&] { move(lift, Vec2{90, -40} * step_time()); });
    EXPECT_TRUE(is_near(agent(rider).center, {260, 154}, 0.2F));
}

TEST_P(AgentPlatforms, ARiderOnTwoLiftsIsCarriedOnceWhicheverMovesFirst) {
    for (const bool wider_first : {false, true}) {
        for (const float rise : {0.0F, -3.0F, 3.0F}) {
            load_room();
            const BodyId wider = add({{100, 150}, {52, 8}}, BodyType::solid);
            const BodyId other = add({{152, 150}, {50, 8}}, BodyType::solid);
            const BodyId rider = add_agent({.center = {150, 144}}, walker);
            play(10 * step_time(), [&] {
                move(wider_first ? wider : other, {2, rise});
                move(wider_first ? other : wider, {2, rise});
            });
            EXPECT_TRUE(is_near(agent(rider).center, {170, 144 + 10 * rise}, 0.05F)) << wider_first;
        }
    }
}

TEST_P(AgentPlatforms, AMoveByTheGameBetweenThoseOfTwoLiftsLeavesARiderItsCarrier) {
    const BodyId wider = add({{100, 150}, {52, 8}}, BodyType::one_way);
    const BodyId other = add({{152, 150}, {50, 8}}, BodyType::one_way);
    const BodyId rider = add_agent({.center = {150, 144}}, walker);
    move(wider, {2, 0});
    move(rider, {4, 1}); // Now most of it is over the other.
    move(other, {2, 0});
    EXPECT_TRUE(is_near(agent(rider).center, {156, 144}, tolerance()));
}

TEST_P(AgentPlatforms, OneMovedOntoTheHalfOfALiftThatWentFirstIsCarriedByTheOther) {
    for (const bool is_agent : {false, true}) {
        load_room();
        const BodyId left = add({{100, 150}, {50, 8}}, BodyType::solid);
        const BodyId right = add({{150, 150}, {50, 8}}, BodyType::solid);
        const BodyId rider =
            is_agent ? add_agent({.center = {140, 144}}, walker) : add({{134, 138}, {12, 12}});
        move(right, {2, -3});
        move(rider, {10, 1}, {.step_up = 4});
        move(left, {2, -3});
        EXPECT_TRUE(is_at(rider, {146, 135})) << is_agent;
    }
}

TEST_P(AgentPlatforms, ASolidPushesAnAgentAndCrushesItAgainstAWallUntilItLetsGo) {
    for (const Footing footing : {Footing::none, Footing::down}) {
        load_room();
        const BodyId ram = add({{500, 200}, {40, 104}}, BodyType::solid);
        const BodyId id = add_agent({.center = {560, 298}}, {.footing = footing});
        move(ram, {50, 0});
        EXPECT_TRUE(is_near(agent(id).center, {596, 298}, tolerance()));
        EXPECT_TRUE(play(step_time()).empty());

        move(ram, {30, 0});
        EXPECT_EQ(play(2 * step_time()),
                  std::vector(2, BodyEvent{BodyEvent::Type::crushed, id, ram}));
        EXPECT_TRUE(is_near(agent(id).center, {618, 298}, tolerance()));
        move(ram, {-30, 0});
        EXPECT_TRUE(play(step_time()).empty());
    }
}

TEST_P(AgentPlatforms, ASolidPushesAGhostIntoTilesAndDoesNotCrushIt) {
    const BodyId ram = add({{560, 80}, {40, 40}}, BodyType::solid);
    const BodyId ghost = add_agent({.center = {610, 100}}, {.ghost = true});
    move(ram, {25, 0});
    EXPECT_TRUE(play(step_time()).empty());
    EXPECT_TRUE(is_near(agent(ghost).center, {631, 100}, tolerance()));
}

/// One world has plain actors where the other has agents, which steps of 0 never move.
TEST(AgentsAsActors, AreMovedCarriedCrushedAndSensedAlike) {
    Situations seen;
    for (int round = 0; round < 20; ++round) {
        Random random(seed(round));
        TileMap map = rubble(random, {{0, 0}, 30, 20}, {16, 16}, 25);
        wall_in(map, map.bounds());
        World actors(map);
        World agents(map);
        std::vector<BodyId> others(12);
        std::ranges::generate(others, [&] {
            const BodyDef def{{random.whole(300), Vec2{8, 4} + random.whole(90)},
                              random.among({BodyType::solid, BodyType::one_way, BodyType::sensor})};
            agents.add_body(def);
            return actors.add_body(def);
        });
        std::vector<BodyId> ids;
        std::map<BodyId, BodyId> agent_for;
        while (ids.size() < 25) {
            const Box box{random.whole(300) + Vec2{16, 0}, Vec2{4, 4} + random.whole(12) * 2};
            const auto footing = static_cast<Footing>(random.below(3));
            if (actors.is_free(box)) {
                const AgentKindId kind = agents.add_agent_kind(
                    {.size = box.size, .footing = footing, .layers = 2, .collides_with = 1});
                const BodyId agent = agents.add_agent({.center = box.center(), .kind = kind});
                agent_for[ids.emplace_back(actors.add_body(agents.body(agent).value()))] = agent;
            }
        }
        for (int turn = 0; turn < 300; ++turn) {
            SCOPED_TRACE(testing::Message() << "round " << round << ", turn " << turn);
            const bool is_agent = random.one_in(2);
            const BodyId moved = random.among(is_agent ? ids : others);
            const Vec2 motion =
                random.within(random.among({4.0F, 40.0F})) + Vec2{0, is_agent ? 20.0F : 0};
            const MoveResult expected = actors.move_body(moved, motion);
            ASSERT_TRUE(agents.move_body(is_agent ? agent_for.at(moved) : moved, motion) ==
                        expected)
                << motion << describe(actors, expected.box);
            seen.note("riding", expected.on_floor && expected.floor.body);
            for (const BodyId id : ids) {
                const Box box = actors.body(id).value().box;
                ASSERT_EQ(agents.body(agent_for.at(id)).value().box, box)
                    << motion << describe(actors, box);
            }
            if (random.one_in(4)) {
                actors.step(0);
                agents.step(0);
                std::vector<BodyEvent> events(actors.body_events().begin(),
                                              actors.body_events().end());
                for (BodyEvent& event : events) {
                    event.body = agent_for.at(event.body);
                    seen.note(event.type == BodyEvent::Type::crushed ? "crushed" : "sensed");
                }
                ASSERT_EQ(std::vector(agents.body_events().begin(), agents.body_events().end()),
                          events);
            }
        }
    }
    seen.expect(50, {"riding", "crushed", "sensed"});
}

} // namespace
} // namespace scree::test
