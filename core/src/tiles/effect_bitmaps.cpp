#include "tiles/effect_bitmaps.hpp"

namespace scree::detail {
namespace {

/// No item's center passes from or to a full tile that stops everything, so that has no edges.
bool is_edge_between(const Materials& materials, Tile a, Tile b) {
    const auto is_closed = [&](Tile tile) {
        return tile.shape() == Tile::Shape::solid && !materials.role(tile.tag()).is_selective;
    };
    return materials.medium_of(a, all_layers) != materials.medium_of(b, all_layers) &&
           !is_closed(a) && !is_closed(b);
}

} // namespace

void EffectBitmaps::allocate(const OccupancyBitmap& filled, const Rect& map_cells) {
    if (!is_allocated()) {
        near_ = OccupancyBitmap(map_cells);
        near_or_filled_ = filled;
    }
}

void EffectBitmaps::update(const Source& source, const Rect& changed) {
    if (!is_allocated() || changed.is_empty()) {
        return;
    }
    // A cell's mark depends on its neighbours, and a mark that is set again spreads to its own.
    near_.assign(changed.grown(1, 1), false);
    mark(source, changed.grown(2, 2).clipped(source.lattice.map_cells.grown(1, 1)));
    near_or_filled_.assign_union(changed.grown(3, 3), near_, source.filled);
}

void EffectBitmaps::mark(const Source& source, const Rect& cells) {
    const TileGrid& grid = source.grid;
    const Lattice& lattice = source.lattice;
    const Materials& materials = source.materials;
    grid.for_each_run(lattice.map_cells_of(cells), [&](CellRect run, Tile tile) {
        const Rect place = lattice.cells_of(run);
        if (const MaterialRole role = materials.role(tile.tag());
            role.destroys || (role.is_surface && !tile.is_empty())) {
            // From beside it, only a hazard or the foot of a slope acts on what merely touches it.
            const bool acts_sideways = role.destroys || tile.shape() != Tile::Shape::solid;
            near_.assign(place.grown(acts_sideways ? 1 : 0, 1), true);
        }
        if (materials.medium_layers() == 0) {
            return;
        }
        if (is_edge_between(materials, tile, grid.get(run.first + Cell{run.width, 0}))) {
            near_.assign({place.x1 - 1, place.y0, place.x1 + 1, place.y1}, true);
        }
        grid.for_each_run({run.first + Cell{0, 1}, run.width, 1}, [&](CellRect below, Tile other) {
            if (is_edge_between(materials, tile, other)) {
                near_.assign(lattice.cells_of(below).swept({0, -1}), true);
            }
        });
    });
}

void EffectBitmaps::scroll(const Source& source, Point by) {
    if (!is_allocated()) {
        return;
    }
    near_.scroll(by);
    const Rect& map = source.lattice.map_cells;
    // Only marks between tiles that have stayed are still right.
    const Rect kept = map.clipped(map.moved({by.x, by.y})).grown(-1, -1);
    for (const Rect& side : near_.cells().sides_around(kept)) {
        update(source, side);
    }
    near_or_filled_.assign_union(near_.cells(), near_, source.filled);
}

} // namespace scree::detail
