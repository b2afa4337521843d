#pragma once

#include "base/predicate_ref.hpp"
#include "space/rect.hpp"

#include <scree/ids.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <tuple>

namespace scree::detail {

enum class ObstacleShape : std::uint8_t { box, one_way, floor_slope, ceiling_slope };

/// A tile or a body as the sweep sees it: a box, or a box cut by one slanted line.
struct Obstacle {
    Rect rect;           ///< Tight bounds.
    std::int32_t left_y; ///< Where a slope's line meets each side.
    std::int32_t right_y;
    std::uint64_t body;  ///< Zero for a tile, and for the world's edge.
    std::int16_t column; ///< A tile's lattice cell.
    std::int16_t row;
    ObstacleShape shape;
    Direction stopped_way; ///< The only way of going that a one-way surface stops.

    [[nodiscard]] static Obstacle of_body(const Rect& rect, std::uint64_t id, ObstacleShape shape) {
        return {rect, 0, 0, id, 0, 0, shape, Direction::down};
    }
    [[nodiscard]] static Obstacle of_cell(const Rect& rect, Point cell, ObstacleShape shape) {
        return {rect,
                0,
                0,
                0,
                static_cast<std::int16_t>(cell.x),
                static_cast<std::int16_t>(cell.y),
                shape,
                Direction::down};
    }

    [[nodiscard]] bool is_slope() const { return shape >= ObstacleShape::floor_slope; }

    /// Whether it has a face for what goes that way.
    [[nodiscard]] bool stops(Direction way) const {
        return shape != ObstacleShape::one_way || way == stopped_way;
    }

    /// Whether a slope's thick side is its right one.
    [[nodiscard]] bool thickens_rightwards() const {
        return (shape == ObstacleShape::floor_slope) == (right_y < left_y);
    }

    /// The side of `box` that meets a slope first.
    [[nodiscard]] std::int32_t leading_x(const Rect& box) const {
        return thickens_rightwards() ? box.x1 : box.x0;
    }

    /// Whether it is a floor, for that `down`, that rises by more than `steepest`, and `box` has
    /// its corner between the two ends.
    [[nodiscard]] bool is_too_steep_for(const Rect& box, Direction down, float steepest) const {
        return shape == (down == Direction::down ? ObstacleShape::floor_slope
                                                 : ObstacleShape::ceiling_slope) &&
               static_cast<float>(std::abs(right_y - left_y)) > steepest &&
               rect.x0 <= leading_x(box) && leading_x(box) <= rect.x1;
    }

    /// The slope's line, continued for ever, rounded to its open side.
    [[nodiscard]] std::int64_t line_at(std::int64_t x) const {
        const std::int64_t rise = (x - rect.x0) * (right_y - left_y);
        // A division of 64 bits takes a hundred cycles on some CPUs, and most tiles need none.
        if (rect.width() == 1 << 16) {
            return left_y + ((rise + (shape == ObstacleShape::floor_slope ? 0 : 0xFFFF)) >> 16);
        }

        const std::int64_t rest = rise % rect.width();
        const int rounding = shape == ObstacleShape::floor_slope ? -int{rest < 0} : int{rest > 0};
        return left_y + rise / rect.width() + rounding;
    }

    /// The motion by `dx` that ends with `box` on that line.
    [[nodiscard]] Offset motion_along(const Rect& box, std::int64_t dx) const {
        return {dx, line_at(leading_x(box) + dx) -
                        (shape == ObstacleShape::floor_slope ? box.y1 : box.y0)};
    }

    /// Its highest point under the width of `box`, or on the side that faces it.
    [[nodiscard]] std::int32_t top_for(const Rect& box) const {
        return shape == ObstacleShape::floor_slope ? surface_for(box) : rect.y0;
    }
    [[nodiscard]] std::int32_t bottom_for(const Rect& box) const {
        return shape == ObstacleShape::ceiling_slope ? surface_for(box) : rect.y1;
    }

    [[nodiscard]] bool overlaps(const Rect& box) const {
        return rect.overlaps(box) && (!is_slope() || clearance(box) < 0);
    }

    /// Whether `box` is inside it, which nothing ever is of a one-way surface.
    [[nodiscard]] bool is_penetrated_by(const Rect& box) const {
        return shape != ObstacleShape::one_way && overlaps(box);
    }

    /// How far an overlapping box must go to be clear of it.
    [[nodiscard]] std::int64_t exit_distance(const Rect& box, Direction direction) const {
        if (is_vertical(direction)) {
            return direction == Direction::up ? box.y1 - top_for(box) : bottom_for(box) - box.y0;
        }
        const bool leftwards = direction == Direction::left;
        const std::int64_t past_side = leftwards ? box.x1 - rect.x0 : rect.x1 - box.x0;
        if (!is_slope() || leftwards != thickens_rightwards()) {
            return past_side;
        }
        const std::int64_t rise = std::abs(right_y - left_y);
        return std::min(past_side, (rise - 1 - clearance(box)) / rise);
    }

    /// How far `box` is outside a slope's line, vertically, times the tile's width. Exact.
    [[nodiscard]] std::int64_t clearance(const Rect& box) const {
        const bool floor = shape == ObstacleShape::floor_slope;
        const std::int64_t above =
            std::int64_t{rect.width()} * (left_y - (floor ? box.y1 : box.y0)) +
            std::int64_t{leading_x(box) - rect.x0} * (right_y - left_y);
        return floor ? above : -above;
    }

    /// How much a motion adds to the clearance.
    [[nodiscard]] std::int64_t clearance_gain(Offset motion) const {
        const std::int64_t above = motion.x * (right_y - left_y) - motion.y * rect.width();
        return shape == ObstacleShape::floor_slope ? above : -above;
    }

    /// The last tie-break: tiles by row and column, then bodies by age.
    [[nodiscard]] bool precedes(const Obstacle& other) const {
        return std::tie(body, row, column) < std::tie(other.body, other.row, other.column);
    }
    [[nodiscard]] bool is_same_as(const Obstacle& other) const {
        return body == other.body && row == other.row && column == other.column;
    }

private:
    [[nodiscard]] std::int32_t surface_for(const Rect& box) const {
        return static_cast<std::int32_t>(line_at(std::clamp(leading_x(box), rect.x0, rect.x1)));
    }
};

/// Returns false to end a search.
template <class Visit>
concept ObstacleVisitor = std::predicate<Visit, const Obstacle&>;

using VisitorRef = PredicateRef<Obstacle>;

} // namespace scree::detail
