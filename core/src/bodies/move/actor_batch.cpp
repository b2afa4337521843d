// Many actors' moves. A batch of them is solved in lanes against the tiles, which no move changes,
// and then against the bodies near it. They are committed in order, and the moves that the lanes
// could not solve are made one by one, in their turn.

#include "bodies/move/actor_batch.hpp"

#include "base/hints.hpp"
#include "bodies/move/actor_move.hpp"
#include "bodies/placement.hpp"

#include <algorithm>
#include <cstddef>

namespace scree::detail {
namespace {

/// Their bodies and results still fit the caches when they are committed.
constexpr std::size_t most_solved_ahead = 128 * actor_lanes;
constexpr std::size_t batches_in_range = 4;

/// The moves of a list from `first` on, as far as one MoveLanes takes them.
class ActorBatch {
public:
    ActorBatch(BodyStore& store, const MoveList& moves, MoveScratch& scratch, const ActorJob& job,
               MoveLanes& lanes, std::size_t first)
        : store_(&store), moves_(&moves), scratch_(&scratch), job_(&job), lanes_(&lanes),
          first_(first) {}

    /// It only reads the world, and no move but its own actors' can spoil the results.
    void solve() {
        const bool ignores_one_way = moves_->options.ignore_one_way;
        lanes_->gather(
            *store_,
            moves_->ids.subspan(first_, std::min(actor_lanes, moves_->ids.size() - first_)),
            [ignores_one_way](const Body&) { return ignores_one_way; });
        if (is_for_kernel()) {
            lanes_->set_motions(&moves_->motions[first_]);
            lanes_->sweep_tiles(*store_, *job_, moves_->options.pushes);
        }
    }

    void make() {
        if (!is_for_kernel()) {
            for (std::size_t lane = 0; lane < lanes_->size(); ++lane) {
                move_alone(first_ + lane);
            }
            return;
        }
        // Where one move can change what the next meets, each must look for bodies in its turn.
        const bool interact = lanes_->block_each_other() ||
                              (moves_->options.pushes & store_->world().actors().layers()) != 0;
        if (!interact) {
            lanes_->sweep_bodies(*store_, *job_, 0);
        }
        if (!moves_->places.empty()) {
            lanes_->write_places(&moves_->places[first_]);
        }
        scratch_->counts.in_lanes += lanes_->size();
        commit(interact);
    }

private:
    /// Fewer do not repay the cost of one vector.
    static constexpr std::size_t least_batch = 4;

    [[nodiscard]] bool is_for_kernel() const {
        return lanes_->size() >= least_batch && moves_->options.method == Method::sweep;
    }

    /// Commits the solved moves that still hold, and makes the others.
    void commit(bool interact) {
        const MoveLanes& lanes = *lanes_;
        const MoveOptions& options = moves_->options;
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            if (!interact && !options.ignore_one_way) {
                lane = commit_usual(lane);
                if (lane == lanes.size()) {
                    return;
                }
            }
            const Body& actor = (*store_)[moves_->ids[first_ + lane].bits()];
            if (!lanes.is_solved(lane, actor) || has_body_ties(actor, options) ||
                (interact && meets_body(*store_, actor, lanes.area(lane), options))) {
                --scratch_->counts.in_lanes;
                move_alone(first_ + lane);
                continue;
            }
            store_->move_actor(actor, actor.rect.moved(lanes.made(lane)));
            if (!actor.exact_size && !moves_->places.empty()) {
                moves_->places[first_ + lane].position = inexact_position(store_->lattice(), actor);
            }
        }
    }

    /// Returns the first lane that needs more than a copy of its box.
    SCREE_NOINLINE std::size_t commit_usual(std::size_t first) {
        BodyStore& store = *store_;
        const MoveLanes& lanes = *lanes_;
        const Body* const slots = store.slots().data();
        const std::span<const BodyId> ids = moves_->ids.subspan(first_, lanes.size());
        std::size_t lane = first;
        for (; lane < ids.size(); ++lane) {
            const Body& actor = slots[slot_of(ids[lane].bits())];
            if (!lanes.is_solved(lane, actor) || has_body_ties(actor, {}) || !actor.exact_size)
                [[unlikely]] {
                break;
            }
            store.move_unindexed(actor, actor.rect.moved(lanes.made(lane)));
        }
        store.index_moves(ids.subspan(first, lane - first));
        return lane;
    }

    SCREE_NOINLINE void move_alone(std::size_t index) {
        MoveResult moved;
        move_actor(*store_, (*store_)[moves_->ids[index].bits()], moves_->motions[index],
                   moves_->options, *scratch_, MoveReport::place, moved);
        moves_->report(index, moved);
    }

    BodyStore* store_;
    const MoveList* moves_;
    MoveScratch* scratch_;
    const ActorJob* job_;
    MoveLanes* lanes_;
    std::size_t first_;
};

} // namespace

std::size_t move_actors(BodyStore& store, const MoveList& moves, std::size_t first,
                        MoveScratch& scratch, ThreadPool& pool) {
    ActorJob job = actor_job(store, moves.options);
    job.wants_positions = !moves.places.empty();
    MoveLanes one;
    for (const std::size_t start = first; first < moves.ids.size();) {
        // Threads solve several batches ahead. A platform in the list wastes those after it, so
        // their number grows with the moves that have been made.
        const std::size_t ahead =
            std::min({moves.ids.size() - first, 16 * (first - start), most_solved_ahead}) /
            actor_lanes;
        std::span batches(&one, 1);
        if (pool.cores() > 1 && ahead > 1) {
            grow_to_hold(scratch.batches, ahead - 1);
            batches = {scratch.batches.data(), ahead};
        }
        pool.for_ranges(batches.size(), batches_in_range, [&](TaskRange range) {
            for (std::size_t index = range.first; index < range.end; ++index) {
                ActorBatch(store, moves, scratch, job, batches[index], first + index * actor_lanes)
                    .solve();
            }
        });
        for (MoveLanes& batch : batches) {
            ActorBatch(store, moves, scratch, job, batch, first).make();
            first += batch.size();
            if (batch.size() < actor_lanes) {
                return first;
            }
        }
    }
    return first;
}

} // namespace scree::detail
