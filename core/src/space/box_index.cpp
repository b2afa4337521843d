#include "space/box_index.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"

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

// Most areas cover at most 2 x 3 cells. Their chains are walked in one loop, with no other branch
// to guess wrong.
SCREE_NOINLINE bool BoxIndex::Grid::any(const Rect& area, LayerMask wanted,
                                        std::uint64_t except) const {
    const Rect cells = cells_for(area);
    if (cells.width() > 2 || cells.height() > 3) [[unlikely]] {
        return any_in_many_cells(area, wanted, except);
    }
    const auto ones_if = [](bool condition) { return 0U - static_cast<std::uint32_t>(condition); };
    const std::uint32_t one_column = ones_if(cells.width() == 1);
    std::array<std::uint32_t, 6> chains;
    std::size_t count = 0;
    for (std::int32_t row = 0; row < 3; ++row) {
        const std::uint32_t unneeded = ones_if(row >= cells.height());
        // An unneeded row reads the first again, which is no new cache miss.
        const std::int32_t read = cells.y0 + (row & ~static_cast<std::int32_t>(unneeded));
        for (const std::uint32_t head :
             {buckets[bucket_of(cells.x0, read)] | unneeded,
              buckets[bucket_of(cells.x0 + 1, read)] | unneeded | one_column}) {
            chains[count] = head;
            count += head != no_index ? 1U : 0U;
        }
    }
    for (std::size_t done = 0; done < count;) {
        const IndexedBox& box = boxes[chains[done]];
        const std::uint32_t next = box.next;
        if ((ones_if(box.rect.overlaps(area)) & ones_if(box.id != except)) != 0 &&
            box.is_on(wanted)) [[unlikely]] {
            return true;
        }
        chains[done] = next;
        done += next == no_index ? 1U : 0U;
    }
    return false;
}

SCREE_NOINLINE bool BoxIndex::Grid::any_in_many_cells(const Rect& area, LayerMask wanted,
                                                      std::uint64_t except) const {
    auto is_excepted = [&](const IndexedBox& box) { return box.id == except; };
    return !visit(area, wanted, is_excepted);
}

void BoxIndex::prefetch_buckets(std::uint64_t like, const Rect& area) const {
    const Grid& grid = grids_[places_[slot_of(like)].grid];
    const Rect cells = grid.cells_for(area);
    for (std::int32_t row = 0; row < 3; ++row) {
        prefetch(&grid.buckets[grid.bucket_of(cells.x0, cells.y0 + row)]);
    }
}

void BoxIndex::prefetch_boxes(std::uint64_t like, const Rect& area) const {
    const Grid& grid = grids_[places_[slot_of(like)].grid];
    const Rect cells = grid.cells_for(area);
    const auto last = static_cast<std::uint32_t>(grid.boxes.size() - 1);
    for (const std::int32_t row : {cells.y0, cells.y0 + 1}) {
        for (const std::int32_t column : {cells.x0, cells.x1 - 1}) {
            prefetch(&grid.boxes[std::min(grid.buckets[grid.bucket_of(column, row)], last)]);
        }
    }
}

// These two have no branch to guess wrong. `no_index` + 1 wraps to the spare entry of `previous`.
void BoxIndex::Grid::link(std::uint32_t index) {
    std::uint32_t& head = head_for(boxes[index].rect.corner());
    boxes[index].next = head;
    previous[index + 1] = no_index;
    previous[head + 1] = index;
    head = index;
}

void BoxIndex::Grid::unlink(std::uint32_t index, Point corner) {
    const std::uint32_t before = previous[index + 1];
    const std::uint32_t after = boxes[index].next;
    const std::uint32_t is_first = before == no_index ? 1 : 0;
    *std::array{&boxes[before + is_first].next, &head_for(corner)}[is_first] = after;
    previous[after + 1] = before;
}

SCREE_NOINLINE void BoxIndex::Grid::refile(std::uint32_t index, Point old_corner) {
    unlink(index, old_corner);
    link(index);
}

SCREE_NOINLINE void BoxIndex::put_off(std::uint64_t id) {
    const std::uint32_t slot = slot_of(id);

    places_[slot].is_put_off = true;
    put_off_.push_back(slot);
    is_behind_.store(true, std::memory_order_relaxed);
}

SCREE_NOINLINE void BoxIndex::make_put_off_moves() const {
    const std::lock_guard lock(catching_up_);
    for (const std::uint32_t slot : put_off_) {
        Place& place = places_[slot];
        place.is_put_off = false;
        if (place.index != no_index && !are_all_put_off()) {
            grids_[place.grid].move(place.index, place.corner);
        }
    }
    put_off_.clear();
    for (Grid& grid : grids_) {
        for (std::uint32_t index = 0; are_all_put_off() && index < grid.boxes.size(); ++index) {
            grid.move(index, source_.corner_of(source_.owner, grid.boxes[index].id));
        }
    }
    source_ = {};
    is_behind_.store(false, std::memory_order_release);
}

