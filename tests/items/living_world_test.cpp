// Items under random digging, blasts, lifts and magnets.

#include "support/oracle.hpp"
#include "support/random_game.hpp"

#include <array>
#include <cmath>
#include <set>

namespace scree::test {
namespace {

/// The tiles near `rect`, and the bodies that stop items.
Obstacles terrain_near(const World& world, const std::vector<BodyId>& bodies, Rect rect) {
    Obstacles obstacles = tiles_near(world.tiles(), rect);
    for (const BodyId id : bodies) {
        const std::optional<BodyDef> def = world.body(id);
        if (def && (def->type == BodyType::solid || def->type == BodyType::one_way)) {
            obstacles.push_back(obstacle_of(*def));
        }
    }
    return obstacles;
}

/// After a step, a free item is outside the terrain, and a sleeper is still and held up.
void check_item(const ItemState& state, const ItemKindDef& kind, Vec2 gravity,
                const Obstacles& terrain, double margin) {
    const Rect rect = rect_around(state.center, kind.size);
    ASSERT_TRUE(state.chasing || !is_inside(terrain, rect, -margin)) << state.center << kind.size;
    if (state.asleep) {
        const Vec2 pull = gravity * kind.gravity_scale;
        const bool held = pull == Vec2{} ||
                          (pull.x != 0 && is_touching(terrain, rect, {pull.x, 0}, margin)) ||
                          (pull.y != 0 && is_touching(terrain, rect, {0, pull.y}, margin));
        ASSERT_TRUE(held) << "floating at " << state.center << kind.size << " under " << pull;
        ASSERT_TRUE(state.velocity == Vec2{} && !state.chasing) << state.velocity;
    }
}

TEST(LivingWorld, EveryItemEndsOnceAndNoneFloatsOrSinks) {
    std::array<int, 5> events{};
    for (int round = 0; round < 12; ++round) {
        RandomGame game(seed(round));
        game.keep_terrain_plain();
        World world = game.make_world();
        const double margin = margin_for(world.tiles());
        for (int i = 0; i <= 40 && !HasFailure(); ++i) {
            SCOPED_TRACE(testing::Message() << "round " << round << ", turn " << i);
            for (int call = 0; call < 60; ++call) {
                game.act(world);
            }
            if (i == 40) {
                // Burial needs 8 solid tiles all round, which random edits seldom give.
                CellRect most = world.tiles().bounds();
                most.width -= 10;
                game.add_items(world, 40);
                world.fill_tiles(most, Tile::solid());
            }
            std::set<ItemId>
                chasers; // One that the step lets go may stay in a wall until the next.
            for (const auto& [id, entry] : game.ledger()) {
                if (world.item(id).value().chasing) {
                    chasers.insert(id);
                }
            }
            game.step(world, frame);
            std::size_t awake = 0;
            for (const auto& [id, entry] : game.ledger()) {
                const ItemState state = world.item(id).value();
                const ItemKindDef kind = game.kind(entry.kind);
                const Obstacles terrain =
                    terrain_near(world, game.bodies(), rect_around(state.center, kind.size));
                if (state.asleep || !chasers.contains(id)) {
                    ASSERT_NO_FATAL_FAILURE(
                        check_item(state, kind, game.gravity(), terrain, margin))
                        << describe(world, {state.center - kind.size / 2, kind.size});
                }
                ASSERT_EQ(state.user_data, entry.user_data);
                awake += state.asleep ? 0 : 1;
            }
            ASSERT_EQ(world.awake_item_count(), awake);
        }
        for (std::size_t type = 0; type < events.size(); ++type) {
            events.at(type) += game.events_of(static_cast<ItemEvent::Type>(type));
        }
    }
    EXPECT_GT(*std::min_element(events.begin(), events.end()), 0) << "an event type went untested";
}

TEST(LivingWorld, InAClosedRoomAllThatCanRestSleeps) {
    // The two fixed series each wedge a bouncing item between a floor slope and a ceiling slope.
    const std::array<std::uint64_t, 3> series{seed(0), 82'000, 112'000};
    for (std::size_t round = 0; round < 36; ++round) {
        Random random(series[round / 12] + round % 12);
        TileMap map = rubble(random, {{-8, -8}, 16, 16}, {16, 16}, 6);
        wall_in(map, map.bounds());
        const Vec2 gravity =
            random.among<Vec2>({{0, 980}, {0, 980}, {0, -300}, {700, 0}, {-400, 500}});
        World world(map, {gravity});
        std::map<ItemId, ItemKindDef> items;
        for (int i = 0; i < 60; ++i) {
            const ItemKindDef kind{.size = random.between({1, 1}, {18, 18}),
                                   .bounce = random.among({0.0F, 0.4F, 0.8F}),
                                   .friction = random.among({1.0F, 0.9F, 0.6F}),
                                   .drag = random.among({0.0F, 1.0F})};
            const Vec2 center = random.within(100);
            items[world.add_item({center, random.within(random.among({300.0F, 9000.0F})),
                                  world.add_item_kind(kind)})] = kind;
        }
        const float dt = random.among({frame, 1.0F / 16});
        ASSERT_TRUE(run(world, static_cast<int>(60 / dt), dt).empty())
            << "one left in round " << round;
        for (const auto& [id, kind] : items) {
            const ItemState state = world.item(id).value();
            const Obstacles terrain = tiles_near(map, rect_around(state.center, kind.size));
            ASSERT_NO_FATAL_FAILURE(check_item(state, kind, gravity, terrain, margin_for(map)));
            ASSERT_TRUE(state.asleep)
                << "round " << round << " at " << state.center << kind.size << " going "
                << state.velocity << " under " << gravity << ", bounce " << kind.bounce
                << ", friction " << kind.friction;
        }
    }
}

TEST(LivingWorld, AnItemFliesStraightUntilTheFirstThingInItsWay) {
    for (const Vec2 tile : {Vec2{16, 16}, {101, 81}}) {
        Random random(seed(1));
        TileMap map = rubble(random, {{-30, -30}, 60, 60}, tile, 25);
        wall_in(map, map.bounds());
        const double margin = margin_for(map);
        World world(map, {.gravity = {}});
        const Vec2 size = tile * 0.3F;
        const ItemKindId kind = world.add_item_kind({.size = size, .bounce = 1, .friction = 0});
        std::map<ItemId, ItemState> items;
        for (int i = 0; i < 500; ++i) {
            const Vec2 center = random.between(tile * -28, tile * 28);
            items[world.add_item(
                {center, random.within(tile.y * random.among({20.0F, 300.0F})), kind})] = {};
        }
        for (int step = 0; step < 30; ++step) {
            world.step(frame);
            for (auto& [id, before] : items) {
                const ItemState now = world.item(id).value();
                const Rect from = rect_around(before.center, size);
                const Vec2 motion = before.velocity * frame;
                const bool straight =
                    is_near(now.center, before.center + motion, static_cast<float>(margin)) &&
                    now.velocity == before.velocity;
                const double entry = first_entry(tiles_near(map, from, motion), from, motion,
                                                 straight ? -margin : margin);
                ASSERT_TRUE(step == 0 || straight == (entry == 1))
                    << before.center << " by " << motion << " to " << now.center;
                before = now;
            }
        }
    }
}

TEST(LivingWorld, AboveTheMapSolidsStopItemsAndMagnetsTakeThem) {
    for (const float height : {40.0F, 1000.0F, 2040.0F, 3000.0F}) {
        for (const int magnets : {1, 40}) {
            World world = field();
            world.add_body({{{0, -height}, {200, 4}}, BodyType::solid});
            for (int i = 0; i < magnets; ++i) {
                world.add_magnet({{static_cast<float>(400 + i * 15), -height}, 6, 2});
            }
            const ItemId landed = world.add_item({{100, -height - 300}});
            const ItemId taken = world.add_item({{400, -height - 300}});
            const ItemId missed = world.add_item({{300, -height - 300}});
            const std::vector<ItemEvent> events = run(world, 400);
            ASSERT_EQ(events.size(), 1U) << height;
            EXPECT_TRUE(events[0].item == taken && events[0].type == ItemEvent::Type::collected);
            EXPECT_EQ(world.item(landed).value().center.y, -height - 2);
            EXPECT_EQ(world.item(missed).value().center.y, field_floor - 2);
        }
    }
}

TEST(LivingWorld, AnItemThatWillNotFallBackEndsAsItClearsTheTop) {
    for (const float gravity_scale : {0.0F, -0.01F}) {
        World world = field();
        world.add_item(
            {{100, 43}, {0, -600}, world.add_item_kind({.gravity_scale = gravity_scale})});
        EXPECT_TRUE(run(world, 4).empty());
        EXPECT_EQ(run(world, 1).at(0).type, ItemEvent::Type::left_map);
    }
}

TEST(LivingWorld, ABuriedItemGoesNoFurtherThanBruteForceFinds) {
    for (int round = 0; round < 60; ++round) {
        Random random(seed(round));
        TileMap map({{0, 0}, 7, 7}, {8, 8});
        for (int i = 0; i < 49; ++i) {
            map.set({i % 7, i / 7}, random.one_in(4) ? Tile{} : Tile::solid());
        }
        const Obstacles tiles = tiles_near(map, {0, 0, 56, 56});
        const Vec2 size = random.whole(5) * 2 + Vec2{2, 2};
        const Vec2 start = random.whole(40) + Vec2{8, 8};
        float nearest = forever;
        for (int i = 0; i < 56 * 56; ++i) {
            const int row = i / 56;
            const Vec2 place{static_cast<float>(i % 56), static_cast<float>(row)};
            const Rect rect = rect_around(place, size);
            const float distance = std::hypot(place.x - start.x, place.y - start.y);
            if (distance < nearest && std::min(rect.left, rect.top) >= 0 &&
                std::max(rect.right, rect.bottom) <= 56 && !is_inside(tiles, rect, 0)) {
                nearest = distance;
            }
        }
        World world(map, {.gravity = {}});
        const ItemId id = world.add_item({start, {}, world.add_item_kind({.size = size})});
        world.step(frame);
        ASSERT_EQ(world.item(id).has_value(), nearest != forever) << round;
        if (const std::optional<ItemState> state = world.item(id)) {
            ASSERT_NEAR(std::hypot(state->center.x - start.x, state->center.y - start.y), nearest,
                        0.01)
                << round;
        }
    }
}

/// The world's hash and the game's trace after a short game with about `count` items.
std::pair<std::uint64_t, std::uint64_t> outcome(int round, std::size_t count, int calls, Isa isa,
                                                int threads) {
    RandomGame game(seed(round), count + 8);
    World world = game.make_world(isa, threads);
    for (int call = 0; call < calls; ++call) {
        if (call == calls / 3) {
            game.add_items(world, count);
        }
        game.act(world);
    }
    return {world.state_hash(), game.trace()};
}

TEST(LivingWorld, EveryInstructionSetGivesTheBitsOfScalar) {
    for (const int count : {1, 3, 7, 9, 15, 17, 33, 1023, 1025, 2501}) {
        const auto on = [&](Isa isa) {
            return outcome(count, static_cast<std::size_t>(count), 900, isa, 1);
        };
        const auto expected = on(Isa::scalar);
        for (const Isa isa : supported_isas().subspan(1)) {
            EXPECT_EQ(on(isa), expected) << isa_name(isa) << " with " << count << " items";
        }
    }
}

TEST(LivingWorld, EveryThreadCountGivesTheSameBits) {
    const auto on = [](int threads) {
        return outcome(1, 60001, 150, supported_isas().back(), threads);
    };
    const auto expected = on(1);
    EXPECT_EQ(on(2), expected);
    EXPECT_EQ(on(5), expected);
}

TEST(LivingWorld, ACrowdSlidesAlikeOnThreadsAndThroughRestores) {
    const TileMap valleys = TileMap::from_text(
        R"(#........................#
           #\..../\......../\....../#
           ##\../##\....../##\..../##
           ##########################)",
        {16, 16});
    const auto play = [&](int threads, bool restores) {
        Random random(seed(1));
        World world(valleys, {.threads = threads});
        const ItemKindId kind = world.add_item_kind({.friction = 0.3F});
        for (int count = 0; count < 36000; ++count) {
            world.add_item({random.between({20, 4}, {396, 12}), random.within(60), kind});
        }
        for (int step = 0; step < 40; ++step) {
            if (step == 30) {
                world.set_tile({13, 2}, Tile::solid());
            }
            if (restores && step % 9 == 0) {
                world.restore(saved(world));
            }
            world.step(frame);
        }
        EXPECT_GT(world.awake_item_count(), 25000U);
        return world.state_hash();
    };
    EXPECT_EQ(play(2, false), play(1, true));
}

} // namespace
} // namespace scree::test
