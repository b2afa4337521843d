#pragma once

// The plain loops of items and actors. None of it calls scree while it is timed.

#include "references/huge_pages.hpp"

#include <scree/items.hpp>
#include <scree/tiles.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace bench::reference {

/// A byte a tile, for a map of 16-unit tiles that starts at cell (0, 0). A solid row is added
/// under it, so that what falls into the border needs no check of the bounds.
class Grid {
public:
    explicit Grid(const scree::TileMap& tiles);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool contains(int column, int row) const {
        return static_cast<unsigned>(column) < static_cast<unsigned>(width_) &&
               static_cast<unsigned>(row) < static_cast<unsigned>(height_);
    }

    /// Row by row.
    [[nodiscard]] const std::uint8_t* cells() const { return solid_.data(); }

    /// For a cell that it contains.
    [[nodiscard]] bool is_solid(int column, int row) const {
        return solid_.data()[row * width_ + column] != 0;
    }

    void fill(scree::CellRect cells, bool solid);

private:
    int width_;
    int height_;
    Array<std::uint8_t> solid_;
};

struct Item {
    float x, y, vx, vy;
};

/// The reference loop: one frame of items that fall, land, rest and chase a magnet. It has no walls
/// or ceilings.
void step_items(std::span<Item> items, const Grid& grid, const scree::MagnetDef& magnet);

/// The plain loop of `loot`. It probes one tile at each item's leading corner, and if that is
/// solid, one for each axis. A hit reverses and halves that speed. The map must have a border, and
/// nothing may go sideways or up faster than `fastest_loot`. `previous` is empty, or receives where
/// each item was.
void step_loot(std::span<Item> items, const Grid& grid, std::span<scree::Vec2> previous = {});
inline constexpr float fastest_loot = 900;

/// Writes the centers at which to draw, `alpha` of the way through the last step.
void interpolate(std::span<const Item> items, std::span<const scree::Vec2> previous, float alpha,
                 std::span<scree::Vec2> centers);

/// The plain loop of `walk`, where an Item is a walker's top left corner and velocity. Each falls,
/// and turns at walls. It probes three tiles in front of it, and two under it.
void step_walkers(std::span<Item> walkers, const Grid& grid);

/// The reference sweep, for moves that are too long to probe: a box against solid tiles. No slopes,
/// bodies or flags.
class Sweep {
public:
    /// Where the box's corner ends.
    [[nodiscard]] scree::Vec2 move(scree::Box box, scree::Vec2 motion, const Grid& grid);

private:
    struct TileHit {
        float time;
        scree::Vec2 corner;
    };

    std::vector<TileHit> hits_;
};

/// The streaming limit: one frame of free fall over four arrays, with no test of any kind.
void stream(std::span<float> x, std::span<float> y, std::span<const float> vx, std::span<float> vy);

} // namespace bench::reference
