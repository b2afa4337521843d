#pragma once

#include "tiled_object.hpp"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace scree::levels::tiled {

struct TileInfo {
    std::string class_name{};
    Properties own{};        ///< What a tile object takes, whose class may be another.
    Properties properties{}; ///< With the defaults of its class.
    Point size{};
    std::vector<Outline> shapes{}; ///< From the top left of the tile's picture.
    bool has_one_way_shape = false;
    bool is_marked_solid = false;
};

struct Tileset {
    /// The size at which its tiles are drawn.
    enum class Fill { own_size, stretch_to_cell, fit_in_cell };

    std::string name{};
    int count = 0; ///< 0 where the file does not say.
    Point offset{};
    Point anchor{0, 1}; ///< For tile objects.
    Fill fill = Fill::own_size;
    bool has_marks = false;        ///< Some tile is marked as solid.
    bool has_shapes = false;       ///< Some tile has a collision shape.
    bool has_block_shapes = false; ///< Even a whole solid tile has one.
    TileInfo plain{};              ///< For the tiles that have no entry.
    std::map<int, TileInfo> tiles{};

    [[nodiscard]] const TileInfo& tile(int id) const;
};

/// The files that a map draws on, each read once.
class Files {
public:
    Files(Load& load, const Source& map)
        : load_(load), classes_(load, map), templates_(load, classes_) {}

    [[nodiscard]] Classes& classes() { return classes_; }
    [[nodiscard]] Templates& templates() { return templates_; }

    /// `entry` is a tileset within `holder`, or names a file beside it.
    [[nodiscard]] std::shared_ptr<const Tileset> read_tileset(const Node& entry,
                                                              const Source& holder);

private:
    Load& load_;
    Classes classes_;
    Templates templates_;
    std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tilesets_;
};

/// A tile of a tileset.
struct TileRef {
    const Tileset* tileset = nullptr; ///< Null if no tileset has the gid.
    int id = 0;
};

/// The tilesets of one map or template.
class Tilesets {
public:
    void add(const Node& entry, const Source& holder, Files& files);
    [[nodiscard]] TileRef find(Gid gid) const;

    /// Whether any of them has that flag set.
    [[nodiscard]] bool any(bool Tileset::*flag) const;

private:
    std::map<int, std::shared_ptr<const Tileset>> by_first_gid_;
};

} // namespace scree::levels::tiled
