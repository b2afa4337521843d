#include "play/player.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>

#include <deque>

namespace demo {
namespace {

using scree::Method;

constexpr int columns = 48;
constexpr int lane_rows = 6;
constexpr int sky_rows = 7;
constexpr int script_steps = 320;

struct Lane {
    Method method;
    std::string_view caption;
    Color color;
};

constexpr std::array<Lane, 3> lanes{{
    {Method::cancel, "cancel: skips thin walls, stops short of thick ones", palette::ruby},
    {Method::push_out, "push-out: can come out on the far side", palette::gold},
    {Method::sweep, "sweep: stops exactly at the first wall", palette::jade},
}};

constexpr std::array<KeyHint, 4> method_keys{
    {{"A D", "run"}, {"space", "jump"}, {"shift", "dash at a wall"}, {"B", "line up again"}}};

scree::TileMap make_lanes() {
    constexpr int height = lanes.size() * lane_rows + 1;
    scree::TileMap tiles({{0, -1}, columns, height}, {tile_side, tile_side});
    tiles.fill(tiles.bounds(), scree::Tile::solid());
    for (int top = 0; top < height - 1; top += lane_rows) {
        tiles.fill({{1, top}, columns - 2, lane_rows - 1}, {});
        tiles.fill({{11, top + lane_rows - 2}, 2, 1}, scree::Tile::solid());
        tiles.fill({{33, top + 2}, 1, lane_rows - 3}, scree::Tile::solid());
    }
    return tiles;
}

/// Three players on the same course take the same input, each under another Method.
class Methods final : public Scene {
public:
    explicit Methods(const Setup& setup) : world_(make_lanes(), setup.world) {
        float floor = (lane_rows - 1) * tile_side;
        for (const Lane& lane : lanes) {
            runners_.push_back(
                {Player(world_, {3 * tile_side, floor - Player::size.y}, lane.method), {}});
            world_.add_body({{{29 * tile_side, floor - 40}, {2, 40}}, scree::BodyType::solid});
            floor += lane_rows * tile_side;
        }
    }

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        ++steps_;
        for (Runner& runner : runners_) {
            if (input.pressed.has(Button::bomb)) {
                runner.player.respawn(world_);
            }
            runner.player.move(world_, input);
            runner.trail.push_back(runner.player.center());
            if (runner.trail.size() > script_steps) {
                runner.trail.pop_front();
            }
        }
        world_.step(scenes::dt);
    }

    /// Runs, jumps the block, and dashes at the two walls.
    [[nodiscard]] std::optional<Input> script() const override {
        const int step = steps_ % script_steps;
        Input input;
        input.held.set(Button::right, step < 160);
        input.held.set(Button::up, step >= 40 && step < 54);
        if (step == 0 || step == 40 || step == 160) {
            input.press(step == 0 ? Button::bomb : step == 40 ? Button::up : Button::dash);
        }
        return input;
    }

    /// The lanes, and room above them for the overlay.
    [[nodiscard]] Box focus() const override {
        const Box map = scenes::map_box(world_.tiles());
        return {map.position - Vec2{0, sky_rows * tile_side},
                map.size + Vec2{0, sky_rows * tile_side}};
    }

    [[nodiscard]] std::span<const KeyHint> keys() const override { return method_keys; }

    void draw(const View& view) const override {
        view.canvas.rect(view.camera.screen, palette::night);
        draw_tiles(view);
        draw_bodies(view);
        for (std::size_t index = 0; index < lanes.size(); ++index) {
            const Lane& lane = lanes[index];
            const float top = static_cast<float>(index) * lane_rows * tile_side;
            draw_label(view, lane.caption, {32 * tile_side, top + 10}, lane.color);
            for (const Vec2 center : runners_[index].trail) {
                view.rect(box_around(center, {2, 2}), fade(lane.color, 0.6F));
            }
            runners_[index].player.draw(view, lane.color);
        }
    }

private:
    struct Runner {
        Player player;
        std::deque<Vec2> trail; ///< Its center after each recent step.
    };

    scree::World world_;
    std::vector<Runner> runners_;
    int steps_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_methods(const Setup& setup) {
    return std::make_unique<Methods>(setup);
}

} // namespace demo
