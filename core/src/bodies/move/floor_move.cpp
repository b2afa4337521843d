#include "bodies/move/floor_move.hpp"

#include "base/hints.hpp"
#include "bodies/move/slide_rules.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace scree::detail {
namespace {

using Tiles = std::span<const Obstacle>;

/// Whether the corner of `box` that meets a floor slope is between the slope's two ends.
bool is_over_line(const Obstacle& slope, const Rect& box) {
    return slope.rect.x0 < slope.leading_x(box) && slope.leading_x(box) < slope.rect.x1;
}

/// Of a floor slope, continued for ever.
std::int64_t height_over_line(const Obstacle& slope, const Rect& box) {
    return slope.line_at(slope.leading_x(box)) - box.y1;
}

/// Whether a box stays at least `least` clear of a tile, on the straight way between two places.
bool is_passed(const Obstacle& tile, const Rect& from, const Rect& to, std::int64_t least) {
    return !tile.rect.overlaps(from.joined(to).grown(1, 1)) ||
           (tile.shape == ObstacleShape::floor_slope &&
            std::min(height_over_line(tile, from), height_over_line(tile, to)) >= least);
}

/// For a motion that presses into the slope which it starts on.
std::optional<Rect> follow_slope(Tiles tiles, const Obstacle& slope, const Rect& start,
                                 const Rect& end, ContactLog& log) {
    if (!is_over_line(slope, end) || std::min(start.y1, end.y1) <= slope.rect.y0 ||
        !std::ranges::all_of(tiles, [&](const Obstacle& tile) {
            return &tile == &slope || is_passed(tile, start, end, 1);
        })) {
        return std::nullopt;
    }
    log.add(0, slope, Face::slope, start);
    log.stand_on(slope, Face::slope, end);
    return end;
}

/// For a motion that leaves the slope which it starts on. `tiles` reach `depth` below its end. With
/// a downward part it follows that slope, but only the sweep can tell whether another goes on from
/// it.
std::optional<Rect> leave_slope(Tiles tiles, const Obstacle& slope, const Rect& start,
                                const Rect& asked, std::int64_t snap, std::int64_t depth,
                                ContactLog& log) {
    const Obstacle* floor = nullptr;
    std::int64_t drop = depth;
    for (const Obstacle& tile : tiles) {
        const std::int64_t height = height_over(tile, asked, Direction::down);
        const bool is_below = height >= 0 && tile.rect.shares_columns(asked);
        if (!is_passed(tile, start, asked, 0) || tile.rect.x0 == asked.x1 ||
            tile.rect.x1 == asked.x0 || (is_below && height == drop)) {
            return std::nullopt;
        }
        if (is_below && height < drop) {
            floor = &tile;
            drop = height;
        }
    }
    const bool presses = asked.y1 > start.y1;
    if (floor == nullptr || (drop > snap && !(presses && floor == &slope))) {
        return snap < depth && !presses ? std::optional(asked) : std::nullopt;
    }
    const Rect end = asked.moved({0, drop});
    log.stand_on(*floor, touched_face(*floor, end).value_or(Face::top), end);
    return end;
}

std::optional<Rect> follow_level(Tiles tiles, const Rect& start, const Rect& asked,
                                 ContactLog& log) {
    const Rect end{asked.x0, start.y0, asked.x1, start.y1};
    const Rect area = start.joined(end).grown(1, 1);
    const Obstacle* first = nullptr; // Under its start.
    Support support;
    for (const Obstacle& tile : tiles) {
        if (!tile.rect.overlaps(area)) {
            continue;
        }
        const std::optional<Face> before = touched_face(tile, start);
        if (tile.rect.y0 < start.y1 || before == Face::slope) {
            return std::nullopt;
        }
        first = before && (first == nullptr || tile.precedes(*first)) ? &tile : first;
        if (const std::optional<Face> after = touched_face(tile, end)) {
            support.add(tile, *after, end, Direction::down);
        }
    }
    if (first == nullptr || !support.has_tiles()) {
        return std::nullopt;
    }
    if (asked.y1 > start.y1) {
        log.add(0, *first, Face::top, start);
    }
    log.stand_on(support.surface()->obstacle, support.surface()->face, end);
    return end;
}

} // namespace

SCREE_FLATTEN std::optional<Rect> solve_on_floor(const CollisionWorld& world, const Body& actor,
                                                 Point motion, const MoveOptions& options,
                                                 ContactLog& log) {
    const Rect start = actor.rect;
    const Rect asked = start.moved({motion.x, motion.y});
    const std::int32_t depth = 1 + longest_climb(world, motion.x);
    const Rect area = start.joined(asked).grown(1, depth);
    std::array<Obstacle, 16> list;
    std::size_t count = 0;
    if (!world.lattice().map.contains(area) ||
        !world.visit_tiles(area, actor.layers, [&](const Obstacle& tile) {
            list[count++] = tile;
            return count < list.size();
        })) {
        return std::nullopt;
    }
    if (count == 0) {
        return asked;
    }
    if (actor.footing() != Footing::down || motion.y < 0 || options.response != Response::slide ||
        options.drop_through || options.ignore_one_way) {
        return std::nullopt;
    }
    const Tiles tiles(list.data(), count);
    if (const float steepest = steepest_rise(world.lattice(), options);
        steepest < no_place && std::ranges::any_of(tiles, [&](const Obstacle& tile) {
            return static_cast<float>(std::abs(tile.right_y - tile.left_y)) > steepest;
        })) {
        return std::nullopt;
    }
    for (const Obstacle& tile : tiles) {
        if (tile.shape == ObstacleShape::floor_slope && is_over_line(tile, start) &&
            height_over_line(tile, start) == 0) {
            const std::int64_t height = height_over_line(tile, asked);
            const std::int64_t snap = assist_reach(world.lattice().y, options.floor_snap);
            return height < 0 ? follow_slope(tiles, tile, start, asked.moved({0, height}), log)
                              : leave_slope(tiles, tile, start, asked, snap, depth, log);
        }
    }
    return follow_level(tiles, start, asked, log);
}

} // namespace scree::detail
