#include "painter.hpp"

#include "limits.hpp"

#include <algorithm>

namespace scree::levels {

void overlay(Load& load, TileMap& map, CellRect area, Tile tile, const Place& place) try {
    for (int index = 0; index < area.width * area.height; ++index) {
        const Cell cell = area.first + Cell{index % area.width, index / area.width};
        const Tile below = map.get(cell);
        if (below.is_empty() || tile.shape() == Tile::Shape::solid) {
            map.set(cell, tile);
        } else if (!tile.is_empty() && below.shape() != Tile::Shape::solid && below != tile) {
            load.warn(place.at("cell " + pair_text(cell.column, cell.row)),
                      "an earlier layer or outline has another shape here, which was kept");
        }
    }
} catch (const Error& error) {
    place.fail(error.what());
}

void Painter::paint(CellRect area, std::span<const std::uint32_t> codes, int scale) {
    const auto width = static_cast<std::size_t>(area.width);
    for (int row = 0; row < area.height; ++row) {
        const auto line = codes.subspan(static_cast<std::size_t>(row) * width, width);
        for (auto start = line.begin(); start != line.end();) {
            const std::uint32_t code = *start;
            const auto end =
                std::find_if(start, line.end(), [&](std::uint32_t next) { return next != code; });
            const Cell first = area.first + Cell{static_cast<int>(start - line.begin()), row};
            fill({{first.column * scale, first.row * scale},
                  static_cast<int>(end - start) * scale,
                  scale},
                 code);
            start = end;
        }
    }
}

void Painter::fill(CellRect area, std::uint32_t code) {
    const Tile tile = code == 0 ? Tile{} : tile_for(code);
    if (tile == Tile{}) {
        return;
    }
    if (overlay_) {
        overlay(load_, map_, area, tile, place_);
        return;
    }
    try {
        map_.fill(area, tile);
    } catch (const Error& error) {
        place_.fail(error.what());
    }
}

Tile Painter::tile_for(std::uint32_t code) {
    if (const auto found = known_.find(code); found != known_.end()) {
        return found->second;
    }
    if (known_.size() == limits::different_tiles) {
        place_.fail("the layer has more different tiles than the limit of 2^20");
    }
    Tile tile;
    if (const std::optional<Reading> reading = read_(code)) {
        const SourceTile& source = reading->source;
        load_.spend_bytes(source.name.size() + source.tileset.size() + source.layer.size() +
                              size_of(source.properties),
                          place_);
        tile = load_.options().classify ? load_.options().classify(source) : source.tile;
        if (tile.with_tag(0) == source.tile.with_tag(0)) {
            for (const std::string& doubt : reading->doubts) {
                load_.warn(place_, doubt);
            }
        }
    }
    known_.emplace(code, tile);
    return tile;
}

} // namespace scree::levels
