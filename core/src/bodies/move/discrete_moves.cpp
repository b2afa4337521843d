#include "bodies/move/discrete_moves.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace scree::detail {
namespace {

struct WayOut {
    Obstacle obstacle;
    Direction direction;
    std::int64_t distance;
};

Rect move_within_world(const Lattice& lattice, const Rect& box, Offset motion) {
    return box.moved(box.limited_to(lattice.world, motion));
}

/// Whether an obstacle is in the way of a move that began at `start` and has reached `box`.
bool obstructs(const Obstacle& obstacle, const Rect& start, const Rect& box) {
    return obstacle.overlaps(box) && (obstacle.shape == ObstacleShape::one_way
                                          ? start.gap_to(obstacle.rect, obstacle.stopped_way) >= 0
                                          : !obstacle.overlaps(start));
}

/// Whether the face that a push leaves by lies against another obstacle: a seam, not a way out.
bool is_seam(const CollisionView& view, const Rect& box, const WayOut& push) {
    const Obstacle& obstacle = push.obstacle;
    const ObstacleShape open_slope =
        push.direction == Direction::up ? ObstacleShape::floor_slope : ObstacleShape::ceiling_slope;
    if (is_vertical(push.direction) && obstacle.shape == open_slope) {
        return false;
    }
    return is_covered(view, obstacle, box, push.direction);
}

/// The push along the shallower axis that is not a seam. A slope's line pushes vertically.
std::optional<WayOut> push_from(const CollisionView& view, const Obstacle& obstacle,
                                const Rect& box) {
    const auto by = [&](Direction direction) {
        const Obstacle bounds = Obstacle::of_body(obstacle.rect, 0, ObstacleShape::box);
        return WayOut{obstacle, direction,
                      (is_vertical(direction) ? obstacle : bounds).exit_distance(box, direction)};
    };
    if (obstacle.shape == ObstacleShape::one_way) {
        return by(opposite(obstacle.stopped_way));
    }
    const auto shorter = [](const WayOut& a, const WayOut& b) { return a.distance < b.distance; };
    const WayOut vertical = std::min(by(Direction::up), by(Direction::down), shorter);
    const WayOut horizontal = std::min(by(Direction::left), by(Direction::right), shorter);
    const bool vertical_first =
        static_cast<double>(vertical.distance) * view.lattice().y.subpixel() <=
        static_cast<double>(horizontal.distance) * view.lattice().x.subpixel();
    for (const WayOut& push :
         {vertical_first ? vertical : horizontal, vertical_first ? horizontal : vertical}) {
        if (!is_seam(view, box, push)) {
            return push;
        }
    }
    return std::nullopt;
}

struct Overlaps {
    bool any = false;
    std::optional<WayOut> largest;
};

Overlaps find_overlaps(const CollisionView& view, const Rect& start, const Rect& box) {
    Overlaps found;
    std::int64_t largest_area = 0;
    view.visit(box, [&](const Obstacle& obstacle) {
        if (!obstructs(obstacle, start, box)) {
            return true;
        }
        found.any = true;
        const Rect shared = box.clipped(
            {obstacle.rect.x0, obstacle.top_for(box), obstacle.rect.x1, obstacle.bottom_for(box)});
        const std::int64_t area = std::int64_t{shared.width()} * shared.height();
        if (!found.largest || area > largest_area ||
            (area == largest_area && obstacle.precedes(found.largest->obstacle))) {
            if (const std::optional<WayOut> push = push_from(view, obstacle, box)) {
                found.largest = push;
                largest_area = area;
            }
        }
        return true;
    });
    return found;
}

} // namespace

SCREE_NOINLINE Rect move_or_cancel(const CollisionView& view, const Rect& box, Offset motion,
                                   ContactLog& log) {
    const Rect to = move_within_world(view.lattice(), box, motion);
    if (view.visit(to, [&](const Obstacle& obstacle) { return !obstructs(obstacle, box, to); })) {
        return to;
    }
    // The contact names the surface to blame, so that clip_velocity works for this method too.
    const Offset tried = box.offset_to(to);
    if (const std::optional<SweepHit> hit = first_hit(view, box, tried)) {
        log.add(0, hit->obstacle, hit->face, advance_to(view, box, tried, *hit));
    }
    return box;
}

SCREE_NOINLINE Rect move_and_push_out(const CollisionView& view, const Rect& box, Offset motion,
                                      ContactLog& log) {
    Rect to = move_within_world(view.lattice(), box, motion);
    // A corner takes two or three pushes. More mean that it is being passed back and forth.
    for (int pushes = 0; pushes < 8; ++pushes) {
        const Overlaps overlaps = find_overlaps(view, box, to);
        if (!overlaps.any) {
            return to;
        }
        if (!overlaps.largest) {
            break;
        }
        const WayOut& push = *overlaps.largest;
        to = move_within_world(view.lattice(), to, towards(push.direction, push.distance));
        const Face flat = face_met_going(opposite(push.direction));
        log.add(1, push.obstacle, touched_face(push.obstacle, to).value_or(flat), to);
    }
    return move_or_cancel(view, box, motion, log);
}

} // namespace scree::detail
