#include "items/item_store.hpp"

#include "items/retrace.hpp"
#include "terrain/checks.hpp"

#include <algorithm>

namespace scree::detail {

ItemStore::ItemStore(const Lattice& map_lattice, Vec2 world_gravity)
    : lattice(map_lattice), gravity(world_gravity), sleepers(lattice, arena), magnets(lattice) {
    check_range("the gravity's x", gravity.x, -top_gravity, top_gravity);
    check_range("the gravity's y", gravity.y, -top_gravity, top_gravity);
    // On a map of very small tiles, the default size would be past the limit.
    ItemKindDef plain;
    const auto eight_tiles = [](const Axis& axis) {
        return static_cast<float>(8 * axis.tile() * axis.unit());
    };
    plain.size = {std::min(plain.size.x, eight_tiles(lattice.x)),
                  std::min(plain.size.y, eight_tiles(lattice.y))};
    add_kind(plain);
}

std::uint16_t ItemStore::add_kind(const ItemKindDef& def) {
    const Kind kind(def, gravity, lattice);
    if (kinds.size() > 0xFFFF) {
        fail("the world has reached its limit of 65535 item kinds");
    }
    if (kind.is_timed()) {
        table.keep_ages();
    }
    kinds.push_back(kind);
    largest_size = {std::max(largest_size.x, kind.size.x), std::max(largest_size.y, kind.size.y)};
    return static_cast<std::uint16_t>(kinds.size() - 1);
}

ItemView ItemStore::view(std::uint32_t slot) const {
    const ItemRecord& record = table[slot];
    switch (record.phase) {
    case ItemPhase::flying: {
        const FlightLanes& lanes = flying.page(record.location / flight_lanes).lanes;
        const std::size_t lane = record.location % flight_lanes;
        return {kinds[record.kind].center_of({lanes.x[lane], lanes.y[lane]}),
                {lanes.vx[lane], lanes.vy[lane]}};
    }
    case ItemPhase::asleep:
        return {sleepers[record.location].center};
    case ItemPhase::chasing: {
        const ChasePage& page = chasing.page(record.location / chase_lanes);
        const std::size_t lane = record.location % chase_lanes;
        return {{page.lanes.x[lane], page.lanes.y[lane]},
                {},
                page.magnet,
                (page.announced >> lane & 1U) != 0};
    }
    default:
        return {endings[record.location].center};
    }
}

Point ItemStore::previous_center(std::uint32_t slot) const {
    const ItemRecord& record = table[slot];
    if (record.previous_frame == frame) {
        return record.previous;
    }
    const ItemView item = view(slot);
    Vec2 steps;
    if (record.phase == ItemPhase::flying) {
        steps = FlightRetrace(kinds[record.kind].ballistics(last_step, lattice))
                    .steps_for(item.velocity);
    } else if (item.magnet != 0) {
        steps = chased_steps(lattice, magnets.registry[item.magnet], item.center);
    }
    return Rect::at(item.center, {0, 0})
        .moved_far(Lattice::round_motion(-wide(steps.x), -wide(steps.y)).offset)
        .corner();
}

void ItemStore::prefetch_place(std::uint32_t slot) const {
    const ItemRecord& record = table[slot];
    if (record.phase == ItemPhase::asleep) {
        sleepers.prefetch_location(record.location);
    } else if (record.phase == ItemPhase::flying) {
        const FlightLanes& lanes = flying.page(record.location / flight_lanes).lanes;
        prefetch(&lanes.x[record.location % flight_lanes]);
        prefetch(&lanes.y[record.location % flight_lanes]);
    }
}

void ItemStore::detach_flying(Kind& kind, std::uint32_t location) {
    const std::uint32_t last = flying.pop(kind.flying);
    if (last == location) {
        return;
    }
    const FlightPage& from = flying.page(last / flight_lanes);
    FlightPage& to = flying.page(location / flight_lanes);
    const std::uint32_t source = last % flight_lanes;
    const std::uint32_t lane = location % flight_lanes;
    to.lanes.x[lane] = from.lanes.x[source];
    to.lanes.y[lane] = from.lanes.y[source];
    to.lanes.vx[lane] = from.lanes.vx[source];
    to.lanes.vy[lane] = from.lanes.vy[source];
    to.slots[lane] = from.slots[source];
    to.set_recheck(lane);
    table[to.slots[lane]].location = location;
}

void ItemStore::detach(std::uint32_t slot) {
    const ItemRecord& record = table[slot];
    const std::uint32_t location = record.location;
    if (record.phase == ItemPhase::flying) {
        detach_flying(kinds[record.kind], location);
    } else if (record.phase == ItemPhase::asleep) {
        if (const std::uint32_t moved = sleepers.erase(location); moved != nowhere) {
            table[moved].location = location;
        }
    } else if (record.phase == ItemPhase::chasing) {
        ChasePage& to = chasing.page(location / chase_lanes);
        const std::uint32_t last = chasing.pop(magnets.registry[to.magnet].chasers);
        const ChasePage& from = chasing.page(last / chase_lanes);
        const std::uint32_t source = last % chase_lanes;
        const std::uint32_t lane = location % chase_lanes;
        to.lanes.x[lane] = from.lanes.x[source];
        to.lanes.y[lane] = from.lanes.y[source];
        to.slots[lane] = from.slots[source];
        to.announced =
            (to.announced & ~(std::uint64_t{1} << lane)) | (from.announced >> source & 1U) << lane;
        table[to.slots[lane]].location = location;
        eventful.erase(slot);
    } else {
        eventful.erase(slot);
    }
}

void ItemStore::put_flying(std::uint32_t slot, Point center, Vec2 velocity) {
    ItemRecord& record = table[slot];
    Kind& kind = kinds[record.kind];
    record.phase = ItemPhase::flying;
    record.location = flying.push(kind.flying);
    FlightPage& page = flying.page(record.location / flight_lanes);
    const std::uint32_t lane = record.location % flight_lanes;
    Rect box = kind.box_at(center);
    if (!lattice.world.contains(box)) [[unlikely]] {
        box = box.moved(box.limited_to(lattice.world, {0, 0}));
    }
    page.lanes.x[lane] = box.x0;
    page.lanes.y[lane] = box.y0;
    page.lanes.vx[lane] = velocity.x;
    page.lanes.vy[lane] = velocity.y;
    page.slots[lane] = slot;
    page.set_recheck(lane);
    note_previous(record, center);
}

void ItemStore::put_asleep(std::uint32_t slot, Point center) {
    ItemRecord& record = table[slot];
    record.phase = ItemPhase::asleep;
    record.location = sleepers.add({center, slot, record.kind});
}

void ItemStore::put_chasing(std::uint32_t slot, Point center, Magnet& magnet) {
    ItemRecord& record = table[slot];
    record.phase = ItemPhase::chasing;
    record.location = chasing.push(magnet.chasers);
    ChasePage& page = chasing.page(record.location / chase_lanes);
    const std::uint32_t lane = record.location % chase_lanes;
    note_previous(record, center);
    page.lanes.x[lane] = center.x;
    page.lanes.y[lane] = center.y;
    page.slots[lane] = slot;
    page.announced &= ~(std::uint64_t{1} << lane);
    page.magnet = magnet.id;
}

void ItemStore::put_ended(std::uint32_t slot, const Ending& ending) {
    ItemRecord& record = table[slot];
    record.phase = ItemPhase::ended;
    record.location = static_cast<std::uint32_t>(endings.size());
    endings.push_back(ending);
    eventful.insert(slot);
}

void ItemStore::end(std::uint32_t slot, ItemEvent::Type type, std::uint64_t magnet) {
    reserve_one_more(endings);
    const Point center = view(slot).center;
    detach(slot);
    put_ended(slot, {magnet, center, type});
}

void ItemStore::keep_previous(std::uint32_t slot) {
    table[slot].previous = previous_center(slot);
    table[slot].previous_frame = frame;
}

void ItemStore::accelerate(std::uint32_t slot, double x, double y) {
    keep_previous(slot);
    FlightLanes& lanes = flying.page(table[slot].location / flight_lanes).lanes;
    const std::size_t lane = table[slot].location % flight_lanes;
    const Vec2 velocity = limited_velocity(wide(lanes.vx[lane]) + x, wide(lanes.vy[lane]) + y);
    lanes.vx[lane] = velocity.x;
    lanes.vy[lane] = velocity.y;
}

void ItemStore::drop(std::uint32_t slot) {
    const Point center = view(slot).center;
    keep_previous(slot);
    detach(slot);
    put_flying(slot, center, {});
}

void ItemStore::announce(std::uint32_t slot) {
    const std::uint32_t location = table[slot].location;
    chasing.page(location / chase_lanes).announced |= std::uint64_t{1} << (location % chase_lanes);
    eventful.insert(slot);
}

void ItemStore::erase(std::uint32_t slot) {
    ItemRecord& record = table[slot];
    if (record.shuns) {
        shuns.erase_item(slot);
        record.shuns = false;
    }
    table.stop_aging(slot, kinds[record.kind]);
    table.erase(slot);
}

ItemEvent ItemStore::event_for(std::uint32_t slot) const {
    const ItemRecord& record = table[slot];
    const bool ended = record.phase == ItemPhase::ended;
    const ItemView held = ended ? ItemView{} : view(slot);
    const Ending ending = ended ? endings[record.location]
                                : Ending{held.magnet, held.center, ItemEvent::Type::arrived};
    return {ending.type,
            record.id_in(slot),
            ItemKindId::from_bits(record.kind),
            record.user_data,
            lattice.to_world(ending.center),
            MagnetId::from_bits(ending.magnet)};
}

SCREE_FLATTEN void ItemStore::publish(std::vector<ItemEvent>& events) {
    reserve_for(events, eventful.size());
    eventful.drain([&](std::span<const std::uint32_t> slots) {
        for (const std::uint32_t slot : slots) {
            prefetch(&table[slot]);
        }
        for (const std::uint32_t slot : slots) {
            events.push_back(event_for(slot));
            if (table[slot].phase == ItemPhase::ended) {
                erase(slot);
            }
        }
    });
    endings.clear();
}

} // namespace scree::detail
