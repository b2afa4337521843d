// Shots that curve, accelerate and home.

#include "support/checks.hpp"
#include "support/situations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

namespace scree::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr std::array rates{30, 60, 240};

ItemId fire(World& world, Vec2 center, Vec2 velocity, ItemKindDef kind) {
    kind.gravity_scale = 0;
    return world.add_item({center, velocity, world.add_item_kind(kind)});
}

ItemState after(World& world, ItemId id, int seconds, int rate) {
    run(world, seconds * rate, 1 / static_cast<float>(rate));
    return world.item(id).value();
}

TEST(Steering, AShotCurvesOnACircleAtAnyRate) {
    for (const int rate : rates) {
        for (const float way : {1.0F, -1.0F}) {
            World world = field();
            const ItemId id = fire(world, {500, 250}, {50 * pi, 0}, {.turn_rate = way * pi / 2});
            const ItemState quarter = after(world, id, 1, rate);
            EXPECT_TRUE(is_near(quarter.center, {600, 250 + way * 100}, 0.03F)) << rate;
            EXPECT_TRUE(is_near(quarter.velocity, {0, way * 50 * pi}, 0.01F)) << rate;
            EXPECT_TRUE(is_near(after(world, id, 99, rate).center, {500, 250}, 0.3F)) << rate;
        }
    }
}

TEST(Steering, AShotThatCurvesMayLeaveTheMapAndComeBack) {
    World world = field();
    const ItemId id = fire(world, {500, 20}, {0, -50 * pi}, {.turn_rate = pi / 2});
    EXPECT_TRUE(is_near(after(world, id, 4, 60).center, {500, 20}, 0.1F));
    fire(world, {500, 20}, {0, -900}, {.turn_rate = 0.001F});
    EXPECT_EQ(run(world, 300).at(0).type, ItemEvent::Type::left_map);
}

TEST(Steering, AShotAcceleratesAlongItsVelocityUpToItsTopSpeed) {
    for (const int rate : rates) {
        World world = field();
        const ItemId id = fire(world, {50, 50}, {16, 12}, {.acceleration = 100, .max_speed = 170});
        const ItemState first = after(world, id, 1, rate);
        EXPECT_TRUE(is_near(first.center, Vec2{50, 50} + Vec2{0.8F, 0.6F} * 70, 0.03F)) << rate;
        EXPECT_TRUE(is_near(first.velocity, {96, 72}, 0.01F));
        EXPECT_TRUE(is_near(after(world, id, 1, rate).velocity, {136, 102}, 0.01F));
    }
    World world = field();
    const ItemId falling = world.add_item({{50, 50}, {}, world.add_item_kind({.max_speed = 90})});
    EXPECT_TRUE(is_near(after(world, falling, 1, 60).velocity, {0, 90}));
    const ItemId fastest = fire(world, {50, 50}, {3e38F, 0}, {.max_speed = 60});
    EXPECT_TRUE(is_near(after(world, fastest, 1, 60).center, {110, 50}, 0.01F));
}

TEST(Steering, OneThatSlowsToAStopOrHomesStaysAwakeInTheAirAndStillHits) {
    for (const ItemKindDef kind : {ItemKindDef{.hits = 2, .acceleration = -100},
                                   ItemKindDef{.drag = 9, .hits = 2, .homing_range = 20}}) {
        World world = field();
        world.set_material(1, {.surface_speed = 60}); // With a belt, slow items may stall.
        const ItemId id = fire(world, {100, 100}, {100, 0}, kind);
        const ItemState stopped = after(world, id, 15, 60);
        EXPECT_FALSE(stopped.asleep);
        EXPECT_TRUE(is_near(stopped.velocity, {}, 1e-9F));
        EXPECT_NEAR(stopped.center.x, kind.drag > 0 ? 111.11F : 150, 0.05F);
        world.move_body(world.add_body({.box = {{50, 94}, {12, 12}}, .layers = 2}), {200, 0});
        world.step(frame);
        EXPECT_EQ(world.item_hits().size(), 1U);
    }
    World world = field();
    const ItemId heavy =
        world.add_item({{50, 50}, {9, 0}, world.add_item_kind({.acceleration = 9})});
    EXPECT_TRUE(after(world, heavy, 3, 60).asleep) << "on the floor";
}

