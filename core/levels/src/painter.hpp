#pragma once

#include "load.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>

namespace scree::levels {

/// Adds tiles to what a map holds. A solid tile wins, and then the earlier one.
void overlay(Load& load, TileMap& map, CellRect area, Tile tile, const Place& place);

/// A tile as the file gives it.
struct Reading {
    SourceTile source{};
    std::vector<std::string> doubts{}; ///< Become warnings, unless `classify` overrules the tile.
    std::string doubtful_name{};       ///< As `doubts`: a name that may not mean a solid tile.
    bool is_guess = false;             ///< Nothing in the file says that it collides.
};

/// Writes one layer's cells into a map, and asks about each different one once.
class Painter {
public:
    /// `read` explains a cell's code, or gives nothing for an empty cell. Code 0 is always empty.
    using Reader = std::function<std::optional<Reading>(std::uint32_t code)>;

    /// With `overlay`, the cells may hold tiles already.
    Painter(Load& load, TileMap& map, Place place, Reader read, bool overlay = false)
        : load_(load), map_(map), place_(std::move(place)), read_(std::move(read)),
          overlay_(overlay) {}

    /// `codes` holds the area row by row. Each fills `scale` by `scale` cells.
    void paint(CellRect area, std::span<const std::uint32_t> codes, int scale = 1);
    void fill(CellRect area, std::uint32_t code);

    /// Comes last. Collision leaves room to move in, so a guess that leaves none is likely wrong.
    void warn_if_full() const;

private:
    struct Known {
        Tile tile{};
        bool is_guess = false;
    };

    Known tile_for(std::uint32_t code);

    Load& load_;
    TileMap& map_;
    Place place_;
    Reader read_;
    bool overlay_;
    std::unordered_map<std::uint32_t, Known> known_;
    std::size_t guessed_ = 0; ///< The cells that are solid by a guess.
    CellRect around_guessed_{};
};

} // namespace scree::levels
