// The calls that add, read and change agents and goals, and what they refuse.

#include "support/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace scree::test {
namespace {

class AgentCalls : public testing::Test {
protected:
    void SetUp() override {
        world.remove(stale);
        world.remove(stale_goal);
    }

    testing::AssertionResult is_refused(const std::function<void()>& call,
                                        std::initializer_list<std::string_view> words) {
        const std::uint64_t hash = world.state_hash();
        testing::AssertionResult result = throws_naming(call, words);
        return world.state_hash() == hash ? result : testing::AssertionFailure() << "it changed";
    }

    /// By each of the calls that take one.
    void expect_refused(const AgentDef& bad, std::string_view word) {
        std::array<BodyId, 2> ids{};
        EXPECT_TRUE(is_refused([&] { world.add_agent(bad); }, {word}));
        EXPECT_TRUE(is_refused([&] { world.add_agents(std::array{def, bad}, ids); }, {word}));
        EXPECT_TRUE(is_refused([&] { world.set_agent(id, bad); }, {word}));
    }

    AgentState state() const { return world.agent(id).value(); }

    World world = field();
    AgentKindId kind = world.add_agent_kind({.size = {10, 20}, .layers = 6, .collides_with = 9});
    GoalId goal = world.add_goal({{500, 100}});
    GoalId stale_goal = world.add_goal({});
    AgentDef def{{100, 200}, {3, -4}, kind, goal, {5, 6}, 77};
    BodyId id = world.add_agent(def);
    BodyId stale = world.add_agent({});
    BodyId plain = world.add_body({{{700, 100}, {8, 8}}});
};

TEST_F(AgentCalls, GiveBackWhatTheyWereGiven) {
    const AgentKindDef full{{7, 128}, Footing::up, 1, forever, 2, 3, 4, true,
                            forever,  5,           6, forever, 7, 8, 9, true};
    EXPECT_EQ(world.agent_kind(world.add_agent_kind(full)), full);
    EXPECT_FALSE(world.agent_kind(kind).value().mass);
    EXPECT_FALSE(world.agent_kind(AgentKindId::from_bits(99)));
    EXPECT_EQ(state(), (AgentState{{100, 200}, {3, -4}, kind, goal, {5, 6}, 77}));
    EXPECT_EQ(world.body(id),
              (BodyDef{{{95, 190}, {10, 20}}, BodyType::actor, 6, 9, 77, Footing::none}));
    EXPECT_FALSE(world.agent(plain));
}

TEST_F(AgentCalls, TheDefaultKindIsCutToEightTiles) {
    EXPECT_EQ(world.body(world.add_agent({})).value().box, (Box{{-6, -6}, {12, 12}}));
    World tiny(TileMap({{0, 0}, 9, 9}, {0.25F, 4}));
    const BodyId cut = tiny.add_agent({});
    EXPECT_EQ(tiny.body(cut).value().box.size, (Vec2{2, 12}));
    EXPECT_FALSE(tiny.agent(cut).value().kind);
}

TEST_F(AgentCalls, AgentsAndBodiesShareOneOrderOfAge) {
    std::array<BodyId, 2> batch{};
    world.add_agents(std::array{def, AgentDef{.user_data = 5}}, batch);
    world.add_agents({});
    const std::vector by_age{id, plain, batch[0], batch[1], world.add_body({{{}, {8, 8}}})};
    EXPECT_TRUE(std::ranges::is_sorted(by_age));
    EXPECT_EQ(bodies_in(world, world.extent()), by_age);
    EXPECT_EQ(world.agent(batch[1]).value().user_data, 5U);
}

TEST_F(AgentCalls, SetAgentReplacesEverything) {
    run(world, 3);
    EXPECT_TRUE(world.set_agent(id, {.center = {900, 50}, .heading = {0, 1}}));
    EXPECT_EQ(state(), (AgentState{.center = {900, 50}, .heading = {0, 1}}));
    EXPECT_EQ(bodies_in(world, {{905, 55}, {1, 1}}, {.layers = 1}), std::vector{id});
    EXPECT_TRUE(world.is_free({{50, 150}, {100, 100}}));
}

TEST_F(AgentCalls, TheOtherSettersChangeOnlyWhatTheyName) {
    AgentState expected = state();
    EXPECT_TRUE(world.set_body_user_data(id, 5));
    expected.user_data = 5;
    EXPECT_EQ(state(), expected);

    world.push_agents(std::array{id, id}, std::array{Vec2{10, 0}, Vec2{1, 1}});
    expected.velocity = {14, -3};
    EXPECT_EQ(state(), expected);

    world.steer_agents(std::array{id}, std::array{Vec2{0, -9}});
    expected.goal = {};
    expected.heading = {0, -9};
    EXPECT_EQ(state(), expected);
}

TEST_F(AgentCalls, ARemovedGoalLeavesOnlyItsOwnAgentsWithNoHeading) {
    def.goal = world.add_goal({});
    const BodyId other = world.add_agent(def);
    EXPECT_TRUE(world.remove(goal));
    world.add_goal({}); // It may take the removed one's place.
    EXPECT_EQ(state(), (AgentState{{100, 200}, {3, -4}, kind, {}, {}, 77}));
    EXPECT_EQ(world.agent(other), (AgentState{{100, 200}, {3, -4}, kind, def.goal, {5, 6}, 77}));
}

TEST_F(AgentCalls, VelocitiesAreCutAndStayFinite) {
    def.velocity = {3e38F, 0};
    world.set_agent(id, def);
    EXPECT_EQ(state().velocity, (Vec2{1e9F, 0}));
    world.push_agents(std::array{id, id}, std::array{def.velocity, def.velocity});
    EXPECT_EQ(state().velocity, (Vec2{1e9F, 0}));
    world.steer_agents(std::array{id}, std::array{Vec2{3e38F, -3e38F}});
    run(world, 2);
    EXPECT_TRUE(std::isfinite(state().velocity.length() + state().center.length()));
}

TEST_F(AgentCalls, MoveBodyMovesOneAtOnceAndLeavesItsVelocity) {
    const BodyId crate = world.add_body({{{115, 190}, {10, 20}}});
    const MoveResult moved = world.move_body(id, {50, 0}, {.pushes = all_layers});
    EXPECT_TRUE(moved.on_right_wall && moved.contacts.front().body == crate);
    EXPECT_EQ(state().center, (Vec2{110, 200}));
    EXPECT_EQ(world.body(crate).value().box.position, (Vec2{115, 190}));

    std::array<BodyPlace, 2> places{};
    world.move_bodies(std::array{plain, id}, std::array{Vec2{1, 0}, Vec2{0, 999}}, places);
    EXPECT_EQ(places[1], (BodyPlace{.position = {105, field_floor - 20}, .on_floor = true}));
    EXPECT_TRUE(state().on_floor);
    EXPECT_EQ(state().velocity, def.velocity);
}

TEST_F(AgentCalls, NeitherSeparateBodiesNorAStepOfZeroMovesOne) {
    const AgentState before = state();
    world.add_agent({{101, 200}});
    world.add_body({.box = {{96, 195}, {10, 10}}, .collides_with = 0});
    world.separate_bodies(all_layers, 5);
    world.step(0);
    EXPECT_EQ(state().center, before.center);
    EXPECT_EQ(state().velocity, before.velocity);
}

TEST_F(AgentCalls, StaleIdsAreNoError) {
    const BodyId heir = world.add_agent(def); // It may take a stale one's place.
    const std::uint64_t hash = world.state_hash();
    for (const BodyId gone : {stale, BodyId{}, BodyId::from_bits(~std::uint64_t{0})}) {
        EXPECT_FALSE(world.agent(gone) || world.body(gone));
        EXPECT_FALSE(world.set_agent(gone, def) || world.set_body_user_data(gone, 1));
        EXPECT_FALSE(world.set_body(gone, {{{}, {8, 8}}}) || world.remove(gone));
        world.steer_agents(std::array{gone}, std::array{Vec2{1, 0}});
        world.push_agents(std::array{gone}, std::array{Vec2{1, 0}});
    }
    for (const GoalId gone : {stale_goal, GoalId{}, GoalId::from_bits(~std::uint64_t{0})}) {
        EXPECT_FALSE(world.set_goal_center(gone, {}) || world.remove(gone));
    }
    EXPECT_EQ(world.state_hash(), hash);

    world.steer_agents(std::array{stale, heir}, std::array{Vec2{1, 0}, Vec2{0, 1}});
    world.push_agents(std::array{stale, heir}, std::array{Vec2{1, 0}, Vec2{0, 1}});
    EXPECT_EQ(world.agent(heir), (AgentState{{100, 200}, {3, -3}, kind, {}, {0, 1}, 77}));
    EXPECT_TRUE(is_refused([&] { world.move_body(stale, {}); }, {"stale"}));
}

TEST_F(AgentCalls, RefuseABadKind) {
    const auto refuses = [&](const AgentKindDef& bad, std::string_view word) {
        return is_refused([&] { world.add_agent_kind(bad); }, {word});
    };
    for (const float bad : {not_a_number, -forever, -1.0F}) {
        SCOPED_TRACE(bad);
        EXPECT_TRUE(refuses({.size = {12, bad}}, "size"));
        EXPECT_TRUE(refuses({.speed = bad}, "speed"));
        EXPECT_TRUE(refuses({.acceleration = bad}, "acceleration"));
        EXPECT_TRUE(refuses({.mass = bad}, "mass"));
        EXPECT_TRUE(refuses({.stop_range = bad}, "stop_range"));
        EXPECT_TRUE(refuses({.max_fall_speed = bad}, "max_fall_speed"));
        EXPECT_TRUE(refuses({.density = bad}, "density"));
        EXPECT_TRUE(refuses({.step_up = bad}, "step_up"));
        EXPECT_TRUE(refuses({.jump_speed = bad}, "jump_speed"));
    }
    for (const float bad : {not_a_number, forever, 2e9F}) {
        SCOPED_TRACE(bad);
        EXPECT_TRUE(refuses({.speed = bad}, "speed"));
        EXPECT_TRUE(refuses({.gravity_scale = bad}, "gravity_scale"));
        EXPECT_TRUE(refuses({.jump_speed = bad}, "jump_speed"));
    }
    EXPECT_TRUE(refuses({.size = {0, 12}}, "size"));
    EXPECT_TRUE(refuses({.size = {128.1F, 12}}, "8 tiles"));
    EXPECT_TRUE(refuses({.size = {12, 128.1F}}, "8 tiles"));
    EXPECT_TRUE(refuses({.footing = static_cast<Footing>(3)}, "footing"));
    EXPECT_TRUE(refuses({.mass = 0.0F}, "mass"));
    EXPECT_TRUE(refuses({.density = 0}, "density"));
}

TEST_F(AgentCalls, RefuseAKindPastTheLimit) {
    for (int count = 1; count < 65'535; ++count) {
        def.kind = world.add_agent_kind({.speed = static_cast<float>(count)});
    }
    EXPECT_TRUE(is_refused([&] { world.add_agent_kind({}); }, {"65535"}));
    world.set_agent(id, def);
    world.step(frame);
    EXPECT_EQ(world.agent_kind(state().kind).value().speed, 65'534);
}

TEST_F(AgentCalls, RefuseABadAgent) {
    for (const float bad : {not_a_number, forever, -forever}) {
        SCOPED_TRACE(bad);
        expect_refused({.center = {bad, 0}}, "center");
        expect_refused({.velocity = {0, bad}}, "velocity");
        expect_refused({.heading = {bad, 0}}, "heading");
    }
    expect_refused({.center = {0, 1e9F}}, "center");
    expect_refused({.center = world.extent().position + Vec2{5, 100}}, "center");
    expect_refused({.goal = stale_goal}, "goal");
}

TEST_F(AgentCalls, RefuseAKindOrAGoalThatOnlyAnotherWorldHas) {
    World other = field();
    for (int count = 0; count < 5; ++count) {
        other.add_agent_kind({});
        other.add_goal({});
    }
    expect_refused({.kind = other.add_agent_kind({})}, "kind");
    expect_refused({.goal = other.add_goal({})}, "goal");
}

TEST_F(AgentCalls, RefuseABadBatchBeforeChangingAny) {
    std::array<BodyId, 3> room{};
    EXPECT_TRUE(is_refused([&] { world.add_agents(std::array{def, def}, room); }, {"3", "2"}));
    for (const auto& [change, name] :
         {std::pair{&World::steer_agents, "heading"}, {&World::push_agents, "velocit"}}) {
        const auto refuses = [&, call = change](const std::vector<BodyId>& ids,
                                                const std::vector<Vec2>& values,
                                                std::initializer_list<std::string_view> words) {
            return is_refused([&] { (world.*call)(ids, values); }, words);
        };
        EXPECT_TRUE(refuses({id, id}, {{1, 0}}, {"2 ids", name}));
        EXPECT_TRUE(refuses({}, {{1, 0}}, {"0 ids", name}));
        EXPECT_TRUE(refuses({id, id}, {{1, 0}, {0, not_a_number}}, {name, "finite"}));
        EXPECT_TRUE(refuses({id, id}, {{1, 0}, {forever, 0}}, {name, "finite"}));
        EXPECT_TRUE(refuses({id, plain}, {{1, 0}, {1, 0}}, {"agent"}));
    }
}

TEST_F(AgentCalls, RefuseTheSetterOfTheOtherSortOfBody) {
    EXPECT_TRUE(is_refused([&] { world.set_body(id, world.body(id).value()); }, {"set_agent"}));
    EXPECT_TRUE(is_refused([&] { world.set_agent(plain, def); }, {"agent"}));
}

TEST_F(AgentCalls, RefuseABadGoal) {
    for (const float bad : {not_a_number, forever, -1e9F}) {
        SCOPED_TRACE(bad);
        EXPECT_TRUE(is_refused([&] { world.add_goal({{bad, 0}}); }, {"center"}));
        EXPECT_TRUE(is_refused([&] { world.set_goal_center(goal, {0, bad}); }, {"center"}));
        EXPECT_TRUE(is_refused([&] { world.add_goal({{}, bad}); }, {"path_range"}));
    }
    EXPECT_TRUE(is_refused([&] { world.add_goal({{}, 16'001 * 16}); }, {"path_range"}));
    EXPECT_TRUE(world.add_goal({{}, 16'000 * 16}));

    World tiny(TileMap({{0, 0}, 9, 9}, {0.01F, 0.01F}));
    EXPECT_TRUE(tiny.add_goal({}));
    EXPECT_TRUE(throws_naming([&] { tiny.add_goal({{}, 2049}); }, {"path_range"}));

    World vast(TileMap({{-2100, -2100}, 4200, 4200}, {1, 1}));
    EXPECT_TRUE(vast.add_goal({{}, 2000}));
    EXPECT_TRUE(throws_naming([&] { vast.add_goal({{}, 2090}); }, {"path_range", "cells"}));
}

TEST_F(AgentCalls, RefuseABadSearch) {
    std::array<BodyId, 1> ids{};
    const auto read = [&](Box area, float alpha) { world.read_bodies(area, {.ids = ids}, alpha); };
    const auto find = [&](Vec2 from, float range) {
        world.find_bodies({from, range}, {.ids = ids});
    };
    for (const float bad : {not_a_number, -1.0F}) {
        EXPECT_TRUE(is_refused([&] { read({{}, {bad, 1}}, 1); }, {"size"}));
        EXPECT_TRUE(is_refused([&] { read({{}, {1, 1}}, bad); }, {"alpha"}));
        EXPECT_TRUE(is_refused([&] { find({}, bad); }, {"range"}));
    }
    EXPECT_TRUE(is_refused([&] { read({{}, {1, 1}}, 1.01F); }, {"alpha"}));
    EXPECT_TRUE(is_refused([&] { find({not_a_number, 0}, 1); }, {"nan"}));
}

TEST_F(AgentCalls, RefuseAScrollThatTakesAnAgentOrAGoalOutOfTheWorld) {
    world.add_agent({{-9000, 0}});
    world.add_goal({{0, 9000}});
    EXPECT_TRUE(is_refused([&] { world.scroll({-15'900, 0}); }, {"scroll"}));
    EXPECT_TRUE(is_refused([&] { world.scroll({0, 15'900}); }, {"scroll", "goal"}));
}

TEST_F(AgentCalls, RefuseAChangeDuringAVisit) {
    const std::vector<std::function<void()>> changes{
        [&] { world.add_agent_kind({}); },
        [&] { world.add_agent(def); },
        [&] {
            world.add_agents({&def, 1});
        },
        [&] { world.set_agent(id, def); },
        [&] {
            world.steer_agents({&id, 1}, {&def.heading, 1});
        },
        [&] {
            world.push_agents({&id, 1}, {&def.heading, 1});
        },
        [&] { world.remove(id); },
        [&] { world.add_goal({}); },
        [&] { world.set_goal_center(goal, {}); },
        [&] { world.remove(goal); }};
    for (const std::function<void()>& change : changes) {
        EXPECT_TRUE(
            is_refused([&] { world.for_each_body(world.extent(), [&](BodyId) { change(); }); },
                       {"for_each_body"}));
    }
}

} // namespace
} // namespace scree::test
