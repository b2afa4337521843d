#include "bodies/placement.hpp"

#include "base/checks.hpp"
#include "base/hints.hpp"
#include "collision/overlap.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

/// One axis of a box, in subpixels, before it is known to be within the world.
struct Span {
    std::int64_t start;
    std::int64_t size;
};

/// An edge in subpixels, on a grid line if it is within rounding of one.
std::int64_t edge_on(const Axis& axis, double coordinate, std::int32_t rounding) {
    const std::int64_t edge = axis.to_subpixels(coordinate);
    const std::int64_t line = std::llrint(static_cast<double>(edge) / axis.tile()) * axis.tile();
    return std::abs(edge - line) <= rounding ? line : edge;
}

Span span_on(const Axis& axis, float start, float size, BodyType type) {
    if (type == BodyType::actor) {
        return {axis.to_subpixels(to_double(start)), axis.size_of(size)};
    }
    const std::int32_t rounding = axis.rounding_at(start, size);
    const std::int64_t first = edge_on(axis, to_double(start), rounding);
    const std::int64_t end = edge_on(axis, to_double(start) + to_double(size), rounding);
    return {first, std::max<std::int64_t>(end - first, 1)};
}

Rect unlimited_rect(const Lattice& lattice, Box box, BodyType type) {
    const Span x = span_on(lattice.x, box.position.x, box.size.x, type);
    const Span y = span_on(lattice.y, box.position.y, box.size.y, type);
    return {saturate(x.start), saturate(y.start), saturate(x.start + x.size),
            saturate(y.start + y.size)};
}

} // namespace

Status check_placement(const Lattice& lattice, Box box, BodyType type) {
    SCREE_TRY(check_box(box));
    const Rect& world = lattice.world;
    const Point rounding = lattice.rounding_of(box);
    const Rect rect = unlimited_rect(lattice, box, type);
    if (!world.grown(rounding.x, rounding.y).contains(rect) || rect.width() > world.width() ||
        rect.height() > world.height()) {
        return Status::failure("the box at " + describe(box.position) + " of size " +
                               describe(box.size) +
                               " is not within 16000 tiles of the map's middle");
    }
    return {};
}

Rect to_rect(const Lattice& lattice, Box box, BodyType type) {
    return unlimited_rect(lattice, box, type).moved_into(lattice.world);
}

Rect snap_actor(const CollisionWorld& world, const Body& actor, Point rounding) {
    CollisionFilter filter = actor.filter();
    const CollisionView among_all(world, filter);
    filter.actors = false;
    const CollisionView terrain_alone(world, filter);
    // Other actors are left out where it is well inside one, as thousands may share a spot, and
    // where rounding leaves no room between one and the terrain.
    const Rect interior = actor.rect.grown(-rounding.x, -rounding.y);
    const bool crowded = !interior.is_empty() && is_inside(among_all, interior);
    Rect snapped = snap_to_surfaces(crowded ? terrain_alone : among_all, actor.rect, rounding);
    if (snapped != actor.rect && is_inside(terrain_alone, snapped)) {
        snapped = snap_to_surfaces(terrain_alone, actor.rect, rounding);
    }
    return snapped.moved_into(world.lattice().world);
}

Body place_body(const CollisionWorld& world, const BodyDef& def, const Body* old) {
    const Lattice& lattice = world.lattice();
    Body body;
    body.id = old != nullptr ? old->id : 0;
    body.size = def.box.size;
    body.layers = def.layers;
    body.collides_with = def.collides_with;
    body.type_bits = static_cast<std::uint8_t>(def.type);
    body.footing_bits = static_cast<std::uint8_t>(def.footing);
    body.swept = def.swept;
    body.rect = to_rect(lattice, def.box, def.type);
    if (old != nullptr) {
        const Box reported = box_of(lattice, *old);
        if (reported.position.x == def.box.position.x && reported.size.x == def.box.size.x) {
            body.rect.x0 = old->rect.x0;
            body.rect.x1 = old->rect.x1;
        }
        if (reported.position.y == def.box.position.y && reported.size.y == def.box.size.y) {
            body.rect.y0 = old->rect.y0;
            body.rect.y1 = old->rect.y1;
        }
    }
    if (def.type == BodyType::actor && (old == nullptr || body.rect != old->rect)) {
        body.rect = snap_actor(world, body, lattice.rounding_of(def.box));
    }
    return body;
}

bool has_exact_size(const Lattice& lattice, const Body& body) {
    return body.rect.width() * lattice.x.subpixel() == to_double(body.size.x) &&
           body.rect.height() * lattice.y.subpixel() == to_double(body.size.y);
}

// The lattice size is a little off, so the game's box keeps whichever edge is on a grid line.
SCREE_NOINLINE Vec2 inexact_position(const Lattice& lattice, const Body& body) {
    const auto position = [](const Axis& axis, std::int32_t start, std::int32_t end, double size) {
        const auto on_line = [&](std::int32_t edge) {
            return axis.cell_of(edge) * axis.tile() == edge;
        };
        return axis.to_world(
            on_line(end) && !on_line(start) ? end - size * axis.subpixels_per_unit() : start);
    };
    return {position(lattice.x, body.rect.x0, body.rect.x1, to_double(body.size.x)),
            position(lattice.y, body.rect.y0, body.rect.y1, to_double(body.size.y))};
}

} // namespace scree::detail
