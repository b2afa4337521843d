#include "play/player.hpp"
#include "session.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <scenes/cave.hpp>

namespace demo {
namespace {

using scree::Tile;
using testing::HasSubstr;

Options flags(std::initializer_list<std::string_view> words) {
    return parse_options({words.begin(), words.size()});
}

Site site_of(std::string_view text) {
    return {scree::TileMap::from_text(text, {16, 16})};
}

/// A closed room of 18 by 8 tiles, with a floor three tiles thick.
Site room() {
    Site site{scree::TileMap({{0, 0}, 20, 12}, {16, 16})};
    site.tiles.fill(site.tiles.bounds(), Tile::solid());
    site.tiles.fill({{1, 1}, 18, 8}, {});
    return site;
}

void play(Session& session, int steps) {
    for (int step = 0; step < steps; ++step) {
        session.step();
    }
}

void type(Session& session, const char* keys) {
    session.control({.typed = keys});
}

/// Pressed and released between two steps.
void tap(Session& session, Button button, Vec2 pointer = {}) {
    Controls controls{.pointer = session.camera(1).to_screen(pointer)};
    controls.pressed.set(button);
    session.control(controls);
    session.step();
}

std::vector<Box> players(const scree::World& world) {
    std::vector<Box> boxes;
    world.for_each_body({{-1000, -1000}, {8000, 8000}},
                        [&](scree::BodyId id) { boxes.push_back(world.body(id).value().box); },
                        {.layers = player_layer});
    return boxes;
}

TEST(DemoControls, InstructionSetAndThreadsKeepTheWorldAndItsFuture) {
    for (const std::string_view scene : {"mine", "rain", "crowd", "platforms"}) {
        const Options options = flags({"--scene", scene, "--items", "300"});
        Session steady(options);
        Session changed(options);
        for (const char* keys : {"i", "t", "it"}) {
            play(steady, 25);
            play(changed, 25);
            type(changed, keys);
            EXPECT_EQ(changed.world().state_hash(), steady.world().state_hash()) << scene;
        }
    }
    Session session(flags({"--scene", "methods"}));
    type(session, "it");
    EXPECT_EQ(session.world().isa(), scree::Isa::scalar);
    EXPECT_THAT(session.report(), HasSubstr("threads: 2\n"));
}

TEST(DemoControls, CountChangesInPlay) {
    Session session(flags({"--items", "1500"}), room());
    tap(session, Button::dig, {168, 152});
    const std::size_t before = session.world().item_count();
    type(session, "++");
    EXPECT_EQ(session.world().item_count(), before + 3500);
    type(session, "-----");
    EXPECT_NEAR(static_cast<double>(session.world().item_count()), 1000, 10);
    EXPECT_TRUE(session.world().tiles().get({10, 9}).is_empty());

    type(session, "2--");
    EXPECT_EQ(session.world().item_count(), 50'000U);
}

TEST(DemoControls, SingleStepPausesAndRestartRepeats) {
    Session session(flags({"--scene", "platforms"}));
    type(session, "nnn");
    EXPECT_TRUE(session.paused());
    EXPECT_EQ(session.steps(), 3U);
    const std::uint64_t hash = session.world().state_hash();
    type(session, "Rnnnp");
    EXPECT_EQ(session.world().state_hash(), hash);
    EXPECT_FALSE(session.paused());
}

TEST(DemoControls, ZoomsOutToTheWholeMap) {
    Session session(flags({"--items", "0"}));
    session.control({.wheel = -100});
    const Box map = scenes::map_box(session.world().tiles());
    EXPECT_EQ(scree::intersection(session.camera(1).area(), map), map);
    EXPECT_LT(session.camera(1).area().size.x, 1.2F * map.size.x);
}

TEST(DemoMine, ABlockBurstsIntoLootThatThePlayerCollects) {
    Session session(flags({"--items", "0"}), room());
    tap(session, Button::dig, {72, 152});
    EXPECT_TRUE(session.world().tiles().get({4, 9}).is_empty());
    EXPECT_EQ(session.world().item_count(), 9U);
    play(session, 90);
    EXPECT_THAT(session.report(), HasSubstr("collected: 9\n"));
}

TEST(DemoMine, BuildsOnlyInFreeCellsOfTheMap) {
    Session session(flags({"--items", "0"}), room());
    tap(session, Button::build, players(session.world()).at(0).center());
    tap(session, Button::build, {-8, 40});
    EXPECT_EQ(session.world().tiles(), room().tiles);
    tap(session, Button::build, {168, 40});
    EXPECT_EQ(session.world().tiles().get({10, 2}).shape(), Tile::Shape::solid);
}

TEST(DemoMine, ABombLeavesACrater) {
    Session session(flags({"--items", "0"}), room());
    tap(session, Button::bomb, {140, 140});
    play(session, 50);
    EXPECT_EQ(session.world().tiles(), room().tiles);
    play(session, 15);
    EXPECT_TRUE(session.world().tiles().get({10, 10}).is_empty());
    EXPECT_GT(session.world().awake_item_count(), 100U);
}

TEST(DemoMethods, TheSameInputEndsInThreePlaces) {
    Session session(flags({"--scene", "methods"}));
    play(session, 200);
    const std::vector<Box> boxes = players(session.world());
    ASSERT_EQ(boxes.size(), 3U);
    constexpr float thin_wall = 464;
    constexpr float thick_wall = 528;
    EXPECT_GT(boxes[0].position.x, thin_wall);
    EXPECT_LT(boxes[0].position.x + boxes[0].size.x, thick_wall - 4);
    EXPECT_GT(boxes[1].position.x, thick_wall);
    EXPECT_EQ(boxes[2].position.x + boxes[2].size.x, thin_wall);
}

TEST(DemoStart, IsFreeAndOnAFloorWhereThereIsOne) {
    const auto start = [](std::string_view text, std::optional<Vec2> wish = {}) {
        return find_start(scree::World(site_of(text).tiles), Player::size, wish);
    };
    EXPECT_EQ(start("....... ....... ....... ....###"), (Vec2{66, 33}));
    EXPECT_EQ(start("##### ###.# #####"), (Vec2{50, 17}));
    EXPECT_EQ(start("##### #.### #####"), (Vec2{18, 17}));
    EXPECT_EQ(start("#### ####"), (Vec2{32, -15}));
    EXPECT_EQ(start("..... ..... #####", Vec2{60, 10}), (Vec2{54, 2.5F}));
    EXPECT_EQ(start("..... ##### #####", Vec2{56, 20}), (Vec2{50, 1}));
}

TEST(DemoStart, RisesAboveWhatWasBuiltOnIt) {
    scree::World world(room().tiles);
    Player player(world, {34, 129});
    world.set_tile({2, 8}, Tile::solid());
    player.respawn(world);
    EXPECT_EQ(players(world).at(0).position, (Vec2{34, 113}));
}

TEST(DemoDrawing, InterpolatesBodiesButNotTeleports) {
    scree::World world(room().tiles);
    const scree::BodyId body = world.add_body({.box = {{20, 20}, {8, 8}}});
    BodyHistory history;
    history.record(world, {.screen = {{0, 0}, {640, 480}}});
    world.move_body(body, {8, 4});
    EXPECT_EQ(history.blend(world, body, 0.25F).position, (Vec2{22, 21}));
    world.set_body(body, {.box = {{200, 20}, {8, 8}}});
    EXPECT_EQ(history.blend(world, body, 0.25F).position, (Vec2{200, 20}));
}

TEST(DemoDrawing, ItemsBecomePointsWhenFarOrMany) {
    const auto has_points = [](std::string_view items, float wheel) {
        Session session(flags({"--items", items}));
        session.control({.wheel = wheel});
        Canvas canvas;
        canvas.clear({1280, 720});
        session.draw(canvas, 1);
        return !canvas.points().pixels.empty();
    };
    EXPECT_FALSE(has_points("20000", 0));
    EXPECT_TRUE(has_points("100", -100));
    EXPECT_TRUE(has_points("100000", -6));
}

TEST(DemoDrawing, WritesNumbers) {
    EXPECT_EQ(with_commas(999), "999");
    EXPECT_EQ(with_commas(1'234'567), "1,234,567");
    EXPECT_EQ(milliseconds(0.046), "0.05 ms");
    EXPECT_EQ(milliseconds(11.999), "12.00 ms");
}

} // namespace
} // namespace demo
