#include "support.hpp"

namespace levels_test {
namespace {

/// A layer of 3 x 1 cells of 16 pixels.
std::string instance(const std::string& name, const std::string& type, const std::string& more) {
    return R"({"__identifier":")" + name + R"(","__type":")" + type +
           R"(","__gridSize":16,"__cWid":3,"__cHei":1,"layerDefUid":1,"__tilesetDefUid":2,)" +
           more + '}';
}

std::string int_grid(const std::string& name, const std::string& cells,
                     const std::string& more = "") {
    return instance(name, "IntGrid", more + R"("intGridCsv":[)" + cells + ']');
}

/// The tiles 0, 1 and 2, from left to right.
std::string three_tiles(const std::string& key) {
    return '"' + key +
           R"(":[{"px":[0,0],"src":[9,9],"t":0,"d":[7]},{"t":1,"px":[16,0]},{"px":[32,0],"t":2}])";
}

std::string project_of(const std::string& layers, const std::string& of_layer = "",
                       const std::string& of_tileset = "") {
    return R"({"defs":{"layers":[{)" + of_layer + R"("uid":1}],"tilesets":[{)" + of_tileset +
           R"("uid":2}]},"levels":[{"layerInstances":[)" + layers + "]}]}";
}

constexpr const char* tagged = R"("enumTags":[{"enumValueId":"Solid","tileIds":[0]},
                                              {"enumValueId":"OneWay","tileIds":[2]}],)";

TEST(Ldtk, LooksNamesUpByValue) {
    std::vector<SourceTile> asked;
    const Level level = load_level(fixture("world.ldtk"), recording(asked));
    EXPECT_EQ(picture(level), ".t= ##.");
    EXPECT_EQ(level.tiles.bounds(), (CellRect{{}, 3, 2}));
    EXPECT_EQ(level.tiles.tile_size(), (Vec2{8, 8}));
    std::vector<SourceTile> expected{{2, "Ladder", {}, Tile{}.with_tag(2)},
                                     {4, "One_way", {}, Tile::one_way()},
                                     {1, "dirt", {}, Tile::solid()},
                                     {3, "", {}, Tile::solid()}};
    for (SourceTile& source : expected) {
        source.layer = "Collisions";
    }
    EXPECT_EQ(asked, expected);
}

TEST(Ldtk, GivesEntitiesAsMarkers) {
    const std::vector<Marker> expected{{"Player",
                                        "Player",
                                        {{9, 6}, {8, 12}},
                                        {{"lives", "3"}, {"bag", R"(["rope",null])"}},
                                        "Things"}};
    EXPECT_EQ(load_level(fixture("world.ldtk")).markers, expected);
}

TEST(Ldtk, FindsALevelByNameWorldOrIid) {
    expect_mentions(warnings_of(load_level(fixture("world.ldtk"))),
                    {"first level", "Below/Deep_cave"});
    for (const char* name : {"Deep_cave", "deep cave", "Below/Deep_cave", "b-2"}) {
        const Level level = load_level(fixture("world.ldtk"), {.level = name});
        EXPECT_EQ(picture(level), "t. ##") << name;
        EXPECT_EQ(level.tiles.tile_size(), (Vec2{24, 24}));
        EXPECT_EQ(warnings_of(level), "");
    }
    const std::string project = read_fixture("world.ldtk");
    expect_mentions(error_of(project, {.level = "Start"}),
                    {"several", "Above/Start", "Below/Start"});
    expect_mentions(error_of(project, {.level = "End"}), {"\"End\"", "Deep_cave"});
    expect_mentions(error_of(project, {.level = "Below/Start"}), {"world/missing.ldtkl"});
}

TEST(Ldtk, ReadsALevelFileWithOrWithoutItsProject) {
    EXPECT_EQ(picture(load_level(fixture("world/Deep_cave.ldtkl"))), "t. ##");
    const Level alone = load(read_fixture("world/Deep_cave.ldtkl"));
    EXPECT_EQ(picture(alone), "#. ##");
    expect_mentions(warnings_of(alone), {"project was not found"});
}

