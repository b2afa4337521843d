#include "support/checks.hpp"

#include <map>

#include <cmath>

namespace scree::test {
namespace {

using enum ItemEvent::Type;

class Magnet : public testing::Test {
protected:
    [[nodiscard]] ItemState state() const { return world.item(id).value(); }

    World world = field();
    ItemId id = world.add_item({{200, 100}, {}, {}, 7});
    MagnetDef def{.center = {100, 100}, .pull_range = 100, .pickup_range = 10, .speed = 600};
};

TEST_F(Magnet, PullsThroughWallsWithoutGravityAndCollects) {
    world.fill_tiles({{9, 0}, 2, 20}, Tile::solid());
    def.pickup_range = 11;
    const MagnetId magnet = world.add_magnet(def);
    for (int i = 1; i <= 8; ++i) {
        ASSERT_TRUE(run(world, 1).empty());
        ASSERT_TRUE(is_near(state().center, {200 - 10 * static_cast<float>(i), 100}, 0.01F));
        ASSERT_TRUE(is_near(state().velocity, {-600, 0}, 0.01F));
        ASSERT_EQ(state().chasing, magnet);
    }
    EXPECT_EQ(world.awake_item_count(), 1U);
    const std::vector<ItemEvent> events = run(world, 1);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0], (ItemEvent{collected, id, {}, 7, events[0].center, magnet}));
    EXPECT_TRUE(is_near(events[0].center, def.center, 11));
    EXPECT_EQ(world.item_count(), 0U);
}

TEST_F(Magnet, HasNoOrbitAndNoOvershoot) {
    for (const float speed : {600.0F, 1e6F}) {
        World space(TileMap({{-8, -8}, 16, 16}, {16, 16}), {.gravity = {}});
        space.add_magnet(
            {.pull_range = 64, .pickup_range = speed > 600 ? 0.0F : 4.0F, .speed = speed});
        space.add_item({{40, 0}, {0, 200}});
        const std::vector<ItemEvent> events = run(space, 4);
        ASSERT_EQ(events.size(), 1U);
        EXPECT_TRUE(is_near(events[0].center, {}, 4));
    }
}

TEST_F(Magnet, AChaseLastsBeyondThePullRangeAndTheMapAndIgnoresRivals) {
    const MagnetId magnet = world.add_magnet(def);
    world.step(frame);
    world.set_magnet_center(magnet, {-3000, 900});
    world.add_magnet({.center = {180, 100}, .pickup_range = 0});
    world.blast_items({190, 110}, 100, 500);
    EXPECT_TRUE(run(world, 200).empty());
    EXPECT_LT(state().center.x, -1000);
    EXPECT_EQ(run(world, 200).at(0).magnet, magnet);
}

TEST_F(Magnet, CollectsAFreeItemWhosePathCrossesThePickupRange) {
    for (const int others : {0, 50}) {
        World space = field({.gravity = {}});
        for (int i = 0; i < others; ++i) {
            space.add_magnet(
                {.center = {static_cast<float>(i) * 20, 400}, .pull_range = 8, .pickup_range = 4});
        }
        space.add_magnet({.center = {500, 100}, .pull_range = 8, .pickup_range = 8});
        const ItemId through = space.add_item({{100, 107}, {40000, 0}});
        space.add_item({{100, 109}, {40000, 0}});
        space.add_item({{700, 100}, {-40000, 0}});
        space.set_tile({36, 6}, Tile::solid()); // It stops the last one short.
        space.set_item(through, {{100, 93}, {40000, 0}});
        const std::vector<ItemEvent> events = run(space, 1);
        ASSERT_EQ(events.size(), 1U) << others;
        EXPECT_TRUE(events[0].item == through && events[0].type == collected);
    }
}

TEST_F(Magnet, AttractsOnlyItsLayers) {
    def.attracts = 6;
    def.pickup_range = 100;
    world.add_magnet(def);
    const ItemId gem = world.add_item({{150, 100}, {}, world.add_item_kind({.layers = 12})});
    const std::vector<ItemEvent> events = run(world, 100);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].item, gem);
}

TEST_F(Magnet, WaitsOutThePickupDelayEvenOfASleeper) {
    world.add_magnet({.center = {700, 490}, .pull_range = 50});
    const ItemId dropped =
        world.add_item({{700, 490}, {}, world.add_item_kind({.pickup_delay = 1})});
    EXPECT_TRUE(run(world, 63, 1.0F / 64).empty());
    EXPECT_TRUE(world.item(dropped).value().asleep);
    EXPECT_EQ(run(world, 2, 1.0F / 64).size(), 1U);
}

