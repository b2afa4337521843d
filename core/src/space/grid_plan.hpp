#pragma once

// Chooses the levels and the cells of a BoxGrid. The plan follows from the boxes alone, and is the
// same wherever they all lie, so no result depends on history or on a scroll.

#include "kernels/crowd_kernels.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

inline constexpr std::size_t most_grid_levels = 64;

/// Sums up who pushes whom, among the shapes that have boxes.
class CrowdLayers {
public:
    explicit CrowdLayers(std::span<const GridShape> shapes);

    /// False only if it pushes no box.
    [[nodiscard]] bool includes(const GridShape& shape) const {
        return (shape.crowds_with & layers_) != 0 && (shape.layers & named_) != 0;
    }
    /// True only if each of those pushes every other.
    [[nodiscard]] bool is_one_crowd(std::span<const GridShape> shapes) const;

private:
    std::uint32_t layers_ = 0;
    std::uint32_t named_ = 0;
};

/// How fine the owner of a grid wants it.
struct GridGrain {
    /// At most. More make searches faster, and sorts slower.
    std::size_t buckets_a_box = 2;
    /// Cells grow until they hold a few boxes on average, up to so many times the side of a level's
    /// smallest. That suits a search which tests a vector of boxes at once.
    std::int32_t most_boxes_a_side = 0;
    std::int32_t least_cell = 0;
    /// Such a cell is then stretched. A search pays for each row, but not for each column.
    double stretch_x = 1;
    double stretch_y = 1;
};

struct GridPlan {
    std::uint32_t buckets;
    std::int32_t most_slack; ///< Past this, searches are better served by a new sort.
};

/// Replaces `levels`, and gives each shape its level. `corners` has inclusive edges.
GridPlan plan_levels(std::span<GridShape> shapes, const Area& corners, GridGrain grain,
                     std::vector<GridLevel>& levels);

} // namespace scree::detail
