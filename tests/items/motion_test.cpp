// How a free item flies, bounces, slides and ends.

#include "support/stage.hpp"

#include <cmath>

namespace scree::test {
namespace {

using enum ItemEvent::Type;

using Item = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Item, testing::ValuesIn(all_views()), view_name);

constexpr ItemKindDef elastic{.bounce = 1, .friction = 0};

TEST_P(Item, AFastFallStopsOnTheGround) {
    load(". . . . #");
    const ItemId id = add_item({8, 4}, {0, 6000}, {.max_fall_speed = 6000});
    world().step(frame);
    EXPECT_TRUE(is_at(id, {8, 62}));
    EXPECT_EQ(item(id).velocity, Vec2{});
}

TEST_P(Item, NoSpeedPassesATileFromAnySide) {
    load("....... ....... ....... ...#... ....... ....... .......", {});
    for (const float speed : {900.0F, 6000.0F, 1e6F, 1e9F}) {
        for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const ItemId id = add_item(Vec2{56, 56} - way * 50, way * speed);
            run(world(), 4);
            EXPECT_TRUE(is_at(id, Vec2{56, 56} - way * 10)) << way * speed;
        }
    }
}

TEST_P(Item, BouncesInAClosedRoomForEver) {
    load("###### #....# ######", {});
    const ItemId id = add_item({72, 22}, {1800, 0}, elastic);
    world().step(frame);
    EXPECT_TRUE(is_at(id, {54, 22}));
    for (int i = 0; i < 10000; ++i) {
        const ItemState state = item(id);
        ASSERT_NEAR(state.center.x, 48, 30 + tolerance());
        ASSERT_NEAR(i == 0 ? -state.velocity.x : std::abs(state.velocity.x), 1800, 0.01);
        world().step(frame);
    }
}

TEST_P(Item, StopsDeadWhereItLands) {
    load("...... ######", {0, 900});
    const ItemId id = add_item({8, -4}, {200, 0}); // It falls 18 in 0.2 seconds.
    run(world(), 30);
    EXPECT_TRUE(is_near(item(id).center, {48, 14}, 0.1F));
    EXPECT_EQ(item(id).velocity, Vec2{});
    EXPECT_TRUE(item(id).asleep);
}

TEST_P(Item, KeepsFallingAtAWallAndFlyingAtACeiling) {
    load("####### ......# ......# ......# ......# #######", {0, 900});
    const ItemId at_wall = add_item({90, 24}, {600, 0});
    const ItemId at_ceiling = add_item({8, 20}, {60, -300});
    run(world(), 12);
    EXPECT_NEAR(item(at_wall).center.x, 94, tolerance());
    EXPECT_NEAR(item(at_wall).center.y, 42, 0.05);
    EXPECT_TRUE(is_near(item(at_wall).velocity, {0, 180}, 0.01F));
    EXPECT_NEAR(item(at_ceiling).center.x, 20, 0.01 + slack());
    EXPECT_NEAR(item(at_ceiling).center.y, 18 + 450 * 0.19 * 0.19, 2);
}

TEST_P(Item, SlidesOverSeamsAndFitsAShaftOfItsOwnWidth) {
    load("........ ######.# ######.# ########");
    const ItemId slider = add_item({4, 14}, {60, 0}, {.friction = 0});
    const ItemId plug = add_item({104, 0}, {}, {.size = {16, 16}});
    run(world(), 60);
    EXPECT_TRUE(is_near(item(slider).center, {64, 14}, 0.05F));
    EXPECT_TRUE(is_near(item(slider).velocity, {60, 0}));
    EXPECT_TRUE(is_at(plug, {104, 40}));
}

TEST_P(Item, RestsOnSlopesHalfTilesOneWaySurfacesAndSolids) {
    load("....... ./.=... #######");
    set_tile({2, 1}, Tile::floor(0.5F, 0.5F));
    const BodyId block = add({{64, 20}, {16, 4}}); // Items ignore the layers of bodies.
    world().set_body(block, {world().body(block).value().box, BodyType::solid, 0, 0});
    add({{80, 22}, {16, 4}}, BodyType::one_way);
    add({{96, 10}, {16, 4}}, BodyType::sensor);
    add({{96, 20}, {16, 4}}, BodyType::actor);
    for (const Vec2 rest : {Vec2{22, 22}, {40, 22}, {56, 14}, {72, 18}, {88, 20}, {104, 30}}) {
        const ItemId id = add_item({rest.x, -20});
        run(world(), 60);
        EXPECT_TRUE(is_at(id, rest));
        EXPECT_TRUE(item(id).asleep) << rest;
    }
}

