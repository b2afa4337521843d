#include "space/box_grid.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"

#include <numeric>

namespace scree::detail {
namespace {

/// Makes an array at least so long.
template <std::movable T> void make_room(std::vector<T>& array, std::size_t size) {
    reserve_large(array, size);
    array.resize(std::max(size, array.size()));
}

constexpr std::uint32_t key_block = 256;

/// Calls `visit(indexes)` for short lists of the keys from `first` up to `end`, in order.
template <std::invocable<std::span<const std::uint32_t>> Visit>
void for_keys_between(std::span<const std::uint32_t> keys, std::uint32_t first, std::uint32_t end,
                      Visit visit) {
    std::array<std::uint32_t, key_block> list;
    for (std::uint32_t start = 0; start < keys.size(); start += key_block) {
        const auto stop =
            static_cast<std::uint32_t>(std::min<std::size_t>(start + key_block, keys.size()));
        std::size_t count = 0;
        SCREE_UNROLL
        for (std::uint32_t index = start; index < stop; ++index) {
            list[count] = index;
            count += keys[index] - first < end - first ? 1U : 0U;
        }
        visit(std::span<const std::uint32_t>(list.data(), count));
    }
}

} // namespace

void BoxGrid::prepare(std::size_t source_size, std::size_t threads) {
    level_count_ = 0;
    size_ = 0;
    make_room(unsorted_, source_size);
    make_room(keys_, source_size);
    make_room(chunk_ends_, source_size / chunk_size + 1);
    censuses_.assign(threads, {});
}

std::uint32_t BoxGrid::plan_levels(Cells cells) {
    Census all;
    for (const Census& census : censuses_) {
        all.bounds = all.bounds.joined(census.bounds);
        std::ranges::transform(all.levels, census.levels, all.levels.begin(),
                               [](const Census::Level& a, const Census::Level& b) {
                                   return Census::Level{a.count + b.count,
                                                        {std::max(a.largest.x, b.largest.x),
                                                         std::max(a.largest.y, b.largest.y)}};
                               });
    }
    const auto table_size = [](const Census::Level& level) {
        return level.count == 0 ? 0 : std::bit_ceil(std::max(2 * level.count, 64U));
    };
    std::uint32_t buckets = 0;
    std::size_t boxes = 0;
    for (const Census::Level& level : all.levels) {
        buckets += table_size(level);
        boxes += level.count;
    }
    make_room(starts_, buckets + 1);
    make_room(boxes_, boxes);
    size_ = boxes;
    bounds_ = all.bounds;

    const std::uint32_t* starts = starts_.data();
    for (std::size_t size_class = 0; size_class < all.levels.size(); ++size_class) {
        const Census::Level& level = all.levels[size_class];
        if (const std::uint32_t size = table_size(level); size > 0) {
            // The table is about square. An odd stride spreads a column over all of it.
            const auto stride = static_cast<std::uint32_t>(std::sqrt(size)) | 1U;
            const int shift = static_cast<int>(size_class) + (cells == Cells::doubled ? 1 : 0);
            level_of_class_[size_class] = static_cast<std::uint8_t>(level_count_);
            levels_[level_count_++] = {
                boxes_.data(),       starts,          size - 1,        stride,
                std::min(shift, 31), level.largest.x, level.largest.y, 0};
            starts += size;
        }
    }
    return buckets;
}

void BoxGrid::find_buckets(TaskRange range) {
    const std::size_t end = chunk_ends_[range.first / chunk_size];
    for (std::size_t index = range.first; index < end; ++index) {
        GridBox& box = unsorted_[index];
        const GridLevel& level = levels_[level_of_class_[box.bucket]];
        box.bucket =
            (cell_of(level, box.min_y) * level.stride + cell_of(level, box.min_x)) & level.mask;
        keys_[index] = static_cast<std::uint32_t>(level.starts - starts_.data()) + box.bucket;
    }
    std::fill(keys_.data() + end, keys_.data() + range.end, ~0U);
}

std::uint32_t BoxGrid::sort_part(std::size_t source_size, std::uint32_t first, std::uint32_t end) {
    const std::span<const std::uint32_t> keys(keys_.data(), source_size);
    // A bucket's entry is first its count, then its start, and last its end: the next one's start.
    std::uint32_t* const entries = starts_.data() + 1;
    std::fill(entries + first, entries + end, 0);
    for_keys_between(keys, first, end, [&](std::span<const std::uint32_t> indexes) {
        for (const std::uint32_t index : indexes) {
            ++entries[keys[index]];
        }
    });
    const std::uint32_t fullest =
        std::accumulate(entries + first, entries + end, 0U,
                        [](std::uint32_t a, std::uint32_t b) { return std::max(a, b); });
    const auto before = static_cast<std::uint32_t>(
        first == 0 ? 0
                   : std::ranges::count_if(keys, [=](std::uint32_t key) { return key < first; }));
    std::exclusive_scan(entries + first, entries + end, entries + first, before);
    for_keys_between(keys, first, end, [&](std::span<const std::uint32_t> indexes) {
        // In two loops, so that the cache misses of each overlap.
        std::array<GridBox*, key_block> places;
        for (std::size_t at = 0; at < indexes.size(); ++at) {
            places[at] = &boxes_[entries[keys[indexes[at]]]++];
            prefetch(places[at]);
        }
        for (std::size_t at = 0; at < indexes.size(); ++at) {
            *places[at] = unsorted_[indexes[at]];
        }
    });
    return fullest;
}

// Each thread reads every key, and sorts the boxes of its own part of the buckets.
void BoxGrid::sort(std::size_t source_size, Cells cells, ThreadPool& pool) {
    const std::uint32_t buckets = plan_levels(cells);
    pool.for_ranges(source_size, chunk_size, [&](TaskRange range) { find_buckets(range); });

    const std::size_t parts = std::clamp<std::size_t>(size_ / (2 * chunk_size), 1, pool.cores());
    std::array<std::uint32_t, ThreadPool::most_threads> fullest_of;
    pool.for_each_part(parts, [&](std::size_t part) {
        fullest_of[part] =
            sort_part(source_size, static_cast<std::uint32_t>(buckets * part / parts),
                      static_cast<std::uint32_t>(buckets * (part + 1) / parts));
    });
    const std::uint32_t fullest = *std::max_element(fullest_of.data(), fullest_of.data() + parts);
    starts_[0] = 0;
    for (GridLevel& level : levels_) {
        level.fullest = fullest;
    }
}

} // namespace scree::detail
