// The whole game `dungeon`, played and read for drawing, beside its plain code.

#include "benchmarks.hpp"
#include "references/plain_dungeon.hpp"

#include <scenes/dungeon.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace bench {
namespace {

using scenes::Breed;
using scenes::Dungeon;
using scenes::DungeonPlan;
using scree::Vec2;

/// By then the crowds are under way, and the world has the memory that it needs.
constexpr int dungeon_warm_frames = 30;
constexpr int dungeon_frames = 210;

/// How a game has ended, in figures that do not depend on who went where.
struct DungeonEnd {
    DungeonEnd(const DungeonPlan& plan, std::span<const DungeonPlan::Spawn> drawn,
               std::size_t item_count, Vec2 player_center, const scenes::DungeonScore& final_score)
        : score(final_score), enemies(drawn.size()), items(item_count), player(player_center) {
        const reference::Grid tiles(plan.tiles);
        reference::FlowField field(tiles, 1);
        field.build(plan.tiles.cell_at(player));
        const auto mean_distance = [&](std::span<const DungeonPlan::Spawn> all) {
            double sum = 0;
            double walkers = 0;
            for (const auto& [center, breed] : all) {
                sum += breed == Breed::bat ? 0 : field.distance(center).value_or(0);
                walkers += breed == Breed::bat ? 0 : 1;
            }
            return sum / walkers;
        };
        progress = mean_distance(plan.enemies) - mean_distance(drawn);

        for (const auto& [center, breed] : drawn) {
            const bool in_rock = !plan.tiles.get(plan.tiles.cell_at(center)).is_empty();
            (breed == Breed::bat ? bats_in_rock : in_walls) += in_rock ? 1U : 0U;
            if (breed == Breed::boss) {
                boss_progress = field.distance(plan.enemies.back().center).value_or(0) -
                                field.distance(center).value_or(0);
            }
        }
    }

    scenes::DungeonScore score;
    std::size_t enemies;
    std::size_t items;
    Vec2 player;
    double progress = 0; ///< How many cells nearer the player those on foot are, by the way there.
    int boss_progress = 0;
    std::size_t in_walls = 0;
    std::size_t bats_in_rock = 0;
};

DungeonEnd end_of(const DungeonPlan& plan, Dungeon& game) {
    const Dungeon::Picture picture = game.draw(draw_alpha);
    std::vector<DungeonPlan::Spawn> drawn(picture.enemies.size());
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        drawn[i] = {picture.enemies[i], game.breed_of(picture.enemy_kinds[i])};
    }
    return {plan, drawn, picture.items.size(), game.player().center(), game.score()};
}

DungeonEnd end_of(const DungeonPlan& plan, reference::PlainDungeon& game) {
    const reference::PlainDungeon::Picture picture = game.draw(draw_alpha);
    std::vector<DungeonPlan::Spawn> drawn(picture.enemies.size());
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        drawn[i] = {picture.enemies[i], picture.breeds[i]};
    }
    return {plan, drawn, picture.items.size(), game.player().center(), game.score()};
}

