#include "bodies/queries.hpp"

#include "base/checks.hpp"
#include "bodies/placement.hpp"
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
                                 .ignore = filter.ignore.bits(),
                                 .tiles = filter.tiles,
                                 .one_way = filter.one_way,
                                 .world_edge = false,
                                 .actors = true,
                                 .sensors = filter.sensors});
}

CastHit hit_on(const Lattice& lattice, const Obstacle& obstacle, double fraction, Vec2 normal,
               Vec2 point) {
    return {static_cast<float>(fraction), normal, point, BodyId::from_bits(obstacle.body),
            obstacle.body == 0 ? lattice.map_cell({obstacle.column, obstacle.row}) : Cell{}};
}

/// Less its rounding on every side, so that what it only touches is left out.
Rect interior_of(const CollisionWorld& world, Box box) {
    const Rect rect = world.lattice().to_area(box);
    const Point rounding = world.lattice().rounding_of(box);
    return rect.grown(-std::min(rounding.x, (rect.width() - 1) / 2),
                      -std::min(rounding.y, (rect.height() - 1) / 2));
}

} // namespace

Status check_ray_cast(const Lattice& lattice, Vec2 from, Vec2 motion) {
    SCREE_TRY(lattice.check_point("the ray's start", from));
    return check_finite("the motion", motion);
}

Status check_box_cast(const Lattice& lattice, Box box, Vec2 motion) {
    SCREE_TRY(check_placement(lattice, box, BodyType::actor));
    return check_finite("the motion", motion);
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
    const Lattice& lattice = world.lattice();
    const CollisionView view = seen_through(world, filter);
    const Rect rect = to_rect(lattice, box, BodyType::actor);

    const Rect start = snap_to_surfaces(view, rect, world.lattice().rounding_of(box));
    std::optional<Obstacle> holder;
    view.visit(start, [&](const Obstacle& obstacle) {
        if (obstacle.is_penetrated_by(start) && (!holder || obstacle.precedes(*holder))) {
            holder = obstacle;
        }
        return true;
    });
    if (holder) {
        const Rect shared = start.clipped(holder->rect);
        return hit_on(
            lattice, *holder, 0, {},
            lattice.to_world({shared.x0 + shared.width() / 2, shared.y0 + shared.height() / 2}));
    }
    const RoundedMotion rounded = lattice.to_motion(motion);
    const std::optional<SweepHit> hit = first_hit(view, start, rounded.offset);
    if (!hit) {
        return std::nullopt;
    }
    const Rect end = start.moved_far(rounded.offset.scaled(hit->fraction));
    return hit_on(lattice, hit->obstacle, hit->fraction * rounded.share,
                  normal_of(lattice, hit->obstacle, hit->face).to_vec2(),
                  contact_point(lattice, hit->obstacle, hit->face, end));
}

bool is_free(const CollisionWorld& world, Box box, const Filter& filter) {
    const Rect interior = interior_of(world, box);
    return seen_through(world, filter).visit(interior, [&](const Obstacle& obstacle) {
        return !obstacle.overlaps(interior);
    });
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
