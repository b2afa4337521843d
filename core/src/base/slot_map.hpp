#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/reserve.hpp"
#include "base/slot_pool.hpp"
#include "base/snapshot_stream.hpp"
#include "base/status.hpp"

#include <algorithm>

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace scree::detail {

/// A SlotMap's id. The serial number only grows, so the smaller id is the older one.
///
///     63            24 23      0
///     | serial number |  slot   |
inline constexpr unsigned id_slot_bits = 24;

[[nodiscard]] constexpr std::uint32_t slot_of(std::uint64_t id) {
    return static_cast<std::uint32_t>(id & ((1U << id_slot_bits) - 1));
}

template <class T>
concept Identified = std::default_initializable<T> && std::same_as<decltype(T::id), std::uint64_t>;

/// Gives things their ids and their slots. A free slot's id is zero.

template <Identified T> class SlotMap {
public:
    /// `things` is their name in messages.
    SlotMap(const char* things, std::size_t limit) : things_(things), limit_(limit) {}

    [[nodiscard]] std::size_t size() const { return pool_.size(); }
    [[nodiscard]] std::span<const T> slots() const { return slots_; }

    [[nodiscard]] T& operator[](std::uint64_t id) { return slots_[slot_of(id)]; }
    [[nodiscard]] const T& operator[](std::uint64_t id) const { return slots_[slot_of(id)]; }
    [[nodiscard]] bool contains(std::uint64_t id) const {
        return id != 0 && slot_of(id) < slots_.size() && slots_[slot_of(id)].id == id;
    }
    /// Null for a stale id.
    [[nodiscard]] const T* find(std::uint64_t id) const {
        return contains(id) ? &(*this)[id] : nullptr;
    }

    Status check_room() const {
        return size() < limit_ && last_serial_ < max_serial
                   ? Status{}
                   : Status::failure("the world has reached its limit of " +
                                     std::to_string(limit_) + " " + things_);
    }

    /// The id that `add` will give.
    [[nodiscard]] std::uint64_t next_id() const {
        return (last_serial_ + 1) << id_slot_bits | pool_.first_free();
    }

    /// Things that are kept elsewhere take serial numbers too, so that all ids share one order.
    [[nodiscard]] std::uint64_t last_serial() const { return last_serial_; }
    [[nodiscard]] bool has_serials(std::size_t count) const {
        return count <= max_serial - last_serial_;
    }
    std::uint64_t take_serial() { return ++last_serial_; }

    /// Changes nothing if it throws.
    T& add() {
        const std::uint64_t id = next_id();
        if (slot_of(id) == slots_.size()) {
            pool_.reserve(slots_.size() + 1);
            reserve_large(slots_, slots_.size() + 1);
            slots_.emplace_back();
        }
        pool_.take(slot_of(id));
        ++last_serial_;
        (*this)[id].id = id;
        return (*this)[id];
    }

    void erase(std::uint64_t id) {
        (*this)[id] = T{};
        pool_.release(slot_of(id));
    }

    template <std::invocable<const T&> SaveOne> void save(ByteWriter& out, SaveOne save_one) const {
        out(last_serial_);
        out.count(slots_.size());
        for (const T& entry : slots_) {
            out(entry.id);
            if (entry.id != 0) {
                save_one(entry);
            }
        }
        for (auto slot = static_cast<std::uint32_t>(slots_.size()); slot-- > 0;) {
            if (slots_[slot].id == 0) {
                out(slot);
            }
        }
    }

    /// Into an empty map. `load_one` gets each entry with its id set, and returns a Status.
    template <std::invocable<T&> LoadOne> Status load(ByteReader& in, LoadOne load_one) {
        in(last_serial_);
        SCREE_TRY(in.expect(last_serial_ <= max_serial, "an id counter is past its limit"));
        // The shortest entry is a free slot: a zero id, and its place in the free list.
        slots_.resize(in.count(sizeof(std::uint64_t) + sizeof(std::uint32_t), limit_));
        pool_.reserve(slots_.size());
        std::vector<bool> unlisted(slots_.size());
        for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
            if (const auto id = in.get<std::uint64_t>(); id != 0) {
                const std::uint64_t serial = id >> id_slot_bits;
                SCREE_TRY(in.expect(slot_of(id) == slot && serial > 0 && serial <= last_serial_,
                                    "an id does not fit its slot"));
                slots_[slot].id = id;
                pool_.take(slot);
                SCREE_TRY(load_one(slots_[slot]));
            } else {
                unlisted[slot] = true;
            }
        }
        for (std::size_t listed = size(); listed < slots_.size(); ++listed) {
            const auto slot = in.get<std::uint32_t>();
            SCREE_TRY(in.expect(slot < slots_.size() && unlisted[slot],
                                "a free slot is in use or listed twice"));
            unlisted[slot] = false;
        }
        return in.status();
    }

    /// Copies only the slots in use, and the same entries of arrays that are kept by slot.
    template <class... Beside>
    void transfer(SnapshotStream& stream, std::vector<Beside>&... beside) {
        const std::size_t slots = stream.kept(slots_.size());
        reserve_large(slots_, slots);
        (beside.resize(std::max(slots, beside.size())), ...);
        if (stream.is_reading()) {
            slots_.resize(std::max(slots, slots_.size()));
        }
        pool_.transfer(stream, slots_, beside...);
        if (stream.is_reading()) {
            slots_.resize(slots);
        }
        stream(last_serial_);
    }

private:
    static constexpr std::uint64_t max_serial = (std::uint64_t{1} << (64 - id_slot_bits)) - 1;

    const char* things_;
    std::size_t limit_;
    std::vector<T> slots_;
    SlotPool pool_;
    std::uint64_t last_serial_ = 0;
};

} // namespace scree::detail
