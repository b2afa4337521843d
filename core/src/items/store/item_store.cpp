#include "items/store/item_store.hpp"

#include "base/hints.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "kernels/read.hpp"

namespace scree::detail {

ItemStore::ItemStore(const CollisionWorld& world, Vec2 gravity)
    : world_(&world), lattice_(&world.lattice()), kernels_(&world.kernels()),
      kinds_(*lattice_, gravity), sleeping_(*lattice_, *kernels_, arena_) {
    reserve_kind(0, kinds_[0]);
}

void ItemStore::reserve_kind(KindIndex index, const Kind& kind) {
    flying_.reserve_kind(index);
    ages_.reserve_kind(index, kind, table_.slot_count());
}

KindIndex ItemStore::add_kind(const ItemKindDef& def) {
    const Kind kind = kinds_.make(def);
    reserve_kind(static_cast<KindIndex>(kinds_.size()), kind);
    return kinds_.add(kind);
}

Kind ItemStore::kind_with(KindIndex kind, Gait gait) const {
    const Materials& materials = world_->tiles().materials();
    const Kind immersed =
        gait.medium == no_material ? kinds_[kind] : kinds_[kind].in_medium(materials[gait.medium]);
    return gait.surface == no_material ? immersed : immersed.on_surface(materials[gait.surface]);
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

void ItemStore::keep_previous(std::uint32_t slot) {
    const ItemRecord& record = table_[slot];
    if (has_previous(record)) {
        return;
    }
    const ItemView item = view(slot);
    Vec2 motion;
    if (record.phase == ItemPhase::asleep) {
        const Point carried = sleeping_[record.location].carried;
        note_previous(slot, {item.center.x - carried.x, item.center.y - carried.y});
        return;
    }
    if (record.phase == ItemPhase::chasing) {
        motion = chasing_.last_chase(item.magnet).move_to(*lattice_, item.center);
    } else if (const RunLanes* const runs = flying_.page_at(record.location).runs) {
        const std::uint32_t lane = record.location % flight_lanes;
        note_previous(
            slot, kinds_[record.kind].center_of({runs->previous_x[lane], runs->previous_y[lane]}));
        return;
    } else {
        const auto move =
            last_move<ScalarLanes>(kind_with(record.kind, flying_.page_at(record.location).gait)
                                       .ballistics(last_step_, *lattice_),
                                   {item.velocity.x, item.velocity.y});
        motion = {move.x, move.y};
    }
    const Offset back = Lattice::round_motion(-to_double(motion.x), -to_double(motion.y)).offset;
    note_previous(slot, Rect::at(item.center, {0, 0}).moved_far(back).corner());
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

void ItemStore::put_flying(std::uint32_t slot, Point center, Vec2 velocity) {
    ItemRecord& record = table_[slot];
    Rect box = kinds_[record.kind].box_at(center);
    if (!lattice_->world.contains(box)) [[unlikely]] {
        box = box.moved_into(lattice_->world);
    }
    record.phase = ItemPhase::flying;
    record.location =
        flying_.add(record.kind, {record.id_in(slot), record.user_data}, box.corner(), velocity);
}

void ItemStore::put_asleep(std::uint32_t slot, Point center, std::uint32_t bin) {
    ItemRecord& record = table_[slot];
    record.phase = ItemPhase::asleep;
    record.location = sleeping_.bins().add({center, slot, record.kind}, bin);
}

void ItemStore::put_chasing(const Chaser& item) {
    ItemRecord& record = table_[item.slot];
    record.phase = ItemPhase::chasing;
    record.location = chasing_.add(item);
}

void ItemStore::put_ended(std::uint32_t slot, const Ending& ending) {
    table_[slot].set_ending(ending);
    ++ended_count_;
    eventful_.insert(slot);
}

void ItemStore::reserve_items(std::size_t count, std::size_t kinds) {
    const std::size_t slots = table_.reserve(count);
    ages_.reserve_slots(slots);
    eventful_.reserve(slots);
    flying_.reserve(count, kinds);
}

void ItemStore::launch(std::uint32_t slot, const Launch& item) {
    ItemRecord& record = table_[slot];
    record.kind = item.kind;
    record.user_data = item.user_data;
    record.previous = item.center;
    record.previous_step = step_number_;
    put_flying(slot, item.center, item.velocity);
}

ItemId ItemStore::add(const Launch& item) {
    const std::uint32_t slot = table_.add();
    ages_.insert(slot, item.kind, now_);
    launch(slot, item);
    return table_[slot].id_in(slot);
}

void ItemStore::relaunch(std::uint32_t slot, const Launch& item) {
    flying_.reserve(1, 1);
    detach(slot);
    if (item.kind != table_[slot].kind) {
        ages_.erase(slot, table_[slot].kind);
        ages_.insert(slot, item.kind, now_);
        forget_pierced(slot);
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
        cooldowns_.erase_item(slot);
        record.has_cooldown = false;
    }
    forget_pierced(slot);
    ages_.erase(slot, record.kind);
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
    flying_.scroll(by);
    chasing_.scroll(by);
    sleeping_.bins().scroll(cells);
    sleeping_.riders().scroll(by);
}

void ItemStore::accelerate(std::uint32_t location, double x, double y) {
    FlightPage& page = flying_.page_at(location);
    const std::uint32_t lane = location % flight_lanes;
    keep_previous(page.slot(lane));
    const Vec2 velocity = page.velocity(lane);
    page.set_motion(lane, page.corner(lane),
                    limited_velocity(to_double(velocity.x) + x, to_double(velocity.y) + y));
    page.recheck.insert(lane);
    page.diverted.insert(lane);
}

void ItemStore::change_gait(std::uint32_t slot, Gait gait, const FloorRun& run) {
    ItemRecord& record = table_[slot];
    const std::uint32_t stack = flying_.reserve_one(record.kind, gait);
    const FlightPage& page = flying_.page_at(record.location);
    const Point corner = page.corner(record.location % flight_lanes);
    const Vec2 velocity = page.velocity(record.location % flight_lanes);
    detach(slot);
    record.location = flying_.add_to(stack, {record.id_in(slot), record.user_data}, corner,
                                     velocity, gait.slides ? &run : nullptr);
}

void ItemStore::put_to_sleep(std::uint32_t slot, Point center, std::uint32_t bin) {
    sleeping_.bins().reserve_one();
    detach(slot);
    put_asleep(slot, center, bin);
}

void ItemStore::start_chase(std::uint32_t slot, Point center, std::uint64_t magnet) {
    chasing_.reserve_one(magnet, flying_.label_pool());
    keep_previous(slot);
    detach(slot);
    put_chasing({center, slot, magnet, table_[slot].kind, false, kind_of(slot).def.hits != 0});
}

void ItemStore::board(std::uint32_t slot, std::uint64_t platform, const Rect& deck) {
    Riders& riders = sleeping_.riders();
    riders.reserve_one(platform, deck);
    ItemRecord& record = table_[slot];
    const Sleeper sleeper = sleeping_[record.location];
    detach(slot);
    const Kind& kind = kinds_[record.kind];
    record.location = SleepingItems::rider_location(
        riders.add(platform, deck, sleeper, kind.box_at(sleeper.center),
                   down_of(kind.down.x, kind.down.y).value_or(Direction::down)));
}

void ItemStore::drop(std::uint32_t slot, Vec2 velocity) {
    const Point center = view(slot).center;
    keep_previous(slot);
    detach(slot);
    put_flying(slot, center, velocity);
}

SCREE_FLATTEN void ItemStore::drop_all(const SlotList& items) {
    reserve_drops(items.slots.size(), items.kinds);
    change_each(items.slots, [&](std::uint32_t slot) { drop(slot); });
}

void ItemStore::release(std::uint32_t slot, Ticks cooldown) {
    reserve_drops(1, 1);
    cooldowns_.add({slot, view(slot).magnet}, now_ + cooldown);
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
