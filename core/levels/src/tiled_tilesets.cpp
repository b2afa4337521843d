#include "tiled.hpp"

#include <algorithm>

namespace scree::levels::tiled {
namespace {

Point read_anchor(const std::string& alignment) {
    if (alignment.empty() || alignment == "unspecified") {
        return {0, 1};
    }
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5};
}

void read_shapes(const Node& tile, TileInfo& info, const Place& place) {
    for (const Node& object : tile["objectgroup"].entries("objects", place)) {
        Figure figure;
        figure.update(object, place);
        if (figure.kind == Figure::Kind::point || figure.kind == Figure::Kind::text) {
            continue;
        }
        Outline outline = figure.outline();
        const Point first = outline.front();
        const Point last = outline.back();
        if (figure.kind == Figure::Kind::polyline && first.x != last.x) {
            // An open line is a surface, with ground below it.
            outline.insert(outline.end(), {{last.x, info.size.y}, {first.x, info.size.y}});
        }
        info.shapes.push_back(std::move(outline));
        info.has_one_way_shape =
            info.has_one_way_shape ||
            is_one_way(read_class(object), read_properties(object["properties"]));
    }
}

/// Nez gives the pixel row of the surface at each side, where the last row means no height.
void read_nez_slope(TileInfo& info, const Place& place) {
    if (!has_flag(info.properties, "nez:isSlope")) {
        return;
    }
    const auto top = [&](std::string_view name) {
        const auto found = info.properties.find(name);
        const std::optional<double> row =
            found == info.properties.end() ? 0.0 : parse_number(found->second);
        if (!row) {
            place.fail(quote(name) + " is " + quote(found->second) + ", but must be a number");
        }
        return *row >= info.size.y - 1 ? info.size.y : std::max(*row, 0.0);
    };
    info.shapes = {{{0, top("nez:slopeTopLeft")},
                    {info.size.x, top("nez:slopeTopRight")},
                    info.size,
                    {0, info.size.y}}};
}

void read_tiles(const Node& node, Tileset& tileset, const Place& place) {
    // Before Tiled 1.2, JSON kept tiles and their properties in two records, by id.
    const auto id_of = [&](const Node& tile) {
        const Node key{.kind = Node::Kind::string, .text = tile.key};
        return tile.key.empty() ? tile.integer("id", place)
                                : static_cast<int>(key.to_number("id", place));
    };
    const auto entry = [&](int id) -> TileInfo& {
        return tileset.tiles.try_emplace(id, tileset.plain).first->second;
    };
    for (const Node& tile : node["tileproperties"].children) {
        entry(id_of(tile)).properties = read_properties(tile);
    }
    for (const Node& tile : node["tiles"].children) {
        const int id = id_of(tile);
        const Place here = place.at("tile " + std::to_string(id));
        TileInfo& info = entry(id);
        info.class_name = read_class(tile);
        info.properties.merge(read_properties(tile["properties"]));
        info.size = {tile.number("width", here, tile.number("imagewidth", here, info.size.x)),
                     tile.number("height", here, tile.number("imageheight", here, info.size.y))};
        read_shapes(tile, info, here);
    }
    for (auto& [id, info] : tileset.tiles) {
        read_nez_slope(info, place.at("tile " + std::to_string(id)));
        tileset.marks_solid_tiles = tileset.marks_solid_tiles || solidity(info.properties) == true;
    }
}

std::shared_ptr<const Tileset> read_tileset(const Node& node, const Place& file) {
    Tileset tileset{.name = node["name"].text};
    const Place place = file.at("tileset " + quote(tileset.name));
    tileset.count = node.integer("tilecount", place, 0);
    tileset.offset = {node["tileoffset"].number("x", place, 0),
                      node["tileoffset"].number("y", place, 0)};
    tileset.anchor = read_anchor(node["objectalignment"].text);
    tileset.fits_grid = node["tilerendersize"].text == "grid";
    tileset.plain.size = {node.number("tilewidth", place, 0), node.number("tileheight", place, 0)};
    read_tiles(node, tileset, place);
    return std::make_shared<const Tileset>(std::move(tileset));
}

/// The tile's shapes as Tiled draws them: flipped, and hanging from the cell's bottom left.
std::vector<Outline> shapes_in_cell(const Tileset& tileset, const TileInfo& info, Gid gid,
                                    Point cell) {
    const bool has_size = std::min(info.size.x, info.size.y) >= 1;
    const Point picture = has_size ? info.size : cell;
    const Point drawn = tileset.fits_grid ? cell : picture;
    const Point size = gid.diagonal() ? Point{drawn.y, drawn.x} : drawn;
    std::vector<Outline> shapes = info.shapes;
    for (Outline& shape : shapes) {
        for (Point& point : shape) {
            point = {point.x * drawn.x / picture.x, point.y * drawn.y / picture.y};
            point = gid.diagonal() ? Point{point.y, point.x} : point;
            point.x = (gid.horizontal() ? size.x - point.x : point.x) + tileset.offset.x;
            point.y = (gid.vertical() ? size.y - point.y : point.y) + tileset.offset.y;
            point.y += cell.y - size.y;
        }
    }
    return shapes;
}

std::string describe(Tile tile) {
    if (tile.shape() == Tile::Shape::solid) {
        return "a solid tile";
    }
    return (tile.shape() == Tile::Shape::floor ? "a floor of heights " : "a ceiling of heights ") +
           pair_text(static_cast<double>(tile.left_height()),
                     static_cast<double>(tile.right_height()));
}

/// Sets the default tile of a cell that collides.
void shape_tile(Reading& reading, const Tileset& tileset, Gid gid, Point cell, bool one_way) {
    const TileInfo& info = tileset.tile(reading.source.id);
    const std::string of_tileset = " of tileset " + quote(tileset.name);
    const std::string shape_name =
        "the shape of tile " + std::to_string(reading.source.id) + of_tileset;
    Fit fit{Tile::solid()};
    if (!info.shapes.empty()) {
        fit = fit_tile(shapes_in_cell(tileset, info, gid, cell), cell);
    } else if (!tileset.fits_grid && info.size.x > 0 &&
               (info.size.x != cell.x || info.size.y != cell.y || tileset.offset.x != 0 ||
                tileset.offset.y != 0)) {
        reading.doubts.push_back("tiles" + of_tileset + " are drawn at another size or offset " +
                                 "than their cells; each fills just its own cell");
    }
    if (fit.sticks_out) {
        reading.doubts.push_back(shape_name + " reaches past its cell, and was cut to it");
    }
    reading.source.tile = one_way ? Tile::one_way() : fit.tile;
    if (one_way && fit.tile.shape() == Tile::Shape::floor) {
        reading.doubts.push_back(shape_name +
                                 " was left out: a one-way surface runs along its cell's top");
    } else if (!one_way && !fit.is_faithful) {
        reading.doubts.push_back(shape_name + (gid.diagonal() ? ", turned," : "") +
                                 " is no straight floor or ceiling, and became " +
                                 describe(fit.tile));
    }
}

} // namespace

