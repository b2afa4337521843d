// One actor's move. If no body is near, a filter settles it where no tile is but its floor, and
// among full tiles it is swept on the occupancy bitmap. The rest are general. All give the same
// bits.

#include "bodies/move/actor_move.hpp"

#include "base/hints.hpp"
#include "bodies/move/floor_move.hpp"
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
    const TileLayer& tiles = store.world().tiles();
    if (const std::span<const Body> slots = store.slots();
        tiles.has_shaped_tiles() && slots.data() + slots.size() - &actor > 2) {
        const Rect& next = (&actor)[2].rect;
        const Point cell = tiles.lattice().cell_at({next.x0, next.y1});
        tiles.shaped().prefetch_window(cell.x, cell.y);
        tiles.grid().prefetch_cell(tiles.lattice().map_cell(cell));
    }
}

SCREE_NOINLINE SCREE_FLATTEN bool is_near_body(const BodyStore& store, const Body& actor,
                                               Point motion, const MoveOptions& options) {
    const Rect path = actor.rect.joined(actor.rect.moved({motion.x, motion.y}));
    const std::int32_t climb = longest_climb(store.world(), motion.x);
    Rect area{path.x0 - 1, path.y0 - 1 - climb, path.x1 + 1, path.y1 + 1 + climb};
    if (const std::int64_t snap = assist_reach(store.lattice().y, options.floor_snap); snap > 0) {
        area = area.swept(towards(floor_side(actor.footing()), snap));
    }
    return has_body_ties(actor, options) || meets_body(store, actor, area, options);
}

SCREE_NOINLINE SCREE_FLATTEN std::optional<Rect> solve_among_shapes(const BodyStore& store,
                                                                    const Body& actor, Point motion,
                                                                    const MoveOptions& options,
                                                                    MoveResult& result) {
    prefetch_shapes_after(store, actor);
    ContactLog log(store.world().tiles(), actor.footing(), result);
    return solve_on_floor(store.world(), actor, motion, options, log);
}

SCREE_NOINLINE SCREE_FLATTEN std::optional<Rect>
sweep_among_full_tiles(const BodyStore& store, const Body& actor, Point motion,
                       const MoveOptions& options, MoveResult& result) {
    Rect box = actor.rect;
    FullTileMove move(store.world(), actor.footing(), options, result);
    return move.solve(box, {motion.x, motion.y}) ? std::optional(box) : std::nullopt;
}

/// Where the move ends, unless it must be solved in the general way. It changes nothing in the
/// world.
std::optional<Rect> solve_among_tiles(const BodyStore& store, const Body& actor, Vec2 motion,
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
    if (may_meet_body(store, actor, options) && is_near_body(store, actor, by, options))
        [[unlikely]] {
        return std::nullopt;
    }
    ContactLog::set_footing(result, actor.footing());
    constexpr double window_span = 0x1p18; // A longer move seldom fits a window.
    FullTileMove move(store.world(), actor.footing(), options, result);
    if (Rect box = actor.rect;
        length < window_span && lattice.with_axes([&](const auto& x, const auto& y) {
            prefetch_tiles_after(store, actor, x, y);
            return move.solve_unhindered(x, y, box, by);
        })) [[likely]] {
        return box;
    }
    return move.is_among_full_tiles() ? sweep_among_full_tiles(store, actor, by, options, result)
                                      : solve_among_shapes(store, actor, by, options, result);
}

} // namespace

SCREE_FLATTEN void move_actor(BodyStore& store, const Body& actor, Vec2 motion,
                              const MoveOptions& options, MoveScratch& scratch, MoveReport report,
                              MoveResult& result) {
    const Lattice& lattice = store.lattice();
    Point corner{}; // Kept apart, so as not to wait for what was just stored.
    if (const std::optional<Rect> end = solve_among_tiles(store, actor, motion, options, result))
        [[likely]] {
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
