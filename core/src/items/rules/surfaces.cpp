#include "items/rules/surfaces.hpp"

#include "collision/overlap.hpp"

#include <cstdlib>
#include <numeric>

namespace scree::detail {
namespace {

/// As touched_face, but a slope's peak is flat, as it is to what falls on it, and its line may be
/// off by its rounding.
std::optional<Face> supporting_face(const Obstacle& obstacle, const Rect& box, Direction side) {
    const std::optional<Face> touched = touched_face(obstacle, box);
    if (!obstacle.is_slope()) {
        return touched;
    }
    const std::int32_t x = obstacle.leading_x(box);
    const std::int64_t clearance = obstacle.clearance(box);
    const std::int64_t rounding = 2 * std::int64_t{obstacle.rect.width() + obstacle.rect.height()};
    const std::int32_t from_foot =
        obstacle.thickens_rightwards() ? x - obstacle.rect.x0 : obstacle.rect.x1 - x;
    const Normal down = flat_normal(face_met_going(opposite(side)));
    // At the peak, the line counts only for an item that is pressed down it.
    const double uphill = obstacle.thickens_rightwards() ? down.x : -down.x;
    const bool is_at_peak =
        uphill > 0 ? box.gap_to(obstacle.rect, side_met_by(obstacle, Face::slope)) >= 0 ||
                         from_foot >= obstacle.rect.width()
                   : from_foot >= obstacle.rect.width() + (uphill < 0 ? 1 : 0);
    if (!is_at_peak && from_foot >= 0 && clearance >= 0 && clearance <= rounding) {
        return Face::slope;
    }
    const Face peak = obstacle.shape == ObstacleShape::floor_slope ? Face::top : Face::bottom;
    return touched == Face::slope ? peak : touched;
}

/// What is under most of that side of `box`, if any material that acts on the view's layers is
/// near.
std::optional<Support::Surface> surface_beside(const CollisionView& view, const Rect& box,
                                               Direction side) {
    const Lattice& lattice = view.lattice();
    const Rect near = box.grown(support_reach, support_reach);
    const OccupancyBitmap* const effects = view.world().tiles().effects_on(view.own_layers());
    if (effects == nullptr || !near.overlaps(lattice.map) ||
        !effects->any_set(lattice.cells_of(near.clipped(lattice.map)))) {
        return std::nullopt;
    }
    // Full tiles have their faces on grid lines.
    if (const TileLayer& tiles = view.world().tiles();
        box.front(side) % (is_vertical(side) ? lattice.y : lattice.x).tile() != 0 &&
        !(tiles.has_shaped_tiles() &&
          tiles.shaped().any_set(lattice.cells_of(near.clipped(lattice.map))))) {
        return std::nullopt;
    }

    Support support;
    view.visit(near, [&](const Obstacle& obstacle) {
        if (const std::optional<Face> face = supporting_face(obstacle, box, side);
            face && side_met_by(obstacle, *face) == side) {
            support.add(obstacle, *face, box, side);
        }
        return true;
    });
    return support.surface() != nullptr ? std::optional(*support.surface()) : std::nullopt;
}

float speed_of(const CollisionView& view, MaterialIndex surface) {
    return surface != no_material ? view.world().tiles().materials()[surface].surface_speed : 0;
}

} // namespace

MaterialIndex surface_of(const CollisionView& view, const Obstacle& obstacle) {
    const TileLayer& tiles = view.world().tiles();
    if (obstacle.body != 0 || tiles.effects_on(view.own_layers()) == nullptr) {
        return no_material;
    }
    const Tile tile = tiles.tile_at({obstacle.column, obstacle.row}); // Empty for the world's edge.
    return tile.is_empty() ? no_material : tiles.materials().surface_of(tile, view.own_layers());
}

MaterialIndex surface_met(const CollisionView& view, const Rect& box, const SweepHit& hit) {
    const std::optional<Support::Surface> widest =
        hit.face == Face::slope ? std::nullopt : surface_beside(view, box, hit.side());
    return surface_of(view, widest ? widest->obstacle : hit.obstacle);
}

float friction_of(const CollisionView& view, const Kind& kind, MaterialIndex surface) {
    return surface == no_material
               ? kind.def.friction
               : view.world().tiles().materials()[surface].friction.value_or(kind.def.friction);
}

std::int32_t belt_travel(const Lattice& lattice, float speed, double seconds) {
    const double subpixels = to_double(speed) * seconds * lattice.x.subpixels_per_unit();
    return saturate(Lattice::round_motion(subpixels, 0).offset.x);
}

std::optional<Belt> Belt::under(const CollisionView& view, const Kind& kind, const Rect& box) {
    const std::optional<Direction> down = down_of(kind.down.x, kind.down.y);
    const std::optional<Support::Surface> support =
        down && is_vertical(*down) ? surface_beside(view, box, *down) : std::nullopt;
    const MaterialIndex material = support ? surface_of(view, support->obstacle) : no_material;
    if (!support || speed_of(view, material) == 0) {
        return std::nullopt;
    }
    return Belt{*support, material, speed_of(view, material)};
}

Rect Belt::carry(const CollisionView& view, const Rect& box, std::int64_t dx) const {
    const auto is_sent_back = [&](const Rect& end) {
        const std::optional<Support::Surface> next =
            surface_beside(view, end, side_met_by(surface.obstacle, surface.face));
        return next &&
               speed_of(view, surface_of(view, next->obstacle)) * static_cast<float>(dx) < 0;
    };
    if (const Rect end = follow_floor(view, box, dx); !is_sent_back(end)) {
        return end;
    }
    // Two belts meet on the way. A bisection finds the last place that is still on this one.
    std::int64_t reached = 0;
    while (std::abs(dx - reached) > 1) {
        const std::int64_t middle = std::midpoint(reached, dx);
        (is_sent_back(follow_floor(view, box, middle)) ? dx : reached) = middle;
    }
    return follow_floor(view, box, reached);
}

Rect Belt::carry_for(const CollisionView& view, const Rect& box, double seconds) const {
    return carry(view, box, belt_travel(view.lattice(), speed, seconds));
}

Rect Belt::follow_floor(const CollisionView& view, Rect box, std::int64_t dx) const {
    constexpr int max_legs = 4;
    const Direction down = side_met_by(surface.obstacle, surface.face);
    Obstacle floor = surface.obstacle;
    bool is_sloped = surface.face == Face::slope;
    for (int legs = 0; legs < max_legs && dx != 0; ++legs) {
        const Offset motion = is_sloped ? floor.motion_along(box, dx) : Offset{dx, 0};
        const std::optional<SweepHit> hit = first_hit(view, box, motion);
        const Rect to = hit ? advance_to(view, box, motion, *hit) : box.moved(motion);
        // It lifts nothing onto a slope that is no belt.
        const bool goes_on =
            hit && hit->side() == down &&
            (hit->face != Face::slope || speed_of(view, surface_of(view, hit->obstacle)) != 0);
        dx = goes_on ? dx - box.offset_to(to).x : 0;
        box = to;
        if (hit) {
            floor = hit->obstacle;
            is_sloped = hit->face == Face::slope;
        }
    }
    return box;
}

} // namespace scree::detail