TEST_P(Item, ABounceKeepsItsRunAndTheLastLandingTakesIt) {
    load("................ ................ ################");
    const ItemId id = add_item({4, 20}, {100, 0}, {.bounce = 0.5F});
    run(world(), 12);
    EXPECT_LT(item(id).velocity.y, 0);
    EXPECT_NEAR(item(id).velocity.x, 100, 0.01F);
    run(world(), 60);
    EXPECT_TRUE(item(id).asleep && item(id).center.x > 35);
}

TEST_P(Item, SlidesToRestBetweenASlopeAndAWall) {
    load("..# ..# ###");
    set_tile({1, 1}, Tile::floor(0, 0.25F));
    const ItemId id = add_item({24, 20}, {200, 0}, {.friction = 0.6F});
    run(world(), 1200);
    EXPECT_TRUE(item(id).asleep);
}

TEST_P(Item, SlidesToRestAtTheFootOfASlopeUnderSlantedGravity) {
    load(R"(\.. ###)", {-200, 500});
    const ItemId id = add_item({30, 14}, {}, {.friction = 0.6F});
    run(world(), 1200);
    EXPECT_TRUE(is_near(item(id).center, {18, 14}, 0.05F));
    EXPECT_TRUE(item(id).asleep);
}

TEST_P(Item, ABounceDownACeilingPastTheFallCapFliesOn) {
    load("... ... ... ... ###");
    set_tile({1, 0}, Tile::ceiling(0.3F, 0.9F));
    const ItemId id = add_item({4, 8}, {9000, 0}, {.bounce = 0.4F});
    run(world(), 5);
    EXPECT_TRUE(!world().item(id) || item(id).center.x > 32);
}

TEST_P(Item, RisesThroughAOneWayTileAndLandsOnIt) {
    load(". . = . #");
    const ItemId high = add_item({4, 62}, {0, -300});
    const ItemId low =
        add_item({12, 62}, {0, -240}); // Its middle clears the tile; its feet do not.
    run(world(), 60);
    EXPECT_TRUE(is_at(high, {4, 30}));
    EXPECT_TRUE(is_at(low, {12, 62}));
}

TEST_P(Item, RestsWhereverGravityPoints) {
    for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1}}) {
        load("##### #...# #...# #...# #####", way * 500);
        const ItemId heavy = add_item({40, 40});
        const ItemId balloon = add_item({40, 40}, {}, {.gravity_scale = -2});
        const ItemId floating = add_item({40, 40}, {}, {.gravity_scale = 0});
        run(world(), 90);
        EXPECT_TRUE(is_near(item(heavy).center, Vec2{40, 40} + way * 22, 0.05F));
        EXPECT_TRUE(is_near(item(balloon).center, Vec2{40, 40} - way * 22, 0.05F));
        EXPECT_TRUE(is_at(floating, {40, 40}));
        EXPECT_EQ(world().awake_item_count(), 0U) << way;
    }
}

TEST_P(Item, ABuriedItemMovesToTheNearestFreePlace) {
    load("### #.. ###");
    const ItemId id = add_item({24, 30});
    run(world(), 30);
    ASSERT_TRUE(item(id).asleep);
    set_tile({1, 1}, Tile::solid());
    EXPECT_TRUE(run(world(), 1).empty());
    EXPECT_TRUE(is_at(id, {34, 30}));
}

TEST_P(Item, RidesALiftAsleepOrAwake) {
    for (const BodyType type : {BodyType::solid, BodyType::one_way}) {
        load("...... ...... ...... ...... ...... ......");
        const BodyId lift = add({{24, 48}, {32, 8}}, type);
        const ItemId id = add_item({40, 40});
        for (const Vec2 motion : {Vec2{1, 0}, {0, -2}, {0, 3}, {-2, -1}, {1.5F, 0.5F}}) {
            run(world(), 30);
            for (int i = 0; i < 10; ++i) {
                repeat(2, lift, motion / 2);
                world().step(frame);
                ASSERT_TRUE(is_at(id, position(lift) + Vec2{16, -2})) << motion << ", frame " << i;
            }
        }
    }
}

