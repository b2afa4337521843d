#include "stages/look_around.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>
#include <scenes/random.hpp>

#include <vector>

namespace demo {
namespace {

// Most keep to their ledges, or the whole crowd would end on the cave's floor.
constexpr scree::AgentKindDef guard_def{.size = {12, 28},
                                        .footing = scree::Footing::down,
                                        .layers = enemy_layer,
                                        .turns_at_ledges = true};
constexpr scree::AgentKindDef runner_def{.size = {12, 14},
                                         .footing = scree::Footing::down,
                                         .speed = 160,
                                         .layers = enemy_layer,
                                         .jump_speed = 330};
constexpr std::size_t walkers_a_runner = 4;

scree::TileMap cave_for(const Setup& setup) {
    scenes::CaveDef def = scenes::scaled_cave(setup.count, 10'000);
    def.seed = setup.seed;
    return scenes::cave(def);
}

/// Agents with a footing and no goal, in the benchmark's cave. The world's step does all.
class Crowd final : public Scene {
public:
    explicit Crowd(const Setup& setup)
        : world_(cave_for(setup), setup.world), count_(setup.count),
          guard_(world_.add_agent_kind(guard_def)), runner_(world_.add_agent_kind(runner_def)),
          focus_(box_around(scenes::map_box(world_.tiles()).center(), {1920, 960})) {
        const scree::TileMap& tiles = world_.tiles();
        scenes::Random random(setup.seed + 1);
        std::vector<scree::AgentDef> walkers;
        walkers.reserve(count_);
        while (walkers.size() < count_) {
            const scree::AgentKindId kind =
                walkers.size() % walkers_a_runner == 0 ? runner_ : guard_;
            const Vec2 center = tiles.box_of(scenes::random_free_cell(tiles, random)).center();
            if (world_.is_free(box_around(center, size_of(kind)))) {
                const Vec2 heading{random.between(0, 1) == 0 ? -1.0F : 1.0F, 0};
                walkers.push_back({.center = center, .kind = kind, .heading = heading});
            }
        }
        world_.add_agents(walkers);
    }

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        focus_ = look_around(focus_, input, world_.tiles());
        world_.step(scenes::dt);
    }

    [[nodiscard]] Counts counts() const override { return {{"walkers", with_commas(count_)}}; }
    [[nodiscard]] Box focus() const override { return focus_; }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return {&look_around_keys, 1}; }

    void draw(const View& view) const override {
        view.canvas.rect(view.camera.screen, palette::night);
        draw_tiles(view);
        const scree::BodyColumns seen = enemies_in_sight(view);
        for (std::size_t index = 0; index < seen.ids.size(); ++index) {
            draw_actor(view, seen.ids[index],
                       box_around(seen.centers[index], size_of(seen.kinds[index])));
        }
    }

private:
    [[nodiscard]] Vec2 size_of(scree::AgentKindId kind) const {
        return kind == runner_ ? runner_def.size : guard_def.size;
    }

    scree::World world_;
    std::size_t count_;
    scree::AgentKindId guard_;
    scree::AgentKindId runner_;
    Box focus_;
};

} // namespace

std::unique_ptr<Scene> make_crowd(const Setup& setup) {
    return std::make_unique<Crowd>(setup);
}

} // namespace demo