TEST(Steering, AMissileTurnsToTheNearestAndGoesOnToTheNext) {
    for (const int rate : rates) {
        World world = field();
        const BodyId far = world.add_body({.box = {{500, 100}, {12, 12}}, .layers = 2});
        const BodyId near =
            world.add_agent({.center = {300, 300}, .kind = world.add_agent_kind({.layers = 2})});
        world.add_body({.box = {{120, 220}, {12, 12}}}); // On another layer.
        fire(world, {100, 200}, {0, -200},
             {.hits = 2, .pierce = 1, .turn_rate = -6, .homing_range = forever});
        std::vector<BodyId> hit;
        for (int step = 0; step < 5 * rate; ++step) {
            world.step(1 / static_cast<float>(rate));
            for (const ItemHit& each : world.item_hits()) {
                hit.push_back(each.body);
                EXPECT_NEAR(each.velocity.length(), 200, 0.01F);
            }
        }
        EXPECT_EQ(hit, (std::vector{near, far}));
    }
}

TEST(Steering, AWallStopsAMissileAndOneWithNoTargetFliesStraight) {
    World world = field();
    world.fill_tiles({{10, 0}, 1, 31}, Tile::solid());
    world.add_body({.box = {{200, 194}, {12, 12}}, .layers = 2});
    const ItemKindDef kind{
        .hits = 2, .on_terrain = Impact::end, .turn_rate = forever, .homing_range = 100};
    const ItemId straight = fire(world, {99, 200}, {0, 100}, kind);
    fire(world, {100, 200}, {0, 100}, kind);
    const std::vector<ItemEvent> events = run(world, 60);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_TRUE(is_near(events[0].center, {158, 200}));
    EXPECT_TRUE(is_near(world.item(straight).value().center, {99, 300}, 0.01F));
}

TEST(Steering, OfTwoEquallyNearTheOlderIsChosen) {
    for (const float first : {-1.0F, 1.0F}) {
        for (const int bystanders : {0, 200}) { // With many, the index is searched.
            World world = field();
            for (const float side : {first, -first}) {
                world.add_body({.box = {{494, 194 + 50 * side}, {12, 12}}, .layers = 2});
            }
            for (int count = 0; count < bystanders; ++count) {
                world.add_body({.box = {{20, 20}, {12, 12}}, .layers = 2, .collides_with = 0});
            }
            const ItemId id = fire(world, {500, 200}, {60, 0},
                                   {.hits = 2, .turn_rate = forever, .homing_range = 99});
            world.step(frame);
            EXPECT_TRUE(is_near(world.item(id).value().velocity, {0, 60 * first}));
        }
    }
}

/// The nearest body's center by brute force. Nothing if rounding could decide, and `from` if there
/// is none.
std::optional<Vec2> aim_by_brute_force(const std::map<BodyId, Box>& bodies,
                                       const std::set<BodyId>& passed, Vec2 from, double range) {
    double least = range;
    double second = 1e30;
    Vec2 aim = from;
    for (const auto& [id, box] : bodies) {
        const Vec2 apart = box.center() - from;
        const auto distance =
            static_cast<double>(std::hypot(std::max(std::abs(apart.x) - box.size.x / 2, 0.0F),
                                           std::max(std::abs(apart.y) - box.size.y / 2, 0.0F)));
        if (!passed.contains(id)) {
            second = std::min(second, std::max(least, distance));
            aim = distance < least ? box.center() : aim;
            least = std::min(least, distance);
        }
    }
    return second - least > 0.01 && (aim == from || (aim - from).length() > 1) ? std::optional(aim)
                                                                               : std::nullopt;
}

