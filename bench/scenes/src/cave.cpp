#include <scenes/cave.hpp>

namespace scenes {
namespace {

using scree::Cell;
using scree::CellRect;
using scree::Tile;
using scree::TileMap;

constexpr int cells_per_slab = 160;

constexpr int hill_height = 8;
constexpr int valley_width = 1;
constexpr int rows_per_range = 16;

void slope_top_row(TileMap& tiles, CellRect slab, bool rising) {
    const auto height_at = [&](int edge) {
        return static_cast<float>(rising ? edge : slab.width - edge) /
               static_cast<float>(slab.width);
    };
    for (int i = 0; i < slab.width; ++i) {
        tiles.set(slab.first + Cell{i, 0}, Tile::floor(height_at(i), height_at(i + 1)));
    }
}

TileMap bordered_map(const CaveDef& def) {
    TileMap tiles({{0, 0}, def.width, def.height}, {def.tile_size, def.tile_size});
    tiles.fill({{0, 0}, def.width, 1}, Tile::solid());
    tiles.fill({{0, def.height - 1}, def.width, 1}, Tile::solid());
    tiles.fill({{0, 0}, 1, def.height}, Tile::solid());
    tiles.fill({{def.width - 1, 0}, 1, def.height}, Tile::solid());
    return tiles;
}

/// `foot` is the cell of its lowest slope on the left.
void add_hill(TileMap& tiles, Cell foot) {
    for (int level = 0; level < hill_height; ++level) {
        const CellRect row{foot + Cell{level, -level}, 2 * (hill_height - level), 1};
        tiles.fill(row, Tile::solid());
        tiles.set(row.first, Tile::floor(0, 1));
        tiles.set(row.first + Cell{row.width - 1, 0}, Tile::floor(1, 0));
    }
}

} // namespace

TileMap cave(const CaveDef& def) {
    TileMap tiles = bordered_map(def);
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

TileMap hills(const CaveDef& def) {
    constexpr int period = 2 * hill_height + valley_width;
    TileMap tiles = bordered_map(def);
    for (int ground = def.height - 1; ground >= rows_per_range - 1; ground -= rows_per_range) {
        tiles.fill({{0, ground}, def.width, 1}, Tile::solid());
        for (int column = 1 + valley_width; column + period < def.width; column += period) {
            add_hill(tiles, {column, ground - 1});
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
