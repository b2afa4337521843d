#include "terrain/box_index.hpp"

#include "hints.hpp"
#include "terrain/reserve.hpp"

#include <algorithm>
#include <bit>

namespace scree::detail {
namespace {

/// Grid cells are powers of four, two to eight times the box's side.
int shift_for(std::int32_t side) {
    const int bits = 32 - std::countl_zero(static_cast<std::uint32_t>(side - 1));
    return std::clamp((bits + 2) & ~1, 12, 30);
}

} // namespace

void BoxIndex::Grid::link(std::uint32_t index) {
    std::uint32_t& head = head_for(boxes[index].rect);
    boxes[index].next = head;
    previous[index] = none;
    if (head != none) {
        previous[head] = index;
    }
    head = index;
}

void BoxIndex::Grid::unlink(std::uint32_t index) {
    const std::uint32_t before = previous[index];
    const std::uint32_t after = boxes[index].next;
    (before == none ? head_for(boxes[index].rect) : boxes[before].next) = after;
    if (after != none) {
        previous[after] = before;
    }
}

SCREE_NOINLINE void BoxIndex::Grid::refile(std::uint32_t index, Rect rect) {
    unlink(index);
    boxes[index].rect = rect;
    link(index);
}

std::uint32_t BoxIndex::grid_for(const Rect& rect) {
    const int shift_x = shift_for(rect.width());
    const int shift_y = shift_for(rect.height());
    std::uint32_t index = 0;
    for (; index < grids_.size(); ++index) {
        if (grids_[index].shift_x == shift_x && grids_[index].shift_y == shift_y) {
            return index;
        }
    }
    Grid& grid = grids_.emplace_back();
    grid.shift_x = shift_x;
    grid.shift_y = shift_y;
    return index;
}

void BoxIndex::reserve(std::uint64_t id, const Rect& rect) {
    if (slot_of(id) >= places_.size()) {
        reserve_for(places_, slot_of(id) + std::size_t{1});
        places_.resize(slot_of(id) + std::size_t{1});
    }
    Grid& grid = grids_[grid_for(rect)];
    reserve_one_more(grid.boxes);
    reserve_one_more(grid.previous);
    if (grid.buckets.size() <= grid.boxes.size() * 4) {
        grid.buckets =
            std::vector<std::uint32_t>(std::max<std::size_t>(grid.buckets.size() * 4, 64), none);
        for (std::uint32_t index = 0; index < grid.boxes.size(); ++index) {
            grid.link(index);
        }
    }
}

void BoxIndex::insert(std::uint64_t id, const Rect& rect, Layers layers) {
    reserve(id, rect);
    const std::uint32_t grid_index = grid_for(rect);
    Grid& grid = grids_[grid_index];
    const auto index = static_cast<std::uint32_t>(grid.boxes.size());
    grid.boxes.push_back({rect, id, layers, none});
    grid.previous.push_back(none);
    grid.link(index);
    grid.largest = {std::max(grid.largest.x, rect.width()),
                    std::max(grid.largest.y, rect.height())};
    grid.layers |= layers | every_box;
    places_[slot_of(id)] = {grid_index, index};
    count_layers(layers, 1);
    ++size_;
}

void BoxIndex::erase(std::uint64_t id) {
    const Place place = places_[slot_of(id)];
    Grid& grid = grids_[place.grid];
    count_layers(grid.boxes[place.index].layers, -1);
    --size_;
    grid.unlink(place.index);
    if (const auto last = static_cast<std::uint32_t>(grid.boxes.size() - 1); last != place.index) {
        grid.unlink(last);
        grid.boxes[place.index] = grid.boxes[last];
        grid.link(place.index);
        places_[slot_of(grid.boxes[last].id)].index = place.index;
    }
    grid.boxes.pop_back();
    grid.previous.pop_back();
    if (grid.boxes.empty()) {
        grid.layers = 0;
    }
}

void BoxIndex::clear() {
    for (Grid& grid : grids_) {
        while (!grid.boxes.empty()) {
            erase(grid.boxes.back().id);
        }
    }
}

void BoxIndex::count_layers(Layers layers, int change) {
    for (LayerMask left = layers | every_box; left != 0; left &= left - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(left));
        layer_counts_[bit] += change;
        const LayerMask layer = LayerMask{1} << bit;
        layers_ = layer_counts_[bit] > 0 ? layers_ | layer : layers_ & ~layer;
    }
}

} // namespace scree::detail