TEST(Ldtk, TakesATilesLayerOnlyWhenAsked) {
    const std::string project = replaced(read_fixture("world.ldtk"), "Collisions", "Grid");
    EXPECT_EQ(picture(load(replaced(project, "Decor", "Walls"))), ".t= ##.");
    std::vector<SourceTile> asked;
    LevelOptions options = recording(asked);
    options.layer = "Decor";
    EXPECT_EQ(picture(load(project, options)), "#.. ..#");
    EXPECT_EQ(
        asked.at(1),
        (SourceTile{5, "", {{"Ice", "true"}}, Tile::solid(), "Art", false, true, false, "Decor"}));
}

TEST(Ldtk, ReadsTheOldListOfFilledCells) {
    EXPECT_EQ(
        picture(load(replaced(read_fixture("world.ldtk"), R"("intGridCsv": [0, 2, 4, 1, 3, 0])",
                              R"("intGrid": [{"coordId": 4, "v": 0}, {"coordId": 2, "v": 1}])"))),
        "..t .#.");
}

TEST(Ldtk, SaysWhatIsWrongOrLeftOut) {
    const std::string project = read_fixture("world.ldtk");
    expect_mentions(error_of(replaced(project, "1, 3, 0]", "1, 3]")),
                    {"level \"Start\"", "layer \"Collisions\"", "5 cells", "6"});
    expect_mentions(
        error_of(replaced(project, R"("Tiles", "__gridSize": 8)", R"("Tiles", "__gridSize": 6)"),
                 {.layer = "Decor,Collisions"}),
        {"grid size"});
    expect_mentions(error_of(project, {.layer = "Walls"}), {"\"Decor\"", "\"Collisions\""});
    expect_mentions(warnings_of(load(replaced(project, R"("layerDefUid": 1,)",
                                              R"("layerDefUid": 1, "__pxTotalOffsetY": -4,)"))),
                    {"offset of (0, -4)"});
}

TEST(Ldtk, TakesOnlyTheTilesThatAreTaggedSolid) {
    const std::string tiles = instance("Tiles", "Tiles", three_tiles("gridTiles"));
    EXPECT_EQ(picture(load(project_of(tiles))), "###");
    EXPECT_EQ(picture(load(project_of(tiles, "", tagged))), "#.=");
    const std::string both = project_of(tiles + ',' + int_grid("Map", "0,1,0"),
                                        R"("intGridValues":[{"identifier":"wall"}],)", tagged);
    EXPECT_EQ(picture(load(both)), "##=");
    EXPECT_EQ(picture(load(replaced(both, R"(identifier":"Tiles)", R"(identifier":"Bg)"))), ".#.");
}

TEST(Ldtk, ReadsAutoLayers) {
    const std::string automatic = three_tiles("autoLayerTiles");
    const std::string own = project_of(int_grid("Map", "1,1,1", automatic + ','), "", tagged);
    EXPECT_EQ(picture(load(own)), "#.=");
    expect_mentions(warnings_of(load(own)), {"#1 \"Map\" looked like", "#2 \"Map\" (tiles)"});
    EXPECT_EQ(picture(load(own, {.layer = "Map"})), "###");
    EXPECT_EQ(picture(load(own, {.layer = "#2"})), "#.=");
    EXPECT_EQ(picture(load(replaced(own, "Map", "Collisions"))), "###");

    const std::string apart =
        project_of(instance("Wall_tops", "AutoLayer", automatic) + ',' + int_grid("Map", "0,1,0"));
    EXPECT_EQ(picture(load(apart)), ".#.");
    EXPECT_EQ(warnings_of(load(apart)), "");
    EXPECT_EQ(picture(load(apart, {.layer = "Wall_tops"})), "###");
    EXPECT_EQ(picture(load(replaced(apart, "Wall_tops", "SolidTiles"))), "###");
    expect_mentions(error_of(replaced(apart, "[16,0]", "[16]"), {.layer = "Wall_tops"}), {"px"});
}

