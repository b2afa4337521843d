#pragma once

#include "draw/overlay.hpp"
#include "play/input.hpp"

#include <scenes/cave.hpp>

#include <algorithm>

namespace demo {

inline constexpr KeyHint look_around_keys{"W A S D", "look around"};

/// The focus of a scene without a player, one step later. Its center stays on the map.
[[nodiscard]] inline Box look_around(Box focus, const Input& input, const scree::TileMap& tiles) {
    const Vec2 limit = scenes::map_box(tiles).size;
    const Vec2 pan{input.held.axis(Button::left, Button::right),
                   input.held.axis(Button::up, Button::down)};
    const Vec2 center = focus.center() + pan * (focus.size.x / 120);
    return box_around({std::clamp(center.x, 0.0F, limit.x), std::clamp(center.y, 0.0F, limit.y)},
                      focus.size);
}

} // namespace demo
