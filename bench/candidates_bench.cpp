// The two ways in which the general sweep can find the first hit among its candidates: one by one,
// or by a batched test and sort. These use the internals.

#include "benchmarks.hpp"
#include "collision/sweep.hpp"
#include "kernels/dispatch.hpp"

#include <scenes/random.hpp>

#include <algorithm>
#include <bit>
#include <span>

namespace bench {
namespace {

namespace detail = scree::detail;
using detail::Obstacle;
using detail::Rect;
using detail::SweepHit;

/// In subpixels.
constexpr int tile = 1 << 16;
constexpr int unit = tile / 16;

enum class Layout {
    row,    ///< A box lands on all of them at once, as it does in the scenes.
    strewn, ///< A long diagonal move hits about half, each at another time: the sort's best case.
};

struct Move {
    Rect box;
    detail::Offset motion;
    std::span<const Obstacle> candidates;
};

Obstacle tile_at(int x, int y, std::size_t index) {
    return Obstacle::of_cell({x, y, x + tile, y + tile}, {static_cast<int>(index), 0},
                             detail::ObstacleShape::box);
}

/// There are too many pairs of a move and a set of candidates for a branch predictor to learn.
class Sweeps {
public:
    Sweeps(Layout layout, std::size_t count) {
        for (std::vector<Obstacle>& set : sets_) {
            while (set.size() < count) {
                const int along = units(96, 320);
                set.push_back(layout == Layout::row
                                  ? tile_at(static_cast<int>(set.size()) * tile, 0, set.size())
                                  : tile_at(along, along + units(-64, 64), set.size()));
            }
        }
        // Fewer moves for more candidates, so that every sample takes about as long.
        moves_.resize(65'536 / std::max<std::size_t>(count, 4));
        for (Move& move : moves_) {
            move = layout == Layout::row ? landing(static_cast<int>(count)) : diagonal();
            move.candidates = sets_.at(random_.next() % sets_.size());
        }
    }
    Sweeps(const Sweeps&) = delete;
    Sweeps& operator=(const Sweeps&) = delete;

    [[nodiscard]] std::span<const Move> moves() const { return moves_; }

private:
    int units(int low, int high) { return random_.between(low * unit, high * unit); }

    Move landing(int tiles_wide) {
        const int bottom = -units(0, 3);
        return {{units(4, 7), bottom - 28 * unit, tiles_wide * tile - units(4, 7), bottom},
                {units(-3, 3), units(4, 12)},
                {}};
    }

    Move diagonal() {
        return {Rect::at({units(-32, 32), units(-32, 32)}, {12 * unit, 28 * unit}),
                {units(320, 384), units(320, 384)},
                {}};
    }

    scenes::Random random_{1};
    std::array<std::vector<Obstacle>, 8> sets_;
    std::vector<Move> moves_;
};

constexpr SweepHit no_hit{1, {}, detail::Face::top, false, false};

inline void confirm(const Move& move, const Obstacle& obstacle, SweepHit& best) {
    const detail::TimeOfImpact impact = detail::time_of_impact(obstacle, move.box, move.motion);
    if (!impact.is_hit() || impact.entry > best.fraction) {
        return;
    }
    if (const SweepHit hit{impact.entry, obstacle, impact.face, impact.corner, false};
        hit.precedes(best)) {
        best = hit;
    }
}

SweepHit search_one_by_one(const Move& move) {
    SweepHit best = no_hit;
    for (const Obstacle& obstacle : move.candidates) {
        confirm(move, obstacle, best);
    }
    return best;
}

/// All that a batch costs: filling the lanes, the kernel, and the exact test of the earliest.
SweepHit search_batch(const Move& move, const detail::Kernels& kernels) {
    const std::size_t count = move.candidates.size();
    detail::CandidateLanes lanes;
    for (std::size_t i = 0; i < (count + 15) / 16 * 16; ++i) {
        const Rect& rect = move.candidates[std::min(i, count - 1)].rect;
        lanes.min_x[i] = rect.x0;
        lanes.min_y[i] = rect.y0;
        lanes.max_x[i] = rect.x1;
        lanes.max_y[i] = rect.y1;
    }
    const detail::SweepJob job{move.box.x0,
                               move.box.y0,
                               move.box.x1,
                               move.box.y1,
                               static_cast<float>(move.motion.x),
                               static_cast<float>(move.motion.y)};
    detail::HitKeys sorted;
    SweepHit best = no_hit;
    for (const std::int32_t key : std::span(sorted.keys, kernels.rank(job, lanes, count, sorted))) {
        if (best.fraction < static_cast<double>(std::bit_cast<float>(key & ~0xFF))) {
            break;
        }
        confirm(move, move.candidates[static_cast<std::size_t>(key & 0xFF)], best);
    }
    return best;
}

template <std::invocable<const Move&> Search>
void time_search(Run& run, Layout layout, Search search) {
    const Sweeps sweeps(layout, run.count());
    const std::span<const Move> moves = sweeps.moves();
    std::vector<SweepHit> found(moves.size(), no_hit);
    while (run.wants_sample()) {
        std::size_t next = 0;
        run.time(static_cast<int>(moves.size()), [&] {
            found[next] = search(moves[next]);
            ++next;
        });
    }
    std::size_t hits = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const SweepHit first = search_one_by_one(moves[i]);
        expect(found[i].fraction == first.fraction &&
                   found[i].obstacle.column == first.obstacle.column,
               "the first hit was found");
        hits += first.fraction < 1 ? 1U : 0U;
    }
    expect(hits >= moves.size() / 4, "many moves hit something");
    run.report("hits", hits);
}

void add_searches(Suite& suite, std::string_view name, Layout layout, std::size_t count) {
    suite.add(reference_key(name, count), [=](Run& run) {
        time_search(run, layout, [](const Move& move) { return search_one_by_one(move); });
    });
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key(name, count, isa), [=](Run& run) {
            const detail::Kernels& kernels = *detail::kernels_for(isa);
            time_search(run, layout, [&](const Move& move) { return search_batch(move, kernels); });
        });
    }
}

} // namespace

void add_candidate_benchmarks(Suite& suite) {
    for (const std::size_t count : {1U, 2U, 3U, 8U, 32U}) {
        add_searches(suite, "candidates_row", Layout::row, count);
    }
    for (const std::size_t count : {4U, 8U, 16U, 32U, 64U, 128U, 256U}) {
        add_searches(suite, "candidates", Layout::strewn, count);
    }
}

} // namespace bench
