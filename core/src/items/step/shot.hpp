#pragma once

#include "collision/sweep.hpp"
#include "items/step/hit_log.hpp"
#include "items/step/targets.hpp"

#include <optional>

namespace scree::detail {

/// A straight piece of an item's path.
struct ShotLeg {
    Rect box;
    RoundedMotion motion;
    Vec2 early; ///< The velocity at each end.
    Vec2 late;

    [[nodiscard]] Vec2 velocity_at(double fraction) const {
        return early + (late - early) * static_cast<float>(fraction * motion.share);
    }
};

/// Finds and logs what one item hits in one pass. It changes nothing but the list.
class Shot {
public:
    Shot(const ItemStore& store, const Kind& kind, const Targets& targets, ItemId id,
         HitLog::List& hits)
        : store_(&store), targets_(&targets), hits_(&hits), first_hit_(hits.size()), id_(id),
          record_(&store.table()[slot_of(id)]), kind_(&kind) {
        prefetch(record_);
    }

    /// Hits the targets that it meets before the fraction `until`. If one ends it, returns its box.
    [[nodiscard]] std::optional<Rect> follow(const ShotLeg& leg, double until);

    /// For an impact on the terrain that its kind reports. Returns whether it ends there.
    [[nodiscard]] bool strike(const SweepHit& hit, const Rect& box, Vec2 velocity);

    /// For one that is inside `holder`. Returns whether terrain ends it, for then it must not be
    /// moved out, perhaps to the far side.
    [[nodiscard]] bool ends_inside(const Obstacle& holder, const Rect& box, Vec2 velocity);

private:
    /// In earlier passes.
    [[nodiscard]] std::size_t pierced_before() const {
        return kind_->def.pierce > 0 && record_->has_pierced ? store_->pierced().count(slot_of(id_))
                                                             : 0;
    }
    [[nodiscard]] bool has_pierced(std::uint64_t body) const;
    void log(const SweepHit& hit, const Rect& box, Vec2 velocity, LoggedHit::Effect effect);

    const ItemStore* store_;
    const Targets* targets_;
    HitLog::List* hits_;
    std::size_t first_hit_;   ///< In the list, where other items' may follow.
    std::size_t pierced_ = 0; ///< In this pass.
    ItemId id_;
    const ItemRecord* record_;
    const Kind* kind_;
};

} // namespace scree::detail
