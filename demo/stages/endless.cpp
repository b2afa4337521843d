#include "play/crates.hpp"
#include "play/loot.hpp"
#include "play/player.hpp"
#include "play/tools.hpp"
#include "stages/scene.hpp"
#include "stages/streaming.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace demo {
namespace {

constexpr std::size_t steps_of_history = 600;
constexpr int steps_a_gem = 2;

constexpr std::array<KeyHint, 7> endless_keys{{{"A D", "run"},
                                               {"space", "jump"},
                                               {"shift", "dash"},
                                               {"click", "dig"},
                                               {"right click", "build"},
                                               {"B", "bomb"},
                                               {"hold Q", "rewind"}}};

/// All of the game that is not in the world. A copy of it and a snapshot make one moment.
struct Expedition {
    Expedition(scree::World& world, std::uint64_t seed)
        : streaming(world, crates, seed),
          player(world, {2 * Streaming::chunk_width + tile_side,
                         Chunk::ground_row * tile_side - Player::size.y}),
          loot(world, 0, seed), tools(world, loot) {}

    void play(scree::World& world, const Input& input) {
        ++steps;
        player.move(world, input);
        crates.move(world);
        tools.use(world, loot, player.center(), input);

        const Vec2 moved = streaming.follow(world, crates, player.center().x);
        player.shift(moved);
        tools.shift(moved);
        if (steps % steps_a_gem == 0) {
            for (const Vec2 spout : streaming.spouts()) {
                loot.spray(world, loot.any_gem(), spout, 1, 150);
            }
        }
        loot.update(world, player.center());
        world.step(scenes::dt);

        streaming.store_leavers(world);
        tools.set_off_bombs(world, loot);
        collected += collected_in_last_step(world);
    }

    Crates crates;
    Streaming streaming;
    Player player;
    Loot loot;
    Tools tools;
    std::size_t collected = 0;
    int steps = 0;
};

/// A world that streams without end, in which time can run backwards.
class Endless final : public Scene {
public:
    explicit Endless(const Setup& setup)
        : world_(Streaming::empty_map(), setup.world), game_(world_, setup.seed),
          ring_(steps_of_history) {}

    scree::World& world() override { return world_; }

    /// A snapshot belongs to one World, so the past is lost.
    void replace_world(scree::World copy) override {
        world_ = std::move(copy);
        remembered_ = 0;
    }

    void step(const Input& input) override {
        ++real_steps_;
        rewinding_ = input.held.has(Button::rewind);
        if (!rewinding_) {
            Moment& moment = moment_at(game_.steps);
            world_.take_snapshot(moment.world);
            moment.game = game_;
            remembered_ = std::min(remembered_ + 1, ring_.size());
            game_.play(world_, input);
        } else if (remembered_ > 0) {
            const Moment& moment = moment_at(game_.steps - 1);
            world_.rewind(moment.world);
            game_ = moment.game.value();
            --remembered_;
        }
    }

    /// Heads right, throws a bomb behind it now and then, and takes that back.
    [[nodiscard]] std::optional<Input> script() const override {
        const int beat = real_steps_ % 900;
        Input input = game_.player.stroll(world_);
        input.pointer = game_.player.center() + Vec2{-60, 30};
        if (beat == 600) {
            input.press(Button::bomb);
        }
        input.held.set(Button::rewind, beat >= 710 && beat < 830);
        return input;
    }

    [[nodiscard]] int scrolled() const override { return game_.streaming.scrolled(); }

    [[nodiscard]] Counts counts() const override {
        const int column = world_.tiles().cell_at(game_.player.center()).column + scrolled();
        const std::size_t tenths = remembered_ / 6;
        return {
            {"items", with_commas(world_.item_count())},
            {"awake", with_commas(world_.awake_item_count())},
            {"collected", with_commas(game_.collected)},
            {"column", std::to_string(column)},
            {"history", std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + " s"}};
    }

    [[nodiscard]] Box focus() const override {
        return box_around(game_.player.center() - Vec2{0, 24}, {640, 320});
    }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return endless_keys; }

    void draw(const View& view) const override {
        draw_sky(view);
        draw_tiles(view);
        game_.crates.draw(view);
        // Items can be blended only forwards in time, so a rewind shows whole steps.
        View whole_steps = view;
        whole_steps.alpha = rewinding_ ? 1 : view.alpha;
        game_.loot.draw(whole_steps);
        for (const Vec2 spout : game_.streaming.spouts()) {
            const Vec2 pixel = view.camera.to_screen(spout);
            view.canvas.ring(pixel, 0, 7 * view.camera.zoom, palette::mist);
            view.canvas.ring(pixel, 0, 4 * view.camera.zoom, palette::ink);
        }
        game_.player.draw(view);
        const float steps = static_cast<float>(game_.steps) + whole_steps.alpha - 1;
        draw_belts_and_liquids(view, steps * scenes::dt);
        game_.tools.draw(whole_steps);
        if (rewinding_) {
            view.canvas.rect(view.camera.screen, fade(palette::gold, 0.12F));
            draw_label(view, remembered_ > 0 ? "rewinding" : "no more history",
                       game_.player.center() - Vec2{0, 24}, palette::gold);
        }
    }

private:
    struct Moment {
        scree::Snapshot world;
        std::optional<Expedition> game;
    };

    Moment& moment_at(int step) { return ring_[static_cast<std::size_t>(step) % ring_.size()]; }

    scree::World world_;
    Expedition game_;
    std::vector<Moment> ring_;
    std::size_t remembered_ = 0; ///< How many of the latest moments can be rewound to.
    int real_steps_ = 0;         ///< These go on while the game's run backwards.
    bool rewinding_ = false;
};

} // namespace

std::unique_ptr<Scene> make_endless(const Setup& setup) {
    return std::make_unique<Endless>(setup);
}

} // namespace demo
