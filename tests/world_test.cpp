#include "support/checks.hpp"

#include <array>
#include <set>
#include <thread>

namespace scree::test {
namespace {

constexpr Box everywhere{{-100, -100}, {2000, 2000}};

TEST(World, TakesDesignatedInitialisers) {
    World world(TileMap::from_text("..... ..... #####", {16, 16}),
                {.gravity = {0, 900}, .isa = Isa::scalar, .threads = 1});
    const ItemKindId coin = world.add_item_kind({.size = {4, 4},
                                                 .gravity_scale = 1,
                                                 .max_fall_speed = 1200,
                                                 .bounce = 0,
                                                 .friction = 1,
                                                 .drag = 0,
                                                 .lifetime = forever,
                                                 .pickup_delay = 0,
                                                 .layers = 1});
    const ItemId item =
        world.add_item({.center = {40, 8}, .velocity = {}, .kind = coin, .user_data = 7});
    const MagnetId magnet = world.add_magnet({.center = {8, 24},
                                              .pull_range = 100,
                                              .pickup_range = 16,
                                              .speed = 600,
                                              .release_range = forever,
                                              .attracts = all_layers,
                                              .collects = true});
    const BodyDef def{.box = {.position = {2, 0}, .size = {12, 16}},
                      .type = BodyType::actor,
                      .layers = 1,
                      .collides_with = all_layers,
                      .user_data = 9};
    const BodyId player = world.add_body(def);
    EXPECT_EQ(world.body(player), def);

    const MoveResult moved = world.move_body(player, {.x = 0, .y = 50},
                                             {.method = Method::sweep,
                                              .response = Response::slide,
                                              .floor_snap = 0,
                                              .step_up = 0,
                                              .corner_nudge = 0,
                                              .drop_through = false});
    EXPECT_EQ(moved.floor.cell, (Cell{.column = 0, .row = 2}));
    EXPECT_TRUE(world.is_free(moved.box, {.layers = all_layers,
                                          .ignore = player,
                                          .tiles = true,
                                          .one_way = false,
                                          .sensors = false}));

    const std::vector<ItemEvent> events = run(world, 10);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0], (ItemEvent{.type = ItemEvent::Type::collected,
                                    .item = item,
                                    .kind = coin,
                                    .user_data = 7,
                                    .center = events[0].center,
                                    .magnet = magnet}));
}

TEST(World, RunsTheWidestInstructionSetUnlessTold) {
    ASSERT_EQ(supported_isas().front(), Isa::scalar);
    EXPECT_EQ(field().isa(), supported_isas().back());
    EXPECT_EQ(isa_name(Isa::avx512), "avx512");
    const std::set<Isa> supported(supported_isas().begin(), supported_isas().end());
    for (const Isa isa : {Isa::scalar, Isa::sse2, Isa::avx2, Isa::avx512, Isa::neon, Isa::wasm}) {
        if (supported.contains(isa)) {
            EXPECT_EQ(field({.isa = isa}).isa(), isa);
        } else {
            EXPECT_TRUE(throws_naming([&] { field({.isa = isa}); }, {isa_name(isa)}));
        }
    }
}

TEST(World, MovesWithItsContentsAndThenThrows) {
    std::array worlds{field({.threads = 2}), field()};
    const ItemId item = worlds[0].add_item({{100, 100}});
    worlds[1] = World(std::move(worlds[0]));
    run(worlds[1], 100);
    EXPECT_EQ(worlds[1].item(item).value().center, (Vec2{100, field_floor - 2}));
    EXPECT_TRUE(throws_naming([&] { worlds[0].step(frame); }, {"moved"}));
    EXPECT_TRUE(throws_naming([&] { (void)worlds[0].item_count(); }, {"moved"}));
    worlds[0] = field();
    EXPECT_EQ(worlds[0].item_count(), 0U);
}

TEST(World, NeverReusesAnId) {
    World world = field();
    std::set<ItemId> items;
    std::set<BodyId> bodies;
    std::set<MagnetId> magnets;
    for (int i = 0; i < 70000; ++i) { // More than a 16-bit generation could count.
        const ItemId item = world.add_item({});
        const BodyId body = world.add_body({{{}, {1, 1}}});
        const MagnetId magnet = world.add_magnet({});
        ASSERT_TRUE(item && body && magnet);
        ASSERT_TRUE(items.insert(item).second && bodies.insert(body).second &&
                    magnets.insert(magnet).second);
        ASSERT_TRUE(world.remove(item) && world.remove(body) && world.remove(magnet));
    }
}

