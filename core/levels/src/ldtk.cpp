#include "conventions.hpp"
#include "formats.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace scree::levels {
namespace {

struct LevelEntry {
    const Node* node = nullptr;
    std::string_view world{};

    [[nodiscard]] const std::string& name() const { return (*node)["identifier"].text; }
};

std::string describe(std::span<const LevelEntry> levels) {
    std::vector<std::string> names;
    for (const LevelEntry& level : levels) {
        const std::string world(level.world.substr(0, 100));
        const bool one_world = levels.front().world == levels.back().world;
        names.push_back(quote(one_world ? level.name() : world + '/' + level.name()));
    }
    return list(names);
}

bool is_called(const LevelEntry& level, std::string_view wanted, bool loosely) {
    const auto same = [&](std::string_view a, std::string_view b) {
        return loosely ? keyword(a) == keyword(b) : a == b;
    };
    const std::size_t slash = wanted.find('/');
    if (slash != std::string_view::npos) {
        return same(level.name(), wanted.substr(slash + 1)) &&
               same(level.world, wanted.substr(0, slash));
    }
    return same(level.name(), wanted) || (*level.node)["iid"].text == wanted;
}

const Node& choose_level(Load& load, const Place& place, const Node& root) {
    std::vector<LevelEntry> levels;
    const auto gather = [&](const Node& holder, std::string_view world) {
        for (const Node& level : holder.entries("levels", place)) {
            levels.push_back({&level, world});
        }
    };
    gather(root, {});
    for (const Node& world : root.entries("worlds", place)) {
        gather(world, world["identifier"].text);
    }
    if (root["layerInstances"]) {
        levels.push_back({&root});
    }
    if (levels.empty()) {
        place.fail("the project has no levels");
    }
    const std::string& wanted = load.options().level;
    if (wanted.empty()) {
        if (levels.size() > 1) {
            load.warn(place, "the first level was loaded; the level option chooses from " +
                                 describe(levels));
        }
        return *levels.front().node;
    }
    for (const bool loosely : {false, true}) {
        std::vector<LevelEntry> found;
        std::copy_if(levels.begin(), levels.end(), std::back_inserter(found),
                     [&](const LevelEntry& level) { return is_called(level, wanted, loosely); });
        if (found.size() == 1) {
            return *found.front().node;
        }
        if (!found.empty()) {
            place.fail("several levels are named " + quote(wanted) +
                       "; give the world or iid too: " + describe(found));
        }
    }
    place.fail("no level is named " + quote(wanted) + "; the levels are " + describe(levels));
}

Reading explain_value(std::uint32_t code, const std::string& name, bool one_way_layer) {
    const auto value = static_cast<int>(code);
    const std::string called = "the value " + std::to_string(value) + ' ' + quote(name);
    Reading reading{{.id = value, .name = name, .tile = Tile::solid()}};
    if (is_named(name, {"water", "ladder", "ladders", "lava", "spike", "spikes"})) {
        reading.source.tile = Tile{}.with_tag(static_cast<std::uint8_t>(std::min(code, 255U)));
        if (code > 255) {
            reading.doubts.push_back(called + " is too large for a tag, and was tagged 255");
        }
    } else if (one_way_layer || is_one_way(name)) {
        reading.source.tile = Tile::one_way();
    } else if (const std::string word = keyword(name);
               word.find("slope") != std::string::npos || word.find("ramp") == 0) {
        reading.doubts.push_back(called + " was made solid; the classify option can shape it");
    }
    return reading;
}

class LevelReader {
public:
    /// `definitions` is the project's `defs`, or null.
    LevelReader(Load& load, const Place& file, const Node& level, const Node& definitions)
        : load_(load), place_(file.at("level " + quote(level["identifier"].text))), level_(level) {
        for (const std::string_view group : {"layers", "tilesets"}) {
            for (const Node& definition : definitions.entries(group, file)) {
                definitions_[definition["uid"].text] = &definition;
            }
        }
    }

