#include "bodies/move/crowd.hpp"

#include "base/hints.hpp"
#include "space/grid_plan.hpp"

#include <algorithm>

namespace scree::detail {

// Each pair is found once, and adds to both sums.
SCREE_FLATTEN void Crowd::push_between(BoxGrid& grid, const GridLevel& seekers,
                                       const GridLevel& sought) {
    using Lane = ScalarLanes;
    const GridBoxes boxes = grid.boxes();
    const LaneTable<Lane, GridShape> shapes(boxes.shapes, boxes.shape_count, boxes.only_shape);
    const std::span<std::uint32_t> places = grid.scratch();
    const auto push = [&](std::uint32_t index, std::uint32_t other) {
        if (between_levels_.empty()) {
            std::ranges::fill(places, 0);
        }
        if (places[index] == 0) {
            between_levels_.push_back({});
            places[index] = static_cast<std::uint32_t>(between_levels_.size());
        }
        PushSum<Lane>& sum = between_levels_[places[index] - 1];
        sum =
            sum +
            pair_push<Lane>(
                job_, {job_, shapes, boxes, index}, {job_, shapes, boxes, other}, true, [&] {
                    return IdPair<Lane>{Lane::load(boxes.id + index), Lane::load(boxes.id + other)};
                });
    };
    for (std::uint32_t seeker = grid.first_of(seekers); seeker < grid.end_of(seekers); ++seeker) {
        const Rect rect = grid.rect_of(seeker);
        const bool is_weightless = grid_weight<Lane>(boxes, seeker) == 0;
        grid.visit_ranges(sought, rect, [&](std::uint32_t index, std::uint32_t end) {
            while (index < end) {
                if (is_weightless && grid_weight<Lane>(boxes, index) == 0) {
                    index =
                        boxes.starts[sought.table + grid_bucket<Lane>(boxes, sought, index) + 1];
                    continue;
                }
                if (grid.rect_of(index).overlaps(rect)) {
                    push(seeker, index);
                    push(index, seeker);
                }
                ++index;
            }
            return true;
        });
    }
}

void Crowd::prepare(BoxGrid& grid, const CollisionWorld& world, const std::int32_t* courses) {
    const auto subpixel_x = static_cast<float>(world.lattice().x.subpixel());
    const auto subpixel_y = static_cast<float>(world.lattice().y.subpixel());
    const float ratio = std::clamp(subpixel_y / subpixel_x, 0x1p-10F, 0x1p10F); // Lest it overflow.
    grid_ = &grid;
    kernels_ = &world.kernels();
    job_ = {subpixel_x, subpixel_y, ratio * ratio,
            !CrowdLayers(grid.shapes()).is_one_crowd(grid.shapes()), courses};

    // Of two levels, the one with fewer boxes looks for the other.
    between_levels_.clear();
    const std::span<const GridLevel> levels = grid.levels();
    const auto count = [&](const GridLevel& level) {
        return grid.end_of(level) - grid.first_of(level);
    };
    for (std::size_t at = 1; at < levels.size() && levels[at].crowds; ++at) {
        for (const GridLevel& larger : levels.first(at)) {
            const bool is_rarer = count(larger) <= count(levels[at]);
            push_between(grid, is_rarer ? larger : levels[at], is_rarer ? levels[at] : larger);
        }
    }
}

void Crowd::sum_pushes(std::size_t first, std::size_t count, PushSums& sums) const {
    sums = {};
    if (!between_levels_.empty()) {
        const std::span<const std::uint32_t> places = grid_->scratch().subspan(first, count);
        std::uint32_t any = 0;
        for (const std::uint32_t place : places) {
            any |= place;
        }
        for (std::size_t lane = 0; any != 0 && lane < count; ++lane) {
            if (places[lane] != 0) {
                between_levels_[places[lane] - 1].store(sums, lane);
            }
        }
    }
    for (const GridLevel& level : grid_->levels()) {
        const std::size_t from = std::max<std::size_t>(first, grid_->first_of(level));
        const std::size_t end = std::min<std::size_t>(first + count, grid_->end_of(level));
        if (level.crowds && from < end) {
            kernels_->repel(job_, grid_->boxes(), level, static_cast<std::uint32_t>(from),
                            end - from, from - first, sums);
        }
    }
}

} // namespace scree::detail
