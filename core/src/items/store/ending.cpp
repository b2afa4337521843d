// How items end.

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
    for (const std::uint32_t index : timers_.ages.kinds()) {
        std::size_t due_count = 0;
        bool has_holes = false;
        const auto kind = static_cast<KindIndex>(index);
        std::uint32_t next = timers_.ages.oldest(kind);
        const auto is_due = [&] {
            return next != no_index &&
                   timers_.ages.born(next) + kinds_[kind].lifetime <= timers_.now;
        };
        while (is_due()) {
            std::array<std::uint32_t, 32> batch;
            std::size_t count = 0;
            for (; count < batch.size() && is_due(); next = timers_.ages.younger(next)) {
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

} // namespace scree::detail
