// Items that bounce, slide and ride, and rain among solids and blasts.

#include "benchmarks.hpp"
#include "item_checks.hpp"
#include "references/references.hpp"

#include <scenes/scene.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scenes::Scene;
using scenes::SceneType;
using scree::ItemState;
using scree::Vec2;
using scree::World;

template <class Items, class Test> std::size_t count_of(const Items& items, Test test) {
    return static_cast<std::size_t>(std::ranges::count_if(items, test));
}

/// The surface that an item lies on.
std::optional<scree::CastHit> floor_under(const World& world, const ItemState& item) {
    // A little smaller than the item, whose center was rounded when it was read.
    constexpr Vec2 size{3.9F, 3.9F};
    return world.cast_box({item.center - size / 2, size}, {0, 0.25F});
}

/// Without a bounce nothing rises after half a second.
void expect_bounces(Run& run, std::size_t rising) {
    expect(rising >= run.count() / 20, "some of the loot is on its way up from a bounce");
    run.report("rising", rising);
}

void time_loot(Run& run, scree::Isa isa) {
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, {.type = SceneType::loot, .isa = isa});
        time_frames(run, scene, loot_frames);
        expect_bounces(run, count_of(items_of(scene.world()),
                                     [](const ItemState& item) { return item.velocity.y < 0; }));
        run.report("awake", scene.world().awake_item_count());
    }
}

/// If it is `drawn`, each frame also finds the centers between the last two steps.
void time_loot_reference(Run& run, bool drawn) {
    const Scene scene = warm_scene(run, {.type = SceneType::loot});
    const reference::Grid grid(scene.world().tiles());
    std::vector<reference::Item> start;
    for (const ItemState& item : items_of(scene.world())) {
        start.push_back({item.center.x, item.center.y, item.velocity.x, item.velocity.y});
    }
    const Vec2 far_corner = scenes::map_box(scene.world().tiles()).size;
    while (run.wants_sample()) {
        reference::Array<reference::Item> items(start.begin(), start.end());
        reference::Array<Vec2> previous(drawn ? items.size() : 0);
        reference::Array<Vec2> centers = previous;
        run.time(loot_frames, [&] {
            reference::step_loot(items, grid, previous);
            if (drawn) {
                reference::interpolate(items, previous, draw_alpha, centers);
            }
        });
        expect(!drawn || std::abs(centers.back().y - items.back().y) < 11, "the loot was drawn");
        expect_bounces(run,
                       count_of(items, [](const reference::Item& item) { return item.vy < 0; }));
        const std::size_t in_cave = count_of(items, [&](const reference::Item& item) {
            return item.x > 0 && item.x < far_corner.x && item.y < far_corner.y;
        });
        expect(in_cave == run.count(), "the walls hold the loot");
    }
}

void expect_sliding(Run& run, const World& world, const std::string& when) {
    std::size_t sliding = 0;
    std::size_t on_slopes = 0;
    for (const ItemState& item : items_of(world)) {
        const std::optional<scree::CastHit> floor = floor_under(world, item);
        if (floor && !item.asleep && item.velocity.x != 0) {
            ++sliding;
            on_slopes += floor->normal.x != 0 ? 1U : 0U;
        }
    }
    run.report("sliding_" + when, sliding);
    run.report("on_slopes_" + when, on_slopes);
    expect(sliding >= run.count() * 2 / 3, "most items slide");
    expect(on_slopes >= run.count() / 2, "most items are on slopes");
}

void time_hills(Run& run) {
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, {.type = SceneType::hills}, 60);
        expect_sliding(run, scene.world(), "before");
        time_frames(run, scene, 30);
        expect_sliding(run, scene.world(), "after");
    }
}

/// The timed frames include a turn: the platform goes down for 20 of them, and up for 10.
void time_riders(Run& run) {
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, {.type = SceneType::riders}, 40);
        const World& world = scene.world();
        const auto deck = [&] { return world.body(scene.platform()).value().box.position; };
        const Vec2 deck_before = deck();
        const std::vector<ItemState> before = items_of(world);
        expect(time_frames(run, scene, 30) == 0, "no rider is lost");

        const Vec2 carried = deck() - deck_before;
        const std::vector<ItemState> after = items_of(world);
        expect(carried.x > 8 && carried.y > 4, "the platform moved");
        for (std::size_t i = 0; i < after.size(); ++i) {
            const Vec2 slip = after[i].center - before[i].center - carried;
            expect(std::hypot(slip.x, slip.y) < 0.01F, "every item went with the platform");
        }
    }
}

void time_rain_solids(Run& run) {
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, {.solids = 5'000});
        time_frames(run, scene, rain_frames);
        const World& world = scene.world();
        const std::size_t on_solids = count_of(items_of(world), [&](const ItemState& item) {
            return item.asleep && floor_under(world, item).value_or(scree::CastHit{}).body;
        });
        expect(on_solids >= run.count() / 200, "some of the rain landed on the solids");
        run.report("on_solids", on_solids);
    }
}

void time_rain_blasts(Run& run) {
    while (run.wants_sample()) {
        Scene scene = warm_scene(run, {.blasts = 100});
        time_frames(run, scene, rain_frames);
        const std::size_t blown = count_of(items_of(scene.world()), [](const ItemState& item) {
            return !item.chasing && std::abs(item.velocity.x) > 201;
        });
        expect(blown >= run.count() / 20, "some items fly faster sideways than any rain");
        run.report("blown", blown);
    }
}

} // namespace

void add_contact_benchmarks(Suite& suite) {
    for (const std::size_t count : {million / 10, million}) {
        suite.add(reference_key("loot", count), [](Run& run) { time_loot_reference(run, false); });
        suite.add(reference_key("loot_alpha", count),
                  [](Run& run) { time_loot_reference(run, true); });
    }
    suite.add(scree_key("loot", million / 10), [](Run& run) { time_loot(run, widest_isa()); });
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key("loot", million, isa), [=](Run& run) { time_loot(run, isa); });
    }
    suite.add(scree_key("hills", million / 10), time_hills);
    suite.add(scree_key("riders", million / 10), time_riders);
    suite.add(scree_key("rain_solids", million / 10), time_rain_solids);
    suite.add(scree_key("rain_blasts", million / 10), time_rain_blasts);
}

} // namespace bench
