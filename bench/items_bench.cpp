// The scenes of items, beside the reference loop.

#include "benchmarks.hpp"
#include "item_checks.hpp"
#include "references/references.hpp"

#include <scenes/scene.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scenes::Scene;
using scenes::SceneDef;
using scenes::SceneType;
using scree::Vec2;

/// Long enough to include work that is done only now and then.
constexpr int steady_frames = 120;

bool is_steady(SceneType type) {
    return type == SceneType::settled || type == SceneType::fountain;
}

double distance(Vec2 a, Vec2 b) {
    return static_cast<double>(std::hypot(a.x - b.x, a.y - b.y));
}

double mean_distance_to_player(const Scene& scene) {
    double sum = 0;
    const scree::World& world = scene.world();
    world.for_each_item_batch(scenes::map_box(world.tiles()), [&](const scree::ItemBatch& batch) {
        for (std::size_t i = 0; i < batch.x.size(); ++i) {
            sum += distance({batch.x[i], batch.y[i]}, scene.player().center);
        }
    });
    return sum / static_cast<double>(world.item_count());
}

/// Half a second at the chase speed is 300, less a little for the items that arrive.
void expect_chase(double mean_approach) {
    expect(mean_approach > 250, "the items came closer to the player");
}

void time_rain(Run& run, const SceneDef& def) {
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, def);
        run.report("collected", time_frames(run, scene, rain_frames));
        expect_landings(run, scene.world().item_count() - scene.world().awake_item_count());
    }
}

void time_vacuum(Run& run, const SceneDef& def) {
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, def);
        const double before = mean_distance_to_player(scene);
        run.report("collected", time_frames(run, scene, rain_frames));
        expect(scene.world().awake_item_count() == scene.world().item_count(), "all items chase");
        expect_chase(before - mean_distance_to_player(scene));
    }
}

