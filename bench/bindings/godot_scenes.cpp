// What the benchmark in godot/ asks of C++: the plans of its scenes, and the time of `dungeon`.

#include <scenes/dungeon.hpp>
#include <scenes/horde.hpp>
#include <scenes/ingredients.hpp>
#include <scenes/scene.hpp>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>

namespace {

using scenes::DungeonPlan;
using scree::Vec2;

/// Named lists of numbers, which plan.gd reads.
class Plan {
public:
    template <class... Numbers> void add(const std::string& name, Numbers... numbers) {
        std::vector<float>& list = lists_[name];
        (list.push_back(static_cast<float>(numbers)), ...);
    }

    void add(const std::string& name, Vec2 point) { add(name, point.x, point.y); }

    /// Each list is a line with its name and its size in bytes, and then its floats.
    [[nodiscard]] bool write(const std::string& path) const {
        std::ofstream file(path, std::ios::binary);
        for (const auto& [name, list] : lists_) {
            const std::streamsize size = std::ssize(std::as_bytes(std::span(list)));
            file << name << ' ' << size << '\n';
            file.write(reinterpret_cast<const char*>(list.data()), size);
        }
        return file.flush().good();
    }

private:
    std::map<std::string, std::vector<float>> lists_;
};

Plan plan_on(const scree::TileMap& tiles) {
    Plan plan;
    plan.add("map_size", scenes::map_box(tiles).size);
    plan.add("tile_size", tiles.tile_size());
    for (int row = 0; row < tiles.bounds().height; ++row) {
        for (int column = 0; column < tiles.bounds().width; ++column) {
            if (!tiles.get({column, row}).is_empty()) {
                plan.add("walls", column, row);
            }
        }
    }
    return plan;
}

template <class Movers> void add_movers(Plan& plan, const Movers& movers) {
    for (const auto& mover : movers) {
        plan.add("positions", mover.center);
        plan.add("velocities", mover.velocity);
    }
}

void add_enemies(Plan& plan, const scree::World& world, scree::Box area, std::size_t count,
                 scenes::Random& random) {
    plan.add("enemy_size", scenes::enemy_size);
    for (const Vec2 corner : scenes::enemy_places(world, area, count, random)) {
        plan.add("enemies", corner + scenes::enemy_size / 2);
    }
}

Plan walkers(std::size_t count) {
    scree::World world(scenes::cave(scenes::scaled_cave(count, 10'000)));
    Plan plan = plan_on(world.tiles());
    plan.add("size", scenes::actor_size);
    plan.add("speed", scenes::walk_speed);
    plan.add("max_fall_speed", scenes::max_fall_speed);
    std::vector<scree::AgentState> starts;
    for (const scree::BodyId id : scenes::add_walking_agents(world, count, 2)) {
        starts.push_back(world.agent(id).value());
    }
    add_movers(plan, starts);
    return plan;
}

Plan horde(std::size_t count) {
    const scree::World world(scenes::cave(scenes::scaled_cave(count, 100'000)));
    const Vec2 middle = scenes::map_box(world.tiles()).center();
    scenes::Random random(1);
    Plan plan = plan_on(world.tiles());
    plan.add("speed", scenes::seek_speed);
    add_enemies(plan, world, scenes::horde_area(world.tiles(), middle, count), count, random);
    return plan;
}

Plan loot(std::size_t count) {
    const scree::TileMap tiles = scenes::cave();
    scenes::Random random(scenes::item_seed({}));
    Plan plan = plan_on(tiles);
    plan.add("size", scenes::small_item_size);
    add_movers(plan, scenes::rain_items(tiles, count, random));
    return plan;
}

Plan shots(std::size_t count) {
    const scree::World world(scenes::cave(scenes::scaled_cave(count, 100'000)));
    scenes::Random random(1);
    Plan plan = plan_on(world.tiles());
    plan.add("size", scenes::small_item_size);
    add_enemies(plan, world, scenes::map_box(world.tiles()), count / 5, random);
    add_movers(plan, scenes::random_shots(world.tiles(), {}, 2 * count, random));
    return plan;
}

Plan dungeon(std::size_t count) {
    const DungeonPlan game(count, 1);
    Plan plan = plan_on(game.tiles);
    plan.add("acceleration", DungeonPlan::acceleration);
    plan.add("knock_back", DungeonPlan::knock_back);
    plan.add("pull_range", DungeonPlan::pull_range);
    plan.add("turret_range", DungeonPlan::turret_range);
    plan.add("aura_range", DungeonPlan::aura_range);
    plan.add("shots_in_air", game.shots_in_air);
    plan.add("queries_a_frame", game.queries_a_frame);
    plan.add("player", game.player.center());
    plan.add("player_size", game.player.size);
    plan.add("player_speed", scenes::Player::run_speed);
    for (const scenes::BreedDef& breed : scenes::breeds) {
        plan.add("sides", breed.side);
        plan.add("speeds", breed.speed);
        plan.add("healths", breed.health);
    }
    for (const auto& [center, breed] : game.enemies) {
        plan.add("breed_" + std::to_string(static_cast<int>(breed)), center);
    }
    for (const auto& [cells, shut] : game.doors) {
        plan.add("doors", scenes::box_of(game.tiles, cells).center());
        plan.add("door_sizes", scenes::box_of(game.tiles, cells).size);
        plan.add("doors_shut", shut);
    }
    for (int frame = 0; frame < 600; ++frame) {
        const std::optional<std::size_t> door = game.door_at(frame);
        plan.add("door_by_frame", door ? static_cast<int>(*door) : -1);
    }
    for (const Vec2 place : game.places.values) {
        plan.add("places", place);
    }
    add_movers(plan, game.shots.values);
    return plan;
}

/// Prints the mean frame and the score as JSON.
void time_dungeon(std::size_t count, int warm_frames, int frames) {
    scenes::Dungeon game(DungeonPlan(count, 1));
    const auto play = [&](int length) {
        const auto start = std::chrono::steady_clock::now();
        for (int frame = 0; frame < length; ++frame) {
            game.advance();
            (void)game.draw(0.5F);
        }
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start);
    };
    play(warm_frames);
    const double milliseconds = play(frames).count() / frames;
    const scenes::DungeonScore& score = game.score();
    std::printf(R"({"milliseconds": %g, "player_x": %g, "score": {"hits": %zu, "deaths": %zu, )"
                R"("shut_on": %zu, "collected": %zu, "aimed": %zu, "in_auras": %zu}})"
                "\n",
                milliseconds, static_cast<double>(game.player().center().x), score.hits,
                score.deaths, score.shut_on, score.collected, score.aimed, score.in_auras);
}

} // namespace

int main(int argc, char** argv) {
    const std::map<std::string, Plan (*)(std::size_t)> planners{{"walkers", walkers},
                                                                {"horde", horde},
                                                                {"loot", loot},
                                                                {"shots", shots},
                                                                {"dungeon", dungeon}};
    const std::vector<std::string> args(argv + 1, argv + argc);
    const auto number = [&](std::size_t index) {
        return static_cast<int>(std::strtol(args[index].c_str(), nullptr, 10));
    };
    if (args.size() >= 3 && number(1) >= 100) {
        const auto count = static_cast<std::size_t>(number(1));
        if (args.size() == 4 && args[0] == "time" && number(3) > 0) {
            time_dungeon(count, number(2), number(3));
            return 0;
        }
        if (planners.contains(args[0]) && planners.at(args[0])(count).write(args[2])) {
            return 0;
        }
    }
    (void)std::fputs("Usage: godot_scenes walkers|horde|loot|shots|dungeon COUNT PLAN_FILE\n"
                     "       godot_scenes time COUNT WARM_FRAMES FRAMES\n"
                     "COUNT is at least 100, and it must be able to write PLAN_FILE.\n",
                     stderr);
    return 2;
}
