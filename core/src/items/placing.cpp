#include "items/placing.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"

namespace scree::detail {
namespace {

/// Whether nothing is within `margin` of a box, not even a grid line along one of its edges.
template <class CellAxis>
SCREE_INLINE bool is_in_the_open(const CollisionWorld& world, const Rect& box, std::int32_t margin,
                                 const CellAxis& x, const CellAxis& y) {
    const Rect near{box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
    if (!world.lattice().map.contains(near)) {
        return false;
    }
    const Rect cells{x.cell_of(near.x0), y.cell_of(near.y0), x.cell_of(near.x1) + 1,
                     y.cell_of(near.y1) + 1};
    return ((cells.x0 ^ x.cell_of(box.x0 + margin)) | (cells.y0 ^ y.cell_of(box.y0 + margin)) |
            ((cells.x1 - 1) ^ x.cell_of(box.x1 - margin)) |
            ((cells.y1 - 1) ^ y.cell_of(box.y1 - margin))) == 0 &&
           OccupancyBitmap::fits_window(cells) && world.tiles().filled().bits_in(cells) == 0;
}

SCREE_NOINLINE bool is_near_platform(const CollisionWorld& world, const Rect& area) {
    return world.solids().any(area, every_box, 0) || world.one_ways().any(area, every_box, 0);
}

SCREE_NOINLINE Point snapped(const CollisionWorld& world, const Kind& kind, Point center,
                             Vec2 given) {
    return kind.center_of(snap_to_surfaces(CollisionView(world, kind.filter()), kind.box_at(center),
                                           world.lattice().rounding_of({given, {}}))
                              .corner());
}

} // namespace

SCREE_FLATTEN void place_items(const CollisionWorld& world, const ItemStore& store,
                               std::span<const ItemDef> defs, Launch* launches) {
    const Lattice lattice = world.lattice(); // A copy cannot alias the stores.
    for (std::size_t at = 0; at < defs.size(); ++at) {
        const ItemDef& def = defs[at];
        launches[at] = {lattice.to_point(def.center), limited_velocity(def.velocity),
                        static_cast<KindIndex>(def.kind.bits()), def.user_data};
        const Point cell = lattice.cell_at(launches[at].center);
        world.tiles().filled().prefetch_window(cell.x, cell.y);
    }

    // More than `snap_to_surfaces` looks at, anywhere on the map.
    const Vec2 corner = lattice.to_world(lattice.map.corner());
    const Point rounding =
        lattice.rounding_of({corner, lattice.to_world({lattice.map.x1, lattice.map.y1}) - corner});
    const std::int32_t margin = 4 * (rounding.x + rounding.y);
    const bool has_platforms = world.solids().size() + world.one_ways().size() > 0;
    lattice.with_axes([&](const auto& x, const auto& y) {
        for (std::size_t at = 0; at < defs.size(); ++at) {
            Launch& launch = launches[at];
            const Kind& kind = store.kinds()[launch.kind];
            if (const Rect box = kind.box_at(launch.center);
                !is_in_the_open(world, box, margin, x, y) ||
                (has_platforms && is_near_platform(world, box.grown(margin, margin)))) {
                launch.center = snapped(world, kind, launch.center, defs[at].center);
            }
        }
    });
}

} // namespace scree::detail
