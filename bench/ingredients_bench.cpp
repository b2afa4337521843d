// Each kind of mover: bare, with each thing that a game adds, and with all of them.

#include "benchmarks.hpp"
#include "mixed_game.hpp"

#include <algorithm>

namespace bench {
namespace {

using scree::Box;
using scree::Tile;
using scree::Vec2;

/// How many movers are at the ingredient, and that it is at least one in 5,000.
template <std::predicate<Box> Test>
void expect_some(Run& run, std::span<const Box> movers, const std::string& name, Test is_at) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(movers, is_at));
    expect(count >= run.count() / 5'000, "some movers are " + name);
    run.report(name, count);
}

void expect_terrain_met(Run& run, const MixedGame& game, std::span<const Box> movers) {
    const scree::TileMap& tiles = game.world().tiles();
    const auto tile_under = [&](Box box) {
        return tiles.get(tiles.cell_at(box.center() + Vec2{0, box.size.y / 2 + 1}));
    };
    if (game.has(with_slopes)) {
        expect_some(run, movers, "at_slopes",
                    [&](Box box) { return tile_under(box).shape() == Tile::Shape::floor; });
    }
    if (game.has(with_one_way)) {
        expect_some(run, movers, "at_one_way",
                    [&](Box box) { return tile_under(box).shape() == Tile::Shape::one_way; });
    }
    if (game.has(with_ponds)) {
        expect_some(run, movers, "in_ponds",
                    [&](Box box) { return tile_under(box).tag() == scenes::pond_tag; });
    }
    if (game.has(with_lifts)) {
        // A shot ends at a touch, so those within a frame's flight count.
        const Vec2 reach = game.totals().hits > 0 ? Vec2{10, 10} : Vec2{1, 1};
        std::vector<Box> decks;
        for (const scree::BodyId lift : game.lifts().bodies()) {
            const Box box = game.world().body(lift).value().box;
            decks.push_back({box.position - reach, box.size + 2 * reach});
        }
        expect_some(run, movers, "at_lifts", [&](Box box) {
            return std::ranges::any_of(decks, [&](Box deck) {
                const Vec2 apart = box.position - deck.position;
                return apart.x < deck.size.x && -apart.x < box.size.x && apart.y < deck.size.y &&
                       -apart.y < box.size.y;
            });
        });
    }
}

void expect_played(Run& run, const MixedGame& game, const MoverScene& scene) {
    const std::vector<Box> movers = game.movers();
    // In a small cave the magnet takes much of the loot.
    expect(movers.size() + 500 >= run.count() * 98 / 100, "the movers are still there");
    expect_terrain_met(run, game, movers);

    const MixedGame::Totals& totals = game.totals();
    if (scene.mover == Mover::loot) {
        const std::size_t awake = totals.awake / static_cast<std::size_t>(scene.frames + 1);
        expect(awake >= movers.size() * 9 / 10, "nearly all of the loot was awake");
        run.report("awake", awake);
    } else if (scene.mover == Mover::shots) {
        expect(totals.hits >= run.count() / 2, "the shots hit");
        run.report("hits", totals.hits);
    }
    if (game.has(with_sensors) && scene.mover != Mover::loot) {
        expect(totals.sensed >= run.count() / 5'000, "actors entered the sensors");
        run.report("sensed", totals.sensed);
    }
    if (game.has(with_queries)) {
        expect(totals.found > 0, "the queries found something");
        run.report("found", totals.found);
    }
    if (const std::optional<scenes::Player>& player = game.player()) {
        expect(scene.mover != Mover::horde || player->bumps() >= run.count() / scene.count,
               "the horde is in the player's way");
        run.report("bumps", player->bumps());
    }
}

void time_mix(Run& run, const MoverScene& scene, unsigned ingredients, scree::Isa isa) {
    while (run.wants_quick_sample()) {
        MixedGame game(scene, run.count(), ingredients, isa);
        game.advance();
        run.time(scene.frames, [&] { game.advance(); });
        if (run.samples().size() == 1) { // Every sample plays the same game.
            expect_played(run, game, scene);
        }
    }
}

} // namespace

void add_ingredient_benchmarks(Suite& suite) {
    for (const scree::Isa isa : scree::supported_isas()) {
        if (isa != widest_isa() && isa != scree::Isa::avx2) {
            continue;
        }
        for (const MoverScene& scene : mover_scenes) {
            for (const Mix& mix : mixes) {
                suite.add(mix_key(scene, mix, isa),
                          [=](Run& run) { time_mix(run, scene, mix.ingredients, isa); });
            }
        }
    }
}

} // namespace bench
