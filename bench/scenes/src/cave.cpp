#include <scenes/cave.hpp>

#include <algorithm>
#include <cmath>

namespace scenes {
namespace {

using scree::Cell;
using scree::CellRect;
using scree::Tile;
using scree::TileMap;

constexpr int cells_per_slab = 160;

constexpr int hill_height = 8;
constexpr int longest_rise = 4; ///< The most columns that a hill takes to rise by a tile.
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

/// Heights are in eighths of a tile. A row of slopes meets its floor at both ends.
void roughen_floors(TileMap& tiles, Random& random) {
    const auto is_over_floor = [&](Cell cell) {
        return tiles.get(cell).is_empty() && tiles.get(cell + Cell{0, 1}) == Tile::solid();
    };
    for (int row = 1; row < tiles.bounds().height - 1; ++row) {
        float left = 0;
        for (int column = 1; column < tiles.bounds().width - 1; ++column) {
            if (is_over_floor({column, row})) {
                const int eighths = is_over_floor({column + 1, row}) ? random.between(1, 7) : 0;
                const float right = static_cast<float>(eighths) / 8;
                tiles.set({column, row}, Tile::floor(left, right));
                left = right;
            }
        }
    }
}

/// Rectangles of 8-24 by 3-8 tiles. A slope in one is under water too.
void add_ponds(TileMap& tiles, Random& random) {
    const CellRect bounds = tiles.bounds();
    for (int missing = bounds.width * bounds.height / 10; missing > 0;) {
        const Cell size{std::min(random.between(8, 24), bounds.width - 2), random.between(3, 8)};
        const Cell first{random.between(1, bounds.width - 1 - size.column),
                         random.between(1, bounds.height - 1 - size.row)};
        for (int i = 0; i < size.column * size.row; ++i) {
            const Cell cell = first + Cell{i % size.column, i / size.column};
            if (const Tile tile = tiles.get(cell); tile != Tile::solid() && tile.tag() == 0) {
                tiles.set(cell, tile.with_tag(pond_tag));
                --missing;
            }
        }
    }
}

/// Slopes that climb or descend one tile along `cells`, on solid ground down to the row `ground`.
void add_incline(TileMap& tiles, CellRect cells, bool rising, int ground, Random& random) {
    float left = rising ? 0 : 1;
    for (int edge = 1; edge <= cells.width; ++edge) {
        const int jitter = edge < cells.width ? random.between(-2, 2) : 0;
        const float climbed =
            static_cast<float>(8 * edge + jitter) / static_cast<float>(8 * cells.width);
        const float right = rising ? climbed : 1 - climbed;
        const Cell cell = cells.first + Cell{edge - 1, 0};
        tiles.fill({cell, 1, ground - cell.row + 1}, Tile::solid());
        tiles.set(cell, Tile::floor(left, right));
        left = right;
    }
}

/// Climbs and descends by turns, each time to a random level.
void add_range(TileMap& tiles, int ground, Random& random) {
    const int end = tiles.bounds().width - 1;
    int level = 0;
    int goal = 0;
    bool rising = false;
    for (int column = 1; column < end;) {
        if (level == goal) {
            rising = !rising;
            goal = rising ? random.between(level + 1, hill_height) : random.between(0, level - 1);
        }
        const int width = std::min(random.between(1, longest_rise), end - column);
        const int row = ground - level - (rising ? 1 : 0);
        add_incline(tiles, {{column, row}, width, 1}, rising, ground, random);
        level += rising ? 1 : -1;
        column += width;
    }
}

} // namespace

CaveDef scaled_cave(std::size_t count, std::size_t usual_count) {
    const double scale = std::sqrt(static_cast<double>(count) / static_cast<double>(usual_count));
    const int height = std::max(32, static_cast<int>(std::lround(CaveDef{}.height * scale)));
    return {.width = 2 * height, .height = height};
}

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
        if (def.one_way && i % 2 == 1) {
            tiles.fill({slab.first, slab.width, 1}, Tile::one_way());
            continue;
        }
        tiles.fill(slab, Tile::solid());
        if (def.sloped && i % 10 == 0) {
            slope_top_row(tiles, slab, i % 20 == 0);
        }
    }
    if (def.uneven) {
        roughen_floors(tiles, random);
    }
    if (def.ponds) {
        add_ponds(tiles, random);
    }
    return tiles;
}

TileMap hills(const CaveDef& def) {
    TileMap tiles = bordered_map(def);
    Random random(def.seed);
    for (int ground = def.height - 1; ground >= rows_per_range - 1; ground -= rows_per_range) {
        add_range(tiles, ground, random);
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

scree::Box box_of(const TileMap& tiles, CellRect cells) {
    return {tiles.box_of(cells.first).position, tiles.box_of({cells.width, cells.height}).position};
}

scree::Box map_box(const TileMap& tiles) {
    return box_of(tiles, tiles.bounds());
}

scree::CellRect cells_on_map(const scree::TileMap& tiles, scree::Box area) {
    const auto on_map = scree::intersection(area, map_box(tiles));
    return on_map ? tiles.cells_in(*on_map) : scree::CellRect{};
}

} // namespace scenes