void expect_whole_dungeon(Run& run, const DungeonPlan& plan, const DungeonEnd& end) {
    const scenes::DungeonScore& score = end.score;
    run.report("hits", score.hits);
    run.report("deaths", score.deaths);
    run.report("shut_on", score.shut_on);
    run.report("collected", score.collected);
    run.report("in_auras", score.in_auras);
    run.report("progress", static_cast<std::size_t>(std::max(end.progress, 0.0) * 16));

    expect(end.enemies == run.count(), "every enemy that died came back");
    expect(end.in_walls == 0, "none on foot is in a wall");
    expect(end.bats_in_rock >= run.count() / 200, "bats fly through the walls");
    expect(end.progress > 5 && end.boss_progress > 5, "the enemies and the boss found their way");
    expect(score.hits >= run.count() / 10 && score.deaths >= run.count() / 100,
           "shots hit and killed");
    expect(score.shut_on >= run.count() / 20'000, "doors shut on enemies");
    expect(end.items + score.collected == plan.shots_in_air + score.deaths,
           "the shots and gems are accounted for");
    expect(score.collected > 0, "the player collected gems");
    expect(score.aimed >= plan.queries_a_frame * dungeon_frames / 4 && score.in_auras > score.aimed,
           "the queries found enemies");
}

void expect_same_dungeon(const DungeonEnd& plain, const DungeonEnd& ours) {
    // The 50 is for a small game, where chance counts for more.
    const auto alike = [](std::size_t a, std::size_t b) {
        return std::max(a, b) <= std::min(a, b) * 6 / 5 + 50;
    };
    expect((plain.player - ours.player).length() < 1, "the player went where scree's did");
    // The plain crowds get a little further, as they pile up where scree's brake.
    expect(std::abs(plain.progress - ours.progress) < plain.progress / 3,
           "the enemies came as far as in scree");
    expect(alike(plain.bats_in_rock, ours.bats_in_rock), "as many bats are in rock as in scree");
    expect(alike(plain.score.hits, ours.score.hits) &&
               alike(plain.score.deaths, ours.score.deaths) &&
               alike(plain.score.collected, ours.score.collected),
           "as many were hit and killed as in scree, and as many gems collected");
    expect(alike(plain.score.aimed, ours.score.aimed) &&
               alike(plain.score.in_auras, ours.score.in_auras),
           "the queries found as many as in scree");
}

/// The seconds that each timed frame took.
template <class Game> std::vector<double> play_dungeon(Game& game) {
    std::vector<double> seconds(dungeon_warm_frames + dungeon_frames);
    for (double& frame : seconds) {
        frame = seconds_of([&] {
            game.advance();
            expect(!game.draw(draw_alpha).enemies.empty(), "there are enemies to draw");
        });
    }
    seconds.erase(seconds.begin(), seconds.begin() + dungeon_warm_frames);
    return seconds;
}

double mean_frame(std::span<const double> seconds) {
    return std::accumulate(seconds.begin(), seconds.end(), 0.0) / dungeon_frames;
}

void time_dungeon(Run& run, scree::Isa isa) {
    const DungeonPlan plan(run.count(), 1);
    while (run.wants_sample()) {
        Dungeon game(plan, {.isa = isa});
        run.add_sample(mean_frame(play_dungeon(game)));
        expect_whole_dungeon(run, plan, end_of(plan, game));
    }
}

void time_plain_dungeon(Run& run) {
    const DungeonPlan plan(run.count(), 1);
    Dungeon ours(plan);
    play_dungeon(ours);
    const DungeonEnd our_end = end_of(plan, ours);
    while (run.wants_sample()) {
        reference::PlainDungeon game(plan);
        run.add_sample(mean_frame(play_dungeon(game)));
        const DungeonEnd end = end_of(plan, game);
        expect_whole_dungeon(run, plan, end);
        expect_same_dungeon(end, our_end);
    }
}

/// Every play is the same game and noise only adds time, so each frame counts at its least.
std::vector<double> least_frames(Run& run) {
    const DungeonPlan plan(run.count(), 1);
    std::vector<double> least(dungeon_frames, std::numeric_limits<double>::infinity());
    std::optional<std::size_t> found;
    for (int play = 0; play < 4; ++play) {
        Dungeon game(plan);
        std::ranges::transform(play_dungeon(game), least, least.begin(),
                               [](double a, double b) { return std::min(a, b); });
        expect_whole_dungeon(run, plan, end_of(plan, game));
        expect(found.value_or(game.score().in_auras) == game.score().in_auras,
               "every play is the same game");
        found = game.score().in_auras;
    }
    return least;
}

} // namespace

void add_dungeon_benchmarks(Suite& suite) {
    constexpr std::size_t count = DungeonPlan::usual_count;
    suite.add(reference_key("dungeon", count), time_plain_dungeon);
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key("dungeon", count, isa), [=](Run& run) { time_dungeon(run, isa); });
    }
    suite.add(scree_key("dungeon_worst", count),
              [](Run& run) { run.add_sample(std::ranges::max(least_frames(run))); });
    suite.add(scree_key("dungeon_mean", count),
              [](Run& run) { run.add_sample(mean_frame(least_frames(run))); });
}

} // namespace bench
