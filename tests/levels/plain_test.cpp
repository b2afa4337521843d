// Text grids and CSV, and what holds for a file of any format.

#include "support.hpp"

namespace levels_test {
namespace {

std::string utf16(std::string_view ascii, bool big_endian) {
    std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : ascii) {
        bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return bytes;
}

TEST(TextGrid, MatchesFromText) {
    const Level level = load_level(fixture("room.txt"));
    EXPECT_EQ(level.tiles, TileMap::from_text(read_fixture("room.txt"), {16, 16}));
    EXPECT_EQ(warnings_of(level), "");
    EXPECT_EQ(load("#.", {.tile_size = Vec2{3, 5}}).tiles.tile_size(), (Vec2{3, 5}));
}

TEST(TextGrid, ReadsSpacesAsTheyAreMeant) {
    for (const char* text :
         {"  #.#  \n\t...\n  ###", "# . #\n. . .\n# # #", "#,.,#\n.,.,.\n#,#,#"}) {
        EXPECT_EQ(picture(load(text)), "#.# ... ###") << text;
    }
    const Level level = load("  #\n#  #\n##");
    EXPECT_EQ(picture(level), "..#. #..# ##..");
    expect_mentions(warnings_of(level), {"spaces", "empty"});
}

TEST(TextGrid, SkipsATitle) {
    const Level level = load("Level 1, the cave\n\n#.\n##\n");
    EXPECT_EQ(picture(level), "#. ##");
    expect_mentions(warnings_of(level), {"line 1", "Level 1, the cave"});
}

TEST(TextGrid, LeavesOtherLettersToClassify) {
    expect_mentions(error_of("#..\n#P.\n###"), {"level, line 2", "cell 1", "P"});
    expect_mentions(error_of("XXX\n#..\n###"), {"line 1", "X"});
    const auto classify = [](const SourceTile& source) {
        return source.name == "X" ? Tile::solid() : source.tile;
    };
    EXPECT_EQ(picture(load("XXX\n#P.\n==X", {.classify = classify})), "### #.. ==#");
}

TEST(TextGrid, RefusesUnevenRows) {
    expect_mentions(error_of("#..\n\n#.\n###"), {"line 3", "2 cells", "3"});
}

TEST(Csv, TakesTiledsZeroAsATile) {
    std::vector<SourceTile> asked;
    const Level level = load_level(fixture("tiled.csv"), recording(asked));
    EXPECT_EQ(picture(level), "..#. #..# ####");
    EXPECT_EQ(level.tiles.tile_size(), (Vec2{16, 16}));
    EXPECT_EQ(warnings_of(level), "");
    ASSERT_EQ(asked.size(), 5U);
    EXPECT_EQ(asked[0].id, 0);
    EXPECT_EQ(asked[3], (SourceTile{.id = 2, .tile = Tile::solid(), .flipped_horizontally = true}));
}

TEST(Csv, TakesLdtksZeroAsEmpty) {
    const Level level = load_level(fixture("ldtk.csv"));
    EXPECT_EQ(picture(level), "..#. #..# ####");
    EXPECT_EQ(warnings_of(level), "");
}

TEST(Csv, SaysWhenZeroIsAGuessAndLetsAnOptionChoose) {
    const Level guessed = load("0,1\n2,0");
    EXPECT_EQ(picture(guessed), ".# #.");
    expect_mentions(warnings_of(guessed), {"0 was read as an empty cell", "csv_empty"});
    const Level told = load("0,1\n2,0", {.csv_empty = -1});
    EXPECT_EQ(picture(told), "## ##");
    EXPECT_EQ(warnings_of(told), "");
    EXPECT_EQ(picture(load("0,1\n2,0", {.csv_empty = 2})), "## .#");
    EXPECT_EQ(picture(load("0,1\n-2147483647,0")), "## ##");
}

TEST(Csv, ReadsWhatSpreadsheetsWrite) {
    const std::string clean = read_fixture("tiled.csv");
    const std::string quoted = '"' + replaced(replaced(clean, ",", "\",\""), "\n", "\"\n\"");
    for (const std::string& text :
         {replaced(clean, ",", ";"), replaced(clean, ",", "\t"), replaced(clean, ",", "  "),
          replaced(clean, ",", " , "), replaced(clean, "\n", ",,\n"),
          replaced(clean, "\n", "\n,,,\n"), replaced(clean, ",", ".0,"),
          replaced(clean, "-", "\xE2\x88\x92"), quoted.substr(0, quoted.size() - 1),
          "sep=;\n" + replaced(clean, ",", ";"), "Cave, draft 2\n" + replaced(clean, ",", ";"),
          "Cave,,,\nA,B,C,D\n" + clean, clean + "\nExported 2024-01-01\n"}) {
        EXPECT_EQ(picture(load(text, {}, "level.CSV")), "..#. #..# ####") << text;
    }
}

TEST(Csv, ReadsBlankFieldsAsEmptyCells) {
    for (const char* text : {"1,,\n,,\n,,2", "1\t\t\n\t\t\n\t\t2"}) {
        const Level level = load(text, {}, "level.csv");
        EXPECT_EQ(picture(level), "#.. ... ..#");
        expect_mentions(warnings_of(level), {"blank"});
    }
}

TEST(Csv, ReadsTiledsNamedTiles) {
    std::vector<SourceTile> asked;
    const Level level = load("wall,wall,wall\n-1,door,0", recording(asked));
    EXPECT_EQ(picture(level), "### .##");
    EXPECT_EQ(asked.at(1).name, "door");
    expect_mentions(warnings_of(level), {"\"door\"", "line 2"});
}

TEST(Csv, TellsNamedTilesFromColumnNames) {
    EXPECT_EQ(picture(load("west,mid,east\n-1,-1,0")), "### ..#");
    EXPECT_EQ(picture(load("A cave\nby me\nsecond try\n-1,Bob's door,0\n0,0,0")), ".## ###");
    EXPECT_EQ(picture(load("x1,x2,x3\n-1,-1,0")), "..#");
    EXPECT_EQ(picture(load("west,mid,east\n0,0,1")), "..#");
}

TEST(Csv, RefusesDamage) {
    expect_mentions(error_of("1,1,1\n1,1\n1,1,1"), {"line 2", "2 cells", "3"});
    expect_mentions(error_of("1,0,1\n1,O,1"), {"line 2", "\"O\""});
    for (const std::string cell : {"1.5", "4294967296", "NaN", "n/a", "#REF!", "(1)", "1-"}) {
        expect_mentions(error_of("-1,0\n1," + cell), {"line 2", cell});
    }
    expect_mentions(error_of("key,text\nhello,Hello", {}, "words.csv"), {"line 1", "\"key\""});
}

TEST(Csv, SaysThatItHasNoLayers) {
    expect_mentions(warnings_of(load("-1,0", {.layer = "Walls"})), {"Walls", "no layers"});
}

TEST(AnyFile, GivesTheSameLevelHoweverItIsSaved) {
    for (const char* name : {"room.txt", "tiled.csv", "ldtk.csv", "hill.tmx", "hill.tmj",
                             "infinite.tmx", "world.ldtk"}) {
        const std::string clean = read_fixture(name);
        const Level expected = load(clean);
        for (const std::string& text :
             {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
              "\n" + replaced(clean, "\n", " \n\n"), utf16(clean, false), utf16(clean, true)}) {
            const Level level = load(text, {}, u8"H\u00F6hle \u6D1E/LEVEL.DAT");
            EXPECT_EQ(level.tiles, expected.tiles) << name;
            EXPECT_EQ(level.markers, expected.markers) << name;
            EXPECT_EQ(level.warnings.size(), expected.warnings.size()) << name;
        }
    }
}

TEST(AnyFile, ReadsLatin1WithAWarning) {
    const Level level = load(replaced(read_fixture("hill.tmx"), "start", "d\xE9part"));
    EXPECT_EQ(level.markers.at(0).name, "d\xC3\xA9part");
    expect_mentions(warnings_of(level), {"Latin-1"});
}

TEST(AnyFile, ReadsSurrogatePairsAndRefusesDamagedUtf16) {
    const std::string map = utf16(tmx(objects("o", R"(<object name="@"/>)"), 1), false);
    const std::string at("@\0", 2);
    EXPECT_EQ(load(replaced(map, at, "\x3D\xD8\x01\xDE")).markers.at(0).name, "\xF0\x9F\x98\x81");
    expect_mentions(error_of(replaced(map, at, "\x3D\xD8")), {"UTF-16", "damaged"});
    expect_mentions(error_of(map + ' '), {"UTF-16", "half a character"});
}

TEST(AnyFile, AllowsCommentsAndTrailingCommasInJson) {
    const std::string clean = replaced(read_fixture("hill.tmj"), "start", R"(a,]\",})");
    const Level level =
        load("// Edited\n" + replaced(clean, "2147483650]", "2147483650,\n],"), {}, "level.json");
    EXPECT_EQ(level, load(clean));
    EXPECT_EQ(level.markers.at(0).name, "a,]\",}");
}

TEST(AnyFile, RefusesEveryCutOfADocument) {
    for (const char* name : {"infinite.tmx", "infinite.tmj"}) {
        const std::string whole = read_fixture(name);
        for (std::size_t size = 0; size + 2 < whole.size(); size += 7) {
            expect_mentions(error_of(whole.substr(0, size), {}, name), {name});
        }
    }
}

TEST(AnyFile, NamesWhatElseItIs) {
    expect_mentions(error_of(" \n"), {"empty"});
    expect_mentions(error_of(std::string("\x89PNG\r\n\x1A\n\0\0", 10)), {"not text"});
    expect_mentions(error_of(utf16("#.", false) + '#'), {"UTF-16", "half a character"});
    expect_mentions(error_of(tileset()), {"tileset, not a map"});
    expect_mentions(error_of(R"({"name": "game"})"), {"neither"});
    expect_mentions(error_of("```\n{}\n```", {}, "level.json"), {"JSON", "line 1"});
    expect_mentions(error_of("{\n\n\"layers\": [}"), {"JSON", "line 3"});
    expect_mentions(error_of("<map>\n\n<layer></map>"), {"XML", "line 3"});
    expect_mentions(error_of("#", {.tile_size = Vec2{0, 1}}), {"level", "tile size"});
    EXPECT_THROW((void)load_level(fixture("absent.tmx")), Error);
    EXPECT_THROW((void)load_level(fixture("world")), Error);
}

TEST(AnyFile, SaysWhatToExportFromOtherEditors) {
    expect_mentions(error_of("return {version='1.5', layers={}}"), {"Lua", ".tmx"});
    expect_mentions(error_of("-- cave\nlocal map = {}", {}, "cave.lua"), {"Lua", ".tmx"});
    expect_mentions(error_of(R"({"ogmoVersion":"3.4.0","layers":[]})"), {"Ogmo", "CSV"});
    expect_mentions(error_of(R"(<level width="8" height="8"><a/></level>)", {}, "a.oel"), {"Ogmo"});
    expect_mentions(
        error_of(R"({"tileSize":8,"mapWidth":1,"mapHeight":1,"layers":[{"tiles":[]}]})"),
        {"Sprite Fusion", "TMX"});
}

TEST(AnyFile, IsRefusedForTooManyParts) {
    expect_mentions(error_of("<map>" + repeated("<a/>", 1 << 21) + "</map>"), {"tags", "2^21"});
    expect_mentions(error_of("{\"a\":[" + repeated("0,", 1 << 21) + "0]}"), {"values", "2^21"});
    expect_mentions(error_of(tmx(repeated("<objectgroup/>", 4097), 1)), {"layers", "4096"});
    expect_mentions(error_of(tmx(objects("o", polygon(repeated("1,1 ", 65'537))), 1)), {"2^16"});
    expect_mentions(error_of(tmx(objects("Walls", polygon("0,0 1e9,1e9 0,1e9")), 1)), {"limit"});
}

TEST(AnyFile, LoadsManyValuesBelowTheLimit) {
    const Level level = load(
        R"({"type":"map","tilewidth":16,"tileheight":16,"width":2,"height":1,"layers":[{"objects":[)" +
        repeated(R"({"x":1,"y":2},)", 25'000) + R"({"x":3}]},{"data":[0,1]}]})");
    EXPECT_EQ(picture(level), ".#");
    ASSERT_EQ(level.markers.size(), 25'001U);
    EXPECT_EQ(level.markers.back().box.position, (Vec2{3, 0}));
}

TEST(AnyFile, LetsWhatClassifyThrowsPass) {
    const auto classify = [](const SourceTile&) -> Tile { throw Error("mine"); };
    EXPECT_EQ(error_of("#", {.classify = classify}), "mine");
}

TEST(AnyFile, IsRefusedPastALimit) {
    const std::string nested_xml =
        "<map>" + repeated("<group>", 20'000) + repeated("</group>", 20'000);
    std::string nested_json = "{\"a\":" + std::string(100'000, '[');
    const std::string rows = repeated("0,0\n", 20'000);
    expect_mentions(error_of(nested_xml + "</map>"), {"nested", "64"});
    expect_mentions(error_of(nested_json), {"nested", "64"});
    expect_mentions(error_of(rows), {"16384"});
    expect_mentions(error_of(replaced(rows, "\n", ",")), {"16384"});
    expect_mentions(error_of(std::string(16'385, '#')), {"16384"});
    expect_mentions(error_of(tmx(layer("a", "1"), 1'000'000'000)), {"16384"});
    expect_mentions(error_of(tmx(layer("a", "1"), 16'384, 16'384)), {"2^26"});

    Scratch scratch;
    const std::filesystem::path huge = scratch.write("huge.csv", "");
    std::filesystem::resize_file(huge, (std::size_t{128} << 20U) + 1);
    try {
        (void)load_level(huge);
        ADD_FAILURE();
    } catch (const Error& error) {
        expect_mentions(error.what(), {"huge.csv", "128 MiB"});
    }
}

} // namespace
} // namespace levels_test
