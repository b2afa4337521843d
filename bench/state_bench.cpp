// The size of a world, and the cost of saving it and going back.

#include "benchmarks.hpp"

#include <scenes/horde.hpp>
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

/// The most that the agents of `horde` add to an empty world, between any two of its first frames.
void measure_agent_memory(Run& run) {
    scree::World world(scenes::cave());
    scenes::Random random(1);
    const scree::Vec2 middle = scenes::map_box(world.tiles()).center();
    const std::vector<scree::Box> boxes =
        scenes::free_boxes(world, scenes::horde_area(world.tiles(), middle, run.count()),
                           {&scenes::enemy_size, 1}, run.count(), random);
    std::vector<scree::Vec2> drawn(run.count());
    world.step(scenes::dt);

    const double before = heap_bytes();
    scenes::add_agent_horde(world, boxes, world.add_goal({.center = middle, .path_range = 0}));
    double most = heap_bytes();
    for (int i = 0; i <= rain_frames; ++i) {
        world.step(scenes::dt);
        world.read_bodies(world.extent(), {.centers = drawn});
        most = std::max(most, heap_bytes());
    }
    run.add_sample((most - before) / static_cast<double>(run.count()));
    expect(most > before, "the agents take memory");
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

    /// Digs out a cell of the roof, or puts it back.
    void edit_tile() {
        const scree::Cell cell{5, 0};
        const bool is_open = scene.world().tiles().get(cell).is_empty();
        scene.world().set_tile(cell, is_open ? scree::Tile::solid() : scree::Tile{});
    }

    void play_frame() {
        edit_tile();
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

/// A moment to go back to, as a save or as a snapshot.
class Bookmark {
public:
    explicit Bookmark(bool is_snapshot) : is_snapshot_(is_snapshot) {}

    void take(scree::World& world) {
        is_snapshot_ ? world.take_snapshot(snapshot_) : world.save(bytes_);
    }
    void go_back(scree::World& world) const {
        is_snapshot_ ? world.rewind(snapshot_) : world.restore(bytes_);
    }

private:
    bool is_snapshot_;
    scree::Snapshot snapshot_;
    std::vector<std::byte> bytes_;
};

/// Takes the bookmark, plays a frame that is not timed, goes back, and plays a frame with a tile
/// edit. That one is timed too, since it pays for whatever was left to be rebuilt.
void time_rollback(Run& run, Bookmark bookmark) {
    while (run.wants_sample()) {
        RollbackGame game(run.count());
        scree::World& world = game.scene.world();
        double seconds = 0;
        for (int i = 0; i < rain_frames; ++i) {
            const std::uint64_t hash = world.state_hash();
            seconds += seconds_of([&] { bookmark.take(world); });
            game.edit_tile();
            world.step(scenes::dt);
            seconds += seconds_of([&] { bookmark.go_back(world); });
            expect(world.state_hash() == hash, "the old world came back");
            seconds += seconds_of([&] { game.play_frame(); });
        }
        run.add_sample(seconds / rain_frames);
    }
}

/// A map of 8,400 x 2,400, in which a frame changes one tile.
void time_large_rollback(Run& run, Bookmark bookmark) {
    scree::World world(scenes::cave({.width = 8400, .height = 2400}));
    scenes::Random random(1);
    world.add_items(scenes::rain_items(world.tiles(), run.count(), random));
    world.step(scenes::dt);
    const std::uint64_t hash = world.state_hash();
    bookmark.take(world);
    while (run.wants_sample()) {
        run.time(5, [&] {
            bookmark.take(world);
            world.set_tile(scenes::random_free_cell(world.tiles(), random), scree::Tile::solid());
            world.step(scenes::dt);
            bookmark.go_back(world);
        });
    }
    expect(world.state_hash() == hash, "the old world came back");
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
        suite.add(scree_key("memory_agents", 100'000), measure_agent_memory, Unit::bytes);
        suite.add(scree_key("memory_tiles", 8'400), measure_tile_memory, Unit::bytes);
    }
    suite.add(scree_key("rollback_frame", 10'000), time_rollback_frame);
    for (const bool is_snapshot : {false, true}) {
        suite.add(scree_key(is_snapshot ? "rewind" : "rollback", 10'000),
                  [=](Run& run) { time_rollback(run, Bookmark(is_snapshot)); });
        suite.add(scree_key(is_snapshot ? "rewind_large" : "rollback_large", 100),
                  [=](Run& run) { time_large_rollback(run, Bookmark(is_snapshot)); });
    }
    suite.add(scree_key("save", million), [](Run& run) { time_saving(run, Direction::save); });
    suite.add(scree_key("restore", million),
              [](Run& run) { time_saving(run, Direction::restore); });
}

} // namespace bench
