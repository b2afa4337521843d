#pragma once

#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// A set of small numbers that is listed at a cost that follows its members alone, in no order.
class SparseSet {
public:
    [[nodiscard]] std::span<const std::uint32_t> members() const { return members_; }

    /// After this, inserting `number` cannot fail.
    void reserve(std::uint32_t number) {
        grow_to_hold(places_, number);
        reserve_for(members_, places_.size());
    }

    /// For one that is not in it.
    void insert(std::uint32_t number) {
        places_[number] = static_cast<std::uint32_t>(members_.size());
        members_.push_back(number);
    }

    /// For one that is.
    void erase(std::uint32_t number) {
        const std::uint32_t last = members_.back();
        members_[places_[number]] = last;
        places_[last] = places_[number];
        members_.pop_back();
    }

    void transfer(SnapshotStream& stream) { stream(members_, places_); }

private:
    std::vector<std::uint32_t> members_;
    std::vector<std::uint32_t> places_; ///< In `members_`, by number.
};

} // namespace scree::detail
