// A small game for the terminal: run, jump and dig until all the gems are yours.

#include <scree/scree.hpp>

#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr const char* cave = R"(
    #......................#
    #......................#
    #..............===.....#
    #......../#\...........#
    ########################
    ########################
    #...............########
    ########################
)";
constexpr float dt = 1.0F / 60;

struct Game {
    scree::World world{scree::TileMap::from_text(cave, {16, 16})};
    scree::BodyId player = world.add_body({.box = {{18, 50}, {12, 14}}});
    scree::MagnetId pocket = world.add_magnet({.pull_range = 24, .pickup_range = 8});
    scree::Vec2 velocity{};
    bool on_floor = true;
    int score = 0;
};

void scatter_gems(Game& game) {
    const scree::ItemKindId gem = game.world.add_item_kind({.size = {6, 6}, .bounce = 0.5F});
    for (const scree::Vec2 place : {scree::Vec2{264, 8}, {344, 8}, {40, 100}, {200, 100}}) {
        game.world.add_item({.center = place, .kind = gem});
    }
}

void play_frame(Game& game) {
    game.velocity.y += 980 * dt;
    const scree::MoveResult moved =
        game.world.move_body(game.player, game.velocity * dt, {.floor_snap = 4});
    game.velocity = scree::clip_velocity(game.velocity, moved);
    game.on_floor = moved.on_floor;

    game.world.set_magnet_center(game.pocket, moved.box.center());
    game.world.step(dt);
    for (const scree::ItemEvent& event : game.world.item_events()) {
        game.score += event.type == scree::ItemEvent::Type::collected ? 1 : 0;
    }
}

void dig_down(Game& game) {
    const scree::Box box = game.world.body(game.player)->box;
    const scree::TileMap& tiles = game.world.tiles();
    const scree::CellRect below = tiles.cells_in({box.position + scree::Vec2{0, 16}, box.size});
    if (game.on_floor && below.first.row + below.height < tiles.bounds().height) {
        game.world.fill_tiles(below, scree::Tile{});
    }
}

// Each key plays a quarter of a second.
void play_key(Game& game, char key) {
    game.velocity.x = key == 'd' ? 128.0F : key == 'a' ? -128.0F : 0.0F;
    if (key == 'w' && game.on_floor) {
        game.velocity.y = -330;
    }
    if (key == 's') {
        dig_down(game);
    }
    for (int frame = 0; frame < 15; ++frame) {
        play_frame(game);
    }
}

char symbol(scree::Tile tile) {
    switch (tile.shape()) {
    case scree::Tile::Shape::empty:
        return ' ';
    case scree::Tile::Shape::one_way:
        return '=';
    case scree::Tile::Shape::floor:
        return tile.left_height() < tile.right_height() ? '/' : '\\';
    default:
        return '#';
    }
}

void draw(const Game& game) {
    const scree::TileMap& tiles = game.world.tiles();
    std::vector<std::string> screen;
    for (int row = 0; row < tiles.bounds().height; ++row) {
        std::string& line = screen.emplace_back();
        for (int column = 0; column < tiles.bounds().width; ++column) {
            line += symbol(tiles.get({column, row}));
        }
    }
    const auto plot = [&](scree::Vec2 point, char mark) {
        const auto [column, row] = tiles.cell_at(point);
        if (row >= 0 && column >= 0 && column < tiles.bounds().width &&
            row < tiles.bounds().height) {
            screen[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)] = mark;
        }
    };

    const scree::Box view{{0, 0}, {24 * 16, 8 * 16}};
    std::vector<scree::Vec2> gems(game.world.item_count());
    gems.resize(game.world.read_items(view, {.centers = gems}));
    for (const scree::Vec2 gem : gems) {
        plot(gem, '*');
    }
    plot(game.world.body(game.player)->box.center(), '@');

    for (const std::string& line : screen) {
        std::cout << line << '\n';
    }
    std::cout << "Gems: " << game.score << " of 4. a, d: run  w: jump  s: dig  Enter: go\n";
}

} // namespace

int main(int argc, char** argv) {
    Game game;
    scatter_gems(game);

    std::string keys = argc > 1 ? argv[1] : ".";
    do {
        for (const char key : keys) {
            play_key(game, key);
        }
        draw(game);
    } while (game.score < 4 && argc == 1 && std::getline(std::cin, keys));

    std::cout << (game.score == 4 ? "You win.\n" : "Some gems got away.\n");
    return game.score == 4 ? 0 : 1;
}
