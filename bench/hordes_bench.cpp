// `horde`, `shots` and the search for the nearest enemy, beside the plain grid.

#include "benchmarks.hpp"
#include "references/plain_grid.hpp"

#include <scenes/horde.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scree::Vec2;
using scree::World;

constexpr int horde_frames = 120;
constexpr int shots_frames = 120;
constexpr float search_range = 200;

enum class Spawn { spread, one_spot };

/// A cave, and where the enemies start in it.
struct Arena {
    Arena(std::size_t count, scree::WorldDef def, Spawn spawn = Spawn::spread)
        : world(
              scenes::cave(count > million / 10 ? scenes::CaveDef{2048, 1536} : scenes::CaveDef{}),
              def),
          target(scenes::map_box(world.tiles()).center()),
          area(scenes::horde_area(world.tiles(), target, count)),
          corners(scenes::enemy_places(world, area, count, random)) {
        if (spawn == Spawn::one_spot) {
            corners.assign(count, Vec2(corners.front()));
        }
    }

    scenes::Random random{1};
    World world;
    Vec2 target;
    scree::Box area;
    std::vector<Vec2> corners;
};

std::vector<Vec2> centers_of(const scenes::Horde& horde) {
    std::vector<Vec2> centers;
    for (const scree::BodyPlace& place : horde.places()) {
        centers.push_back(place.position + scenes::enemy_size / 2);
    }
    return centers;
}

/// How many have their center inside another.
std::size_t count_inside(const World& world, std::span<const Vec2> centers) {
    reference::EnemyGrid grid{reference::Grid(world.tiles())};
    grid.sort(centers);
    return static_cast<std::size_t>(std::ranges::count_if(centers, [&](const Vec2& center) {
        const scree::Cell cell = world.tiles().cell_at(center);
        for (int row = cell.row - 1; row <= cell.row + 1; ++row) {
            for (const std::uint32_t other : grid.in_row(row, cell.column - 1, cell.column + 1)) {
                const Vec2 apart = centers[other] - center;
                if (&centers[other] != &center &&
                    std::max(std::abs(apart.x), std::abs(apart.y)) < scenes::enemy_size.x / 2) {
                    return true;
                }
            }
        }
        return false;
    }));
}

void expect_horde_moved(Run& run, const Arena& arena, std::span<const Vec2> centers) {
    std::size_t moved = 0;
    for (std::size_t i = 0; i < centers.size(); ++i) {
        const Vec2 way = centers[i] - scenes::enemy_size / 2 - arena.corners[i];
        moved += std::hypot(way.x, way.y) > 16 ? 1U : 0U;
        expect(arena.world.is_free({centers[i] - Vec2{5.9F, 5.9F}, {11.8F, 11.8F}}, {.layers = 0}),
               "no enemy is in a wall");
    }
    expect(moved >= run.count() / 2, "the enemies moved");
    run.report("inside", count_inside(arena.world, centers));
}

void time_horde(Run& run, const scree::WorldDef& def, Spawn spawn) {
    while (run.wants_sample()) {
        Arena arena(run.count(), def, spawn);
        scenes::Horde horde(arena.world, arena.corners);
        const auto frame = [&] {
            horde.move(arena.world, arena.target);
            arena.world.step(scenes::dt);
        };
        frame();
        run.time(horde_frames, frame);
        expect_horde_moved(run, arena, centers_of(horde));
    }
}

void time_plain_horde(Run& run) {
    const Arena arena(run.count(), {});
    const reference::Grid tiles(arena.world.tiles());
    while (run.wants_sample()) {
        reference::Horde horde(tiles, arena.corners);
        horde.move(arena.target);
        run.time(horde_frames, [&] { horde.move(arena.target); });
        expect_horde_moved(run, arena, horde.centers());
    }
}

/// After each frame of `horde`, one search for so many enemies. scree's time includes sorting them,
/// and the ring search is given its grid.
void time_nearest(Run& run, bool is_reference, std::size_t enemies_a_search) {
    Arena arena(run.count(), {});
    scenes::Horde horde(arena.world, arena.corners);
    reference::EnemyGrid grid{reference::Grid(arena.world.tiles())};
    for (int frame = 0; frame < 30; ++frame) {
        horde.move(arena.world, arena.target);
    }
    while (run.wants_sample()) {
        const std::vector<Vec2> starts = scenes::enemy_places(
            arena.world, arena.area, run.count() / enemies_a_search, arena.random);
        horde.move(arena.world, arena.target);
        const std::vector<Vec2> moved = centers_of(horde);
        const reference::Array<Vec2> centers(moved.begin(), moved.end());
        grid.sort(centers);
        std::size_t found = 0;
        run.time(1, [&] {
            for (const Vec2 from : starts) {
                found += (is_reference ? grid.nearest(centers, from, search_range).has_value()
                                       : arena.world.nearest_body(from, search_range).has_value())
                             ? 1U
                             : 0U;
            }
        });
        expect(found >= starts.size() * 9 / 10, "most searches found an enemy");
        run.report("found", found);
    }
}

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

void add_horde_benchmarks(Suite& suite) {
    constexpr std::size_t count = million / 10;
    const auto add_horde = [&](const Key& key, scree::WorldDef def, Spawn spawn = Spawn::spread) {
        suite.add(key, [=](Run& run) { time_horde(run, def, spawn); });
    };
    suite.add(reference_key("horde", count), time_plain_horde);
    for (const scree::Isa isa : scree::supported_isas()) {
        add_horde(scree_key("horde", count, isa), {.isa = isa});
    }
    add_horde(scree_key("horde_two_threads", count), {.threads = 2});
    add_horde(scree_key("horde_huge", million), {});
    add_horde(scree_key("horde_one_spot", count / 10), {}, Spawn::one_spot);

    const auto add_nearest = [&](std::string_view name, std::size_t enemies_a_search) {
        suite.add(reference_key(name, count),
                  [=](Run& run) { time_nearest(run, true, enemies_a_search); });
        suite.add(scree_key(name, count),
                  [=](Run& run) { time_nearest(run, false, enemies_a_search); });
    };
    add_nearest("nearest", 1);
    add_nearest("nearest_few", 10);

    suite.add(reference_key("shots", count), time_plain_shots);
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key("shots", count, isa),
                  [=](Run& run) { time_shots(run, {.isa = isa}, false); });
    }
    suite.add(scree_key("shots_restless", count), [](Run& run) { time_shots(run, {}, true); });
}

} // namespace bench
