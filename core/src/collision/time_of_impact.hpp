#pragma once

#include "base/hints.hpp"
#include "collision/obstacle.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace scree::detail {

/// The part of an obstacle that a mover meets.
enum class Face : std::uint8_t { slope, top, bottom, left, right };

[[nodiscard]] constexpr bool is_wall(Face face) {
    return face >= Face::left;
}

/// The flat face that a box meets when it goes that way.
[[nodiscard]] constexpr Face face_met_going(Direction direction) {
    return std::array{Face::bottom, Face::right, Face::left,
                      Face::top}[static_cast<std::size_t>(direction)];
}

/// The side of a box that a face lies against. A slope's is above or below.
[[nodiscard]] constexpr Direction side_met_by(const Obstacle& obstacle, Face face) {
    if (face == Face::slope) {
        return obstacle.shape == ObstacleShape::floor_slope ? Direction::down : Direction::up;
    }
    return face == Face::top      ? Direction::down
           : face == Face::bottom ? Direction::up
           : face == Face::left   ? Direction::right
                                  : Direction::left;
}

/// Of the impacts at one instant, that of the lowest rank counts: slopes, then floors and ceilings,
/// then walls, and all faces before corners. So a box that slides along a floor never catches on
/// the corner of the next tile. Every search breaks its ties by this, and then by
/// Obstacle::precedes.
[[nodiscard]] constexpr int tie_rank(Face face, bool corner) {
    return (corner ? 3 : 0) + (face == Face::slope ? 0 : is_wall(face) ? 2 : 1);
}

/// When a moving box is inside an obstacle, in fractions of the motion. Each is one correctly
/// rounded division of exact integers, so equal fractions compare equal and ties are real.
struct TimeOfImpact {
    double entry;
    double exit;
    Face face;
    bool corner; ///< It enters on both axes at once; `face` is then the vertical one.

    /// Whether it goes from outside to inside within the motion.
    [[nodiscard]] bool is_hit() const { return entry >= 0 && entry < std::min(exit, 1.0); }
};

/// Whether merely touching along a line counts as being inside.
enum class Grazing : std::uint8_t { misses, counts };

/// The slab test, with a third slab for the line of a slope.
template <Grazing Rule = Grazing::misses>
[[nodiscard]] SCREE_INLINE TimeOfImpact time_of_impact(const Obstacle& obstacle, const Rect& box,
                                                       Offset motion) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    constexpr int slack = Rule == Grazing::counts ? 1 : 0;
    struct Interval {
        double entry;
        double exit;
    };
    // The boxes overlap on an axis while the distance moved is between `low` and `high`.
    const auto on_axis = [](std::int32_t low, std::int32_t high, std::int64_t distance) {
        if (distance == 0) {
            return low < slack && high > -slack ? Interval{-endless, endless}
                                                : Interval{endless, -endless};
        }
        const double a = low / static_cast<double>(distance);
        const double b = high / static_cast<double>(distance);
        return Interval{std::min(a, b), std::max(a, b)};
    };
    const Rect& rect = obstacle.rect;
    const Interval x = on_axis(rect.x0 - box.x1, rect.x1 - box.x0, motion.x);
    Interval y = on_axis(rect.y0 - box.y1, rect.y1 - box.y0, motion.y);
    Face vertical = motion.y > 0 ? Face::top : Face::bottom;

    if (obstacle.is_slope()) [[unlikely]] {
        const std::int64_t clearance = obstacle.clearance(box);
        const std::int64_t gain = obstacle.clearance_gain(motion);
        if (gain == 0) {
            y.entry = clearance >= slack ? endless : y.entry;
        } else if (const double crossing =
                       static_cast<double>(-clearance) / static_cast<double>(gain);
                   gain > 0) {
            y.exit = std::min(y.exit, crossing);
        } else if (crossing > y.entry) {
            y.entry = crossing;
            vertical = Face::slope;
        }
    } else if (obstacle.shape == ObstacleShape::one_way &&
               (along(motion, obstacle.stopped_way) <= 0 ||
                (x.entry > y.entry) == is_vertical(obstacle.stopped_way))) {
        y.entry = endless;
    }
    const Face wall = motion.x > 0 ? Face::left : Face::right;
    // Adding zero turns a negative zero into a positive one.
    return {std::max(x.entry, y.entry) + 0.0, std::min(x.exit, y.exit),
            x.entry > y.entry ? wall : vertical, x.entry == y.entry};
}

} // namespace scree::detail
