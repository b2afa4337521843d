// The items' part of a save, and of a snapshot.

#include "items/store/item_store.hpp"

#include <cmath>

namespace scree::detail {

SCREE_FLATTEN void ItemStore::save(ByteWriter& out, const Magnets& magnets) const {
    out(timers_.now);
    kinds_.save(out);
    magnets.save(out);
    table_.save(out, [&](std::uint32_t slot) { save_item(out, slot); });
    timers_.ages.save(out);
    timers_.cooldowns.save(out);
    pierced_.save(out);
    stalls_.save(out, table_);
}

Status ItemStore::load(ByteReader& in, Magnets& magnets) {
    in(timers_.now);
    // An eighth short of `never` leaves decades to play before a deadline could overflow.
    SCREE_TRY(in.expect(timers_.now >= 0 && timers_.now < never - never / 8,
                        "its clock is out of range"));
    SCREE_TRY(kinds_.load(in));
    for (std::size_t index = 0; index < kinds_.size(); ++index) {
        reserve_kind(static_cast<KindIndex>(index), kinds_[static_cast<KindIndex>(index)]);
    }
    SCREE_TRY(magnets.load(in));
    SCREE_TRY(load_items(in, magnets));
    eventful_.reserve(table_.slot_count());
    SCREE_TRY(timers_.ages.load(in, table_, timers_.now));
    SCREE_TRY(timers_.cooldowns.load(in, magnets, [&](std::uint32_t slot) {
        if (!table_.is_used(slot)) {
            return false;
        }
        table_[slot].has_cooldown = true;
        return true;
    }));
    if (in.version() < 2) {
        return {};
    }
    SCREE_TRY(pierced_.load(in, [&](std::uint32_t slot) {
        if (!table_.is_used(slot)) {
            return std::size_t{0};
        }
        table_[slot].has_pierced = true;
        return static_cast<std::size_t>(kind_of(slot).def.pierce);
    }));
    return in.version() < 3 ? Status{} : stalls_.load(in, table_, lattice_->world);
}

void ItemStore::save_item(ByteWriter& out, std::uint32_t slot) const {
    const ItemRecord& record = table_[slot];
    const ItemView item = view(slot);
    if (record.phase == ItemPhase::flying) {
        out(item.center, item.velocity);
    } else if (record.phase == ItemPhase::asleep) {
        out(item.center);
    } else if (record.phase == ItemPhase::chasing) {
        out(item.center, item.magnet);
        // An arrival that a failed step has not published is raised again.
        out.flag(chasing_[record.location].announced && !eventful_.contains(slot));
    } else {
        const Ending ending = record.ending();
        out(item.center, static_cast<std::uint8_t>(ending.type), ending.magnet);
    }
}

SCREE_FLATTEN Status ItemStore::load_items(ByteReader& in, const Magnets& magnets) {
    return table_.load(in, [&](std::uint32_t slot) { return load_item(in, slot, magnets); });
}

Status ItemStore::load_item(ByteReader& in, std::uint32_t slot, const Magnets& magnets) {
    ItemRecord& record = table_[slot];
    const auto center = in.get<Point>();
    // A chase across the world is worked out in floats, which are 128 subpixels apart there.
    const Rect world = lattice_->world.grown(256, 256);
    SCREE_TRY(in.expect(record.generation != 0 && record.kind < kinds_.size(),
                        "an item has a bad id or kind"));
    SCREE_TRY(
        in.expect(record.phase == ItemPhase::ended ||
                      world.contains(Rect::at({saturate(center.x), saturate(center.y)}, {0, 0})),
                  "an item is outside the world"));
    record.previous = center;
    if (record.phase == ItemPhase::flying) {
        // Each axis is cut to `top_speed`, and a bounce off a slope can put both on one.
        const auto velocity = in.get<Vec2>();
        SCREE_TRY(in.expect(to_double(std::abs(velocity.x) + std::abs(velocity.y)) <= 4 * top_speed,
                            "an item's velocity is out of range"));
        flying_.reserve(1, 1);
        put_flying(slot, center, center, velocity);
    } else if (record.phase == ItemPhase::asleep) {
        sleeping_.bins().reserve_one();
        put_asleep(slot, center, sleeping_.bins().bin_of(center));
    } else if (record.phase == ItemPhase::chasing) {
        const auto magnet = in.get<std::uint64_t>();
        bool announced = false;
        in.flag(announced);
        SCREE_TRY(in.expect(magnets.find(magnet) != nullptr,
                            "an item chases a magnet that is not there"));
        chasing_.reserve_one(magnet, flying_.label_pool());
        put_chasing(slot, center, magnet, announced);
    } else {
        const auto type = static_cast<ItemEvent::Type>(in.get<std::uint8_t>());
        SCREE_TRY(in.expect(record.phase == ItemPhase::ended &&
                                type <= ItemEvent::Type::destroyed &&
                                type != ItemEvent::Type::arrived,
                            "an item is in an unknown state"));
        eventful_.reserve(table_.slot_count());

        put_ended(slot, {in.get<std::uint64_t>(), center, type});
    }
    return {};
}

void ItemStore::transfer(SnapshotStream& stream) {
    kinds_.transfer(stream);
    timers_.ages.transfer(stream, table_.slot_count());
    table_.transfer(stream);
    flying_.transfer(stream);
    chasing_.transfer(stream);
    sleeping_.bins().transfer(stream);
    sleeping_.riders().transfer(stream);
    eventful_.transfer(stream);
    timers_.cooldowns.transfer(stream);
    pierced_.transfer(stream);
    stalls_.transfer(stream);
    stream(ended_count_, timers_.now, step_number_);
}

} // namespace scree::detail
