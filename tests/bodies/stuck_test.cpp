// Actors whose moves start inside something.

#include "support/oracle.hpp"
#include "support/stage.hpp"

namespace scree::test {
namespace {

using Stuck = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Stuck, testing::ValuesIn(square_views()), view_name);

constexpr const char* small_room =
    "######## #......# #......# #......# #......# #......# #......# ########";

TEST_P(Stuck, ItLeavesACornerDiagonally) {
    for (const Vec2 start : {Vec2{99, 99}, {99, 15}, {99.5F, 101}}) {
        load(small_room);
        const BodyId id = add({start, {14, 14}});
        repeat(60, id, {0, 4});
        EXPECT_TRUE(is_at(id, {98, 98})) << start;
    }
}

TEST(StuckActor, IsNotPutOutsideTheMap) {
    for (const Vec2 start : {Vec2{0, 60}, {60, 114}, {0, 0}, {113, 113}}) {
        World world(TileMap::from_text(small_room, {16, 16}));
        const BodyId id = world.add_body({{start, {14, 14}}});
        for (int move = 0; move < 60; ++move) {
            ASSERT_TRUE(overlaps(world.move_body(id, {0, 4}).box, {{1, 1}, {126, 126}})) << start;
        }
    }
}

TEST_P(Stuck, ItLeavesACornerOfASolidAndASlope) {
    load(R"(... .\. ###)");
    add({{32, 0}, {16, 32}}, BodyType::solid);
    const BodyId id = add({{23, 15}, {10, 10}});
    move(id, {});
    EXPECT_TRUE(is_at(id, {22, 12}));
}

TEST_P(Stuck, OneThatCannotBeFreedGoesNeitherDeeperNorThrough) {
    for (const Box box : {Box{{50, 113}, {14, 14}}, {{50, 121}, {4, 4}}, {{40, 10}, {14, 105}}}) {
        load(small_room);
        const BodyId id = add(box);
        repeat(60, id, {0, 4});
        EXPECT_TRUE(is_at(id, box.position)) << box;
    }
}

TEST_P(Stuck, ItIsNotPutThroughAThinDoorOrCarriedThroughAWall) {
    load("#... #... ####");
    add({{26, -40}, {2, 72}}, BodyType::solid);
    const BodyId squeezed = add({{14, 18}, {14, 14}});
    repeat(10, squeezed, {3, 0});
    EXPECT_TRUE(is_at(squeezed, {14, 18}));

    load("..#. ..#. ....");
    const BodyId lift = add({{0, 32}, {64, 4}}, BodyType::solid);
    const BodyId rider = add({{23, 22}, {10, 10}});
    repeat(10, lift, {3, 0});
    EXPECT_TRUE(is_at(rider, {23, 22}));
}

TEST_P(Stuck, ItLeavesAnotherActorOnlyIfEachCollidesWithTheOther) {
    load("....");
    const BodyId player = add({{100, 100}, {14, 14}});
    for (const float x : {113.0F, 89.0F}) {
        add_def({.box = {{x, 101}, {12, 12}}, .layers = 2, .collides_with = 0});
    }
    move(player, {});
    EXPECT_TRUE(is_at(player, {100, 100}));

    add({{100, 112}, {14, 14}});
    move(player, {});
    EXPECT_TRUE(is_at(player, {100, 98}));
}

TEST(StuckProperty, NoActorWhoseCenterStartsInARoomLeavesIt) {
    int freed = 0;
    for (int round = 0; round < 400; ++round) {
        Random random(seed(round));
        const auto tile = random.among({16.0F, 24.0F, 10.0F, 0.32F});
        TileMap map = rubble(random, {{-2, -2}, 9, 9}, {tile, tile}, random.among({3, 9, 999}));
        wall_in(map, {{0, 0}, 5, 5});
        World world(map);
        const Vec2 size = random.between({0.2F, 0.2F}, {1.8F, 1.8F}) * tile;
        const Vec2 center = random.between({1, 1}, {4, 4}) * tile;
        const BodyId id = world.add_body({.box = {center - size / 2, size},
                                          .footing = random.among({Footing::down, Footing::none})});
        const bool was_free = world.is_free(world.body(id).value().box, {.ignore = id});
        if (!world.is_free({center, Vec2{tile, tile} / 1000}, {.ignore = id})) {
            continue;
        }
        const Vec2 way = random.within(tile / 2);
        for (int move = 0; move < 30; ++move) {
            const Box box = world.move_body(id, move < 20 ? way : random.within(tile)).box;
            const Vec2 at = box.center() / tile;
            ASSERT_TRUE(at.x > 0.5F && at.x < 4.5F && at.y > 0.5F && at.y < 4.5F)
                << "round " << round << " from " << center << describe(world, box);
        }
        const Rect end = rect_of(world.body(id).value().box);
        freed += !was_free && !is_inside(tiles_near(map, end), end, -margin_for(map)) ? 1 : 0;
    }
    EXPECT_GT(freed, 80);
}

} // namespace
} // namespace scree::test
