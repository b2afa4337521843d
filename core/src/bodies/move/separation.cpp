#include "bodies/move/separation.hpp"

#include "bodies/move/move_lanes.hpp"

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
Vec2 turn_at_wall(const Body& actor, const Separation::Shove& push, float max_push, bool has_moved,
                  const BodyPlace& end) {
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
    PushBatch(BodyStore& store, Layers crowd, float max_push, Shove* late)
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
    Shove* flush() {
        while (count_ > 0) {
            sweep();
        }
        return late_;
    }

private:
    void append(const Shove& push) {
        ids_[count_] = BodyId::from_bits(push.id);
        pushes_[count_] = push.motion;
        contacts_[count_++] = push.contacts;
    }

    /// Leaves the second moves in the batch.
    SCREE_NOINLINE void sweep() {
        BodyStore& store = *store_;
        lanes_.gather(store, std::span(ids_).first(std::exchange(count_, 0)),
                      [](const Body& actor) { return actor.ignores_one_way; });
        lanes_.set_motions(pushes_.data());
        lanes_.sweep_tiles(store, job_);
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
    Shove* late_;
    ActorJob job_;
};

void Separation::push_range(BodyStore& store, Layers layers, float max_push, TaskRange range) {
    PushBatch batch(store, layers, max_push, &late_[range.first]);
    PushSums sums;
    Pushes pushes;
    for (std::size_t first = range.first; first < range.end; first += push_lanes) {
        const std::size_t count = std::min(push_lanes, range.end - first);
        crowd_.sum_pushes(first, count, sums);
        const std::size_t pushed =
            store.world().kernels().cut_pushes(crowd_.job(), max_push, sums, count, pushes);
        for (const std::uint8_t lane : std::span(pushes.pushed.lanes, pushed)) {
            batch.add(grid_.id_of(first + lane), {pushes.x[lane], pushes.y[lane]},
                      static_cast<float>(sums.contacts[lane]) / unit_weight);
        }
    }
    late_counts_[range.first / crowd_range] =
        static_cast<std::size_t>(batch.flush() - &late_[range.first]);
}

void Separation::make_late(BodyStore& store, const Shove& push, Layers layers, float max_push,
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
    store.world().actors().copy_into(grid_, layers, true);
    const std::size_t count = grid_.size();
    if (count == 0) {
        return;
    }
    grid_.sort(BoxGrid::first_added, store.world().kernels(), pool, true);
    crowd_.prepare(grid_, store.world());
    store.crossings().reserve(count);
    grow_to_hold(late_, count - 1);
    late_counts_.assign((count + crowd_range - 1) / crowd_range, 0);

    pool.for_ranges(count, crowd_range,
                    [&](TaskRange range) { push_range(store, layers, max_push, range); });
    store.index_moves(layers);

    for (std::size_t range = 0; range < late_counts_.size(); ++range) {
        for (const Shove& push : std::span(&late_[range * crowd_range], late_counts_[range])) {
            make_late(store, push, layers, max_push, scratch);
        }
    }
}

} // namespace scree::detail
