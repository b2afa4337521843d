#include "space/spatial_hash.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace scree::detail {
namespace {

constexpr std::size_t least_buckets = 64;
constexpr std::size_t buckets_a_box = 4;
constexpr std::size_t least_to_fit = 1024;

/// Marks an entry of `previous_` that is the bucket of which its box is the first.
constexpr std::uint32_t head_bit = 1U << 31U;

/// Most areas need no more cells than one block has. Those of a block never share a bucket.
constexpr Point block_size{2, 3};

/// One branch for both, as a mover always finds itself.
bool is_met(const IndexedBox& box, const Rect& area, std::uint64_t except) {
    return ((0 - std::uint64_t{box.rect.overlaps(area)}) & (box.id ^ except)) != 0;
}

int shift_for(std::int32_t side) {
    return std::clamp(33 - std::countl_zero(static_cast<std::uint32_t>(side - 1)), 12, 30);
}

/// A thin box gets thicker cells, or an actor's search would cross many.
Point smallest_cell_for(Point size_class) {
    const std::int32_t least = std::min(std::max(size_class.x, size_class.y), 17);
    return {std::max(size_class.x, least), std::max(size_class.y, least)};
}

} // namespace

SpatialHash::SpatialHash(const Rect& typical)
    : size_class_{shift_for(typical.width()), shift_for(typical.height())},
      shift_(smallest_cell_for(size_class_)) {}

bool SpatialHash::suits(const Rect& rect) const {
    return std::abs(shift_for(rect.width()) - size_class_.x) <= 1 &&
           std::abs(shift_for(rect.height()) - size_class_.y) <= 1;
}

Rect SpatialHash::bounds() const {
    const auto edge = [](std::int64_t cell, int shift, std::int32_t past) {
        return saturate((cell << shift) + past);
    };
    return boxes_.empty()
               ? nowhere
               : Rect{edge(used_cells_.x0, shift_.x, 0), edge(used_cells_.y0, shift_.y, 0),
                      edge(used_cells_.x1, shift_.x, largest_.x),
                      edge(used_cells_.y1, shift_.y, largest_.y)};
}

inline Rect SpatialHash::cell_of(const Rect& rect) const {
    return Rect::at({rect.x0 >> shift_.x, rect.y0 >> shift_.y}, {1, 1});
}

inline Rect SpatialHash::cells_for(const Rect& area) const {
    const auto first = [](std::int32_t edge, std::int32_t size, int shift) {
        return static_cast<std::int32_t>((std::int64_t{edge} - size + 1) >> shift);
    };
    return {first(area.x0, largest_.x, shift_.x), first(area.y0, largest_.y, shift_.y),
            ((area.x1 - 1) >> shift_.x) + 1, ((area.y1 - 1) >> shift_.y) + 1};
}

inline std::uint32_t SpatialHash::bucket_of(std::int32_t column, std::int32_t row) const {
    return (static_cast<std::uint32_t>(row) * stride_ + static_cast<std::uint32_t>(column)) &
           static_cast<std::uint32_t>(buckets_.size() - 1);
}

// The buckets' lists are walked side by side through a queue, so that their cache misses overlap
// and their ends are no branches to guess.
template <std::predicate<const IndexedBox&> Visit>
SCREE_INLINE bool SpatialHash::visit_block(const Rect& block, Visit visit) const {
    std::array<std::uint32_t, 8> queue;
    std::size_t end = 0;
    const auto last = static_cast<std::uint32_t>(boxes_.size() - 1);
    const auto enqueue = [&](std::uint32_t index) {
        queue[end % queue.size()] = index;
        end += index != no_index ? 1U : 0U;
        prefetch(&boxes_[std::min(index, last)]);
    };
    SCREE_UNROLL
    for (std::int32_t row = 0; row < block_size.y; ++row) {
        // A row past the block reads the first again, which is no new cache miss.
        const std::int32_t is_past = (block.height() - 1 - row) >> 31;
        const std::int32_t read = block.y0 + (row & ~is_past);
        enqueue(buckets_[bucket_of(block.x0, read)] | static_cast<std::uint32_t>(is_past));
        enqueue(buckets_[bucket_of(block.x0 + 1, read)] |
                static_cast<std::uint32_t>(is_past | (block.width() - 2) >> 31));
    }
    for (std::size_t at = 0; at < end; ++at) {
        const IndexedBox& box = boxes_[queue[at % queue.size()]];
        enqueue(box.next);
        if (!visit(box)) {
            return false;
        }
    }
    return true;
}

