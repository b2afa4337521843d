// The agents' part of a step. Each substep sorts them if it must, and then moves them a batch at a
// time, into other columns than those which the batches read.

#include "agents/agent_batch.hpp"
#include "agents/agents.hpp"
#include "base/reserve.hpp"
#include "bodies/move/move_lanes.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

/// Agents that a thread takes at once.
constexpr std::size_t agent_range = 8 * actor_lanes;

Area area_of(const Rect& rect) {
    return {rect.x0, rect.y0, rect.x1, rect.y1};
}

/// A crowd settles only in short substeps, and one that follows a field must not skip its cells.
int agent_substeps(double seconds, double fastest, const Lattice& lattice) {
    constexpr double least_a_second = 25;
    constexpr double most_a_second = 480;
    const double rate =
        std::clamp(fastest / (0.9 * lattice.shorter_tile_side()), least_a_second, most_a_second);
    return static_cast<int>(std::ceil(seconds * rate));
}

} // namespace

void Agents::substep(float seconds, Vec2 gravity, bool is_first, bool is_last, ThreadPool& pool) {
    BoxGrid& grid = store_->grid();
    const AgentStore::Column next = is_first ? AgentStore::previous_x : AgentStore::next_x;
    const bool has_crowd = grid.has_crowd();
    if (has_crowd || store_->is_edited()) {
        store_->sort(next, pool, true);
    }
    std::int32_t* const courses = paths_.has_fields() ? grid.spare_column() : nullptr;
    if (courses != nullptr) {
        pool.for_ranges(grid.size(), agent_range, [&](TaskRange range) {
            paths_.find_courses(range.first, range.end, courses);
        });
    }
    crowd_.prepare(grid, *world_, courses);

    const Lattice& lattice = world_->lattice();
    const MaterialForces forces(*world_, kinds_, gravity, seconds);
    AgentSubstep shared{store_,
                        bodies_,
                        &kinds_,
                        &paths_,
                        &crowd_,
                        &stand_ins_,
                        &forces,
                        {crowd_.job(), kinds_.traits(), kinds_.size(), grid.boxes().only_shape,
                         1 / crowd_.job().subpixel_x, 1 / crowd_.job().subpixel_y, 1 / seconds,
                         seconds, gravity.x, gravity.y, lattice.x.tile(), lattice.y.tile(),
                         area_of(lattice.map), area_of(lattice.world), has_crowd, forces.act()},
                        actor_job(*bodies_, {}),
                        next,
                        0,
                        0};
    shared.sweep.reads_boxes = false;
    shared.sweep.wants_positions = false;
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
        if (grid.shapes()[kind].count > 0) {
            shared.collides_with |= kinds_[kind].def.collides_with;
            shared.flags |= kinds_.traits()[kind].flags;
        }
    }
    for (Worker& worker : workers_) {
        worker.furthest = 0;
    }
    pool.for_ranges(grid.size(), agent_range, [&](TaskRange range) {
        Worker& worker = workers_[range.thread];
        for (std::size_t first = range.first; first < range.end; first += actor_lanes) {
            worker.furthest =
                std::max(worker.furthest,
                         move_agents(shared, first, std::min(actor_lanes, range.end - first),
                                     worker.scratch));
        }
    });
    grid.swap_columns(BoxGrid::x, next);
    grid.swap_columns(BoxGrid::y, next + std::size_t{1});

    // As a float, a very long way may have been rounded down.
    const float longest = std::ranges::max(workers_, {}, &Worker::furthest).furthest;
    const std::int32_t furthest = saturate(std::llrint(to_double(longest) * (1 + 0x1p-22)));
    grid.loosen(furthest);
    bodies_->crossings().note_agents(*store_, next, furthest, is_last);
    if (is_last && grid.is_loose()) {
        store_->sort(AgentStore::next_x, pool);
    }
}

void Agents::step(float seconds, Vec2 gravity, ThreadPool& pool) {
    BoxGrid& grid = store_->grid();
    int substeps = 0;
    // In less time than this nothing moves by a subpixel, and its inverse is past a float.
    if (store_->size() > 0 && seconds > 1e-20F) {
        paths_.update(goals_, kinds_, pool);
        substeps =
            agent_substeps(to_double(seconds), to_double(paths_.fastest()), world_->lattice());
        grow_to_hold(workers_, pool.size() - 1);
        for (Worker& worker : workers_) {
            worker.scratch.reserve(bodies_->slots().size());
        }
    } else {
        if (store_->is_edited()) {
            store_->sort(AgentStore::previous_x, pool); // For the shots.
        }
        std::copy_n(grid.column(BoxGrid::x), grid.size(), grid.column(AgentStore::previous_x));
        std::copy_n(grid.column(BoxGrid::y), grid.size(), grid.column(AgentStore::previous_y));
    }
    while (substeps > 1 && grid.column_count() <= AgentStore::next_y) {
        grid.add_column();
    }
    for (int done = 0; done < substeps; ++done) {
        substep(seconds / static_cast<float>(substeps), gravity, done == 0, done + 1 == substeps,
                pool);
    }
    stand_ins_.end_step(crushes_);
}

} // namespace scree::detail
