#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"
#include "base/status.hpp"

#include <algorithm>
#include <bit>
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
/// The lowest free slot is used first, so a snapshot needs no list of them.
template <Identified T> class SlotMap {
public:
    /// `things` is their name in messages.
    SlotMap(const char* things, std::size_t limit) : things_(things), limit_(limit) {}

    [[nodiscard]] std::size_t size() const { return size_; }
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
        return (last_serial_ + 1) << id_slot_bits | first_free_;
    }

    /// Changes nothing if it throws.
    T& add() {
        const std::uint64_t id = next_id();
        if (first_free_ == slots_.size()) {
            grow_to_hold(used_, first_free_ / 64);
            reserve_large(slots_, slots_.size() + 1);
            slots_.emplace_back();
        }
        take(first_free_);
        ++last_serial_;
        (*this)[id].id = id;
        return (*this)[id];
    }

    void erase(std::uint64_t id) {
        (*this)[id] = T{};
        used_[slot_of(id) / 64] &= ~bit_of(slot_of(id));
        first_free_ = std::min(first_free_, slot_of(id));
        --size_;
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
        used_.resize((slots_.size() + 63) / 64);
        std::vector<bool> unlisted(slots_.size());
        for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
            if (const auto id = in.get<std::uint64_t>(); id != 0) {
                const std::uint64_t serial = id >> id_slot_bits;
                SCREE_TRY(in.expect(slot_of(id) == slot && serial > 0 && serial <= last_serial_,
                                    "an id does not fit its slot"));
                slots_[slot].id = id;
                take(slot);
                SCREE_TRY(load_one(slots_[slot]));
            } else {
                unlisted[slot] = true;
            }
        }
        for (std::size_t listed = size_; listed < slots_.size(); ++listed) {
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
        const std::size_t count = stream.kept(size_);
        reserve_large(slots_, slots);
        (beside.resize(std::max(slots, beside.size())), ...);
        const auto transfer_run = [&](std::size_t first, std::size_t length) {
            stream.array(slots_.data() + first, length);
            (stream.array(beside.data() + first, length), ...);
        };
        if (stream.is_reading()) {
            for_each_run([&](std::size_t first, std::size_t length) {
                std::fill_n(&slots_[first], length, T{});
                (std::fill_n(&beside[first], length, Beside{}), ...);
            });
            slots_.resize(slots);
            size_ = count;
        }
        stream(used_, first_free_, last_serial_);
        stream.is_copying() ? for_each_run(transfer_run) : transfer_run(0, count);
    }

private:
    static constexpr std::uint64_t max_serial = (std::uint64_t{1} << (64 - id_slot_bits)) - 1;

    [[nodiscard]] static std::uint64_t bit_of(std::uint32_t slot) {
        return std::uint64_t{1} << slot % 64;
    }

    void take(std::uint32_t slot) {
        used_[slot / 64] |= bit_of(slot);
        if (++size_ == slots_.size()) {
            first_free_ = static_cast<std::uint32_t>(size_);
        } else if (slot == first_free_) {
            std::uint32_t word = slot / 64;
            while (~used_[word] == 0) {
                ++word;
            }
            first_free_ = word * 64 + static_cast<std::uint32_t>(std::countr_one(used_[word]));
        }
    }

    /// Calls `visit(first, length)` for rows of slots in use.
    template <std::invocable<std::size_t, std::size_t> Visit> void for_each_run(Visit visit) const {
        const std::span<const std::uint64_t> words = used_;
        for (std::size_t word = 0; word < words.size(); ++word) {
            // Adding its lowest bit carries through the lowest run.
            for (std::uint64_t bits = words[word]; bits != 0; bits &= bits + (bits & (0 - bits))) {
                const int first = std::countr_zero(bits);
                visit(word * 64 + static_cast<std::size_t>(first),
                      static_cast<std::size_t>(std::countr_one(bits >> first)));
            }
        }
    }

    const char* things_;
    std::size_t limit_;
    std::vector<T> slots_;
    std::vector<std::uint64_t> used_; ///< A bit for each slot.
    std::uint32_t first_free_ = 0;
    std::size_t size_ = 0;
    std::uint64_t last_serial_ = 0;
};

} // namespace scree::detail
