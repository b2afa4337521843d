// `shots`, beside the plain grid.

#include "benchmarks.hpp"
#include "references/plain_grid.hpp"

#include <scenes/horde.hpp>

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
void time_shots(Run& run, const scree::WorldDef& def, bool restless) {
    while (run.wants_sample()) {
        Range range(run.count(), def);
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
    const reference::Grid tiles(range.world.tiles());
    reference::EnemyGrid grid(tiles);
    reference::Array<Vec2> enemies;
    for (const Vec2 corner : range.corners) {
        enemies.push_back(corner + scenes::enemy_size / 2);
    }
    reference::Array<std::uint32_t> ends;
    while (run.wants_sample()) {
        reference::Array<reference::Shot> shots;
        for (const scree::ItemDef& def : range.shots.take(run.count())) {
            shots.push_back({def.center, def.velocity});
        }
        std::size_t ended = 0;
        const auto frame = [&] {
            grid.sort(enemies);
            reference::step_shots(shots, tiles, grid, enemies, ends);
            const scree::ItemDef* fresh = range.shots.take(ends.size()).data();
            for (const std::uint32_t index : ends) {
                shots[index] = {fresh->center, fresh->velocity};
                ++fresh;
            }
            ended += ends.size();
        };
        frame();
        run.time(shots_frames, frame);
        expect_hits(run, ended);
    }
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
}

} // namespace bench
