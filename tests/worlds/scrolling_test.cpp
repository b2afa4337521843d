// `scroll`, and `set_tiles`, which fills the cells that it brings.

#include "support/checks.hpp"

#include <algorithm>

namespace scree::test {
namespace {

bool holds(CellRect cells, Cell cell) {
    const Cell at = cell - cells.first;
    return at.column >= 0 && at.column < cells.width && at.row >= 0 && at.row < cells.height;
}

void for_each_cell(CellRect cells, const std::function<void(Cell)>& visit) {
    for (int index = 0; index < cells.width * cells.height; ++index) {
        visit(cells.first + Cell{index % cells.width, index / cells.width});
    }
}

std::vector<Tile> random_tiles(Random& random, CellRect cells) {
    std::vector<Tile> tiles;
    for_each_cell(cells, [&](Cell) {
        const Tile shape = random.among({Tile{}, Tile{}, Tile::solid(), random_tile(random)});
        tiles.push_back(shape.with_tag(static_cast<std::uint8_t>(random.below(4))));
    });
    return tiles;
}

TEST(Scrolling, AndSettingTilesGiveTheWorldThatOneWouldBuildAnew) {
    Random random(seed(1));
    for (const CellRect bounds : {CellRect{{-30, 5}, 150, 21}, CellRect{{3, -9}, 13, 70}}) {
        const auto build = [](const TileMap& map) {
            World world(map);
            world.set_material(1, {.blocks = 2});
            world.set_material(2, {.destroys = true});
            return world;
        };
        TileMap model(bounds, {16, 12});
        World world = build(model);
        for (int turn = 0; turn < 60; ++turn) {
            const Cell from{random.below(bounds.width), random.below(bounds.height)};
            const CellRect cells{bounds.first + from, 1 + random.below(bounds.width - from.column),
                                 1 + random.below(bounds.height - from.row)};
            const std::vector<Tile> tiles = random_tiles(random, cells);
            world.set_tiles(cells, tiles);
            for_each_cell(
                cells, [&, next = tiles.begin()](Cell cell) mutable { model.set(cell, *next++); });

            const Cell by{random.among({0, 1, -3, 8, -64, 65, 200}),
                          random.among({0, 0, -1, 8, 11})};
            world.scroll(by);
            const TileMap before = model;
            for_each_cell(bounds, [&](Cell cell) { model.set(cell, before.get(cell - by)); });

            World anew = build(model);
            ASSERT_TRUE(world.tiles() == model) << turn;
            ASSERT_EQ(world.state_hash(), anew.state_hash()) << turn;
            const Box map = box_of(model, bounds);
            for (int cast = 0; cast < 40; ++cast) {
                const Box box{random.between(map.position, map.position + map.size), {5, 5}};
                const Vec2 motion = random.within(300);
                ASSERT_EQ(world.cast_box(box, motion, {.own_layers = 1}),
                          anew.cast_box(box, motion, {.own_layers = 1}));
            }
        }
    }
}

/// A closed room in the middle of a larger map, with all that a world can hold.
class Room {
public:
    explicit Room(Vec2 tile) : world(make_map(tile), {.gravity = {0, 60 * tile.y}}), tile_(tile) {
        world.set_material(1, {.density = 1, .drag = 2});
        world.set_material(2, {.surface_speed = 3 * tile.x});
        for (const float density : {0.5F, 2.0F}) {
            kinds_.push_back(world.add_item_kind({.size = tile / 4,
                                                  .bounce = 0.3F,
                                                  .friction = density / 2,
                                                  .lifetime = 3,
                                                  .pickup_delay = 0.2F,
                                                  .density = density}));
        }
        lift_ = world.add_body({{at({110, 40}), at({12, 1})}, BodyType::solid});
        world.add_body(
            {.box = {at({112, 30}), at({3, 25})}, .type = BodyType::sensor, .swept = true});
        actor_ = world.add_body({{at({116, 38}), at({0.8F, 1.7F})}});
        world.add_magnet({at({130, 45}), 6 * tile.x, tile.x / 3, 4 * tile.x});
        const GoalId goal = world.add_goal({at({120, 57}), 60 * tile.x});
        for (const Footing footing : {Footing::none, Footing::down, Footing::up}) {
            const AgentKindId kind = world.add_agent_kind({.size = tile * 0.75F,
                                                           .footing = footing,
                                                           .speed = 6 * tile.x,
                                                           .acceleration = 40 * tile.x,
                                                           .jump_speed = 15 * tile.y});
            for (int i = 0; i < 12; ++i) {
                agents.push_back(
                    world.add_agent({.center = at(random_.between({110, 32}, {130, 39})),
                                     .kind = kind,
                                     .goal = i % 3 == 0 ? GoalId{} : goal,
                                     .heading = {1, 0}}));
            }
        }
    }

