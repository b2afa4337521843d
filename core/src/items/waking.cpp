#include "items/waking.hpp"

#include "collision/overlap.hpp"
#include "collision/support.hpp"
#include "items/resting.hpp"

namespace scree::detail {

Disturbance find_disturbed(ItemStore& store, const CollisionWorld& world,
                           const TerrainChange& change, SlotList& found) {
    // Where a moving platform stood at the last step, and its id if its riders are known as a
    // group.
    Obstacle start{};
    std::uint64_t group = 0;
    const bool moves = !change.move.motion.is_zero();
    if (moves) {
        const std::uint32_t first = world.platform_moves().first_of(change.move.start.body);
        start = (first != no_index ? world.platform_moves().list()[first] : change.move).start;
        group = store.sleeping().riders().has_group(start.body, start.rect) ? start.body : 0;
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
                box.overlaps(near) && !(moves && rides_on(start, kind, box))) {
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
    const PlatformMove& move = disturbance.change.move;
    for (const std::uint32_t slot : disturbance.sleepers) {
        // One that lies near both areas is listed twice.
        if (store.table()[slot].phase != ItemPhase::asleep) {
            continue;
        }
        const Kind& kind = store.kind_of(slot);
        const Rect box = kind.box_at(store.view(slot).center);
        if ((!move.motion.is_zero() &&
             !push_by(move.start, move.motion, box, down_of(kind.down.x, kind.down.y)).is_zero()) ||
            is_inside(view, box) || !rests(view, kind, box)) {
            store.drop(slot);
        }
    }
}

void find_unsettled(ItemStore& store, const CollisionWorld& world, Vec2 gravity, SlotList& found) {
    const CollisionView view(world);
    const PlatformMoves& moves = world.platform_moves();
    found.clear();
    store.sleeping().for_each_near(everywhere, [&](const Sleeper& sleeper) {
        Kind kind = store.kinds()[sleeper.kind];
        const Normal old_down = kind.down;
        kind.set_gravity(gravity);
        // One that a platform has yet to carry is not where it lies.
        const Rect box = kind.box_at(sleeper.center);
        if ((kind.down.x != old_down.x || kind.down.y != old_down.y) &&
            (moves.next_near(box) != no_index || !rests(view, kind, box))) {
            found.add(sleeper.slot, sleeper.kind);
        }
    });
    store.reserve_drops(found.slots.size(), found.kinds);
}

} // namespace scree::detail
