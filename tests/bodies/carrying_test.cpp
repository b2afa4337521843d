// Where a player meets lifts, one-way surfaces and wedges all at once.

#include "support/stage.hpp"

#include <algorithm>
#include <array>

namespace scree::test {
namespace {

using Events = std::vector<BodyEvent>;
using enum BodyEvent::Type;

using Player = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Player, testing::ValuesIn(square_views()), view_name);

using Carrying = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Carrying, testing::ValuesIn(square_views()), view_name);

using Crushing = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Crushing, testing::ValuesIn(square_views()), view_name);

TEST_P(Player, DoesNotHangAtTheLipOfASlope) {
    load("#### .... ...# ..## ..## ####");
    set_tile({2, 2}, Tile::floor(0.25F, 1));
    const BodyId player = add({{20, 52}, {12, 28}});
    Vec2 velocity{120, -300};
    for (int i = 0; i < 90; ++i) {
        control(player, velocity);
    }
    EXPECT_TRUE(control(player, velocity).result.on_floor);
}

TEST_P(Player, DropsThroughASinkingLiftOnATapOrAHold) {
    for (const float speed : {1.0F, 5.0F}) {
        for (const int held : {1, 60}) {
            load(".");
            const std::array halves{add({{20, 60}, {24, 4}}, BodyType::one_way),
                                    add({{44, 60}, {24, 4}}, BodyType::one_way)};
            const BodyId player = add({{38, 32}, {12, 28}});
            Vec2 velocity;
            for (int i = 0; i < 90; ++i) {
                move(halves[0], {0, speed});
                // A tap needs both halves under its feet. A hold gets through even between their
                // moves.
                move(halves[1], {0, held == 1 ? speed : 0});
                control(player, velocity, i >= 5 && i < 5 + held);
                move(halves[1], {0, held == 1 ? 0 : speed});
                world().step(frame);
            }
            EXPECT_GT(position(player).y, position(halves[0]).y) << speed << ", " << held;
        }
    }
}

TEST_P(Player, LandsOnALiftAgainAfterDroppingThroughIt) {
    load("... ... ... ###");
    add({{0, 40}, {48, 4}}, BodyType::one_way);
    const BodyId player = add({{16, 12}, {12, 28}});
    move(player, {0, 2}, {.drop_through = true});
    move(player, {0, -10});
    move(player, {0, 30});
    EXPECT_TRUE(is_at(player, {16, 12}));
}

TEST_P(Player, IgnoresEveryOneWaySurfaceWhenAsked) {
    load(". . = . #");
    add({{0, 48}, {16, 4}}, BodyType::one_way);
    const BodyId box = add({{2, 0}, {12, 8}});
    EXPECT_EQ(move(box, {0, 24}, {.ignore_one_way = true}).touches, "");
    EXPECT_EQ(move(box, {0, 100}, {.ignore_one_way = true}).touches, "F");
    EXPECT_TRUE(is_at(box, {2, 56}));
}

TEST_P(Player, IsNotCaughtByAOneWayLiftWhileItIgnoresThem) {
    load(".");
    const BodyId lift = add({{0, 110}, {64, 8}}, BodyType::one_way);
    const BodyId player = add({{10, 72}, {12, 28}});
    for (int i = 0; i < 24; ++i) {
        move(player, {0, -0.25F}, {.ignore_one_way = true});
        move(lift, {0.25F, -1});
    }
    EXPECT_TRUE(is_at(player, {10, 66}));
    move(player, {0, -10});
    move(lift, {0, -10});
    EXPECT_TRUE(is_at(player, {10, 48}));
}

TEST_P(Player, WalksOntoALiftThatHasArrivedInManyMoves) {
    load(".... .... .... ##..");
    const BodyId lift = add({{32, 96}, {32, 4}}, BodyType::one_way);
    repeat(60, lift, {0, -0.8F});
    const BodyId player = add({{10, 20}, {12, 28}});
    EXPECT_EQ(repeat(15, player, {2, 1}).floor.body, lift);
    EXPECT_TRUE(is_at(player, {40, 20}));
}

TEST_P(Player, StepsOntoAOneWaySurfaceUpToItsLimit) {
    for (const float rise : {1.0F, 4.0F, 4.25F}) {
        load(".... .... .... ##..");
        add({{32, 48 - rise}, {32, 4}}, BodyType::one_way);
        const BodyId player = add({{10, 20}, {12, 28}});
        EXPECT_EQ(repeat(15, player, {2, 1}, {.step_up = 4}).result.on_floor, rise <= 4);
        EXPECT_TRUE(rise > 4 || is_at(player, {40, 20 - rise}));
    }
    load("... ..=");
    add({{0, 19}, {32, 4}}, BodyType::solid);
    const BodyId player = add({{10, -9}, {12, 28}});
    repeat(13, player, {2, 1}, {.step_up = 4});
    EXPECT_TRUE(is_at(player, {36, -12}));
}

