// Many actors' moves. The `sweep_actors` kernel solves a batch of them against the tiles, which no
// move changes. They are then committed in order, each only if no body has a say in it by then.
// The rest are made one by one, in their turn.

#include "bodies/move/actor_batch.hpp"

#include "base/hints.hpp"
#include "bodies/move/actor_move.hpp"
#include "bodies/move/slide_rules.hpp"
#include "bodies/placement.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>

namespace scree::detail {
namespace {

static_assert(footing_up == static_cast<int>(Footing::up) &&
              footing_none == static_cast<int>(Footing::none));

/// Their bodies and results still fit the caches when they are committed.
constexpr std::size_t most_solved_ahead = 256 * actor_lanes;
constexpr std::size_t batches_in_range = 8;

class ActorBatch {
public:
    ActorBatch(BodyStore& store, const MoveList& moves, MoveScratch& scratch, const ActorJob& job,
               SolvedBatch& batch)
        : lanes_(batch.lanes), batch_(&batch), store_(&store), moves_(&moves), scratch_(&scratch),
          job_(job) {}

    /// Gathers the batch that starts at `first`, and solves it. It only reads the world.
    void solve(std::size_t first) {
        const std::size_t count = batch_->count = gather(first);
        if (is_for_kernel()) {
            fill_lanes(first, count);
            store_->world().kernels().sweep_actors(job_, lanes_, count);
            if (!moves_->places.empty()) {
                report(first, count);
            }
        }
    }

    /// Then makes its moves, and returns how many.
    std::size_t make(std::size_t first) {
        if (is_for_kernel()) {
            commit(first, batch_->count);
        } else {
            for (std::size_t index = first; index < first + batch_->count; ++index) {
                move_alone(index);
            }
        }
        return batch_->count;
    }

private:
    /// Fewer do not repay the cost of one vector.
    static constexpr std::size_t least_batch = 4;

    [[nodiscard]] bool is_for_kernel() const {
        return batch_->count >= least_batch && moves_->options.method == Method::sweep;
    }

    std::size_t gather(std::size_t first) {
        const Body* const slots = store_->slots().data();

        std::size_t count = 0;
        for (const BodyId id :
             moves_->ids.subspan(first, std::min(actor_lanes, moves_->ids.size() - first))) {
            const Body& body = slots[slot_of(id.bits())];
            if (body.type() != BodyType::actor) {
                break;
            }

            lanes_.footings[count] = body.footing_bits;
            lanes_.layers[count] = body.layers;
            std::memcpy(lanes_.boxes[count++], &body.rect, sizeof(Rect));
        }
        return count;
    }

    void fill_lanes(std::size_t first, std::size_t count) {
        const std::size_t spare = (widest_lanes - count % widest_lanes) % widest_lanes;
        std::memcpy(lanes_.motions, &moves_->motions[first], count * sizeof(Vec2));
        std::memset(lanes_.motions + count, 0, spare * sizeof(Vec2));
        std::memset(lanes_.boxes + count, 0, spare * sizeof(Rect));
        std::memset(lanes_.footings + count, 0, spare);
        std::fill_n(lanes_.layers + count, spare, 0);
    }

    /// Writes the places as the kernel solved them, whose outcomes are laid out as their flags.
    void report(std::size_t first, std::size_t count) const {
        static_assert(sizeof(BodyPlace) == 12 && offsetof(BodyPlace, on_floor) == 8);
        auto* bytes = reinterpret_cast<std::byte*>(&moves_->places[first]);
        SCREE_UNROLL
        for (std::size_t lane = 0; lane < count; ++lane, bytes += sizeof(BodyPlace)) {
            std::memcpy(bytes, lanes_.positions[lane], sizeof(Vec2));
            std::memcpy(bytes + sizeof(Vec2), &lanes_.outcomes[lane], sizeof(std::int32_t));
        }
    }

