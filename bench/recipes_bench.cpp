// Ways of using scree that must stay affordable: stacking drops, gusts of wind, and small tiles.

#include "benchmarks.hpp"

#include <scenes/ingredients.hpp>

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

using scenes::dt;
using scree::Vec2;
using scree::World;

/// The recipe of docs/examples/stacks.cpp.
void merge_landings(World& world) {
    for (const scree::ItemHit& hit : world.item_hits()) {
        const std::optional<scree::ItemState> drop = world.item(hit.item);
        if (!drop || hit.normal.y >= 0) {
            continue;
        }
        const scree::Box reach{drop->center - Vec2{12, 4}, {24, 8}};
        std::vector<scree::ItemId> ids(world.read_items(reach, {}));
        world.read_items(reach, {.ids = ids});
        std::ranges::sort(ids);
        for (const scree::ItemId id : ids) {
            const std::optional<scree::ItemState> stack = world.item(id);
            if (stack && id != hit.item && stack->kind == drop->kind && stack->asleep) {
                world.set_item_user_data(id, stack->user_data + drop->user_data);
                world.remove(hit.item);
                break;
            }
        }
    }
}

enum class Part { step, recipe };

/// `rain` whose drops merge where they land. Only one part of each frame is timed.
void time_stacks(Run& run, Part part) {
    const scree::TileMap tiles = scenes::cave(scenes::scaled_cave(run.count(), 100'000));
    while (run.wants_quick_sample()) {
        World world(tiles);
        scenes::Random random(1);
        std::vector<scree::ItemDef> drops =
            scenes::sized_rain(world, {.on_terrain = scree::Impact::report},
                               {&scenes::small_item_size, 1}, run.count(), random);
        for (scree::ItemDef& drop : drops) {
            drop.user_data = 1;
        }
        world.add_items(drops);
        world.step(dt);
        double seconds = 0;
        for (int frame = 0; frame < rain_frames; ++frame) {
            const double step = seconds_of([&] { world.step(dt); });
            const double recipe = seconds_of([&] { merge_landings(world); });
            seconds += part == Part::step ? step : recipe;
        }
        run.add_sample(seconds / rain_frames);

        std::vector<std::uint64_t> sizes(world.item_count());
        world.read_items(world.extent(), {.user_data = sizes});
        expect(std::reduce(sizes.begin(), sizes.end()) == run.count(), "no drop is lost");
        expect(run.count() - sizes.size() >= run.count() / 100, "some drops merged");
        run.report("merged", run.count() - sizes.size());
    }
}

/// The wind of the whole world changes in each frame, and is too weak to move what has settled.
void time_gusts(Run& run) {
    World world(scenes::cave());
    scenes::Random random(1);
    world.add_items(scenes::rain_items(world.tiles(), run.count(), random));
    scenes::settle(world);
    while (run.wants_quick_sample()) {
        run.time(5, [&] {
            world.set_material(0, {.drag = 1, .flow = {random.uniform(-200, 200), 0}});
            world.step(dt);
        });
        expect(world.item_count() == run.count() && world.awake_item_count() == 0, "all sleep on");
    }
}

/// The same walls, with each tile cut into `cuts` by `cuts`.
scree::TileMap finer(const scree::TileMap& coarse, int cuts) {
    const scree::CellRect bounds = coarse.bounds();
    scree::TileMap tiles({{0, 0}, bounds.width * cuts, bounds.height * cuts},
                         coarse.tile_size() / static_cast<float>(cuts));
    for (int row = 0; row < bounds.height; ++row) {
        for (int column = 0; column < bounds.width; ++column) {
            if (const scree::Tile tile = coarse.get({column, row}); !tile.is_empty()) {
                tiles.fill({{column * cuts, row * cuts}, cuts, cuts}, tile);
            }
        }
    }
    return tiles;
}

/// The frames of `walk`, on tiles of 4.
void time_small_tiles(Run& run, bool batched) {
    constexpr int frames = 120;
    const scenes::SceneDef def{.type = scenes::SceneType::walk, .batched = batched};
    const scenes::Scene start = warm_scene(run, def, 0);
    const scenes::Scene end = warm_scene(run, def, 1 + frames);
    const scree::TileMap tiles = finer(start.world().tiles(), 4);
    while (run.wants_quick_sample()) {
        World world(tiles);
        scenes::Actors actors = start.actors();
        for (const scree::BodyId id : actors.bodies()) {
            expect(world.add_body(start.world().body(id).value()) == id, "the ids are the same");
        }
        const auto frame = [&] {
            actors.move(world);
            world.step(dt);
        };
        frame();
        run.time(frames, frame);
        const auto agreed =
            static_cast<std::size_t>(std::ranges::count_if(actors.bodies(), [&](scree::BodyId id) {
                return scree::overlaps(world.body(id).value().box,
                                       end.world().body(id).value().box);
            }));
        expect(agreed >= run.count() * 9 / 10, "the actors end where they do on tiles of 16");
    }
}

} // namespace

void add_recipe_benchmarks(Suite& suite) {
    suite.add(scree_key("stacks_step", 100'000), [](Run& run) { time_stacks(run, Part::step); });
    suite.add(scree_key("stacks", 100'000), [](Run& run) { time_stacks(run, Part::recipe); });
    suite.add(scree_key("gusts", 100'000), time_gusts);
    suite.add(scree_key("walk_small_tiles", 10'000),
              [](Run& run) { time_small_tiles(run, false); });
    suite.add(scree_key("walk_small_tiles_batched", 10'000),
              [](Run& run) { time_small_tiles(run, true); });
}

} // namespace bench
