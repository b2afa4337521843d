#include "file_format.hpp"
#include "saving/frozen_save.hpp"
#include "support/random_game.hpp"

#include <algorithm>

namespace scree::test {
namespace {

void play(RandomGame& game, World& world, int calls) {
    for (int call = 0; call < calls; ++call) {
        game.act(world);
    }
}

TEST(Saving, ARestoredWorldHasTheSameFutureAfterAnyCall) {
    for (int round = 0; round < 8; ++round) {
        RandomGame game(seed(round));
        World world = game.make_world();
        const Isa isa = supported_isas()[static_cast<std::size_t>(round) % supported_isas().size()];
        World restored = field({.isa = isa, .threads = 1 + round % 2});
        for (int turn = 0; turn < 12; ++turn) {
            SCOPED_TRACE(testing::Message() << "round " << round << ", turn " << turn);
            const std::vector<std::byte> bytes = saved(world);
            restored.restore(bytes);
            ASSERT_EQ(restored.state_hash(), world.state_hash());
            ASSERT_TRUE(saved(restored) == bytes);

            RandomGame replay = game;
            play(game, world, 150);
            play(replay, restored, 150);
            ASSERT_EQ(replay.trace(), game.trace());
            ASSERT_EQ(restored.state_hash(), world.state_hash());
        }
        EXPECT_EQ(restored.isa(), isa);
    }
}

TEST(Saving, RollingBackInPlaceReplaysTheSameIdsAndEvents) {
    RandomGame game(seed(1));
    World world = game.make_world();
    for (int turn = 0; turn < 20; ++turn) {
        const std::vector<std::byte> bytes = saved(world);
        RandomGame replay = game;
        play(game, world, 100);
        const std::uint64_t hash = world.state_hash();
        world.restore(bytes);
        play(replay, world, 100);
        ASSERT_EQ(replay.trace(), game.trace()) << turn;
        ASSERT_EQ(world.state_hash(), hash) << turn;
    }
}

TEST(Saving, KeepsWhatIsPendingBetweenAMoveAndTheStep) {
    World world = field();
    const BodyId lift = world.add_body({{{100, 300}, {64, 8}}, BodyType::solid});
    const ItemId rider = world.add_item({{132, 298}});
    const BodyId actor = world.add_body({{{400, field_floor - 16}, {12, 16}}});
    const BodyId press = world.add_body({{{390, 400}, {32, 8}}, BodyType::solid});
    const BodyId zone = world.add_body({{{380, 470}, {64, 64}}, BodyType::sensor});
    run(world, 30);
    world.move_body(lift, {50, -5});
    world.move_body(press, {0, 200});
    world.remove(zone);

    World restored = field();
    restored.restore(saved(world));
    const std::vector<BodyEvent> events = step_bodies(restored);
    EXPECT_EQ(events, step_bodies(world));
    EXPECT_EQ(
        std::count(events.begin(), events.end(), BodyEvent{BodyEvent::Type::crushed, actor, press}),
        1);
    EXPECT_EQ(
        std::count(events.begin(), events.end(), BodyEvent{BodyEvent::Type::exited, actor, zone}),
        1);
    EXPECT_EQ(restored.item(rider).value().center, (Vec2{182, 293}));
}

TEST(Saving, RestoreReplacesTheMapAndClearsTheEvents) {
    const TileMap map = TileMap::from_text("./ =#", {24, 8});
    World world = field();
    const TileMap& tiles = world.tiles();
    world.add_magnet({});
    world.add_item({});
    world.add_body({{{}, {8, 8}}});
    world.add_body({{{}, {8, 8}}, BodyType::sensor});
    world.step(frame);
    ASSERT_FALSE(world.item_events().empty() || world.body_events().empty());
    world.restore(saved(World(map)));
    EXPECT_TRUE(world.item_events().empty() && world.body_events().empty());
    EXPECT_TRUE(tiles == map);
}

TEST(Saving, KeepsMoreThan256DifferentTiles) {
    World world = field();
    for (int i = 0; i < 1000; ++i) {
        world.set_tile({i % 64, i / 64}, Tile::ceiling(static_cast<float>(i) / 1000, 1));
    }
    World restored = field();
    restored.restore(saved(world));
    EXPECT_TRUE(restored.tiles() == world.tiles());
    EXPECT_EQ(restored.state_hash(), world.state_hash());
}

TEST(Saving, SaveReplacesTheContentsAndKeepsTheCapacity) {
    const World world = field();
    std::vector<std::byte> bytes(100000, std::byte{7});
    world.save(bytes);
    EXPECT_TRUE(bytes == saved(world));
    EXPECT_GE(bytes.capacity(), 100000U);
}

TEST(Saving, EditsThatAreUndoneLeaveTheHashAlone) {
    World world = field();
    world.set_tile({3, 3}, Tile::floor(0.1F, 0.2F));
    world.set_tile({4, 4}, Tile::one_way());
    world.set_tile({3, 3}, Tile{});
    World direct = field();
    direct.set_tile({4, 4}, Tile::one_way());
    EXPECT_EQ(world.state_hash(), direct.state_hash());
}

/// A save in the first format, which every later version must open. Never rewrite the file.
/// It was made at one second, between the moves of a frame and its step.
class Version1 : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(restore_frozen_save(world, 1));
        world.for_each_item_batch(all, [&](const ItemBatch& batch) {
            for (std::size_t i = 0; i < batch.ids.size(); ++i) {
                items[batch.user_data[i]] = batch.ids[i];
            }
        });
        bodies = bodies_in(world, all, {.one_way = true, .sensors = true});
        ASSERT_EQ(items.size(), 7U);
        ASSERT_EQ(bodies.size(), 4U);
    }

