#include "items/rules/resting.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"
#include "collision/sweep.hpp"
#include "items/rules/hazards.hpp"
#include "items/rules/media.hpp"
#include "items/rules/surfaces.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace scree::detail {
namespace {

bool touches_only_foot(const Obstacle& obstacle, Face face, const Rect& box) {
    return face == Face::slope && !obstacle.rect.shares_columns(box);
}

/// A box that only touches the very foot of a slope is free to drop past that, unless gravity
/// presses it in, or something else is under it.
bool falls_past(const CollisionView& view, const Kind& kind, const Obstacle& obstacle, Face face,
                const Rect& box) {
    const Direction side = side_met_by(obstacle, face);
    return touches_only_foot(obstacle, face, box) &&
           (obstacle.thickens_rightwards() ? kind.down.x <= 0 : kind.down.x >= 0) &&
           !is_on_floor(view, box, side);
}

float friction_on(const CollisionView& view, const Kind& kind, const Obstacle& obstacle) {
    const MaterialIndex surface = surface_of(view, obstacle);
    return surface == no_material
               ? kind.def.friction
               : view.world().tiles().materials()[surface].friction.value_or(kind.def.friction);
}

/// How squarely a surface faces a pull, and to which side of it it leans.
double support_of(Normal normal, Normal down) {
    return -(normal.x * down.x + normal.y * down.y);
}
double lean_of(Normal normal, Normal down) {
    return normal.x * down.y - normal.y * down.x;
}

/// The sectors cut each side of a square into eight, so that the diagonals are among their edges.
constexpr int sectors_a_side = 8;
constexpr Normal quarter_turned(Normal direction) {
    return {direction.y, -direction.x};
}

/// The sectors at both of whose edges `holds` is true. It must then be true between them.
template <std::predicate<Normal> Holds> Sectors sectors_where(Holds holds) {
    Sectors edges = 0;
    for (int step = 0; step < sectors_a_side; ++step) {
        const double x = 2.0 * step / sectors_a_side - 1;
        const double length = std::sqrt(x * x + 1);
        Normal edge{x / length, 1 / length};
        for (int side = 0; side < 4; ++side, edge = quarter_turned(edge)) {
            edges |= holds(edge) ? Sectors{1} << (side * sectors_a_side + step) : 0;
        }
    }
    return edges & std::rotr(edges, 1);
}

} // namespace

std::optional<Face> supporting_face(const Obstacle& obstacle, const Rect& box, Normal down) {
    const std::optional<Face> touched = touched_face(obstacle, box);
    if (!obstacle.is_slope()) {
        return touched;
    }
    const std::int32_t x = obstacle.leading_x(box);
    const std::int64_t clearance = obstacle.clearance(box);
    const std::int64_t rounding = 2 * std::int64_t{obstacle.rect.width() + obstacle.rect.height()};
    const std::int32_t from_foot =
        obstacle.thickens_rightwards() ? x - obstacle.rect.x0 : obstacle.rect.x1 - x;
    // At the peak, the line counts only for an item that gravity pulls down it.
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

SCREE_NOINLINE Hold hold_at(const CollisionView& view, const Kind& kind, const Rect& box) {
    if (kind.is_weightless()) {
        return Hold::firm;
    }
    // Of the touching normals, those that lean least from straight up on each side.
    std::optional<Normal> leans_left;
    std::optional<Normal> leans_right;
    const auto support = [&](Normal normal) { return support_of(normal, kind.down); };
    bool is_at_foot = false; // Of the first surface that holds it, where the visit stops.
    const bool unheld =
        view.visit(box.grown(support_reach, support_reach), [&](const Obstacle& obstacle) {
            const std::optional<Face> face = supporting_face(obstacle, box, kind.down);
            if (!face || falls_past(view, kind, obstacle, *face, box)) {
                return true;
            }
            const Normal normal = normal_of(view.lattice(), obstacle, *face);
            std::optional<Normal>& side = lean_of(normal, kind.down) < 0 ? leans_left : leans_right;
            if (!side || support(normal) > support(*side)) {
                side = normal;
            }
            is_at_foot = touches_only_foot(obstacle, *face, box);
            return !kind.rests_on(normal, friction_on(view, kind, obstacle));
        });
    if (!unheld) {
        return is_at_foot ? Hold::doubtful : Hold::firm;
    }
    // Two surfaces hold it between them if they span less than half a turn.
    return leans_left && leans_right && support(*leans_left) + support(*leans_right) > 1e-9
               ? Hold::doubtful
               : Hold::none;
}

Kind kind_at_rest(const CollisionWorld& world, const Kind& kind, const Rect& box) {
    const Media media(world.tiles(), kind);
    return (world.tiles().materials().medium_layers() & kind.def.layers) != 0
               ? media.kind_in(media.immersion_at(kind.center_of(box.corner()), {}))
               : kind;
}

bool may_sleep(const CollisionWorld& world, const Kind& kind, const Rect& box) {
    const CollisionView view(world, kind.filter());
    return !is_inside(view, box) && hold_at(view, kind, box) != Hold::none &&
           (world.tiles().effects_on(kind.def.layers) == nullptr ||
            (!first_hazard(world, kind.def.layers, box) && !is_on_running_belt(view, kind, box)));
}

Sectors sector_of(Normal direction) {
    int side = 0;
    // A diagonal counts as vertical, as it does for a support.
    for (;
         side % 2 == 0 ? direction.y < std::abs(direction.x) : direction.y <= std::abs(direction.x);
         ++side) {
        direction = {-direction.y, direction.x};
    }
    const auto step = static_cast<int>((direction.x / direction.y + 1) * sectors_a_side / 2);
    return Sectors{1} << (side * sectors_a_side + std::min(step, sectors_a_side - 1));
}

// It follows `hold_at`, but leaves out all that is close or depends on more than the normals.
SCREE_NOINLINE Sectors resting_sectors(const CollisionWorld& world, const Kind& kind,
                                       const Rect& box) {
    constexpr double margin = 1e-3;
    const CollisionView view(world, kind.filter());
    Kind pulled = kind;
    std::array<Normal, 8> normals{};
    std::size_t count = 0;
    Sectors sectors = 0;
    const auto add = [&](const Obstacle& obstacle, Normal normal) {
        const float friction = friction_on(view, kind, obstacle);
        sectors |= sectors_where([&](Normal down) {
            pulled.down = down;
            return support_of(normal, down) > margin && pulled.rests_on(normal, friction);
        });
        for (const Normal other : std::span(normals).first(count)) {
            sectors |= sectors_where([&](Normal down) {
                return lean_of(normal, down) * lean_of(other, down) <= 0 &&
                       support_of(normal, down) + support_of(other, down) > margin;
            });
        }
        if (count < normals.size()) {
            normals[count++] = normal;
        }
    };
    const bool has_no_belt =
        view.visit(box.grown(support_reach, support_reach), [&](const Obstacle& obstacle) {
            if (const std::optional<Face> face = supporting_face(obstacle, box, {0, 1});
                face && !touches_only_foot(obstacle, *face, box) &&
                face == supporting_face(obstacle, box, {-1, 0}) &&
                face == supporting_face(obstacle, box, {1, 0})) {
                add(obstacle, normal_of(view.lattice(), obstacle, *face));
            }
            const MaterialIndex surface = surface_of(view, obstacle);
            return surface == no_material || world.tiles().materials()[surface].surface_speed == 0;
        });
    return has_no_belt ? sectors : 0;
}

} // namespace scree::detail
