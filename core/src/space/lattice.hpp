#pragma once

// Every position is a pair of 32-bit integers that count subpixels from the map's middle. A tile is
// a whole number of subpixels, so grid lines are exact, and the far corner of a map behaves like
// its origin. This file is the only way between those integers and the game's floats.

#include "base/checks.hpp"
#include "base/numbers.hpp"
#include "space/rect.hpp"

#include <scree/geometry.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace scree::detail {

/// One axis of the lattice: converts between the game's floats and whole subpixels.
class Axis {
public:
    /// As far as tiles of 2^16 subpixels fit within `max_coordinate`, with room for a margin.
    static constexpr std::int32_t world_reach_in_tiles = 16000;

    Axis(int first_cell, int cell_count, float tile_side);

    /// Subpixels in a tile: above 2^15, and at most 2^16.
    [[nodiscard]] std::int32_t tile() const { return tile_; }
    [[nodiscard]] double subpixels_per_unit() const { return subpixels_per_unit_; }

    /// The lengths of a subpixel and of a tile, in the game's units.
    [[nodiscard]] double subpixel() const { return subpixel_; }
    [[nodiscard]] double tile_length() const { return tile_ * subpixel_; }

    /// Of the lattice, in subpixels from the game's own.
    [[nodiscard]] double origin() const { return origin_; }

    /// The map's index of lattice cell 0.
    [[nodiscard]] int middle_cell() const { return middle_cell_; }

    /// Floor division by the tile, for coordinates within 16,384 tiles.
    [[nodiscard]] std::int32_t cell_of(std::int32_t subpixels) const {
        return static_cast<std::int32_t>((subpixels * reciprocal_ + bias_) >> 47);
    }

    /// A coordinate in subpixels. It stops at twice `max_coordinate`.
    [[nodiscard]] std::int64_t to_subpixels(double coordinate) const {
        return std::llrint(std::clamp(coordinate * subpixels_per_unit_ - origin_, -0x1p31, 0x1p31));
    }
    [[nodiscard]] float to_world(double subpixels) const {
        return static_cast<float>((subpixels + origin_) * subpixel_);
    }

    /// A distance in subpixels, rounded up, and no more than twice `max_coordinate`.
    [[nodiscard]] std::int64_t reach_of(double distance) const {
        return static_cast<std::int64_t>(std::min(distance * subpixels_per_unit_, 0x1p31)) + 1;
    }

    /// A size in subpixels: rounded down, so that it fits a hole of that size, but at least 1.
    [[nodiscard]] std::int64_t size_of(float size) const;

    /// How many subpixels a float edge of this interval may be off by rounding alone.
    [[nodiscard]] std::int32_t rounding_at(float start, float size) const {
        const auto exponent = [](float value) {
            return std::bit_cast<std::uint32_t>(value) & float_exponent_bits;
        };
        // The gap between the larger edge and the next float.
        const double spacing =
            to_double(std::bit_cast<float>(std::max(exponent(start), exponent(start + size)))) *
            0x1p-23;
        // Just under that, so that a gap which a float can express is kept. The two are for the
        // rounding of each of two edges to the lattice.
        return static_cast<std::int32_t>(
                   std::min(spacing * subpixels_per_unit_ * 0.99, tile_ / 4.0)) +
               2;
    }

private:
    std::int32_t tile_;
    int middle_cell_;
    std::int64_t reciprocal_; ///< 2^47 / tile, rounded up.
    std::int64_t bias_;       ///< Makes up for that rounding, as far as 16,384 tiles below zero.
    double subpixels_per_unit_;
    double subpixel_;
    double origin_;
};

/// What an Axis says of cells where the tile's side is a power of two, and so 2^16 subpixels.
struct BinaryAxis {
    [[nodiscard]] static constexpr std::int32_t tile() { return 1 << 16; }
    [[nodiscard]] static constexpr std::int32_t cell_of(std::int32_t subpixels) {
        return subpixels >> 16;
    }
};

struct RoundedMotion {
    Offset offset;
    double share; ///< Of the motion asked for: under 1 only if that was absurdly long.
};

/// The integer grid that every position lives on, counted from the map's middle.
struct Lattice {
    Lattice(CellRect bounds, Vec2 tile_size);

    Axis x;
    Axis y;
    Rect map_cells;
    Rect map;
    Rect world;

    /// Calls `use(x, y)` with axes that find cells, by a mere shift where they can.
    template <std::invocable<const Axis&, const Axis&> Use> auto with_axes(Use use) const {
        return x.tile() + y.tile() == 2 * BinaryAxis::tile() ? use(BinaryAxis{}, BinaryAxis{})
                                                             : use(x, y);
    }

