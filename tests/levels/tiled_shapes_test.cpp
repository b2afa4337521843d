// Tiled: the shapes of tiles, and objects.

#include "support.hpp"

#include <cstdint>

namespace levels_test {
namespace {

constexpr std::uint32_t horizontal = 0x80000000;
constexpr std::uint32_t vertical = 0x40000000;
constexpr std::uint32_t diagonal = 0x20000000;

std::string polygon(const std::string& points) {
    return R"(<object><polygon points=")" + points + R"("/></object>)";
}

std::string shaped(const std::string& objects) {
    return "<objectgroup>" + objects + "</objectgroup>";
}

std::string one_tile(const std::string& contents, std::uint32_t flips = 0) {
    return tmx(tileset("<tile id=\"0\">" + contents + "</tile>") +
                   layer("a", std::to_string(flips + 1)),
               1);
}

void expect_exact(const std::string& map, Tile expected) {
    const Level level = load(map);
    EXPECT_EQ(level.tiles.get({}), expected) << map;
    EXPECT_EQ(warnings_of(level), "");
}

Level with_objects(const std::string& layer_name, const std::string& objects) {
    return load(tmx(tileset() + layer("solid", "0") + "<objectgroup name=\"" + layer_name + "\">" +
                        objects + "</objectgroup>",
                    1));
}

TEST(TiledMap, GivesTheSameLevelInBothFormats) {
    const Level level = load_level(fixture("hill.tmx"));
    EXPECT_EQ(level, load_level(fixture("hill.tmj")));
    EXPECT_EQ(picture(level), "=... f##f");
    EXPECT_EQ(level.tiles.tile_size(), (Vec2{16, 8}));
    EXPECT_EQ(level.tiles.get({0, 1}), Tile::floor(0, 1));
    EXPECT_EQ(level.tiles.get({3, 1}), Tile::floor(1, 0));
    const std::vector<BodyDef> boxes{
        {.box = {{12, 0}, {3, 4}}, .type = BodyType::solid, .user_data = 7}};
    EXPECT_EQ(level.boxes, boxes);
    const std::vector<Marker> markers{
        {"start",
         "spawn",
         {{16, 4}, {}},
         {{"lives", "3"}, {"kit", R"({"rope":true,"tool":"pick"})"}},
         "Objects"},
        {"", "grass", {{11, 0}, {16, 8}}, {{"collides", "false"}}, "Objects"}};
    EXPECT_EQ(level.markers, markers);
    EXPECT_EQ(warnings_of(level), "");
}

TEST(TiledMap, AsksClassifyAboutTilesThatDoNotCollide) {
    const auto classify = [](const SourceTile& source) {
        return source.name == "grass" ? source.tile.with_tag(9) : Tile{};
    };
    EXPECT_EQ(picture(load_level(fixture("hill.tmx"), {.classify = classify})), "..t. ....");
}

TEST(TiledMap, ScalesObjectsWithTheTileSize) {
    const Level level = load_level(fixture("hill.tmx"), {.tile_size = Vec2{1, 1}});
    EXPECT_EQ(level.boxes.at(0).box, (Box{{0.75F, 0}, {0.1875F, 0.5F}}));
    EXPECT_EQ(level.markers.at(0).box.position, (Vec2{1, 0.5F}));
    EXPECT_EQ(level.tiles.get({0, 1}), Tile::floor(0, 1));
}

TEST(TileShapes, GiveEveryStraightFloorAndCeiling) {
    for (const int left : {0, 1, 8, 15, 16}) {
        for (const int right : {1, 4, 16}) {
            const std::string ramp = shaped(polygon("0,16 0," + std::to_string(16 - left) + " 16," +
                                                    std::to_string(16 - right) + " 16,16"));
            const float a = static_cast<float>(left) / 16;
            const float b = static_cast<float>(right) / 16;
            expect_exact(one_tile(ramp), Tile::floor(a, b));
            expect_exact(one_tile(ramp, horizontal | vertical), Tile::ceiling(b, a));
        }
    }
}

TEST(TileShapes, SwapTheirAxesBeforeTheyMirror) {
    const std::string bottom_left = shaped(polygon("0,0 16,16 0,16"));
    expect_exact(one_tile(bottom_left, horizontal), Tile::floor(0, 1));
    expect_exact(one_tile(bottom_left, vertical), Tile::ceiling(1, 0));
    expect_exact(one_tile(bottom_left, diagonal), Tile::ceiling(0, 1));
    expect_exact(one_tile(bottom_left, diagonal | horizontal), Tile::ceiling(1, 0));
    expect_exact(one_tile(bottom_left, diagonal | vertical), Tile::floor(0, 1));
    expect_exact(one_tile(bottom_left, diagonal | horizontal | vertical), Tile::floor(1, 0));
    const std::string left_half = shaped(R"(<object width="8" height="16"/>)");
    expect_exact(one_tile(left_half, diagonal | vertical), Tile::floor(0.5F, 0.5F));
}

TEST(TileShapes, MayBeDrawnInManyWays) {
    const Tile half = Tile::floor(0.5F, 0.5F);
    expect_exact(one_tile(shaped(R"(<object y="8" width="16" height="8"/>)")), half);
    expect_exact(one_tile(shaped(R"(<object y="8" width="10" height="8"/>
                                    <object x="6" y="8" width="10" height="8"/>)")),
                 half);
    expect_exact(one_tile(shaped(R"(<object x="16" y="8" width="8" height="16" rotation="90"/>)")),
                 half);
    expect_exact(one_tile(shaped(R"(<object><polyline points="0,16 16,8"/></object>)")),
                 Tile::floor(0, 0.5F));
    expect_exact(one_tile(shaped(polygon("0.1,15.9 15.9,0.2 16.1,16"))), Tile::floor(0, 1));
    expect_exact(one_tile(R"(<properties><property name="nez:isSlope" value="true"/>
        <property name="nez:slopeTopLeft" value="0"/><property name="nez:slopeTopRight" value="15"/>
        </properties>)",
                          horizontal),
                 Tile::floor(0, 1));
}

TEST(TileShapes, HangFromTheCellsBottomLeft) {
    const std::string tall = R"(<image width="16" height="48"/>)";
    expect_exact(one_tile(tall + shaped(R"(<object y="44" width="16" height="4"/>)")),
                 Tile::floor(0.25F, 0.25F));
    const Level level = load(one_tile(tall + shaped(R"(<object width="16" height="48"/>)")));
    EXPECT_EQ(picture(level), "#");
    expect_mentions(warnings_of(level), {"tile 0", "past its cell"});
    expect_mentions(warnings_of(load(one_tile(tall))), {"another size"});
}

TEST(TileShapes, BecomeSolidWithAWarningWhereNoTileFits) {
    for (const char* object :
         {R"(<object width="16" height="16"><ellipse/></object>)",
          R"(<object width="8" height="16"/>)", R"(<object y="6" width="16" height="4"/>)",
          R"(<object x="7" y="14" width="2" height="2"/>)"}) {
        const std::string map = one_tile(shaped(object));
        EXPECT_EQ(picture(load(map)), "#") << object;
        expect_mentions(warnings_of(load(map)), {"tile 0 of tileset \"set\"", "a solid tile"});
        const auto classify = [](const SourceTile&) { return Tile::one_way(); };
        EXPECT_EQ(warnings_of(load(map, {.classify = classify})), "");
    }
}

TEST(TileProperties, MarkOneWaySurfaces) {
    for (const char* name : {"one_way", "OneWay", "nez:isOneWayPlatform", "jump-through"}) {
        expect_exact(one_tile(property(name, "true")), Tile::one_way());
        expect_exact(one_tile(property(name, "false")), Tile::solid());
    }
    expect_exact(one_tile(property("type", "platform")), Tile::solid());
}

TEST(Objects, CollideByLayerClassOrProperty) {
    const std::string plain = R"(<object x="1" y="2" width="3" height="4"/>)";
    for (const char* name : {"Collisions", "colliders", "Collidables"}) {
        EXPECT_EQ(with_objects(name, plain).boxes.at(0).box, (Box{{1, 2}, {3, 4}}));
    }
    const Level level = with_objects("things", plain + R"(
        <object class="Platform" width="1" height="1"/><object type="one_way" width="1" height="1"/>
        <object width="1" height="1">)" + property("solid", "true") +
                                                   R"(</object>
        <object type="wall" width="1" height="1">)" +
                                                   property("collides", "false") + "</object>");
    ASSERT_EQ(level.boxes.size(), 3U);
    EXPECT_EQ(level.boxes[0].type, BodyType::solid);
    EXPECT_EQ(level.boxes[1].type, BodyType::one_way);
    EXPECT_EQ(level.markers.size(), 2U);
}

