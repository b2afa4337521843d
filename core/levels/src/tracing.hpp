#pragma once

#include "outline.hpp"

#include <vector>

/// Turns a polygon or polyline of a map into boxes and tiles.
namespace scree::levels {

/// What an outline bounds.
enum class Bound {
    area,    ///< A polygon, which is solid inside.
    surface, ///< A line with ground below it, or inside it where it curls round.
    border,  ///< A loop with room inside it.
};

struct Grid {
    Point cell{};      ///< In pixels.
    Point map_size{};  ///< In pixels.
    CellRect bounds{}; ///< Where tiles may go, which in an infinite map is anywhere.
};

struct Patch {
    CellRect cells{};
    Tile tile{};
};

struct Tracing {
    std::vector<Extent> boxes{};
    std::vector<Patch> patches{};
    bool is_exact = true; ///< It is within a mouse's slip of the outline.
};

/// Level and upright edges give boxes, and sloped ones floor and ceiling tiles. With `one_way`,
/// only the top surfaces count. `load` is charged for the work before it is done.
[[nodiscard]] Tracing trace(Outline outline, Bound bound, bool one_way, const Grid& grid,
                            Load& load, const Place& place);

} // namespace scree::levels
