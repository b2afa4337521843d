// Which layers of a Tiled map collide.

#include "support.hpp"

namespace levels_test {
namespace {

constexpr const char* box = R"(<object width="4" height="4"/>)";

/// Tile 1 is marked as solid, and tile 2 is plain.
std::string marking(const std::string& name = "collides") {
    return tileset(R"(<tile id="0">)" + property(name, "true") + "</tile>");
}

/// A map whose layer n has a tile in column n.
std::string with_layers(const std::vector<std::string>& names, const std::string& more = "") {
    std::string layers;
    for (std::size_t index = 0; index < names.size(); ++index) {
        std::string cells;
        for (std::size_t column = 0; column < names.size(); ++column) {
            cells += column == index ? "1," : "0,";
        }
        layers += layer(names[index], cells);
    }
    return tmx(tileset() + layers + more, static_cast<int>(names.size()));
}

TEST(LayerChoice, FollowsTheConventionsInOrder) {
    EXPECT_EQ(picture(load(with_layers({"Terrain", "COLLISIONS", "solid"}))), ".##");
    EXPECT_EQ(picture(load(with_layers({"Sky", "Walls", "Platforms"}))), ".##");
    EXPECT_EQ(picture(load(with_layers({"Anything"}))), "#");
    EXPECT_EQ(picture(load(with_layers({"Anything", "One-way"}))), "#=");
    const std::string first = tileset() + layer("Terrain", "1,0", property("nocollide", "true"));
    EXPECT_EQ(picture(load(tmx(first + layer("b", "0,1"), 2))), ".#");
    EXPECT_EQ(
        picture(load(tmx(layer("Walls", "1,0") + layer("b", "0,1", property("Solid", "true")), 2))),
        ".#");
}

TEST(LayerChoice, ReadsWholeWords) {
    for (const char* name :
         {"ground_collision", "SolidTiles", "collisionlayer", "Colisiones", "Decor collision"}) {
        const Level level = load(with_layers({"Flowers", name}));
        EXPECT_EQ(picture(level), ".#") << name;
        EXPECT_EQ(warnings_of(level), "") << name;
    }
    const Level walls = load(with_layers({"Decor", "walls2"}));
    EXPECT_EQ(picture(walls), ".#");
    EXPECT_EQ(warnings_of(walls), "");
    for (const char* name : {"Wallpaper", "Solidarity", "Collectibles", "Background walls",
                             "Wall_shadows", "collision art", "BackGround", "Moving platforms"}) {
        expect_mentions(error_of(with_layers({"Flowers", name})), {"cannot tell"});
    }
    for (const char* name : {"NoCollision", "non-solid", "nocollide", "Walls (not solid)"}) {
        EXPECT_EQ(picture(load(with_layers({"Rock", name}))), "#.") << name;
    }
    for (const char* name :
         {"One-way", "OneWayPlatforms", "jumpthru", "SemiSolid", "oneway_collision"}) {
        EXPECT_EQ(picture(load(with_layers({"Rock", name}))), "#=") << name;
    }
    for (const char* name : {"Stone Ways", "Zone One Waypoints"}) {
        EXPECT_EQ(picture(load(with_layers({"Walls", name}))), "#.") << name;
    }
}

TEST(LayerChoice, WarnsOfAGuess) {
    const Level ground = load(with_layers({"Sky", "Ground"}));
    EXPECT_EQ(picture(ground), ".#");
    expect_mentions(warnings_of(ground), {"#2 \"Ground\" was taken as collision", "guess"});
    const Level side_view = load(with_layers({"Ground", "Platforms"}));
    EXPECT_EQ(picture(side_view), "##");
    expect_mentions(warnings_of(side_view), {"#1 \"Ground\" was taken",
                                             "#2 \"Platforms\" was made solid", "one_way_layer"});
}

TEST(LayerChoice, WarnsWhereANameIsWeakEvidence) {
    for (const char* name : {"HDWalls", "Rough Terrain"}) {
        const Level level = load(with_layers({"Flowers", name}));
        EXPECT_EQ(picture(level), ".#");
        expect_mentions(warnings_of(level), {name, "guess"});
    }
    const Level art = load(with_layers({"Background"}));
    EXPECT_EQ(picture(art), "#");
    expect_mentions(warnings_of(art), {"guess"});
}

TEST(LayerChoice, LeavesOutCollisionThatIsMeantForSomethingElse) {
    const Level level =
        load(with_layers({"Walls", "WaterCollision"}, objects("Camera colliders", box)));
    EXPECT_EQ(picture(level), "#.");
    EXPECT_EQ(level.markers.size(), 1U);
    expect_mentions(warnings_of(level),
                    {"\"WaterCollision\", #3 \"Camera colliders\" (objects) looked"});
}

TEST(LayerChoice, KeepsTheTilesBesideALift) {
    const std::string lift = R"(<object type="platform" width="16" height="4"/>)";
    const Level level = load(tmx(tileset() + layer("Ground", "0,1") + objects("o", lift), 2));
    EXPECT_EQ(picture(level), ".#");
    EXPECT_EQ(level.boxes.size(), 1U);
    const std::string moving = replaced(lift, "platform", "MovingPlatform");
    EXPECT_EQ(load(with_layers({"Walls"}, objects("Platforms", moving))).markers.size(), 1U);
}

TEST(LayerChoice, NamesTheRivalsThatItLeftOut) {
    const Level level = load(with_layers({"ground", "Walls", "Flowers", "Collision"}));
    EXPECT_EQ(picture(level), "...#");
    expect_mentions(warnings_of(level), {"#1 \"ground\", #2 \"Walls\" looked like collision too"});
    expect_mentions(warnings_of(load(with_layers({"Tiles"}, objects("Object Layer 1", box)))),
                    {"#2 \"Object Layer 1\" (objects) looked like"});
    EXPECT_EQ(warnings_of(load(with_layers({"Walls", "Collision"}), {.layer = "Walls"})), "");
}

TEST(LayerChoice, PassesOverEmptyLayers) {
    EXPECT_EQ(picture(load(tmx(tileset() + layer("Collision", "0,0") + layer("Walls", "1,0"), 2))),
              "#.");
    EXPECT_EQ(picture(load(tmx(tileset() + layer("Walls", "0,0") + layer("Rock", "1,0"), 2))),
              "#.");
    EXPECT_EQ(picture(load(with_layers({"Rock"}, objects("Collision", "")))), "#");
    const Level level = load(tmx(tileset() + layer("Collision", "0,0") + layer("Grass", "1,1"), 2));
    EXPECT_EQ(picture(level), "..");
    expect_mentions(warnings_of(level), {"it is empty", "\"Grass\""});
}

TEST(LayerChoice, FollowsTheMarksOnTiles) {
    const std::string layers =
        layer("Below", "2,2,2,2") + layer("World", "1,2,0,0") + layer("Props", "0,0,1,2");
    for (const char* name : {"collides", "collidable", "isSolid"}) {
        EXPECT_EQ(picture(load(tmx(marking(name) + layers, 4))), "#.#.");
    }
    const Level asked = load(tmx(marking() + layers, 4), {.layer = "World"});
    EXPECT_EQ(picture(asked), "#...");
    expect_mentions(warnings_of(asked), {"\"World\"", "only its tiles that are marked"});
    EXPECT_EQ(picture(load(tmx(marking() + layer("Collision", "1,2"), 2))), "##");
    EXPECT_EQ(picture(load(tmx(marking() + layer("Walls", "2,0") + layer("Props", "0,1"), 2))),
              "##");
    EXPECT_EQ(picture(load(tmx(marking() + layer("World", "1,2") + objects("Solid", box), 2))),
              "#.");
}

TEST(LayerChoice, TakesMarksInABackdropOnlyIfThereAreNoOthers) {
    const std::string above = layer("Above Player", "0,1");
    const Level level = load(tmx(marking() + layer("World", "1,0") + above, 2));
    EXPECT_EQ(picture(level), "#.");
    expect_mentions(warnings_of(level), {"\"Above Player\" looked like"});
    EXPECT_EQ(picture(load(tmx(marking() + layer("World", "2,0") + above, 2))), ".#");
}

TEST(LayerChoice, GuessesFromTheShapesOfTiles) {
    const std::string shaped = tileset(
        R"(<tile id="0">)" + objects("", R"(<object width="16" height="16"/>)") + "</tile>");
    const Level among = load(tmx(shaped + layer("a", "2,2") + layer("b", "1,2"), 2));
    EXPECT_EQ(picture(among), "#.");
    expect_mentions(warnings_of(among), {"#2 \"b\"", "guess"});
    const Level alone = load(tmx(shaped + layer("b", "1,2"), 2));
    EXPECT_EQ(picture(alone), "##");
    expect_mentions(warnings_of(alone), {"no shape were made solid"});
}

TEST(LayerChoice, LeavesArtEmptyBesideObjectsThatCollide) {
    for (const std::string& collision :
         {objects("Collision", box), objects("Walls", box), objects("Platforms", box),
          objects("Ground", box),
          objects("o", replaced(box, "<object", R"(<object type="platform")"))}) {
        const Level level = load(with_layers({"Tile Layer 1"}, collision));
        EXPECT_EQ(picture(level), ".") << collision;
        EXPECT_EQ(level.boxes.size(), 1U) << collision;
        expect_mentions(warnings_of(level), {"\"Tile Layer 1\" looked like"});
    }
    EXPECT_EQ(warnings_of(load(with_layers({"Background"}, objects("Collision", box)))), "");
    EXPECT_EQ(picture(load(with_layers({"Terrain"}, objects("Collision", box)))), ".");
    EXPECT_EQ(picture(load(with_layers({"Tiles"}, objects("One way", box)))), "#");
}

TEST(LayerChoice, JoinsObjectsToTilesThatCollide) {
    for (const char* name : {"Walls", "Collision"}) {
        const Level level = load(with_layers({name}, objects("Platforms", box)));
        EXPECT_EQ(picture(level), "#");
        EXPECT_EQ(level.boxes.size(), 1U);
    }
    const std::string map =
        with_layers({"a", "b"}, objects("Collision", box) + objects("RockCollision", box));
    EXPECT_EQ(load(map).boxes.size(), 2U);
    EXPECT_EQ(load(map, {.layer = "b"}).boxes.size(), 1U);
}

TEST(LayerChoice, DoesNotPickAmongLayersOfBareShapes) {
    const std::string map =
        with_layers({"Sky", "Graphics"}, objects("Ground", box) + objects("Pipes", box));
    expect_mentions(error_of(map), {"\"Ground\" (objects)", "\"Pipes\" (objects)"});
    EXPECT_EQ(load(map, {.layer = "Ground,Pipes"}).boxes.size(), 2U);
}

TEST(LayerChoice, TakesTheValuesOfLdtksExport) {
    const Level level = load(with_layers({"Walls", "Walls_values"}));
    EXPECT_EQ(picture(level), ".#");
    EXPECT_EQ(warnings_of(level), "");
}

TEST(LayerChoice, MakesLayersOneWayByOption) {
    const std::string map = with_layers({"Terrain", "Platforms"}, objects("Ledges", box));
    const Level level = load(map, {.one_way_layer = "Platforms, Ledges"});
    EXPECT_EQ(picture(level), "#=");
    EXPECT_EQ(level.boxes.at(0).type, BodyType::one_way);
    EXPECT_EQ(warnings_of(level), "");
    EXPECT_EQ(picture(load(map, {.layer = "Platforms", .one_way_layer = "#1"})), "=#");
    expect_mentions(error_of(map, {.one_way_layer = "Planks"}), {"\"Planks\"", "\"Ledges\""});
    expect_mentions(warnings_of(load("#", {.one_way_layer = "Planks"})), {"Planks", "no layers"});
}

TEST(LayerChoice, ListsTheLayersWhenItCannotTell) {
    const std::string map = with_layers({"lava", "main", "main"});
    expect_mentions(error_of(map), {"#1 \"lava\", #2 \"main\", #3 \"main\""});
    expect_mentions(error_of(map, {.layer = "rock"}), {"\"rock\"", "\"lava\""});
    expect_mentions(error_of(map, {.layer = "main"}), {"several", "#2", "#3"});
    EXPECT_EQ(picture(load(map, {.layer = "#3"})), "..#");
}

TEST(LayerChoice, TakesNamesPathsGroupsAndLists) {
    const std::string map =
        with_layers({"Collision", "Back Wall", "a"},
                    R"(<group name="g">)" + layer("a", "1,1,0") + layer("b", "0,0,1") + "</group>");
    EXPECT_EQ(picture(load(map, {.layer = "Back Wall"})), ".#.");
    EXPECT_EQ(picture(load(map, {.layer = "back_wall"})), ".#.");
    EXPECT_EQ(picture(load(map, {.layer = "g/a"})), "##.");
    EXPECT_EQ(picture(load(map, {.layer = "g"})), "###");
    EXPECT_EQ(picture(load(map, {.layer = "Collision, b"})), "#.#");
}

TEST(LayerChoice, LetsSolidCellsWinWhereLayersMeet) {
    EXPECT_EQ(picture(load(tmx(layer("oneway", "1,1,0,0") + layer("solid", "0,1,1,0") +
                                   layer("one way", "0,0,1,1"),
                               4))),
              "=##=");
}

} // namespace
} // namespace levels_test
