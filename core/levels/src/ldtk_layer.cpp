#include "ldtk_layer.hpp"

#include "cell_data.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace scree::levels::ldtk {
namespace {

/// The numbers that Node::cells has for each tile.
constexpr std::size_t tile_stride = 4;

bool is_damaged(const Node& tiles) {
    return !tiles.text.empty() || (tiles && tiles.kind != Node::Kind::array);
}

struct ValueName {
    std::string own{};
    std::string group{};
};

bool is_solid_name(std::string_view name) {
    const Naming naming = naming_of(name);
    return is_solid_thing(name) || (naming > Naming::nothing && naming <= Naming::collision);
}

/// A value's own name comes before its group's. With `is_open`, one that neither explains is a
/// guess.
Reading explain_value(std::uint32_t code, const ValueName& name, const Layer& layer, bool is_open,
                      bool has_walls) {
    const auto value = static_cast<int>(code);
    const std::string called = "the value " + std::to_string(value) + ' ' + quote(name.own);
    // Seen from above, a floor between walls is walked on.
    const bool is_solid =
        is_solid_name(name.group) ||
        (is_solid_name(name.own) && !(has_walls && is_named(name.own, {"floor"})));
    Reading reading{{.id = value, .name = name.own, .tile = Tile::solid()}};
    if (!name.group.empty()) {
        reading.source.properties["group"] = name.group;
    }
    if (!is_one_way(name.own) && (is_passable(name.own) || is_passable(name.group))) {
        reading.source.tile = Tile{}.with_tag(static_cast<std::uint8_t>(std::min(code, 255U)));
        if (code > 255) {
            reading.doubts.push_back(called + " is too large for a tag, and was tagged 255");
        }
    } else if (layer.one_way || is_one_way(name.own) || is_one_way(name.group)) {
        reading.source.tile = Tile::one_way();
    } else if (may_not_be_solid(name.own) || may_not_be_solid(name.group) ||
               has_word(name.group + ' ' + name.own, slope_words) || (is_open && !is_solid)) {
        reading.doubtful_name = called;
    }
    reading = layer.finish(std::move(reading), true);
    reading.is_guess = layer.is_guess && !is_solid;
    return reading;
}

} // namespace

Definitions::Definitions(const Node& defs, const Place& file) {
    for (const std::string_view group : {"layers", "tilesets"}) {
        for (const Node& definition : defs.entries(group, file)) {
            by_uid_[definition["uid"].text] = &definition;
        }
    }
}

const Node& Definitions::operator[](const Node& uid) const {
    static const Node none;
    const auto found = by_uid_.find(uid.text);
    return found == by_uid_.end() ? none : *found->second;
}

Point offset_of(const Node& layer, const Place& place) {
    return {layer.number("__pxTotalOffsetX", place, 0), layer.number("__pxTotalOffsetY", place, 0)};
}

CellRect area_of(const Node& layer, const Place& place) {
    return {{}, layer.integer("__cWid", place), layer.integer("__cHei", place)};
}

GridLayer::GridLayer(Load& load, const Place& level, const Layer& layer,
                     const Definitions& definitions)
    : load_(load), layer_(layer), node_(*layer.node),
      definition_(definitions[node_["layerDefUid"]]),
      tileset_(definitions[node_["__tilesetDefUid"]]), place_(layer.place(level)) {
    const std::string& type = node_["__type"].text;
    if (type == "IntGrid" && layer.kind == Layer::Kind::cells) {
        return;
    }
    tiles_ = &node_[type == "Tiles" ? "gridTiles" : "autoLayerTiles"];
    for (const Node& tag : tileset_.entries("enumTags", place_)) {
        const std::string& name = tag["enumValueId"].text;
        for (const Node& id : tag.entries("tileIds", place_)) {
            load_.spend_bytes(sizeof(Node) + name.size(), place_);
            if (const std::optional<std::uint32_t> number = parse_cell(id.text)) {
                tags_[*number][name] = "true";
            }
        }
    }
}

/// A damaged layer counts as filled, so that reading it gives the error.
bool GridLayer::is_filled() const {
    if (tiles_ != nullptr) {
        return !tiles_->cells.empty() || is_damaged(*tiles_);
    }
    const Node& values = node_["intGridCsv"];
    if (!values) {
        return !node_["intGrid"] || !node_["intGrid"].children.empty();
    }
    return values.cells.empty() || !values.children.empty() ||
           std::any_of(values.cells.begin(), values.cells.end(),
                       [](std::uint32_t value) { return value != 0; });
}

bool GridLayer::holds(Content content) const {
    if (content == Content::anything) {
        return is_filled();
    }
    if (content != Content::marks) {
        return false;
    }
    if (tiles_ == nullptr) {
        // In a layer whose name says nothing, a value such as "wall" is the mark.
        const std::span<const Node> values = definition_.entries("intGridValues", place_);
        const auto is_mark = [](const Node& value) {
            return is_solid_thing(value["identifier"].text) || is_one_way(value["identifier"].text);
        };
        return layer_.naming == Naming::nothing && is_filled() &&
               std::any_of(values.begin(), values.end(), is_mark);
    }
    std::set<std::uint32_t> marked;
    for (const auto& [id, tags] : tags_) {
        if (solidity(tags) == true) {
            marked.insert(id);
        }
    }
    for (std::size_t index = 0; index < tiles_->cells.size(); index += tile_stride) {
        if (marked.contains(tiles_->cells[index + 2])) {
            return true;
        }
    }
    return false;
}

