#include "items/store/item_store.hpp"

#include "base/hints.hpp"
#include "items/store/retrace.hpp"

#include <algorithm>

namespace scree::detail {

ItemStore::ItemStore(const Lattice& lattice, const Kernels& kernels, Vec2 gravity)
    : lattice_(&lattice), kernels_(&kernels), kinds_(lattice, gravity), sleeping_(lattice, arena_) {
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

ItemView ItemStore::view(std::uint32_t slot) const {
    const ItemRecord& record = table_[slot];
    switch (record.phase) {
    case ItemPhase::flying: {
        const Flyer item = flying_[record.location];
        return {kinds_[record.kind].center_of(item.corner), item.velocity};
    }
    case ItemPhase::asleep:
        return {sleeping_[record.location].center};
    case ItemPhase::chasing: {
        const Chaser item = chasing_[record.location];
        return {item.center, {}, item.magnet};
    }
    default:
        return {endings_[record.location].center};
    }
}

void ItemStore::keep_previous(std::uint32_t slot) {
    const ItemRecord& record = table_[slot];
    if (has_previous(record)) {
        return;
    }
    const ItemView item = view(slot);
    Vec2 motion;
    if (record.phase == ItemPhase::flying) {
        motion = FlightRetrace(kinds_[record.kind].ballistics(last_step_, *lattice_))
                     .motion_for(item.velocity);
    } else if (item.magnet != 0) {
        motion = retrace_chase(*lattice_, chasing_.last_chase(item.magnet), item.center);
    }
    const Offset back = Lattice::round_motion(-to_double(motion.x), -to_double(motion.y)).offset;
    note_previous(slot, Rect::at(item.center, {0, 0}).moved_far(back).corner());
}

void ItemStore::detach(std::uint32_t slot) {
    const ItemRecord& record = table_[slot];
    const std::uint32_t location = record.location;
    std::uint32_t moved = no_index;
    if (record.phase == ItemPhase::flying) {
        moved = flying_.erase(record.kind, location);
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
    record.location = flying_.add(record.kind, {box.corner(), velocity, slot});
}

void ItemStore::put_asleep(std::uint32_t slot, Point center) {
    ItemRecord& record = table_[slot];
    record.phase = ItemPhase::asleep;
    record.location = sleeping_.add({center, slot, record.kind});
}

void ItemStore::put_chasing(const Chaser& item) {
    ItemRecord& record = table_[item.slot];
    record.phase = ItemPhase::chasing;
    record.location = chasing_.add(item);
}

void ItemStore::put_ended(std::uint32_t slot, const Ending& ending) {
    ItemRecord& record = table_[slot];
    record.phase = ItemPhase::ended;
    record.location = static_cast<std::uint32_t>(endings_.size());
    endings_.push_back(ending);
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
    }
    launch(slot, item);
}

void ItemStore::erase(std::uint32_t slot) {
    ItemRecord& record = table_[slot];
    if (record.has_cooldown) {
        cooldowns_.erase_item(slot);
        record.has_cooldown = false;
    }
    ages_.erase(slot, record.kind);
    table_.erase(slot);
}

void ItemStore::remove(std::uint32_t slot) {
    detach(slot);
    erase(slot);
}

void ItemStore::accelerate(std::uint32_t slot, double x, double y) {
    keep_previous(slot);
    Flyer item = flying_[table_[slot].location];
    item.velocity =
        limited_velocity(to_double(item.velocity.x) + x, to_double(item.velocity.y) + y);
    flying_.set(table_[slot].location, item);
}

void ItemStore::put_to_sleep(std::uint32_t slot, Point center) {
    sleeping_.reserve_one();
    detach(slot);
    put_asleep(slot, center);
}

void ItemStore::start_chase(std::uint32_t slot, Point center, std::uint64_t magnet) {
    chasing_.reserve_one(magnet);
    detach(slot);
    note_previous(slot, center);
    put_chasing({center, slot, magnet, false});
}

void ItemStore::drop(std::uint32_t slot) {
    const Point center = view(slot).center;
    keep_previous(slot);
    detach(slot);
    put_flying(slot, center, {});
}

SCREE_FLATTEN void ItemStore::drop_all(std::span<const std::uint32_t> slots) {
    constexpr std::size_t fetched_ahead = 16;
    reserve_drops(slots.size());
    for (std::size_t index = 0; index < slots.size(); ++index) {
        prefetch(&table_[slots[std::min(index + fetched_ahead, slots.size() - 1)]]);
        drop(slots[index]);
    }
}

void ItemStore::release(std::uint32_t slot, Ticks cooldown) {
    reserve_drops(1);
    cooldowns_.add({slot, view(slot).magnet}, now_ + cooldown);
    table_[slot].has_cooldown = true;
    drop(slot);
}

} // namespace scree::detail
