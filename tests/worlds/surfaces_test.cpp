// Materials that act on an item which touches them: ice, rubber, belts and lava.

#include "support/checks.hpp"

#include <algorithm>

namespace scree::test {
namespace {

constexpr std::uint8_t special = 1;
constexpr float lying = field_floor - 2;

/// A field whose floor is of that material from column 10 up to column 40.
World paved(const MaterialDef& def) {
    World world = field();
    world.set_material(special, def);
    world.fill_tiles({{10, 31}, 30, 1}, Tile::solid().with_tag(special));
    return world;
}

TEST(Surfaces, AnItemSlidesOverIceAndStopsWhereItEnds) {
    World world = paved({.friction = 0});
    const ItemId id = world.add_item({{200, lying}, {120, 0}});
    run(world, 60);
    EXPECT_TRUE(is_near(world.item(id).value().center, {320, lying}, 0.01F));
    run(world, 200);
    EXPECT_TRUE(is_near(world.item(id).value().center, {642, lying}, 2.01F));
    EXPECT_EQ(world.awake_item_count(), 0U);
}

TEST(Surfaces, ActAsAKindWithTheirFrictionAndBounceWould) {
    Random random(seed(1));
    for (int round = 0; round < 40; ++round) {
        const float friction = random.among({0.0F, 0.5F, 0.99F, 1.0F});
        const float bounce = random.among({0.0F, 0.4F, 0.8F});
        const Vec2 start = random.between({380, 400}, {420, 490});
        const Vec2 velocity = random.within(90);
        const auto end_in = [&](World world, const ItemKindDef& kind) {
            const ItemId id = world.add_item({start, velocity, world.add_item_kind(kind)});
            run(world, 120);
            return world.item(id).value().center;
        };
        EXPECT_TRUE(is_near(
            end_in(paved({.friction = friction, .bounce = bounce}),
                   {.bounce = random.among({0.0F, 0.6F}), .friction = random.among({0.2F, 1.0F})}),
            end_in(field(), {.bounce = bounce, .friction = friction}), 0.05F))
            << "friction " << friction << ", bounce " << bounce;
    }
}

TEST(Surfaces, IceUnderASleeperWakesItOnlyOnASlope) {
    World world = paved({});
    world.set_tile({20, 30}, Tile::floor(1, 0).with_tag(special));
    const ItemId on_slope = world.add_item({{325, 470}});
    const ItemId on_level = world.add_item({{200, 470}});
    run(world, 60);
    ASSERT_EQ(world.awake_item_count(), 0U);
    world.set_material(special, {.friction = 0});
    EXPECT_TRUE(world.item(on_level).value().asleep);
    run(world, 60);
    EXPECT_GT(world.item(on_slope).value().center.x, 380);
}

TEST(Belts, CarryAtTheirSpeedWhateverTheFriction) {
    for (const float speed : {60.0F, -45.5F}) {
        for (const float friction : {0.0F, 0.5F, 1.0F}) {
            World world = paved({.surface_speed = speed});
            const ItemId id =
                world.add_item({{400, lying}, {}, world.add_item_kind({.friction = friction})});
            run(world, 60);
            run(world, 4, 0.25F);
            EXPECT_TRUE(is_near(world.item(id).value().center, {400 + 2 * speed, lying}, 0.02F));
        }
    }
}

TEST(Belts, DropTheirLoadOffTheEndAndCarryItUphill) {
    World world = paved({.surface_speed = 100});
    for (int rise = 0; rise < 3; ++rise) {
        world.set_tile({30 + rise, 30 - rise}, Tile::floor(0, 1).with_tag(special));
        world.fill_tiles({{31 + rise, 30 - rise}, 9 - rise, 1}, Tile::solid().with_tag(special));
    }
    const ItemId id = world.add_item({{400, lying}});
    run(world, 120);
    EXPECT_TRUE(is_near(world.item(id).value().center, {600, lying - 48}, 5))
        << "it hops at the crest";
    run(world, 120);
    EXPECT_TRUE(is_near(world.item(id).value().center, {643, lying}, 1.01F));
    EXPECT_EQ(world.awake_item_count(), 0U);
}

TEST(Belts, LetAJammedLoadSleepUntilItCanGoOn) {
    World world = paved({.surface_speed = 100});
    world.set_tile({20, 30}, Tile::solid());
    const ItemId id = world.add_item({{300, lying}});
    run(world, 60);
    EXPECT_EQ(world.item(id), (ItemState{.center = {318, lying}, .asleep = true}));

    world.set_material(special, {.surface_speed = 30});
    EXPECT_EQ(world.awake_item_count(), 0U);
    world.set_tile({20, 30}, Tile{});
    run(world, 60);
    EXPECT_TRUE(is_near(world.item(id).value().center, {348, lying}, 0.02F));

    world.set_material(special, {});
    run(world, 5);
    EXPECT_EQ(world.awake_item_count(), 0U);
    world.set_material(special, {.surface_speed = -30});
    run(world, 60);
    EXPECT_TRUE(is_near(world.item(id).value().center, {318, lying}, 0.02F));
}

TEST(Belts, ThatRunTowardsEachOtherLeaveTheirLoadAsleepWhereTheyMeet) {
    for (const float speed : {7.0F, 60.0F, 2000.0F}) {
        World world = paved({.surface_speed = speed});
        world.set_material(2, {.surface_speed = -45});
        world.fill_tiles({{25, 31}, 15, 1}, Tile::solid().with_tag(2));
        const std::vector<ItemId> ids{world.add_item({{380, lying}}),
                                      world.add_item({{500, lying}})};
        run(world, 240);
        EXPECT_EQ(world.awake_item_count(), 0U) << speed;
        world.set_material(2, {.surface_speed = 45});
        for (const ItemId id : ids) {
            EXPECT_TRUE(is_near(world.item(id).value().center, {400, lying})) << speed;
        }
        EXPECT_EQ(world.awake_item_count(), 2U) << speed;
    }
}

TEST(Belts, ActAlikeWhateverSlidBefore) {
    for (int eighths = 0; eighths < 96; ++eighths) {
        World world = paved({.surface_speed = -120});
        const ItemKindId kind = world.add_item_kind({.friction = 0.5F});
        std::vector<ItemId> sliders(8);
        for (int step = 0; step < 8; ++step) {
            world.set_tile({2 + step, 5 + step}, Tile::floor(1, 0));
        }
        world.add_items(std::vector<ItemDef>(8, {{40, 84}, {}, kind}), sliders);
        run(world, 15);
        std::ranges::for_each(sliders, [&](ItemId id) { world.remove(id); });
        world.add_item({{630 + static_cast<float>(eighths) / 8, lying}, {64, 0}, kind});
        World restored = field();
        restored.restore(saved(world));
        run(world, 12);
        run(restored, 12);
        ASSERT_EQ(world.state_hash(), restored.state_hash()) << eighths;
    }
}

// Its center ends on the very edge of the draught, where that and gravity hold it in balance.
TEST(Belts, KeepWhatLandsAwakeInThatStepEvenUnderAnUpdraught) {
    for (const Impact on_terrain : {Impact::ignore, Impact::report}) {
        World world = paved({.surface_speed = 40});
        world.set_material(2, {.drag = 20, .flow = {0, -200}});
        world.fill_tiles({{10, 30}, 30, 1}, Tile{}.with_tag(2));
        const ItemKindId kind = world.add_item_kind({.size = {4, 32}, .on_terrain = on_terrain});
        const ItemId id = world.add_item({{300, field_floor - 16.25F}, {0, 30}, kind});
        world.step(frame);
        EXPECT_EQ(world.item(id).value().center, (Vec2{300, field_floor - 16}));
        EXPECT_FALSE(world.item(id).value().asleep);
    }
}

TEST(Hazards, ThatAreEmptySpareWhatOnlyHangsOverThem) {
    World world = paved({.destroys = true});
    world.fill_tiles({{10, 31}, 30, 1}, Tile{}.with_tag(special));
    const ItemId id = world.add_item({{158.5F, 400}});
    EXPECT_TRUE(run(world, 60).empty());
    EXPECT_EQ(world.item(id), (ItemState{.center = {158.5F, lying}, .asleep = true}));
}

TEST(Hazards, EndWhatLandsOnThemOrIsAlreadyThere) {
    World world = paved({});
    const ItemId sleeper = world.add_item({{200, lying}});
    const ItemId safe = world.add_item({{100, lying}});
    run(world, 5);
    world.set_material(special, {.destroys = true});
    EXPECT_TRUE(world.item(safe).value().asleep);
    const ItemId faller = world.add_item({{300, 400}, {}, {}, 7});
    const std::vector<ItemEvent> events = run(world, 60);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[0], (ItemEvent{ItemEvent::Type::destroyed, sleeper, {}, 0, {200, lying}}));
    EXPECT_TRUE(events[1].type == ItemEvent::Type::destroyed && events[1].item == faller &&
                events[1].user_data == 7);
    EXPECT_TRUE(is_near(events[1].center, {300, lying}));
}

TEST(Hazards, EndWhatABeltCarriesIntoThem) {
    World world = paved({.surface_speed = 6000});
    world.set_material(2, {.destroys = true});
    world.set_tile({30, 30}, Tile{}.with_tag(2));
    world.add_item({{200, lying}});
    const std::vector<ItemEvent> events = run(world, 10);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_TRUE(is_near(events[0].center, {478, lying}));
}

/// When a box of 4 x 4 on a straight path first overlaps a cell, by the slab method.
double entry_time(Vec2 from, Vec2 motion, Box cell) {
    double enters = 0;
    double leaves = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double near = (double{cell.position.*axis} - 2 - from.*axis) / motion.*axis;
        const double far = near + (double{cell.size.*axis} + 4) / motion.*axis;
        enters = std::max(enters, std::min(near, far));
        leaves = std::min(leaves, std::max(near, far));
    }
    return enters < leaves ? enters : 2;
}

