#pragma once

#include "base/numbers.hpp"
#include "base/snapshot_stream.hpp"
#include "base/thread_pool.hpp"
#include "kernels/grid_cells.hpp"
#include "kernels/lanes/scalar_lanes.hpp"
#include "space/grid_plan.hpp"
#include "space/rect.hpp"

#include <scree/geometry.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace scree::detail {

/// `Layers`, and one more bit that every box has, even a box on no layer.
using LayerMask = std::uint64_t;
inline constexpr LayerMask every_box = LayerMask{1} << 32U;

/// For a choice in which `all_layers` takes even what is on none.
[[nodiscard]] constexpr LayerMask chosen_by(Layers layers) {
    return layers == all_layers ? every_box : layers;
}
[[nodiscard]] constexpr bool is_among(Layers own, LayerMask chosen) {
    return ((own | every_box) & chosen) != 0;
}

/// Boxes as columns of words, counting-sorted by cell, so that a search reads a few short ranges.
/// The owner may add columns, which are sorted along.
///
/// Boxes of like size share a *level*. Its table has a few buckets for each box, so memory
/// does not depend on how far apart they are. Where its cells are more than that, their rows are
/// wound round the table, and neighbours in a row stay neighbours.
class BoxGrid {
public:
    /// As GridBoxes has them.
    enum Column : std::uint8_t { x, y, shape, id_low, id_high, first_added };

    explicit BoxGrid(std::size_t columns = first_added, GridGrain grain = {})
        : columns_(columns + 1), grain_(grain) {}
    BoxGrid(const BoxGrid&) = delete;
    BoxGrid& operator=(const BoxGrid&) = delete;

    [[nodiscard]] std::size_t size() const { return size_; }
    /// The entries from here on have been added since the sort, and no search finds them.
    [[nodiscard]] std::size_t sorted_size() const { return sorted_size_; }
    /// After this, a sort of so many entries cannot fail.
    void reserve(std::size_t count);
    /// Within what is reserved. The owner fills new entries, and keeps its shapes' counts.
    void resize(std::size_t count);
    void add_column();

    [[nodiscard]] std::size_t column_count() const { return columns_.size() - 1; }
    [[nodiscard]] std::int32_t* column(std::size_t number) { return columns_[number].first; }
    [[nodiscard]] const std::int32_t* column(std::size_t number) const {
        return columns_[number].first;
    }
    void swap_columns(std::size_t a, std::size_t b) { std::swap(columns_[a], columns_[b]); }
    // Each of these has a word for every entry, which the next sort overwrites.
    [[nodiscard]] std::int32_t* spare_column() { return columns_.back().first; }
    [[nodiscard]] std::span<std::uint32_t> scratch() { return std::span(order_).first(size_); }
    [[nodiscard]] std::span<const std::uint32_t> scratch() const { return order_; }

    [[nodiscard]] std::vector<GridShape>& shapes() { return shapes_; }
    [[nodiscard]] std::span<const GridShape> shapes() const { return shapes_; }

    [[nodiscard]] std::size_t shape_index(std::size_t index) const {
        return static_cast<std::size_t>(column(shape)[index] & shape_bits);
    }
    [[nodiscard]] const GridShape& shape_of(std::size_t index) const {
        return shapes_[shape_index(index)];
    }
    [[nodiscard]] Rect rect_of(std::size_t index) const {
        const GridShape& size = shape_of(index);
        return Rect::at({column(x)[index], column(y)[index]}, {size.width, size.height});
    }
    /// As Rect::overlaps, whose differences a hole would overflow.
    [[nodiscard]] bool overlaps(std::size_t index, const Rect& area) const {
        const Rect box = rect_of(index);
        return (int{box.x0 < area.x1} & int{area.x0 < box.x1} & int{box.y0 < area.y1} &
                int{area.y0 < box.y1}) != 0;
    }
    [[nodiscard]] std::uint64_t id_of(std::size_t index) const {
        return std::uint64_t{static_cast<std::uint32_t>(column(id_high)[index])} << 32U |
               static_cast<std::uint32_t>(column(id_low)[index]);
    }
    void write(std::size_t index, Point corner, std::size_t shape_number, std::uint64_t id) {
        column(x)[index] = corner.x;
        column(y)[index] = corner.y;
        column(shape)[index] = static_cast<std::int32_t>(shape_number);
        column(id_low)[index] = static_cast<std::int32_t>(id);
        column(id_high)[index] = static_cast<std::int32_t>(id >> 32U);
    }

