#include "saving/frozen_save.hpp"
#include "support/checks.hpp"

namespace scree::test {
namespace {

/// A save in the third format, which every later version must open. Never rewrite the file.
///
/// It was made in the middle of a frame. One of two lifts under a rider has sunk by 1, and a third
/// lift has carried its rider by 6, through a sensor that has yet to follow.
class Version3 : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(restore_frozen_save(world, 3));
        bodies = bodies_in(world, world.extent(), {.sensors = true});
        ASSERT_EQ(bodies.size(), 6U);
    }

    enum : std::size_t { sunk_lift, other_lift, straddler, fast_lift, rider, sensor };

    World world = field();
    std::vector<BodyId> bodies;
};

TEST_F(Version3, HoldsItsOneWaySides) {
    TileMap map({{0, 0}, 32, 16}, {16, 16});
    map.fill({{0, 15}, 32, 1}, Tile::solid());
    map.set({1, 1}, Tile::one_way(Side::bottom));
    map.set({2, 1}, Tile::one_way(Side::left).with_tag(7));
    map.set({3, 1}, Tile::one_way(Side::right));
    EXPECT_TRUE(world.tiles() == map);
}

TEST_F(Version3, FinishesItsFrame) {
    world.move_body(bodies[other_lift], {2, 0});
    world.move_body(bodies[sensor], {6, 0});
    world.step(1.0F / 60);
    EXPECT_EQ(world.body(bodies[straddler]).value().box.position, (Vec2{90, 189}));
    EXPECT_EQ(world.body(bodies[rider]).value().box.position, (Vec2{316, 88}));
    EXPECT_TRUE(world.body_events().empty());
}

TEST_F(Version3, HasCrossedTheSensorIfThatStays) {
    world.step(1.0F / 60);
    ASSERT_FALSE(world.body_events().empty());
    EXPECT_EQ(world.body_events()[0],
              (BodyEvent{BodyEvent::Type::entered, bodies[rider], bodies[sensor]}));
}

} // namespace
} // namespace scree::test