TEST(Objects, AreExactAtRightAnglesAndAsRectangularPolygons) {
    const Level level = with_objects(
        "collision", R"(<object x="10" y="20" width="3" height="4" rotation="-270"/>)" +
                         polygon("1,1 5,1 5,3 1,3") +
                         R"(<object gid="2147483649" x="8" y="32" width="4" height="6"/>)");
    ASSERT_EQ(level.boxes.size(), 3U);
    EXPECT_EQ(level.boxes[0].box, (Box{{6, 20}, {4, 3}}));
    EXPECT_EQ(level.boxes[1].box, (Box{{1, 1}, {4, 2}}));
    EXPECT_EQ(level.boxes[2].box, (Box{{8, 26}, {4, 6}}));
    EXPECT_EQ(warnings_of(level), "");
}

TEST(Objects, AreNeverChangedInSilence) {
    const std::string objects = R"(
        <object id="1" name="boulder" width="8" height="4"><ellipse/></object>
        <object id="2" width="8" height="8" rotation="45"/>
        <object id="3" y="5" width="8"/>
        <object id="4"><polygon points="0,0 9,9 0,9"/></object>)";
    const Level level = with_objects("collision", objects);
    ASSERT_EQ(level.boxes.size(), 3U);
    EXPECT_EQ(level.boxes[0].box, (Box{{}, {8, 4}}));
    EXPECT_NEAR(level.boxes[1].box.size.x, 11.3137, 1e-3);
    EXPECT_EQ(level.boxes[2].box, (Box{{0, 5}, {8, 1}}));
    EXPECT_EQ(level.markers.at(0).box, (Box{{}, {9, 9}}));
    expect_mentions(warnings_of(level), {"\"boulder\": the ellipse", "2: the rotated rectangle",
                                         "3: it has no width or no height", "4: the polygon"});
    expect_mentions(warnings_of(with_objects("things", objects)),
                    {"ellipse \"boulder\", rotated rectangle 2, polygon 4"});
    expect_mentions(error_of(replaced(read_fixture("hill.tmx"), "x=\"5\"", "x=\"1e30\"")),
                    {"World/Things/Objects", "object 8 \"start\"", "1e30"});
}

