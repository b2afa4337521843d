// Reads a TileMapLayer's `tile_map_data`, and remembers what each cell showed, for rewinding.

#include "native.hpp"

#include <cstring>
#include <unordered_set>

namespace scree::godot {
namespace {

using Bytes = std::span<const std::byte>;

constexpr Look no_look = -1;
constexpr int square_bits = 4;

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

/// Returns the look that the cell had.
Look swap_look(Native& native, Cell cell, Look look) {
    constexpr int mask = (1 << square_bits) - 1;
    std::vector<Look>& square = native.looks[{cell.column >> square_bits, cell.row >> square_bits}];
    square.resize(1U << (2 * square_bits), no_look);
    const int index = (cell.row & mask) << square_bits | (cell.column & mask);
    return std::exchange(square[static_cast<std::size_t>(index)], look);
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
    methods.add("swap_look", swap_look);
    methods.add("remember_looks", [](Native& native, Bytes data) {
        for_each_cell(data, [&](Cell cell, Look look) { swap_look(native, cell, look); });
    });
}

} // namespace scree::godot
