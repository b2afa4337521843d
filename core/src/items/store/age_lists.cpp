#include "items/store/age_lists.hpp"

namespace scree::detail {

void AgeLists::save(ByteWriter& out) const {
    for (const List& list : lists_) {
        for (std::uint32_t slot = list.oldest; slot != no_index; slot = younger(slot)) {
            out(slot, born(slot));
        }
    }
}

Status AgeLists::load(ByteReader& in, const ItemTable& table, Ticks now) {
    if (lists_.empty()) {
        return {};
    }
    reserve_slots(table.slot_count());
    std::vector<bool> unlisted(table.slot_count());
    std::size_t left = 0;
    for (std::uint32_t slot = 0; slot < table.slot_count(); ++slot) {
        unlisted[slot] = table.is_used(slot) && (*kinds_)[table[slot].kind].is_timed();
        left += unlisted[slot] ? 1U : 0U;
    }
    constexpr const char* out_of_order = "the items' ages are out of order";
    for (; left > 0; --left) {
        const auto slot = in.get<std::uint32_t>();
        const auto birth = in.get<Ticks>();
        SCREE_TRY(in.expect(table.is_used(slot), "a deadline is for an item that is not there"));
        SCREE_TRY(in.expect(unlisted[slot], out_of_order));
        const std::uint32_t youngest = lists_[table[slot].kind].youngest;
        SCREE_TRY(in.expect(birth >= (youngest != no_index ? born(youngest) : 0) && birth <= now,
                            out_of_order));
        unlisted[slot] = false;
        insert(slot, table[slot].kind, birth);
    }
    return {};
}

} // namespace scree::detail