TEST_F(Magnet, AChaserLeftBeyondTheReleaseRangeDrops) {
    def.release_range = 99;
    const MagnetId magnet = world.add_magnet(def);
    world.step(0.001F);
    EXPECT_FALSE(state().chasing) << "the release range caps the pull";
    world.set_magnet_center(magnet, {110, 100});
    world.step(frame);
    EXPECT_EQ(state().chasing, magnet);
    world.set_magnet_center(magnet, {50, 100});
    EXPECT_TRUE(run(world, 120).empty());
    EXPECT_TRUE(state().asleep && !state().chasing);
    EXPECT_EQ(state().center.y, field_floor - 2);
}

TEST_F(Magnet, ChangesInPlaceKeepTheChasersItStillAttracts) {
    const MagnetId magnet = world.add_magnet(def);
    world.step(frame);
    ASSERT_TRUE(world.set_magnet(
        magnet, {.center = {190, 400}, .pull_range = 1, .pickup_range = 1, .speed = 60}));
    world.step(frame);
    EXPECT_TRUE(is_near(state().center, {190, 101}, 0.01F));
    def.attracts = 2;
    world.set_magnet(magnet, def);
    EXPECT_FALSE(state().chasing);
    EXPECT_TRUE(run(world, 120).empty());
    EXPECT_TRUE(state().asleep);
}

TEST_F(Magnet, ARemovedMagnetsChasersDropAndLeaveTheWall) {
    world.fill_tiles({{11, 0}, 1, 31}, Tile::solid());
    const MagnetId magnet = world.add_magnet(def);
    run(world, 2);
    ASSERT_TRUE(world.remove(magnet));
    EXPECT_FALSE(state().chasing);
    EXPECT_TRUE(run(world, 120).empty());
    EXPECT_TRUE(is_near(state().center, {174, field_floor - 2}));
}

TEST_F(Magnet, SetItemEndsAChase) {
    world.add_magnet(def);
    EXPECT_FALSE(world.release_item(id, 1));
    world.step(frame);
    world.set_item(id, {{600, 100}});
    EXPECT_EQ(state(), (ItemState{{600, 100}}));
}

TEST_F(Magnet, ARefusedPickupArrivesOnceAndIsHeld) {
    def.collects = false;
    const MagnetId magnet = world.add_magnet(def);
    const std::vector<ItemEvent> events = run(world, 60);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0], (ItemEvent{arrived, id, {}, 7, events[0].center, magnet}));

    def.center = {400, 200};
    world.set_magnet(magnet, def);
    EXPECT_TRUE(run(world, 60).empty());
    EXPECT_EQ(state().chasing, magnet);
    EXPECT_TRUE(is_near(state().center, def.center, def.pickup_range));

    def.collects = true;
    world.set_magnet(magnet, def);
    EXPECT_EQ(run(world, 1).at(0).type, collected);
}

TEST_F(Magnet, AReleasedItemIgnoresThatMagnetForAWhileAndNoOther) {
    def = {.center = {200, 480}, .pull_range = 500, .collects = false};
    world.add_magnet(def);
    ASSERT_EQ(run(world, 60).size(), 1U);
    ASSERT_TRUE(world.release_item(id, 2));
    EXPECT_FALSE(state().chasing);
    EXPECT_TRUE(run(world, 118).empty());
    EXPECT_TRUE(state().asleep);
    EXPECT_EQ(run(world, 10).at(0).type, arrived);

    ASSERT_TRUE(world.release_item(id, forever));
    EXPECT_TRUE(run(world, 5, 10).empty());
    const MagnetId other = world.add_magnet({.center = {300, 480}});
    EXPECT_EQ(run(world, 60).at(0).magnet, other);
}

TEST_F(Magnet, AnEndlessRangeCollectsTheWholeWorld) {
    world.add_item({{1000, 490}});
    run(world, 100);
    world.add_item({{500, -200000}});
    world.add_magnet({.center = {-200000, 200000}, .pull_range = forever, .speed = 1e6F});
    const std::vector<ItemEvent> events = run(world, 60);
    ASSERT_EQ(events.size(), 3U);
    EXPECT_TRUE(events[0].type == collected && events[1].type == collected &&
                events[2].type == collected);
}

struct Placed {
    MagnetId id;
    MagnetDef def;
};