    TileMap read() {
        if (!level_["layerInstances"]) {
            place_.fail("\"layerInstances\" is missing");
        }
        gather_layers();
        choose_layers(load_, place_, layers_);
        std::erase_if(layers_, [](const Layer& layer) { return !layer.chosen; });
        TileMap tiles = make_map();
        for (const Layer& layer : layers_) {
            paint(tiles, layer);
        }
        for (const Node& layer : level_.entries("layerInstances", place_)) {
            read_entities(layer);
        }
        return tiles;
    }

private:
    void gather_layers() {
        for (const Node& node : level_.entries("layerInstances", place_)) {
            const std::string& type = node["__type"].text;
            const std::string& name = node["__identifier"].text;
            if (type == "IntGrid" || type == "Tiles") {
                layers_.push_back({.node = &node,
                                   .kind = type == "Tiles" ? Layer::Kind::art : Layer::Kind::cells,
                                   .name = name,
                                   .path = name,
                                   .solid = layer_solidity(name, {}),
                                   .one_way = is_one_way(name)});
            }
        }
        const bool has_int_grid =
            std::any_of(layers_.begin(), layers_.end(),
                        [](const Layer& layer) { return layer.kind == Layer::Kind::cells; });
        for (Layer& layer : layers_) {
            layer.kind = has_int_grid && !layer.solid ? layer.kind : Layer::Kind::cells;
        }
    }

    [[nodiscard]] const Node& definition(const Node& uid) const {
        static const Node none;
        const auto found = definitions_.find(uid.text);
        return found == definitions_.end() ? none : *found->second;
    }

    static CellRect area_of(const Node& layer, const Place& place) {
        return {{}, layer.integer("__cWid", place), layer.integer("__cHei", place)};
    }

    static Point offset_of(const Node& layer, const Place& place) {
        return {layer.number("__pxTotalOffsetX", place, 0),
                layer.number("__pxTotalOffsetY", place, 0)};
    }

    TileMap make_map() {
        const std::span<const Node> all = level_.entries("layerInstances", place_);
        if (all.empty()) {
            place_.fail("the level has no layers");
        }
        const Node& first = layers_.empty() ? all.front() : *layers_.front().node;
        grid_ = first.number("__gridSize", place_);
        load_.set_cell_size({grid_, grid_}, place_);
        CellRect bounds = area_of(first, place_);
        for (const Layer& layer : layers_) {
            const Place place = layer.place(place_);
            if (layer.node->number("__gridSize", place) != grid_) {
                place.fail("its grid size differs from that of layer " +
                           quote(layers_.front().name) + "; choose one with the layer option");
            }
            load_.spend_cells(area_of(*layer.node, place), place);
            bounds = enclose(bounds, area_of(*layer.node, place));
        }
        return load_.make_map(bounds, place_);
    }

    void paint(TileMap& tiles, const Layer& layer) {
        const Node& node = *layer.node;
        const Place place = layer.place(place_);
        warn_of_offset(load_, place, offset_of(node, place));
        const bool is_art = node["__type"].text == "Tiles";
        Painter painter(load_, tiles, place,
                        is_art ? tile_reader(layer, place) : value_reader(layer, place),
                        is_art || &layer != &layers_.front());
        const CellRect area = area_of(node, place);
        const auto paint_cell = [&](Cell cell, std::uint32_t code) {
            if (cell.column < 0 || cell.row < 0 || cell.column >= area.width ||
                cell.row >= area.height) {
                load_.warn(place, "cells outside the layer were left out");
            } else {
                painter.paint({cell, 1, 1}, {&code, 1});
            }
        };
        if (is_art) {
            for (const Node& tile : node.entries("gridTiles", place)) {
                const Point pixel = pair_of(tile, "px", place);
                const auto index = [&](double at) {
                    return static_cast<int>(std::clamp(std::floor(at / grid_), -1.0, 1e6));
                };
                // Before LDtk 0.6, the tile's id was the last of its `d`.
                const auto id = static_cast<std::uint32_t>(
                    tile["t"] ? tile.integer("t", place)
                              : static_cast<int>(pair_of(tile, "d", place).y));
                const auto flips = static_cast<std::uint32_t>(tile.integer("f", place, 0));
                paint_cell({index(pixel.x), index(pixel.y)}, (id + 1) << 2U | (flips & 3U));
            }
        } else if (node["intGridCsv"] || !node["intGrid"]) {
            painter.paint(area, node["intGridCsv"].checked_cells(cell_count(area), place));
        } else {
            // Before LDtk 0.8, only filled cells were listed, with values from 0.
            for (const Node& cell : node.entries("intGrid", place)) {
                const int index = cell.integer("coordId", place);
                paint_cell({index % area.width, index / area.width},
                           static_cast<std::uint32_t>(cell.integer("v", place) + 1));
            }
        }
    }

    [[nodiscard]] Painter::Reader value_reader(const Layer& layer, const Place& place) const {
        std::map<int, std::string> names;
        int position = 0;
        for (const Node& value :
             definition((*layer.node)["layerDefUid"]).entries("intGridValues", place)) {
            names[value.integer("value", place, ++position)] = value["identifier"].text;
            load_.spend_bytes(sizeof(Node) + value["identifier"].text.size(), place);
        }
        return [names = std::move(names), &layer](std::uint32_t code) {
            const auto found = names.find(static_cast<int>(code));
            return explain_value(code, found == names.end() ? "" : found->second, layer.one_way);
        };
    }

