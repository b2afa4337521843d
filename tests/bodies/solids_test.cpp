// Bodies among bodies: lifts, pushing, crushing, layers and sensors.

#include "support/stage.hpp"

#include <algorithm>
#include <array>

namespace scree::test {
namespace {

using Events = std::vector<BodyEvent>;
using enum BodyEvent::Type;

using Lift = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Lift, testing::ValuesIn(all_views()), view_name);

TEST_P(Lift, ARisingOneWayBodyLiftsTheFeetWhicheverMovesFirst) {
    for (const bool lift_first : {false, true}) {
        load("... ... ... ... ...");
        const BodyId lift = add({{0, 64}, {48, 4}}, BodyType::one_way);
        const BodyId box = add({{16, 47}, {12, 16}});
        for (int i = 0; i <= 10; ++i) {
            move(lift_first ? lift : box, {0, lift_first ? -3.0F : 1.0F});
            move(lift_first ? box : lift, {0, lift_first ? 1.0F : -3.0F});
            ASSERT_TRUE(is_at(box, {16, 45 - 3 * static_cast<float>(i)}));
        }
    }
}

TEST_P(Lift, AOneWayBodyPushesNothingElseAndNeverCrushes) {
    load("### ... ... ...");
    const BodyId lift = add({{-40, 24}, {16, 4}}, BodyType::one_way);
    const BodyId box = add({{16, 20}, {12, 16}});
    for (const Vec2 motion : {Vec2{54, 0}, {0, -20}, {0, 40}}) {
        move(lift, motion);
        ASSERT_TRUE(is_at(box, {16, 20})) << motion;
    }
    move(lift, {0, -30});
    EXPECT_TRUE(is_at(box, {16, 16}));
    EXPECT_EQ(step_bodies(world()), Events{});
    EXPECT_FALSE(move(box, {}).crushed);
}

TEST_P(Lift, CarriesARiderInEveryDirection) {
    for (const BodyType type : {BodyType::solid, BodyType::one_way}) {
        load("...");
        const BodyId lift = add({{0, 32}, {32, 16}}, type);
        const BodyId rider = add({{8, 16}, {12, 16}});
        const BodyId hovering = add({{100, 15}, {12, 16}});
        for (const Vec2 motion :
             {Vec2{3, 0}, {0, 5}, {-7, -2}, {-200, 300}, {204, -303}, {0.375F, 0.125F}}) {
            move(lift, motion);
            ASSERT_TRUE(is_at(rider, position(lift) + Vec2{8, -16})) << motion;
            ASSERT_EQ(move(rider, {}).floor.body, lift) << motion;
        }
        EXPECT_TRUE(is_at(lift, {0.375F, 32.125F}));
        EXPECT_TRUE(is_at(hovering, {100, 15}));
    }
}

TEST_P(Lift, CarriesOnlyWhatStandsOnIt) {
    load("...");
    const BodyId lift = add({{0, 32}, {32, 16}}, BodyType::solid);
    const BodyId above = add({{8, 15}, {12, 16}});
    const BodyId beside = add({{-16, 32}, {16, 16}});
    const BodyId below = add({{8, 48}, {12, 16}});
    move(lift, {4, 0});
    EXPECT_TRUE(is_at(above, {8, 15}));
    EXPECT_TRUE(is_at(beside, {-16, 32}));
    EXPECT_TRUE(is_at(below, {8, 48}));
}

TEST_P(Lift, TilesScrapeARiderOffWithoutCrushingIt) {
    load("...# ...# ....");
    const BodyId lift = add({{0, 32}, {32, 8}}, BodyType::solid);
    const BodyId rider = add({{16, 16}, {12, 16}});
    move(lift, {30, 0});
    EXPECT_TRUE(is_at(rider, {36, 16}));

    set_tile({2, 2}, Tile::floor(0.5F, 0.5F));
    move(lift, {0, 30});
    EXPECT_TRUE(is_at(lift, {30, 62}));
    EXPECT_TRUE(is_at(rider, {36, 24}));
    EXPECT_EQ(step_bodies(world()), Events{});
}

TEST_P(Lift, CarriesAStackWhateverWasMadeFirst) {
    const std::array<Box, 4> boxes{
        {{{0, 64}, {48, 16}}, {{16, 48}, {16, 16}}, {{20, 32}, {16, 16}}, {{12, 16}, {16, 16}}}};
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    do {
        load("...");
        std::array<BodyId, 4> ids{};
        for (const std::size_t i : order) {
            ids.at(i) = add(boxes.at(i), i == 0 ? BodyType::solid : BodyType::actor);
        }
        Vec2 total;
        for (const Vec2 motion : {Vec2{0, -5}, {7, 0}, {0, 40}, {-30, -60}, {3, 2}}) {
            move(ids[0], motion);
            total += motion;
            for (const std::size_t i : order) {
                ASSERT_TRUE(is_at(ids.at(i), boxes.at(i).position + total)) << i << motion;
            }
        }
        ASSERT_EQ(step_bodies(world()), Events{});
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_P(Lift, CarriesABridgeOverTwoRidersOnce) {
    load("...");
    const BodyId bridge = add({{0, 0}, {48, 16}});
    add({{0, 16}, {16, 16}});
    add({{16, 16}, {16, 16}});
    const BodyId lift = add({{0, 32}, {48, 16}}, BodyType::solid);
    move(lift, {5, 0});
    move(lift, {-2, -3});
    EXPECT_TRUE(is_at(bridge, {3, -3}));
}

TEST_P(Lift, PushesARowOfActorsAtAnySpeedWhateverWasMadeFirst) {
    for (const Vec2 way : {Vec2{1, 0}, {0, 1}, {0, -1}}) {
        for (const bool near_first : {false, true}) {
            load("...");
            const BodyId first = add({way * (near_first ? 20 : 50), {8, 8}});
            const BodyId second = add({way * (near_first ? 50 : 20), {8, 8}});
            move(add({{0, 0}, {8, 8}}, BodyType::solid), way * 400);
            EXPECT_TRUE(is_at(near_first ? first : second, way * 408));
            EXPECT_TRUE(is_at(near_first ? second : first, way * 416));
        }
    }
}

TEST_P(Lift, PushesAnActorUpASlope) {
    load(".... ../# ####");
    const BodyId box = add({{16, 24}, {8, 8}});
    const BodyId pusher = add({{0, 0}, {16, 32}}, BodyType::solid);
    repeat(10, pusher, {2, 0});
    EXPECT_TRUE(is_at(box, {36, 12}));
    EXPECT_EQ(step_bodies(world()), Events{});
}

TEST_P(Lift, CrushesRatherThanSqueezingIntoTheLevel) {
    load("... ... ... ###");
    const BodyId box = add({{18, 32}, {12, 16}});
    const BodyId press = add({{0, 22}, {48, 8}}, BodyType::solid);
    const Events crush{{crushed, box, press}};
    move(press, {0, 4});
    EXPECT_TRUE(is_at(press, {0, 26}));
    EXPECT_TRUE(is_at(box, {18, 32}));
    EXPECT_EQ(step_bodies(world()), crush);
    EXPECT_EQ(step_bodies(world()), crush) << "once a step, while it lasts";

    repeat(3, press, {0, 1});
    EXPECT_TRUE(move(box, {2, 5}).crushed);
    EXPECT_TRUE(is_at(box, {20, 32})) << "it ignores the crusher and nothing else";
    EXPECT_EQ(step_bodies(world()), crush);

    move(press, {0, -20});
    EXPECT_TRUE(is_at(box, {20, 32}));
    EXPECT_FALSE(move(box, {}).crushed);
    EXPECT_EQ(step_bodies(world()), Events{});
}

TEST_P(Lift, AnExactFitIsNoCrush) {
    load("... ..#");
    const BodyId box = add({{0, 16}, {16, 16}});
    move(add({{-32, 16}, {16, 16}}, BodyType::solid), {32, 0});
    EXPECT_EQ(move(box, {}).touches, "LR");
    EXPECT_EQ(step_bodies(world()), Events{});
}

TEST_P(Lift, CrushesAgainstCeilingsAndOtherSolids) {
    load("### ... ...");
    const BodyId lift = add({{0, 40}, {16, 16}}, BodyType::solid);
    const BodyId rider = add({{2, 20}, {12, 16}});
    move(lift, {0, -12});
    EXPECT_TRUE(is_at(rider, {2, 16}));
    EXPECT_EQ(step_bodies(world()), (Events{{crushed, rider, lift}}));
    world().remove(lift);
    EXPECT_FALSE(move(rider, {}).crushed);

    add({{40, 16}, {2, 16}}, BodyType::solid);
    const BodyId ram = add({{-20, 16}, {16, 16}}, BodyType::solid);
    move(ram, {36, 0});
    EXPECT_TRUE(is_at(rider, {28, 16}));
    EXPECT_EQ(step_bodies(world()), (Events{{crushed, rider, ram}}));
}

TEST_P(Lift, AnActorDeflectedIntoTheSolidIsCrushedOrFreed) {
    load("... ... ...");
    set_tile({2, 0}, Tile::ceiling(0, 1));
    const BodyId box = add({{16, 0}, {16, 16}});
    const BodyId ram = add({{-24, 12}, {40, 8}}, BodyType::solid);
    move(ram, {16, 8}); // It slips under the box, which the ceiling then steers down.
    const bool free = world().is_free(world().body(box).value().box, {.ignore = box});
    EXPECT_EQ(step_bodies(world()), (free ? Events{} : Events{{crushed, box, ram}}));
}

TEST_P(Lift, ACrusherThatPassesRightThroughIsStillReported) {
    load("... ###");
    const BodyId box = add({{18, 0}, {12, 16}});
    const BodyId press = add({{0, -10}, {48, 4}}, BodyType::solid);
    move(press, {0, 100});
    EXPECT_TRUE(is_at(box, {18, 0}));
    EXPECT_EQ(step_bodies(world()), (Events{{crushed, box, press}}));
    EXPECT_EQ(step_bodies(world()), Events{});
}

TEST_P(Lift, SetBodyTeleportsWithoutCarryingOrPushing) {
    load("...");
    const BodyId lift = add({{0, 32}, {32, 16}}, BodyType::solid);
    const BodyId rider = add({{8, 16}, {12, 16}});
    place(lift, {{4, 28}, {32, 16}});
    EXPECT_TRUE(is_at(rider, {8, 16}));
    EXPECT_EQ(move(rider, {}).touches, "F");
    EXPECT_TRUE(is_at(rider, {8, 12}));
}

TEST_P(Lift, ACrouchedActorFitsATunnelAndKnowsWhenItCanStand) {
    load(".#. ... ###");
    const BodyId box = add({{2, 4}, {12, 28}});
    move(box, {16, 1});
    EXPECT_TRUE(is_at(box, {4, 4}));
    place(box, {{4, 19.7F}, {12, 12.3F}});
    EXPECT_EQ(move(box, {16, 0}).touches, "F");
    EXPECT_FALSE(is_free({{20, 4}, {12, 28}}, {.ignore = box}));
    move(box, {14, 1});
    EXPECT_TRUE(is_free({{34, 4}, {12, 28}}, {.ignore = box}));
}

TEST(Layers, AnActorIsStoppedOnlyByWhatItCollidesWith) {
    for (const BodyType type :
         {BodyType::actor, BodyType::solid, BodyType::one_way, BodyType::sensor}) {
        for (const Layers mask : {0U, 1U, 0x80000001U}) {
            World world = field();
            const BodyId other = world.add_body({{{0, 100}, {50, 10}}, type, 0x80000000U, 0});
            const BodyId box = world.add_body({.box = {{10, 0}, {8, 8}}, .collides_with = mask});
            const bool stops = mask > 1 && type != BodyType::sensor;
            const MoveResult moved = world.move_body(box, {0, 900});
            EXPECT_EQ(moved.box.position.y, stops ? 92 : field_floor - 8);
            EXPECT_EQ(moved.floor.body, stops ? other : BodyId{});
            EXPECT_EQ(world.body(other).value().box.position.y, 100) << "actors push nothing";
        }
    }
}

TEST(Layers, ASolidMovesOnlyTheActorsThatCollideWithIt) {
    World world = field();
    const BodyId lift = world.add_body({{{0, 100}, {50, 10}}, BodyType::solid, 2});
    const BodyDef ghost{.box = {{10, 92}, {8, 8}}, .collides_with = 1};
    const BodyId id = world.add_body(ghost);
    world.move_body(lift, {3, -5});
    EXPECT_EQ(world.body(id), ghost);
    EXPECT_EQ(step_bodies(world), Events{});
}

TEST(Layers, SetBodyChangesLayersAndTypeAtOnce) {
    World world = field();
    const Box doorway{{100, 0}, {10, 100}};
    const BodyId door = world.add_body({doorway, BodyType::solid});
    const BodyId box = world.add_body({{{0, 10}, {8, 8}}});
    for (const BodyDef& def : {BodyDef{doorway, BodyType::solid, 0},
                               {doorway, BodyType::actor},
                               {doorway, BodyType::sensor},
                               {doorway, BodyType::solid, 4, 8, 99}}) {
        world.set_body(door, def);
        EXPECT_EQ(world.body(door), def);
        world.set_body(box, {{{0, 10}, {8, 8}}});
        const bool open = def.layers == 0 || def.type == BodyType::sensor;
        EXPECT_EQ(world.move_body(box, {200, 0}).box.position.x, open ? 200 : 92);
    }
}

class Sensor : public testing::Test {
protected:
    World world = field();
    BodyId zone = world.add_body({{{100, 0}, {50, 50}}, BodyType::sensor, 1, 1});
    BodyId actor = world.add_body({{{0, 10}, {10, 10}}});
    Events entry{{entered, actor, zone}};
    Events departure{{exited, actor, zone}};
};

TEST_F(Sensor, ReportsEachEntryAndExitOnce) {
    world.move_body(actor, {90, 0});
    EXPECT_EQ(step_bodies(world), Events{}) << "touching is not overlapping";
    world.move_body(actor, {1, 0});
    EXPECT_TRUE(world.body_events().empty());
    world.step(0);
    EXPECT_EQ(Events(world.body_events().begin(), world.body_events().end()), entry);
    world.move_body(actor, {1, 0});
    EXPECT_EQ(step_bodies(world), Events{});
    world.move_body(zone, {0, 20});
    EXPECT_EQ(step_bodies(world), departure);
    EXPECT_EQ(step_bodies(world), Events{});
}

TEST_F(Sensor, ThatIsNotSweptIsSampledAtTheStepOnly) {
    BodyDef def = world.body(zone).value();
    def.swept = false;
    world.set_body(zone, def);
    world.move_body(actor, {120, 0});
    world.move_body(actor, {120, 0});
    EXPECT_EQ(step_bodies(world), Events{});
}

TEST_F(Sensor, SeesOnlyActorsInItsMask) {
    const Box inside{{110, 10}, {5, 5}};
    world.add_body({inside, BodyType::solid});
    world.add_body({inside, BodyType::one_way});
    world.add_body({inside, BodyType::sensor, 1, 0});
    world.set_body(actor, {inside, BodyType::actor, 2});
    EXPECT_EQ(step_bodies(world), Events{});
    world.set_body(actor, {inside, BodyType::actor, 3, 0});
    EXPECT_EQ(step_bodies(world), entry);
    world.set_body(actor, {inside, BodyType::solid});
    EXPECT_EQ(step_bodies(world), departure);
}

TEST_F(Sensor, RemovingEitherBodyIsAnExit) {
    world.move_body(actor, {120, 0});
    EXPECT_EQ(step_bodies(world), entry);
    const BodyDef def = world.body(actor).value();
    world.remove(actor);
    const BodyId successor = world.add_body(def);
    Events both{departure[0], {entered, successor, zone}};
    if (successor < actor) {
        std::swap(both[0], both[1]);
    }
    EXPECT_EQ(step_bodies(world), both);
    world.remove(zone);
    EXPECT_EQ(step_bodies(world), (Events{{exited, successor, zone}}));
}

} // namespace
} // namespace scree::test
