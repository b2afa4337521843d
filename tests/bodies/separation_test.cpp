#include "support/checks.hpp"
#include "support/oracle.hpp"

#include <algorithm>
#include <cmath>

namespace scree::test {
namespace {

constexpr Layers crowd = 2;

BodyId add_enemy(World& world, Vec2 position, Vec2 size = {12, 12}) {
    return world.add_body({.box = {position, size}, .layers = crowd, .footing = Footing::none});
}

std::vector<Box> boxes_of(const World& world, const std::vector<BodyId>& ids) {
    std::vector<Box> boxes(ids.size());
    std::ranges::transform(ids, boxes.begin(),
                           [&](BodyId id) { return world.body(id).value().box; });
    return boxes;
}

Vec2 place_of(const World& world, BodyId id) {
    return world.body(id).value().box.position;
}

double distance(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

double mean_distance(const std::vector<Box>& a, const std::vector<Box>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += distance(a[i].position, b[i].position);
    }
    return sum / static_cast<double>(a.size());
}

World open_world(WorldDef def = {}, Vec2 tile = {16, 16}) {
    return World(TileMap({{-128, -128}, 256, 256}, tile), def);
}

/// The rule of World::separate_bodies, for every pair.
Vec2 expected_push(const std::vector<Box>& boxes, const Box& box, double max_push) {
    double x = 0;
    double y = 0;
    int contacts = 0;
    for (const Box& other : boxes) {
        const Vec2 apart = box.center() - other.center();
        const Vec2 reach = (box.size + other.size) / 2;
        const double depth_x = reach.x - std::abs(apart.x);
        const double depth_y = reach.y - std::abs(apart.y);
        if (&other != &box && depth_x > 0 && depth_y > 0) {
            const double way_x = apart.x / reach.x / reach.x;
            const double way_y = apart.y / reach.y / reach.y;
            const double area = other.size.x * other.size.y;
            const double length = std::min(depth_x / std::abs(way_x), depth_y / std::abs(way_y)) *
                                  area / (area + box.size.x * box.size.y);
            x += way_x * length;
            y += way_y * length;
            ++contacts;
        }
    }
    const double scale = std::min(1 / std::max(1.0, 0.25 + 0.45 * contacts),
                                  max_push / std::max(std::hypot(x, y), 1e-9));
    return {static_cast<float>(x * scale), static_cast<float>(y * scale)};
}

TEST(Separation, PartsAPairInOneCallAndTheSmallerGivesWayMore) {
    World world = open_world();
    const BodyId small = add_enemy(world, {0, 5}, {10, 10});
    const BodyId large = add_enemy(world, {5, 0}, {20, 20});
    world.separate_bodies(crowd, forever);
    EXPECT_EQ(place_of(world, small), (Vec2{-4, 5}));
    EXPECT_EQ(place_of(world, large), (Vec2{6, 0}));
    const std::uint64_t parted = world.state_hash();
    world.separate_bodies(crowd, forever);
    EXPECT_EQ(world.state_hash(), parted);
}

TEST(Separation, MovesOnlyActorsOnItsLayersAndNoFurtherThanAsked) {
    World world = open_world();
    const BodyId left = add_enemy(world, {0, 0});
    const BodyId right = add_enemy(world, {1, 0});
    const std::vector<BodyId> others{
        world.add_body({.box = {{3, 3}, {12, 12}}, .layers = 4}),
        world.add_body({.box = {{3, 3}, {12, 12}}, .type = BodyType::sensor, .layers = crowd})};
    for (const BodyId id : {left, right}) {
        BodyDef def = world.body(id).value();
        def.collides_with = crowd;
        world.set_body(id, def);
    }
    const std::vector<Box> before = boxes_of(world, others);
    world.separate_bodies(crowd, 0);
    world.separate_bodies(8, 2);
    EXPECT_EQ(place_of(world, left), (Vec2{0, 0}));
    world.separate_bodies(crowd, 2);
    EXPECT_EQ(place_of(world, left), (Vec2{-2, 0}));
    EXPECT_EQ(place_of(world, right), (Vec2{3, 0}));
    EXPECT_EQ(boxes_of(world, others), before);
    EXPECT_EQ(bodies_in(world, {{-2, 0}, {1, 1}}), std::vector{left});
    for (const float bad : {-1.0F, not_a_number}) {
        EXPECT_TRUE(throws_naming([&] { world.separate_bodies(crowd, bad); }, {"max_push"}));
    }
}

TEST(Separation, GivesThePushesOfEveryPairAtAnySizeAndSpread) {
    for (int round = 0; round < 60 && !HasFailure(); ++round) {
        Random random(seed(round));
        const std::span<const Isa> isas = supported_isas();
        World world = open_world({.isa = isas[static_cast<std::size_t>(round) % isas.size()]},
                                 random.among<Vec2>({{16, 16}, {24, 10}}));
        std::vector<BodyId> ids;
        const float spread = random.among({100.0F, 1000.0F, 4000.0F});
        // Too few for a pile, in which some stand in for the rest.
        for (int group = spread < 1000 ? 2 : random.among({1, 60}); group > 0; --group) {
            const Vec2 center = random.whole(8000) * (spread / 4000) - Vec2{spread, spread};
            for (int left = 1 + random.below(6); left > 0; --left) {
                // Each has a fraction of its own, so that no two just touch or share a center.
                const float fraction = static_cast<float>(ids.size() + 1) / 512;
                const Vec2 size = Vec2{4, 4} + random.whole(random.among({9, 9, 30, 200}));
                const Vec2 corner{std::floor(center.x), std::floor(center.y)};
                ids.push_back(
                    add_enemy(world, corner + random.whole(24) + Vec2{fraction, fraction}, size));
            }
        }
        const float max_push = random.among({2.0F, 50.0F});
        const std::vector<Box> boxes = boxes_of(world, ids);
        world.separate_bodies(crowd, max_push);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ASSERT_TRUE(is_near(place_of(world, ids[i]),
                                boxes[i].position + expected_push(boxes, boxes[i], max_push),
                                0.02F))
                << "round " << round << ", " << boxes[i];
        }
    }
}

TEST(Separation, PartsActorsOnOneSpotUntilNoneOverlap) {
    World world = open_world();
    std::vector<BodyId> ids(150);
    std::ranges::generate(ids, [&] { return add_enemy(world, {3, 3}); });
    for (int call = 0; call < 2500; ++call) {
        world.separate_bodies(crowd, 2);
    }
    const std::vector<Box> boxes = boxes_of(world, ids);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        EXPECT_LT(distance(boxes[i].position, {3, 3}), 150);
        for (std::size_t j = 0; j < i; ++j) {
            ASSERT_FALSE(overlaps(boxes[i], boxes[j])) << boxes[i] << " and " << boxes[j];
        }
    }
}

