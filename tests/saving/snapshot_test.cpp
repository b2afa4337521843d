#include "support/random_game.hpp"

#include <utility>

namespace scree::test {
namespace {

/// A snapshot, with the save of the same moment as its oracle, and the game that goes on from it.
struct Moment {
    Snapshot snapshot;
    std::vector<std::byte> bytes;
    std::optional<RandomGame> game;
};

TEST(Snapshots, RewindingInAnyOrderGivesTheSavedFuture) {
    for (int round = 0; round < 10; ++round) {
        Random random(seed(round));
        RandomGame game(seed(round), 150);
        World world = game.make_world();
        World oracle = field();
        std::vector<Moment> moments(6);
        for (int turn = 0; turn < 70; ++turn) {
            SCOPED_TRACE(testing::Message() << "round " << round << ", turn " << turn);
            Moment& moment = moments[static_cast<std::size_t>(random.below(6))];
            if (!moment.game || random.one_in(2)) {
                world.take_snapshot(moment.snapshot);
                moment.bytes = saved(world);
                moment.game = game;
            } else if (random.one_in(8)) {
                world.restore(moment.bytes);
                game = *moment.game;
            } else {
                if (random.one_in(10)) {
                    world.restore(saved(field())); // Another layout.
                }
                world.rewind(moment.snapshot);
                ASSERT_TRUE(saved(world) == moment.bytes);
                ASSERT_TRUE(world.item_events().empty() && world.body_events().empty());
                game = *moment.game;
            }
            oracle.restore(moment.bytes);
            RandomGame replay = game;
            for (int calls = random.among({0, 3, 40, 120}); calls > 0; --calls) {
                game.act(world);
                replay.act(oracle);
            }
            ASSERT_EQ(game.trace(), replay.trace());
            ASSERT_EQ(world.state_hash(), oracle.state_hash());
        }
    }
}

TEST(Snapshots, BringBackTheTilesOfALargeMapWhateverItsPalette) {
    Random random(seed(1));
    const CellRect bounds{{-100, 40}, 500, 300};
    World world(TileMap(bounds, {16, 16}));
    std::vector<std::pair<Snapshot, TileMap>> moments;
    for (int turn = 0; turn < 120; ++turn) {
        for (int edit = random.among({1, 1, 150}); edit > 0; --edit) {
            const CellRect cells{bounds.first + Cell{random.below(420), random.below(220)},
                                 random.among({1, 1, 80}), random.among({1, 1, 80})};
            world.fill_tiles(
                cells, random.among({Tile{}, Tile::solid(), Tile::floor(random.between(0, 1), 1)}));
        }
        if (random.one_in(10)) {
            world.scroll({random.below(40) - 20, random.below(40) - 20});
        }
        world.take_snapshot(moments.emplace_back(Snapshot{}, world.tiles()).first);
        if (random.one_in(3)) {
            const auto picked = moments.begin() + random.below(static_cast<int>(moments.size()));
            world.rewind(picked->first);
            ASSERT_TRUE(world.tiles() == picked->second) << turn;
            const World anew(picked->second);
            ASSERT_EQ(world.state_hash(), anew.state_hash()) << turn;
            for (int cast = 0; cast < 30; ++cast) {
                const Vec2 from = random.between({-1600, 640}, {6400, 5440});
                const Vec2 motion = random.within(900);
                ASSERT_EQ(world.cast_ray(from, motion), anew.cast_ray(from, motion)) << turn;
            }
            if (random.one_in(2)) {
                moments.erase(picked);
            }
        }
    }
}

TEST(Snapshots, ThatAreEmptyOrOfAnotherWorldAreRefused) {
    World world = field();
    Snapshot snapshot;
    world.add_item({{100, 100}});
    const std::uint64_t hash = world.state_hash();
    EXPECT_TRUE(throws_naming([&] { world.rewind(snapshot); }, {"snapshot", "empty"}));
    {
        World twin = field();
        twin.restore(saved(world));
        twin.take_snapshot(snapshot);
        EXPECT_TRUE(throws_naming([&] { world.rewind(snapshot); }, {"another world"}));
    }
    EXPECT_TRUE(throws_naming([&] { field().rewind(snapshot); }, {"another world"}));
    EXPECT_EQ(world.state_hash(), hash);

    world.take_snapshot(snapshot);
    world.step(frame);
    world.rewind(snapshot);
    EXPECT_EQ(world.state_hash(), hash);
}

TEST(Snapshots, FollowTheirWorldAndTheirContentsThroughMoves) {
    World world = field();
    const TileMap& tiles = world.tiles();
    Snapshot first;
    world.take_snapshot(first);
    world.set_tile({1, 1}, Tile::solid());
    World moved = std::move(world);
    const Snapshot second = std::exchange(first, {});
    EXPECT_TRUE(throws_naming([&] { moved.rewind(first); }, {"empty"}));
    moved.rewind(second);
    EXPECT_EQ(tiles.get({1, 1}), Tile{});
}

} // namespace
} // namespace scree::test
