#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace scree::detail {

/// No coordinate passes this, so the difference of any two fits 32 bits. The world ends before it.
inline constexpr std::int32_t max_coordinate = (1 << 30) - 1;

[[nodiscard]] constexpr std::int32_t saturate(std::int64_t coordinate) {
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(coordinate, -max_coordinate, max_coordinate));
}

/// A place on the lattice, in subpixels from the map's middle.
struct Point {
    std::int32_t x;
    std::int32_t y;

    friend constexpr bool operator==(const Point&, const Point&) = default;
};

/// A motion in subpixels. It may be far longer than the world.
struct Offset {
    std::int64_t x;
    std::int64_t y;

    [[nodiscard]] constexpr bool is_zero() const { return (x | y) == 0; }
    /// Rounded to the nearest subpixel.
    [[nodiscard]] Offset scaled(double share) const {
        return {std::llrint(static_cast<double>(x) * share),
                std::llrint(static_cast<double>(y) * share)};
    }

    friend constexpr Offset operator-(Offset offset) { return {-offset.x, -offset.y}; }
    friend constexpr bool operator==(const Offset&, const Offset&) = default;
};

[[nodiscard]] constexpr Offset offset_between(Point from, Point to) {
    return {std::int64_t{to.x} - from.x, std::int64_t{to.y} - from.y};
}

/// In the order that breaks ties between ways out.
enum class Direction : std::uint8_t { up, left, right, down };
inline constexpr std::array directions{Direction::up, Direction::left, Direction::right,
                                       Direction::down};

[[nodiscard]] constexpr bool is_vertical(Direction direction) {
    return direction == Direction::up || direction == Direction::down;
}

[[nodiscard]] constexpr Offset towards(Direction direction, std::int64_t distance) {
    const bool back = direction == Direction::up || direction == Direction::left;
    const std::int64_t part = back ? -distance : distance;
    return is_vertical(direction) ? Offset{0, part} : Offset{part, 0};
}

[[nodiscard]] constexpr Direction opposite(Direction direction) {
    return static_cast<Direction>(3 - static_cast<int>(direction));
}

// The way that a motion goes on each axis. Either, if it does not.
[[nodiscard]] constexpr Direction horizontal(Offset motion) {
    return motion.x < 0 ? Direction::left : Direction::right;
}
[[nodiscard]] constexpr Direction vertical(Offset motion) {
    return motion.y < 0 ? Direction::up : Direction::down;
}

/// How far a motion goes that way. Negative if it goes the other.
[[nodiscard]] constexpr std::int64_t along(Offset motion, Direction direction) {
    const Offset unit = towards(direction, 1);
    return motion.x * unit.x + motion.y * unit.y;
}

/// The part of a motion that is at right angles to a direction.
[[nodiscard]] constexpr Offset across(Offset motion, Direction direction) {
    return is_vertical(direction) ? Offset{motion.x, 0} : Offset{0, motion.y};
}

/// A box on the lattice, or a range of its cells. The far edges are exclusive.
struct Rect {
    std::int32_t x0;
    std::int32_t y0;
    std::int32_t x1;
    std::int32_t y1;

