#include "stages/scene.hpp"

#include <scenes/scene.hpp>

namespace demo {
namespace {

using scenes::SceneType;

constexpr std::array<KeyHint, 2> stress_keys{{{"W A S D", "look around"}, {"click", "blast"}}};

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
          random_(setup.seed),
          focus_(box_around(scene_.player().center, {view_width, view_width / 2})) {
        using namespace palette;
        constexpr std::array colors{aqua, gold, ruby, jade};
        for (std::size_t slot = 0; slot < ItemLooks::slots; ++slot) {
            looks_.by_slot[slot].color = colors[slot % colors.size()];
        }
        if (type == SceneType::rain || type == SceneType::vacuum) {
            world().for_each_item_batch(scenes::map_box(world().tiles()), [&](const auto& batch) {
                for (std::size_t index = 0; index < batch.ids.size(); ++index) {
                    items_.push_back({batch.ids[index], batch.kinds[index]});
                }
            });
            // The batches come in no particular order, and a run should repeat.
            std::sort(items_.begin(), items_.end());
        }
    }

    scree::World& world() override { return scene_.world(); }

    void step(const Input& input) override {
        const Box map = scenes::map_box(world().tiles());
        const Vec2 pan{input.held.axis(Button::left, Button::right),
                       input.held.axis(Button::up, Button::down)};
        const Vec2 center = center_of(focus_) + pan * (focus_.size.x / 120);
        focus_ = box_around(
            {std::clamp(center.x, 0.0F, map.size.x), std::clamp(center.y, 0.0F, map.size.y)},
            focus_.size);
        if (input.pressed.has(Button::dig)) {
            world().blast_items(input.pointer, 600, 700);
        }
        recycle();
        scene_.advance();
    }

    [[nodiscard]] Box focus() const override { return focus_; }
    [[nodiscard]] std::span<const KeyHint> keys() const override {
        return std::span(stress_keys).first(is_crowd() ? 1 : 2);
    }

    void draw(const View& view) const override {
        view.canvas.rect(view.camera.screen, palette::night);
        draw_tiles(view);
        draw_bodies(view);
        draw_items(view, looks_);
        if (is_crowd()) {
            return;
        }
        const Vec2 magnet = view.camera.to_screen(scene_.player().center);
        view.canvas.ring(magnet, 4, 8, palette::paper);
        if (view.debug) {
            draw_ranges(view, scene_.player());
        }
    }

private:
    [[nodiscard]] bool is_crowd() const { return scene_.def().type == SceneType::crowd; }

    /// Visits each item every two seconds: a collected one returns, and a sleeper is thrown anew.
    void recycle() {
        const std::size_t share = (items_.size() + 119) / 120;
        for (scree::ItemDef& def : scenes::rain_items(world().tiles(), share, random_)) {
            auto& [id, kind] = items_[next_++ % items_.size()];
            def.kind = kind;
            if (const auto item = world().item(id); !item) {
                id = world().add_item(def);
            } else if (item->asleep) {
                world().set_item(id, def);
            }
        }
    }

    scenes::Scene scene_;
    scenes::Random random_;
    Box focus_;
    ItemLooks looks_;
    std::vector<std::pair<scree::ItemId, scree::ItemKindId>> items_;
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

std::unique_ptr<Scene> make_crowd(const Setup& setup) {
    return std::make_unique<Stress>(SceneType::crowd, setup, 1920.0F);
}

} // namespace demo
