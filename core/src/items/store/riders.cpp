#include "items/store/riders.hpp"

#include "items/store/flight_page.hpp"

#include <algorithm>

namespace scree::detail {

void Riders::reserve_one(std::uint64_t platform, const Rect& place) {
    if (group_at(platform) == nullptr) {
        grow_to_hold(groups_, slot_of(platform));
        platforms_.reserve(platform, place);
    }
    pages_.reserve(1, 1);
}

void Riders::set(std::uint32_t location, const Sleeper& sleeper) {
    RiderPage& page = pages_.page(location / chase_lanes);
    const std::uint32_t lane = location % chase_lanes;
    page.centers.x[lane] = sleeper.center.x;
    page.centers.y[lane] = sleeper.center.y;
    page.slots[lane] = sleeper.slot;
    page.kinds[lane] = sleeper.kind;
}

std::uint32_t Riders::add(std::uint64_t platform, const Rect& place, const Sleeper& sleeper,
                          const Rect& box, Direction side) {
    Group& group = groups_[slot_of(platform)];
    if (group.stack.count == 0) {
        group = {.platform = platform, .box = place, .bounds = box, .stack = {}};
        platforms_.insert(platform, place, 0);
    }
    group.bounds = group.bounds.joined(box);
    group.sides |= side_bit(side);
    largest_size_ = {std::max(largest_size_.x, box.width()),
                     std::max(largest_size_.y, box.height())};
    const std::uint32_t location = pages_.push(group.stack);
    pages_.page(location / chase_lanes).platform = platform;
    set(location, sleeper);
    ++size_;
    return location;
}

std::uint32_t Riders::erase(std::uint32_t location) {
    Group& group = groups_[slot_of(pages_.page(location / chase_lanes).platform)];
    const std::uint32_t last = pages_.pop(group.stack);
    const Sleeper moved = (*this)[last];
    set(location, moved);
    if (group.stack.count == 0) {
        platforms_.erase(group.platform);
    }
    --size_;
    return last == location ? no_index : moved.slot;
}

void Riders::carry(std::uint64_t platform, Offset motion) {
    Group& group = groups_[slot_of(platform)];
    const Point by{static_cast<std::int32_t>(motion.x), static_cast<std::int32_t>(motion.y)};
    group.carried = by;
    group.box = group.box.moved(motion);
    group.bounds = group.bounds.moved_far(motion);
    platforms_.move(platform, group.box);
    any_carried_ = true;
    move_members(group, by);
}

void Riders::move_members(const Group& group, Point by) {
    pages_.for_each_page(group.stack, [&](std::uint32_t index, std::uint32_t count) {
        shift_lanes(pages_.page(index).centers.x, count, by.x);
        shift_lanes(pages_.page(index).centers.y, count, by.y);
    });
}

void Riders::disband() {
    platforms_.for_each(
        [&](const IndexedBox& platform) { groups_[slot_of(platform.id)].box = {}; });
}

void Riders::begin_step() {
    if (any_carried_) {
        platforms_.for_each(
            [&](const IndexedBox& platform) { groups_[slot_of(platform.id)].carried = {}; });
        any_carried_ = false;
    }
}

void Riders::scroll(Point by) {
    const Offset motion{by.x, by.y};
    platforms_.scroll(motion);
    platforms_.for_each([&](const IndexedBox& platform) {
        Group& group = groups_[slot_of(platform.id)];
        group.box = group.box.is_empty() ? Rect{} : platform.rect;
        group.bounds = group.bounds.moved_far(motion);
        move_members(group, by);
    });
}

void Riders::transfer(SnapshotStream& stream) {
    pages_.transfer(stream);
    stream(groups_, largest_size_, size_, any_carried_);
    platforms_.transfer(stream);
}

} // namespace scree::detail
