#include "tiled_tile_layer.hpp"

#include "tiled_tiles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::levels::tiled {

TileLayer::TileLayer(Load& load, const Place& file, const Layer& layer, const MapFrame& frame)
    : load_(load), layer_(layer), frame_(frame), place_(layer.place(file)) {
    const Node& node = *layer.node;
    for (const Node& chunk : node.entries("chunks", place_)) {
        const Cell first{chunk.integer("x", place_), chunk.integer("y", place_)};
        blocks_.push_back({&chunk["data"],
                           {first, chunk.integer("width", place_), chunk.integer("height", place_)},
                           true});
    }
    const Node& data = node["data"];
    const bool has_data = !trim(data.text).empty() || !data.cells.empty() ||
                          !data.children.empty() || (data.is_stated() && !data);
    if (blocks_.empty() && (has_data || !frame.is_infinite)) {
        blocks_.push_back({&data,
                           {{},
                            node.integer("width", place_, frame.size.width),
                            node.integer("height", place_, frame.size.height)}});
    }
}

Place TileLayer::place_of(const Block& block) const {
    const Cell first = block.area.first;
    return block.is_chunk ? place_.at("chunk " + pair_text(first.column, first.row)) : place_;
}

CellRect TileLayer::bounds() const {
    CellRect bounds;
    for (const Block& block : blocks_) {
        check_bounds(block.area, place_of(block));
        bounds = enclose(bounds, block.area);
    }
    return bounds;
}

void TileLayer::spend() {
    if (!std::exchange(is_spent_, true)) {
        for (const Block& block : blocks_) {
            load_.spend_cells(block.area, place_of(block));
        }
    }
}

std::span<const std::uint32_t> TileLayer::cells_of(Block& block) {
    spend();
    const std::size_t count = cell_count(block.area);
    if (block.data->kind != Node::Kind::string) {
        return block.data->checked_cells(count, place_of(block));
    }
    if (block.decoded.empty()) {
        const Node& node = *layer_.node;
        block.decoded = decode_cells(block.data->text, node["encoding"].text,
                                     node["compression"].text, count, place_of(block));
    }
    return block.decoded;
}

bool TileLayer::holds(Content content) {
    if ((content == Content::marks && !frame_.tilesets.any(&Tileset::has_marks)) ||
        (content == Content::shapes && !frame_.tilesets.any(&Tileset::has_shapes))) {
        return false;
    }
    const auto fits = [&](std::uint32_t code) {
        if (Gid{code}.id() == 0 || content == Content::anything) {
            return Gid{code}.id() != 0;
        }
        const TileInfo* info = frame_.tilesets.find({code}).info();
        return info != nullptr &&
               (content == Content::marks ? info->solid == true : !info->shapes.empty());
    };
    return std::any_of(blocks_.begin(), blocks_.end(), [&](Block& block) {
        const std::span<const std::uint32_t> cells = cells_of(block);
        return std::any_of(cells.begin(), cells.end(), fits);
    });
}

bool TileLayer::has_tile_at(Point pixel) {
    return std::any_of(blocks_.begin(), blocks_.end(), [&](Block& block) {
        const CellRect area = block.area;
        const double column = std::floor(pixel.x / frame_.cell.x) - area.first.column;
        const double row = std::floor(pixel.y / frame_.cell.y) - area.first.row;
        return column >= 0 && row >= 0 && column < area.width && row < area.height &&
               cells_of(block)[static_cast<std::size_t>(row * area.width + column)] != 0;
    });
}

void TileLayer::paint(TileMap& tiles, bool overlay) {
    const Node& node = *layer_.node;
    warn_of_offset(load_, place_,
                   {layer_.offset.x + node.number("x", place_, 0) * frame_.cell.x,
                    layer_.offset.y + node.number("y", place_, 0) * frame_.cell.y});
    if (layer_.has_parallax) {
        warn_of_parallax(load_, place_);
    }
    const auto explain = [&](std::uint32_t code) -> std::optional<Reading> {
        const Gid gid{code};
        if (gid.id() == 0) {
            return std::nullopt;
        }
        const TileRef found = frame_.tilesets.find(gid);
        if (found.tileset != nullptr) {
            for (const Outline& shape : found.tileset->tile(found.id).shapes) {
                load_.spend_bytes(shape.size() * sizeof(Point), place_);
            }
        }
        return explain_tile(found, gid, frame_.cell, layer_);
    };
    Painter painter(load_, tiles, place_, explain, overlay);
    for (Block& block : blocks_) {
        painter.paint(block.area, cells_of(block));
        block.decoded = std::vector<std::uint32_t>();
    }
    painter.warn_if_full();
}

} // namespace scree::levels::tiled
