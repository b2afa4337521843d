#include "bodies/move/separation.hpp"

#include "bodies/move/move_lanes.hpp"
#include "bodies/move/piles.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "kernels/pair_push.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace scree::detail {
namespace {

constexpr float most_contacts_at_ease = 5;

/// The second move, if any, of a pushed actor with no footing. Those who are level along a wall
/// push each other only along it, and would stay flat on it for ever. So one that is hemmed in
/// there, with pushes that nearly cancel, steps away from the wall, and one that is pushed square
/// into a wall steps aside.
Vec2 turn_at_wall(const Body& actor, const Separation::CrowdPush& push, float max_push,
                  bool has_moved, const BodyPlace& end) {
    const auto sign = [](bool before, bool after) {
        return (before ? 1.0F : 0.0F) - (after ? 1.0F : 0.0F);
    };
    if (actor.footing() != Footing::none || push.contacts == 0) {
        return {};
    }
    const Vec2 away{sign(end.on_left_wall, end.on_right_wall), sign(end.on_ceiling, end.on_floor)};
    if (push.contacts > most_contacts_at_ease && away != Vec2{}) {
        const float step = std::min({actor.size.x / 6, actor.size.y / 6, max_push});
        if (push.motion.length() < 0.3F * step) {
            return away.with_length(step);
        }
    }
    if (has_moved || (push.motion.x != 0 && push.motion.y != 0)) {
        return {};
    }
    const Vec2 aside{-push.motion.y, push.motion.x};
    return aside.dot(away) < 0 ? -aside : aside;
}

/// Boxes that a thread takes at once.
constexpr std::size_t crowd_range = 8 * push_lanes;

} // namespace

/// Gathers the pushes of one range, and sweeps and makes them a batch at a time.
class Separation::PushBatch {
public:
    PushBatch(BodyStore& store, Layers crowd, float max_push, CrowdPush* late)
        : crowd_(crowd), max_push_(max_push), store_(&store), late_(late),
          job_(actor_job(store, {})) {
        job_.wants_positions = false;
    }

    void add(std::uint64_t id, Vec2 push, float contacts) {
        append({id, push, contacts});
        if (count_ == actor_lanes) {
            flush();
        }
    }

    /// Returns the end of the late pushes.
    CrowdPush* flush() {
        while (count_ > 0) {
            sweep();
        }
        return late_;
    }

private:
    void append(const CrowdPush& push) {
        ids_[count_] = BodyId::from_bits(push.id);
        pushes_[count_] = push.motion;
        contacts_[count_++] = push.contacts;
    }

    /// Leaves the second moves in the batch.
    SCREE_NOINLINE void sweep() {
        BodyStore& store = *store_;
        lanes_.gather(store, std::span(ids_).first(std::exchange(count_, 0)),
                      [](const Body& actor) { return actor.ignores_one_way; });
        lanes_.sweep_tiles(store, job_, pushes_.data());
        lanes_.sweep_bodies(store, job_, crowd_);
        for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
            const Body& actor = store[ids_[lane].bits()];
            if (!lanes_.is_solved(lane, actor) || actor.is_dropping || actor.is_off_carrier)
                [[unlikely]] {
                *late_++ = {actor.id, pushes_[lane], contacts_[lane]};
                continue;
            }
            store.move_unindexed(actor, actor.rect.moved(lanes_.made(lane)));
            const bool has_moved = !lanes_.made(lane).is_zero();
            if (!has_moved || contacts_[lane] > most_contacts_at_ease) {
                const Vec2 turn = turn_at_wall(actor, {actor.id, pushes_[lane], contacts_[lane]},
                                               max_push_, has_moved, lanes_.flags(lane));
                if (turn != Vec2{}) {
                    append({actor.id, turn, 0});
                }
            }
        }
    }

    MoveLanes lanes_;
    std::array<BodyId, actor_lanes> ids_;
    std::array<Vec2, actor_lanes> pushes_;
    std::array<float, actor_lanes> contacts_;
    std::size_t count_ = 0;
    Layers crowd_;
    float max_push_;
    BodyStore* store_;
    CrowdPush* late_;
    ActorJob job_;
};

