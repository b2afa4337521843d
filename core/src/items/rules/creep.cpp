#include "items/rules/creep.hpp"

#include "base/hints.hpp"
#include "base/numbers.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

/// The motion in that direction whose longer part is `length`.
Offset motion_towards(const Lattice& lattice, Normal way, std::int64_t length) {
    const double x = way.x * lattice.x.subpixels_per_unit();
    const double y = way.y * lattice.y.subpixels_per_unit();
    const double longer = std::max(std::abs(x), std::abs(y));
    const double scale = longer > 0 ? static_cast<double>(length) / longer : 0;
    return {std::llrint(x * scale), std::llrint(y * scale)};
}

/// The sweep takes the very tip of a slope for a flat top. It is none where another slope goes on.
bool is_on_seam(const CollisionView& view, const SweepHit& hit, const Rect& box) {
    return hit.face != Face::slope && touched_face(hit.obstacle, box) == Face::slope &&
           touching(view, box, hit.side()).at_foot != 0;
}

} // namespace

Kind Creep::kind_at(const Rect& box) const {
    return (view_.world().tiles().materials().medium_layers() & kind_->def.layers) != 0
               ? media_.kind_in(media_.immersion_at(kind_->center_of(box.corner()), {}))
               : *kind_;
}

bool Creep::is_held(const Kind& kind, const Rect& box) const {
    return kind.is_weightless() ||
           any_contact(view_, kind, box, [&](Normal normal, float friction) {
               return kind.rests_on(normal, friction);
           });
}

SCREE_NOINLINE Rect Creep::move(const Rect& box, std::int64_t length, double seconds) const {
    const Kind kind = kind_at(box);
    if (const std::optional<Rect> carried = ride_belt(kind, box, length)) {
        return *carried;
    }
    const Rect end = slide(kind, box, length);
    return end == box ? leave_current(box, length, seconds) : drift(kind, box, end, length);
}

// Between two surfaces it is turned back and forth, and gets nowhere.
SCREE_NOINLINE Rect Creep::slide(const Kind& kind, Rect box, std::int64_t length) const {
    constexpr int most_legs = 4;
    if (is_held(kind, box)) {
        return box;
    }
    const Lattice& lattice = view_.lattice();
    Offset leg = motion_towards(lattice, kind.down, length);
    for (int legs = 0; legs < most_legs && length > 0; ++legs) {
        std::optional<SweepHit> hit = first_hit(view_, box, leg);
        if (!hit) {
            return box.moved(leg);
        }
        const Offset made = box.offset_to(advance_to(view_, box, leg, *hit));
        box = box.moved(made);
        length -= std::max(std::abs(made.x), std::abs(made.y));

        hit->face = is_on_seam(view_, *hit, box) ? Face::slope : hit->face;
        const Normal normal = normal_of(lattice, hit->obstacle, hit->face);
        if (kind.rests_on(normal, friction_of(view_, kind, surface_met(view_, box, *hit)))) {
            break;
        }
        // A leg's rounding can take it into a slope that its pull only runs along.
        const bool presses = kind.down.dot(normal) < (hit->face == Face::slope ? 0.05 : 0);
        leg =
            motion_towards(lattice, presses ? along_surface(kind.down, normal) : kind.down, length);
        leg = presses && hit->face == Face::slope ? hit->obstacle.motion_along(box, leg.x) : leg;
    }
    return box;
}

// An item that slides against a belt goes the way of whichever is faster in the end.
std::optional<Rect> Creep::ride_belt(const Kind& kind, const Rect& box, std::int64_t length) const {
    const std::optional<Belt> belt = Belt::under(view_, kind, box);
    if (!belt) {
        return std::nullopt;
    }
    const Normal normal = normal_of(view_.lattice(), belt->surface.obstacle, belt->surface.face);
    const float friction = friction_of(view_, kind, belt->material);
    const double speed = to_double(belt->speed);
    const double pull = kind.rests_on(normal, friction) ? 0 : along_surface(kind.pull(), normal).x;
    const double damping =
        to_double(kind.def.drag) +
        (friction < 1 && kind.is_supported_by(normal) ? friction_rate(friction) : 0);
    const bool slides_back = pull * speed < 0;
    if (slides_back && std::abs(speed) * damping < std::abs(pull)) {
        return std::nullopt;
    }
    const Rect end = belt->carry(view_, box, speed < 0 ? -length : length);
    return end.x0 != box.x0 ? std::optional(end) : slides_back ? std::optional(box) : std::nullopt;
}

// At a bend, the flow at an item's center presses it onto the inner corner. So one that is stuck is
// taken on by any current which flows towards its center's cell, until all of it is out of that.
Rect Creep::leave_current(const Rect& box, std::int64_t length, double seconds) const {
    const Materials& materials = view_.world().tiles().materials();
    if ((materials.current_layers() & kind_->def.layers) == 0) {
        return box;
    }
    const Lattice& lattice = view_.lattice();
    const Point own = media_.cell_of(kind_->center_of(box.corner()));
    const Rect cells = lattice.cells_of(box);
    for (std::int32_t at = 0; at < cells.width() * cells.height(); ++at) {
        const Point cell{cells.x0 + at % cells.width(), cells.y0 + at / cells.width()};
        const MaterialIndex medium = media_.in_cell(cell);
        if (medium == media_.in_cell(own) || !materials.is_current(medium)) {
            continue;
        }
        const Vec2 flow = materials[medium].flow;
        if (flow.dot({static_cast<float>(own.x - cell.x), static_cast<float>(own.y - cell.y)}) >
            0) {
            const std::int64_t far = std::min<std::int64_t>(
                lattice.x.reach_of(to_double(flow.length()) * seconds), lattice.x.tile());
            if (const Rect end = slide(media_.kind_in({medium}), box, std::max(length, far));
                end != box) {
                return end;
            }
        }
    }
    return box;
}

// Two media that pull an item towards each other hold it on their border as a surface would. It
// slides along that, unless their pulls cancel.
Rect Creep::drift(const Kind& before, const Rect& start, const Rect& end,
                  std::int64_t length) const {
    const Point from = media_.cell_of(kind_->center_of(start.corner()));
    const Point to = media_.cell_of(kind_->center_of(end.corner()));
    if ((from.x == to.x) == (from.y == to.y) || media_.in_cell(from) == media_.in_cell(to)) {
        return end;
    }
    const Normal way{static_cast<double>(std::clamp(to.x - from.x, -1, 1)),
                     static_cast<double>(std::clamp(to.y - from.y, -1, 1))};
    const Normal first = before.down;
    const Normal second = kind_at(end).down;
    const Normal aside{way.y, -way.x};
    const double share = second.dot(aside) * first.dot(way) - first.dot(aside) * second.dot(way);
    if (first.dot(way) <= 0 || second.dot(way) >= 0 || std::abs(share) <= 1e-6) {
        return end;
    }
    return move_until_hit(
        view_, end, motion_towards(view_.lattice(), {aside.x * share, aside.y * share}, length));
}

} // namespace scree::detail