void time_settled(Run& run, const SceneDef& def) {
    Scene scene = warm_scene(run, def, steady_frames);
    std::size_t collected = 0;
    while (run.wants_sample()) {
        collected += time_frames(run, scene, steady_frames);
        expect(scene.world().awake_item_count() <= run.count() / 100, "the items sleep");
    }
    collected /= run.samples().size();
    expect(collected >= run.count() / 10'000, "the magnet collects as it walks");
    run.report("collected", collected);
}

void time_fountain(Run& run, const SceneDef& def) {
    Scene scene = warm_scene(run, def, steady_frames);
    while (run.wants_sample()) {
        const std::size_t ended = time_frames(run, scene, steady_frames);
        const std::size_t airborne = scene.world().awake_item_count();
        expect(ended >= run.count() / 10, "the sparks expire");
        expect(airborne >= run.count() / 22, "about a twentieth as many fly as sleep");
        run.report("ended", ended);
        run.report("airborne", airborne);
    }
}

/// A scene's items at its first timed frame, and what the game does in each frame from there.
struct Recording {
    struct Frame {
        scree::MagnetDef player;
        std::vector<reference::Item> spawned;
    };

    std::vector<reference::Item> items;
    std::size_t first_spark = 0;
    std::vector<Frame> frames;
};

Recording record(Scene& scene) {
    Recording recording;
    for (const scree::ItemState& item : items_of(scene.world())) {
        recording.items.push_back({item.center.x, item.center.y, item.velocity.x, item.velocity.y});
        recording.first_spark += item.user_data < scene.def().count ? 1U : 0U;
    }
    recording.frames.resize(is_steady(scene.def().type) ? steady_frames : rain_frames);
    for (Recording::Frame& frame : recording.frames) {
        scene.advance();
        frame.player = scene.player();
        for (const scree::ItemDef& spark : scene.spawned()) {
            frame.spawned.push_back(
                {spark.center.x, spark.center.y, spark.velocity.x, spark.velocity.y});
        }
    }
    return recording;
}

void check_reference(Run& run, SceneType type, const Recording& start,
                     std::span<const reference::Item> items) {
    if (type == SceneType::vacuum) {
        const Vec2 player = start.frames.back().player.center;
        double approach = 0;
        for (std::size_t i = 0; i < items.size(); ++i) {
            approach += distance({start.items[i].x, start.items[i].y}, player) -
                        distance({items[i].x, items[i].y}, player);
        }
        expect_chase(approach / static_cast<double>(items.size()));
        return;
    }
    const auto at_rest = static_cast<std::size_t>(std::count_if(
        items.begin(), items.end(), [](const reference::Item& item) { return item.vy == 0; }));
    expect_landings(run, at_rest);
    expect(!is_steady(type) || at_rest >= run.count() * 9 / 10, "the items stay on their floors");
}

void time_reference(Run& run, const SceneDef& def) {
    Scene scene = warm_scene(run, def, is_steady(def.type) ? steady_frames : 1);
    const reference::Grid grid(scene.world().tiles());
    const Recording start = record(scene);
    while (run.wants_sample()) {
        reference::Array<reference::Item> items(start.items.begin(), start.items.end());
        auto frame = start.frames.begin();
        std::size_t oldest_spark = start.first_spark;
        run.time(static_cast<int>(start.frames.size()), [&] {
            // A new spark takes the place of the oldest, so expiry costs the reference nothing.
            for (const reference::Item& spark : frame->spawned) {
                items[oldest_spark] = spark;
                oldest_spark =
                    oldest_spark + 1 < items.size() ? oldest_spark + 1 : start.first_spark;
            }
            reference::step_items(items, grid, frame->player);
            ++frame;
        });
        check_reference(run, def.type, start, items);
    }
}

void time_streaming(Run& run) {
    while (run.wants_sample()) {
        reference::Array<float> x(run.count(), 0);
        reference::Array<float> y = x;
        reference::Array<float> vy = x;
        const reference::Array<float> vx(run.count(), scenes::walk_speed);
        run.time(rain_frames, [&] { reference::stream(x, y, vx, vy); });
        expect(x.back() > 99 && y.back() > 122, "the last item flew for half a second");
    }
}

using SceneBenchmark = void (*)(Run&, const SceneDef&);

void add_scene(Suite& suite, const Key& key, SceneBenchmark benchmark, const SceneDef& def) {
    suite.add(key, [=](Run& run) { benchmark(run, def); });
}

void add_rain(Suite& suite, std::size_t count) {
    const std::string_view name = rain_name(count);
    add_scene(suite, reference_key(name, count), time_reference, {});
    for (const scree::Isa isa : scree::supported_isas()) {
        add_scene(suite, scree_key(name, count, isa), time_rain, {.isa = isa});
    }
    suite.add({name, "streaming", count}, time_streaming);
    if (count <= million) {
        add_scene(suite, scree_key("rain_two_threads", count), time_rain, {.threads = 2});
    }
    if (count == million) {
        add_scene(suite, scree_key("rain_eight_threads", count), time_rain, {.threads = 8});
        add_scene(suite, scree_key("rain_slopes", count), time_rain, {.sloped = true});
        add_scene(suite, scree_key("rain_kinds", count), time_rain, {.kinds = 16});
        add_scene(suite, scree_key("rain_magnets", count), time_rain, {.small_magnets = 1000});
        add_scene(suite, scree_key("rain_tiles_of_24", count), time_rain, {.tile_size = 24});
    }
}

void add_with_reference(Suite& suite, SceneType type, SceneBenchmark benchmark) {
    const std::string_view name = scenes::scene_name(type);
    add_scene(suite, reference_key(name, million), time_reference, {.type = type});
    add_scene(suite, scree_key(name, million), benchmark, {.type = type});
}

} // namespace

void add_item_benchmarks(Suite& suite) {
    for (const std::size_t count : rain_counts) {
        add_rain(suite, count);
    }
    add_with_reference(suite, SceneType::settled, time_settled);
    add_with_reference(suite, SceneType::fountain, time_fountain);
    add_with_reference(suite, SceneType::vacuum, time_vacuum);
}

} // namespace bench
