#include "items/step/shot.hpp"

#include "collision/earliest_hits.hpp"

#include <algorithm>

namespace scree::detail {

bool Shot::has_pierced(std::uint64_t body) const {
    return (pierced_before() > 0 && store_->pierced().contains(slot_of(id_), body)) ||
           std::ranges::any_of(std::span(*hits_).subspan(first_hit_), [&](const LoggedHit& logged) {
               return logged.hit.body.bits() == body && logged.hit.item == id_;
           });
}

void Shot::log(const SweepHit& hit, const Rect& box, Vec2 velocity, LoggedHit::Effect effect) {
    const Lattice& lattice = store_->lattice();
    const Obstacle& obstacle = hit.obstacle;
    hits_->push_back(
        {{id_, ItemKindId::from_bits(record_->kind), record_->user_data,
          lattice.to_world(kind_->center_of(box.corner())), velocity,
          hit.fraction == starts_inside ? Vec2{} : normal_of(lattice, obstacle, hit.face).to_vec2(),
          BodyId::from_bits(obstacle.body),
          obstacle.body == 0 ? lattice.map_cell({obstacle.column, obstacle.row}) : Cell{}},
         effect});
}

SCREE_NOINLINE std::optional<Rect> Shot::follow(const ShotLeg& leg, double until) {
    static_assert(EarliestHits::capacity > Kind::most_pierced);
    if (kind_->def.hits == 0) {
        return std::nullopt;
    }
    const EarliestHits met(
        store_->lattice(), leg.box, leg.motion.offset, until,
        static_cast<std::size_t>(kind_->def.pierce) + 1 - pierced_before() - pierced_,
        [&](const Rect& area, auto meet) { targets_->visit(area, VisitorRef::to(meet)); },
        [&](const SweepHit& hit) {
            return hit.fraction < until && !has_pierced(hit.obstacle.body);
        });
    for (const SweepHit& hit : met.list()) {
        const double fraction = std::max(hit.fraction, 0.0);
        const Rect box = leg.box.moved(motion_until(leg.motion.offset, fraction));
        const bool ends = met.is_full() && &hit == &met.last();
        log(hit, box, leg.velocity_at(fraction),
            ends ? LoggedHit::Effect::ends : LoggedHit::Effect::pierces);
        if (ends) {
            return box;
        }
        ++pierced_;
    }
    return std::nullopt;
}

bool Shot::ends_inside(const Obstacle& holder, const Rect& box, Vec2 velocity) {
    return kind_->def.on_terrain == Impact::end &&
           (follow({box, {{}, 1}, velocity, velocity}, 0) ||
            strike({starts_inside, holder, Face::top, false, false}, box, velocity));
}

SCREE_NOINLINE bool Shot::strike(const SweepHit& hit, const Rect& box, Vec2 velocity) {
    const bool ends = kind_->def.on_terrain == Impact::end;
    log(hit, box, velocity, ends ? LoggedHit::Effect::ends : LoggedHit::Effect::none);
    return ends;
}

} // namespace scree::detail