    /// All of a frame but its step. Its calls take places, so the room must be where it began.
    void spawn() {
        for (int i = 0; i < 3; ++i) {
            ids.push_back(world.add_item({at(random_.between({102, 32}, {136, 50})),
                                          at(random_.within(9)), random_.among(kinds_)}));
        }
        world.set_tile({102 + random_.below(34), 46}, random_.among({Tile{}, Tile::solid()}));
    }

    /// These take only distances.
    void move(int frame_number) {
        const float way = frame_number / 30 % 2 == 0 ? 1 : -1;
        world.move_body(lift_, at({0.11F * way, 0.03F * way}));
        world.move_body(actor_, at({-0.23F * way, 0.2F}));
    }

    World world;
    std::vector<ItemId> ids;
    std::vector<BodyId> agents;

private:
    [[nodiscard]] Vec2 at(Vec2 tiles) const { return {tiles.x * tile_.x, tiles.y * tile_.y}; }

    static TileMap make_map(Vec2 tile) {
        TileMap map({{0, 0}, 240, 90}, tile);
        map.fill({{100, 55}, 20, 4}, Tile{}.with_tag(1));
        map.fill({{120, 55}, 12, 1}, Tile::solid().with_tag(2));
        map.set({135, 58}, Tile::floor(0, 1));
        wall_in(map, {{100, 28}, 40, 32});
        return map;
    }

