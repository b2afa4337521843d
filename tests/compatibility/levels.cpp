// Frozen: a program written against release 0.1. Never edit it to make a change pass.

#include "check.hpp"

#include <scree/levels.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#ifndef SCREE_LEVELS_API
#error "SCREE_LEVELS_API is gone"
#endif

namespace old {
namespace {

using namespace scree;
using std::string;

static_assert(std::is_same_v<Properties, std::map<string, string, std::less<>>>);

void use_level_structs() {
    const SourceTile source{.id = 1,
                            .name = "a",
                            .properties = {{"b", "c"}},
                            .tile = Tile::solid(),
                            .tileset = "d",
                            .flipped_diagonally = true,
                            .flipped_horizontally = false,
                            .flipped_vertically = false};
    CHECK(source == SourceTile{1, "a", {{"b", "c"}}, Tile::solid(), "d", true, false, false});
    CHECK(SourceTile{0, "", {}, {}, "", false, true, false}.flipped_horizontally);
    CHECK(SourceTile{} == SourceTile{0, "", {}, {}, "", false, false, false});
    CHECK(typed<int, string, Properties, string>(source.id, source.name, source.properties,
                                                 source.tileset));

    const Marker marker{.name = "a",
                        .class_name = "b",
                        .box = {{1, 2}, {3, 4}},
                        .properties = {{"c", "d"}},
                        .layer = "e"};
    CHECK(marker == Marker{"a", "b", {{1, 2}, {3, 4}}, {{"c", "d"}}, "e"} && marker != Marker{});
    CHECK(typed<string, string, Properties, string>(marker.name, marker.class_name,
                                                    marker.properties, marker.layer));

    const TileMap map = TileMap::from_text("#", {1, 1});
    const Level level{.tiles = map, .boxes = {BodyDef{}}, .markers = {marker}, .warnings = {"a"}};
    CHECK(level == Level{map, {BodyDef{}}, {marker}, {"a"}} && level != Level{map});
    CHECK(typed<TileMap, std::vector<BodyDef>, std::vector<Marker>, std::vector<string>>(
        level.tiles, level.boxes, level.markers, level.warnings));

    const LevelOptions none;
    CHECK(none.layer.empty() && none.level.empty() && !none.tile_size && !none.classify &&
          !none.csv_empty);
    CHECK(typed<string, string, std::optional<Vec2>, std::function<Tile(const SourceTile&)>,
                std::optional<int>>(none.layer, none.level, none.tile_size, none.classify,
                                    none.csv_empty));
}

void use_tiled() {
    const Level hill = load_level(LEVEL_FILES "/hill.tmx");
    CHECK(hill.tiles.bounds() == CellRect{{0, 0}, 4, 2} && hill.tiles.tile_size() == Vec2{16, 8});
    CHECK(hill.tiles.get({0, 0}) == Tile::one_way() && hill.tiles.get({0, 1}) == Tile::floor(0, 1));
    CHECK(hill.boxes.at(0).box == Box{{12, 0}, {3, 4}} && hill.boxes.at(0).user_data == 7);
    const Marker& start = hill.markers.at(0);
    CHECK(start.name == "start" && start.class_name == "spawn" && start.layer == "Objects");
    CHECK(start.box == Box{{16, 4}, {0, 0}} && start.properties.at("lives") == "3");

    const auto classify = [](const SourceTile& source) {
        if (source.name != "ramp") {
            return source.tile;
        }
        CHECK(source.id == 1 && source.tileset == "hill" && source.properties.at("grip") == "0.5");
        CHECK(!source.flipped_diagonally && !source.flipped_vertically);
        return source.tile.with_tag(source.flipped_horizontally ? 2 : 1);
    };
    const Level tagged = load_level(LEVEL_FILES "/hill.tmx", {.classify = classify});
    CHECK(tagged.tiles.get({0, 1}).tag() == 1 && tagged.tiles.get({3, 1}).tag() == 2);
}

void use_other_formats() {
    const auto load = &scree::load_level;
    const std::filesystem::path folder = LEVEL_FILES;
    const auto keep = [](const SourceTile& source) { return source.tile; };
    const Level cave =
        load(folder / "world.ldtk", {"Collisions", "Above/Start", Vec2{4, 4}, keep, 0});
    CHECK(cave.tiles.tile_size() == Vec2{4, 4} && cave.markers.at(0).name == "Player");
    CHECK(cave == load_level(folder / "world.ldtk", {.layer = "Collisions",
                                                     .level = "Above/Start",
                                                     .tile_size = Vec2{4, 4},
                                                     .classify = keep,
                                                     .csv_empty = 0}));

    const Level csv = load_level((folder / "tiled.csv").string(), {.csv_empty = -1});
    CHECK(csv.tiles.get({0, 0}).is_empty() && csv.tiles.get({2, 0}) == Tile::solid());
    const Level room = load_level({LEVEL_FILES "/room.txt"}, {});
    CHECK(room.tiles == TileMap::from_text(R"(#....# #.==.# #/##\#)", {16, 16}));
    CHECK(room.warnings.empty() && throws([&] { (void)load_level(folder / "missing.tmx"); }));
}

} // namespace

void use_levels() {
    use_level_structs();
    use_tiled();
    use_other_formats();
}

} // namespace old
