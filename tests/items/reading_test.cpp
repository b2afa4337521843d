// Reading items back: in batches, and into the game's own arrays.

#include "support/checks.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace scree::test {
namespace {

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

/// Items that fly, slide, sleep and chase.
class Reading : public testing::Test {
protected:
    void SetUp() override {
        for (std::uint64_t i = 0; i < 3001; ++i) {
            const Vec2 center = random.between({0, 0}, {1024, 400});
            const ItemKindId small = i % 3 == 0 ? slippery : ItemKindId{};
            ids.push_back(
                world.add_item({center, random.within(200), i % 50 == 0 ? big : small, i}));
        }
        world.add_magnet({.center = {300, 300}, .pull_range = 60, .speed = 30});
        world.fill_tiles({{0, 20}, 30, 1}, Tile::one_way());
    }

    static constexpr Box all{{-1e5F, -1e5F}, {2e5F, 2e5F}};
    Random random{seed(1)};
    World world = field();
    ItemKindId big = world.add_item_kind({.size = {128, 100}, .bounce = 0.5F});
    ItemKindId slippery = world.add_item_kind({.friction = 0.5F});
    std::vector<ItemId> ids;
};

TEST_F(Reading, BatchesHoldEveryItemThatOverlapsTheArea) {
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

TEST_F(Reading, BatchesLeaveOutMostItemsFarFromTheArea) {
    for (const int steps : {1, 300}) {
        run(world, steps);
        EXPECT_LT(draw(world, {{900, 380}, {40, 120}}).size(), world.item_count() / 4) << steps;
        EXPECT_TRUE(draw(world, {{5000, 0}, {100, 100}}).empty());
    }
}

TEST_F(Reading, BatchesGiveTheCentersBeforeTheLastStep) {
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

TEST_F(Reading, BatchesShowNoMotionForItemsAddedSetOrRestored) {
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

/// A game's own arrays, of which `read` fills all.
struct Columns {
    explicit Columns(std::size_t size)
        : centers(size), velocities(size), kinds(size), ids(size), user_data(size) {}

    std::size_t read(const World& world, Box area, float alpha = 1) {
        return world.read_items(area, {centers, velocities, kinds, ids, user_data}, alpha);
    }

    std::vector<Vec2> centers;
    std::vector<Vec2> velocities;
    std::vector<ItemKindId> kinds;
    std::vector<ItemId> ids;
    std::vector<std::uint64_t> user_data;
};

TEST_F(Reading, ColumnsHoldExactlyTheItemsInTheAreaAsItemGivesThem) {
    Columns columns(ids.size());
    for (int i = 0; i < 40; ++i) {
        if (i == 20) { // Many pages of chasers, some wholly inside an area and some partly.
            world.add_magnet({.center = {250, 200}, .pull_range = 400, .speed = 30});
        }
        run(world, 3);
        // On whole numbers, so that the test's own arithmetic is exact.
        const Box part{random.whole(600) + Vec2{-50, 0}, random.whole(400) + Vec2{1, 1}};
        const Box area = i % 4 == 0 ? world.extent() : part;
        const std::size_t count = columns.read(world, area);
        std::set<ItemId> read;
        for (std::size_t at = 0; at < count; ++at) {
            const ItemState state = world.item(columns.ids[at]).value();
            ASSERT_TRUE(read.insert(columns.ids[at]).second) << "read twice";
            ASSERT_EQ(columns.centers[at], state.center);
            ASSERT_EQ(columns.velocities[at], state.velocity);
            ASSERT_TRUE(columns.kinds[at] == state.kind &&
                        columns.user_data[at] == state.user_data);
        }
        for (const ItemId id : ids) {
            if (const std::optional<ItemState> state = world.item(id)) {
                const Vec2 size = state->kind == big ? Vec2{128, 100} : Vec2{4, 4};
                ASSERT_EQ(read.contains(id), overlaps({state->center - size / 2, size}, area))
                    << area << ", " << state->center;
            }
        }
    }
}

TEST_F(Reading, ColumnsAreFilledAsFarAsTheShortestAndAllAreCounted) {
    run(world, 40);
    EXPECT_EQ(world.read_items(all, {}), world.item_count());
    for (const std::size_t shortest : {1U, 255U, 256U, 700U}) {
        constexpr Vec2 untouched{-7, -7};
        std::vector<Vec2> centers(1000, untouched);
        std::vector<ItemId> read(shortest);
        EXPECT_EQ(world.read_items(all, {.centers = centers, .ids = read}), world.item_count());
        for (std::size_t at = 0; at < centers.size(); ++at) {
            ASSERT_EQ(centers[at], at < shortest ? world.item(read[at]).value().center : untouched);
        }
    }
}

TEST_F(Reading, EachColumnCanBeReadAlone) {
    run(world, 40);
    Columns together(world.item_count());
    Columns alone(world.item_count());
    together.read(world, all);
    world.read_items(all, {.centers = alone.centers});
    world.read_items(all, {.velocities = alone.velocities});
    world.read_items(all, {.kinds = alone.kinds});
    world.read_items(all, {.ids = alone.ids});
    world.read_items(all, {.user_data = alone.user_data});
    EXPECT_TRUE(std::ranges::is_permutation(alone.centers, together.centers));
    EXPECT_TRUE(std::ranges::is_permutation(alone.velocities, together.velocities));
    EXPECT_TRUE(std::ranges::is_permutation(alone.kinds, together.kinds));
    EXPECT_TRUE(std::ranges::is_permutation(alone.ids, together.ids));
    EXPECT_TRUE(std::ranges::is_permutation(alone.user_data, together.user_data));
}

TEST_F(Reading, AlphaDrawsCentersPartOfTheWayThroughTheLastStep) {
    Columns columns(ids.size());
    for (int step = 0; step < 70; ++step) {
        const std::map<ItemId, Drawn> before = draw(world, all);
        world.step(frame);
        const float alpha = random.among({0.0F, 0.25F, 0.9F});
        const std::size_t count =
            columns.read(world, step % 2 == 0 ? all : Box{{0, 0}, {500, 500}}, alpha);
        for (std::size_t at = 0; at < count; ++at) {
            const Vec2 from = before.at(columns.ids[at]).center;
            const Vec2 to = world.item(columns.ids[at]).value().center;
            ASSERT_TRUE(is_near(columns.centers[at], from + (to - from) * alpha))
                << "step " << step;
        }
    }
}

TEST_F(Reading, AnAlphaOutsideTheStepIsRefused) {
    EXPECT_TRUE(throws_naming([&] { world.read_items(all, {}, 1.5F); }, {"alpha", "1.5"}));
    EXPECT_TRUE(throws_naming([&] { world.read_items(all, {}, -1); }, {"alpha", "-1"}));
    EXPECT_TRUE(throws_naming([&] { world.read_items(all, {}, not_a_number); }, {"alpha", "nan"}));
}

TEST(Extent, ReachesSixteenThousandTilesFromTheMiddleAndHoldsEveryItem) {
    for (const Vec2 tile : {Vec2{16, 16}, {1, 1}, {24, 0.1F}}) {
        World world(TileMap({{-300, 70}, 20, 10}, tile));
        const Box extent = world.extent();
        const Vec2 middle = world.tiles().box_of({-290, 75}).position;
        EXPECT_TRUE(is_near(extent.center(), middle, 0.05F));
        EXPECT_TRUE(is_near(extent.size, tile * 32000, 0.1F));
        for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) {
            world.add_item({middle + Vec2{corner.x * tile.x, corner.y * tile.y} * 15990});
        }
        EXPECT_EQ(world.read_items(extent, {}), 4U);
    }
}

} // namespace
} // namespace scree::test
