// nearest_body and for_each_hit.

#include "support/checks.hpp"
#include "support/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

namespace scree::test {
namespace {

bool sees(const Filter& filter, BodyId id, const BodyDef& body) {
    return id != filter.ignore && (body.layers & filter.layers) != 0 &&
           (body.type != BodyType::one_way || filter.one_way) &&
           (body.type != BodyType::sensor || filter.sensors);
}

/// `ids` are oldest first.
std::optional<BodyId> nearest_of_all(const World& world, const std::vector<BodyId>& ids, Vec2 from,
                                     double range, const Filter& filter) {
    std::optional<BodyId> best;
    double least = range * range;
    for (const BodyId id : ids) {
        const BodyDef body = world.body(id).value();
        const Rect rect = rect_of(body.box);
        const double dx = std::clamp<double>(from.x, rect.left, rect.right) - from.x;
        const double dy = std::clamp<double>(from.y, rect.top, rect.bottom) - from.y;
        if (const double squared = dx * dx + dy * dy;
            sees(filter, id, body) && (best ? squared < least : squared <= least)) {
            best = id;
            least = squared;
        }
    }
    return best;
}

BodyId add_any_body(World& world, Random& random, int spread) {
    return world.add_body(
        {.box = {random.whole(spread), Vec2{1, 1} + random.whole(random.among({12, 12, 12, 300}))},
         .type = random.one_in(4) ? static_cast<BodyType>(random.below(4)) : BodyType::actor,
         .layers = 1U << static_cast<unsigned>(random.below(5)),
         .collides_with = 0});
}

Filter any_filter(Random& random, const std::vector<BodyId>& ids) {
    return {random.among({all_layers, static_cast<Layers>(random.below(32))}), random.among(ids),
            !random.one_in(4), random.one_in(2), random.one_in(2)};
}

std::vector<CastHit> hits_of(const World& world, Box box, Vec2 motion, const Filter& filter = {}) {
    std::vector<CastHit> hits;
    world.for_each_hit(
        box, motion, [&](const CastHit& hit) { hits.push_back(hit); }, filter);
    return hits;
}

TEST(NearestBody, MeasuresToTheBoxThroughWallsAndTakesTheOldest) {
    World world = field();
    EXPECT_FALSE(world.nearest_body({100, 100}, forever));
    world.fill_tiles({{7, 0}, 1, 30}, Tile::solid());
    const BodyId wide = world.add_body({{{130, 140}, {400, 10}}});
    const BodyId small = world.add_body({{{48, 99}, {2, 2}}});
    EXPECT_EQ(world.nearest_body({100, 100}, 50), wide);
    EXPECT_EQ(world.nearest_body({100, 100}, 50, {.ignore = wide}), small);
    EXPECT_FALSE(world.nearest_body({100, 100}, 49.99F));
    EXPECT_EQ(world.nearest_body({49, 100}, 0), small);
    EXPECT_TRUE(throws_naming([&] { (void)world.nearest_body({0, 0}, -1); }, {"range"}));
    EXPECT_TRUE(throws_naming([&] { (void)world.nearest_body({not_a_number, 0}, 1); }, {"start"}));
}

TEST(NearestBody, AgreesWithASearchOfAllWhileBodiesComeMoveAndGo) {
    for (int round = 0; round < 24 && !HasFailure(); ++round) {
        Random random(seed(round));
        World world(TileMap({{0, 0}, 64, 64}, {16, 16}));
        const int spread = random.among({60, 900, 100'000});
        std::vector<BodyId> ids(random.among<std::size_t>({3, 40, 500, 2500}));
        std::ranges::generate(ids, [&] { return add_any_body(world, random, spread); });
        for (int turn = 0; turn < 20; ++turn) {
            if (turn % 4 == 0) {
                world.move_bodies(ids, std::vector(ids.size(), random.whole(9)));
            } else if (turn % 4 == 1) {
                world.remove(ids.front());
                ids.erase(ids.begin());
                ids.push_back(add_any_body(world, random, spread));
            } else {
                world.move_body(random.among(ids), random.whole(99));
            }
            for (int left = random.among({1, 30, 90}); left > 0; --left) {
                const Vec2 from = random.whole(spread) * random.among({1.0F, 1.0F, -2.0F});
                const float range = random.among({0.0F, 5.0F, 65.0F, forever, forever});
                const Filter filter = any_filter(random, ids);
                ASSERT_EQ(world.nearest_body(from, range, filter),
                          nearest_of_all(world, ids, from, range, filter))
                    << "round " << round << ", from " << from;
            }
        }
    }
}

TEST(NearestBody, RunsOnSeveralThreadsAtOnce) {
    Random random(seed(1));
    World world(TileMap({{0, 0}, 64, 64}, {16, 16}));
    std::vector<BodyId> ids(2500); // Enough to be sorted into a grid.
    std::ranges::generate(ids, [&] { return add_any_body(world, random, 900); });
    for (int turn = 0; turn < 10; ++turn) {
        world.move_bodies(ids, std::vector(ids.size(), Vec2{1, 2}));
        const auto search = [&](int number) {
            Random own(seed(number));
            for (int left = 80; left > 0; --left) {
                const Vec2 from = own.whole(900);
                const Filter filter = any_filter(own, ids);
                EXPECT_EQ(world.nearest_body(from, 200, filter),
                          nearest_of_all(world, ids, from, 200, filter));
            }
        };
        std::thread other(search, 2 * turn);
        search(2 * turn + 1);
        other.join();
    }
}

TEST(ForEachHit, PassesEveryBodyAndEndsAtATile) {
    World world = field();
    world.set_tile({20, 6}, Tile::solid());
    const BodyId solid = world.add_body({{{200, 90}, {10, 30}}, BodyType::solid});
    const BodyId around = world.add_body({{{90, 90}, {30, 30}}});
    world.add_body({{{340, 90}, {10, 30}}});
    const std::vector<CastHit> hits = hits_of(world, {{100, 100}, {4, 4}}, {400, 0});
    ASSERT_EQ(hits.size(), 3U);
    EXPECT_EQ(hits[0], (CastHit{0, {0, 0}, {102, 102}, around}));
    EXPECT_EQ(hits[1], (CastHit{0.24F, {-1, 0}, {200, 102}, solid}));
    EXPECT_EQ(hits[2], (CastHit{0.54F, {-1, 0}, {320, 102}, {}, {20, 6}}));
    EXPECT_TRUE(throws_naming(
        [&] {
            world.for_each_hit({{100, 100}, {4, 4}}, {},
                               [&](const CastHit& hit) { world.remove(hit.body); });
        },
        {"for_each_hit"}));
    EXPECT_TRUE(throws_naming([&] { hits_of(world, {{0, 0}, {4, 4}}, {forever, 0}); }, {"motion"}));
}

TEST(ForEachHit, VisitsAnyNumberOfBodiesInOrder) {
    World world = field();
    std::vector<BodyId> ids;
    ids.reserve(700);
    for (int i = 0; i < 700; ++i) { // In threes, which tie.
        ids.push_back(world.add_body({{{static_cast<float>(i - i % 3), 90}, {200, 30}}}));
    }
    const std::vector<CastHit> hits = hits_of(world, {{10, 100}, {4, 4}}, {1e9F, 0});
    ASSERT_EQ(hits.size(), ids.size());
    EXPECT_TRUE(std::ranges::equal(hits, ids, {}, &CastHit::body));
}

TEST(ForEachHit, AgreesWithBruteForce) {
    constexpr double margin = 0.003;
    for (int round = 0; round < 30 && !HasFailure(); ++round) {
        Random random(seed(round));
        World world(rubble(random, {{0, 0}, 50, 50}, {16, 16}, 60));
        std::vector<BodyId> ids(120);
        std::ranges::generate(ids, [&] { return add_any_body(world, random, 800); });
        for (int cast = 0; cast < 30; ++cast) {
            const Box box{random.between({0, 0}, {800, 800}), random.between({1, 1}, {20, 20})};
            const Rect rect = rect_of(box);
            const Vec2 motion = random.within(random.among({30.0F, 900.0F}));
            const Filter filter = any_filter(random, ids);
            const std::vector<CastHit> hits = hits_of(world, box, motion, filter);
            ASSERT_TRUE(std::ranges::is_sorted(hits, {}, &CastHit::fraction));

            Filter only_tiles = filter;
            only_tiles.layers = 0;
            const std::optional<CastHit> tile = world.cast_box(box, motion, only_tiles);
            ASSERT_EQ(std::ranges::count(hits, BodyId{}, &CastHit::body), tile ? 1 : 0);
            ASSERT_TRUE(!tile || hits.back() == *tile);
            const double end = tile ? tile->fraction : 1;
            for (const BodyId id : ids) {
                const Obstacles body{obstacle_of(world.body(id).value())};
                const auto visits = std::ranges::count(hits, id, &CastHit::body);
                const auto meets = [&](double grown) {
                    return sees(filter, id, world.body(id).value()) &&
                           (is_inside(body, rect, grown) ||
                            first_entry(body, rect, motion, grown) < end);
                };
                ASSERT_TRUE(visits == 1 ? meets(margin) : visits == 0 && !meets(-margin))
                    << "round " << round << ": " << box << " by " << motion;
            }
        }
    }
}

} // namespace
} // namespace scree::test