TEST(World, ReturnsKindsAndMagnetsAsTheyWereGiven) {
    World world = field();
    const ItemKindDef kind{.size = {3.3F, 5}, .bounce = 0.1F, .layers = 6, .density = 0.7F};
    EXPECT_EQ(world.item_kind(world.add_item_kind(kind)), kind);
    EXPECT_EQ(world.item_kind({}), ItemKindDef{});
    EXPECT_FALSE(world.item_kind(ItemKindId::from_bits(2)));

    MagnetDef def{{10.1F, 20}, 30, 4, 50, 60, 2, false};
    const MagnetId magnet = world.add_magnet(def);
    EXPECT_EQ(world.magnet(magnet), def);
    def.center = {-7, 0.3F};
    world.set_magnet_center(magnet, def.center);
    EXPECT_EQ(world.magnet(magnet), def);
    world.remove(magnet);
    EXPECT_FALSE(world.magnet(magnet));
}

TEST(World, ChangesAnItemsUserDataAndNothingElse) {
    World world = field();
    world.add_magnet({.center = {900, 100}, .speed = 5});
    const std::vector<ItemId> ids{world.add_item({{100, field_floor - 2}}),
                                  world.add_item({{100, 0}}), world.add_item({{900, 50}})};
    run(world, 5);
    for (const ItemId id : ids) {
        ItemState expected = world.item(id).value();
        expected.user_data = 77;
        EXPECT_TRUE(world.set_item_user_data(id, 77));
        EXPECT_EQ(world.item(id), expected);
    }
    std::vector<std::uint64_t> read(3);
    world.read_items(world.extent(), {.user_data = read});
    EXPECT_EQ(read, std::vector<std::uint64_t>(3, 77));
    world.remove(ids[0]);
    EXPECT_FALSE(world.set_item_user_data(ids[0], 1));
}

TEST(World, Holds65535Kinds) {
    World world = field();
    ItemKindId last;
    for (int i = 0; i < 65535; ++i) {
        last = world.add_item_kind({.size = {2, 2}});
    }
    EXPECT_TRUE(throws_naming([&] { world.add_item_kind({}); }, {"kind", "65"}));
    const ItemId item = world.add_item({{100, 490}, {}, last});
    run(world, 20);
    EXPECT_EQ(world.item(item).value().kind, last);
    EXPECT_EQ(world.item(item).value().center.y, field_floor - 1);
}

/// A world with one of everything, on which a refused call must leave no mark.
class Populated : public testing::Test {
protected:
    testing::AssertionResult refuses(const std::function<void()>& call,
                                     std::initializer_list<std::string_view> words) {
        const std::uint64_t hash = world.state_hash();
        const std::vector<std::byte> bytes = saved(world);
        testing::AssertionResult result = throws_naming(call, words);
        if (result && (world.state_hash() != hash || saved(world) != bytes)) {
            return testing::AssertionFailure() << "the world changed";
        }
        return result;
    }

    /// One of each call that changes the world.
    std::vector<std::function<void()>> changes() {
        return {[this] {
                    world.set_tile({1, 1}, Tile::solid());
                },
                [this] {
                    world.fill_tiles({{1, 1}, 2, 2}, Tile::one_way());
                },
                [this] {
                    world.set_tiles({{4, 4}, 1, 1}, std::vector{Tile::solid()});
                },
                [this] { world.set_material(3, {.drag = 1}); },
                [this] {
                    world.scroll({1, 0});
                },
                [this] { world.set_item_user_data(item, 5); },
                [this] { world.step(frame); },
                [this] { world.add_item_kind({}); },
                [this] {
                    world.add_item({{50, 50}});
                },
                [this] {
                    world.add_items(std::vector<ItemDef>(3, {{60, 60}}));
                },
                [this] {
                    world.set_item(item, {{700, 150}});
                },
                [this] {
                    world.blast_items({700, 140}, 50, 10);
                },
                [this] { world.release_item(chaser, 1); },
                [this] { world.remove(item); },
                [this] { world.add_magnet({}); },
                [this] { world.set_magnet(magnet, {.speed = 5}); },
                [this] {
                    world.set_magnet_center(magnet, {9, 9});
                },
                [this] {
                    world.move_body(body, {1, 1});
                },
                [this] {
                    world.set_body(body, {{{5, 5}, {5, 5}}});
                },
                [this] {
                    world.add_body({everywhere, BodyType::sensor});
                },
                [this] { world.remove(magnet); },
                [this] { world.remove(body); },
                [this] { world.restore(saved(field())); }};
    }