TEST(Ldtk, PassesOverEmptyLayers) {
    const std::string empty = int_grid("Walls", "0,0,0") + ',';
    EXPECT_EQ(picture(load(project_of(empty + int_grid("Rock", "1,1,0")))), "##.");
    EXPECT_EQ(
        picture(load(project_of(empty + instance("Terrain", "Tiles", three_tiles("gridTiles"))))),
        "###");
    EXPECT_EQ(
        picture(load(project_of(empty + instance("Grass", "Tiles", three_tiles("gridTiles"))))),
        "...");
}

TEST(Ldtk, ReadsValueGroups) {
    const std::string values = R"("intGridValues":[{"value":1,"identifier":"oak","groupUid":5},
        {"value":2,"identifier":"hot","groupUid":6},{"value":3,"identifier":"rope_ladder","groupUid":7}],
        "intGridValuesGroups":[{"uid":5,"identifier":"JumpThrough"},{"uid":6,"identifier":"Lava"},
                               {"uid":7,"identifier":"walls"}],)";
    std::vector<SourceTile> asked;
    const Level level = load(project_of(int_grid("Map", "1,2,3"), values), recording(asked));
    EXPECT_EQ(picture(level), "=tt");
    EXPECT_EQ(level.tiles.get({1, 0}).tag(), 2);
    EXPECT_EQ(asked.at(0).properties, (Properties{{"group", "JumpThrough"}}));
}

TEST(Ldtk, NamesTheValuesThatItGuessesToBeSolid) {
    const auto with_values = [](const std::string& layer, const std::string& first) {
        return project_of(int_grid(layer, "1,2,0"),
                          R"("intGridValues":[{"identifier":")" + first +
                              R"("},{"identifier":"moat"},{"identifier":"unused"}],)");
    };
    for (const char* layer : {"Map", "Collisions"}) {
        const Level level = load(with_values(layer, "wall"));
        EXPECT_EQ(picture(level), "##.");
        ASSERT_EQ(level.warnings.size(), 1U);
        expect_mentions(warnings_of(level), {": the value 2 \"moat\"\n"});
    }
    expect_mentions(warnings_of(load(with_values("Map", "oak"))),
                    {"\"oak\", the value 2 \"moat\""});
    EXPECT_EQ(warnings_of(load(with_values("Collisions", "oak"))), "");
    expect_mentions(warnings_of(load(with_values("Collisions", "pit"))), {"1 \"pit\"\n"});
    expect_mentions(warnings_of(load(replaced(with_values("Collisions", "wall"), "moat", "floor"))),
                    {"2 \"floor\"\n"});
    const auto classify = [](const SourceTile& source) {
        return source.id == 2 ? Tile{} : source.tile;
    };
    EXPECT_EQ(warnings_of(load(with_values("Map", "wall"), {.classify = classify})), "");
}

TEST(Ldtk, SaysWhatElseCouldBeCollision) {
    const std::string walls = int_grid("Collisions", "1,0,0") + ',';
    const auto warnings_with = [&](const std::string& other) {
        return warnings_of(load(project_of(walls + other)));
    };
    expect_mentions(warnings_with(int_grid("Crates", "0,1,0")), {"\"Crates\" looked like"});
    EXPECT_EQ(warnings_with(int_grid("Water", "0,1,0")), "");
    expect_mentions(warnings_with(instance("Mesh", "Novel", R"("a":1)")), {"Mesh", "unknown"});
    expect_mentions(warnings_with(instance("Things", "Entities", R"("entityInstances":[
        {"__identifier":"Hero","px":[0,0]},{"__identifier":"SecretWall","px":[0,0]},
        {"__identifier":"Gate","px":[0,0],"__tags":["solid"]},{"__identifier":"Gate","px":[0,0],"__tags":["solid"]},
        {"__identifier":"Keg","px":[0,0],"fieldInstances":[{"__identifier":"solid","__value":true}]}])")),
                    {"markers: \"SecretWall\", \"Gate\", \"Keg\"\n"});
    expect_mentions(warnings_of(load(project_of(int_grid("Map", "1,1,1")))), {"every cell"});
    expect_mentions(
        warnings_of(load(project_of(instance("Solid", "Tiles", three_tiles("gridTiles")), "",
                                    R"("enumTags":[{"enumValueId":"Ladder","tileIds":[1]}],)"))),
        {"guess", "\"Ladder\""});
}

