#include "space/box_index.hpp"

#include "base/reserve.hpp"

#include <algorithm>

namespace scree::detail {

void BoxIndex::Group::mark(const Rect& rect) {
    ++marked;
    has_marks() ? marks.add(rect) : marks.fill();
}

// Drops the stale marks and bounds, and fits the cells to how the boxes now lie.
SCREE_NOINLINE void BoxIndex::renew(Group& group) const {
    const bool gains_marks = group.marks.is_full() && group.has_marks();
    group.marks.clear();
    group.marked = 0;
    for (SpatialHash& hash : group.hashes) {
        const bool has_smaller_cells = (!group.stops_itself() && hash.fit_cells()) || gains_marks;
        hash.tighten_bounds();
        for (const IndexedBox& box : hash.boxes()) {
            group.mark(box.rect);
            if (has_smaller_cells) {
                latest_[slot_of(box.id)] = {box.rect.corner()};
            }
        }
    }
}

void BoxIndex::refile(Group& group, std::uint32_t slot) const {
    Place& place = places_[slot];
    SpatialHash& hash = group.hashes[place.hash];
    hash.refile(hash.index_of(*place.box));
    group.mark(place.box->rect);
    place.moved_at = no_index;
    const int most = group.marks.is_full() ? 30 : CellMarks::shift;
    latest_[slot].cell_bits = {-(1 << std::min(hash.shift().x, most)),
                               -(1 << std::min(hash.shift().y, most))};
}

void BoxIndex::file_moved(Group& group) const {
    // A few at a time, so that their cache misses overlap.
    constexpr std::size_t at_once = 64;
    for (std::span<const std::uint32_t> left = group.moved; !left.empty();) {
        const auto slots = left.first(std::min(left.size(), at_once));
        for (const std::uint32_t slot : slots) {
            IndexedBox& box = *places_[slot].box;
            box.rect = latest_rect(box);
            SpatialHash& hash = group.hashes[places_[slot].hash];
            hash.prefetch_links(hash.index_of(box));
        }
        for (const std::uint32_t slot : slots) {
            refile(group, slot);
        }
        left = left.subspan(slots.size());
    }
    group.moved.clear();
    if (group.has_stale_marks()) {
        renew(group);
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

SCREE_NOINLINE SCREE_FLATTEN void BoxIndex::note_move(std::uint32_t slot) {
    Place& place = places_[slot];
    Group& group = groups_[place.group];
    if (group.stops_itself()) {
        // The next move would search it anyway, and have to take the lock.
        refile(group, slot);
    } else {
        place.moved_at = static_cast<std::uint32_t>(group.moved.size());
        latest_[slot].cell_bits = {};
        group.moved.push_back(slot);
    }
    if (!group.moved.empty() || group.has_stale_marks()) {
        fall_behind(place.group);
    }
}

void BoxIndex::prefetch_around(std::uint64_t id, Point next, Point later) const {
    const Place& place = places_[slot_of(id)];
    groups_[place.group].hashes[place.hash].prefetch_around(next, later);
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
    return Rect::at(latest_[slot_of(box.id)].corner, {box.rect.width(), box.rect.height()});
}

void BoxIndex::copy_into(BoxGrid& grid, BoxFilter filter, bool crowds) const {
    grid.reserve(count(filter));
    GridFiller filler(grid, crowds);
    copy_into(filler, filter);
    filler.finish();
}

SCREE_NOINLINE SCREE_FLATTEN void BoxIndex::copy_into(GridFiller& filler, BoxFilter filter) const {
    const std::lock_guard lock(filing_); // A search beside it may be filing them.
    const auto add = [&filler, latest = latest_.data()](const SpatialHash& hash, auto is_wanted) {
        filler.add_each(hash.boxes(), is_wanted,
                        [latest](const IndexedBox& box) { return latest[slot_of(box.id)].corner; });
    };
    for (GroupSet left = groups_for(filter); left != 0; left &= left - 1) {
        const Group& group = first_of(left);
        const bool sees_all = (group.shared_layers & filter.layers) != 0 && filter.unseen == 0;
        for (const SpatialHash& hash : group.hashes) {
            sees_all ? add(hash, [](const IndexedBox&) { return true; })
                     : add(hash, [&](const IndexedBox& box) { return filter.sees(box); });
        }
    }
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
    return {.group = static_cast<std::uint16_t>(group), .hash = static_cast<std::uint16_t>(hash)};
}

void BoxIndex::point_places_at(SpatialHash& hash) {
    for (IndexedBox& box : hash.boxes()) {
        places_[slot_of(box.id)].box = &box;
    }
}

void BoxIndex::reserve(std::uint64_t id, const Rect& rect, std::size_t count, Layers layers,
                       Layers collides_with) {
    grow_to_hold(places_, slot_of(id));
    grow_to_hold(latest_, slot_of(id));
    const Place place = place_for(rect, layers, collides_with);
    Group& group = groups_[place.group];
    reserve_for(group.moved, group.size + count);
    SpatialHash& hash = group.hashes[place.hash];
    if (hash.reserve(count)) {
        point_places_at(hash);
    }
}

void BoxIndex::insert(std::uint64_t id, const Rect& rect, Layers layers, Layers collides_with) {
    reserve(id, rect, 1, layers, collides_with);
    Place& place = places_[slot_of(id)] = place_for(rect, layers, collides_with);
    Group& group = groups_[place.group];
    SpatialHash& hash = group.hashes[place.hash];
    hash.push_back({rect, id, layers, no_index});
    place.box = &hash.boxes().back();
    latest_[slot_of(id)] = {rect.corner()};
    ++group.size;
    group.mark(rect);
    if (std::has_single_bit(group.size) && !group.has_marks()) {
        renew_soon(place.group); // It may have become a crowd.
    }
    ++size_;
    ++version_;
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
    places_[slot_of(hash.boxes().back().id)].box = place.box;
    hash.erase(hash.index_of(*place.box));
    fall_behind(place.group); // Its marks may be due.
    --size_;
    ++version_;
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
    ++version_;
}

void BoxIndex::scroll(Offset by) {
    for_each_as_filed(every_box,
                      [&](const IndexedBox& box) { move(box.id, latest_rect(box).moved(by)); });
}

// The places are by slot, of which there may be far more than boxes, so they are left out. So are
// the marks. Groups and hashes that were made since the snapshot stay, empty, with their memory.
void BoxIndex::transfer(SnapshotStream& stream) {
    const auto kept = [&](auto& list) {
        const std::size_t size = stream.kept(list.size());
        list.resize(std::max(size, list.size()));
        return std::span(list).first(size);
    };
    if (stream.is_reading()) {
        clear();
    } else if (!stream.is_reserving()) {
        // The boxes that wait to be filed take their latest places along, and wait on.
        for (const Group& group : groups_) {
            for (const std::uint32_t slot : group.moved) {
                places_[slot].box->rect = latest_rect(*places_[slot].box);
            }
        }
    }
    kept(places_);
    kept(latest_);
    for (Group& group : kept(groups_)) {
        stream(group.layers, group.collides_with, group.shared_layers, group.moved, group.size);
        for (SpatialHash& hash : kept(group.hashes)) {
            hash.transfer(stream);
            if (stream.is_reserving()) {
                point_places_at(hash);
            }
        }
    }
    stream(layers_, used_, size_);
    for (std::size_t at = 0; stream.is_reading() && at < groups_.size(); ++at) {
        Group& group = groups_[at];
        for (std::size_t hash = 0; hash < group.hashes.size(); ++hash) {
            for (IndexedBox& box : group.hashes[hash].boxes()) {
                places_[slot_of(box.id)] = {&box, no_index, static_cast<std::uint16_t>(at),
                                            static_cast<std::uint16_t>(hash)};
                latest_[slot_of(box.id)] = {box.rect.corner()};
            }
        }
        for (std::uint32_t index = 0; index < group.moved.size(); ++index) {
            places_[group.moved[index]].moved_at = index;
            latest_[group.moved[index]].cell_bits = {};
        }
        renew_soon(static_cast<unsigned>(at));
    }
}

} // namespace scree::detail
