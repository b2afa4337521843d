#include "play/boss.hpp"
#include "play/loot.hpp"
#include "play/survivor.hpp"
#include "stages/rooms.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

constexpr std::array<KeyHint, 3> barrage_keys{
    {{"W A S D", "walk"}, {"shift", "dash through bullets"}, {"B", "turn bullets into gems"}}};

constexpr float bullet_harm = 0.25F;
constexpr int mercy_steps = 45; // After a hit, in which no other counts.
constexpr float nova_range = 150;
constexpr std::size_t most_gems = 400; // From one clearing of bullets.

/// A bullet hell: the player dodges a boss's patterns, and wears each of them down.
class Barrage final : public Scene {
public:
    explicit Barrage(const Setup& setup)
        : world_(generate_hall(), without_gravity(setup.world)),
          player_(world_, looks_, focus().center() + Vec2{0, 220}),
          boss_(world_, looks_, focus().center() - Vec2{0, 80}, setup.count) {}

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        ++steps_;
        player_.play(world_, input);
        if (player_.fired_nova()) {
            turn_bullets_into_gems(nova_range);
        }
        boss_.attack(world_, player_.center());
        world_.step(scenes::dt);

        player_.collect(collected_in_last_step(world_));
        const bool hit = steps_ >= safe_until_ && player_.is_hit(world_);
        safe_until_ = hit ? steps_ + mercy_steps : safe_until_;
        const bool beaten = !player_.survive(hit ? bullet_harm : 0);
        if (boss_.take_hits(world_) || beaten) {
            turn_bullets_into_gems(focus().size.length());
            boss_.start_round(beaten ? 0 : boss_.round() + 1);
        }
    }

    /// Tries each way that it can walk, and takes the one that meets the fewest bullets.
    [[nodiscard]] std::optional<Input> script() const override {
        const Vec2 here = player_.center();
        std::array<Vec2, 512> centers;
        std::array<Vec2, 512> velocities;
        const std::size_t seen =
            std::min(centers.size(), world_.read_items(box_around(here, {260, 260}),
                                                       {centers, velocities}, 1, bullet_layer));
        const Vec2 wish =
            focus().center() + Vec2{260 * std::sin(static_cast<float>(steps_) / 200), 170};

        Vec2 best_way;
        float least_risk = scree::forever;
        for (int choice = 0; choice < 9; ++choice) {
            const scree::Cell stick{choice % 3 - 1, choice / 3 - 1};
            const Vec2 way =
                Vec2{static_cast<float>(stick.column), static_cast<float>(stick.row)}.with_length(
                    Survivor::walk_speed);
            float risk = (here + way / 4 - wish).length() / 400;
            for (std::size_t bullet = 0; bullet < seen; ++bullet) {
                for (const float time : {0.05F, 0.12F, 0.2F, 0.3F, 0.42F}) {
                    const Vec2 gap = centers[bullet] - here + (velocities[bullet] - way) * time;
                    risk += std::max(1 - gap.length() / 22, 0.0F) / time;
                }
            }
            if (risk < least_risk) {
                least_risk = risk;
                best_way = way;
            }
        }
        Input input = walk_towards(best_way);
        input.held.set(Button::bomb, least_risk > 12);
        return input;
    }

    [[nodiscard]] Counts counts() const override {
        return {{"bullets", with_commas(world_.read_items(world_.extent(), {}, 1, bullet_layer))},
                {"round", std::to_string(boss_.round() + 1)},
                {"pattern", std::string(boss_.pattern_name())},
                {"level", std::to_string(player_.level())}};
    }

    [[nodiscard]] bool plays_under_panels() const override { return true; }
    [[nodiscard]] Box focus() const override { return scenes::map_box(world_.tiles()); }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return barrage_keys; }

    void draw(const View& view) const override {
        draw_floor(view);
        draw_tiles(view);
        draw_items(view, looks_);
        boss_.draw(view);
        player_.draw(view);
    }

private:
    /// Those within that range of the player.
    void turn_bullets_into_gems(float range) {
        const Box area = box_around(player_.center(), {2 * range, 2 * range});
        std::vector<scree::ItemId> ids(world_.read_items(area, {}, 1, bullet_layer));
        std::vector<Vec2> centers(ids.size());
        world_.read_items(area, {.centers = centers, .ids = ids}, 1, bullet_layer);
        const std::size_t bullets_a_gem = ids.size() / most_gems + 1;
        for (std::size_t index = 0; index < ids.size(); ++index) {
            const Vec2 way = player_.center() - centers[index];
            if (way.length() <= range && world_.remove(ids[index]) && index % bullets_a_gem == 0) {
                player_.drop_gem(world_, centers[index], way * 3);
            }
        }
    }

    scree::World world_;
    ItemLooks looks_;
    Survivor player_;
    Boss boss_;
    int steps_ = 0;
    int safe_until_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_barrage(const Setup& setup) {
    return std::make_unique<Barrage>(setup);
}

} // namespace demo
