#pragma once

#include "cell_data.hpp"
#include "conventions.hpp"
#include "outline.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/// The parts of a Tiled map that its reader's files share.
namespace scree::levels::tiled {

/// The `properties` of a map part, as a list or in the older form of a record.
[[nodiscard]] Properties read_properties(const Node& properties);

/// `type`, which Tiled 1.9 wrote as `class`.
[[nodiscard]] const std::string& read_class(const Node& node);

/// An object's own geometry, in pixels.
struct Figure {
    enum class Kind { rectangle, ellipse, capsule, polygon, polyline, point, text };

    Kind kind = Kind::rectangle;
    Point origin{};
    Point size{};
    double rotation = 0;
    Outline points{}; ///< Of a polygon or polyline, from the origin.

    /// Takes what `object` states, and keeps the rest, as an instance of a template does.
    void update(const Node& object, const Place& place);

    /// `anchor` is the share of the size that lies before the origin.
    [[nodiscard]] Outline outline(Point anchor = {}) const;
};

struct TileInfo {
    std::string class_name{};
    Properties properties{};
    Point size{};
    std::vector<Outline> shapes{}; ///< From the top left of the tile's picture.
    bool has_one_way_shape = false;
};

struct Tileset {
    std::string name{};
    int count = 0; ///< 0 where the file does not say.
    Point offset{};
    Point anchor{0, 1}; ///< For tile objects.
    bool fits_grid = false;
    bool marks_solid_tiles = false;
    TileInfo plain{}; ///< For the tiles that have no entry.
    std::map<int, TileInfo> tiles{};

    [[nodiscard]] const TileInfo& tile(int id) const;
};

/// Reads tilesets, each file once.
class TilesetFiles {
public:
    explicit TilesetFiles(Load& load) : load_(load) {}

    /// `entry` is a tileset within `holder`, or names a file beside it.
    [[nodiscard]] std::shared_ptr<const Tileset> read(const Node& entry, const Source& holder);

private:
    Load& load_;
    std::map<std::filesystem::path, std::shared_ptr<const Tileset>> files_;
};

/// A tile of a tileset.
struct TileRef {
    const Tileset* tileset = nullptr; ///< Null if no tileset has the gid.
    int id = 0;
};

/// The tilesets of one map or template.
class Tilesets {
public:
    void add(const Node& entry, const Source& holder, TilesetFiles& files);
    [[nodiscard]] TileRef find(Gid gid) const;

    /// The bytes that `explain` goes through for the tile's shapes.
    [[nodiscard]] std::size_t shape_size(Gid gid) const;

    /// What a cell of `cell` pixels becomes; nothing if it is empty.
    [[nodiscard]] std::optional<Reading> explain(Gid gid, Point cell, bool one_way_layer) const;

private:
    std::map<int, std::shared_ptr<const Tileset>> by_first_gid_;
};

/// Adds the objects of every object layer to `load`, as boxes or markers.
void read_objects(Load& load, const Source& source, std::span<const Layer> layers,
                  const Tilesets& tilesets, TilesetFiles& files);

} // namespace scree::levels::tiled
