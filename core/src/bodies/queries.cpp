#include "bodies/queries.hpp"

#include "base/checks.hpp"
#include "bodies/placement.hpp"
#include "collision/earliest_hits.hpp"
#include "collision/nearest.hpp"
#include "collision/overlap.hpp"
#include "collision/ray.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace scree::detail {
namespace {

CollisionView seen_through(const CollisionWorld& world, const Filter& filter) {
    return CollisionView(world, {.layers = filter.layers,
                                 .own_layers = filter.own_layers,
                                 .ignore = filter.ignore.bits(),
                                 .tiles = filter.tiles,
                                 .one_way = filter.one_way,
                                 .world_edge = false,
                                 .actors = true,
                                 .agents = true,
                                 .sensors = filter.sensors});
}

CastHit hit_on(const Lattice& lattice, const Obstacle& obstacle, double fraction, Vec2 normal,
               Vec2 point) {
    return {static_cast<float>(fraction), normal, point, BodyId::from_bits(obstacle.body),
            obstacle.body == 0 ? lattice.map_cell({obstacle.column, obstacle.row}) : Cell{}};
}

/// A box and its motion on the lattice.
struct BoxCast {
    BoxCast(const CollisionView& view, Box box, Vec2 asked)
        : lattice(&view.lattice()),
          start(snap_to_surfaces(view, to_rect(*lattice, box, BodyType::actor),
                                 lattice->rounding_of(box))),
          motion(lattice->to_motion(asked)) {}

    [[nodiscard]] std::optional<SweepHit> first_in(const CollisionView& view) const {
        const std::optional<Obstacle> holder = obstacle_holding(view, start);
        return holder ? meeting_with(*holder, start, {}) : first_hit(view, start, motion.offset);
    }

    [[nodiscard]] CastHit report(const SweepHit& hit) const {
        if (hit.fraction == starts_inside) {
            const Rect shared = start.clipped(hit.obstacle.rect);
            return hit_on(*lattice, hit.obstacle, 0, {}, lattice->to_world(shared.center()));
        }
        const Rect end = start.moved_far(motion.offset.scaled(hit.fraction));
        return hit_on(*lattice, hit.obstacle, hit.fraction * motion.share,
                      normal_of(*lattice, hit.obstacle, hit.face).to_vec2(),
                      contact_point(*lattice, hit.obstacle, hit.face, end));
    }

    const Lattice* lattice;
    Rect start;
    RoundedMotion motion;
};

} // namespace

Rect interior_of(const CollisionWorld& world, Box box) {
    const Rect rect = world.lattice().to_area(box);
    const Point rounding = world.lattice().rounding_of(box);
    return rect.grown(-std::min(rounding.x, (rect.width() - 1) / 2),
                      -std::min(rounding.y, (rect.height() - 1) / 2));
}

Status check_ray_cast(const Lattice& lattice, Vec2 from, Vec2 motion) {
    SCREE_TRY(lattice.check_point("the ray's start", from));
    return check_finite("the motion", motion);
}

Status check_box_cast(const Lattice& lattice, Box box, Vec2 motion) {
    SCREE_TRY(check_placement(lattice, box, BodyType::actor));
    return check_finite("the motion", motion);
}

Status check_nearest(const Lattice& lattice, Vec2 from, float range) {
    SCREE_TRY(lattice.check_point("the search's start", from));
    return check_range("the search's range", range, 0, forever);
}

std::optional<CastHit> cast_ray(const CollisionWorld& world, Vec2 from, Vec2 motion,
                                const Filter& filter) {
    const Lattice& lattice = world.lattice();
    const Rect spot = Rect::at(lattice.to_point(from), {0, 0});

    const CollisionView view = seen_through(world, filter);
    const Point start =
        snap_to_surfaces(view, spot, world.lattice().rounding_of({from, {}})).corner();
    if (const std::optional<Obstacle> holder = obstacle_around(view, start)) {
        return hit_on(lattice, *holder, 0, {}, from);
    }
    const RoundedMotion rounded = lattice.to_motion(motion);
    const std::optional<SweepHit> hit = first_ray_hit(view, start, rounded.offset);
    if (!hit) {
        return std::nullopt;
    }
    const auto along = [&](const Axis& axis, std::int32_t first, std::int64_t distance) {
        // Rounded, so that a point on a face is exactly on it.
        return axis.to_world(first + std::round(static_cast<double>(distance) * hit->fraction));
    };
    return hit_on(
        lattice, hit->obstacle, hit->fraction * rounded.share,
        normal_of(lattice, hit->obstacle, hit->face).to_vec2(),
        {along(lattice.x, start.x, rounded.offset.x), along(lattice.y, start.y, rounded.offset.y)});
}

