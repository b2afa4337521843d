// How much memory each thing takes.

#include "memory_fixture.hpp"

#include <algorithm>

namespace scree::test {
namespace {

TEST_F(Memory, AnItemTakesAtMost76BytesFlyingAnd100AsleepOrChasing) {
    constexpr std::size_t count = 200000;
    Random random(seed(1));
    std::vector<ItemDef> defs(count);
    std::generate(defs.begin(), defs.end(), [&] {
        return ItemDef{random.between({0, 400}, {1024, 490})};
    });
    World world = field();
    const std::size_t empty = heap::bytes_in_use();
    const auto bytes_each = [&] { return (heap::bytes_in_use() - empty) / count; };

    world.add_items(defs);
    world.step(frame);
    EXPECT_LE(bytes_each(), 76U) << "flying";
    run(world, 40);
    ASSERT_EQ(world.awake_item_count(), 0U);
    EXPECT_LE(bytes_each(), 100U) << "asleep";
    world.add_magnet({.pull_range = forever});
    run(world, 2);
    ASSERT_EQ(world.awake_item_count(), count);
    EXPECT_LE(bytes_each(), 100U) << "chasing";
}

TEST_F(Memory, CooldownsEndWithTheirMagnet) {
    World world = field();
    std::vector<ItemId> ids(100);
    world.add_items(std::vector<ItemDef>(ids.size(), {{100, field_floor - 2}}), ids);
    std::vector<std::pair<std::size_t, std::size_t>> sizes;
    sizes.reserve(40);
    for (int round = 0; round < 40; ++round) {
        const MagnetId magnet =
            world.add_magnet({.center = {100, field_floor - 2}, .collects = false});
        world.step(frame);
        for (const ItemId id : ids) {
            ASSERT_TRUE(world.release_item(id, forever));
        }
        world.remove(magnet);
        const std::size_t save_size = saved(world).size();
        sizes.emplace_back(heap::bytes_in_use(), save_size);
    }
    EXPECT_EQ(sizes.back(), sizes.at(20));
}

TEST_F(Memory, AnAgentTakesAtMost96BytesHoweverItIsAdded) {
    // The second count is just past a power of two, where an array that doubles wastes the most.
    for (const auto& [count, at_once] :
         {std::pair{100'000U, true}, {66'000U, false}, {100'000U, false}}) {
        Random random(seed(1));
        World world(TileMap({{0, 0}, 400, 400}, {16, 16}));
        std::vector<AgentDef> defs(count);
        std::ranges::generate(defs, [&] {
            return AgentDef{.center = random.whole(6400), .heading = random.within(1)};
        });
        const std::size_t empty = heap::bytes_in_use();
        if (at_once) {
            world.add_agents(defs);
        } else {
            std::ranges::for_each(defs, [&](const AgentDef& def) { world.add_agent(def); });
        }
        run(world, 3);
        EXPECT_TRUE(world.nearest_body({900, 900}, forever));
        EXPECT_LE((heap::bytes_in_use() - empty) / count, 96U)
            << count << (at_once ? " at once" : " one at a time");
    }
}

TEST_F(Memory, AgentsOfLikeSizeShareAFieldOfAByteACell) {
    constexpr std::size_t cells = 500 * 500;
    World world(TileMap({{0, 0}, 500, 500}, {4, 4}));
    const auto bytes_after_adding = [&](GoalId goal, int kinds) {
        for (int kind = 0; kind < kinds; ++kind) {
            const float side = 9 + static_cast<float>(kind) / 4;
            world.add_agent({{100, 100}, {}, world.add_agent_kind({.size = {side, side}}), goal});
        }
        world.step(frame);
        return heap::bytes_in_use();
    };
    const std::size_t before = bytes_after_adding(world.add_goal({{900, 900}}), 1);
    EXPECT_LE(bytes_after_adding(world.add_goal({{999, 999}}), 12) - before, cells * 5 / 4);
}

TEST_F(Memory, ATileTakesAtMostThreeBytes) {
    const std::size_t before = heap::bytes_in_use();
    World world(TileMap({{0, 0}, 8400, 2400}, {16, 16}));
    world.fill_tiles({{0, 1200}, 8400, 50}, Tile::floor(0, 1).with_tag(7));
    world.add_item({{100, 100}});
    world.add_body({{{100, 100}, {50, 50}}, BodyType::solid});
    world.add_magnet({});
    world.step(frame);
    EXPECT_LE(heap::bytes_in_use() - before, 3U * 8400 * 2400);
}

} // namespace
} // namespace scree::test