TEST(Separation, APileElsewhereChangesNothingForAPair) {
    for (int place = 0; place < 1600 && !HasFailure(); ++place) {
        World world = open_world();
        for (int count = 0; count < 20; ++count) {
            add_enemy(world, {-100, -100});
        }
        const Vec2 corner = world.tiles().box_of({place % 40, place / 40}).position;
        const BodyId left = add_enemy(world, corner);
        const BodyId right = add_enemy(world, corner + Vec2{2, 0});
        world.separate_bodies(crowd, 100);
        EXPECT_EQ(place_of(world, left), corner - (Vec2{5, 0}));
        EXPECT_EQ(place_of(world, right), corner + (Vec2{7, 0}));
    }
}

TEST(Separation, PartsThinActorsAmongManyThatOnlyTouch) {
    World world = open_world();
    for (int x = 128; x < 176; x += 3) {
        add_enemy(world, {static_cast<float>(x), 128}, {3, 36});
    }
    const BodyId left = add_enemy(world, {180, 128}, {3, 36});
    const BodyId right = add_enemy(world, {181, 128}, {3, 36});
    world.separate_bodies(crowd, 2);
    EXPECT_EQ(place_of(world, left), (Vec2{179, 128}));
    EXPECT_EQ(place_of(world, right), (Vec2{182, 128}));
}

TEST(Separation, LiftsNoOneOffAFloorThatTheyShare) {
    for (const float x : {100.0F, 104.0F}) {
        World world = open_world();
        const BodyId lift = world.add_body({.box = {{50, 160}, {100, 8}}, .type = BodyType::solid});
        const BodyId tall = world.add_body({.box = {{100, 132}, {12, 28}}, .layers = crowd});
        const BodyId small = world.add_body({.box = {{x, 148}, {12, 12}}, .layers = crowd});
        world.separate_bodies(crowd, forever);
        const Vec2 parted = place_of(world, tall);
        EXPECT_EQ(parted.y, 132);
        EXPECT_EQ(place_of(world, small).y, 148);
        EXPECT_NEAR(std::abs(place_of(world, small).x - parted.x), 12, 0.001);
        world.move_body(lift, {5, 0});
        EXPECT_EQ(place_of(world, tall), parted + (Vec2{5, 0}));
    }
}

