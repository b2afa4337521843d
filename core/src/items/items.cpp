#include "items/items.hpp"

#include "items/picking.hpp"
#include "sweep/overlap.hpp"
#include "terrain/checks.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace scree::detail {

void Items::check(const ItemDef& def) const {
    if (def.kind.bits() >= store.kinds.size()) {
        fail("the item's kind is " + std::to_string(def.kind.bits()) +
             ", which this world does not have");
    }
    store.lattice.check_point("the item's center", def.center);
    check_finite("the item's velocity", def.velocity);
}

Items::Placed Items::place(const ItemDef& def) const {
    const Lattice& lattice = store.lattice;
    const Kind& kind = store.kinds[def.kind.bits()];
    const Point rounding{lattice.x.rounding_at(def.center.x, 0),
                         lattice.y.rounding_at(def.center.y, 0)};
    // A center that was read from a resting item must rest again, on a one-way surface too.
    const Rect box =
        put_on_surfaces(surroundings(), kind.box_at(lattice.to_point(def.center)), rounding);
    return {kind.center_of(box.corner()),
            limited_velocity(wide(def.velocity.x), wide(def.velocity.y)),
            static_cast<std::uint16_t>(def.kind.bits())};
}

SCREE_FLATTEN void Items::add(std::span<const ItemDef> defs, std::span<ItemId> ids) {
    if (!ids.empty() && ids.size() != defs.size()) {
        fail("ids has room for " + std::to_string(ids.size()) + " items, but there are " +
             std::to_string(defs.size()));
    }
    if (defs.size() > ItemTable::max_items - store.table.size()) {
        fail("adding " + std::to_string(defs.size()) + " items would pass the limit of " +
             std::to_string(ItemTable::max_items));
    }
    std::size_t kind_changes = 0;
    for (std::size_t index = 0; index < defs.size(); ++index) {
        check(defs[index]);
        kind_changes += index == 0 || defs[index].kind != defs[index - 1].kind ? 1U : 0U;
    }
    store.reserve_slots(defs.size());
    store.flying.reserve(defs.size(), std::min(kind_changes, store.kinds.size()));

    for (std::size_t index = 0; index < defs.size(); ++index) {
        const Placed placed = place(defs[index]);
        const std::uint32_t slot = store.table.add();
        store.table[slot].kind = placed.kind;
        store.table.start_aging(slot, store.kinds[placed.kind], store.now);
        launch(slot, placed, defs[index].user_data);
        if (!ids.empty()) {
            ids[index] = store.table.id_of(slot);
        }
    }
}

void Items::launch(std::uint32_t slot, const Placed& placed, std::uint64_t user_data) {
    ItemRecord& record = store.table[slot];
    record.user_data = user_data;
    record.previous = placed.center;
    record.previous_frame = store.frame;
    store.put_flying(slot, placed.center, placed.velocity);
}

bool Items::set(ItemId id, const ItemDef& def) {
    check(def);
    const std::uint32_t slot = store.table.find(id);
    if (slot == nowhere) {
        return false;
    }
    store.flying.reserve(1, 1);
    Placed placed = place(def);
    ItemRecord& record = store.table[slot];
    // Passing back the reported center, to change only the velocity, must not move the item.
    if (const Point center = store.view(slot).center;
        placed.kind == record.kind && store.lattice.to_world(center) == def.center) {
        placed.center = center;
    }
    store.detach(slot);
    if (placed.kind != record.kind) {
        store.table.stop_aging(slot, store.kind_of(slot));
        record.kind = placed.kind;
        store.table.start_aging(slot, store.kind_of(slot), store.now);
    }
    launch(slot, placed, def.user_data);
    return true;
}

bool Items::remove(ItemId id) {
    const std::uint32_t slot = store.table.find(id);
    if (slot != nowhere) {
        store.detach(slot);
        store.erase(slot);
    }
    return slot != nowhere;
}

