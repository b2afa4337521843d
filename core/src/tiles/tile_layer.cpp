#include "tiles/tile_layer.hpp"
#include "tiles/tile_shapes.hpp"

#include <utility>

namespace scree::detail {
namespace {

/// Calls `visit(run, before, after)` for each run along a row that the patch changes.
template <std::invocable<CellRect, Tile, Tile> Visit>
void for_each_change(const TileGrid& grid, const TilePatch& patch, Visit visit) {
    patch.for_each_run([&](CellRect cells, Tile after) {
        grid.for_each_run(cells, [&](CellRect run, Tile before) {
            if (before != after) {
                visit(run, before, after);
            }
        });
    });
}

} // namespace

TileLayer::TileLayer(TileMap map)
    : map_(std::move(map)), lattice_(map_.bounds(), map_.tile_size()), filled_(lattice_.map_cells),
      shaped_(lattice_.map_cells), hash_(lattice_.map_cells) {
    filled_.set_ring();
    grid().for_each_run(grid().bounds(), [&](CellRect run, Tile tile) {
        if (tile != Tile{}) {
            index_run(run, {}, tile);
        }
    });
}

TileJob TileLayer::job() const {
    static_assert(sizeof(Tile) == 12 && Tile::Shape::one_way == Tile::Shape{2} &&
                      Tile::Shape::ceiling == Tile::Shape{4} &&
                      Tile::Shape::one_way_right == Tile::Shape{7},
                  "the kernels read a Tile's bytes");
    const Rect area = lattice_.area_of(filled_.cells().grown(-1, -1));
    const std::size_t middle = grid().offset_of(lattice_.map_cell({0, 0}));
    return {.tile_x = lattice_.x.tile(),
            .tile_y = lattice_.y.tile(),
            .min_x = area.x0,
            .min_y = area.y0,
            .max_x = area.x1,
            .max_y = area.y1,
            .map_min_y = lattice_.map.y0,
            .strip_stride = filled_.stride(),
            .filled = filled_.origin(),
            .shaped = has_shaped_tiles() ? shaped_.origin() : nullptr,
            .columns = lattice_.map_cells.width(),
            .low = &grid().low_bytes()[middle],
            .high = grid().high_bytes().empty() ? nullptr : &grid().high_bytes()[middle],
            .palette = grid().palette().data(),
            .blocks = materials_.has_selective() ? materials_.blocks() : nullptr};
}

TileLayer::CellBits TileLayer::bits_of(Tile tile, const Materials& materials) {
    const bool is_full =
        tile.shape() == Tile::Shape::solid && !materials.role(tile.tag()).is_selective;
    return {!tile.is_empty(), !tile.is_empty() && !is_full};
}

void TileLayer::flip_bits(const Rect& run, CellBits before, CellBits after) {
    if (before.filled != after.filled) {
        filled_.assign(run, after.filled);
    }
    if (before.shaped != after.shaped) {
        shaped_.assign(run, after.shaped);
        shaped_count_ += after.shaped ? run.width() : -run.width();
    }
}

void TileLayer::index_run(CellRect run, Tile before, Tile after) {
    const Rect cells = lattice_.cells_of(run);
    flip_bits(cells, bits_of(before, materials_), bits_of(after, materials_));
    const auto gain = [&](auto is_counted) {
        return (is_counted(after) ? run.width : 0) - (is_counted(before) ? run.width : 0);
    };
    tagged_count_ +=
        gain([](Tile tile) { return tile.shape() == Tile::Shape::solid && tile.tag() != 0; });
    one_way_count_ += gain([](Tile tile) { return way_stopped_by(tile).has_value(); });
    tag_bounds_[after.tag()] = tag_bounds_[after.tag()].or_joined(cells);
    hash_.replace(cells, before, after);
}

bool TileLayer::has_effect_in(const Rect& area, Layers layers) const {
    const Rect cells = lattice_.cells_of(area.clipped(lattice_.world));
    if (const OccupancyBitmap* const effects = effects_on(layers)) {
        if (const Rect marked = cells.clipped(effects->cells());
            !marked.is_empty() && effects->any_set(marked)) {
            return true;
        }
    }
    if ((materials_.medium_layers() & layers) == 0) {
        return false;
    }
    // What lies outside the map has tag 0.
    const auto is_medium = [&](Tile tile) {
        return materials_.medium_of(tile, layers) != no_material;
    };
    bool found = !lattice_.map_cells.contains(cells) && is_medium({});
    grid().for_each_run(lattice_.map_cells_of(cells.clipped(lattice_.map_cells)),
                        [&](CellRect, Tile tile) { found = found || is_medium(tile); });
    return found;
}

TileLayer::Survey TileLayer::survey(const TilePatch& patch) const {
    Survey found;
    for_each_change(grid(), patch, [&](CellRect run, Tile before, Tile after) {
        const Rect cells = lattice_.cells_of(run);
        found.changed = found.changed.or_joined(cells);
        found.has_new_tiles = found.has_new_tiles || !grid().index_of(after);
        if (materials_.act_differently(before, after)) {
            found.physical = found.physical.or_joined(cells);
            found.fills = found.fills || !after.is_empty() ||
                          (materials_.contact_layers() | materials_.medium_layers()) != 0;
            ++found.physical_runs;
        }
    });
    return found;
}

void TileLayer::write(const TilePatch& patch, const Survey& survey,
                      Callback<const std::pair<Rect, Tile>&> on_physical_run) {
    TileGrid& cells = map_.grid();
    note_write(survey.changed);
    if (survey.has_new_tiles) {
        cells.intern_all(patch);
    }
    // Nothing fails from here on.
    for_each_change(cells, patch, [&](CellRect run, Tile before, Tile after) {
        index_run(run, before, after);
        if (materials_.act_differently(before, after)) {
            on_physical_run({lattice_.cells_of(run), before});
        }
        cells.fill(run, after);
    });
    effects_.update(effect_source(), survey.physical);
}

void TileLayer::reserve_materials(const Materials& materials) {
    effects_.allocate(lattice_.map_cells, materials);
}

void TileLayer::set_materials(const Materials& materials) {
    Rect rewalled{};
    Rect remarked{};
    for (MaterialIndex index = 0; index < no_material; ++index) {
        const auto tag = static_cast<std::uint8_t>(index);
        if (const Rect cells = cells_tagged(tag);
            !cells.is_empty() && materials.role(tag) != materials_.role(tag)) {
            remarked = remarked.or_joined(cells);
            rewalled = materials.role(tag).is_selective != materials_.role(tag).is_selective
                           ? rewalled.or_joined(cells)
                           : rewalled;
        }
    }
    grid().for_each_run(lattice_.map_cells_of(rewalled), [&](CellRect run, Tile tile) {
        flip_bits(lattice_.cells_of(run), bits_of(tile, materials_), bits_of(tile, materials));
    });
    materials_ = materials;
    effects_.update(effect_source(), remarked);
}

void TileLayer::reserve_scroll() {
    note_write(lattice_.map_cells);
    map_.grid().intern({});
}

void TileLayer::scroll(Point by) {
    const Rect& map = lattice_.map_cells;
    TileGrid& cells = map_.grid();
    for (const Rect& leaving : map.sides_around(map.moved({-by.x, -by.y}))) {
        cells.for_each_run(lattice_.map_cells_of(leaving), [&](CellRect run, Tile tile) {
            if (tile != Tile{}) {
                index_run(run, tile, {});
            }
        });
        cells.fill(lattice_.map_cells_of(leaving), {});
    }
    cells.scroll({by.x, by.y});
    hash_.scroll(by);
    filled_.set_ring(false);
    filled_.scroll(by);
    filled_.set_ring();
    shaped_.scroll(by);
    effects_.scroll(effect_source(), by);
    for (Rect& bounds : tag_bounds_) {
        bounds = bounds.is_empty() ? Rect{} : bounds.moved({by.x, by.y}).clipped(map);
    }
}

} // namespace scree::detail
