#include "items/waking.hpp"

#include "collision/overlap.hpp"
#include "collision/platform_push.hpp"
#include "items/resting.hpp"

namespace scree::detail {

Disturbance find_disturbed(ItemStore& store, const TerrainChange& change,
                           std::vector<std::uint32_t>& slots) {
    slots.clear();
    for (const Rect& area : {change.vacated, change.entered}) {
        if (area.is_empty()) {
            continue;
        }
        const Rect near = area.grown(support_reach, support_reach);
        store.sleeping().for_each_near(
            store.kinds().centers_near(near), [&](const Sleeper& sleeper) {
                if (store.kinds()[sleeper.kind].box_at(sleeper.center).overlaps(near)) {
                    slots.push_back(sleeper.slot);
                }
            });
    }
    store.reserve_drops(slots.size());
    return {change, slots};
}

void wake_disturbed(ItemStore& store, const CollisionWorld& world, const Disturbance& disturbance) {
    const CollisionView view(world);
    const std::optional<PlatformMove>& move = disturbance.change.move;
    for (const std::uint32_t slot : disturbance.sleepers) {
        // One that lies near both areas is listed twice.
        if (store.table()[slot].phase != ItemPhase::asleep) {
            continue;
        }
        const Kind& kind = store.kind_of(slot);
        const Rect box = kind.box_at(store.view(slot).center);
        if ((move && !push_by(move->start, move->motion, box).is_zero()) || is_inside(view, box) ||
            !rests(view, kind, box)) {
            store.drop(slot);
        }
    }
}

} // namespace scree::detail
