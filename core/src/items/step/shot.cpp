#include "items/step/shot.hpp"

#include "items/store/pick_lanes.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace scree::detail {
namespace {

/// The face by which a box that is inside a body is nearest to leaving, if it is going further in.
std::optional<Face> face_pressed(const Encounter& encounter, const Rect& box) {
    const Obstacle body = Obstacle::of_body(encounter.rect, encounter.id, ObstacleShape::box);
    const Direction out = std::ranges::min(
        directions, {}, [&](Direction way) { return body.exit_distance(box, way); });
    return along(encounter.relative, out) < 0 ? std::optional(face_met_going(opposite(out)))
                                              : std::nullopt;
}

} // namespace

bool Shot::has_hit(std::uint64_t body) const {
    return std::ranges::any_of(std::span(*volley_->hits).subspan(first_hit_),
                               [&](const LoggedHit& logged) {
                                   return logged.hit.body.bits() == body && logged.hit.item == id_;
                               });
}

// Written in place, since copying a struct that was just filled in stalls the CPU.
SCREE_INLINE ItemHit& Shot::log(const Rect& box, Vec2 velocity, LoggedHit::Effect effect) {
    LoggedHit& logged = volley_->hits->emplace_back();
    logged.effect = effect;
    logged.hit.item = id_;
    logged.hit.kind = ItemKindId::from_bits(volley_->kind_index);
    logged.hit.user_data = user_data_;
    logged.hit.center = volley_->store->lattice().to_world(volley_->kind->center_of(box.corner()));
    logged.hit.velocity = velocity;
    return logged.hit;
}

SCREE_INLINE void Shot::log(const TargetHit& hit, const Rect& box, Vec2 velocity,
                            LoggedHit::Effect effect) {
    ItemHit& logged = log(box, velocity, effect);
    logged.normal = hit.fraction == starts_inside ? Vec2{} : flat_normal(hit.face).to_vec2();
    logged.body = BodyId::from_bits(hit.body);
}

SCREE_INLINE StepPart Shot::time_of(const ShotLeg& leg) const {
    const double from = part_.from + (part_.to - part_.from) * (1 - to_double(leg.share_left));
    return {from, leg.motion.share == 1 ? part_.to : from + (part_.to - from) * leg.motion.share};
}

SCREE_INLINE std::size_t Shot::pierced_before() const {
    return volley_->kind->def.pierce > 0 ? volley_->store->pierced().count(slot_of(id_)) : 0;
}

SCREE_INLINE bool Shot::hit_target(const ShotLeg& leg, const TargetHit& hit, bool ends) {
    const double fraction = std::max(hit.fraction, 0.0);
    const Rect box = leg.box.moved(motion_until(leg.motion.offset, fraction));
    log(hit, box, leg.velocity_at(fraction),
        ends ? LoggedHit::Effect::ends : LoggedHit::Effect::pierces);
    ++pierced_;
    end_ = box.corner();
    return ends;
}

SCREE_NOINLINE bool Shot::follow(const ShotLeg& leg, double until) {
    static_assert(EarliestHits<TargetHit>::capacity > Kind::most_pierced);
    if (volley_->targets->empty() || volley_->kind->def.bounces_off_bodies) {
        return false;
    }
    const ItemStore& store = *volley_->store;
    const std::size_t before = pierced_before();
    const StepPart time = time_of(leg);
    const EarliestHits<TargetHit> met(
        store.lattice(), leg.box, leg.motion.offset, until,
        static_cast<std::size_t>(volley_->kind->def.pierce) + 1 - before - pierced_,
        [&](const Rect& area, auto offer) {
            auto meet = [&](const Target& target) {
                offer(Encounter(target, leg.motion.offset, time).hit_by(leg.box));
                return true;
            };
            volley_->targets->visit(area, PredicateRef<Target>::to(meet));
        },
        [&](const TargetHit& hit) {
            return hit.fraction < until && (pierced_ == 0 || !has_hit(hit.body)) &&
                   (before == 0 || store.may_hit(slot_of(id_), hit.body));
        });
    return std::ranges::any_of(met.list(), [&](const TargetHit& hit) {
        return hit_target(leg, hit, met.is_full() && &hit == &met.last());
    });
}

