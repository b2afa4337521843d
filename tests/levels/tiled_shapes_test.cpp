// Tiled: the shapes of tiles.

#include "support.hpp"

#include <cstdint>

namespace levels_test {
namespace {

constexpr std::uint32_t horizontal = 0x80000000;
constexpr std::uint32_t vertical = 0x40000000;
constexpr std::uint32_t diagonal = 0x20000000;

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
         "Objects",
         "8"},
        {"", "grass", {{11, 0}, {16, 8}}, {{"collides", "false"}}, "Objects", "9"}};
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

TEST(TileShapes, MayComeFromATemplate) {
    Scratch scratch;
    scratch.write("sets/slab.tx", R"(<template><object width="16" height="4"/></template>)");
    scratch.write("sets/set.tsx", tileset(R"(<tile id="0">)" +
                                          shaped(R"(<object template="slab.tx"/>)") + "</tile>"));
    const Level level = load_level(scratch.write(
        "map.tmx", tmx(R"(<tileset firstgid="1" source="sets/set.tsx"/>)" + layer("a", "1"), 1)));
    EXPECT_EQ(level.tiles.get({}), Tile::ceiling(0.25F, 0.25F));
    EXPECT_EQ(warnings_of(level), "");
}

TEST(TileShapes, AreScaledWithTheirOffset) {
    const std::string map = replaced(
        one_tile(shaped(R"(<object y="32" width="64" height="16"/>)")),
        R"(tilewidth="16" tileheight="16"><tile)",
        R"(tilewidth="64" tileheight="64" tilerendersize="grid"><tileoffset y="16"/><tile)");
    expect_exact(map, Tile::floor(0.25F, 0.25F));
    // Half as wide as it is high, the picture stands in the middle of its cell.
    const std::string narrow =
        replaced(map, R"(tilewidth="64")", R"(tilewidth="32" fillmode="preserve-aspect-fit")");
    expect_mentions(warnings_of(load(narrow)), {"past its cell"});
}

TEST(TileShapes, OfOneWayTilesAreLeftOutWithAWarning) {
    const std::string top = R"(<object type="one_way" width="16" height="2"/>)";
    expect_exact(one_tile(shaped(top)), Tile::one_way());
    for (const std::string& shapes :
         {replaced(top, "width", R"(y="6" width)"), replaced(top, "16", "8"),
          top + R"(<object y="12" width="16" height="4"/>)"}) {
        expect_mentions(warnings_of(load(one_tile(shaped(shapes)))), {"tile 0", "left out"});
    }
}

TEST(TileShapes, AreNeverRoundInSilence) {
    for (const char* size : {R"(width="16" height="16")", R"(y="14" width="16" height="2")"}) {
        const std::string capsule = std::string("<object ") + size + "><capsule/></object>";
        expect_mentions(warnings_of(load(one_tile(shaped(capsule)))), {"tile 0", "no straight"});
    }
}

TEST(TileShapes, ThatAreMarkedOrMeantForGameplayDoNotCollide) {
    const std::string whole = R"(<object width="16" height="16")";
    for (const std::string& sensor :
         {whole + R"( type="trigger"/>)", whole + R"( class="NoCollision"/>)",
          whole + '>' + property("collides", "false") + "</object>"}) {
        expect_exact(one_tile(shaped(sensor)), Tile{});
        expect_exact(one_tile(shaped(sensor + R"(<object y="8" width="16" height="8"/>)")),
                     Tile::floor(0.5F, 0.5F));
        expect_exact(one_tile(property("solid", "true") + shaped(sensor)), Tile::solid());
    }
    expect_exact(
        one_tile(shaped(whole + R"( type="trigger">)" + property("solid", "true") + "</object>")),
        Tile::solid());
    expect_mentions(warnings_of(load(one_tile(shaped(whole + R"( type="hitbox"/>)")))),
                    {"guess", "\"hitbox\""});
    for (const std::string name : {"EnemyWall", "StonePath", "spawn"}) {
        const std::string shape = replaced(whole + R"( type="CLASS"/>)", "CLASS", name);
        expect_mentions(warnings_of(load(one_tile(shaped(shape)))), {name + "\" were left out"});
    }
    expect_mentions(
        warnings_of(load(one_tile(shaped(whole + '>' + property("ghost", "true") + "</object>")))),
        {"guess", "\"ghost\""});
    expect_exact(replaced(one_tile(shaped(whole + R"( type="trigger"/>)")), "<tile id",
                          R"(<tile type="Wall" id)"),
                 Tile::solid());
}

