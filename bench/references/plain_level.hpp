#pragma once

// The terrain of the plain `cavern`: shaped tiles, and a coarse grid for its lifts and sensors.

#include "references/huge_pages.hpp"

#include <scree/tiles.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace bench::reference {

/// A byte a tile, for a bordered map of 16-unit tiles in which every slope lies on a solid tile.
class ShapedGrid {
public:
    static constexpr float side = 16;

    /// A tile's byte is one of these shapes or a slope, and may have the bit `water`.
    enum : std::uint8_t { empty, solid, one_way, first_slope, shape_bits = 127, water = 128 };

    /// The top of a shape, from the corner of its cell.
    struct Surface {
        float left = 0;
        float fall = 0; ///< For each unit to the right.
        scree::Vec2 normal{0, -1};
    };

    /// The heights of its slopes must be eighths, and under 1.
    explicit ShapedGrid(const scree::TileMap& tiles);

    [[nodiscard]] static int cell_of(float coordinate) {
        return static_cast<int>(coordinate * (1 / side));
    }
    [[nodiscard]] static float edge_of(int cell) { return static_cast<float>(cell) * side; }

    [[nodiscard]] unsigned at(int column, int row) const {
        return tiles_.data()[row * width_ + column];
    }
    [[nodiscard]] unsigned shape(int column, int row) const { return at(column, row) & shape_bits; }
    [[nodiscard]] const Surface& surface(unsigned shape) const { return surfaces_[shape]; }

    /// Where the top of a cell with that shape is at `x`.
    [[nodiscard]] float top(unsigned shape, float x, int row) const {
        const Surface& line = surface(shape);
        return edge_of(row) + line.left + line.fall * (x - edge_of(cell_of(x)));
    }

    /// The nearest place at which a box is inside the border.
    [[nodiscard]] scree::Vec2 keep_inside(scree::Box box) const;

    /// Leaves any water.
    void clear(scree::Cell cell) { tiles_.data()[cell.row * width_ + cell.column] &= water; }

private:
    int width_;
    scree::Vec2 size_;
    Array<std::uint8_t> tiles_;
    std::array<Surface, first_slope + 64> surfaces_{};
};

/// Which of some fixed areas are near each block of 4 by 4 tiles. It is built once.
class BlockGrid {
public:
    BlockGrid(const scree::TileMap& tiles, std::span<const scree::Box> areas, scree::Vec2 margin);

    /// The indexes of the areas within the margin of `point`, and maybe more.
    [[nodiscard]] std::span<const std::uint16_t> around(scree::Vec2 point) const {
        const std::uint16_t* const start =
            starts_.data() + block_of(point.y) * width_ + block_of(point.x);
        return {indexes_.data() + start[0], indexes_.data() + start[1]};
    }

private:
    [[nodiscard]] static int block_of(float coordinate) {
        return static_cast<int>(coordinate * (1 / (4 * ShapedGrid::side)));
    }

    int width_;
    Array<std::uint16_t> starts_;
    Array<std::uint16_t> indexes_;
};

} // namespace bench::reference
