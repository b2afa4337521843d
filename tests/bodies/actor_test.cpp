#include "support/stage.hpp"

namespace scree::test {
namespace {

using Actor = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Actor, testing::ValuesIn(all_views()), view_name);

TEST_P(Actor, FloorSeamsAreNotWalls) {
    load("...... ######");
    const BodyId box = add({{2, 0}, {12, 16}});
    for (int i = 0; i < 40; ++i) {
        const Moved moved = move(box, {2, 0.5F});
        ASSERT_EQ(moved.touches, "F");
        ASSERT_EQ(moved.contacts.size(), 1U);
        ASSERT_TRUE(is_near(moved.contacts[0].normal, {0, -1}));
    }
    EXPECT_TRUE(is_at(box, {82, 0}));
}

TEST_P(Actor, WallAndCeilingSeamsDoNotSnag) {
    load("#### ...# ...# ...# ...#");
    const BodyId box = add({{0, 16}, {16, 16}});
    EXPECT_EQ(repeat(9, box, {4, -4}).touches, "CR");
    EXPECT_TRUE(is_at(box, {32, 16}));
    EXPECT_EQ(repeat(12, box, {4, 4}).touches, "R");
    EXPECT_TRUE(is_at(box, {32, 64}));
    repeat(12, box, {4, -4});
    EXPECT_TRUE(is_at(box, {32, 16}));
}

TEST_P(Actor, SeamsBetweenTilesAndBodiesDoNotSnag) {
    load("...... #...##");
    add({{16, 16}, {16, 4}}, BodyType::solid);
    add({{32, 16}, {16, 4}}, BodyType::one_way);
    add({{48, 16}, {16, 16}});
    for (const Method method : {Method::sweep, Method::push_out}) {
        const BodyId box = add({{0, 0}, {16, 16}});
        EXPECT_EQ(repeat(40, box, {2, 4}, {.method = method}).touches, "F");
        EXPECT_TRUE(is_at(box, {80, 0}));
        world().remove(box);
    }
}

TEST_P(Actor, FitsAHoleOfItsOwnSize) {
    load("... #.# ###");
    const BodyId box = add({{16, 0}, {16, 16}});
    EXPECT_EQ(move(box, {0, 20}).touches, "FLR");
    EXPECT_TRUE(is_at(box, {16, 16}));

    const Vec2 beside{16 + 1.0F / 6, 0};
    place(box, {beside, {16, 16}});
    EXPECT_EQ(move(box, {0, 20}).touches, "F");
    EXPECT_TRUE(is_at(box, beside));
}

TEST_P(Actor, ACornerCountsOnlyWhenEnteredAndResolvesVertically) {
    load("..# ...");
    const BodyId box = add({{16, 16}, {16, 16}});
    EXPECT_EQ(move(box, {}).touches, "");
    EXPECT_TRUE(move(box, {-4, -4}).contacts.empty());
    EXPECT_TRUE(is_at(box, {12, 12}));

    place(box, {{16, 16}, {16, 16}});
    EXPECT_EQ(move(box, {4, -4}).touches, "C");
    EXPECT_TRUE(is_at(box, {20, 16}));
}

TEST_P(Actor, MeetsTheMapFromOutside) {
    load("#.");
    const BodyId box = add({{-20, 0}, {8, 8}});
    const Moved moved = move(box, {30, 0});
    EXPECT_TRUE(is_at(box, {-8, 0}));
    ASSERT_EQ(moved.contacts.size(), 1U);
    EXPECT_TRUE(is_near(moved.contacts[0].normal, {-1, 0}));
}

TEST_P(Actor, StaysGroundedWithoutMotion) {
    load("...... ######");
    const BodyId box = add({{2, 0}, {12, 16}});
    const BodyDef start = world().body(box).value();
    for (int i = 0; i < 600; ++i) {
        ASSERT_EQ(move(box, {0, i % 2 == 0 ? 0 : 0.01F}).touches, "F");
        ASSERT_EQ(world().body(box), start);
    }
}

TEST_P(Actor, ListsContactsInOrderWithTheirPlaceAndTile) {
    load("...# ...# ####");
    set_tile({1, 2}, Tile::solid().with_tag(5));
    const BodyId box = add({{4, 8}, {8, 8}});
    const Moved moved = move(box, {64, 64});
    EXPECT_TRUE(is_at(box, {40, 24}));
    ASSERT_EQ(moved.contacts.size(), 2U);

    const Contact& floor = moved.contacts[0];
    EXPECT_NEAR(floor.fraction, 0.25, 1e-4);
    EXPECT_TRUE(is_near(floor.normal, {0, -1}));
    EXPECT_TRUE(is_near(floor.point, {24, 32}));
    EXPECT_EQ(floor.cell, (Cell{1, 2}));
    EXPECT_EQ(floor.tile.tag(), 5);
    EXPECT_FALSE(floor.body);

    const Contact& wall = moved.contacts[1];
    EXPECT_NEAR(wall.fraction, 36.0 / 64, 1e-4);
    EXPECT_TRUE(is_near(wall.normal, {-1, 0}));
    EXPECT_TRUE(is_near(wall.point, {48, 28}));
    EXPECT_EQ(wall.cell, (Cell{3, 1}));
}

TEST_P(Actor, StopEndsAtTheFirstHit) {
    load("...# ...# ####");
    const BodyId box = add({{4, 8}, {8, 8}});
    const Moved moved = move(box, {64, 64}, {.response = Response::stop});
    EXPECT_TRUE(is_at(box, {20, 24}));
    EXPECT_EQ(moved.contacts.size(), 1U);
    EXPECT_EQ(moved.touches, "F");
}

TEST_P(Actor, EndingInTouchSetsTheFlagWithoutAContact) {
    load("#### #..# #..# ####");
    const BodyId box = add({{16, 16}, {16, 16}});
    for (const auto& [motion, touches] :
         {std::pair{Vec2{16, 0}, "CR"}, {{0, 16}, "FR"}, {{-16, 0}, "FL"}, {{0, -16}, "CL"}}) {
        const Moved moved = move(box, motion);
        EXPECT_EQ(moved.touches, touches);
        EXPECT_TRUE(moved.contacts.empty());
    }
    EXPECT_EQ(move(box, {0.125F, 0.125F}).touches, "");
}

TEST_P(Actor, ItsFloorIsTheSurfaceUnderMostOfItsWidth) {
    load("... ##.");
    const BodyId ledge = add({{32, 16}, {16, 4}}, BodyType::one_way);
    const BodyId box = add({{9, 0}, {12, 16}});
    EXPECT_EQ(move(box, {}).floor.cell, (Cell{0, 1}));
    EXPECT_EQ(move(box, {2, 1}).floor.cell, (Cell{1, 1}));
    EXPECT_FALSE(move(box, {14, 1}).floor.body);
    const Contact floor = move(box, {2, 1}).floor;
    EXPECT_EQ(floor.body, ledge);
    EXPECT_TRUE(is_near(floor.normal, {0, -1}));
}

TEST_P(Actor, NeverTunnelsAtAnySpeed) {
    load("....... ....... ...#... ....... .......");
    const BodyId box = add({{0, 0}, {1, 1}});
    for (const float speed : {100.0F, 1e4F, 1e7F, 1e30F}) {
        for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            place(box, {Vec2{55.5F, 39.5F} - way * 30, {1, 1}});
            move(box, way * speed);
            EXPECT_TRUE(is_at(box, Vec2{55.5F, 39.5F} - way * 8.5F)) << way * speed;
        }
    }
}

