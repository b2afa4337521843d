// Agents give the same bits however they are stored and stepped, and stay out of walls.

#include "support/oracle.hpp"
#include "support/random_game.hpp"
#include "support/situations.hpp"
#include "support/twins.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace scree::test {
namespace {

/// The world's hash and the game's trace, after a short game with about `count` agents.
std::pair<std::uint64_t, std::uint64_t> outcome_with_agents(int count, int calls, Isa isa,
                                                            int threads) {
    RandomGame game(seed(count), 20);
    World world = game.make_world(isa, threads);
    for (int call = 0; call < 300 + calls; ++call) {
        if (call == 300) { // By now it has kinds and goals.
            game.add_agents(world, static_cast<std::size_t>(count));
        }
        game.act(world);
    }
    return {world.state_hash(), game.trace()};
}

TEST(AgentBits, AreThoseOfScalarOnEveryInstructionSet) {
    for (const int count : {3, 15, 33, 257, 1025}) {
        const auto expected = outcome_with_agents(count, 150, Isa::scalar, 1);
        for (const Isa isa : supported_isas().subspan(1)) {
            EXPECT_EQ(outcome_with_agents(count, 150, isa, 1), expected)
                << isa_name(isa) << " with " << count;
        }
    }
}

/// Kinds of every sort, two goals, and `count` agents, from sparse to piled up.
std::vector<BodyId> populate(World& world, int number, std::size_t count) {
    Random random(seed(number));
    const Vec2 tile = world.tiles().tile_size();
    const Box map = box_of(world.tiles(), world.tiles().bounds());
    const auto any_point = [&] { return random.between(map.position, map.position + map.size); };
    std::vector<AgentKindId> kinds(6);
    std::ranges::generate(kinds, [&] {
        return world.add_agent_kind({.size = tile * random.among({0.4F, 0.75F, 1.0F, 2.3F}),
                                     .footing = static_cast<Footing>(random.below(3)),
                                     .speed = tile.x * random.among({4.0F, 25.0F}),
                                     .acceleration = tile.x * random.among({40.0F, forever}),
                                     .max_fall_speed = tile.y * 40,
                                     .step_up = tile.y * random.among({0.0F, 0.5F}),
                                     .jump_speed = tile.y * random.among({0.0F, 15.0F}),
                                     .turns_at_ledges = random.one_in(3)});
    });
    const std::vector goals{GoalId{}, world.add_goal({any_point(), tile.x * 30}),
                            world.add_goal({any_point(), tile.x * 90})};
    const Vec2 heap = any_point();
    std::vector<AgentDef> defs(count);
    std::ranges::generate(defs, [&] {
        const Vec2 center = random.one_in(8)
                                ? heap + random.within(tile.x) * random.among({0.0F, 1.0F})
                                : any_point();
        return AgentDef{center, random.within(tile.x * random.among({5.0F, 5.0F, 200.0F})),
                        random.among(kinds), random.among(goals), random.within(1)};
    });
    std::vector<BodyId> ids(count);
    world.add_agents(defs, ids);
    return ids;
}

TEST(AgentBits, AreTheSameOnAnyNumberOfThreads) {
    const auto hash_on = [](int threads) {
        Random random(seed(1));
        World world(rubble(random, {{0, 0}, 300, 200}, {16, 16}, 20), {.threads = threads});
        const BodyId lift = world.add_body({{{900, 900}, {900, 16}}, BodyType::solid});
        world.add_body({{{2000, 0}, {1, 3000}}, BodyType::sensor});
        populate(world, 1, 30'001);
        std::vector<BodyEvent> events;
        for (int step = 0; step < 5; ++step) {
            world.move_body(lift, {3, -5});
            std::ranges::copy(step_bodies(world), std::back_inserter(events));
        }
        return std::pair{world.state_hash(), events};
    };
    const auto expected = hash_on(1);
    EXPECT_TRUE(hash_on(2) == expected);
    EXPECT_TRUE(hash_on(5) == expected);
}

TEST(AgentBits, AreThoseOfTheGeneralPathAmongPlainTiles) {
    for (int number = 0; number < 12; ++number) {
        Random random(seed(number));
        Twins twins(random, static_cast<Twins::Land>(number % 3));
        const std::vector<BodyId> ids =
            twins.both([&](World& world) { return populate(world, number, 150); });
        twins.veil_everything();
        for (int step = 0; step < 40; ++step) {
            twins.both([](World& world) { world.step(frame); });
            for (const BodyId id : ids) {
                ASSERT_TRUE(twins.plain.agent(id) == twins.general.agent(id))
                    << "game " << number << ", step " << step << ": "
                    << twins.general.body(id).value().box
                    << describe(twins.plain, twins.plain.body(id).value().box);
            }
        }
    }
}

TEST(AgentBits, DoNotDependOnTheOrderOfStorage) {
    for (int number = 0; number < 6; ++number) {
        Random random(seed(number));
        const TileMap map = rubble(random, {{0, 0}, 60, 40}, {16, 16}, 20);
        World direct(map);
        World shuffled(map);
        World restored(map);
        const std::vector<BodyId> ids = populate(direct, number, 600);
        populate(shuffled, number, ids.size());
        // It is sorted by other places, and then put back.
        for (const BodyId id : ids) {
            shuffled.set_agent(id, {random.whole(5000)});
        }
        shuffled.step(frame);
        std::vector<AgentDef> defs(ids.size());
        std::ranges::transform(ids, defs.begin(), [&](BodyId id) {
            const AgentState state = direct.agent(id).value();
            return AgentDef{state.center, state.velocity, state.kind, state.goal, state.heading};
        });
        direct.step(frame);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            direct.set_agent(ids[i], {}); // One that is set to where it is keeps its flags.
            direct.set_agent(ids[i], defs[i]);
            shuffled.set_agent(ids[ids.size() - 1 - i], defs[ids.size() - 1 - i]);
        }
        for (int step = 0; step < 20; ++step) {
            if (step % 3 == 0) {
                restored.restore(saved(direct));
            }
            ASSERT_EQ(shuffled.state_hash(), direct.state_hash()) << number << ", step " << step;
            for (World* world : {&direct, &shuffled, &restored}) {
                world->step(frame);
            }
            ASSERT_EQ(restored.state_hash(), direct.state_hash()) << number << ", step " << step;
        }
        EXPECT_TRUE(saved(shuffled) == saved(direct));
    }
}

TEST(AgentBits, TheHashCoversEveryFieldOfAnAgentItsKindAndItsGoal) {
    std::set<std::uint64_t> hashes;
    const auto is_new = [&](const AgentDef& def, const AgentKindDef& kind = {},
                            const GoalDef& goal = {}) {
        World world = field();
        world.add_agent_kind(kind);
        world.add_goal(goal);
        world.add_agent(def);
        World restored = field();
        restored.restore(saved(world));
        return restored.state_hash() == world.state_hash() &&
               hashes.insert(world.state_hash()).second;
    };
    for (const AgentDef& def : std::vector<AgentDef>{{},
                                                     {.center = {0, 1}},
                                                     {.velocity = {0, 1}},
                                                     {.kind = field().add_agent_kind({})},
                                                     {.goal = field().add_goal({})},
                                                     {.heading = {0, 1}},
                                                     {.user_data = 1}}) {
        EXPECT_TRUE(is_new(def)) << hashes.size();
    }
    for (const AgentKindDef& kind : std::vector<AgentKindDef>{{.size = {12, 1}},
                                                              {.footing = Footing::up},
                                                              {.speed = 1},
                                                              {.acceleration = 1},
                                                              {.layers = 2},
                                                              {.collides_with = 1},
                                                              {.crowds_with = 1},
                                                              {.ghost = true},
                                                              {.mass = 1.0F},
                                                              {.stop_range = 1},
                                                              {.gravity_scale = 2},
                                                              {.max_fall_speed = 1},
                                                              {.density = 1},
                                                              {.step_up = 1},
                                                              {.jump_speed = 1},
                                                              {.turns_at_ledges = true}}) {
        EXPECT_TRUE(is_new({}, kind)) << hashes.size();
    }
    EXPECT_TRUE(is_new({}, {}, {.center = {0, 1}}));
    EXPECT_TRUE(is_new({}, {}, {.path_range = 1}));
}

TEST(AgentBits, ASaveInMidFrameKeepsWhatIsPending) {
    World world = field();
    const AgentKindId walker = world.add_agent_kind({.footing = Footing::down});
    const BodyId lift = world.add_body({{{100, 300}, {64, 8}}, BodyType::solid});
    const BodyId wire = world.add_body({{{160, 250}, {1, 50}}, BodyType::sensor});
    const BodyId press = world.add_body({{{390, 400}, {32, 8}}, BodyType::solid});
    const BodyId rider = world.add_agent({.center = {132, 294}, .kind = walker});
    const BodyId victim = world.add_agent({.center = {400, field_floor - 6}, .kind = walker});
    run(world, 3);
    world.move_body(lift, {50, -5});
    world.move_body(press, {0, 84});

    World restored = field();
    restored.restore(saved(world));
    Snapshot snapshot;
    world.take_snapshot(snapshot);
    using enum BodyEvent::Type;
    const std::vector<BodyEvent> expected{
        {entered, rider, wire}, {exited, rider, wire}, {crushed, victim, press}};
    EXPECT_EQ(step_bodies(restored), expected);
    EXPECT_EQ(step_bodies(world), expected);
    world.rewind(snapshot);
    EXPECT_EQ(step_bodies(world), expected);
    EXPECT_EQ(world.state_hash(), restored.state_hash());
}

TEST(AgentsInRandomPlay, NoStepTakesOneIntoWhatStopsIt) {
    Situations seen;
    for (int round = 0; round < 16; ++round) {
        RandomGame game(seed(round), 20);
        game.keep_terrain_plain();
        World world = game.make_world();
        const auto is_in_terrain = [&](BodyId id, double margin) {
            const BodyDef agent = world.body(id).value();
            const Rect rect = rect_of(agent.box);
            const AgentKindId kind = world.agent(id).value().kind;
            Obstacles terrain = kind && world.agent_kind(kind).value().ghost
                                    ? Obstacles{}
                                    : tiles_near(world.tiles(), rect);
            for (const BodyId other : game.bodies()) {
                const BodyDef def = world.body(other).value_or(BodyDef{});
                if (def.type == BodyType::solid && (def.layers & agent.collides_with) != 0) {
                    terrain.push_back(obstacle_of(def));
                }
            }
            return is_inside(terrain, rect, margin);
        };
        const double margin = margin_for(world.tiles());
        for (int turn = 0; turn < 100; ++turn) {
            for (int call = 0; call < 10; ++call) {
                game.act(world);
            }
            std::vector<BodyId> free = game.agents();
            std::erase_if(
                free, [&](BodyId id) { return !world.agent(id) || is_in_terrain(id, -margin); });
            game.step(world, frame);
            for (const BodyId id : free) {
                ASSERT_FALSE(is_in_terrain(id, -2 * margin))
                    << "round " << round << ", turn " << turn
                    << describe(world, world.body(id).value().box);
                seen.note("in touch", is_in_terrain(id, margin));
            }
        }
    }
    seen.expect(1000, {"in touch"});
}

} // namespace
} // namespace scree::test
