#include "map_handle.hpp"
#include "tiles/map_text.hpp"
#include "tiles/tile_grid.hpp"
#include "values.hpp"

#include <utility>

using namespace scree;
using namespace scree::c;
using detail::TileGrid;

scree_status scree_tile_map_create(scree_cell_rect bounds, scree_vec2 tile_size,
                                   scree_tile_map** map) {
    return call(SCREE_NEEDS(map), [&]() -> Outcome {
        SCREE_TRY(TileGrid::check_layout(to_cpp(bounds), to_cpp(tile_size)));
        *map = handle_of(*new TileMap(to_cpp(bounds), to_cpp(tile_size)));
        return SCREE_OK;
    });
}

scree_status scree_tile_map_from_text(const char* text, scree_vec2 tile_size,
                                      scree_tile_map** map) {
    return call(SCREE_NEEDS(text, map), [&]() -> Outcome {
        detail::MapText rows;
        SCREE_TRY(rows.parse(text));
        SCREE_TRY(TileGrid::check_layout(rows.bounds(), to_cpp(tile_size)));
        TileMap parsed(rows.bounds(), to_cpp(tile_size));
        rows.write_to(TileGrid::of(parsed));
        *map = handle_of(*new TileMap(std::move(parsed)));
        return SCREE_OK;
    });
}

scree_status scree_tile_map_copy(const scree_tile_map* map, scree_tile_map** copy) {
    return call(SCREE_NEEDS(map, copy), [&] {
        *copy = handle_of(*new TileMap(map_of(map)));
        return SCREE_OK;
    });
}

void scree_tile_map_destroy(scree_tile_map* map) {
    if (map != nullptr) {
        delete &map_of(map);
    }
}

scree_status scree_tile_map_get(const scree_tile_map* map, scree_cell cell, scree_tile* tile) {
    return call(SCREE_NEEDS(map, tile), [&] { return give(map_of(map).get(to_cpp(cell)), tile); });
}

scree_status scree_tile_map_set(scree_tile_map* map, scree_cell cell, scree_tile tile) {
    return scree_tile_map_fill(map, {cell, 1, 1}, tile);
}

scree_status scree_tile_map_fill(scree_tile_map* map, scree_cell_rect cells, scree_tile tile) {
    return call(SCREE_NEEDS(map), [&]() -> Outcome {
        Tile filling;
        SCREE_TRY(read(tile, filling));
        TileGrid& grid = TileGrid::of(map_of(map));
        SCREE_TRY(grid.check_fill(to_cpp(cells), filling));
        grid.fill(to_cpp(cells), filling);
        return SCREE_OK;
    });
}

scree_status scree_tile_map_bounds(const scree_tile_map* map, scree_cell_rect* bounds) {
    return call(SCREE_NEEDS(map, bounds), [&] { return give(map_of(map).bounds(), bounds); });
}

scree_status scree_tile_map_tile_size(const scree_tile_map* map, scree_vec2* size) {
    return call(SCREE_NEEDS(map, size), [&] { return give(map_of(map).tile_size(), size); });
}

scree_status scree_tile_map_cell_at(const scree_tile_map* map, scree_vec2 point, scree_cell* cell) {
    return call(SCREE_NEEDS(map, cell), [&]() -> Outcome {
        SCREE_TRY(detail::check_finite("the point", to_cpp(point)));
        return give(map_of(map).cell_at(to_cpp(point)), cell);
    });
}

scree_status scree_tile_map_cells_in(const scree_tile_map* map, scree_box box,
                                     scree_cell_rect* cells) {
    return call(SCREE_NEEDS(map, cells), [&]() -> Outcome {
        SCREE_TRY(detail::check_box(to_cpp(box)));
        return give(map_of(map).cells_in(to_cpp(box)), cells);
    });
}

scree_status scree_tile_map_box_of(const scree_tile_map* map, scree_cell cell, scree_box* box) {
    return call(SCREE_NEEDS(map, box), [&] { return give(map_of(map).box_of(to_cpp(cell)), box); });
}

scree_status scree_tile_map_equals(const scree_tile_map* map, const scree_tile_map* other,
                                   scree_bool* result) {
    return call(SCREE_NEEDS(map, other, result),
                [&] { return give(map_of(map) == map_of(other), result); });
}
