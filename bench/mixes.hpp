#pragma once

// The columns and rows of the matrix: four kinds of mover, and what every game adds to them.

#include "harness/suite.hpp"

#include <array>
#include <cstddef>
#include <string_view>

namespace bench {

enum class Mover { loot, walkers, horde, shots };

struct MoverScene {
    Mover mover;
    std::string_view name;
    std::size_t count;
    int frames; ///< How many are timed.
};

inline constexpr std::array<MoverScene, 4> mover_scenes{{{Mover::loot, "loot", 100'000, 120},
                                                         {Mover::walkers, "walkers", 10'000, 120},
                                                         {Mover::horde, "horde", 100'000, 20},
                                                         {Mover::shots, "shots", 100'000, 40}}};

/// Bits, so that a game can have several.
enum Ingredient : unsigned {
    with_player = 1U << 0U,
    with_solid = 1U << 1U,
    with_lifts = 1U << 2U,
    with_sensors = 1U << 3U,
    with_slopes = 1U << 4U,
    with_one_way = 1U << 5U,
    with_ponds = 1U << 6U,
    with_sizes = 1U << 7U,
    with_queries = 1U << 8U,
};

struct Mix {
    unsigned ingredients;
    std::string_view name;
    std::string_view what;
    double target; ///< The most that it may cost, as a multiple of the bare scene.
};

/// The bare scene is first.
inline constexpr std::array<Mix, 11> mixes{{
    {0, "bare", "nothing: the bare scene", 1},
    {with_player, "player", "one default player actor", 2},
    {with_solid, "solid", "one solid, far from everything", 2},
    {with_lifts, "lifts", "200 moving lifts", 2},
    {with_sensors, "sensors", "200 swept sensors", 2},
    {with_slopes, "slopes", "uneven slopes on every floor", 3},
    {with_one_way, "one_way", "half of the floors one-way", 3},
    {with_ponds, "ponds", "ponds in a tenth of the cells", 2},
    {with_sizes, "sizes", "mixed sizes", 2},
    {with_queries, "queries", "200 small queries a frame", 3},
    {~0U, "all", "all of these at once", 6},
}};

/// Such as "loot+slopes/avx2/100000".
[[nodiscard]] inline Key mix_key(const MoverScene& scene, const Mix& mix, scree::Isa isa) {
    return scree_key(std::string(scene.name) + '+' + std::string(mix.name), scene.count, isa);
}

} // namespace bench
