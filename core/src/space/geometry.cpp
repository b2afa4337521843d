#include "base/checks.hpp"

#include <scree/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace scree {
namespace {

using detail::to_double;

/// One axis of a box. The far edge is a float sum, as in the game's own code, so a box placed at
/// another's `position + size` touches it.
struct Extent {
    Extent(float from, float length)
        : start(from), size(length), end(std::min(from + length, detail::largest_float)) {}

    [[nodiscard]] bool overlaps(Extent other) const {
        return start < other.end && other.start < end;
    }

    float start;
    float size;
    float end;
};

struct Extents {
    explicit Extents(Box box) : x(box.position.x, box.size.x), y(box.position.y, box.size.y) {
        detail::require(detail::check_box(box));
    }

    Extent x;
    Extent y;
};

/// The shift, in the direction of `sign`, after which float arithmetic finds no overlap.
float way_out(Extent mover, Extent obstacle, float sign) {
    float shift = sign < 0 ? obstacle.start - mover.end : obstacle.end - mover.start;
    float nudge = std::max(std::abs(shift) * 0x1p-23F, std::numeric_limits<float>::min());
    while (Extent(mover.start + shift, mover.size).overlaps(obstacle)) {
        shift += sign * nudge;
        nudge *= 2;
    }
    return shift;
}

struct Interval {
    double entry;
    double exit;
};

Interval time_in_overlap(Extent mover, double motion, Extent obstacle) {
    constexpr double never = std::numeric_limits<double>::infinity();
    if (motion == 0) {
        return mover.overlaps(obstacle) ? Interval{-never, never} : Interval{never, -never};
    }
    const double a = (to_double(obstacle.start) - to_double(mover.end)) / motion;
    const double b = (to_double(obstacle.end) - to_double(mover.start)) / motion;
    return {std::min(a, b), std::max(a, b)};
}

/// One coordinate of the contact: the obstacle's face, or the middle of what the boxes share.
float contact_on(Extent mover, double travel, Extent obstacle, float normal) {
    if (normal != 0) {
        return normal < 0 ? obstacle.start : obstacle.end;
    }
    const double start =
        std::max<double>(to_double(mover.start) + travel, to_double(obstacle.start));
    const double end = std::min<double>(to_double(mover.end) + travel, to_double(obstacle.end));
    return static_cast<float>((start + end) / 2);
}

float sign_of(float value) {
    return static_cast<float>(int{value > 0} - int{value < 0});
}

} // namespace

bool overlaps(Box a, Box b) {
    const Extents first(a);
    const Extents second(b);
    return first.x.overlaps(second.x) && first.y.overlaps(second.y);
}

std::optional<Box> intersection(Box a, Box b) {
    if (!overlaps(a, b)) {
        return std::nullopt;
    }
    const auto shared = [](Extent first, Extent second) {
        const Extent later =
            first.start > second.start || (first.start == second.start && first.size < second.size)
                ? first
                : second;
        const float end = std::min(first.end, second.end);
        return later.end == end ? later : Extent(later.start, end - later.start);
    };
    const Extent x = shared(Extents(a).x, Extents(b).x);
    const Extent y = shared(Extents(a).y, Extents(b).y);
    return Box{{x.start, y.start}, {x.size, y.size}};
}

Vec2 push_out(Box mover, Box obstacle) {
    if (!overlaps(mover, obstacle)) {
        return {};
    }
    const Extents from(mover);
    const Extents other(obstacle);
    return std::min({Vec2{0, way_out(from.y, other.y, -1)}, Vec2{way_out(from.x, other.x, -1), 0},
                     Vec2{way_out(from.x, other.x, 1), 0}, Vec2{0, way_out(from.y, other.y, 1)}},
                    [](Vec2 a, Vec2 b) { return std::abs(a.x + a.y) < std::abs(b.x + b.y); });
}

std::optional<Hit> sweep(Box mover, Vec2 motion, Box obstacle) {
    detail::require(detail::check_finite("the motion", motion));
    const Extents from(mover);
    const Extents other(obstacle);
    double fraction = 0;
    Vec2 normal;
    if (overlaps(mover, obstacle)) {
        const Vec2 out = push_out(mover, obstacle);
        normal = {sign_of(out.x), sign_of(out.y)};
    } else {
        const Interval x = time_in_overlap(from.x, to_double(motion.x), other.x);
        const Interval y = time_in_overlap(from.y, to_double(motion.y), other.y);
        fraction = std::max(x.entry, y.entry) + 0.0;
        if (fraction < 0 || fraction >= std::min({x.exit, y.exit, 1.0})) {
            return std::nullopt;
        }
        normal = x.entry > y.entry ? Vec2{sign_of(-motion.x), 0} : Vec2{0, sign_of(-motion.y)};
    }
    return Hit{static_cast<float>(fraction),
               normal,
               {contact_on(from.x, static_cast<double>(motion.x) * fraction, other.x, normal.x),
                contact_on(from.y, static_cast<double>(motion.y) * fraction, other.y, normal.y)}};
}

} // namespace scree
