#include "support/oracle.hpp"
#include "support/stage.hpp"

#include <algorithm>
#include <cmath>

namespace scree::test {
namespace {

using Query = Stage;
INSTANTIATE_TEST_SUITE_P(Views, Query, testing::ValuesIn(all_views()), view_name);

testing::AssertionResult is_hit(const std::optional<CastHit>& hit, float fraction, Vec2 normal,
                                Vec2 point) {
    if (!hit || std::abs(hit->fraction - fraction) > 1e-4F) {
        return testing::AssertionFailure() << "the fraction is " << (hit ? hit->fraction : forever);
    }
    return is_near(hit->normal, normal) ? is_near(hit->point, point) : is_near(hit->normal, normal);
}

TEST_P(Query, ADiagonalRayHitsACornerAndCannotPassBetweenTwo) {
    load("... .#. ...");
    const std::optional<CastHit> hit = cast_ray({8, 8}, {32, 32});
    ASSERT_TRUE(is_hit(hit, 0.25F, slack() > 0 && hit ? hit->normal : Vec2{0, -1}, {16, 16}));
    EXPECT_EQ(hit->cell, (Cell{1, 1}));
    EXPECT_FALSE(hit->body);

    load(".#. #.. ...");
    for (const float way : {1.0F, -1.0F}) {
        const CastHit blocked =
            cast_ray(Vec2{16, 16} - Vec2{8, 8} * way, Vec2{32, 32} * way).value();
        EXPECT_NEAR(blocked.fraction, 0.25, 1e-4);
        EXPECT_TRUE(is_near(blocked.point, {16, 16}));
    }
}

TEST_P(Query, ARayGrazesASurfaceButCannotRunAlongASeam) {
    load(".... .##. .##. ....");
    EXPECT_FALSE(cast_ray({0, 16}, {64, 0}));
    EXPECT_FALSE(cast_ray({48, 0}, {0, 64}));
    EXPECT_FALSE(cast_ray({0, 32}, {32, -32}));
    EXPECT_TRUE(is_hit(cast_ray({0, 32}, {64, 0}), 0.25F, {-1, 0}, {16, 32}));
    EXPECT_TRUE(is_hit(cast_ray({32, 64}, {0, -32}), 0.5F, {0, 1}, {32, 48}));
}

TEST_P(Query, CastsThatStartInsideOrInTouch) {
    load(".#.");
    EXPECT_EQ(cast_ray({20, 8}, {-30, 0}).value().normal, Vec2{});
    EXPECT_EQ(cast_ray({20, 8}, {}).value().fraction, 0);
    EXPECT_TRUE(is_hit(cast_ray({16, 8}, {5, 0}), 0, {-1, 0}, {16, 8}));
    EXPECT_FALSE(cast_ray({16, 8}, {-5, 0}));
    EXPECT_FALSE(cast_ray({0, 8}, {16, 0}));

    const CastHit inside = cast_box({{10, 4}, {8, 8}}, {-30, 0}).value();
    EXPECT_TRUE(inside.fraction == 0 && inside.normal == Vec2{});
    EXPECT_EQ(inside.cell, (Cell{1, 0}));
    EXPECT_TRUE(is_hit(cast_box({{8, 4}, {8, 8}}, {5, 1}), 0, {-1, 0}, {16, 8}));
    EXPECT_FALSE(cast_box({{8, 4}, {8, 8}}, {0, 30}));
    EXPECT_FALSE(cast_box({{-8, 4}, {8, 8}}, {16, 0}));
}

TEST_P(Query, CastsMeetSlopesWithoutClimbingThem) {
    load("... ./.");
    const Vec2 up_left = Vec2{-1, -1} / std::sqrt(2.0F);
    EXPECT_TRUE(is_hit(cast_ray({20, 8}, {0, 40}), 0.5F, up_left, {20, 28}));
    EXPECT_TRUE(is_hit(cast_box({{0, 16}, {8, 8}}, {64, 0}), 0.25F, up_left, {24, 24}));
    EXPECT_TRUE(is_free({{16, 16}, {7, 8}}));
    EXPECT_FALSE(is_free({{16, 16}, {9, 8}}));
}

TEST_P(Query, FiltersChooseWhatIsSeen) {
    load(". . . = . #");
    const BodyId zone = add({{0, 8}, {16, 4}}, BodyType::sensor);
    const BodyId actor = add({{0, 16}, {16, 4}});
    const BodyId ledge = add({{0, 32}, {16, 4}}, BodyType::one_way);
    const auto down = [&](Filter filter) { return cast_ray({8, 0}, {0, 128}, filter); };
    EXPECT_EQ(down({.sensors = true}).value().body, zone);
    EXPECT_EQ(down({}).value().body, actor);
    EXPECT_EQ(down({.ignore = actor, .one_way = true}).value().body, ledge);
    EXPECT_EQ(down({.layers = 2, .one_way = true}).value().cell, (Cell{0, 3}));
    EXPECT_EQ(down({.ignore = actor}).value().cell, (Cell{0, 5}));
    EXPECT_FALSE(down({.ignore = actor, .tiles = false}));

    EXPECT_EQ(cast_ray({8, 70}, {0, -128}, {.one_way = true}).value().body, actor);
    EXPECT_TRUE(is_free({{4, 56}, {4, 4}}));
    EXPECT_FALSE(is_free({{4, 56}, {4, 4}}, {.one_way = true}));
    EXPECT_TRUE(is_free({{4, 84}, {4, 4}}, {.tiles = false}));
}

/// Scattered tiles and bodies of all sizes, and what a filter should see of them.
class Clutter {
public:
    Clutter(Random& random, Vec2 tile, int odds)
        : world(rubble(random, {{-70, -30}, 100, 60}, tile, odds)),
          area(box_of(world.tiles(), {{-80, -40}, 120, 80})) {
        for (int i = 0; i < 400; ++i) {
            const BodyDef def{box(random, random.one_in(100) ? 30 : 1.5F),
                              static_cast<BodyType>(random.below(4)),
                              random.among({1U, 2U, 3U, 4U})};
            if (random.one_in(5) && world.set_body(random.among(ids), def)) {
                world.remove(random.among(ids));
            } else {
                ids.push_back(world.add_body(def));
            }
        }
    }

