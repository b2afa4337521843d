#include "draw/canvas.hpp"

#include "draw/font.hpp"

#include <cctype>
#include <cmath>

namespace demo {
namespace {

void blend(Color& pixel, Color color) {
    pixel = mix(pixel, color, static_cast<float>(color.alpha) / 255);
}

/// The first pixel whose center lies past `edge`.
std::size_t pixel_after(float edge, std::size_t limit) {
    return static_cast<std::size_t>(
        std::clamp(std::ceil(edge - 0.5F), 0.0F, static_cast<float>(limit)));
}

void fill(Image& image, const Quad& quad) {
    const std::array<Vec2, 4>& corners = quad.corners;
    const auto [top, bottom] =
        std::minmax({corners[0].y, corners[1].y, corners[2].y, corners[3].y});
    const Size size = image.size;
    for (auto row = pixel_after(top, size.height); row < pixel_after(bottom, size.height); ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        float left = scree::forever;
        float right = -scree::forever;
        Vec2 from = corners.back();
        for (const Vec2 to : corners) {
            if ((from.y <= y) != (to.y <= y)) {
                const float x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                left = std::min(left, x);
                right = std::max(right, x);
            }
            from = to;
        }
        const std::size_t end = pixel_after(right, size.width);
        for (std::size_t column = pixel_after(left, size.width); column < end; ++column) {
            blend(image.pixels[row * size.width + column], quad.color);
        }
    }
}

} // namespace

void Canvas::clear(Size size) {
    extent_ = {static_cast<float>(size.width), static_cast<float>(size.height)};
    quads_.clear();
    under_points_ = 0;
    points_.size = size;
    points_.pixels.clear();
}

void Canvas::rect(Box box, Color color) {
    const Vec2 first = box.position;
    const Vec2 last = first + box.size;
    quad({first, {last.x, first.y}, last, {first.x, last.y}}, color);
}

void Canvas::outline(Box box, Color color) {
    const Vec2 first = box.position;
    const Vec2 last = first + box.size;
    line(first, {last.x, first.y}, color);
    line(first, {first.x, last.y}, color);
    line(last, {last.x, first.y}, color);
    line(last, {first.x, last.y}, color);
}

void Canvas::line(Vec2 from, Vec2 to, Color color) {
    const Vec2 along = to - from;
    if (const float length = along.length(); length > 0) {
        const Vec2 side = Vec2{-along.y, along.x} / length;
        quad({from + side, to + side, to - side, from - side}, color);
    }
}

void Canvas::ring(Vec2 center, float inner_radius, float outer_radius, Color color) {
    constexpr int segments = 48;
    Vec2 from{1, 0};
    for (int segment = 1; segment <= segments; ++segment) {
        const Vec2 to = polar(full_turn * static_cast<float>(segment) / segments, 1);
        quad({center + from * inner_radius, center + from * outer_radius,
              center + to * outer_radius, center + to * inner_radius},
             color);
        from = to;
    }
}

void Canvas::stencil(std::string_view row, char mark, Vec2 position, Vec2 pixel, Color color) {
    for (std::size_t first = row.find(mark); first < row.size();) {
        const std::size_t end = std::min(row.find_first_not_of(mark, first), row.size());
        rect({{position.x + static_cast<float>(first) * pixel.x, position.y},
              {static_cast<float>(end - first) * pixel.x, pixel.y}},
             color);
        first = row.find(mark, end);
    }
}

Vec2 Canvas::sprite(std::span<const std::string_view> rows, std::span<const Ink> inks,
                    Vec2 position, Vec2 pixel) {
    for (const std::string_view row : rows) {
        for (const Ink& ink : inks) {
            stencil(row, ink.mark, position, pixel, ink.color);
        }
        position.y += pixel.y;
    }
    return position;
}

Vec2 Canvas::text(std::string_view text, Vec2 position, float scale, Color color) {
    position = {std::round(position.x), std::round(position.y)};
    for (const char character : text) {
        const auto capital = static_cast<char>(std::toupper(static_cast<unsigned char>(character)));
        const std::size_t glyph = font::characters.find(capital);
        for (std::size_t row = 0; glyph != std::string_view::npos && row < font::height; ++row) {
            const std::string_view band =
                font::sheet[glyph / font::glyphs_per_band * font::height + row];
            stencil(band.substr(glyph % font::glyphs_per_band * font::advance, font::width), '#',
                    position + Vec2{0, static_cast<float>(row) * scale}, {scale, scale}, color);
        }
        position.x += text_width(" ", scale);
    }
    return position;
}

Image& Canvas::point_layer() {
    if (points_.pixels.empty()) {
        under_points_ = quads_.size();
        points_.pixels.resize(size().width * size().height);
    }
    return points_;
}

void Canvas::stamp(const Image& picture, Vec2 corner) {
    Image& layer = point_layer();
    const auto left = static_cast<std::ptrdiff_t>(std::floor(corner.x));
    const auto top = static_cast<std::ptrdiff_t>(std::floor(corner.y));
    const auto width = static_cast<std::ptrdiff_t>(picture.size.width);
    const auto pitch = static_cast<std::ptrdiff_t>(layer.size.width);
    const std::ptrdiff_t end_column = std::min(width, pitch - left);
    const std::ptrdiff_t end_row = std::min(static_cast<std::ptrdiff_t>(picture.size.height),
                                            static_cast<std::ptrdiff_t>(layer.size.height) - top);
    const Color* const from = picture.pixels.data();
    Color* const to = layer.pixels.data();
    for (std::ptrdiff_t row = std::max<std::ptrdiff_t>(-top, 0); row < end_row; ++row) {
        for (auto column = std::max<std::ptrdiff_t>(-left, 0); column < end_column; ++column) {
            if (const Color color = from[row * width + column]; color.alpha != 0) {
                to[(top + row) * pitch + left + column] = color;
            }
        }
    }
}

Image Canvas::rasterize() const {
    Image image{size(), std::vector(size().width * size().height, palette::ink)};
    for (const Quad& under : quads_under_points()) {
        fill(image, under);
    }
    for (std::size_t index = 0; index < points_.pixels.size(); ++index) {
        blend(image.pixels[index], points_.pixels[index]);
    }
    for (const Quad& over : quads_over_points()) {
        fill(image, over);
    }
    return image;
}

Image sprite(std::span<const std::string_view> rows, std::span<const std::pair<char, Color>> inks,
             std::size_t side) {
    Image image{{side, side}, std::vector<Color>(side * side)};
    const auto source = [&](std::size_t pixel) { return (2 * pixel + 1) * rows.size() / side / 2; };
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        for (const auto& [mark, color] : inks) {
            if (rows[source(index / side)][source(index % side)] == mark) {
                image.pixels[index] = color;
            }
        }
    }
    return image;
}

float text_width(std::string_view text, float scale) {
    return static_cast<float>(text.size() * font::advance) * scale;
}

} // namespace demo