/// The nearest magnet in range, then the oldest. `magnets` are oldest first.
MagnetId choice_of(Vec2 center, Layers layers, const std::vector<Placed>& magnets) {
    MagnetId best;
    double nearest = forever;
    for (const auto& [id, def] : magnets) {
        const double dx = def.center.x - center.x;
        const double dy = def.center.y - center.y;
        const double squared = dx * dx + dy * dy;
        if ((def.attracts & layers) != 0 && squared <= double{def.pull_range} * def.pull_range &&
            squared < nearest) {
            best = id;
            nearest = squared;
        }
    }
    return best;
}

TEST(MagnetProperty, ItemsChooseAsBruteForceDoesAmongFewOrThousands) {
    for (const int count : {1, 3, 8, 9, 40, 3000}) {
        for (const bool asleep : {false, true}) {
            Random random(seed(count));
            const int side = count > 100 ? 300 : 24; // Of the square, in steps of 4.
            World world(TileMap({{-1, -1}, 80, 80}, {16, 16}), {.gravity = {}});
            const std::array kinds{world.add_item_kind({.layers = 1}),
                                   world.add_item_kind({.layers = 2})};
            std::vector<ItemDef> items(501);
            for (std::size_t i = 0; i < items.size(); ++i) {
                items[i] = {random.whole(side) * 4 + Vec2{2, 0}, {}, kinds.at(i % 2)};
            }
            std::vector<ItemId> ids(items.size());
            world.add_items(items, ids);
            run(world, asleep ? 30 : 0);

            std::vector<Placed> magnets;
            for (int i = 0; i < count; ++i) {
                const MagnetDef def{
                    .center = random.whole(side) * 4,
                    .pull_range = random.one_in(1000) ? 400 : random.among({6.0F, 10.0F, 26.0F}),
                    .pickup_range = 0.5F,
                    .speed = 1,
                    .attracts = random.among({1U, 2U, 3U})};
                const MagnetId spare = world.add_magnet(def); // So that age is not storage order.
                magnets.push_back({world.add_magnet({}), def});
                world.set_magnet(magnets.back().id, def);
                world.remove(spare);
            }
            world.step(frame);
            std::size_t chasers = 0;
            for (std::size_t i = 0; i < items.size(); ++i) {
                const MagnetId expected = choice_of(items[i].center, 1U << (i % 2), magnets);
                ASSERT_EQ(world.item(ids[i]).value().chasing, expected)
                    << count << " magnets, " << items[i].center;
                chasers += expected ? 1U : 0U;
            }
            EXPECT_TRUE(!asleep || world.awake_item_count() == chasers);
        }
    }
}

TEST(MagnetProperty, HundredsThatMoveAndAFewVeryWideOnesMissNoItem) {
    for (const int wide : {0, 1, 12}) {
        Random random(seed(wide));
        World world(TileMap({{0, 0}, 600, 300}, {16, 16}), {.gravity = {}});
        const auto place = [&] {
            return Vec2{static_cast<float>(random.below(2300)),
                        static_cast<float>(random.below(1100))} *
                   4;
        };
        std::vector<Placed> magnets;
        for (int i = 0; i < 300; ++i) {
            const float range = i >= wide ? 40 : wide == 1 ? forever : i % 4 == 0 ? 700 : 2100;
            const MagnetDef def{.center = place(),
                                .pull_range = range,
                                .pickup_range = 0,
                                .speed = 1,
                                .attracts = i < wide ? 2U : 3U};
            magnets.push_back({world.add_magnet(def), def});
        }
        const std::array kinds{world.add_item_kind({.layers = 1}),
                               world.add_item_kind({.layers = 2})};
        std::map<ItemId, ItemState> free;
        int pulled = 0;
        for (int step = 0; step < 25; ++step) {
            for (std::size_t i = 0; i < 60; ++i) { // Still, or moving by a quarter a step.
                const ItemId id = world.add_item(
                    {place() + Vec2{2.125F, 0}, random.whole(2) * 16, kinds.at(i % 2)});
                free[id] = world.item(id).value();
            }
            for (auto& [id, def] : magnets) {
                def.center = random.one_in(9) ? place() : def.center + Vec2{8, -4};
                world.set_magnet_center(id, def.center);
            }
            world.step(1.0F / 64);
            for (auto& [id, state] : free) {
                const MagnetId expected =
                    choice_of(state.center, state.kind == kinds[0] ? 1 : 2, magnets);
                state = world.item(id).value();
                ASSERT_EQ(state.chasing, expected) << wide << " wide, step " << step;
                pulled += expected ? 1 : 0;
            }
            std::erase_if(free,
                          [](const auto& entry) { return entry.second.chasing != MagnetId{}; });
        }
        EXPECT_GT(pulled, 100);
    }
}

} // namespace
} // namespace scree::test
