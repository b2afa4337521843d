#include "collision/overlap.hpp"

#include "base/hints.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree::detail {
namespace {

/// Collects the surfaces within rounding of a box on one axis, and picks the shift onto them.
class Snap {
public:
    explicit Snap(std::int32_t rounding) : rounding_(rounding) {}

    /// Gaps are negative where the box is inside.
    void add(std::int32_t gap_before, std::int32_t gap_after, std::int32_t within) {
        before_ = std::abs(gap_before) <= within ? std::min(before_, gap_before) : before_;
        after_ = std::abs(gap_after) <= within ? std::min(after_, gap_after) : after_;
    }

    [[nodiscard]] std::int32_t shift(const Axis& axis, std::int32_t start, std::int32_t end) const {
        if (std::min(before_, after_) < max_coordinate) {
            // Where it does not fit, the floor wins over the ceiling.
            return after_ <= before_ || after_ + before_ < 0 ? after_ : -before_;
        }
        const auto to_line = [&](std::int32_t edge) {
            return axis.cell_of(edge + axis.tile() / 2) * axis.tile() - edge;
        };
        for (const std::int32_t shift : {to_line(start), to_line(end)}) {
            if (std::abs(shift) <= rounding_) {
                return shift;
            }
        }
        return 0;
    }

private:
    std::int32_t rounding_;
    std::int32_t before_ = max_coordinate;
    std::int32_t after_ = max_coordinate;
};

/// On a slope, the rounding of x moves the surface too: in subpixels, by at most twice as much.
std::int32_t slope_rounding(Point rounding) {
    return rounding.y + 2 * rounding.x;
}

unsigned sides_facing(const Obstacle& slope) {
    return side_bit(side_met_by(slope, Face::slope)) |
           side_bit(slope.thickens_rightwards() ? Direction::right : Direction::left);
}

bool is_at_foot(const Obstacle& slope, const Rect& box) {
    return slope.leading_x(box) == (slope.thickens_rightwards() ? slope.rect.x0 : slope.rect.x1) &&
           slope.clearance(box) == 0;
}

SCREE_NOINLINE bool is_clear(const CollisionView& view, const Rect& area) {
    return view.visit(area, [](const Obstacle&) { return false; });
}

SCREE_NOINLINE Rect snap_to_near_surfaces(const CollisionView& view, const Rect& box,
                                          Point rounding) {
    const Lattice& lattice = view.lattice();
    const auto gap_if = [](const Obstacle& obstacle, Direction way, std::int32_t gap) {
        return obstacle.stops(way) ? gap : max_coordinate;
    };
    Snap sideways(rounding.x);
    view.visit(box.grown(rounding.x + 1, 1), [&](const Obstacle& obstacle) {
        // A slope's line counts as a floor or ceiling, so only its sides are met here.
        const Rect side = box.x0 < obstacle.rect.x0
                              ? Rect{box.x0, box.y0, obstacle.rect.x0, box.y1}
                              : Rect{obstacle.rect.x1, box.y0, box.x1, box.y1};
        if (box.y1 - obstacle.top_for(side) > rounding.y &&
            obstacle.bottom_for(side) - box.y0 > rounding.y) {
            sideways.add(gap_if(obstacle, Direction::left, box.x0 - obstacle.rect.x1),
                         gap_if(obstacle, Direction::right, obstacle.rect.x0 - box.x1), rounding.x);
        }
        return true;
    });
    const Rect placed = box.moved({sideways.shift(lattice.x, box.x0, box.x1), 0});

    Snap down(rounding.y);
    view.visit(placed.grown(1, slope_rounding(rounding) + 1), [&](const Obstacle& obstacle) {
        if (!obstacle.rect.shares_columns(placed)) {
            return true;
        }
        down.add(gap_if(obstacle, Direction::up, placed.y0 - obstacle.bottom_for(placed)),
                 gap_if(obstacle, Direction::down, obstacle.top_for(placed) - placed.y1),
                 obstacle.is_slope() ? slope_rounding(rounding) : rounding.y);
        return true;
    });
    return placed.moved({0, down.shift(lattice.y, placed.y0, placed.y1)});
}

} // namespace

SCREE_FLATTEN bool is_inside(const CollisionView& view, const Rect& box) {
    return !view.visit(box,
                       [&](const Obstacle& obstacle) { return !obstacle.is_penetrated_by(box); });
}

