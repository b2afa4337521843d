// The scenes of actors and `walk` as agents, beside their plain code, and the two scenes that
// strain the broad phase.

#include "benchmarks.hpp"
#include "references/references.hpp"

#include <scenes/scene.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scenes::Scene;
using scenes::SceneType;
using scree::Vec2;

int timed_frames(SceneType type) {
    return type == SceneType::dash ? 30 : 120;
}

std::vector<Vec2> positions_of(const scree::World& world, std::span<const scree::BodyId> ids) {
    std::vector<Vec2> positions;
    positions.reserve(ids.size());
    for (const scree::BodyId id : ids) {
        positions.push_back(world.body(id).value().box.position);
    }
    return positions;
}

std::vector<Vec2> positions_of(const Scene& scene) {
    return positions_of(scene.world(), scene.actors().bodies());
}

std::size_t count_apart(std::span<const Vec2> a, std::span<const Vec2> b, float distance) {
    std::size_t apart = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        apart += std::hypot(a[i].x - b[i].x, a[i].y - b[i].y) > distance ? 1U : 0U;
    }
    return apart;
}

void expect_all_free(const scree::World& world, std::span<const scree::BodyId> actors) {
    for (const scree::BodyId id : actors) {
        const scree::BodyDef body = world.body(id).value();
        expect(world.is_free(body.box, {.layers = body.collides_with, .ignore = id}),
               "no actor is inside what stops it");
    }
}

std::size_t count_on_slopes(const Scene& scene) {
    const scree::World& world = scene.world();
    return static_cast<std::size_t>(
        std::ranges::count_if(scene.actors().bodies(), [&](scree::BodyId id) {
            const std::optional<scree::CastHit> floor =
                world.cast_box(world.body(id).value().box, {0, 0.25F}, {.layers = 0});
            return floor && floor->normal.x != 0;
        }));
}

/// Where the timed frames leave the actors when each has a `move_body` of its own.
std::vector<Vec2> unbatched_ends(const Run& run, scenes::SceneDef def) {
    def.batched = false;
    return positions_of(warm_scene(run, def, 1 + timed_frames(def.type)));
}

void time_actors(Run& run, const scenes::SceneDef& def) {
    const std::vector<Vec2> ends = def.batched ? unbatched_ends(run, def) : std::vector<Vec2>{};
    // An actor that stops at its first hit gets no further once it has landed.
    const std::size_t moving_tenths = def.move_options.response == scree::Response::stop ? 8 : 9;
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, def);
        const std::vector<Vec2> start = positions_of(scene);
        run.time(timed_frames(def.type), [&] { scene.advance(); });
        const std::size_t moved = count_apart(start, positions_of(scene), 16);
        expect(moved >= run.count() * moving_tenths / 10, "the actors moved");
        expect(scene.standing_count() >= run.count() / 50, "some actors stand on floors");
        expect_all_free(scene.world(), scene.actors().bodies());
        expect(!def.batched || positions_of(scene) == ends, "a batch ends where single moves do");
        expect(!def.on_hills || count_on_slopes(scene) >= run.count() / 2, "most are on slopes");
        run.report("moved", moved);
        run.report("standing", scene.standing_count());
    }
}

void time_walking_agents(Run& run) {
    constexpr scenes::SceneDef def{.type = SceneType::walk};
    const Scene actors = warm_scene(run, def, 1 + timed_frames(def.type));
    std::vector<Vec2> drawn(run.count());
    while (run.wants_sample()) {
        scree::World world(actors.world().tiles(), {.gravity = {0, scenes::gravity}});
        const std::vector<scree::BodyId> ids =
            scenes::add_walking_agents(world, run.count(), def.seed + 1);
        const auto frame = [&] {
            world.step(scenes::dt);
            expect(world.read_bodies(world.extent(), {.centers = drawn}) == ids.size(),
                   "every agent was read");
        };
        frame();
        run.time(timed_frames(def.type), frame);
        const std::size_t agreed =
            run.count() - count_apart(positions_of(world, ids), positions_of(actors), 16);
        expect(agreed >= run.count() * 3 / 4, "most agents end where the actors do");
        for (const Vec2 corner : positions_of(world, ids)) {
            expect(world.is_free({corner, scenes::actor_size}, {.layers = 0}),
                   "no agent is in a wall");
        }
        run.report("agreed", agreed);
    }
}

void time_plain_walk(Run& run) {
    constexpr scenes::SceneDef def{.type = SceneType::walk};
    Scene scene = warm_scene(run, def);
    const reference::Grid grid(scene.world().tiles());
    const std::vector<Vec2> corners = positions_of(scene);
    scene.advance();
    reference::Array<reference::Item> start;
    for (const Vec2 motion : scene.actors().motions()) {
        const Vec2 corner = corners[start.size()];
        const Vec2 velocity = motion / scenes::dt - Vec2{0, scenes::gravity * scenes::dt};
        start.push_back({corner.x, corner.y, velocity.x, velocity.y});
    }
    const std::vector<Vec2> our_ends = unbatched_ends(run, def);
    while (run.wants_sample()) {
        reference::Array<reference::Item> walkers = start;
        run.time(timed_frames(def.type), [&] { reference::step_walkers(walkers, grid); });
        std::vector<Vec2> ends(walkers.size());
        std::ranges::transform(walkers, ends.begin(), [](const reference::Item& walker) {
            return Vec2{walker.x, walker.y};
        });
        const std::size_t agreed = run.count() - count_apart(ends, our_ends, 16);
        expect(agreed >= run.count() * 3 / 4, "most walkers end where scree's do");
        run.report("agreed", agreed);
    }
}