inline bool SpatialHash::visit_all(const Rect& area, std::uint64_t except,
                                   PredicateRef<IndexedBox> visit) const {
    return std::ranges::all_of(
        boxes_, [&](const IndexedBox& box) { return !is_met(box, area, except) || visit(box); });
}

SCREE_NOINLINE SCREE_FLATTEN bool SpatialHash::visit(const Rect& area, std::uint64_t except,
                                                     PredicateRef<IndexedBox> visit) const {
    if (boxes_.size() < 4) {
        return visit_all(area, except, visit);
    }
    const Rect cells = cells_for(area);
    if (cells.width() > block_size.x || cells.height() > block_size.y) {
        return visit_many_cells(area, except, visit);
    }
    return visit_block(
        cells, [&](const IndexedBox& box) { return !is_met(box, area, except) || visit(box); });
}

SCREE_NOINLINE SCREE_FLATTEN bool
SpatialHash::visit_many_cells(const Rect& area, std::uint64_t except,
                              PredicateRef<IndexedBox> visit) const {
    const Rect cells = cells_for(area).clipped(used_cells_);
    if (cells.is_empty()) {
        return true;
    }
    if (std::int64_t{cells.width()} * cells.height() * 2 >= std::ssize(boxes_)) {
        return visit_all(area, except, visit);
    }
    for (std::int32_t row = cells.y0; row < cells.y1; row += block_size.y) {
        for (std::int32_t column = cells.x0; column < cells.x1; column += block_size.x) {
            const Rect block = Rect::at({column, row}, block_size).clipped(cells);
            if (!visit_block(block, [&](const IndexedBox& box) {
                    return !is_met(box, area, except) || !block.contains(cell_of(box.rect)) ||
                           visit(box);
                })) {
                return false;
            }
        }
    }
    return true;
}

void SpatialHash::prefetch_around(Point next, Point later) const {
    const auto cells_around = [&](Point corner) {
        return cells_for(
            {corner.x, corner.y, saturate(std::int64_t{corner.x} + largest_.x), corner.y});
    };
    const Rect soon = cells_around(next);
    const Rect then = cells_around(later);
    const auto last = static_cast<std::uint32_t>(boxes_.size() - 1);
    for (const std::int32_t row : {0, 1}) {
        prefetch(&buckets_[bucket_of(then.x0, then.y0 + row)]);
        for (const std::int32_t column : {soon.x0, soon.x1 - 1}) {
            prefetch(&boxes_[std::min(buckets_[bucket_of(column, soon.y0 + row)], last)]);
        }
    }
}

void SpatialHash::tighten_bounds() {
    Rect cells = nowhere;
    for (const IndexedBox& box : boxes_) {
        cells = cells.joined(cell_of(box.rect));
    }
    used_cells_ = cells;
}

bool SpatialHash::fit_cells() {
    const auto followed =
        static_cast<std::size_t>(std::ranges::count_if(boxes_, [&](const IndexedBox& box) {
            return box.next != no_index && cell_of(boxes_[box.next].rect) == cell_of(box.rect);
        }));
    const Point smallest = smallest_cell_for(size_class_);
    const bool grows = boxes_.size() >= least_to_fit && 4 * followed < boxes_.size() &&
                       shift_.x < smallest.x + 2 && std::max(shift_.x, shift_.y) < 30;
    const bool shrinks = 4 * followed > 3 * boxes_.size() && shift_ != smallest;
    if (grows || shrinks) {
        shift_ = grows ? Point{shift_.x + 1, shift_.y + 1} : smallest;
        link_all();
    }
    return shrinks;
}