void GridLayer::paint(TileMap& tiles, int scale, bool overlay) const {
    warn_of_offset(load_, place_, offset_of(node_, place_));
    if (definition_.number("parallaxFactorX", place_, 0) != 0 ||
        definition_.number("parallaxFactorY", place_, 0) != 0) {
        warn_of_parallax(load_, place_);
    }
    if (tiles_ != nullptr) {
        paint_tiles(tiles, scale);
    } else {
        paint_values(tiles, scale, overlay);
    }
}

void GridLayer::paint_values(TileMap& tiles, int scale, bool overlay) const {
    Painter painter(load_, tiles, place_, value_reader(), overlay);
    const CellRect area = area_of(node_, place_);
    if (node_["intGridCsv"] || !node_["intGrid"]) {
        painter.paint(area, node_["intGridCsv"].checked_cells(cell_count(area), place_), scale);
    }
    // Before LDtk 0.8, only filled cells were listed, with values from 0.
    for (const Node& cell :
         node_["intGridCsv"] ? std::span<const Node>() : node_.entries("intGrid", place_)) {
        const int index = cell.integer("coordId", place_);
        if (index < 0 || index >= area.width * area.height) {
            load_.warn(place_, "cells outside the layer were left out");
            continue;
        }
        painter.fill({{index % area.width * scale, index / area.width * scale}, scale, scale},
                     static_cast<std::uint32_t>(cell.integer("v", place_) + 1));
    }
    painter.warn_if_full();
}

/// A tile covers the cells that it is drawn over, which are several if it is larger than the grid.
void GridLayer::paint_tiles(TileMap& tiles, int scale) const {
    if (is_damaged(*tiles_)) {
        place_.fail(quote(tiles_->key) +
                    " must list tiles, each with two numbers in \"px\" and an id \"t\"");
    }
    const CellRect area = area_of(node_, place_);
    const double grid = node_.number("__gridSize", place_);
    const double side = std::max(grid, tileset_.number("tileGridSize", place_, grid));
    const Point shift{definition_.number("tilePivotX", place_, 0) * (grid - side),
                      definition_.number("tilePivotY", place_, 0) * (grid - side)};
    const auto nearest_line = [&](double pixel, int last) {
        return static_cast<int>(std::clamp(std::floor(pixel / grid + 0.5), 0.0, 1.0 * last)) *
               scale;
    };
    Painter painter(
        load_, tiles, place_, [&](std::uint32_t code) { return explain_tile(code); }, true);
    for (std::size_t index = 0; index < tiles_->cells.size(); index += tile_stride) {
        const auto tile = std::span(tiles_->cells).subspan(index, tile_stride);
        const Point corner{static_cast<std::int32_t>(tile[0]) + shift.x,
                           static_cast<std::int32_t>(tile[1]) + shift.y};
        const Cell first{nearest_line(corner.x, area.width), nearest_line(corner.y, area.height)};
        const CellRect covered{first, nearest_line(corner.x + side, area.width) - first.column,
                               nearest_line(corner.y + side, area.height) - first.row};
        if (cell_count(covered) == 0) {
            load_.warn(place_, "tiles outside the layer were left out");
            continue;
        }
        load_.spend_cells(covered, place_);
        painter.fill(covered, (tile[2] + 1) << 2U | (tile[3] & 3U));
    }
    painter.warn_if_full();
}

Painter::Reader GridLayer::value_reader() const {
    std::map<std::string_view, std::string_view> groups;
    for (const Node& group : definition_.entries("intGridValuesGroups", place_)) {
        groups[group["uid"].text] = group["identifier"].text;
    }
    std::map<int, ValueName> names;
    int position = 0;
    for (const Node& value : definition_.entries("intGridValues", place_)) {
        const ValueName& name = names[value.integer("value", place_, ++position)] = {
            value["identifier"].text, std::string(groups[value["groupUid"].text])};
        load_.spend_bytes(sizeof(Node) + name.own.size() + name.group.size(), place_);
    }
    // A layer's name speaks for all its values, unless one of them is singled out as the solid one.
    const bool is_open =
        names.size() > 1 && (!is_solid_name(layer_.name) ||
                             std::any_of(names.begin(), names.end(), [](const auto& entry) {
                                 return is_solid_name(entry.second.own) ||
                                        is_solid_name(entry.second.group);
                             }));
    const bool has_walls = std::any_of(names.begin(), names.end(), [](const auto& entry) {
        return has_word(entry.second.own, "wall walls");
    });
    return [this, is_open, has_walls, names = std::move(names)](std::uint32_t code) {
        const auto found = names.find(static_cast<int>(code));
        const ValueName name = found == names.end() ? ValueName{} : found->second;
        return explain_value(code, name, layer_, is_open, has_walls);
    };
}

/// A tile's code is its id plus one, above two flip bits. Enum tags are its properties.
Reading GridLayer::explain_tile(std::uint32_t code) const {
    const std::uint32_t id = (code >> 2U) - 1;
    const auto found = tags_.find(id);
    SourceTile source{.id = static_cast<int>(id),
                      .properties = found == tags_.end() ? Properties{} : found->second,
                      .tileset = tileset_["identifier"].text,
                      .flipped_horizontally = (code & 1U) != 0,
                      .flipped_vertically = (code & 2U) != 0};
    const std::optional<bool> solid = solidity(source.properties);
    const bool one_way = is_one_way({}, source.properties);
    if (one_way || solid != false) {
        source.tile = one_way || layer_.one_way ? Tile::one_way() : Tile::solid();
    }
    const bool is_marked = one_way || solid == true;
    const std::string_view tag =
        is_marked ? "" : find_label({}, source.properties, may_not_be_solid);
    return layer_.finish({.source = source, .doubtful_name = tag.empty() ? "" : quote(tag)},
                         is_marked);
}

} // namespace scree::levels::ldtk
