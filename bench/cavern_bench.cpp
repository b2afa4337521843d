// The whole game `cavern`, played and read for drawing, beside its plain code.

#include "benchmarks.hpp"
#include "references/plain_cavern.hpp"

#include <scenes/cavern.hpp>

#include <cmath>

namespace bench {
namespace {

using scenes::Cavern;
using scree::Tile;
using scree::Vec2;

/// How a game has ended, in figures that do not depend on where each bounce went.
struct Outcome {
    Outcome(const scree::TileMap& tiles, const Cavern::Picture& picture, Cavern::Score final_score)
        : score(final_score), loot(picture.loot.size()), walkers(picture.walkers.size()) {
        for (const Vec2 center : picture.loot) {
            const Tile tile = tiles.get(tiles.cell_at(center));
            const Tile under = tiles.get(tiles.cell_at(center + Vec2{0, 7}));
            in_walls += tile == Tile::solid() ? 1U : 0U;
            in_ponds += tile.tag() == scenes::pond_tag ? 1U : 0U;
            on_slopes += under.shape() == Tile::Shape::floor ? 1U : 0U;
            on_one_way += under.shape() == Tile::Shape::one_way ? 1U : 0U;
            mean_depth += static_cast<double>(center.y) / static_cast<double>(loot);
        }
    }

    void report(Run& run) const {
        run.report("collected", score.collected);
        run.report("sensed", score.sensed);
        run.report("in_ponds", in_ponds);
        run.report("on_slopes", on_slopes);
        run.report("on_one_way", on_one_way);
        run.report("depth", static_cast<std::size_t>(mean_depth));
    }

    Cavern::Score score;
    std::size_t loot;
    std::size_t walkers;
    std::size_t in_walls = 0;
    std::size_t in_ponds = 0;
    std::size_t on_slopes = 0;
    std::size_t on_one_way = 0;
    double mean_depth = 0;
};

void expect_whole_game(Run& run, const Outcome& end, std::size_t digs) {
    expect(digs >= run.count() / 1'000, "floors were dug");
    expect(end.loot + end.score.collected + 1 + run.count() / 1'000 >= run.count() + digs,
           "the loot is accounted for");
    expect(end.walkers == run.count() / 10, "every walker was drawn");
    expect(end.score.collected > 0, "the player collected loot");
    expect(end.in_walls <= 2 + run.count() / 200, "the loot is outside the walls");
    expect(end.in_ponds >= run.count() / 100 && end.on_slopes >= run.count() / 100 &&
               end.on_one_way >= run.count() / 100,
           "loot lies in ponds, on slopes and on one-way floors");
    expect(end.score.sensed >= run.count() / 1'000, "walkers entered the sensors");
    end.report(run);
}

void expect_same_game(const Outcome& plain, const Outcome& ours) {
    // The 50 is for a small game, where chance and the player's path count for more.
    const auto alike = [](std::size_t a, std::size_t b) {
        return std::max(a, b) <= std::min(a, b) * 11 / 10 + 50;
    };
    expect(alike(plain.in_ponds, ours.in_ponds) && alike(plain.on_slopes, ours.on_slopes) &&
               alike(plain.on_one_way, ours.on_one_way),
           "as much loot ends on each kind of ground as in scree");
    // It falls about 660, and further in the plain code, whose one probe misses a ledge's edge.
    expect(std::abs(plain.mean_depth - ours.mean_depth) < 64, "the loot fell as far as in scree");
    expect(alike(plain.score.sensed, ours.score.sensed), "the sensors saw as many as in scree");
}

/// The plain code draws its walkers in the order in which they were added.
void expect_same_walks(Run& run, std::span<const Vec2> plain, const Cavern& ours) {
    std::size_t agreed = 0;
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const Vec2 apart = plain[i] - ours.world().agent(ours.walkers()[i]).value().center;
        agreed += apart.length() < 32 ? 1U : 0U;
    }
    expect(agreed >= plain.size() / 2, "most walkers end where scree's do");
    run.report("agreed", agreed);
}

void time_cavern(Run& run, scree::Isa isa) {
    while (run.wants_sample()) {
        Cavern game({.count = run.count(), .isa = isa});
        Cavern::Picture picture;
        std::size_t digs = 0;
        const auto frame = [&] {
            game.advance();
            picture = game.draw(draw_alpha);
            digs += game.last_dig() ? 1U : 0U;
        };
        frame();
        run.time(loot_frames, frame);
        expect_whole_game(run, {game.world().tiles(), picture, game.score()}, digs);
        run.report("awake", game.world().awake_item_count());
    }
}

/// It starts from a copy of scree's game, and digs the same floors.
void time_plain_cavern(Run& run) {
    Cavern ours({.count = run.count()});
    const reference::PlainCavern start(ours);
    std::vector<std::optional<Cavern::Dig>> script;
    std::size_t digs = 0;
    for (int frame = 0; frame <= loot_frames; ++frame) {
        ours.advance();
        script.push_back(ours.last_dig());
        digs += script.back() ? 1U : 0U;
    }
    const scree::TileMap& tiles = ours.world().tiles();
    const Outcome our_end(tiles, ours.draw(draw_alpha), ours.score());

    while (run.wants_sample()) {
        reference::PlainCavern game = start;
        Cavern::Picture picture;
        auto dig = script.begin();
        const auto frame = [&] {
            game.advance(*dig++);
            picture = game.draw(draw_alpha);
        };
        frame();
        run.time(loot_frames, frame);
        const Outcome end(tiles, picture, game.score());
        expect_whole_game(run, end, digs);
        expect_same_game(end, our_end);
        expect_same_walks(run, picture.walkers, ours);
    }
}

} // namespace

void add_cavern_benchmarks(Suite& suite) {
    constexpr std::size_t count = scenes::CavernDef{}.count;
    suite.add(reference_key("cavern", count), time_plain_cavern);
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key("cavern", count, isa), [=](Run& run) { time_cavern(run, isa); });
    }
}

} // namespace bench
