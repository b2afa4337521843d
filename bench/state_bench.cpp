// The size of a world, and the cost of saving and restoring it.

#include "benchmarks.hpp"

#include <scenes/scene.hpp>

#include <algorithm>
#include <cstdlib>

#ifdef __GLIBC__
#if __GLIBC_PREREQ(2, 33)
#include <malloc.h>
#define SCREE_BENCH_HAS_MALLINFO2
#endif
#endif

namespace bench {
namespace {

using scenes::Scene;
using scenes::SceneType;

/// Spare capacity and the allocator's overhead included. Zero where the allocator does not tell.
double heap_bytes() {
#ifdef SCREE_BENCH_HAS_MALLINFO2
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

/// The most that the scene holds between any two of its first frames.
double scene_bytes(SceneType type, std::size_t count) {
    const double before = heap_bytes();
    Scene scene({.type = type, .count = count});
    double most = heap_bytes();
    for (int i = 0; i <= rain_frames; ++i) {
        scene.advance();
        most = std::max(most, heap_bytes());
    }
    return most - before;
}

void measure_item_memory(Run& run, SceneType type) {
    const double bytes = scene_bytes(type, run.count()) - scene_bytes(type, 0);
    run.add_sample(bytes / static_cast<double>(run.count()));
    expect(bytes > 0, "the items take memory");
}

/// The count is the map's width, and its height is two sevenths of that.
void measure_tile_memory(Run& run) {
    const int width = static_cast<int>(run.count());
    const int height = width * 2 / 7;
    const double before = heap_bytes();
    scree::World world(scenes::cave({.width = width, .height = height}));
    world.add_item({.center = {24, 24}});
    scenes::settle(world);
    run.add_sample((heap_bytes() - before) / (width * height));
    expect(run.samples().back() > 0, "the tiles take memory");
}

/// `rain` with a tenth as many actors as items, which block each other.
struct RollbackGame {
    Scene scene;
    scenes::Actors actors;

    explicit RollbackGame(std::size_t count)
        : scene({.count = count}),
          actors(scene.world(), {.count = count / 10, .block_each_other = true, .seed = 9}) {
        play_frame();
    }

    void play_frame() {
        actors.move(scene.world());
        scene.advance();
    }
};

void time_rollback_frame(Run& run) {
    while (run.wants_sample()) {
        RollbackGame game(run.count());
        run.time(rain_frames, [&] { game.play_frame(); });
        const scree::World& world = game.scene.world();
        expect_landings(run, world.item_count() - world.awake_item_count());
    }
}

/// Saves, plays a frame that is not timed, goes back, and plays the next frame. That one is timed
/// too, since it pays for whatever `restore` left to be rebuilt.
void time_rollback(Run& run) {
    std::vector<std::byte> bytes;
    while (run.wants_sample()) {
        RollbackGame game(run.count());
        scree::World& world = game.scene.world();
        double seconds = 0;
        for (int i = 0; i < rain_frames; ++i) {
            const std::uint64_t hash = world.state_hash();
            seconds += seconds_of([&] { world.save(bytes); });
            world.step(scenes::dt);
            seconds += seconds_of([&] { world.restore(bytes); });
            expect(world.state_hash() == hash, "the saved world came back");
            seconds += seconds_of([&] { game.play_frame(); });
        }
        run.add_sample(seconds / rain_frames);
        run.report("bytes", bytes.size());
    }
}

enum class Direction { save, restore };

void time_saving(Run& run, Direction direction) {
    const Scene scene = warm_scene(run, {}, 1 + rain_frames);
    scree::World copy(scenes::cave());
    std::vector<std::byte> bytes;
    scene.world().save(bytes);
    while (run.wants_sample()) {
        run.time(1, [&] {
            direction == Direction::save ? scene.world().save(bytes) : copy.restore(bytes);
        });
    }
    if (direction == Direction::save) {
        copy.restore(bytes);
    }
    expect(copy.state_hash() == scene.world().state_hash(), "the copy is the same world");
    run.report("bytes", bytes.size());
}

} // namespace

void add_state_benchmarks(Suite& suite) {
    if (heap_bytes() > 0) {
        suite.add(
            scree_key("memory_rain", million),
            [](Run& run) { measure_item_memory(run, SceneType::rain); }, Unit::bytes);
        suite.add(
            scree_key("memory_settled", million),
            [](Run& run) { measure_item_memory(run, SceneType::settled); }, Unit::bytes);
        suite.add(scree_key("memory_tiles", 8'400), measure_tile_memory, Unit::bytes);
    }
    suite.add(scree_key("rollback_frame", 10'000), time_rollback_frame);
    suite.add(scree_key("rollback", 10'000), time_rollback);
    suite.add(scree_key("save", million), [](Run& run) { time_saving(run, Direction::save); });
    suite.add(scree_key("restore", million),
              [](Run& run) { time_saving(run, Direction::restore); });
}

} // namespace bench
