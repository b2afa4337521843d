#pragma once

#include "base/thread_pool.hpp"
#include "kernels/crowd_kernels.hpp"
#include "space/rect.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

[[nodiscard]] inline Rect rect_of(const GridBox& box) {
    return {box.min_x, box.min_y, box.max_x, box.max_y};
}

[[nodiscard]] inline std::span<const GridBox> boxes_of(const GridLevel& level) {
    return {level.boxes + level.starts[0], level.boxes + level.starts[level.mask + 1]};
}

/// Some boxes as they were at one moment, counting-sorted by cell. Unlike a BoxIndex it cannot
/// follow a move, but a search reads only a few short arrays.
///
/// Boxes whose longer sides round up to the same power of two share a *level*, with cells of that
/// size. A level's rows are wound around a table with a few buckets for each box, so neighbours in
/// a row stay neighbours, and memory does not depend on how far apart the boxes are. A bucket keeps
/// its boxes in the order of their source.
class BoxGrid {
    /// What is known of the boxes before they are sorted.
    struct alignas(64) Census {
        struct Level {
            std::uint32_t count = 0;
            Point largest{};
        };
        std::array<Level, 32> levels{}; ///< By size class.
        Rect bounds = nowhere;
    };

public:
    /// Takes the boxes of one part of the source.
    class Collector {
    public:
        void add(const Rect& rect, std::uint64_t id) {
            const std::uint32_t size_class = size_class_of(rect);
            Census::Level& level = census_->levels[size_class];
            level = {level.count + 1,
                     {std::max(level.largest.x, rect.width()),
                      std::max(level.largest.y, rect.height())}};
            bounds_ = bounds_.joined(rect);
            *next_++ = {rect.x0, rect.y0, rect.x1, rect.y1, id, size_class, unit_weight};
        }

    private:
        friend class BoxGrid;
        Collector(GridBox* next, Census& census)
            : next_(next), census_(&census), bounds_(census.bounds) {}

        GridBox* next_;
        Census* census_;
        Rect bounds_;
    };

    enum class Cells {
        tight,   ///< For pairs of its own boxes.
        doubled, ///< Twice as large, so that a small search covers few rows.
    };

    /// `collect(first, end, collector)` adds at most one box for each entry of the source between
    /// those two, on any of the pool's threads.
    template <std::invocable<std::size_t, std::size_t, Collector&> Collect>
    void build(std::size_t source_size, Cells cells, ThreadPool& pool, Collect collect) {
        prepare(source_size, pool.size());
        pool.for_ranges(source_size, chunk_size, [&](TaskRange range) {
            Census& census = censuses_[range.thread];
            Collector collector(&unsorted_[range.first], census);
            collect(range.first, range.end, collector);
            census.bounds = collector.bounds_;
            chunk_ends_[range.first / chunk_size] =
                static_cast<std::size_t>(collector.next_ - unsorted_.data());
        });
        sort(source_size, cells, pool);
    }

    /// Smallest boxes first. A level's boxes follow those of the one before.
    [[nodiscard]] std::span<const GridLevel> levels() const {
        return {levels_.data(), level_count_};
    }
    [[nodiscard]] std::span<const GridBox> boxes() const { return {boxes_.data(), size_}; }
    [[nodiscard]] const Rect& bounds() const { return bounds_; }

    /// Calls `change(boxes)` for each crowded bucket, which may reorder and weigh them.
    template <std::invocable<std::span<GridBox>> Change> void for_each_crowded(Change change) {
        for (const GridLevel& level : levels()) {
            for (std::uint32_t bucket = 0; level.fullest > roomy_bucket && bucket <= level.mask;
                 ++bucket) {
                if (const std::uint32_t count = level.starts[bucket + 1] - level.starts[bucket];
                    count > roomy_bucket) [[unlikely]] {
                    change(std::span(boxes_).subspan(level.starts[bucket], count));
                }
            }
        }
    }

