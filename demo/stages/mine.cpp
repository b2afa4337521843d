#include "play/loot.hpp"
#include "play/player.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace demo {
namespace {

using scree::Cell;
using scree::Tile;

constexpr float crater_radius = 52;
constexpr float blast_radius = 150;
constexpr int flash_steps = 14;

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
          loot_(world_, setup.count, setup.seed), script_digs_(!setup.level) {
        // A bomb is an item like any other, and its lifetime is the fuse.
        bomb_ = loot_.add_kind(world_,
                               {.size = {8, 8},
                                .bounce = 0.35F,
                                .friction = 0.99F,
                                .lifetime = 1,
                                .layers = effect_layer},
                               {.color = palette::ember, .size = 10, .round = true});
        spark_ = loot_.add_kind(
            world_,
            {.size = {2, 2}, .bounce = 0.5F, .drag = 2, .lifetime = 0.5F, .layers = effect_layer},
            {.color = palette::ember, .size = 3});
    }

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        ++steps_;
        pointer_ = input.pointer;
        player_.move(world_, input);
        const Cell cell = world_.tiles().cell_at(pointer_);
        if (input.held.has(Button::dig)) {
            dig(cell);
        } else if (input.held.has(Button::build)) {
            build(cell);
        }
        if (input.pressed.has(Button::bomb)) {
            throw_bomb();
        }
        loot_.update(world_, player_.center());
        world_.step(scenes::dt);

        std::erase_if(flashes_, [&](Flash flash) { return steps_ - flash.step >= flash_steps; });
        for (const scree::ItemEvent& event : world_.item_events()) {
            if (event.kind == bomb_ && event.type == scree::ItemEvent::Type::expired) {
                explode(event.center);
            }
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
        for (const Flash& flash : flashes_) {
            const float age = (static_cast<float>(steps_ - flash.step) + view.alpha) / flash_steps;
            const float radius = crater_radius * view.camera.zoom * (0.6F + age);
            view.canvas.ring(view.camera.to_screen(flash.center), radius * std::sqrt(age), radius,
                             fade(mix(palette::paper, palette::ember, age), 0.8F * (1 - age)));
        }
        const Box target = world_.tiles().box_of(world_.tiles().cell_at(pointer_));
        view.canvas.outline(view.camera.to_screen(target), fade(palette::paper, 0.35F));
    }

private:
    struct Flash {
        Vec2 center;
        int step;
    };

    void dig(Cell cell) {
        const Tile tile = world_.tiles().get(cell);
        const auto material = static_cast<Material>(tile.tag());
        if (tile.is_empty() || material == Material::bedrock) {
            return;
        }
        // Natural ground leaves a wall behind it.
        const bool natural = material >= Material::soil && material != Material::brick;
        world_.set_tile(cell, natural && tile.shape() != Tile::Shape::floor ? made_of(material, {})
                                                                            : Tile{});
        loot_.burst(world_, center_of(world_.tiles().box_of(cell)), material);
    }

    void build(Cell cell) {
        const Box box = world_.tiles().box_of(cell);
        const Box middle = box_around(center_of(box), box.size / 2);
        if (scree::overlaps(middle, scenes::map_box(world_.tiles())) &&
            world_.tiles().get(cell).is_empty() && world_.is_free(box, {.tiles = false})) {
            world_.set_tile(cell, made_of(Material::brick));
        }
    }

    /// On an arc that reaches the pointer, if that is near enough.
    void throw_bomb() {
        constexpr float flight = 0.6F;
        Vec2 velocity =
            (pointer_ - player_.center()) / flight - Vec2{0, scenes::gravity * flight / 2};
        velocity *= 700 / std::max(std::hypot(velocity.x, velocity.y), 700.0F);
        world_.add_item({player_.center(), velocity, bomb_});
    }

    void explode(Vec2 center) {
        const Box crater = box_around(center, Vec2{2, 2} * crater_radius);
        const scree::CellRect cells = world_.tiles().cells_in(crater);
        for (int index = 0; index < cells.width * cells.height; ++index) {
            const Cell cell = cells.first + Cell{index % cells.width, index / cells.width};
            const Vec2 offset = center_of(world_.tiles().box_of(cell)) - center;
            if (std::hypot(offset.x, offset.y) < crater_radius) {
                dig(cell);
            }
        }
        // From below the crater, so that the loot flies up and out of it.
        world_.blast_items(center + Vec2{0, crater_radius}, blast_radius, 330);
        loot_.spray(world_, spark_, center, 120, 500);
        flashes_.push_back({center, steps_});
    }

    scree::World world_;
    Player player_;
    Loot loot_;
    bool script_digs_;
    scree::ItemKindId bomb_;
    scree::ItemKindId spark_;
    std::vector<Flash> flashes_;
    Vec2 pointer_;
    int steps_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_mine(const Setup& setup) {
    return setup.level ? std::make_unique<Mine>(setup, *setup.level)
                       : std::make_unique<Mine>(setup, generate_site(setup.seed));
}

} // namespace demo
