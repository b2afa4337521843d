#include "tiled_tiles.hpp"

#include <algorithm>

namespace scree::levels::tiled {
namespace {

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
    const auto as_drawn = [&](const Outline& outline, Gid flips) {
        return tileset.as_drawn(outline, picture, tileset.fills_cell ? cell : picture, flips,
                                cell.y);
    };
    const std::string of_tileset = " of tileset " + quote(tileset.name);
    reading.source.tile = one_way ? Tile::one_way() : Tile::solid();
    if (info.shapes.empty()) {
        const Extent drawn = extent_of(as_drawn(rectangle({{}, picture}), {}));
        if (std::max({std::abs(drawn.position.x), std::abs(drawn.position.y),
                      std::abs(drawn.size.x - cell.x), std::abs(drawn.size.y - cell.y)}) > 1e-6) {
            reading.doubts.push_back("tiles" + of_tileset + " are drawn at another size or " +
                                     "offset than their cells; each fills just its own cell");
        }
        return;
    }
    const std::string name = "the shape of tile " + std::to_string(reading.source.id) + of_tileset;
    std::vector<Outline> shapes = info.shapes;
    for (Outline& shape : shapes) {
        shape = as_drawn(shape, gid);
    }
    const Fit fit = fit_tile(shapes, cell);
    if (fit.sticks_out) {
        reading.doubts.push_back(name + " reaches past its cell, and was cut to it");
    }
    if (!one_way) {
        reading.source.tile = fit.tile;
        if (!fit.is_faithful ||
            std::any_of(info.bodies.begin(), info.bodies.end(), std::mem_fn(&Object::is_round))) {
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
    const bool is_marked = info.solid == true || one_way || !info.shapes.empty();
    if (!info.lost_shape.empty()) {
        reading.doubts.push_back("tiles' shapes of the class " + quote(info.lost_shape) +
                                 " were left out");
    }
    if (!info.doubtful_name.empty() && !one_way && !layer.one_way) {
        reading.doubtful_name = quote(info.doubtful_name);
    }
    if (info.solid == false && !one_way) {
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
