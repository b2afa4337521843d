#pragma once

#include <scree/bodies.hpp>
#include <scree/error.hpp>
#include <scree/export.hpp>
#include <scree/geometry.hpp>
#include <scree/levels_export.hpp>
#include <scree/tiles.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace scree {

/// An editor's custom values by name, as UTF-8 text: "true", "3", "0.5". Lists and records are
/// JSON. In Tiled, a file's path starts at the map's folder, and a text object has `text`. In LDtk,
/// a reference's `entityIid` is a Marker::id.
using Properties = std::map<std::string, std::string, std::less<>>;

/// What the file says of a tile, for LevelOptions::classify.
struct SourceTile {
    /// A tile's id within its tileset, from 0, or an IntGrid's value. CSV: the number, or -1 for
    /// a word. Text grid: the character.
    int id = 0;
    std::string name{};      ///< Tiled's class, LDtk's value name, a CSV's word, or the character.
    Properties properties{}; ///< Of the tile; LDtk's enum tags, or a value's `group`.
    Tile tile{};             ///< What the cell becomes without `classify`, already flipped.
    std::string tileset{};   ///< The tileset's name; empty where there is none.

    /// How the cell is drawn: x and y are swapped first, then it is mirrored.
    bool flipped_diagonally = false;
    bool flipped_horizontally = false;
    bool flipped_vertically = false;

    std::string layer{}; ///< The name of the layer that holds it; empty in a CSV or text grid.

    friend bool operator==(const SourceTile&, const SourceTile&) = default;
};

struct LevelOptions {
    /// The collision layer's name, its path ("World/Walls"), its group or its number in a message
    /// ("#2"). Commas join several. Of a layer with marked tiles and no collision name, only the
    /// marked, shaped and one-way tiles collide. Marked objects, one-way objects and an object
    /// layer named just "collision" collide as well.
    ///
    /// Empty: found by the conventions of docs/levels.md, with these details:
    /// - Hidden layers count, and empty ones are skipped. But an empty layer with a collision name
    ///   means that no tile collides, unless there are marks or a terrain name.
    /// - Shaped and one-way tiles collide along with the marked ones. A class's default is a mark
    ///   too.
    /// - Beside marked tiles, a tile layer with a terrain name and no marks collides whole, unless
    ///   an object layer has a collision name.
    /// - A layer named "ground" collides along with one named "platforms", as a guess.
    /// - A word for art before one for collision does not cancel it: "Decor collision" collides.
    /// - A gameplay class rules out an object or a tile's shape. A tile object's shapes do not
    ///   collide in a backdrop or gameplay layer. A Tiled object's own name does not make it
    ///   one-way.
    /// - Where two layers fill one cell, a solid tile wins, and otherwise the earlier layer.
    std::string layer{};

    /// An LDtk level's name, "World/Level" or iid. Empty: the first.
    std::string level{};

    /// Replaces the file's cell size, and scales boxes and markers with it. Where the file gives
    /// no size, the default is 16 x 16.
    std::optional<Vec2> tile_size{};

    /// Decides what each non-empty cell becomes, also one that the defaults would leave empty.
    /// Called once for each different tile and flip of a layer, during load_level only. What it
    /// throws passes through. Its result is used as it is, so mirror a slope of your own by the
    /// `flipped_` members.
    std::function<Tile(const SourceTile&)> classify{};

    /// The number that means an empty cell in a CSV: -1 from Tiled, 0 from most others. Unset: read
    /// from the file's style, with a warning where that is a guess. Titles, column names and notes
    /// are skipped, and a blank field is an empty cell, each with a warning. A word such as "grass"
    /// is a tile's name if the empty number is -1 or `classify` is set, and otherwise an error.
    std::optional<int> csv_empty{};

    /// Layers whose tiles and objects are one-way, named as for `layer`. They join the others.
    std::string one_way_layer{};

    /// Gives the level's files in place of the disk: the bytes of one, or nothing if there is no
    /// such file. Its paths are in UTF-8 with forward slashes. They start as the level's own does,
    /// and each `..` that can be is resolved. What it throws passes through. For example,
    /// "res://maps/cave.tmx" asks for its "../sets/rock.tsx" as "res://sets/rock.tsx".
    std::function<std::optional<std::string>(const std::string& path)> read_file{};

    /// The `.tiled-project` and `.world` files to look in, which a Tiled map does not name. Unset:
    /// those near the map on the disk, or none with `read_file`. A map with classes then warns,
    /// since a class may say what collides: if there is no project, give an empty list. A world's
    /// `maps` or `patterns` place the level, and a pattern is a short ECMAScript expression with no
    /// lookahead.
    std::optional<std::vector<std::string>> project_files{};
};

/// An object or entity that is not collision: a spawn point, a door, a coin. A tile object that
/// collides only because its tile has a shape is one too.
struct Marker {
    std::string name{};       ///< Tiled's object name, or LDtk's entity identifier.
    std::string class_name{}; ///< Tiled's class, or LDtk's entity identifier.
    Box box{};                ///< The upright bounds, in the map's units. A point has no size.
    Properties properties{};
    std::string layer{}; ///< The name of the layer that holds it.

    /// What a reference to it holds: Tiled's object id as text, or LDtk's iid.
    std::string id{};
    std::vector<Vec2> points{}; ///< The corners of a polygon or polyline, in the map's units.

    friend bool operator==(const Marker&, const Marker&) = default;
};

/// Owns all its contents, and keeps no file open.
struct Level {
    TileMap tiles;                       ///< Cells keep the editor's column and row numbers.
    std::vector<BodyDef> boxes{};        ///< Solid and one-way bodies; user_data is the object id.
    std::vector<Marker> markers{};       ///< In the file's order.
    std::vector<std::string> warnings{}; ///< The first 1,000 guesses and changes, then a count.

    /// Where the level's (0, 0) lies in its LDtk or Tiled world, in the map's units. Nothing in the
    /// level is moved by it.
    Vec2 world_position{};

    friend bool operator==(const Level&, const Level&) = default;
};

/// Reads a Tiled map (.tmx, .tmj, .json), an LDtk project or level (.ldtk, .ldtkl), a CSV, or a
/// text grid as for TileMap::from_text, with the tilesets, templates and levels that it names.
/// The contents decide the format. Several threads may load at once.
///
/// Text may be UTF-8, Latin-1, or UTF-16 with a byte-order mark. JSON may have comments, trailing
/// commas, and `null` for a list. A map may name a file anywhere on the disk.
///
/// Throws Error, with the file, the place and the cause, for a missing, damaged or ambiguous file,
/// a map that is not orthogonal, or one past a limit: 128 MiB of files, 2^26 cells (16,384 a side)
/// and 64 levels of nesting.
[[nodiscard]] SCREE_LEVELS_API Level load_level(const std::filesystem::path& file,
                                                const LevelOptions& options = {});

} // namespace scree
