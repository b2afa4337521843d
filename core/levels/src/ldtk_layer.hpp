#pragma once

#include "layer.hpp"

#include <map>

namespace scree::levels::ldtk {

/// A project's layers and tilesets, by their uid.
class Definitions {
public:
    /// `defs` may be null.
    Definitions(const Node& defs, const Place& file);

    /// A null node if there is none.
    [[nodiscard]] const Node& operator[](const Node& uid) const;

private:
    std::map<std::string_view, const Node*> by_uid_;
};

[[nodiscard]] Point offset_of(const Node& layer, const Place& place);
[[nodiscard]] CellRect area_of(const Node& layer, const Place& place);

/// The values of an IntGrid, or the tiles of any layer.
class GridLayer {
public:
    GridLayer(Load& load, const Place& level, const Layer& layer, const Definitions& definitions);

    [[nodiscard]] bool holds(Content content) const;

    /// Each of its cells is `scale` by `scale` of the map's.
    void paint(TileMap& tiles, int scale, bool overlay) const;

private:
    [[nodiscard]] bool is_filled() const;
    void paint_values(TileMap& tiles, int scale, bool overlay) const;
    void paint_tiles(TileMap& tiles, int scale) const;
    [[nodiscard]] Painter::Reader value_reader() const;
    [[nodiscard]] Reading explain_tile(std::uint32_t code) const;

    Load& load_;
    const Layer& layer_;
    const Node& node_;
    const Node& definition_;
    const Node& tileset_;
    Place place_;
    const Node* tiles_ = nullptr;              ///< Null for an IntGrid's values.
    std::map<std::uint32_t, Properties> tags_; ///< The tileset's enum tags, by tile id.
};

} // namespace scree::levels::ldtk
