// Slopes, and the three assists of MoveOptions.

#include "support/stage.hpp"

#include <cmath>

namespace scree::test {
namespace {

using Slope = Stage;
using Assist = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Slope, testing::ValuesIn(all_views()), view_name);
INSTANTIATE_TEST_SUITE_P(Views, Assist, testing::ValuesIn(all_views()), view_name);

constexpr std::string_view hill = "..... ../## ./### #####";

TEST_P(Slope, DoesNotCreep) {
    load(".... ./## ####");
    const BodyId box = add({{16, 16}, {8, 8}});
    for (int i = 0; i < 600; ++i) {
        ASSERT_EQ(move(box, {0, 0.25F}).touches, "F");
    }
    EXPECT_TRUE(is_at(box, {16, 16}));
    const Contact floor = move(box, {}).floor;
    EXPECT_TRUE(is_near(floor.normal, Vec2{-1, -1} / std::sqrt(2.0F)));
    EXPECT_TRUE(is_near(floor.point, {24, 24}));
    EXPECT_EQ(floor.cell, (Cell{1, 1}));
    EXPECT_EQ(floor.tile, Tile::floor(0, 1));
}

TEST_P(Slope, JointsDoNotStall) {
    load(hill);
    const BodyId box = add({{0, 40}, {8, 8}});
    for (int i = 1; i <= 28; ++i) {
        const Moved moved = move(box, {2, 0.5F});
        ASSERT_NEAR(position(box).x, 2 * i, tolerance());
        ASSERT_EQ(moved.touches, "F");
        for (const Contact& contact : moved.contacts) {
            ASSERT_LT(contact.normal.y, 0) << "move " << i;
        }
    }
    EXPECT_TRUE(is_at(box, {56, 8}));
}

TEST_P(Slope, IsClimbedInOneMoveWithOrWithoutGravity) {
    load(hill);
    const BodyId box = add({{0, 40}, {8, 8}});
    for (const float fall : {0.0F, 0.5F, 300.0F}) {
        place(box, {{0, 40}, {8, 8}});
        EXPECT_EQ(move(box, {56, fall}).touches, "F");
        EXPECT_TRUE(is_at(box, {56, 8})) << fall;
    }
}

TEST_P(Slope, EveryJointIsCrossedAtFullSpeedAsFloorAndAsCeiling) {
    for (int shape = 0; shape < 128; ++shape) {
        const bool floor = shape < 64;
        const auto make = floor ? Tile::floor : Tile::ceiling;
        const auto height = [&](int edge) {
            return std::min(1.0F, static_cast<float>((shape >> (2 * edge)) & 3) * 0.375F);
        };
        load("#### .... .... .... .... ####");
        const int row = floor ? 4 : 1;
        set_tile({0, row}, make(height(0), height(0)));
        set_tile({1, row}, make(height(0), height(1)));
        set_tile({2, row}, make(height(1), height(2)));
        set_tile({3, row}, make(height(2), height(2)));

        const float press = floor ? 4 : -4;
        const BodyId box = add({{0, 44}, {6, 8}});
        move(box, {0, press * 20});
        for (int i = 1; i <= 19; ++i) {
            const std::string touches = move(box, {3, press}, {.floor_snap = 4}).touches;
            ASSERT_TRUE(floor ? touches == "F" : touches == "C" || touches.empty())
                << shape << ", move " << i;
            ASSERT_NEAR(position(box).x, 3 * i, tolerance()) << shape;
        }
        ASSERT_TRUE(is_at(box, {57, floor ? 72 - 16 * height(2) : 16 + 16 * height(2)})) << shape;
    }
}

TEST_P(Slope, HoldsABoxOnTheHighestPointUnderItsWidth) {
    load(R"(...... ./\\.. ######)");
    const BodyId box = add({{0, 0}, {1, 1}});
    for (const auto& [x, feet] :
         {std::pair{10.0F, 26.0F}, {26, 16}, {34, 18}, {40, 16}, {60, 28}}) {
        place(box, {{x, -300}, {12, 8}});
        move(box, {0, 9000});
        EXPECT_TRUE(is_at(box, {x, feet - 8}));
    }
}

TEST_P(Slope, ItsTallSideIsAWallAndItsUndersideACeiling) {
    load("... ./. ...");
    const BodyId box = add({{40, 20}, {4, 4}});
    EXPECT_EQ(move(box, {-30, 0}).touches, "L");
    EXPECT_TRUE(is_at(box, {32, 20}));
    place(box, {{18, 40}, {4, 4}});
    EXPECT_EQ(move(box, {0, -30}).touches, "C");
    EXPECT_TRUE(is_at(box, {18, 32}));
}

TEST_P(Slope, AHalfTileIsAWallOnlyWhereItIsFilled) {
    load("... ###");
    set_tile({1, 0}, Tile::floor(0.5F, 0.5F));
    const BodyId box = add({{0, 10}, {6, 6}});
    EXPECT_EQ(move(box, {40, 0}).touches, "FR");
    EXPECT_TRUE(is_at(box, {10, 10}));
    move(box, {0, -9});
    EXPECT_TRUE(move(box, {30, 0}).contacts.empty());
}

TEST_P(Slope, AWedgeStopsABoxWhereItFits) {
    load("#### ../# ####");
    const BodyId box = add({{0, 24}, {8, 8}});
    repeat(30, box, {3, 1});
    EXPECT_TRUE(is_at(box, {32, 16}));

    set_tile({2, 1}, Tile::ceiling(0, 1));
    place(box, {{0, 16}, {8, 8}});
    move(box, {500, 0});
    EXPECT_TRUE(is_at(box, {32, 24}));
    move(box, {-20, 0});
    EXPECT_TRUE(is_at(box, {12, 24}));
}

TEST_P(Slope, LeadsOntoAOneWayTile) {
    load(".... ./== ##..");
    const BodyId box = add({{0, 24}, {8, 8}});
    EXPECT_EQ(repeat(16, box, {3, 1}).touches, "F");
    EXPECT_TRUE(is_at(box, {48, 8}));
}

TEST_P(Slope, ALongMoveKeepsTheFirstEightContactsAndAllItsMotion) {
    load("............ ............ ############");
    const auto height = [](int edge) { return static_cast<float>(edge * edge) / 128; };
    for (int i = 0; i < 11; ++i) { // Each is steeper than the last, so each is a new surface.
        set_tile({i + 1, 1}, Tile::floor(height(i), height(i + 1)));
    }
    const BodyId box = add({{0, 28}, {4, 4}});
    const Moved moved = move(box, {172, 1000});
    EXPECT_TRUE(is_at(box, {172, 28 - 16 * height(10)}));
    ASSERT_EQ(moved.contacts.size(), 8U);
    EXPECT_EQ(moved.contacts[0].fraction, 0);
    for (std::size_t i = 1; i < 8; ++i) {
        EXPECT_GE(moved.contacts[i].fraction, moved.contacts[i - 1].fraction);
    }
}

TEST_P(Assist, FloorSnapFollowsAHillDown) {
    load(hill);
    const BodyId box = add({{56, 8}, {8, 8}});
    for (int i = 0; i < 28; ++i) {
        ASSERT_EQ(move(box, {-2, 0}, {.floor_snap = 2 + slack()}).touches, "F") << "move " << i;
    }
    EXPECT_TRUE(is_at(box, {0, 40}));
}

TEST_P(Assist, FloorSnapHasALimitAndNeedsAFloorAndNoJump) {
    load("... #.. ###");
    const BodyId box = add({{0, 0}, {1, 1}});
    const auto walk_off = [&](float y, float fall, float snap) {
        place(box, {{8, y}, {8, 8}});
        move(box, {10, fall}, {.floor_snap = snap});
        return position(box).y;
    };
    EXPECT_NEAR(walk_off(8, 0, 16 + slack()), 24, tolerance());
    EXPECT_NEAR(walk_off(8, 0, 15.875F), 8, tolerance());
    EXPECT_NEAR(walk_off(8, -0.125F, 30), 7.875, tolerance());
    EXPECT_NEAR(walk_off(7, 0, 30), 7, tolerance());
}

TEST_P(Assist, FloorSnapOutOfAWedgeLeavesNoWallFlag) {
    load("... #.= .#.");
    set_tile({2, 0}, Tile::ceiling(0, 1));
    const BodyId box = add({{0, 0}, {16, 16}});
    EXPECT_EQ(move(box, {40, 0}, {.floor_snap = 17}).touches, "FL");
    EXPECT_TRUE(is_at(box, {16, 16}));
}

TEST_P(Assist, FloorSnapDoesNotUndoADrop) {
    load(". = . #");
    const BodyId box = add({{2, 0}, {12, 16}});
    EXPECT_EQ(move(box, {0, 1}, {.floor_snap = 4, .drop_through = true}).touches, "");
    EXPECT_TRUE(is_at(box, {2, 1}));
}

TEST_P(Assist, StepUpClimbsALedgeUpToItsLimit) {
    load(".... .... ####");
    set_tile({2, 1}, Tile::floor(0.25F, 0.25F));
    const BodyId box = add({{16, 16}, {12, 16}});
    EXPECT_EQ(move(box, {10, 1}, {.step_up = 3.875F}).touches, "FR");
    EXPECT_TRUE(is_at(box, {20, 16}));
    EXPECT_EQ(move(box, {10, 1}, {.step_up = 4 + slack()}).touches, "F");
    EXPECT_TRUE(is_at(box, {30, 12}));
}

TEST_P(Assist, StepUpClimbsStairsButNoWallAndNeedsHeadroom) {
    load("...... ....## ...### ..#### ######");
    const BodyId box = add({{0, 48}, {12, 16}});
    repeat(20, box, {4, 1}, {.step_up = 17});
    EXPECT_TRUE(is_at(box, {80, 0}));

    load("..# ..# ..# ###");
    const BodyId at_wall = add({{16, 32}, {12, 16}});
    EXPECT_EQ(repeat(5, at_wall, {4, 1}, {.step_up = 17}).touches, "FR");
    EXPECT_TRUE(is_at(at_wall, {20, 32}));

    load("##. ... ###");
    add({{32, 28}, {16, 4}}, BodyType::solid);
    const BodyId roofed = add({{16, 18}, {12, 14}});
    repeat(5, roofed, {4, 1}, {.step_up = 8});
    EXPECT_TRUE(is_at(roofed, {20, 18}));
}

TEST_P(Assist, CornerNudgeFindsAOneTileGap) {
    load(".# .# .. .# .#");
    const BodyId box = add({{0, 20}, {16, 16}});
    repeat(2, box, {2, 7}, {.corner_nudge = 5 + slack()});
    EXPECT_NEAR(position(box).y, 32, tolerance());
    EXPECT_GT(position(box).x, 0.5F);

    place(box, {{0, 20}, {16, 16}});
    repeat(3, box, {2, 7});
    EXPECT_TRUE(is_at(box, {0, 41}));
}

TEST_P(Assist, CornerNudgeShiftsAroundACeilingCornerUpToItsLimit) {
    load("#.. ... ...");
    const BodyId box = add({{0, 0}, {1, 1}});
    const auto jump = [&](float dx, float nudge) {
        place(box, {{13, 16}, {12, 16}});
        move(box, {dx, -10}, {.corner_nudge = as_width(nudge)});
        return position(box);
    };
    EXPECT_TRUE(is_near(jump(0, 3 + slack()), {16, 6}, tolerance()));
    EXPECT_TRUE(is_near(jump(0, 2.875F), {13, 16}, tolerance()));
    EXPECT_TRUE(is_near(jump(-1, 5), {12, 16}, tolerance())) << "never against the motion";
}

TEST_P(Assist, CornerNudgeNeedsRoomAndLeavesFloorsAlone) {
    load("#.# ... ... #..");
    const BodyId wide = add({{14, 16}, {17, 8}});
    move(wide, {0, -10}, {.corner_nudge = 6});
    EXPECT_TRUE(is_at(wide, {14, 16}));

    const BodyId lander = add({{15, 30}, {12, 8}});
    EXPECT_EQ(move(lander, {0, 20}, {.corner_nudge = 6}).touches, "F");
    EXPECT_TRUE(is_at(lander, {15, 40}));
}

} // namespace
} // namespace scree::test