TEST(Hazards, EndAnItemWhereItFirstMeetsThemAtAnySpeed) {
    Random random(seed(1));
    int destroyed = 0;
    for (const Tile lava : {Tile{}.with_tag(special), Tile::solid().with_tag(special)}) {
        World world(TileMap({{0, 0}, 128, 128}, {16, 16}), {.gravity = {}});
        world.set_material(special, {.destroys = true});
        std::vector<Box> cells;
        while (cells.size() < 150) {
            const Cell cell{random.below(128), random.below(128)};
            world.set_tile(cell, lava);
            cells.push_back(world.tiles().box_of(cell));
        }
        for (int shot = 0; shot < 1500; ++shot) {
            const Vec2 from = random.between({700, 700}, {1300, 1300});
            const Vec2 motion = random.within(random.among({10.0F, 60.0F, 600.0F}));
            double time = 2;
            for (const Box& cell : cells) {
                time = std::min(time, entry_time(from, motion, cell));
            }
            if (time == 0 && !lava.is_empty()) {
                continue;
            }
            const ItemId id = world.add_item({from, motion * 64});
            const std::vector<ItemEvent> events = run(world, 1, 1.0F / 64);
            ASSERT_EQ(events.size(), time <= 1 ? 1U : 0U) << from << " by " << motion;
            if (!world.remove(id)) {
                ++destroyed;
                ASSERT_EQ(events[0].type, ItemEvent::Type::destroyed);
                ASSERT_TRUE(
                    is_near(events[0].center, from + motion * static_cast<float>(time), 0.1F));
            }
        }
    }
    EXPECT_GT(destroyed, 200);
}

