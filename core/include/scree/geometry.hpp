#pragma once

#include <scree/export.hpp>

#include <cmath>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>

namespace scree {

/// No limit, for a time, a range or a fall speed.
inline constexpr float forever = std::numeric_limits<float>::infinity();

/// A bit set that says who meets whom.
using Layers = std::uint32_t;
/// In an item's `collides_with`, a blast and World::read_items, it also selects what is on no
/// layer.
inline constexpr Layers all_layers = 0xFFFFFFFFU;

/// A point or a direction in the game's own units, those of the tile size. y points down.
struct Vec2 {
    float x = 0;
    float y = 0;

    // These three work in doubles. So no square overflows, and fused arithmetic changes no bit.
    [[nodiscard]] constexpr float dot(Vec2 other) const {
        return static_cast<float>(wide_dot(other));
    }
    [[nodiscard]] float length() const { return static_cast<float>(std::sqrt(wide_dot(*this))); }
    /// The same direction, or the opposite for a negative length. Zero stays zero.
    [[nodiscard]] Vec2 with_length(float length) const {
        const double own = std::sqrt(wide_dot(*this));
        const double scale = own == 0 ? 0 : static_cast<double>(length) / own;
        return {static_cast<float>(static_cast<double>(x) * scale),
                static_cast<float>(static_cast<double>(y) * scale)};
    }

    friend constexpr auto operator<=>(const Vec2&, const Vec2&) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator*(float k, Vec2 a) { return a * k; }
    friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
    constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
    constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
    constexpr Vec2& operator*=(float k) { return *this = *this * k; }
    constexpr Vec2& operator/=(float k) { return *this = *this / k; }

private:
    [[nodiscard]] constexpr double wide_dot(Vec2 other) const {
        return static_cast<double>(x) * static_cast<double>(other.x) +
               static_cast<double>(y) * static_cast<double>(other.y);
    }
};

/// An axis-aligned box: its top-left corner and a positive size. Touching is not overlapping.
struct Box {
    Vec2 position{};
    Vec2 size{};

    [[nodiscard]] constexpr Vec2 center() const { return position + size / 2; }

    friend constexpr auto operator<=>(const Box&, const Box&) = default;
};

/// A place in the tile grid.
struct Cell {
    int column = 0;
    int row = 0;

    friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.column + b.column, a.row + b.row}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.column - b.column, a.row - b.row}; }
    constexpr Cell& operator+=(Cell b) { return *this = *this + b; }
    constexpr Cell& operator-=(Cell b) { return *this = *this - b; }
};

/// `width` columns and `height` rows, with `first` at the top left.
struct CellRect {
    Cell first{};
    int width = 0;
    int height = 0;

    friend constexpr auto operator<=>(const CellRect&, const CellRect&) = default;
};

/// Where a moving box first meets another.
struct Hit {
    float fraction = 0; ///< The share of the motion that was free, from 0 to 1.
    Vec2 normal{};      ///< Of unit length, pointing out of the obstacle.
    Vec2 point{};       ///< The middle of the shared edge.

    friend constexpr bool operator==(const Hit&, const Hit&) = default;
};

// These four need no World. They throw Error for NaN, infinity or a size that is not positive.

[[nodiscard]] SCREE_API bool overlaps(Box a, Box b);

/// The area that both boxes cover; nothing when they only touch.
[[nodiscard]] SCREE_API std::optional<Box> intersection(Box a, Box b);

/// The shortest move that takes `mover` out (ties: up, left, right, down); zero when apart.
[[nodiscard]] SCREE_API Vec2 push_out(Box mover, Box obstacle);

/// Nothing unless the motion would make the boxes overlap: grazing, and ending in touch, are free.
/// An exact corner hit has a vertical normal. A start in overlap hits at 0, facing the way out.
[[nodiscard]] SCREE_API std::optional<Hit> sweep(Box mover, Vec2 motion, Box obstacle);

namespace detail {

template <class... Fields> std::size_t hash_fields(const Fields&... fields) noexcept {
    std::uint64_t hash = 0;
    for (const std::size_t field : {std::hash<Fields>{}(fields)...}) {
        hash = (hash ^ field) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32U;
    }
    return std::hash<std::uint64_t>{}(hash);
}

} // namespace detail
} // namespace scree

template <> struct std::hash<scree::Vec2> {
    std::size_t operator()(scree::Vec2 v) const noexcept {
        return scree::detail::hash_fields(v.x, v.y);
    }
};
template <> struct std::hash<scree::Box> {
    std::size_t operator()(scree::Box box) const noexcept {
        return scree::detail::hash_fields(box.position, box.size);
    }
};
template <> struct std::hash<scree::Cell> {
    std::size_t operator()(scree::Cell cell) const noexcept {
        return scree::detail::hash_fields(cell.column, cell.row);
    }
};
template <> struct std::hash<scree::CellRect> {
    std::size_t operator()(scree::CellRect rect) const noexcept {
        return scree::detail::hash_fields(rect.first, rect.width, rect.height);
    }
};
