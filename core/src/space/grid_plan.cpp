#include "space/grid_plan.hpp"

#include "kernels/grid_cells.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "space/rect.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace scree::detail {
namespace {

/// Of the boxes of a size class, or of a level.
struct Census {
    std::size_t count = 0;
    Point largest{};
    std::int32_t shortest = max_coordinate; ///< Of their longer sides.
    double smallest_area = 0x1p64;
    std::uint32_t layers = 0;

    void add(const Census& other) {
        count += other.count;
        largest = {std::max(largest.x, other.largest.x), std::max(largest.y, other.largest.y)};
        shortest = std::min(shortest, other.shortest);
        smallest_area = std::min(smallest_area, other.smallest_area);
        layers |= other.layers;
    }

    /// Pairs within a level are far cheaper than those across two, unless its cells are so large
    /// that each holds a host of the small boxes.
    [[nodiscard]] bool takes(const Census& smaller) const {
        return smaller.count <= 48 * count &&
               std::max(largest.x, largest.y) <= std::int64_t{4} * smaller.shortest;
    }
};

constexpr std::size_t size_classes = most_grid_levels / 2;

/// With cells at least so long.
GridAxis grid_axis(std::int32_t least, std::int32_t greatest, double cell) {
    const auto length = static_cast<std::uint32_t>(std::clamp(cell, 0x1p12, 0x1p31));
    const int shift = 25 - std::countl_zero(length);
    return {least, greatest - least, shift,
            static_cast<std::int32_t>(4096 / ((length >> shift) + 1))};
}

std::uint32_t cell_count(const GridAxis& axis) {
    return grid_cell<ScalarLanes>(axis, static_cast<std::uint32_t>(axis.length)) + 1;
}

GridLevel level_for(const Census& census, const Area& corners, const GridGrain& grain,
                    bool crowds) {
    const std::size_t room = grain.buckets_a_box * census.count;
    constexpr double few = 2.5;
    const double area =
        (1.0 * corners.max_x - corners.min_x) * (1.0 * corners.max_y - corners.min_y);
    // The limit is for a throng with a few outliers, which matters less the fewer they are.
    const double count = static_cast<double>(census.count);
    const double limit =
        std::max(std::sqrt(4096 / count), 1.0) * grain.most_boxes_a_side * census.shortest;
    const double least =
        std::max<double>(grain.least_cell, std::min(std::sqrt(few * area / count), limit));
    GridLevel level{};
    const auto cells_at = [&](double growth) {
        level.x = grid_axis(corners.min_x, corners.max_x,
                            std::max(census.largest.x * growth, least * grain.stretch_x));
        level.y = grid_axis(corners.min_y, corners.max_y,
                            std::max(census.largest.y * growth, least * grain.stretch_y));
        return std::uint64_t{cell_count(level.x)} * cell_count(level.y);
    };
    // Larger cells are worth it if each then has a bucket of its own. Pushes want tight cells, and
    // searches want few rows.

    const double most = crowds ? 1.5 : 4;
    double growth = crowds ? 1 : 1.5;
    while (growth <= most && cells_at(growth) > room) {
        growth *= 1.0625;
    }
    if (growth <= most) {
        level.stride = cell_count(level.x);
        level.buckets = level.stride * cell_count(level.y);
        level.mask = ~0U;
    } else {
        cells_at(crowds ? 1 : 2.5);
        level.buckets = static_cast<std::uint32_t>(std::bit_floor(room));
        level.mask = level.buckets - 1;
        level.stride = static_cast<std::uint32_t>(std::llround(level.buckets * 0.381966011250105));
    }
    level.largest_x = census.largest.x;
    level.largest_y = census.largest.y;
    level.layers = census.layers;
    const double fitting = cell_length<ScalarLanes>(level.x) * cell_length<ScalarLanes>(level.y) /
                           census.smallest_area;
    level.roomy = static_cast<std::uint32_t>(std::min(12 + 4 * fitting, 80.0));
    level.crowds = crowds;
    return level;
}

} // namespace

CrowdLayers::CrowdLayers(std::span<const GridShape> shapes) {
    for (const GridShape& shape : shapes) {
        if (shape.count > 0 && shape.layers != 0 && shape.crowds_with != 0) {
            layers_ |= shape.layers;
            named_ |= shape.crowds_with;
        }
    }
}

bool CrowdLayers::is_one_crowd(std::span<const GridShape> shapes) const {
    const auto is_in = [&](const GridShape& shape) { return shape.count > 0 && includes(shape); };
    std::uint32_t named_by_all = ~0U;
    for (const GridShape& shape : shapes) {
        named_by_all &= is_in(shape) ? shape.crowds_with : ~0U;
    }
    return std::ranges::all_of(shapes, [&](const GridShape& shape) {
        return !is_in(shape) || (shape.layers & named_by_all) != 0;
    });
}

GridPlan plan_levels(std::span<GridShape> shapes, const Area& corners, GridGrain grain,
                     std::vector<GridLevel>& levels) {
    // Largest first, and those that push before those that do not.
    const CrowdLayers crowd(shapes);
    const auto class_of = [&](const GridShape& shape) {
        const auto longer = static_cast<std::uint32_t>(std::max(shape.width, shape.height));
        return static_cast<std::size_t>(std::countl_zero((longer - 1) | 1U)) +
               (crowd.includes(shape) ? 0 : size_classes);
    };
    std::array<Census, most_grid_levels> classes{};
    for (const GridShape& shape : shapes) {
        if (shape.count > 0) {
            classes[class_of(shape)].add({shape.count,
                                          {shape.width, shape.height},
                                          std::max(shape.width, shape.height),
                                          static_cast<double>(shape.width) * shape.height,
                                          shape.layers});
        }
    }

    levels.clear();
    GridPlan plan{0, max_coordinate};
    std::array<std::int32_t, most_grid_levels> level_of_class{};
    for (std::size_t next = 0; next < classes.size();) {
        if (classes[next].count == 0) {
            ++next;
            continue;
        }
        const bool crowds = next < size_classes;
        const std::size_t end = crowds ? size_classes : classes.size();
        Census census;
        do {
            census.add(classes[next]);
            level_of_class[next++] = static_cast<std::int32_t>(levels.size());
        } while (next < end && (classes[next].count == 0 || census.takes(classes[next])));
        GridLevel& level = levels.emplace_back(level_for(census, corners, grain, crowds));
        level.table = std::exchange(plan.buckets, plan.buckets + level.buckets);
        const double side =
            std::max(cell_length<ScalarLanes>(level.x), cell_length<ScalarLanes>(level.y));
        plan.most_slack = static_cast<std::int32_t>(std::min<double>(plan.most_slack, 1.5 * side));
    }
    for (GridShape& shape : shapes) {
        shape.level = level_of_class[class_of(shape)];
    }
    return plan;
}

} // namespace scree::detail
