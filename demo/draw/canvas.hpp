#pragma once

#include "draw/palette.hpp"

#include <scree/geometry.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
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

/// Plots squares of one size into an image. A small value, so that a loop keeps it in registers.
class Plotter {
public:
    Plotter(Image& image, int side)
        : pixels_(image.pixels.data()), width_(static_cast<int>(image.size.width)),
          side_(side), limit_{static_cast<float>(width_ - side),
                              static_cast<float>(static_cast<int>(image.size.height) - side)} {}

    void operator()(Vec2 corner, Color color) const {
        if (corner.x >= 0 && corner.y >= 0 && corner.x < limit_.x && corner.y < limit_.y) {
            Color* row = pixels_ + static_cast<int>(corner.y) * width_ + static_cast<int>(corner.x);
            *row = color;
            for (int down = 0; side_ > 1 && down < side_; ++down, row += width_) {
                std::fill_n(row, side_, color);
            }
        }
    }

private:
    Color* pixels_;
    int width_;
    int side_;
    Vec2 limit_;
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

    /// One row of a bitmap: a pixel of size `pixel` wherever `row` holds `mark`. A negative width
    /// mirrors it.
    void stencil(std::string_view row, char mark, Vec2 position, Vec2 pixel, Color color);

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