    [[nodiscard]] static constexpr Rect at(Point corner, Point size) {
        return {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
    }

    [[nodiscard]] constexpr Point corner() const { return {x0, y0}; }
    [[nodiscard]] constexpr Point center() const { return {x0 + width() / 2, y0 + height() / 2}; }
    [[nodiscard]] constexpr std::int32_t width() const { return x1 - x0; }
    [[nodiscard]] constexpr std::int32_t height() const { return y1 - y0; }
    [[nodiscard]] constexpr bool is_empty() const { return x0 >= x1 || y0 >= y1; }

    [[nodiscard]] constexpr bool shares_columns(const Rect& other) const {
        return ((x0 - other.x1) & (other.x0 - x1)) < 0;
    }
    /// Its furthest edge that way, counted that way.
    [[nodiscard]] constexpr std::int32_t front(Direction direction) const {
        return direction == Direction::down    ? y1
               : direction == Direction::up    ? -y0
               : direction == Direction::right ? x1
                                               : -x0;
    }
    /// Its outermost subpixels on that side.
    [[nodiscard]] constexpr Rect rim(Direction side) const {
        return {side == Direction::right ? x1 - 1 : x0, side == Direction::down ? y1 - 1 : y0,
                side == Direction::left ? x0 + 1 : x1, side == Direction::up ? y0 + 1 : y1};
    }

    /// How far it can go that way until it is level with `other`.
    [[nodiscard]] constexpr std::int32_t gap_to(const Rect& other, Direction direction) const {
        return -other.front(opposite(direction)) - front(direction);
    }
    /// How much of it lies before or behind `other`, as seen that way. It may be negative.
    [[nodiscard]] constexpr std::int32_t shared_width(const Rect& other,
                                                      Direction direction) const {
        return is_vertical(direction) ? clipped(other).width() : clipped(other).height();
    }

    /// Sign bits rather than comparisons, so that it costs one branch.
    [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
        return ((x0 - other.x1) & (other.x0 - x1) & (y0 - other.y1) & (other.y0 - y1)) < 0;
    }
    [[nodiscard]] constexpr bool contains(const Rect& inner) const {
        return ((inner.x0 - x0) | (x1 - inner.x1) | (inner.y0 - y0) | (y1 - inner.y1)) >= 0;
    }

    [[nodiscard]] constexpr Rect joined(const Rect& other) const {
        return {std::min(x0, other.x0), std::min(y0, other.y0), std::max(x1, other.x1),
                std::max(y1, other.y1)};
    }
    /// The same, where an empty rect is no place.
    [[nodiscard]] constexpr Rect or_joined(const Rect& other) const {
        return is_empty() ? other : joined(other);
    }
    [[nodiscard]] constexpr Rect clipped(const Rect& other) const {
        return {std::max(x0, other.x0), std::max(y0, other.y0), std::min(x1, other.x1),
                std::min(y1, other.y1)};
    }

    /// For an offset that is known to keep it within `max_coordinate`.
    [[nodiscard]] constexpr Rect moved(Offset by) const {
        const auto dx = static_cast<std::int32_t>(by.x);
        const auto dy = static_cast<std::int32_t>(by.y);
        return {x0 + dx, y0 + dy, x1 + dx, y1 + dy};
    }
    /// For any offset: edges stop at `max_coordinate`.
    [[nodiscard]] constexpr Rect moved_far(Offset by) const {
        return {saturate(x0 + by.x), saturate(y0 + by.y), saturate(x1 + by.x), saturate(y1 + by.y)};
    }
    /// The nearest offset to `by` that leaves it inside `outer`, which is no smaller.
    [[nodiscard]] constexpr Offset limited_to(const Rect& outer, Offset by) const {
        return {std::clamp<std::int64_t>(by.x, outer.x0 - x0, outer.x1 - x1),
                std::clamp<std::int64_t>(by.y, outer.y0 - y0, outer.y1 - y1)};
    }
    [[nodiscard]] constexpr Rect moved_into(const Rect& outer) const {
        return moved(limited_to(outer, {0, 0}));
    }
    [[nodiscard]] constexpr Rect grown(std::int64_t x, std::int64_t y) const {
        return {saturate(x0 - x), saturate(y0 - y), saturate(x1 + x), saturate(y1 + y)};
    }
    /// The bounds of all that it passes over.
    [[nodiscard]] constexpr Rect swept(Offset by) const {
        constexpr std::int64_t none = 0;
        return {saturate(x0 + std::min(by.x, none)), saturate(y0 + std::min(by.y, none)),
                saturate(x1 + std::max(by.x, none)), saturate(y1 + std::max(by.y, none))};
    }
    /// Four rects, some perhaps empty, that cover all of it but `hole`.
    [[nodiscard]] constexpr std::array<Rect, 4> sides_around(const Rect& hole) const {
        const Rect inner =
            hole.is_empty() || !overlaps(hole) ? Rect{x0, y0, x0, y0} : clipped(hole);
        return {Rect{x0, y0, x1, inner.y0}, Rect{x0, inner.y1, x1, y1},
                Rect{x0, inner.y0, inner.x0, inner.y1}, Rect{inner.x1, inner.y0, x1, inner.y1}};
    }
    [[nodiscard]] constexpr Offset offset_to(const Rect& other) const {
        return {other.x0 - x0, other.y0 - y0};
    }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

inline constexpr Rect everywhere{-max_coordinate, -max_coordinate, max_coordinate, max_coordinate};
/// Empty, and inside out, so that joining it with a rect gives that rect.
inline constexpr Rect nowhere{max_coordinate, max_coordinate, -max_coordinate, -max_coordinate};

} // namespace scree::detail
