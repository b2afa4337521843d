#include "play/enemies.hpp"
#include "play/loot.hpp"
#include "play/survivor.hpp"
#include "stages/arena.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace demo {
namespace {

constexpr std::array<KeyHint, 4> horde_keys{
    {{"W A S D", "walk"}, {"shift", "dash"}, {"hold click", "aim"}, {"B", "nova"}}};

scree::WorldDef without_gravity(scree::WorldDef def) {
    def.gravity = {};
    return def;
}

/// Large squares, which show that the camera moves.
void draw_floor(const View& view) {
    view.canvas.rect(view.camera.screen, palette::night);
    constexpr float side = 4 * tile_side;
    const Box area = view.camera.area();
    const Vec2 end = area.position + area.size;
    if (view.camera.zoom < detail_zoom) {
        return;
    }
    for (float y = std::floor(area.position.y / side); y * side < end.y; ++y) {
        for (float x = std::floor(area.position.x / side); x * side < end.x; ++x) {
            if (std::fmod(x + y, 2.0F) == 0) {
                view.rect({Vec2{x, y} * side, {side, side}}, fade(palette::slate, 0.12F));
            }
        }
    }
}

/// A survivors-like: the player shoots into a crowd, and levels up on the gems that it drops.
class Horde final : public Scene {
public:
    explicit Horde(const Setup& setup)
        : world_(generate_arena(setup.seed), without_gravity(setup.world)), tiles_(world_.tiles()),
          player_(world_, looks_, scenes::map_box(world_.tiles()).center()),
          enemies_(world_, player_.center(), setup.count, setup.seed),
          gem_(looks_.add_kind(world_,
                               {.bounce = 0.5F,
                                .drag = 4,
                                .lifetime = 60,
                                .pickup_delay = 0.3F,
                                .layers = gem_layer},
                               {palette::aqua, 6})) {}

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        ++steps_;
        player_.play(world_, input);
        enemies_.chase(world_, player_.center());
        world_.step(scenes::dt);

        for (const scree::ItemHit& hit : world_.item_hits()) {
            if (const auto grave = enemies_.wound(world_, hit.body, hit.velocity * 0.4F)) {
                world_.add_item({*grave, hit.velocity * 0.3F, gem_});
                ++kills_;
            }
        }
        const std::size_t gems = collected_in_last_step(world_);
        collected_ += gems;
        player_.collect(gems);
        const std::size_t bites = world_.read_bodies(box_around(player_.center(), Survivor::size),
                                                     {}, 1, {.layers = enemy_layer});
        if (!player_.survive(bites)) {
            enemies_.scatter(world_);
            died_at_ = steps_;
        }
    }

    /// Walks in a circle, with a nova whenever it has one.
    [[nodiscard]] std::optional<Input> script() const override {
        const float angle = static_cast<float>(steps_) / 100;
        Input input;
        input.held.set(Button::right, std::cos(angle) > 0.4F);
        input.held.set(Button::left, std::cos(angle) < -0.4F);
        input.held.set(Button::down, std::sin(angle) > 0.4F);
        input.held.set(Button::up, std::sin(angle) < -0.4F);
        input.held.set(Button::bomb);
        return input;
    }

    [[nodiscard]] Counts counts() const override {
        return {{"enemies", with_commas(enemies_.count())},
                {"items", with_commas(world_.item_count())},
                {"kills", with_commas(kills_)},
                {"collected", with_commas(collected_)},
                {"level", std::to_string(player_.level())}};
    }

    [[nodiscard]] Box focus() const override { return box_around(player_.center(), {960, 480}); }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return horde_keys; }

    void draw(const View& view) const override {
        draw_floor(view);
        tiles_.draw(view);
        enemies_.draw(view);
        draw_items(view, looks_);
        player_.draw(view);
        if (died_at_ && steps_ - *died_at_ < 120) {
            draw_label(view, "overrun: back to level 1", player_.center() - Vec2{0, 32},
                       palette::ruby);
        }
    }

private:
    scree::World world_;
    StillTiles tiles_;
    ItemLooks looks_;
    Survivor player_;
    Enemies enemies_;
    scree::ItemKindId gem_;
    std::size_t kills_ = 0;
    std::size_t collected_ = 0;
    int steps_ = 0;
    std::optional<int> died_at_;
};

} // namespace

std::unique_ptr<Scene> make_horde(const Setup& setup) {
    return std::make_unique<Horde>(setup);
}

} // namespace demo
