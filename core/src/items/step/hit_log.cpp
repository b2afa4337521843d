#include "items/step/hit_log.hpp"

#include <array>
#include <numeric>

namespace scree::detail {

void HitLog::collect(ItemStore& store) {
    std::size_t count = 0;
    for (const ThreadList& thread : lists_) {
        count += thread.list.size();
    }
    reserve_for(collected_, collected_.size() + count);
    for (auto& [list] : lists_) {
        reserve_for(list, count); // Next time, this thread may get all the work.
        for (LoggedHit& logged : list) {
            const ItemHit& hit = logged.hit;
            if (logged.effect == LoggedHit::Effect::pierces &&
                store.table().find(hit.item) != no_index &&
                store.table()[slot_of(hit.item)].kind == hit.kind.bits()) {
                store.pierce(slot_of(hit.item), hit.body.bits());
                logged.effect = LoggedHit::Effect::none;
            }
        }
        for (const auto& [hit, effect] : list) {
            // A failed pass may not have ended the item, which will then make that hit again.
            if (effect != LoggedHit::Effect::ends ||
                store.table()[slot_of(hit.item)].phase == ItemPhase::ended) {
                collected_.push_back(hit);
            }
        }
        list.clear();
    }
}

// A radix sort by slot, which keeps each item's hits in their order.
void HitLog::publish(std::vector<ItemHit>& hits) {
    constexpr unsigned digit_bits = 9;
    std::uint32_t slot_bits = 0;
    order_.clear();
    for (const ItemHit& hit : collected_) {
        order_.push_back(std::uint64_t{slot_of(hit.item)} << 32U | order_.size());
        slot_bits |= slot_of(hit.item);
    }
    spare_.resize(order_.size());
    for (unsigned shift = 32; slot_bits != 0; shift += digit_bits, slot_bits >>= digit_bits) {
        std::array<std::uint32_t, 1U << digit_bits> starts{};
        for (const std::uint64_t key : order_) {
            ++starts[(key >> shift) % starts.size()];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t key : order_) {
            spare_[starts[(key >> shift) % starts.size()]++] = key;
        }
        order_.swap(spare_);
    }
    for (const std::uint64_t key : order_) {
        hits.push_back(collected_[static_cast<std::uint32_t>(key)]);
    }
    collected_.clear();
}

void HitLog::reserve_to_publish(std::vector<ItemHit>& hits) {
    reserve_for(order_, collected_.size());
    reserve_for(spare_, collected_.size());
    reserve_for(hits, collected_.size());
}

} // namespace scree::detail