    World world = field();
    ItemId item = world.add_item({{700, 100}});
    ItemId chaser = world.add_item({{200, 100}});
    MagnetId magnet = world.add_magnet({{100, 100}});
    BodyId body = world.add_body({{{300, 300}, {12, 28}}});
};

TEST_F(Populated, EveryChangeShowsInTheHash) {
    std::set<std::uint64_t> hashes{world.state_hash()};
    for (const auto& change : changes()) {
        change();
        ASSERT_TRUE(hashes.insert(world.state_hash()).second) << "change " << hashes.size();
    }
}

TEST_F(Populated, RefusesChangesInsideAVisit) {
    for (const auto& change : changes()) {
        const auto visit = [&](const auto& /*unused*/) {
            EXPECT_EQ(bodies_in(world, everywhere).size(), 1U); // Reading is allowed, nested too.
            change();
        };
        EXPECT_TRUE(refuses([&] { world.for_each_body(everywhere, visit); }, {"for_each"}));
        EXPECT_TRUE(refuses([&] { world.for_each_item_batch(everywhere, visit); }, {"for_each"}));
    }
    Snapshot snapshot;
    world.take_snapshot(snapshot);
    const auto rewind = [&](BodyId) { world.rewind(snapshot); };
    EXPECT_TRUE(refuses([&] { world.for_each_body(everywhere, rewind); }, {"for_each"}));
    EXPECT_TRUE(world.remove(body)) << "an exception must end the visit";
}

TEST_F(Populated, ConstCallsRunOnSeveralThreadsAtOnce) {
    run(world, 3);
    const auto read = [this] {
        std::uint64_t sum = 0;
        for (int i = 0; i < 100; ++i) {
            world.for_each_item_batch(everywhere,
                                      [&](const ItemBatch& batch) { sum += batch.ids.size(); });
            sum += world.read_items(everywhere, {});
            sum += bodies_in(world, everywhere).size() + saved(world).size() + world.state_hash();
            sum += world.cast_box({{300, 0}, {50, 50}}, {0, 900}).value().body.bits();
            sum += world.is_free(everywhere) ? 0 : world.item(item).value().user_data;
        }
        return sum;
    };
    std::uint64_t theirs = 0;
    std::thread other([&] { theirs = read(); });
    const std::uint64_t ours = read();
    other.join();
    EXPECT_EQ(ours, theirs);
    EXPECT_TRUE(world.remove(body));
}

TEST_F(Populated, StaleAndMadeUpIdsAreOrdinary) {
    ASSERT_TRUE(world.remove(item) && world.remove(magnet) && world.remove(body));
    world.add_item({}); // Successors, which may take the same storage.
    world.add_magnet({});
    world.add_body({everywhere});
    const std::uint64_t hash = world.state_hash();
    for (const std::uint64_t change :
         {std::uint64_t{0}, std::uint64_t{0xABCDEF}, ~std::uint64_t{0}}) {
        const auto no_item = ItemId::from_bits(item.bits() ^ change);
        EXPECT_FALSE(world.item(no_item) || world.set_item(no_item, {}) ||
                     world.release_item(no_item, 1) || world.remove(no_item));
        const auto no_magnet = MagnetId::from_bits(magnet.bits() ^ change);
        EXPECT_FALSE(world.set_magnet(no_magnet, {}) || world.set_magnet_center(no_magnet, {}) ||
                     world.remove(no_magnet));
        const auto no_body = BodyId::from_bits(body.bits() ^ change);
        EXPECT_FALSE(world.body(no_body) || world.set_body(no_body, {everywhere}) ||
                     world.remove(no_body));
        EXPECT_TRUE(refuses([&] { world.move_body(no_body, {1, 0}); }, {"body"}));
    }
    EXPECT_FALSE(world.item({}) || world.body({}));
    EXPECT_FALSE(world.remove(ItemId{}) || world.remove(MagnetId{}) || world.remove(BodyId{}));
    EXPECT_EQ(world.state_hash(), hash);
}

TEST_F(Populated, RefusesBadSettingsStepsAndEdits) {
    EXPECT_TRUE(refuses([] { field({.gravity = {0, forever}}); }, {"gravity", "inf"}));
    EXPECT_TRUE(refuses([] { field({.threads = 0}); }, {"threads", "0"}));
    EXPECT_TRUE(refuses([] { field({.threads = 257}); }, {"threads", "257"}));
    EXPECT_TRUE(refuses([] { field({.isa = static_cast<Isa>(77)}); }, {"isa"}));
    EXPECT_TRUE(refuses([&] { world.step(-0.5F); }, {"dt", "-0.5"}));
    EXPECT_TRUE(refuses([&] { world.step(10.5F); }, {"dt", "10.5"}));
    EXPECT_TRUE(refuses([&] { world.step(not_a_number); }, {"dt", "nan"}));
    EXPECT_TRUE(refuses([&] { world.set_tile({64, 0}, Tile::solid()); }, {"64"}));
    EXPECT_TRUE(refuses([&] { world.fill_tiles({{60, 0}, 5, 9}, Tile::solid()); }, {"60"}));
}

