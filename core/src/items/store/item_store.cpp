#include "items/store/item_store.hpp"

#include "base/hints.hpp"

namespace scree::detail {

ItemStore::ItemStore(const CollisionWorld& world, Vec2 gravity)
    : lattice_(&world.lattice()), kernels_(&world.kernels()), kinds_(*lattice_, gravity),
      sleeping_(*lattice_, *kernels_, arena_) {
    reserve_kind(0, kinds_[0]);
}

void ItemStore::reserve_kind(KindIndex index, const Kind& kind) {
    flying_.reserve_kind(index);
    timers_.ages.reserve_kind(index, kind, table_.slot_count());
}

KindIndex ItemStore::add_kind(const ItemKindDef& def) {
    const Kind kind = kinds_.make(def);
    reserve_kind(static_cast<KindIndex>(kinds_.size()), kind);
    return kinds_.add(kind);
}

ItemView ItemStore::view(std::uint32_t slot) const {
    const ItemRecord& record = table_[slot];
    switch (record.phase) {
    case ItemPhase::flying: {
        const FlightPage& page = flying_.page_at(record.location);
        const std::uint32_t lane = record.location % flight_lanes;
        return {kinds_[record.kind].center_of(page.corner(lane)), page.velocity(lane)};
    }
    case ItemPhase::asleep:
        return {sleeping_[record.location].center};
    case ItemPhase::chasing: {
        const Chaser item = chasing_[record.location];
        return {item.center, {}, item.magnet};
    }
    default:
        return {record.ending().center};
    }
}

Point ItemStore::previous_of(std::uint32_t slot) const {
    const ItemRecord& record = table_[slot];
    if (record.phase == ItemPhase::flying) {
        return kinds_[record.kind].center_of(
            flying_.page_at(record.location).previous_corner(record.location % flight_lanes));
    }
    return record.phase == ItemPhase::asleep ? previous_of(sleeping_[record.location])
                                             : previous_of(chasing_[record.location]);
}

void ItemStore::detach(std::uint32_t slot) {
    const ItemRecord& record = table_[slot];
    const std::uint32_t location = record.location;
    std::uint32_t moved = no_index;
    if (record.phase == ItemPhase::flying) {
        moved = flying_.erase(location);
    } else if (record.phase == ItemPhase::asleep) {
        moved = sleeping_.erase(location);
    } else {
        moved = record.phase == ItemPhase::chasing ? chasing_.erase(location) : no_index;
        eventful_.erase(slot);
    }
    if (moved != no_index) {
        table_[moved].location = location;
    }
}

void ItemStore::put_flying(std::uint32_t slot, Point center, Point previous, Vec2 velocity) {
    ItemRecord& record = table_[slot];
    Rect box = kinds_[record.kind].box_at(center);
    if (!lattice_->world.contains(box)) [[unlikely]] {
        box = box.moved_into(lattice_->world);
    }
    stalls_.forget(slot);
    record.phase = ItemPhase::flying;
    record.location = flying_.add(
        record.kind, {record.id_in(slot),
                      record.user_data,
                      box.corner(),
                      {box.x0 + (previous.x - center.x), box.y0 + (previous.y - center.y)},
                      velocity});
}

void ItemStore::put_asleep(std::uint32_t slot, Point center, std::uint32_t bin) {
    ItemRecord& record = table_[slot];
    record.phase = ItemPhase::asleep;
    record.location = sleeping_.bins().add({center, slot, record.kind}, bin);
}

void ItemStore::put_chasing(std::uint32_t slot, Point center, std::uint64_t magnet,
                            bool announced) {
    ItemRecord& record = table_[slot];
    record.phase = ItemPhase::chasing;
    record.location =
        chasing_.add({center, slot, magnet, record.kind, announced, kind_of(slot).is_projectile()});
}

void ItemStore::put_ended(std::uint32_t slot, const Ending& ending) {
    table_[slot].set_ending(ending);
    ++ended_count_;
    eventful_.insert(slot);
}

void ItemStore::reserve_items(std::size_t count, std::size_t kinds) {
    const std::size_t slots = table_.reserve(count);
    timers_.ages.reserve_slots(slots);
    eventful_.reserve(slots);
    flying_.reserve(count, kinds);
}

void ItemStore::launch(std::uint32_t slot, const Launch& item) {
    ItemRecord& record = table_[slot];
    record.kind = item.kind;
    record.user_data = item.user_data;
    put_flying(slot, item.center, item.center, item.velocity);
}

ItemId ItemStore::add(const Launch& item) {
    const std::uint32_t slot = table_.add();
    const ItemId id = table_[slot].id_in(slot);
    launch(slot, item);
    timers_.ages.insert(slot, item.kind, timers_.now);
    return id;
}

void ItemStore::relaunch(std::uint32_t slot, const Launch& item) {
    flying_.reserve(1, 1);
    if (item.kind != table_[slot].kind || item.center != view(slot).center) {
        forget_pierced(slot);
    }
    detach(slot);
    if (item.kind != table_[slot].kind) {
        timers_.ages.erase(slot, table_[slot].kind);
        timers_.ages.insert(slot, item.kind, timers_.now);
    }
    launch(slot, item);
}

void ItemStore::forget_pierced(std::uint32_t slot) {
    if (table_[slot].has_pierced) [[unlikely]] {
        pierced_.clear(slot);
        table_[slot].has_pierced = false;
    }
}

void ItemStore::erase(std::uint32_t slot) {
    ItemRecord& record = table_[slot];
    if (record.has_cooldown) {
        timers_.cooldowns.erase_item(slot);
        record.has_cooldown = false;
    }
    forget_pierced(slot);
    timers_.ages.erase(slot, record.kind);
    table_.erase(slot);
}

void ItemStore::remove(std::uint32_t slot) {
    detach(slot);
    erase(slot);
}

void ItemStore::set_user_data(std::uint32_t slot, std::uint64_t user_data) {
    ItemRecord& record = table_[slot];
    record.user_data = user_data;
    if (record.phase == ItemPhase::flying) {
        flying_.page_at(record.location).labels->user_data[record.location % flight_lanes] =
            user_data;
    }
}

void ItemStore::scroll(Point cells) {
    const Offset motion = lattice_->offset_of(cells);
    const Point by{static_cast<std::int32_t>(motion.x), static_cast<std::int32_t>(motion.y)};
    table_.scroll(motion);
    stalls_.scroll(motion);
    flying_.scroll(by);
    chasing_.scroll(by);
    sleeping_.bins().scroll(cells);
    sleeping_.riders().scroll(by);
}

void ItemStore::set_velocities(std::span<const std::uint32_t> locations, const Vec2* velocities) {
    for (std::size_t at = 0; at < locations.size(); ++at) {
        if (const std::uint32_t location = locations[at]; location != no_index) [[likely]] {
            const Vec2 velocity = limited_velocity(velocities[at]);
            FlightLanes& lanes = flying_.page_at(location).lanes;
            lanes.vx[location % flight_lanes] = velocity.x;
            lanes.vy[location % flight_lanes] = velocity.y;
        }
    }
}

void ItemStore::accelerate(std::uint32_t location, double x, double y) {
    FlightPage& page = flying_.page_at(location);
    const std::uint32_t lane = location % flight_lanes;
    const Vec2 velocity = page.velocity(lane);
    page.set_motion(lane, page.corner(lane),
                    limited_velocity(to_double(velocity.x) + x, to_double(velocity.y) + y));
}

void ItemStore::immerse(std::uint32_t location, Immersion immersion) {
    const std::uint32_t stack = flying_.reserve_one(flying_.page_at(location).kind, immersion);
    const FreeItem item = flying_.page_at(location).get(location % flight_lanes);
    // The records are only written, so nothing waits for them.
    if (const std::uint32_t moved = flying_.erase(location); moved != no_index) {
        table_[moved].location = location;
    }
    table_[slot_of(item.id)].location = flying_.add_to(stack, item);
}

void ItemStore::leave_page(const Leaver& item) {
    flying_.leave_hole(item.location);
    ItemRecord& record = table_[item.slot];
    record.previous = item.previous;
    record.previous_step = step_number_;
}

void ItemStore::put_to_sleep(const Leaver& item, std::uint32_t bin) {
    sleeping_.bins().reserve_one();
    leave_page(item);
    put_asleep(item.slot, item.center, bin);
}

void ItemStore::put_to_sleep(std::uint32_t slot, Point center) {
    const std::uint32_t location = table_[slot].location;
    put_to_sleep({slot, location, center, previous_of(slot)}, sleeping_.bins().bin_of(center));
    compact(flying_.page_at(location));
}

void ItemStore::start_chase(const Leaver& item, std::uint64_t magnet) {
    chasing_.reserve_one(magnet, flying_.label_pool());
    leave_page(item);
    put_chasing(item.slot, item.center, magnet);
}

void ItemStore::end(const Leaver& item, ItemEvent::Type type) {
    flying_.leave_hole(item.location);
    put_ended(item.slot, {0, item.center, type});
}

void ItemStore::move_to_bins(std::uint32_t slot) {
    sleeping_.bins().reserve_one();
    const Point center = view(slot).center;
    detach(slot);
    put_asleep(slot, center, sleeping_.bins().bin_of(center));
}

void ItemStore::start_chase(std::uint32_t slot, std::uint64_t magnet) {
    chasing_.reserve_one(magnet, flying_.label_pool());
    ItemRecord& record = table_[slot];
    const Sleeper sleeper = sleeping_[record.location];
    record.previous = previous_of(sleeper);
    record.previous_step = step_number_;
    detach(slot);
    put_chasing(slot, sleeper.center, magnet);
}

void ItemStore::board(std::uint32_t slot, std::uint64_t platform, const Rect& place,
                      Direction side) {
    Riders& riders = sleeping_.riders();
    riders.reserve_one(platform, place);
    ItemRecord& record = table_[slot];
    const Sleeper sleeper = sleeping_[record.location];
    detach(slot);
    record.location = SleepingItems::rider_location(
        riders.add(platform, place, sleeper, kinds_[record.kind].box_at(sleeper.center), side));
}

void ItemStore::drop(std::uint32_t slot, Vec2 velocity) {
    const Point center = view(slot).center;
    const Point previous = previous_of(slot);
    detach(slot);
    put_flying(slot, center, previous, velocity);
}

SCREE_FLATTEN void ItemStore::drop_all(const SlotList& items) {
    reserve_drops(items.slots.size(), items.kinds);
    change_each(items.slots, [&](std::uint32_t slot) { drop(slot); });
}

void ItemStore::release(std::uint32_t slot, Ticks cooldown) {
    reserve_drops(1, 1);
    timers_.cooldowns.add({slot, view(slot).magnet}, timers_.now + cooldown);
    table_[slot].has_cooldown = true;
    drop(slot);
}

void ItemStore::prefetch_place(std::uint32_t slot) const {
    const ItemRecord& record = table_[slot];
    if (record.phase == ItemPhase::asleep) {
        sleeping_.prefetch_location(record.location);
    } else if (record.phase == ItemPhase::flying) {
        flying_.prefetch_location(record.location);
    }
}

} // namespace scree::detail
