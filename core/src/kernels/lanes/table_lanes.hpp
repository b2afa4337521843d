#pragma once

#include "kernels/lanes/lane_math.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace scree::detail {

/// A table whose rows are words, for lanes that each name a row.
template <Lanes L, class Row> class LaneTable {
public:
    /// Every lane names the row `only`, unless that is past the last.
    SCREE_INLINE LaneTable(const Row* rows, std::size_t count, std::size_t only)
        : bytes_(reinterpret_cast<const std::uint8_t*>(rows + (only < count ? only : 0))),
          count_(only < count ? 1 : count) {
        if (count_ > 1) {
            std::memset(columns_, 0, sizeof columns_);
        }
        for (std::size_t row = 0;
             count_ <= (ShufflingLanes<L> ? shuffled_words : 1) && row < count_; ++row) {
            for (std::size_t field = 0; field < sizeof(Row) / 4; ++field) {
                std::memcpy(&columns_[field][row], bytes_ + row * sizeof(Row) + 4 * field, 4);
            }
        }
    }

    /// One row in each lane.
    class Rows {
    public:
        SCREE_INLINE Rows(const LaneTable& table, typename L::Ints indexes)
            : indexes_(indexes), table_(&table) {}

        /// `field` is its `offsetof`.
        [[nodiscard]] SCREE_INLINE typename L::Ints ints(std::size_t field) const {
            if (table_->count_ == 1) {
                return L::ints(table_->columns_[field / 4][0]);
            }
            if constexpr (ShufflingLanes<L>) {
                if (table_->count_ <= shuffled_words) [[likely]] {
                    return L::shuffle(table_->columns_[field / 4], table_->count_, indexes_);
                }
            }
            return gather_words<L>(table_->bytes_ + field,
                                   L::multiply(indexes_, L::ints(sizeof(Row))));
        }
        [[nodiscard]] SCREE_INLINE typename L::Floats floats(std::size_t field) const {
            return L::from_bits(ints(field));
        }

    private:
        typename L::Ints indexes_;
        const LaneTable* table_;
    };

    [[nodiscard]] SCREE_INLINE Rows operator[](typename L::Ints indexes) const {
        return {*this, indexes};
    }

private:
    alignas(64) std::int32_t columns_[sizeof(Row) / 4][ShufflingLanes<L> ? shuffled_words : 1];
    const std::uint8_t* bytes_;
    std::size_t count_;
};

} // namespace scree::detail
