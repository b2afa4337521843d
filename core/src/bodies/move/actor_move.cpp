// A move among full tiles alone is solved from the occupancy bitmap, and any other in the general
// way. Both give the same bits.

#include "bodies/move/actor_move.hpp"

#include "base/hints.hpp"
#include "bodies/move/full_tile_move.hpp"
#include "bodies/move/general_move.hpp"
#include "bodies/placement.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace scree::detail {
namespace {

// Games mostly move their actors in the order they made them, so these two fetch for those to
// come.
template <class CellAxis>
void prefetch_tiles_after(const BodyStore& store, const Body& actor, const CellAxis& x,
                          const CellAxis& y) {
    if (const std::span<const Body> slots = store.slots();
        slots.data() + slots.size() - &actor > 3) {
        const Rect& next = (&actor)[3].rect;
        store.world().tiles().filled().prefetch_window(x.cell_of(next.x0), y.cell_of(next.y0));
    }
}

void prefetch_shapes_after(const BodyStore& store, const Body& actor) {
    if (const std::span<const Body> slots = store.slots();
        slots.data() + slots.size() - &actor > 1) {
        const Rect& next = (&actor)[1].rect;
        const Lattice& lattice = store.lattice();
        store.world().tiles().grid().prefetch_cell(
            lattice.map_cell(lattice.cell_at({next.x0, next.y1})));
    }
}

SCREE_NOINLINE SCREE_FLATTEN bool is_near_body(const BodyStore& store, const Body& actor,
                                               Offset motion, const MoveOptions& options) {
    const std::int64_t snap = assist_reach(store.lattice().y, options.floor_snap);
    return has_body_ties(actor, options) ||
           meets_body(store, actor, area_of_move(actor, motion, snap),
                      actor.collides_with | options.pushes);
}

bool is_among_shaped_tiles(const TileLayer& tiles, const Rect& box) {
    return tiles.has_shaped_tiles() && tiles.lattice().map.contains(box) &&
           !tiles.window_of(tiles.lattice().cells_of(box)).only_full;
}

/// For a sweep that is near no body.
SCREE_NOINLINE SCREE_FLATTEN bool solve_among_tiles(const BodyStore& store, const Body& actor,
                                                    Point motion, const MoveOptions& options,
                                                    Rect& box, MoveResult& result) {
    if (is_among_shaped_tiles(store.world().tiles(), box)) {
        prefetch_shapes_after(store, actor);
        return false;
    }
    return FullTileMove(store.world(), actor.footing(), options, result)
        .solve(box, {motion.x, motion.y});
}

/// Where the move ends, if only full tiles have a say in it. It changes nothing in the world.
std::optional<Rect> solve_among_full_tiles(const BodyStore& store, const Body& actor, Vec2 motion,
                                           const MoveOptions& options, MoveResult& result) {
    const Lattice& lattice = store.lattice();
    const double dx = to_double(motion.x) * lattice.x.subpixels_per_unit();
    const double dy = to_double(motion.y) * lattice.y.subpixels_per_unit();
    const double length = std::max(std::abs(dx), std::abs(dy));
    if (options.method != Method::sweep || length >= FullTileSearch::longest) [[unlikely]] {
        return std::nullopt;
    }
    const Point by{static_cast<std::int32_t>(std::llrint(dx)),
                   static_cast<std::int32_t>(std::llrint(dy))};
    if (may_meet_body(store, actor, options) && is_near_body(store, actor, {by.x, by.y}, options))
        [[unlikely]] {
        return std::nullopt;
    }
    ContactLog::set_footing(result, actor.footing());
    constexpr double window_span = 0x1p18; // A longer move seldom fits a window.
    if (Rect box = actor.rect;
        length < window_span && lattice.with_axes([&](const auto& x, const auto& y) {
            prefetch_tiles_after(store, actor, x, y);
            return FullTileMove(store.world(), actor.footing(), options, result)
                .solve_unhindered(x, y, box, by);
        })) [[likely]] {
        return box;
    }
    Rect box = actor.rect;
    return solve_among_tiles(store, actor, by, options, box, result) ? std::optional(box)
                                                                     : std::nullopt;
}

} // namespace

SCREE_FLATTEN void move_actor(BodyStore& store, const Body& actor, Vec2 motion,
                              const MoveOptions& options, MoveScratch& scratch, MoveReport report,
                              MoveResult& result) {
    const Lattice& lattice = store.lattice();
    Point corner{}; // Kept apart, so as not to wait for what was just stored.
    if (const std::optional<Rect> end =
            solve_among_full_tiles(store, actor, motion, options, result)) [[likely]] {
        store.move_actor(actor, *end);
        corner = end->corner();
    } else {
        make_general_move(store, actor, lattice.to_motion(motion), options, scratch, report,
                          result);
        corner = actor.rect.corner();
    }
    result.box = {actor.exact_size ? lattice.to_world(corner) : inexact_position(lattice, actor),
                  actor.size};
    result.crushed = store.crusher_of(actor) != 0;
}

} // namespace scree::detail
