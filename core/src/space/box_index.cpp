#include "space/box_index.hpp"

#include "base/reserve.hpp"

#include <algorithm>
#include <array>

namespace scree::detail {

void BoxIndex::Group::mark(const Rect& rect) {
    ++marked;
    // More would set nearly every bit. Boxes that stop each other would only find their own.
    size <= (stops_itself() ? 64U : 8192U) ? marks.add(rect) : marks.fill();
}

SCREE_NOINLINE void BoxIndex::Group::mark_anew() {
    marks.clear();
    marked = 0;
    for (SpatialHash& hash : hashes) {
        hash.tighten_bounds();
        for (const IndexedBox& box : hash.boxes()) {
            mark(box.rect);
        }
    }
}

bool BoxIndex::Group::move(const Place& place) {
    return hashes[place.hash].move(place.index, place.corner,
                                   marks.is_full() ? 31 : CellMarks::shift);
}

void BoxIndex::Group::refile(const Place& place) {
    SpatialHash& hash = hashes[place.hash];
    hash.refile(place.index);
    mark(hash.boxes()[place.index].rect);
}

// Those that have left their cells are picked without a branch, and their cache misses overlap.
void BoxIndex::file_moved(Group& group) const {
    std::array<const Place*, 64> leavers;
    for (auto slot = group.moved.begin(); slot != group.moved.end();) {
        std::size_t count = 0;
        for (; slot != group.moved.end() && count < leavers.size(); ++slot) {
            Place& place = places_[*slot];
            place.moved_at = no_index;
            leavers[count] = &place;
            count += group.move(place) ? 1U : 0U;
        }
        for (const Place* place : std::span(leavers).first(count)) {
            group.hashes[place->hash].prefetch_links(place->index);
        }
        for (const Place* place : std::span(leavers).first(count)) {
            group.refile(*place);
        }
    }
    group.moved.clear();
    if (group.has_stale_marks()) {
        group.mark_anew();
    }
}

SCREE_NOINLINE SCREE_FLATTEN void BoxIndex::file_groups(GroupSet groups) const {
    const std::lock_guard lock(filing_);
    const GroupSet behind = behind_.load(std::memory_order_relaxed);
    for (GroupSet left = behind & groups; left != 0; left &= left - 1) {
        file_moved(first_of(left));
    }
    behind_.store(behind & ~groups, std::memory_order_release);
}

SCREE_NOINLINE void BoxIndex::note_move(std::uint32_t slot) {
    Place& place = places_[slot];
    if (Group& group = groups_[place.group]; group.stops_itself()) {
        file_at_once(slot);
    } else {
        place.moved_at = static_cast<std::uint32_t>(group.moved.size());
        fall_behind(place.group);
        group.moved.push_back(slot);
    }
}

// The next move would search it anyway, and have to take the lock.
SCREE_NOINLINE SCREE_FLATTEN void BoxIndex::file_at_once(std::uint32_t slot) {
    const Place& place = places_[slot];
    Group& group = groups_[place.group];
    if (group.move(place)) {
        group.refile(place);
    }
    if (group.has_stale_marks()) {
        fall_behind(place.group);
    }
    // Games mostly move their actors in the order they made them.
    constexpr std::size_t most_in_cache = 4096;
    if (group.size > most_in_cache && slot + 6 < places_.size()) {
        group.hashes[place.hash].prefetch_around(places_[slot + 3].corner,
                                                 places_[slot + 6].corner);
    }
}

BoxIndex::GroupSet BoxIndex::groups_for(const BoxFilter& filter) const {
    GroupSet found = 0;
    for (GroupSet left = used_; left != 0; left &= left - 1) {
        found |= first_of(left).may_have(filter) ? left & (0 - left) : 0;
    }
    return found;
}

std::size_t BoxIndex::count(BoxFilter filter) const {
    std::size_t count = 0;
    for_each_hash(filter, [&](const SpatialHash& hash) { count += hash.boxes().size(); });
    return count;
}

Rect BoxIndex::bounds(BoxFilter filter) const {
    catch_up(groups_for(filter));
    Rect bounds = nowhere;
    for_each_hash(filter, [&](const SpatialHash& hash) { bounds = bounds.joined(hash.bounds()); });
    return bounds;
}

Rect BoxIndex::latest_rect(const IndexedBox& box) const {
    return Rect::at(places_[slot_of(box.id)].corner, {box.rect.width(), box.rect.height()});
}

void BoxIndex::sort_into(BoxGrid& grid, BoxFilter filter, BoxGrid::Cells cells,
                         ThreadPool& pool) const {
    const auto collect = [&](std::size_t first, std::size_t end, BoxGrid::Collector& collector) {
        for_each_hash(filter, [&](const SpatialHash& hash) {
            const std::size_t size = hash.boxes().size();
            for (const IndexedBox& box :
                 hash.boxes().first(std::min(end, size)).subspan(std::min(first, size))) {
                if (filter.sees(box)) {
                    collector.add(latest_rect(box), box.id);
                }
            }
            first -= std::min(first, size);
            end -= std::min(end, size);
        });
    };
    grid.build(count(filter), cells, pool, collect);
}

BoxIndex::Place BoxIndex::place_for(const Rect& rect, Layers layers, Layers collides_with) {
    std::size_t group = 0;
    while (group < std::min(groups_.size(), last_group) &&
           (groups_[group].shared_layers != layers ||
            groups_[group].collides_with != (collides_with | every_box))) {
        ++group;
    }
    if (group == groups_.size()) {
        Group& added = groups_.emplace_back();
        added.shared_layers = group < last_group ? layers : 0;
    }
    groups_[group].layers |= layers;
    groups_[group].collides_with |= collides_with;

    std::vector<SpatialHash>& hashes = groups_[group].hashes;
    const auto hash =
        std::ranges::find_if(hashes, [&](const SpatialHash& other) { return other.suits(rect); }) -
        hashes.begin();
    if (hash == std::ssize(hashes)) {
        hashes.emplace_back(rect);
    }
    return {.corner = rect.corner(),
            .group = static_cast<std::uint16_t>(group),
            .hash = static_cast<std::uint16_t>(hash)};
}

void BoxIndex::reserve(std::uint64_t id, const Rect& rect, std::size_t count, Layers layers,
                       Layers collides_with) {
    grow_to_hold(places_, slot_of(id));
    const Place place = place_for(rect, layers, collides_with);
    Group& group = groups_[place.group];
    reserve_for(group.moved, group.size + count);
    group.hashes[place.hash].reserve(count);
}

void BoxIndex::insert(std::uint64_t id, const Rect& rect, Layers layers, Layers collides_with) {
    reserve(id, rect, 1, layers, collides_with);
    Place& place = places_[slot_of(id)] = place_for(rect, layers, collides_with);
    Group& group = groups_[place.group];
    SpatialHash& hash = group.hashes[place.hash];
    place.index = static_cast<std::uint32_t>(hash.boxes().size());
    hash.push_back({rect, id, layers, no_index});
    ++group.size;
    group.mark(rect);
    ++size_;
    used_ |= 1U << place.group;
    layers_ |= group.layers;
}

void BoxIndex::erase(std::uint64_t id) {
    const Place place = places_[slot_of(id)];
    Group& group = groups_[place.group];
    if (place.moved_at != no_index) {
        places_[group.moved.back()].moved_at = place.moved_at;
        group.moved[place.moved_at] = group.moved.back();
        group.moved.pop_back();
    }
    SpatialHash& hash = group.hashes[place.hash];
    places_[slot_of(hash.boxes().back().id)].index = place.index;
    hash.erase(place.index);
    fall_behind(place.group); // Its marks may be due.
    --size_;
    if (--group.size == 0) {
        sum_up_groups();
    }
}

void BoxIndex::sum_up_groups() {
    used_ = 0;
    layers_ = 0;
    for (std::size_t index = 0; index < groups_.size(); ++index) {
        if (groups_[index].size > 0) {
            used_ |= 1U << index;
            layers_ |= groups_[index].layers;
        }
    }
}

void BoxIndex::clear() {
    for (; used_ != 0; used_ &= used_ - 1) {
        Group& group = first_of(used_);
        std::ranges::for_each(group.hashes, &SpatialHash::clear);
        group.moved.clear();
        group.size = 0;
        fall_behind(static_cast<unsigned>(std::countr_zero(used_)));
    }
    layers_ = 0;
    size_ = 0;
}

void BoxIndex::scroll(Offset by) {
    for_each_as_filed(every_box,
                      [&](const IndexedBox& box) { move(box.id, latest_rect(box).moved(by)); });
}

// The places are by slot, of which there may be far more than boxes, so they are left out. So are
// the marks. Groups and hashes that were made since the snapshot stay, empty, with their memory.
void BoxIndex::transfer(Image& image) {
    const auto kept = [&](auto& list) {
        const std::size_t size = image.kept(list.size());
        list.resize(std::max(size, list.size()));
        return std::span(list).first(size);
    };
    if (image.is_reading()) {
        clear();
    } else if (!image.is_reserving()) {
        catch_up(used_);
    }
    kept(places_);
    for (Group& group : kept(groups_)) {
        image(group.layers, group.collides_with, group.shared_layers, group.moved, group.size);
        for (SpatialHash& hash : kept(group.hashes)) {
            hash.transfer(image);
        }
    }
    image(layers_, used_, size_);
    for (std::size_t at = 0; image.is_reading() && at < groups_.size(); ++at) {
        Group& group = groups_[at];
        for (std::size_t hash = 0; hash < group.hashes.size(); ++hash) {
            for (std::uint32_t index = 0; const IndexedBox& box : group.hashes[hash].boxes()) {
                places_[slot_of(box.id)] = {box.rect.corner(), no_index, index++,
                                            static_cast<std::uint16_t>(at),
                                            static_cast<std::uint16_t>(hash)};
            }
        }
        group.marked = no_index / 2;
        fall_behind(static_cast<unsigned>(at));
    }
}

} // namespace scree::detail
