#include "saving/frozen_save.hpp"
#include "support/checks.hpp"

#include <map>

namespace scree::test {
namespace {

/// A save in the second format, which every later version must open. Never rewrite the file.
///
/// It was made at one second, in the middle of a frame. In that frame the world was scrolled by a
/// tile to the left, an item was released, an actor began to drop through the lift, the lift moved
/// by 6, an item was added on it, a tile was set, and an actor ran through a swept sensor.
class Version2 : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(restore_frozen_save(world, 2));
        std::vector<ItemId> ids(world.item_count());
        world.read_items(world.extent(), {.ids = ids});
        for (const ItemId id : ids) {
            items[world.item(id).value().user_data] = id;
        }
        bodies = bodies_in(world, world.extent(), {.one_way = true, .sensors = true});
        ASSERT_EQ(items.size(), 8U);
        ASSERT_EQ(bodies.size(), 6U);
    }

    [[nodiscard]] ItemState item(std::uint64_t name) const {
        return world.item(items.at(name)).value();
    }

    // The items' user data, and the bodies' indexes.
    enum : std::uint64_t {
        scrolled_out = 1,
        sleeper,
        cork,
        rider,
        dart,
        held,
        released,
        latecomer,
        load
    };
    enum : std::size_t { lift, pierced, next_target, sensor, runner, dropper };

    World world = field();
    std::map<std::uint64_t, ItemId> items;
    std::vector<BodyId> bodies;
};

TEST_F(Version2, HoldsItsTilesMaterialsAndGravity) {
    TileMap map({{-4, -2}, 32, 12}, {16, 16});
    map.fill({{-4, 9}, 31, 1}, Tile::solid());
    map.fill({{1, 9}, 4, 1}, Tile::solid().with_tag(1));
    map.fill({{7, 7}, 3, 2}, Tile{}.with_tag(2));
    map.set({13, 8}, Tile::floor(0, 1));
    map.set({20, 0}, Tile::solid().with_tag(3));
    EXPECT_TRUE(world.tiles() == map);
    EXPECT_EQ(world.gravity(), (Vec2{0, 400}));
    EXPECT_EQ(world.material(0), MaterialDef{});
    EXPECT_EQ(world.material(1), (MaterialDef{7, 3, 0.5F, 0.25F, 8}));
    EXPECT_EQ(world.material(2), (MaterialDef{.density = 1, .drag = 3}));
    EXPECT_EQ(world.material(3), (MaterialDef{.drag = 1, .flow = {5, -6}, .destroys = true}));
}

TEST_F(Version2, HoldsItsBodiesKindsMagnetAndItems) {
    std::vector<BodyDef> defs{
        {{{270, 100}, {32, 4}}, BodyType::one_way, 2, all_layers, 11},
        {{{4, 10}, {16, 16}}, BodyType::actor, 4, 0, 12, Footing::none},
        {{{34, 10}, {16, 16}}, BodyType::actor, 4, 0, 13, Footing::up},
        {{{364, 100}, {2, 40}}, BodyType::sensor, 32, 1, 14, Footing::down, true},
        {{{384, 128}, {8, 16}}, BodyType::actor, 1, all_layers, 15},
        {{{284, 93}, {8, 8}}, BodyType::actor, 64, 2, 16}};
    for (std::size_t index = 0; index < defs.size(); ++index) {
        defs[index].swept = index == sensor;
        EXPECT_EQ(world.body(bodies[index]), defs[index]) << index;
    }
    EXPECT_EQ(world.item_kind(item(cork).kind),
              (ItemKindDef{.lifetime = 3, .pickup_delay = 2, .density = 0.5F}));
    EXPECT_EQ(world.item_kind(item(dart).kind), (ItemKindDef{.size = {2, 2},
                                                             .gravity_scale = 0,
                                                             .layers = 8,
                                                             .hits = 4,
                                                             .pierce = 1,
                                                             .on_terrain = Impact::end}));
    EXPECT_EQ(world.magnet(item(held).chasing), (MagnetDef{.center = {184, 2},
                                                           .pull_range = 20,
                                                           .pickup_range = 4,
                                                           .attracts = 16,
                                                           .collects = false}));
    EXPECT_EQ(item(sleeper), (ItemState{{-36, 142}, {}, {}, sleeper, true}));
    EXPECT_TRUE(is_near(item(dart).center, {12, 18}));
    EXPECT_TRUE(is_near(item(load).center, {32, 142}));
}

TEST_F(Version2, FinishesItsFrame) {
    world.step(0.25F);
    ASSERT_EQ(world.item_events().size(), 1U) << "what the magnet holds has arrived before";
    EXPECT_EQ(world.item_events()[0].type, ItemEvent::Type::left_map);
    EXPECT_EQ(world.item_events()[0].user_data, scrolled_out);
    EXPECT_TRUE(world.item_hits().empty()) << "the dart is inside a body that it has pierced";
    EXPECT_TRUE(std::ranges::equal(
        world.body_events(),
        std::array{BodyEvent{BodyEvent::Type::entered, bodies[runner], bodies[sensor]},
                   BodyEvent{BodyEvent::Type::exited, bodies[runner], bodies[sensor]}}));
    EXPECT_TRUE(is_near(item(rider).center, {278, 98}));
    EXPECT_TRUE(is_near(item(latecomer).center, {280, 98}));
    EXPECT_TRUE(is_near(item(load).center, {34, 142}));
    EXPECT_FALSE(item(released).chasing);
    EXPECT_EQ(world.move_body(bodies[dropper], {0, 10}).box.position.y, 103);
}

TEST_F(Version2, KeepsItsPiercingsAndDeadlines) {
    world.step(1.5F);
    ASSERT_EQ(world.item_hits().size(), 1U);
    EXPECT_EQ(world.item_hits()[0].body, bodies[next_target]);
    EXPECT_FALSE(world.item(items[dart]));
    world.step(0.4375F);
    EXPECT_TRUE(is_near(item(cork).center, {134, 112}, 2));
    world.step(0.125F);
    EXPECT_FALSE(world.item(items[cork]));
}

} // namespace
} // namespace scree::test