TEST(Ldtk, RefusesNullWhereAValueIsNeeded) {
    for (const std::string member : {"__pxTotalOffsetX", "__type"}) {
        expect_mentions(error_of(project_of(instance(
                            "Map", "IntGrid", R"("intGridCsv":[1,0,0],")" + member + "\":null"))),
                        {member, "null"});
    }
    expect_mentions(error_of(project_of(instance("Solid", "Tiles", R"("gridTiles":3)"))),
                    {"gridTiles"});
}

TEST(Ldtk, LetsALargeTileCoverItsCells) {
    const std::string tile = instance("Solid", "Tiles", R"("gridTiles":[{"px":[16,0],"t":0}])");
    const std::string large = R"("tileGridSize":32,)";
    EXPECT_EQ(picture(load(project_of(tile, "", large))), ".##");
    EXPECT_EQ(picture(load(project_of(tile, R"("tilePivotX":1,)", large))), "##.");
}

TEST(Ldtk, JoinsLayersOnTheFinestGrid) {
    const std::string fine = replaced(int_grid("SawCollisions", "0,0,0,0,0,0,0,0,0,0,0,1"),
                                      R"(16,"__cWid":3,"__cHei":1)", R"(8,"__cWid":6,"__cHei":2)");
    const std::string project = project_of(fine + ',' + int_grid("GroundCollisions", "0,1,0"));
    const Level level = load(project);
    EXPECT_EQ(picture(level), "..##.. ..##.#");
    expect_mentions(warnings_of(level), {"GroundCollisions", "finer grid"});
    EXPECT_EQ(picture(load(replaced(project, "0,0,1]", "0,0,0]"))), ".#.");
}

TEST(Ldtk, TakesAOneWayLayerByOption) {
    const std::string project =
        project_of(int_grid("Map", "1,0,0") + ',' + int_grid("Ledges", "0,0,1"));
    EXPECT_EQ(picture(load(project, {.one_way_layer = "Ledges"})), "#.=");
}

TEST(Ldtk, GivesTheLevelsPlaceInItsWorld) {
    EXPECT_EQ(load_level(fixture("world.ldtk")).world_position, (Vec2{-256, 64}));
    EXPECT_EQ(load_level(fixture("world.ldtk"), {.tile_size = Vec2{1, 2}}).world_position,
              (Vec2{-32, 16}));
    const std::string level =
        R"("worldX":-1,"worldY":-1,"pxWid":48,"pxHei":16,"layerInstances":[)" +
        int_grid("Map", "1,0,0") + "]}";
    const std::string row = R"({"worldLayout":"LinearHorizontal","levels":[{"iid":"a",)" + level +
                            R"(,{"iid":"b",)" + level + "]}";
    EXPECT_EQ(load(row).world_position, Vec2{});
    EXPECT_EQ(load(row, {.level = "b"}).world_position, (Vec2{48, 0}));
    EXPECT_EQ(load(replaced(row, "Horizontal", "Vertical"), {.level = "b"}).world_position,
              (Vec2{0, 16}));
    Scratch scratch;
    scratch.write("row.ldtk", row);
    EXPECT_EQ(load_level(scratch.write("row/b.ldtkl", R"({"iid":"b",)" + level)).world_position,
              (Vec2{48, 0}));
}

TEST(Ldtk, GivesAnEntityItsIid) {
    const std::string project = replaced(read_fixture("world.ldtk"), R"("px": [12, 16],)",
                                         R"("px": [12, 16], "iid": "e-7",)");
    EXPECT_EQ(load(project).markers.at(0).id, "e-7");
}

} // namespace
} // namespace levels_test
