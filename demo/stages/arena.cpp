#include "stages/arena.hpp"

#include "materials.hpp"

#include <scenes/random.hpp>

namespace demo {
namespace {

using scree::Cell;
using scree::Tile;

constexpr int arena_side = 512;
constexpr int plot_side = 16;

/// A rectangle that is turned by 45 degrees around a grid point. Its sides lie `rising` and
/// `falling` cells along the row from there, so equal ones make a diamond.
void add_diagonal_block(scree::TileMap& map, Cell middle, int rising, int falling) {
    // Below zero inside it, and zero on its outline.
    const auto side_of = [&](Cell point) {
        return std::max(std::abs(point.column + point.row) - rising,
                        std::abs(point.column - point.row) - falling);
    };
    const int reach = (rising + falling) / 2;
    for (int row = -reach; row < reach; ++row) {
        for (int column = -reach; column < reach; ++column) {
            const auto holds = [&](int right, int down) {
                return side_of({column + right, row + down}) <= 0 ? 1.0F : 0.0F;
            };
            // A cell is cut along a diagonal where one of its corners is outside.
            const Tile shape =
                holds(0, 1) + holds(1, 1) == 2   ? Tile::floor(holds(0, 0), holds(1, 0))
                : holds(0, 0) + holds(1, 0) == 2 ? Tile::ceiling(holds(0, 1), holds(1, 1))
                                                 : Tile{};
            if (!shape.is_empty()) {
                map.set(middle + Cell{column, row}, made_of(Material::rock, shape));
            }
        }
    }
}

} // namespace

scree::TileMap generate_arena(std::uint64_t seed) {
    scree::TileMap map({{0, 0}, arena_side, arena_side}, {tile_side, tile_side});
    map.fill(map.bounds(), made_of(Material::bedrock));
    map.fill({{1, 1}, arena_side - 2, arena_side - 2}, {});

    // A block in most plots, clear of the plots' edges. The map's middle is a corner of four.
    constexpr std::array<std::pair<int, int>, 5> blocks{{{2, 2}, {3, 3}, {1, 7}, {7, 1}, {0, 0}}};
    scenes::Random random(seed);
    for (int row = plot_side / 2; row < arena_side; row += plot_side) {
        for (int column = plot_side / 2; column < arena_side; column += plot_side) {
            const auto [rising, falling] = blocks[random.next() % blocks.size()];
            const Cell middle{column + random.between(-2, 2), row + random.between(-2, 2)};
            add_diagonal_block(map, middle, rising, falling);
        }
    }
    return map;
}

} // namespace demo
