// What is particular to C. replay/ checks that each call does what its C++ twin does.

#include "call_sequence.hpp"
#include "memory/heap.hpp"

#include <scree/scree.h>

#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <random>
#include <thread>

namespace scree::test {
namespace {

class CApi : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(scree_tile_map_from_text("... ... ###", {16, 16}, &map), SCREE_OK);
        ASSERT_EQ(scree_world_create(map, nullptr, &world), SCREE_OK);
    }
    void TearDown() override {
        scree_world_destroy(world);
        scree_tile_map_destroy(map);
    }
    static bool error_has(const char* words) {
        return std::strstr(scree_last_error(), words) != nullptr;
    }
    scree_body_id add_actor() {
        scree_body_def def;
        scree_body_def_init(&def, sizeof def);
        def.box = {{4, 4}, {8, 8}};
        scree_body_id id = 0;
        EXPECT_EQ(scree_world_add_body(world, &def, &id), SCREE_OK);
        return id;
    }

    scree_tile_map* map = nullptr;
    scree_world* world = nullptr;
};

TEST_F(CApi, RandomCallsEndAsTheyDoInCpp) {
    std::map<std::int32_t, int> seen;
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        std::vector<std::uint8_t> bytes(12'000);
        std::generate(bytes.begin(), bytes.end(), random);
        for (const auto& [status, count] : play_call_sequence(bytes)) {
            seen[status] += count;
        }
    }
    for (const int status :
         {SCREE_OK, SCREE_NONE, SCREE_BAD_INPUT, SCREE_SHORT_ARRAY, SCREE_OUT_OF_MEMORY}) {
        EXPECT_GT(seen[status], 50) << status;
    }
}

TEST_F(CApi, ANullPointerIsNamed) {
    scree_bool equal = 0;
    EXPECT_EQ(scree_tile_map_equals(map, nullptr, &equal), SCREE_BAD_INPUT);
    EXPECT_STREQ(scree_last_error(), "other is null");
    EXPECT_EQ(scree_tile_map_equals(map, map, nullptr), SCREE_BAD_INPUT);
    EXPECT_STREQ(scree_last_error(), "result is null");
    EXPECT_EQ(scree_world_add_items(world, nullptr, 3, nullptr, 0), SCREE_BAD_INPUT);
    EXPECT_STREQ(scree_last_error(), "defs is null, but its length is 3");
}

TEST_F(CApi, EachThreadHasItsOwnLastError) {
    scree_world_step(nullptr, 0);
    std::thread([&] { EXPECT_EQ(scree_world_step(world, -1), SCREE_BAD_INPUT); }).join();
    EXPECT_STREQ(scree_last_error(), "world is null");
}

TEST_F(CApi, AShortListIsFilledAndCountedWithoutAllocating) {
    const scree_body_id first = add_actor();
    add_actor();
    std::array<scree_body_id, 2> ids{};
    std::size_t count = 0;
    const scree_box all{{0, 0}, {48, 48}};
    EXPECT_EQ(scree_world_bodies_in(world, all, nullptr, nullptr, 0, &count), SCREE_OK);
    EXPECT_EQ(count, 2U);

    const std::size_t allocations = heap::allocation_count();
    EXPECT_EQ(scree_world_bodies_in(world, all, nullptr, ids.data(), 1, &count), SCREE_SHORT_ARRAY);
    EXPECT_EQ(heap::allocation_count(), allocations);
    EXPECT_STREQ(scree_last_error(), "the array has room for 1, but there are 2");
    EXPECT_EQ(ids, (std::array<scree_body_id, 2>{first, 0}));
}