    /// A Tiles layer's code is its id plus one, above two flip bits. Enum tags are its properties.
    [[nodiscard]] Painter::Reader tile_reader(const Layer& layer, const Place& place) const {
        const Node& tileset = definition((*layer.node)["__tilesetDefUid"]);
        std::map<std::string, Properties> tags;
        for (const Node& tag : tileset.entries("enumTags", place)) {
            const std::string& name = tag["enumValueId"].text;
            for (const Node& id : tag.entries("tileIds", place)) {
                load_.spend_bytes(sizeof(Node) + name.size(), place);
                tags[id.text][name] = "true";
            }
        }
        return [tags = std::move(tags), &name = tileset["identifier"].text,
                &layer](std::uint32_t code) {
            const int id = static_cast<int>(code >> 2U) - 1;
            const auto found = tags.find(std::to_string(id));
            SourceTile source{.id = id,
                              .properties = found == tags.end() ? Properties{} : found->second,
                              .tileset = name,
                              .flipped_horizontally = (code & 1U) != 0,
                              .flipped_vertically = (code & 2U) != 0};
            source.tile = layer.one_way || is_one_way({}, source.properties) ? Tile::one_way()
                                                                             : Tile::solid();
            return Reading{std::move(source)};
        };
    }

    static Point pair_of(const Node& holder, std::string_view name, const Place& place) {
        const std::span<const Node> pair = holder.entries(name, place);
        if (pair.size() != 2) {
            place.fail(quote(name) + " must be a list of two numbers");
        }
        return {pair[0].to_number(name, place), pair[1].to_number(name, place)};
    }

    void read_entities(const Node& layer) {
        const std::string& layer_name = layer["__identifier"].text;
        const Place in_layer = place_.at("layer " + quote(layer_name));
        const Point offset = offset_of(layer, in_layer);
        for (const Node& entity : layer.entries("entityInstances", in_layer)) {
            const std::string& name = entity["__identifier"].text;
            const Place place = in_layer.at("entity " + quote(name));
            const Point size{entity.number("width", place, 0), entity.number("height", place, 0)};
            const Point pivot = entity["__pivot"] ? pair_of(entity, "__pivot", place) : Point{};
            const Point at = entity["px"]
                                 ? pair_of(entity, "px", place)
                                 : Point{entity.number("x", place), entity.number("y", place)};
            const Point corner{offset.x + at.x - pivot.x * size.x,
                               offset.y + at.y - pivot.y * size.y};
            Properties fields;
            for (const Node& field : entity.entries("fieldInstances", place)) {
                fields[field["__identifier"].text] = field["__value"].to_text();
            }
            load_.add_marker(
                {name, name, load_.to_box(corner, size), std::move(fields), layer_name}, place);
        }
    }

    Load& load_;
    Place place_;
    const Node& level_;
    std::map<std::string_view, const Node*> definitions_;
    std::vector<Layer> layers_;
    double grid_ = 0;
};

/// A level file sits in a folder named after its project, which alone has the value names.
Node find_project(Load& load, const Source& level) {
    std::error_code ignored;
    const std::filesystem::path folder =
        std::filesystem::absolute(level.path, ignored).lexically_normal().parent_path();
    for (const char* extension : {".ldtk", ".LDTK", ".json"}) {
        if (const auto path = std::filesystem::path(folder) += extension; is_file(path)) {
            return parse_document(load.read(path));
        }
    }
    load.warn(level.place,
              "its project was not found, so the values have no names and all are solid");
    return {};
}

} // namespace

TileMap read_ldtk(Load& load, const Source& source, const Node& root) {
    const Node& level = choose_level(load, source.place, root);
    if (&level == &root) {
        const Node project = find_project(load, source);
        return LevelReader(load, source.place, level, project["defs"]).read();
    }
    const std::string& reference = level["externalRelPath"].text;
    if (level["layerInstances"] || reference.empty()) {
        return LevelReader(load, source.place, level, root["defs"]).read();
    }
    const std::filesystem::path path = load.resolve(source, reference);
    if (!is_file(path)) {
        source.place.at("level " + quote(level["identifier"].text))
            .fail("its file " + quote(reference) + " is missing");
    }
    const Source file = load.read(path);
    const Node external = parse_document(file);
    return LevelReader(load, file.place, external, root["defs"]).read();
}

} // namespace scree::levels
