#include <scenes/dungeon_plan.hpp>
#include <scenes/horde.hpp>
#include <scenes/ingredients.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace scenes {
namespace {

using scree::Cell;
using scree::CellRect;
using scree::TileMap;
using scree::Vec2;

constexpr int plot = 32; ///< The side of the square that holds one room, in tiles.
constexpr int door_frames = 600;

constexpr std::array<Breed, 10> breed_mix{
    Breed::rat, Breed::goblin, Breed::rat, Breed::goblin, Breed::brute,
    Breed::rat, Breed::goblin, Breed::rat, Breed::goblin, Breed::bat};

TileMap solid_rock(std::size_t count) {
    const CaveDef size = scaled_cave(count, DungeonPlan::usual_count);
    const CellRect bounds{
        {}, std::max(3, size.width / plot) * plot, std::max(2, size.height / plot) * plot};
    TileMap tiles(bounds, {size.tile_size, size.tile_size});
    tiles.fill(bounds, scree::Tile::solid());
    return tiles;
}

/// The middle of the plot in which the player starts.
Cell hall_middle(const TileMap& tiles) {
    const auto middle = [](int length) { return length / plot / 2 * plot + plot / 2; };
    return {middle(tiles.bounds().width), middle(tiles.bounds().height)};
}

/// Returns their areas.
std::vector<scree::Box> dig_rooms(TileMap& tiles, Random& random) {
    std::vector<scree::Box> rooms;
    for (int row = plot / 2; row < tiles.bounds().height; row += plot) {
        for (int column = plot / 2; column < tiles.bounds().width; column += plot) {
            const Cell before{random.between(9, 14), random.between(9, 14)};
            const Cell size = before + Cell{random.between(9, 14), random.between(9, 14)};
            const CellRect room{Cell{column, row} - before, size.column, size.row};
            tiles.fill(room, {});
            rooms.push_back(box_of(tiles, room));
        }
    }
    return rooms;
}

/// Each room has a wide corridor to the left or up, and half have one of any width the other way.
/// Returns the places for doors.
std::vector<CellRect> dig_corridors(TileMap& tiles, Random& random) {
    std::vector<CellRect> doorways;
    const auto dig = [&](Cell middle, bool leftwards, int width) {
        const int aside = random.between(-7, 4);
        if (leftwards) {
            tiles.fill({middle + Cell{-plot, aside}, plot, width}, {});
            doorways.push_back({middle + Cell{-plot / 2, aside}, 1, width});
        } else {
            tiles.fill({middle + Cell{aside, -plot}, width, plot}, {});
            doorways.push_back({middle + Cell{aside, -plot / 2}, width, 1});
        }
    };
    const int hall = hall_middle(tiles).row;
    tiles.fill({{plot / 2, hall - 1}, tiles.bounds().width - plot, 3}, {});
    for (int row = plot / 2; row < tiles.bounds().height; row += plot) {
        for (int column = plot / 2; column < tiles.bounds().width; column += plot) {
            const bool may_go_left = column > plot && row != hall;
            const bool may_go_up = row > plot;
            const bool leftwards = may_go_left && (!may_go_up || random.between(0, 1) == 0);
            if (may_go_left || may_go_up) {
                dig({column, row}, leftwards, 3);
            }
            if (may_go_left && may_go_up && random.between(0, 1) == 0) {
                dig({column, row}, !leftwards, random.between(1, 3));
            }
        }
    }
    return doorways;
}

/// Every other one is shut.
std::vector<DungeonPlan::Door> pick_doors(std::vector<CellRect> doorways, std::size_t count,
                                          Random& random) {
    std::vector<DungeonPlan::Door> doors;
    while (doors.size() < count) {
        std::swap(doorways[random.next() % doorways.size()], doorways.back());
        doors.push_back({doorways.back(), doors.size() % 2 == 1});
        doorways.pop_back();
    }
    return doors;
}

/// A center at which a brute is clear of the walls.
Vec2 place_in(std::span<const scree::Box> rooms, Random& random) {
    constexpr float margin = def_of(Breed::brute).side / 2 + 1;
    const scree::Box room = rooms[random.next() % rooms.size()];
    return room.position + Vec2{random.uniform(margin, room.size.x - margin),
                                random.uniform(margin, room.size.y - margin)};
}

} // namespace

DungeonPlan::DungeonPlan(std::size_t count, std::uint64_t seed)
    : tiles(solid_rock(count)), shots_in_air(count / 50),
      queries_a_frame(ingredient_count(count, usual_count)) {
    Random random(seed);
    const std::vector<scree::Box> rooms = dig_rooms(tiles, random);
    doors = pick_doors(dig_corridors(tiles, random),
                       std::clamp<std::size_t>(60 * count / usual_count, 2, door_frames), random);
    const Cell start = hall_middle(tiles);
    player = {tiles.box_of(start).center() - Player::size / 2, Player::size};

    for (const scree::ItemDef& shot : random_shots(tiles, {}, count, random)) {
        shots.values.push_back({place_in(rooms, random), shot.velocity});
        places.values.push_back(place_in(rooms, random));
    }
    while (enemies.size() + 1 < count) {
        enemies.push_back({place_in(rooms, random), breed_mix[enemies.size() % breed_mix.size()]});
    }
    enemies.push_back({tiles.box_of(start - Cell{plot, 4}).center(), Breed::boss});
}

std::optional<std::size_t> DungeonPlan::door_at(int frame) const {
    const int interval = door_frames / static_cast<int>(doors.size());
    if (frame % interval != interval / 2) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(frame / interval) % doors.size();
}

} // namespace scenes
