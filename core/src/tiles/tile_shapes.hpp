#pragma once

#include "base/checks.hpp"
#include "base/status.hpp"
#include "space/rect.hpp"

#include <scree/tiles.hpp>

#include <optional>

namespace scree::detail {

inline Status check_tile_heights(float left, float right) {
    SCREE_TRY(check_range("the tile's left height", left, 0, 1));
    return check_range("the tile's right height", right, 0, 1);
}

/// For a known shape. The heights count only for a floor or a ceiling, and must then be checked.
[[nodiscard]] inline Tile tile_of(Tile::Shape shape, float left, float right) {
    using Shape = Tile::Shape;
    if (shape == Shape::floor || shape == Shape::ceiling) {
        return shape == Shape::floor ? Tile::floor(left, right) : Tile::ceiling(left, right);
    }
    if (shape > Shape::ceiling) {
        return Tile::one_way(
            static_cast<Side>(static_cast<int>(shape) - static_cast<int>(Shape::ceiling)));
    }
    return shape == Shape::empty ? Tile{} : shape == Shape::solid ? Tile::solid() : Tile::one_way();
}

/// The way of going that a one-way tile stops. Nothing for any other tile.
[[nodiscard]] constexpr std::optional<Direction> way_stopped_by(Tile tile) {
    switch (tile.shape()) {
    case Tile::Shape::one_way:
        return Direction::down;
    case Tile::Shape::one_way_bottom:
        return Direction::up;
    case Tile::Shape::one_way_left:
        return Direction::right;
    case Tile::Shape::one_way_right:
        return Direction::left;
    default:
        return std::nullopt;
    }
}

} // namespace scree::detail
