#pragma once

#include "harness/suite.hpp"

#include <scenes/scene.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace bench {

/// `rain` is timed from its second frame to its 31st, by scree, the references and the peers.
inline constexpr int rain_frames = 30;

/// `loot` is timed for three seconds, in which nearly all of it lands, bounces and slides.
inline constexpr int loot_frames = 180;

/// A game that draws between its steps reads this far through the last one.
inline constexpr float draw_alpha = 0.5F;

inline constexpr std::array<std::size_t, 5> rain_counts{1'000, 10'000, 100'000, million,
                                                        10 * million};

/// Ten million have a name of their own, or a filter for a million would match them too.
[[nodiscard]] inline std::string_view rain_name(std::size_t count) {
    return count > million ? "rain_huge" : "rain";
}

/// The scene at the run's count, after the frames that are not timed.
[[nodiscard]] inline scenes::Scene warm_scene(const Run& run, scenes::SceneDef def,
                                              int frames = 1) {
    def.count = run.count();
    scenes::Scene scene(def);
    for (int i = 0; i < frames; ++i) {
        scene.advance();
    }
    return scene;
}

/// At least a hundredth of the rain lands while it is timed.
inline void expect_landings(Run& run, std::size_t landed) {
    expect(landed >= run.count() / 100, "some of the rain landed");
    run.report("landed", landed);
}

void add_cavern_benchmarks(Suite& suite);
void add_dungeon_benchmarks(Suite& suite);
void add_barrage_benchmarks(Suite& suite);
void add_ingredient_benchmarks(Suite& suite);
void add_frame_benchmarks(Suite& suite);
void add_item_benchmarks(Suite& suite);
void add_contact_benchmarks(Suite& suite);
void add_actor_benchmarks(Suite& suite);
void add_horde_benchmarks(Suite& suite);
void add_shot_benchmarks(Suite& suite);
void add_stress_benchmarks(Suite& suite);
void add_cliff_benchmarks(Suite& suite);
void add_explosion_benchmarks(Suite& suite);
void add_recipe_benchmarks(Suite& suite);
void add_material_benchmarks(Suite& suite);
void add_scrolling_benchmarks(Suite& suite);
void add_state_benchmarks(Suite& suite);

// These are defined only when the build has what they need.
void add_candidate_benchmarks(Suite& suite);
void add_levels_benchmarks(Suite& suite);
void add_box2d_benchmarks(Suite& suite);
void add_chipmunk_benchmarks(Suite& suite);

} // namespace bench
