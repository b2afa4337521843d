// Top-down and upside-down actors.

#include "support/stage.hpp"

#include <algorithm>
#include <array>

namespace scree::test {
namespace {

using TopDown = Stage;
INSTANTIATE_TEST_SUITE_P(Views, TopDown, testing::ValuesIn(square_views()), view_name);

using UpsideDown = Stage;
INSTANTIATE_TEST_SUITE_P(Views, UpsideDown, testing::ValuesIn(square_views()), view_name);

TEST_P(TopDown, ASlopeIsADiagonalWall) {
    load(".../ ../# ./## /###");
    const BodyId box = add({{0, 0}, {8, 8}}, Footing::none);
    for (const Vec2 start : {Vec2{20, 28}, {24, 24}}) { // The second has its corner on a seam.
        for (const auto& [motion, moved] : {std::pair{Vec2{4, 0}, Vec2{2, -2}},
                                            {{0, 4}, {-2, 2}},
                                            {{4, 4}, {0, 0}},
                                            {{1, 5}, {-2, 2}},
                                            {{40, 0}, {20, -20}},
                                            {{-4, 0}, {-4, 0}}}) {
            place(box, {start, {8, 8}});
            EXPECT_EQ(move(box, motion).touches, motion.x < 0 ? "" : "FR") << start << motion;
            EXPECT_TRUE(is_at(box, start + moved)) << start << motion;
        }
    }
}

TEST_P(TopDown, ACornerWithADiagonalHoldsItOrLetsItGoAsItPushes) {
    load("... ../ ###");
    const BodyId box = add({{24, 24}, {8, 8}}, Footing::none);
    move(box, {1, 4});
    EXPECT_TRUE(is_at(box, {24, 24}));
    move(box, {5, 1});
    EXPECT_TRUE(is_at(box, {26, 22}));
    move(box, {0, 30});
    EXPECT_TRUE(is_at(box, {24, 24}));
}

TEST_P(TopDown, IsNudgedIntoEachOfFourDoors) {
    for (const auto& [start, way, end] : {std::array{Vec2{30, 33}, Vec2{0, 2}, Vec2{32, 65}},
                                          {{{36, 33}, {0, -2}, {34, 1}}},
                                          {{{33, 30}, {2, 0}, {65, 32}}},
                                          {{{33, 36}, {-2, 0}, {1, 34}}}}) {
        load("##.## #...# ..... #...# ##.##");
        const BodyId box = add({start, {14, 14}}, Footing::none);
        repeat(16, box, way, {.corner_nudge = 4});
        EXPECT_TRUE(is_at(box, end)) << way;
    }
}

TEST_P(TopDown, NeitherSnapsNorStepsNorRidesButIsPushed) {
    load(".... #... ####");
    set_tile({3, 1}, Tile::floor(0.25F, 0.25F));
    const BodyId box = add({{4, 8}, {8, 8}}, Footing::none);
    move(box, {20, 0}, {.floor_snap = 20});
    EXPECT_TRUE(is_at(box, {24, 8}));
    move(box, {0, 20});
    move(box, {30, 0}, {.step_up = 8});
    EXPECT_TRUE(is_at(box, {40, 24}));

    load(".");
    const BodyId block = add({{0, 16}, {32, 16}}, BodyType::solid);
    const BodyId beside = add({{8, 8}, {8, 8}}, Footing::none);
    move(block, {5, 0});
    move(block, {-2, -3});
    move(block, {0, 4});
    EXPECT_TRUE(is_at(beside, {8, 5}));
}

TEST_P(TopDown, IsPushedAlongADiagonalAndNotCrushed) {
    for (const Vec2 way : {Vec2{1, 0}, {0, 1}}) {
        load(".../ ../# ./## /###");
        const BodyId box = add({{20, 28}, {8, 8}}, Footing::none);
        move(add({Vec2{20, 28} - way * 8, {8, 8}}, BodyType::solid), way * 4);
        EXPECT_TRUE(is_at(box, Vec2{20, 28} + Vec2{4, -4} * (way.x - way.y)));
        EXPECT_TRUE(step_bodies(world()).empty());
    }
}

TEST(TopDownVelocity, IsProjectedOnADiagonalAndStoppedInACorner) {
    World world(TileMap::from_text("... ../ ###", {16, 16}));
    const BodyId box = world.add_body({.box = {{32, 16}, {8, 8}}, .footing = Footing::none});
    EXPECT_TRUE(is_near(clip_velocity({4, 0}, world.move_body(box, {})), {2, -2}));
    EXPECT_TRUE(is_near(clip_velocity({0, 4}, world.move_body(box, {0, 1})), {-2, 2}));
    EXPECT_EQ(clip_velocity({-4, 1}, world.move_body(box, {})), (Vec2{-4, 1}));
    EXPECT_EQ(clip_velocity({1, 4}, world.move_body(box, {0, 40})), Vec2{});
    EXPECT_EQ(clip_velocity({-3, 4}, world.move_body(box, {-5, 1})), (Vec2{-3, 0}));
}

TEST_P(UpsideDown, StandsSnapsAndStepsOnACeiling) {
    load("##### ..... ..... #####");
    set_tile({1, 1}, Tile::ceiling(0.25F, 0.25F));
    const BodyId box = add({{0, 20}, {8, 8}}, Footing::up);
    const Moved landed = move(box, {0, -10});
    EXPECT_EQ(landed.touches, "F");
    EXPECT_TRUE(is_near(landed.floor.normal, {0, 1}));
    EXPECT_EQ(landed.floor.cell, (Cell{0, 0}));
    EXPECT_EQ(clip_velocity({1, -3}, landed.result), (Vec2{1, 0}));

    constexpr MoveOptions assists{.floor_snap = 4, .step_up = 4};
    EXPECT_EQ(repeat(8, box, {2, -1}, assists).touches, "F");
    EXPECT_TRUE(is_at(box, {16, 20}));
    EXPECT_EQ(repeat(9, box, {2, 0}, assists).touches, "F");
    EXPECT_TRUE(is_at(box, {34, 16}));

    move(box, {0, 100});
    const Moved bumped = move(box, {});
    EXPECT_EQ(bumped.touches, "C");
    EXPECT_EQ(clip_velocity({1, 3}, bumped.result), (Vec2{1, 0}));
    EXPECT_EQ(clip_velocity({1, -3}, bumped.result), (Vec2{1, -3}));
}

TEST_P(UpsideDown, RidesUnderALiftAndNotOnIt) {
    load(".");
    const BodyId lift = add({{0, 32}, {32, 16}}, BodyType::solid);
    const BodyId under = add({{8, 48}, {12, 16}}, Footing::up);
    const BodyId over = add({{8, 16}, {12, 16}}, Footing::up);
    move(lift, {3, -2});
    move(lift, {4, 5});
    EXPECT_TRUE(is_at(under, {15, 51}));
    EXPECT_TRUE(is_at(over, {8, 14}));
}

TEST(Footings, AreReportedAndChecked) {
    World world = field();
    BodyDef def{.box = {{0, 0}, {8, 8}}, .footing = Footing::up, .swept = true};
    const BodyId id = world.add_body(def);
    EXPECT_EQ(world.body(id), def);
    def.footing = static_cast<Footing>(3);
    EXPECT_TRUE(throws_naming([&] { world.set_body(id, def); }, {"footing", "3"}));
}

} // namespace
} // namespace scree::test
