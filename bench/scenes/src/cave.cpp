#include <scenes/cave.hpp>

namespace scenes {
namespace {

using scree::Cell;
using scree::CellRect;
using scree::Tile;
using scree::TileMap;

constexpr int cells_per_slab = 160;

void slope_top_row(TileMap& tiles, CellRect slab, bool rising) {
    const auto height_at = [&](int edge) {
        return static_cast<float>(rising ? edge : slab.width - edge) /
               static_cast<float>(slab.width);
    };
    for (int i = 0; i < slab.width; ++i) {
        tiles.set(slab.first + Cell{i, 0}, Tile::floor(height_at(i), height_at(i + 1)));
    }
}

} // namespace

TileMap cave(const CaveDef& def) {
    TileMap tiles({{0, 0}, def.width, def.height}, {def.tile_size, def.tile_size});
    tiles.fill({{0, 0}, def.width, 1}, Tile::solid());
    tiles.fill({{0, def.height - 1}, def.width, 1}, Tile::solid());
    tiles.fill({{0, 0}, 1, def.height}, Tile::solid());
    tiles.fill({{def.width - 1, 0}, 1, def.height}, Tile::solid());

    Random random(def.seed);
    const int slab_count = def.width * def.height / cells_per_slab;
    for (int i = 0; i < slab_count; ++i) {
        CellRect slab;
        slab.width = random.between(2, 8);
        slab.height = random.between(1, 3);
        slab.first.column = random.between(1, def.width - 1 - slab.width);
        slab.first.row = random.between(1, def.height - 1 - slab.height);
        tiles.fill(slab, Tile::solid());
        if (def.sloped && i % 10 == 0) {
            slope_top_row(tiles, slab, i % 20 == 0);
        }
    }
    return tiles;
}

Cell random_free_cell(const TileMap& tiles, Random& random) {
    const CellRect bounds = tiles.bounds();
    for (;;) {
        const Cell cell = bounds.first + Cell{random.between(0, bounds.width - 1),
                                              random.between(0, bounds.height - 1)};
        if (tiles.get(cell).is_empty()) {
            return cell;
        }
    }
}

scree::Box map_box(const TileMap& tiles) {
    const CellRect bounds = tiles.bounds();
    return {tiles.box_of(bounds.first).position,
            tiles.box_of({bounds.width, bounds.height}).position};
}

} // namespace scenes
