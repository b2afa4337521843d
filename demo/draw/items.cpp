#include "draw/items.hpp"

#include <scenes/cave.hpp>

#include <span>

namespace demo {
namespace {

/// With more items in sight, they are points at any zoom.
constexpr std::size_t most_shapes = 12'000;

/// Below this zoom a step moves an item about a pixel, which is not worth smoothing.
constexpr float smooth_zoom = 0.15F;

template <class T> std::span<T> first_of(std::vector<T>& column, std::size_t count) {
    column.resize(std::max(column.size(), count));
    return std::span(column).first(count);
}

Color color_of(const scree::ItemState& item, Color color, bool debug) {
    if (item.chasing) {
        return debug ? chasing_color : mix(color, palette::paper, 0.4F);
    }
    if (item.asleep) {
        return debug ? asleep_color : mix(color, palette::night, 0.3F);
    }
    return debug ? awake_color : color;
}

void draw_item_shape(const View& view, const ItemLooks& looks, scree::ItemId id, Vec2 pixel) {
    const scree::ItemState item = view.world.item(id).value();
    const ItemLook& look = looks.by_slot[ItemLooks::slot(item.kind)];
    const Color color = color_of(item, look.color, view.debug);
    const float radius = look.size * view.camera.zoom / 2;
    if (const bool streaks = look.shape == ItemLook::Shape::streak; streaks || item.chasing) {
        const Vec2 tail = item.velocity * (1.5F * scenes::dt * view.camera.zoom);
        view.canvas.line(pixel - tail, pixel, fade(color, streaks ? 0.8F : 0.25F));
    }
    if (look.shape == ItemLook::Shape::ball) {
        view.canvas.ring(pixel, 0, radius, palette::ink);
        view.canvas.ring(pixel, 0.7F * radius, radius, color);
    } else if (look.shape == ItemLook::Shape::bullet) {
        view.canvas.rect(box_around(pixel, Vec2{2, 1.2F} * radius), color);
        view.canvas.rect(box_around(pixel, Vec2{1.2F, 2} * radius), color);
        view.canvas.rect(box_around(pixel, {radius, radius}), mix(color, palette::paper, 0.7F));
    } else {
        const Vec2 across{radius, 0};
        const Vec2 down{0, radius};
        view.canvas.quad({pixel - down, pixel + across, pixel + down, pixel - across}, color);
    }
}

/// False, with nothing drawn, if they are too many.
bool draw_item_shapes(const View& view, const ItemLooks& looks) {
    const scree::ItemColumns items{.centers = first_of(view.items.centers, most_shapes),
                                   .ids = first_of(view.items.ids, most_shapes)};
    const std::size_t count = view.world.read_items(view.camera.area(), items, view.alpha);
    for (std::size_t index = 0; count <= most_shapes && index < count; ++index) {
        draw_item_shape(view, looks, items.ids[index], view.camera.to_screen(items.centers[index]));
    }
    return count <= most_shapes;
}

/// Asking the world about each of a million items would cost more than plotting them. So a point
/// shows only its kind or, in the debug view, whether it moves.
void draw_item_points(const View& view, const ItemLooks& looks) {
    const std::size_t room = view.world.item_count();
    const scree::ItemColumns items{.centers = first_of(view.items.centers, room),
                                   .velocities =
                                       first_of(view.items.velocities, view.debug ? room : 0),
                                   .kinds = first_of(view.items.kinds, view.debug ? 0 : room)};
    const float alpha = view.camera.zoom < smooth_zoom ? 1 : view.alpha;
    const std::size_t count = view.world.read_items(view.camera.area(), items, alpha);
    const auto center_at = [items](std::size_t index) { return items.centers[index]; };
    if (view.debug) {
        draw_points(
            view, {{{{asleep_color}, {awake_color}}}}, count, center_at,
            [items](std::size_t index) { return items.velocities[index] == Vec2{} ? 0U : 1U; });
    } else {
        draw_points(view, looks, count, center_at,
                    [items](std::size_t index) { return ItemLooks::slot(items.kinds[index]); });
    }
}

} // namespace

scree::ItemKindId ItemLooks::add_kind(scree::World& world, const scree::ItemKindDef& def,
                                      ItemLook look) {
    const scree::ItemKindId kind = world.add_item_kind(def);
    by_slot[slot(kind)] = look;
    return kind;
}

void draw_items(const View& view, const ItemLooks& looks) {
    const bool drawn = view.camera.zoom >= detail_zoom && draw_item_shapes(view, looks);
    if (!drawn && view.world.item_count() > 0) {
        draw_item_points(view, looks);
    }
}

} // namespace demo
