// How items end, and how that becomes events.

#include "base/hints.hpp"
#include "items/store/item_store.hpp"

#include <array>

namespace scree::detail {

void ItemStore::announce(std::uint32_t slot) {
    Chaser item = chasing_[table_[slot].location];
    item.announced = true;
    chasing_.set(table_[slot].location, item);
    eventful_.insert(slot);
}

void ItemStore::end(std::uint32_t slot, ItemEvent::Type type, std::uint64_t magnet) {
    end_at(slot, view(slot).center, type, magnet);
}

void ItemStore::end_at(std::uint32_t slot, Point center, ItemEvent::Type type,
                       std::uint64_t magnet) {
    detach(slot);
    put_ended(slot, {magnet, center, type});
}

// Ending an item misses the cache twice, for its record and then for its place. So items go in
// batches, with a loop for each miss, in which the misses of the whole batch overlap.
SCREE_FLATTEN void ItemStore::expire() {
    for (const std::uint32_t index : ages_.kinds()) {
        std::size_t due_count = 0;
        bool has_holes = false;
        const auto kind = static_cast<KindIndex>(index);
        std::uint32_t next = ages_.oldest(kind);
        const auto is_due = [&] {
            return next != no_index && ages_.born(next) + kinds_[kind].lifetime <= now_;
        };
        while (is_due()) {
            std::array<std::uint32_t, 32> batch;
            std::size_t count = 0;
            for (; count < batch.size() && is_due(); next = ages_.younger(next)) {
                prefetch(&table_[next]);
                batch[count++] = next;
            }
            const std::span due(batch.data(), count);
            for (const std::uint32_t slot : due) {
                prefetch_place(slot);
            }
            // Past this, a look at each page for holes costs little.
            has_holes = has_holes || (due_count += count) > flying_.count(kind) / 16;
            for (const std::uint32_t slot : due) {
                if (const ItemRecord& record = table_[slot];
                    has_holes && record.phase == ItemPhase::flying) {
                    end({slot, record.location, view(slot).center, {}}, ItemEvent::Type::expired);
                } else if (record.phase != ItemPhase::ended) {
                    end(slot, ItemEvent::Type::expired);
                }
            }
        }
        if (has_holes) {
            for_each_flight_page(kind,
                                 [&](FlightPage& page, std::uint32_t, bool) { compact(page); });
        }
    }
}

ItemEvent ItemStore::event_for(std::uint32_t slot) const {
    const ItemRecord& record = table_[slot];
    const bool ended = record.phase == ItemPhase::ended;
    const ItemView held = ended ? ItemView{} : view(slot);
    const Ending ending =
        ended ? record.ending() : Ending{held.magnet, held.center, ItemEvent::Type::arrived};
    return {ending.type,
            record.id_in(slot),
            ItemKindId::from_bits(record.kind),
            record.user_data,
            lattice_->to_world(ending.center),
            MagnetId::from_bits(ending.magnet)};
}

SCREE_FLATTEN void ItemStore::publish(std::vector<ItemEvent>& events) {
    reserve_large(events, eventful_.size());
    eventful_.drain([&](std::span<const std::uint32_t> slots) {
        for (const std::uint32_t slot : slots) {
            prefetch(&table_[slot]);
        }
        for (const std::uint32_t slot : slots) {
            events.push_back(event_for(slot));
            if (table_[slot].phase == ItemPhase::ended) {
                erase(slot);
                --ended_count_;
            }
        }
    });
}

} // namespace scree::detail