TEST_P(Player, StepsUpTheLipOfARampAtTheVeryLimit) {
    load("... ###");
    set_tile({1, 0}, Tile::floor(0.25F, 1));
    const BodyId player = add({{0, -12}, {12, 28}});
    repeat(6, player, {2, 1}, {.step_up = 4});
    EXPECT_TRUE(is_at(player, {12, -22}));
}

TEST_P(Player, IsNotGroundedWhileRisingThroughAOneWayTile) {
    load(". = . #");
    const BodyId box = add({{2, 32}, {12, 16}});
    EXPECT_EQ(move(box, {0, -32}).touches, "");
    EXPECT_TRUE(is_at(box, {2, 0}));
    EXPECT_EQ(move(box, {0, 1}).touches, "F");
}

TEST_P(Carrying, TwoLiftsCarryARiderOnceInAnyOrder) {
    for (const float x : {19.0F, 22.0F, 25.5F, 26.0F, 26.5F, 30.0F, 33.0F}) {
        for (const Vec2 motion : {Vec2{1, 0}, {-2, 0}, {2, -1}, {-2, 1}}) {
            std::array order{0, 1, 2};
            do {
                load(".");
                const std::array ids{add({{0, 32}, {32, 8}}, BodyType::solid),
                                     add({{32, 32}, {32, 8}}, BodyType::solid),
                                     add({{x, 4}, {12, 28}})};
                for (int round = 0; round < 3; ++round) {
                    for (const int at : order) {
                        move(ids.at(at), at == 2 ? Vec2{0, 0.25F} : motion);
                    }
                    world().step(frame);
                }
                ASSERT_TRUE(is_at(ids[2], Vec2{x, 4} + motion * 3))
                    << x << motion << order[0] << order[1];
            } while (std::next_permutation(order.begin(), order.end()));
        }
    }
}

TEST_P(Carrying, ARiderWalksOverTheSeamOfALiftInAnyOrder) {
    for (const float sinks : {-1.0F, 0.0F}) {
        std::array order{0, 1, 2};
        do {
            load(".");
            const std::array ids{add({{0, 100}, {32, 8}}, BodyType::solid),
                                 add({{32, 100}, {32, 8}}, BodyType::solid),
                                 add({{4.5F, 72}, {12, 28}})};
            for (int round = 0; round < 20; ++round) {
                for (const int at : order) {
                    move(ids.at(at), at == 2 ? Vec2{2, 0.25F} : Vec2{0.25F, sinks},
                         {.floor_snap = 4, .step_up = 4});
                }
                world().step(frame);
            }
            EXPECT_TRUE(is_at(ids[2], {49.5F, 72 + 20 * sinks})) << sinks << order[0] << order[1];
        } while (std::next_permutation(order.begin(), order.end()));
    }
}

TEST_P(Carrying, OnlyTheSurfaceUnderMostOfItsWidthCarriesAndTilesWinATie) {
    load(".... ####");
    const BodyId hidden = add({{0, 16}, {40, 8}}, BodyType::solid);
    const BodyId on_rock = add({{10, -12}, {12, 28}});
    repeat(20, hidden, {1, 0});
    EXPECT_TRUE(is_at(on_rock, {10, -12}));
    EXPECT_FALSE(move(on_rock, {}).floor.body);

    for (const float x : {9.0F, 11.0F}) {
        load(".. #.");
        const BodyId lift = add({{16, 16}, {32, 8}}, BodyType::solid);
        const BodyId rider = add({{x, -12}, {12, 28}});
        move(lift, {3, 0});
        EXPECT_TRUE(is_at(rider, {x > 10 ? x + 3 : x, -12}));
    }
}

TEST_P(Carrying, ASlopedCeilingScrapesOffTheTopOfAStackWhicheverIsOlderAndWhateverMovesIt) {
    const auto expect_scraped = [&](const auto& add_mover) {
        for (const bool is_top_older : {false, true}) {
            load_room();
            set_tile({10, 5}, Tile::ceiling(0, 0.25F));
            const BodyId mover = add_mover();
            const BodyId older = add({{140, is_top_older ? 80.0F : 96.0F}, {16, 16}});
            const BodyId younger = add({{140, is_top_older ? 96.0F : 80.0F}, {16, 16}});
            move(mover, {24, 0});
            EXPECT_TRUE(is_at(is_top_older ? older : younger, {144, 80})) << is_top_older;
            EXPECT_TRUE(is_at(is_top_older ? younger : older, {164, 96})) << is_top_older;
        }
    };
    expect_scraped([&] { return add({{130, 112}, {40, 8}}, BodyType::solid); });
    for (const float height : {16.0F, 32.0F, 48.0F}) {
        SCOPED_TRACE(height);
        expect_scraped([&] {
            add({{60, 112}, {160, 8}}, BodyType::solid);
            const BodyId pusher = add({{84, 112 - height}, {16, height}}, BodyType::solid);
            add({{100, 96}, {40, 16}});
            return pusher;
        });
    }
}

