// There are three ways to solve a move, which give the same bits. The cheapest that applies is
// taken: a short move, any sliding move among full tiles, and the general one.

#include "bodies/move/actor_move.hpp"

#include "base/hints.hpp"
#include "bodies/move/full_tile_move.hpp"
#include "bodies/move/general_move.hpp"
#include "bodies/move/short_move.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace scree::detail {
namespace {

/// A move's bounds, and one subpixel more for what it may end up touching.
Rect reach_of(const Rect& box, Point motion) {
    return {box.x0 + std::min(motion.x, 0) - 1, box.y0 + std::min(motion.y, 0) - 1,
            box.x1 + std::max(motion.x, 0) + 1, box.y1 + std::max(motion.y, 0) + 1};
}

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

SCREE_NOINLINE SCREE_FLATTEN bool meets_body(const BodyStore& store, const Body& actor,
                                             Point motion) {
    const CollisionWorld& world = store.world();
    const Rect area = reach_of(actor.rect, motion);
    prefetch_neighbours_after(store, actor);
    return world.actors().any(area, actor.collides_with, actor.id) ||
           world.solids().any(area, actor.collides_with, actor.id) ||
           world.one_ways().any(area, actor.collides_with, actor.id);
}

SCREE_NOINLINE SCREE_FLATTEN Rect solve_long_move(const BodyStore& store, const Body& actor,
                                                  Point motion, const MoveOptions& options,
                                                  std::vector<Obstacle>& nearby,
                                                  MoveResult& result) {
    const Offset offset{motion.x, motion.y};
    if (Rect box = actor.rect; FullTileMove(store.world(), options, result).solve(box, offset)) {
        return box;
    }
    return solve_general_move(store, actor, {offset, 1}, options, nearby, result);
}

} // namespace

Rect solve_move(const BodyStore& store, const Body& actor, RoundedMotion motion,
                const MoveOptions& options, std::vector<Obstacle>& nearby, MoveResult& result) {
    const CollisionWorld& world = store.world();
    const Point by{static_cast<std::int32_t>(motion.offset.x),
                   static_cast<std::int32_t>(motion.offset.y)};
    // As good as the greater of the two, against a power of two.
    const std::int64_t length = std::abs(motion.offset.x) | std::abs(motion.offset.y);
    prefetch_tiles_after(store, actor);
    if (options.method != Method::sweep || options.response != Response::slide ||
        length >= FullTileSearch::longest ||
        (CollisionView(world, actor.filter()).may_see_bodies() && meets_body(store, actor, by)))
        [[unlikely]] {
        return solve_general_move(store, actor, {motion.offset, motion.share}, options, nearby,
                                  result);
    }
    constexpr std::int64_t window_span = 1 << 18; // A longer move seldom fits a window.
    if (Rect box = actor.rect;
        length < window_span && solve_short_move(world.tiles(), box, by, reach_of(box, by),
                                                 options.floor_snap > 0, result)) [[likely]] {
        return box;
    }
    return solve_long_move(store, actor, by, options, nearby, result);
}

} // namespace scree::detail
