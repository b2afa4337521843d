// What wakes a resting item, and reading items in batches.

#include "support/checks.hpp"

#include <cmath>
#include <map>
#include <set>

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

struct Drawn {
    Vec2 center;
    Vec2 previous;
};

/// Reads an area, and checks each entry against World::item.
std::map<ItemId, Drawn> draw(const World& world, Box area) {
    std::map<ItemId, Drawn> drawn;
    world.for_each_item_batch(area, [&](const ItemBatch& batch) {
        for (const std::size_t size :
             {batch.x.size(), batch.y.size(), batch.kinds.size(), batch.user_data.size(),
              batch.previous_x.size(), batch.previous_y.size()}) {
            ASSERT_EQ(size, batch.ids.size());
        }
        for (std::size_t i = 0; i < batch.ids.size(); ++i) {
            const Drawn entry{{batch.x[i], batch.y[i]}, {batch.previous_x[i], batch.previous_y[i]}};
            const ItemState state = world.item(batch.ids[i]).value();
            ASSERT_TRUE(drawn.emplace(batch.ids[i], entry).second) << "visited twice";
            ASSERT_TRUE(is_near(entry.center, state.center));
            ASSERT_TRUE(batch.kinds[i] == state.kind && batch.user_data[i] == state.user_data);
        }
    });
    return drawn;
}

class Batches : public testing::Test {
protected:
    void SetUp() override {
        for (std::uint64_t i = 0; i < 3001; ++i) {
            const Vec2 center = random.between({0, 0}, {1024, 400});
            ids.push_back(
                world.add_item({center, random.within(200), i % 50 == 0 ? big : ItemKindId{}, i}));
        }
        world.add_magnet({.center = {300, 300}, .pull_range = 60, .speed = 30});
        world.fill_tiles({{0, 20}, 30, 1}, Tile::one_way());
    }

    static constexpr Box all{{-1e5F, -1e5F}, {2e5F, 2e5F}};
    Random random{seed(1)};
    World world = field();
    ItemKindId big = world.add_item_kind({.size = {128, 100}, .bounce = 0.5F});
    std::vector<ItemId> ids;
};

TEST_F(Batches, HoldEveryItemThatOverlapsTheArea) {
    for (int i = 0; i < 30; ++i) {
        run(world, 3);
        const Box area{random.between({-50, 200}, {1000, 500}), random.between({1, 1}, {200, 99})};
        const std::map<ItemId, Drawn> drawn = draw(world, area);
        for (const ItemId id : ids) {
            if (const std::optional<ItemState> state = world.item(id)) {
                const Vec2 size = state->kind == big ? Vec2{128, 100} : Vec2{4, 4};
                ASSERT_TRUE(drawn.contains(id) || !overlaps({state->center - size / 2, size}, area))
                    << area;
            }
        }
    }
    EXPECT_EQ(draw(world, all).size(), world.item_count());
}

TEST_F(Batches, LeaveOutMostItemsFarFromTheArea) {
    for (const int steps : {1, 300}) {
        run(world, steps);
        EXPECT_LT(draw(world, {{900, 380}, {40, 120}}).size(), world.item_count() / 4) << steps;
        EXPECT_TRUE(draw(world, {{5000, 0}, {100, 100}}).empty());
    }
}

TEST_F(Batches, GiveTheCentersBeforeTheLastStep) {
    std::map<ItemId, Drawn> before = draw(world, all);
    for (const float dt : {frame, 0.2F, frame, 0.0F, 0.3F, frame, frame, 2.0F, frame, frame}) {
        world.step(dt);
        const std::map<ItemId, Drawn> after = draw(world, all);
        for (const auto& [id, drawn] : after) {
            ASSERT_TRUE(is_near(drawn.previous, before.at(id).center))
                << "dt " << dt << ", now " << drawn.center;
        }
        before = after;
    }
}

TEST_F(Batches, ShowNoMotionForItemsAddedSetOrRestored) {
    world.step(frame);
    const ItemId added = world.add_item({{10, 10}, {99, 99}});
    world.set_item(ids[1], {{20, 20}, {99, 99}});
    EXPECT_EQ(draw(world, all).at(added).previous, (Vec2{10, 10}));
    EXPECT_EQ(draw(world, all).at(ids[1]).previous, (Vec2{20, 20}));
    world.restore(saved(world));
    for (const auto& [id, drawn] : draw(world, all)) {
        ASSERT_EQ(drawn.previous, drawn.center);
    }
}

} // namespace
} // namespace scree::test
