// Items that a belt or a current shakes about one place.

#include "support/checks.hpp"

namespace scree::test {
namespace {

/// A belt takes the item past its end, where a current throws it back.
class Shaken : public testing::Test {
protected:
    Shaken() {
        world.set_material(1, {.surface_speed = 30});
        world.set_material(2, {.drag = 30, .flow = {-40, 0}});
        world.fill_tiles({{0, 1}, 2, 1}, Tile::solid().with_tag(1));
        world.fill_tiles({{2, 0}, 2, 1}, Tile{}.with_tag(2));
    }

    [[nodiscard]] ItemState state() const { return world.item(id).value(); }

    World world{TileMap::from_text("...... ######", {16, 16})};
    ItemId id = world.add_item({{20, 14}, {}, world.add_item_kind({.friction = 0.9F})});
};

TEST_F(Shaken, ItSleepsUntilTheCurrentOrTheBeltTurns) {
    for (const bool turns_belt : {false, true}) {
        SCOPED_TRACE(turns_belt);
        Snapshot start;
        world.take_snapshot(start);
        run(world, 600);
        ASSERT_TRUE(state().asleep && is_near(state().center, {32, 14}, 2));

        turns_belt ? world.set_material(1, {.surface_speed = -30})
                   : world.set_material(2, {.drag = 30, .flow = {40, 0}});
        run(world, 30);
        EXPECT_GT((state().center.x - 32) * (turns_belt ? -1.0F : 1.0F), 10);
        world.rewind(start);
    }
}

TEST_F(Shaken, ItSleepsInTheSameStepAfterASaveOrARewindAtAnyTime) {
    World restored = field();
    restored.restore(saved(world));
    Snapshot moment;
    for (int step = 0; step < 600; ++step) {
        world.take_snapshot(moment);
        run(world, 9);
        world.rewind(moment);
        run(world, 1);
        run(restored, 1);
        restored.restore(saved(restored));
        ASSERT_EQ(restored.state_hash(), world.state_hash()) << step;
    }
    EXPECT_TRUE(restored.item(id).value().asleep);
}

TEST_F(Shaken, OneOnAVerySlowBeltStaysAwake) {
    world.set_material(1, {.surface_speed = 0.05F});
    run(world, 1800);
    EXPECT_FALSE(state().asleep);
    EXPECT_NEAR(state().center.x, 21.5F, 0.2F);
}

} // namespace
} // namespace scree::test
