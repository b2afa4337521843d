// Once a game is warm, its calls allocate nothing.

#include "memory_fixture.hpp"

#include <algorithm>
#include <array>

namespace scree::test {
namespace {

/// A second of a busy game that repeats itself. Returns the allocations by `step` and `move_body`.
std::size_t busy_second(World& world, ItemKindId spark, MagnetId magnet,
                        const std::vector<BodyId>& bodies) {
    Random random(seed(1));
    std::size_t allocations = 0;
    for (int i = 0; i < 64; ++i) {
        const float sway = i < 32 ? 4 : -4;
        for (int n = 0; n < 150; ++n) {
            const Vec2 center = random.between({0, 380}, {1024, 500});
            world.add_item({center, random.within(200), spark});
        }
        world.set_magnet_center(magnet, {static_cast<float>(i) * 16, 470});
        world.set_tile({i, 29}, Tile::solid());
        world.set_tile({(i + 50) % 64, 29}, Tile{});
        world.blast_items({static_cast<float>(1024 - i * 16), 500}, 30, 200);

        const std::size_t before = heap::allocation_count();
        for (const BodyId id : bodies) {
            const bool actor = world.body(id).value().type == BodyType::actor;
            world.move_body(id, {sway, actor ? 3 : -sway / 2}, {.floor_snap = 2, .step_up = 4});
        }
        world.step(1.0F / 64);
        allocations += heap::allocation_count() - before;
    }
    return allocations;
}

TEST_F(Memory, WarmStepsAndMovesDoNotAllocate) {
    for (const int threads : {1, 2}) {
        World world = field({.threads = threads});
        const ItemKindId spark =
            world.add_item_kind({.bounce = 0.2F, .lifetime = 1, .pickup_delay = 0.125F});
        const MagnetId magnet = world.add_magnet({.pull_range = 60, .release_range = 200});
        std::vector<BodyId> bodies{world.add_body({{{100, 400}, {200, 8}}, BodyType::solid}),
                                   world.add_body({{{500, 400}, {200, 8}}, BodyType::one_way})};
        world.add_body({{{200, 300}, {400, 60}}, BodyType::sensor});
        for (int i = 0; i < 12; ++i) {
            bodies.push_back(world.add_body(
                {{{static_cast<float>(110 + i % 2 * 400 + i * 14), 372}, {12, 28}}}));
        }
        if (threads > 1) { // Enough items in flight to bring in the pool.
            const ItemKindId mote = world.add_item_kind({.gravity_scale = 0, .layers = 0});
            world.add_items(std::vector<ItemDef>(40000, {{100, 100}, {20, 0}, mote}));
        }
        for (int second = 0; second < 4; ++second) {
            busy_second(world, spark, magnet, bodies);
        }
        EXPECT_EQ(busy_second(world, spark, magnet, bodies), 0U) << threads << " threads";
        EXPECT_GT(world.item_count(), world.awake_item_count());
    }
}

TEST_F(Memory, ActorsMoveInBatchesAndAreFoundWithoutAllocating) {
    World world = field();
    world.set_tile({20, 30}, Tile::floor(0, 1));
    std::vector<BodyId> ids;
    ids.reserve(300);
    for (int i = 0; i < 300; ++i) {
        ids.push_back(world.add_body(
            {.box = {{static_cast<float>(20 + i * 3), 400}, {12, 28}}, .collides_with = 0}));
    }
    const std::vector<Vec2> motions(ids.size(), {2, 9});
    std::vector<BodyPlace> places(ids.size());

    const std::size_t before = heap::allocation_count();
    for (int i = 0; i < 20; ++i) {
        world.move_bodies(ids, motions, places, {.floor_snap = 2, .step_up = 4});
        EXPECT_FALSE(world.is_free({places[0].position, {4, 4}}));
    }
    EXPECT_EQ(heap::allocation_count(), before);
}

TEST_F(Memory, WarmPushesCrossingsAndTurnsOfGravityDoNotAllocate) {
    World world = field();
    const BodyId lift = world.add_body({{{100, 400}, {200, 8}}, BodyType::solid});
    const BodyId player = world.add_body({{{150, 372}, {12, 28}}});
    world.add_body({{{162, 384}, {16, 16}}});
    world.add_body({{{148, 356}, {16, 16}}});
    world.add_body({.box = {{190, 300}, {1, 200}}, .type = BodyType::sensor, .swept = true});
    world.add_items(std::vector<ItemDef>(50, {{200, 398}}));
    std::size_t before = 0;
    for (int i = 0; i < 200; ++i) {
        before = i == 100 ? heap::allocation_count() : before;
        const float way = i % 2 == 0 ? 1 : -1;
        world.move_body(lift, {50 * way, 0});
        world.move_body(lift, {0, 3 * way});
        world.move_body(player, {way, 1}, {.pushes = 1});
        world.set_gravity({way, 980});
        world.step(frame);
    }
    EXPECT_EQ(heap::allocation_count(), before);
}

TEST_F(Memory, WarmHordesShotsAndSearchesDoNotAllocate) {
    for (const int threads : {1, 2}) {
        World world(TileMap({{0, 0}, 200, 200}, {16, 16}), {.gravity = {}, .threads = threads});
        Random random(seed(1));
        std::vector<BodyId> ids(6000);
        std::generate(ids.begin(), ids.end(), [&] {
            const float side = random.among({12.0F, 12.0F, 30.0F});
            return world.add_body({.box = {random.whole(3200), {side, side}}, .collides_with = 0});
        });
        const ItemKindId kind = world.add_item_kind(
            {.lifetime = 0.04F, .hits = 1, .pierce = 1, .turn_rate = 3, .homing_range = 50});
        std::vector<ItemDef> shots(12'000);
        std::generate(shots.begin(), shots.end(), [&] {
            return ItemDef{random.whole(3200), random.within(600), kind};
        });
        const std::vector<Vec2> motions(ids.size(), {0.5F, 0});
        std::size_t before = 0;
        std::size_t found = 0;
        for (int i = 0; i < 16; ++i) {
            before = i == 10 ? heap::allocation_count() : before;
            world.add_items(std::span(shots).first(i < 5 ? 12'000 : 11'000));
            world.separate_bodies(1, 2);
            world.move_bodies(ids, motions);
            found += world.nearest_body({900, 900}, forever) ? 1U : 0U;
            world.for_each_hit({{0, 0}, {400, 400}}, {3000, 3000},
                               [&](const CastHit&) { ++found; });
            world.step(frame);
        }
        EXPECT_EQ(heap::allocation_count(), before) << threads << " threads";
        EXPECT_TRUE(found > 16'000 && !world.item_hits().empty());
    }
}

TEST_F(Memory, WarmAgentsFindTheirWayAndAreReadWithoutAllocating) {
    for (const int threads : {1, 2}) {
        Random random(seed(1));
        World world(rubble(random, {{0, 0}, 200, 200}, {16, 16}, 30), {.threads = threads});
        const std::vector kinds{
            AgentKindId{}, world.add_agent_kind({.size = {30, 30}}),
            world.add_agent_kind({.footing = Footing::down, .jump_speed = 200})};
        const GoalId goal = world.add_goal({{1600, 1600}});
        const BodyId door = world.add_body({{{1500, 1500}, {16, 200}}, BodyType::solid});
        const BodyId player = world.add_body({{{1600, 1600}, {14, 14}}});
        std::vector<BodyId> ids(threads == 1 ? 2000 : 20'000);
        const auto add = [&] {
            return world.add_agent({random.whole(3200), {}, random.among(kinds), goal});
        };
        std::ranges::generate(ids, add);
        const std::vector<Vec2> pushes(100, {50, 0});
        std::vector<Vec2> centers(ids.size());
        Snapshot snapshot;
        std::size_t before = 0;
        for (std::size_t i = 0; i < 16; ++i) {
            before = i == 10 ? heap::allocation_count() : before;
            const float way = i % 2 == 0 ? 20 : -20;
            world.take_snapshot(snapshot);
            if (i % 4 == 3) {
                world.step(frame);
                world.rewind(snapshot);
            }
            world.remove(ids[i]);
            ids[i] = add();
            world.set_goal_center(goal, {1600 + way, 1600});
            world.move_body(door, {way, 0});
            world.move_body(player, {way, 0});
            world.set_tile({90, 90}, i % 2 == 0 ? Tile::solid() : Tile{});
            world.push_agents(std::span(ids).first(pushes.size()), pushes);
            world.step(frame);
            EXPECT_EQ(world.read_bodies(world.extent(), {.centers = centers}, 0.5F),
                      ids.size() + 2);
            EXPECT_EQ(
                world.find_bodies({{900, 900}, forever}, {.centers = std::span(centers).first(50)}),
                50U);
        }
        EXPECT_EQ(heap::allocation_count(), before) << threads << " threads";
    }
}

// The fields are so small that a helper seldom wakes in time to build one.
TEST_F(Memory, FieldsAreWarmWhicheverThreadsHaveBuiltThem) {
    for (int round = 0; round < 20; ++round) {
        World world(TileMap({{0, 0}, 12, 12}, {16, 16}), {.threads = 2});
        const std::array goals{world.add_goal({.path_range = 16}), world.add_goal({})};
        for (const GoalId goal : goals) {
            world.add_agent({.center = {100, 100}, .goal = goal});
        }
        std::size_t before = 0;
        for (int i = 0; i < 100; ++i) {
            before = i == 6 ? heap::allocation_count() : before;
            // Later only the larger is built.
            for (const GoalId goal : std::span(goals).last(i < 80 ? 2 : 1)) {
                world.set_goal_center(goal, {i % 2 == 0 ? 20.0F : 170.0F, 20});
            }
            world.step(frame);
        }
        ASSERT_EQ(heap::allocation_count(), before) << round;
    }
}

TEST_F(Memory, AWorldThatScrollsAMillionTilesAmongMaterialsStaysLevel) {
    World world(TileMap({{0, 0}, 128, 8}, {16, 16}));
    world.set_material(1, {.density = 3, .drag = 2});
    world.set_material(2, {.blocks = 1, .surface_speed = 50});
    const BodyId player = world.add_body({{{500, 0}, {12, 28}}});
    const MagnetId magnet = world.add_magnet({});
    std::vector<Tile> chunk(std::size_t{64} * 3, Tile{}.with_tag(1));
    std::fill(chunk.begin() + 128, chunk.end(), Tile::solid().with_tag(2));
    std::size_t warm = 0;
    for (int number = 0; number < 1'000'000 / 64; ++number) {
        warm = number == 1000 ? heap::allocation_count() : warm;
        world.move_body(player, {1024, 0});
        world.set_magnet_center(magnet, {1524, 0});
        world.scroll({-64, 0});
        world.set_tiles({{64, 5}, 64, 3}, chunk);
        world.add_item({{1100, 110}});
        world.add_item({{1900, 90}, {30, 0}});
        world.step(frame);
    }
    EXPECT_EQ(heap::allocation_count(), warm);
    EXPECT_EQ(world.item_count(), 4U);
}

TEST_F(Memory, WarmSnapshotsAndRewindsDoNotAllocate) {
    World world = field();
    const ItemKindId spark = world.add_item_kind({.bounce = 0.2F, .lifetime = 1});
    const MagnetId magnet = world.add_magnet({.pull_range = 60, .release_range = 200});
    const std::vector<BodyId> bodies{world.add_body({{{100, 400}, {200, 8}}, BodyType::solid}),
                                     world.add_body({{{150, 372}, {12, 28}}})};
    std::array<Snapshot, 2> ring;
    std::size_t allocations = 0;
    for (std::size_t second = 0; second < 10; ++second) {
        std::size_t before = heap::allocation_count();
        world.take_snapshot(ring.at(second % 2));
        allocations = (second > 7 ? allocations : 0) + heap::allocation_count() - before;
        allocations += busy_second(world, spark, magnet, bodies);
        before = heap::allocation_count();
        world.rewind(ring.at(second % 2));
        allocations += heap::allocation_count() - before;
        allocations += busy_second(world, spark, magnet, bodies);
    }
    EXPECT_EQ(allocations, 0U);
}

} // namespace
} // namespace scree::test