// The larger box of each pair finds the smaller, and adds to both sums.
SCREE_FLATTEN void Separation::push_between_levels(float aspect) {
    using One = ScalarLanes;
    const std::span<const GridLevel> levels = crowd_.levels();
    const std::span<const GridBox> boxes = crowd_.boxes();
    const auto push = [&](const GridBox& box, const GridBox& other) {
        add_push<One>(between_levels_[static_cast<std::size_t>(&box - boxes.data())],
                      BoxLanes<One>::all(box), BoxLanes<One>::all(other), other.weight, aspect);
    };
    for (std::size_t index = 1; index < levels.size(); ++index) {
        for (const GridBox& large : boxes_of(levels[index])) {
            for (const GridLevel& smaller : levels.first(index)) {
                const auto push_both = [&](const GridBox& small) {
                    push(small, large);
                    push(large, small);
                    return true;
                };
                crowd_.visit(smaller, rect_of(large), push_both, large.weight == 0);
            }
        }
    }
}

void Separation::push_range(BodyStore& store, Layers layers, const RepelJob& job, TaskRange range) {
    PushBatch batch(store, layers, job.max_push, &late_[range.first]);
    PushSums sums{};
    Pushes pushes;
    for (const GridLevel& level : crowd_.levels()) {
        const std::size_t end = std::min<std::size_t>(range.end, level.starts[level.mask + 1]);
        for (std::size_t first = std::max<std::size_t>(range.first, level.starts[0]); first < end;
             first += push_lanes) {
            const std::size_t count = std::min(push_lanes, end - first);
            for (std::size_t lane = 0; !between_levels_.empty() && lane < count; ++lane) {
                const PushSum<ScalarLanes>& sum = between_levels_[first + lane];
                ScalarLanes::store(sums.x + lane, sum.x);
                ScalarLanes::store(sums.y + lane, sum.y);
                ScalarLanes::store(sums.contacts + lane, sum.contacts);
            }
            const std::size_t pushed = store.world().kernels().repel(
                job, level, static_cast<std::uint32_t>(first), count, sums, pushes);
            for (const std::uint8_t lane : std::span(pushes.pushed.lanes, pushed)) {
                batch.add(level.boxes[first + lane].id, {pushes.x[lane], pushes.y[lane]},
                          pushes.contacts[lane]);
            }
        }
    }
    late_counts_[range.first / crowd_range] =
        static_cast<std::size_t>(batch.flush() - &late_[range.first]);
}

void Separation::make_late(BodyStore& store, const CrowdPush& push, Layers layers, float max_push,
                           MoveScratch& scratch) {
    const Body& actor = store[push.id];
    const Rect start = actor.rect;
    const BodyPlace end =
        make_crowd_move(store, actor, store.lattice().to_motion(push.motion), layers, scratch);
    if (const Vec2 turn = turn_at_wall(actor, push, max_push, actor.rect != start, end);
        turn != Vec2{}) {
        make_crowd_move(store, actor, store.lattice().to_motion(turn), layers, scratch);
    }
}

void Separation::run(BodyStore& store, Layers layers, float max_push, MoveScratch& scratch,
                     ThreadPool& pool) {
    if (max_push == 0) {
        return;
    }
    store.world().actors().sort_into(crowd_, layers, BoxGrid::Cells::tight, pool);
    const std::size_t count = crowd_.boxes().size();
    if (count == 0) {
        return;
    }
    crowd_.for_each_crowded(sample_piles);
    store.crossings().reserve(count);
    grow_to_hold(late_, count - 1);
    late_counts_.assign((count + crowd_range - 1) / crowd_range, 0);
    reserve_for(between_levels_, crowd_.levels().size() > 1 ? count : 0);
    between_levels_.assign(crowd_.levels().size() > 1 ? count : 0, {});

    const Lattice& lattice = store.lattice();
    const auto subpixel_x = static_cast<float>(lattice.x.subpixel());
    const auto subpixel_y = static_cast<float>(lattice.y.subpixel());
    const float ratio = std::clamp(subpixel_y / subpixel_x, 0x1p-10F, 0x1p10F); // Lest it overflow.
    const RepelJob job{subpixel_x, subpixel_y, ratio * ratio, max_push};
    push_between_levels(job.aspect);
    pool.for_ranges(count, crowd_range,
                    [&](TaskRange range) { push_range(store, layers, job, range); });
    store.index_moves(layers);

    for (std::size_t range = 0; range < late_counts_.size(); ++range) {
        for (const CrowdPush& push : std::span(&late_[range * crowd_range], late_counts_[range])) {
            make_late(store, push, layers, max_push, scratch);
        }
    }
}

} // namespace scree::detail
