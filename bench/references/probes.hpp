#pragma once

// How the plain code moves a square enemy, seen from above, among tiles of 16.

#include "references/references.hpp"

#include <algorithm>
#include <cmath>
#include <concepts>

namespace bench::reference {

inline constexpr float cell_side = 16;

/// Truncates, which is right wherever there are tiles.
[[nodiscard]] inline int cell_at(float coordinate) {
    return static_cast<int>(coordinate * (1 / cell_side));
}

/// In floats, which is faster than Vec2::length.
[[nodiscard]] inline float length_of(scree::Vec2 v) {
    return std::sqrt(v.x * v.x + v.y * v.y);
}

[[nodiscard]] inline scree::Vec2 cut_to(scree::Vec2 v, float length) {
    return v * (length / std::max(length_of(v), length));
}

/// The square of the distance from a point to a square.
[[nodiscard]] inline float gap_squared(scree::Vec2 from, scree::Vec2 center, float half) {
    const float x = std::max(std::abs(center.x - from.x), half) - half;
    const float y = std::max(std::abs(center.y - from.y), half) - half;
    return x * x + y * y;
}

/// Where a center ends on one axis. `is_solid(cell along, cell across)` probes a tile: at the two
/// leading corners, and between them if a tile would fit there.
template <std::predicate<int, int> IsSolid>
[[nodiscard]] inline float move_along(float along, float across, float half, float motion,
                                      IsSolid is_solid) {
    constexpr float skin = 0.01F;
    const float edge = motion < 0 ? -half : half;
    const int cell = cell_at(along + motion + edge);
    if (is_solid(cell, cell_at(across - half + skin)) ||
        is_solid(cell, cell_at(across + half - skin)) ||
        (half > cell_side / 2 && is_solid(cell, cell_at(across)))) {
        return static_cast<float>(motion < 0 ? cell + 1 : cell) * cell_side - edge;
    }
    return along + motion;
}

/// Where a center ends, after a motion of under a tile along x and then y.
[[nodiscard]] inline scree::Vec2 slide(const Grid& tiles, scree::Vec2 center, float half,
                                       scree::Vec2 motion) {
    const float x = move_along(center.x, center.y, half, motion.x,
                               [&](int column, int row) { return tiles.is_solid(column, row); });
    return {x, move_along(center.y, x, half, motion.y,
                          [&](int row, int column) { return tiles.is_solid(column, row); })};
}

/// The motion, changed by up to 6 so as to end outside `other`.
[[nodiscard]] inline scree::Vec2 give_way(scree::Vec2 center, float half, scree::Vec2 motion,
                                          scree::Box other) {
    const scree::Vec2 apart = center + motion - other.center();
    const float depth_x = half + other.size.x / 2 - std::abs(apart.x);
    const float depth_y = half + other.size.y / 2 - std::abs(apart.y);
    const float depth = std::min(depth_x, depth_y);
    if (depth <= 0) {
        return motion;
    }
    const float way_out = std::min(depth, 6.0F);
    return motion + (depth_x < depth_y ? scree::Vec2{std::copysign(way_out, apart.x), 0}
                                       : scree::Vec2{0, std::copysign(way_out, apart.y)});
}

} // namespace bench::reference
