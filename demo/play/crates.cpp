#include "play/crates.hpp"

#include "materials.hpp"

#include <scenes/cave.hpp>

#include <algorithm>

namespace demo {

void Crates::add(scree::World& world, Vec2 corner) {
    crates_.push_back({world.add_body({.box = {corner, size}, .layers = crate_layer})});
}

std::vector<Vec2> Crates::remove_beside(scree::World& world, Box area) {
    std::vector<Vec2> corners;
    std::erase_if(crates_, [&](const Crate& crate) {
        const Box box = world.body(crate.body).value().box;
        const float x = box.center().x - area.position.x;
        if (x >= 0 && x < area.size.x) {
            return false;
        }
        corners.push_back(box.position);
        return world.remove(crate.body);
    });
    return corners;
}

void Crates::move(scree::World& world) {
    constexpr float wood_density = 0.5F;
    for (Crate& crate : crates_) {
        // Materials act on items alone, so the game applies them to its actors.
        const scree::MaterialDef medium =
            material_at(world, world.body(crate.body).value().box.center());
        const float weight = scenes::gravity * (1 - medium.density / wood_density);
        const float drag = 3 * medium.drag * crate.velocity.y;
        crate.velocity.y = std::min(crate.velocity.y + (weight - drag) * scenes::dt, 600.0F);

        const scree::MoveResult moved = world.move_body(crate.body, crate.velocity * scenes::dt);
        crate.velocity = scree::clip_velocity(crate.velocity, moved);
        crate.velocity.x =
            moved.on_floor ? world.material(moved.floor.tile.tag()).surface_speed : 0;
    }
}

void Crates::draw(const View& view) const {
    using namespace palette;
    for (const Crate& crate : crates_) {
        const Box box = view.box_of(crate.body);
        const Box inside = box_around(box.center(), box.size - Vec2{5, 5});
        view.rect(box, mix(wood, ink, 0.5F));
        view.rect(box_around(box.center(), box.size - Vec2{1, 1}), wood);
        view.rect(inside, soil);
        const Box brace = view.camera.to_screen(inside);
        view.canvas.line(brace.position, brace.position + brace.size, wood);
        view.canvas.line(brace.position + Vec2{brace.size.x, 0},
                         brace.position + Vec2{0, brace.size.y}, wood);
    }
}

} // namespace demo