// The end of a longer path may have wrapped around.
SCREE_INLINE bool Shot::is_listed(const ShotLeg& leg) const {
    return near_ != nullptr && !contains(near_->unlisted, lane_) &&
           std::abs(leg.motion.offset.x) + std::abs(leg.motion.offset.y) < max_coordinate / 2;
}

bool Shot::fly(const ShotLeg& leg, double until) {
    if (!is_listed(leg)) {
        near_ = nullptr;
        return follow(leg, until);
    }
    const NearTargets& near = *std::exchange(near_, nullptr);
    if (!contains(near.listed, lane_)) {
        return false;
    }
    const std::size_t before = pierced_before();
    const auto pierce = static_cast<std::size_t>(volley_->kind->def.pierce);
    for (std::uint16_t at = near.first[lane_];
         at != NearTargets::capacity && near.list[at].fraction < until; at = near.next[at]) {
        if (const TargetHit& hit = near.list[at];
            (before == 0 || volley_->store->may_hit(slot_of(id_), hit.body)) &&
            hit_target(leg, hit, before + pierced_ == pierce)) {
            return true;
        }
    }
    return false;
}

bool Shot::ride(const ShotLeg& leg, double until) {
    near_ = nullptr;
    const bool ends = follow(leg, until);
    if (!volley_->kind->def.bounces_off_bodies) {
        part_.from = part_.to;
    }
    return ends;
}

SCREE_NOINLINE std::optional<Bounce> Shot::find_bounce(const ShotLeg& leg, double until) const {
    if (is_listed(leg)) { // Of such a kind, one with any near is unlisted.
        return std::nullopt;
    }
    const StepPart time = time_of(leg);
    std::optional<Bounce> first;
    auto meet = [&](const Target& target) {
        const Encounter encounter(target, leg.motion.offset, time);
        TargetHit hit = encounter.hit_by(leg.box);
        if (hit.fraction == starts_inside) {
            const std::optional<Face> face = face_pressed(encounter, leg.box);
            hit.fraction = face && !has_hit(target.id) ? 0 : 1;
            hit.face = face.value_or(hit.face);
        }
        if (hit.fraction < until && (!first || hit.precedes(first->hit))) {
            first = {hit, target.motion};
        }
        return true;
    };
    for_each_segment(volley_->store->lattice(), leg.box, leg.motion.offset,
                     [&](const Rect& area, double reached) {
                         volley_->targets->visit(area, PredicateRef<Target>::to(meet));
                         return reached <= (first ? first->hit.fraction : until);
                     });
    return first;
}

void Shot::log_bounce(const TargetHit& hit, const Rect& box, Vec2 velocity) {
    log(hit, box, velocity, LoggedHit::Effect::none);
}

bool Shot::ends_inside(const Obstacle& holder, const Rect& box, Vec2 velocity) {
    return volley_->kind->def.on_terrain == Impact::end &&
           (follow({box, {{}, 1}, velocity, velocity}, 0) ||
            strike(holder, std::nullopt, box, velocity));
}

bool Shot::strike(const Obstacle& met, std::optional<Face> face, const Rect& box, Vec2 velocity) {
    const Lattice& lattice = volley_->store->lattice();
    ItemHit& logged = log(box, velocity,
                          volley_->kind->def.on_terrain == Impact::end ? LoggedHit::Effect::ends
                                                                       : LoggedHit::Effect::none);
    logged.normal = face ? normal_of(lattice, met, *face).to_vec2() : Vec2{};
    logged.body = BodyId::from_bits(met.body);
    logged.cell = met.body == 0 ? lattice.map_cell({met.column, met.row}) : Cell{};
    return volley_->kind->stops_at_impact();
}

} // namespace scree::detail