/// The reference is given scree's own moves, each from where scree's actor stood. Left to itself it
/// would cut corners, leave the cave, and find nothing to hit.
void time_reference_sweep(Run& run) {
    constexpr scenes::SceneDef def{.type = SceneType::dash};
    Scene scene = warm_scene(run, def);
    const reference::Grid grid(scene.world().tiles());
    const int frames = timed_frames(def.type);
    const std::vector<Vec2> start = positions_of(scene);
    reference::Array<Vec2> positions(start.begin(), start.end());
    reference::Array<Vec2> motions;
    for (int i = 0; i < frames; ++i) {
        scene.advance();
        const std::vector<Vec2> next = positions_of(scene);
        positions.insert(positions.end(), next.begin(), next.end());
        motions.insert(motions.end(), scene.actors().motions().begin(),
                       scene.actors().motions().end());
    }

    reference::Sweep sweep;
    reference::Array<Vec2> ends(run.count());
    while (run.wants_sample()) {
        std::size_t move = 0;
        run.time(frames, [&] {
            for (Vec2& end : ends) {
                end = sweep.move({positions[move], scenes::actor_size}, motions[move], grid);
                ++move;
            }
        });
        const std::size_t agreed = run.count() - count_apart(ends, positions_of(scene), 0.01F);
        expect(agreed >= run.count() * 3 / 4, "most moves end where scree's do");
        run.report("agreed", agreed);
    }
}

/// A solid as large as the cave rises into a crowd from below.
void time_huge_solid(Run& run) {
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, {.type = SceneType::crowd});
        scree::World& world = scene.world();
        const Vec2 size = scenes::map_box(world.tiles()).size;
        const scree::BodyId solid =
            world.add_body({.box = {{0, size.y}, size}, .type = scree::BodyType::solid});
        std::size_t crushes = 0;
        run.time_worst(60, [&] {
            world.move_body(solid, {0, -8});
            scene.advance();
            crushes += world.body_events().size();
        });
        expect(crushes > 0, "the solid trapped some actors");
        run.report("crushes", crushes);
    }
}

/// Actors that block each other are added in one place, and walk off in both directions.
void time_one_spot(Run& run) {
    while (run.wants_sample()) {
        scree::World world(scree::TileMap({{0, 0}, 64, 64}, {16, 16}));
        const scree::Box spot{{512, 512}, scenes::actor_size};
        std::vector<scree::BodyId> actors;
        std::size_t moved = 0;
        run.time_worst(3, [&] {
            while (actors.size() < run.count()) {
                actors.push_back(world.add_body({.box = spot}));
            }
            moved = 0;
            Vec2 motion{scenes::walk_speed * scenes::dt, 1};
            for (const scree::BodyId id : actors) {
                moved += world.move_body(id, motion).box.position != spot.position ? 1U : 0U;
                motion.x = -motion.x;
            }
            world.step(scenes::dt);
        });
        expect(moved > 0, "some actors left the spot");
        run.report("moved", moved);
    }
}

/// Adds it through `move_body` as `name`, and through `move_bodies` as `name_batched`.
void add_walk(Suite& suite, const std::string& name, scenes::SceneDef def) {
    def.type = SceneType::walk;
    for (const bool batched : {false, true}) {
        def.batched = batched;
        suite.add(
            scree_key(batched ? name + "_batched" : name, 10'000, def.isa.value_or(widest_isa())),
            [=](Run& run) { time_actors(run, def); });
    }
}

} // namespace

void add_actor_benchmarks(Suite& suite) {
    suite.add(reference_key("walk", 10'000), time_plain_walk);
    for (const scree::Isa isa : scree::supported_isas()) {
        add_walk(suite, "walk", {.isa = isa});
    }
    suite.add(scree_key("agents_walk", 10'000), time_walking_agents);
    constexpr scree::MoveOptions assists{.floor_snap = 4, .step_up = 4, .corner_nudge = 4};
    add_walk(suite, "walk_assisted", {.move_options = assists});
    add_walk(suite, "walk_hills", {.on_hills = true, .move_options = assists});
    add_walk(suite, "walk_stop", {.move_options = {.response = scree::Response::stop}});

    suite.add(reference_key("dash", 10'000), time_reference_sweep);
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key("dash", 10'000, isa),
                  [=](Run& run) { time_actors(run, {.type = SceneType::dash, .isa = isa}); });
    }
    for (const std::size_t count : {1'000U, 10'000U, 100'000U}) {
        suite.add(scree_key("crowd", count),
                  [](Run& run) { time_actors(run, {.type = SceneType::crowd}); });
    }
    suite.add(scree_key("huge_solid", 10'000), time_huge_solid);
    suite.add(scree_key("one_spot", 1'000), time_one_spot);
    suite.add(scree_key("one_spot", 10'000), time_one_spot);
}

} // namespace bench
