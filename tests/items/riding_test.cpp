// Items that sleep on a moving platform.

#include "support/checks.hpp"

#include <map>
#include <utility>

namespace scree::test {
namespace {

/// A lift with a row of 300 sleepers on it.
class Riding : public testing::Test {
protected:
    void SetUp() override {
        for (int i = 0; i < 300; ++i) {
            starts.push_back({302 + static_cast<float>(i) / 2, 198});
            ids.push_back(world.add_item({starts.back()}));
        }
        run(world, 10);
        ASSERT_EQ(world.awake_item_count(), 0U);
    }

    void ride(Vec2 motion, int frames = 1) {
        for (int i = 0; i < frames; ++i) {
            world.move_body(lift, motion);
            world.step(frame);
        }
    }

    [[nodiscard]] Vec2 center(std::size_t index) const {
        return world.item(ids.at(index)).value().center;
    }

    void expect_all_moved(Vec2 motion) const {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ASSERT_EQ(center(i), starts[i] + motion) << i;
        }
    }

    World world = field();
    BodyId lift = world.add_body({{{300, 200}, {160, 16}}, BodyType::solid});
    std::vector<ItemId> ids;
    std::vector<Vec2> starts;
};

TEST_F(Riding, SleepersGoWhereTheLiftGoesWithoutWaking) {
    Vec2 total{};
    for (const Vec2 motion : {Vec2{3, 0}, {0, -2}, {-1.5F, 7}, {0, 0}, {0.25F, -0.5F}}) {
        ride(motion, 20);
        total += motion * 20;
        expect_all_moved(total);
        EXPECT_EQ(world.awake_item_count(), 0U);
    }
    EXPECT_EQ(world.read_items({Vec2{300, 196} + total, {160, 4}}, {}), ids.size());
    EXPECT_EQ(world.read_items({{300, 196}, {160, 4}}, {}), 0U);
}

TEST_F(Riding, TheyAreDrawnBetweenTheLiftsTwoPlaces) {
    std::vector<Vec2> centers(ids.size());
    std::vector<ItemId> read(ids.size());
    for (const Vec2 motion : {Vec2{4, -2}, {4, -2}, {0, 0}}) {
        ride(motion);
        ASSERT_EQ(world.read_items(world.extent(), {.centers = centers, .ids = read}, 0.5F), 300U);
        for (std::size_t at = 0; at < read.size(); ++at) {
            ASSERT_EQ(centers[at], world.item(read[at]).value().center - motion / 2);
        }
    }
}

TEST_F(Riding, AWallScrapesOffOnlyThoseThatReachIt) {
    world.set_tile({30, 11}, Tile::solid()); // From x = 480, down to y = 192.
    ride({0, -8});
    ride({2, 0}, 40);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        ASSERT_EQ(center(i), (Vec2{std::min(starts[i].x + 80, 478.0F), 190})) << i;
    }
}

TEST_F(Riding, TheyFallWhenTheLiftIsRemovedOrTeleportedJustAfterAMove) {
    ride({1, 0}, 3);
    world.move_body(lift, {50, 0});
    const std::vector<std::byte> moved = saved(world);
    for (const bool removed : {true, false}) {
        world.restore(moved);
        ASSERT_TRUE(removed ? world.remove(lift)
                            : world.set_body(lift, {{{700, 50}, {160, 16}}, BodyType::solid}));
        run(world, 90);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ASSERT_EQ(center(i).y, field_floor - 2) << i;
        }
    }
}

TEST_F(Riding, MagnetsBlastsAndEditsFindThemWhereTheyNowAre) {
    world.add_magnet({.center = {553, 190}, .pull_range = 0, .pickup_range = 8.01F});
    ride({100, 0}); // The last comes to x = 551.5, which is out of reach.
    ride({1.5F, 0});
    world.step(frame);
    EXPECT_EQ(world.item_count(), 299U);
    EXPECT_FALSE(world.item(ids.back()));

    world.blast_items({403.5F, 199}, 1.01F, 100);
    EXPECT_EQ(world.awake_item_count(), 1U);
    EXPECT_EQ(world.item(ids[0]).value().velocity, (Vec2{0, -100}));

    world.set_tile({30, 12}, Tile::solid()); // Over the centers from 478.5 to 497.5.
    EXPECT_EQ(world.awake_item_count(), 1U + 39U);
}