bool Items::release(ItemId id, float seconds) {
    check_range("the seconds to ignore the magnet", seconds, 0, forever);
    const std::uint32_t slot = store.table.find(id);
    if (slot == nowhere || store.table[slot].phase != ItemPhase::chasing) {
        return false;
    }
    store.flying.reserve(1, 1);
    store.shuns.add({slot, store.view(slot).magnet}, store.now + delay_ticks(seconds));
    store.table[slot].shuns = true;
    store.drop(slot);
    return true;
}

void Items::reserve_flight_for_found() {
    store.flying.reserve(found_.size(), std::min(found_.size(), store.kinds.size()));
}

SCREE_FLATTEN void Items::drop_found() {
    reserve_flight_for_found();
    for (std::size_t index = 0; index < found_.size(); ++index) {
        prefetch(&store.table[found_[std::min(index + 16, found_.size() - 1)]]);
        store.drop(found_[index]);
    }
}

void Items::blast(Vec2 center, float radius, float speed) {
    const Lattice& lattice = store.lattice;
    const Point origin = lattice.to_point("the blast's center", center);
    check_range("the blast's radius", radius, 0, forever);
    check_range("the blast's speed", speed, -largest_float, largest_float);
    const Rect area = lattice.around(origin, wide(radius));
    const auto is_reached = [&](Point item) {
        return lattice.squared_distance(item, origin) <= wide(radius) * wide(radius);
    };

    found_.clear();
    store.sleepers.for_each_near(area, [&](const Sleeper& sleeper) {
        if (is_reached(sleeper.center)) {
            found_.push_back(sleeper.slot);
        }
    });
    drop_found();

    for (const Kind& kind : store.kinds) {
        // One at the very center goes against its gravity, or up the screen if it has none.
        const Normal up = kind.is_weightless() ? Normal{0, -1} : Normal{-kind.down.x, -kind.down.y};
        for_each_flying(
            store, *kernels_, kind, area, [&](const FlightPage& page, std::uint8_t lane) {
                const Point item = kind.center_of({page.lanes.x[lane], page.lanes.y[lane]});
                if (is_reached(item)) {
                    const double distance = std::sqrt(lattice.squared_distance(item, origin));
                    const Normal away =
                        distance > 0 ? Normal{(item.x - origin.x) * lattice.x.unit() / distance,
                                              (item.y - origin.y) * lattice.y.unit() / distance}
                                     : up;
                    store.accelerate(page.slots[lane], away.x * wide(speed), away.y * wide(speed));
                }
            });
    }
}

MagnetId Items::add_magnet(const MagnetDef& def) {
    const Magnet& magnet = store.magnets.add(store.magnets.shape(def));
    watch_.magnet_changed(magnet);
    return MagnetId::from_bits(magnet.id);
}

void Items::drop_chasers(const Magnet& magnet, Layers except) {
    found_.clear();
    for_each_chasing(store, *kernels_, magnet, everywhere, [&](std::uint32_t slot, Point) {
        if ((store.kind_of(slot).def.layers & except) == 0) {
            found_.push_back(slot);
        }
    });
    drop_found();
}

bool Items::set_magnet(MagnetId id, const MagnetDef& def) {
    const Magnet shaped = store.magnets.shape(def);
    if (!store.magnets.registry.contains(id.bits())) {
        return false;
    }
    Magnet& magnet = store.magnets.registry[id.bits()];
    if (def != magnet.def) {
        store.magnets.reserve(magnet.id, shaped);
        if ((magnet.def.attracts & ~def.attracts) != 0) {
            drop_chasers(magnet, def.attracts);
        }
        store.magnets.replace(magnet, shaped);
        watch_.magnet_changed(magnet);
    }
    return true;
}

bool Items::set_magnet_center(MagnetId id, Vec2 center) {
    MagnetDef def = store.magnets.registry.contains(id.bits())
                        ? store.magnets.registry[id.bits()].def
                        : MagnetDef{};
    def.center = center;
    return set_magnet(id, def);
}

bool Items::remove(MagnetId id) {
    if (!store.magnets.registry.contains(id.bits())) {
        return false;
    }
    const Magnet& magnet = store.magnets.registry[id.bits()];
    drop_chasers(magnet, 0);
    store.magnets.erase(magnet);
    return true;
}

} // namespace scree::detail
