#pragma once

#include "items/kind.hpp"
#include "items/paged.hpp"

#include <scree/ids.hpp>

#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// Which arrays hold an item. An `ended` one only waits for its event to be published.
enum class ItemPhase : std::uint8_t { unused, flying, asleep, chasing, ended };

/// What the hot loops do not need, by slot. An id is the slot above its generation.
struct alignas(32) ItemRecord {
    std::uint64_t user_data = 0;
    std::uint32_t generation = 0;
    std::uint32_t location = 0; ///< In its phase's arrays; the next free slot when unused.
    Point previous{};           ///< The center before step number `previous_frame`.
    std::uint32_t previous_frame = 0;
    std::uint16_t kind = 0;
    ItemPhase phase = ItemPhase::unused;
    bool shuns = false; ///< It may be ignoring a magnet.

    [[nodiscard]] ItemId id_in(std::uint32_t slot) const {
        return ItemId::from_bits(std::uint64_t{slot} << 32U | generation);
    }
};

/// For the items of timed kinds.
struct ItemAge {
    Ticks born = 0;
    std::uint32_t older = nowhere;
    std::uint32_t younger = nowhere;
};

/// Gives items their slots and ids, and keeps each timed kind's items in order of age.
class ItemTable {
public:
    static constexpr std::size_t max_items = std::size_t{1} << 28U;

    explicit ItemTable(Arena& arena) : records_(arena), ages_(arena) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint32_t slot_count() const { return slot_count_; }
    [[nodiscard]] std::uint32_t first_free() const { return first_free_; }

    [[nodiscard]] ItemRecord& operator[](std::uint32_t slot) { return records_[slot]; }
    [[nodiscard]] const ItemRecord& operator[](std::uint32_t slot) const { return records_[slot]; }
    [[nodiscard]] const ItemAge& age(std::uint32_t slot) const { return ages_[slot]; }

    [[nodiscard]] ItemId id_of(std::uint32_t slot) const { return records_[slot].id_in(slot); }

    /// `nowhere` for a stale id.
    [[nodiscard]] std::uint32_t find(ItemId id) const {
        const auto slot = static_cast<std::uint32_t>(id.bits() >> 32U);
        return slot < slot_count_ && records_[slot].phase != ItemPhase::unused && id_of(slot) == id
                   ? slot
                   : nowhere;
    }

    /// Makes room for `count` more items, and returns how many slots there may then be.
    std::size_t reserve(std::size_t count) {
        const std::size_t slots = slot_count_ + (count > free_count_ ? count - free_count_ : 0);
        records_.reserve(slots);
        if (keeps_ages_) {
            ages_.reserve(slots);
        }
        return slots;
    }

    /// Ages cost memory, so they wait for the first timed kind.
    void keep_ages() {
        ages_.reserve(slot_count_);
        keeps_ages_ = true;
    }

    std::uint32_t add() {
        ++size_;
        if (first_free_ == nowhere) {
            records_[slot_count_].generation = 1;
            return slot_count_++;
        }
        const std::uint32_t slot = first_free_;
        first_free_ = records_[slot].location;
        --free_count_;
        return slot;
    }

    /// A slot whose generations have run out is retired, so no id ever comes back.
    void erase(std::uint32_t slot) {
        ItemRecord& record = records_[slot];
        record.phase = ItemPhase::unused;
        --size_;
        if (++record.generation != 0) {
            record.location = first_free_;
            first_free_ = slot;
            ++free_count_;
        }
    }

    /// Takes the counts of a saved table. The caller writes the records.
    void assign(std::uint32_t slot_count, std::size_t size, std::uint32_t first_free,
                std::size_t free_count) {
        slot_count_ = slot_count;
        size_ = size;
        first_free_ = first_free;
        free_count_ = free_count;
    }

    /// No item of the kind may be younger.
    void start_aging(std::uint32_t slot, Kind& kind, Ticks born) {
        if (!kind.is_timed()) {
            return;
        }
        ages_[slot] = {born, kind.youngest, nowhere};
        (kind.youngest == nowhere ? kind.oldest : ages_[kind.youngest].younger) = slot;
        kind.youngest = slot;
        if (kind.next_to_ripen == nowhere && kind.pickup_delay > 0) {
            kind.next_to_ripen = slot;
        }
    }

    void stop_aging(std::uint32_t slot, Kind& kind) {
        if (!kind.is_timed()) {
            return;
        }
        const ItemAge& age = ages_[slot];
        (age.older == nowhere ? kind.oldest : ages_[age.older].younger) = age.younger;
        (age.younger == nowhere ? kind.youngest : ages_[age.younger].older) = age.older;
        if (kind.next_to_ripen == slot) {
            kind.next_to_ripen = age.younger;
        }
    }

private:
    Paged<ItemRecord, 1024> records_;
    Paged<ItemAge, 1024> ages_;
    std::uint32_t slot_count_ = 0;
    std::uint32_t first_free_ = nowhere;
    std::size_t free_count_ = 0;
    std::size_t size_ = 0;
    bool keeps_ages_ = false;
};

} // namespace scree::detail
