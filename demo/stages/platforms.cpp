#include "play/loot.hpp"
#include "play/player.hpp"
#include "stages/scene.hpp"

#include <scenes/cave.hpp>

#include <cmath>
#include <numbers>

namespace demo {
namespace {

using scree::BodyType;
using scree::Tile;

constexpr std::string_view course = R"(
    #..............................................#
    #..............................................#
    #..............................................#
    #..............................................#
    #..............................................#
    #..............................................#
    #..............................................#
    #..............................................#
    #...====...####................#########....####
    #..........####................#########....####
    #..............................................#
    #...====.......................................#
    #..............................................#
    #..............................................#
    #...====.......................................#
    #..............................................#
    #..............................................#
    #...====.../##\................................#
    #........./####\...............................#
    #......../######\....###.......................#
    ########################################....####
    ########################################....####
    ################################################)";

/// A body that swings between its box and that box plus `travel`. Lengths are in tiles.
struct Machine {
    BodyType type;
    Box box;
    Vec2 travel;
    float seconds;
};

constexpr std::array<Machine, 3> machines{{
    {BodyType::solid, {{40, 20}, {4, 0.5F}}, {0, -12}, 8},
    {BodyType::one_way, {{15, 8}, {4, 0.3F}}, {12, 0}, 7},
    {BodyType::solid, {{33, 5}, {3, 10}}, {0, 5}, 3.3F},
}};

struct Sign {
    std::string_view text;
    Vec2 place;
};

constexpr std::array<Sign, 6> signs{{{"one-way", {6, 12.8F}},
                                     {"slopes", {13, 21.5F}},
                                     {"ramps", {22.5F, 21.5F}},
                                     {"crusher", {34.5F, 21.5F}},
                                     {"lift", {42, 22.5F}},
                                     {"ferry", {23, 10}}}};

constexpr std::array<KeyHint, 4> platform_keys{
    {{"A D", "run"}, {"space", "jump, twice"}, {"S", "drop through"}, {"shift", "dash"}}};

scree::TileMap make_course() {
    scree::TileMap tiles = scree::TileMap::from_text(course, {tile_side, tile_side});
    // Ramps shallower than the text can spell, and a slanted roof.
    for (int part = 0; part < 4; ++part) {
        const float low = static_cast<float>(part) / 4;
        tiles.set({17 + part, 19}, Tile::floor(low, low + 0.25F));
        tiles.set({27 - part, 19}, Tile::floor(low + 0.25F, low));
        tiles.set({11 + part, 10}, Tile::ceiling(low, low + 0.25F));
    }
    return tiles;
}

/// Slopes, one-way surfaces, a lift with a stack of riders, a ferry and a crusher.
class Platforms final : public Scene {
public:
    explicit Platforms(const Setup& setup)
        : world_(make_course(), setup.world),
          player_(world_, {2 * tile_side, 20 * tile_side - Player::size.y}),
          loot_(world_, setup.count, setup.seed) {
        for (std::size_t index = 0; index < machines.size(); ++index) {
            const Box box = machines[index].box;
            machines_[index] = world_.add_body(
                {{box.position * tile_side, box.size * tile_side}, machines[index].type});
        }
        for (const Vec2 place : {Vec2{43, 19}, Vec2{43.1F, 18}, Vec2{43, 17}, Vec2{16, 7}}) {
            riders_.push_back(world_.add_body({.box = {place * tile_side, {12, tile_side}}}));
        }
    }

    scree::World& world() override { return world_; }

    void step(const Input& input) override {
        time_ += static_cast<double>(scenes::dt);
        for (std::size_t index = 0; index < machines.size(); ++index) {
            const Machine& machine = machines[index];
            const double angle =
                2 * std::numbers::pi * time_ / static_cast<double>(machine.seconds);
            // The swing is cut off at both ends, where the machine waits.
            const float share =
                std::clamp(0.5F - 0.6F * static_cast<float>(std::cos(angle)), 0.0F, 1.0F);
            const Vec2 goal = (machine.box.position + machine.travel * share) * tile_side;
            world_.move_body(machines_[index],
                             goal - world_.body(machines_[index]).value().box.position);
        }
        for (const scree::BodyId rider : riders_) {
            world_.move_body(rider, {0, 4});
        }
        player_.move(world_, input);
        loot_.update(world_, player_.center());
        world_.step(scenes::dt);
    }

    [[nodiscard]] std::optional<Input> script() const override { return player_.stroll(world_); }

    bool set_count(std::size_t count) override {
        loot_.set_count(world_, count);
        return true;
    }

    [[nodiscard]] Box focus() const override {
        return box_around(player_.center(), scenes::map_box(world_.tiles()).size);
    }
    [[nodiscard]] std::span<const KeyHint> keys() const override { return platform_keys; }

    void draw(const View& view) const override {
        draw_sky(view);
        draw_bodies(view);
        draw_tiles(view);
        loot_.draw(view);
        for (const Sign& sign : signs) {
            draw_label(view, sign.text, sign.place * tile_side, palette::paper);
        }
        player_.draw(view);
    }

private:
    scree::World world_;
    Player player_;
    Loot loot_;
    std::array<scree::BodyId, machines.size()> machines_{};
    std::vector<scree::BodyId> riders_;
    double time_ = 0;
};

} // namespace

std::unique_ptr<Scene> make_platforms(const Setup& setup) {
    return std::make_unique<Platforms>(setup);
}

} // namespace demo
