#include "formats.hpp"
#include "tiled.hpp"

#include <algorithm>

namespace scree::levels {
namespace {

/// A finite layer's cells, or one chunk of an infinite layer.
struct Block {
    const Node* data = nullptr;
    CellRect area{};
    bool is_chunk = false;
};

class MapReader {
public:
    MapReader(Load& load, const Source& source, const Node& map)
        : load_(load), source_(source), place_(source.place), map_(map), files_(load) {}

    TileMap read() {
        const std::string& orientation = map_["orientation"].text;
        if (!orientation.empty() && !is_named(orientation, {"orthogonal"})) {
            place_.fail("the map's orientation is " + quote(orientation) +
                        ", but only orthogonal maps can be loaded");
        }
        cell_ = {map_.number("tilewidth", place_), map_.number("tileheight", place_)};
        load_.set_cell_size(cell_, place_);
        is_infinite_ = map_["infinite"].is_true();
        size_ = {{}, map_.integer("width", place_, 0), map_.integer("height", place_, 0)};
        for (const Node& entry : map_.entries("tilesets", place_)) {
            tilesets_.add(entry, source_, files_);
        }
        gather_layers(map_, {});
        choose_layers(load_, place_, layers_);
        TileMap tiles = read_cells();
        tiled::read_objects(load_, source_, layers_, tilesets_, files_);
        return tiles;
    }

private:
    /// Flattens the tree of layers. Each takes its path, offset and marks from its groups.
    void gather_layers(const Node& holder, const Layer& group) {
        for (const Node& node : holder.entries("layers", place_)) {
            Layer layer{.node = &node, .name = node["name"].text};
            layer.path = group.node == nullptr ? layer.name : group.path + '/' + layer.name;
            load_.spend_bytes(layer.path.size(), place_);
            const Place place = layer.place(place_);
            const Properties properties = tiled::read_properties(node["properties"]);
            layer.solid = layer_solidity(layer.name, properties);
            layer.solid = layer.solid ? layer.solid : layer_solidity(node["class"].text, {});
            layer.solid = layer.solid ? layer.solid : group.solid;
            layer.one_way = group.one_way || is_one_way(layer.name, properties) ||
                            is_one_way(node["class"].text);
            layer.offset = {group.offset.x + node.number("offsetx", place, 0),
                            group.offset.y + node.number("offsety", place, 0)};

            const std::string& type = node["type"].text;
            if (type == "group" || node["layers"]) {
                gather_layers(node, layer);
            } else if (type == "objectgroup" || node["objects"]) {
                layer.kind = Layer::Kind::objects;
                layers_.push_back(std::move(layer));
            } else if (type == "tilelayer" || node["data"] || node["chunks"]) {
                layers_.push_back(std::move(layer));
            } else if (type != "imagelayer") {
                load_.warn(place, "its type " + quote(type) + " is unknown, and it was left out");
            }
        }
    }

    std::vector<Block> blocks_of(const Layer& layer) {
        const Node& node = *layer.node;
        const Place place = layer.place(place_);
        std::vector<Block> blocks;
        for (const Node& chunk : node.entries("chunks", place)) {
            const Cell first{chunk.integer("x", place), chunk.integer("y", place)};
            blocks.push_back(
                {&chunk["data"],
                 {first, chunk.integer("width", place), chunk.integer("height", place)},
                 true});
        }
        const Node& data = node["data"];
        const bool has_data = !trim(data.text).empty() || !data.cells.empty();
        if (blocks.empty() && (has_data || !is_infinite_)) {
            blocks.push_back({&data,
                              {{},
                               node.integer("width", place, size_.width),
                               node.integer("height", place, size_.height)}});
        }
        return blocks;
    }

    static Place place_of(const Block& block, const Place& layer) {
        const Cell first = block.area.first;
        return block.is_chunk ? layer.at("chunk " + pair_text(first.column, first.row)) : layer;
    }

    TileMap read_cells() {
        std::vector<std::pair<const Layer*, std::vector<Block>>> chosen;
        CellRect bounds;
        for (const Layer& layer : layers_) {
            if (layer.chosen && layer.kind == Layer::Kind::cells) {
                chosen.emplace_back(&layer, blocks_of(layer));
                const Place place = layer.place(place_);
                for (const Block& block : chosen.back().second) {
                    load_.spend_cells(block.area, place_of(block, place));
                    bounds = enclose(bounds, block.area);
                }
            }
        }
        if (!is_infinite_) {
            bounds = enclose(bounds, size_);
        } else if (bounds.width == 0) {
            bounds = bounds_of_art();
        }
        TileMap tiles = load_.make_map(bounds, place_);
        for (const auto& [layer, blocks] : chosen) {
            paint(tiles, *layer, blocks, layer != chosen.front().first);
        }
        return tiles;
    }

    /// For an infinite map with no collision cells: the area that its other layers cover.
    CellRect bounds_of_art() {
        CellRect bounds;
        for (const Layer& layer : layers_) {
            for (const Block& block : blocks_of(layer)) {
                load_.spend_cells({block.area.first, 1, 1}, place_);
                bounds = enclose(bounds, block.area);
            }
        }
        return bounds.width != 0
                   ? bounds
                   : CellRect{{}, std::max(size_.width, 1), std::max(size_.height, 1)};
    }

    void paint(TileMap& tiles, const Layer& layer, std::span<const Block> blocks, bool overlay) {
        const Node& node = *layer.node;
        const Place place = layer.place(place_);
        const Point offset{layer.offset.x + node.number("x", place, 0) * cell_.x,
                           layer.offset.y + node.number("y", place, 0) * cell_.y};
        warn_of_offset(load_, place, offset);
        if (node.number("parallaxx", place, 1) != 1 || node.number("parallaxy", place, 1) != 1) {
            load_.warn(place, "its parallax was left out: collision does not scroll");
        }
        const auto explain = [&](std::uint32_t code) {
            const Gid gid{code};
            load_.spend_bytes(tilesets_.shape_size(gid), place);
            return tilesets_.explain(gid, cell_, layer.one_way);
        };
        Painter painter(load_, tiles, place, explain, overlay);
        const std::string& encoding = node["encoding"].text;
        const std::string& compression = node["compression"].text;
        for (const Block& block : blocks) {
            const Place here = place_of(block, place);
            const std::size_t count = cell_count(block.area);
            if (block.data->kind == Node::Kind::string) {
                painter.paint(block.area,
                              decode_cells(block.data->text, encoding, compression, count, here));
            } else {
                painter.paint(block.area, block.data->checked_cells(count, here));
            }
        }
    }

    Load& load_;
    const Source& source_;
    const Place& place_;
    const Node& map_;
    tiled::TilesetFiles files_;
    tiled::Tilesets tilesets_;
    std::vector<Layer> layers_;
    Point cell_;
    CellRect size_;
    bool is_infinite_ = false;
};

} // namespace

TileMap read_tiled(Load& load, const Source& source, const Node& map) {
    return MapReader(load, source, map).read();
}

} // namespace scree::levels