Point BoxIndex::latest_corner(const IndexedBox& box) const {
    if (are_all_put_off()) {
        return source_.corner_of(source_.owner, box.id);
    }
    return !put_off_.empty() && places_[slot_of(box.id)].is_put_off
               ? places_[slot_of(box.id)].corner
               : box.rect.corner();
}

void BoxIndex::copy_to(BoxGrid& sorted, LayerMask layers, ThreadPool& pool) const {
    const std::lock_guard lock(catching_up_);
    const auto collect = [&](std::size_t first, std::size_t end, BoxGrid::Collector& collector) {
        for (const Grid& grid : grids_) {
            const std::size_t size = grid.boxes.size();
            for (std::size_t index = first; index < std::min(end, size); ++index) {
                if (const IndexedBox& box = grid.boxes[index]; box.is_on(layers)) {
                    collector.add(
                        Rect::at(latest_corner(box), {box.rect.width(), box.rect.height()}),
                        box.id);
                }
            }
            first -= std::min(first, size);
            end -= std::min(end, size);
        }
    };
    sorted.build(size_, BoxGrid::Cells::doubled, pool, collect);
}

std::uint16_t BoxIndex::grid_for(const Rect& rect) {
    const int shift_x = shift_for(rect.width());
    const int shift_y = shift_for(rect.height());
    for (std::size_t index = 0; index < grids_.size(); ++index) {
        if (grids_[index].shift_x == shift_x && grids_[index].shift_y == shift_y) {
            return static_cast<std::uint16_t>(index);
        }
    }
    Grid& grid = grids_.emplace_back();
    grid.shift_x = shift_x;
    grid.shift_y = shift_y;
    return static_cast<std::uint16_t>(grids_.size() - 1);
}

void BoxIndex::reserve(std::uint64_t id, const Rect& rect, std::size_t count) {
    grow_to_hold(places_, slot_of(id));
    reserve_for(put_off_, places_.size());
    Grid& grid = grids_[grid_for(rect)];
    reserve_large(grid.boxes, grid.boxes.size() + count);
    reserve_for(grid.previous, grid.previous.size() + count);
    while (grid.buckets.size() <= (grid.boxes.size() + count - 1) * 4) {
        grid.buckets.assign(std::max<std::size_t>(grid.buckets.size() * 4, 64), no_index);
        for (std::uint32_t index = 0; index < grid.boxes.size(); ++index) {
            grid.link(index);
        }
    }
}

void BoxIndex::insert(std::uint64_t id, const Rect& rect, Layers layers) {
    reserve(id, rect);
    const std::uint16_t grid_index = grid_for(rect);
    Grid& grid = grids_[grid_index];
    const auto index = static_cast<std::uint32_t>(grid.boxes.size());
    grid.boxes.push_back({rect, id, layers, no_index});
    grid.previous.push_back(no_index);
    grid.link(index);
    grid.largest = {std::max(grid.largest.x, rect.width()),
                    std::max(grid.largest.y, rect.height())};
    grid.layers |= layers | every_box;
    Place& place = places_[slot_of(id)];
    place = {rect.corner(), index, grid_index, place.is_put_off};
    count_layers(layers, 1);
    ++size_;
    ++version_;
}

void BoxIndex::erase(std::uint64_t id) {
    const Place place = places_[slot_of(id)];
    Grid& grid = grids_[place.grid];
    count_layers(grid.boxes[place.index].layers, -1);
    --size_;
    ++version_;
    grid.unlink(place.index, grid.boxes[place.index].rect.corner());
    if (const auto last = static_cast<std::uint32_t>(grid.boxes.size() - 1); last != place.index) {
        grid.unlink(last, grid.boxes[last].rect.corner());
        grid.boxes[place.index] = grid.boxes[last];
        grid.link(place.index);
        places_[slot_of(grid.boxes[last].id)].index = place.index;
    }
    places_[slot_of(id)].index = no_index;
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

void BoxIndex::scroll(Offset by) {
    catch_up();
    for (Grid& grid : grids_) {
        for (const IndexedBox& box : grid.boxes) {
            move(box.id, box.rect.moved(by));
        }
    }
}

void BoxIndex::transfer(Image& image) {
    catch_up();
    const std::size_t count = image.kept(grids_.size());
    grids_.resize(std::max(count, grids_.size()));
    for (Grid& grid : std::span(grids_).first(count)) {
        image(grid.shift_x, grid.shift_y, grid.largest, grid.layers, grid.boxes, grid.previous,
              grid.buckets);
    }
    image(places_, put_off_, layer_counts_, layers_, size_);
    if (image.is_reading()) {
        // Those that were made since keep their memory.
        for (Grid& grid : std::span(grids_).subspan(count)) {
            grid.layers = 0;
            grid.boxes.clear();
            grid.previous.resize(1);
            grid.buckets.clear();
        }
        ++version_;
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
