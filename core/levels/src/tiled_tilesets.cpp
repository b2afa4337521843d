#include "tiled_tilesets.hpp"

#include "conventions.hpp"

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

void add_shape(const Object& object, TileInfo& info) {
    const bool one_way = is_one_way(object.class_name, object.properties);
    const std::optional<bool> stated = solidity(object.properties);
    const Naming naming = naming_of(object.class_name);
    if (!one_way && !stated.value_or(naming < Naming::gameplay)) {
        info.solid = false;
        if (!stated && naming == Naming::gameplay && !is_named(object.class_name, {"trigger"})) {
            info.lost_shape = object.class_name;
        }
        return;
    }
    if (!one_way && !stated && info.doubtful_name.empty()) {
        // Few shapes have a class or a flag, so any that is not understood may matter.
        const auto is_unknown = [](std::string_view label) {
            return !label.empty() && !mentions_solid(label) && !has_word(label, slope_words);
        };
        info.doubtful_name = may_not_be_solid(object.name)
                                 ? std::string_view(object.name)
                                 : find_label(object.class_name, object.properties, is_unknown);
    }
    info.bodies.push_back(object);
    Outline outline = object.outline();
    const Point first = outline.front();
    const Point last = outline.back();
    if (object.kind == Object::Kind::polyline && first.x != last.x) {
        // An open line is a surface, with ground below it.
        outline.insert(outline.end(), {{last.x, info.size.y}, {first.x, info.size.y}});
    }
    info.shapes.push_back(std::move(outline));
    info.has_one_way_shape = info.has_one_way_shape || one_way;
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
    info.bodies = {{.kind = Object::Kind::polygon, .points = info.shapes.front()}};
}

void read_tiles(const Node& node, Tileset& tileset, Files& files, const Source& source,
                const Place& place) {
    // Before Tiled 1.2, JSON kept tiles and their properties in two records, by id.
    const auto id_of = [&](const Node& tile) {
        const Node key{.kind = Node::Kind::string, .text = tile.key};
        return tile.key.empty() ? tile.integer("id", place)
                                : static_cast<int>(key.to_number("id", place));
    };
    const auto entry = [&](int id) -> TileInfo& {
        return tileset.tiles.try_emplace(id, tileset.plain).first->second;
    };
    for (const Node& tile : node.record("tileproperties", place).children) {
        entry(id_of(tile)).own = files.classes().read(tile, source, place);
    }
    const Node& tiles = node["tiles"];
    for (const Node& tile :
         tiles.kind == Node::Kind::object ? tiles.children : node.entries("tiles", place)) {
        const int id = id_of(tile);
        const Place here = place.at("tile " + std::to_string(id));
        TileInfo& info = entry(id);
        info.class_name = read_class(tile, here);
        info.own.merge(files.classes().read(tile["properties"], source, here));
        info.size = {tile.number("width", here, tile.number("imagewidth", here, info.size.x)),
                     tile.number("height", here, tile.number("imageheight", here, info.size.y))};
        for (const Node& shape : tile.record("objectgroup", here).entries("objects", here)) {
            Object object = files.templates().read(shape, source, here);
            files.classes().add_defaults(object.class_name, "object", object.properties);
            if (object.is_shape()) {
                add_shape(object, info);
            }
        }
    }
    for (auto& [id, info] : tileset.tiles) {
        info.properties = info.own;
        files.classes().add_defaults(info.class_name, "tile", info.properties);
        read_nez_slope(info, place.at("tile " + std::to_string(id)));
        const std::optional<bool> stated = solidity(info.properties);
        if (stated || !info.shapes.empty() || is_solid_thing(info.class_name)) {
            info.solid = stated; // Shapes that were left out say nothing of this tile.
        }
        if (info.shapes.empty() && has_word(info.class_name, slope_words)) {
            info.doubtful_name = info.class_name;
        } else if (!stated && info.doubtful_name.empty()) {
            info.doubtful_name = find_label(info.class_name, info.properties, may_not_be_solid);
        }
        tileset.has_marks = tileset.has_marks || stated == true;
        if (!info.shapes.empty() && !info.has_one_way_shape && info.size.x * info.size.y >= 1) {
            tileset.has_block_shapes =
                tileset.has_block_shapes || fit_tile(info.shapes, info.size).tile == Tile::solid();
        }
        tileset.has_shapes = tileset.has_shapes || !info.shapes.empty();
    }
}

