// Sensors, shots and casts see agents as actors.

#include "support/stage.hpp"

#include <algorithm>

namespace scree::test {
namespace {

class SensingAgents : public Stage {
protected:
    using Events = std::vector<BodyEvent>;
    static BodyEvent entered(BodyId id, BodyId sensor) {
        return {BodyEvent::Type::entered, id, sensor};
    }
    static BodyEvent exited(BodyId id, BodyId sensor) {
        return {BodyEvent::Type::exited, id, sensor};
    }

    void SetUp() override { load_room(); }
};
INSTANTIATE_TEST_SUITE_P(Paced, SensingAgents, testing::ValuesIn(paced_views()), view_name);

TEST_P(SensingAgents, ASensorSeesThoseOnItsLayersComeGoAndDie) {
    const BodyId zone =
        add_def({.box = {{120, 50}, {40, 200}}, .type = BodyType::sensor, .collides_with = 1});
    const BodyId passing = add_agent({.center = {100, 100}, .heading = {1, 0}});
    const BodyId dying = add_agent({.center = {140, 150}});
    add_agent({.center = {100, 200}, .heading = {1, 0}}, {.layers = 2});
    EXPECT_EQ(play(0.5F), (Events{entered(dying, zone), entered(passing, zone)}));
    EXPECT_EQ(play(1), Events{exited(passing, zone)});
    world().remove(dying);
    EXPECT_EQ(play(step_time()), Events{exited(dying, zone)});
}

TEST_P(SensingAgents, AThinSensorThatIsSweptSeesOneCrossItInAStep) {
    const BodyId wire = add({{200, 50}, {0.5F, 100}}, BodyType::sensor);
    add_def({.box = {{210, 50}, {0.5F, 100}}, .type = BodyType::sensor, .swept = false});
    add({{110, 180}, {20, 20}}, BodyType::sensor); // Within the bounds of its path, but off it.
    const BodyId id = add_agent({.center = {100, 60}, .velocity = Vec2{200, 140} / step_time()});
    EXPECT_EQ(play(step_time()), (Events{entered(id, wire), exited(id, wire)}));
}

TEST_P(SensingAgents, ACrossingInAnySubstepCountsAndATeleportDoesNot) {
    const BodyId wire = add({{200, 50}, {0.5F, 100}}, BodyType::sensor);
    const BodyId id = add_agent({.center = {100, 100}, .heading = {1, 0}}, {.speed = 300});
    const AgentState start = world().agent(id).value();
    world().step(1);
    EXPECT_TRUE(
        std::ranges::equal(world().body_events(), Events{entered(id, wire), exited(id, wire)}));
    world().set_agent(id, {.center = start.center, .kind = start.kind});
    EXPECT_EQ(play(step_time()), Events{});
}

TEST_P(SensingAgents, ARiderCrossesAStillSensorButNotOneThatTravelsWithIt) {
    for (const bool lift_first : {false, true}) {
        load_room();
        const BodyId lift = add({{50, 150}, {100, 8}}, BodyType::solid);
        const BodyId ahead = add({{110, 120}, {1, 30}}, BodyType::sensor);
        const BodyId behind = add({{80, 120}, {1, 30}}, BodyType::sensor);
        const BodyId still = add({{215, 120}, {1, 30}}, BodyType::sensor);
        const BodyId rider =
            add_agent({.center = {100, 144}, .heading = {0.05F, 0}}, {.footing = Footing::down});
        const Events events = play(6 * step_time(), [&] {
            for (const BodyId id : {lift_first ? lift : ahead, behind, lift_first ? ahead : lift}) {
                move(id, {50, 0});
            }
        });
        EXPECT_EQ(events, (Events{entered(rider, still), exited(rider, still)})) << lift_first;
    }
}

TEST_P(SensingAgents, AShotHitsThemInOrderWhereTheyAreAsItPasses) {
    const Vec2 dash = Vec2{0, 50} / step_time();
    const BodyId far = add_agent({.center = {400, 100}});
    const BodyId arriving = add_agent({.center = {300, 75}, .velocity = dash}, {.acceleration = 0});
    add_agent({.center = {150, 50}, .velocity = dash}, {.acceleration = 0}); // It comes too late.
    add_agent({.center = {250, 100}, .velocity = dash}, {.acceleration = 0});
    add_agent({.center = {220, 100}}, {.layers = 2});
    const BodyId actor = add({{194, 94}, {12, 12}});
    add_agent({.center = {450, 100}});
    add_item({100, 100}, Vec2{400, 0} / step_time(), {.gravity_scale = 0, .hits = 1, .pierce = 2});
    play(step_time());
    EXPECT_TRUE(std::ranges::equal(world().item_hits(), std::vector{actor, arriving, far}, {},
                                   &ItemHit::body));
    EXPECT_EQ(world().item_count(), 0U);
}

TEST_P(SensingAgents, AShotHitsOneOnlyOnceAndLootFallsThroughIt) {
    add_agent({.center = {100, 100}, .heading = {1, 0}}, {.size = {40, 40}});
    add_item({100, 100}, {50, 0}, {.gravity_scale = 0, .hits = 1, .pierce = 9});
    const ItemId loot = add_item({110, 70});
    std::size_t hits = 0;
    play(1, [&] { hits += world().item_hits().size(); });
    EXPECT_EQ(hits, 1U);
    EXPECT_TRUE(is_at(loot, {110, 302}));
}

TEST_P(SensingAgents, CastsAndOverlapTestsMeetThemByTheFilter) {
    const BodyId near =
        add_agent({.center = {200, 40}, .heading = {0, 1}}, {.acceleration = forever});
    const BodyId far = add_agent({.center = {300, 100}}, {.layers = 2});
    play(1);
    const CastHit hit = cast_ray({100, 100}, {400, 0}).value();
    EXPECT_EQ(hit.body, near);
    EXPECT_TRUE(is_near(hit.point, {194, 100}, tolerance()) && hit.normal == (Vec2{-1, 0}));
    EXPECT_EQ(cast_ray({100, 100}, {400, 0}, {.ignore = near}).value().body, far);
    EXPECT_EQ(cast_box({{100, 104}, {8, 8}}, {400, 0}, {.layers = 2}).value().body, far);
    EXPECT_FALSE(cast_ray({100, 40}, {400, 0}));
    EXPECT_FALSE(is_free({{205, 105}, {8, 8}}));
    EXPECT_TRUE(is_free({{205, 105}, {8, 8}}, {.layers = 2}));
}

} // namespace
} // namespace scree::test
