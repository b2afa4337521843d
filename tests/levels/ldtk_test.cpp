#include "support.hpp"

namespace levels_test {
namespace {

TEST(Ldtk, LooksNamesUpByValue) {
    std::vector<SourceTile> asked;
    const Level level = load_level(fixture("world.ldtk"), recording(asked));
    EXPECT_EQ(picture(level), ".t= ##.");
    EXPECT_EQ(level.tiles.bounds(), (CellRect{{}, 3, 2}));
    EXPECT_EQ(level.tiles.tile_size(), (Vec2{8, 8}));
    const std::vector<SourceTile> expected{{2, "Ladder", {}, Tile{}.with_tag(2)},
                                           {4, "One_way", {}, Tile::one_way()},
                                           {1, "dirt", {}, Tile::solid()},
                                           {3, "", {}, Tile::solid()}};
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
    EXPECT_EQ(asked.at(1),
              (SourceTile{5, "", {{"Ice", "true"}}, Tile::solid(), "Art", false, true}));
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
        error_of(replaced(project, R"("Tiles", "__gridSize": 8)", R"("Tiles", "__gridSize": 4)"),
                 {.layer = "Decor,Collisions"}),
        {"grid size"});
    expect_mentions(error_of(project, {.layer = "Walls"}), {"\"Decor\"", "\"Collisions\""});
    expect_mentions(warnings_of(load(replaced(project, R"("layerDefUid": 1,)",
                                              R"("layerDefUid": 1, "__pxTotalOffsetY": -4,)"))),
                    {"offset of (0, -4)"});
}

} // namespace
} // namespace levels_test