TEST_P(Carrying, ARiderChangesLiftsInAGameThatNeverSteps) {
    load(".");
    const BodyId first = add({{0, 32}, {32, 8}}, BodyType::solid);
    const BodyId second = add({{33, 32}, {32, 8}}, BodyType::solid);
    const BodyId rider = add({{10, 4}, {12, 28}});
    move(first, {1, 0});
    repeat(20, rider, {1, 1});
    repeat(2, second, {0.25F, 0});
    const Vec2 before = position(rider);
    move(second, {0.5F, 0});
    move(first, {0.5F, 0});
    EXPECT_TRUE(is_at(rider, before + Vec2{0.5F, 0}));
}

TEST_P(Crushing, ASolidsNudgeAndStepSaveThoseThatItPushes) {
    load("#.. ... ... ... ...");
    const BodyId lift = add({{0, 46}, {48, 8}}, BodyType::solid);
    const BodyId rider = add({{15, 18}, {12, 28}});
    move(lift, {0, -6}, {.corner_nudge = 4});
    EXPECT_TRUE(is_at(rider, {16, 12}));
    EXPECT_EQ(step_bodies(world()), Events{});

    load("... #.. ...");
    const BodyId press = add({{0, -20}, {48, 8}}, BodyType::solid);
    const BodyId pressed = add({{15, -12}, {12, 28}});
    move(press, {0, 6}, {.corner_nudge = 4});
    EXPECT_TRUE(is_at(pressed, {16, -6}));

    load(".... ####");
    set_tile({2, 0}, Tile::floor(0.25F, 0.25F));
    const BodyId ram = add({{0, -12}, {16, 20}}, BodyType::solid);
    const BodyId rammed = add({{16, -12}, {12, 28}});
    move(ram, {10, 0}, {.step_up = 4});
    EXPECT_TRUE(is_at(rammed, {26, -16}));
    EXPECT_EQ(step_bodies(world()), Events{});
}

TEST_P(Crushing, LastsWhileEitherOfTwoCrushersStays) {
    for (const std::size_t leaving : {0U, 1U}) {
        load("... ... ###");
        const BodyId box = add({{18, 16}, {12, 16}});
        const std::array presses{add({{0, 4}, {24, 8}}, BodyType::solid),
                                 add({{24, 4}, {24, 8}}, BodyType::solid)};
        move(presses[0], {0, 6});
        move(presses[1], {0, 6});
        world().step(frame);
        move(presses.at(leaving), {0, -20});
        for (int i = 0; i < 3; ++i) {
            EXPECT_TRUE(move(box, {0, 1}).crushed);
            EXPECT_EQ(step_bodies(world()), (Events{{crushed, box, presses.at(1 - leaving)}}));
        }
    }
}

TEST_P(Crushing, AStackUnderACeilingIsAllCrushedAndSinksNoDeeper) {
    load("........ ........ ........ ........ ........ ########");
    const BodyId upper = add({{112, 96}, {8, 11}});
    const BodyId lower = add({{110, 107}, {16, 16}});
    const BodyId lift = add({{100, 123}, {64, 8}}, BodyType::solid);
    move(lift, {0, -1});
    for (int i = 0; i < 10; ++i) {
        EXPECT_TRUE(move(lower, {0, 3}).crushed);
        EXPECT_TRUE(move(upper, {0, 3}).crushed);
        EXPECT_EQ(step_bodies(world()), (Events{{crushed, upper, lift}, {crushed, lower, lift}}));
    }
    EXPECT_TRUE(is_at(lower, {110, 107}));
    EXPECT_TRUE(is_at(upper, {112, 96}));
    move(lift, {0, 5});
    EXPECT_FALSE(move(upper, {}).crushed || move(lower, {}).crushed);
    EXPECT_EQ(step_bodies(world()), Events{});
}

TEST_P(Crushing, AnActorCannotWalkDeeperIntoARam) {
    load("..# ###");
    const BodyId box = add({{20, 0}, {12, 16}});
    move(add({{-12, -8}, {32, 24}}, BodyType::solid), {2, 0});
    EXPECT_TRUE(move(box, {-300, 0}).crushed);
    EXPECT_TRUE(is_at(box, {20, 0}));
}

} // namespace
} // namespace scree::test
