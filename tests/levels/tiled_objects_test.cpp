// Tiled: objects, and what a map takes from its project and world.

#include "support.hpp"

namespace levels_test {
namespace {

Level with_objects(const std::string& layer_name, const std::string& contents) {
    return load(tmx(tileset() + layer("solid", "1") + objects(layer_name, contents), 1));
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
    const std::string shapes = R"(
        <object id="1" name="boulder" width="8" height="4"><ellipse/></object>
        <object id="2" width="8" height="8" rotation="45"/>
        <object id="3" y="5" width="8"/>
        <object id="4"><polygon points="0,0 9,9 0,9"/></object>)";
    const Level level = with_objects("collision", shapes);
    ASSERT_EQ(level.boxes.size(), 4U);
    EXPECT_EQ(level.boxes[0].box, (Box{{}, {8, 4}}));
    EXPECT_NEAR(level.boxes[1].box.size.x, 11.3137, 1e-3);
    EXPECT_EQ(level.boxes[2].box, (Box{{0, 5}, {8, 1}}));
    EXPECT_EQ(level.boxes[3].box, (Box{{}, {9, 9}}));
    expect_mentions(warnings_of(level), {"\"boulder\": the ellipse", "2: the rotated rectangle",
                                         "3: it has no width or no height", "4: the polygon"});
    expect_mentions(warnings_of(with_objects("things", shapes)),
                    {"ellipse \"boulder\", rotated rectangle 2\n"});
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
    const std::string shapes = R"(<objectgroup name="o">
        <object template="parts/chest.tx" x="20" y="30" width="10">)" +
                               property("gold", "50") +
                               R"(</object><object template="gone.tx" x="1"/></objectgroup>)";
    const Level level = load_level(scratch.write("map.tmx", tmx(layer("a", "0") + shapes, 1)));
    ASSERT_EQ(level.markers.size(), 2U);
    EXPECT_EQ(
        level.markers[0],
        (Marker{"loot", "chest", {{15, 28}, {10, 4}}, {{"gold", "50"}, {"locked", "no"}}, "o"}));
    expect_mentions(warnings_of(level), {"\"gone.tx\" is missing"});
}

TEST(Objects, RaiseABoundedNumberOfWarnings) {
    std::string shapes;
    for (int count = 0; count < 1200; ++count) {
        shapes += R"(<object width="1"/>)";
    }
    const Level level = with_objects("collision", shapes);
    EXPECT_EQ(level.boxes.size(), 1200U);
    EXPECT_EQ(level.warnings.size(), 1001U);
    expect_mentions(level.warnings.back(), {"200 more"});
}

TEST(Markers, KeepTheirIdsPointsAndText) {
    const std::string map = tmx(objects("o", R"(
        <object id="4" x="16" y="8" rotation="90"><polyline points="0,0 8,0 8,-4"/></object>
        <object id="5" width="9" height="9"><text wrap="1">Keep &amp; out</text></object>)"),
                                1);
    const Level level = load(map, {.tile_size = Vec2{8, 4}});
    EXPECT_EQ(level.markers.at(0).id, "4");
    EXPECT_EQ(level.markers.at(0).points, (std::vector<Vec2>{{8, 2}, {8, 4}, {10, 4}}));
    EXPECT_EQ(level.markers.at(1).properties, (Properties{{"text", "Keep & out"}}));
    EXPECT_TRUE(level.markers.at(1).points.empty());
    EXPECT_EQ(load(R"({"type":"map","tilewidth":16,"tileheight":16,"width":1,"height":1,"layers":[
        {"name":"o","objects":[{"id":4,"x":16,"y":8,"rotation":90,
         "polyline":[{"x":0,"y":0},{"x":8,"y":0},{"x":8,"y":-4}]},
        {"id":5,"width":9,"height":9,"text":{"text":"Keep & out"}}]}]})",
                   {.tile_size = Vec2{8, 4}})
                  .markers,
              level.markers);
    expect_mentions(error_of(replaced(map, "8,-4", "8")), {"object 4", "\"y\""});
}

TEST(Markers, GiveListsAlikeInBothFormats) {
    const Level xml = with_objects("o", R"(<object><properties><property name="keys" type="list">
        <item value="red"/><item type="list"><item type="bool" value="true"/></item>
        </property></properties></object>)");
    const Level json = load(
        replaced(read_fixture("hill.tmj"), R"("name": "lives")",
                 R"("name": "keys", "type": "list", "value": [{"type": "string", "value": "red"},
           {"type": "list", "value": [{"type": "bool", "value": true}]}]}, {"name": "lives")"));
    EXPECT_EQ(xml.markers.at(0).properties.at("keys"), R"(["red",[true]])");
    EXPECT_EQ(json.markers.at(0).properties.at("keys"), R"(["red",[true]])");
}

TEST(TiledProject, GivesClassesTheirDefaults) {
    const std::string project = R"({"folders":["maps"],"propertyTypes":[
        {"name":"Fern","type":"class","members":[{"name":"solid","value":false}]},
        {"name":"Crate","type":"class","members":[{"name":"solid","value":true}]},
        {"name":"Coin","type":"class","members":[{"name":"worth","value":5}]}]})";
    const std::string map =
        tmx(tileset(R"(<tile id="1" type="Fern"/><tile id="2" type="Fern">)" +
                    property("solid", "true") + "</tile>") +
                layer("Collision", "1,2,3") +
                objects("o", R"(<object type="Crate" width="2" height="2"/><object type="Coin"/>)"),
            3);
    Scratch scratch;
    scratch.write("game.tiled-project", project);
    const Level level = load_level(scratch.write("maps/cave/a.tmx", map));
    EXPECT_EQ(picture(level), "#.#");
    EXPECT_EQ(level.boxes.size(), 1U);
    EXPECT_EQ(level.markers.at(0).properties, (Properties{{"worth", "5"}}));
    EXPECT_EQ(picture(load_level(scratch.write("others/a.tmx", map))), "###");

    scratch.write("game.tiled-project", project.substr(0, 30));
    expect_mentions(warnings_of(load_level(scratch.write("maps/a.tmx", map))),
                    {"game.tiled-project", "damaged"});
}

TEST(TiledWorld, GivesAMapItsPlace) {
    Scratch scratch;
    scratch.write("all.world", R"({"maps":[{"fileName":"a.tmx","x":1,"y":1},
                                           {"fileName":"maps/a.tmx","x":-64,"y":32}]})");
    const std::string map = tmx(layer("a", "1"), 1);
    EXPECT_EQ(load_level(scratch.write("maps/a.tmx", map)).world_position, (Vec2{-64, 32}));
    EXPECT_EQ(load_level(scratch.write("maps/b.tmx", map)).world_position, Vec2{});
}

} // namespace
} // namespace levels_test
