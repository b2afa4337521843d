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
    const auto [tile, is_guess] = code == 0 ? Known{} : tile_for(code);
    if (is_guess) {
        guessed_ += cell_count(area);
        around_guessed_ = enclose(around_guessed_, area);
    }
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

void Painter::warn_if_full() const {
    // An infinite map has a margin of empty cells, so a large block counts too.
    const bool is_large = std::min(around_guessed_.width, around_guessed_.height) >= 8;
    const std::size_t room = cell_count(is_large ? around_guessed_ : map_.bounds());
    if (guessed_ > 1 && guessed_ >= room - room / 10) {
        load_.warn(place_, "it was taken as collision, but fills every cell or nearly, so it is "
                           "probably art; the classify option can tell which tiles are solid");
    }
}

Painter::Known Painter::tile_for(std::uint32_t code) {
    if (const auto found = known_.find(code); found != known_.end()) {
        return found->second;
    }
    if (known_.size() == limits::different_tiles) {
        place_.fail("the layer has more different tiles than the limit of 2^20");
    }
    Known known;
    if (const std::optional<Reading> reading = read_(code)) {
        const SourceTile& source = reading->source;
        load_.spend_bytes(source.name.size() + source.tileset.size() + source.layer.size() +
                              size_of(source.properties),
                          place_);
        known.tile = load_.options().classify ? load_.options().classify(source) : source.tile;
        if (known.tile.with_tag(0) == source.tile.with_tag(0)) {
            known.is_guess = reading->is_guess && source.tile == Tile::solid();
            for (const std::string& doubt : reading->doubts) {
                load_.warn(place_, doubt);
            }
            if (!reading->doubtful_name.empty() && !source.tile.is_empty()) {
                load_.warn(place_,
                           "these were made solid as a guess, which the classify option can change",
                           reading->doubtful_name);
            }
        }
    }
    return known_[code] = known;
}

} // namespace scree::levels