TEST(LiftOfParts, CarriesItsSleepersAsOneBodyInAnyOrderAndUnderAnyGravity) {
    for (const Vec2 down : {Vec2{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
        World world(TileMap({{-32, -32}, 64, 64}, {10, 10}), {.gravity = down * 980});
        const Vec2 along{down.y * down.y, down.x * down.x};
        std::vector<BodyId> parts;
        for (int part = 0; part < 10; ++part) {
            const Vec2 size = along * 20 + (Vec2{1, 1} - along) * 8;
            const Vec2 center = along * (10 + 20 * static_cast<float>(part)) + down * 4;
            parts.push_back(world.add_body({{center - size / 2, size}, BodyType::solid}));
        }
        std::map<ItemId, Vec2> starts;
        for (int at = 0; at <= 400; ++at) {
            const Vec2 center = along * (static_cast<float>(at) / 2) - down * 2;
            starts[world.add_item({center})] = center;
        }
        run(world, 3);

        Random random(1);
        Vec2 total{};
        for (int step = 0; step < 40; ++step) {
            const Vec2 motion = random.whole(7) - Vec2{3, 3};
            std::swap(parts.front(), parts[static_cast<std::size_t>(random.below(10))]);
            for (const BodyId part : parts) {
                world.move_body(part, motion);
                ASSERT_EQ(world.awake_item_count(), 0U) << down << step;
            }
            world.step(0);
            total += motion;
            for (const auto& [id, start] : starts) {
                const ItemState item = world.item(id).value();
                ASSERT_TRUE(item.asleep && item.center == start + total) << down << step << start;
            }
        }
    }
}

TEST(LiftOfParts, APartThatMovesAloneStrikesTheSleepersBesideIt) {
    for (const bool is_tile : {false, true}) {
        World world = field();
        const BodyId part = world.add_body({{{288, 208}, {32, 16}}, BodyType::solid});
        if (is_tile) {
            world.set_tile({20, 13}, Tile::solid());
        } else {
            world.add_body({{{320, 208}, {16, 16}}, BodyType::solid});
        }
        const ItemId near = world.add_item({{324, 206}});
        const ItemId far = world.add_item({{333, 206}});
        run(world, 3);
        world.move_body(part, {0, -8});
        world.move_body(part, {5, 0});
        world.step(0);
        EXPECT_EQ(world.item(near).value().center, (Vec2{327, 206}));
        EXPECT_EQ(world.item(far).value().center, (Vec2{333, 206}));
        EXPECT_TRUE(world.item(far).value().asleep);
    }
}

TEST(RidingSleeper, EndsOnAOneWayLiftThatRisesPastItsPlatformAndThenComesUnderIt) {
    for (const float depth : {0.0F, 1.0F}) {
        World world = field();
        world.add_body({{{200, 300}, {90, 8}}, BodyType::one_way});
        const BodyId lift = world.add_body({{{255, 300 + depth}, {30, 8}}, BodyType::one_way});
        const ItemId id = world.add_item({{250, 298}});
        run(world, 3);
        ASSERT_TRUE(world.item(id).value().asleep);
        world.move_body(lift, {-4, -2 - depth});
        world.step(frame);
        EXPECT_EQ(world.item(id).value().center, (Vec2{250, 296})) << depth;
    }
}

/// Lifts that cross each other and rubble, with items on them. Some are made of three bodies.
struct Fairground {
    explicit Fairground(Random& random) : world(rubble(random, {{0, 0}, 40, 30}, {16, 16}, 25)) {
        const ItemKindId wide = world.add_item_kind({.size = {20, 6}});
        for (int count = 0; count < 8; ++count) {
            const Box box{random.whole(300) + Vec2{100, 100}, {90, 8}};
            const BodyType type = count % 2 == 0 ? BodyType::solid : BodyType::one_way;
            const Vec2 motion = (random.whole(9) - Vec2{4, 4}) / 2;
            const int parts = count < 6 ? 1 : 3;
            Box part{box.position, {box.size.x / static_cast<float>(parts), box.size.y}};
            for (int i = 0; i < parts; ++i, part.position.x += part.size.x) {
                lifts[world.add_body({part, type})] = motion;
            }
            for (int i = 0; i < 20; ++i) {
                const Vec2 center = box.position + random.between({0, -9}, {90, -4});
                items.push_back(world.add_item({center, {}, i % 4 == 0 ? wide : ItemKindId{}}));
            }
        }
        run(world, 20);
    }

    World world;
    std::map<BodyId, Vec2> lifts;
    std::vector<ItemId> items;
};

TEST(RidingProperty, ASleeperGoesWhereItWouldAwakeAndASaveChangesNothing) {
    int rides = 0;
    for (int number = 0; number < 25; ++number) {
        Random random(seed(number));
        Fairground fair(random);
        World woken = field();
        World restored = field();
        for (int step = 0; step < 40; ++step) {
            woken.restore(saved(fair.world));
            std::map<ItemId, Vec2> sleepers;
            for (const ItemId id : fair.items) {
                if (const std::optional<ItemState> item = woken.item(id); item && item->asleep) {
                    woken.set_item(id, {item->center, {}, item->kind});
                    sleepers[id] = item->center;
                }
            }
            for (const auto& [lift, motion] : fair.lifts) {
                if (!random.one_in(5)) {
                    fair.world.move_body(lift, motion);
                    woken.move_body(lift, motion);
                }
            }
            restored.restore(saved(fair.world));
            for (World* const world : {&fair.world, &woken, &restored}) {
                world->step(frame);
            }
            ASSERT_EQ(restored.state_hash(), fair.world.state_hash()) << number << ", " << step;
            for (const auto& [id, before] : sleepers) {
                if (const std::optional<ItemState> item = fair.world.item(id)) {
                    ASSERT_TRUE(is_near(item->center, woken.item(id).value().center))
                        << "case " << number << ", step " << step << ", from " << before;
                    rides += item->asleep && item->center != before ? 1 : 0;
                }
            }
        }
    }
    EXPECT_GT(rides, 10000);
}

} // namespace
} // namespace scree::test
