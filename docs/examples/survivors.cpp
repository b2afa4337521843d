// A survivors-like with no steering, pathfinding or collision code of its own. The player stands
// still, opens the vault once the other rooms are clear, and must win.

#include <scree/scree.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace {

using scree::Vec2;

// The player is in the middle room, and the vault is on the right.
constexpr const char* dungeon = R"(
    ########################################
    #.........#..................#.........#
    #............................#.........#
    #.........#..................#.........#
    #.........#...##........##...#.........#
    #.........#...##........##...#.........#
    #.........#..................#.........#
    ####..#####............................#
    #.........#..................#.........#
    #.........#...##........##...#.........#
    #.........#...##........##...#.........#
    #.........#..................#.........#
    #............................#.........#
    #............................#.........#
    ########################################
)";
constexpr scree::Box vault{{480, 16}, {144, 208}};
constexpr float dt = 1.0F / 60;
constexpr scree::Layers enemy_layer = 2;

struct Game {
    void spawn(scree::AgentKindId kind, std::size_t count, Vec2 center, std::uint64_t health);
    void play_frame();
    void shoot();
    void take_hits();
    [[nodiscard]] std::size_t enemies_in(scree::Box area) const;
    void draw() const;

    scree::World world{scree::TileMap::from_text(dungeon, {16, 16}), {.gravity = {}}};
    scree::BodyId player =
        world.add_body({.box = {{314, 90}, {12, 12}}, .footing = scree::Footing::none});
    scree::BodyId door =
        world.add_body({.box = {{464, 112}, {16, 16}}, .type = scree::BodyType::solid});
    Vec2 here{320, 96}; // The player's center.
    std::size_t gems = 0;

    scree::AgentKindId rat = world.add_agent_kind({.speed = 50, .layers = enemy_layer});
    scree::AgentKindId ogre =
        world.add_agent_kind({.size = {28, 28}, .speed = 30, .layers = enemy_layer});
    scree::GoalId prey = world.add_goal({.center = here});

    scree::ItemKindId bullet =
        world.add_item_kind({.hits = enemy_layer, .pierce = 2, .on_terrain = scree::Impact::end});
    scree::ItemKindId gem = world.add_item_kind({.bounce = 0.5F, .drag = 4});
    scree::MagnetId pocket = world.add_magnet({.center = here, .pull_range = 500});
};

// They start on one spot, and spread out by themselves.
void Game::spawn(scree::AgentKindId kind, std::size_t count, Vec2 center, std::uint64_t health) {
    const scree::AgentDef enemy{.center = center, .kind = kind, .goal = prey, .user_data = health};
    world.add_agents(std::vector(count, enemy));
}

void Game::play_frame() {
    here = world.body(player).value().box.center();
    world.set_goal_center(prey, here);
    world.set_magnet_center(pocket, here);
    shoot();
    world.step(dt); // Moves every enemy, bullet and gem.
    take_hits();
    for (const scree::ItemEvent& event : world.item_events()) {
        gems += event.type == scree::ItemEvent::Type::collected ? 1 : 0;
    }
}

void Game::shoot() {
    std::array<Vec2, 1> nearest;
    if (world.find_bodies({.center = here, .range = 120, .in_sight = true}, {.centers = nearest},
                          {.layers = enemy_layer}) > 0) {
        const Vec2 velocity = (nearest[0] - here).with_length(600);
        world.add_item({.center = here, .velocity = velocity, .kind = bullet});
    }
}

void Game::take_hits() {
    for (const scree::ItemHit& hit : world.item_hits()) {
        const std::optional<scree::AgentState> enemy = world.agent(hit.body);
        if (!enemy) {
            continue; // It hit a wall, or an enemy that an earlier hit has killed.
        }
        if (enemy->user_data > 1) {
            world.set_body_user_data(hit.body, enemy->user_data - 1);
            world.push_agents(std::array{hit.body}, std::array{hit.velocity.with_length(40)});
        } else {
            world.add_item({.center = enemy->center, .velocity = hit.velocity / 4, .kind = gem});
            world.remove(hit.body);
        }
    }
}

std::size_t Game::enemies_in(scree::Box area) const {
    return world.read_bodies(area, {}, 1, {.layers = enemy_layer});
}

void Game::draw() const {
    const scree::TileMap& tiles = world.tiles();
    std::vector<std::string> screen(static_cast<std::size_t>(tiles.bounds().height));
    for (int row = 0; row < tiles.bounds().height; ++row) {
        for (int column = 0; column < tiles.bounds().width; ++column) {
            screen[static_cast<std::size_t>(row)] +=
                tiles.get({column, row}).is_empty() ? ' ' : '#';
        }
    }
    const auto plot = [&](Vec2 center, char mark) {
        const auto [column, row] = tiles.cell_at(center);
        screen.at(static_cast<std::size_t>(row)).at(static_cast<std::size_t>(column)) = mark;
    };

    const scree::Box camera = world.extent();
    std::vector<Vec2> centers(enemies_in(camera));
    std::vector<scree::AgentKindId> kinds(centers.size());
    world.read_bodies(camera, {.centers = centers, .kinds = kinds}, 1, {.layers = enemy_layer});
    for (std::size_t i = 0; i < centers.size(); ++i) {
        plot(centers[i], kinds[i] == ogre ? 'O' : 'r');
    }

    plot(here, '@');
    if (const std::optional<scree::BodyDef> shut = world.body(door)) {
        plot(shut->box.center(), '+');
    }
    for (const std::string& line : screen) {
        std::puts(line.c_str());
    }
    std::printf("%zu enemies are left, and the player has %zu gems\n", centers.size(), gems);
}

void play(Game& game, int seconds) {
    for (int frame = 0; frame < 60 * seconds; ++frame) {
        game.play_frame();
    }
    game.draw();
}

} // namespace

int main() {
    Game game;
    game.spawn(game.rat, 40, {60, 80}, 2);
    game.spawn(game.rat, 40, {60, 160}, 2);
    game.spawn(game.ogre, 2, {100, 48}, 30); // Too wide for the near door, so they go round.
    game.spawn(game.rat, 60, {560, 48}, 2);
    play(game, 3);

    // Nobody starts within the player's range, so each gem is an enemy that found its way.
    play(game, 30);
    const bool door_held = game.gems == 82 && game.enemies_in(vault) == 60;

    game.world.remove(game.door);
    play(game, 30);
    const bool won = game.gems == 142 && game.enemies_in(game.world.extent()) == 0;
    return door_held && won ? 0 : 1;
}
