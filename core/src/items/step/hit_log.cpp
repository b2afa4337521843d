#include "items/step/hit_log.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace scree::detail {
namespace {

constexpr unsigned slot_shift = 36;
constexpr unsigned thread_shift = 28;

} // namespace

void HitLog::collect(ItemStore& store, bool has_failed) {
    std::size_t count = 0;
    for (const ThreadList& thread : lists_) {
        count += thread.list.size();
    }
    reserve_for(order_, count);
    for (std::uint32_t thread = 0; thread < lists_.size(); ++thread) {
        auto& [list, collected] = lists_[thread];
        reserve_for(list, count); // Next time, this thread may get all the work.
        for (; collected < list.size(); ++collected) {
            const auto& [hit, effect] = list[collected];
            const std::uint32_t slot = slot_of(hit.item);
            if (effect == LoggedHit::Effect::pierces && store.table().find(hit.item) != no_index &&
                store.table()[slot].kind == hit.kind.bits()) {
                store.pierce(slot, hit.body.bits());
            }
            // A failed pass may not have ended the item, which will then make that hit again.
            if (!has_failed || effect != LoggedHit::Effect::ends ||
                store.table()[slot].phase == ItemPhase::ended) {
                order_.push_back(Entry{slot} << slot_shift | Entry{thread} << thread_shift |
                                 collected);
            }
        }
    }
}

void HitLog::reserve_to_publish(std::vector<ItemHit>& hits) {
    reserve_for(spare_, order_.capacity());
    reserve_for(hits, order_.size());
}

// A radix sort by slot, which keeps each item's hits in their order.
void HitLog::publish(std::vector<ItemHit>& hits, Callback<std::span<ItemHit>> complete) {
    constexpr unsigned digit_bits = 9;
    Entry slot_bits = 0;
    for (const Entry entry : order_) {
        slot_bits |= entry >> slot_shift;
    }
    spare_.resize(order_.size());
    for (unsigned shift = slot_shift; slot_bits != 0;
         shift += digit_bits, slot_bits >>= digit_bits) {
        std::array<std::uint32_t, 1U << digit_bits> starts{};
        for (const Entry entry : order_) {
            ++starts[(entry >> shift) % starts.size()];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Entry entry : order_) {
            spare_[starts[(entry >> shift) % starts.size()]++] = entry;
        }
        order_.swap(spare_);
    }
    const auto hit_at = [&](Entry entry) -> const ItemHit& {
        return lists_[entry >> thread_shift & 0xFFU].list[entry % (1U << thread_shift)].hit;
    };
    for (std::span<const Entry> left = order_; !left.empty();) {
        const auto some = left.first(std::min<std::size_t>(left.size(), 64));
        for (const Entry entry : some) {
            prefetch(&hit_at(entry));
            prefetch(&hit_at(entry).body_user_data);
        }
        for (const Entry entry : some) {
            hits.push_back(hit_at(entry));
        }
        complete(std::span(hits).last(some.size()));
        left = left.subspan(some.size());
    }
    clear();
}

void HitLog::clear() {
    for (auto& [list, collected] : lists_) {
        list.clear();
        collected = 0;
    }
    order_.clear();
}

} // namespace scree::detail
