#include "stages/rooms.hpp"

#include "materials.hpp"

#include <scenes/cave.hpp>
#include <scenes/random.hpp>

#include <array>

namespace demo {
namespace {

using scree::Cell;
using scree::Tile;

// In cells. A room includes its left and upper walls.
constexpr Cell room_size{36, 24};
constexpr int wall_thickness = 2;
constexpr int gap_width = 6;

constexpr std::size_t enemies_a_room = 400;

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

/// Its border is `wall_thickness` of bedrock.
scree::TileMap walled_map(Cell size) {
    scree::TileMap map({{0, 0}, size.column, size.row}, {tile_side, tile_side});
    map.fill(map.bounds(), made_of(Material::bedrock));
    map.fill({{wall_thickness, wall_thickness},
              size.column - 2 * wall_thickness,
              size.row - 2 * wall_thickness},
             {});
    return map;
}

/// Builds the walls that the room shares with those to its left and above it, and its pillars.
void add_room(Rooms& rooms, Cell corner, scenes::Random& random) {
    const auto add_gap = [&](scree::CellRect gap) {
        rooms.tiles.fill(gap, {});
        if (random.next() % 3 != 0) {
            rooms.doorways.push_back(scenes::box_of(rooms.tiles, gap));
        }
    };
    const auto add_wall = [&](scree::CellRect wall) {
        rooms.tiles.fill(wall, made_of(Material::rock));
    };
    if (corner.column > 0) {
        const int top = corner.row > 0 ? 0 : wall_thickness;
        add_wall({corner + Cell{0, top}, wall_thickness, room_size.row - top});
        add_gap({corner + Cell{0, random.between(5, 15)}, wall_thickness, gap_width});
    }
    if (corner.row > 0) {
        add_wall(
            {corner + Cell{wall_thickness, 0}, room_size.column - wall_thickness, wall_thickness});
        add_gap({corner + Cell{random.between(4, 10), 0}, gap_width, wall_thickness});
        add_gap({corner + Cell{random.between(22, 28), 0}, gap_width, wall_thickness});
    }
    constexpr std::array<std::pair<int, int>, 4> blocks{{{2, 2}, {1, 5}, {5, 1}, {0, 0}}};
    for (const int column : {10, 28}) {
        const auto [rising, falling] = blocks[random.next() % blocks.size()];
        add_diagonal_block(rooms.tiles, corner + Cell{column, random.between(9, 17)}, rising,
                           falling);
    }
}

} // namespace

Rooms generate_rooms(std::uint64_t seed, std::size_t enemies) {
    int side = 5; // Odd, so that the map's middle is a room's.
    while (static_cast<std::size_t>(side * side) * enemies_a_room < enemies) {
        side += 2;
    }
    Rooms rooms{walled_map(
        {side * room_size.column + wall_thickness, side * room_size.row + wall_thickness})};
    scenes::Random random(seed);
    for (int room = 0; room < side * side; ++room) {
        add_room(rooms, {room % side * room_size.column, room / side * room_size.row}, random);
    }
    return rooms;
}

scree::TileMap generate_hall() {
    scree::TileMap map = walled_map({84, 44});
    for (const Cell pillar : {Cell{14, 30}, Cell{70, 30}, Cell{30, 35}, Cell{54, 35}}) {
        add_diagonal_block(map, pillar, 1, 1);
    }
    return map;
}

} // namespace demo
