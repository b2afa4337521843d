#include "formats.hpp"
#include "limits.hpp"
#include "tiled_object_layer.hpp"
#include "tiled_project.hpp"
#include "tiled_tile_layer.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace scree::levels {
namespace {

class MapReader {
public:
    MapReader(Load& load, const Source& source, const Node& map)
        : load_(load), source_(source), place_(source.place), map_(map), files_(load, source) {}

    TileMap read() {
        read_frame();
        gather_layers(map_, {});
        mark_ldtk_pictures();
        for (const Layer& layer : layers_) {
            if (layer.kind == Layer::Kind::objects) {
                objects_.try_emplace(&layer, load_, source_, layer, frame_.tilesets, files_);
                continue;
            }
            tiled::TileLayer& cells =
                cells_.try_emplace(&layer, load_, place_, layer, frame_).first->second;
            if (load_.options().layer.empty() && layer.naming == Naming::collision) {
                cells.spend(); // So that too many are refused before the first is decoded.
            }
        }
        choose_layers(load_, place_, layers_,
                      [&](const Layer& layer, Content content) { return holds(layer, content); });
        load_.set_world_position(tiled::find_world_position(load_, source_));
        return read_collision();
    }

private:
    bool holds(const Layer& layer, Content content) {
        if (layer.kind != Layer::Kind::objects) {
            return cells_.at(&layer).holds(content);
        }
        const tiled::ObjectLayer& objects = objects_.at(&layer);
        return content == Content::marks ? lie_on_tiles(objects.marked_shapes())
                                         : objects.holds(content);
    }

    /// Shapes drawn over the tiles are their collision. A lift or a crate stands in the open.
    bool lie_on_tiles(std::vector<Extent> shapes) {
        const Selection tiles = select(layers_, [](const Layer& layer) {
            return layer.kind == Layer::Kind::cells && layer.naming <= Naming::terrain;
        });
        shapes.resize(std::min<std::size_t>(shapes.size(), 32)); // A sample tells.
        const auto lies_on_tile = [&](Extent shape) {
            const Point center{shape.position.x + shape.size.x / 2,
                               shape.position.y + shape.size.y / 2};
            return tiles.empty() ||
                   std::any_of(tiles.begin(), tiles.end(), [&](const Layer* layer) {
                       return cells_.at(layer).has_tile_at(center);
                   });
        };
        const auto count = std::count_if(shapes.begin(), shapes.end(), lies_on_tile);
        return count > 0 && 2 * count >= std::ssize(shapes);
    }

    void read_frame() {
        const std::string& orientation = map_.string("orientation", place_);
        if (!orientation.empty() && !is_named(orientation, {"orthogonal"})) {
            place_.fail("the map's orientation is " + quote(orientation) +
                        ", but only orthogonal maps can be loaded");
        }
        frame_.cell = {map_.number("tilewidth", place_), map_.number("tileheight", place_)};
        load_.set_cell_size(frame_.cell, place_);
        frame_.is_infinite = map_.flag("infinite", place_);
        frame_.size = {{}, map_.integer("width", place_, 0), map_.integer("height", place_, 0)};
        for (const Node& entry : map_.entries("tilesets", place_)) {
            frame_.tilesets.add(entry, source_, files_);
        }
    }

    /// A layer takes its path, offset and marks from its groups.
    Layer read_layer(const Node& node, const Layer& group) {
        Layer layer = group;
        layer.node = &node;
        layer.name = node.string("name", place_.at("layer #" + std::to_string(layers_.size() + 1)));
        layer.path = group.node == nullptr ? layer.name : group.path + '/' + layer.name;
        load_.spend_bytes(layer.path.size(), place_);
        if (group.naming == Naming::terrain || group.naming == Naming::ground) {
            layer.naming = Naming::nothing; // A group of that name holds art too.
        }
        const Place place = layer.place(place_);
        layer.read_name(layer.name);
        layer.read_name(node.string("class", place));

        Properties properties = files_.classes().read(node["properties"], source_, place);
        files_.classes().add_defaults(node["class"].text, "layer", properties);
        if (const std::optional<bool> solid = solidity(properties)) {
            layer.naming = *solid ? Naming::collision : Naming::passable;
            layer.is_stated = true;
        }
        layer.one_way = layer.one_way || is_one_way({}, properties);

        layer.offset.x += node.number("offsetx", place, 0);
        layer.offset.y += node.number("offsety", place, 0);
        layer.has_parallax = layer.has_parallax || node.number("parallaxx", place, 1) != 1 ||
                             node.number("parallaxy", place, 1) != 1;
        return layer;
    }

