// Which way actors' moves go, and that each way agrees with the oracle. World has no counts, so a
// Simulation plays the same game beside it.

#include "simulation.hpp"
#include "support/checks.hpp"
#include "support/oracle.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace scree::test {
namespace {

constexpr std::size_t walker_count = 200;
constexpr std::size_t frames = 60;
constexpr std::size_t move_count = walker_count * frames;

TileMap level_cave() {
    return scenes::cave({.width = 96, .height = 48});
}

TileMap rough_cave() {
    return scenes::cave({.width = 96, .height = 48, .uneven = true, .one_way = true});
}

TileMap hills() {
    return scenes::hills({.width = 96, .height = 48});
}

void expect_as_oracle(const TileMap& map, Box from, Vec2 motion, const BodyPlace& place) {
    const double margin = margin_for(map);
    const Rect start = rect_of(from);
    const Rect end = rect_of({place.position, from.size});
    const Obstacles tiles = tiles_near(map, end, from.position - place.position);
    const bool is_free = first_entry(tiles_near(map, start, motion), start, motion, margin) == 1;
    ASSERT_FALSE(is_inside(tiles, end, -margin)) << from << " by " << motion;
    ASSERT_TRUE(!place.on_floor || is_touching(tiles, end, {0, 1}, 4 * margin)) << from;
    ASSERT_TRUE(!is_free || is_near(place.position, from.position + motion, 0.01F)) << from;
    // Only a wall or a wedge takes horizontal motion.
    ASSERT_TRUE(place.on_left_wall || place.on_right_wall || !place.on_floor ||
                std::abs(place.position.x - from.position.x - motion.x) < 0.01F ||
                std::abs(place.position.y - from.position.y) > 0.01F)
        << from << " by " << motion;
}

enum class Calls { batched, single };

/// Walkers fall, walk and turn at walls, among the `others`.
detail::MoveCounts walk(const TileMap& map, Isa isa, Calls calls,
                        const std::vector<BodyDef>& others = {},
                        const MoveOptions& options = {.floor_snap = 4}) {
    Random random(seed(1));
    World world(map, {.isa = isa});
    detail::Simulation twin(map, isa, 1, {});
    for (const BodyDef& def : others) {
        world.add_body(def);
        twin.add_body(def);
    }
    std::vector<BodyId> ids;
    std::vector<Vec2> motions;
    while (ids.size() < walker_count) {
        const BodyDef def{.box = {random.between({16, 16}, {1500, 720}), {12, 28}},
                          .layers = 2,
                          .collides_with = 1};
        if (world.is_free(def.box, {.layers = 1})) {
            ids.push_back(world.add_body(def));
            twin.add_body(def);
            motions.push_back({random.among({-3.3F, 3.3F}), 4});
        }
    }

    std::vector<BodyPlace> places(ids.size());
    for (std::size_t turn = 0; turn < frames && !testing::Test::HasFailure(); ++turn) {
        if (calls == Calls::batched) {
            twin.move_bodies({ids, motions, places, options});
        }
        for (std::size_t at = 0; at < ids.size(); ++at) {
            const Box from = world.body(ids[at]).value().box;
            const MoveResult moved = world.move_body(ids[at], motions[at], options);
            const BodyPlace place{moved.box.position, moved.on_floor, moved.on_ceiling,
                                  moved.on_left_wall, moved.on_right_wall};
            EXPECT_TRUE(calls == Calls::batched
                            ? places[at] == place
                            : twin.move_body(ids[at], motions[at], options) == moved);
            if (others.empty() && options.floor_snap > 0) {
                expect_as_oracle(map, from, motions[at], place);
            }
            const bool turns = motions[at].x < 0 ? moved.on_left_wall : moved.on_right_wall;
            motions[at] = {turns ? -motions[at].x : motions[at].x,
                           0.27F + (moved.on_floor ? 0 : motions[at].y)};
        }
    }
    return twin.bodies().move_counts();
}

TEST(MoveCounts, LanesSolveWalkersAmongTilesOfAnyShape) {
    for (const Isa isa : supported_isas()) {
        for (const TileMap& map : {level_cave(), rough_cave(), hills()}) {
            EXPECT_GT(walk(map, isa, Calls::batched).in_lanes, move_count * 99 / 100);
        }
    }
}

TEST(MoveCounts, LanesFollowFloorsLimitSlopesAndMeetOneWayWalls) {
    TileMap map = hills();
    for (int column = 5; column < 96; column += 10) {
        for (int row = 0; row < 48; ++row) {
            if (map.get({column, row}).is_empty()) {
                map.set({column, row}, Tile::one_way(static_cast<Side>(column / 10 % 4)));
            }
        }
    }
    for (const float max_slope : {forever, 0.4F}) {
        EXPECT_GT(walk(map, supported_isas().back(), Calls::batched, {}, {.max_slope = max_slope})
                      .in_lanes,
                  move_count * 98 / 100);
    }
}

TEST(MoveCounts, OnlyTheBodiesNearAWalkerCanTakeItOutOfItsLane) {
    const std::vector<BodyDef> others{
        {.box = {{700, 300}, {14, 200}}},
        {.box = {{300, 400}, {48, 8}}, .type = BodyType::solid},
        {.box = {{1000, 500}, {32, 48}}, .type = BodyType::sensor, .swept = true}};
    for (const Isa isa : supported_isas()) {
        const detail::MoveCounts counts = walk(rough_cave(), isa, Calls::batched, others);
        EXPECT_GT(counts.in_lanes, move_count * 95 / 100);
        EXPECT_LE(counts.general, move_count - counts.in_lanes);
    }
}

TEST(MoveCounts, FewSingleMovesNeedTheGeneralSweep) {
    EXPECT_EQ(walk(level_cave(), Isa::scalar, Calls::single).general, 0U);
    const std::size_t on_hills = walk(hills(), Isa::scalar, Calls::single).general;
    EXPECT_GT(on_hills, move_count / 50);
    EXPECT_LT(on_hills, move_count / 3);
}

TEST(MoveCounts, EverySingleMoveNearABodyTakesTheGeneralSweep) {
    const BodyDef veil{{{-500, -500}, {3000, 2000}}, BodyType::one_way};
    EXPECT_EQ(walk(hills(), Isa::scalar, Calls::single, {veil}).general, move_count);
}

} // namespace
} // namespace scree::test
