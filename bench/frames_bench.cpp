// Whole frames, in which the game steps and then reads every item to draw it, and the read alone.

#include "benchmarks.hpp"
#include "references/huge_pages.hpp"

#include <scenes/scene.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scenes::Scene;
using scenes::SceneType;
using scree::Vec2;
using scree::World;

/// What a renderer needs of each item.
struct Sprites {
    reference::Array<Vec2> centers;
    reference::Array<scree::ItemKindId> kinds;
    std::size_t count = 0;
    float alpha = 1;

    explicit Sprites(std::size_t capacity) : centers(capacity), kinds(capacity) {}
};

using Read = void (*)(const World&, Sprites&);

void read_columns(const World& world, Sprites& sprites) {
    sprites.count = world.read_items(
        world.extent(), {.centers = sprites.centers, .kinds = sprites.kinds}, sprites.alpha);
}

void read_between_steps(const World& world, Sprites& sprites) {
    sprites.alpha = draw_alpha;
    read_columns(world, sprites);
}

void read_batches(const World& world, Sprites& sprites) {
    sprites.count = 0;
    world.for_each_item_batch(world.extent(), [&](const scree::ItemBatch& batch) {
        const std::size_t size = batch.x.size();
        if (sprites.count + size <= sprites.centers.size()) {
            Vec2* const centers = sprites.centers.data() + sprites.count;
            for (std::size_t i = 0; i < size; ++i) {
                centers[i] = {batch.x[i], batch.y[i]};
            }
            std::copy_n(batch.kinds.data(), size, sprites.kinds.data() + sprites.count);
        }
        sprites.count += size;
    });
}

/// The order of a read is unspecified, so this compares sums with what `World::item` says. Between
/// steps, an item is behind that by about its velocity's share of the step.
void expect_true_sprites(const World& world, const Sprites& sprites) {
    std::vector<scree::ItemId> ids(sprites.count);
    world.read_items(world.extent(), {.ids = ids});
    double difference = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const scree::ItemState item = world.item(ids[i]).value();
        const Vec2 center = sprites.centers[i] + item.velocity * ((1 - sprites.alpha) * scenes::dt);
        difference += static_cast<double>(center.x) - static_cast<double>(item.center.x);
        difference += 3 * (static_cast<double>(center.y) - static_cast<double>(item.center.y));
        expect(sprites.kinds[i] == item.kind, "the scene's one kind was read");
    }
    const double tolerance = sprites.alpha == 1 ? 0.01 : 1;
    expect(std::abs(difference) < tolerance * static_cast<double>(ids.size()),
           "the last frame's centers were read");
}

enum class Timed { whole_frame, read_alone };

void time_reading(Run& run, SceneType type, Read read, Timed timed) {
    const int frames = type == SceneType::loot ? loot_frames : rain_frames;
    Sprites sprites(run.count());
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, {.type = type});
        const World& world = scene.world();
        double seconds = 0;
        for (int i = 0; i < frames; ++i) {
            const double step = seconds_of([&] { scene.advance(); });
            seconds += seconds_of([&] { read(world, sprites); });
            seconds += timed == Timed::whole_frame ? step : 0;
            expect(sprites.count == world.item_count(), "every item was read");
        }
        run.add_sample(seconds / frames);
        expect(sprites.count >= run.count() * 98 / 100, "at most a magnet took items");
        expect_true_sprites(world, sprites);
    }
}

void add_reading(Suite& suite, const Key& key, SceneType type, Read read, Timed timed) {
    suite.add(key, [=](Run& run) { time_reading(run, type, read, timed); });
}

} // namespace

void add_frame_benchmarks(Suite& suite) {
    for (const std::size_t count : {million / 10, million}) {
        add_reading(suite, scree_key("loot_frame", count), SceneType::loot, read_columns,
                    Timed::whole_frame);
        add_reading(suite, scree_key("loot_alpha", count), SceneType::loot, read_between_steps,
                    Timed::whole_frame);
        add_reading(suite, scree_key("rain_frame", count), SceneType::rain, read_columns,
                    Timed::whole_frame);
    }
    add_reading(suite, scree_key("read_items", million), SceneType::rain, read_columns,
                Timed::read_alone);
    add_reading(suite, scree_key("read_batches", million), SceneType::loot, read_batches,
                Timed::read_alone);
}

} // namespace bench
