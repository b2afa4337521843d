// Many bodies, on many layers or in one place.

#include "support/checks.hpp"

#include <algorithm>
#include <utility>

namespace scree::test {
namespace {

Vec2 corner_of(const World& world, BodyId id) {
    return world.body(id).value().box.position;
}

/// `ids` are oldest first. Only what is well inside or well outside `area` is checked.
void expect_found_as_by_scan(const World& world, const std::vector<BodyId>& ids, Box area,
                             Layers layers) {
    const std::vector<BodyId> found =
        bodies_in(world, area, {.layers = layers, .one_way = true, .sensors = true});
    ASSERT_EQ(std::ranges::adjacent_find(found), found.end());
    ASSERT_TRUE(std::ranges::includes(ids, found));
    for (const BodyId id : ids) {
        const BodyDef body = world.body(id).value();
        const Vec2 before = area.position + area.size - body.box.position;
        const Vec2 after = body.box.position + body.box.size - area.position;
        const float depth = std::min({before.x, before.y, after.x, after.y});
        const bool is_seen = (body.layers & layers) != 0;
        ASSERT_TRUE(std::ranges::binary_search(found, id) ? is_seen && depth > -0.1F
                                                          : !is_seen || depth < 0.1F)
            << body.box << " and " << area;
    }
}

TEST(ManyBodies, AreFoundOnAnyLayersWhileTheyComeMoveAndGo) {
    for (int round = 0; round < 24 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        World world(TileMap({{0, 0}, 64, 64}, {16, 16}));
        const int spread = random.among({200, 2000, 40'000});
        const int masks = random.among({3, 200});
        const auto any_layers = [&] { return static_cast<Layers>(random.below(masks)); };
        const auto any_body = [&] {
            return BodyDef{{random.whole(spread),
                            Vec2{1, 1} + random.whole(random.among({12, 12, 40, 20'000 / masks}))},
                           random.one_in(4) ? BodyType::sensor : BodyType::actor,
                           any_layers(),
                           random.one_in(4) ? any_layers() : 0};
        };
        std::vector<BodyId> ids(random.among<std::size_t>({30, 600}));
        std::ranges::generate(ids, [&] { return world.add_body(any_body()); });
        Snapshot snapshot;
        world.take_snapshot(snapshot);
        std::vector<BodyId> kept_ids = ids;

        for (int turn = 0; turn < 60; ++turn) {
            const int action = random.below(8);
            if (action == 0) {
                const int odds = random.among({2, 30});
                std::erase_if(ids,
                              [&](BodyId id) { return !random.one_in(odds) && world.remove(id); });
                for (int left = random.among({1, 300}); left > 0; --left) {
                    ids.push_back(world.add_body(any_body()));
                }
            } else if (action == 1) {
                world.take_snapshot(snapshot);
                kept_ids = ids;
            } else if (action == 2) {
                world.rewind(snapshot);
                ids = kept_ids;
            } else if (action == 3) {
                world.scroll({random.below(9) - 4, random.below(9) - 4});
            } else if (action == 4) {
                world.separate_bodies(any_layers(), 9);
            } else if (action == 5) {
                world.set_body(random.among(ids), any_body());
            } else {
                world.move_bodies(ids, std::vector(ids.size(), random.within(40)));
            }
            for (int left = random.among({0, 1, 8}); left > 0; --left) {
                const Vec2 size = Vec2{1, 1} + random.whole(random.among({9, 70, 900}));
                const Vec2 corner = corner_of(world, random.among(ids)) - size + random.whole(40);
                expect_found_as_by_scan(world, ids, {corner, size}, any_layers());
            }
        }
    }
}

// The index fits its cells to how far apart the boxes are.
TEST(ManyBodies, AreFoundAsTheySpreadGatherAndDwindle) {
    World world(TileMap({{0, 0}, 64, 64}, {16, 16}));
    Random random(seed(1));
    std::vector<BodyId> ids(5000);
    std::ranges::generate(ids, [&] {
        return world.add_body({.box = {random.whole(9000), {12, 12}}, .collides_with = 0});
    });
    std::vector<Vec2> motions;
    for (int turn = 0; turn < 60 && !HasFailure(); ++turn) {
        motions.resize(ids.size());
        std::ranges::transform(ids, motions.begin(), [&](BodyId id) {
            const bool gathers = turn >= 20 && turn < 30;
            return random.within(turn % 2 == 0 ? 90 : 9) -
                   (gathers ? corner_of(world, id) / 3 : Vec2{});
        });
        world.move_bodies(ids, motions);
        std::erase_if(ids,
                      [&](BodyId id) { return turn > 40 && random.one_in(6) && world.remove(id); });
        for (int left = 4; left > 0; --left) {
            expect_found_as_by_scan(world, ids, {corner_of(world, random.among(ids)), {30, 30}}, 1);
        }
    }
}

TEST(ManyBodies, ConvergeOnAPlayerAndNeverEnterIt) {
    World world = field();
    Random random(seed(1));
    const BodyId player = world.add_body({.box = {{100, 200}, {14, 14}}, .collides_with = 0});
    std::vector<BodyId> ids(300);
    std::ranges::generate(ids, [&] {
        return world.add_body({.box = {Vec2{300, 100} + random.whole(200), {12, 12}},
                               .layers = 2,
                               .collides_with = 1,
                               .footing = Footing::none});
    });
    std::vector<Vec2> motions(ids.size());
    for (int turn = 0; turn < 100; ++turn) {
        std::ranges::transform(ids, motions.begin(), [&](BodyId id) {
            return (corner_of(world, player) - corner_of(world, id)) / 16;
        });
        world.separate_bodies(2, 2);
        world.move_bodies(ids, motions);
        ASSERT_TRUE(world.is_free({{100, 200}, {14, 14}}, {.layers = 2})) << turn;
    }
    EXPECT_GT(bodies_in(world, {{99, 199}, {16, 16}}, {.layers = 2}).size(), 4U);
}

TEST(ManyBodies, RideALiftInsideEachOtherAndCarryWhatStandsOnThem) {
    World world = field();
    const BodyId lift = world.add_body({{{100, 400}, {200, 8}}, BodyType::solid});
    std::vector<std::pair<BodyId, Vec2>> riders;
    for (int i = 0; i < 500; ++i) {
        const Vec2 corner{static_cast<float>(100 + i % 180), 388};
        riders.emplace_back(
            world.add_body({.box = {corner, {12, 12}}, .layers = 2, .collides_with = 1}), corner);
    }
    riders.emplace_back(world.add_body({.box = {{150, 376}, {12, 12}}, .layers = 4}),
                        Vec2{150, 376});
    world.move_body(lift, {5, 3});
    for (const auto& [id, corner] : riders) {
        ASSERT_EQ(corner_of(world, id), corner + (Vec2{5, 3}));
    }
}

TEST(ManyBodies, OnOneSpotPassThroughTheirOwnLayerOnlyAsAPile) {
    for (const int count : {64, 65}) {
        World world = field();
        const BodyDef def{.box = {{100, 100}, {12, 12}}, .layers = 2, .footing = Footing::none};
        BodyId id;
        for (int i = 0; i < count; ++i) {
            id = world.add_body(def);
        }
        world.add_body({.box = {{130, 50}, {12, 100}}, .layers = 2});
        world.add_body({.box = {{160, 50}, {12, 100}}, .layers = 1});
        EXPECT_EQ(world.move_body(id, {100, 0}).box.position,
                  count == 64 ? (Vec2{118, 88}) : (Vec2{148, 100}));
    }
}

TEST(ManyBodies, ThatAreLeftOfMoreHaveTheSameFutureAfterARewindOrARestore) {
    World world = field();
    Random random(seed(1));
    const BodyDef def{.box = {{300, 200}, {12, 12}}, .collides_with = 0, .user_data = 7};
    std::vector<BodyId> ids(3000);
    std::ranges::generate(ids, [&] { return world.add_body(def); });
    std::erase_if(ids, [&](BodyId id) { return !random.one_in(30) && world.remove(id); });
    Snapshot snapshot;
    world.take_snapshot(snapshot);
    World restored = field();
    restored.restore(saved(world));

    BodyId latest;
    const auto play = [&](World& played) {
        played.remove(ids[ids.size() / 2]);
        for (int i = 0; i < 3100; ++i) {
            latest = played.add_body(def);
        }
        played.separate_bodies(1, 2);
        return played.state_hash();
    };
    const std::uint64_t future = play(world);
    world.rewind(snapshot);
    EXPECT_FALSE(world.body(latest));
    EXPECT_EQ(bodies_in(world, world.extent()), ids);
    EXPECT_EQ(world.body(ids[ids.size() / 2]), def);
    EXPECT_EQ(play(world), future);
    EXPECT_EQ(play(restored), future);
}

} // namespace
} // namespace scree::test
