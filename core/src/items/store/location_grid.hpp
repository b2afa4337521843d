#pragma once

#include "base/numbers.hpp"
#include "base/reserve.hpp"
#include "space/rect.hpp"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

namespace scree::detail {

/// A throwaway index of points: a list of locations for each block of a grid that wraps around.
class LocationGrid {
public:
    [[nodiscard]] bool is_valid() const { return valid_; }
    void invalidate() { valid_ = false; }

    /// Starts anew, for locations under `limit`.
    void reset(std::size_t limit) {
        grow_to_hold(next_, limit);
        heads_.assign(side * side, no_index);
        valid_ = true;
    }

    [[nodiscard]] bool has_room_for(std::uint32_t location) const {
        return location < next_.size();
    }

    /// Adds `count` points, at the locations from `first` on.
    void insert(std::uint32_t first, const std::int32_t* x, const std::int32_t* y,
                std::uint32_t count) {
        std::uint32_t* const heads = heads_.data();
        std::uint32_t* const next = next_.data() + first;
        for (std::uint32_t at = 0; at < count; ++at) {
            next[at] = std::exchange(heads[index_of(x[at] >> block_shift, y[at] >> block_shift)],
                                     first + at);
        }
    }

    /// Following the lists of a larger area can cost more than a vector pass over all points.
    [[nodiscard]] static bool is_small(const Rect& area) {
        return std::max(area.width(), area.height()) <= 8 << block_shift;
    }

    /// Visits, once, at least the locations whose point is in a small area.
    template <std::invocable<std::uint32_t> Visit>
    void for_each_near(const Rect& area, Visit visit) const {
        for (std::int32_t row = area.y0 >> block_shift; row <= (area.y1 - 1) >> block_shift;
             ++row) {
            for (std::int32_t column = area.x0 >> block_shift;
                 column <= (area.x1 - 1) >> block_shift; ++column) {
                for (std::uint32_t at = heads_[index_of(column, row)]; at != no_index;
                     at = next_[at]) {
                    visit(at);
                }
            }
        }
    }

private:
    static constexpr int block_shift = 19; ///< 8 to 16 tiles.
    static constexpr std::size_t side = 128;

    [[nodiscard]] static std::size_t index_of(std::int32_t column, std::int32_t row) {
        return static_cast<std::size_t>(row) % side * side +
               static_cast<std::size_t>(column) % side;
    }

    std::vector<std::uint32_t> heads_;
    std::vector<std::uint32_t> next_; ///< By location.
    bool valid_ = false;
};

} // namespace scree::detail