TEST(Materials, AreReadBackAndSaved) {
    const MaterialDef def{2, 6, 0.25F, 0.5F, -30, 1.5F, 2, {3, -4}, true};
    World world = field();
    const std::uint64_t plain = world.state_hash();
    world.set_material(255, def);
    EXPECT_NE(world.state_hash(), plain);
    World restored = paved(def);
    restored.restore(saved(world));
    EXPECT_EQ(restored.material(255), def);
    EXPECT_EQ(restored.material(special), MaterialDef{});
    world.set_material(255, {});
    EXPECT_EQ(world.state_hash(), plain);
}

TEST(Materials, WithABadNumberAreRefusedByName) {
    World world = field();
    const std::uint64_t hash = world.state_hash();
    const auto refused = [&](const MaterialDef& def, std::string_view name) {
        return throws_naming([&] { world.set_material(0, def); }, {"material", name});
    };
    EXPECT_TRUE(refused({.friction = 1.5F}, "friction"));
    EXPECT_TRUE(refused({.bounce = -1}, "bounce"));
    EXPECT_TRUE(refused({.surface_speed = forever}, "surface_speed"));
    EXPECT_TRUE(refused({.density = -1}, "density"));
    EXPECT_TRUE(refused({.drag = not_a_number}, "drag"));
    EXPECT_TRUE(refused({.flow = {0, not_a_number}}, "flow"));
    EXPECT_TRUE(throws_naming([&] { world.add_item_kind({.density = 0}); }, {"density"}));
    EXPECT_EQ(world.state_hash(), hash);
}

} // namespace
} // namespace scree::test