TEST_P(Actor, LeavesAnOverlapByAtMostItsOwnSize) {
    load("....");
    add({{16, 0}, {32, 40}}, BodyType::solid);
    const BodyId box = add({{14, 16}, {8, 8}});
    move(box, {-1, 0});
    EXPECT_TRUE(is_at(box, {7, 16}));

    place(box, {{20, 16}, {8, 8}});
    move(box, {-1, 0});
    EXPECT_TRUE(is_at(box, {19, 16}));
}

TEST_P(Actor, LeavesAnOverlapOnlyByAFreeWay) {
    load("... #.. ###");
    add({{24, 20}, {8, 12}}, BodyType::solid);
    const BodyId box = add({{16, 18}, {10, 12}}); // Left is shortest, but the wall is there.
    move(box, {});
    EXPECT_TRUE(is_at(box, {16, 8}));
}

TEST_P(Actor, DoesNotLeaveAnOverlapThroughAnotherTile) {
    load("... ...");
    set_tile({1, 1}, Tile::ceiling(0.125F, 0.125F)); // A thin roof, with free space above it.
    add({{-50, 19}, {150, 99}}, BodyType::solid);
    const BodyId box = add({{20, 18}, {8, 36}}); // Tall enough to reach that space.
    move(box, {});
    EXPECT_TRUE(is_at(box, {20, 18}));
}

