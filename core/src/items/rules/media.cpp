#include "items/rules/media.hpp"

#include "collision/support.hpp"
#include "collision/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::detail {
namespace {

Point next_to(Point point, Direction way) {
    return Rect::at(point, {0, 0}).moved(towards(way, 1)).corner();
}

/// How far along that way a cell or a subpixel is.
std::int32_t progress(Point point, Direction way) {
    return Rect::at(point, {1, 1}).front(way);
}

double part_along(double x, double y, Direction way) {
    const Offset unit = towards(way, 1);
    return x * static_cast<double>(unit.x) + y * static_cast<double>(unit.y);
}

} // namespace

Point Media::cell_of(Point center) const {
    const Lattice& lattice = tiles_->lattice();
    return lattice.cell_at({std::clamp(center.x, lattice.world.x0, lattice.world.x1),
                            std::clamp(center.y, lattice.world.y0, lattice.world.y1)});
}

double Media::pull_in(MaterialIndex medium, Direction way) const {
    const Normal pull =
        kind_->pull_in(medium != no_material ? tiles_->materials()[medium] : MaterialDef{});
    return part_along(pull.x, pull.y, way);
}

std::optional<Direction> Media::rise_in(MaterialIndex medium) const {
    if (medium == no_material || tiles_->materials()[medium].density <= kind_->def.density) {
        return std::nullopt;
    }
    const std::optional<Direction> down = down_of(kind_->down.x, kind_->down.y);
    return down && pull_in(medium, *down) < 0 ? std::optional(opposite(*down)) : std::nullopt;
}

bool Media::may_oppose() const {
    const Materials& materials = tiles_->materials();
    return (materials.current_layers() & kind_->def.layers) != 0 ||
           ((materials.medium_layers() & kind_->def.layers) != 0 &&
            materials.densest() > kind_->def.density && kind_->down.x != 0 && kind_->down.y != 0);
}

Immersion Media::immersion_at(Point center, Vec2 velocity) const {
    const MaterialIndex medium = at(center);
    const std::optional<Direction> up = rise_in(medium);
    if (!up) {
        return {medium};
    }
    const MaterialIndex beyond = at(next_to(center, *up));
    if (beyond == medium || pull_in(beyond, *up) >= 0) {
        return {medium};
    }
    const double speed = part_along(to_double(velocity.x), to_double(velocity.y), *up);
    return speed > 0 ? Immersion{beyond} : Immersion{medium, speed == 0};
}

void Media::catch_at_surface(const CollisionView& view, Point start, double seconds, Rect& box,
                             Vec2& velocity) const {
    const Point center = kind_->center_of(box.corner());
    const std::optional<Direction> up = rise_in(at(start));
    if (!up || rise_in(at(center))) {
        return;
    }
    // The surface is the first cell back down in which it floats. There is none if it left
    // sideways.
    const std::int32_t start_level = progress(cell_of(start), *up);
    Point above = cell_of(center);
    Point cell = next_to(above, opposite(*up));
    for (; !rise_in(in_cell(cell)); above = std::exchange(cell, next_to(cell, opposite(*up)))) {
        if (progress(cell, *up) <= start_level) {
            return;
        }
    }
    const double sinking = -pull_in(in_cell(above), *up);
    const std::int32_t surface = view.lattice().area_of(Rect::at(cell, {1, 1})).front(*up);
    const Offset back = towards(*up, surface - progress(center, *up));
    if (progress(cell, *up) < start_level || sinking <= 0 || first_hit(view, box, back)) {
        return;
    }
    box = box.moved(back);
    // Each crossing is up to a substep late, which can add twice a substep's pull to the speed.
    // Halving only wins over that, and so ends the bobbing, above this limit.
    const double slowest = std::max(2.5 * (sinking + pull_in(in_cell(cell), *up)) * seconds,
                                    std::sqrt(2 * sinking * kind_->least_hop));
    float& speed = is_vertical(*up) ? velocity.y : velocity.x;
    const double rising = part_along(to_double(velocity.x), to_double(velocity.y), *up);
    speed = rising / 2 > slowest ? speed / 2 : 0;
}

} // namespace scree::detail