TEST_P(Item, IsPushedByASolidAndScrapedOffALiftByTiles) {
    load("....#... ........ ........ ########");
    const ItemId pushed = add_item({30, 46});
    const ItemId rider = add_item({50, 14});
    const BodyId block = add({{0, 32}, {16, 16}}, BodyType::solid);
    const BodyId lift = add({{30, 16}, {32, 4}}, BodyType::solid);
    run(world(), 30);
    for (int i = 0; i < 10; ++i) {
        move(block, {6, 0});
        move(lift, {2, 0});
        world().step(frame);
    }
    EXPECT_TRUE(is_at(pushed, {78, 46}));
    EXPECT_TRUE(is_at(rider, {62, 14}));
}

/// The item after `seconds`, played in steps of `dt`.
ItemState fly(Vec2 gravity, const ItemKindDef& kind, Vec2 from, Vec2 velocity, float seconds,
              float dt) {
    World world = field({.gravity = gravity});
    const ItemId id = world.add_item({from, velocity, world.add_item_kind(kind)});
    run(world, static_cast<int>(std::lround(seconds / dt)), dt);
    return world.item(id).value();
}

TEST(ItemMotion, AnArcDoesNotDependOnTheFrameRate) {
    for (const float dt : {1.0F / 3, 1.0F / 30, 1.0F / 60, 1.0F / 120}) {
        const ItemState top = fly({0, 900}, {}, {100, 200}, {30, -300}, 1.0F / 3, dt);
        EXPECT_TRUE(is_near(top.center, {110, 150}, 0.01F)) << dt;
        EXPECT_TRUE(is_near(top.velocity, {30, 0}, 0.01F)) << dt;
        const ItemState slanted =
            fly({-90, 180}, {.gravity_scale = 2}, {100, 200}, {}, 1.0F / 3, dt);
        EXPECT_TRUE(is_near(slanted.center, {90, 220}, 0.01F)) << dt;
    }
}

TEST(ItemMotion, ALongStepFollowsTheArcAndAZeroStepMovesNothing) {
    World world = field({.gravity = {0, 800}});
    world.fill_tiles({{12, 28}, 1, 3}, Tile::solid()); // In the way of a straight line.
    const ItemDef def{{100, 490}, {200, -400}};
    const ItemId id = world.add_item(def);
    world.step(0);
    EXPECT_EQ(world.item(id), (ItemState{def.center, def.velocity}));
    world.step(10);
    EXPECT_TRUE(is_near(world.item(id).value().center, {302, field_floor - 2}, 0.2F));
}

TEST(ItemMotion, TheCapLimitsOnlyTheSpeedAlongGravity) {
    const ItemKindDef capped{.max_fall_speed = 100};
    EXPECT_TRUE(is_near(fly({0, 900}, capped, {9, 9}, {500, 0}, 1, frame).velocity, {500, 100}));
    EXPECT_TRUE(
        is_near(fly({0, 60}, capped, {9, 480}, {0, -400}, 1, frame).velocity, {0, -340}, 0.01F));
    EXPECT_TRUE(
        is_near(fly({-900, 0}, capped, {900, 9}, {0, 200}, 1, frame).velocity, {-100, 200}));
    EXPECT_TRUE(is_near(fly({300, 400}, capped, {9, 9}, {}, 1, frame).velocity, {60, 80}, 0.01F));
    EXPECT_TRUE(
        is_near(fly({0, 900}, {.gravity_scale = -1, .max_fall_speed = 100}, {9, 400}, {}, 1, frame)
                    .velocity,
                {0, -100}));
    EXPECT_NEAR(fly({0, 9000}, {.max_fall_speed = forever}, {9, -5000}, {}, 1, frame).velocity.y,
                9000, 0.1);
}

TEST(ItemMotion, FrictionAndDragActPerSecond) {
    for (const float dt : {1.0F, 1.0F / 30, 1.0F / 240}) {
        const ItemState slid =
            fly({0, 980}, {.friction = 0.75F}, {9, field_floor - 2}, {400, 0}, 1, dt);
        EXPECT_TRUE(is_near(slid.velocity, {100, 0}, 0.1F)) << dt;
        EXPECT_NEAR(slid.center.x, 9 + 300 / std::log(4), 12) << dt;
        const ItemState dragged = fly({}, {.drag = 2}, {9, 9}, {400, 300}, 1, dt);
        EXPECT_TRUE(is_near(dragged.velocity, Vec2{400, 300} * std::exp(-2.0F), 0.05F)) << dt;
    }
    EXPECT_TRUE(fly({}, {.drag = 4}, {9, 9}, {400, 300}, 10, frame).asleep);
    EXPECT_TRUE(fly({0, 980}, {.friction = 0.9F}, {9, 490}, {400, 0}, 10, frame).asleep);
}

