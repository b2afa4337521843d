#include "saving/frozen_save.hpp"
#include "support/checks.hpp"

#include <algorithm>

namespace scree::test {
namespace {

/// A save in the fifth format, which every later version must open. Never rewrite the file.
///
/// It was made in the middle of a frame, a quarter of a second in. A saw has hit a boss once, an
/// arrow is stuck under a lift that has just moved by 6, beside a mine that ignores that lift, and
/// a runner has just dashed through the mine. A sword has stabbed the boss from 4 away, and drawn
/// back.
class Version5 : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(restore_frozen_save(world, 5));
        bodies = bodies_in(world, world.extent(), {});
        ASSERT_EQ(bodies.size(), 3U);
        ASSERT_EQ(world.read_items(world.extent(), {.ids = items}), 3U);
        std::ranges::sort(items);
    }

    enum : std::size_t { lift, boss, runner };
    enum : std::size_t { saw, arrow, mine };

    World world = field();
    std::vector<BodyId> bodies;
    std::vector<ItemId> items{3};
};

TEST_F(Version5, HoldsEveryFieldOfAKind) {
    EXPECT_TRUE(world.item_kind(ItemKindId::from_bits(1)) ==
                (ItemKindDef{.hits = 2,
                             .on_terrain = Impact::stick,
                             .acceleration = -3,
                             .max_speed = 4,
                             .turn_rate = 5,
                             .homing_range = 6,
                             .bounces_off_bodies = true,
                             .rehit_after = 7,
                             .collides_with = 8,
                             .ghost = true}));
}

TEST_F(Version5, FinishesItsFrame) {
    world.step(frame);
    EXPECT_EQ(world.item(items[arrow]).value().center, (Vec2{326, 210}));
    ASSERT_EQ(world.item_hits().size(), 1U);
    EXPECT_EQ(world.item_hits()[0].body, bodies[runner]);
    EXPECT_EQ(world.item_hits()[0].center, (Vec2{365, 204}));
}

TEST_F(Version5, KnowsThatTheSwordHasStabbed) {
    const BodyId sword = bodies_in(world, {{38, 60}, {8, 4}}, {.sensors = true}).at(0);
    world.move_body(sword, {6, 0});
    world.move_body(bodies[boss], {6, 0});
    world.step(frame);
    ASSERT_EQ(world.body_events().size(), 2U);
    EXPECT_EQ(world.body_events()[0], (BodyEvent{BodyEvent::Type::entered, bodies[boss], sword}));
}

TEST_F(Version5, KnowsWhenTheSawMayHitAgain) {
    run(world, 15);
    EXPECT_TRUE(world.item_hits().empty());
    world.step(frame);
    ASSERT_EQ(world.item_hits().size(), 1U);
    EXPECT_EQ(world.item_hits()[0].body, bodies[boss]);
}

} // namespace
} // namespace scree::test
