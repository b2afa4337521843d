// Seeded random play, checked after every move by the oracle.

#include "support/checks.hpp"
#include "support/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace scree::test {
namespace {

constexpr std::array<Vec2, 5> tile_sizes{{{16, 16}, {24, 24}, {1, 1}, {0.1F, 0.1F}, {101, 81}}};

struct Move {
    const World* world;
    Box from;
    Vec2 motion;
    MoveOptions options;
    MoveResult result;

    friend std::ostream& operator<<(std::ostream& out, const Move& move) {
        return out << move.from << " by " << move.motion << " with snap " << move.options.floor_snap
                   << ", step " << move.options.step_up << ", nudge " << move.options.corner_nudge
                   << " ended" << describe(*move.world, move.result.box);
    }
};

Move play(World& world, BodyId id, Vec2 motion, const MoveOptions& options) {
    const Box from = world.body(id).value().box;
    return {&world, from, motion, options, world.move_body(id, motion, options)};
}

/// What holds after any swept move from a free place among `obstacles`.
void check(const Move& move, const Obstacles& obstacles, double margin) {
    const MoveResult& result = move.result;
    const Rect end = rect_of(result.box);
    ASSERT_FALSE(is_inside(obstacles, end, -margin)) << move;
    ASSERT_TRUE(!result.on_floor || is_touching(obstacles, end, {0, 1}, margin)) << move;
    ASSERT_TRUE(!result.on_ceiling || is_touching(obstacles, end, {0, -1}, margin)) << move;
    ASSERT_TRUE(!result.on_left_wall || is_touching(obstacles, end, {-1, 0}, margin)) << move;
    ASSERT_TRUE(!result.on_right_wall || is_touching(obstacles, end, {1, 0}, margin)) << move;
    if (move.options != MoveOptions{.response = move.options.response}) {
        return;
    }
    const float fraction = result.contacts.empty() ? 1 : result.contacts.front().fraction;
    ASSERT_TRUE(is_first_entry(fraction, obstacles, rect_of(move.from), move.motion, margin))
        << move;
    const Vec2 moved = result.box.position - move.from.position;
    if (result.contacts.empty() || move.options.response == Response::stop) {
        const bool follows_floor = move.options.response == Response::slide && result.on_floor &&
                                   move.motion.y > 0 && moved.y > move.motion.y &&
                                   is_touching(obstacles, rect_of(move.from), {0, 1}, margin);
        ASSERT_TRUE(is_near(moved,
                            follows_floor ? Vec2{move.motion.x, moved.y} : move.motion * fraction,
                            static_cast<float>(margin)))
            << move;
    }
    ASSERT_GE(moved.x, std::min(move.motion.x, 0.0F) - margin) << move;
    ASSERT_LE(moved.x, std::max(move.motion.x, 0.0F) + margin) << move;
    if (move.motion.x == 0 && !result.contacts.empty()) {
        ASSERT_TRUE(move.motion.y > 0 ? result.on_floor : result.on_ceiling) << move;
    }
}

Obstacles tiles_around(const World& world, const Move& move) {
    Obstacles obstacles = tiles_near(world.tiles(), rect_of(move.from), move.motion);
    const Obstacles at_end = tiles_near(world.tiles(), rect_of(move.result.box));
    obstacles.insert(obstacles.end(), at_end.begin(), at_end.end());
    return obstacles;
}

MoveOptions random_options(Random& random, float tile) {
    if (random.one_in(2)) {
        return {.response = random.one_in(4) ? Response::stop : Response::slide};
    }
    const auto distance = [&] { return tile * random.among({0.0F, 0.3F, 1.0F, 3.0F}); };
    return {Method::sweep, Response::slide, distance(), distance(), distance(), random.one_in(4)};
}

Vec2 random_motion(Random& random, Vec2 tile) {
    const float reach = random.among({0.01F, 0.3F, 1.0F, 4.0F, 25.0F});
    const Vec2 any = random.between(tile * -reach, tile * reach);
    const Vec2 whole = random.whole(9) - Vec2{4, 4}; // Quarter tiles meet corners exactly.
    return random.among(
        {any, any, {any.x, 0}, {0, any.y}, {whole.x * tile.x / 4, whole.y * tile.y / 4}});
}

Box free_box(Random& random, const World& world, Box room, Vec2 size) {
    for (;;) {
        const Box box{random.between(room.position, room.position + room.size - size), size};
        if (world.is_free(box)) {
            return box;
        }
    }
}

bool contains(Box room, Box box, double margin) {
    const Rect outer = rect_of(room);
    const Rect inner = rect_of(box);
    return inner.left > outer.left - margin && inner.right < outer.right + margin &&
           inner.top > outer.top - margin && inner.bottom < outer.bottom + margin;
}

/// Fills a band of four rows with joined slopes, from `base` upwards (floors) or downwards.
void add_hills(Random& random, TileMap& map, int base, bool floor) {
    int left = 20; // In tenths of a tile.
    for (int column = 0; column < map.bounds().width; ++column) {
        const bool sinks = left % 10 == 0 && left > 0 && (left == 40 || random.one_in(2));
        const int level = left / 10 - (sinks ? 1 : 0);
        const int right = level * 10 + random.among({0, 10, 5, random.below(11)});
        for (int row = 0; row <= level; ++row) {
            const auto share = [&](int tenths) {
                return static_cast<float>(std::min(tenths - row * 10, 10)) / 10;
            };
            map.set({map.bounds().first.column + column, floor ? base - row : base + row},
                    (floor ? Tile::floor : Tile::ceiling)(share(left), share(right)));
        }
        left = right;
    }
}

TEST(RandomPlay, HillsAndCeilingsTakeNoHorizontalMotion) {
    for (int round = 0; round < 40; ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        const Vec2 tile = tile_sizes.at(static_cast<std::size_t>(round % 5));
        TileMap map({{-20, 0}, 40, 15}, tile);
        wall_in(map, map.bounds());
        add_hills(random, map, 13, true);
        add_hills(random, map, 1, false);
        const double margin = margin_for(map);
        World world(map);
        const Vec2 size = random.one_in(3) ? tile : random.between(tile * 0.1F, tile * 2);
        const BodyId id = world.add_body({{{0, tile.y * 6}, size}});
        bool grounded = false;
        for (int i = 0; i < 400; ++i) {
            Vec2 motion{tile.x * random.between(-1, 1) * random.among({0.0F, 0.05F, 0.5F, 6.0F}),
                        tile.y *
                            random.among({0.0F, 0.01F, 0.01F, 0.2F, 0.2F, 9.0F, -0.3F, -9.0F})};
            if (std::abs(world.body(id).value().box.position.x + motion.x) > tile.x * 16) {
                motion.x = -motion.x;
            }
            const bool snaps = random.one_in(2);
            const Move move = play(world, id, motion, {.floor_snap = snaps ? tile.y * 5 : 0});
            ASSERT_NO_FATAL_FAILURE(check(move, tiles_around(world, move), margin));
            ASSERT_NEAR(move.result.box.position.x, move.from.position.x + motion.x, margin)
                << move;
            ASSERT_FALSE(move.result.on_left_wall || move.result.on_right_wall) << move;
            ASSERT_TRUE(move.result.on_floor || !(grounded && snaps && motion.y >= 0)) << move;
            grounded = move.result.on_floor;
        }
    }
}

TEST(RandomPlay, NothingEntersRubbleOrLeavesAThinWalledRoom) {
    for (int round = 0; round < 40; ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        const Vec2 tile = tile_sizes.at(static_cast<std::size_t>(round % 5));
        TileMap map = rubble(random, {{-10, -10}, 20, 20}, tile, random.among({4, 7, 20}));
        wall_in(map, {{-7, -7}, 14, 14});
        map.fill({{-1, -1}, 2, 2}, Tile{});
        const Box room = box_of(map, {{-6, -6}, 12, 12});
        const double margin = margin_for(map);
        World world(map);
        const Vec2 size =
            random.among({tile, tile / 2, tile * 0.01F, random.between(tile / 9, tile * 2)});
        const BodyId id = world.add_body({{-tile, size}});
        for (int i = 0; i < 400; ++i) {
            const Vec2 motion = random_motion(random, tile);
            const Move move = play(world, id, motion, random_options(random, tile.y));
            ASSERT_NO_FATAL_FAILURE(check(move, tiles_around(world, move), margin));
            ASSERT_TRUE(contains(room, move.result.box, margin)) << move;
        }
    }
}

TEST(RandomPlay, BigBoxesAndLongMovesAmongManyCandidates) {
    Random random(seed(1));
    TileMap map({{-100, -50}, 200, 100}, {4, 4});
    for (int column = -100; column < 100; ++column) {
        map.set({column, 48 - random.below(2)}, random_tile(random));
        map.set({column, -49 + random.below(2)}, random_tile(random));
    }
    wall_in(map, map.bounds());
    World world(map);
    const BodyId id = world.add_body({{{-250, -100}, {500, 200}}});
    for (int i = 0; i < 150; ++i) {
        const Vec2 motion = random.within(400);
        const Move move = play(world, id, motion, random_options(random, 4));
        ASSERT_NO_FATAL_FAILURE(check(move, tiles_around(world, move), margin_for(map)));
    }
}

/// The map's solid and one-way tiles as bodies, on an empty map.
World as_bodies(const TileMap& map, const WorldDef& def) {
    const CellRect bounds = map.bounds();
    World world(TileMap(bounds, map.tile_size()), def);
    for (int i = 0; i < bounds.width * bounds.height; ++i) {
        const Cell cell = bounds.first + Cell{i % bounds.width, i / bounds.width};
        if (const Tile tile = map.get(cell); !tile.is_empty()) {
            world.add_body(
                {map.box_of(cell), tile == Tile::solid() ? BodyType::solid : BodyType::one_way});
        }
    }
    return world;
}

// Plain tiles have shortcuts that bodies do not, and both must give one result.
TEST(RandomPlay, TilesAndBodiesOfOneShapeStopActorsAndItemsAlike) {
    for (int round = 0; round < 20; ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        const Vec2 tile = random.among<Vec2>({{16, 16}, {24, 24}, {101, 81}});
        TileMap map({{-8, -8}, 16, 16}, tile);
        for (int i = 0; i < 40; ++i) {
            map.set({random.below(16) - 8, random.below(16) - 8},
                    round % 2 == 0 || i > 9 ? Tile::solid() : Tile::one_way());
        }
        wall_in(map, map.bounds());
        map.fill({{-1, -1}, 2, 2}, Tile{});
        const WorldDef def{.gravity = {0, tile.y * 60}};
        std::array worlds{World(map, def), as_bodies(map, def)};
        const BodyDef actor{
            {-tile, random.among({tile, tile / 2, random.between(tile / 9, tile * 2)})}};
        const std::array ids{worlds[0].add_body(actor), worlds[1].add_body(actor)};
        std::vector<ItemId> items;
        for (int i = 0; i < 300; ++i) {
            const Vec2 motion = random_motion(random, tile);
            const MoveOptions options = random_options(random, tile.y);
            const Move on_tiles = play(worlds[0], ids[0], motion, options);
            const MoveResult on_bodies = worlds[1].move_body(ids[1], motion, options);
            ASSERT_EQ(on_tiles.result.box, on_bodies.box) << on_tiles;
            for (const Vec2 way : {Vec2{1, 1}, {-1, -1}}) {
                ASSERT_EQ(clip_velocity(way, on_tiles.result), clip_velocity(way, on_bodies))
                    << on_tiles;
            }
            ASSERT_EQ(on_tiles.result.floor.point, on_bodies.floor.point) << on_tiles;

            if (i % 15 == 0) {
                const ItemKindDef kind{.size = tile * random.among({0.25F, 1.0F}),
                                       .bounce = random.among({0.0F, 0.7F}),
                                       .friction = random.among({1.0F, 0.5F})};
                worlds[0].add_item({{}, motion * 20, worlds[0].add_item_kind(kind)});
                items.push_back(
                    worlds[1].add_item({{}, motion * 20, worlds[1].add_item_kind(kind)}));
            }
            worlds[0].step(frame);
            worlds[1].step(frame);
            for (const ItemId id : items) {
                ASSERT_EQ(worlds[0].item(id).value().center, worlds[1].item(id).value().center)
                    << i;
            }
        }
    }
}

/// A walled room with some rubble, and actors that block each other.
class Crowd {
public:
    Crowd(Random& random, Vec2 tile, int count)
        : world(rubble(random, {{-9, -7}, 18, 14}, tile, 15)) {
        TileMap map = world.tiles();
        wall_in(map, map.bounds());
        world = World(map);
        for (int i = 0; i < count; ++i) {
            const Vec2 size = random.among({tile, random.between(tile / 3, tile * 1.5F)});
            actors.push_back(world.add_body({free_box(random, world, room, size)}));
        }
    }

