#include "play/tools.hpp"

#include <scenes/cave.hpp>

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

using scree::Cell;
using scree::Tile;

constexpr float crater_radius = 52;
constexpr float blast_radius = 150;
constexpr int flash_steps = 14;

/// Liquids do not flow, so one would hang in the air without its bed and banks.
bool holds_liquid(const scree::World& world, Cell cell) {
    return std::ranges::any_of(std::array<Cell, 3>{{{0, -1}, {-1, 0}, {1, 0}}}, [&](Cell side) {
        return world.material(world.tiles().get(cell + side).tag()).density > 0;
    });
}

void dig(scree::World& world, Loot& loot, Cell cell) {
    const Tile tile = world.tiles().get(cell);
    const auto material = static_cast<Material>(tile.tag());
    if (tile.is_empty() || material == Material::bedrock || holds_liquid(world, cell)) {
        return;
    }
    // Natural ground leaves a wall behind it.
    const bool natural = material >= Material::soil && material != Material::brick;
    world.set_tile(cell,
                   natural && tile.shape() != Tile::Shape::floor ? made_of(material, {}) : Tile{});
    loot.burst(world, world.tiles().box_of(cell).center(), material);
}

/// The velocity of an arc that goes `way`, if that is near enough.
Vec2 lob(Vec2 way) {
    constexpr float flight = 0.6F;
    const Vec2 velocity = way / flight - Vec2{0, scenes::gravity * flight / 2};
    return velocity.with_length(std::min(velocity.length(), 700.0F));
}

} // namespace

bool build(scree::World& world, Cell cell) {
    const Box box = world.tiles().box_of(cell);
    const Box middle = box_around(box.center(), box.size / 2);
    // A brick in a pond would leave a hole in the water when it is dug out.
    const bool is_liquid = material_at(world, box.center()).density > 0;
    const bool fits = scree::overlaps(middle, scenes::map_box(world.tiles())) && !is_liquid &&
                      world.tiles().get(cell).is_empty() && world.is_free(box, {.tiles = false});
    if (fits) {
        world.set_tile(cell, made_of(Material::brick));
    }
    return fits;
}

// A bomb is an item like any other, and its lifetime is the fuse.
Tools::Tools(scree::World& world, Loot& loot)
    : bomb_(loot.looks().add_kind(world,
                                  {.size = {8, 8},
                                   .bounce = 0.35F,
                                   .friction = 0.99F,
                                   .lifetime = 1,
                                   .layers = effect_layer},
                                  {palette::ember, 10, ItemLook::Shape::ball})),
      spark_(loot.looks().add_kind(
          world,
          {.size = {2, 2}, .bounce = 0.5F, .drag = 2, .lifetime = 0.5F, .layers = effect_layer},
          {palette::ember, 3})) {}

void Tools::use(scree::World& world, Loot& loot, Vec2 hand, const Input& input) {
    pointer_ = input.pointer;
    const Cell cell = world.tiles().cell_at(pointer_);
    if (input.held.has(Button::dig)) {
        dig(world, loot, cell);
    } else if (input.held.has(Button::build)) {
        build(world, cell);
    }
    if (input.pressed.has(Button::bomb)) {
        world.add_item({hand, lob(pointer_ - hand), bomb_});
    }
}

std::vector<Vec2> Tools::set_off_bombs(scree::World& world, Loot& loot) {
    for (Flash& flash : flashes_) {
        ++flash.age;
    }
    std::erase_if(flashes_, [](Flash flash) { return flash.age >= flash_steps; });
    std::vector<Vec2> blasts;
    for (const scree::ItemEvent& event : world.item_events()) {
        if (event.kind == bomb_ && event.type == scree::ItemEvent::Type::expired) {
            explode(world, loot, event.center);
            blasts.push_back(event.center);
        }
    }
    return blasts;
}

void Tools::explode(scree::World& world, Loot& loot, Vec2 center) {
    const Box crater = box_around(center, Vec2{2, 2} * crater_radius);
    const scree::CellRect cells = world.tiles().cells_in(crater);
    for (int index = 0; index < cells.width * cells.height; ++index) {
        const Cell cell = cells.first + Cell{index % cells.width, index / cells.width};
        const Vec2 offset = world.tiles().box_of(cell).center() - center;
        if (offset.length() < crater_radius) {
            dig(world, loot, cell);
        }
    }
    // From below the crater, so that the loot flies up and out of it.
    world.blast_items(center + Vec2{0, crater_radius}, blast_radius, 330);
    loot.spray(world, spark_, center, 120, 500);
    flashes_.push_back({center});
}

void Tools::shift(Vec2 by) {
    pointer_ += by;
    for (Flash& flash : flashes_) {
        flash.center += by;
    }
}

void Tools::draw(const View& view) const {
    for (const Flash& flash : flashes_) {
        const float age = (static_cast<float>(flash.age) + view.alpha) / flash_steps;
        const float radius = crater_radius * view.camera.zoom * (0.6F + age);
        view.canvas.ring(view.camera.to_screen(flash.center), radius * std::sqrt(age), radius,
                         fade(mix(palette::paper, palette::ember, age), 0.8F * (1 - age)));
    }
    const scree::TileMap& tiles = view.world.tiles();
    view.canvas.outline(view.camera.to_screen(tiles.box_of(tiles.cell_at(pointer_))),
                        fade(palette::paper, 0.35F));
}

} // namespace demo