    [[nodiscard]] ItemState item(std::uint64_t name) const {
        return world.item(items.at(name)).value();
    }

    enum : std::uint64_t { sleeper = 1, rider, held, released, delayed, expiring, flyer };
    static constexpr Box all{{-100, -100}, {500, 500}};
    static constexpr MagnetId bag = MagnetId::from_bits(0x2000000);
    World world = field();
    std::map<std::uint64_t, ItemId> items; ///< By user data.
    std::vector<BodyId> bodies;
};

TEST_F(Version1, HoldsItsTilesBodiesItemsAndIds) {
    TileMap map({{-4, -2}, 24, 12}, {16, 12});
    map.fill({{-4, 9}, 24, 1}, Tile::solid().with_tag(7));
    map.set({-3, 8}, Tile::floor(0.25F, 1));
    map.set({-3, -2}, Tile::ceiling(0.5F, 0));
    map.set({0, 5}, Tile::one_way());
    map.set({1, 1}, Tile{}.with_tag(9));
    EXPECT_TRUE(world.tiles() == map);

    std::vector<BodyDef> defs{{{{110, 55}, {32, 4}}, BodyType::one_way, 2, all_layers, 11},
                              {{{250, 92}, {12.3F, 16}}, BodyType::actor, 1, 3, 12},
                              {{{240, 90}, {32, 8}}, BodyType::solid, 1, 0, 13},
                              {{{245, 100}, {40, 8}}, BodyType::sensor, 8, 1, 14}};
    for (std::size_t index = 0; index < defs.size(); ++index) {
        defs[index].swept = false;
        EXPECT_EQ(world.body(bodies[index]), defs[index]) << index;
    }
    EXPECT_EQ(bodies[1].bits(), 0x3000002U);

    EXPECT_EQ(item(sleeper), (ItemState{{40, 106}, {}, {}, sleeper, true}));
    EXPECT_EQ(item(flyer), (ItemState{{20, 10}, {30, -60}, {}, flyer}));
    EXPECT_EQ(item(held).chasing, bag);
    EXPECT_EQ(item(expiring).kind.bits(), 1U);
    EXPECT_EQ(items[sleeper].bits(), 0x100000001U);
    const ItemId removed = ItemId::from_bits(1);
    EXPECT_NE(world.add_item({}), removed);
    EXPECT_FALSE(world.item(removed));
}

TEST_F(Version1, GetsDefaultsForWhatItLacksAndSavesInTheNewFormat) {
    for (const BodyId id : bodies) {
        const BodyDef def = world.body(id).value();
        EXPECT_TRUE(def.footing == Footing::down && !def.swept);
    }
    const std::vector<std::byte> bytes = saved(world);
    EXPECT_EQ(bytes[version_offset], std::byte{5});
    world.restore(bytes);
    world.step(0.25F);
    EXPECT_TRUE(is_near(item(rider).center, {126, 53})) << "the lift's move is still to be made";
}

TEST_F(Version1, FinishesItsFrame) {
    const ItemId spark = world.add_item({{60, 0}, {}, item(expiring).kind});
    world.step(0.25F);
    EXPECT_TRUE(is_near(item(rider).center, {126, 53}));
    EXPECT_TRUE(is_near(item(flyer).center, {27.5F, 13.75F}, 0.01F));
    EXPECT_TRUE(is_near(world.item(spark).value().velocity, {0, 75}));
    ASSERT_EQ(world.body_events().size(), 1U) << "the sensor has already seen the actor";
    EXPECT_EQ(world.body_events()[0], (BodyEvent{BodyEvent::Type::crushed, bodies[1], bodies[2]}));

    world.remove(bodies[3]);
    world.remove(bodies[2]);
    EXPECT_EQ(step_bodies(world),
              (std::vector<BodyEvent>{{BodyEvent::Type::exited, bodies[1], bodies[3]}}));
}

