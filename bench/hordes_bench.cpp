// `horde` as agents and as actors, and the search for the nearest enemy, beside the plain grid.

#include "benchmarks.hpp"
#include "references/plain_grid.hpp"

#include <scenes/horde.hpp>
#include <scenes/ingredients.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scree::Box;
using scree::Vec2;
using scree::World;

constexpr std::size_t usual_horde = million / 10;
constexpr int horde_frames = 120;
constexpr float search_range = 200;

enum class Layout {
    spread,
    one_spot,
    doors, ///< With a player to chase, 200 shut doors, and mixed sizes.
};

struct HordeDef {
    Layout layout = Layout::spread;
    float path_range = 0;
    scree::WorldDef world{};
};

/// A cave, and where the enemies start in it.
struct Arena {
    explicit Arena(std::size_t count, const HordeDef& def = {})
        : world(scenes::cave(count > usual_horde ? scenes::CaveDef{2048, 1536} : scenes::CaveDef{}),
                def.world),
          walls(world.tiles()),
          area(scenes::horde_area(walls, scenes::map_box(walls).center(), count)) {
        std::span<const Vec2> sizes{&scenes::enemy_size, 1};
        if (def.layout == Layout::doors) {
            player.emplace(world, scree::Footing::none, random);
            add_doors(scenes::ingredient_count(count, usual_horde));
            sizes = scenes::mixed_enemy_sizes;
        }
        starts = scenes::free_boxes(world, area, sizes, count, random);
        if (def.layout == Layout::one_spot) {
            starts.assign(count, Box(starts.front()));
        }
        goal = world.add_goal({.center = area.center(), .path_range = def.path_range});
    }

    /// Solids that each fill three cells, upright and flat by turns.
    void add_doors(std::size_t count) {
        while (count > 0) {
            const Vec2 at{random.uniform(0, area.size.x), random.uniform(0, area.size.y)};
            const int width = count % 2 == 0 ? 1 : 3;
            const scree::CellRect cells{walls.cell_at(area.position + at), width, 4 - width};
            if (const Box box = scenes::box_of(walls, cells); world.is_free(box)) {
                world.add_body({.box = box, .type = scree::BodyType::solid});
                walls.fill(cells, scree::Tile::solid());
                --count;
            }
        }
    }

    [[nodiscard]] std::vector<Vec2> centers_of(std::span<const scree::BodyId> ids) const {
        std::vector<Vec2> centers;
        centers.reserve(ids.size());
        for (const scree::BodyId id : ids) {
            centers.push_back(world.body(id).value().box.center());
        }
        return centers;
    }

    scenes::Random random{1};
    World world;
    scree::TileMap walls; ///< The world's tiles, with the doors filled in.
    Box area;
    std::optional<scenes::Player> player;
    std::vector<Box> starts;
    scree::GoalId goal;
};

/// How many have their center inside another, were all of the usual size.
std::size_t count_inside(const World& world, std::span<const Vec2> centers) {
    reference::EnemyGrid grid{reference::Grid(world.tiles())};
    grid.sort(reference::enemies_at(centers));
    return static_cast<std::size_t>(std::ranges::count_if(grid.all(), [&](const auto& enemy) {
        const scree::Cell cell = world.tiles().cell_at(enemy.center);
        for (int row = cell.row - 1; row <= cell.row + 1; ++row) {
            for (const auto& other : grid.in_row(row, cell.column - 1, cell.column + 1)) {
                const Vec2 apart = other.center - enemy.center;
                if (&other != &enemy &&
                    std::max(std::abs(apart.x), std::abs(apart.y)) < scenes::enemy_size.x / 2) {
                    return true;
                }
            }
        }
        return false;
    }));
}

/// `centers` are in the order of the starts.
void expect_horde_moved(Run& run, const Arena& arena, std::span<const Vec2> centers) {
    const scree::Filter terrain{.layers = ~scenes::enemy_layer,
                                .ignore = arena.player ? arena.player->body() : scree::BodyId{}};
    std::size_t moved = 0;
    for (std::size_t i = 0; i < centers.size(); ++i) {
        moved += (centers[i] - arena.starts[i].center()).length() > 16 ? 1U : 0U;
        const Vec2 size = arena.starts[i].size - Vec2{0.2F, 0.2F};
        expect(arena.world.is_free({centers[i] - size / 2, size}, terrain),
               "no enemy is in a wall or a door");
    }
    expect(moved >= run.count() / 2, "the enemies moved");
    run.report("moved", moved);
    run.report("inside", count_inside(arena.world, centers));
}

void time_agent_horde(Run& run, const HordeDef& def) {
    std::vector<Vec2> centers(run.count());
    std::vector<scree::AgentKindId> kinds(def.layout == Layout::doors ? run.count() : 0);
    while (run.wants_sample()) {
        Arena arena(run.count(), def);
        World& world = arena.world;
        const std::vector<scree::BodyId> ids =
            scenes::add_agent_horde(world, arena.starts, arena.goal);
        const auto frame = [&] {
            if (arena.player) {
                arena.player->move(world);
                world.set_goal_center(arena.goal, arena.player->box().center());
            }
            world.step(scenes::dt);
            expect(world.read_bodies(world.extent(), {.centers = centers, .kinds = kinds}, 1,
                                     {.layers = scenes::enemy_layer}) == ids.size(),
                   "every agent was read");
        };
        frame();
        run.time(horde_frames, frame);
        expect_horde_moved(run, arena, arena.centers_of(ids));
    }
}

