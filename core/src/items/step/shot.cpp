#include "items/step/shot.hpp"

#include <algorithm>

namespace scree::detail {

Targets::Targets(const CollisionWorld& world, Layers layers, std::size_t shots, ThreadPool* pool)
    : kernels_(&world.kernels()), layers_(layers) {
    const auto source_of = [&](BodyType type) {
        return (world.boxes(type).layers() & layers) != 0
                   ? Source{&world.boxes(type), world.grid_of(type, layers, shots, pool)}
                   : Source{};
    };
    sources_ = {source_of(BodyType::actor), source_of(BodyType::sensor)};
}

void Targets::find_near(Point size, const FlightLanes& from, const FlightLanes& to,
                        std::size_t count, LaneSet& near) const {
    for (const auto& [index, grid] : sources_) {
        if (grid != nullptr) {
            for (const GridLevel& level : grid->levels()) {
                kernels_->aim(level, size.x, size.y, from, to, count, near.bytes.data());
            }
        } else if (index != nullptr) {
            near.fill();
        }
    }
}

SCREE_NOINLINE SCREE_FLATTEN void Targets::visit(const Rect& area, VisitorRef visit) const {
    const auto visit_body = [&](const Rect& rect, std::uint64_t id) {
        return visit(Obstacle::of_body(rect, id, ObstacleShape::box));
    };
    for (const auto& [index, grid] : sources_) {
        if (grid != nullptr) {
            grid->visit(area, [&](const GridBox& box) { return visit_body(rect_of(box), box.id); });
        } else if (index != nullptr) {
            index->visit(area, layers_,
                         [&](const IndexedBox& box) { return visit_body(box.rect, box.id); });
        }
    }
}

bool Shot::has_pierced(std::uint64_t body) const {
    return (pierced_before() > 0 && store_->pierced().contains(slot_of(id_), body)) ||
           std::ranges::any_of(std::span(*hits_).subspan(first_hit_), [&](const LoggedHit& logged) {
               return logged.hit.body.bits() == body;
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

SCREE_NOINLINE bool Shot::strike(const SweepHit& hit, const Rect& box, Vec2 velocity) {
    const bool ends = kind_->def.on_terrain == Impact::end;
    log(hit, box, velocity, ends ? LoggedHit::Effect::ends : LoggedHit::Effect::none);
    return ends;
}

} // namespace scree::detail
