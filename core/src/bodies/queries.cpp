#include "bodies/queries.hpp"

#include "sweep/overlap.hpp"
#include "sweep/ray.hpp"
#include "terrain/checks.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace scree::detail {
namespace {

Surroundings seen_through(const BodyStore& store, const Filter& filter) {
    return store.surroundings({.layers = filter.layers,
                               .ignore = filter.ignore.bits(),
                               .tiles = filter.tiles,
                               .one_way = filter.one_way,
                               .world_edge = false,
                               .actors = &store.actors(),
                               .sensors = filter.sensors ? &store.sensors() : nullptr});
}

CastHit hit_on(const Lattice& lattice, const Obstacle& obstacle, double fraction, Vec2 normal,
               Vec2 point) {
    return {static_cast<float>(fraction), normal, point, BodyId::from_bits(obstacle.body),
            obstacle.body == 0 ? lattice.map_cell({obstacle.column, obstacle.row}) : Cell{}};
}

/// Less its rounding on every side, so that what it only touches is left out.
Rect interior_of(const BodyStore& store, Box box) {
    const Rect rect = store.lattice().to_area(box);
    const Point rounding = store.rounding_of(box);
    return rect.grown(-std::min(rounding.x, (rect.width() - 1) / 2),
                      -std::min(rounding.y, (rect.height() - 1) / 2));
}

} // namespace

std::optional<CastHit> cast_ray(const BodyStore& store, Vec2 from, Vec2 motion,
                                const Filter& filter) {
    const Lattice& lattice = store.lattice();
    const Rect spot = Rect::at(lattice.to_point("the ray's start", from), {0, 0});
    check_finite("the motion", motion);
    const Surroundings around = seen_through(store, filter);
    const Point start = put_on_surfaces(around, spot, store.rounding_of({from, {}})).corner();
    if (const std::optional<Obstacle> holder = obstacle_around(around, start)) {
        return hit_on(lattice, *holder, 0, {}, from);
    }
    const RoundedMotion rounded = lattice.to_motion(motion);
    const std::optional<SweepHit> hit = first_ray_hit(around, start, rounded.offset);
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

std::optional<CastHit> cast_box(const BodyStore& store, Box box, Vec2 motion,
                                const Filter& filter) {
    const Lattice& lattice = store.lattice();
    const Surroundings around = seen_through(store, filter);
    const Rect unseated = store.actor_rect(box);
    check_finite("the motion", motion);
    const Rect start = put_on_surfaces(around, unseated, store.rounding_of(box));
    std::optional<Obstacle> holder;
    around.visit(start, [&](const Obstacle& obstacle) {
        if (obstacle.holds(start) && (!holder || obstacle.precedes(*holder))) {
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
    const std::optional<SweepHit> hit = first_hit(around, start, rounded.offset);
    if (!hit) {
        return std::nullopt;
    }
    const Rect end = start.moved_far(rounded.offset.scaled(hit->fraction));
    return hit_on(lattice, hit->obstacle, hit->fraction * rounded.share,
                  normal_of(lattice, hit->obstacle, hit->face).to_vec2(),
                  contact_point(lattice, hit->obstacle, hit->face, end));
}

bool is_free(const BodyStore& store, Box box, const Filter& filter) {
    const Rect interior = interior_of(store, box);
    return seen_through(store, filter).visit(interior, [&](const Obstacle& obstacle) {
        return !obstacle.overlaps(interior);
    });
}

void for_each_body(const BodyStore& store, Box area, Callback<BodyId> visit, const Filter& filter) {
    // The usual handful needs no allocation.
    std::array<std::uint64_t, 64> few{};
    std::vector<std::uint64_t> many;
    std::size_t count = 0;
    seen_through(store, filter).visit_bodies(interior_of(store, area), [&](const Obstacle& body) {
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