    /// Commits the solved moves that still hold, and makes the others.
    SCREE_NOINLINE void commit(std::size_t first, std::size_t count) {
        BodyStore& store = *store_;
        const BodyId* const ids = &moves_->ids[first];
        const MoveOptions options = moves_->options;
        const std::int64_t snap = assist_reach(store.lattice().y, options.floor_snap);
        // As `may_meet_body`, with its loads out of the loop.
        const auto blockers = static_cast<Layers>(store.world().blocking_layers());
        const auto sensed_layers = static_cast<Layers>(store.crossings().sensors().layers());
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Body& actor = store[ids[lane].bits()];
            const Layers others = actor.collides_with | options.pushes;
            const auto area = [&] {
                return area_of_move(
                    actor, store.lattice().to_motion(moves_->motions[first + lane]).offset, snap);
            };
            if (!is_solved(lane, actor) || has_body_ties(actor, options) ||
                (((others & blockers) | (actor.layers & sensed_layers)) != 0 &&
                 meets_body(store, actor, area(), others))) [[unlikely]] {
                move_alone(first + lane);
                continue;
            }
            store.move_actor(actor, end_of(lane));
            if (!actor.exact_size && !moves_->places.empty()) [[unlikely]] {
                moves_->places[first + lane].position = inexact_position(store.lattice(), actor);
            }
        }
    }

    /// One that is listed twice may have moved since it was gathered.
    [[nodiscard]] bool is_solved(std::size_t lane, const Body& actor) const {
        return lanes_.outcomes[lane] != unsolved_outcome &&
               std::memcmp(&actor.rect, lanes_.boxes[lane], sizeof(Point)) == 0;
    }

    [[nodiscard]] Rect end_of(std::size_t lane) const {
        return std::bit_cast<Rect>(lanes_.ends[lane]);
    }

    SCREE_NOINLINE void move_alone(std::size_t index) {
        MoveResult moved;
        move_actor(*store_, (*store_)[moves_->ids[index].bits()], moves_->motions[index],
                   moves_->options, *scratch_, MoveReport::place, moved);
        moves_->report(index, moved);
    }

    ActorLanes& lanes_;
    SolvedBatch* batch_;
    BodyStore* store_;
    const MoveList* moves_;
    MoveScratch* scratch_;
    const ActorJob& job_;
};

} // namespace

ActorJob actor_job(const TileLayer& tiles, const MoveOptions& options) {
    const auto job_of = [](const Axis& axis) {
        return AxisJob{axis.subpixels_per_unit(), axis.subpixel(), axis.origin()};
    };
    const Lattice& lattice = tiles.lattice();
    const std::span<const Layers> walls = tiles.materials().walls();
    ActorJob job{.grid = tiles.grid_job(),
                 .walls = {},
                 .wall_count = walls.size(),
                 .x = job_of(lattice.x),
                 .y = job_of(lattice.y),
                 .stops = options.response == Response::stop,
                 .steps = options.step_up > 0,
                 .nudges = options.corner_nudge > 0,
                 .snaps_a_tile = snaps_a_tile(lattice, options)};
    for (std::size_t index = 0; index < walls.size(); ++index) {
        job.walls[index] = {tiles.wall_plane(index).origin(), walls[index]};
    }
    if (tiles.are_all_shaped_in_planes()) {
        job.grid.avoided[0] = nullptr;
    }
    return job;
}

std::size_t move_actors(BodyStore& store, const MoveList& moves, std::size_t first,
                        MoveScratch& scratch, ThreadPool& pool) {
    const ActorJob job = actor_job(store.world().tiles(), moves.options);
    SolvedBatch one;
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
                ActorBatch(store, moves, scratch, job, batches[index])
                    .solve(first + index * actor_lanes);
            }
        });
        for (SolvedBatch& batch : batches) {
            const std::size_t count = ActorBatch(store, moves, scratch, job, batch).make(first);
            first += count;
            if (count < actor_lanes) {
                return first;
            }
        }
    }
    return first;
}

} // namespace scree::detail
