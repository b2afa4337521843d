#pragma once

#include "stage.hpp"

#include <array>
#include <vector>

namespace scripted {

/// The bodies of one level, and the queries about them.
class Crowd {
public:
    Crowd(scree::World& world, Stage& stage, Record& record)
        : world_(world), stage_(stage), record_(record) {
        for (int count = 0; count < 12; ++count) {
            add_lift(scree::BodyType::solid);
            add_lift(scree::BodyType::one_way);
            add_lift(scree::BodyType::sensor);
        }
        for (int count = 0; count < 60; ++count) {
            add_actor(stage.any_point());
        }
        for (int count = 0; count < 24; ++count) { // A heap, so that sweeps have many candidates.
            const scree::Vec2 offset = stage.any_motion(4);
            add_actor(stage.at({100, rows - 12}) + offset);
        }
        add_crusher();
    }

    void before_step(int frame) {
        for (Mover& lift : lifts_) {
            record_.digest.add(world_.move_body(lift.id, lift.velocity / 60));
            if (frame % 40 == 39) {
                lift.velocity = -lift.velocity;
            }
        }
        for (Mover& actor : actors_) {
            move(actor);
        }
        if (frame % 3 == 2) {
            world_.separate_bodies(3, stage_.length(0.2F));
        }
        if (frame % 5 == 4) {
            replace_and_resize();
        }
        for (int count = 0; count < 4; ++count) {
            query();
        }
    }

    void after_step() {
        constexpr std::array names{"crushed", "entered", "exited"};
        for (const scree::BodyEvent& event : world_.body_events()) {
            record_.digest.add(event);
            record_.note(names.at(static_cast<std::size_t>(event.type)), true);
        }
    }

private:
    struct Mover {
        scree::BodyId id;
        scree::Vec2 velocity;
    };

    void add_actor(scree::Vec2 position) {
        using enum scree::Footing;
        constexpr std::array footings{down, down, down, down, up, none};
        const scree::BodyDef def{
            .box = {position, stage_.span({stage_.between(0.4F, 1), stage_.between(0.7F, 1.8F)})},
            .layers = stage_.below(4) == 0 ? 2U : 1U,
            .collides_with = stage_.below(4) == 0 ? 4U : scree::all_layers,
            .user_data = actors_.size(),
            .footing = stage_.any_of(footings)};
        actors_.push_back({world_.add_body(def), stage_.any_motion(12)});
    }

    void add_lift(scree::BodyType type) {
        const scree::Box box{stage_.any_point(), stage_.span({6.3F, 1.2F})};
        lifts_.push_back(
            {world_.add_body(
                 {.box = box, .type = type, .layers = 4, .swept = lifts_.size() % 2 == 0}),
             stage_.any_motion(7)});
        add_actor(box.position + stage_.span({2, -2}));
    }

    void add_crusher() {
        const scree::Box box{stage_.at({90, rows - 11}), stage_.span({20, 3})};
        lifts_.push_back(
            {world_.add_body({.box = box, .type = scree::BodyType::solid, .layers = 4}),
             stage_.span({0, 10})});
    }

    scree::MoveOptions any_options() {
        constexpr std::array cheap{scree::Method::push_out, scree::Method::cancel};
        switch (stage_.below(12)) {
        case 0:
            return {.method = stage_.any_of(cheap)};
        case 1:
            return {.response = scree::Response::stop};
        default:
            return {.floor_snap = stage_.length(0.5F),
                    .step_up = stage_.length(0.55F),
                    .corner_nudge = stage_.length(0.25F),
                    .drop_through = stage_.below(10) == 0,
                    .ignore_one_way = stage_.below(30) == 0,
                    .pushes = stage_.below(4) == 0 ? 1U : 0U};
        }
    }

    void move(Mover& actor) {
        actor.velocity += stage_.span({0, 1});
        const scree::Vec2 motion =
            stage_.below(40) == 0 ? stage_.any_motion(20) : actor.velocity / 60;
        const scree::MoveResult result = world_.move_body(actor.id, motion, any_options());
        actor.velocity = scree::clip_velocity(actor.velocity, result);
        record_.digest.add(result, actor.velocity);

        const bool on_wall = result.on_left_wall || result.on_right_wall;
        record_.note("wall", on_wall);
        record_.note("ceiling", result.on_ceiling);
        record_.note("slope", result.on_floor && result.floor.normal.x != 0);
        record_.note("riding", result.on_floor && result.floor.body);
        record_.note("one_way", result.floor.tile.shape() == scree::Tile::Shape::one_way);
        if (result.on_floor && (on_wall || stage_.below(30) == 0)) {
            actor.velocity = stage_.span({stage_.between(-12, 12), -24});
        }
    }

    void replace_and_resize() {
        Mover& leaving = stage_.any_of(actors_);
        record_.digest.add(world_.remove(leaving.id), world_.body(scree::BodyId{}));
        leaving = actors_.back();
        actors_.pop_back();
        add_actor(stage_.any_point());

        const scree::BodyId id = stage_.any_of(actors_).id;
        scree::BodyDef def = *world_.body(id);
        def.box.size.y = stage_.length(stage_.between(0.5F, 2));
        record_.digest.add(world_.set_body(id, def));
        record_.digest.add(world_.body(id));
    }

    void query() {
        const scree::Filter filter{.layers = static_cast<scree::Layers>(1 + stage_.below(7)),
                                   .ignore = stage_.any_of(actors_).id,
                                   .tiles = stage_.below(4) != 0,
                                   .one_way = stage_.below(2) == 0,
                                   .sensors = stage_.below(2) == 0};
        const scree::Box box = stage_.any_box(3);
        const scree::Vec2 motion = stage_.any_motion(40);
        const auto hit = world_.cast_box(box, motion, filter);
        record_.note("cast on a body", hit && hit->body);
        record_.digest.add(hit, world_.cast_ray(box.position, motion, filter),
                           world_.is_free(box, filter));
        world_.for_each_body(
            stage_.any_box(40), [&](scree::BodyId id) { record_.digest.add(id); }, filter);
        world_.for_each_hit(
            box, motion, [&](const scree::CastHit& each) { record_.digest.add(each); }, filter);
        record_.digest.add(world_.nearest_body(box.position, stage_.length(30), filter));

        const scree::Box near{box.position + stage_.any_motion(2), box.size};
        record_.digest.add(scree::overlaps(box, near), scree::intersection(box, near),
                           scree::push_out(box, near), scree::sweep(box, motion, near));
    }

    scree::World& world_;
    Stage& stage_;
    Record& record_;
    std::vector<Mover> actors_;
    std::vector<Mover> lifts_;
};

} // namespace scripted
