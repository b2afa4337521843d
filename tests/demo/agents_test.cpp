#include "draw/flow_field.hpp"
#include "play/boss.hpp"
#include "play/creatures.hpp"
#include "play/doors.hpp"
#include "play/enemies.hpp"
#include "play/survivor.hpp"
#include "playing.hpp"
#include "stages/rooms.hpp"

#include <gtest/gtest.h>
#include <scenes/cave.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace demo {
namespace {

using scenes::dt;
using scree::Tile;

scree::World open_field() {
    return scree::World(scree::TileMap({{0, 0}, 120, 120}, {16, 16}), {.gravity = {}});
}

std::vector<scree::BodyId> agents_of(const scree::World& world) {
    std::vector<scree::BodyId> ids;
    world.for_each_body(world.extent(), [&](scree::BodyId id) { ids.push_back(id); },
                        {.layers = enemy_layer});
    return ids;
}

std::vector<scree::ItemId> items_on(const scree::World& world, scree::Layers layers) {
    std::vector<scree::ItemId> ids(world.read_items(world.extent(), {}, 1, layers));
    world.read_items(world.extent(), {.ids = ids}, 1, layers);
    return ids;
}

TEST(DemoDungeon, ShotsKillAndGemsRaiseTheLevelWithNobodyInAWallOrADoor) {
    Session session(parse_options({"--scene", "dungeon", "--items", "2000"}));
    play(session, 600);
    EXPECT_GT(reported(session, "kills"), 200);
    EXPECT_GT(reported(session, "collected"), 50);
    EXPECT_GT(reported(session, "level"), 1);
    const std::vector<Box> enemies = boxes_on(session.world(), enemy_layer);
    EXPECT_EQ(enemies.size(), 2000U);
    EXPECT_FALSE(boxes_on(session.world(), door_layer).empty());
    EXPECT_TRUE(std::ranges::all_of(
        enemies, [&](Box box) { return session.world().is_free(box, {.layers = door_layer}); }));
}

TEST(DemoDungeon, ThePointerDigsAndBuildsButLeavesTheBorder) {
    Session session(parse_options({"--scene", "dungeon", "--items", "0"}));
    const scree::TileMap& tiles = session.world().tiles();
    const scree::Cell crossing{72, 48};
    ASSERT_FALSE(tiles.get(crossing).is_empty());
    tap(session, Button::dig, tiles.box_of(crossing).center());
    EXPECT_TRUE(tiles.get(crossing).is_empty());
    tap(session, Button::build, tiles.box_of(crossing).center());
    EXPECT_EQ(tiles.get(crossing), made_of(Material::brick));
    tap(session, Button::dig, {8, 8});
    EXPECT_FALSE(tiles.get({0, 0}).is_empty());
}

TEST(DemoDungeon, BricksCrumbleAndNoneIsLaidBesideThePlayer) {
    Session session(parse_options({"--scene", "dungeon", "--items", "0"}));
    const scree::TileMap& tiles = session.world().tiles();
    const Vec2 player = players(session.world()).at(0).center();
    const scree::TileMap before = tiles;
    tap(session, Button::build, player);
    EXPECT_TRUE(tiles == before);
    const Vec2 wall = player + Vec2{0, 80};
    tap(session, Button::build, wall);
    play(session, 350);
    EXPECT_FALSE(tiles.get(tiles.cell_at(wall)).is_empty());
    play(session, 20);
    EXPECT_TRUE(tiles.get(tiles.cell_at(wall)).is_empty());
}

TEST(DemoDungeon, AWoundKnocksAnEnemyBackUntilOneKillsIt) {
    scree::World world = open_field();
    const Vec2 player{960, 960};
    Enemies enemies(world, player, 1, 1);
    const auto way_out = [&] { return boxes_on(world, enemy_layer).at(0).center() - player; };
    int deaths = 0;
    for (int wound = 0; wound < 30; ++wound) {
        const scree::BodyId body = agents_of(world).at(0);
        const float before = way_out().length();
        if (enemies.wound(world, body, way_out().with_length(200))) {
            ++deaths;
            EXPECT_FALSE(enemies.wound(world, body, {})) << "it dies once";
        } else {
            world.step(0.1F);
            EXPECT_GT(way_out().length(), before + 10);
        }
    }
    EXPECT_GT(deaths, 3);
    EXPECT_LT(deaths, 30);
    EXPECT_EQ(agents_of(world).size(), 1U);
}

TEST(DemoDungeon, EnemiesReachThePlayerFromEveryRoomAndScatter) {
    scree::World world(generate_rooms(1, 50).tiles);
    const Vec2 player = scenes::map_box(world.tiles()).center();
    Enemies enemies(world, player, 50, 1);
    const auto near_player = [&] { return world.read_bodies(box_around(player, {200, 200}), {}); };
    for (int step = 0; step < 1250; ++step) {
        enemies.chase(world, player);
        world.step(1.0F / 30);
    }
    EXPECT_EQ(near_player(), 50U);
    EXPECT_EQ(enemies.wave(), 2U);
    enemies.scatter(world);
    EXPECT_EQ(near_player(), 0U);
    EXPECT_EQ(enemies.wave(), 1U);
    EXPECT_EQ(agents_of(world).size(), 50U);
}

TEST(DemoDungeon, ADoorCatchesAnEnemyAndSparesThePlayer) {
    for (const scree::Layers layer : {enemy_layer, player_layer}) {
        scree::World world = open_field();
        const scree::BodyId body = world.add_body({.box = {{8, 8}, {12, 12}}, .layers = layer});
        Doors doors(std::array{Box{{0, 0}, {96, 32}}});
        std::size_t shut_steps = 0;
        std::vector<scree::BodyId> caught;
        for (int step = 0; step < 610; ++step) {
            std::ranges::copy(doors.update(world), std::back_inserter(caught));
            shut_steps += boxes_on(world, door_layer).size();
        }
        EXPECT_EQ(shut_steps, layer == enemy_layer ? 240U : 0U);
        EXPECT_EQ(caught, std::vector(layer == enemy_layer ? 1 : 0, body));
        EXPECT_TRUE(boxes_on(world, door_layer).empty());
    }
}

TEST(DemoDungeon, WeaponsPierceHomeAndBounce) {
    scree::World world = open_field();
    ItemLooks looks;
    Weapons weapons(world, looks);
    for (const float x : {1100.0F, 1120.0F, 1140.0F, 1160.0F, 1180.0F}) {
        world.add_body({.box = {{x, 860}, {12, 200}}, .layers = enemy_layer});
    }
    std::map<scree::ItemId, int> hits;
    std::set<scree::ItemId> fired_backwards;
    int most_hits = 0;
    int homed = 0;
    int bounced = 0;
    for (int step = 0; step < 150; ++step) {
        weapons.fire(world, {960, 960}, 1);
        for (const scree::ItemId id : items_on(world, scree::all_layers)) {
            if (const scree::ItemState shot = world.item(id).value();
                shot.center == Vec2{960, 960} && shot.velocity.x < 0) {
                fired_backwards.insert(id);
            }
        }
        world.step(dt);
        for (const scree::ItemHit& hit : world.item_hits()) {
            most_hits = std::max(most_hits, ++hits[hit.item]);
            homed += fired_backwards.contains(hit.item) ? 1 : 0;
            const auto after = world.item(hit.item);
            bounced += after && after->velocity.x < 0 ? 1 : 0;
        }
    }
    EXPECT_EQ(most_hits, 4);
    EXPECT_GT(homed, 0);
    EXPECT_GT(bounced, 0);
}

TEST(DemoDungeon, BeingBeatenCostsTheLevelsButADashIsSafe) {
    scree::World world = open_field();
    ItemLooks looks;
    Survivor player(world, looks, {50, 50});
    player.collect(20);
    EXPECT_TRUE(player.survive(0.5F));
    EXPECT_EQ(player.level(), 2);
    EXPECT_FALSE(player.survive(0.6F));
    EXPECT_EQ(player.level(), 1);
    Input input;
    input.press(Button::dash);
    player.play(world, input);
    EXPECT_TRUE(player.survive(2));
}

TEST(DemoDungeon, TheFlowFieldLeadsThroughAGapUntilADoorShutsIt) {
    scree::World world(
        scree::TileMap::from_text("....... ....... ....... .#####. ....... .......", {16, 16}));
    const auto way_from_under_the_wall = [&] {
        return sample_flow_field(world, {.center = {56, 8}}, {{33, 65}, {14, 14}}, 1).at(0);
    };
    EXPECT_EQ(way_from_under_the_wall().center, (Vec2{40, 72}));
    EXPECT_LT(way_from_under_the_wall().direction.x, -0.9F);
    world.add_body(
        {.box = {{0, 48}, {16, 16}}, .type = scree::BodyType::solid, .layers = door_layer});
    world.fill_tiles({{0, 4}, 1, 2}, Tile::solid());
    EXPECT_GT(way_from_under_the_wall().direction.x, 0.9F);
}

TEST(DemoBarrage, EachPatternCurvesAndKeepsAboutTheCountInTheAir) {
    for (std::size_t round = 0; round < Boss::pattern_count; ++round) {
        scree::World world(generate_hall(), {.gravity = {}});
        ItemLooks looks;
        Boss boss(world, looks, {672, 272}, 3000);
        boss.start_round(round);
        for (int step = 0; step < 500; ++step) {
            boss.attack(world, {672, 600});
            world.step(dt);
        }
        const std::vector<scree::ItemId> bullets = items_on(world, bullet_layer);
        EXPECT_NEAR(static_cast<double>(bullets.size()), 3000, 900) << boss.pattern_name();

        std::map<scree::ItemId, Vec2> before;
        for (const scree::ItemId id : bullets) {
            before[id] = world.item(id).value().velocity.with_length(1);
        }
        world.step(0.2F);
        const auto curved = std::ranges::count_if(bullets, [&](scree::ItemId id) {
            const auto bullet = world.item(id);
            return bullet && (bullet->velocity.with_length(1) - before[id]).length() > 0.02F;
        });
        EXPECT_GT(curved, 1500) << boss.pattern_name();
    }
}

TEST(DemoBarrage, DodgingWinsRoundsAndStandingStillLoses) {
    Session session(parse_options({"--scene", "barrage", "--items", "1000"}));
    play(session, 1500);
    EXPECT_GT(reported(session, "round"), 1);
    EXPECT_GT(reported(session, "level"), 1);
    tap(session, Button::left);
    for (int step = 0; step < 6000 && reported(session, "level") > 1; step += 20) {
        play(session, 20);
    }
    EXPECT_EQ(reported(session, "level"), 1);
    EXPECT_EQ(reported(session, "round"), 1);
}

TEST(DemoBarrage, ANovaClearsTheBulletsNearThePlayer) {
    Session session(parse_options({"--scene", "barrage"}));
    hold(session, Button::left, 200);
    const auto bullets_near = [&] {
        const Vec2 player = players(session.world()).at(0).center();
        return session.world().read_items(box_around(player, {200, 200}), {}, 1, bullet_layer);
    };
    for (int step = 0; step < 200 && bullets_near() < 10; ++step) {
        session.step();
    }
    ASSERT_GE(bullets_near(), 10U);
    tap(session, Button::bomb);
    EXPECT_EQ(bullets_near(), 0U);
}

TEST(DemoMine, CreaturesWalkHopAndSwim) {
    // Level ground on the left, and a pond behind a high wall on the right.
    scree::TileMap map({{0, 0}, 80, 30}, {16, 16});
    map.fill(map.bounds(), Tile::solid());
    map.fill({{1, 1}, 38, 28}, {});
    map.fill({{41, 1}, 38, 28}, {});
    map.fill({{41, 24}, 38, 5}, made_of(Material::water, {}));
    scree::World world(map);
    set_materials(world);
    Creatures creatures(world, {40, 450}, 60, 1);
    const std::vector<scree::BodyId> ids = agents_of(world);
    ASSERT_EQ(ids.size(), 60U);

    std::set<scree::BodyId> walked;
    std::set<scree::BodyId> hopped;
    std::set<scree::BodyId> swam;
    for (int step = 0; step < 300; ++step) {
        creatures.update(world, {40, 450});
        world.step(dt);
        for (const scree::BodyId id : ids) {
            const scree::AgentState state = world.agent(id).value();
            const bool moves = step > 200 && std::abs(state.velocity.x) > 20;
            const bool mid_field = state.center.x > 120 && state.center.x < 520;
            if (moves && mid_field) {
                (state.on_floor ? walked : hopped).insert(id);
            } else if (moves && state.center.x > 656 && !state.on_floor) {
                swam.insert(id);
            }
        }
    }
    std::erase_if(walked, [&](scree::BodyId id) { return hopped.contains(id); });
    EXPECT_GT(walked.size(), 4U);
    EXPECT_GT(hopped.size(), 2U);
    EXPECT_GT(swam.size(), 15U);

    const std::size_t removed = remove_creatures(world, {300, 450}, 200).size();
    EXPECT_GT(removed, 0U);
    EXPECT_EQ(agents_of(world).size(), 60 - removed);
    for (int step = 0; step < 50; ++step) {
        creatures.update(world, {40, 450});
    }
    EXPECT_EQ(agents_of(world).size(), 60U);
}

TEST(DemoMine, APondKeepsItsBedAndBanks) {
    Site site{scree::TileMap({{0, 0}, 9, 6}, {16, 16})};
    site.tiles.fill({{0, 3}, 9, 3}, made_of(Material::soil));
    site.tiles.set({6, 3}, made_of(Material::water, {}));
    Session session(parse_options({"--items", "0"}), site);
    for (const scree::Cell cell : {scree::Cell{5, 3}, {7, 3}, {6, 4}, {6, 5}}) {
        tap(session, Button::dig, site.tiles.box_of(cell).center());
        EXPECT_EQ(session.world().tiles().get(cell).is_empty(), cell.row == 5);
    }
}

TEST(DemoScenes, HordeAndCrowdCountAgents) {
    for (const char* scene : {"horde", "crowd"}) {
        Session session(parse_options({"--scene", scene, "--items", "1000"}));
        play(session, 5);
        EXPECT_EQ(agents_of(session.world()).size(), 1000U) << scene;
        type(session, "+");
        EXPECT_EQ(agents_of(session.world()).size(), 2000U) << scene;
    }
}

} // namespace
} // namespace demo