void SpatialHash::link(std::uint32_t index) {
    const Rect cell = cell_of(boxes_[index].rect);
    const std::uint32_t bucket = bucket_of(cell.x0, cell.y0);
    used_cells_ = used_cells_.joined(cell);
    boxes_[index].next = buckets_[bucket];
    previous_[index + 1] = head_bit | bucket;
    previous_[buckets_[bucket] + 1] = index;
    buckets_[bucket] = index;
}

std::uint32_t* SpatialHash::link_to(std::uint32_t index) {
    const std::uint32_t before = previous_[index + 1];
    const std::uint32_t is_first = before / head_bit;
    // A choice of address, which unlike a branch cannot be guessed wrong.
    return std::array{&boxes_[before & (is_first - 1)].next,
                      &buckets_[(before - head_bit) & (0 - is_first)]}[is_first];
}

void SpatialHash::unlink(std::uint32_t index) {
    const std::uint32_t after = boxes_[index].next;
    *link_to(index) = after;
    previous_[after + 1] = previous_[index + 1];
}

SCREE_FLATTEN void SpatialHash::refile(std::uint32_t index) {
    unlink(index);
    link(index);
}

SCREE_FLATTEN void SpatialHash::prefetch_links(std::uint32_t index) {
    const Rect cell = cell_of(boxes_[index].rect);
    prefetch(&buckets_[bucket_of(cell.x0, cell.y0)]);
    prefetch(&previous_[boxes_[index].next + 1]);
    prefetch(link_to(index));
}

void SpatialHash::rehash(std::size_t count) {
    const std::size_t size = std::bit_ceil(std::max(count * buckets_a_box, least_buckets));
    reserve_large(buckets_, size);
    buckets_.resize(size);
    // The golden ratio spreads the rows evenly over the table.
    stride_ = static_cast<std::uint32_t>(std::uint64_t{size} * 0x9E3779B9U >> 32U) | 1U;
    link_all();
}

void SpatialHash::link_all() {
    std::ranges::fill(buckets_, no_index);
    used_cells_ = nowhere;
    for (std::uint32_t index = 0; index < boxes_.size(); ++index) {
        link(index);
    }
}

bool SpatialHash::reserve(std::size_t count) {
    const std::size_t size = boxes_.size() + count;
    reserve_for(previous_, size + 1);
    if (buckets_.size() < size * buckets_a_box) {
        rehash(size);
    }
    // Last, so that nothing throws once they have moved.
    const bool moves = size > boxes_.capacity();
    reserve_large(boxes_, size);
    return moves;
}

void SpatialHash::push_back(const IndexedBox& box) {
    boxes_.push_back(box);
    previous_.push_back(no_index);
    link(static_cast<std::uint32_t>(boxes_.size() - 1));
    largest_ = {std::max(largest_.x, box.rect.width()), std::max(largest_.y, box.rect.height())};
}

void SpatialHash::erase(std::uint32_t index) {
    unlink(index);
    if (const auto last = static_cast<std::uint32_t>(boxes_.size() - 1); last != index) {
        unlink(last);
        boxes_[index] = boxes_[last];
        link(index);
    }
    boxes_.pop_back();
    previous_.pop_back();
    // A snapshot copies the table, so it shrinks with the boxes. It keeps its memory.
    if (buckets_.size() > std::max(8 * buckets_a_box * boxes_.size(), least_buckets)) {
        rehash(boxes_.size());
    }
}

void SpatialHash::clear() {
    boxes_.clear();
    previous_.resize(1);
    buckets_.clear();
    used_cells_ = nowhere;
}

void SpatialHash::transfer(SnapshotStream& stream) {
    // The boxes are last, as in `reserve`.
    stream(size_class_, shift_, largest_, used_cells_, stride_, previous_, buckets_, boxes_);
}

} // namespace scree::detail
