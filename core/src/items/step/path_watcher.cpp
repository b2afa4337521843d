#include "items/step/path_watcher.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"
#include "items/rules/hazards.hpp"
#include "items/rules/resting.hpp"
#include "items/rules/sticking.hpp"
#include "items/rules/surfaces.hpp"
#include "items/rules/unbury.hpp"
#include "items/step/carry_awake.hpp"
#include "kernels/items/motion.hpp"
#include "kernels/lanes/scalar_lanes.hpp"

#include <algorithm>
#include <bit>

namespace scree::detail {
namespace {

template <std::invocable<std::size_t> Visit> void for_each_bit(unsigned bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(static_cast<std::size_t>(std::countr_zero(bits)));
    }
}

void set_column(std::span<float[widest_lanes]> fields, std::size_t lane,
                std::initializer_list<float> values) {
    for (std::size_t field = 0; field < fields.size(); ++field) {
        fields[field][lane] = values.begin()[field];
    }
}

} // namespace

SweepCallbacks PathWatcher::callbacks() {
    return {
        .context = this,
        .find_bodies =
            [](void* self, std::size_t item, const Area& area, NearBody* bodies, bool& watch) {
                return static_cast<PathWatcher*>(self)->find_bodies(item, std::bit_cast<Rect>(area),
                                                                    bodies, watch);
            },
        .surface_of =
            [](void* self, std::uint8_t tag) {
                PathWatcher& watcher = *static_cast<PathWatcher*>(self);
                return &watcher.surface(watcher.substep_->world->tiles().materials().surface_of(
                    Tile::solid().with_tag(tag), watcher.job_->kind.def.layers));
            },
        .begin =
            [](void* context, std::size_t first, unsigned lanes, unsigned buried, LegLanes& legs) {
                PathWatcher& self = *static_cast<PathWatcher*>(context);
                unsigned ended = 0;
                for_each_bit(lanes, [&](std::size_t lane) {
                    Rect box = Rect::at({legs.x[lane], legs.y[lane]}, self.job_->kind.size);
                    const Fate fate = self.begin(first + lane, box, (buried >> lane & 1U) != 0);
                    self.batch_.fates[first + lane] = fate;
                    legs.x[lane] = box.x0;
                    legs.y[lane] = box.y0;
                    ended |= (fate.outcome != Outcome::flies ? 1U : 0U) << lane;
                });
                return ended;
            },
        .follow =
            [](void* self, std::size_t first, unsigned lanes, unsigned unlisted, LegLanes& legs) {
                unsigned ended = 0;
                for_each_bit(lanes, [&](std::size_t lane) {
                    const bool ends = static_cast<PathWatcher*>(self)->follow(
                        first + lane, lane, (unlisted >> lane & 1U) == 0, legs);
                    ended |= (ends ? 1U : 0U) << lane;
                });
                return ended;
            }};
}

std::size_t PathWatcher::find_bodies(std::size_t item, const Rect& area, NearBody* bodies,
                                     bool& watch) {
    const CollisionWorld& world = *substep_->world;
    watch =
        substep_->magnets->may_reach(area, substep_->mask->marked_magnets(world.lattice(), area));

    std::array<Obstacle, most_near_bodies>& found = bodies_[item % widest_lanes];
    std::size_t count = 0;
    if (view_.may_see_bodies() && !view_.visit_bodies(area, [&](const Obstacle& body) {
            if (count == found.size()) {
                return false;
            }
            std::size_t at = count++;
            for (; at > 0 && body.precedes(found[at - 1]); --at) {
                found[at] = found[at - 1];
            }
            found[at] = body;
            return true;
        })) {
        return most_near_bodies + 1;
    }
    for (std::size_t at = 0; at < count; ++at) {
        bodies[at] = {std::bit_cast<Area>(found[at].rect),
                      found[at].shape == ObstacleShape::one_way};
    }
    return count;
}

Shot* PathWatcher::shot_of(std::size_t index) {
    std::optional<Shot>& shot = shots_[index % widest_lanes];
    return shot ? &*shot : nullptr;
}

