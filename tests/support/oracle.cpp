#include "support/oracle.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace scree::test {
namespace {

Rect grown(Rect rect, double margin) {
    return {rect.left - margin, rect.top - margin, rect.right + margin, rect.bottom + margin};
}

Obstacle tile_obstacle(Tile tile, Rect cell) {
    const double width = cell.right - cell.left;
    const double left = tile.left_height() * (cell.bottom - cell.top);
    const double right = tile.right_height() * (cell.bottom - cell.top);
    Obstacle obstacle{
        .bounds = cell, .one_way = way_stopped_by(tile) != Vec2{}, .stopped = way_stopped_by(tile)};
    if (tile.shape() == Tile::Shape::floor) {
        obstacle.bounds.top = cell.bottom - std::max(left, right);
        obstacle.nx = (left - right) / width;
        obstacle.ny = -1;
        obstacle.offset = obstacle.nx * cell.left - (cell.bottom - left);
    } else if (tile.shape() == Tile::Shape::ceiling) {
        obstacle.bounds.bottom = cell.top + std::max(left, right);
        obstacle.nx = (left - right) / width;
        obstacle.ny = 1;
        obstacle.offset = obstacle.nx * cell.left + (cell.top + left);
    }
    return obstacle;
}

/// They overlap while the depth along every separating axis is positive.
double entry(const Obstacle& obstacle, Rect rect, double dx, double dy) {
    const Rect& bounds = obstacle.bounds;
    const double deepest = obstacle.nx * (obstacle.nx > 0 ? rect.left : rect.right) +
                           obstacle.ny * (obstacle.ny > 0 ? rect.top : rect.bottom);
    const std::array<std::array<double, 2>, 5> axes{
        {{rect.right - bounds.left, dx},
         {bounds.right - rect.left, -dx},
         {rect.bottom - bounds.top, dy},
         {bounds.bottom - rect.top, -dy},
         {obstacle.offset - deepest, -obstacle.nx * dx - obstacle.ny * dy}}};
    double enter = 0;
    double leave = 1;
    for (const auto& [depth, rate] : axes) {
        if (rate > 0) {
            enter = std::max(enter, -depth / rate);
        } else if (rate < 0) {
            leave = std::min(leave, -depth / rate);
        } else if (depth <= 0) {
            return 1;
        }
    }
    return enter < leave ? enter : 1;
}

/// As it looks when the picture is mirrored so that `way` points down.
Rect seen_going(Vec2 way, Rect rect) {
    const Rect turned = way.x != 0 ? Rect{rect.top, rect.left, rect.bottom, rect.right} : rect;
    return way.x + way.y > 0 ? turned
                             : Rect{turned.left, -turned.bottom, turned.right, -turned.top};
}

Vec2 seen_going(Vec2 way, Vec2 motion) {
    return {way.x != 0 ? motion.y : motion.x, motion.x * way.x + motion.y * way.y};
}

double one_way_entry(Rect surface, Rect rect, Vec2 motion, double margin) {
    const double gap = surface.top - rect.bottom;
    if (motion.y <= 0 || gap < -margin) {
        return 1;
    }
    // The feet cross the line somewhere between these two fractions.
    const double fraction = std::max(0.0, (gap - margin) / motion.y);
    const double shift = motion.x * fraction;
    const double other_shift = motion.x * (gap + margin) / motion.y;
    const double furthest_right =
        margin > 0 ? std::max(shift, other_shift) : std::min(shift, other_shift);
    const double furthest_left = shift + other_shift - furthest_right;
    const bool over = rect.right + furthest_right + margin > surface.left &&
                      rect.left + furthest_left - margin < surface.right;
    return over ? std::min(fraction, 1.0) : 1;
}

int index_of(double position, float tile_side) {
    return static_cast<int>(std::floor(position / tile_side));
}

} // namespace

Rect rect_of(Box box) {
    const double left = box.position.x;
    const double top = box.position.y;
    return {left, top, left + box.size.x, top + box.size.y};
}