void time_actor_horde(Run& run) {
    while (run.wants_sample()) {
        Arena arena(run.count());
        scenes::Horde horde(arena.world, arena.starts);
        const auto frame = [&] {
            horde.move(arena.world, arena.area.center());
            arena.world.step(scenes::dt);
        };
        frame();
        run.time(horde_frames, frame);
        expect_horde_moved(run, arena, arena.centers_of(horde.bodies()));
    }
}

/// It is told where scree's player goes, which no agent changes.
void time_plain_horde(Run& run, Layout layout) {
    Arena arena(run.count(), {layout});
    const reference::Grid tiles(arena.walls);
    std::vector<Box> script;
    while (arena.player && script.size() <= horde_frames) {
        arena.player->move(arena.world);
        script.push_back(arena.player->box());
    }
    while (run.wants_sample()) {
        reference::Horde horde(tiles, arena.starts);
        auto player = script.begin();
        const auto frame = [&] {
            arena.player ? horde.chase(*player++) : horde.move(arena.area.center());
        };
        frame();
        run.time(horde_frames, frame);
        expect_horde_moved(run, arena, horde.centers());
    }
}

float distance_to_enemy(Vec2 from, Vec2 center) {
    return std::hypot(std::max(std::abs(center.x - from.x) - scenes::enemy_size.x / 2, 0.0F),
                      std::max(std::abs(center.y - from.y) - scenes::enemy_size.y / 2, 0.0F));
}

/// After each step of `horde` as agents, one search for so many enemies. The ring search is given
/// its grid.
void time_nearest(Run& run, bool is_reference, std::size_t enemies_a_search) {
    Arena arena(run.count());
    World& world = arena.world;
    const std::vector<scree::BodyId> ids = scenes::add_agent_horde(world, arena.starts, arena.goal);
    reference::EnemyGrid grid{reference::Grid(arena.walls)};
    for (int frame = 0; frame < 30; ++frame) {
        world.step(scenes::dt);
    }
    while (run.wants_sample()) {
        const std::vector<Vec2> starts =
            scenes::enemy_places(world, arena.area, run.count() / enemies_a_search, arena.random);
        world.step(scenes::dt);
        grid.sort(reference::enemies_at(arena.centers_of(ids)));
        const auto search = [&](Vec2 from, bool by_ring) -> std::optional<Vec2> {
            if (by_ring) {
                const reference::Enemy* const enemy = grid.nearest(from, search_range);
                return enemy != nullptr ? std::optional(enemy->center) : std::nullopt;
            }
            Vec2 center;
            return world.find_bodies({from, search_range}, {.centers = {&center, 1}}) == 1
                       ? std::optional(center)
                       : std::nullopt;
        };
        std::size_t found = 0;
        run.time(1, [&] {
            for (const Vec2 from : starts) {
                found += search(from, is_reference) ? 1U : 0U;
            }
        });
        expect(found >= starts.size() * 9 / 10, "most searches found an enemy");
        for (const Vec2 from : std::span(starts).first(starts.size() / 10)) {
            expect(std::abs(distance_to_enemy(from, search(from, true).value_or(Vec2{})) -
                            distance_to_enemy(from, search(from, false).value_or(Vec2{}))) < 0.01F,
                   "both searches find an enemy as near");
        }
        run.report("found", found);
    }
}

} // namespace

void add_horde_benchmarks(Suite& suite) {
    constexpr std::size_t count = usual_horde;
    constexpr float default_range = scree::GoalDef{}.path_range;
    const auto add_agents = [&](const Key& key, const HordeDef& def) {
        suite.add(key, [=](Run& run) { time_agent_horde(run, def); });
    };
    suite.add(reference_key("horde", count),
              [](Run& run) { time_plain_horde(run, Layout::spread); });
    suite.add(scree_key("horde", count), time_actor_horde);
    for (const scree::Isa isa : scree::supported_isas()) {
        add_agents(scree_key("agents_horde", count, isa), {.world = {.isa = isa}});
    }
    add_agents(scree_key("agents_paths", count), {.path_range = default_range});
    add_agents(scree_key("agents_two_threads", count), {.world = {.threads = 2}});
    add_agents(scree_key("agents_huge", million), {});
    add_agents(scree_key("agents_one_spot", count / 10), {Layout::one_spot});

    suite.add(reference_key("horde_doors", count),
              [](Run& run) { time_plain_horde(run, Layout::doors); });
    add_agents(scree_key("agents_doors", count), {Layout::doors, default_range});

    const auto add_nearest = [&](const std::string& name, std::size_t enemies_a_search) {
        suite.add(reference_key(name, count),
                  [=](Run& run) { time_nearest(run, true, enemies_a_search); });
        suite.add(scree_key("agents_" + name, count),
                  [=](Run& run) { time_nearest(run, false, enemies_a_search); });
    };
    add_nearest("nearest", 1);
    add_nearest("nearest_few", 10);
}

} // namespace bench
