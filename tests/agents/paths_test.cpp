// Which way an agent takes to its goal. Most cases part the room by a wall in column 20.

#include "support/stage.hpp"

#include <cmath>

namespace scree::test {
namespace {

class AgentPaths : public Stage {
protected:
    static constexpr Vec2 start{280, 56};
    static constexpr Vec2 target{376, 56};

    /// The wall has a gap in rows 15 to 17, far from the straight way along row 3.
    void SetUp() override {
        load_room();
        fill({{20, 1}, 1, 14});
        set_tile({20, 18}, Tile::solid());
    }

    BodyId add_seeker(AgentKindDef kind = {}, GoalDef goal = {target}, Vec2 center = start) {
        kind.speed = 240;
        kind.acceleration = forever;
        kind.crowds_with = 0;
        return add_agent({.center = center, .goal = add_goal(goal)}, kind);
    }

    enum class Way { straight, round, other };

    /// Steps once, and tells which way it then goes.
    Way way_of(BodyId id) {
        play(step_time());
        const Vec2 velocity = agent(id).velocity;
        if (velocity.y > 100) {
            return Way::round;
        }
        return std::abs(velocity.x) > 200 ? Way::straight : Way::other;
    }

    /// That of a new one.
    Way way_of(const AgentKindDef& kind = {}, const GoalDef& goal = {target}, Vec2 center = start) {
        return way_of(add_seeker(kind, goal, center));
    }
};
INSTANTIATE_TEST_SUITE_P(Paced, AgentPaths, testing::ValuesIn(paced_views()), view_name);

TEST_P(AgentPaths, LeadRoundAWallWithLittleDetour) {
    const BodyId id = add_seeker();
    play(1.9F); // The shortest way is about 410 long.
    EXPECT_TRUE(is_near(agent(id).center, target, 0.25F));
}

TEST_P(AgentPaths, AreStraightInPlainSight) {
    fill({{4, 12}, 3, 3});
    const Vec2 from{40, 50};
    const Vec2 to{283, 171};
    const BodyId id = add_seeker({}, {to}, from);
    const Vec2 across = Vec2{from.y - to.y, to.x - from.x}.with_length(1);
    play(1, [&] { ASSERT_NEAR((agent(id).center - from).dot(across), 0, 0.25F); });
    EXPECT_NEAR((agent(id).center - from).length(), 240, 0.25F);
}

TEST_P(AgentPaths, AreStraightForAGhostBeyondTheRangeAndWithNoWay) {
    EXPECT_EQ(way_of(), Way::round);
    EXPECT_EQ(way_of({.ghost = true}), Way::straight);
    EXPECT_EQ(way_of({}, {target, 0}), Way::straight);
    EXPECT_EQ(way_of({}, {target, 70}), Way::straight);
    EXPECT_EQ(way_of({}, {target, 150}), Way::straight) << "the gap is outside the circle";
    EXPECT_EQ(way_of({}, {target, 260}), Way::round);
    fill({{20, 15}, 1, 3});
    EXPECT_EQ(way_of(), Way::straight);
}

TEST_P(AgentPaths, TakeOnlyGapsThatFit) {
    set_tile({20, 3}, Tile{});
    fill({{20, 8}, 1, 2}, Tile{});
    struct Case {
        Vec2 size;
        float gap;
    };
    for (const Case& each : {Case{{16, 16}, 56},
                             {{40, 16}, 56},
                             {{12, 17}, 144},
                             {{32, 32}, 144},
                             {{33, 33}, 264},
                             {{48, 48}, 264}}) {
        const BodyId id = add_seeker({.size = each.size});
        float crossed_at = 0;
        play(2.5F, [&] {
            const Vec2 center = agent(id).center;
            crossed_at = crossed_at == 0 && center.x > 324 ? center.y : crossed_at;
        });
        EXPECT_NEAR(crossed_at, each.gap, 8) << each.size;
        EXPECT_TRUE(is_near(agent(id).center, target, 0.25F)) << each.size;
        world().remove(id);
    }
}

TEST_P(AgentPaths, CountADugWallInTheNextStep) {
    const BodyId id = add_seeker({}, {target}, {200, 56});
    EXPECT_EQ(way_of(id), Way::round);
    fill({{20, 2}, 1, 3}, Tile{});
    EXPECT_EQ(way_of(id), Way::straight);
    fill({{20, 2}, 1, 3});
    EXPECT_EQ(way_of(id), Way::round);
}

TEST_P(AgentPaths, CountADoorInTheNextStepHoweverItOpensOrShuts) {
    fill({{20, 2}, 1, 3}, Tile{});
    const BodyId id = add_seeker({.collides_with = 1}, {target}, {200, 56});
    EXPECT_EQ(way_of(id), Way::straight);
    const Box shut{{324, 32}, {4, 48}};
    const BodyId door = add(shut, BodyType::solid);
    EXPECT_EQ(way_of(id), Way::round);
    move(door, {0, 64});
    EXPECT_EQ(way_of(id), Way::straight);
    place(door, shut);
    EXPECT_EQ(way_of(id), Way::round);
    world().remove(door);
    EXPECT_EQ(way_of(id), Way::straight);
}

TEST_P(AgentPaths, CountOnlyTheDoorsAndWallsThatStopThatAgent) {
    set_material(1, {.blocks = 2});
    fill({{20, 2}, 1, 3}, Tile::solid().with_tag(1));
    add_def({.box = {{320, 32}, {16, 48}}, .type = BodyType::solid, .layers = 4});
    add({{320, 32}, {16, 48}}, BodyType::sensor);
    const GoalId shared = add_goal({target});
    const auto add_with = [&](Layers layers, Layers collides_with) {
        return add_agent({.center = {200, 56}, .goal = shared}, {.speed = 240,
                                                                 .acceleration = forever,
                                                                 .layers = layers,
                                                                 .collides_with = collides_with,
                                                                 .crowds_with = 0});
    };
    const BodyId free = add_with(1, 1);
    const BodyId by_wall = add_with(2, 1);
    const BodyId by_door = add_with(1, 4);
    EXPECT_EQ(way_of(by_wall), Way::round);
    EXPECT_EQ(way_of(by_door), Way::round);
    EXPECT_EQ(way_of(free), Way::straight);
    set_material(1, {.blocks = 3});
    EXPECT_EQ(way_of(free), Way::round);
}

TEST_P(AgentPaths, CountACellWithAnyPartFilledAsBlocked) {
    for (const Tile tile : {Tile::floor(0.1F, 0.1F), Tile::ceiling(0, 0.2F)}) {
        set_tile({20, 3}, tile);
        EXPECT_EQ(way_of({.size = {4, 4}}), Way::round);
    }
}

TEST_P(AgentPaths, CountAOneWaySurfaceOneWay) {
    fill({{20, 2}, 1, 3}, Tile::one_way(Side::left));
    EXPECT_EQ(way_of(), Way::round);
    EXPECT_EQ(way_of({}, {start}, target), Way::straight);

    load_room();
    fill({{1, 10}, 12, 1}, Tile::one_way());
    add({{208, 160}, {100, 4}}, BodyType::one_way);
    const BodyId up = add_seeker({}, {{180, 100}}, {180, 220});
    const BodyId down = add_seeker({}, {{180, 220}}, {180, 100});
    play(0.6F);
    EXPECT_TRUE(is_near(agent(up).center, {180, 100}, 0.25F));
    play(1.2F);
    EXPECT_TRUE(is_near(agent(down).center, {180, 220}, 0.25F));
}

TEST_P(AgentPaths, LeadRoundTheOutsideOfTheMap) {
    load(R"(..#..
            ..#..
            ..#..)");
    const BodyId id = add_seeker({}, {{72, 24}}, {8, 24});
    play(1);
    EXPECT_TRUE(is_near(agent(id).center, {72, 24}, 0.25F));
}

} // namespace
} // namespace scree::test
