#include "items/waking.hpp"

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

Disturbance find_near_tag(ItemStore& store, const CollisionWorld& world, std::uint8_t tag,
                          SlotList& found) {
    const Lattice& lattice = world.lattice();
    const TileLayer& tiles = world.tiles();
    const auto note = [&](const Sleeper& sleeper) {
        const Rect near =
            store.kinds()[sleeper.kind].box_at(sleeper.center).grown(support_reach, support_reach);
        bool is_near = false;
        tiles.grid().for_each_run(
            lattice.map_cells_of(lattice.cells_of(near)),
            [&](CellRect, Tile tile) { is_near = is_near || tile.tag() == tag; });
        if (is_near) {
            found.add(sleeper.slot, sleeper.kind);
        }
    };
    found.clear();
    // What lies outside the map has tag 0 too.
    if (const Rect cells = tiles.cells_tagged(tag); !cells.is_empty()) {
        store.sleeping().for_each_near(
            tag == 0 ? everywhere : store.kinds().centers_near(lattice.area_of(cells.grown(1, 1))),
            note);
    }
    store.reserve_drops(found.slots.size(), found.kinds);
    return {{}, found.slots};
}

void wake_disturbed(ItemStore& store, const CollisionWorld& world, const Disturbance& disturbance) {
    const PlatformMove& move = disturbance.change.move;
    for (const std::uint32_t slot : disturbance.sleepers) {
        // One that lies near both areas is listed twice.
        if (store.table()[slot].phase != ItemPhase::asleep) {
            continue;
        }
        const Rect box = store.kind_of(slot).box_at(store.view(slot).center);
        const Kind kind = kind_at_rest(world, store.kind_of(slot), box);
        if ((!move.motion.is_zero() &&
             !push_by(move.start, move.motion, box, down_of(kind.down.x, kind.down.y)).is_zero()) ||
            !may_sleep(world, kind, box)) {
            store.drop(slot);
        }
    }
}

void find_unsettled(ItemStore& store, const CollisionWorld& world, Vec2 gravity, SlotList& found) {
    const PlatformMoves& moves = world.platform_moves();
    found.clear();
    store.sleeping().for_each_near(everywhere, [&](const Sleeper& sleeper) {
        Kind kind = store.kinds()[sleeper.kind];
        const Normal old_down = kind.down;
        kind.set_gravity(gravity);
        // One that a platform has yet to carry is not where it lies.
        const Rect box = kind.box_at(sleeper.center);
        const bool has_turned = kind.down.x != old_down.x || kind.down.y != old_down.y;
        // In a flow, a change of strength alone can turn its pull.
        if ((has_turned || world.tiles().has_effect_in(box, kind.def.layers)) &&
            (moves.next_near(box) != no_index ||
             !may_sleep(world, kind_at_rest(world, kind, box), box))) {
            found.add(sleeper.slot, sleeper.kind);
        }
    });
    store.reserve_drops(found.slots.size(), found.kinds);
}

} // namespace scree::detail
