#pragma once

// What a game programmer writes first. None of it calls scree while it is timed.

#include "references/huge_pages.hpp"

#include <scree/tiles.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace bench::reference {

/// A byte a tile, for a map of 16-unit tiles that starts at cell (0, 0).
class Grid {
public:
    explicit Grid(const scree::TileMap& tiles);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool contains(int column, int row) const {
        return static_cast<unsigned>(column) < static_cast<unsigned>(width_) &&
               static_cast<unsigned>(row) < static_cast<unsigned>(height_);
    }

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
    bool chasing;
};

/// The reference loop: one frame of items that fall, land and chase. No walls, ceilings or sleep.
void step_items(std::span<Item> items, const Grid& grid, scree::Vec2 player);

/// The plain loop of `loot`: the same chase and fall, but it moves along x and then y, and probes
/// one tile at the leading edge for each. A hit reverses and halves that speed.
void step_loot(std::span<Item> items, const Grid& grid, scree::Vec2 player);

/// The same, for a game that draws between its steps: it also keeps where each item was.
void step_drawn_loot(std::span<Item> items, std::span<scree::Vec2> previous, const Grid& grid,
                     scree::Vec2 player);

/// Writes the centers at which to draw, `alpha` of the way through the last step.
void interpolate(std::span<const Item> items, std::span<const scree::Vec2> previous, float alpha,
                 std::span<scree::Vec2> centers);

/// The reference sweep: a box against solid tiles. No slopes, bodies or flags.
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
