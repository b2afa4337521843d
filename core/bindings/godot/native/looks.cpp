// Reads a TileMapLayer's `tile_map_data`, and remembers what each cell shows.

#include "native.hpp"

#include <cstring>
#include <unordered_set>

namespace scree::godot {
namespace {

using Bytes = std::span<const std::byte>;

constexpr Look no_look = -1;
constexpr int square_bits = 4;
constexpr int square_mask = (1 << square_bits) - 1;

/// The data has two bytes of version, and 12 for each cell: its x, its y and its look.
void for_each_cell(Bytes data, std::invocable<Cell, Look> auto visit) {
    if (!data.empty() && (data.size() % 12 != 2 || (data[0] | data[1]) != std::byte{0})) {
        throw std::invalid_argument("the layer's tile_map_data is of an unknown version");
    }
    for (std::size_t at = 2; at < data.size(); at += 12) {
        std::array<std::int16_t, 2> place{};
        Look look = 0;
        std::memcpy(place.data(), &data[at], sizeof place);
        std::memcpy(&look, &data[at + sizeof place], sizeof look);
        if (look != no_look) {
            visit({place[0], place[1]}, look);
        }
    }
}

/// A square that is new shows nothing.
std::vector<Look>& square_in(Looks& looks, Cell square) {
    return looks.try_emplace(square, 1U << (2 * square_bits), no_look).first->second;
}

Look& look_in(Looks& looks, Cell cell) {
    const Cell square{cell.column >> square_bits, cell.row >> square_bits};
    const int index = (cell.row & square_mask) << square_bits | (cell.column & square_mask);
    return square_in(looks, square)[static_cast<std::size_t>(index)];
}

Looks read_looks(Bytes data) {
    Looks looks;
    for_each_cell(data, [&](Cell cell, Look look) { look_in(looks, cell) = look; });
    return looks;
}

Cell cell_of(Cell square, std::size_t index) {
    return {square.column << square_bits | (static_cast<int>(index) & square_mask),
            square.row << square_bits | static_cast<int>(index) >> square_bits};
}

bool contains(CellRect cells, Cell cell) {
    const Cell offset = cell - cells.first;
    return offset.column >= 0 && offset.column < cells.width && offset.row >= 0 &&
           offset.row < cells.height;
}

/// The cells whose remembered look is not the data's, in an order that every machine shares.
std::vector<Cell> differing_cells(Native& native, Bytes data) {
    Looks other = read_looks(data);
    for (const auto& entry : other) {
        square_in(native.looks, entry.first);
    }
    std::vector<Cell> cells;
    for (const auto& [square, looks] : native.looks) {
        const std::vector<Look>& others = square_in(other, square);
        for (std::size_t index = 0; index < looks.size(); ++index) {
            if (looks[index] != others[index]) {
                cells.push_back(cell_of(square, index));
            }
        }
    }
    std::ranges::sort(cells);
    return cells;
}

/// Visits each cell that shows one of `looks`, but lacks the tile in that row of `tiles`.
void for_each_stale(Native& native, std::span<const Look> looks, std::span<const Tile> tiles,
                    std::invocable<Cell, Tile> auto visit) {
    std::unordered_map<Look, Tile> tile_by_look;
    for (std::size_t row = 0; row < std::min(looks.size(), tiles.size()); ++row) {
        tile_by_look[looks[row]] = tiles[row];
    }
    tile_by_look.erase(no_look);
    std::vector<Cell> squares;
    squares.reserve(native.looks.size());
    for (const auto& entry : native.looks) {
        squares.push_back(entry.first);
    }
    std::ranges::sort(squares);
    const TileMap& map = native.world.tiles();
    for (const Cell square : squares) {
        const std::vector<Look>& shown = native.looks[square];
        for (std::size_t index = 0; index < shown.size(); ++index) {
            const Cell cell = cell_of(square, index);
            const auto found = tile_by_look.find(shown[index]);
            if (found != tile_by_look.end() && contains(map.bounds(), cell) &&
                map.get(cell) != found->second) {
                visit(cell, found->second);
            }
        }
    }
}

void retile(Native& native, std::span<const Look> looks, std::span<const Tile> tiles) {
    for_each_stale(native, looks, tiles,
                   [&](Cell cell, Tile tile) { native.world.set_tile(cell, tile); });
}

bool needs_retile(Native& native, std::span<const Look> looks, std::span<const Tile> tiles) {
    bool found = false;
    for_each_stale(native, looks, tiles, [&](Cell, Tile) { found = true; });
    return found;
}

std::vector<Look> distinct_looks(Native&, Bytes data) {
    std::unordered_set<Look> seen;
    std::vector<Look> looks;
    for_each_cell(data, [&](Cell, Look look) {
        if (seen.insert(look).second) {
            looks.push_back(look);
        }
    });
    return looks;
}

/// `tiles` has one for each of the data's distinct looks, in their order.
void create(Native& native, CellRect bounds, Vec2 tile_size, const WorldDef& def, Bytes data,
            std::span<const Tile> tiles) {
    TileMap map(bounds, tile_size);
    std::unordered_map<Look, std::size_t> indexes;
    for_each_cell(data, [&](Cell cell, Look look) {
        const std::size_t index = indexes.try_emplace(look, indexes.size()).first->second;
        map.set(cell, index < tiles.size() ? tiles[index] : Tile{});
    });
    native.world = World(std::move(map), def);
}

} // namespace

void add_looks(Methods& methods) {
    methods.add("distinct_looks", distinct_looks);
    methods.add("create", create);
    methods.add("differing_cells", differing_cells);
    methods.add("retile", retile);
    methods.add("needs_retile", needs_retile);
    methods.add("get_look", [](Native& native, Cell cell) { return look_in(native.looks, cell); });
    methods.add("swap_look", [](Native& native, Cell cell, Look look) {
        return std::exchange(look_in(native.looks, cell), look);
    });
    methods.add("remember_looks",
                [](Native& native, Bytes data) { native.looks = read_looks(data); });
}

} // namespace scree::godot