TEST(Separation, APackedCrowdSettles) {
    struct Case {
        int count;
        float seek;
        double most_motion;
    };
    // Two rooms that are too small, and a crowd that presses on one point.
    for (const Case& crush : {Case{200, 0, 0.02}, Case{700, 0, 0.06}, Case{120, 1, 0.2}}) {
        TileMap map({{0, 0}, 12, 12}, {16, 16});
        wall_in(map, map.bounds());
        World world(map);
        Random random(seed(crush.count));
        std::vector<BodyId> ids(static_cast<std::size_t>(crush.count));
        std::ranges::generate(ids, [&] {
            return world.add_body({.box = {random.between({16, 16}, {164, 164}), {12, 12}},
                                   .layers = crowd,
                                   .collides_with = 0,
                                   .footing = Footing::none});
        });
        std::vector<Box> before;
        for (int call = 0; call < 500; ++call) {
            before = boxes_of(world, ids);
            world.separate_bodies(crowd, 2);
            for (const BodyId id : crush.seek > 0 ? ids : std::vector<BodyId>{}) {
                const Vec2 way = Vec2{90, 90} - place_of(world, id);
                world.move_body(id, way * (crush.seek / std::max(std::hypot(way.x, way.y), 1.0F)));
            }
        }
        EXPECT_LT(mean_distance(before, boxes_of(world, ids)), crush.most_motion) << crush.count;
    }
}

TEST(Separation, SqueezesNoOneThroughAWallOrADoorFrame) {
    const TileMap map = TileMap::from_text(R"(
        #######
        #..#..#
        #.....#
        #..#..#
        #######)",
                                           {16, 16});
    for (const float side : {12.0F, 16.0F, 17.0F}) {
        World world(map);
        std::vector<BodyId> ids(40);
        std::ranges::generate(ids, [&] { return add_enemy(world, {24, 32}, {side, side}); });
        for (int call = 0; call < 100; ++call) {
            world.separate_bodies(crowd, call % 2 == 0 ? 2 : 500);
            for (const Box& box : boxes_of(world, ids)) {
                ASSERT_FALSE(is_inside(tiles_near(map, rect_of(box)), rect_of(box), -0.001)) << box;
                ASSERT_TRUE(box.position.x >= 16 &&
                            box.position.x <= (side > 16 ? 48 : 96) - side &&
                            box.position.y >= 16 && box.position.y <= 64 - side)
                    << box;
            }
        }
        EXPECT_TRUE(side != 12 || !world.is_free({{64, 16}, {32, 48}})) << "some use the door";
    }
}

/// Steps 4 and 5 of that rule. `starts` has the whole crowd before any push.
void make_push(World& world, BodyId id, Vec2 push, const std::vector<Box>& starts) {
    if (push == Vec2{}) {
        return;
    }
    const BodyDef def = world.body(id).value();
    const MoveResult end = world.move_body(id, push);
    if (def.footing != Footing::none) {
        return;
    }
    const auto others =
        std::ranges::count_if(starts, [&](Box other) { return overlaps(def.box, other); }) - 1;
    const Vec2 away{static_cast<float>(end.on_left_wall - end.on_right_wall),
                    static_cast<float>(end.on_ceiling - end.on_floor)};
    const float step = std::min(def.box.size.x, def.box.size.y) / 6;
    if (others > 5 && away != Vec2{} && push.length() < 0.3F * step) {
        world.move_body(id, away.with_length(step));
    } else if (end.box == def.box && (push.x == 0 || push.y == 0)) {
        const Vec2 aside{-push.y, push.x};
        world.move_body(id, aside.dot(away) < 0 ? -aside : aside);
    }
}

