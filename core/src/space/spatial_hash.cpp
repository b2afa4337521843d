#include "space/spatial_hash.hpp"

#include "base/reserve.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace scree::detail {
namespace {

constexpr std::size_t least_buckets = 64;
constexpr std::size_t buckets_a_box = 4;

int shift_for(std::int32_t side) {
    return std::clamp(33 - std::countl_zero(static_cast<std::uint32_t>(side - 1)), 12, 30);
}

} // namespace

SpatialHash::SpatialHash(const Rect& typical)
    : shift_{shift_for(typical.width()), shift_for(typical.height())} {}

bool SpatialHash::suits(const Rect& rect) const {
    return std::abs(shift_for(rect.width()) - shift_.x) <= 1 &&
           std::abs(shift_for(rect.height()) - shift_.y) <= 1;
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

void SpatialHash::link(std::uint32_t index) {
    const Rect cell = cell_of(boxes_[index].rect);
    const std::uint32_t bucket = bucket_of(cell.x0, cell.y0);
    used_cells_ = used_cells_.joined(cell);
    boxes_[index].next = buckets_[bucket];
    previous_[index + 1] = head_bit | bucket;
    previous_[buckets_[bucket] + 1] = index;
    buckets_[bucket] = index;
}

void SpatialHash::unlink(std::uint32_t index) {
    const std::uint32_t before = previous_[index + 1];
    const std::uint32_t after = boxes_[index].next;
    const std::uint32_t is_first = before / head_bit;
    // A choice of address, which unlike a branch cannot be guessed wrong.
    *std::array{&boxes_[before & (is_first - 1)].next,
                &buckets_[(before - head_bit) & (0 - is_first)]}[is_first] = after;
    previous_[after + 1] = before;
}

void SpatialHash::rehash(std::size_t count) {
    const std::size_t size = std::bit_ceil(std::max(count * buckets_a_box, least_buckets));
    reserve_large(buckets_, size);
    buckets_.assign(size, no_index);
    // The golden ratio spreads the rows evenly over the table.
    stride_ = static_cast<std::uint32_t>(std::uint64_t{size} * 0x9E3779B9U >> 32U) | 1U;
    used_cells_ = nowhere;
    for (std::uint32_t index = 0; index < boxes_.size(); ++index) {
        link(index);
    }
}

void SpatialHash::reserve(std::size_t count) {
    const std::size_t size = boxes_.size() + count;
    reserve_large(boxes_, size);
    reserve_for(previous_, size + 1);
    if (buckets_.size() < size * buckets_a_box) {
        rehash(size);
    }
}

void SpatialHash::push_back(const IndexedBox& box) {
    reserve(1);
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

void SpatialHash::transfer(Image& image) {
    image(shift_, largest_, used_cells_, stride_, boxes_, previous_, buckets_);
}

} // namespace scree::detail