Fate PathWatcher::begin(std::size_t index, Rect& box, bool may_be_buried) {
    const Kind& kind = job_->kind;
    FlyingItem item{&batch_.id(index), box, {batch_.starts->vx[index], batch_.starts->vy[index]}};
    if (kind.is_shot()) {
        shots_[index % widest_lanes]
            .emplace(*volley_, *item.id,
                     batch_.pages[index]->labels->user_data[batch_.lanes[index]])
            .expect(batch_.near, static_cast<std::uint32_t>(index));
    }
    Shot* const shot = shot_of(index);

    Fate fate{shot != nullptr ? ride_platforms(*substep_, kind, item, shot) : Outcome::flies,
              nullptr};
    batch_.starts->x[index] = item.box.x0;
    batch_.starts->y[index] = item.box.y0;
    if (fate.outcome == Outcome::flies && kind.sticks() && item.velocity == Vec2{} &&
        find_holder(view_, item.box) && rests(*substep_->world, *job_->own_kind, item.box)) {
        box = item.box;
        const Magnet* const magnet = puller_of(*substep_, kind, item);
        return {magnet != nullptr ? Outcome::chases : Outcome::sleeps, magnet};
    }
    if (fate.outcome == Outcome::flies && job_->flight.marks.materials != nullptr) {
        fate.outcome = ride_belt(item, shot);
    }
    // Loot chases through walls, and so from inside one too.
    const bool is_buried = may_be_buried || item.box != box;
    if (fate.outcome == Outcome::flies && is_buried && kind.is_projectile()) {
        fate.outcome = unbury(item, shot);
    }
    if (fate.outcome == Outcome::flies) {
        fate.magnet = puller_of(*substep_, kind, item);
        fate.outcome = fate.magnet != nullptr               ? Outcome::chases
                       : is_buried && !kind.is_projectile() ? unbury(item, shot)
                                                            : Outcome::flies;
    }
    if (shot != nullptr && item.box != box) {
        shot->expect(nullptr);
    }
    box = item.box;
    return fate;
}

// Without a belt, a hazard may still end it where it lies.
SCREE_NOINLINE Outcome PathWatcher::ride_belt(FlyingItem& item, Shot* shot) const {
    const std::optional<Belt> belt = Belt::under(view_, job_->kind, item.box);
    return carry_to(*substep_, job_->kind, item, shot,
                    belt ? belt->carry_for(view_, item.box, substep_->seconds) : item.box);
}

SCREE_NOINLINE Outcome PathWatcher::unbury(FlyingItem& item, Shot* shot) const {
    const std::optional<Obstacle> holder = obstacle_holding(view_, item.box);
    if (!holder) {
        return Outcome::flies;
    }
    if (shot != nullptr && shot->ends_inside(*holder, item.box, item.velocity)) {
        return Outcome::hit;
    }
    const std::optional<Rect> place =
        free_place_for(view_, item.box, item.velocity, job_->kind.down);
    item.box = place.value_or(item.box);
    return place ? Outcome::flies : Outcome::buried;
}

bool PathWatcher::follow(std::size_t index, std::size_t lane, bool is_listed, LegLanes& legs) {
    const Point size = job_->kind.size;
    Path path{{Rect::at({legs.x[lane], legs.y[lane]}, size),
               Lattice::round_motion(to_double(legs.dx[lane]), to_double(legs.dy[lane])),
               {legs.early_vx[lane], legs.early_vy[lane]},
               {legs.late_vx[lane], legs.late_vy[lane]},
               legs.share_left[lane]},
              Rect::at({legs.end_x[lane], legs.end_y[lane]}, size),
              to_double(legs.fraction[lane]),
              std::nullopt};
    const bool has_surfaces = job_->flight.marks.materials != nullptr;
    if (!is_listed) {
        sweep_alone(path, lane, legs);
    } else if (path.clear < 1 && (has_surfaces || job_->kind.def.on_terrain != Impact::ignore)) {
        path.hit = listed_hit(index, lane, legs);
    }

    const std::optional<Bounce> bounce =
        job_->kind.def.bounces_off_bodies && job_->flight.has_targets && substep_->seconds > 0
            ? shot_of(index)->find_bounce(path.leg, path.clear)
            : std::nullopt;
    if (bounce) {
        path.clear = bounce->hit.fraction;
        path.end = path.leg.box.moved(motion_until(path.leg.motion.offset, path.clear));
        path.hit.reset();
    }

    const Fate fate = batch_.fates[index] = fate_along(index, path);
    if (bounce && fate.outcome == Outcome::flies) {
        bounce_off(*bounce, path, *shot_of(index), lane, legs);
    }
    legs.end_x[lane] = path.end.x0;
    legs.end_y[lane] = path.end.y0;
    if (fate.outcome == Outcome::flies && path.hit && has_surfaces) {
        const SurfaceRules& rules = surface(surface_met(view_, path.end, *path.hit)).rules;
        set_column(legs.surface, lane,
                   {rules.bounce, rules.friction_at_end, rules.friction_mean, rules.grip,
                    rules.stop_speed});
    }
    return fate.outcome != Outcome::flies;
}