std::optional<Obstacle> obstacle_holding(const CollisionView& view, const Rect& box) {
    std::optional<Obstacle> holder;
    view.visit(box, [&](const Obstacle& obstacle) {
        if (obstacle.is_penetrated_by(box) && (!holder || obstacle.precedes(*holder))) {
            holder = obstacle;
        }
        return true;
    });
    return holder;
}

bool is_covered(const CollisionView& view, const Obstacle& obstacle, const Rect& box,
                Direction side) {
    const Rect shared = box.clipped(obstacle.rect);
    return is_inside(view, shared.rim(side).moved(
                               towards(side, obstacle.rect.front(side) - shared.front(side) + 1)));
}

std::optional<std::int64_t> distance_to_free(const CollisionView& view, const Rect& box,
                                             Direction direction, std::int64_t limit,
                                             const std::optional<Rect>& resident) {
    for (std::int64_t distance = 0;;) {
        const Rect probe = box.moved(towards(direction, distance));
        std::int64_t further = 0;
        view.visit(probe, [&](const Obstacle& obstacle) {
            if (obstacle.is_penetrated_by(probe) && !(resident && obstacle.overlaps(*resident))) {
                further = std::max(further, obstacle.exit_distance(probe, direction));
            }
            return distance + further <= limit;
        });
        if (further == 0) {
            return distance;
        }
        distance += further;
        if (distance > limit ||
            !view.lattice().world.grown(1, 1).contains(box.swept(towards(direction, distance)))) {
            return std::nullopt;
        }
    }
}

bool is_on_floor(const CollisionView& view, const Rect& box, Direction down, float steepest) {
    const std::int32_t feet = down == Direction::down ? box.y1 : box.y0;
    return !view.visit({box.x0, feet - 1, box.x1, feet + 1}, [&](const Obstacle& obstacle) {
        return height_over(obstacle, box, down) != 0 ||
               obstacle.is_too_steep_for(box, down, steepest);
    });
}

SCREE_FLATTEN Touching touching(const CollisionView& view, const Rect& box, Direction down,
                                float steepest) {
    Touching found;
    Support steep;
    view.visit({box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1}, [&](const Obstacle& obstacle) {
        const std::optional<Face> face = touched_face(obstacle, box);
        // In a notch, rounding may leave it just off one of two slopes.
        if (obstacle.is_too_steep_for(box, down, steepest) &&
            height_over(obstacle, box, down) >= 0 &&
            height_over(obstacle, box, down) <= slope_reach) {
            found.flat |=
                side_bit(obstacle.thickens_rightwards() ? Direction::right : Direction::left);
            if (face) {
                steep.add(obstacle, *face, box, down);
            }
            return true;
        }
        if (!face) {
            if (obstacle.is_slope() && is_at_foot(obstacle, box)) {
                found.at_foot |= sides_facing(obstacle);
                found.slope = obstacle;
            }
            return true;
        }
        const Direction side = side_met_by(obstacle, *face);
        if (face != Face::slope) {
            found.flat |= side_bit(side);
        } else {
            found.sloped |= sides_facing(obstacle);
            found.slope = obstacle;
        }
        if (side == down) {
            found.support.add(obstacle, *face, box, down);
        }
        return true;
    });
    constexpr unsigned both_walls = side_bit(Direction::left) | side_bit(Direction::right);
    if (steep.has_tiles() && (found.flat & both_walls) == both_walls &&
        found.support.surface() == nullptr) {
        found.sloped |= side_bit(down);
        found.support = steep;
    }
    return found;
}

Rect snap_to_surfaces(const CollisionView& view, const Rect& box, Point rounding) {
    const Lattice& lattice = view.lattice();
    const Point margin{rounding.x + 1, slope_rounding(rounding) + 1};
    if (view.is_surely_empty(
            {box.x0 - margin.x, box.y0 - margin.y, box.x1 + margin.x, box.y1 + margin.y}) ||
        is_clear(view, box.grown(margin.x, margin.y))) [[likely]] {
        return box.moved({Snap(rounding.x).shift(lattice.x, box.x0, box.x1),
                          Snap(rounding.y).shift(lattice.y, box.y0, box.y1)});
    }
    return snap_to_near_surfaces(view, box, rounding);
}

} // namespace scree::detail
