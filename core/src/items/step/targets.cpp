#include "items/step/targets.hpp"

#include "items/store/pick_lanes.hpp"
#include "kernels/shots/single_aim.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace scree::detail {

SCREE_INLINE void NearTargets::add(std::uint8_t lane, const TargetHit& hit) {
    if (count == capacity) [[unlikely]] {
        insert(unlisted, lane);
        return;
    }
    std::uint16_t* link = &first[lane];
    if (!contains(listed, lane)) [[likely]] {
        *link = capacity;
        insert(listed, lane);
    }
    while (*link != capacity && list[*link].precedes(hit)) {
        link = &next[*link];
    }
    if (*link == capacity || list[*link].body != hit.body) {
        list[count] = hit;
        next[count] = std::exchange(*link, count);
        ++count;
    }
}

void NearTargets::copy(std::uint8_t lane, const NearTargets& other, std::uint8_t other_lane) {
    if (contains(other.unlisted, other_lane)) {
        insert(unlisted, lane);
    } else if (contains(other.listed, other_lane)) {
        for (std::uint16_t at = other.first[other_lane]; at != capacity; at = other.next[at]) {
            add(lane, other.list[at]);
        }
    }
}

void Targets::flag_marked(const PathWindows& windows, std::size_t count, LaneBits& flagged) const {
    if (marks_ != nullptr) {
        world_->kernels().flag_marked(marks_, windows, count, flagged);
    } else {
        std::ranges::fill(flagged.bytes, 0xFF);
    }
}

void Targets::find_near(const ShotPaths& paths, std::span<const std::uint8_t> lanes,
                        const LaneBits& bent, StepPart part, NearTargets& near) const {
    near.clear();
    LaneBits unlisted; // By path.
    std::ranges::fill(unlisted.bytes, has_indexes_ ? 0xFF : 0);
    std::array<NearBoxes, most_near_boxes> found;
    for (const TargetGrid& source : std::span(grids_).first(has_indexes_ ? 0 : grid_count_)) {
        for (const GridLevel& level : source.grid->levels()) {
            if ((level.layers & layers_) != 0) {
                const std::size_t count =
                    world_->kernels().find_near_boxes(source.grid->boxes(), level, source.corners,
                                                      source.reach, paths, found.data(), unlisted);
                list_near(source, std::span(found).first(count), paths, lanes, bent, part, near);
            }
        }
    }
    LaneList list;
    for (const std::uint8_t path :
         lanes_in(unlisted, static_cast<std::uint32_t>(paths.count), list)) {
        insert(near.unlisted, lanes[path]);
    }
}

// In short loops, of which only the first has a branch that is hard to guess.
void Targets::list_near(const TargetGrid& source, std::span<const NearBoxes> found,
                        const ShotPaths& paths, std::span<const std::uint8_t> lanes,
                        const LaneBits& bent, StepPart part, NearTargets& near) const {
    struct Pair {
        std::uint32_t index;
        std::uint32_t path;
    };
    std::array<Pair, most_near_boxes + widest_lanes> pairs;
    std::size_t count = 0;
    const GridBoxes boxes = source.grid->boxes();
    for (const auto& [first, bits, path] : found) {
        if (count >= most_near_boxes) [[unlikely]] {
            insert(near.unlisted, lanes[path]);
            continue;
        }
        for (unsigned left = bits; left != 0; left &= left - 1) {
            const std::uint32_t index = first + static_cast<std::uint32_t>(std::countr_zero(left));
            for (const std::int32_t* const column :
                 {boxes.x, boxes.y, source.start_x, source.start_y}) {
                prefetch(column + index);
            }
            pairs[count++] = {index, path};
        }
    }

    // The ids are a cache miss, and wait until there is a hit.
    std::array<TargetHit, most_near_boxes + widest_lanes> hits;
    for (std::size_t at = 0; at < count; ++at) {
        const auto [index, path] = pairs[at];
        const GridShape& shape =
            boxes.shapes[boxes.only_shape < boxes.shape_count ? boxes.only_shape
                                                              : source.grid->shape_index(index)];
        const Point start{source.start_x[index], source.start_y[index]};
        const Point from{paths.from.x[path], paths.from.y[path]};
        const Target target{Rect::at(start, {shape.width, shape.height}),
                            offset_between(start, {boxes.x[index], boxes.y[index]}), 0};
        hits[at] =
            Encounter(target, offset_between(from, {paths.to.x[path], paths.to.y[path]}), part)
                .hit_by(Rect::at(from, {paths.width, paths.height}));
        if ((shape.layers & layers_) == 0) {
            hits[at].fraction = 1;
        } else if (contains(bent, lanes[path])) {
            insert(near.unlisted, lanes[path]);
        }
    }
    std::array<std::uint16_t, most_near_boxes + widest_lanes> met;
    std::size_t met_count = 0;
    for (std::size_t at = 0; at < count; ++at) {
        met[met_count] = static_cast<std::uint16_t>(at);
        met_count += hits[at].fraction < 1 ? 1U : 0U;
    }

    for (const std::uint16_t at : std::span(met).first(met_count)) {
        const TargetHit& hit = hits[at];
        near.add(lanes[pairs[at].path],
                 {hit.fraction, source.grid->id_of(pairs[at].index), hit.rank, hit.face});
    }
}

