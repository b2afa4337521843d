// A peer guesses a remote player's input, learns the truth late, rewinds, and catches up.

#include <scree/scree.hpp>

#include <cstddef>
#include <cstdio>
#include <span>
#include <vector>

namespace {

struct Game {
    scree::World world;
    scree::BodyId player{};
    scree::MagnetId pocket{};
    std::size_t score = 0;
};

void advance(Game& game, float run) {
    const scree::Box box = game.world.move_body(game.player, {run * 3, 4}).box;
    game.world.set_magnet_center(game.pocket, box.position + box.size / 2);
    game.world.step(1.0F / 60);
    for (const scree::ItemEvent& event : game.world.item_events()) {
        game.score += event.type == scree::ItemEvent::Type::collected ? 1 : 0;
    }
}

// The game keeps its own state beside the world's snapshot. Its ids stay valid.
struct Moment {
    scree::Snapshot world;
    std::size_t score = 0;
};

void remember(Game& game, Moment& moment) {
    game.world.take_snapshot(moment.world);
    moment.score = game.score;
}

void roll_back(Game& game, const Moment& moment, std::span<const float> true_inputs) {
    game.world.rewind(moment.world);
    game.score = moment.score;
    for (const float run : true_inputs) {
        advance(game, run);
    }
}

Game make_game(scree::Isa isa) {
    scree::TileMap map({.first = {0, 0}, .width = 40, .height = 8}, {16, 16});
    map.fill({.first = {0, 7}, .width = 40, .height = 1}, scree::Tile::solid());
    Game game{.world = scree::World(map, {.isa = isa})};
    game.player = game.world.add_body({.box = {{300, 84}, {12, 28}}});
    game.pocket = game.world.add_magnet({.pull_range = 40});
    const scree::ItemKindId ball = game.world.add_item_kind({.bounce = 0.7F});
    for (int count = 0; count < 500; ++count) {
        game.world.add_item({{70 + static_cast<float>(count), 60}, {20, 0}, ball});
    }
    return game;
}

} // namespace

int main() {
    Game host = make_game(scree::supported_isas().back());
    Game peer = make_game(scree::Isa::scalar);
    Moment confirmed;
    remember(peer, confirmed);

    const std::vector<float> true_inputs(30, -1);
    for (const float run : true_inputs) {
        advance(host, run);
        advance(peer, 1); // The wrong guess.
    }
    const bool diverged = peer.world.state_hash() != host.world.state_hash();

    roll_back(peer, confirmed, true_inputs);
    const bool agree = peer.world.state_hash() == host.world.state_hash();
    std::printf("scores after the rollback: %zu and %zu\n", host.score, peer.score);
    return diverged && agree && peer.score == host.score ? 0 : 1;
}