std::shared_ptr<const Tileset> parse_tileset(const Node& node, Files& files, const Source& source) {
    Tileset tileset{.name = node["name"].text};
    const Place place = source.place.at("tileset " + quote(tileset.name));
    tileset.count = node.integer("tilecount", place, 0);
    tileset.offset = {node.record("tileoffset", place).number("x", place, 0),
                      node.record("tileoffset", place).number("y", place, 0)};
    tileset.anchor = read_anchor(node.string("objectalignment", place));
    tileset.fills_cell = node.string("tilerendersize", place) == "grid";
    tileset.keeps_aspect = node.string("fillmode", place) == "preserve-aspect-fit";
    tileset.plain.size = {node.number("tilewidth", place, 0), node.number("tileheight", place, 0)};
    read_tiles(node, tileset, files, source, place);
    return std::make_shared<const Tileset>(std::move(tileset));
}

} // namespace

const TileInfo& Tileset::tile(int id) const {
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

Outline Tileset::as_drawn(Outline outline, Point picture, Point room, Gid gid,
                          double bottom) const {
    Point scale{room.x / picture.x, room.y / picture.y};
    if (keeps_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const Point margin{(room.x - picture.x * scale.x) / 2, (room.y - picture.y * scale.y) / 2};
    const Point size = gid.diagonal() ? Point{room.y, room.x} : room;
    for (Point& point : outline) {
        point = {margin.x + point.x * scale.x, margin.y + point.y * scale.y};
        point = gid.diagonal() ? Point{point.y, point.x} : point;
        point.x = (gid.horizontal() ? size.x - point.x : point.x) + offset.x * scale.x;
        point.y = gid.vertical() ? size.y - point.y : point.y;
        point.y += offset.y * scale.y + bottom - size.y;
    }
    return outline;
}

std::shared_ptr<const Tileset> Files::read_tileset(const Node& entry, const Source& holder) {
    const std::string& reference = entry.string("source", holder.place);
    if (reference.empty()) {
        return parse_tileset(entry, *this, holder);
    }
    std::shared_ptr<const Tileset>& tileset =
        tilesets_[path_named(holder, reference).lexically_normal()];
    if (tileset) {
        return tileset;
    }
    const std::optional<Source> source = load_.read_named(holder, reference);
    if (!source) {
        load_.warn(holder.place, "the tileset " + quote(reference) +
                                     " is missing; its tiles were read as plain solid ones");
        tileset = std::make_shared<const Tileset>(Tileset{.name = reference});
        return tileset;
    }
    const Node root = parse_document(*source);
    if (root["type"].text != "tileset" && (root["layers"] || !root["tilewidth"])) {
        source->place.fail("this is named as a tileset, but is not one");
    }
    tileset = parse_tileset(root, *this, *source);
    return tileset;
}

void Tilesets::add(const Node& entry, const Source& holder, Files& files) {
    if (entry.kind != Node::Kind::object) {
        entry.reject("tileset", "a record", holder.place);
    }
    const Place place = holder.place.at(
        "tileset " + quote(entry["source"] ? entry["source"].text : entry["name"].text));
    by_first_gid_[entry.integer("firstgid", place, 1)] = files.read_tileset(entry, holder);
}

TileRef Tilesets::find(Gid gid) const {
    auto after = by_first_gid_.upper_bound(gid.id());
    if (after == by_first_gid_.begin()) {
        return {nullptr, gid.id()};
    }
    --after;
    return {after->second.get(), gid.id() - after->first};
}

bool Tilesets::any(bool Tileset::*flag) const {
    return std::any_of(by_first_gid_.begin(), by_first_gid_.end(),
                       [&](const auto& entry) { return (*entry.second).*flag; });
}

} // namespace scree::levels::tiled
