#include "stages/chunks.hpp"

#include "materials.hpp"
#include "stages/underground.hpp"

#include <scenes/random.hpp>

#include <array>
#include <string_view>

namespace demo {
namespace {

using scree::Tile;

// # soil   / \ its slopes   = plank   B bedrock   ~ water   ^ lava
// i ice    ( ) its slopes   < > belts   c crate   o a spout of gems
constexpr int landmark_sky_rows = 8;

constexpr std::array<std::string_view, 5> landmarks{
    R"(
    ................................
    ................................
    ..............o.................
    ................................
    ................................
    ................................
    ................................
    ......c.........................
    ########B~~~~~~~~~~~~~~~~B######
    ########B~~~~~~~~~~~~~~~~B######
    ########BB~~~~~~~~~~~~~~BB######
    #########BBBBBBBBBBBBBBBB#######)",
    R"(
    .........o......................
    ................................
    .....>>>>>>>>>>>>>>>............
    ................................
    ................................
    ..........<<<<<<<<<<<<<.........
    ................................
    .............c..................
    ######>>>>>>>>>>>>>>>>>>B^^^B###
    ########################B^^^B###
    ########################BBBBB###
    ################################)",
    R"(
    ................................
    ...............o................
    ................................
    ................................
    ....../#)..............(#\......
    ...../##i)............(i##\.....
    ..../####i)..........(i####\....
    .../######i)........(i######\...
    ###########iiiiiiiiii###########
    ################################
    ################################
    ################################)",
    R"(
    ................................
    ................o...............
    ................................
    ................................
    ................................
    ................................
    ..........====....====..........
    ....c...........................
    #######B^^^^^^^^^^^^^^^^B#######
    #######B^^^^^^^^^^^^^^^^B#######
    #######BBBBBBBBBBBBBBBBBB#######
    ################################)",
    R"(
    ................................
    ................................
    ....................o...........
    ................................
    ....................=====.......
    ..........c.....................
    .........cc.....................
    .....c...ccc............../##\..
    ##############...###############
    ################################
    ################################
    ################################)"};

Tile tile_for(char mark) {
    switch (mark) {
    case '#':
        return made_of(Material::soil);
    case '/':
        return made_of(Material::soil, Tile::floor(0, 1));
    case '\\':
        return made_of(Material::soil, Tile::floor(1, 0));
    case 'i':
        return made_of(Material::ice);
    case '(':
        return made_of(Material::ice, Tile::floor(0, 1));
    case ')':
        return made_of(Material::ice, Tile::floor(1, 0));
    case '=':
        return Tile::one_way();
    case 'B':
        return made_of(Material::bedrock);
    case '~':
        return made_of(Material::water, {});
    case '^':
        return made_of(Material::lava, {});
    case '<':
        return made_of(Material::left_belt);
    case '>':
        return made_of(Material::right_belt);
    default:
        return {};
    }
}

/// The first chunks show each landmark once.
std::string_view landmark_of(std::uint64_t seed, int number) {
    const auto index = static_cast<std::uint64_t>(number);
    return landmarks[index < landmarks.size()
                         ? index
                         : scenes::Random(seed * 100'003 + index).next() % landmarks.size()];
}

} // namespace

Chunk generate_chunk(std::uint64_t seed, int number) {
    constexpr int top = Chunk::ground_row - landmark_sky_rows;
    Chunk chunk{.tiles = std::vector<Tile>(std::size_t{top} * Chunk::columns)};
    const auto next_cell = [&] {
        const auto index = static_cast<int>(chunk.tiles.size());
        return scree::Cell{index % Chunk::columns, index / Chunk::columns};
    };
    for (const char mark : landmark_of(seed, number)) {
        const auto [column, row] = next_cell();
        const Vec2 corner = Vec2{static_cast<float>(column), static_cast<float>(row)} * tile_side;
        if (mark == 'c') {
            chunk.crates.push_back(corner);
        } else if (mark == 'o') {
            chunk.spouts.push_back(corner + Vec2{tile_side, tile_side} / 2);
        }
        if (mark != ' ' && mark != '\n') {
            chunk.tiles.push_back(tile_for(mark));
        }
    }
    for (int row = next_cell().row; row < Chunk::rows - 1; ++row) {
        for (int column = 0; column < Chunk::columns; ++column) {
            chunk.tiles.push_back(underground(seed * 8, {number * Chunk::columns + column, row},
                                              row - Chunk::ground_row - 2));
        }
    }
    chunk.tiles.resize(std::size_t{Chunk::rows} * Chunk::columns, made_of(Material::bedrock));
    return chunk;
}

} // namespace demo
