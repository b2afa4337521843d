#pragma once

#include "base/byte_reader.hpp"
#include "base/hints.hpp"
#include "base/numbers.hpp"
#include "base/paged_array.hpp"
#include "base/snapshot_stream.hpp"
#include "items/rules/kind.hpp"

#include <scree/ids.hpp>
#include <scree/items.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace scree::detail {

/// Which arrays hold an item. An `ended` one only waits for its event to be published.
enum class ItemPhase : std::uint8_t { unused, flying, asleep, chasing, ended };

[[nodiscard]] inline std::uint32_t slot_of(ItemId id) {
    return static_cast<std::uint32_t>(id.bits() >> 32U);
}

/// How an item ended, until the event is published.
struct Ending {
    std::uint64_t magnet;
    Point center;
    ItemEvent::Type type;
};

/// What the hot loops do not need, by slot.
struct alignas(32) ItemRecord {
    std::uint64_t user_data = 0;
    std::uint32_t generation = 0;
    std::uint32_t location = 0; ///< In its phase's arrays; the next free slot when unused.
    Point previous{};           ///< Unless it flies: its center before step number `previous_step`.
    std::uint32_t previous_step = 0;
    KindIndex kind = 0;
    ItemPhase phase = ItemPhase::unused;
    bool has_cooldown : 1 = false; ///< It may be ignoring a magnet.
    bool has_pierced : 1 = false;  ///< It has PiercedBodies.
    std::uint8_t ending_type : 6 = 0;

    /// An item that has ended has no place and is not drawn, so those fields hold its Ending.
    void set_ending(const Ending& ending) {
        phase = ItemPhase::ended;
        location = static_cast<std::uint32_t>(ending.magnet);
        previous_step = static_cast<std::uint32_t>(ending.magnet >> 32U);
        previous = ending.center;
        ending_type = static_cast<std::uint8_t>(ending.type) & 0x3FU;
    }
    [[nodiscard]] Ending ending() const {
        return {std::uint64_t{previous_step} << 32U | location, previous,
                static_cast<ItemEvent::Type>(ending_type)};
    }

    ///     63      32 31         0
    ///     |  slot   | generation |
    [[nodiscard]] ItemId id_in(std::uint32_t slot) const {
        return ItemId::from_bits(std::uint64_t{slot} << 32U | generation);
    }
};

/// Gives items their slots and ids.
class ItemTable {
public:
    static constexpr std::size_t max_items = std::size_t{1} << 28U;

    explicit ItemTable(Arena& arena) : records_(arena) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint32_t slot_count() const { return slot_count_; }

    [[nodiscard]] ItemRecord& operator[](std::uint32_t slot) { return records_[slot]; }
    [[nodiscard]] const ItemRecord& operator[](std::uint32_t slot) const { return records_[slot]; }

    [[nodiscard]] bool is_used(std::uint32_t slot) const {
        return slot < slot_count_ && records_[slot].phase != ItemPhase::unused;
    }

    /// `no_index` for a stale id, which that of an ended item is.
    [[nodiscard]] std::uint32_t find(ItemId id) const {
        const std::uint32_t slot = slot_of(id);
        return is_used(slot) && records_[slot].id_in(slot) == id &&
                       records_[slot].phase != ItemPhase::ended
                   ? slot
                   : no_index;
    }

    /// Null unless it is an item that flies.
    [[nodiscard]] const ItemRecord* find_flying(ItemId id) const {
        const ItemRecord* const record =
            slot_of(id) < slot_count_ ? &records_[slot_of(id)] : nullptr;
        return record != nullptr && record->phase == ItemPhase::flying &&
                       record->generation == static_cast<std::uint32_t>(id.bits())
                   ? record
                   : nullptr;
    }

    /// Makes room for `count` more items, and returns how many slots there may then be.
    std::size_t reserve(std::size_t count) {
        const std::size_t slots = slot_count_ + (count > free_count_ ? count - free_count_ : 0);
        records_.reserve(slots);
        return slots;
    }

    std::uint32_t add() {
        ++size_;
        if (first_free_ == no_index) {
            records_[slot_count_] = {.generation = 1};
            return slot_count_++;
        }
        const std::uint32_t slot = first_free_;
        first_free_ = records_[slot].location;
        --free_count_;
        prefetch(&records_[std::min(records_[slot].previous_step, slot_count_ - 1)]);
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
            record.previous_step = std::exchange(freed_[free_count_ % freed_.size()], slot);
            ++free_count_;
        }
    }

    /// `save_item(slot)` follows each record that is in use.
    template <std::invocable<std::uint32_t> SaveItem>
    void save(ByteWriter& out, SaveItem save_item) const {
        out(slot_count_, first_free_);
        for (std::uint32_t slot = 0; slot < slot_count_; ++slot) {
            const ItemRecord& record = records_[slot];
            if (record.phase == ItemPhase::unused) {
                out(record.generation, record.phase,
                    record.generation != 0 ? record.location : no_index);
            } else {
                out(record.generation, record.phase, record.kind, record.user_data);
                save_item(slot);
            }
        }
    }

    /// Into an empty table. `load_item(slot)` gets a record whose phase and kind are not yet
    /// checked.
    template <std::invocable<std::uint32_t> LoadItem>
    Status load(ByteReader& in, LoadItem load_item) {
        constexpr std::size_t saved_free_slot_size = 9;
        slot_count_ = in.count(saved_free_slot_size, max_items);
        in(first_free_);
        records_.reserve(slot_count_);
        for (std::uint32_t slot = 0; slot < slot_count_; ++slot) {
            ItemRecord& record = records_[slot];
            in(record.generation, record.phase);
            if (record.phase == ItemPhase::unused) {
                in(record.location);
                free_count_ += record.generation != 0 ? 1U : 0U;
            } else {
                in(record.kind, record.user_data);
                ++size_;
                SCREE_TRY(load_item(slot));
            }
        }
        return in.expect(is_free_list_whole(), "the free item slots are miscounted");
    }

    /// Moves the previous centers, and those of ended items.
    void scroll(Offset by) {
        const auto moved = [](std::int64_t coordinate) {
            constexpr std::int64_t limit = std::numeric_limits<std::int32_t>::max();
            return static_cast<std::int32_t>(std::clamp(coordinate, -limit, limit));
        };
        for (std::uint32_t slot = 0; slot < slot_count_; ++slot) {
            Point& previous = records_[slot].previous;
            previous = {moved(previous.x + by.x), moved(previous.y + by.y)};
        }
    }

    void transfer(SnapshotStream& stream) {
        records_.transfer(stream, slot_count_);
        stream(slot_count_, first_free_, free_count_, size_);
    }

private:
    /// A chain of the right length that ends has no loop, so it holds each free slot once.
    [[nodiscard]] bool is_free_list_whole() const {
        std::uint32_t slot = first_free_;
        for (std::size_t left = free_count_; left > 0; --left, slot = records_[slot].location) {
            if (slot >= slot_count_ || is_used(slot) || records_[slot].generation == 0) {
                return false;
            }
        }
        return slot == no_index;
    }

    PagedArray<ItemRecord, 1024> records_;
    std::uint32_t slot_count_ = 0;
    std::uint32_t first_free_ = no_index;
    std::size_t free_count_ = 0;
    std::size_t size_ = 0;
    /// The last that were freed. Each free record names one that is so much further down the list,
    /// for `add` to fetch ahead.
    std::array<std::uint32_t, 8> freed_{};
};

} // namespace scree::detail