    Box box(Random& random, float tiles) const {
        const Vec2 tile = world.tiles().tile_size();
        return {random.between(area.position, area.position + area.size),
                random.between(tile * 0.05F, tile * tiles)};
    }

    Filter filter(Random& random) const {
        return {random.among({all_layers, 0U, 1U, 6U}), random.among(ids), !random.one_in(4),
                random.one_in(2), random.one_in(2)};
    }

    [[nodiscard]] std::optional<BodyDef> seen(BodyId id, const Filter& filter) const {
        const std::optional<BodyDef> def = world.body(id);
        const bool hidden = !def || id == filter.ignore || (def->layers & filter.layers) == 0 ||
                            (def->type == BodyType::one_way && !filter.one_way) ||
                            (def->type == BodyType::sensor && !filter.sensors);
        return hidden ? std::nullopt : def;
    }

    [[nodiscard]] Obstacles obstacles(Rect rect, Vec2 motion, const Filter& filter) const {
        Obstacles all = filter.tiles ? tiles_near(world.tiles(), rect, motion) : Obstacles{};
        std::erase_if(all, [&](const Obstacle& tile) { return tile.one_way && !filter.one_way; });
        for (const BodyId id : ids) {
            if (const std::optional<BodyDef> def = seen(id, filter)) {
                all.push_back(obstacle_of(*def));
            }
        }
        return all;
    }

