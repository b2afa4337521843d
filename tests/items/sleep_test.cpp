// What wakes a resting item.

#include "support/checks.hpp"

#include <cmath>
#include <map>

namespace scree::test {
namespace {

/// A shelf along row 10, with an item asleep on the middle of each of its tiles.
class Sleep : public testing::Test {
protected:
    static constexpr float rest = 158;

    void SetUp() override {
        world.fill_tiles({{0, 10}, 64, 1}, Tile::solid());
        for (int column = 0; column < 64; ++column) {
            ids.push_back(world.add_item({{static_cast<float>(column) * 16 + 8, 150}}));
        }
        settle();
    }

    void settle() {
        run(world, 90);
        ASSERT_EQ(world.awake_item_count(), 0U);
    }

    [[nodiscard]] ItemState state(std::size_t index) const {
        return world.item(ids.at(index)).value();
    }

    [[nodiscard]] std::vector<int> awake() const {
        std::vector<int> indexes;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (!state(i).asleep) {
                indexes.push_back(static_cast<int>(i));
            }
        }
        EXPECT_EQ(world.awake_item_count(), indexes.size());
        return indexes;
    }

    World world = field();
    std::vector<ItemId> ids;
};

TEST_F(Sleep, DiggingWakesExactlyTheItemsAbove) {
    world.set_tile({15, 10}, Tile{});
    world.fill_tiles({{31, 10}, 2, 3}, Tile::floor(0.5F, 0.5F));
    EXPECT_EQ(awake(), (std::vector{15, 31, 32}));
    settle();
    EXPECT_EQ(state(15).center, (Vec2{248, field_floor - 2}));
    EXPECT_EQ(state(31).center.y, rest + 8);
    EXPECT_EQ(state(16).center.y, rest);
}

TEST_F(Sleep, EditsThatTouchNothingWakeNothing) {
    world.set_tile({5, 8}, Tile::solid());
    world.set_tile({6, 11}, Tile::solid());
    world.set_tile({7, 10}, Tile::solid());
    world.set_tile({8, 10}, Tile::solid().with_tag(1));
    world.move_body(world.add_body({{{0, 100}, {500, 20}}, BodyType::solid}), {10, 10});
    world.move_body(world.add_body({{{0, 140}, {20, 20}}}), {500, 0});
    world.remove(world.add_body({{{0, 140}, {500, 30}}, BodyType::sensor}));
    world.add_magnet({.center = {100, 100}, .pull_range = 50});
    EXPECT_EQ(awake(), std::vector<int>{});
    world.step(frame);
    EXPECT_EQ(awake(), std::vector<int>{});
}

TEST_F(Sleep, AWideItemFallsWhenItsLastSupportGoes) {
    ids.push_back(world.add_item({{512, 80}, {}, world.add_item_kind({.size = {128, 128}})}));
    settle();
    world.fill_tiles({{28, 10}, 7, 1}, Tile{});
    settle();
    EXPECT_EQ(state(64).center.y, 96);
    world.set_tile({35, 10}, Tile{});
    settle();
    EXPECT_EQ(state(64).center, (Vec2{512, field_floor - 64}));
}

TEST_F(Sleep, NoChangeToASolidLeavesAnItemFloating) {
    const BodyDef ledge{{{500, 50}, {40, 10}}, BodyType::solid};
    const std::vector<std::function<void(BodyId)>> changes{
        [&](BodyId id) { world.remove(id); },
        [&](BodyId id) {
            world.set_body(id, {{{700, 50}, {40, 10}}, BodyType::solid});
        },
        [&](BodyId id) {
            world.set_body(id, {{{500, 50}, {5, 10}}, BodyType::solid});
        },
        [&](BodyId id) {
            world.set_body(id, {ledge.box, BodyType::sensor});
        }};
    for (const auto& change : changes) {
        const BodyId id = world.add_body(ledge);
        ids.push_back(world.add_item({{520, 40}}));
        settle();
        ASSERT_EQ(state(ids.size() - 1).center.y, 48);
        change(id);
        EXPECT_EQ(awake(), std::vector{static_cast<int>(ids.size()) - 1});
        settle();
        EXPECT_EQ(state(ids.size() - 1).center, (Vec2{520, rest}));
    }
}

TEST_F(Sleep, ANewSolidDisplacesTheItemsInIt) {
    world.add_body({{{32, 157}, {16, 3}}, BodyType::solid});
    EXPECT_EQ(awake(), std::vector{2});
    settle();
    EXPECT_EQ(state(2).center, (Vec2{40, 155}));
}

TEST_F(Sleep, AMagnetWakesOnlyTheItemsInItsRange) {
    const MagnetId magnet = world.add_magnet(
        {.center = {168, rest - 12}, .pull_range = 20, .pickup_range = 1, .speed = 1});
    world.step(frame);
    EXPECT_EQ(awake(), (std::vector{9, 10, 11}));
    world.set_magnet_center(magnet, {808, rest - 13});
    world.step(frame);
    EXPECT_EQ(awake(), (std::vector{9, 10, 11, 50}));
}

TEST_F(Sleep, ABlastAddsSpeedToTheFreeItemsInItsRadius) {
    ids.push_back(world.add_item({{168, 160}, {5, 5}}));
    world.blast_items({168, rest + 12}, 20, 100);
    EXPECT_EQ(awake(), (std::vector{9, 10, 11, 64}));
    EXPECT_TRUE(is_near(state(9).velocity, {-80, -60}));
    EXPECT_TRUE(is_near(state(10).velocity, {0, -100}));
    EXPECT_TRUE(is_near(state(64).velocity, {5, -95}));

    world.blast_items(state(30).center, 1, 100);
    EXPECT_NEAR(std::hypot(state(30).velocity.x, state(30).velocity.y), 100, 0.01);
}

TEST_F(Sleep, SetItemWakesAndRemoveRaisesNoEvent) {
    const ItemKindId big = world.add_item_kind({.size = {10, 10}});
    ASSERT_TRUE(world.set_item(ids[3], {{500, 200}, {1, 2}, big, 77}));
    EXPECT_EQ(state(3), (ItemState{{500, 200}, {1, 2}, big, 77}));
    EXPECT_EQ(awake(), std::vector{3});
    ASSERT_TRUE(world.remove(ids[4]));
    EXPECT_TRUE(run(world, 90).empty());
    EXPECT_EQ(world.item_count(), 63U);
    EXPECT_EQ(state(3).center.y, field_floor - 5);
}

TEST_F(Sleep, GustsWakeWhatGripsOnlyWhenTheyAreStrongerThanGravity) {
    constexpr std::uint8_t sheltered = 1;
    for (const float flow : {100.0F, -970.0F, 970.0F, 0.0F, 500.0F}) {
        world.set_material(0, {.drag = 1, .flow = {flow, 0}});
        EXPECT_EQ(world.awake_item_count(), 0U) << flow;
    }
    world.fill_tiles({{2, 9}, 62, 1}, Tile{}.with_tag(sheltered));
    world.set_material(0, {.drag = 1, .flow = {990, 0}});
    EXPECT_EQ(awake(), (std::vector{0, 1}));
}

TEST_F(Sleep, AGustFindsTheTagsThatWereSetWhileTheyMeantNothing) {
    for (const float x : {10.0F, 20.0F, 0.0F}) {
        world.set_gravity({x, 980});
    }
    world.set_tile({7, 9}, Tile{}.with_tag(3));
    world.set_material(3, {.drag = 1, .flow = {0, -2000}});
    EXPECT_EQ(awake(), std::vector{7});
}

// A restored world knows nothing of earlier gusts, so it judges each sleeper anew.
TEST(GustsProperty, WakeTheSameItemsWhateverCameBefore) {
    std::size_t woken = 0;
    std::size_t slept_on = 0;
    for (int number = 0; number < 12; ++number) {
        Random random(seed(number));
        TileMap map = rubble(random, {{0, 0}, 16, 12}, {16, number % 3 == 0 ? 40.0F : 16.0F}, 4);
        wall_in(map, map.bounds());
        World world(map);
        World restored = field();
        const Box area = box_of(map, {{1, 1}, 14, 10});
        const auto anywhere = [&] { return area.position + random.between({}, area.size); };
        const BodyId lift = world.add_body({{anywhere(), {40, 8}}, BodyType::solid});
        for (const float friction : {1.0F, 1.0F, 0.99F}) {
            const ItemKindId kind = world.add_item_kind(
                {.friction = friction, .drag = 2, .density = random.among({0.5F, 2.0F})});
            for (int i = 0; i < 40; ++i) {
                world.add_item({anywhere(), {}, kind});
            }
        }
        Snapshot snapshot;
        world.take_snapshot(snapshot);
        for (int round = 0; round < 120; ++round) {
            run(world, round % 10 == 0 ? 60 : 2);
            const Cell cell{1 + random.below(14), 1 + random.below(10)};
            const auto tag = static_cast<std::uint8_t>(random.below(3));
            switch (random.below(12)) {
            case 0:
                world.set_tile(cell, random.one_in(2) ? Tile{} : random_tile(random));
                break;
            case 1:
            case 2:
                world.set_tile(cell, world.tiles().get(cell).with_tag(tag));
                break;
            case 3:
                world.move_body(lift, random.within(4));
                break;
            case 4:
                world.set_material(random.among<std::uint8_t>({1, 2}), random_material(random, 16));
                break;
            case 5:
                random.one_in(3) ? world.rewind(snapshot) : world.take_snapshot(snapshot);
                break;
            default:
                break;
            }

            restored.restore(saved(world));
            const std::size_t awake = world.awake_item_count();
            const Vec2 gust = random.within(random.among({100.0F, 600.0F, 1500.0F}));
            const bool is_gravity = random.one_in(3);
            MaterialDef material = world.material(tag);
            material.drag = 1;
            material.flow = gust;
            for (World* const each : {&world, &restored}) {
                is_gravity ? each->set_gravity(gust + Vec2{0, 980})
                           : each->set_material(tag, material);
            }
            ASSERT_EQ(world.state_hash(), restored.state_hash()) << number << ", " << round;
            woken += world.awake_item_count() - awake;
            slept_on += world.item_count() - world.awake_item_count();
        }
    }
    EXPECT_GT(woken, 1000U);
    EXPECT_GT(slept_on, 10000U);
}

TEST(Drops, AHundredThousandOnOneSpotLandTogetherAndSleep) {
    World world(TileMap::from_text("... ... ###", {16, 16}), {.gravity = {0, 900}});
    world.add_items(std::vector<ItemDef>(100000, {{24, 6}}));
    run(world, 14);
    std::size_t landed = 0;
    world.for_each_item_batch({{0, 0}, {48, 48}}, [&](const ItemBatch& batch) {
        landed += static_cast<std::size_t>(std::count(batch.y.begin(), batch.y.end(), 30.0F));
    });
    EXPECT_EQ(landed, 100000U);
    run(world, 10);
    EXPECT_EQ(world.awake_item_count(), 0U);
}

TEST(Blasts, ManyInOneFrameAddUpAsBruteForceDoes) {
    Random random(seed(1));
    World world = field();
    const ItemKindId slippery = world.add_item_kind({.friction = 0.5F});
    std::vector<ItemId> ids(6000);
    for (ItemId& id : ids) {
        id = world.add_item({random.between({200, 300}, {800, 490}), random.within(50),
                             random.one_in(2) ? slippery : ItemKindId{}});
    }
    for (int round = 0; round < 6; ++round) {
        run(world, 12);
        std::map<ItemId, ItemState> expected;
        for (const ItemId id : ids) {
            if (const std::optional<ItemState> state = world.item(id)) {
                expected[id] = *state;
            }
        }
        for (int blast = 0; blast < 40; ++blast) {
            const Vec2 center = random.between({200, 350}, {800, 500});
            const float radius = random.among({10.0F, 40.0F, 150.0F});
            world.blast_items(center, radius, 20);
            std::erase_if(expected, [&](const auto& entry) { // Too near the edge to call.
                const Vec2 way = entry.second.center - center;
                return std::abs(std::hypot(way.x, way.y) - radius) < 0.01F;
            });
            for (auto& [id, state] : expected) {
                const Vec2 way = state.center - center;
                const float distance = std::hypot(way.x, way.y);
                state.velocity += distance < radius ? way * (20 / distance) : Vec2{};
            }
            // Removing and adding move others about in their arrays.
            const ItemId removed = random.among(ids);
            world.remove(removed);
            expected.erase(removed);
            ids.push_back(world.add_item({center + Vec2{3, -9}}));
            expected[ids.back()] = world.item(ids.back()).value();
        }
        ASSERT_GT(expected.size(), 5000U);
        for (const auto& [id, state] : expected) {
            ASSERT_TRUE(is_near(world.item(id).value().velocity, state.velocity, 0.05F));
        }
    }
}

} // namespace
} // namespace scree::test
