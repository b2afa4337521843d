#include "support.hpp"

#include <map>

namespace levels_test {
namespace {

using Pack = std::map<std::string, std::string>;

LevelOptions from(const Pack& pack, std::vector<std::string>* asked = nullptr) {
    return {.read_file = [pack, asked](const std::string& path) -> std::optional<std::string> {
        if (asked != nullptr) {
            asked->push_back(path);
        }
        const auto found = pack.find(path);
        return found == pack.end() ? std::nullopt : std::optional(found->second);
    }};
}

std::string error_from(const std::filesystem::path& file, const LevelOptions& options) {
    try {
        (void)load_level(file, options);
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

const std::string ledge_set = R"(<tileset name="set" tilewidth="16" tileheight="16">
    <tile id="1" type="one way"/></tileset>)";
const std::string ledge_map =
    tmx(R"(<tileset firstgid="1" source="..\sets/./a.tsx"/>)" + layer("Collision", "1,2"), 2);

TEST(LevelInMemory, EqualsTheSameOnDisk) {
    for (const std::string name : {"hill.tmx", "hill.tmj", "infinite.tmx", "room.txt", "tiled.csv",
                                   "world.ldtk", "world/Deep_cave.ldtkl"}) {
        Pack pack;
        for (const std::string other : {name.c_str(), "world.ldtk", "world/Deep_cave.ldtkl"}) {
            pack[fixture(other).lexically_normal().generic_string()] = read_fixture(other);
        }
        LevelOptions options = from(pack);
        options.project_files.emplace();
        EXPECT_TRUE(load_level(fixture(name), options) == load_level(fixture(name))) << name;
    }
}

TEST(LevelInMemory, AsksOnceForEachFileByAPathThatStartsAsItsOwn) {
    for (const std::string start : {"", "/", "./", "//host/", "res://", "assets/", "../", "ü/"}) {
        const std::vector<std::string> paths{start + "maps/a.tmx", start + "sets/a.tsx"};
        std::vector<std::string> asked;
        const Level level =
            load_level(std::u8string(paths[0].begin(), paths[0].end()),
                       from({{paths[0], ledge_map}, {paths[1], ledge_set}}, &asked));
        EXPECT_EQ(picture(level), "#=") << start;
        EXPECT_EQ(asked, paths);
    }
    const Pack flat{{"res://a.tmx", replaced(ledge_map, "..\\sets/./", "")},
                    {"res://a.tsx", ledge_set}};
    EXPECT_EQ(picture(load_level("res://a.tmx", from(flat))), "#=");
}

TEST(LevelInMemory, NeverReadsTheDisk) {
    Scratch scratch;
    scratch.write("sets/a.tsx", ledge_set);
    const std::filesystem::path map = scratch.write("maps/a.tmx", ledge_map);
    expect_mentions(error_from(map, from({})), {"a.tmx", "missing"});
    const Level level = load_level(map, from({{map.generic_string(), ledge_map}}));
    EXPECT_EQ(picture(level), "##");
    expect_mentions(warnings_of(level), {"a.tsx\" is missing"});
}

TEST(LevelInMemory, FailsAsOnDisk) {
    Scratch scratch;
    for (const std::string& text : {std::string(), std::string("<map"), std::string("\0\1", 2),
                                    std::string((128 << 20) + 1, '#')}) {
        const std::filesystem::path map = scratch.write("a.tmx", text);
        EXPECT_NE(error_from(map, {}), "no error");
        EXPECT_EQ(error_from(map, from({{map.generic_string(), text}})), error_from(map, {}));
    }
}

TEST(LevelInMemory, PassesOnWhatTheReaderThrows) {
    LevelOptions options{.project_files = {{"a.world"}}};
    options.read_file = [](const std::string& path) {
        return path == "a.tmx" ? tmx(tileset() + layer("Collision", "1"), 1) : throw Error("torn");
    };
    EXPECT_EQ(error_from("a.tmx", options), "torn");
}

TEST(LevelInMemory, TakesClassesAndItsPositionFromTheProjectFiles) {
    const Pack pack{
        {"maps/a.tmx",
         tmx(tileset(R"(<tile id="1" type="Bush"/>)") + layer("Collision", "1,2"), 2)},
        {"other.tiled-project", R"({"folders":["elsewhere"],"propertyTypes":[]})"},
        {"game.tiled-project", R"({"folders":["."],"propertyTypes":[{"name":"Bush","type":"class",
            "members":[{"name":"collides","type":"bool","value":false}]}]})"},
        {"a.world", R"({"maps":[{"fileName":"maps/a.tmx","x":32,"y":-16}]})"}};
    LevelOptions options = from(pack);
    expect_mentions(warnings_of(load_level("maps/a.tmx", options)), {"Bush", ".tiled-project"});

    options.project_files = {{"other.tiled-project", "game.tiled-project", "a.world"}};
    const Level level = load_level("maps/a.tmx", options);
    EXPECT_EQ(picture(level), "#.");
    EXPECT_EQ(level.world_position, (Vec2{32, -16}));
    EXPECT_EQ(warnings_of(level), "");

    options.project_files = {{"other.tiled-project", "other.tiled-project"}};
    expect_mentions(warnings_of(load_level("maps/a.tmx", options)), {"Bush", ".tiled-project"});
    Pack moved = pack;
    moved["game.tiled-project"] =
        replaced(pack.at("game.tiled-project"), "[\".\"]", "[\"public\"]");
    options.read_file = from(moved).read_file;
    options.project_files = {{"game.tiled-project"}};
    EXPECT_EQ(picture(load_level("maps\\a.tmx", options)), "#.");

    options.project_files = {{"gone.tiled-project"}};
    expect_mentions(warnings_of(load_level("maps/a.tmx", options)), {"gone.tiled-project"});
    options.project_files = {{"game.json"}};
    expect_mentions(error_from("maps/a.tmx", options), {"game.json", ".tiled-project"});
}

} // namespace
} // namespace levels_test