/// Tile 1 has a shape of 4 x 8 at its bottom left.
std::string with_tile_object(const std::string& attributes,
                             const std::string& layer_name = "Objects") {
    return tmx(tileset(R"(<tile id="0">)" + shaped(R"(<object y="8" width="4" height="8"/>)") +
                       "</tile>") +
                   R"(<tileset firstgid="9"/>)" + layer("Collision", "9") +
                   objects(layer_name, R"(<object id="3" x="100" y="50" )" + attributes + "/>"),
               1);
}

TEST(TileObjects, CollideByTheirTilesShapesAsTheyAreDrawn) {
    const auto expect_box = [](const std::string& map, Box box) {
        const Level level = load(map);
        EXPECT_EQ(level.boxes,
                  (std::vector<BodyDef>{{.box = box, .type = BodyType::solid, .user_data = 3}}))
            << map;
        EXPECT_EQ(warnings_of(level), "");
    };
    const std::string plain = with_tile_object(R"(gid="1")");
    const std::string wide = with_tile_object(R"(gid="1" width="32" height="16")");
    expect_box(plain, {{100, 42}, {4, 8}});
    expect_box(wide, {{100, 42}, {8, 8}});
    expect_box(with_tile_object(R"(gid="1")", "Walls"), {{100, 42}, {4, 8}});
    expect_box(with_tile_object(R"(gid="2147483649")"), {{112, 42}, {4, 8}});
    expect_box(with_tile_object(R"(gid="1073741825")"), {{100, 34}, {4, 8}});
    expect_box(with_tile_object(R"(gid="1" rotation="90")"), {{100, 50}, {8, 4}});
    expect_box(replaced(plain, R"(name="set")", R"(objectalignment="center")"), {{92, 50}, {4, 8}});
    expect_box(replaced(wide, R"(name="set")", R"(fillmode="preserve-aspect-fit")"),
               {{108, 42}, {4, 8}});
    expect_box(replaced(wide, "<tile id", R"(<tileoffset x="2" y="3"/><tile id)"),
               {{104, 45}, {8, 8}});
    EXPECT_EQ(load(plain).markers.at(0).box, (Box{{100, 34}, {16, 16}}));
    EXPECT_EQ(load(replaced(plain, R"(<object y="8")", R"(<object type="one way" y="8")"))
                  .boxes.at(0)
                  .type,
              BodyType::one_way);
}

TEST(TileObjects, SayWhenTheirShapesAreAGuessOrLeftOut) {
    const Level chest = load(with_tile_object(R"(gid="1" name="chest")"));
    EXPECT_EQ(chest.boxes.size(), 1U);
    expect_mentions(warnings_of(chest), {"guess", "\"chest\""});
    expect_mentions(warnings_of(load(with_tile_object(R"(gid="1")", "Gems"))), {"Gems", "guess"});
    const Level coin = load(with_tile_object(R"(gid="1" type="coin")"));
    EXPECT_EQ(coin.boxes.size(), 0U);
    EXPECT_EQ(warnings_of(coin), "");
    const Level far = load(with_tile_object(R"(gid="1")", "Background"));
    EXPECT_EQ(far.boxes.size(), 0U);
    expect_mentions(warnings_of(far), {"\"Background\" (objects) looked like"});
    EXPECT_EQ(load(with_tile_object(R"(gid="1")"), {.layer = "Collision"}).boxes.size(), 0U);
}

} // namespace
} // namespace levels_test