TEST_P(Actor, WithNoWayOutItStays) {
    load("### ### ###");
    const BodyId box = add({{20, 20}, {8, 8}});
    move(box, {});
    EXPECT_TRUE(is_at(box, {20, 20}));
    move(box, {50, 3});
    EXPECT_TRUE(is_at(box, {20, 20}));
}

TEST_P(Actor, CancelDropsTheWholeMoveAndCanTunnel) {
    load(".#..");
    const BodyId box = add({{0, 0}, {8, 8}});
    move(box, {10, 3}, {.method = Method::cancel});
    EXPECT_TRUE(is_at(box, {0, 0}));
    move(box, {4, 3}, {.method = Method::cancel});
    EXPECT_TRUE(is_at(box, {4, 3}));
    place(box, {{0, 0}, {8, 8}});
    EXPECT_EQ(move(box, {32, 0}, {.method = Method::cancel}).touches, "L");
    EXPECT_TRUE(is_at(box, {32, 0}));
}

TEST_P(Actor, PushOutLeavesAlongTheShallowerAxisAndCanTunnel) {
    load("... .#. ...");
    const BodyId box = add({{0, 0}, {8, 8}});
    for (const auto& [motion, end] : {std::pair{Vec2{10, 14}, Vec2{8, 14}},
                                      {{14, 10}, {14, 8}},
                                      {{30, 20}, {32, 20}},
                                      {{40, 40}, {40, 40}}}) {
        place(box, {{0, 0}, {8, 8}});
        move(box, motion, {.method = Method::push_out});
        EXPECT_TRUE(is_at(box, end)) << motion;
    }
}

TEST_P(Actor, PushOutLeavesBothSidesOfAnInnerCorner) {
    load("..# ..# ###");
    const BodyId box = add({{18, 18}, {12, 12}});
    EXPECT_EQ(move(box, {5, 6}, {.method = Method::push_out}).touches, "FR");
    EXPECT_TRUE(is_at(box, {20, 20}));
}

TEST_P(Actor, CheapMethodsRespectSlopesAndOneWaySurfaces) {
    for (const Method method : {Method::push_out, Method::cancel}) {
        load(".... ./.= ####");
        const BodyId on_slope = add({{16, 16}, {8, 8}});
        EXPECT_EQ(move(on_slope, {0, 1}, {.method = method}).touches, "F");
        EXPECT_TRUE(is_at(on_slope, {16, 16}));

        const BodyId jumper = add({{52, 24}, {8, 8}});
        repeat(5, jumper, {0, -4}, {.method = method});
        repeat(4, jumper, {0, 3}, {.method = method});
        EXPECT_TRUE(is_at(jumper, {52, method == Method::cancel ? 7.0F : 8.0F}));
    }
}

TEST_P(Actor, IsNotLiftedOntoAOneWayTileThatItNeverCleared) {
    load(". . = . #");
    const BodyId box = add({{2, 20}, {12, 16}});
    const Moved moved = move(box, {0, 1});
    EXPECT_TRUE(is_at(box, {2, 21}));
    EXPECT_TRUE(moved.contacts.empty());
    EXPECT_EQ(moved.touches, "");
    repeat(40, box, {0, 1});
    EXPECT_TRUE(is_at(box, {2, 48}));
}