    World world;
    Box area;
    std::vector<BodyId> ids; ///< Oldest first, stale ones included.
};

TEST(QueryProperty, CastsMatchBruteForce) {
    Random random(seed(1));
    int hits = 0;
    for (const Vec2 tile : {Vec2{16, 16}, {0.1F, 0.1F}, {101, 81}}) {
        const Clutter clutter(random, tile, random.among({10, 60}));
        const World& world = clutter.world;
        const double margin = margin_for(world.tiles());
        for (int i = 0; i < 700; ++i) {
            const bool ray = random.one_in(2);
            const Box box = clutter.box(random, random.among({1.0F, 2.0F, 12.0F}));
            Vec2 motion = random.within(tile.x * random.among({1.0F, 8.0F, 100.0F}));
            motion = random.among({motion, motion, {motion.x, 0}, {0, motion.y}});
            const Filter filter = clutter.filter(random);
            const auto hit = ray ? world.cast_ray(box.position, motion, filter)
                                 : world.cast_box(box, motion, filter);
            const Rect rect = rect_of({box.position, ray ? Vec2{} : box.size});
            ASSERT_TRUE(is_first_entry(hit ? hit->fraction : 1,
                                       clutter.obstacles(rect, motion, filter), rect, motion,
                                       margin))
                << (ray ? "ray " : "box ") << box << " by " << motion << " on tiles of " << tile;
            if (hit && hit->normal != Vec2{}) {
                ++hits;
                const Box named =
                    hit->body ? world.body(hit->body).value().box : world.tiles().box_of(hit->cell);
                ASSERT_TRUE(is_inside({{rect_of(named)}}, rect_of({hit->point, {}}), margin))
                    << hit->point << named;
                ASSERT_LT(hit->normal.x * motion.x + hit->normal.y * motion.y, 0);
                ASSERT_NEAR(std::hypot(hit->normal.x, hit->normal.y), 1, 1e-5);
            }
        }
    }
    EXPECT_GT(hits, 200);
}

TEST(QueryProperty, OverlapTestsMatchBruteForce) {
    Random random(seed(2));
    const Clutter clutter(random, {24, 24}, 20);
    const double margin = margin_for(clutter.world.tiles());
    for (int i = 0; i < 1000; ++i) {
        const Box box = clutter.box(random, random.among({1.0F, 3.0F, 70.0F}));
        const Filter filter = clutter.filter(random);
        Obstacles obstacles = clutter.obstacles(rect_of(box), {}, filter);
        for (Obstacle& obstacle : obstacles) {
            obstacle.one_way = false;
        }
        const bool free = clutter.world.is_free(box, filter);
        ASSERT_NE(is_inside(obstacles, rect_of(box), free ? -margin : margin), free) << box;

        const std::vector<BodyId> found = bodies_in(clutter.world, box, filter);
        std::size_t next = 0;
        for (const BodyId id : clutter.ids) {
            const bool listed = next < found.size() && found[next] == id;
            const std::optional<BodyDef> def = clutter.seen(id, filter);
            ASSERT_EQ(def &&
                          is_inside({{rect_of(def->box)}}, rect_of(box), listed ? margin : -margin),
                      listed)
                << box;
            next += listed ? 1 : 0;
        }
        ASSERT_EQ(next, found.size()) << "each once, and oldest first";
    }
}

TEST(QueryProperty, TheNearestOfManyCandidatesWinsOnEveryInstructionSet) {
    for (const Isa isa : supported_isas()) {
        Random random(seed(3));
        World world(TileMap({{0, 0}, 4, 4}, {16, 16}), {.isa = isa});
        const Box wide{{0, -20}, {4000, 10}};
        const BodyId mover = world.add_body({wide});
        float top = 5000;
        BodyId nearest;
        for (int count = 1; count <= 600; ++count) {
            const Vec2 corner = random.whole(3000);
            const BodyId id = world.add_body({{corner, {4, 4}}, BodyType::solid});
            nearest = corner.y < top ? id : nearest;
            top = std::min(top, corner.y);
            world.set_body(mover, {wide});
            ASSERT_EQ(world.cast_box(wide, {7, 4000}, {.ignore = mover}).value().point.y, top);
            const MoveResult moved = world.move_body(mover, {-7, 4000});
            ASSERT_EQ(moved.box.position, (Vec2{-7, top - 10})) << isa_name(isa) << " at " << count;
            ASSERT_EQ(moved.floor.body, nearest);
        }
    }
}

TEST(QueryProperty, AreasAndMotionsMayReachPastTheWorld) {
    World world = field();
    const BodyId id = world.add_body({{{100, 100}, {8, 8}}});
    const Box all{{-1e30F, -1e30F}, {2e30F, 2e30F}};
    EXPECT_EQ(bodies_in(world, all), std::vector{id});
    EXPECT_FALSE(world.is_free(all));
    EXPECT_TRUE(is_near(world.cast_ray({0, 0}, {1e30F, 2e30F}).value().point, {248, field_floor}));
    EXPECT_NEAR(world.cast_ray({8, 0}, {0, 4.96e8F}).value().fraction, 1e-6, 1e-9);
    EXPECT_FALSE(world.cast_ray({0, 0}, {0, -1e30F})) << "the end of the world is no surface";
}

TEST(Touches, SeesTheCellsThatABoxOverlapsAndTheFilledOnesThatItLiesAgainst) {
    for (const float tile : {16.0F, 24.0F, 10.0F, 0.32F}) {
        TileMap map({{100, -50}, 9, 9}, {tile, tile});
        const Cell cell{104, -46};
        const auto touches = [&](Tile shape, Vec2 place) {
            map.set(cell, shape.with_tag(7));
            const World world(map);
            const Box box{map.box_of(cell).position + place * tile, {tile / 2, tile / 2}};
            EXPECT_FALSE(world.touches(box, 8));
            return world.touches(box, 7);
        };
        EXPECT_TRUE(touches({}, {-0.49F, -0.49F}));
        EXPECT_FALSE(touches({}, {-0.5F, 0}));
        for (const Vec2 beside : {Vec2{-0.5F, 0}, {1, 0.7F}, {0.2F, -0.5F}, {-0.4F, 1}}) {
            EXPECT_TRUE(touches(Tile::solid(), beside)) << beside;
            EXPECT_EQ(touches(Tile::one_way(), beside), beside.y < 0) << beside;
            EXPECT_EQ(touches(Tile::floor(0.5F, 0.5F), beside), beside.y > 0) << beside;
        }
        EXPECT_FALSE(touches(Tile::solid(), {-0.5F, -0.5F})) << "a corner";
        EXPECT_FALSE(touches(Tile::solid(), {0, -0.51F}));
        EXPECT_TRUE(touches(Tile::floor(0, 1), {0.75F, -0.5F}));
    }
    const World world = field();
    EXPECT_TRUE(world.touches({{-1e6F, 0}, {1, 1}}, 0));
    EXPECT_FALSE(world.touches({{-1e30F, -1e30F}, {2e30F, 2e30F}}, 1));
    EXPECT_TRUE(throws_naming(
        [&] {
            (void)world.touches({{not_a_number, 0}, {1, 1}}, 0);
        },
        {"box"}));
}

TEST(BodyUserData, ChangesNothingElseAndIsHashed) {
    World world = field();
    BodyDef def{{{100, 100}, {8, 8}}};
    const BodyId id = world.add_body(def);
    const std::uint64_t hash = world.state_hash();
    def.user_data = 5;
    EXPECT_TRUE(world.set_body_user_data(id, def.user_data));
    EXPECT_EQ(world.body(id), def);
    EXPECT_NE(world.state_hash(), hash);
    world.remove(id);
    EXPECT_FALSE(world.set_body_user_data(id, 6));
}

} // namespace
} // namespace scree::test
