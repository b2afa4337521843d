#include "ldtk_level.hpp"

#include "ldtk_layer.hpp"
#include "limits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::levels::ldtk {
namespace {

Point pair_of(const Node& holder, std::string_view name, const Place& place) {
    const std::span<const Node> pair = holder.entries(name, place);
    if (pair.size() != 2) {
        place.fail(quote(name) + " must be a list of two numbers");
    }
    return {pair[0].to_number(name, place), pair[1].to_number(name, place)};
}

void read_entities(Load& load, const Node& layer, const Place& level) {
    const std::string& layer_name = layer["__identifier"].text;
    const Place in_layer = level.at("layer " + quote(layer_name));
    const Point offset = offset_of(layer, in_layer);
    for (const Node& entity : layer.entries("entityInstances", in_layer)) {
        const std::string& name = entity.string("__identifier", in_layer);
        const Place place = in_layer.at("entity " + quote(name));
        const Point size{entity.number("width", place, 0), entity.number("height", place, 0)};
        const Point pivot =
            entity["__pivot"].is_stated() ? pair_of(entity, "__pivot", place) : Point{};
        const Point at = entity["px"].is_stated()
                             ? pair_of(entity, "px", place)
                             : Point{entity.number("x", place), entity.number("y", place)};
        const Point corner{offset.x + at.x - pivot.x * size.x, offset.y + at.y - pivot.y * size.y};
        Properties fields;
        for (const Node& field : entity.entries("fieldInstances", place)) {
            fields[field["__identifier"].text] = field["__value"].to_text();
        }
        const auto is_solid_tag = [](const Node& tag) { return mentions_solid(tag.text); };
        const std::span<const Node> tags = entity.entries("__tags", place);
        if (solidity(fields).value_or(mentions_solid(layer_name) ||
                                      !find_label(name, fields, mentions_solid).empty() ||
                                      std::any_of(tags.begin(), tags.end(), is_solid_tag))) {
            load.warn(in_layer, "these entities look like collision, but became markers",
                      quote(name));
        }
        load.add_marker({name, name, load.to_box(corner, size), std::move(fields), layer_name,
                         entity["iid"].text},
                        place);
    }
}

bool is_int_grid(const Node& layer) {
    return layer["__type"].text == "IntGrid";
}

/// The layers that have cells. Auto-layer tiles come last, as layers of their own.
std::vector<Layer> list_layers(Load& load, std::span<const Node> instances, const Place& place) {
    const bool has_int_grid = std::any_of(instances.begin(), instances.end(), is_int_grid);
    std::vector<Layer> layers;
    std::vector<Layer> automatic;
    for (const Node& node : instances) {
        const std::string& type = node.string("__type", place);
        const std::string& name = node.string("__identifier", place);
        Layer layer{.node = &node, .kind = Layer::Kind::picture, .name = name, .path = name};
        if (is_int_grid(node) && !node["autoLayerTiles"].cells.empty()) {
            automatic.push_back(layer); // The name is the IntGrid's, and says nothing of these.
        }
        layer.read_name(name);
        layer.is_never_art = is_int_grid(node);
        if (is_int_grid(node) || (type == "Tiles" && !has_int_grid)) {
            layer.kind = Layer::Kind::cells;
        }
        if (type == "AutoLayer") {
            automatic.push_back(layer);
        } else if (is_int_grid(node) || type == "Tiles") {
            layers.push_back(layer);
        } else if (type != "Entities") {
            load.warn(layer.place(place),
                      "its type " + quote(type) + " is unknown, and it was left out");
        }
    }
    layers.insert(layers.end(), automatic.begin(), automatic.end());
    return layers;
}

class LevelReader {
public:
    LevelReader(Load& load, const Place& file, const Node& level)
        : load_(load), place_(file.at("level " + quote(level["identifier"].text))), level_(level) {}

    TileMap read(const Definitions& definitions) {
        const std::span<const Node> instances = level_.entries("layerInstances", place_);
        if (instances.empty()) {
            place_.fail(level_["layerInstances"] ? "the level has no layers"
                                                 : "\"layerInstances\" is missing");
        }
        if (instances.size() > limits::layers) {
            place_.fail("the level has more layers than the limit of 4096");
        }
        std::vector<Layer> layers = list_layers(load_, instances, place_);
        std::map<const Layer*, GridLayer> grids;
        for (const Layer& layer : layers) {
            grids.try_emplace(&layer, load_, place_, layer, definitions);
        }
        const bool has_several_grids =
            std::count_if(instances.begin(), instances.end(), is_int_grid) > 1;
        choose_layers(load_, place_, layers, [&](const Layer& layer, Content content) {
            // Several IntGrids may each have a value "wall", so that marks none of them.
            if (content == Content::marks && layer.kind == Layer::Kind::cells &&
                has_several_grids) {
                return false;
            }
            return grids.at(&layer).holds(content);
        });
        const Selection chosen = select(layers, &Layer::is_chosen);
        TileMap tiles = make_map(chosen, layers.empty() ? instances.front() : *layers.front().node);
        for (const Layer* layer : chosen) {
            grids.at(layer).paint(tiles, scale_of(*layer), layer != chosen.front());
        }
        for (const Node& layer : instances) {
            read_entities(load_, layer, place_);
        }
        return tiles;
    }

private:
    [[nodiscard]] double grid_of(const Layer& layer) const {
        return layer.node->number("__gridSize", layer.place(place_));
    }

    /// The map has the finest grid of the chosen layers, or that of `other` if there are none.
    TileMap make_map(const Selection& chosen, const Node& other) {
        grid_ = chosen.empty() ? other.number("__gridSize", place_) : grid_of(*chosen.front());
        for (const Layer* layer : chosen) {
            grid_ = std::min(grid_, grid_of(*layer));
        }
        load_.set_cell_size({grid_, grid_}, place_);
        CellRect bounds = chosen.empty() ? area_of(other, place_) : CellRect{};
        for (const Layer* layer : chosen) {
            const Place place = layer->place(place_);
            const CellRect own = area_of(*layer->node, place);
            check_bounds(own, place);
            const int scale = scale_of(*layer);
            if (scale > 1) {
                load_.warn(place, "another layer has a finer grid, so each of its cells became " +
                                      std::to_string(scale * scale) + " of the map's");
            }
            const CellRect area{{}, own.width * scale, own.height * scale};
            load_.spend_cells(area, place);
            bounds = enclose(bounds, area);
        }
        return load_.make_map(bounds, place_);
    }

    [[nodiscard]] int scale_of(const Layer& layer) const {
        const double scale = grid_of(layer) / grid_;
        if (scale != std::floor(scale) || scale > limits::side) {
            layer.place(place_).fail("its grid size is no multiple of another collision layer's; "
                                     "choose one with the layer option");
        }
        return static_cast<int>(scale);
    }

    Load& load_;
    Place place_;
    const Node& level_;
    double grid_ = 0;
};

} // namespace

TileMap read_level(Load& load, const Place& file, const Node& level, const Node& definitions) {
    return LevelReader(load, file, level).read(Definitions(definitions, file));
}

} // namespace scree::levels::ldtk
