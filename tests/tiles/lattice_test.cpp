// Positions are exact: at odd sizes, in far corners, and at the end of the world.

#include "support/checks.hpp"

#include <cmath>

namespace scree::test {
namespace {

TEST(Lattice, OddSizesNeitherSnagNorSink) {
    for (const Vec2 tile : {Vec2{16, 16},
                            {24, 24},
                            {12.3F, 12.3F},
                            {0.1F, 0.1F},
                            {101, 81},
                            {0x1p-10F, 0x1p-10F},
                            {4096, 4096}}) {
        SCOPED_TRACE(tile);
        TileMap map({{-100, 90}, 200, 10}, tile);
        map.fill({{-100, 99}, 200, 1}, Tile::solid());
        const Vec2 size = tile * (12.3F / 16);
        const Vec2 start = map.box_of({-100, 99}).position - Vec2{0, size.y};
        World world(map);
        const BodyId box = world.add_body({{start, size}});
        const float y = world.body(box).value().box.position.y;
        ASSERT_TRUE(world.move_body(box, {}).on_floor);
        for (int i = 0; i < 1000; ++i) {
            const MoveResult moved = world.move_body(box, {tile.x * 0.19F, tile.y * 0.03F});
            ASSERT_TRUE(moved.on_floor && !moved.on_right_wall && moved.box.position.y == y) << i;
            ASSERT_TRUE(world.is_free(moved.box, {.ignore = box})) << moved.box;
        }
        EXPECT_NEAR(world.body(box).value().box.position.x / tile.x, 90, 0.02);
    }
}

TEST(Lattice, ABoxFitsEveryShaftOfItsOwnWidth) {
    for (const Vec2 tile : {Vec2{24, 24}, {12.3F, 12.3F}, {0.1F, 0.1F}, {101, 81}}) {
        TileMap map({{-8000, 0}, 16000, 3}, tile);
        map.fill({{-8000, 1}, 16000, 2}, Tile::solid());
        World world(map);
        for (int column = -7990; column < 7990; column += 97) {
            const int width = 1 + (column & 3);
            world.fill_tiles({{column, 1}, width, 1}, Tile{});
            const Vec2 size{tile.x * static_cast<float>(width), tile.y};
            const BodyId box = world.add_body({{map.box_of({column, 0}).position, size}});
            const MoveResult moved = world.move_body(box, {0, tile.y * 3});
            ASSERT_EQ(moved.floor.cell.row, 2) << tile << " in column " << column;
            ASSERT_TRUE(moved.on_left_wall && moved.on_right_wall) << tile << column;
        }
    }
}

TEST(Lattice, AReportedBoxCanBePassedBackIn) {
    for (const Vec2 tile : {Vec2{16, 16}, {0.1F, 0.1F}, {101, 81}}) {
        for (const Cell first : {Cell{-8, -8}, {5000, -7000}}) {
            Random random(seed(1));
            TileMap map = rubble(random, {first, 16, 16}, tile, 6);
            wall_in(map, map.bounds());
            map.fill({first + Cell{7, 7}, 2, 2}, Tile{});
            World world(map);
            const Box start{map.box_of(first + Cell{7, 7}).position, tile * (12.3F / 16)};
            const BodyId box = world.add_body({start});
            for (int i = 0; i < 500; ++i) {
                const Box end = world.move_body(box, random.within(tile.x * 3)).box;
                const std::uint64_t hash = world.state_hash();
                ASSERT_TRUE(world.is_free(end, {.ignore = box})) << tile << first << end;
                world.set_body(box, world.body(box).value());
                ASSERT_EQ(world.state_hash(), hash) << tile << first << end;
            }
        }
    }
}

/// Plays in a room at `room`, and returns what happened without the room's own coordinates.
std::vector<float> play_in_room(CellRect bounds, Cell room) {
    Random random(seed(2));
    TileMap map(bounds, {16, 16});
    for (int i = 0; i < 20; ++i) {
        const Cell offset{3 + random.below(8), 1 + random.below(10)};
        map.set(room + offset, random_tile(random));
    }
    wall_in(map, {room, 12, 12});
    const Vec2 start = map.box_of(room + Cell{1, 1}).position;
    World world(std::move(map));
    const BodyId box = world.add_body({{start, {12, 12}}});
    const ItemKindId ball = world.add_item_kind({.bounce = 1, .friction = 0});
    const ItemId item = world.add_item({start + Vec2{8, 8}, {333, 0}, ball});

    std::vector<float> record;
    for (int i = 0; i < 500; ++i) {
        // Many of these moves are far smaller than a float's step in a far corner.
        const MoveResult moved = world.move_body(box, random.within(random.one_in(2) ? 40 : 0.01F));
        for (const Contact& contact : moved.contacts) {
            record.insert(record.end(), {contact.fraction, contact.normal.x, contact.normal.y});
        }
        world.step(frame);
        const Vec2 velocity = world.item(item).value().velocity;
        record.insert(record.end(), {velocity.x, velocity.y});
    }
    return record;
}

TEST(Lattice, FarCornersPlayLikeTheOrigin) {
    constexpr int far = 1 << 20;
    const std::vector<float> at_origin = play_in_room({{0, 0}, 12, 12}, {0, 0});
    ASSERT_GT(at_origin.size(), 1200U);
    EXPECT_TRUE(play_in_room({{0, 0}, 16384, 12}, {16372, 0}) == at_origin);
    EXPECT_TRUE(play_in_room({{-5, -16384}, 17, 16384}, {0, -16384}) == at_origin);
    EXPECT_TRUE(play_in_room({{-far, far - 12}, 12, 12}, {-far, far - 12}) == at_origin);
}

TEST(Lattice, ABodyStopsAtTheEndOfTheWorld) {
    for (const BodyType type : {BodyType::actor, BodyType::solid, BodyType::sensor}) {
        for (const Vec2 way : {Vec2{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}}) {
            World world(TileMap({{-2, -2}, 4, 4}, {16, 16}));
            const BodyId box = world.add_body({{{-8, -8}, {16, 16}}, type});
            for (const float distance : {1e5F, 1e5F, 1e5F, 3e38F}) {
                world.move_body(box, way * distance);
            }
            const BodyDef end = world.body(box).value();
            EXPECT_TRUE(is_near(end.box.position + Vec2{8, 8}, way * (16000 * 16 - 8)));
            EXPECT_TRUE(world.set_body(box, end));
            EXPECT_EQ(world.move_body(box, way * -64).box.position, end.box.position - way * 64);
        }
    }
}

} // namespace
} // namespace scree::test
