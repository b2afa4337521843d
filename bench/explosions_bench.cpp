// Ordinary things whose cost can explode, each beside the case that it should cost about as much
// as.

#include "benchmarks.hpp"

#include <scenes/horde.hpp>
#include <scenes/ingredients.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scenes::dt;
using scenes::Horde;
using scenes::Random;
using scree::BodyId;
using scree::Box;
using scree::Vec2;
using scree::World;

constexpr scree::Layers player_layer = 1;
constexpr Box lift_deck{{512, 1024}, {640, 16}};

World empty_world() {
    return World(scree::TileMap({{0, 0}, 256, 256}, {16, 16}));
}

/// Enemies as dense as those of `horde`, around the middle of the map.
std::vector<Box> enemies_around_middle(const World& world, std::size_t count) {
    Random random(1);
    const Box area =
        scenes::horde_area(world.tiles(), scenes::map_box(world.tiles()).center(), count);
    return scenes::free_boxes(world, area, {&scenes::enemy_size, 1}, count, random);
}

/// A default actor in the middle of the map. Returns its center.
Vec2 add_still_player(World& world) {
    const Vec2 middle = scenes::map_box(world.tiles()).center();
    world.add_body({.box = {middle - Vec2{7, 7}, {14, 14}}, .layers = player_layer});
    return middle;
}

/// Frames of a horde that has had four seconds to close in on the player.
void time_converged(Run& run, scree::Layers collides_with) {
    World world = empty_world();
    const Vec2 player = add_still_player(world);
    Horde horde(world, enemies_around_middle(world, run.count()), collides_with);
    const auto frame = [&] {
        horde.move(world, player);
        world.step(dt);
    };
    for (int i = 0; i < 240; ++i) {
        frame();
    }
    while (run.wants_quick_sample()) {
        run.time(20, frame);
    }
    constexpr scree::Filter enemies{.layers = scenes::enemy_layer};
    expect(world.nearest_body(player, 9, enemies).has_value(), "the enemies reached the player");
    expect(world.is_free({player - Vec2{6, 6}, {12, 12}}, enemies) == (collides_with != 0),
           "the player stops only the enemies that collide with it");
}

enum class Search { nearest, ray };

