#include "draw/flow_field.hpp"
#include "play/doors.hpp"
#include "play/enemies.hpp"
#include "play/survivor.hpp"
#include "play/tools.hpp"
#include "stages/rooms.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>

namespace demo {
namespace {

constexpr std::array<KeyHint, 5> dungeon_keys{{{"W A S D", "walk"},
                                               {"shift", "dash"},
                                               {"click", "dig"},
                                               {"right click", "build"},
                                               {"B", "nova"}}};

constexpr float bite = 0.12F; // The harm that one enemy does in a second.
constexpr Vec2 bite_size = Survivor::size + Vec2{14, 14};

// A wall of bricks buys time, and cannot be a fort.
constexpr int brick_steps = 360;
constexpr float nearest_brick = 40;

/// A survivors-like: enemies flood in through the doors and through what the player digs.
class Dungeon final : public Scene {
public:
    Dungeon(const Setup& setup, const Rooms& rooms)
        : world_(rooms.tiles, without_gravity(setup.world)), doors_(rooms.doorways),
          player_(world_, looks_, middle()),
          enemies_(world_, player_.center(), setup.count, setup.seed),
          rubble_(looks_.add_kind(
              world_, {.bounce = 0.5F, .drag = 4, .lifetime = 0.7F, .layers = effect_layer},
              {palette::mist, 6})) {}

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        ++steps_;
        player_.play(world_, input);
        edit_walls(input);
        for (const scree::BodyId caught : doors_.update(world_)) {
            const Vec2 grave = enemies_.kill(world_, caught);
            if (scree::overlaps(box_around(grave, {1, 1}), focus())) {
                reward(grave, {});
            }
        }
        enemies_.chase(world_, player_.center());
        world_.step(scenes::dt);

        for (const scree::ItemHit& hit : world_.item_hits()) {
            if (const auto grave = enemies_.wound(world_, hit.body, hit.velocity * 0.25F)) {
                reward(*grave, hit.velocity * 0.3F);
            }
        }
        const std::size_t gems = collected_in_last_step(world_);
        collected_ += gems;
        player_.collect(gems);
        const std::size_t biters = world_.read_bodies(box_around(player_.center(), bite_size), {},
                                                      1, {.layers = enemy_layer});
        if (!player_.survive(bite * static_cast<float>(biters) * scenes::dt)) {
            enemies_.scatter(world_);
        }
    }

    /// Circles the first room and shies from enemies. It breaks through one of the walls now and
    /// then, and keeps the nova for when it is surrounded.
    [[nodiscard]] std::optional<Input> script() const override {
        const Vec2 here = player_.center();
        std::array<Vec2, 32> foes;
        const std::size_t near =
            world_.find_bodies({here, 60}, {.centers = foes}, {.layers = enemy_layer});
        Vec2 wish = middle() + polar(static_cast<float>(steps_) / 60, 70) - here;
        for (const Vec2 foe : std::span(foes).first(near)) {
            wish += (here - foe).with_length(3000 / ((here - foe).length() + 1));
        }
        Input input = walk_towards(wish);
        input.held.set(Button::bomb, near > 8);
        const int breach = steps_ / 200;
        const Vec2 way = polar(2.4F * static_cast<float>(breach), 380);
        if (const auto wall = world_.cast_ray(middle(), way, {.layers = 0})) {
            input.pointer = wall->point + way.with_length(tile_side);
            input.held.set(Button::dig, steps_ % 200 == 199);
        }
        return input;
    }

    [[nodiscard]] Counts counts() const override {
        return {{"enemies", with_commas(enemies_.count())},
                {"kills", with_commas(kills_)},
                {"collected", with_commas(collected_)},
                {"wave", std::to_string(enemies_.wave())},
                {"level", std::to_string(player_.level())}};
    }

    [[nodiscard]] Box focus() const override {
        return box_around(player_.center(), Enemies::sight);
    }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return dungeon_keys; }

    void draw(const View& view) const override {
        draw_floor(view);
        draw_tiles(view);
        doors_.draw(view);
        enemies_.draw(view);
        draw_items(view, looks_);
        if (view.debug) {
            draw_flow_field(view, enemies_.goal());
        }
        view.canvas.outline(view.camera.to_screen(scenes::box_of(world_.tiles(), brush_)),
                            fade(palette::paper, 0.35F));
        player_.draw(view);
    }

private:
    struct Brick {
        scree::Cell cell;
        int crumbles_at;
    };

    [[nodiscard]] Vec2 middle() const { return scenes::map_box(world_.tiles()).center(); }

    void reward(Vec2 grave, Vec2 velocity) {
        player_.drop_gem(world_, grave, velocity);
        ++kills_;
    }

    /// Digs or builds in the three by three cells around the pointer.
    void edit_walls(const Input& input) {
        brush_ = {world_.tiles().cell_at(input.pointer) - scree::Cell{1, 1}, 3, 3};
        for (int index = 0; index < 9; ++index) {
            const scree::Cell cell = brush_.first + scree::Cell{index % 3, index / 3};
            if (input.held.has(Button::dig)) {
                dig(cell);
            } else if (input.held.has(Button::build)) {
                lay_brick(cell);
            }
        }
        std::erase_if(bricks_, [&](const Brick& brick) {
            if (steps_ == brick.crumbles_at) {
                dig(brick.cell);
            }
            return world_.tiles().get(brick.cell).is_empty();
        });
    }

    void lay_brick(scree::Cell cell) {
        const Vec2 way = world_.tiles().box_of(cell).center() - player_.center();
        if (way.length() >= nearest_brick && build(world_, cell)) {
            bricks_.push_back({cell, steps_ + brick_steps});
        }
    }

    void dig(scree::Cell cell) {
        const scree::Tile tile = world_.tiles().get(cell);
        if (tile.is_empty() || tile == made_of(Material::bedrock)) {
            return;
        }
        world_.set_tile(cell, made_of(Material::rock, {}));
        for (int piece = 0; piece < 8; ++piece) {
            const auto angle = static_cast<float>(piece + cell.column + 2 * cell.row);
            world_.add_item({world_.tiles().box_of(cell).center(), polar(angle, 200), rubble_});
        }
    }

    scree::World world_;
    Doors doors_;
    ItemLooks looks_;
    Survivor player_;
    Enemies enemies_;
    scree::ItemKindId rubble_;
    scree::CellRect brush_{};
    std::vector<Brick> bricks_;
    std::size_t kills_ = 0;
    std::size_t collected_ = 0;
    int steps_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_dungeon(const Setup& setup) {
    return std::make_unique<Dungeon>(setup, generate_rooms(setup.seed, setup.count));
}

} // namespace demo