TEST(Objects, StartFromTheirTemplate) {
    Scratch scratch;
    scratch.write("parts/set.tsx", replaced(tileset(R"(<tile id="2" type="chest"/>)"),
                                            "name=", R"(objectalignment="center" name=)"));
    scratch.write("parts/chest.tx", R"(<template><tileset firstgid="5" source="set.tsx"/>
        <object name="loot" gid="7" width="8" height="4"><properties><property name="gold" value="1"/>
        <property name="locked" value="no"/></properties></object></template>)");
    const std::string objects = R"(<objectgroup name="o">
        <object template="parts/chest.tx" x="20" y="30" width="10">)" +
                                property("gold", "50") +
                                R"(</object><object template="gone.tx" x="1"/></objectgroup>)";
    const Level level = load_level(scratch.write("map.tmx", tmx(layer("a", "0") + objects, 1)));
    ASSERT_EQ(level.markers.size(), 2U);
    EXPECT_EQ(
        level.markers[0],
        (Marker{"loot", "chest", {{15, 28}, {10, 4}}, {{"gold", "50"}, {"locked", "no"}}, "o"}));
    expect_mentions(warnings_of(level), {"\"gone.tx\" is missing"});
}

TEST(Objects, RaiseABoundedNumberOfWarnings) {
    std::string objects;
    for (int count = 0; count < 1200; ++count) {
        objects += R"(<object width="1"/>)";
    }
    const Level level = with_objects("collision", objects);
    EXPECT_EQ(level.boxes.size(), 1200U);
    EXPECT_EQ(level.warnings.size(), 1001U);
    expect_mentions(level.warnings.back(), {"200 more"});
}

} // namespace
} // namespace levels_test
