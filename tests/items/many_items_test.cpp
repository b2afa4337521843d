// Thousands of items that change state in one step, which closes the holes of whole pages.

#include "support/checks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace scree::test {
namespace {

class ManyItems : public testing::Test {
protected:
    static constexpr std::size_t count = 6000;

    /// Each is named by its user data. `def_of(index)` gives the rest.
    template <class DefOf> void add(DefOf def_of) {
        for (std::size_t index = 0; index < count; ++index) {
            ItemDef def = def_of(index);
            def.user_data = index;
            ids.push_back(world.add_item(def));
            defs.push_back(def);
        }
    }

    /// Where a read draws each item, by its user data. It must agree with `World::item`.
    std::map<std::uint64_t, Vec2> drawn(float alpha) {
        std::vector<Vec2> centers(count);
        std::vector<ItemId> read_ids(count);
        std::vector<std::uint64_t> user_data(count);
        const std::size_t found = world.read_items(
            world.extent(), {.centers = centers, .ids = read_ids, .user_data = user_data}, alpha);
        std::map<std::uint64_t, Vec2> places;
        for (std::size_t at = 0; at < found; ++at) {
            EXPECT_EQ(read_ids[at], ids.at(user_data[at]));
            EXPECT_TRUE(alpha != 1 || world.item(read_ids[at]).value().center == centers[at]);
            places[user_data[at]] = centers[at];
        }
        EXPECT_EQ(places.size(), world.item_count());
        return places;
    }

    /// A read at an alpha of 0 must then show every item where it was.
    void step(float seconds) {
        const std::map<std::uint64_t, Vec2> before = drawn(1);
        world.step(seconds);
        std::vector<float> columns;
        for (const auto& [index, center] : drawn(0)) {
            ASSERT_TRUE(is_near(center, before.at(index), 0.01F)) << index;
            columns.push_back(center.x);
        }
        // Without labels, whole pages are read as they are.
        std::vector<Vec2> centers(columns.size());
        world.read_items(world.extent(), {.centers = centers}, 0);
        std::ranges::sort(columns);
        std::ranges::sort(centers, {}, &Vec2::x);
        for (std::size_t at = 0; at < columns.size(); ++at) {
            ASSERT_NEAR(centers[at].x, columns[at], 0.01F);
        }
    }

    Random random{seed(1)};
    World world = field();
    std::vector<ItemId> ids;
    std::vector<ItemDef> defs;
};

TEST_F(ManyItems, ThoseThatLandTogetherLeaveTheOthersFlying) {
    // Whole pages land, and then a random half.
    const auto is_low = [&](std::size_t index) { return index >= 4000 || random.one_in(2); };
    add([&](std::size_t index) {
        return ItemDef{{random.between(10, 1000), is_low(index) ? field_floor - 2.05F : 100}};
    });
    step(frame);
    for (std::size_t index = 0; index < count; ++index) {
        const ItemState item = world.item(ids[index]).value();
        ASSERT_EQ(item.asleep, defs[index].center.y > 100);
        ASSERT_NEAR(item.center.x, defs[index].center.x, 0.001F);
    }
    step(frame);
}

TEST_F(ManyItems, ThoseThatExpireTogetherLeaveTheYoungerOnes) {
    const ItemKindId brief = world.add_item_kind({.lifetime = 2.5F * frame});
    for (std::size_t index = 0; index < count; ++index) {
        if (index == 5000) {
            step(frame);
        }
        ids.push_back(
            world.add_item({random.between({10, 100}, {1000, field_floor - 2}), {}, brief, index}));
    }
    step(frame);
    step(frame);
    EXPECT_EQ(world.item_events().size(), 5000U);
    const std::map<std::uint64_t, Vec2> left = drawn(1);
    ASSERT_EQ(left.size(), 1000U);
    EXPECT_EQ(left.begin()->first, 5000U);
}

TEST_F(ManyItems, ChasersAreDrawnFromWhereTheyWereInShortAndLongSteps) {
    add([&](std::size_t) { return ItemDef{random.between({10, 100}, {1000, field_floor - 2})}; });
    run(world, 20);
    const MagnetId holder = world.add_magnet(
        {.center = {300, 400}, .pull_range = 300, .release_range = 320, .collects = false});
    world.add_magnet({.center = {900, 400}, .pull_range = 250, .speed = 100});
    for (int turn = 0; turn < 24 && !HasFailure(); ++turn) {
        world.set_magnet_center(holder, random.between({250, 350}, {350, 450}));
        step(turn % 3 == 2 ? 0.15F : frame);
    }
    const auto held = std::ranges::count_if(
        ids, [&](ItemId id) { return world.item(id).value_or(ItemState{}).chasing == holder; });
    EXPECT_GT(held, 2000);
    EXPECT_LT(world.item_count(), count - 500);
}

} // namespace
} // namespace scree::test
