#include "play/doors.hpp"

#include <algorithm>

namespace demo {
namespace {

// They move in a few groups, since each change makes scree build the flow fields again.
constexpr int door_groups = 5;
constexpr int cycle_steps = 600;
constexpr int open_steps = 360;
constexpr int warning_steps = 60;

} // namespace

Doors::Doors(std::span<const Box> doorways) {
    for (const Box box : doorways) {
        doors_.push_back({box});
    }
}

int Doors::steps_until_shut(std::size_t door) const {
    const int head_start = static_cast<int>(door % door_groups) * cycle_steps / door_groups;
    return std::max(open_steps - (steps_ + head_start) % cycle_steps, 0);
}

std::vector<scree::BodyId> Doors::update(scree::World& world) {
    ++steps_;
    std::vector<scree::BodyId> caught;
    for (std::size_t index = 0; index < doors_.size(); ++index) {
        Door& door = doors_[index];
        if (steps_until_shut(index) > 0) {
            world.remove(std::exchange(door.body, {}));
        } else if (!door.body &&
                   world.is_free(door.box, {.layers = player_layer, .tiles = false})) {
            world.for_each_body(door.box, [&](scree::BodyId id) { caught.push_back(id); },
                                {.layers = enemy_layer});
            door.body = world.add_body(
                {.box = door.box, .type = scree::BodyType::solid, .layers = door_layer});
        }
    }
    return caught;
}

void Doors::draw(const View& view) const {
    using namespace palette;
    for (std::size_t index = 0; index < doors_.size(); ++index) {
        const auto [box, body] = doors_[index];
        if (!scree::overlaps(box, view.camera.area())) {
            continue;
        }
        if (!body) {
            const int left = steps_until_shut(index);
            const bool warns = left < warning_steps && left % 20 < 10;
            view.rect(box, warns ? fade(ruby, 0.5F) : fade(wood, 0.15F));
            continue;
        }
        view.rect(box, mix(soil, ink, 0.4F));
        const bool lies = box.size.x > box.size.y;
        const Vec2 plank = lies ? Vec2{12, box.size.y} : Vec2{box.size.x, 12};
        const Vec2 step = lies ? Vec2{plank.x, 0} : Vec2{0, plank.y};
        for (Vec2 at; at.x < box.size.x && at.y < box.size.y; at += step) {
            view.rect({box.position + at + Vec2{1, 1}, plank - Vec2{2, 2}}, wood);
        }
    }
}

} // namespace demo
