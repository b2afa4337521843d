#include "items/step/target_grids.hpp"

#include "base/reserve.hpp"
#include "space/grid_filler.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree::detail {
namespace {

/// So that a search mostly lies in a row or two, whose boxes there fill a vector.
GridGrain coarse(const Lattice& lattice) {
    return {.most_boxes_a_side = 12,
            .least_cell = 2 * lattice.x.tile(),
            .stretch_x = 0.35,
            .stretch_y = 1.45};
}

std::int64_t longer_part(Offset motion) {
    return std::max(std::abs(motion.x), std::abs(motion.y));
}

/// `corners` has room for the grid's entries and their padding.
TargetGrid packed(const Kernels& kernels, const BoxGrid& grid, std::size_t start_column,
                  std::int32_t* corners) {
    const Trails trails{grid.column(BoxGrid::x), grid.column(BoxGrid::y), grid.column(start_column),
                        grid.column(start_column + 1)};
    return {&grid, trails.previous_x, trails.previous_y, corners,
            kernels.pack_corners(trails, grid.size(), corners)};
}

std::size_t count_agents(const BoxGrid& agents, Layers layers) {
    std::size_t count = 0;
    for (const GridShape& shape : agents.shapes()) {
        count += (shape.layers & layers) != 0 ? shape.count : 0;
    }
    return count;
}

} // namespace

TargetGrids::Copy::Copy(const Lattice& lattice)
    : tile_(lattice.x.tile()), classes_{SpeedClass(coarse(lattice)), SpeedClass(coarse(lattice)),
                                        SpeedClass(coarse(lattice))} {}

SCREE_FLATTEN void TargetGrids::Copy::copy_bodies(const CollisionWorld& world, Layers layers) {
    BoxGrid& grid = classes_.front().grid;
    GridFiller filler(grid, false);
    for (const BoxIndex* const index : {&world.actors(), &world.sensors()}) {
        index->copy_into(filler, layers);
    }
    filler.finish();
    std::copy_n(grid.column(BoxGrid::x), grid.size(), grid.column(start_x));
    std::copy_n(grid.column(BoxGrid::y), grid.size(), grid.column(start_y));
    if (world.paths().longest(layers) > 0) {
        world.paths().starts().look_up({grid.column(BoxGrid::id_low), grid.size()},
                                       grid.column(start_x), grid.column(start_y));
    }
}

// Whole columns are copied, and those on other layers become holes.
void TargetGrids::Copy::copy_agents(const BoxGrid& agents, Layers layers) {
    BoxGrid& grid = classes_.front().grid;
    const std::size_t first = grid.size();
    const auto first_shape = static_cast<std::int32_t>(grid.shapes().size());
    bool has_others = false;
    for (GridShape shape : agents.shapes()) {
        has_others = has_others || ((shape.layers & layers) == 0 && shape.count > 0);
        shape.count = (shape.layers & layers) != 0 ? shape.count : 0;
        shape.crowds_with = 0;
        grid.shapes().push_back(shape);
    }
    const auto copy = [&](std::size_t from, std::size_t to) {
        std::copy_n(agents.column(from), agents.size(), grid.column(to) + first);
    };
    for (const std::size_t column : {BoxGrid::x, BoxGrid::y, BoxGrid::id_low, BoxGrid::id_high}) {
        copy(column, column);
    }
    copy(AgentStore::previous_x, start_x);
    copy(AgentStore::previous_y, start_y);
    std::ranges::transform(std::span(agents.column(BoxGrid::shape), agents.size()),
                           grid.column(BoxGrid::shape) + first,
                           [=](std::int32_t word) { return (word & shape_bits) + first_shape; });
    grid.resize(first + agents.size());
    for (std::size_t index = first; has_others && index < grid.size(); ++index) {
        if (grid.shape_of(index).count == 0) {
            make_hole(grid, index);
        }
    }
}

void TargetGrids::Copy::make_hole(BoxGrid& grid, std::size_t index) {
    for (const std::size_t column : {std::size_t{BoxGrid::x}, std::size_t{start_x}}) {
        grid.column(column)[index] = grid.column(column + 1)[index] = hole_x;
    }
}

void TargetGrids::Copy::take_fast() {
    BoxGrid& grid = classes_.front().grid;
    const TargetGrid all{&grid, grid.column(start_x), grid.column(start_y), nullptr, 0};
    const std::int32_t* const xs = grid.column(BoxGrid::x);
    const std::int32_t* const ys = grid.column(BoxGrid::y);
    for (std::uint32_t index = 0; index < grid.size(); ++index) {
        if (std::max(std::abs(xs[index] - all.start_x[index]),
                     std::abs(ys[index] - all.start_y[index])) > tile_ / 2) {
            fast_.push_back(all[index]);
            --grid.shapes()[grid.shape_index(index)].count;
            make_hole(grid, index);
        }
    }
}

void TargetGrids::Copy::fill_faster(BoxGrid& grid, std::int64_t above, std::int64_t up_to) {
    grid.reserve(fast_.size());
    GridFiller filler(grid, false);
    for (const auto& [start, motion, id] : fast_) {
        if (const std::int64_t length = longer_part(motion); above < length && length <= up_to) {
            const std::size_t index = filler.add(start.moved(motion), id);
            grid.column(start_x)[index] = start.x0;
            grid.column(start_y)[index] = start.y0;
        }
    }
    filler.finish();
}

