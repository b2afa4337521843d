// `shots`, beside the plain grid, and what steering adds to it.

#include "benchmarks.hpp"
#include "references/targets.hpp"

#include <scenes/barrage.hpp>
#include <scenes/horde.hpp>

#include <algorithm>

namespace bench {
namespace {

using scree::Vec2;
using scree::World;

constexpr int shots_frames = 120;

/// One standing enemy for every five shots, and the shots that take the place of those that end.
struct Range {
    Range(std::size_t count, const scree::WorldDef& def)
        : world(scenes::cave(), def),
          corners(scenes::enemy_places(world, scenes::map_box(world.tiles()), count / 5, random)),
          shots(world, {&scenes::small_item_size, 1}, count, random) {}

    scenes::Random random{1};
    World world;
    std::vector<Vec2> corners;
    scenes::ShotSupply shots;
};

void expect_hits(Run& run, std::size_t ended) {
    expect(ended >= run.count(), "every shot ended once, on average");
    run.report("ended", ended);
}

/// If they are `restless`, one enemy moves in each frame, so that scree must sort them all again.
void time_shots(Run& run, const scree::WorldDef& def, bool restless,
                scenes::Weapon weapon = scenes::Weapon::straight) {
    while (run.wants_sample()) {
        Range range(run.count(), def);
        range.shots.use_kind(range.world.add_item_kind(scenes::kind_of(weapon)));
        World& world = range.world;
        const scenes::Horde enemies(world, range.corners);
        world.add_items(range.shots.take(run.count()));
        std::size_t ended = 0;
        const auto frame = [&] {
            if (restless) {
                world.move_body(enemies.bodies().front(), {0.01F, 0});
            }
            world.step(scenes::dt);
            expect(world.item_hits().size() == world.item_events().size(), "a hit ends each");
            world.add_items(range.shots.take(world.item_hits().size()));
            ended += world.item_hits().size();
        };
        frame();
        run.time(shots_frames, frame);
        expect_hits(run, ended);
    }
}

void time_plain_shots(Run& run) {
    Range range(run.count(), {});
    reference::Targets targets{reference::Grid(range.world.tiles())};
    reference::Array<Vec2> enemies;
    for (const Vec2 corner : range.corners) {
        enemies.push_back(corner + scenes::enemy_size / 2);
    }
    std::vector<reference::Shot*> ends;
    while (run.wants_sample()) {
        reference::Array<reference::Shot> shots;
        for (const scree::ItemDef& def : range.shots.take(run.count())) {
            shots.push_back({def.center, def.velocity});
        }
        std::size_t ended = 0;
        const auto frame = [&] {
            targets.file(enemies);
            ends.clear();
            targets.fly(shots, [&](reference::Shot& shot, const void*) { ends.push_back(&shot); });
            const scree::ItemDef* fresh = range.shots.take(ends.size()).data();
            for (reference::Shot* const shot : ends) {
                *shot = {fresh->center, fresh->velocity};
                ++fresh;
            }
            ended += ends.size();
        };
        frame();
        run.time(shots_frames, frame);
        expect_hits(run, ended);
    }
}

/// Ghosts that hit nothing, and stay within the map: all that is left is their flight.
struct OpenAir {
    OpenAir(std::size_t count, scenes::Weapon weapon) : ids(count) {
        scree::ItemKindDef kind = scenes::kind_of(weapon);
        kind.ghost = true;
        kind.max_speed = kind.acceleration > 0 ? 60 : kind.max_speed;
        scenes::Random random(1);
        std::vector<scree::ItemDef> defs =
            scenes::random_shots(world.tiles(), world.add_item_kind(kind), count, random);
        for (scree::ItemDef& def : defs) {
            def.center = (def.center + scenes::map_box(world.tiles()).center()) / 2;
            velocities.push_back(def.velocity = def.velocity / 20);
        }
        world.add_items(defs, ids);
        world.step(scenes::dt);
    }

    World world{scenes::cave()};
    std::vector<scree::ItemId> ids;
    std::vector<Vec2> velocities;
};

void time_flight(Run& run, scenes::Weapon weapon) {
    while (run.wants_sample()) {
        OpenAir air(run.count(), weapon);
        run.time(shots_frames, [&] { air.world.step(scenes::dt); });
        expect(air.world.awake_item_count() == run.count(), "all are still flying");
    }
}

/// If they are `shuffled`, the ids come in no order, as after much ending and adding.
void time_set_velocities(Run& run, bool shuffled) {
    OpenAir air(run.count(), scenes::Weapon::straight);
    scenes::Random random(2);
    for (std::size_t at = 0; shuffled && at < air.ids.size(); ++at) {
        std::swap(air.ids[at], air.ids[random.next() % (at + 1)]);
    }
    std::ranges::reverse(air.velocities);
    while (run.wants_sample()) {
        run.time(shots_frames, [&] { air.world.set_item_velocities(air.ids, air.velocities); });
    }
    expect(air.world.item(air.ids.back()).value_or(scree::ItemState{}).velocity ==
               air.velocities.back(),
           "the velocities were set");
}

} // namespace

void add_shot_benchmarks(Suite& suite) {
    constexpr std::size_t count = million / 10;
    suite.add(reference_key("shots", count), time_plain_shots);
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key("shots", count, isa),
                  [=](Run& run) { time_shots(run, {.isa = isa}, false); });
    }
    suite.add(scree_key("shots_restless", count), [](Run& run) { time_shots(run, {}, true); });
    for (const auto& [name, weapon] : {std::pair{"curving", scenes::Weapon::curving},
                                       {"accelerating", scenes::Weapon::accelerating},
                                       {"homing", scenes::Weapon::homing}}) {
        suite.add(scree_key(std::string("shots_") + name, count),
                  [sort = weapon](Run& run) { time_shots(run, {}, true, sort); });
    }
    for (const auto& [name, weapon] : {std::pair{"straight", scenes::Weapon::straight},
                                       {"curving", scenes::Weapon::curving},
                                       {"accelerating", scenes::Weapon::accelerating}}) {
        suite.add(scree_key(std::string("flight_") + name, count),
                  [sort = weapon](Run& run) { time_flight(run, sort); });
    }
    suite.add(scree_key("set_velocities", count),
              [](Run& run) { time_set_velocities(run, false); });
    suite.add(scree_key("set_velocities_shuffled", count),
              [](Run& run) { time_set_velocities(run, true); });
}

} // namespace bench
