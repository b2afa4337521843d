// Where items come to rest, and what becomes of them when they are buried or gravity turns.

#include "support/stage.hpp"

#include <map>
#include <vector>

namespace scree::test {
namespace {

using Resting = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Resting, testing::ValuesIn(square_views()), view_name);

TEST_P(Resting, ABuriedItemStaysInItsRoom) {
    for (const bool by_solid : {false, true}) {
        load("####### #.....# ####### #.....# #######");
        const ItemId id = add_item({55, 30});
        run(world(), 2);
        for (int column = 2; column <= 4 && !by_solid; ++column) {
            set_tile({column, 1}, Tile::solid());
        }
        if (by_solid) {
            add({{32, 16}, {48, 16}}, BodyType::solid);
        }
        world().restore(saved(world()));
        run(world(), 2);
        EXPECT_TRUE(is_at(id, {30, 30}));
    }
}

TEST_P(Resting, ABuriedItemLeavesRoundACornerAndOnlyThenThroughRock) {
    for (const bool is_sealed : {false, true}) {
        load("##### #.### #.### #...# ##### #...# #####");
        const ItemId id = add_item({56, 62});
        run(world(), 2);
        for (const Cell cell : {Cell{1, 2}, {1, 3}, {2, 3}, {3, 3}, {1, is_sealed ? 1 : 2}}) {
            set_tile(cell, Tile::solid());
        }
        world().step(0);
        EXPECT_TRUE(is_at(id, is_sealed ? Vec2{56, 82} : Vec2{30, 30}));
    }
}

TEST_P(Resting, ABuriedItemDoesNotLeaveThroughAThinFloor) {
    for (const Tile floor : {Tile::one_way(), Tile::ceiling(0.25F, 0.25F)}) {
        load("####### #.....# #.....# #.....# #######");
        for (int column = 1; column <= 5; ++column) {
            set_tile({column, 2}, floor);
        }
        const ItemId id = add_item({55, 30});
        run(world(), 2);
        for (int column = 2; column <= 4; ++column) {
            set_tile({column, 1}, Tile::solid());
        }
        run(world(), 2);
        EXPECT_TRUE(is_at(id, {30, 30}));
    }
}

TEST_P(Resting, ABuriedItemDoesNotLeaveThroughAFloorThatIsABody) {
    for (const BodyType type : {BodyType::solid, BodyType::one_way}) {
        load("####### #.....# #.....# #.....# #######");
        add({{16, 32}, {80, 4}}, type);
        const ItemId id = add_item({55, 30});
        run(world(), 2);
        for (int column = 2; column <= 4; ++column) {
            set_tile({column, 1}, Tile::solid());
        }
        run(world(), 2);
        EXPECT_TRUE(is_at(id, {30, 30}));
    }
}

TEST_P(Resting, ItFallsIntoAShaftOfItsOwnWidth) {
    load(R"(#..# #\.# ##.# ##.# ##.# ####)");
    const ItemId id = add_item({26, 8}, {}, {.size = {16, 16}, .friction = 0.5F});
    run(world(), 300);
    EXPECT_TRUE(is_at(id, {40, 72}) && item(id).asleep);
}

TEST_P(Resting, AWeightlessItemSlidesAlongASlopeAndSleeps) {
    load("##### #...# #...# #...# #####", {});
    set_tile({2, 2}, Tile::floor(0.25F, 0.5F));
    const ItemId id = add_item({22, 35}, {82, 16}, {.drag = 3});
    run(world(), 300);
    EXPECT_TRUE(item(id).asleep);
    EXPECT_GT(item(id).center.x, 42);
}

TEST_P(Resting, ItSleepsInANotchBetweenASlopeAndAHalfTile) {
    load(R"(###### #....# #....# #.\..# #....# ######)");
    set_tile({3, 3}, Tile::floor(0.5F, 0.5F));
    const ItemId id = add_item({62, 29}, {-30, 0}, {.size = {8, 8}, .friction = 0.9F});
    run(world(), 600);
    EXPECT_TRUE(item(id).asleep);
}

TEST(Wedge, AnItemSleepsInOneOfItsOwnSizeOnlyIfItWouldStay) {
    // The gap between the ceiling at (44, 36) and the floor's low end at (48, 40) is 4 by 4.
    // Rounding decides whether an item of that size jams there or falls through.
    TileMap map = TileMap::from_text("##### #...# #...# #...# #####", {16, 16});
    map.set({2, 2}, Tile::ceiling(1, 0));
    map.set({3, 2}, Tile::floor(0.5F, 0.9F));
    for (const float dt : {frame, 1.0F / 16}) {
        World world(map);
        const auto kind = world.add_item_kind({.friction = 0, .drag = 3});
        std::vector<ItemId> ids(200);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ids[i] = world.add_item({{51 + static_cast<float>(i) / 20, 24}, {}, kind});
        }
        run(world, 600, dt);
        ASSERT_EQ(world.awake_item_count(), 0U);
        for (const ItemId id : ids) {
            const Vec2 rested = world.item(id).value().center;
            world.set_item(id, {rested, {}, kind});
            run(world, 30, dt);
            EXPECT_TRUE(is_near(world.item(id).value().center, rested, 0.01F)) << "dt " << dt;
        }
    }
}

