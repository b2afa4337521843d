#include "draw/overlay.hpp"

#include "draw/items.hpp"

#include <cmath>
#include <optional>

namespace demo {
namespace {

// The layout is in pixels of the font, which are `scale` pixels of the screen.
constexpr float line_height = 10;
constexpr float padding = 5;
constexpr float top_bar = 15;
constexpr float bottom_bar = 25;
constexpr float panel_width = graph_frames + 2 * padding;

constexpr Color drawing_color = palette::aqua;

Color physics_color(const FrameTime& frame) {
    return frame.plain ? palette::ruby : palette::gold;
}

float scale_for(Vec2 screen) {
    return std::max(std::floor(std::min(screen.x / 620, screen.y / 320)), 1.0F);
}

class Layout {
public:
    Layout(Canvas& canvas, float opacity)
        : canvas_(canvas), scale_(scale_for(canvas.extent())), size_(canvas.extent() / scale_),
          backing_(fade(palette::ink, opacity)) {}

    void bars(const Overlay& overlay) {
        rect({{0, 0}, {size_.x, top_bar}}, palette::ink);
        const float after_title = text("scree", {padding, 4}, palette::paper);
        hints(overlay.tabs, {after_title + 18, 4}, overlay.current_tab);
        const float top = size_.y - bottom_bar;
        rect({{0, top}, {size_.x, bottom_bar}}, palette::ink);
        hints(overlay.scene_keys, {padding, top + 4});
        hints(overlay.common_keys, {padding, top + 4 + line_height});
    }

    void notice(std::string_view words) {
        const Vec2 size{text_width(words, 1) + 2 * padding, 7 + 2 * padding};
        const Vec2 corner{(size_.x - size.x) / 2, size_.y - bottom_bar - padding - size.y};
        rect({corner, size}, backing_);
        text(words, corner + Vec2{padding, padding}, palette::jade);
    }

    void counts(const Overlay& overlay) {
        Vec2 pen = panel(padding, static_cast<float>(overlay.counts.size()) * line_height);
        for (const auto& [name, value] : overlay.counts) {
            row(pen, name, value, palette::mist);
        }
    }

    void graph(const std::deque<FrameTime>& frames) {
        constexpr float height = 30;
        const FrameTime mean = recent_mean(frames);
        float ceiling = 1;
        for (const FrameTime& frame : frames) {
            while (ceiling < frame.physics + frame.drawing) {
                ceiling *= 2;
            }
        }

        Vec2 pen = panel(size_.x - panel_width - padding, 4 * line_height + height + 3);
        row(pen, mean.plain ? "plain loop" : "physics", milliseconds(mean.physics),
            physics_color(mean));
        row(pen, "drawing", milliseconds(mean.drawing), drawing_color);
        row(pen, "opengl", mean.whole > 0 ? milliseconds(mean.showing) : "none", palette::mist);
        const std::string rate =
            mean.whole > 0 ? std::to_string(std::lround(1000 / mean.whole)) + " fps" : "";
        row(pen, "0-" + std::to_string(std::lround(ceiling)) + " ms", rate, palette::mist);
        rect({pen, {graph_frames, height}}, fade(palette::slate, 0.3F));
        pen += Vec2{static_cast<float>(graph_frames - frames.size()), height};
        for (const FrameTime& frame : frames) {
            const float physics = frame.physics / ceiling * height;
            rect({pen, {1, -physics}}, physics_color(frame));
            rect({pen - Vec2{0, physics}, {1, -frame.drawing / ceiling * height}}, drawing_color);
            pen.x += 1;
        }
    }

    void legend() {
        Vec2 pen = panel(panel_width + 2 * padding, 5 * line_height, 60);
        row(pen, "asleep", "", asleep_color);
        row(pen, "awake", "", awake_color);
        row(pen, "pulled", "", chasing_color);
        row(pen, "normals", "", palette::jade);
        row(pen, "flow", "", flow_color);
    }

private:
    void rect(Box box, Color color) {
        canvas_.rect({box.position * scale_, box.size * scale_}, color);
    }

    /// Returns where it ends.
    float text(std::string_view words, Vec2 pen, Color color) {
        return canvas_.text(words, pen * scale_, scale_, color).x / scale_;
    }

    /// Returns where its contents start.
    Vec2 panel(float left, float height, float width = panel_width) {
        const Vec2 corner{left, top_bar + padding};
        rect({corner, {width, height + 2 * padding - 3}}, backing_);
        return corner + Vec2{padding, padding};
    }

    void row(Vec2& pen, std::string_view name, std::string_view value, Color color) {
        text(name, pen, color);
        text(value, pen + Vec2{graph_frames + 1 - text_width(value, 1), 0}, palette::paper);
        pen.y += line_height;
    }

    void hints(std::span<const KeyHint> keys, Vec2 pen, std::optional<std::size_t> chosen = {}) {
        for (std::size_t index = 0; index < keys.size(); ++index) {
            pen.x = text(keys[index].key, pen, palette::gold) + 4;
            const Color color = index == chosen ? palette::paper : palette::mist;
            const float end = text(keys[index].action, pen, color);
            if (index == chosen) {
                rect({pen + Vec2{0, 9}, {end - pen.x - 1, 1}}, palette::gold);
            }
            pen.x = end + 10;
        }
    }

    Canvas& canvas_;
    float scale_;
    Vec2 size_;
    Color backing_;
};

} // namespace

FrameTime recent_mean(const std::deque<FrameTime>& frames) {
    FrameTime sum{.plain = !frames.empty() && frames.back().plain};
    float count = 0;
    for (auto frame = frames.rbegin();
         frame != frames.rend() && frame->plain == sum.plain && count < 30; ++frame) {
        sum.physics += frame->physics;
        sum.drawing += frame->drawing;
        sum.showing += frame->showing;
        sum.whole += frame->whole;
        ++count;
    }
    count = std::max(count, 1.0F);
    return {sum.physics / count, sum.drawing / count, sum.showing / count, sum.whole / count,
            sum.plain};
}

Box area_between_bars(Vec2 screen) {
    const float scale = scale_for(screen);
    const float height = std::max(screen.y - (top_bar + bottom_bar) * scale, 1.0F);
    return {{0, top_bar * scale}, {screen.x, height}};
}

void draw_overlay(Canvas& canvas, const Overlay& overlay, const std::deque<FrameTime>& frames) {
    Layout layout(canvas, overlay.faint ? 0.25F : 0.85F);
    layout.bars(overlay);
    layout.counts(overlay);
    layout.graph(frames);
    if (!overlay.notice.empty()) {
        layout.notice(overlay.notice);
    }
    if (overlay.debug) {
        layout.legend();
    }
}

std::string with_commas(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t place = digits.size(); place > 3; place -= 3) {
        digits.insert(place - 3, 1, ',');
    }
    return digits;
}

std::string milliseconds(float time) {
    const long hundredths = std::lround(time * 100);
    return std::to_string(hundredths / 100) + "." +
           std::to_string(100 + hundredths % 100).substr(1) + " ms";
}

} // namespace demo