    [[nodiscard]] Obstacles bodies_but(BodyId self, const std::vector<BodyId>& ids) const {
        Obstacles obstacles;
        for (const BodyId id : ids) {
            if (id != self) {
                obstacles.push_back(obstacle_of(world.body(id).value()));
            }
        }
        return obstacles;
    }

    World world;
    Box room = box_of(world.tiles(), {{-8, -6}, 16, 12});
    double margin = margin_for(world.tiles());
    std::vector<BodyId> actors;
};

TEST(RandomPlay, ACrowdNeverOverlaps) {
    for (int round = 0; round < 5; ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        const Vec2 tile = tile_sizes.at(static_cast<std::size_t>(round));
        Crowd crowd(random, tile, 45);
        for (int i = 0; i < 1500; ++i) {
            const BodyId id = random.among(crowd.actors);
            const Vec2 motion = random_motion(random, tile);
            const Move move = play(crowd.world, id, motion, random_options(random, tile.y));
            Obstacles obstacles = tiles_around(crowd.world, move);
            const Obstacles others = crowd.bodies_but(id, crowd.actors);
            obstacles.insert(obstacles.end(), others.begin(), others.end());
            ASSERT_NO_FATAL_FAILURE(check(move, obstacles, crowd.margin));
        }
    }
}

TEST(RandomPlay, LiftsLeaveNoActorInTheTilesAndReportEveryCrush) {
    std::size_t crushes = 0;
    for (int round = 0; round < 15; ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        const Vec2 tile = tile_sizes.at(static_cast<std::size_t>(round % 5));
        Crowd crowd(random, tile, 15);
        World& world = crowd.world;
        const Vec2 size{tile.x * 2.5F, tile.y * 0.6F};
        const BodyId solid =
            world.add_body({free_box(random, world, crowd.room, size), BodyType::solid});
        const BodyId ledge = world.add_body({{{}, size}, BodyType::one_way});
        for (int i = 0; i < 150; ++i) {
            for (const BodyId lift : {solid, ledge}) {
                const Vec2 from = world.body(lift).value().box.position;
                const Vec2 motion = random_motion(random, tile) / 4 - from / 8;
                ASSERT_TRUE(is_near(world.move_body(lift, motion).box.position, from + motion,
                                    static_cast<float>(crowd.margin)));
            }
            std::set<BodyId> crushed;
            for (const BodyEvent& event : step_bodies(world)) {
                ASSERT_TRUE(event.other == solid && crushed.insert(event.body).second);
            }
            crushes += crushed.size();
            for (const BodyId id : crowd.actors) {
                const Box box = world.body(id).value().box;
                const Rect rect = rect_of(box);
                ASSERT_FALSE(is_inside(tiles_near(world.tiles(), rect), rect, -crowd.margin))
                    << i << describe(world, box);
                ASSERT_TRUE(contains(crowd.room, box, crowd.margin)) << box << i;
                ASSERT_TRUE(crushed.contains(id) ||
                            !is_inside(crowd.bodies_but(id, {solid}), rect, -crowd.margin))
                    << i << describe(world, box);
            }
            for (const BodyId id : crowd.actors) {
                world.move_body(
                    id, {tile.x * random.between(-0.4F, 0.4F), tile.y * random.between(-1, 1.3F)});
            }
        }
    }
    EXPECT_GT(crushes, 0U);
}

TEST(RandomPlay, ALiftsMoveDoesNotDependOnCreationOrder) {
    int moves = 0;
    for (int round = 0; round < 60; ++round) {
        Random random(seed(round));
        Crowd crowd(random, {16, 16}, 30);
        const Box start = free_box(random, crowd.world, crowd.room, {30, 8});
        std::vector<BodyDef> defs;
        for (const BodyId id : crowd.actors) {
            defs.push_back(crowd.world.body(id).value());
        }
        defs.push_back({start, random.among({BodyType::solid, BodyType::one_way})});

        // A new box is rounded onto the bodies that it collides with, so that is set afterwards.
        World forward(crowd.world.tiles());
        World reversed(crowd.world.tiles());
        std::vector<BodyId> ids(defs.size());
        std::vector<BodyId> twins(defs.size());
        for (std::size_t i = 0, j = defs.size() - 1; i < defs.size(); ++i, --j) {
            ids[i] =
                forward.add_body({.box = defs[i].box, .type = defs[i].type, .collides_with = 0});
            twins[j] =
                reversed.add_body({.box = defs[j].box, .type = defs[j].type, .collides_with = 0});
        }
        const auto drop = [](World& world, BodyId id) {
            world.set_body(id, {world.body(id).value().box});
            world.move_body(id, {0, 99});
        };
        for (std::size_t i = 0; i < crowd.actors.size(); ++i) {
            drop(forward, ids[i]);
            drop(reversed, twins[i]);
        }
        // An actor in the lift with a level top ties with it as a support, and then age decides.
        const auto ties_with_lift = [&](BodyId id) {
            const Rect lift = rect_of(forward.body(ids.back()).value().box);
            const Rect rect = rect_of(forward.body(id).value().box);
            return id != ids.back() && std::abs(rect.top - lift.top) < crowd.margin &&
                   rect.left < lift.right && lift.left < rect.right;
        };
        for (int move = 0; move < 12 && std::ranges::none_of(ids, ties_with_lift);
             ++move, ++moves) {
            const Vec2 motion = random.within(24) + Vec2{0, 4};
            forward.move_body(ids.back(), motion);
            reversed.move_body(twins.back(), motion);
            for (std::size_t i = 0; i < ids.size(); ++i) {
                ASSERT_EQ(reversed.body(twins[i]).value().box, forward.body(ids[i]).value().box)
                    << "round " << round << ", move " << move << ", body " << i;
            }
        }
    }
    EXPECT_GT(moves, 600);
}

TEST(RandomPlay, AHeapSpawnedOnOneSpotStaysOutOfTheTiles) {
    World world = field();
    const Box spot{{500, field_floor - 28}, {12, 28}};
    std::vector<BodyId> heap(500);
    std::generate(heap.begin(), heap.end(), [&] { return world.add_body({spot}); });
    for (int i = 0; i < 3; ++i) {
        for (const BodyId id : heap) {
            const Box from = world.body(id).value().box;
            const Box end = world.move_body(id, {0, 2}).box;
            ASSERT_LE(end.position.y, spot.position.y);
            ASSERT_TRUE(std::abs(end.position.x - from.position.x) <= 12 &&
                        end.position.y >= from.position.y - 28);
        }
    }
}

} // namespace
} // namespace scree::test