TEST(ItemMotion, WithoutGravityNothingHoldsAnItemUpSoFrictionIsIdle) {
    const ItemState state = fly({}, {}, {9, field_floor - 3}, {100, 100}, 1, frame);
    EXPECT_TRUE(is_near(state.center, {109, field_floor - 2}, 0.02F));
    EXPECT_EQ(state.velocity, (Vec2{100, 0}));
}

TEST(ItemMotion, ABounceReturnsItsShareAndDiesOut) {
    const ItemKindDef half{.bounce = 0.5F, .friction = 0};
    const ItemState state = fly({}, half, {100, field_floor - 6}, {60, 600}, frame, frame);
    EXPECT_TRUE(is_near(state.velocity, {60, -300}));
    EXPECT_TRUE(is_near(state.center, {101, field_floor - 5}));
    for (const float dt : {1.0F / 16, frame, 1.0F / 500}) {
        const ItemState end = fly({0, 980}, {.bounce = 0.9F}, {100, 300}, {}, 20, dt);
        EXPECT_TRUE(end.asleep) << dt;
        EXPECT_EQ(end.center, (Vec2{100, field_floor - 2})) << dt;
    }
}

TEST(ItemMotion, APerfectBounceGainsNoHeight) {
    World world = field();
    const ItemId id = world.add_item({{100, 400}, {}, world.add_item_kind(elastic)});
    float highest = field_floor;
    for (int i = 0; i < 6000; ++i) {
        world.step(frame);
        highest = i < 60 ? highest : std::min(highest, world.item(id).value().center.y);
    }
    EXPECT_NEAR(highest, 400, 2);
}

TEST(ItemMotion, ABounceOffASlopeFollowsItsNormal) {
    World world(TileMap::from_text("..... ..... ../.. .....", {16, 16}), {.gravity = {}});
    const ItemId id = world.add_item({{38, 30}, {0, 300}, world.add_item_kind(elastic)});
    run(world, 4);
    EXPECT_TRUE(is_near(world.item(id).value().velocity, {-300, 0}, 0.01F));
    EXPECT_TRUE(is_near(world.item(id).value().center, {26, 38}, 0.01F));
}

TEST(ItemMotion, ASlideFollowsASlopeThatEasesIntoAGentlerOne) {
    for (const float steep : {1.0F, 0.5F, 0.25F}) {
        for (const float way : {1.0F, -1.0F}) {
            // Four tiles of one slope, and then half of it, falling away from x = 0.
            TileMap map({{-20, 0}, 40, 24}, {16, 16});
            float depth = 2;
            for (int column = 0; column < 20; ++column) {
                const float drop = column < 4 ? steep : steep / 2;
                const float high = 1 - std::fmod(depth, 1.0F);
                map.set({way > 0 ? column : -1 - column, static_cast<int>(depth)},
                        way > 0 ? Tile::floor(high, high - drop) : Tile::floor(high - drop, high));
                depth += drop;
            }
            World world(map);
            const ItemKindId slick = world.add_item_kind({.size = {6, 6}, .friction = 0});
            std::vector<ItemId> ids;
            for (int index = 0; index < 200; ++index) {
                const float x = 1 + static_cast<float>(index) / 14;
                ids.push_back(world.add_item({{way * (x + 3), 32 + x * steep - 3.01F}, {}, slick}));
            }
            for (int turn = 0; turn < 200; ++turn) {
                world.step(frame);
                std::erase_if(ids, [&](ItemId id) {
                    const ItemState item = world.item(id).value();
                    const bool is_past = way * item.center.x - 3 > 64;
                    EXPECT_TRUE(!is_past || std::abs(item.velocity.y / item.velocity.x -
                                                     way * steep / 2) < 0.01F)
                        << steep << ": " << item.velocity;
                    return is_past;
                });
            }
            EXPECT_TRUE(ids.empty());
        }
    }
}

TEST(ItemMotion, ASlideAlongLowTilesFallsOffTheMapsEdge) {
    TileMap map({{0, 0}, 8, 4}, {16, 16});
    map.fill({{0, 0}, 8, 4}, Tile::floor(0.25F, 0.25F));
    for (const float speed : {-60.0F, 60.0F}) {
        World world(map);
        const ItemKindId slick = world.add_item_kind({.friction = 0});
        const ItemId id = world.add_item({{64, 26}, {speed, 0}, slick});
        run(world, 60);
        EXPECT_TRUE(is_near(world.item(id).value().center, {64 + speed, 26}, 0.01F));
        run(world, 10);
        EXPECT_TRUE(!world.item(id) || world.item(id).value().center.y > 26);
    }
}