    Vec2 tile_;
    Random random_{seed(1)};
    std::vector<ItemKindId> kinds_;
    BodyId lift_;
    BodyId actor_;
};

TEST(Scrolling, AtAnyPointOfAFrameChangesNoBitOfTheFuture) {
    Random random(seed(2));
    for (const Vec2 tile : {Vec2{16, 16}, Vec2{0.1F, 0.13F}}) {
        Room still(tile);
        Room moving(tile);
        std::size_t events = 0;
        for (int number = 0; number < 300; ++number) {
            Cell offset;
            const auto scroll_to = [&](Cell to) {
                moving.world.scroll(to - offset);
                offset = to;
            };
            const auto anywhere = [&] {
                return Cell{random.below(200) - 100, random.below(56) - 28};
            };
            still.spawn();
            still.move(number);
            still.world.step(frame);
            moving.spawn();
            scroll_to(anywhere());
            moving.move(number);
            scroll_to(anywhere());
            moving.world.step(frame);
            scroll_to({});

            ASSERT_TRUE(std::ranges::equal(moving.world.body_events(), still.world.body_events()));
            ASSERT_TRUE(std::ranges::equal(moving.world.item_events(), still.world.item_events(),
                                           {}, &ItemEvent::item, &ItemEvent::item));
            events += still.world.item_events().size();
            for (const ItemId id : still.ids) {
                ASSERT_EQ(moving.world.item(id), still.world.item(id)) << "frame " << number;
            }
            for (const BodyId id : still.agents) {
                ASSERT_EQ(moving.world.agent(id), still.world.agent(id)) << "frame " << number;
            }
        }
        EXPECT_GT(events, 300U);
        EXPECT_LT(still.world.awake_item_count(), still.world.item_count());
    }
}

TEST(Scrolling, AMillionTilesOnAWorldPlaysAsItDidAtTheStart) {
    Random random(seed(3));
    const CellRect strip{{64, 0}, 64, 12};
    std::vector<Tile> chunk = random_tiles(random, strip);
    std::fill_n(chunk.begin(), 64 * 6, Tile{});
    const auto build = [&] {
        World world(TileMap({{0, 0}, 128, 12}, {0.3F, 0.3F}), {.gravity = {0, 18}});
        world.set_material(1, {.friction = 0, .density = 3});
        world.set_tiles({{0, 0}, 64, 12}, chunk);
        world.set_tiles(strip, chunk);
        world.add_item_kind({.size = {0.1F, 0.1F}, .bounce = 0.5F, .friction = 0.5F});
        return world;
    };
    World fresh = build();
    World far = build();
    const BodyDef def{{{9.71F, 0.13F}, {0.2F, 0.5F}}};
    const BodyId player = fresh.add_body(def);
    far.add_body(def);
    const float chunk_width = far.tiles().box_of({64, 0}).position.x;
    for (int scrolled = 0; scrolled < 1'000'000; scrolled += 64) {
        far.move_body(player, {chunk_width, 0});
        far.scroll({-64, 0});
        far.set_tiles(strip, chunk);
        far.step(frame);
        fresh.step(frame);
    }
    ASSERT_EQ(far.body(player), fresh.body(player));
    for (int number = 0; number < 200; ++number) {
        const ItemDef item{random.between({5, 0}, {30, 1}), random.within(4),
                           ItemKindId::from_bits(1)};
        const Vec2 motion{random.between(-0.1F, 0.2F), 0.05F};
        for (World* world : {&far, &fresh}) {
            world->add_item(item);
            world->move_body(player, motion);
            world->step(frame);
        }
        ASSERT_EQ(far.state_hash(), fresh.state_hash()) << number;
    }
}

TEST(Scrolling, EndsTheItemsThatLeaveWhereTheyAreAndKeepsTheRest) {
    Random random(seed(4));
    World world = field();
    const MagnetId magnet =
        world.add_magnet({.center = {330, 300}, .pull_range = 150, .speed = 5, .collects = false});
    std::vector<ItemId> ids(400);
    std::ranges::generate(ids, [&] {
        return world.add_item({random.between({5, 5}, {1019, 490})});
    });
    run(world, 30);
    std::vector<ItemState> before(ids.size());
    std::ranges::transform(ids, before.begin(), [&](ItemId id) { return world.item(id).value(); });

    world.scroll({-20, 0});
    EXPECT_EQ(world.magnet(magnet).value().center, (Vec2{10, 300}));
    std::vector<ItemEvent> expected;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        ItemState moved = before[i];
        moved.center.x -= 320;
        if (holds(world.tiles().bounds(), world.tiles().cell_at(moved.center))) {
            EXPECT_EQ(world.item(ids[i]), moved);
        } else {
            EXPECT_FALSE(world.item(ids[i]));
            expected.push_back({ItemEvent::Type::left_map, ids[i], {}, 0, moved.center});
        }
    }
    ASSERT_GT(expected.size(), 80U);
    World restored = field();
    restored.restore(saved(world));
    EXPECT_EQ(run(world, 1, 0), expected);
    EXPECT_EQ(run(restored, 1, 0), expected);
}

TEST(Scrolling, KeepsAWallInTheFirstColumnSolidAtAnyDistance) {
    for (int width = 40; width < 48; ++width) {
        for (int by = 1; by < 20; ++by) {
            World world(TileMap({{0, 0}, width, 4}, {16, 16}));
            world.fill_tiles({{0, 0}, 1, 4}, Tile::solid());
            world.scroll({by, 0});
            const float wall = static_cast<float>(by) * 16;
            for (int cells = 1; cells < 8; ++cells) {
                const float reach = static_cast<float>(cells) * 16;
                ASSERT_FALSE(world.is_free({{wall - reach, 20}, {reach + 1, 8}}))
                    << width << " wide, by " << by;
            }
        }
    }
}

TEST(Scrolling, JudgesARiderByWhereItsPlatformHasGone) {
    for (const int earlier_moves : {0, 1}) {
        World world = field();
        const BodyId inbound = world.add_body({{{30, 200}, {40, 8}}, BodyType::solid});
        const BodyId outbound = world.add_body({{{180, 300}, {40, 8}}, BodyType::solid});
        const ItemId stays = world.add_item({{50, 198}});
        const ItemId leaves = world.add_item({{200, 298}});
        run(world, 5);
        for (int move = 0; move < earlier_moves; ++move) {
            world.move_body(inbound, {0, 1});
            world.move_body(inbound, {0, -1});
            world.step(frame);
        }
        world.move_body(inbound, {200, 0});
        world.move_body(outbound, {-100, 0});
        world.scroll({-8, 0});
        EXPECT_EQ(run(world, 1),
                  (std::vector<ItemEvent>{{ItemEvent::Type::left_map, leaves, {}, 0, {-28, 298}}}));
        EXPECT_EQ(world.item(stays).value().center, (Vec2{122, 198}));
    }
}

TEST(Scrolling, WakesASleeperWhoseFloorLeaves) {
    World world = field();
    const ItemId id = world.add_item({{100, field_floor - 2}});
    run(world, 5);
    world.scroll({0, 1});
    EXPECT_EQ(world.item(id), (ItemState{.center = {100, field_floor + 14}}));
}

TEST(Scrolling, RefusesToTakeABodyOrAMagnetOutOfTheWorld) {
    World world = field();
    const BodyId body = world.add_body({{{-9000, 0}, {8, 8}}});
    world.add_magnet({.center = {0, 9000}});
    const std::uint64_t hash = world.state_hash();
    EXPECT_TRUE(throws_naming([&] { world.scroll({-15900, 0}); }, {"scroll", "body"}));
    EXPECT_TRUE(throws_naming([&] { world.scroll({0, 15900}); }, {"scroll", "magnet"}));
    EXPECT_TRUE(throws_naming(
        [&] {
            world.scroll({std::numeric_limits<int>::min(), 0});
        },
        {"16000"}));
    EXPECT_EQ(world.state_hash(), hash);
    world.scroll({15900, 0});
    EXPECT_EQ(world.body(body).value().box.position.x, 15900 * 16 - 9000);
}

TEST(SettingTiles, WakesOnlyWhatTheChangedCellsHeld) {
    World world = field();
    const ItemId over_hole = world.add_item({{24, field_floor - 2}});
    world.add_item({{40, field_floor - 2}});
    run(world, 5);
    world.set_tiles({{0, 31}, 4, 1}, std::vector{Tile::solid(), Tile{}, Tile::solid(), Tile{}});
    EXPECT_EQ(world.awake_item_count(), 1U);
    EXPECT_FALSE(world.item(over_hole).value().asleep);
}

TEST(SettingTiles, RefusesTheWrongCountAndCellsOutsideTheMap) {
    World world = field();
    const std::uint64_t hash = world.state_hash();
    const std::vector<Tile> tiles(6, Tile::solid());
    EXPECT_TRUE(throws_naming(
        [&] {
            world.set_tiles({{0, 0}, 2, 2}, tiles);
        },
        {"6 tiles", "4 cells"}));
    EXPECT_TRUE(throws_naming([&] { world.set_tiles({{62, 0}, 3, 2}, tiles); }, {"outside"}));
    EXPECT_TRUE(throws_naming([&] { world.set_tiles({{9, 9}, -3, -2}, tiles); }, {}));
    world.set_tiles({{9, 9}, 0, 5}, {});
    EXPECT_EQ(world.state_hash(), hash);
}

} // namespace
} // namespace scree::test