TEST(Steering, HomingAgreesWithBruteForce) {
    Situations seen;
    for (int round = 0; round < 45 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Random random(seed(round));
        const std::span<const Isa> isas = supported_isas();
        World world(TileMap({{0, 0}, 200, 200}, random.among<Vec2>({{16, 16}, {24, 17}})),
                    {.gravity = {}, .isa = isas[static_cast<std::size_t>(round) % isas.size()]});
        const Vec2 middle{1500, 1500};
        const std::array kinds{world.add_agent_kind({.layers = 2}),
                               world.add_agent_kind({.size = {60, 20}, .layers = 2}),
                               world.add_agent_kind({.layers = 4})};
        std::map<BodyId, Box> bodies;
        const float spread = random.among({100.0F, 250.0F, 1200.0F});
        const bool has_outlier = random.one_in(2);
        const bool is_uniform = random.one_in(2);
        for (int count = random.among({1, 30, 600, 600}); count > 0; --count) {
            const Vec2 center = middle + random.within(count == 7 && has_outlier ? 12'000 : spread);
            const Vec2 size = is_uniform ? Vec2{12, 12} : random.between({2, 2}, {90, 30});
            const auto kind = static_cast<std::size_t>(is_uniform ? 0 : random.below(3));
            const BodyId id =
                round % 3 == 0 || (round % 3 == 1 && random.one_in(2))
                    ? world.add_agent({center, {}, kinds.at(kind), {}, random.within(1)})
                    : world.add_body({.box = {center, size}, .layers = 2, .collides_with = 0});
            if (world.body(id).value().layers == 2) {
                bodies[id] = {};
            }
        }
        const ItemKindDef def{.hits = 2,
                              .pierce = random.among({0, 255}),
                              .turn_rate = random.among({3.0F, 100.0F, 500.0F}),
                              .homing_range = random.among({40.0F, 300.0F, forever, forever})};
        const ItemKindId kind = world.add_item_kind(def);
        std::map<ItemId, std::pair<ItemState, std::set<BodyId>>> shots;
        for (int count = random.among({3, 300}); count > 0; --count) {
            const Vec2 center = middle + random.within(random.among({1.1F * spread, 1400.0F}));
            const ItemId id = world.add_item({center, random.within(1).with_length(300), kind});
            shots[id].first = world.item(id).value();
        }
        for (int step = 0; step < 4; ++step) {
            world.step(frame);
            for (auto& [id, box] : bodies) {
                box = world.body(id).value().box;
            }
            std::erase_if(shots, [&](const auto& shot) { return !world.item(shot.first); });
            for (auto& [id, shot] : shots) {
                const ItemState before = std::exchange(shot.first, world.item(id).value());
                if (const auto aim = aim_by_brute_force(bodies, shot.second, before.center,
                                                        std::min<double>(def.homing_range, 1e20))) {
                    const Vec2 way = *aim - before.center;
                    const float heading = std::atan2(before.velocity.y, before.velocity.x);
                    const float wanted =
                        way == Vec2{} ? 0
                                      : std::remainder(std::atan2(way.y, way.x) - heading, 2 * pi);
                    const float most = def.turn_rate * frame;
                    const float angle = heading + std::clamp(wanted, -most, most);
                    ASSERT_TRUE(std::abs(wanted) > 3.13F ||
                                is_near(shot.first.velocity,
                                        Vec2{std::cos(angle), std::sin(angle)} * 300, 1))
                        << before.center << " to " << *aim;
                    seen.note(way == Vec2{}             ? "none"
                              : std::abs(wanted) > most ? "limited"
                                                        : "free");
                    seen.note("past one", !shot.second.empty());
                }
            }
            for (const ItemHit& hit : world.item_hits()) {
                if (shots.contains(hit.item)) {
                    shots[hit.item].second.insert(hit.body);
                }
            }
        }
    }
    seen.expect(100, {"none", "limited", "free", "past one"});
}

} // namespace
} // namespace scree::test
