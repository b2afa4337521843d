#include "play/player.hpp"
#include "playing.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <scenes/cave.hpp>

namespace demo {
namespace {

using scree::Tile;
using testing::HasSubstr;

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

TEST(DemoControls, InstructionSetAndThreadsKeepTheWorldAndItsFuture) {
    for (const char* scene :
         {"mine", "rain", "barrage", "platforms", "loot", "dungeon", "endless"}) {
        const Options options = parse_options({"--scene", scene, "--items", "300"});
        Session steady(options);
        Session changed(options);
        for (const char* keys : {"i", "t", "it"}) {
            play(steady, 25);
            play(changed, 25);
            type(changed, keys);
            EXPECT_EQ(changed.world().state_hash(), steady.world().state_hash()) << scene;
        }
    }
    Session session(parse_options({"--scene", "methods"}));
    type(session, "it");
    EXPECT_EQ(session.world().isa(), scree::Isa::scalar);
    EXPECT_THAT(session.report(), HasSubstr("threads: 2\n"));
}

TEST(DemoControls, CountChangesInPlay) {
    Session session(parse_options({"--items", "1500"}), room());
    tap(session, Button::dig, {168, 152});
    const std::size_t before = session.world().item_count();
    type(session, "++");
    EXPECT_EQ(session.world().item_count(), before + 3500);
    type(session, "-----");
    EXPECT_NEAR(static_cast<double>(session.world().item_count()), 1000, 10);
    EXPECT_TRUE(session.world().tiles().get({10, 9}).is_empty());

    type(session, "8--");
    EXPECT_EQ(session.world().item_count(), 50'000U);
}

TEST(DemoControls, SingleStepPausesAndRestartRepeats) {
    Session session(parse_options({"--scene", "platforms"}));
    type(session, "nnn");
    EXPECT_TRUE(session.paused());
    EXPECT_EQ(session.steps(), 3U);
    const std::uint64_t hash = session.world().state_hash();
    type(session, "Rnnnp");
    EXPECT_EQ(session.world().state_hash(), hash);
    EXPECT_FALSE(session.paused());
}

TEST(DemoControls, FlagsReadAsTheyAreTyped) {
    const Options options = parse_options({"--seed", "010", "--steps=5", "--steps", "7", "--level",
                                           "a b.csv", "--csv-empty", "-1", "--size=640x480"});
    EXPECT_EQ(options.seed, 10U);
    EXPECT_EQ(options.steps, 7U);
    EXPECT_EQ(options.level.file, "a b.csv");
    EXPECT_EQ(options.level.csv_empty, -1);
    EXPECT_EQ(options.size.height, 480U);
    EXPECT_FALSE(options.items);
    EXPECT_EQ(parse_options({"--items", "0"}).items, 0U);
    EXPECT_EQ(parse_options({"--seed", "18446744073709551615"}).seed, UINT64_MAX);
}

TEST(DemoControls, ZoomsOutToTheWholeMap) {
    Session session(parse_options({"--items", "0"}));
    session.control({.wheel = -100});
    const Box map = scenes::map_box(session.world().tiles());
    EXPECT_EQ(scree::intersection(session.camera(1).area(), map), map);
    EXPECT_LT(session.camera(1).area().size.x, 1.2F * map.size.x);
}

TEST(DemoControls, AClickInATinyWindowIsHarmless) {
    for (const SceneEntry& scene : all_scenes) {
        Session session(parse_options({"--scene", std::string(scene.name), "--items", "10"}));
        Canvas canvas;
        canvas.clear({2000, 30});
        session.draw(canvas, 1);
        Controls controls;
        controls.pressed.set(Button::dig);
        controls.pressed.set(Button::bomb);
        session.control(controls);
        EXPECT_NO_THROW(session.step()) << scene.name;
    }
}

TEST(DemoControls, AMapSeenFromAboveIsCenteredInATallWindow) {
    const Session session(parse_options({"--scene", "barrage", "--size", "800x1200"}));
    EXPECT_EQ(session.camera(1).center, scenes::map_box(session.world().tiles()).center());
}

TEST(DemoMine, ABlockBurstsIntoLootThatThePlayerCollects) {
    Session session(parse_options({"--items", "0"}), room());
    tap(session, Button::dig, {72, 152});
    EXPECT_TRUE(session.world().tiles().get({4, 9}).is_empty());
    EXPECT_EQ(session.world().item_count(), 9U);
    play(session, 90);
    EXPECT_THAT(session.report(), HasSubstr("collected: 9\n"));
}

TEST(DemoMine, BuildsOnlyInFreeCellsOfTheMap) {
    Session session(parse_options({"--items", "0"}), room());
    tap(session, Button::build, players(session.world()).at(0).center());
    tap(session, Button::build, {-8, 40});
    EXPECT_EQ(session.world().tiles(), room().tiles);
    tap(session, Button::build, {168, 40});
    EXPECT_EQ(session.world().tiles().get({10, 2}).shape(), Tile::Shape::solid);
}

TEST(DemoMine, ABombLeavesACrater) {
    Session session(parse_options({"--items", "0"}), room());
    tap(session, Button::bomb, {140, 140});
    play(session, 50);
    EXPECT_EQ(session.world().tiles(), room().tiles);
    play(session, 15);
    EXPECT_TRUE(session.world().tiles().get({10, 10}).is_empty());
    EXPECT_GT(session.world().awake_item_count(), 100U);
}

TEST(DemoMethods, TheSameInputEndsInThreePlaces) {
    Session session(parse_options({"--scene", "methods"}));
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
    const auto has_points = [](const char* items, Size size) {
        Session session(parse_options({"--scene", "platforms", "--items", items}));
        Canvas canvas;
        canvas.clear(size);
        session.draw(canvas, 1);
        return !canvas.points().pixels.empty();
    };
    EXPECT_FALSE(has_points("2000", {1280, 720}));
    EXPECT_TRUE(has_points("100", {320, 200}));
    EXPECT_TRUE(has_points("100000", {1280, 720}));
}

TEST(DemoDrawing, PointsAndStampsStayInsideTheImage) {
    Canvas canvas;
    canvas.clear({4, 4});
    const std::array<Vec2, 5> corners{{{1.5F, 0.5F}, {-0.5F, 2}, {3, 2}, {0, 3}, {1e30F, -1e30F}}};
    plot(
        canvas.point_layer(), 2, corners.size(), [&](std::size_t index) { return corners[index]; },
        [](std::size_t) { return palette::gold; });
    const std::array<std::pair<char, Color>, 1> inks{{{'r', palette::ruby}}};
    const Image picture = sprite(std::array<std::string_view, 2>{"rr", "r."}, inks, 2);
    canvas.stamp(picture, {-1, 2});
    canvas.stamp(picture, {3, 3});
    std::string seen;
    for (const Color pixel : canvas.points().pixels) {
        seen += pixel == palette::gold ? 'g' : pixel == palette::ruby ? 'r' : '.';
    }
    EXPECT_EQ(seen, ".gg."
                    ".gg."
                    "r..."
                    "...r");
}

TEST(DemoDrawing, WritesNumbers) {
    EXPECT_EQ(with_commas(999), "999");
    EXPECT_EQ(with_commas(1'234'567), "1,234,567");
    EXPECT_EQ(milliseconds(0.046F), "0.05 ms");
    EXPECT_EQ(milliseconds(11.999F), "12.00 ms");
}

} // namespace
} // namespace demo
