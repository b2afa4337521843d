// Following a floor down, and floors that are too steep.

#include "support/stage.hpp"

namespace scree::test {
namespace {

using Slopes = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Slopes, testing::ValuesIn(square_views()), view_name);

TEST_P(Slopes, AMoveWithADownwardPartFollowsAFloorThatGoesOn) {
    for (const float pace : {0.5F, 2.0F, 7.0F, 44.0F}) {
        load(R"(........ #\...... ##\..... ###\.... ########)");
        set_tile({3, 3}, Tile::floor(1, 0.5F));
        set_tile({4, 3}, Tile::floor(0.5F, 0));
        const BodyId id = add({{2, 4}, {12, 12}});
        while (position(id).x < 80) {
            ASSERT_EQ(move(id, {pace, 0.02F}).touches, "F") << pace << " at " << position(id);
        }
        EXPECT_NEAR(position(id).y, 52, tolerance());
    }
}

TEST_P(Slopes, ItDoesNotFollowAStepALevelMoveOrOneThatStops) {
    load(R"(.... #... #\.. ####)");
    const BodyId id = add({{15, 4}, {12, 12}});
    set_tile({1, 1}, Tile::floor(0.875F, 0));
    EXPECT_EQ(move(id, {2, 0.25F}).touches, "");
    EXPECT_EQ(move(id, {}).touches, "");

    set_tile({1, 1}, Tile::floor(1, 0));
    place(id, {{18, 6}, {12, 12}});
    EXPECT_EQ(move(id, {2, 0}).touches, "");
    place(id, {{18, 6}, {12, 12}});
    EXPECT_EQ(move(id, {2, 0.25F}, {.response = Response::stop}).touches, "");
}

TEST_P(Slopes, OneThatHangsFollowsACeilingUp) {
    load("#### .... ....");
    set_tile({0, 1}, Tile::solid());
    set_tile({1, 1}, Tile::ceiling(1, 0));
    const BodyId id = add({{2, 32}, {12, 12}}, Footing::up);
    for (int i = 0; i < 20; ++i) {
        ASSERT_EQ(move(id, {2, -0.25F}).touches, "F");
    }
    EXPECT_TRUE(is_at(id, {42, 16}));
}

TEST_P(Slopes, ATooSteepFloorIsAWall) {
    load("...... ...... ...../ ######");
    set_tile({2, 2}, Tile::floor(0, 0.5F));
    set_tile({3, 2}, Tile::floor(0.5F, 1));
    set_tile({4, 2}, Tile::solid());
    set_tile({4, 1}, Tile::floor(0, 1));
    const BodyId id = add({{2, 36}, {12, 12}});
    const MoveOptions options{.floor_snap = 4, .step_up = 4, .max_slope = 0.4F};
    const Moved stopped = repeat(30, id, {1.7F, 0.3F}, options);
    EXPECT_TRUE(is_at(id, {20, 36}));
    EXPECT_EQ(stopped.touches, "FR");
    EXPECT_EQ(move(id, {}, options).touches, "FR");

    // The limit is inclusive.
    EXPECT_EQ(repeat(30, id, {1.7F, 0.3F}, {.max_slope = 0.5F}).touches, "FR");
    EXPECT_TRUE(is_at(id, {52, 20}));
    repeat(4, id, {2, 0.3F}, {.max_slope = 1});
    EXPECT_TRUE(is_at(id, {60, 12}));
}

TEST_P(Slopes, ItSlidesDownATooSteepFloorOverItsSeams) {
    for (const float run : {0.0F, 3.0F}) {
        load("...... ....#. .../#. ../##. ######");
        set_tile({4, 1}, Tile::floor(0, 1));
        const BodyId id = add({{60, 12}, {12, 12}});
        const MoveOptions options{.max_slope = 0.9F};
        // Half of a fall lies along 45 degrees, on each axis.
        for (int i = 1; i <= 19; ++i) {
            const Moved moved = move(id, {run, 4}, options);
            ASSERT_TRUE(
                is_near(position(id), Vec2{60, 12} + Vec2{-2, 2} * static_cast<float>(i), 0.05F));
            ASSERT_EQ(moved.touches, "R") << i;
            const Vec2 uphill{GetParam().mirrored ? -5.0F : 5.0F, 9};
            ASSERT_EQ(clip_velocity(uphill, moved.result), (Vec2{0, 9}));
        }
        EXPECT_EQ(repeat(3, id, {run, 4}, options).touches, "FR");
        EXPECT_TRUE(is_at(id, {20, 52}));
    }
}

TEST_P(Slopes, ANotchOfTooSteepFloorsIsAFloor) {
    for (const char* const map : {R"(.... #\/# ####)", R"(.... #\## ####)"}) {
        load(map);
        const BodyId id = add({{18, 0}, {7, 7}});
        const Moved moved = repeat(30, id, {0, 3}, {.max_slope = 0.5F});
        EXPECT_EQ(moved.touches, "FLR") << map;
        EXPECT_EQ(move(id, {}, {.max_slope = 0.5F}).touches, "FLR") << map;
    }
}

TEST_P(Slopes, NothingSnapsOntoATooSteepFloor) {
    load(R"(.... #\.. ####)");
    const BodyId id = add({{15, 4}, {12, 12}});
    EXPECT_EQ(move(id, {3, 0.25F}, {.floor_snap = 8, .max_slope = 0.5F}).touches, "");
}

TEST(MaxSlope, MustBeANumberThatIsNotNegative) {
    World world = field();
    const BodyId id = world.add_body({{{0, 0}, {8, 8}}});
    for (const float bad : {-1.0F, not_a_number}) {
        EXPECT_TRUE(
            throws_naming([&] { world.move_body(id, {}, {.max_slope = bad}); }, {"max_slope"}));
    }
}

} // namespace
} // namespace scree::test