TEST(Separation, APushIsAMoveThatOnlyTheCrowdDoesNotStop) {
    for (int round = 0; round < 150 && !HasFailure(); ++round) {
        Random random(seed(round));
        const TileMap map = rubble(random, {{0, 0}, 12, 12}, {16, 16}, random.among({6, 40}));
        World world(map);
        World moved(map);
        World open(TileMap(map.bounds(), {16, 16}));
        for (int count = random.among({0, 6}); count > 0; --count) {
            const BodyDef def{.box = {random.whole(190), {20, 9}},
                              .type = static_cast<BodyType>(random.below(4)),
                              .collides_with = crowd,
                              .swept = true};
            world.add_body(def);
            moved.add_body(def);
            open.add_body({def.box, BodyType::sensor}); // Ties are broken by ids, which must match.
        }
        std::vector<BodyId> ids;
        while (ids.size() < 60) {
            BodyDef def{.box = {random.whole(720) / 4, Vec2{6, 6} + random.whole(10)},
                        .layers = crowd,
                        .footing = static_cast<Footing>(random.below(3))};
            if (world.is_free(def.box, {.layers = 1})) {
                def.box.position = place_of(world, world.add_body(def)); // A slope may shift it.
                def.collides_with = ~crowd;
                const BodyId id = moved.add_body(def);
                ASSERT_EQ(open.add_body(def), id);
                if (place_of(open, id) == def.box.position &&
                    place_of(moved, id) == def.box.position) {
                    ids.push_back(id);
                } else { // Adding has rounded it again, so the three would start differently.
                    ASSERT_TRUE(world.remove(id) && moved.remove(id) && open.remove(id));
                }
            }
        }
        world.separate_bodies(crowd, 7);
        open.separate_bodies(crowd, 7);
        const std::vector<Box> starts = boxes_of(moved, ids);
        for (const BodyId id : ids) {
            make_push(moved, id, place_of(open, id) - place_of(moved, id), starts);
            ASSERT_EQ(place_of(world, id), place_of(moved, id)) << "round " << round;
        }
        EXPECT_EQ(step_bodies(world), step_bodies(moved)) << "round " << round;
    }
}

TEST(Separation, AHordeHasTheSameBitsOnEveryInstructionSetAndThreadCount) {
    const auto play = [](const WorldDef& def) {
        Random random(seed(1));
        World world(rubble(random, {{0, 0}, 200, 200}, {16, 16}, 60), def);
        std::vector<BodyId> ids(20'000);
        std::vector<Vec2> motions(ids.size());
        std::vector<BodyPlace> places(ids.size());
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const float side = i % 500 == 0 ? 70 : i % 5 == 0 ? 20 : 12;
            ids[i] = world.add_body(
                {.box = {i % 30 == 0 ? Vec2{800, 800} : random.between({0, 0}, {3200, 3200}),
                         {side, side}},
                 .type = i == 15'000 ? BodyType::solid : BodyType::actor,
                 .layers = crowd,
                 .collides_with = 0,
                 .footing = Footing::none});
            motions[i] = random.within(3);
        }
        ids[9'000] = ids[8'000];
        for (int call = 0; call < 2; ++call) {
            world.separate_bodies(crowd, 2);
            world.move_bodies(ids, motions, places);
        }
        return std::pair(world.state_hash(), places);
    };
    const auto expected = play({.isa = Isa::scalar});
    for (const Isa isa : supported_isas()) {
        EXPECT_TRUE(play({.isa = isa, .threads = 3}) == expected) << isa_name(isa);
    }
}

TEST(Separation, ACrowdDoesNotStayFlatOnAWall) {
    for (const Vec2 corner : {Vec2{16, 16}, {612, 612}}) {
        TileMap map({{0, 0}, 40, 40}, {16, 16});
        wall_in(map, map.bounds());
        World world(map);
        std::vector<BodyId> ids(300);
        std::ranges::generate(ids, [&] {
            return world.add_body({.box = {corner, {12, 12}},
                                   .layers = crowd,
                                   .collides_with = 0,
                                   .footing = Footing::none});
        });
        for (int call = 0; call < 900; ++call) {
            world.separate_bodies(crowd, 2);
        }
        const std::vector<Box> boxes = boxes_of(world, ids);
        for (const Box& box : boxes) {
            const auto is_in_middle = [&](const Box& other) {
                return std::max(std::abs(other.position.x - box.position.x),
                                std::abs(other.position.y - box.position.y)) < 2;
            };
            ASSERT_EQ(std::ranges::count_if(boxes, is_in_middle), 1) << box;
        }
    }
}

TEST(Separation, APairAcrossANarrowCorridorPartsAlongIt) {
    World world(TileMap::from_text("#.# #.# #.# #.# #.#", {16, 16}));
    const std::vector ids{add_enemy(world, {16, 32}), add_enemy(world, {20, 32})};
    for (int call = 0; call < 30; ++call) {
        world.separate_bodies(crowd, 2);
    }
    EXPECT_FALSE(overlaps(boxes_of(world, ids)[0], boxes_of(world, ids)[1]));
}

} // namespace
} // namespace scree::test