SCREE_NOINLINE void PathWatcher::sweep_alone(Path& path, std::size_t lane, LegLanes& legs) {
    ++unlisted_legs_;
    const Rect& box = path.leg.box;
    const RoundedMotion& motion = path.leg.motion;
    path.hit = first_hit(view_, box, motion.offset);
    path.end =
        path.hit ? advance_to(view_, box, motion.offset, *path.hit) : box.moved(motion.offset);
    if (!path.hit) {
        return;
    }
    const auto number = [](std::int32_t value) { return static_cast<float>(value); };
    const Obstacle& met = path.hit->obstacle;
    const Rect& end = path.end;
    const bool is_floor = met.shape == ObstacleShape::floor_slope;
    const std::int32_t side = !met.is_slope() ? 0 : is_floor ? 1 : -1;
    path.clear = path.hit->fraction;
    legs.fraction[lane] = std::min(static_cast<float>(path.clear * motion.share), 1 - 0x1p-24F);
    legs.face[lane] = static_cast<float>(path.hit->face);
    legs.hold[lane] = side == 0 && end.shared_width(met.rect, path.hit->side()) > 0 ? 1 : 0;
    set_column(legs.line, lane,
               {number(met.rect.x0 - met.leading_x(end)),
                number(met.left_y - (is_floor ? end.y1 : end.y0)),
                number(side * (met.right_y - met.left_y)), number(side)});
}

// A body is a wall with no friction, which also throws the shot clear if it is coming on.
SCREE_NOINLINE void PathWatcher::bounce_off(const Bounce& bounce, const Path& path, Shot& shot,
                                            std::size_t lane, LegLanes& legs) const {
    const Kind& kind = job_->kind;
    const Lattice& lattice = view_.lattice();
    const Normal normal = flat_normal(bounce.hit.face);
    const double approach =
        normal.dot({static_cast<double>(bounce.motion.x) * lattice.x.subpixel(),
                    static_cast<double>(bounce.motion.y) * lattice.y.subpixel()}) *
        (substep_->part.to - substep_->part.from) / substep_->seconds;
    if (approach > 0 || is_impact(path, normal)) {
        shot.log_bounce(bounce.hit, path.end, path.leg.velocity_at(path.clear));
    }
    if (approach > 0) {
        const double lost = std::max(-kind.pull().dot(normal), 0.0) * substep_->seconds;
        legs.least_rebound[lane] = static_cast<float>(std::min(
            approach * (1 + to_double(kind.def.bounce)) + lost + kind.rest_speed, top_speed));
    }
    legs.fraction[lane] =
        std::min(static_cast<float>(path.clear * path.leg.motion.share), 1 - 0x1p-24F);
    legs.face[lane] = static_cast<float>(bounce.hit.face);
    set_column(legs.line, lane, {0, 0, 0, 0});
    set_column(legs.surface, lane, {kind.def.bounce, 0, 0, 0, -1});
}