    /// For an area within the world.
    [[nodiscard]] Rect cells_of(const Rect& area) const {
        return {x.cell_of(area.x0), y.cell_of(area.y0), x.cell_of(area.x1 - 1) + 1,
                y.cell_of(area.y1 - 1) + 1};
    }
    [[nodiscard]] Rect area_of(const Rect& cells) const {
        return {cells.x0 * x.tile(), cells.y0 * y.tile(), cells.x1 * x.tile(), cells.y1 * y.tile()};
    }
    [[nodiscard]] Rect cells_of(CellRect cells) const {
        return Rect::at({cells.first.column - x.middle_cell(), cells.first.row - y.middle_cell()},
                        {cells.width, cells.height});
    }
    [[nodiscard]] Cell map_cell(Point cell) const {
        return {cell.x + x.middle_cell(), cell.y + y.middle_cell()};
    }
    [[nodiscard]] CellRect map_cells_of(const Rect& cells) const {
        return {map_cell(cells.corner()), cells.width(), cells.height()};
    }
    [[nodiscard]] Point cell_at(Point point) const {
        return {x.cell_of(point.x), y.cell_of(point.y)};
    }
    [[nodiscard]] Offset offset_of(Point cells) const {
        return {std::int64_t{cells.x} * x.tile(), std::int64_t{cells.y} * y.tile()};
    }
    [[nodiscard]] Vec2 to_world(Point point) const {
        return {x.to_world(point.x), y.to_world(point.y)};
    }

    /// Fails, under `name`, for a point that is not finite or not in the world.
    Status check_point(std::string_view name, Vec2 point) const {
        if (!(point.x >= least_.x && point.x <= greatest_.x && point.y >= least_.y &&
              point.y <= greatest_.y)) [[unlikely]] {
            return reject(name, point, "finite, and within 16000 tiles of the map's middle");
        }
        return {};
    }

    [[nodiscard]] Box extent() const { return {least_, greatest_ - least_}; }

    /// For a point that has been checked.
    [[nodiscard]] Point to_point(Vec2 point) const {
        return {static_cast<std::int32_t>(std::clamp<std::int64_t>(
                    x.to_subpixels(to_double(point.x)), world.x0, world.x1)),
                static_cast<std::int32_t>(std::clamp<std::int64_t>(
                    y.to_subpixels(to_double(point.y)), world.y0, world.y1))};
    }

    /// The part of a checked box that is within `max_coordinate`, never empty inside the world.
    [[nodiscard]] Rect to_area(Box area) const;

    /// Rounds a motion given in subpixels. One too long for exact arithmetic keeps its direction.
    [[nodiscard]] static RoundedMotion round_motion(double dx, double dy) {
        constexpr double longest = 0x1p44; // Its product with a tile stays within 63 bits.
        const double length = std::max(std::abs(dx), std::abs(dy));
        if (length <= longest) [[likely]] {
            return {{std::llrint(dx), std::llrint(dy)}, 1};
        }
        const double share = longest / length;
        return {{std::llrint(dx * share), std::llrint(dy * share)}, share};
    }
    [[nodiscard]] RoundedMotion to_motion(Vec2 motion) const {
        return round_motion(static_cast<double>(motion.x) * x.subpixels_per_unit(),
                            static_cast<double>(motion.y) * y.subpixels_per_unit());
    }

    [[nodiscard]] double shorter_tile_side() const {
        return std::min(x.tile_length(), y.tile_length());
    }

    /// How many subpixels the float edges of a box may be off by rounding alone.
    [[nodiscard]] Point rounding_of(Box box) const {
        return {x.rounding_at(box.position.x, box.size.x),
                y.rounding_at(box.position.y, box.size.y)};
    }

    /// In world units squared.
    [[nodiscard]] double squared_length(double dx, double dy) const {
        return dx * x.subpixel() * (dx * x.subpixel()) + dy * y.subpixel() * (dy * y.subpixel());
    }
    [[nodiscard]] double squared_distance(Point a, Point b) const {
        return squared_length(a.x - b.x, a.y - b.y);
    }

    /// Bounds that hold every point within `radius` world units.
    [[nodiscard]] Rect around(Point center, double radius) const {
        return Rect::at(center, {1, 1}).grown(x.reach_of(radius), y.reach_of(radius));
    }

private:
    Vec2 least_; ///< The world's corners, as floats.
    Vec2 greatest_;
};

} // namespace scree::detail