TEST(Gravity, WakesExactlyThoseThatNoLongerRest) {
    World world(TileMap::from_text("#### #..# #..# ####", {16, 16}));
    const ItemId in_corner = world.add_item({{46, 46}});
    const ItemId on_floor = world.add_item({{30, 46}});
    const ItemId afloat = world.add_item({{30, 30}, {}, world.add_item_kind({.gravity_scale = 0})});
    const ItemId slider = world.add_item({{20, 46}, {10, 0}, world.add_item_kind({.friction = 0})});
    run(world, 5);
    world.set_gravity({0, 300});
    EXPECT_EQ(world.awake_item_count(), 1U);

    world.set_gravity({500, 0});
    EXPECT_EQ(world.gravity(), (Vec2{500, 0}));
    EXPECT_TRUE(world.item(in_corner).value().asleep && world.item(afloat).value().asleep);
    EXPECT_FALSE(world.item(on_floor).value().asleep);
    run(world, 60);
    EXPECT_EQ(world.item(on_floor).value().center, (Vec2{46, 46}));
    EXPECT_EQ(world.item(slider).value().center, (Vec2{46, 46}));

    World restored = field();
    restored.restore(saved(world));
    EXPECT_EQ(restored.gravity(), world.gravity());
    const std::uint64_t hash = world.state_hash();
    EXPECT_TRUE(throws_naming([&] { world.set_gravity({not_a_number, 0}); }, {"gravity"}));
    EXPECT_EQ(world.state_hash(), hash);
}

/// Round numbers are common, since exact fits are where items get stuck.
ItemKindDef random_kind(Random& random, float tile, bool has_gravity) {
    const Vec2 size =
        random.among({random.between({1, 1}, {18, 18}), Vec2{4, 4}, {8, 8}, {16, 16}});
    const float friction = random.among({1.0F, 0.9F, 0.6F, 0.0F});
    return {.size = size * (tile / 16),
            .max_fall_speed = 75 * tile,
            .bounce = random.among({0.0F, 0.0F, 0.4F, 0.8F}),
            .friction = friction,
            .drag = has_gravity && friction > 0 ? random.among({0.0F, 0.0F, 1.0F})
                                                : random.among({1.0F, 3.0F})};
}

TEST(RestingProperty, InAStillWorldAllSleepAndOneThatIsWokenStaysPut) {
    for (int round = 0; round < 60; ++round) {
        Random random(seed(round));
        const auto tile = random.among({16.0F, 16.0F, 24.0F, 0.32F});
        const float scale = tile / 16;
        TileMap map = rubble(random, {{-5, -5}, 10, 10}, {tile, tile}, random.among({3, 6}));
        wall_in(map, map.bounds());
        const Vec2 gravity = random.among<Vec2>({{0, 980},
                                                 {0, 980},
                                                 {0, 980},
                                                 {},
                                                 {0, -300},
                                                 {700, 0},
                                                 {-400, 500},
                                                 {600, 600},
                                                 {500, -100}});
        World world(map, {gravity * scale});
        world.add_body(
            {{(random.whole(80) - Vec2{50, 50}) * scale, Vec2{24, 8} * scale}, BodyType::solid});
        std::map<ItemId, ItemKindDef> kinds;
        for (int i = 0; i < 60; ++i) {
            const ItemKindDef kind = random_kind(random, tile, gravity != Vec2{});
            const Vec2 center =
                random.one_in(2) ? random.within(60) : (random.whole(30) - Vec2{15, 15}) * 4;
            kinds[world.add_item({center * scale,
                                  random.within(random.among({0.0F, 100.0F, 900.0F})) * scale,
                                  world.add_item_kind(kind)})] = kind;
        }
        const float dt = random.among({frame, frame, 1.0F / 16});
        for (int second = 0; second < 90 && world.awake_item_count() > 0; ++second) {
            run(world, static_cast<int>(1 / dt), dt);
        }

        std::map<ItemId, ItemState> rested;
        for (const auto& [id, kind] : kinds) {
            if (const std::optional<ItemState> state = world.item(id)) {
                rested[id] = *state;
                world.set_item(id, {state->center, {}, state->kind});
            }
        }
        run(world, 30, dt);
        for (const auto& [id, before] : rested) {
            const ItemKindDef& kind = kinds.at(id);
            const ItemState after = world.item(id).value();
            EXPECT_TRUE(before.asleep && after.asleep &&
                        is_near(after.center, before.center, 0.01F * scale))
                << "round " << round << (before.asleep ? ": moved to " : ": awake at ")
                << after.center << " going " << before.velocity << " under " << gravity
                << ", bounce " << kind.bounce << ", friction " << kind.friction << ", drag "
                << kind.drag << ", dt " << dt << ", from "
                << describe(world, {before.center - kind.size / 2, kind.size});
        }
    }
}

} // namespace
} // namespace scree::test
