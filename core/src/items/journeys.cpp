#include "items/journeys.hpp"

#include "hints.hpp"
#include "sweep/shove.hpp"
#include "sweep/sweep.hpp"
#include "terrain/reserve.hpp"

#include <algorithm>
#include <limits>

namespace scree::detail {

bool Journeys::has(std::uint64_t id) const {
    const std::uint32_t slot = slot_of(id);
    return slot < places_.size() && places_[slot] < list_.size() &&
           list_[places_[slot]].start.body == id;
}

void Journeys::reserve(std::uint64_t id) {
    const std::size_t slots = std::max(places_.size(), slot_of(id) + std::size_t{1});
    reserve_for(places_, slots);
    places_.resize(slots);
    reserve_one_more(list_);
}

void Journeys::note(const Obstacle& platform, Offset motion) {
    if (!has(platform.body)) {
        places_[slot_of(platform.body)] = static_cast<std::uint32_t>(list_.size());
        list_.push_back({platform, {0, 0}});
    }
    Offset& total = list_[places_[slot_of(platform.body)]].motion;
    total = {total.x + motion.x, total.y + motion.y};
}

void Journeys::forget(std::uint64_t id) {
    if (has(id)) {
        const std::uint32_t place = places_[slot_of(id)];
        list_[place] = list_.back();
        places_[slot_of(list_[place].start.body)] = place;
        list_.pop_back();
    }
}

void Journeys::clear() {
    list_.clear();
    index_.clear();
}

void Journeys::build_index() {
    index_.clear();
    for (const Journey& journey : list_) {
        index_.insert(journey.start.body, journey.bounds(), 0);
    }
}

SCREE_NOINLINE Rect Journeys::convey(const Terrain& terrain, const Kernels& kernels,
                                     Rect box) const {
    constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();
    bool carried_sideways = false;
    // Oldest first, since the index's order depends on history.
    for (std::uint64_t done = 0; index_.size() > 0;) {
        std::uint64_t next = none;
        index_.visit(box, every_box, [&](const IndexedBox& journey) {
            next = journey.id > done ? std::min(next, journey.id) : next;
            return true;
        });
        if (next == none) {
            break;
        }
        done = next;
        const Journey& journey = (*this)[next];
        const Shove shove = shove_by(journey.start, journey.motion, box);
        const Offset across{shove.pushed.x + (carried_sideways ? 0 : shove.carried.x), 0};
        const Offset vertical{0, shove.pushed.y + shove.carried.y};
        carried_sideways = carried_sideways || shove.carried.x != 0;
        const Surroundings around(terrain, kernels, {.ignore = next});
        box = move_until_hit(around, box, vertical.y < 0 ? vertical : across);
        box = move_until_hit(around, box, vertical.y < 0 ? across : vertical);
    }
    return box;
}

} // namespace scree::detail