TEST_F(Populated, RefusesBadKinds) {
    const auto refuses_kind = [&](ItemKindDef def, std::string_view name, std::string_view value) {
        return refuses([&] { world.add_item_kind(def); }, {name, value});
    };
    EXPECT_TRUE(refuses_kind({.size = {0, 4}}, "size", "0"));
    EXPECT_TRUE(refuses_kind({.size = {4, 129}}, "size", "129"));
    EXPECT_TRUE(refuses_kind({.gravity_scale = forever}, "gravity_scale", "inf"));
    EXPECT_TRUE(refuses_kind({.max_fall_speed = -3}, "max_fall_speed", "-3"));
    EXPECT_TRUE(refuses_kind({.bounce = 1.5F}, "bounce", "1.5"));
    EXPECT_TRUE(refuses_kind({.bounce = not_a_number}, "bounce", "nan"));
    EXPECT_TRUE(refuses_kind({.friction = -0.5F}, "friction", "-0.5"));
    EXPECT_TRUE(refuses_kind({.friction = 2}, "friction", "2"));
    EXPECT_TRUE(refuses_kind({.drag = -3}, "drag", "-3"));
    EXPECT_TRUE(refuses_kind({.lifetime = -3}, "lifetime", "-3"));
    EXPECT_TRUE(refuses_kind({.lifetime = not_a_number}, "lifetime", "nan"));
    EXPECT_TRUE(refuses_kind({.pickup_delay = -3}, "pickup_delay", "-3"));
}

TEST_F(Populated, RefusesBadItemsAndAddsAllOrNone) {
    const auto refuses_item = [&](ItemDef def, std::string_view name, std::string_view value) {
        const std::array<ItemDef, 3> defs{{{}, {}, def}};
        EXPECT_TRUE(refuses([&] { world.add_items(defs); }, {name, value}));
        EXPECT_TRUE(refuses([&] { world.set_item(item, def); }, {name, value}));
        return refuses([&] { world.add_item(def); }, {name, value});
    };
    EXPECT_TRUE(refuses_item({.center = {not_a_number, 0}}, "center", "nan"));
    EXPECT_TRUE(refuses_item({.center = {0, 300000}}, "center", "3"));
    EXPECT_TRUE(refuses_item({.velocity = {0, -forever}}, "velocity", "-inf"));
    EXPECT_TRUE(refuses_item({.kind = ItemKindId::from_bits(42)}, "kind", "42"));

    std::array<ItemId, 2> ids{};
    EXPECT_TRUE(refuses([&] { world.add_items(std::vector<ItemDef>(3), ids); }, {"2", "3"}));
    EXPECT_TRUE(refuses([&] { world.release_item(chaser, -3); }, {"seconds", "-3"}));
    EXPECT_TRUE(refuses([&] { world.blast_items({forever, 0}, 1, 1); }, {"center", "inf"}));
    EXPECT_TRUE(refuses([&] { world.blast_items({}, -3, 1); }, {"radius", "-3"}));
    EXPECT_TRUE(refuses([&] { world.blast_items({}, 900, not_a_number); }, {"speed", "nan"}));
}

TEST_F(Populated, RefusesBadMagnets) {
    const auto refuses_magnet = [&](MagnetDef def, std::string_view name, std::string_view value) {
        EXPECT_TRUE(refuses([&] { world.set_magnet(magnet, def); }, {name, value}));
        return refuses([&] { world.add_magnet(def); }, {name, value});
    };
    EXPECT_TRUE(refuses_magnet({.center = {0, forever}}, "center", "inf"));
    EXPECT_TRUE(refuses_magnet({.pull_range = -3}, "pull_range", "-3"));
    EXPECT_TRUE(refuses_magnet({.pickup_range = not_a_number}, "pickup_range", "nan"));
    EXPECT_TRUE(refuses_magnet({.speed = -3}, "speed", "-3"));
    EXPECT_TRUE(refuses_magnet({.release_range = -3}, "release_range", "-3"));
    EXPECT_TRUE(refuses([&] { world.set_magnet_center(magnet, {not_a_number, 0}); }, {"nan"}));
}