    /// Drops the holes, and sorts the first `kept` columns. The others are overwritten.
    void sort(std::size_t kept, const CrowdKernels& kernels, ThreadPool& pool,
              bool weighs_piles = false);
    /// Whether some of the boxes push each other.
    [[nodiscard]] bool has_crowd() const;
    /// After every box has moved by at most that on each axis.
    void loosen(std::int32_t distance) { slack_ = saturate(std::int64_t{slack_} + distance); }

    /// Whether they have moved so far that searches are slow.
    [[nodiscard]] bool is_loose() const { return slack_ > most_slack_; }

    /// Of the first `kept` columns.
    void transfer(SnapshotStream& stream, std::size_t kept);

    [[nodiscard]] GridBoxes boxes() const {
        return {column(x),
                column(y),
                column(shape),
                column(id_low),
                column(id_high),
                shapes_.data(),
                shapes_.size(),
                size_ == sorted_size_ && only_shape_ != no_index ? only_shape_ : shapes_.size(),
                starts_.data(),
                slack_};
    }
    /// A level's boxes follow those of the one before.
    [[nodiscard]] std::span<const GridLevel> levels() const { return levels_; }
    [[nodiscard]] std::uint32_t first_of(const GridLevel& level) const {
        return starts_[level.table];
    }
    [[nodiscard]] std::uint32_t end_of(const GridLevel& level) const {
        return starts_[level.table + level.buckets];
    }
    /// At least those of the sorted boxes.
    [[nodiscard]] Rect bounds() const {
        return levels_.empty() ? nowhere : bounds_.grown(slack_, slack_);
    }

    /// Calls `visit(first, end)`, until it returns false, for ranges of entries that hold each box
    /// of the level which overlaps `area`, once.
    template <std::predicate<std::uint32_t, std::uint32_t> Visit>
    bool visit_ranges(const GridLevel& level, const Rect& area, Visit visit) const {
        const auto cells = [&](const GridAxis& axis, std::int64_t start, std::int64_t end,
                               std::int32_t largest) {
            return cell_range<ScalarLanes>(axis, start - slack_, end + slack_, largest);
        };
        return visit_cells<ScalarLanes>(level, starts_.data(),
                                        cells(level.x, area.x0, area.x1, level.largest_x),
                                        cells(level.y, area.y0, area.y1, level.largest_y), visit);
    }

    /// Calls `visit(index)` for each sorted box on those layers that overlaps `area`, until it
    /// returns false.
    template <std::predicate<std::uint32_t> Visit>
    bool visit(const Rect& area, LayerMask layers, Visit visit) const {
        return std::ranges::all_of(levels_, [&](const GridLevel& level) {
            return !is_among(level.layers, layers) ||
                   visit_ranges(level, area, [&](std::uint32_t first, std::uint32_t end) {
                       return visit_range(first, end, area, layers, visit);
                   });
        });
    }
    /// The same among some entries, sorted or not.
    template <std::predicate<std::uint32_t> Visit>
    bool visit_range(std::uint32_t first, std::uint32_t end, const Rect& area, LayerMask layers,
                     Visit& visit) const {
        for (std::uint32_t index = first; index < end; ++index) {
            if (overlaps(index, area) && is_among(shape_of(index).layers, layers) &&
                !visit(index)) {
                return false;
            }
        }
        return true;
    }

private:
    /// A column. Long ones start at different cache lines of a page, or the loops that read many
    /// side by side would have them all evict each other.
    struct Words {
        void lengthen(std::size_t count, std::size_t kept, std::size_t number);

        std::vector<std::int32_t> memory;
        std::int32_t* first = nullptr;
    };

    /// Fills the entries that kernels read past the end with what is safe to read.
    void pad(std::size_t number) { std::fill_n(column(number) + size_, widest_lanes, 0); }
    void pad();
    void count_sort(std::uint32_t buckets);
    void weigh_piles();
    void permute(std::size_t kept, ThreadPool& pool);

    std::vector<Words> columns_; ///< The last is a spare.
    std::vector<GridShape> shapes_;
    std::vector<GridLevel> levels_;
    std::vector<std::uint32_t> starts_; ///< The levels' tables, end to end.
    std::vector<std::uint32_t> order_;  ///< The entry that a sort brings to each place.
    GridGrain grain_;
    std::size_t size_ = 0;
    std::size_t sorted_size_ = 0;
    std::size_t only_shape_ = no_index; ///< As of the sort, like the next.
    Rect bounds_ = nowhere;
    std::int32_t slack_ = 0;
    std::int32_t most_slack_ = 0;
};

} // namespace scree::detail
