#pragma once

#include "draw/canvas.hpp"

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace demo {

/// What one frame cost, in milliseconds.
struct FrameTime {
    float physics = 0;  ///< For each step that it took.
    float drawing = 0;  ///< Building the canvas.
    float showing = 0;  ///< Handing that to OpenGL, and waiting for the screen.
    float whole = 0;    ///< Zero without a window, like `showing`.
    bool plain = false; ///< The plain loop did the physics.
};

/// How many frames the graph shows.
inline constexpr std::size_t graph_frames = 120;

struct KeyHint {
    std::string_view key;
    std::string_view action;
};

/// Names, each with its value.
using Counts = std::vector<std::pair<std::string_view, std::string>>;

struct Overlay {
    std::span<const KeyHint> tabs{};
    std::size_t current_tab = 0;
    Counts counts{};
    std::span<const KeyHint> scene_keys{};
    std::span<const KeyHint> common_keys{};
    std::string_view notice{};
    bool debug = false;
    bool faint = false; ///< The world shows through the panels.
};

/// Of the last 30 frames, or fewer since scree and the plain loop were swapped.
[[nodiscard]] FrameTime recent_mean(const std::deque<FrameTime>& frames);

/// The part of the screen between the overlay's two bars.
[[nodiscard]] Box area_between_bars(Vec2 screen);

/// `frames` has the newest last.
void draw_overlay(Canvas& canvas, const Overlay& overlay, const std::deque<FrameTime>& frames);

/// 1234567 as "1,234,567".
[[nodiscard]] std::string with_commas(std::size_t number);

/// With two decimals and the unit.
[[nodiscard]] std::string milliseconds(float time);

} // namespace demo