TEST_F(Populated, RefusesBadBoxesWhereverTheyAreTaken) {
    const auto refuses_box = [&](Box box, std::string_view name, std::string_view value) {
        EXPECT_TRUE(refuses([&] { world.set_body(body, {box}); }, {name, value}));
        EXPECT_TRUE(refuses([&] { (void)world.cast_box(box, {1, 0}); }, {name, value}));
        EXPECT_TRUE(refuses([&] { (void)world.is_free(box); }, {name, value}));
        EXPECT_TRUE(refuses([&] { bodies_in(world, box); }, {name, value}));
        EXPECT_TRUE(refuses([&] { world.for_each_item_batch(box, [](const ItemBatch&) {}); },
                            {name, value}));
        EXPECT_TRUE(refuses([&] { world.read_items(box, {}); }, {name, value}));
        return refuses([&] { world.add_body({box}); }, {name, value});
    };
    EXPECT_TRUE(refuses_box({{not_a_number, 0}, {1, 1}}, "position", "nan"));
    EXPECT_TRUE(refuses_box({{}, {0, 1}}, "size", "0"));
    EXPECT_TRUE(refuses_box({{}, {1, -3}}, "size", "-3"));
    EXPECT_TRUE(refuses_box({{}, {forever, 1}}, "size", "inf"));
    EXPECT_TRUE(refuses([&] { world.add_body({{{300000, 0}, {1, 1}}}); }, {"3"}));
    EXPECT_TRUE(refuses(
        [&] {
            world.add_body({everywhere, static_cast<BodyType>(77)});
        },
        {"type", "77"}));
}

TEST_F(Populated, RefusesBadMovesAndCasts) {
    const auto refuses_options = [&](MoveOptions options, std::string_view name,
                                     std::string_view value) {
        return refuses([&] { world.move_body(body, {1, 1}, options); }, {name, value});
    };
    EXPECT_TRUE(refuses_options({.method = static_cast<Method>(77)}, "method", "77"));
    EXPECT_TRUE(refuses_options({.response = static_cast<Response>(77)}, "response", "77"));
    EXPECT_TRUE(refuses_options({.floor_snap = -3}, "floor_snap", "-3"));
    EXPECT_TRUE(refuses_options({.step_up = not_a_number}, "step_up", "nan"));
    EXPECT_TRUE(refuses_options({.corner_nudge = -3}, "corner_nudge", "-3"));
    EXPECT_TRUE(refuses([&] { world.move_body(body, {1, not_a_number}); }, {"motion", "nan"}));
    EXPECT_TRUE(refuses([&] { (void)world.cast_ray({not_a_number, 0}, {}); }, {"start", "nan"}));
    EXPECT_TRUE(refuses([&] { (void)world.cast_ray({}, {0, forever}); }, {"motion", "inf"}));
    EXPECT_TRUE(refuses(
        [&] {
            (void)world.cast_box(everywhere, {forever, 0});
        },
        {"motion", "inf"}));
    EXPECT_TRUE(refuses([] { (void)clip_velocity({not_a_number, 0}, {}); }, {"velocity", "nan"}));
}

TEST(World, AnEmptyFillDoesNothingWhereverItLies) {
    World world = field();
    const std::vector<std::byte> before = saved(world);
    constexpr int most = std::numeric_limits<int>::max();
    world.fill_tiles({{0, most}, 0, most}, Tile::one_way());
    world.fill_tiles({{most, 0}, most, 0}, Tile::one_way());
    EXPECT_EQ(saved(world), before);
}

// The sanitizers would see the use of freed memory.
TEST(Visits, FinishOnTheOldContentsOfAWorldThatIsReplacedOrDestroyed) {
    for (const bool destroys : {false, true}) {
        std::optional<World> world = field();
        for (const float x : {0.0F, 20.0F, 40.0F}) {
            world->add_body({{{x, 0}, {8, 8}}});
            world->add_item({{x, 0}});
        }
        std::size_t seen = 0;
        world->for_each_item_batch(world->extent(), [&](const ItemBatch& batch) {
            world->for_each_body(world->extent(), [&](BodyId) {
                ++seen;
                world = destroys ? std::nullopt : std::optional(field());
            });
            EXPECT_EQ(batch.x.size(), 3U);
        });
        EXPECT_EQ(seen, 3U);
        EXPECT_TRUE(destroys || world->add_item({}));
    }
}

} // namespace
} // namespace scree::test
