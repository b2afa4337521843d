// A wall that does not stop something must be, to that thing, as if it were not there. So the
// oracle is a world with no materials, from which those tiles are left out.

#include "support/checks.hpp"

#include <algorithm>
#include <array>

namespace scree::test {
namespace {

constexpr CellRect walled{{-7, 3}, 48, 40};

/// By tag. There are more different ones than the kernels keep bitmaps for.
constexpr std::array<Layers, 8> blocks_of{all_layers, 1, 2, 0, 3, 4, 6, 5};

struct Case {
    Case(Random& random, int number)
        : layers(random.among({0U, 1U, 2U, 3U, 4U, all_layers})),
          world(TileMap(walled, {16, 16}),
                {.isa =
                     supported_isas()[static_cast<std::size_t>(number) % supported_isas().size()]}),
          oracle(world.tiles()) {
        const int tags = number % 3 == 0 ? 8 : 3;
        const auto set_materials = [&] {
            for (std::uint8_t tag = 0; tag < tags; ++tag) {
                world.set_material(tag, {.blocks = blocks_of.at(tag)});
            }
        };
        if (number % 2 == 0) {
            set_materials();
        }
        for (int slab = 0; slab < 160; ++slab) {
            const auto tag = static_cast<std::uint8_t>(random.below(tags));
            const Tile tile =
                (number % 4 == 1 && random.one_in(3) ? random_tile(random) : Tile::solid())
                    .with_tag(tag);
            const CellRect cells{walled.first + Cell{random.below(44), random.below(38)},
                                 1 + random.below(4), 1 + random.below(2)};
            world.fill_tiles(cells, tile);
            oracle.fill_tiles(cells, tag == 0 || (blocks_of.at(tag) & layers) != 0 ? tile : Tile{});
        }
        set_materials();
    }

    Vec2 place(Random& random) const {
        const Box map = box_of(world.tiles(), walled);
        return random.between(map.position, map.position + map.size);
    }

    Layers layers;
    World world;
    World oracle;
};

TEST(SelectiveWalls, StopOnlyTheirActorsSinglyInBatchesAndInCrowds) {
    for (int number = 0; number < 36; ++number) {
        Random random(seed(number));
        Case test(random, number);
        std::vector<BodyId> ids;
        while (ids.size() < 80) {
            const BodyDef def{.box = {test.place(random), random.between({6, 6}, {16, 30})},
                              .layers = test.layers,
                              .collides_with = 0,
                              .footing = random.among({Footing::down, Footing::up, Footing::none})};
            ids.push_back(test.world.add_body(def));
            test.oracle.add_body(def);
        }
        std::vector<Vec2> motions(ids.size());
        std::vector<BodyPlace> places(ids.size());
        for (int turn = 0; turn < 20; ++turn) {
            const float assist = random.among({0.0F, 4.0F});
            const MoveOptions options{
                .floor_snap = assist, .step_up = assist, .corner_nudge = assist};
            std::ranges::generate(motions, [&] {
                return random.within(random.among({9.0F, 9.0F, 70.0F}));
            });
            test.world.move_bodies(ids, motions, places, options);
            for (std::size_t i = 0; i < ids.size(); ++i) {
                const MoveResult moved = test.oracle.move_body(ids[i], motions[i], options);
                ASSERT_EQ(places[i].position, moved.box.position) << number;
                ASSERT_EQ(places[i].on_floor, moved.on_floor) << number;
                ASSERT_TRUE(test.world.move_body(ids[i], -motions[i] / 3, options) ==
                            test.oracle.move_body(ids[i], -motions[i] / 3, options))
                    << number;
            }
            test.world.separate_bodies(all_layers, 6);
            test.oracle.separate_bodies(all_layers, 6);
        }
    }
}

TEST(SelectiveWalls, StopOnlyTheirItems) {
    for (int number = 0; number < 36; ++number) {
        Random random(seed(number));
        Case test(random, number);
        std::vector<ItemId> ids;
        for (const float friction : {0.0F, 0.7F, 1.0F}) {
            const ItemKindDef def{
                .bounce = random.among({0.0F, 0.5F}), .friction = friction, .layers = test.layers};
            const ItemKindId kind = test.world.add_item_kind(def);
            test.oracle.add_item_kind(def);
            for (int i = 0; i < 50; ++i) {
                const ItemDef item{test.place(random), random.within(400), kind};
                ids.push_back(test.world.add_item(item));
                test.oracle.add_item(item);
            }
        }
        for (int turn = 0; turn < 10; ++turn) {
            ASSERT_EQ(run(test.world, 8), run(test.oracle, 8)) << number;
            for (const ItemId id : ids) {
                ASSERT_EQ(test.world.item(id), test.oracle.item(id)) << number;
            }
        }
    }
}

TEST(SelectiveWalls, StopOnlyTheirCasts) {
    for (int number = 0; number < 36; ++number) {
        Random random(seed(number));
        const Case test(random, number);
        for (int cast = 0; cast < 200; ++cast) {
            const Box box{test.place(random), random.between({1, 1}, {40, 40})};
            const Vec2 motion = random.within(random.among({10.0F, 500.0F}));
            const Filter filter{.one_way = random.one_in(2), .own_layers = test.layers};
            ASSERT_EQ(test.world.cast_box(box, motion, filter),
                      test.oracle.cast_box(box, motion, filter));
            ASSERT_EQ(test.world.cast_ray(box.position, motion, filter),
                      test.oracle.cast_ray(box.position, motion, filter));
            ASSERT_EQ(test.world.is_free(box, filter), test.oracle.is_free(box, filter));
        }
    }
}

TEST(SelectiveWalls, DropOnlyTheSleepersThatTheyNoLongerStop) {
    World world = field();
    world.fill_tiles({{0, 20}, 64, 1}, Tile::solid().with_tag(1));
    const ItemId coin = world.add_item({{100, 318}});
    const ItemId chest = world.add_item({{100, 318}, {}, world.add_item_kind({.layers = 2})});
    run(world, 5);
    world.set_material(1, {.blocks = 2});
    EXPECT_EQ(world.awake_item_count(), 1U);
    run(world, 60);
    EXPECT_EQ(world.item(coin).value().center.y, field_floor - 2);
    EXPECT_EQ(world.item(chest).value().center.y, 318);
}

TEST(SelectiveWalls, ThatCloseKeepTheirLootOnItsSideOfAWall) {
    World world = field();
    world.set_material(1, {.blocks = 0});
    world.fill_tiles({{8, 20}, 5, 11}, Tile::solid().with_tag(1));
    world.fill_tiles({{13, 20}, 1, 11}, Tile::solid());
    const ItemId id = world.add_item({{200, field_floor - 2}});
    run(world, 5);
    world.set_material(1, {});
    world.step(frame);
    EXPECT_EQ(world.item(id).value().center, (Vec2{126, field_floor - 2}));
}

TEST(SelectiveWalls, ThatCloseAroundAnItemMoveItOut) {
    World world = field();
    world.set_material(1, {.blocks = 0});
    world.fill_tiles({{5, 30}, 9, 1}, Tile::solid().with_tag(1));
    const ItemId sleeper = world.add_item({{150, field_floor - 2}});
    run(world, 5);
    const ItemId flyer =
        world.add_item({{150, 486}, {20, 0}, world.add_item_kind({.gravity_scale = 0})});
    run(world, 2);
    world.set_material(1, {});
    world.step(frame);
    EXPECT_EQ(world.item(sleeper).value().center.y, 478);
    EXPECT_EQ(world.item(flyer).value().center.y, 478);
}

} // namespace
} // namespace scree::test
