// Tiled: classes, paths and the patterns of worlds, resolved as the editor does.

#include "support.hpp"

namespace levels_test {
namespace {

constexpr const char* game_classes = R"({"propertyTypes":[
    {"name":"Barrel","type":"class","useAs":["tile","object"],"members":[
        {"name":"hp","type":"int","value":1},{"name":"rolls","type":"bool","value":true}]},
    {"name":"Safe","type":"class","useAs":["object"],"members":[{"name":"hp","type":"int","value":80}]},
    {"name":"Moss","type":"class","useAs":["tile"],"members":[{"name":"wet","type":"bool","value":true}]},
    {"name":"Kit","type":"class","useAs":["property"],"members":[{"name":"ammo","type":"int","value":6},
        {"name":"icon","type":"file","value":"art/kit.png"}]},
    {"name":"Guard","type":"class","useAs":["object"],"members":[
        {"name":"kit","type":"class","propertyType":"Kit","value":{"ammo":2}}]},
    {"name":"Loop","type":"class","members":[{"name":"next","type":"class","propertyType":"Loop","value":{}}]}]})";

std::vector<Marker> markers_in(const std::string& map) {
    Scratch scratch;
    scratch.write("game.tiled-project", game_classes);
    scratch.write("sets/a.tsx", tileset(R"(<tile id="0" type="Barrel"/><tile id="1" type="Moss"/>
        <tile id="2"><properties><property name="hp" value="7"/>
        <property name="sound" type="file" value="thud.ogg"/></properties></tile>)"));
    scratch.write("maps/parts/door.tj",
                  R"({"object":{"name":"door","width":8,"height":4,"properties":[
        {"name":"to","type":"file","value":"../cave.tmx"},{"name":"none","type":"file","value":""},
        {"name":"web","type":"file","value":"res://a.png"},{"name":"note","value":"../b"}]}})");
    return load_level(scratch.write("maps/a.tmx", map)).markers;
}

Properties properties_of(const std::string& object) {
    return markers_in(
               tmx(R"(<tileset firstgid="1" source="../sets/a.tsx"/>)" + objects("o", object), 1))
        .at(0)
        .properties;
}

TEST(TiledClasses, GiveATileObjectTheDefaultsOfOneClass) {
    EXPECT_EQ(properties_of(R"(<object gid="1"/>)"), (Properties{{"hp", "1"}, {"rolls", "true"}}));
    EXPECT_EQ(properties_of(R"(<object gid="1" type="Safe"/>)"), (Properties{{"hp", "80"}}));
    EXPECT_EQ(properties_of(R"(<object gid="2"/>)"), Properties{});
    EXPECT_EQ(properties_of(R"(<object gid="3" type="Safe"/>)"),
              (Properties{{"hp", "7"}, {"sound", "../sets/thud.ogg"}}));
}

TEST(TiledClasses, FillInAClassValuedProperty) {
    EXPECT_EQ(properties_of(R"(<object type="Guard"/>)").at("kit"),
              R"({"ammo":2,"icon":"../art/kit.png"})");
    const Properties expected{{"kit", R"({"ammo":6,"icon":"own.png"})"},
                              {"spare", R"([{"ammo":6,"icon":"../art/kit.png"}])"}};
    EXPECT_EQ(properties_of(R"(<object type="Guard"><properties>
        <property name="kit" type="class" propertytype="Kit"><properties>
        <property name="icon" type="file" value="own.png"/></properties></property>
        <property name="spare" type="list"><item type="class" propertytype="Kit"/></property>
        </properties></object>)"),
              expected);
    EXPECT_EQ(
        markers_in(R"({"type":"map","tilewidth":8,"tileheight":8,"width":1,"height":1,"layers":[
        {"objects":[{"type":"Guard","properties":[
        {"name":"kit","type":"class","propertytype":"Kit","value":{"icon":"own.png"}},
        {"name":"spare","type":"list","value":[{"type":"class","propertytype":"Kit","value":{}}]}]}]}]})")
            .at(0)
            .properties,
        expected);
    EXPECT_THROW((void)properties_of(R"(<object type="Loop"/>)"), Error);
}

TEST(TiledTemplates, GiveTheirPathsFromTheMapAndFillWhatIsEmpty) {
    const Marker door =
        markers_in(
            tmx(objects("o", R"(<object template="parts/door.tj" name="" width="0" height="0"/>)"),
                1))
            .at(0);
    EXPECT_EQ(door.name, "door");
    EXPECT_EQ(door.box.size, (Vec2{8, 4}));
    EXPECT_EQ(
        door.properties,
        (Properties{{"to", "cave.tmx"}, {"none", ""}, {"web", "res://a.png"}, {"note", "../b"}}));
}

Level in_world(const std::string& patterns, const std::string& name) {
    Scratch scratch;
    scratch.write("a.world", R"({"maps":[{"fileName":"x1y1.tmx","x":5,"y":6}],"patterns":[)" +
                                 patterns + "]}");
    return load_level(scratch.write(name, tmx(tileset() + layer("Collision", "1"), 1)));
}

TEST(TiledWorld, PlacesAMapByThePatternThatItsNameMatches) {
    const std::string patterns =
        R"~({"regexp":"x(-?\\d+)y0*(\\d{1,3})\\.tmx","multiplierX":100,"multiplierY":10,"offsetY":-1},
        {"regexp":"^room_(\\d+)_(\\d+)"})~";
    EXPECT_EQ(in_world(patterns, "cave-x-3y012.tmx").world_position, (Vec2{-300, 119}));
    EXPECT_EQ(in_world(patterns, "room_12_34.tmx").world_position, (Vec2{12, 34}));
    EXPECT_EQ(in_world(patterns, "x1y1.tmx").world_position, (Vec2{5, 6}));
    for (const char* name : {"below/x2y2.tmx", "a_room_1_2.tmx"}) {
        const Level level = in_world(patterns, name);
        EXPECT_EQ(level.world_position, Vec2{});
        EXPECT_EQ(warnings_of(level), "");
    }
}

TEST(TiledWorld, PassesOverAPatternThatItCannotUse) {
    for (const std::string& bad :
         {std::string("(a"), std::string("(a)"), std::string("((a?){99}){99}"),
          std::string("(?=a)(a)(a)"), std::string(5000, '(') + std::string(5000, ')')}) {
        const Level level =
            in_world(R"({"regexp":")" + bad + R"~("},{"regexp":"(1)(2)"})~", "aa12.tmx");
        EXPECT_EQ(level.world_position, (Vec2{1, 2}));
        expect_mentions(warnings_of(level), {"a.world", "pattern", "left out"});
    }
    // Plain backtracking would not finish this.
    EXPECT_EQ(in_world(R"({"regexp":"((a*)*)*b"})", std::string(100, 'a') + ".tmx").world_position,
              Vec2{});
}

} // namespace
} // namespace levels_test
