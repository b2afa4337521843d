#include "items/items.hpp"

#include "base/checks.hpp"
#include "items/blast.hpp"
#include "items/placing.hpp"
#include "items/reading.hpp"
#include "items/rules/resting.hpp"

#include <array>
#include <string>

namespace scree::detail {
namespace {

SCREE_FLATTEN void publish_events(ItemStore& store, std::vector<ItemEvent>& events) {
    store.drain_eventful([&](std::uint32_t slot) {
        const ItemRecord& record = store.table()[slot];
        const bool ended = record.phase == ItemPhase::ended;
        const ItemView held = ended ? ItemView{} : store.view(slot);
        const Ending ending =
            ended ? record.ending() : Ending{held.magnet, held.center, ItemEvent::Type::arrived};
        events.push_back({ending.type, record.id_in(slot), ItemKindId::from_bits(record.kind),
                          record.user_data, store.lattice().to_world(ending.center),
                          MagnetId::from_bits(ending.magnet)});
    });
}

} // namespace

void Items::set_gravity(Vec2 gravity) {
    if (gravity != this->gravity()) {
        const Disturbance disturbance =
            find_disturbed_by_gravity(store_, *world_, gravity, disturbed_);
        store_.set_gravity(gravity);
        wake_for_forces(disturbance);
    }
}

std::optional<ItemState> Items::state_of(ItemId id) const {
    const std::uint32_t slot = store_.table().find(id);
    return slot != no_index ? std::optional(read_state(store_, magnets_, slot)) : std::nullopt;
}

void Items::for_each_batch(Box area, Callback<const ItemBatch&> visit) const {
    read_batches(store_, magnets_, area, visit);
}

Status Items::check_read(Box area, float alpha) {
    SCREE_TRY(check_box(area));
    return check_range("alpha", alpha, 0, 1);
}

std::size_t Items::read(Box area, const ItemColumns& columns, float alpha, Layers layers) const {
    return read_columns(store_, magnets_, area, columns, alpha, layers);
}

std::optional<MagnetDef> Items::magnet_def(MagnetId id) const {
    const Magnet* const found = magnets_.find(id.bits());
    return found != nullptr ? std::optional(found->def) : std::nullopt;
}

std::optional<ItemKindDef> Items::kind_def(ItemKindId id) const {
    return id.bits() < store_.kinds().size()
               ? std::optional(store_.kinds()[static_cast<KindIndex>(id.bits())].def)
               : std::nullopt;
}

Status Items::check_def(const ItemDef& def) const {
    if (def.kind.bits() >= store_.kinds().size()) {
        return Status::failure("the item's kind is " + std::to_string(def.kind.bits()) +
                               ", which this world does not have: it is another world's, or "
                               "a restore or a rewind has removed it");
    }
    SCREE_TRY(store_.lattice().check_point("the item's center", def.center));
    return check_finite("the item's velocity", def.velocity);
}

SCREE_FLATTEN Status Items::check_add(std::span<const ItemDef> defs, std::span<ItemId> ids) const {
    if (!ids.empty() && ids.size() != defs.size()) {
        return Status::failure("ids has room for " + std::to_string(ids.size()) +
                               " items, but there are " + std::to_string(defs.size()));
    }
    if (defs.size() > ItemTable::max_items - store_.table().size()) {
        return Status::failure("adding " + std::to_string(defs.size()) +
                               " items would pass the limit of " +
                               std::to_string(ItemTable::max_items));
    }
    for (const ItemDef& def : defs) {
        SCREE_TRY(check_def(def));
    }
    return {};
}

SCREE_FLATTEN void Items::add(std::span<const ItemDef> defs, std::span<ItemId> ids) {
    std::size_t kind_changes = 0;
    for (std::size_t index = 0; index < defs.size(); ++index) {
        kind_changes += index == 0 || defs[index].kind != defs[index - 1].kind ? 1U : 0U;
    }
    store_.reserve_items(defs.size(), kind_changes);
    step_.arrivals().reserve(defs.size());
    // In short loops, so that the waits of several items overlap.
    std::array<Launch, 32> launches;
    for (std::size_t first = 0; first < defs.size(); first += launches.size()) {
        const std::span some = defs.subspan(first, std::min(launches.size(), defs.size() - first));
        place_items(*world_, store_, some, launches.data());
        for (std::size_t at = 0; at < some.size(); ++at) {
            const ItemId id = store_.add(launches[at]);
            step_.arrivals().note(slot_of(id));
            if (!ids.empty()) {
                ids[first + at] = id;
            }
        }
    }
}

bool Items::set(ItemId id, const ItemDef& def) {
    const std::uint32_t slot = store_.table().find(id);
    if (slot == no_index) {
        return false;
    }
    Launch item{};
    place_items(*world_, store_, {&def, 1}, &item);
    // Passing back the reported center, to change only the velocity, must not move the item.
    const ItemView old = store_.view(slot);
    const bool stays = item.kind == store_.table()[slot].kind &&
                       store_.lattice().to_world(old.center) == def.center;
    // Such a sleeper would only be shaken about the same place again.
    if (stays && def.velocity == Vec2{} && store_.table()[slot].phase == ItemPhase::asleep &&
        (store_.stalls().has_stalled(slot) ||
         rests_in_balance(*world_, store_.kind_of(slot),
                          store_.kind_of(slot).box_at(old.center)))) {
        return set_user_data(id, def.user_data);
    }
    item.center = stays ? old.center : item.center;
    step_.arrivals().reserve(1);
    store_.relaunch(slot, item);
    if (!stays || old.magnet != 0) {
        step_.arrivals().note(slot);
    }
    return true;
}

SCREE_FLATTEN void Items::set_velocities(std::span<const ItemId> ids,
                                         std::span<const Vec2> velocities) {
    const std::size_t may_drop = std::min(ids.size(), count() - store_.flying().size());
    store_.reserve_drops(may_drop, may_drop);
    step_.arrivals().reserve(may_drop);
    // In short loops, so that the waits of many items overlap.
    std::array<std::uint32_t, 256> locations;
    for (std::size_t first = 0; first < ids.size(); first += locations.size()) {
        const std::span some = ids.subspan(first, std::min(locations.size(), ids.size() - first));
        for (std::size_t at = 0; at < some.size(); ++at) {
            const ItemRecord* const record = store_.table().find_flying(some[at]);
            locations[at] = record != nullptr ? record->location : launch_again(some[at]);
        }
        for (std::size_t at = 0; store_.stalls().is_in_use() && at < some.size(); ++at) {
            store_.stalls().forget(locations[at] != no_index ? slot_of(some[at]) : no_index);
        }
        store_.set_velocities(std::span(locations).first(some.size()), &velocities[first]);
    }
}

SCREE_NOINLINE std::uint32_t Items::launch_again(ItemId id) {
    const std::uint32_t slot = store_.table().find(id);
    if (slot == no_index) {
        return no_index;
    }
    if (store_.table()[slot].phase == ItemPhase::chasing) {
        step_.arrivals().note(slot);
    }
    store_.drop(slot);
    return store_.table()[slot].location;
}

bool Items::set_user_data(ItemId id, std::uint64_t user_data) {
    const std::uint32_t slot = store_.table().find(id);
    if (slot != no_index) {
        store_.set_user_data(slot, user_data);
    }
    return slot != no_index;
}

bool Items::remove(ItemId id) {
    const std::uint32_t slot = store_.table().find(id);
    if (slot != no_index) {
        store_.remove(slot);
    }
    return slot != no_index;
}

Status Items::check_release(float seconds) {
    return check_range("the seconds to ignore the magnet", seconds, 0, forever);
}

bool Items::release(ItemId id, float seconds) {
    const std::uint32_t slot = store_.table().find(id);
    if (slot == no_index || store_.table()[slot].phase != ItemPhase::chasing) {
        return false;
    }
    step_.arrivals().reserve(1);
    store_.release(slot, delay_ticks(seconds));
    step_.arrivals().note(slot);
    return true;
}

Status Items::check_blast(Vec2 center, float radius, float speed) const {
    SCREE_TRY(store_.lattice().check_point("the blast's center", center));
    SCREE_TRY(check_range("the blast's radius", radius, 0, forever));
    return check_range("the blast's speed", speed, -largest_float, largest_float);
}

void Items::blast(Vec2 center, float radius, float speed, const BlastOptions& options) {
    detail::blast(store_, *world_,
                  {store_.lattice().to_point(center), to_double(radius), to_double(speed), options},
                  to_drop_);
}

MagnetId Items::add_magnet(const MagnetDef& def) {
    const Magnet magnet = magnets_.prepare(magnets_.next_id(), def);
    magnets_.add(magnet);
    step_.note_magnet(magnet.id);
    return MagnetId::from_bits(magnet.id);
}

void Items::drop_chasers(std::uint64_t magnet, Layers kept) {
    to_drop_.clear();
    store_.chasing().for_each_chaser(magnet, [&](const Chaser& item) {
        if (!store_.kinds()[item.kind].is_attracted_by(kept)) {
            to_drop_.add(item.slot, item.kind);
        }
    });
    step_.arrivals().reserve(to_drop_.slots.size());
    store_.drop_all(to_drop_);
    for (const std::uint32_t slot : to_drop_.slots) {
        step_.arrivals().note(slot);
    }
}

bool Items::set_magnet(MagnetId id, const MagnetDef& def) {
    const Magnet* const old = magnets_.find(id.bits());
    if (old != nullptr && def != old->def) {
        const Magnet magnet = magnets_.prepare(old->id, def);
        if (old->def.attracts != def.attracts) {
            drop_chasers(magnet.id, def.attracts);
        }
        magnets_.replace(magnet);
        step_.note_magnet(magnet.id);
    }
    return old != nullptr;
}

bool Items::set_magnet_center(MagnetId id, Vec2 center) {
    const Magnet* const old = magnets_.find(id.bits());
    if (old == nullptr) {
        return false;
    }
    MagnetDef def = old->def;
    def.center = center;
    return set_magnet(id, def);
}

bool Items::remove(MagnetId id) {
    if (magnets_.find(id.bits()) == nullptr) {
        return false;
    }
    drop_chasers(id.bits(), 0);
    store_.timers().cooldowns.erase_magnet(id.bits());
    magnets_.erase(id.bits());
    return true;
}

Disturbance Items::disturbance_by(const TerrainChange& change) {
    return find_disturbed(store_, *world_, change, disturbed_);
}

void Items::wake(const Disturbance& disturbance) {
    step_.note_change(disturbance.change);
    wake_disturbed(store_, *world_, disturbance);
}

Disturbance Items::disturbance_by_material(std::uint8_t tag, const Materials& materials) {
    return find_disturbed_by_material(store_, *world_, tag, materials, disturbed_);
}

void Items::wake_for_forces(const Disturbance& disturbance) {
    wake_disturbed(store_, *world_, disturbance);
}

Disturbance Items::prepare_scroll(Point by) {
    magnets_.reserve_scroll(store_.lattice().offset_of(by));
    step_.index_frame();
    find_leavers(store_, *world_, step_.arrivals(), by, leavers_);
    return disturbance_by(dropping_of_tiles(store_.lattice(), by));
}

void Items::scroll(Point by, const Disturbance& disturbance) {
    const Point* center = leavers_.centers.data();
    store_.change_each(leavers_.slots, [&](std::uint32_t slot) {
        store_.end_at(slot, *center++, ItemEvent::Type::left_map);
    });
    store_.scroll(by);
    magnets_.scroll(store_.lattice().offset_of(by));
    step_.start_anew();
    wake_disturbed(store_, *world_, disturbance);
}

void Items::step(float seconds, ThreadPool& pool, Callback<std::span<ItemHit>> complete) {
    step_.run(to_double(seconds), pool);
    step_.hits().reserve_to_publish(hits_);
    reserve_large(events_, store_.eventful_count());
    step_.hits().publish(hits_, complete);
    publish_events(store_, events_);
}

void Items::save(ByteWriter& out) const {
    store_.save(out, magnets_);
    step_.arrivals().save(out);
    world_->tile_edits().save(out);
}

Status Items::load(ByteReader& in) {
    SCREE_TRY(store_.load(in, magnets_));
    if (in.version() >= 2) {
        SCREE_TRY(step_.arrivals().load(in));
        SCREE_TRY(world_->tile_edits().load(in, store_.lattice().map_cells));
    }
    return {};
}

void Items::transfer(SnapshotStream& stream) {
    store_.transfer(stream);
    magnets_.transfer(stream);
    step_.arrivals().transfer(stream);
    if (stream.is_reading()) {
        step_.start_anew();
        step_.hits().clear();
        clear_events();
    }
}

} // namespace scree::detail
