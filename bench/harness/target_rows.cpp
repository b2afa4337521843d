#include "harness/rows.hpp"

namespace bench {
namespace {

/// scree at least `least` times as fast as the plain code of `reference`.
Row beats(const std::string& what, std::string_view scene, std::size_t count,
          const std::string& label, std::string_view reference, double least) {
    return {what, scree_key(scene, count), Figure::speed,
            Baseline{label, reference_key(reference, count)}, least};
}

/// One scene at most `most` times the cost of another with the same count.
Row costs(const std::string& what, std::string_view scene, std::size_t count,
          const std::string& label, std::string_view baseline, double most) {
    return {what, scree_key(scene, count), Figure::cost,
            Baseline{label, scree_key(baseline, count)}, most};
}

/// The square of the count would be ten times the cost each.
Row in_proportion(const std::string& what, std::string_view scene) {
    return {what, scree_key(scene, 10'000), Figure::cost_each,
            Baseline{"1,000", scree_key(scene, 1'000)}, 2};
}

} // namespace

std::vector<Row> headline_rows() {
    const auto worst = [](const std::string& when, std::string_view scene) {
        return costs("Worst frame: " + when, scene, million, "`rain`, 1M", "rain", 10);
    };
    const auto steered = [](const std::string& what, std::string_view scene,
                            std::string_view straight, double most) {
        return costs(what, scene, 100'000, "straight", straight, most);
    };
    const Key agents = scree_key("agents_horde", 100'000);
    return {
        beats("`cavern`, played and read", "cavern", 100'000, "its plain code", "cavern", 1.5),
        beats("`dungeon`, played and read", "dungeon", 100'000, "its plain code", "dungeon", 3),
        costs("Worst frame of `dungeon`", "dungeon_worst", 100'000, "its mean", "dungeon_mean", 2),
        beats("`barrage`, played and read", "barrage", 100'000, "its plain code", "barrage", 2),
        beats("Step and read `loot` at an alpha of 0.5, 100,000", "loot_alpha", 100'000,
              "its plain loop", "loot_alpha", 2.5),
        beats("The same, 1M", "loot_alpha", million, "its plain loop", "loot_alpha", 2),
        beats("`walk`, `move_bodies`", "walk_batched", 10'000, "its plain loop", "walk", 2.5),
        beats("`walk`, `move_body`", "walk", 10'000, "its plain loop", "walk", 1),
        beats("`walk` as agents", "agents_walk", 10'000, "its plain loop", "walk", 2.5),
        beats("`horde` as actors, `separate_bodies`", "horde", 100'000, "its plain grid", "horde",
              2),
        beats("`horde` as agents", "agents_horde", 100'000, "its plain grid", "horde", 4),
        beats("The same with a player, paths, 200 doors and mixed sizes", "agents_doors", 100'000,
              "its plain grid", "horde_doors", 2.5),
        {"`horde` as agents, 1M", scree_key("agents_huge", million), Figure::cost_each,
         Baseline{"100,000", agents}, 1.5},
        {"`horde` as agents, two threads", scree_key("agents_two_threads", 100'000), Figure::speed,
         Baseline{"one thread", agents}, 1.5},
        beats("`find_bodies` for the nearest agent, 100,000 a frame", "agents_nearest", 100'000,
              "a ring search", "nearest", 1),
        beats("The same, 10,000 a frame", "agents_nearest_few", 100'000, "a ring search",
              "nearest_few", 1),
        beats("`shots`, with an enemy that moves", "shots_restless", 100'000, "its plain grid",
              "shots", 1.5),
        steered("The same, curving", "shots_curving", "shots_restless", 1.3),
        steered("The same, accelerating", "shots_accelerating", "shots_restless", 1.3),
        steered("The same, homing", "shots_homing", "shots_restless", 3),
        steered("`flight`, curving", "flight_curving", "flight_straight", 1.3),
        steered("`flight`, accelerating", "flight_accelerating", "flight_straight", 1.3),
        costs("`set_item_velocities` on `flight`", "set_velocities", 100'000, "its step",
              "flight_straight", 3),
        costs("The same, with the ids shuffled", "set_velocities_shuffled", 100'000, "its step",
              "flight_straight", 3),
        costs("Items that slide on `hills`", "hills", 100'000, "`rain`, 100,000", "rain", 15),
        costs("`rain` among 5,000 solids", "rain_solids", 100'000, "`rain`, 100,000", "rain", 3),
        costs("`walk` on hills with assists, `move_body`", "walk_hills", 10'000,
              "`walk`, `move_body`", "walk", 4),
        worst("1M land at once", "worst_landing"),
        worst("1M expire at once", "worst_expiry"),
        worst("a blast wakes a pile of 1M", "worst_blast"),
        worst("1M in flight start to chase", "worst_chase_flying"),
        worst("1M asleep start to chase", "worst_chase_asleep"),
        {"Memory an item, `rain`", scree_key("memory_rain", million), Figure::bytes, {}, 76},
        {"Memory an agent, `horde`", scree_key("memory_agents", 100'000), Figure::bytes, {}, 96},
    };
}

std::vector<Row> explosion_rows() {
    return {
        costs("1,000 enemies press on the player", "converged", 1'000, "a mask of 0",
              "converged_no_mask", 1.5),
        in_proportion("10,000 enemies each move, then `nearest_body`", "move_and_nearest"),
        in_proportion("10,000 enemies each move, then `cast_ray`", "move_and_ray"),
        costs("10,000 sleepers on a lift of ten bodies", "lift_of_ten", 10'000, "a lift of one",
              "lift_of_one", 1.5),
        in_proportion("A lift under 10,000 actors", "lift_actors"),
        in_proportion("Worst frame: 10,000 actors on one spot", "one_spot"),
        costs("100 actors left of 100,000", "survivors", 100'000, "only ever 100",
              "survivors_alone", 2),
        in_proportion("A lift moves 10,000 times before a step", "lift_moves"),
        costs("The recipe for stacks, 100,000 drops", "stacks", 100'000, "their step",
              "stacks_step", 3),
        costs("`walk` on tiles of 4, `move_bodies`", "walk_small_tiles_batched", 10'000,
              "tiles of 16", "walk_batched", 6),
        costs("`walk` on tiles of 4, `move_body`", "walk_small_tiles", 10'000, "tiles of 16",
              "walk", 6),
        costs("Gusts over 100,000 sleepers", "gusts", 100'000, "`rain`, 100,000", "rain", 5),
    };
}

} // namespace bench