TEST_P(Actor, PassesOneWaySurfacesFromBelowAndBesideAndLandsOnThem) {
    for (const bool as_body : {false, true}) {
        load(as_body ? "... ... ... ..." : "... ... .=. ...");
        if (as_body) {
            add({{16, 32}, {16, 16}}, BodyType::one_way);
        }
        const BodyId box = add({{0, 32}, {16, 16}});
        EXPECT_EQ(move(box, {}).touches, "");
        EXPECT_TRUE(move(box, {16, 20}).contacts.empty());
        EXPECT_TRUE(move(box, {0, -50}).contacts.empty());
        EXPECT_EQ(move(box, {0, 5000}).touches, "F");
        EXPECT_TRUE(is_at(box, {16, 16}));
        move(box, {0, 1}, {.drop_through = true});
        EXPECT_TRUE(is_at(box, {16, 17}));
    }
}

TEST_P(Actor, DropsThroughOnlyTheSurfaceThatItStandsOn) {
    load(". = = #");
    const BodyId box = add({{2, 0}, {12, 16}});
    move(box, {0, 4}, {.drop_through = true});
    repeat(9, box, {0, 4});
    EXPECT_TRUE(is_at(box, {2, 16}));

    place(box, {{2, 0}, {12, 16}});
    for (const float y : {16.0F, 32.0F, 32.0F}) {
        EXPECT_EQ(move(box, {0, 100}, {.drop_through = true}).touches, "F");
        EXPECT_TRUE(is_at(box, {2, y}));
    }
}

TEST(ActorTies, AnOverlapIsLeftUpThenLeftThenRightThenDown) {
    World world = field();
    const Box spot{{160, 160}, {16, 16}};
    world.set_tile({10, 10}, Tile::solid());
    const BodyId box = world.add_body({spot});
    for (const Vec2 way : {Vec2{0, -16}, {-16, 0}, {16, 0}, {0, 16}}) {
        world.set_body(box, {spot});
        EXPECT_EQ(world.move_body(box, {}).box.position, spot.position + way);
        world.set_tile(world.tiles().cell_at(spot.position + way), Tile::solid());
    }
}

TEST(ActorTies, PushOutAtEqualDepthsGoesVertically) {
    World world(TileMap::from_text(".. .#", {16, 16}));
    const BodyId box = world.add_body({{{0, 0}, {8, 8}}});
    EXPECT_EQ(world.move_body(box, {11, 11}, {.method = Method::push_out}).box.position,
              (Vec2{11, 8}));
}

TEST(ActorTies, TheOlderOfTwoEqualBodiesIsNamed) {
    World world = field();
    const BodyDef wall{{{100, 0}, {10, 100}}, BodyType::solid};
    const BodyId spare = world.add_body(wall);
    const BodyId older = world.add_body(wall);
    world.remove(spare);
    const BodyId newer = world.add_body(wall);
    const MoveResult moved = world.move_body(world.add_body({{{0, 20}, {8, 8}}}), {500, 0});
    ASSERT_EQ(moved.contacts.size(), 1U);
    EXPECT_EQ(moved.contacts.front().body, std::min(older, newer));
}

TEST(ClipVelocity, RemovesOnlyWhatPointsIntoASurface) {
    World world(TileMap::from_text("##### #...# #./.# #####", {16, 16}));
    const BodyId box = world.add_body({{{20, 20}, {4, 4}}});
    EXPECT_EQ(clip_velocity({3, 4}, world.move_body(box, {1, 1})), (Vec2{3, 4}));

    const MoveResult on_wall = world.move_body(box, {-20, 1});
    EXPECT_EQ(clip_velocity({-3, 4}, on_wall), (Vec2{0, 4}));
    EXPECT_EQ(clip_velocity({3, -4}, on_wall), (Vec2{3, -4}));
    EXPECT_EQ(clip_velocity({3, -4}, world.move_body(box, {1, -20})), (Vec2{3, 0}));

    world.move_body(box, {0, 50});
    EXPECT_EQ(clip_velocity({3, 4}, world.move_body(box, {})), (Vec2{3, 0}));
    const MoveResult on_slope = world.move_body(box, {20, 1});
    EXPECT_EQ(clip_velocity({3, 4}, on_slope), (Vec2{3, 0}));
    EXPECT_EQ(clip_velocity({3, -9}, on_slope), (Vec2{3, -9}));
}

} // namespace
} // namespace scree::test
