#pragma once

#include "base/reserve.hpp"

#include <concepts>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// Values that are shared by index, and reused once their last owner lets go. Index 0 is a null
/// that reads as `T{}`, and is never counted.
template <std::regular T> class CountedPool {
public:
    [[nodiscard]] T& operator[](std::uint32_t index) { return values_[index]; }
    [[nodiscard]] const T& operator[](std::uint32_t index) const { return values_[index]; }
    [[nodiscard]] bool has_one_owner(std::uint32_t index) const { return owners_[index] == 1; }

    /// After this, so many calls of `make` cannot fail, and move no value.
    void reserve(std::size_t count) {
        const std::size_t size = values_.size() + (count > free_.size() ? count - free_.size() : 0);
        reserve_for(values_, size);
        reserve_for(owners_, size);
        reserve_for(free_, size);
    }

    /// It has one owner, and any value.
    [[nodiscard]] std::uint32_t make() {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(values_.size()));
            values_.emplace_back();
            owners_.push_back(0);
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        owners_[index] = 1;
        return index;
    }

    void share(std::uint32_t index) { owners_[index] += index != 0 ? 1U : 0U; }

    /// Returns whether that was its last owner. It stays readable until the next `make`.
    bool release(std::uint32_t index) {
        const bool was_last = index != 0 && --owners_[index] == 0;
        if (was_last) {
            free_.push_back(index);
        }
        return was_last;
    }

private:
    std::vector<T> values_ = std::vector<T>(1);
    std::vector<std::uint32_t> owners_{0};
    std::vector<std::uint32_t> free_;
};

} // namespace scree::detail
