#include "tiles/effect_marks.hpp"

namespace scree::detail {

void EffectMarks::allocate(const Rect& map_cells, const Materials& materials) {
    const auto allocate_for = [&](Layers layers, OccupancyBitmap& bitmap) {
        if (layers != 0 && !bitmap.is_allocated()) {
            bitmap = OccupancyBitmap(map_cells);
        }
    };
    allocate_for(materials.contact_layers(), contacts_);
    allocate_for(materials.hazard_layers(), hazards_);
    allocate_for(materials.medium_layers(), media_);
}

void EffectMarks::update(const Source& source, const Rect& changed) {
    if (changed.is_empty() || !(contacts_.is_allocated() || media_.is_allocated())) {
        return;
    }
    // A cell's mark depends on its neighbours, and a mark that is set again spreads to its own.
    for (OccupancyBitmap* bitmap : {&contacts_, &hazards_, &media_}) {
        if (bitmap->is_allocated()) {
            bitmap->assign(changed.grown(1, 1), false);
        }
    }
    const Lattice& lattice = source.lattice;
    const Rect around = changed.grown(2, 2).clipped(lattice.map_cells.grown(1, 1));
    source.grid.for_each_run(lattice.map_cells_of(around), [&](CellRect run, Tile tile) {
        const MaterialRole role = source.materials.role(tile.tag());
        const Rect cells = lattice.cells_of(run);
        if (role.destroys || (role.is_surface && !tile.is_empty())) {
            // From beside it, only a hazard or the foot of a slope acts on what merely touches it.
            const bool acts_sideways = role.destroys || tile.shape() != Tile::Shape::solid;
            contacts_.assign(cells.grown(acts_sideways ? 1 : 0, 1), true);
        }
        if (role.destroys) {
            hazards_.assign(cells.grown(1, 1), true);
        }
        if (tile.tag() != 0 && (role.is_medium || source.materials.role(0).is_medium)) {
            media_.assign(cells, true);
        }
    });
}

void EffectMarks::scroll(const Source& source, Point by) {
    Rect cells{};
    for (OccupancyBitmap* bitmap : {&contacts_, &hazards_, &media_}) {
        if (bitmap->is_allocated()) {
            bitmap->scroll(by);
            cells = bitmap->cells();
        }
    }
    const Rect& map = source.lattice.map_cells;
    // Only marks between tiles that have stayed are still right.
    const Rect kept = map.clipped(map.moved({by.x, by.y})).grown(-1, -1);
    for (const Rect& side : cells.sides_around(kept)) {
        update(source, side);
    }
}

} // namespace scree::detail
