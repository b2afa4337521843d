#pragma once

#include "base/byte_reader.hpp"
#include "base/paged_array.hpp"
#include "base/snapshot_stream.hpp"
#include "base/sparse_set.hpp"
#include "items/rules/kinds.hpp"
#include "items/store/item_table.hpp"

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

struct Age {
    Ticks born = 0;
    std::uint32_t older = no_index;
    std::uint32_t younger = no_index;
};

/// The items of each timed kind, in order of age. That is also the order of their deadlines, so the
/// next to expire, or to end its pickup delay, is found without a search.
class AgeLists {
public:
    AgeLists(Arena& arena, const Kinds& kinds) : kinds_(&kinds), ages_(arena) {}

    /// Ages cost memory, so they wait for the first timed kind.
    void reserve_kind(KindIndex index, const Kind& kind, std::size_t slots) {
        if (kind.is_timed()) {
            ages_.reserve(slots);
            in_use_.reserve(index);
            grow_to_hold(lists_, index);
        }
    }
    void reserve_slots(std::size_t slots) { ages_.reserve(lists_.empty() ? 0 : slots); }

    /// The timed kinds that have items.
    [[nodiscard]] std::span<const std::uint32_t> kinds() const { return in_use_.members(); }

    // These give `no_index` past the youngest.
    [[nodiscard]] std::uint32_t oldest(KindIndex kind) const { return lists_[kind].oldest; }
    [[nodiscard]] std::uint32_t younger(std::uint32_t slot) const { return ages_[slot].younger; }

    [[nodiscard]] Ticks born(std::uint32_t slot) const { return ages_[slot].born; }

    /// No item of the kind may be younger. Both do nothing for a kind that is not timed.
    void insert(std::uint32_t slot, KindIndex kind, Ticks born) {
        if (!(*kinds_)[kind].is_timed()) {
            return;
        }
        List& list = lists_[kind];
        if (list.youngest == no_index) {
            in_use_.insert(kind);
        }
        ages_[slot] = {born, list.youngest, no_index};
        (list.youngest == no_index ? list.oldest : ages_[list.youngest].younger) = slot;
        list.youngest = slot;
        if (list.oldest_delayed == no_index && (*kinds_)[kind].pickup_delay > 0) {
            list.oldest_delayed = slot;
        }
    }
    void erase(std::uint32_t slot, KindIndex kind) {
        if (!(*kinds_)[kind].is_timed()) {
            return;
        }
        List& list = lists_[kind];
        const Age& age = ages_[slot];
        (age.older == no_index ? list.oldest : ages_[age.older].younger) = age.younger;
        (age.younger == no_index ? list.youngest : ages_[age.younger].older) = age.older;
        if (list.youngest == no_index) {
            in_use_.erase(kind);
        }
        if (list.oldest_delayed == slot) {
            list.oldest_delayed = age.younger;
        }
    }

    /// Visits, once, each item whose pickup delay has ended by `now`.
    template <std::invocable<std::uint32_t> Visit>
    void drain_pickup_delays(Ticks now, Visit visit) {
        for (const std::uint32_t kind : kinds()) {
            for (std::uint32_t& slot = lists_[kind].oldest_delayed;
                 slot != no_index &&
                 born(slot) + (*kinds_)[static_cast<KindIndex>(kind)].pickup_delay <= now;
                 slot = younger(slot)) {
                visit(slot);
            }
        }
    }

    void save(ByteWriter& out) const;

    /// Into empty lists, for all the items of `table`.
    Status load(ByteReader& in, const ItemTable& table, Ticks now);

    /// For a table of so many slots.
    void transfer(SnapshotStream& stream, std::size_t slots) {
        ages_.transfer(stream, lists_.empty() ? 0 : slots);
        stream(lists_);
        in_use_.transfer(stream);
    }

private:
    struct List {
        std::uint32_t oldest = no_index;
        std::uint32_t youngest = no_index;
        std::uint32_t oldest_delayed = no_index; ///< The oldest that magnets may still be ignoring.
    };

    const Kinds* kinds_;
    PagedArray<Age, 1024> ages_; ///< By slot.
    std::vector<List> lists_;    ///< By kind.
    SparseSet in_use_;
};

} // namespace scree::detail