TEST_F(Version1, KeepsItsDeadlines) {
    const auto expect_after = [&](float quiet, std::uint64_t name, ItemEvent::Type type) {
        EXPECT_TRUE(run(world, 1, quiet).empty()) << name;
        const std::vector<ItemEvent> events = run(world, 1, 0.375F);
        ASSERT_EQ(events.size(), 1U) << name;
        EXPECT_TRUE(events[0].user_data == name && events[0].type == type) << name;
    };
    expect_after(0.9375F, expiring, ItemEvent::Type::expired);
    expect_after(0.125F, released, ItemEvent::Type::arrived);
    expect_after(0.125F, delayed, ItemEvent::Type::arrived);
}

class BadFile : public testing::Test {
protected:
    void SetUp() override {
        RandomGame game(seed(1), 20);
        World source = game.make_world();
        play(game, source, 300);
        bytes = saved(source);
        world.add_item({{100, 100}});
    }

    testing::AssertionResult is_refused(std::span<const std::byte> file,
                                        std::initializer_list<std::string_view> words = {}) {
        const std::uint64_t hash = world.state_hash();
        testing::AssertionResult result = throws_naming([&] { world.restore(file); }, words);
        return world.state_hash() == hash ? result : testing::AssertionFailure() << "it changed";
    }

    std::vector<std::byte> bytes;
    World world = field();
};

TEST_F(BadFile, EveryTruncationIsRefused) {
    for (std::size_t size = 0; size < bytes.size(); size += size < 100 ? 1 : 7) {
        ASSERT_TRUE(is_refused(std::vector(bytes.data(), bytes.data() + size))) << size;
    }
    bytes.pop_back();
    EXPECT_TRUE(is_refused(bytes, {"truncated"}));
}

TEST_F(BadFile, AFlippedBitIsRefused) {
    for (std::size_t i = 0; i < bytes.size(); i += i < 100 ? 1 : 3) {
        const std::byte bit = std::byte{1} << (i % 8);
        bytes[i] ^= bit;
        ASSERT_TRUE(is_refused(bytes)) << i;
        bytes[i] ^= bit;
    }
    bytes[bytes.size() / 2] ^= std::byte{1};
    EXPECT_TRUE(is_refused(bytes, {"checksum"}));
}

TEST_F(BadFile, FlipsThatCancelledInTheFirstFormatAreRefused) {
    constexpr std::size_t header = 28;
    for (std::size_t word = header; word + 72 <= bytes.size(); word += 40) {
        std::vector<std::byte> damaged = bytes;
        damaged[word + 7] ^= std::byte{0x80};
        damaged[word + 64 + 4] ^= std::byte{0x04};
        damaged[word + 64 + 7] ^= std::byte{0x80};
        ASSERT_TRUE(is_refused(damaged, {"checksum"})) << word;
    }
}

TEST_F(BadFile, ExtraBytesAreRefusedWithOrWithoutAChecksum) {
    bytes.resize(bytes.size() + 8);
    EXPECT_TRUE(is_refused(bytes));
    reseal(bytes);
    EXPECT_TRUE(is_refused(bytes));
}

TEST_F(BadFile, ANewerVersionAndAForeignFileAreNamed) {
    bytes[version_offset] = std::byte{99};
    EXPECT_TRUE(is_refused(bytes, {"version", "99"}));
    EXPECT_TRUE(is_refused(std::vector(500, std::byte{'x'}), {"not a"}));
}

TEST_F(BadFile, DamageBehindTheChecksumIsRefusedOrGivesAWorkingWorld) {
    std::vector<std::byte> damaged = bytes;
    reseal(damaged);
    ASSERT_TRUE(damaged == bytes) << "the format differs from its description";

    Random random(seed(2));
    int accepted = 0;
    for (int i = 0; i < 1500; ++i) {
        damaged = bytes;
        const auto at = static_cast<std::size_t>(random.below(static_cast<int>(bytes.size()) - 4));
        std::fill_n(&damaged[at], random.among({1, 1, 4}),
                    static_cast<std::byte>(random.among({0, 1, 127, 128, 255})));
        reseal(damaged);
        const Restored outcome = restore_and_play(damaged);
        ASSERT_NE(outcome, Restored::faulty) << "at byte " << at;
        accepted += outcome == Restored::working ? 1 : 0;
    }
    EXPECT_TRUE(accepted > 100 && accepted < 1400) << accepted;
}

} // namespace
} // namespace scree::test
