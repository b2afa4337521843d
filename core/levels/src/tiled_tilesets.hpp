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
    std::vector<Object> bodies{};  ///< Its shapes that collide, from the top left of its picture.
    std::vector<Outline> shapes{}; ///< The same as areas.
    bool has_one_way_shape = false;
    std::optional<bool> solid{}; ///< By its marks, or false if none of its shapes collides.
    std::string doubtful_name{}; ///< Of it or a shape that collides, and may not be meant to.
    std::string lost_shape{};    ///< The class of one that does not, and may be meant to.
};

struct Tileset {
    std::string name{};
    int count = 0; ///< 0 where the file does not say.
    Point offset{};
    Point anchor{0, 1};      ///< For tile objects.
    bool fills_cell = false; ///< Its tiles are drawn at the size of a cell.
    bool keeps_aspect = false;
    bool has_marks = false;        ///< Some tile is marked as solid.
    bool has_shapes = false;       ///< Some tile has a collision shape.
    bool has_block_shapes = false; ///< Even a whole solid tile has one.
    TileInfo plain{};              ///< For the tiles that have no entry.
    std::map<int, TileInfo> tiles{};

    [[nodiscard]] const TileInfo& tile(int id) const;

    /// An outline in a tile's `picture` as Tiled draws it in `room`: scaled, flipped and moved by
    /// the offset. The room's bottom left is at (0, `bottom`).
    [[nodiscard]] Outline as_drawn(Outline outline, Point picture, Point room, Gid gid,
                                   double bottom) const;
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

    [[nodiscard]] const TileInfo* info() const {
        return tileset == nullptr ? nullptr : &tileset->tile(id);
    }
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