TEST_F(CApi, ShortColumnsAreAnErrorForReadingBodiesButNotForFindingThem) {
    const scree_body_id actor = add_actor();
    scree_agent_def agent;
    scree_agent_def_init(&agent, sizeof agent);
    agent.center = {30, 8};
    ASSERT_EQ(scree_world_add_agent(world, &agent, nullptr), SCREE_OK);
    scree_body_columns columns;
    scree_body_columns_init(&columns, sizeof columns);
    const scree_box all{{0, 0}, {48, 48}};
    std::size_t count = 0;
    EXPECT_EQ(scree_world_read_bodies(world, all, &columns, 1, nullptr, &count), SCREE_OK);
    EXPECT_EQ(count, 2U);

    std::array<scree_body_id, 2> ids{};
    columns.ids = ids.data();
    columns.capacity = 1;
    EXPECT_EQ(scree_world_read_bodies(world, all, &columns, 1, nullptr, &count), SCREE_SHORT_ARRAY);
    EXPECT_EQ(count, 2U);
    scree_reach reach;
    scree_reach_init(&reach, sizeof reach);
    reach.range = SCREE_FOREVER;
    EXPECT_EQ(scree_world_find_bodies(world, &reach, &columns, nullptr, &count), SCREE_OK);
    EXPECT_EQ(count, 1U);
    EXPECT_EQ(ids, (std::array<scree_body_id, 2>{actor, 0}));

    columns.struct_size = sizeof(scree_item_columns);
    EXPECT_EQ(scree_world_find_bodies(world, &reach, &columns, nullptr, &count), SCREE_BAD_INPUT);
    EXPECT_TRUE(error_has("rebuild"));
}

TEST_F(CApi, ADefinitionWithoutItsDefaultsOrFromAnotherHeaderIsRefused) {
    scree_magnet_def def{};
    scree_magnet_id id = 0;
    EXPECT_EQ(scree_world_add_magnet(world, &def, &id), SCREE_BAD_INPUT);
    EXPECT_TRUE(error_has("_init"));
    EXPECT_EQ(scree_world_magnet(world, id, &def), SCREE_BAD_INPUT);
    EXPECT_EQ(scree_magnet_def_init(&def, sizeof def + 4), SCREE_BAD_INPUT);
    EXPECT_TRUE(error_has("rebuild"));
    EXPECT_EQ(scree_magnet_def_init(&def, sizeof(void*)), SCREE_BAD_INPUT);
}

TEST_F(CApi, AShorterDefinitionIsNeitherReadNorWritten) {
    scree_move_options options;
    options.pushes = 7;
    EXPECT_EQ(scree_move_options_init(&options, offsetof(scree_move_options, max_slope)),
              SCREE_BAD_INPUT);
    EXPECT_TRUE(error_has("rebuild"));
    EXPECT_EQ(options.pushes, 7U);

    std::array<scree_item_def, 2> items{};
    for (scree_item_def& item : items) {
        ASSERT_EQ(scree_item_def_init(&item, sizeof item), SCREE_OK);
    }
    items[1].struct_size = offsetof(scree_item_def, user_data);
    EXPECT_EQ(scree_world_add_items(world, items.data(), 2, nullptr, 0), SCREE_BAD_INPUT);
    EXPECT_TRUE(error_has("rebuild"));
    std::size_t count = 1;
    ASSERT_EQ(scree_world_item_count(world, &count), SCREE_OK);
    EXPECT_EQ(count, 0U);
}

TEST_F(CApi, ValuesThatCppCannotHoldAreRefused) {
    EXPECT_EQ(scree_tile_map_set(map, {0, 0}, {.shape = 9}), SCREE_BAD_INPUT);
    EXPECT_STREQ(scree_last_error(), "the tile's shape is 9, which is no tile shape");
    scree_move_result result{};
    scree_vec2 clipped;
    result.contacts.count = 9;
    EXPECT_EQ(scree_clip_velocity({1, 1}, &result, &clipped), SCREE_BAD_INPUT);
    EXPECT_STREQ(scree_isa_name(SCREE_ISA_WASM), "wasm");
    EXPECT_STREQ(scree_isa_name(200), "unknown");
}

TEST_F(CApi, AWorldThatCannotBeMadeLeavesNothingBehind) {
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = 3;
    scree_world* made = nullptr;
    const std::size_t in_use = heap::bytes_in_use();
    std::size_t allowed = 0;
    for (; made == nullptr; ++allowed) {
        ASSERT_EQ(heap::bytes_in_use(), in_use);
        const heap::Shortage shortage(allowed);
        const scree_status status = scree_world_create(map, &def, &made);
        ASSERT_EQ(status, made == nullptr ? SCREE_OUT_OF_MEMORY : SCREE_OK);
    }
    scree_world_destroy(made);
    EXPECT_GT(allowed, 5U);
}

} // namespace
} // namespace scree::test
