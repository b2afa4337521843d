// The filter in front of an actor's sweep must give the very results of the sweep.

#include "support/situations.hpp"
#include "support/twins.hpp"

#include <cmath>

namespace scree::test {
namespace {

bool is_slanted(Vec2 normal) {
    return normal.x != 0 && normal.y != 0;
}

void note_move(Situations& seen, Box from, Vec2 motion, const MoveOptions& options,
               const MoveResult& moved, Vec2 tile) {
    const bool hit = !moved.contacts.empty();
    const Vec2 beyond = moved.box.position - from.position - motion;
    seen.note("hit", hit);
    seen.note("stopped", hit && options.response == Response::stop);
    seen.note("slid", moved.contacts.size() > 1);
    seen.note("stood on a slope", moved.on_floor && is_slanted(moved.floor.normal));
    seen.note("snapped", moved.on_floor && motion.y >= 0 && beyond.y > tile.y / 100);
    seen.note("stepped up", options.step_up > 0 && motion.y >= 0 && moved.on_floor &&
                                moved.box.position.y < from.position.y - tile.y / 4);
}

TEST(MovePaths, WalkersOnAnyFloorGetTheResultsOfTheGeneralSweep) {
    Situations seen;
    for (int number = 0; number < 36; ++number) {
        Random random(seed(number));
        Twins twins(random, Twins::Land::hills);
        const Vec2 tile = twins.tile;
        for (int left = random.among({0, 200, 900}); left > 0; --left) {
            const Cell cell = twins.plain.tiles().cell_at(twins.place(random, 1));
            const Tile shape = random.one_in(2)
                                   ? random_tile(random)
                                   : Tile::floor(random.between(0, 1), random.between(0, 1));
            twins.both([&](World& world) { world.set_tile(cell, shape); });
        }
        twins.veil_everything();
        for (int actor = 0; actor < 30; ++actor) {
            const BodyDef def{
                {twins.place(random, 2), twins.length(random, {0.25F, 0.25F}, {3, 3})}};
            const BodyId id = twins.plain.add_body(def);
            const BodyId twin = twins.general.add_body(def);
            const float assist = random.among({0.0F, tile.y / 50, tile.y / 4, 2 * tile.y});
            const MoveOptions options{.floor_snap = assist,
                                      .step_up = random.among({0.0F, assist}),
                                      .max_slope = random.among({forever, forever, 0.6F})};
            const float pace = twins.length(random, {-0.5F, 0}, {0.5F, 0}).x;
            bool stands = false;
            for (int move = 0; move < 40; ++move) {
                const Vec2 motion{pace, tile.y * (stands ? random.among({0.0F, 0.02F, 0.25F}) : 3)};
                const MoveResult moved = twins.plain.move_body(id, motion, options);
                ASSERT_TRUE(moved == twins.general.move_body(twin, motion, options))
                    << "case " << number << ": " << moved.box << " by " << motion;
                stands = moved.on_floor;
                seen.note("on a slope", stands && is_slanted(moved.floor.normal));
                seen.note("on a level", stands && !is_slanted(moved.floor.normal));
            }
            twins.plain.remove(id);
            twins.general.remove(twin);
        }
    }
    seen.expect(3000, {"on a slope", "on a level"});
}

TEST(MovePaths, GiveTheMovesOfTheGeneralPath) {
    Situations seen;
    for (int number = 0; number < 60; ++number) {
        Random random(seed(number));
        Twins twins(random, static_cast<Twins::Land>(number % 3));
        twins.veil_everything();
        const Vec2 tile = twins.tile;
        for (int actor = 0; actor < 60; ++actor) {
            const Vec2 largest = random.one_in(6) ? Vec2{9, 9} : Vec2{2, 2};
            const BodyDef def{
                .box = {twins.place(random), twins.length(random, {0.25F, 0.25F}, largest)},
                .footing =
                    random.among({Footing::down, Footing::down, Footing::up, Footing::none})};
            const BodyId id = twins.plain.add_body(def);
            const BodyId twin = twins.general.add_body(def);
            const MoveOptions options{
                .response = random.one_in(5) ? Response::stop : Response::slide,
                .floor_snap = random.among({0.0F, tile.y / 2}),
                .step_up = random.among({0.0F, 0.0F, tile.y}),
                .corner_nudge = random.among({0.0F, 0.0F, tile.y / 4, tile.y}),
                .drop_through = random.one_in(8),
                .max_slope = random.among({forever, 0.3F})};
            const bool walks = random.one_in(3);
            for (int move = 0; move < 20; ++move) {
                const Box from = twins.plain.body(id).value().box;
                const Vec2 motion = !walks      ? twins.motion(random)
                                    : move == 0 ? twins.in_units({0, 20})
                                                : twins.length(random, {-1, 0}, {1, 0.25F});
                const MoveResult moved = twins.plain.move_body(id, motion, options);
                ASSERT_TRUE(moved == twins.general.move_body(twin, motion, options))
                    << "case " << number << ": " << from << " by " << motion;
                note_move(seen, from, motion, options, moved, tile);
                if (options.corner_nudge > 0) {
                    // A nudge shows as a different end for the same move without it.
                    MoveOptions without = options;
                    without.corner_nudge = 0;
                    const BodyId probe = twins.plain.add_body({from, BodyType::actor, 0, 0});
                    const Vec2 gap = twins.plain.move_body(probe, motion, without).box.position -
                                     moved.box.position;
                    seen.note("nudged", std::abs(gap.x) + std::abs(gap.y) > tile.y / 100);
                    twins.plain.remove(probe);
                }
            }
            twins.plain.remove(id);
            twins.general.remove(twin);
        }
    }
    seen.expect(3000, {"hit"});
    seen.expect(50, {"stopped", "slid", "stood on a slope", "snapped", "stepped up", "nudged"});
}

TEST(MovePaths, RoundAHitAlikeWhetherOrNotASlopeIsNearThePath) {
    Random random(seed(1));
    TileMap map({{0, 0}, 12, 12}, {16, 16});
    map.fill({{0, 10}, 12, 1}, Tile::solid());
    World bare(map);
    map.set({1, 9}, Tile::floor(1, 0));
    World sloped(map);
    // A one-way body around the path, which stops nothing but rules out the faster ways.
    sloped.add_body({{{-50, -50}, {300, 300}}, BodyType::one_way});
    for (int count = 0; count < 3000; ++count) {
        const BodyDef def{{random.between({16, 100}, {20, 104}), {4, 4}}};
        const Vec2 motion = random.between({50, 58}, {60, 62});
        const auto stop_in = [&](World& world) {
            const BodyId id = world.add_body(def);
            const Box end = world.move_body(id, motion, {.response = Response::stop}).box;
            world.remove(id);
            return end;
        };
        ASSERT_EQ(stop_in(sloped), stop_in(bare)) << def.box << " by " << motion;
    }
}

TEST(MovePaths, NameTheTagOfAFloorThroughEditsAndRestores) {
    World world = field();
    const BodyId actor = world.add_body({.box = {{34, field_floor - 28}, {12, 28}}});
    const auto floor = [&] { return world.move_body(actor, {0, 1}).floor.tile; };
    const std::vector<std::byte> untagged = saved(world);
    EXPECT_EQ(floor(), Tile::solid());

    world.set_tile({2, 31}, Tile::solid().with_tag(4));
    world.set_tile({9, 31}, Tile::solid().with_tag(5));
    world.set_tile({9, 31}, Tile{});
    const std::vector<std::byte> tagged = saved(world);
    EXPECT_EQ(floor().tag(), 4);

    world.restore(untagged);
    EXPECT_EQ(floor(), Tile::solid());
    world.restore(tagged);
    EXPECT_EQ(floor().tag(), 4);
}

} // namespace
} // namespace scree::test
