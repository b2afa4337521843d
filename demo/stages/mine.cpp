#include "play/loot.hpp"
#include "play/player.hpp"
#include "play/tools.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>

namespace demo {
namespace {

constexpr std::array<KeyHint, 7> mine_keys{{{"A D", "run"},
                                            {"space", "jump"},
                                            {"S", "drop"},
                                            {"shift", "dash"},
                                            {"click", "dig"},
                                            {"right click", "build"},
                                            {"B", "bomb"}}};

scree::World make_world(const Site& site, const scree::WorldDef& def) {
    scree::World world(site.tiles, def);
    for (const scree::BodyDef& box : site.boxes) {
        world.add_body(box);
    }
    return world;
}

/// Run, dig, build and throw bombs, in generated hills or in a level.
class Mine final : public Scene {
public:
    Mine(const Setup& setup, const Site& site)
        : world_(make_world(site, setup.world)),
          player_(world_, find_start(world_, Player::size, site.start)),
          loot_(world_, setup.count, setup.seed), tools_(world_, loot_),
          script_digs_(!setup.level) {}

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        ++steps_;
        player_.move(world_, input);
        tools_.use(world_, loot_, player_.center(), input);
        loot_.update(world_, player_.center());
        world_.step(scenes::dt);
        tools_.set_off_bombs(world_, loot_);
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

    [[nodiscard]] Box focus() const override {
        return box_around(player_.center() + Vec2{0, 24}, {640, 320});
    }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return mine_keys; }

    void draw(const View& view) const override {
        draw_sky(view);
        draw_tiles(view);
        draw_bodies(view);
        loot_.draw(view);
        player_.draw(view);
        tools_.draw(view);
    }

private:
    scree::World world_;
    Player player_;
    Loot loot_;
    Tools tools_;
    bool script_digs_;
    int steps_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_mine(const Setup& setup) {
    return setup.level ? std::make_unique<Mine>(setup, *setup.level)
                       : std::make_unique<Mine>(setup, generate_site(setup.seed));
}

} // namespace demo
