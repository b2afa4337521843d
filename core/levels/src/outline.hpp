#pragma once

#include "load.hpp"

#include <span>
#include <vector>

namespace scree::levels {

/// A closed polygon.
using Outline = std::vector<Point>;

struct Extent {
    Point position{};
    Point size{};
};

[[nodiscard]] inline bool is_sloped(Point a, Point b) {
    return a.x != b.x && a.y != b.y;
}

[[nodiscard]] Outline rectangle(Extent extent);

/// A rectangle whose corners are quarters of an ellipse with that `radius`.
[[nodiscard]] Outline rounded(Extent extent, Point radius);

/// Turns clockwise about (0, 0), exactly for right angles, and then moves by `origin`.
void turn_and_move(Outline& outline, double degrees, Point origin);

[[nodiscard]] Extent extent_of(const Outline& outline);

/// Whether it covers the whole of its extent, as an upright rectangle or line does.
[[nodiscard]] bool fills_extent(const Outline& outline);

struct Fit {
    Tile tile;
    bool is_faithful = true; ///< The tile covers what the outlines do within the cell.
    bool sticks_out = false; ///< The outlines reach past the cell.
};

/// The tile nearest to the union of `outlines`, in a cell that runs from (0, 0) to `cell`.
/// Solid where no floor or ceiling comes near.
[[nodiscard]] Fit fit_tile(std::span<const Outline> outlines, Point cell);

} // namespace scree::levels
