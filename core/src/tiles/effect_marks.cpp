#include "tiles/effect_marks.hpp"

namespace scree::detail {

void EffectMarks::allocate(const Rect& map_cells) {
    if (!bitmap_.is_allocated()) {
        bitmap_ = OccupancyBitmap(map_cells);
    }
}

void EffectMarks::update(const Source& source, const Rect& changed) {
    if (!bitmap_.is_allocated() || changed.is_empty()) {
        return;
    }
    // A cell's mark depends on its neighbours, and a mark that is set again spreads to its own.
    bitmap_.assign(changed.grown(1, 1), false);
    const Lattice& lattice = source.lattice;
    const Rect cells = changed.grown(2, 2).clipped(lattice.map_cells.grown(1, 1));
    source.grid.for_each_run(lattice.map_cells_of(cells), [&](CellRect run, Tile tile) {
        if (const MaterialRole role = source.materials.role(tile.tag());
            role.destroys || (role.is_surface && !tile.is_empty())) {
            // From beside it, only a hazard or the foot of a slope acts on what merely touches it.
            const bool acts_sideways = role.destroys || tile.shape() != Tile::Shape::solid;
            bitmap_.assign(lattice.cells_of(run).grown(acts_sideways ? 1 : 0, 1), true);
        }
    });
}

void EffectMarks::scroll(const Source& source, Point by) {
    if (!bitmap_.is_allocated()) {
        return;
    }
    bitmap_.scroll(by);
    const Rect& map = source.lattice.map_cells;
    // Only marks between tiles that have stayed are still right.
    const Rect kept = map.clipped(map.moved({by.x, by.y})).grown(-1, -1);
    for (const Rect& side : bitmap_.cells().sides_around(kept)) {
        update(source, side);
    }
}

} // namespace scree::detail
