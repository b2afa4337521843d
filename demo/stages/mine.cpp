#include "play/creatures.hpp"
#include "play/loot.hpp"
#include "play/player.hpp"
#include "play/tools.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>

#include <algorithm>

namespace demo {
namespace {

constexpr std::array<KeyHint, 7> mine_keys{{{"A D", "run"},
                                            {"space", "jump"},
                                            {"S", "drop"},
                                            {"shift", "dash"},
                                            {"click", "dig"},
                                            {"right click", "build"},
                                            {"B", "bomb"}}};

constexpr int hills_width = 256;
constexpr int cells_a_creature = 100;
constexpr int most_creatures = 2'000;
constexpr float deadly_range = 60; // Of a bomb.

scree::World make_world(const Site& site, const scree::WorldDef& def) {
    scree::World world(site.tiles, def);
    set_materials(world);
    for (const scree::BodyDef& box : site.boxes) {
        world.add_body(box);
    }
    return world;
}

/// Run, dig, build and throw bombs among creatures, in generated hills or in a level.
class Mine final : public Scene {
public:
    Mine(const Setup& setup, const Site& site, std::size_t gems, std::size_t creatures)
        : world_(make_world(site, setup.world)),
          player_(world_, find_start(world_, Player::size, site.start)),
          loot_(world_, gems, setup.seed), tools_(world_, loot_),
          creatures_(world_, player_.center(), creatures, setup.seed), script_digs_(!setup.level) {}

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        ++steps_;
        player_.move(world_, input);
        tools_.use(world_, loot_, player_.center(), input);
        loot_.update(world_, player_.center());
        creatures_.update(world_, player_.center());
        if (input.held.has(Button::dig)) {
            burst_creatures(input.pointer, 2);
        }
        world_.step(scenes::dt);
        for (const Vec2 blast : tools_.set_off_bombs(world_, loot_)) {
            burst_creatures(blast, deadly_range);
            throw_creatures(world_, blast, 2.5F * deadly_range);
        }
    }

    /// Leaves a level as it was drawn, but bombs and digs its way through the hills.
    [[nodiscard]] std::optional<Input> script() const override {
        Input input = player_.stroll(world_);
        input.pointer = player_.center() + Vec2{player_.facing() * 20, 0};
        if (script_digs_) {
            input.held.set(Button::dig, steps_ % 240 > 200);
            if (steps_ % 45 == 0) {
                input.pointer += Vec2{player_.facing() * 170, 20};
                input.press(Button::bomb);
            }
        }
        return input;
    }

    bool set_count(std::size_t count) override {
        loot_.set_count(world_, count);
        return true;
    }

    [[nodiscard]] Counts counts() const override {
        return {{"walkers", with_commas(creatures_.count())}};
    }

    [[nodiscard]] Box focus() const override {
        return box_around(player_.center() + Vec2{0, 24}, {640, 320});
    }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return mine_keys; }

    void draw(const View& view) const override {
        draw_sky(view);
        draw_tiles(view);
        draw_bodies(view);
        loot_.draw(view);
        creatures_.draw(view);
        player_.draw(view);
        if (view.camera.zoom >= detail_zoom) {
            draw_belts_and_liquids(view, static_cast<float>(steps_) * scenes::dt);
        }
        tools_.draw(view);
    }

private:
    void burst_creatures(Vec2 center, float range) {
        for (const Vec2 grave : remove_creatures(world_, center, range)) {
            loot_.spray(world_, loot_.any_gem(), grave, 20, 200);
        }
    }

    scree::World world_;
    Player player_;
    Loot loot_;
    Tools tools_;
    Creatures creatures_;
    bool script_digs_;
    int steps_ = 0;
};

std::unique_ptr<Scene> mine_at(const Setup& setup, const Site& site) {
    const scree::CellRect bounds = site.tiles.bounds();
    const int creatures = std::min(bounds.width * bounds.height / cells_a_creature, most_creatures);
    return std::make_unique<Mine>(setup, site, setup.count, static_cast<std::size_t>(creatures));
}

} // namespace

std::unique_ptr<Scene> make_mine(const Setup& setup) {
    return setup.level ? mine_at(setup, *setup.level)
                       : mine_at(setup, generate_site(setup.seed, hills_width));
}

std::unique_ptr<Scene> make_crowd(const Setup& setup) {
    const int width = std::clamp(static_cast<int>(setup.count / 8), hills_width, 16'000);
    return std::make_unique<Mine>(setup, generate_site(setup.seed, width), 0, setup.count);
}

} // namespace demo
