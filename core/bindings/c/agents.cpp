#include "arrays.hpp"
#include "definitions.hpp"
#include "world_handle.hpp"

using namespace scree;
using namespace scree::c;
using detail::Agents;

namespace {

Outcome add_agents(scree_world& world, const scree_agent_def* defs, std::size_t count,
                   scree_body_id* ids, std::size_t id_count) {
    SCREE_TRY(check_array("defs", defs, count));
    SCREE_TRY(check_array("ids", ids, id_count));
    world.agent_defs.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        SCREE_TRY(read("an agent's definition", &defs[index], world.agent_defs[index]));
    }
    Agents& agents = world.simulation.agents();
    SCREE_TRY(agents.check_add(world.agent_defs, span_as<BodyId>(ids, id_count)));
    agents.add(world.agent_defs, span_as<BodyId>(ids, id_count));
    return SCREE_OK;
}

} // namespace

scree_status scree_world_add_agent_kind(scree_world* world, const scree_agent_kind_def* def,
                                        scree_agent_kind_id* id) {
    return call(SCREE_NEEDS(world, def, id), [&]() -> Outcome {
        detail::AgentKinds& kinds = world->simulation.agents().kinds();
        AgentKindDef kind;
        SCREE_TRY(read("def", def, kind));
        SCREE_TRY(kinds.check_add(kind));
        *id = static_cast<scree_agent_kind_id>(kinds.add(kind));
        return SCREE_OK;
    });
}

scree_status scree_world_agent_kind(const scree_world* world, scree_agent_kind_id id,
                                    scree_agent_kind_def* def) {
    return call(SCREE_NEEDS(world, def), [&] {
        const detail::AgentKinds& kinds = world->simulation.agents().kinds();
        return give_def(id < kinds.size() ? std::optional(kinds[id].def) : std::nullopt, def);
    });
}

scree_status scree_world_add_agent(scree_world* world, const scree_agent_def* def,
                                   scree_body_id* id) {
    return call(SCREE_NEEDS(world, def),
                [&] { return add_agents(*world, def, 1, id, id != nullptr ? 1 : 0); });
}

scree_status scree_world_add_agents(scree_world* world, const scree_agent_def* defs, size_t count,
                                    scree_body_id* ids, size_t id_count) {
    return call(SCREE_NEEDS(world), [&] { return add_agents(*world, defs, count, ids, id_count); });
}

scree_status scree_world_agent(const scree_world* world, scree_body_id id,
                               scree_agent_state* state) {
    return call(SCREE_NEEDS(world, state), [&] {
        return give(world->simulation.agents().state_of(BodyId::from_bits(id)), state);
    });
}

scree_status scree_world_set_agent(scree_world* world, scree_body_id id,
                                   const scree_agent_def* def) {
    return call(SCREE_NEEDS(world, def), [&]() -> Outcome {
        Agents& agents = world->simulation.agents();
        AgentDef agent;
        SCREE_TRY(read("def", def, agent));
        SCREE_TRY(agents.check_set(BodyId::from_bits(id), agent));
        return ok_or_none(agents.set(BodyId::from_bits(id), agent));
    });
}

scree_status scree_world_steer_agents(scree_world* world, const scree_body_id* ids, size_t count,
                                      const scree_vec2* headings, size_t heading_count) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(check_array("ids", ids, count));
        SCREE_TRY(check_array("headings", headings, heading_count));
        const auto steered = span_as<const BodyId>(ids, count);
        const auto values = span_as<const Vec2>(headings, heading_count);
        SCREE_TRY(world->simulation.agents().check_batch(steered, values, "the heading"));
        world->simulation.agents().steer(steered, values);
        return SCREE_OK;
    });
}

scree_status scree_world_push_agents(scree_world* world, const scree_body_id* ids, size_t count,
                                     const scree_vec2* velocities, size_t velocity_count) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        SCREE_TRY(check_array("ids", ids, count));
        SCREE_TRY(check_array("velocities", velocities, velocity_count));
        const auto pushed = span_as<const BodyId>(ids, count);
        const auto values = span_as<const Vec2>(velocities, velocity_count);
        SCREE_TRY(world->simulation.agents().check_batch(pushed, values, "the velocity"));
        world->simulation.agents().push(pushed, values);
        return SCREE_OK;
    });
}

scree_status scree_world_add_goal(scree_world* world, const scree_goal_def* def,
                                  scree_goal_id* id) {
    return call(SCREE_NEEDS(world, def, id), [&]() -> Outcome {
        detail::Goals& goals = world->simulation.agents().goals();
        GoalDef goal;
        SCREE_TRY(read("def", def, goal));
        SCREE_TRY(goals.check_add(goal));
        return give(goals.add(goal), id);
    });
}

scree_status scree_world_set_goal_center(scree_world* world, scree_goal_id id, scree_vec2 center) {
    return call(SCREE_NEEDS(world), [&]() -> Outcome {
        detail::Goals& goals = world->simulation.agents().goals();
        SCREE_TRY(goals.check_center(to_cpp(center)));
        return ok_or_none(goals.set_center(GoalId::from_bits(id), to_cpp(center)));
    });
}

scree_status scree_world_remove_goal(scree_world* world, scree_goal_id id) {
    return call(SCREE_NEEDS(world), [&] {
        return ok_or_none(world->simulation.agents().remove(GoalId::from_bits(id)));
    });
}
