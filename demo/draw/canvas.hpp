#pragma once

#include "draw/palette.hpp"

#include <scree/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numbers>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace demo {

using scree::Box;
using scree::Vec2;

constexpr Box box_around(Vec2 center, Vec2 size) {
    return {center - size / 2, size};
}

/// The nearest point of the box.
constexpr Vec2 clamped(Vec2 point, Box box) {
    return {std::clamp(point.x, box.position.x, box.position.x + box.size.x),
            std::clamp(point.y, box.position.y, box.position.y + box.size.y)};
}

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;

inline Vec2 polar(float angle, float length) {
    return Vec2{std::cos(angle), std::sin(angle)} * length;
}

struct Size {
    std::size_t width = 0;
    std::size_t height = 0;
};

struct Image {
    Size size{};
    std::vector<Color> pixels{}; ///< Row by row.
};

/// Convex, with the corners in order.
struct Quad {
    std::array<Vec2, 4> corners{};
    Color color{};
};

/// Plots `count` squares of one size, each at the top-left corner and in the colour that its index
/// gives. Any that would cross the image's edge is left out.
template <std::invocable<std::size_t> CornerAt, std::invocable<std::size_t> ColorAt>
void plot(Image& image, int side, std::size_t count, CornerAt corner_at, ColorAt color_at) {
    Color* const pixels = image.pixels.data();
    const auto width = static_cast<int>(image.size.width);
    const Vec2 limit{static_cast<float>(width - side),
                     static_cast<float>(static_cast<int>(image.size.height) - side)};
    // Two loops take half the time of one. The first has no branch, so the compiler vectorises it,
    // and in the second many cache misses wait at once.
    std::array<int, 256> offsets;
    for (std::size_t first = 0; first < count; first += offsets.size()) {
        const std::size_t batch = std::min(offsets.size(), count - first);
        for (std::size_t at = 0; at < batch; ++at) {
            const auto [x, y] = corner_at(first + at);
            const bool inside =
                (int{x >= 0} & int{y >= 0} & int{x < limit.x} & int{y < limit.y}) != 0;
            offsets[at] =
                static_cast<int>(inside ? y : 0.0F) * width + static_cast<int>(inside ? x : -1.0F);
        }
        for (std::size_t at = 0; side == 1 && at < batch; ++at) {
            if (offsets[at] >= 0) {
                pixels[offsets[at]] = color_at(first + at);
            }
        }
        for (std::size_t at = 0; side > 1 && at < batch; ++at) {
            for (int row = 0; offsets[at] >= 0 && row < side; ++row) {
                std::fill_n(pixels + offsets[at] + row * width, side, color_at(first + at));
            }
        }
    }
}

/// The colour for one character of a sprite.
struct Ink {
    char mark;
    Color color;
};

/// One frame, in pixels: a batch of quads, with at most one layer of points among them. Points and
/// stamps are plotted into that image, so a million cost the graphics card no more than one.
class Canvas {
public:
    void clear(Size size);
    [[nodiscard]] Size size() const { return points_.size; }
    [[nodiscard]] Vec2 extent() const { return extent_; }

    void quad(const std::array<Vec2, 4>& corners, Color color) {
        quads_.push_back({corners, color});
    }
    void rect(Box box, Color color);
    void outline(Box box, Color color);
    void line(Vec2 from, Vec2 to, Color color);
    void ring(Vec2 center, float inner_radius, float outer_radius, Color color);

    /// A pixel of size `pixel` for each character that has an ink. A negative width mirrors it.
    /// Returns the position under its last row.
    Vec2 sprite(std::span<const std::string_view> rows, std::span<const Ink> inks, Vec2 position,
                Vec2 pixel);

    /// Returns the position after the last character.
    Vec2 text(std::string_view text, Vec2 position, float scale, Color color);

    /// A frame's first call starts the layer of points, above the quads so far.
    [[nodiscard]] Image& point_layer();

    /// Copies a picture, but for its clear pixels, into the layer of points.
    void stamp(const Image& picture, Vec2 corner);

    [[nodiscard]] std::span<const Quad> quads_under_points() const {
        return std::span(quads_).first(under_points_);
    }
    [[nodiscard]] std::span<const Quad> quads_over_points() const {
        return std::span(quads_).subspan(under_points_);
    }
    /// Without pixels when the frame has no points.
    [[nodiscard]] const Image& points() const { return points_; }

    /// The frame as a window would show it, for a screenshot without a display.
    [[nodiscard]] Image rasterize() const;

private:
    /// One row of a bitmap: a pixel wherever `row` holds `mark`.
    void stencil(std::string_view row, char mark, Vec2 position, Vec2 pixel, Color color);

    Vec2 extent_;
    std::vector<Quad> quads_;
    std::size_t under_points_ = 0;
    Image points_;
};

/// A square picture of `side` pixels, scaled from as many rows of as many characters. Each `inks`
/// entry colours one character, and the others are clear.
[[nodiscard]] Image sprite(std::span<const std::string_view> rows,
                           std::span<const std::pair<char, Color>> inks, std::size_t side);

[[nodiscard]] float text_width(std::string_view text, float scale);

} // namespace demo
