#include "tiled_tiles.hpp"

#include <algorithm>

namespace scree::levels::tiled {
namespace {

/// Outlines within a tile's picture as Tiled draws them: scaled, flipped, and hanging from the
/// cell's bottom left.
std::vector<Outline> as_drawn(std::vector<Outline> outlines, Point picture, const Tileset& tileset,
                              Gid gid, Point cell) {
    const Point room = tileset.fill == Tileset::Fill::own_size ? picture : cell;
    Point scale{room.x / picture.x, room.y / picture.y};
    if (tileset.fill == Tileset::Fill::fit_in_cell) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const Point margin{(room.x - picture.x * scale.x) / 2, (room.y - picture.y * scale.y) / 2};
    const Point size = gid.diagonal() ? Point{room.y, room.x} : room;
    for (Outline& outline : outlines) {
        for (Point& point : outline) {
            point = {margin.x + point.x * scale.x, margin.y + point.y * scale.y};
            point = gid.diagonal() ? Point{point.y, point.x} : point;
            point.x = gid.horizontal() ? size.x - point.x : point.x;
            point.y = gid.vertical() ? size.y - point.y : point.y;
            point.x += tileset.offset.x * scale.x;
            point.y += tileset.offset.y * scale.y + cell.y - size.y;
        }
    }
    return outlines;
}

std::string describe_tile(Tile tile) {
    if (tile.shape() == Tile::Shape::solid) {
        return "a solid tile";
    }
    return (tile.shape() == Tile::Shape::floor ? "a floor of heights " : "a ceiling of heights ") +
           pair_text(static_cast<double>(tile.left_height()),
                     static_cast<double>(tile.right_height()));
}

/// Whether each shape starts at the cell's top, and together they reach both its sides.
bool runs_along_top(std::span<const Outline> shapes, Point cell) {
    constexpr double slip = 1;
    double left = cell.x;
    double right = 0;
    for (const Outline& shape : shapes) {
        const Extent extent = extent_of(shape);
        if (extent.position.y > slip) {
            return false;
        }
        left = std::min(left, extent.position.x);
        right = std::max(right, extent.position.x + extent.size.x);
    }
    return left <= slip && right >= cell.x - slip;
}

/// Sets the default tile of a cell that collides.
void shape_tile(Reading& reading, const Tileset& tileset, Gid gid, Point cell, bool one_way) {
    const TileInfo& info = tileset.tile(reading.source.id);
    const Point picture = std::min(info.size.x, info.size.y) >= 1 ? info.size : cell;
    const std::string of_tileset = " of tileset " + quote(tileset.name);
    reading.source.tile = one_way ? Tile::one_way() : Tile::solid();
    if (info.shapes.empty()) {
        const Extent drawn =
            extent_of(as_drawn({rectangle({{}, picture})}, picture, tileset, {}, cell).front());
        if (std::max({std::abs(drawn.position.x), std::abs(drawn.position.y),
                      std::abs(drawn.size.x - cell.x), std::abs(drawn.size.y - cell.y)}) > 1e-6) {
            reading.doubts.push_back("tiles" + of_tileset + " are drawn at another size or " +
                                     "offset than their cells; each fills just its own cell");
        }
        return;
    }
    const std::string name = "the shape of tile " + std::to_string(reading.source.id) + of_tileset;
    const std::vector<Outline> shapes = as_drawn(info.shapes, picture, tileset, gid, cell);
    const Fit fit = fit_tile(shapes, cell);
    if (fit.sticks_out) {
        reading.doubts.push_back(name + " reaches past its cell, and was cut to it");
    }
    if (!one_way) {
        reading.source.tile = fit.tile;
        if (!fit.is_faithful) {
            reading.doubts.push_back(name + (gid.diagonal() ? ", turned," : "") +
                                     " is no straight floor or ceiling, and became " +
                                     describe_tile(fit.tile));
        }
    } else if (fit.tile.shape() == Tile::Shape::floor || !runs_along_top(shapes, cell)) {
        reading.doubts.push_back(name + " was left out: a one-way tile is only a surface along " +
                                 "its cell's top");
    }
}

} // namespace

Reading explain_tile(TileRef found, Gid gid, Point cell, const Layer& layer) {
    Reading reading{{.id = found.id,
                     .tile = layer.one_way ? Tile::one_way() : Tile::solid(),
                     .flipped_diagonally = gid.diagonal(),
                     .flipped_horizontally = gid.horizontal(),
                     .flipped_vertically = gid.vertical()}};
    if (found.tileset == nullptr) {
        reading.doubts.emplace_back("tiles that belong to no tileset were read as plain ones");
        return layer.finish(std::move(reading), false);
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
    const bool one_way = info.has_one_way_shape || is_one_way(info.class_name, info.properties);
    const bool is_marked = info.is_marked_solid || one_way || !info.shapes.empty();
    if (solidity(info.properties) == false && !one_way) {
        reading.source.tile = {};
        return layer.finish(std::move(reading), false);
    }
    if (!is_marked && !layer.one_way && (tileset.has_marks || tileset.has_block_shapes)) {
        const std::string mark = tileset.has_marks ? "property" : "shape";
        reading.doubts.push_back("tileset " + quote(tileset.name) + " marks some tiles as solid " +
                                 "by a " + mark + "; those with no " + mark +
                                 " were made solid too");
    }
    shape_tile(reading, tileset, gid, cell, one_way || layer.one_way);
    return layer.finish(std::move(reading), is_marked);
}

} // namespace scree::levels::tiled
