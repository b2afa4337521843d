#pragma once

#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Tells which slots are in use. The lowest free one is used first, so no save needs their list.
class SlotPool {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint32_t first_free() const { return first_free_; }

    /// After this, taking a slot under `end` cannot fail.
    void reserve(std::size_t end) { grow_to_hold(used_, end / 64); }

    void take(std::uint32_t slot) {
        used_[slot / 64] |= bit_of(slot);
        end_ = std::max(end_, slot + 1);
        if (++size_ == end_) {
            first_free_ = end_;
        } else if (slot == first_free_) {
            std::uint32_t word = slot / 64;
            while (~used_[word] == 0) {
                ++word;
            }
            first_free_ = word * 64 + static_cast<std::uint32_t>(std::countr_one(used_[word]));
        }
    }

    void release(std::uint32_t slot) {
        used_[slot / 64] &= ~bit_of(slot);
        first_free_ = std::min(first_free_, slot);
        --size_;
    }

    /// Calls `visit(first, length)` for rows of slots in use, lowest first.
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

    /// Copies the entries in use of some arrays that are kept by slot, and clears the others.
    template <class... Entry> void transfer(SnapshotStream& stream, std::vector<Entry>&... arrays) {
        const std::size_t count = stream.kept(size_);
        const auto transfer_run = [&](std::size_t first, std::size_t length) {
            (stream.array(arrays.data() + first, length), ...);
        };
        if (stream.is_reading()) {
            for_each_run([&](std::size_t first, std::size_t length) {
                (std::fill_n(&arrays[first], length, Entry{}), ...);
            });
            size_ = count;
        }
        stream(used_, first_free_, end_);
        stream.is_copying() ? for_each_run(transfer_run) : transfer_run(0, count);
    }

private:
    [[nodiscard]] static std::uint64_t bit_of(std::uint32_t slot) {
        return std::uint64_t{1} << slot % 64;
    }

    std::vector<std::uint64_t> used_; ///< A bit for each slot.
    std::size_t size_ = 0;
    std::uint32_t first_free_ = 0;
    std::uint32_t end_ = 0; ///< No slot from here on is in use.
};

} // namespace scree::detail
