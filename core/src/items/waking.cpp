#include "items/waking.hpp"

#include "collision/overlap.hpp"
#include "collision/platform_push.hpp"
#include "items/resting.hpp"

namespace scree::detail {

Disturbance find_disturbed(ItemStore& store, const CollisionWorld& world,
                           const TerrainChange& change, SlotList& found) {
    // Where a moving platform stood at the last step, and its id if its riders are known as a
    // group.
    Rect start{};
    std::uint64_t group = 0;
    if (change.move) {
        const std::uint64_t platform = change.move->start.body;
        const PlatformMove* const earlier = world.platform_moves().find(platform);
        start = (earlier != nullptr ? *earlier : *change.move).start.rect;
        group = store.sleeping().riders().has_group(platform, deck_of(start)) ? platform : 0;
    }

    found.clear();
    for (const Rect& area : {change.vacated, change.entered}) {
        if (area.is_empty()) {
            continue;
        }
        const Rect near = area.grown(support_reach, support_reach);
        const auto note = [&](const Sleeper& sleeper) {
            const Kind& kind = store.kinds()[sleeper.kind];
            if (const Rect box = kind.box_at(sleeper.center);
                box.overlaps(near) && !(change.move && rides_on(start, kind, box))) {
                found.add(sleeper.slot, sleeper.kind);
            }
        };
        store.sleeping().for_each_near(store.kinds().centers_near(near), note, group);
    }
    store.reserve_drops(found.slots.size(), found.kinds);
    return {change, found.slots};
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
