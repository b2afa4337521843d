#pragma once

#include "draw/view.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>

namespace demo {

struct ItemLook {
    enum class Shape { gem, ball, streak, bullet };

    Color color = palette::aqua;
    float size = 4;
    Shape shape = Shape::gem;
};

/// A look for each item kind, found without a search.
struct ItemLooks {
    static constexpr std::size_t slots = 16;
    static std::size_t slot(scree::ItemKindId kind) { return kind.bits() % slots; }

    scree::ItemKindId add_kind(scree::World& world, const scree::ItemKindDef& def, ItemLook look);

    std::array<ItemLook, slots> by_slot{};
};

/// The debug view's colours for items.
inline constexpr Color asleep_color = palette::cobalt;
inline constexpr Color awake_color = palette::gold;
inline constexpr Color chasing_color = palette::ruby;

/// The world's items: as shapes when they are near and few, and otherwise as points.
void draw_items(const View& view, const ItemLooks& looks);

/// Plots `count` points, each at the center and with the slot of `looks` that its index gives.
template <std::invocable<std::size_t> CenterAt, std::invocable<std::size_t> SlotAt>
void draw_points(const View& view, const ItemLooks& looks, std::size_t count, CenterAt center_at,
                 SlotAt slot_at) {
    const float zoom = view.camera.zoom;
    std::array<Color, ItemLooks::slots> colors;
    for (std::size_t slot = 0; slot < colors.size(); ++slot) {
        // An item far smaller than its pixel is faint, so that a million do not hide the map.
        colors[slot] = fade(looks.by_slot[slot].color, std::clamp(4 * zoom, 0.4F, 1.0F));
    }
    const float side = std::clamp(std::round(3 * zoom), 1.0F, 5.0F);
    const Vec2 origin = view.camera.to_screen(Vec2{}) - Vec2{side, side} / 2;
    plot(
        view.canvas.point_layer(), static_cast<int>(side), count,
        [=](std::size_t index) { return origin + center_at(index) * zoom; },
        [&colors, slot_at](std::size_t index) { return colors[slot_at(index)]; });
}

} // namespace demo