    void gather_layers(const Node& holder, const Layer& group) {
        for (const Node& node : holder.entries("layers", place_)) {
            if (++layer_count_ > limits::layers) {
                place_.fail("the map has more layers than the limit of 4096");
            }
            Layer layer = read_layer(node, group);
            const std::string& type = node["type"].text;
            if (type == "group" || node["layers"]) {
                gather_layers(node, layer);
            } else if (type == "objectgroup" || node["objects"]) {
                layer.kind = Layer::Kind::objects;
                layers_.push_back(std::move(layer));
            } else if (type == "tilelayer" || node["data"] || node["chunks"]) {
                layers_.push_back(std::move(layer));
            } else if (type != "imagelayer") {
                load_.warn(layer.place(place_),
                           "its type " + quote(type) + " is unknown, and it was left out");
            } else if (layer.naming == Naming::collision) {
                load_.warn(layer.place(place_), "it is an image, which cannot collide");
            }
        }
    }

    /// LDtk exports an IntGrid as "Name_values", beside its picture "Name".
    void mark_ldtk_pictures() {
        std::set<std::string_view> paths;
        for (const Layer& layer : layers_) {
            paths.insert(layer.path);
        }
        for (Layer& layer : layers_) {
            if (layer.kind == Layer::Kind::cells && paths.contains(layer.path + "_values")) {
                layer.kind = Layer::Kind::picture;
                layer.naming = Naming::scenery;
            }
        }
    }

    /// The area of the collision cells. An infinite map with none takes that of its art.
    CellRect find_bounds() {
        CellRect bounds;
        for (auto& [layer, cells] : cells_) {
            if (layer->is_chosen()) {
                cells.spend();
                bounds = enclose(bounds, cells.bounds());
            }
        }
        if (!frame_.is_infinite) {
            return enclose(bounds, frame_.size);
        }
        if (bounds.width == 0) {
            for (const auto& entry : cells_) {
                bounds = enclose(bounds, entry.second.bounds());
            }
        }
        return bounds.width != 0
                   ? bounds
                   : CellRect{{}, std::max(frame_.size.width, 1), std::max(frame_.size.height, 1)};
    }

    TileMap read_collision() {
        constexpr int reach = limits::cell_index;
        CellRect bounds = find_bounds();
        check_bounds(bounds, place_);
        const Grid grid{frame_.cell,
                        {bounds.width * frame_.cell.x, bounds.height * frame_.cell.y},
                        frame_.is_infinite ? CellRect{{-reach, -reach}, 2 * reach, 2 * reach}
                                           : bounds};
        std::vector<Patch> patches;
        for (auto& entry : objects_) {
            for (const Patch& patch : entry.second.add_to_level(grid)) {
                load_.spend_cells(patch.cells, place_);
                bounds = enclose(bounds, patch.cells);
                patches.push_back(patch);
            }
        }
        TileMap tiles = load_.make_map(bounds, place_);
        bool is_painted = false;
        for (auto& [layer, cells] : cells_) {
            if (layer->is_chosen()) {
                cells.paint(tiles, std::exchange(is_painted, true));
            }
        }
        for (const Patch& patch : patches) {
            overlay(load_, tiles, patch.cells, patch.tile, place_);
        }
        return tiles;
    }

    Load& load_;
    const Source& source_;
    const Place& place_;
    const Node& map_;
    tiled::Files files_;
    tiled::MapFrame frame_;
    std::size_t layer_count_ = 0;
    std::vector<Layer> layers_;
    // The keys point into layers_, so both keep the file's order.
    std::map<const Layer*, tiled::TileLayer> cells_;
    std::map<const Layer*, tiled::ObjectLayer> objects_;
};

} // namespace

TileMap read_tiled(Load& load, const Source& source, const Node& map) {
    return MapReader(load, source, map).read();
}

} // namespace scree::levels
