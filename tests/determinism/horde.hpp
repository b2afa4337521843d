#pragma once

#include "stage.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scripted {

/// The agents and goals of one level, and the reading of bodies.
class Horde {
public:
    Horde(scree::World& world, Stage& stage, Record& record)
        : world_(world), stage_(stage), record_(record) {
        add_kinds();
        for (scree::GoalId& goal : goals_) {
            goal = add_goal();
        }
        add_agents(regulars);
        scree::AgentDef piled = any_agent();
        for (int count = 0; count < 40; ++count) { // On one spot, where ids decide the way out.
            piled.kind = kinds_.front();
            agents_.push_back(world.add_agent(piled));
        }
    }

    void before_step(int frame) {
        if (frame == stage_.def().frames - 8) {
            add_agents(stage_.def().agents - regulars);
        }
        if (frame % 6 == 5) {
            const scree::GoalId moved = stage_.any_of(goals_);
            record_.digest.add(world_.set_goal_center(moved, stage_.any_point()));
        }
        if (frame % 45 == 44) {
            scree::GoalId& replaced = stage_.any_of(goals_);
            record_.digest.add(world_.remove(replaced));
            replaced = add_goal();
        }
        meddle();
    }

    void after_step() {
        for (const scree::ItemHit& hit : world_.item_hits()) {
            record_.note("shot an agent", world_.agent(hit.body).has_value());
        }
        for (const scree::BodyEvent& event : world_.body_events()) {
            record_.note("agent in an event", world_.agent(event.body).has_value());
        }
        read_screen();
        find_nearest();
    }

    void read_every_agent() {
        for (const scree::BodyId id : agents_) {
            const auto agent = world_.agent(id);
            record_.digest.add(agent);
            record_.note("agent on a floor", agent && agent->on_floor);
            record_.note("agent at a wall", agent && agent->on_left_wall);
            record_.note("agent turned", agent && agent->heading == scree::Vec2{-1, 0});
        }
    }

private:
    static constexpr int regulars = 300;

    void add_kinds() {
        using enum scree::Footing;
        const std::array<scree::AgentKindDef, 7> defs_in_tiles{{
            {.size = {0.75F, 0.75F}, .speed = 4, .acceleration = 40},
            {.size = {1, 1},
             .speed = 9,
             .acceleration = scree::forever,
             .layers = 2,
             .stop_range = 3},
            {.size = {2.6F, 1.9F}, .speed = 2, .acceleration = 9, .mass = scree::forever},
            {.size = {0.4F, 0.3F},
             .speed = 30,
             .acceleration = 70,
             .layers = 8,
             .crowds_with = 8,
             .ghost = true},
            {.size = {0.7F, 1.6F},
             .footing = down,
             .speed = 5,
             .acceleration = 40,
             .layers = 2,
             .step_up = 0.5F,
             .jump_speed = 18},
            {.size = {0.9F, 0.6F},
             .footing = down,
             .speed = 7,
             .acceleration = 25,
             .density = 1,
             .turns_at_ledges = true},
            {.size = {0.5F, 0.5F},
             .footing = up,
             .speed = 3,
             .acceleration = 30,
             .collides_with = 4,
             .gravity_scale = 0.5F},
        }};
        for (scree::AgentKindDef def : defs_in_tiles) {
            def.size = stage_.span(def.size);
            def.max_fall_speed = 40;
            for (float* length : {&def.speed, &def.acceleration, &def.stop_range,
                                  &def.max_fall_speed, &def.step_up, &def.jump_speed}) {
                *length = stage_.length(*length);
            }
            kinds_.push_back(world_.add_agent_kind(def));
            record_.digest.add(kinds_.back(), world_.agent_kind(kinds_.back()) == def);
        }
    }

    scree::GoalId add_goal() {
        return world_.add_goal({stage_.any_point(), stage_.length(stage_.between(10, 60))});
    }

    scree::AgentDef any_agent() {
        scree::AgentDef def{.center = stage_.any_point(),
                            .velocity = stage_.any_motion(stage_.below(50) == 0 ? 900 : 6),
                            .kind = stage_.below(2) == 0 ? stage_.any_of(kinds_) : kinds_.front(),
                            .goal = stage_.below(3) == 0 ? scree::GoalId{} : stage_.any_of(goals_),
                            .heading = {1, 0},
                            .user_data = ++made_};
        if (made_ % 97 == 0) {
            def.velocity = def.heading = {1e-40F, -2e-38F}; // For flush-to-zero.
        }
        return def;
    }

    void add_agents(int count) {
        std::vector<scree::AgentDef> defs(static_cast<std::size_t>(count));
        for (scree::AgentDef& def : defs) {
            def = any_agent();
        }
        agents_.resize(agents_.size() + defs.size());
        world_.add_agents(defs, std::span(agents_).last(defs.size()));
    }

    // Some of these ids are stale.
    void meddle() {
        const std::array ids{stage_.any_of(agents_), stage_.any_of(agents_)};
        world_.steer_agents(
            ids, std::array{scree::Vec2{stage_.between(-1, 1), 0.5F}, scree::Vec2{3, 0}});
        world_.push_agents(ids, std::array{stage_.any_motion(30), stage_.any_motion(3)});
        const scree::BodyId changed = stage_.any_of(agents_);
        record_.digest.add(world_.set_agent(changed, any_agent()));
        record_.digest.add(world_.remove(stage_.any_of(agents_)));
        agents_.push_back(world_.add_agent(any_agent()));
        record_.digest.add(world_.move_body(agents_.back(), stage_.any_motion(3)));
        record_.digest.add(world_.agent(stage_.any_of(agents_)));
    }

    // The order is unspecified, so this sums.
    void read_screen() {
        std::vector<scree::Vec2> centers(agents_.size() + 200);
        std::vector<scree::BodyId> ids(centers.size());
        const std::size_t count =
            world_.read_bodies(stage_.any_box(60), {.centers = centers, .ids = ids}, 0.3F);
        std::uint64_t sum = 0;
        for (std::size_t i = 0; i < count; ++i) {
            Digest body;
            body.add(ids.at(i), centers.at(i));
            sum += body.value();
        }
        record_.digest.add(count, sum);
    }

    void find_nearest() {
        std::array<scree::Vec2, 5> velocities{};
        std::array<scree::AgentKindId, 5> kinds{};
        std::array<std::uint64_t, 5> user_data{};
        std::array<std::uint8_t, 5> tags{};
        const scree::Reach reach{stage_.any_point(), stage_.length(25), stage_.below(2) == 0};
        const std::size_t count = world_.find_bodies(
            reach,
            {.velocities = velocities, .kinds = kinds, .user_data = user_data, .tags = tags});
        for (std::size_t i = 0; i < count; ++i) {
            record_.digest.add(velocities.at(i), kinds.at(i), user_data.at(i), tags.at(i));
            record_.note("agent in sight", reach.in_sight && kinds.at(i));
        }
    }

    scree::World& world_;
    Stage& stage_;
    Record& record_;
    std::vector<scree::AgentKindId> kinds_;
    std::vector<scree::BodyId> agents_;
    std::array<scree::GoalId, 3> goals_{};
    std::uint64_t made_ = 0;
};

} // namespace scripted