Rect rect_around(Vec2 center, Vec2 size) {
    return {center.x - size.x / 2.0, center.y - size.y / 2.0, center.x + size.x / 2.0,
            center.y + size.y / 2.0};
}

Vec2 way_stopped_by(Tile tile) {
    const auto is = [&](Side side) {
        return tile.with_tag(0) == Tile::one_way(side) ? 1.0F : 0.0F;
    };
    return {is(Side::left) - is(Side::right), is(Side::top) - is(Side::bottom)};
}

Obstacle obstacle_of(const BodyDef& body) {
    return {rect_of(body.box), body.type == BodyType::one_way};
}

Obstacles tiles_near(const TileMap& map, Rect rect, Vec2 motion) {
    const Vec2 size = map.tile_size();
    const Cell first{index_of(rect.left + std::min(motion.x, 0.0F), size.x) - 1,
                     index_of(rect.top + std::min(motion.y, 0.0F), size.y) - 1};
    const Cell last{index_of(rect.right + std::max(motion.x, 0.0F), size.x) + 1,
                    index_of(rect.bottom + std::max(motion.y, 0.0F), size.y) + 1};
    Obstacles obstacles;
    for (int row = first.row; row <= last.row; ++row) {
        for (int column = first.column; column <= last.column; ++column) {
            if (const Tile tile = map.get({column, row}); !tile.is_empty()) {
                const double left = column * double{size.x};
                const double top = row * double{size.y};
                obstacles.push_back(tile_obstacle(tile, {left, top, left + size.x, top + size.y}));
            }
        }
    }
    return obstacles;
}

double margin_for(const TileMap& map) {
    const CellRect bounds = map.bounds();
    const int furthest = std::max(std::abs(bounds.first.column) + bounds.width,
                                  std::abs(bounds.first.row) + bounds.height);
    return std::max(map.tile_size().x, map.tile_size().y) * (4 * 0x1p-15 + furthest * 0x1p-22);
}

bool is_inside(const Obstacles& obstacles, Rect rect, double margin) {
    return std::any_of(obstacles.begin(), obstacles.end(), [&](const Obstacle& obstacle) {
        return !obstacle.one_way && entry(obstacle, grown(rect, margin), 0, 0) == 0;
    });
}

bool is_touching(const Obstacles& obstacles, Rect rect, Vec2 direction, double margin) {
    direction = direction.with_length(1);
    const double x = direction.x > 0 ? rect.right : rect.left;
    const double y = direction.y > 0 ? rect.bottom : rect.top;
    const Rect side =
        direction.y == 0 ? Rect{x, rect.top, x, rect.bottom} : Rect{rect.left, y, rect.right, y};
    return std::any_of(obstacles.begin(), obstacles.end(), [&](const Obstacle& obstacle) {
        const bool on_top = direction == obstacle.stopped &&
                            std::abs(seen_going(direction, rect).bottom -
                                     seen_going(direction, obstacle.bounds).top) <= margin;
        return (on_top || !obstacle.one_way) && entry(obstacle, grown(side, margin), 0, 0) == 0;
    });
}

double first_entry(const Obstacles& obstacles, Rect rect, Vec2 motion, double margin) {
    double first = 1;
    for (const Obstacle& obstacle : obstacles) {
        first = std::min(first, obstacle.one_way
                                    ? one_way_entry(seen_going(obstacle.stopped, obstacle.bounds),
                                                    seen_going(obstacle.stopped, rect),
                                                    seen_going(obstacle.stopped, motion), margin)
                                    : entry(obstacle, grown(rect, margin), motion.x, motion.y));
    }
    return first;
}

testing::AssertionResult is_first_entry(double fraction, const Obstacles& obstacles, Rect rect,
                                        Vec2 motion, double margin) {
    const double earliest = first_entry(obstacles, rect, motion, margin);
    const double latest = first_entry(obstacles, rect, motion, -margin);
    if (fraction >= earliest - 1e-6 && fraction <= latest + 1e-6) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << fraction << " is not in " << earliest << ".." << latest;
}

} // namespace scree::test
