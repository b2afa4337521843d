// A survivors-like with no collision code of its own. The player stands still, and must win.

#include <scree/scree.hpp>

#include <cstdio>
#include <optional>
#include <vector>

namespace {

using scree::Vec2;

constexpr float dt = 1.0F / 60;
constexpr scree::Layers enemy_layer = 2;
constexpr Vec2 enemy_size{12, 12};

struct Enemy {
    int health = 2;
    Vec2 knock_back;
};

struct Game {
    explicit Game(const scree::TileMap& map) : world(map, {.gravity = {}}) {}

    void spawn(Vec2 position);
    void move_enemies();
    void shoot();
    void take_hits();
    void remove_enemy(std::size_t i);

    scree::World world;
    Vec2 player{320, 320};

    // One index is one enemy, and is also its body's user data.
    std::vector<Enemy> enemies;
    std::vector<scree::BodyId> bodies;
    std::vector<scree::BodyPlace> places;
    std::vector<Vec2> motions;

    scree::ItemKindId bullet =
        world.add_item_kind({.hits = enemy_layer, .pierce = 2, .on_terrain = scree::Impact::end});
    scree::ItemKindId gem = world.add_item_kind({.bounce = 0.5F, .drag = 4});
    scree::MagnetId pocket = world.add_magnet({.center = player, .pull_range = 500});
};

void Game::spawn(Vec2 position) {
    bodies.push_back(world.add_body({.box = {position, enemy_size},
                                     .layers = enemy_layer,
                                     .collides_with = 0,
                                     .user_data = enemies.size(),
                                     .footing = scree::Footing::none}));
    enemies.emplace_back();
    places.push_back({position});
}

void Game::move_enemies() {
    motions.resize(enemies.size());
    for (std::size_t i = 0; i < enemies.size(); ++i) {
        const Vec2 seek = (player - places[i].position - enemy_size / 2).with_length(40);
        motions[i] = (seek + enemies[i].knock_back) * dt;
        enemies[i].knock_back = enemies[i].knock_back * 0.8F;
    }
    world.separate_bodies(enemy_layer, 2);
    world.move_bodies(bodies, motions, places);
}

void Game::shoot() {
    if (const auto target = world.nearest_body(player, 300, {.layers = enemy_layer})) {
        const Vec2 way = world.body(*target).value().box.center() - player;
        world.add_item({.center = player, .velocity = way.with_length(600), .kind = bullet});
    }
}

void Game::take_hits() {
    for (const scree::ItemHit& hit : world.item_hits()) {
        const std::optional<scree::BodyDef> body = world.body(hit.body);
        if (!body) {
            continue; // It hit a wall, or an enemy that an earlier hit has killed.
        }
        const auto i = static_cast<std::size_t>(body->user_data);
        enemies[i].knock_back += hit.velocity.with_length(200);
        if (--enemies[i].health == 0) {
            world.add_item(
                {.center = body->box.center(), .velocity = hit.velocity / 4, .kind = gem});
            remove_enemy(i);
        }
    }
}

// The last enemy takes over its index.
void Game::remove_enemy(std::size_t i) {
    world.set_body_user_data(bodies.back(), i);
    world.remove(bodies[i]);
    enemies[i] = enemies.back();
    bodies[i] = bodies.back();
    places[i] = places.back();
    enemies.pop_back();
    bodies.pop_back();
    places.pop_back();
}

} // namespace

int main() {
    scree::TileMap map({{0, 0}, 40, 40}, {16, 16});
    map.fill(map.bounds(), scree::Tile::solid());
    map.fill({{1, 1}, 38, 38}, scree::Tile{});
    map.fill({{12, 10}, 1, 2}, scree::Tile::solid());
    Game game(map);
    constexpr int horde = 200;
    for (int count = 0; count < horde; ++count) {
        game.spawn(count % 2 == 0 ? Vec2{40, 320} : Vec2{500, 500});
    }

    int gems = 0;
    for (int frame = 0; frame < 1200; ++frame) {
        game.move_enemies();
        game.shoot();
        game.world.step(dt);
        game.take_hits();
        for (const scree::ItemEvent& event : game.world.item_events()) {
            gems += event.type == scree::ItemEvent::Type::collected ? 1 : 0;
        }
    }
    std::printf("%zu enemies are left, and the player has %d gems\n", game.enemies.size(), gems);
    return game.enemies.empty() && gems == horde ? 0 : 1;
}
