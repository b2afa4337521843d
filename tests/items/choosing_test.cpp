// What stops an item, and the calls that act on some items.

#include "support/checks.hpp"

#include <algorithm>
#include <array>

namespace scree::test {
namespace {

Vec2 center_of(const World& world, ItemId id) {
    return world.item(id).value().center;
}

BodyId add_platform(World& world, Box box, Layers layers, BodyType type = BodyType::solid) {
    return world.add_body({.box = box, .type = type, .layers = layers});
}

TEST(Ghosts, PassTilesButNotPlatformsOrTargets) {
    World world = field();
    world.fill_tiles({{10, 0}, 20, 31}, Tile::solid());
    world.set_tile({9, 6}, Tile::floor(0, 1));
    const BodyId bat = world.add_body({.box = {{200, 94}, {12, 12}}, .layers = 2});
    const BodyId door = add_platform(world, {{300, 50}, {8, 100}}, 1);
    const ItemKindId kind = world.add_item_kind(
        {.gravity_scale = 0, .hits = 2, .pierce = 1, .on_terrain = Impact::end, .ghost = true});
    for (const float speed : {600.0F, 60'000.0F}) {
        world.add_item({{100, 100}, {speed, 0}, kind});
        std::vector<BodyId> hit;
        for (int step = 0; step < 30; ++step) {
            world.step(frame);
            std::ranges::transform(world.item_hits(), std::back_inserter(hit), &ItemHit::body);
        }
        EXPECT_EQ(hit, (std::vector{bat, door}));
    }

    const ItemKindId heavy = world.add_item_kind({.ghost = true});
    const ItemId in_door = world.add_item({{304, 51}, {}, heavy});
    world.add_item({{400, 100}, {}, heavy});
    EXPECT_EQ(run(world, 90).at(0).type, ItemEvent::Type::left_map) << "through rock and floor";
    EXPECT_EQ(center_of(world, in_door), (Vec2{304, 48}));
}

TEST(CollidesWith, AnItemIsStoppedCarriedAndPushedOnlyByThePlatformsThatItNames) {
    for (const BodyType type : {BodyType::solid, BodyType::one_way}) {
        World world = field();
        const BodyId upper = add_platform(world, {{50, 200}, {100, 8}}, 2, type);
        const BodyId lower = add_platform(world, {{50, 300}, {100, 8}}, 4, type);
        const BodyId bare = add_platform(world, {{250, 200}, {100, 8}}, 0, type);
        const ItemKindId kind = world.add_item_kind({.collides_with = 4});
        const std::array ids{world.add_item({{100, 100}, {}, kind}), world.add_item({{100, 100}}),
                             world.add_item({{300, 100}, {}, kind}), world.add_item({{300, 100}})};
        run(world, 90);
        EXPECT_EQ(center_of(world, ids[0]).y, 298);
        EXPECT_EQ(center_of(world, ids[1]).y, 198);
        EXPECT_EQ(center_of(world, ids[2]).y, field_floor - 2);
        EXPECT_EQ(center_of(world, ids[3]).y, 198) << "by default even one on no layer stops it";

        world.move_body(bare, {0, 296});
        world.move_body(upper, {0, 100});
        world.step(frame);
        world.move_body(bare, {20, -50});
        world.move_body(upper, {10, -50});
        world.move_body(lower, {5, 0});
        world.restore(saved(world));
        world.step(frame);
        EXPECT_EQ(center_of(world, ids[0]), (Vec2{105, 298}));
        EXPECT_EQ(center_of(world, ids[2]), (Vec2{300, field_floor - 2}));

        BodyDef changed = world.body(lower).value();
        changed.layers = 8;
        world.set_body(lower, changed);
        run(world, 60);
        EXPECT_EQ(center_of(world, ids[0]).y, field_floor - 2);
    }
}

TEST(Choosing, BlastsAndReadsTakeTheLayersThatTheyName) {
    World world = field({.gravity = {}});
    std::vector<ItemId> ids;
    for (const Layers layers : {0U, 1U, 2U, 6U}) {
        const ItemKindId kind = world.add_item_kind({.layers = layers});
        ids.push_back(world.add_item({{120, 100}, {}, kind}));
        world.add_item({{300, 300}, {1, 0}, kind});
        world.add_item({{600, 300}, {1, 0}, kind});
    }
    world.add_magnet({.center = {700, 300}, .speed = 1});
    world.step(frame);
    for (const auto& [layers, count] : {std::pair{all_layers, 12U}, {2U, 6U}, {5U, 6U}, {0U, 0U}}) {
        std::vector<ItemKindId> kinds(12);
        ASSERT_EQ(world.read_items(world.extent(), {.kinds = kinds}, 0.5F, layers), count);
        for (const ItemKindId kind : std::span(kinds).first(layers == all_layers ? 0 : count)) {
            EXPECT_NE(world.item_kind(kind).value().layers & layers, 0U);
        }
    }
    world.blast_items({100, 100}, 50, 10, {.layers = 2});
    world.blast_items({100, 100}, 50, 1);
    world.blast_items({100, 100}, 50, 100, {.layers = 4});
    for (std::size_t at = 0; at < ids.size(); ++at) {
        EXPECT_EQ(world.item(ids[at]).value().velocity.x, (std::array{1, 1, 11, 111}.at(at)));
    }
}

TEST(Choosing, ABlastInSightSparesWhatTilesAndSolidsHide) {
    World world = field({.gravity = {}});
    world.set_tile({14, 12}, Tile::solid());
    world.set_tile({12, 14}, Tile::one_way());
    add_platform(world, {{160, 190}, {8, 20}}, 1);
    const std::array ids{world.add_item({{260, 200}}), world.add_item({{140, 200}}),
                         world.add_item({{200, 260}}), world.add_item({{200, 140}})};
    world.step(frame);
    world.blast_items({200, 200}, 70, 10, {.in_sight = true});
    for (std::size_t at = 0; at < ids.size(); ++at) {
        EXPECT_EQ(world.item(ids.at(at)).value().asleep, at < 2) << at;
    }
}

TEST(SetItemVelocities, DoesWhatSetItemDoesToEachAndSkipsStaleIds) {
    const auto play = [](bool at_once) {
        World world = field();
        world.add_magnet({.center = {700, 400}, .speed = 1});
        const BodyId lift = add_platform(world, {{250, 300}, {100, 8}}, 1);
        const std::array ids{world.add_item({{100, 100}}), world.add_item({{200, field_floor - 2}}),
                             world.add_item({{650, 400}}), world.add_item({{300, 298}}),
                             world.add_item({{50, 50}})};
        run(world, 3);
        world.remove(ids[4]);
        world.add_item({{60, 60}}); // In its slot.
        world.move_body(lift, {9, 0});
        const std::array set{ids[0], ids[1], ids[2], ids[3], ids[4], ItemId{}, ids[1]};
        const std::array<Vec2, 7> velocities{
            {{1, 2}, {3, 4}, {5, 6}, {7, -80}, {9, 9}, {8, 8}, {0, -300}}};
        for (std::size_t at = 0; !at_once && at < set.size(); ++at) {
            if (const std::optional<ItemState> item = world.item(set.at(at))) {
                world.set_item(set.at(at), {item->center, velocities.at(at)});
            }
        }
        if (at_once) {
            world.set_item_velocities(set, velocities);
        }
        EXPECT_EQ(world.item(ids[1]).value().velocity, (Vec2{0, -300}));
        EXPECT_FALSE(world.item(ids[2]).value().chasing);
        run(world, 3);
        return world.state_hash();
    };
    EXPECT_EQ(play(true), play(false));
}

TEST(SetItemVelocities, RefusesBadInputAndChangesNothing) {
    World world = field();
    const std::array ids{world.add_item({{100, 100}}), world.add_item({{200, 100}})};
    const std::uint64_t hash = world.state_hash();
    EXPECT_TRUE(throws_naming(
        [&] {
            world.set_item_velocities(ids, std::array{Vec2{1, 1}});
        },
        {"2 ids", "1 values"}));
    EXPECT_TRUE(throws_naming(
        [&] {
            world.set_item_velocities(ids, std::array{Vec2{1, 1}, Vec2{0, not_a_number}});
        },
        {"index 1", "velocity", "finite"}));
    EXPECT_EQ(world.state_hash(), hash);
}

} // namespace
} // namespace scree::test