std::optional<CastHit> cast_box(const CollisionWorld& world, Box box, Vec2 motion,
                                const Filter& filter) {
    const CollisionView view = seen_through(world, filter);
    const BoxCast cast(view, box, motion);
    const std::optional<SweepHit> hit = cast.first_in(view);
    return hit ? std::optional(cast.report(*hit)) : std::nullopt;
}

void for_each_hit(const CollisionWorld& world, Box box, Vec2 motion, Callback<const CastHit&> visit,
                  const Filter& filter) {
    const CollisionView view = seen_through(world, filter);
    const BoxCast cast(view, box, motion);
    CollisionView tiles = view;
    tiles.filter().layers = 0;
    const std::optional<SweepHit> tile = cast.first_in(tiles);

    // Any number of bodies need no allocation: each search goes on after the last one visited.
    std::optional<SweepHit> visited;
    const auto is_due = [&](const SweepHit& hit) {
        return (!visited || visited->precedes(hit)) &&
               (!tile || hit.fraction == starts_inside || hit.precedes(*tile));
    };
    for (bool may_be_more = true; may_be_more;) {
        const EarliestHits<SweepHit> hits(
            world.lattice(), cast.start, cast.motion.offset, tile ? tile->fraction : 1,
            EarliestHits<SweepHit>::capacity,
            [&](const Rect& area, auto offer) {
                view.visit_bodies(area, [&](const Obstacle& body) {
                    if (const auto hit = meeting_with(body, cast.start, cast.motion.offset)) {
                        offer(*hit);
                    }
                    return true;
                });
            },
            is_due);
        for (const SweepHit& hit : hits.list()) {
            visit(cast.report(hit));
            visited = hit;
        }
        may_be_more = hits.is_full();
    }
    if (tile) {
        visit(cast.report(*tile));
    }
}

std::optional<BodyId> nearest_body(const CollisionWorld& world, Vec2 from, float range,
                                   const Filter& filter) {
    FoundBody nearest{};
    return find_nearest(world, world.lattice().to_point(from), to_double(range), false, filter,
                        {&nearest, 1}) > 0
               ? std::optional(BodyId::from_bits(nearest.id))
               : std::nullopt;
}

bool is_free(const CollisionWorld& world, Box box, const Filter& filter) {
    const Rect interior = interior_of(world, box);
    return seen_through(world, filter).visit(interior, [&](const Obstacle& obstacle) {
        return !obstacle.overlaps(interior);
    });
}

bool touches(const CollisionWorld& world, Box box, std::uint8_t tag) {
    const Lattice& lattice = world.lattice();
    const Rect interior = interior_of(world, box);
    if (tag == 0 && !lattice.map.contains(interior)) {
        return true;
    } // Outside, all has tag 0.
    // It touches what it misses by rounding alone.
    const Point rounding = lattice.rounding_of(box);
    const Rect wide = interior.grown(2 * rounding.x, 0);
    const Rect tall = interior.grown(0, 2 * rounding.y);
    const Rect near = wide.joined(tall).clipped(lattice.map);
    const auto is_touched = [&](Point cell, Tile tile) {
        const Obstacle whole = world.full_tile_obstacle(cell);
        if (whole.overlaps(interior) || tile.is_empty()) {
            return whole.overlaps(interior);
        }
        const Obstacle shape = world.shaped_obstacle(cell, tile);
        return std::ranges::any_of(directions, [&](Direction way) {
            return shape.stops(way) && interior.gap_to(whole.rect, way) >= 0 &&
                   shape.overlaps(is_vertical(way) ? tall : wide);
        });
    };
    const Rect cells =
        near.is_empty() ? Rect{} : lattice.cells_of(near).clipped(world.tiles().cells_tagged(tag));
    for (std::int32_t row = cells.y0; row < cells.y1; ++row) {
        for (std::int32_t column = cells.x0; column < cells.x1; ++column) {
            if (const Tile tile = world.tiles().tile_at({column, row});
                tile.tag() == tag && is_touched({column, row}, tile)) {
                return true;
            }
        }
    }
    return false;
}

void for_each_body(const CollisionWorld& world, Box area, Callback<BodyId> visit,
                   const Filter& filter) {
    // The usual handful needs no allocation.
    std::array<std::uint64_t, 64> few{};
    std::vector<std::uint64_t> many;
    std::size_t count = 0;
    seen_through(world, filter).visit_bodies(interior_of(world, area), [&](const Obstacle& body) {
        if (count < few.size()) {
            few[count] = body.body;
        } else {
            many.push_back(body.body);
        }
        ++count;
        return true;
    });
    if (!many.empty()) {
        many.insert(many.end(), few.begin(), few.end());
    }
    const std::span<std::uint64_t> ids(many.empty() ? few.data() : many.data(), count);
    std::sort(ids.begin(), ids.end());
    for (const std::uint64_t id : ids) {
        visit(BodyId::from_bits(id));
    }
}

} // namespace scree::detail
