// Tiled: polygons and polylines that collide.

#include "support.hpp"

#include <scree/scree.hpp>

#include <algorithm>
#include <cmath>

namespace levels_test {
namespace {

std::string polyline(const std::string& points) {
    return replaced(polygon(points), "polygon", "polyline");
}

Level traced(const std::string& outline, int width, int height,
             const std::string& name = "Collision") {
    return load(tmx(objects(name, outline), width, height));
}

std::vector<Box> boxes_of(const Level& level) {
    std::vector<Box> boxes;
    for (const BodyDef& body : level.boxes) {
        boxes.push_back(body.box);
    }
    return boxes;
}

std::string text_of(const std::vector<Vec2>& corners) {
    std::string text;
    for (const Vec2 corner : corners) {
        text += std::to_string(corner.x) + ',' + std::to_string(corner.y) + ' ';
    }
    return text;
}

/// The oracle: a ray to the right crosses the outline an odd number of times.
bool is_inside(const std::vector<Vec2>& corners, Vec2 point) {
    bool inside = false;
    Vec2 a = corners.back();
    for (const Vec2 b : corners) {
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) {
            inside = !inside;
        }
        a = b;
    }
    return inside;
}

bool is_solid(const Level& level, Vec2 point) {
    const Cell cell{static_cast<int>(point.x / 16), static_cast<int>(point.y / 16)};
    const Tile tile = level.tiles.get(cell);
    const float depth = point.y / 16 - static_cast<float>(cell.row);
    const float height = std::lerp(tile.left_height(), tile.right_height(),
                                   point.x / 16 - static_cast<float>(cell.column));
    if (!tile.is_empty() && (tile.shape() == Tile::Shape::ceiling ? depth : 1 - depth) < height) {
        return true;
    }
    return std::any_of(level.boxes.begin(), level.boxes.end(), [&](const BodyDef& body) {
        const Vec2 from = point - body.box.position;
        return from.x > 0 && from.y > 0 && from.x < body.box.size.x && from.y < body.box.size.y;
    });
}

/// The points of a 12 x 12 map that the level has wrong, and not just near an edge.
int count_wrong(const Level& level, const std::vector<Vec2>& corners, float margin) {
    int wrong = 0;
    for (int index = 0; index < 48 * 48; ++index) {
        const int row = index / 48;
        const Vec2 point{static_cast<float>(index % 48 * 4) + 1.37F,
                         static_cast<float>(row * 4) + 2.11F};
        const bool solid = is_solid(level, point);
        bool agrees = false;
        for (int near = 0; near < 81 && !agrees; ++near) {
            const int down = near / 9;
            const Vec2 step{static_cast<float>(near % 9 - 4), static_cast<float>(down - 4)};
            agrees = is_inside(corners, point) == solid ||
                     is_inside(corners, point + step * (margin / 4)) == solid;
        }
        wrong += agrees ? 0 : 1;
    }
    return wrong;
}

TEST(Polygons, BecomeBoxesWhereRightAngled) {
    const Level level = traced(
        replaced(polygon("1,1 5,1 5,9 20,9 20,12 1,12"), "<object", R"(<object id="3")"), 2, 1);
    EXPECT_EQ(boxes_of(level), (std::vector<Box>{{{1, 1}, {4, 11}}, {{5, 9}, {15, 3}}}));
    EXPECT_EQ(level.boxes.at(1).user_data, 3U);
    EXPECT_EQ(picture(level), "..");
    EXPECT_TRUE(level.markers.empty());
    EXPECT_EQ(warnings_of(level), "");
}

TEST(Polygons, OfAnyRightAnglesAreExact) {
    std::mt19937 random(1);
    const auto any = [&] { return static_cast<float>(random() % 380) / 2; };
    for (int round = 0; round < 40; ++round) {
        std::vector<Vec2> corners{{any(), any()}};
        for (int turn = 0; turn < 2 + round % 6; ++turn) {
            corners.push_back({any(), corners.back().y});
            corners.push_back({corners.back().x, any()});
        }
        corners.push_back({corners.front().x, corners.back().y});
        const Level level = traced(polygon(text_of(corners)), 12, 12);
        EXPECT_EQ(count_wrong(level, corners, 0), 0) << text_of(corners);
        EXPECT_EQ(warnings_of(level), "");
    }
}

TEST(Polygons, BecomeFloorsAndCeilingsWhereSloped) {
    const Level level = traced(polygon("0,32 32,0 48,0 80,16 80,32 64,48 16,48"), 5, 3);
    EXPECT_EQ(picture(level), ".f#ff f#### c###c");
    EXPECT_EQ(level.tiles.get({1, 0}), Tile::floor(0, 1));
    EXPECT_EQ(level.tiles.get({4, 0}), Tile::floor(0.5F, 0));
    EXPECT_EQ(level.tiles.get({0, 2}), Tile::ceiling(0, 1));
    EXPECT_TRUE(level.boxes.empty());
    EXPECT_EQ(warnings_of(level), "");
}

TEST(Polygons, OfAnySlopesStayNearTheirOutline) {
    std::mt19937 random(2);
    for (int round = 0; round < 60; ++round) {
        std::vector<Vec2> corners;
        const int count = 3 + round % 6;
        for (int corner = 0; corner < count; ++corner) {
            const float angle = 6.2832F * static_cast<float>(corner) / static_cast<float>(count) +
                                static_cast<float>(round);
            const auto reach = static_cast<float>(45 + random() % 40);
            corners.push_back({96 + reach * std::cos(angle), 96 + reach * std::sin(angle)});
        }
        const Level level = traced(polygon(text_of(corners)), 12, 12);
        EXPECT_EQ(count_wrong(level, corners, 16), 0) << text_of(corners);
        expect_mentions(warnings_of(level), {"object 1", "approximated"});
    }
}

TEST(Polygons, ExtendAnInfiniteMapButNoFiniteOne) {
    const std::string map = tmx(objects("Collision", polygon("-16,16 16,0 16,16")), 1);
    const Level finite = load(map);
    EXPECT_EQ(picture(finite), "f");
    expect_mentions(warnings_of(finite), {"approximated"});
    const Level infinite = load(replaced(map, "<map", R"(<map infinite="1")"));
    EXPECT_EQ(infinite.tiles.get({-1, 0}), Tile::floor(0, 0.5F));
    EXPECT_EQ(warnings_of(infinite), "");
}

TEST(Polygons, KeepOnlyTheirTopsWhenOneWay) {
    const Level level = traced(polygon("0,16 16,0 32,0 32,32 0,32"), 2, 2, "One way");
    EXPECT_EQ(picture(level), "=. ..");
    EXPECT_EQ(boxes_of(level), (std::vector<Box>{{{16, 0}, {16, 32}}}));
    EXPECT_EQ(level.boxes.at(0).type, BodyType::one_way);
    expect_mentions(warnings_of(level), {"approximated"});
}

TEST(Polylines, HaveGroundBelowWhicheverWayTheyAreDrawn) {
    for (const char* points : {"0,32 16,32 16,16 32,16 48,0", "48,0 32,16 16,16 16,32 0,32"}) {
        const Level level = traced(polyline(points), 3, 3);
        EXPECT_EQ(boxes_of(level),
                  (std::vector<Box>{{{0, 32}, {16, 1}}, {{16, 16}, {1, 16}}, {{16, 16}, {16, 1}}}));
        EXPECT_EQ(picture(level), "..f ... ...");
        EXPECT_EQ(warnings_of(level), "");
    }
}

TEST(Polylines, AreStraightenedWhereAHandSlipped) {
    const Level level = traced(polyline("0,16 100,16.2 100.3,40"), 8, 3);
    EXPECT_EQ(boxes_of(level), (std::vector<Box>{{{0, 16}, {100, 1}}, {{99, 16}, {1, 24}}}));
    EXPECT_EQ(warnings_of(level), "");
}

TEST(Polylines, AreFilledWhenClosedUnlessTheyEncloseTheLevel) {
    const std::string loop = polyline("0,0 64,0 64,64 0,64 0,0");
    EXPECT_EQ(boxes_of(traced(loop, 12, 12)), (std::vector<Box>{{{}, {64, 64}}}));
    const Level room = traced(loop, 4, 4);
    expect_mentions(warnings_of(room), {"border"});
    EXPECT_EQ(room.boxes.size(), 4U);
    EXPECT_FALSE(is_solid(room, {32, 63.5F}));
    EXPECT_TRUE(is_solid(room, {32, 64.5F}));
}

TEST(Polylines, DrawnInSmallStepsAreOneSlope) {
    std::string points;
    for (int step = 0; step <= 16; ++step) {
        points += std::to_string(step * 5 + 16) + ',' + std::to_string(16 - step) + ".0 ";
    }
    const Level level = traced(polyline(replaced(points, "41,11.0", "41,11.4")), 6, 1);
    EXPECT_EQ(picture(level), ".fffff");
    EXPECT_TRUE(level.boxes.empty());
}

TEST(Polylines, WarnWhereTheirSideIsAGuess) {
    const Level level = traced(polyline("0,0 48,0 48,16 32,32 0,32"), 9, 9);
    EXPECT_EQ(level.tiles.get({2, 1}), Tile::ceiling(1, 0));
    expect_mentions(warnings_of(level), {"curls round"});
}

TEST(Outlines, OffTheGridGiveAHillThatAPlayerWalksOver) {
    const std::string hill = "0,90 37,90 141,41 170,41 262,90 320,90";
    for (const std::string& outline : {polyline(hill), polygon(hill + " 320,112 0,112")}) {
        const Level level = traced(outline, 20, 7);
        World world(level.tiles);
        for (const BodyDef& box : level.boxes) {
            world.add_body(box);
        }
        const BodyId player = world.add_body({.box = {{2, 70}, {10, 20}}});
        Box box;
        float highest = 90;
        for (int frame = 0; frame < 150; ++frame) {
            box = world.move_body(player, {2, 3}).box;
            highest = std::min(highest, box.position.y + box.size.y);
        }
        EXPECT_EQ(box.position, (Vec2{302, 70})) << outline;
        EXPECT_EQ(highest, 41) << outline;
    }
}

} // namespace
} // namespace levels_test
