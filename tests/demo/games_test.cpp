#include "play/player.hpp"
#include "play/tools.hpp"
#include "playing.hpp"
#include "stages/streaming.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace demo {
namespace {

/// By user data.
std::map<std::uint64_t, Vec2> item_centers(const scree::World& world) {
    std::vector<scree::ItemId> ids(world.item_count());
    world.read_items(world.extent(), {.ids = ids});
    std::map<std::uint64_t, Vec2> centers;
    for (const scree::ItemId id : ids) {
        centers[world.item(id).value().user_data] = world.item(id).value().center;
    }
    return centers;
}

/// A world with the materials of `endless`, filled with that tile from y = 320 down.
scree::World ground_of(scree::Tile tile) {
    scree::TileMap map({{0, 0}, 80, 40}, {16, 16});
    map.fill({{0, 20}, 80, 20}, tile);
    scree::World world(map);
    set_materials(world);
    return world;
}

TEST(DemoPlainLoop, TakesTheSameItemsAndGivesThemBack) {
    Session session(parse_options({"--scene", "loot", "--items", "2000"}));
    Session twin(parse_options({"--scene", "loot", "--items", "2000"}));
    type(session, "l");
    const std::uint64_t hash = session.world().state_hash();
    play(session, 3);
    play(twin, 3);
    EXPECT_EQ(session.world().state_hash(), hash) << "scree stands still meanwhile";

    type(session, "l");
    const auto plain = item_centers(session.world());
    int alike = 0;
    for (const auto& [name, center] : item_centers(twin.world())) {
        const Vec2 apart = plain.at(name) - center;
        alike += std::hypot(apart.x, apart.y) < 1 ? 1 : 0;
    }
    EXPECT_GT(alike, 1800) << "they differ only where they hit something";
}

TEST(DemoPlainLoop, SurvivesARestartAndKeepsItsTimeThroughAPause) {
    Session session(parse_options({"--scene", "loot", "--items", "2000", "--plain-loop"}));
    type(session, "r");
    play(session, 1);
    session.end_frame({});
    type(session, "p");
    for (int frame = 0; frame < 60; ++frame) {
        session.end_frame({});
    }
    type(session, "l");
    EXPECT_NE(session.report().find("plain took"), std::string::npos);
}

TEST(DemoPlainLoop, KeepsEachSceneGoingThroughManySwaps) {
    for (const char* scene : {"rain", "fountain", "vacuum", "loot"}) {
        for (const int count : {0, 2000}) {
            Session session(parse_options({"--scene", scene, "--items", std::to_string(count)}));
            for (const int steps : {70, 5, 200, 190}) {
                type(session, "l");
                tap(session, Button::dig, {8000, 4000});
                play(session, steps);
                // What `vacuum` has collected waits up to three seconds to return.
                EXPECT_NEAR(reported(session, "items"), count, 0.25 * count) << scene;
            }
        }
    }
}

TEST(DemoEndless, RewindsAcrossScrollsAndThenRepeatsItself) {
    Session session(parse_options({"--scene", "endless"}));
    hold(session, Button::right, 20);
    const std::uint64_t start = session.world().state_hash();
    const auto journey = [&] {
        for (int leg = 0; leg < 20; ++leg) {
            tap(session, Button::up);
            tap(session, Button::dash);
            hold(session, Button::right, 10);
        }
        return session.world().state_hash();
    };
    const std::uint64_t end = journey();
    EXPECT_GT(reported(session, "column"), 2 * Chunk::columns);
    hold(session, Button::rewind, 240);
    EXPECT_EQ(session.world().state_hash(), start);
    EXPECT_EQ(journey(), end);

    hold(session, Button::rewind, 1000);
    EXPECT_EQ(reported(session, "column"), 1);
    hold(session, Button::right, 20);
    type(session, "i");
    hold(session, Button::rewind, 5);
    EXPECT_EQ(session.world().state_hash(), start) << "another World has no history";
}

TEST(DemoEndless, NothingShiversAtTheEndOfHistory) {
    Session session(parse_options({"--scene", "endless", "--size", "320x200"}));
    play(session, 700);
    hold(session, Button::rewind, 800);
    const auto picture = [&](float alpha) {
        Canvas canvas;
        canvas.clear({320, 200});
        session.draw(canvas, alpha);
        return canvas.rasterize().pixels;
    };
    EXPECT_TRUE(picture(0) == picture(1));
}

TEST(DemoEndless, NoBrickIsBuiltInALiquid) {
    scree::TileMap map({{0, 0}, 3, 1}, {16, 16});
    map.set({1, 0}, made_of(Material::water, {}));
    map.set({2, 0}, made_of(Material::lava, {}));
    scree::World world(map);
    set_materials(world);
    Loot loot(world, 0, 1);
    Tools tools(world, loot);
    for (const float x : {8.0F, 24.0F, 40.0F}) {
        Input input{.pointer = {x, 8}};
        input.held.set(Button::build);
        tools.use(world, loot, {}, input);
    }
    map.set({0, 0}, made_of(Material::brick));
    EXPECT_TRUE(world.tiles() == map);
}

TEST(DemoEndless, CratesRideBeltsFloatAndGiveWay) {
    // Where a crate's center is after some seconds on that tile, with the player walking at it.
    const auto end_of = [](scree::Tile tile, bool pushed) {
        scree::World world = ground_of(tile);
        Crates crates;
        crates.add(world, {92, 304});
        Player player(world, {40, 320 - Player::size.y});
        Input input;
        input.held.set(Button::right, pushed);
        for (int step = 0; step < 240; ++step) {
            player.move(world, input);
            crates.move(world);
        }
        return boxes_on(world, crate_layer).at(0).center();
    };
    EXPECT_EQ(end_of(made_of(Material::soil), false), (Vec2{100, 312}));
    EXPECT_GT(end_of(made_of(Material::soil), true).x, 200);
    EXPECT_NEAR(end_of(made_of(Material::right_belt), false).x, 100 + 4 * 70, 3);
    EXPECT_NEAR(end_of(made_of(Material::water, {}), false).y, 320, 2);
}

TEST(DemoEndless, TheScriptGetsPastEveryLandmark) {
    Session session(parse_options({"--scene", "endless"}));
    play(session, 1800);
    EXPECT_GT(reported(session, "column"), 6 * Chunk::columns);
}

TEST(DemoEndless, AChunkComesBackWithItsTilesCratesAndLoot) {
    for (const int way : {-1, 1}) {
        scree::World world(Streaming::empty_map());
        Crates crates;
        Streaming streaming(world, crates, 1);
        world.set_tile({70, 3}, made_of(Material::brick));
        world.add_item({{70 * 16 + 8, 46}});
        const scree::TileMap tiles = world.tiles();
        std::vector<Box> before = boxes_on(world, crate_layer);
        const auto walk = [&](int chunks) {
            for (int left = std::abs(chunks); left > 0; --left) {
                streaming.follow(world, crates, chunks > 0 ? 2000 : 500);
                world.step(1.0F / 60);
                streaming.store_leavers(world);
            }
        };
        walk(7 * way);
        EXPECT_EQ(world.item_count(), 0U);
        walk(-7 * way);
        EXPECT_TRUE(world.tiles() == tiles);
        EXPECT_EQ(item_centers(world).at(0), (Vec2{70 * 16 + 8, 46}));
        EXPECT_TRUE(std::ranges::is_permutation(boxes_on(world, crate_layer), before));
        EXPECT_EQ(streaming.spouts().size(), 5U);
    }
}

TEST(DemoEndless, ThePlayerRidesBeltsSkidsSwimsAndLeapsFromLava) {
    // How far it goes in a second with no key held, on a floor of one material or in a pool of it.
    const auto drift = [](scree::Tile tile, Vec2 velocity) {
        scree::World world = ground_of(tile);
        Player player(world, {100, 320 - Player::size.y});
        player.move(world, {});
        player.launch(velocity);
        const Vec2 start = player.center();
        for (int step = 0; step < 60; ++step) {
            player.move(world, {});
        }
        return player.center() - start;
    };
    EXPECT_NEAR(drift(made_of(Material::right_belt), {}).x, 70, 1);
    EXPECT_LT(drift(made_of(Material::soil), {150, 0}).x, 10);
    EXPECT_GT(drift(made_of(Material::ice), {150, 0}).x, 50);
    EXPECT_NEAR(drift(made_of(Material::water, {}), {}).y, 55, 10);
    EXPECT_LT(drift(made_of(Material::lava, {}), {}).y, 0);
}

} // namespace
} // namespace demo
