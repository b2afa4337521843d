// The whole game `barrage`, played and read for drawing, beside its plain code.

#include "benchmarks.hpp"
#include "references/plain_barrage.hpp"

#include <scenes/barrage.hpp>

#include <numeric>

namespace bench {
namespace {

using scenes::BarragePlan;
using scenes::BarrageScore;

/// By then the shots are of every age.
constexpr int barrage_warm_frames = 30;
constexpr int barrage_frames = 120;

/// Returns the seconds that a timed frame took.
template <class Game> double play_barrage(const BarragePlan& plan, Game& game) {
    const auto play = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            game.advance();
            const auto picture = game.draw(draw_alpha);
            expect(picture.shots.size() == plan.shots_in_air &&
                       picture.enemies.size() == plan.enemies.size(),
                   "every shot and enemy is drawn");
        }
    };
    play(barrage_warm_frames);
    return seconds_of([&] { play(barrage_frames); }) / barrage_frames;
}

void expect_whole_barrage(Run& run, const BarrageScore& score) {
    const std::size_t hits =
        std::accumulate(score.on_enemies.begin(), score.on_enemies.end(), std::size_t{0});
    run.report("on_enemies", hits);
    run.report("on_walls", score.on_walls);
    // A smoke run has fewer enemies as well as fewer shots.
    const std::size_t least_hits = run.count() * run.count() / BarragePlan::usual_count;
    expect(hits > least_hits && score.on_walls >= run.count(), "shots hit enemies and walls");
    expect(hits == std::accumulate(score.wounds.begin(), score.wounds.end(), std::size_t{0}),
           "each hit wounded an enemy");
    expect(score.on_enemies.back() > score.on_enemies.front() * 5 / 4, "homing shots hit more");
}

void time_barrage(Run& run, scree::Isa isa) {
    const BarragePlan plan(scenes::cave(), run.count(), 1);
    while (run.wants_sample()) {
        scenes::Barrage game(plan, {.isa = isa});
        run.add_sample(play_barrage(plan, game));
        expect_whole_barrage(run, game.score());
    }
}

void time_plain_barrage(Run& run) {
    const BarragePlan plan(scenes::cave(), run.count(), 1);
    scenes::Barrage ours(plan);
    play_barrage(plan, ours);
    while (run.wants_sample()) {
        reference::PlainBarrage game(plan);
        run.add_sample(play_barrage(plan, game));
        expect_whole_barrage(run, game.score());
        for (std::size_t weapon = 0; weapon < scenes::weapons.size(); ++weapon) {
            const std::size_t plain = game.score().on_enemies[weapon];
            const std::size_t swept = ours.score().on_enemies[weapon];
            expect(plain <= swept && plain >= swept * 3 / 4,
                   "each weapon hit as often as in scree, less the corners that it cut");
        }
    }
}

} // namespace

void add_barrage_benchmarks(Suite& suite) {
    constexpr std::size_t count = BarragePlan::usual_count;
    suite.add(reference_key("barrage", count), time_plain_barrage);
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key("barrage", count, isa), [=](Run& run) { time_barrage(run, isa); });
    }
}

} // namespace bench
