// Where items come to rest, and when they wake.

#include "support/stage.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

namespace scree::test {
namespace {

using Resting = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Resting, testing::ValuesIn(square_views()), view_name);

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

constexpr std::array step_lengths{1.0F / 30, frame, 1.0F / 240};

/// Whether all items sleep within that time, and stay in place if they are woken.
testing::AssertionResult all_come_to_rest(World& world, float seconds, float dt) {
    run(world, static_cast<int>(seconds / dt), dt);
    if (world.awake_item_count() > 0) {
        return testing::AssertionFailure() << world.awake_item_count() << " awake, dt " << dt;
    }
    std::vector<ItemId> ids(world.item_count());
    world.read_items(world.extent(), {.ids = ids});
    for (const ItemId id : ids) {
        const ItemState before = world.item(id).value();
        world.set_item(id, {before.center, {}, before.kind});
        world.step(dt);
        if (world.item(id) != before) {
            return testing::AssertionFailure() << "woken at " << before.center << ", dt " << dt;
        }
    }
    return testing::AssertionResult(!ids.empty());
}

TEST_P(Resting, ItSleepsInAShallowDip) {
    for (const float dt : step_lengths) {
        load("#..# #..# ####");
        set_tile({1, 1}, Tile::floor(0.5625F, 0.5F));
        set_tile({2, 1}, Tile::floor(0.5F, 0.5625F));
        std::vector<ItemId> ids(20);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ids[i] = add_item({18.5F + 1.4F * static_cast<float>(i), 12}, {}, {.friction = 0.9F});
        }
        EXPECT_TRUE(all_come_to_rest(world(), 10, dt));
        for (const ItemId id : ids) {
            EXPECT_TRUE(is_near(item(id).center, {32, 21.875F}, 0.03F));
        }
    }
}

TEST_P(Resting, ItSleepsWhereABeltRunsIntoARamp) {
    const float scale = GetParam().tile_size.x / (GetParam().mirrored ? -16.0F : 16.0F);
    for (const float dt : step_lengths) {
        for (const int ramp_tag : {0, 1}) {
            load("....# ....# #####");
            world().set_material(1, {.surface_speed = 60 * scale});
            for (int column = 0; column < 4; ++column) {
                set_tile({column, 2}, Tile::solid().with_tag(1));
            }
            set_tile({3, 1}, Tile::floor(0, 1).with_tag(static_cast<std::uint8_t>(ramp_tag)));
            const ItemId id = add_item({8, 30}, {}, {.friction = 0.9F});
            EXPECT_TRUE(all_come_to_rest(world(), 8, dt)) << ramp_tag;
            EXPECT_TRUE(is_near(item(id).center, {46, 30}, 0.03F));
        }
    }
}

TEST_P(Resting, ItSleepsWhereACurrentPressesItUpABank) {
    const float scale = GetParam().tile_size.x / (GetParam().mirrored ? -16.0F : 16.0F);
    for (const float dt : step_lengths) {
        load("#.....# #..../# #.../## #######");
        world().set_material(1, {.density = 1, .drag = 3, .flow = {20 * scale, 0}});
        for (int column = 1; column <= 4; ++column) {
            set_tile({column, 2}, (column < 4 ? Tile{} : Tile::floor(0, 1)).with_tag(1));
        }
        const ItemId id = add_item({24, 40}, {}, {.friction = 0.9F, .density = 0.5F});
        EXPECT_TRUE(all_come_to_rest(world(), 10, dt));
        EXPECT_TRUE(is_near(item(id).center, {76, 32}, 0.05F));
    }
}

TEST_P(Resting, ItSleepsOnTopOfAnUpdraftUntilThatStops) {
    for (const float dt : step_lengths) {
        load("#.# #.# #.# #.# ###");
        world().set_material(1, {.drag = 4, .flow = {0, -25 * GetParam().tile_size.y}});
        set_tile({1, 2}, Tile{}.with_tag(1));
        set_tile({1, 3}, Tile{}.with_tag(1));
        const ItemId id = add_item({24, 20});
        EXPECT_TRUE(all_come_to_rest(world(), 10, dt));
        EXPECT_TRUE(is_near(item(id).center, {24, 32}, 0.03F));
        world().set_material(1, {.drag = 4, .flow = {0, -5 * GetParam().tile_size.y}});
        run(world(), 120);
        EXPECT_TRUE(is_at(id, {24, 62}));
    }
}

