#include "space/box_grid.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"
#include "base/scatter.hpp"
#include "space/piles.hpp"

#include <algorithm>
#include <numeric>

namespace scree::detail {
namespace {

/// Entries that a thread takes at once.
constexpr std::size_t sort_range = 8192;

template <std::size_t Count>
void gather_columns(const std::uint32_t* order, TaskRange range,
                    const std::array<const std::int32_t*, 3> from,
                    const std::array<std::int32_t*, 3> to) {
    SCREE_UNROLL
    for (std::size_t at = range.first; at < range.end; ++at) {
        const std::uint32_t source = order[at];
        for (std::size_t column = 0; column < Count; ++column) {
            to[column][at] = from[column][source];
        }
    }
}

} // namespace

void BoxGrid::Words::lengthen(std::size_t count, std::size_t kept, std::size_t number) {
    constexpr std::size_t line = 64;
    const std::size_t period = count >= 8192 ? 4096 : line;
    std::vector<std::int32_t> longer;
    detail::lengthen(longer, count + period / sizeof *first);
    const std::size_t skipped =
        (5 * line * number - reinterpret_cast<std::uintptr_t>(longer.data())) % period;
    std::int32_t* const start = longer.data() + skipped / sizeof *first;
    std::copy_n(first, kept, start);
    memory.swap(longer);
    first = start;
}

void BoxGrid::reserve(std::size_t count) {
    if (count + widest_lanes <= order_.size()) {
        return;
    }
    // Growing by an eighth keeps the memory near what is used.
    const std::size_t room = std::max({count + count / 64, order_.size() * 9 / 8, std::size_t{64}});
    levels_.reserve(most_grid_levels);
    lengthen(starts_, grain_.buckets_a_box * (room + widest_lanes) + 3);
    for (std::size_t number = 0; number < columns_.size(); ++number) {
        columns_[number].lengthen(room + widest_lanes, size_, number);
    }
    lengthen(order_, room + widest_lanes); // Last, as it tells how much all the others have.
}

void BoxGrid::add_column() {
    Words added;
    added.lengthen(order_.size(), 0, columns_.size());
    columns_.push_back(std::move(added));
}

void BoxGrid::resize(std::size_t count) {
    size_ = count;
    pad(shape);
}

bool BoxGrid::has_crowd() const {
    const CrowdLayers crowd(shapes_);
    return std::ranges::any_of(
        shapes_, [&](const GridShape& kind) { return kind.count > 0 && crowd.includes(kind); });
}

void BoxGrid::pad() {
    for (std::size_t number = 0; number < columns_.size(); ++number) {
        pad(number);
    }
}

// A bucket's entry is first its count, then its start, and last its end: the next one's start.
void BoxGrid::count_sort(std::uint32_t buckets) {
    const std::span<std::int32_t> keys(columns_.back().first, size_);
    std::uint32_t* const entries = starts_.data() + 1;
    std::fill_n(starts_.data(), buckets + 2, 0);
    scatter(keys, [entries](std::uint32_t, std::uint32_t key) { ++entries[key]; });
    for (GridLevel& level : levels_) {
        std::uint32_t over = 0; // Its top bit is set by a count that is not roomy.
        for (const std::uint32_t count :
             std::span(entries + level.table, level.crowds ? level.buckets : 0)) {
            over |= level.roomy - count;
        }
        level.has_piles = over >> 31U != 0;
    }
    std::uint32_t sum = 0;
    SCREE_UNROLL
    for (std::uint32_t& entry : std::span(entries, buckets + 1)) {
        sum += std::exchange(entry, sum);
    }
    std::uint32_t* const order = order_.data();
    scatter(keys, [&](std::uint32_t index, std::uint32_t key) {
        keys[index] = static_cast<std::int32_t>(entries[key]++);
    });
    scatter(keys, [order](std::uint32_t index, std::uint32_t place) { order[place] = index; });
    size_ = starts_[buckets];
}

void BoxGrid::weigh_piles() {
    for (const GridLevel& level : levels_) {
        const std::uint32_t* const starts = starts_.data() + level.table;
        for (std::uint32_t bucket = 0; level.has_piles && bucket < level.buckets; ++bucket) {
            if (const std::uint32_t count = starts[bucket + 1] - starts[bucket];
                count > level.roomy) [[unlikely]] {
                // The oldest are the sample, in whatever order they were stored.
                const std::span entries = std::span(order_).subspan(starts[bucket], count);
                std::ranges::sort(entries, {}, [&](std::uint32_t index) { return id_of(index); });
                sample_piles(boxes(), level, entries, column(shape));
            }
        }
    }
}

// The columns that are not kept serve as spares, so that one read of the order moves a few.
void BoxGrid::permute(std::size_t kept, ThreadPool& pool) {
    const std::size_t spares = std::min<std::size_t>(columns_.size() - kept, 3);
    for (std::size_t first = 0; first < kept; first += spares) {
        const std::size_t count = std::min(spares, kept - first);
        std::array<const std::int32_t*, 3> from{};
        std::array<std::int32_t*, 3> to{};
        for (std::size_t at = 0; at < count; ++at) {
            from[at] = column(first + at);
            to[at] = column(kept + at);
            swap_columns(first + at, kept + at);
        }
        const auto gather = std::array{gather_columns<1>, gather_columns<2>, gather_columns<3>};
        pool.for_ranges(size_, sort_range, [&](TaskRange range) {
            gather[count - 1](order_.data(), range, from, to);
        });
    }
}

void BoxGrid::sort(std::size_t kept, const CrowdKernels& kernels, ThreadPool& pool,
                   bool weighs_piles) {
    if (size_ == 0) {
        levels_.clear();
        sorted_size_ = 0;
        return;
    }

    if (std::ranges::any_of(levels_, &GridLevel::has_piles)) {
        for (std::int32_t& word : std::span(column(shape), size_)) {
            word &= shape_bits;
        }
    }
    pad();
    sorted_size_ = 0;
    const GridPlan plan =
        plan_levels(shapes_, kernels.bound_corners(boxes(), size_), grain_, levels_);
    most_slack_ = plan.most_slack;
    slack_ = 0;
    bounds_ = nowhere;
    for (const GridLevel& level : levels_) {
        bounds_ = bounds_.joined(
            Rect::at({level.x.origin, level.y.origin}, {level.x.length, level.y.length})
                .swept({level.largest_x, level.largest_y}));
    }
    const auto is_used = [](const GridShape& kind) { return kind.count > 0; };
    only_shape_ =
        std::ranges::count_if(shapes_, is_used) == 1
            ? static_cast<std::size_t>(std::ranges::find_if(shapes_, is_used) - shapes_.begin())
            : no_index;

    if (levels_.empty()) {
        size_ = 0;
    }
    pool.for_ranges(size_, sort_range, [&](TaskRange range) {
        kernels.find_buckets(boxes(), levels_.data(), levels_.size(),
                             static_cast<std::int32_t>(plan.buckets), range.first, range.end,
                             columns_.back().first);
    });
    count_sort(plan.buckets);
    if (weighs_piles) {
        weigh_piles();
    }
    permute(kept, pool);
    sorted_size_ = size_;
    pad();
}

void BoxGrid::transfer(SnapshotStream& stream, std::size_t kept) {
    const std::size_t count = stream.kept(size_);
    const std::size_t buckets =
        stream.kept(levels_.empty() ? 0 : levels_.back().table + levels_.back().buckets + 1);
    if (count > 0) {
        reserve(count);
    }
    stream(shapes_, levels_, size_, sorted_size_, only_shape_, bounds_, slack_, most_slack_);
    stream.array(starts_.data(), buckets);
    for (std::size_t number = 0; number < kept; ++number) {
        stream.array(column(number), count);
    }
    if (stream.is_reading() && count > 0) {
        pad();
    }
}

} // namespace scree::detail
