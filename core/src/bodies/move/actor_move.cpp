// A move among full tiles alone is solved from the occupancy bitmap, and any other in the general
// way. Both give the same bits.

#include "bodies/move/actor_move.hpp"

#include "base/hints.hpp"
#include "bodies/move/full_tile_move.hpp"
#include "bodies/move/general_move.hpp"
#include "bodies/placement.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace scree::detail {
namespace {

// Games mostly move their actors in the order they made them, so these two fetch for those to come.
void prefetch_tiles_after(const BodyStore& store, const Body& actor) {
    if (const std::size_t next = slot_of(actor.id) + 2; next < store.slots().size()) {
        store.world().tiles().prefetch_around(store.slots()[next].rect.corner());
    }
}

void prefetch_neighbours_after(const BodyStore& store, const Body& actor) {
    // A crowd of this size has outgrown the L1 cache, and one four times as large the L2.
    constexpr std::size_t large_crowd = 4096;
    const BoxIndex& actors = store.world().actors();
    const std::span<const Body> slots = store.slots();
    const std::size_t slot = slot_of(actor.id);
    if (actors.size() > large_crowd && slot + 5 < slots.size()) {
        actors.prefetch_boxes(actor.id, slots[slot + 2].rect);
        if (actors.size() > 4 * large_crowd) {
            actors.prefetch_buckets(actor.id, slots[slot + 5].rect);
        }
    }
}

SCREE_NOINLINE SCREE_FLATTEN Rect solve_hindered_move(const BodyStore& store, const Body& actor,
                                                      Point motion, const MoveOptions& options,
                                                      std::vector<Obstacle>& nearby,
                                                      MoveResult& result) {
    const Offset offset{motion.x, motion.y};
    if (Rect box = actor.rect; FullTileMove(store.world(), options, result).solve(box, offset)) {
        return box;
    }
    return solve_general_move(store, actor, {offset, 1}, options, nearby, result);
}

/// Works out where the move ends, and changes nothing in the world.
Rect solve_move(const BodyStore& store, const Body& actor, RoundedMotion motion,
                const MoveOptions& options, std::vector<Obstacle>& nearby, MoveResult& result) {
    const CollisionWorld& world = store.world();
    const Point by{static_cast<std::int32_t>(motion.offset.x),
                   static_cast<std::int32_t>(motion.offset.y)};
    // As good as the greater of the two, against a power of two.
    const std::int64_t length = std::abs(motion.offset.x) | std::abs(motion.offset.y);
    prefetch_tiles_after(store, actor);
    if (options.method != Method::sweep || length >= FullTileSearch::longest ||
        ((actor.collides_with & world.blocking_layers()) != 0 &&
         meets_body(store, actor, actor.rect.joined(actor.rect.moved(motion.offset)), options)))
        [[unlikely]] {
        return solve_general_move(store, actor, {motion.offset, motion.share}, options, nearby,
                                  result);
    }
    constexpr std::int64_t window_span = 1 << 18; // A longer move seldom fits a window.
    if (Rect box = actor.rect;
        length < window_span && FullTileMove(world, options, result).solve_unhindered(box, by))
        [[likely]] {
        return box;
    }
    return solve_hindered_move(store, actor, by, options, nearby, result);
}

} // namespace

SCREE_NOINLINE SCREE_FLATTEN bool meets_body(const BodyStore& store, const Body& actor,
                                             const Rect& path, const MoveOptions& options) {
    const CollisionWorld& world = store.world();
    const Rect area{path.x0 - 1, path.y0 - 1, path.x1 + 1,
                    saturate(path.y1 + 1 + assist_reach(world.lattice().y, options.floor_snap))};
    prefetch_neighbours_after(store, actor);
    return world.actors().any(area, actor.collides_with, actor.id) ||
           world.solids().any(area, actor.collides_with, actor.id) ||
           world.one_ways().any(area, actor.collides_with, actor.id);
}

SCREE_FLATTEN void move_actor(BodyStore& store, const Body& actor, Vec2 motion,
                              const MoveOptions& options, std::vector<Obstacle>& nearby,
                              MoveResult& result) {
    const Lattice& lattice = store.lattice();
    commit_move(store, actor,
                solve_move(store, actor, lattice.to_motion(motion), options, nearby, result));
    result.box = box_of(lattice, actor);
    result.crushed = store.is_crushed(actor);
}

} // namespace scree::detail