SCREE_NOINLINE SCREE_FLATTEN void Targets::visit(const Rect& area,
                                                 PredicateRef<Target> visit) const {
    for (const TargetGrid& source : std::span(grids_).first(grid_count_)) {
        source.grid->visit(area.grown(source.reach, source.reach), layers_,
                           [&](std::uint32_t index) { return visit(source[index]); });
    }
    if (!has_indexes_) {
        return;
    }
    const Starts& starts = world_->paths().starts();
    for (const BoxIndex* const index : {&world_->actors(), &world_->sensors()}) {
        index->visit(area.grown(index_reach_, index_reach_), layers_, [&](const IndexedBox& box) {
            return visit(
                Target::ending_at(box.rect, starts.start_of(box.id, box.rect.corner()), box.id));
        });
    }
}

void Targets::find_aims(HomingJob job, const FlightLanes& items, std::size_t count,
                        Aims& aims) const {
    const std::size_t padded = (count + widest_lanes - 1) / widest_lanes * widest_lanes;
    std::fill_n(aims.x, padded, 0.0F);
    std::fill_n(aims.y, padded, 0.0F);
    std::fill_n(aims.distance_squared, padded, job.range_squared);
    std::fill_n(aims.body, count, ~std::uint64_t{0});
    const auto for_each_level = [&](auto visit) {
        for (const TargetGrid& source : std::span(grids_).first(grid_count_)) {
            for (const GridLevel& level : source.grid->levels()) {
                if ((level.layers & layers_) != 0) {
                    visit(*source.grid, level);
                }
            }
        }
    };
    // The last search need not read ids, so that is the one which will find the most.
    const BoxGrid* last_grid = nullptr;
    const GridLevel* last = nullptr;
    std::uint32_t most = 0;
    for_each_level([&](const BoxGrid& grid, const GridLevel& level) {
        if (const std::uint32_t size = grid.end_of(level) - grid.first_of(level); size > most) {
            most = size;
            last_grid = &grid;
            last = &level;
        }
    });
    const auto search = [&](const BoxGrid& grid, const GridLevel& level) {
        world_->kernels().find_aims(job, grid.boxes(), level, items, count, aims);
    };
    job.has_rivals = true;
    for_each_level([&](const BoxGrid& grid, const GridLevel& level) {
        if (&level != last) {
            search(grid, level);
        }
    });
    job.has_rivals = has_indexes_;
    if (last != nullptr) {
        search(*last_grid, *last);
    }
    for (const BoxIndex* const index : {&world_->actors(), &world_->sensors()}) {
        for (std::size_t lane = 0; has_indexes_ && (index->layers() & layers_) != 0 && lane < count;
             ++lane) {
            find_aim(job, *index, {items.x[lane] + job.center_x, items.y[lane] + job.center_y},
                     lane, aims);
        }
    }
}

// As the kernel does it, a box at a time.
SCREE_NOINLINE void Targets::find_aim(const HomingJob& job, const BoxIndex& index, Point center,
                                      std::size_t lane, Aims& aims) const {
    using One = ScalarLanes;
    const auto offer = [&](const IndexedBox& box) {
        const Rect rect = box.rect.moved({-center.x, -center.y});
        offer_aim<One>(job, lane,
                       squared_distance_to<One>(One::ints(rect.x0), One::ints(rect.y0),
                                                One::ints(rect.width()), One::ints(rect.height()),
                                                job.aspect),
                       std::bit_cast<Area>(rect), box.id, aims);
        return true;
    };
    const auto reach = [](double length) {
        return static_cast<std::int64_t>(std::min(length * 1.0001, 0x1p32)) + 2;
    };
    for (double radius = 2 * world_->lattice().x.tile();; radius *= 2) {
        const double needed = std::sqrt(to_double(aims.distance_squared[lane]));
        const double length = std::min(radius, needed);
        const Rect area =
            Rect::at(center, {0, 0}).grown(reach(length), reach(length / to_double(job.aspect)));
        index.visit(area, layers_, offer);
        if (needed <= radius || area == everywhere) {
            return;
        }
    }
}

} // namespace scree::detail