TEST_P(Resting, AStepOfZeroPutsNothingToSleep) {
    load(R"(#...# #.#/# #.### #####)");
    const ItemId id = add_item({51, 20}, {}, {.friction = 0.5F});
    const ItemId weightless = add_item({24, 8}, {}, {.gravity_scale = 0});
    world().step(0);
    EXPECT_FALSE(item(weightless).asleep);
    run(world(), 120);
    ASSERT_TRUE(item(id).asleep);
    set_tile({2, 1}, Tile{});
    world().step(0);
    EXPECT_FALSE(item(id).asleep);
    run(world(), 600);
    EXPECT_LT(item(id).center.x, 46.1F);
}

TEST_P(Resting, ItSlidesOffASeamThatItDropsOn) {
    load("#...# #../# #./## #####");
    const ItemId id = add_item({46, 10}, {}, {.friction = 0.9F});
    EXPECT_TRUE(all_come_to_rest(world(), 10, frame));
    EXPECT_LT(item(id).center.x, 30.1F);
}

TEST_P(Resting, ACurrentTakesItRoundABend) {
    const float tile = GetParam().tile_size.x;
    for (const float dt : step_lengths) {
        load("##### #...# ###.# ###.# #####", {});
        world().set_material(
            1, {.drag = 30, .flow = {(GetParam().mirrored ? -2.5F : 2.5F) * tile, 0}});
        world().set_material(2, {.drag = 30, .flow = {0, 2.5F * tile}});
        for (const Cell cell : {Cell{1, 1}, {2, 1}, {3, 1}, {3, 2}, {3, 3}}) {
            set_tile(cell, Tile{}.with_tag(cell.column < 3 ? 1 : 2));
        }
        std::vector<ItemId> ids;
        for (const float friction : {1.0F, 0.5F}) {
            for (const float side : {4.0F, 12.0F}) {
                ids.push_back(add_item({24, 24}, {}, {.size = {side, side}, .friction = friction}));
            }
        }
        EXPECT_TRUE(all_come_to_rest(world(), 5, dt));
        for (const ItemId id : ids) {
            EXPECT_GT(item(id).center.y, 57.9F);
        }
    }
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

TEST(Wedge, ASleeperThatLosesItsSolidFallsUnlessItWouldStayAwakeToo) {
    TileMap map = TileMap::from_text("##### #...# #...# #...# #####", {16, 16});
    map.set({2, 2}, Tile::ceiling(1, 0));
    map.set({3, 2}, Tile::floor(0.5F, 0.9F));
    for (const float top : {39.0F, 39.5F, 40.0F, 40.5F}) {
        World world(map);
        const BodyId solid = world.add_body({{{40, top}, {8, 4}}, BodyType::solid});
        world.add_item({{55, 24}, {}, world.add_item_kind({.friction = 0, .drag = 3})});
        ASSERT_TRUE(all_come_to_rest(world, 10, frame));
        world.remove(solid);
        EXPECT_TRUE(all_come_to_rest(world, world.awake_item_count() > 0 ? 10 : 0, frame)) << top;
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

/// Rubble, in which some floors are very shallow.
TileMap random_room(Random& random, float tile) {
    TileMap map = rubble(random, {{-5, -5}, 10, 10}, {tile, tile}, random.among({3, 6}));
    for (int left = random.among({0, 4, 12}); left > 0; --left) {
        const Cell cell{random.below(8) - 5, random.below(10) - 5};
        const auto low = random.among({0.0F, 0.5F, 0.3F});
        const float high = low + random.among({1.0F / 16, 1.0F / 8, 0.03F});
        const auto tag = static_cast<std::uint8_t>(random.below(3));
        map.set(cell, Tile::floor(high, low).with_tag(tag));
        map.set(cell + Cell{1, 0}, Tile::floor(low, high).with_tag(tag));
    }
    wall_in(map, map.bounds());
    return map;
}

/// Belts on the tiles of tag 1, and two pools that each have a current or are still water.
void add_materials(Random& random, World& world, float scale) {
    world.set_material(1, {.surface_speed = random.among({0.0F, 60.0F, -20.0F}) * scale});
    for (const int tag : {3, 4}) {
        const auto flow = random.among<Vec2>({{}, {20, 0}, {-40, 0}, {0, 40}, {0, -400}});
        world.set_material(static_cast<std::uint8_t>(tag),
                           {.density = random.among({0.0F, 1.0F, 3.0F}),
                            .drag = random.among({3.0F, 30.0F}),
                            .flow = flow * scale});
        const CellRect pool{{random.below(5) - 4, random.below(5) - 4}, 4, 4};
        for (int at = 0; at < 16; ++at) {
            const Cell cell = pool.first + Cell{at % 4, at / 4};
            world.set_tile(cell, world.tiles().get(cell).with_tag(static_cast<std::uint8_t>(tag)));
        }
    }
}

/// The bounds of where an item has been.
struct Range {
    Vec2 least{forever, forever};
    Vec2 greatest{-forever, -forever};

    void add(Vec2 at) {
        least = {std::min(least.x, at.x), std::min(least.y, at.y)};
        greatest = {std::max(greatest.x, at.x), std::max(greatest.y, at.y)};
    }
    [[nodiscard]] float extent() const { return (greatest - least).length(); }
};

// Belts and currents can keep an item going. It must then make wide rounds, or reach new ground.
TEST(RestingProperty, AllThatIsAtRestSleepsAndOneThatIsWokenStaysPut) {
    std::size_t sleepers = 0;
    for (int round = 0; round < 40; ++round) {
        Random random(seed(round));
        const auto tile = random.among({16.0F, 16.0F, 24.0F, 10.0F, 0.32F});
        const float scale = tile / 16;
        const Vec2 gravity = random.among<Vec2>({{0, 980},
                                                 {0, 980},
                                                 {0, 980},
                                                 {},
                                                 {0, -300},
                                                 {700, 0},
                                                 {-400, 500},
                                                 {600, 600},
                                                 {500, -100}});
        World world(random_room(random, tile), {gravity * scale});
        const bool is_driven = random.one_in(2);
        if (is_driven) {
            add_materials(random, world, scale);
        }
        world.add_body(
            {{(random.whole(80) - Vec2{50, 50}) * scale, Vec2{24, 8} * scale}, BodyType::solid});
        std::map<ItemId, ItemKindDef> kinds;
        for (int i = 0; i < 40; ++i) {
            const ItemKindDef kind = random_kind(random, tile, gravity != Vec2{});
            const Vec2 center =
                random.one_in(2) ? random.within(60) : (random.whole(30) - Vec2{15, 15}) * 4;
            kinds[world.add_item({center * scale,
                                  random.within(random.among({0.0F, 100.0F, 900.0F})) * scale,
                                  world.add_item_kind(kind)})] = kind;
        }
        const float dt = random.among({frame, frame, 1.0F / 16, 1.0F / 30, 1.0F / 240});
        const auto play = [&](float seconds, const auto& after_step) {
            for (int left = static_cast<int>(seconds / dt);
                 left > 0 && world.awake_item_count() > 0; --left) {
                world.step(random.one_in(20) ? 0 : dt);
                after_step();
            }
        };
        play(45, [] {});
        std::map<ItemId, Range> ranges;
        const auto measure = [&] {
            for (const auto& [id, kind] : kinds) {
                if (const std::optional<ItemState> state = world.item(id)) {
                    ranges[id].add(state->center / scale);
                }
            }
        };
        play(5, measure);
        std::map<ItemId, Range> early = ranges;
        play(15, measure);

        world.restore(saved(world));
        std::map<ItemId, ItemState> rested;
        for (const auto& [id, kind] : kinds) {
            if (const std::optional<ItemState> state = world.item(id)) {
                rested[id] = *state;
                world.set_item(id, {state->center, {}, state->kind});
            }
        }
        world.step(0);
        run(world, 3, random.among({dt, frame}));
        for (const auto& [id, before] : rested) {
            const ItemKindDef& kind = kinds.at(id);
            const ItemState after = world.item(id).value();
            const float travel = ranges[id].extent();
            sleepers += before.asleep ? 1 : 0;
            EXPECT_TRUE(before.asleep
                            ? after == before
                            : is_driven && (travel > 1.9F || travel > early[id].extent() + 0.002F))
                << "round " << round << (is_driven ? "" : " undriven")
                << (before.asleep ? ": moved to " : ": awake at ") << after.center << " going "
                << before.velocity << " within " << travel << " under " << gravity << ", bounce "
                << kind.bounce << ", friction " << kind.friction << ", drag " << kind.drag
                << ", dt " << dt << ", from "
                << describe(world, {before.center - kind.size / 2, kind.size});
        }
    }
    EXPECT_GT(sleepers, 1000U);
}

} // namespace
} // namespace scree::test