Properties read_properties(const Node& properties) {
    Properties values;
    for (const Node& entry : properties.children) {
        if (properties.kind == Node::Kind::array) {
            values[entry["name"].text] = entry["value"].to_text();
        } else {
            values[entry.key] = entry.to_text();
        }
    }
    return values;
}

const std::string& read_class(const Node& node) {
    return node["type"].text.empty() ? node["class"].text : node["type"].text;
}

const TileInfo& Tileset::tile(int id) const {
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

std::shared_ptr<const Tileset> TilesetFiles::read(const Node& entry, const Source& holder) {
    const std::string& reference = entry["source"].text;
    if (reference.empty()) {
        return read_tileset(entry, holder.place);
    }
    const std::filesystem::path path = load_.resolve(holder, reference);
    std::shared_ptr<const Tileset>& tileset = files_[path.lexically_normal()];
    if (tileset) {
        return tileset;
    }
    if (!is_file(path)) {
        load_.warn(holder.place, "the tileset " + quote(reference) +
                                     " is missing; its tiles were read as plain solid ones");
        tileset = std::make_shared<const Tileset>(Tileset{.name = reference});
        return tileset;
    }
    const Source source = load_.read(path);
    const Node root = parse_document(source);
    if (root["type"].text != "tileset" && (root["layers"] || !root["tilewidth"])) {
        source.place.fail("this is named as a tileset, but is not one");
    }
    tileset = read_tileset(root, source.place);
    return tileset;
}

void Tilesets::add(const Node& entry, const Source& holder, TilesetFiles& files) {
    const Place place = holder.place.at(
        "tileset " + quote(entry["source"] ? entry["source"].text : entry["name"].text));
    by_first_gid_[entry.integer("firstgid", place, 1)] = files.read(entry, holder);
}

TileRef Tilesets::find(Gid gid) const {
    auto after = by_first_gid_.upper_bound(gid.id());
    if (after == by_first_gid_.begin()) {
        return {nullptr, gid.id()};
    }
    --after;
    return {after->second.get(), gid.id() - after->first};
}

std::size_t Tilesets::shape_size(Gid gid) const {
    std::size_t size = 0;
    if (const TileRef found = find(gid); found.tileset != nullptr) {
        for (const Outline& shape : found.tileset->tile(found.id).shapes) {
            size += shape.size() * sizeof(Point);
        }
    }
    return size;
}

std::optional<Reading> Tilesets::explain(Gid gid, Point cell, bool one_way_layer) const {
    if (gid.id() == 0) {
        return std::nullopt;
    }
    const TileRef found = find(gid);
    Reading reading{{.id = found.id,
                     .tile = one_way_layer ? Tile::one_way() : Tile::solid(),
                     .flipped_diagonally = gid.diagonal(),
                     .flipped_horizontally = gid.horizontal(),
                     .flipped_vertically = gid.vertical()}};
    if (found.tileset == nullptr) {
        reading.doubts.emplace_back("tiles that belong to no tileset were read as plain ones");
        return reading;
    }
    const Tileset& tileset = *found.tileset;
    const TileInfo& info = tileset.tile(found.id);
    reading.source.name = info.class_name;
    reading.source.properties = info.properties;
    reading.source.tileset = tileset.name;
    if (tileset.count > 0 && found.id >= tileset.count && &info == &tileset.plain) {
        reading.doubts.push_back("tile " + std::to_string(found.id) +
                                 " is past the end of tileset " + quote(tileset.name) +
                                 ", and was read as a plain one");
    }
    const std::optional<bool> solid = solidity(info.properties);
    const bool one_way = info.has_one_way_shape || is_one_way(info.class_name, info.properties);
    if (solid == false && !one_way) {
        reading.source.tile = {};
        return reading;
    }
    if (!solid && !one_way && tileset.marks_solid_tiles && info.shapes.empty()) {
        reading.doubts.push_back("tileset " + quote(tileset.name) + " marks some tiles as solid; " +
                                 "those with no such property were made solid too");
    }
    shape_tile(reading, tileset, gid, cell, one_way || one_way_layer);
    return reading;
}

} // namespace scree::levels::tiled
