#pragma once

#include "collision/collision_world.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "kernels/pair_push.hpp"
#include "space/box_grid.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// How the boxes of a grid push each other apart: agents, or the actors of `separate_bodies`.
class Crowd {
public:
    /// Comes between a sort of the grid that has weighed its piles, and `sum_pushes`. `courses` is
    /// as in RepelJob.
    void prepare(BoxGrid& grid, const CollisionWorld& world, const std::int32_t* courses = nullptr);

    [[nodiscard]] const RepelJob& job() const { return job_; }
    /// For up to `push_lanes` boxes. It is safe side by side.
    void sum_pushes(std::size_t first, std::size_t count, PushSums& sums) const;

private:
    void push_between(BoxGrid& grid, const GridLevel& seekers, const GridLevel& sought);

    const BoxGrid* grid_ = nullptr;
    const CrowdKernels* kernels_ = nullptr;
    RepelJob job_{};
    /// What some boxes get from the other levels. The grid's scratch has their places, plus one.
    std::vector<PushSum<ScalarLanes>> between_levels_;
};

} // namespace scree::detail
