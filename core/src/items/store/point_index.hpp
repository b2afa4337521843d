#pragma once

#include "base/hints.hpp"
#include "base/mutex.hpp"
#include "base/numbers.hpp"
#include "base/reserve.hpp"
#include "kernels/item_kernels.hpp"
#include "space/rect.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <concepts>
#include <cstdint>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

namespace scree::detail {

/// Awake items by place, until the next step moves them: a list for each block of a grid that wraps
/// around. It names them by location, and follows them from one to another.
class PointIndex {
public:
    /// Starts anew, for locations under `limit`.
    void reset(std::size_t limit) {
        // Room for some to be added later.
        grow_to_hold(next_, limit + limit / 8);
        grow_to_hold(location_of_, next_.size() - 1);
        grow_to_hold(node_of_, limit);
        heads_.assign(std::size_t{side} * side, no_index);
        next_spare_ = static_cast<std::uint32_t>(limit);
        has_changed_ = false;
    }

    /// Adds `count` points at the locations from `first` on, once each after a `reset`.
    void fill(std::uint32_t first, const std::int32_t* x, const std::int32_t* y,
              std::uint32_t count) {
        std::array<std::uint32_t, flight_lanes> blocks;
        for (std::uint32_t at = 0; at < count; ++at) {
            blocks[at] = block_at({x[at], y[at]});
        }
        std::uint32_t* const heads = heads_.data();
        std::uint32_t* const next = &next_[first];
        SCREE_UNROLL
        for (std::uint32_t at = 0; at < count; ++at) {
            next[at] = std::exchange(heads[blocks[at]], first + at);
        }
    }

    /// Returns false if it has no room, and must be made anew.
    [[nodiscard]] bool add(std::uint32_t location, Point point) {
        if (location >= node_of_.size() || next_spare_ == next_.size()) {
            return false;
        }
        begin_change();
        const std::uint32_t node = node_of_[location] = next_spare_++;
        next_[node] = std::exchange(heads_[block_at(point)], node);
        location_of_[node] = location;
        return true;
    }

    /// The point at `last` takes over the location, unless that is the same.
    void erase(std::uint32_t location, std::uint32_t last) {
        begin_change();
        const std::uint32_t gone = node_of_[location];
        location_of_[node_of_[location] = node_of_[last]] = location;
        location_of_[gone] = no_index;
    }

    /// Following the lists of a larger area can cost more than a vector pass over all points.
    [[nodiscard]] static bool is_small(const Rect& area) {
        return std::int64_t{area.width() >> block_shift} * (area.height() >> block_shift) <= 256 &&
               std::max(area.width(), area.height()) >> block_shift < std::int32_t{side} - 1;
    }

    /// So can following those of a heap.
    [[nodiscard]] bool is_sparse(const Rect& area) const {
        std::size_t left = next_spare_ / 64;
        return visit_nodes(area, [&](std::uint32_t) { return left-- > 0; });
    }

    /// Visits, once, the location of each point in a small area, and of some others.
    template <std::invocable<std::uint32_t> Visit>
    void for_each_in(const Rect& area, Visit visit) const {
        (void)visit_nodes(area, [&](std::uint32_t node) {
            if (const std::uint32_t location = has_changed_ ? location_of_[node] : node;
                location != no_index) {
                visit(location);
            }
            return true;
        });
    }

private:
    static constexpr int block_shift = 18; ///< 4 to 8 tiles.
    static constexpr std::uint32_t side = 256;

    /// Until `visit` returns false.
    template <std::predicate<std::uint32_t> Visit>
    [[nodiscard]] bool visit_nodes(const Rect& area, Visit visit) const {
        constexpr std::int32_t block = 1 << block_shift;
        for (std::int32_t y = area.y0 & -block; y < area.y1; y += block) {
            for (std::int32_t x = area.x0 & -block; x < area.x1; x += block) {
                for (std::uint32_t at = heads_[block_at({x, y})]; at != no_index; at = next_[at]) {
                    if (!visit(at)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    [[nodiscard]] static std::uint32_t block_at(Point point) {
        return static_cast<std::uint32_t>(point.y >> block_shift) % side * side +
               static_cast<std::uint32_t>(point.x >> block_shift) % side;
    }

    void begin_change() {
        if (!std::exchange(has_changed_, true)) {
            std::iota(location_of_.begin(), location_of_.end(), 0U);
            std::iota(node_of_.begin(), node_of_.end(), 0U);
        }
    }

    std::vector<std::uint32_t> heads_;
    std::vector<std::uint32_t> next_; ///< By node.
    std::uint32_t next_spare_ = 0;

    /// Until it has, a point's node is its location, and these two are not written.
    bool has_changed_ = false;
    std::vector<std::uint32_t> location_of_;
    std::vector<std::uint32_t> node_of_;
};

/// A PointIndex that is built once there are enough searches between two steps to repay it.
/// Searches are safe side by side.
class LazyPointIndex {
public:
    /// Null means that a search must pass over all `limit` locations. `fill(index)` adds the
    /// points.
    template <std::invocable<PointIndex&> Fill>
    [[nodiscard]] const PointIndex* for_search(const Rect& area, std::size_t limit,
                                               Fill fill) const {
        // Fewer items are passed over faster than the index is cleared.
        constexpr std::size_t least_indexed = 4096;
        if (limit < least_indexed || !PointIndex::is_small(area)) {
            return nullptr;
        }
        const bool is_due = searches_.load(std::memory_order_relaxed) >= searches_worth_an_index;
        if (!is_due) {
            searches_.fetch_add(1, std::memory_order_relaxed);
        }
        if (!is_built_.load(std::memory_order_acquire)) {
            if (!is_due && !was_due_) {
                return nullptr;
            }
            if (const std::lock_guard lock(building_); !is_built_) {
                index_.reset(limit);
                fill(index_);
                is_built_ = true;
            }
        }
        return index_.is_sparse(area) ? &index_ : nullptr;
    }

    [[nodiscard]] bool is_built() const { return is_built_.load(std::memory_order_relaxed); }

    void add(std::uint32_t location, Point point) {
        if (is_built() && !index_.add(location, point)) [[unlikely]] {
            is_built_ = false;
        }
    }
    void erase(std::uint32_t location, std::uint32_t last) {
        if (is_built()) [[unlikely]] {
            index_.erase(location, last);
        }
    }

    /// Before the points move.
    void forget() {
        was_due_ = searches_.exchange(0, std::memory_order_relaxed) >= searches_worth_an_index;
        is_built_.store(false, std::memory_order_relaxed);
    }

private:
    /// Building it costs about as much as this many vector passes.
    static constexpr std::size_t searches_worth_an_index = 8;

    mutable PointIndex index_;
    mutable Mutex building_;
    mutable std::atomic<bool> is_built_ = false;
    mutable std::atomic<std::size_t> searches_ = 0;
    bool was_due_ = false; ///< Between the two steps before.
};

} // namespace scree::detail
