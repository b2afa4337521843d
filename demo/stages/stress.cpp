#include "stages/plain_items.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>
#include <scenes/scene.hpp>

namespace demo {
namespace {

using scenes::SceneType;

constexpr float click_radius = 600;
constexpr float click_speed = 700;

constexpr std::array<KeyHint, 3> stress_keys{
    {{"W A S D", "look around"}, {"click", "blast"}, {"L", "swap scree and the plain loop"}}};

/// The focus one step later. Its center stays on the map.
Box look_around(Box focus, const Input& input, const scree::TileMap& tiles) {
    const Vec2 pan{input.held.axis(Button::left, Button::right),
                   input.held.axis(Button::up, Button::down)};
    const Vec2 center = focus.center() + pan * (focus.size.x / 120);
    return box_around(clamped(center, scenes::map_box(tiles)), focus.size);
}

/// One of the benchmark's scenes, kept going for as long as somebody watches.
class Stress final : public Scene {
public:
    Stress(SceneType type, const Setup& setup, float view_width)
        : scene_({.type = type,
                  .count = setup.count,
                  .isa = setup.world.isa,
                  .threads = setup.world.threads,
                  .seed = setup.seed,
                  .kinds = type == SceneType::fountain ? 1 : 4}),
          focus_(box_around(scene_.player().center, {view_width, view_width / 2})),
          tiles_(scene_.world().tiles()) {
        using namespace palette;
        constexpr std::array colors{aqua, gold, ruby, jade};
        for (std::size_t slot = 0; slot < ItemLooks::slots; ++slot) {
            looks_.by_slot[slot].color = colors[slot % colors.size()];
        }
        if (type != SceneType::fountain) {
            list_items();
        }
    }

    scree::World& world() override { return scene_.world(); }

    void step(const Input& input) override {
        focus_ = look_around(focus_, input, world().tiles());
        if (input.pressed.has(Button::dig)) {
            plain_ ? plain_->blast(input.pointer, click_radius, click_speed)
                   : world().blast_items(input.pointer, click_radius, click_speed);
        }
        recycle();
        plain_ ? plain_->step(scene_) : scene_.advance();
    }

    void use_plain_loop(bool plain) override {
        if (!plain) {
            plain_.value().give_back(world());
            plain_.reset();
            return;
        }
        // The collected ones return first, so that an item has one index in both.
        for (std::size_t index = 0; index < ids_.size(); ++index) {
            if (!world().item(ids_[index])) {
                throw_anew(index);
            }
        }
        plain_.emplace(scene_);
    }

    [[nodiscard]] Counts counts() const override {
        return plain_ ? Counts{{"items", with_commas(plain_->size())}, {"engine", "plain loop"}}
                      : Counts{};
    }

    [[nodiscard]] Box focus() const override { return focus_; }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return stress_keys; }

    void draw(const View& view) const override {
        view.canvas.rect(view.camera.screen, palette::night);
        tiles_.draw(view);
        plain_ ? plain_->draw(view, looks_) : draw_items(view, looks_);
        if (!scene_.player_id()) {
            return;
        }
        const Vec2 magnet = view.camera.to_screen(scene_.player().center);
        view.canvas.ring(magnet, 4, 8, palette::paper);
        if (view.debug) {
            draw_ranges(view, scene_.player());
        }
    }

private:
    [[nodiscard]] bool is(SceneType type) const { return scene_.def().type == type; }

    /// By their user data, which the scene has set to their index.
    void list_items() {
        std::vector<scree::ItemId> ids(world().item_count());
        world().read_items(world().extent(), {.ids = ids});
        ids_.resize(ids.size());
        throws_.resize(ids.size());
        for (const scree::ItemId id : ids) {
            const scree::ItemState item = world().item(id).value();
            const auto index = static_cast<std::size_t>(item.user_data);
            ids_[index] = id;
            throws_[index] = {item.center, item.velocity, item.kind, item.user_data};
        }
    }

    /// Repeats each item's throw every three seconds. In `vacuum` it must have arrived by then.
    void recycle() {
        for (std::size_t left = (ids_.size() + 179) / 180; left > 0; --left) {
            const std::size_t index = next_++ % ids_.size();
            if (!is(SceneType::vacuum) || has_arrived(index)) {
                throw_anew(index);
            }
        }
    }

    [[nodiscard]] bool has_arrived(std::size_t index) const {
        if (!plain_) {
            return !scene_.world().item(ids_[index]);
        }
        const Vec2 way = plain_->center(index) - scene_.player().center;
        return way.length() <= scene_.player().pickup_range;
    }

    void throw_anew(std::size_t index) {
        const scree::ItemDef& def = throws_[index];
        if (plain_) {
            plain_->set(index, def);
        } else if (!world().set_item(ids_[index], def)) {
            ids_[index] = world().add_item(def);
        }
    }

    scenes::Scene scene_;
    Box focus_;
    ItemLooks looks_;
    StillTiles tiles_;
    std::optional<PlainItems> plain_;

    // The items that are thrown again and again.
    std::vector<scree::ItemId> ids_;
    std::vector<scree::ItemDef> throws_;
    std::size_t next_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_rain(const Setup& setup) {
    return std::make_unique<Stress>(SceneType::rain, setup, 2560.0F);
}

std::unique_ptr<Scene> make_fountain(const Setup& setup) {
    return std::make_unique<Stress>(SceneType::fountain, setup, 2560.0F);
}

std::unique_ptr<Scene> make_vacuum(const Setup& setup) {
    return std::make_unique<Stress>(SceneType::vacuum, setup, 5120.0F);
}

std::unique_ptr<Scene> make_loot(const Setup& setup) {
    return std::make_unique<Stress>(SceneType::loot, setup, 2560.0F);
}

} // namespace demo