void TargetGrids::Copy::update(const CollisionWorld& world, const Stamp& stamp,
                               std::int32_t longest, ThreadPool& pool) {
    if (stamp == stamp_) {
        return;
    }
    stamp_ = {}; // In case an allocation fails.
    classes_.front().grid.reserve(world.actors().count(stamp.layers) +
                                  world.sensors().count(stamp.layers) +
                                  (stamp.has_agents ? world.agents().size() : 0) + 1);
    copy_bodies(world, stamp.layers);
    if (stamp.has_agents) {
        copy_agents(world.agents().grid(), stamp.layers);
    }
    fast_.clear();
    if (longest > tile_ / 2) {
        take_fast();
    }
    fill_faster(classes_[1].grid, 0, 4 * std::int64_t{tile_});
    fill_faster(classes_[2].grid, 4 * std::int64_t{tile_}, 2 * std::int64_t{max_coordinate});
    if (stamp.has_marks) {
        marks_.clear(world.lattice());
    }
    for (auto& [grid, sorted] : classes_) {
        grid.sort(corners, world.kernels(), pool);
        sorted = packed(world.kernels(), grid, start_x, grid.column(corners));
        if (stamp.has_marks) {
            marks_.add(world, sorted);
        }
    }
    stamp_ = stamp;
}

void TargetGrids::Copy::add_to(Targets& targets) const {
    targets.set_marks(stamp_.has_marks ? marks_.origin() : nullptr);
    for (const auto& [grid, sorted] : classes_) {
        if (grid.size() > 0) {
            targets.add(sorted);
        }
    }
}

void TargetGrids::begin_step(const ItemStore& store) {
    ++step_;
    // The step has just sorted them, so there are no strays.
    if ((world_->agents().layers() & store.kinds().hit_layers()) != 0 && store.count() > 0) {
        const BoxGrid& grid = world_->agents().grid();
        grow_to_hold(agent_corners_, grid.size() + widest_lanes);
        agents_ = packed(world_->kernels(), grid, AgentStore::previous_x, agent_corners_.data());
    }
}

Layers TargetGrids::used_layers() const {
    return static_cast<Layers>(world_->agents().layers() | world_->actors().layers() |
                               world_->sensors().layers());
}

Targets TargetGrids::in_place(Layers hits) const {
    Targets targets(*world_, hits);
    if ((world_->agents().layers() & hits) != 0) {
        targets.add(agents_);
    }
    if (((world_->actors().layers() | world_->sensors().layers()) & hits) != 0) {
        targets.add_plain_bodies();
    }
    return targets;
}

void TargetGrids::prepare(const ItemStore& store, ThreadPool& pool) {
    demands_.clear();
    for (const std::uint32_t index : store.flying().kinds()) {
        const Kind& kind = store.kinds()[static_cast<KindIndex>(index)];
        const auto count = static_cast<double>(store.flying().count(static_cast<KindIndex>(index)));
        demands_.push_back({kind.def.hits & used_layers(), count, kind.homes() ? count : 0,
                            in_place(kind.def.hits)});
    }
    std::ranges::sort(demands_, {}, &Demand::layers);
    std::size_t kept = 0;
    for (const Demand& demand : demands_) {
        if (kept > 0 && demands_[kept - 1].layers == demand.layers) {
            demands_[kept - 1].shots += demand.shots;
            demands_[kept - 1].homing += demand.homing;
        } else {
            demands_[kept++] = demand;
        }
    }
    demands_.erase(demands_.begin() + static_cast<std::ptrdiff_t>(kept), demands_.end());

    std::size_t used = 0;
    for (auto& [layers, shots, homing, targets] : demands_) {
        // A shot that searches in place takes as long as copying so many bodies, or one for each
        // tile that the longest move adds to its search.
        const auto is_repaid = [&, all = shots, homers = homing](std::size_t bodies, double each,
                                                                 std::int32_t reach) {
            const double tiles = 2.0 * reach / world_->lattice().x.tile();
            return all * std::max(each, tiles * tiles) + 32 * homers >= static_cast<double>(bodies);
        };
        const std::size_t plain = world_->actors().count(layers) + world_->sensors().count(layers);
        const std::int32_t longest = world_->paths().longest(layers);
        if (targets.empty() || !is_repaid(plain, 32, longest)) {
            continue;
        }
        const std::size_t agents = count_agents(world_->agents().grid(), layers);
        const bool has_agents = agents > 0 && is_repaid(agents, 1, agents_.reach);
        if (plain == 0 && !has_agents) {
            continue;
        }
        if (used == copies_.size()) {
            copies_.push_back(std::make_unique<Copy>(world_->lattice()));
        }
        const bool has_marks = (has_agents || agents == 0) && shots >= 2048 &&
                               shots >= 2 * static_cast<double>(plain + agents);
        Copy& copy = *copies_[used++];
        copy.update(*world_,
                    {layers, has_agents, has_marks, world_->actors().version(),
                     world_->sensors().version(), has_agents || longest > 0 ? step_ : 0},
                    std::max(longest, has_agents ? agents_.reach : 0), pool);
        targets = {*world_, layers};
        copy.add_to(targets);
        if (agents > 0 && !has_agents) {
            targets.add(agents_);
        }
    }
}

const Targets& TargetGrids::prepared(Layers hits) const {
    return std::ranges::lower_bound(demands_, hits & used_layers(), {}, &Demand::layers)->targets;
}

} // namespace scree::detail