/// Each enemy in turn moves, and then looks for the player. They spread as far at any count.
void time_move_and_search(Run& run, Search search) {
    constexpr scree::Filter filter{.layers = player_layer};
    while (run.wants_quick_sample()) {
        World world = empty_world();
        const Vec2 player = add_still_player(world);
        const std::vector<Box> boxes = enemies_around_middle(world, 10'000);
        const Horde horde(world, std::span(boxes).first(run.count()), 0);
        std::size_t found = 0;
        const auto frame = [&] {
            for (const BodyId id : horde.bodies()) {
                const Vec2 eye = world.move_body(id, {1, 0}).box.center();
                const bool sees = search == Search::nearest
                                      ? world.nearest_body(eye, 2'000, filter).has_value()
                                      : world.cast_ray(eye, player - eye, filter).has_value();
                found += sees ? 1U : 0U;
            }
            world.step(dt);
        };
        frame();
        run.time(4, frame);
        expect(found == 5 * run.count(), "every enemy found the player");
    }
}

/// Bodies that touch, and together fill `lift_deck`.
std::vector<BodyId> add_lift(World& world, std::size_t parts) {
    std::vector<BodyId> lift;
    Box part{lift_deck.position, {lift_deck.size.x / static_cast<float>(parts), lift_deck.size.y}};
    for (; lift.size() < parts; part.position.x += part.size.x) {
        lift.push_back(world.add_body({.box = part, .type = scree::BodyType::solid}));
    }
    return lift;
}

/// A random place for a box that stands on `lift_deck`.
Box box_on_lift(Vec2 size, Random& random) {
    return {lift_deck.position + Vec2{random.uniform(0, lift_deck.size.x - size.x), -size.y}, size};
}

/// Returns the last one.
scree::ItemId add_sleepers_on_lift(World& world, std::size_t count) {
    Random random(1);
    scree::ItemId last;
    for (std::size_t i = 0; i < count; ++i) {
        last = world.add_item({.center = box_on_lift(scenes::small_item_size, random).center()});
    }
    scenes::settle(world);
    return last;
}

void expect_carried(Vec2 from, Vec2 to, Vec2 way) {
    const Vec2 slip = to - from - way;
    expect(std::hypot(slip.x, slip.y) < 0.1F, "the lift carried its load");
}

/// Times a lift that rises to the right for `frames`, and then sinks back for half as many.
template <std::invocable Where>
void time_lift_ride(Run& run, World& world, std::span<const BodyId> lift, int frames, Where rider) {
    constexpr Vec2 motion{1, -0.5F};
    const Vec2 start = rider();
    int frame = 0;
    run.time(frames + frames / 2, [&] {
        for (const BodyId part : lift) {
            world.move_body(part, frame < frames ? motion : -motion);
        }
        world.step(dt);
        ++frame;
    });
    expect_carried(start, rider(), motion * static_cast<float>(frames) / 2);
}

void time_sleepers_on_lift(Run& run, std::size_t parts) {
    while (run.wants_quick_sample()) {
        World world = empty_world();
        const std::vector<BodyId> lift = add_lift(world, parts);
        const scree::ItemId rider = add_sleepers_on_lift(world, run.count());
        time_lift_ride(run, world, lift, 20, [&] { return world.item(rider).value().center; });
        expect(world.item_count() == run.count(), "no rider is lost");
    }
}

void time_actors_on_lift(Run& run) {
    while (run.wants_quick_sample()) {
        World world = empty_world();
        const std::vector<BodyId> lift = add_lift(world, 1);
        Random random(1);
        BodyId rider;
        for (std::size_t i = 0; i < run.count(); ++i) {
            rider = world.add_body({.box = box_on_lift(scenes::enemy_size, random),
                                    .layers = scenes::actor_layer,
                                    .collides_with = ~scenes::actor_layer});
        }
        world.step(dt);
        time_lift_ride(run, world, lift, 2, [&] { return world.body(rider).value().box.position; });
    }
}

/// The count is of the lift's moves in one frame. It zigzags, so that no two moves make one.
void time_many_lift_moves(Run& run) {
    while (run.wants_quick_sample()) {
        World world = empty_world();
        const BodyId lift = add_lift(world, 1).front();
        const scree::ItemId rider = add_sleepers_on_lift(world, 1);
        const Vec2 start = world.item(rider).value().center;
        run.time(1, [&] {
            for (std::size_t i = 0; i < run.count(); ++i) {
                world.move_body(lift, {1.0F / 64, i % 2 == 0 ? -0.25F : 0.25F});
            }
            world.step(dt);
        });
        expect_carried(start, world.item(rider).value().center,
                       {static_cast<float>(run.count()) / 64, 0});
    }
}

/// A hundred enemies, spread evenly among the count's. With `had_all`, the others once lived too.
void time_survivors(Run& run, bool had_all) {
    World world(scenes::cave());
    const std::vector<Box> boxes = enemies_around_middle(world, run.count());
    const auto survives = [&](std::size_t index) { return index % (run.count() / 100) == 0; };
    std::vector<BodyId> ids;
    std::vector<BodyId> doomed;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (had_all || survives(i)) {
            (survives(i) ? ids : doomed)
                .push_back(world.add_body({.box = boxes[i],
                                           .layers = scenes::enemy_layer,
                                           .collides_with = 0,
                                           .footing = scree::Footing::none}));
        }
    }
    std::vector<Vec2> motions(ids.size(), {1, 0});
    scree::Snapshot snapshot;
    const auto frame = [&] {
        world.separate_bodies(scenes::enemy_layer, scenes::max_push);
        world.move_bodies(ids, motions);
        world.step(dt);
        world.take_snapshot(snapshot);
        std::ranges::fill(motions, -motions.front());
    };
    frame();
    for (const BodyId id : doomed) {
        world.remove(id);
    }
    frame();
    while (run.wants_quick_sample()) {
        run.time(50, frame);
    }
    std::size_t left = 0;
    world.for_each_body(world.extent(), [&](BodyId) { ++left; });
    expect(left == 100, "a hundred are left");
}

} // namespace

void add_explosion_benchmarks(Suite& suite) {
    suite.add(scree_key("converged", 1'000), [](Run& run) { time_converged(run, player_layer); });
    suite.add(scree_key("converged_no_mask", 1'000), [](Run& run) { time_converged(run, 0); });
    for (const std::size_t count : {1'000U, 10'000U}) {
        suite.add(scree_key("move_and_nearest", count),
                  [](Run& run) { time_move_and_search(run, Search::nearest); });
        suite.add(scree_key("move_and_ray", count),
                  [](Run& run) { time_move_and_search(run, Search::ray); });
        suite.add(scree_key("lift_actors", count), time_actors_on_lift);
        suite.add(scree_key("lift_moves", count), time_many_lift_moves);
    }
    suite.add(scree_key("lift_of_one", 10'000), [](Run& run) { time_sleepers_on_lift(run, 1); });
    suite.add(scree_key("lift_of_ten", 10'000), [](Run& run) { time_sleepers_on_lift(run, 10); });
    suite.add(scree_key("survivors", 100'000), [](Run& run) { time_survivors(run, true); });
    suite.add(scree_key("survivors_alone", 100'000), [](Run& run) { time_survivors(run, false); });
}

} // namespace bench