    /// Calls `visit(box)` once for each box of a level that overlaps `area`, until it returns
    /// false. `skips_weightless` leaves out the boxes of a pile that are not in its sample.
    template <std::predicate<const GridBox&> Visit>
    bool visit(const GridLevel& level, const Rect& area, Visit visit,
               bool skips_weightless = false) const {
        return visit_ranges(level, area, [&](std::span<const GridBox> boxes, const Rect& corners) {
            for (const GridBox* box = boxes.data(); box != boxes.data() + boxes.size();) {
                if (skips_weightless && box->weight == 0) {
                    box = level.boxes + level.starts[box->bucket + 1];
                } else if (rect_of(*box).overlaps(area) && box->min_y >= corners.y0 &&
                           box->min_y < corners.y1 && !visit(*box)) {
                    return false;
                } else {
                    ++box;
                }
            }
            return true;
        });
    }
    template <std::predicate<const GridBox&> Visit>
    bool visit(const Rect& area, Visit visit) const {
        return std::ranges::all_of(
            levels(), [&](const GridLevel& level) { return this->visit(level, area, visit); });
    }

    /// Calls `visit(boxes, corners)`, until it returns false, for ranges that hold every box which
    /// overlaps `area`. Such a box has its top within `corners` in just one of them.
    template <std::predicate<std::span<const GridBox>, const Rect&> Visit>
    bool visit_ranges(const GridLevel& level, const Rect& area, Visit visit) const {
        const Rect corners =
            Rect{saturate(std::int64_t{area.x0} - level.largest_x + 1),
                 saturate(std::int64_t{area.y0} - level.largest_y + 1), area.x1, area.y1}
                .clipped(bounds_);
        if (corners.is_empty()) {
            return true;
        }
        const auto between = [&](std::uint32_t first, std::uint32_t end) {
            return std::span(level.boxes + level.starts[first], level.boxes + level.starts[end]);
        };
        const std::uint32_t size = level.mask + 1;
        const std::uint32_t column = cell_of(level, corners.x0);
        const std::uint32_t columns = cell_of(level, corners.x1 - 1) + 1 - column;
        const std::uint32_t first_row = cell_of(level, corners.y0);
        const std::uint32_t rows = cell_of(level, corners.y1 - 1) + 1 - first_row;
        if (std::uint64_t{rows} * columns >= size) {
            return visit(between(0, size), everywhere);
        }
        for (std::uint32_t row = first_row; row < first_row + rows; ++row) {
            const auto top_of = [&](std::uint64_t index) {
                return saturate(static_cast<std::int64_t>(index << level.shift) - grid_bias);
            };
            const Rect band{corners.x0, top_of(row), corners.x1, top_of(row + 1)};
            const std::uint32_t first = (row * level.stride + column) & level.mask;
            if (!visit(between(first, std::min(first + columns, size)), band) ||
                (first + columns > size && !visit(between(0, first + columns - size), band))) {
                return false;
            }
        }
        return true;
    }

private:
    /// Entries of the source that a thread takes at once.
    static constexpr std::size_t chunk_size = 4096;

    /// The shift of the smallest cell that holds it.
    [[nodiscard]] static std::uint32_t size_class_of(const Rect& rect) {
        const auto longest = static_cast<std::uint32_t>((rect.width() - 1) | (rect.height() - 1));
        return 32 - static_cast<std::uint32_t>(std::countl_zero(longest | 1U));
    }
    [[nodiscard]] static std::uint32_t cell_of(const GridLevel& level, std::int32_t coordinate) {
        return static_cast<std::uint32_t>(coordinate + grid_bias) >> level.shift;
    }

    void prepare(std::size_t source_size, std::size_t threads);
    void sort(std::size_t source_size, Cells cells, ThreadPool& pool);
    /// Returns the size of all the tables.
    std::uint32_t plan_levels(Cells cells);
    void find_buckets(TaskRange range);
    /// Sorts the boxes of some of the tables' buckets, and returns the most in one.
    std::uint32_t sort_part(std::size_t source_size, std::uint32_t first, std::uint32_t end);

    std::vector<GridBox> unsorted_; ///< A chunk's boxes are at its start.
    std::vector<std::size_t> chunk_ends_;
    std::vector<Census> censuses_;    ///< By thread.
    std::vector<std::uint32_t> keys_; ///< The place of each unsorted box's bucket in `starts_`.

    std::vector<GridBox> boxes_;
    std::vector<std::uint32_t> starts_; ///< The levels' tables, end to end.
    std::array<GridLevel, 32> levels_{};
    std::array<std::uint8_t, 32> level_of_class_{};
    std::size_t level_count_ = 0;
    std::size_t size_ = 0;
    Rect bounds_ = nowhere;
};

} // namespace scree::detail