Obstacle PathWatcher::tile_at(Point cell) const {
    const CollisionWorld& world = *substep_->world;
    return world.tiles().has_shaped_tiles() && world.tiles().shaped().test(cell)
               ? world.shaped_obstacle_for(job_->kind.def.layers, cell)
               : world.full_tile_obstacle(cell);
}

SweepHit PathWatcher::listed_hit(std::size_t index, std::size_t lane, const LegLanes& legs) const {
    const Obstacle met =
        legs.body[lane] >= 0
            ? bodies_[index % widest_lanes][static_cast<std::size_t>(legs.body[lane])]
            : tile_at({legs.column[lane], legs.row[lane]});
    SweepHit hit{};
    hit.fraction = to_double(legs.fraction[lane]);
    hit.obstacle = met;
    hit.face = static_cast<Face>(legs.face[lane]);
    return hit;
}

// Where it ends, it sets the path's end.
Fate PathWatcher::fate_along(std::size_t index, Path& path) {
    const Kind& kind = job_->kind;
    const Rect& box = path.leg.box;
    const Offset motion = path.leg.motion.offset;
    const std::optional<double> hazard =
        first_hazard(*substep_->world, kind.def.layers, box, motion, path.clear);
    if (hazard) {
        path.end = box.moved(motion_until(motion, *hazard));
    }

    const Point center = kind.center_of(box.corner());
    const Offset way = box.offset_to(path.end);
    const MagnetHint hint =
        substep_->mask->magnets_in(view_.lattice(), Rect::at(center, {1, 1}).swept(way));
    const std::optional<Magnets::Pickup> pickup =
        hint.slot == MagnetHint::none
            ? std::nullopt
            : substep_->magnets->pickup_along(
                  center, way, kind.def.layers, hint, [&](const Magnet& magnet) {
                      return substep_->store->timers().allow(batch_.id(index), kind, magnet);
                  });

    Shot* const shot = shot_of(index);
    ShotLeg flown = path.leg;
    flown.motion.offset = pickup ? pickup->nearest : motion;
    if (shot != nullptr &&
        (pickup ? shot->follow(flown, 1) : shot->fly(flown, hazard.value_or(path.clear)))) {
        path.end = Rect::at(shot->end(), kind.size);
        return {Outcome::hit, nullptr};
    }
    if (pickup) {
        path.end = box.moved(pickup->nearest);
        return {Outcome::chases, pickup->magnet};
    }
    if (hazard) {
        return {Outcome::destroyed, nullptr};
    }
    const bool stops =
        is_reported(path) && shot->strike(path.hit->obstacle, path.hit->face, path.end,
                                          path.leg.velocity_at(path.clear));
    return {!stops ? Outcome::flies : kind.sticks() ? Outcome::sleeps : Outcome::hit, nullptr};
}

bool PathWatcher::is_impact(const Path& path, Normal normal) const {
    const ShotLeg& leg = path.leg;
    const Vec2 way = normal.to_vec2();
    return ItemMotion<ScalarLanes>(job_->flight.ballistics, job_->flight.rules, 0, 0)
        .is_impact({0, 0, {leg.early.x, leg.early.y}, {leg.late.x, leg.late.y}, false, false},
                   {way.x, way.y}, static_cast<float>(path.clear * leg.motion.share));
}

bool PathWatcher::is_reported(const Path& path) const {
    return path.hit && job_->kind.def.on_terrain != Impact::ignore &&
           path.hit->obstacle.rect.overlaps(view_.lattice().world) && // Not its edge.
           is_impact(path, normal_of(view_.lattice(), path.hit->obstacle, path.hit->face));
}

const TagSurface& PathWatcher::surface(MaterialIndex material) {
    if (!is_known_[material]) {
        const MaterialDef& def = material != no_material
                                     ? substep_->world->tiles().materials()[material]
                                     : MaterialDef{};
        const std::int32_t travel =
            belt_travel(view_.lattice(), def.surface_speed, substep_->seconds);
        surfaces_[material] = {job_->kind.surface_rules(substep_->seconds, def),
                               static_cast<float>(travel), def.surface_speed != 0};
        is_known_[material] = true;
    }
    return surfaces_[material];
}

} // namespace scree::detail