TEST(ItemEnd, ALifetimeEndsInTheAirAsleepOrChasing) {
    World world = field();
    const ItemKindId spark = world.add_item_kind({.lifetime = 0.5F});
    world.add_magnet({.center = {900, 100}, .speed = 1});
    run(world, 7, 1.0F / 64);
    for (const Vec2 center : {Vec2{100, 0}, {100, field_floor - 2}, {900, 200}}) {
        const ItemId id = world.add_item({center, {}, spark, 42});
        EXPECT_TRUE(run(world, 31, 1.0F / 64).empty()) << center;
        const std::vector<ItemEvent> events = run(world, 1, 1.0F / 64);
        ASSERT_EQ(events.size(), 1U) << center;
        EXPECT_EQ(events[0], (ItemEvent{expired, id, spark, 42, {center.x, events[0].center.y}}));
        EXPECT_FALSE(world.item(id));
        EXPECT_TRUE(run(world, 1).empty());
    }
}

TEST(ItemEnd, SetItemRestartsTheAgeOnlyWithANewKind) {
    World world = field();
    const ItemKindId brief = world.add_item_kind({.lifetime = 1});
    const ItemKindId other = world.add_item_kind({.lifetime = 1});
    const ItemDef def{{100, 490}, {}, brief};
    const ItemId same = world.add_item(def);
    const ItemId changed = world.add_item(def);
    const ItemId lasting = world.add_item(def);
    world.step(0.75F);
    ASSERT_TRUE(world.set_item(same, def) && world.set_item(changed, {def.center, {}, other}) &&
                world.set_item(lasting, {def.center}));
    EXPECT_EQ(run(world, 1, 0.5F).at(0).item, same);
    EXPECT_EQ(run(world, 1, 0.5F).at(0).item, changed);
    EXPECT_TRUE(run(world, 3, 10).empty());
    EXPECT_EQ(world.item_count(), 1U);
}

TEST(ItemEnd, LeavesTheMapOnlyWhenNothingWillBringItBack) {
    const auto leaves = [](Vec2 gravity, Vec2 center, Vec2 velocity) {
        TileMap map({{0, 0}, 64, 32}, {16, 16});
        map.fill({{1, 16}, 62, 1}, Tile::solid());
        map.fill({{32, 1}, 1, 30}, Tile::solid());
        World world(std::move(map), {.gravity = gravity});
        world.add_item({center, velocity});
        const std::vector<ItemEvent> events = run(world, 600);
        EXPECT_EQ(events.size() + world.item_count(), 1U);
        return !events.empty() && events[0].type == left_map;
    };
    EXPECT_TRUE(leaves({0, 980}, {100, 300}, {}));
    EXPECT_TRUE(leaves({0, 980}, {100, 100}, {-900, -900}));
    EXPECT_TRUE(leaves({0, 980}, {-50, 100}, {}));
    EXPECT_TRUE(leaves({0, -980}, {100, 100}, {}));
    EXPECT_TRUE(leaves({}, {100, 100}, {0, -100}));
    EXPECT_FALSE(leaves({0, 980}, {100, 100}, {0, -3000}));
    EXPECT_FALSE(leaves({0, 980}, {-200, 0}, {500, 0}));
    EXPECT_FALSE(leaves({0, -980}, {100, 300}, {0, 3000}));
    EXPECT_FALSE(leaves({980, 0}, {100, 100}, {-2000, 0}));
    EXPECT_FALSE(leaves({}, {100, -500}, {0, 200}));
}

TEST(ItemEnd, IsBuriedWithNoFreePlaceInBoundsWithinEightTiles) {
    TileMap map({{0, 0}, 40, 3}, {16, 16});
    map.fill(map.bounds(), Tile::solid());
    map.set({0, 1}, Tile{});
    World world(std::move(map));
    const ItemId shallow = world.add_item({{14 + 127, 30}});
    const ItemId deep = world.add_item({{14 + 129, 30}, {}, {}, 5});
    const ItemId too_big = world.add_item({{24, 24}, {}, world.add_item_kind({.size = {17, 4}})});
    const std::vector<ItemEvent> events = run(world, 1);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[0], (ItemEvent{buried, deep, {}, 5, {143, 30}}));
    EXPECT_TRUE(events[1].item == too_big && events[1].type == buried);
    EXPECT_EQ(world.item(shallow).value().center, (Vec2{14, 30}));
}

} // namespace
} // namespace scree::test
