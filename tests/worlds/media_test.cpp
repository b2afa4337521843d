// Materials that act on an item whose center is in their cell: water and wind.

#include "support/checks.hpp"

#include <cmath>

namespace scree::test {
namespace {

constexpr std::uint8_t water = 1;
constexpr float water_line = 320;
constexpr CellRect pond_cells{{0, 20}, 64, 11};

World pond(const MaterialDef& def = {.density = 1, .drag = 3}) {
    World world = field();
    world.set_material(water, def);
    world.fill_tiles(pond_cells, Tile{}.with_tag(water));
    return world;
}

TEST(Media, DensityScalesGravity) {
    for (const float density : {0.5F, 1.0F, 2.0F, 8.0F, forever}) {
        World world = pond({.density = 1});
        const ItemId id =
            world.add_item({{500, 400}, {}, world.add_item_kind({.density = density})});
        run(world, 15);
        const float pull = 980 * (1 - 1 / density);
        EXPECT_TRUE(is_near(world.item(id).value().velocity, {0, pull / 4}, 0.01F)) << density;
        EXPECT_TRUE(is_near(world.item(id).value().center, {500, 400 + pull / 32}, 0.01F));
    }
}

TEST(Media, DragPullsTheVelocityTowardsTheFlow) {
    const Vec2 flow{90, -20};
    const Vec2 start{-50, 40};
    World world = pond({.drag = 2, .flow = flow});
    const ItemId id =
        world.add_item({{500, 420}, start, world.add_item_kind({.gravity_scale = 0})});
    for (int halves = 1; halves <= 6; ++halves) {
        run(world, 30);
        const Vec2 expected = flow + (start - flow) * std::exp(static_cast<float>(-halves));
        EXPECT_TRUE(is_near(world.item(id).value().velocity, expected, 0.05F)) << halves;
    }
}

TEST(Media, AHeavyItemSinksAtItsTerminalSpeedAndSleepsOnTheBottom) {
    World world = pond({.density = 1, .drag = 10});
    const ItemId id = world.add_item({{500, 200}});
    run(world, 120);
    EXPECT_TRUE(is_near(world.item(id).value().velocity, {0, 980 * 0.5F / 10}, 0.1F));
    run(world, 200);
    EXPECT_EQ(world.item(id), (ItemState{.center = {500, field_floor - 2}, .asleep = true}));
}

TEST(Media, WhatFloatsSleepsAtTheSurfaceAndFallsWhenTheWaterGoes) {
    Random random(seed(1));
    for (const float drag : {0.0F, 0.5F, 3.0F, 40.0F}) {
        World world = pond({.density = 1, .drag = drag});
        world.fill_tiles({{0, 0}, 1, 32}, Tile::solid());
        world.fill_tiles({{63, 0}, 1, 32}, Tile::solid());
        std::vector<ItemId> ids;
        for (const float density : {0.05F, 0.5F, 0.8F}) {
            const ItemKindId kind = world.add_item_kind({.bounce = 0.3F, .density = density});
            for (int i = 0; i < 30; ++i) {
                ids.push_back(world.add_item(
                    {random.between({100, 100}, {900, 480}), random.within(100), kind}));
            }
        }
        run(world, 3000);
        EXPECT_EQ(world.awake_item_count(), 0U) << drag;
        for (const ItemId id : ids) {
            ASSERT_NEAR(world.item(id).value().center.y, water_line, 0.01) << drag;
        }

        world.fill_tiles({{1, 20}, 62, 11}, Tile{});
        EXPECT_EQ(world.awake_item_count(), ids.size());
        run(world, 200);
        for (const ItemId id : ids) {
            ASSERT_EQ(world.item(id).value().center.y, field_floor - 2) << drag;
        }
    }
}

TEST(Media, WhatFloatsFollowsTheWaterUpAndDriftsWithACurrent) {
    World world = pond();
    const ItemId id = world.add_item({{200, 330}, {}, world.add_item_kind({.density = 0.5F})});
    run(world, 300);
    world.fill_tiles({{0, 18}, 64, 2}, Tile{}.with_tag(water));
    run(world, 300);
    EXPECT_TRUE(is_near(world.item(id).value().center, {200, water_line - 32}));
    EXPECT_EQ(world.awake_item_count(), 0U);

    world.set_material(water, {.density = 1, .drag = 3, .flow = {40, 0}});
    run(world, 240);
    EXPECT_TRUE(is_near(world.item(id).value().velocity, {40, 0}, 0.01F));
    EXPECT_NEAR(world.item(id).value().center.y, water_line - 32, 0.01);
}

TEST(Media, AnUpdraughtLiftsWhatLiesInIt) {
    World world = pond({});
    const ItemId id = world.add_item({{500, field_floor - 2}});
    run(world, 5);
    world.set_material(water, {.drag = 5, .flow = {0, -100}});
    EXPECT_EQ(world.awake_item_count(), 0U) << "its weight wins";
    world.set_material(water, {.drag = 5, .flow = {0, -226}});
    run(world, 120);
    EXPECT_TRUE(is_near(world.item(id).value().velocity, {0, -226 + 980.0F / 5}, 0.1F));
}

TEST(Media, LeaveAloneTheLayersThatTheyDoNotAffect) {
    World wet = pond({.affects = 2, .density = 5, .drag = 9, .flow = {50, 0}, .destroys = true});
    World dry = field();
    for (const Layers layers : {0U, 1U, 5U}) {
        const auto fall = [&](World& world) {
            const ItemKindId kind = world.add_item_kind({.bounce = 0.5F, .layers = layers});
            const ItemId id = world.add_item({{300, 300}, {70, 0}, kind});
            run(world, 50);
            return world.item(id).value();
        };
        EXPECT_EQ(fall(wet), fall(dry)) << layers;
    }
}

TEST(Media, OfTagZeroReachPastTheMap) {
    World world = field();
    const ItemId id = world.add_item({{100, -9000}});
    run(world, 2);
    world.set_material(0, {.drag = 49});
    run(world, 30);
    EXPECT_TRUE(is_near(world.item(id).value().velocity, {0, 20}, 0.1F));
}

TEST(Media, AChangeWakesExactlyThoseThatNoLongerRest) {
    World world = pond();
    world.fill_tiles({{32, 20}, 32, 11}, Tile{}.with_tag(2));
    world.set_material(2, world.material(water));
    const ItemKindId cork = world.add_item_kind({.density = 0.5F});
    const ItemKindId lead = world.add_item_kind({.density = 11});
    const ItemId stone = world.add_item({{100, 490}});
    const ItemId other_stone = world.add_item({{800, 490}});
    const ItemId ingot = world.add_item({{150, 490}, {}, lead});
    const ItemId near_cork = world.add_item({{200, 325}, {}, cork});
    const ItemId far_cork = world.add_item({{300, 325}, {}, cork});
    const auto awake_after = [&](const std::function<void()>& change) {
        run(world, 600);
        EXPECT_EQ(world.awake_item_count(), 0U);
        change();
        std::vector<ItemId> awake{stone, other_stone, ingot, near_cork, far_cork};
        std::erase_if(awake, [&](ItemId id) { return world.item(id).value().asleep; });
        return awake;
    };
    using Ids = std::vector<ItemId>;
    EXPECT_EQ(awake_after([&] { world.set_material(water, {.density = 1, .drag = 4}); }), Ids{});
    EXPECT_EQ(awake_after([&] { world.set_material(water, {.density = 3, .drag = 4}); }),
              Ids{stone});
    EXPECT_EQ(awake_after([&] { world.set_tile({12, 20}, Tile{}.with_tag(2)); }), Ids{});
    EXPECT_EQ(awake_after([&] { world.set_tile({12, 20}, Tile{}); }), Ids{near_cork});
    EXPECT_EQ(awake_after([&] { world.set_material(water, {}); }),
              (Ids{stone, near_cork, far_cork}));
}

} // namespace
} // namespace scree::test
