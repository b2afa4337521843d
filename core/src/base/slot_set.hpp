#pragma once

#include "base/hints.hpp"
#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace scree::detail {

/// A set of slots that gives them back in order, which sorts a step's events in linear time.
/// It is a bitmap of two levels: a bit for each slot, and above it one for each word of those.
class SlotSet {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool contains(std::uint32_t slot) const {
        return (words_[slot / 64] & bit(slot)) != 0;
    }

    void prefetch_word(std::uint32_t slot) const { prefetch(&words_[slot / 64]); }

    void reserve(std::size_t slots) {
        if (slots > words_.size() * 64) {
            const std::size_t groups = slots / 4096 + 1;
            reserve_for(used_words_, groups);
            reserve_for(words_, groups * 64);
            used_words_.resize(groups);
            words_.resize(groups * 64);
        }
    }

    void insert(std::uint32_t slot) {
        size_ += contains(slot) ? 0U : 1U;
        words_[slot / 64] |= bit(slot);
        used_words_[slot / 4096] |= bit(slot / 64);
    }

    void erase(std::uint32_t slot) {
        size_ -= contains(slot) ? 1U : 0U;
        words_[slot / 64] &= ~bit(slot);
    }

    /// Empties the set, lowest slot first, in batches so that `visit` can fetch ahead.
    template <std::invocable<std::span<const std::uint32_t>> Visit> void drain(Visit visit) {
        std::array<std::uint32_t, 128> batch;
        std::size_t count = 0;
        for (std::uint32_t group = 0; size_ > 0; ++group) {
            for (std::uint64_t used = std::exchange(used_words_[group], 0); used != 0;
                 used &= used - 1) {
                const std::uint32_t word = group * 64 + lowest(used);
                for (std::uint64_t bits = std::exchange(words_[word], 0); bits != 0;
                     bits &= bits - 1) {
                    --size_;
                    batch[count++] = word * 64 + lowest(bits);
                }
                if (count >= 64 || size_ == 0) {
                    visit(std::span<const std::uint32_t>(batch.data(), std::exchange(count, 0)));
                }
            }
        }
    }

    void transfer(SnapshotStream& stream) { stream(words_, used_words_, size_); }

private:
    static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << (index % 64); }
    static std::uint32_t lowest(std::uint64_t bits) {
        return static_cast<std::uint32_t>(std::countr_zero(bits));
    }

    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> used_words_;
    std::size_t size_ = 0;
};

} // namespace scree::detail
