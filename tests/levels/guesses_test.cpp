// Whatever the loader guesses or leaves out that could be collision, it says.

#include "support.hpp"

namespace levels_test {
namespace {

constexpr const char* brick = R"(<object name="brick" width="4" height="4"/>)";
constexpr const char* bare_shape = R"(<object id="9" width="4" height="4"/>)";

std::string warnings_for(const std::string& layers, const std::string& tiles = "") {
    return warnings_of(load(tmx(tileset(tiles) + layers, 2)));
}

TEST(Guesses, IncludeALayerThatLeavesNoRoom) {
    for (const char* name : {"Tiles", "Ground", "Terrain"}) {
        expect_mentions(warnings_for(layer(name, "1,2")), {name, "every cell", "art"});
        EXPECT_EQ(warnings_for(layer(name, "1,0")), "");
    }
    EXPECT_EQ(warnings_for(layer("Collision", "1,2")), "");
    EXPECT_EQ(warnings_of(load(tmx(tileset() + layer("a", "1,2"), 2), {.layer = "a"})), "");
    expect_mentions(warnings_of(load(tmx(tileset() + layer("a", repeated("1,", 19) + '0'), 5, 4))),
                    {"every cell"});
    expect_mentions(warnings_of(load("1,2\n3,4\n")), {"every cell"});

    const std::string block =
        repeated(repeated("1,", 8) + repeated("0,", 8), 8) + repeated("0,", 128);
    expect_mentions(
        warnings_of(load(
            R"(<map infinite="1" tilewidth="16" tileheight="16">)" + tileset() +
            R"(<layer name="a"><data encoding="csv"><chunk x="0" y="0" width="16" height="16">)" +
            block + "</chunk></data></layer></map>")),
        {"every cell"});
}

TEST(Guesses, IncludeTilesAndObjectsThatAreNamedAsSomethingElse) {
    const std::string tiles =
        R"(<tile id="0" type="water"/><tile id="1">)" + property("ladder", "true") + "</tile>";
    expect_mentions(warnings_for(layer("Collision", "1,2"), tiles), {": \"water\", \"ladder\"\n"});
    expect_mentions(warnings_for(layer("Collision", "1,0"), R"(<tile id="0" type="slope"/>)"),
                    {"\"slope\""});
    expect_mentions(warnings_for(objects("Collision", replaced(brick, "brick", "spawn"))),
                    {"guess", "\"spawn\""});
}

TEST(Omissions, IncludeTileLayersThatNothingExplains) {
    const std::string blocks = layer("Blocks", "0,1");
    expect_mentions(warnings_for(layer("Walls", "1,0") + blocks), {"\"Blocks\" looked like"});
    expect_mentions(warnings_for(layer("Sky", "1,1") + blocks + objects("Collision", bare_shape)),
                    {": #2 \"Blocks\" looked like"});
    EXPECT_EQ(warnings_for(layer("Collision", "1,0") + blocks), "");
    expect_mentions(warnings_for(layer("Walls", "1,0") + R"(<imagelayer name="Collision mask"/>)"),
                    {"Collision mask", "image"});
}

TEST(Omissions, IncludeObjectsThatNothingExplains) {
    const std::string cells = layer("Collision", "1,0");
    const std::string shapes = objects("Collision", bare_shape);
    for (const std::string& collision : {cells, shapes}) {
        for (const std::string& left_out :
             {std::string(brick), std::string(bare_shape), replaced(brick, "name", "type"),
              "<object><point/></object>" + replaced(brick, "brick", "left wall")}) {
            const Level level =
                load(tmx(tileset() + collision + objects("Blocks", left_out + left_out), 2));
            ASSERT_EQ(level.warnings.size(), 1U) << left_out;
            expect_mentions(level.warnings[0], {"\"Blocks\" (objects) looked like"});
        }
        EXPECT_EQ(warnings_for(collision + objects("Triggers", bare_shape)), "");
        EXPECT_EQ(warnings_for(collision + objects("o", replaced(brick, "brick", "spawn"))), "");
        EXPECT_EQ(warnings_for(collision + objects("o", replaced(brick, "/>",
                                                                 '>' + property("solid", "false") +
                                                                     "</object>"))),
                  "");
    }
    const std::string things =
        objects("Things", R"(<object name="door" width="4" height="4"/><object><point/></object>)");
    EXPECT_EQ(warnings_for(cells + things), "");
    EXPECT_EQ(warnings_for(shapes + objects("o", R"(<object type="patrol" width="9">)" +
                                                     property("speed", "3") + "</object>")),
              "");
    expect_mentions(warnings_for(shapes + things), {"\"Things\""});
    expect_mentions(warnings_for(cells + objects("o", R"(<object gid="2"/>)"),
                                 R"(<tile id="1">)" + property("solid", "true") + "</tile>"),
                    {"\"o\" (objects) looked like"});
}

TEST(Omissions, IncludeBlocksButNotEntities) {
    const std::string shapes = objects("Collision", bare_shape);
    const std::string block =
        R"(<object type="Block" width="4" height="4">)" + property("hp", "3") + "</object>";
    expect_mentions(warnings_for(shapes + objects("Things", block)), {"\"Things\" (objects)"});
    for (const std::string& collision : {shapes, layer("Collision", "1,0")}) {
        EXPECT_EQ(warnings_for(collision + objects("Entities", replaced(brick, "brick", "Hero"))),
                  "");
    }
    expect_mentions(
        warnings_for(objects("Collision", replaced(brick, "name=\"brick", "type=\"Sensor"))),
        {"guess"});
}

TEST(Omissions, IncludeObjectsBesideOnesThatCollide) {
    const Level level = load(tmx(
        objects("Collision", bare_shape + replaced(brick, "name=", R"(type="trigger" name=)")), 1));
    EXPECT_EQ(level.boxes.size(), 1U);
    expect_mentions(warnings_of(level), {"became markers: \"brick\"\n"});
    expect_mentions(
        warnings_for(objects("o", replaced(brick, "name=\"brick", "type=\"wall") + bare_shape)),
        {"became markers: 9\n"});
}

TEST(TiledJson, RefusesNullAndValuesOfTheWrongType) {
    const auto with = [](const std::string& of_object, const std::string& of_map = "\"a\":1") {
        return R"({"type":"map","tilewidth":8,"tileheight":8,"width":1,"height":1,
            "layers":[{"name":"Walls","objects":[{"id":5,)" +
               of_object + "}]}]," + of_map + '}';
    };
    for (const std::string member :
         {"x", "y", "width", "height", "rotation", "gid", "name", "type", "template", "ellipse"}) {
        expect_mentions(error_of(with('"' + member + "\":null")),
                        {"object 5", '"' + member + "\" is null"});
    }
    for (const std::string member : {"width", "infinite", "orientation"}) {
        expect_mentions(error_of(with("\"x\":1", '"' + member + "\":null")),
                        {'"' + member + "\" is null"});
    }
    const std::string box = R"("width":4,"height":4)";
    EXPECT_EQ(load(with(box + R"(,"polygon":null,"properties":null)", R"("tilesets":null)")).boxes,
              load(with(box)).boxes);
    expect_mentions(error_of(with(R"("x":true)")), {"\"x\"", "number"});
    expect_mentions(error_of(with(R"("point":"maybe")")), {"\"point\"", "true or false"});
    expect_mentions(error_of(with(R"("type":["wall"])")), {"\"type\"", "text"});
    expect_mentions(error_of(with(R"("properties":[{"name":"solid","type":"bool","value":null}])")),
                    {"\"solid\" has no value"});
    expect_mentions(error_of(with("\"x\":1", R"("tilesets":["a.tsx"])")), {"a.tsx", "record"});
}

} // namespace
} // namespace levels_test
