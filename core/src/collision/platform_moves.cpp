#include "collision/platform_moves.hpp"

#include "base/reserve.hpp"

#include <algorithm>
#include <limits>

namespace scree::detail {

const PlatformMove* PlatformMoves::find(std::uint64_t id) const {
    const std::uint32_t slot = slot_of(id);
    return slot < places_.size() && places_[slot] < list_.size() &&
                   list_[places_[slot]].start.body == id
               ? &list_[places_[slot]]
               : nullptr;
}

void PlatformMoves::add(const PlatformMove& move) {
    const std::uint32_t slot = slot_of(move.start.body);
    if (find(move.start.body) != nullptr) {
        Offset& total = list_[places_[slot]].motion;
        total = {total.x + move.motion.x, total.y + move.motion.y};
        return;
    }
    grow_to_hold(places_, slot);
    reserve_one_more(list_);
    places_[slot] = static_cast<std::uint32_t>(list_.size());
    list_.push_back(move);
}

void PlatformMoves::erase(std::uint64_t id) {
    if (find(id) != nullptr) {
        const std::uint32_t place = places_[slot_of(id)];
        list_[place] = list_.back();
        places_[slot_of(list_[place].start.body)] = place;
        list_.pop_back();
    }
}

void PlatformMoves::clear() {
    list_.clear();
    index_.clear();
}

void PlatformMoves::build_index() {
    index_.clear();
    for (const PlatformMove& move : list_) {
        index_.insert(move.start.body, move.bounds(), 0);
    }
}

const PlatformMove* PlatformMoves::next_near(const Rect& box, std::uint64_t after) const {
    std::uint64_t next = std::numeric_limits<std::uint64_t>::max();
    index_.visit(box, every_box, [&](const IndexedBox& move) {
        next = move.id > after ? std::min(next, move.id) : next;
        return true;
    });
    return find(next);
}

} // namespace scree::detail
