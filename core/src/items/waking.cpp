#include "items/items.hpp"

#include "items/resting.hpp"
#include "sweep/overlap.hpp"
#include "sweep/shove.hpp"

namespace scree::detail {

void Items::expect_change(std::span<const Rect> areas) {
    found_.clear();
    for (const Rect& area : areas) {
        // What holds an item up may be a rounding error away from it.
        const Rect near = area.grown(3, 3);
        const Rect centers = near.grown(store.largest_size.x / 2 + 1, store.largest_size.y / 2 + 1);
        store.sleepers.for_each_near(centers, [&](const Sleeper& sleeper) {
            if (store.kinds[sleeper.kind].box_at(sleeper.center).overlaps(near)) {
                found_.push_back(sleeper.slot);
            }
        });
    }
    reserve_flight_for_found();
}

void Items::wake_unsettled() {
    const Surroundings around = surroundings();
    for (const std::uint32_t slot : found_) {
        if (store.table[slot].phase == ItemPhase::asleep) {
            const Kind& kind = store.kind_of(slot);
            const Rect box = kind.box_at(store.view(slot).center);
            if (is_inside(around, box) || !rests(around, kind, box)) {
                store.drop(slot);
            }
        }
    }
}

void Items::tiles_changed(const Rect& cells, bool filled) {
    if (filled) {
        watch_.tiles_filled(cells);
    }
    wake_unsettled();
}

void Items::platform_replaced(std::uint64_t id, const std::optional<Rect>& area) {
    journeys.forget(id);
    play_area_.reset();
    if (area) {
        watch_.solid_placed(*area);
    }
    wake_unsettled();
}

void Items::platform_moved(const Obstacle& before, Offset motion) {
    journeys.note(before, motion);
    play_area_.reset();
    watch_.solid_placed(before.rect.swept(motion));
    for (const std::uint32_t slot : found_) {
        const Shove shove =
            shove_by(before, motion, store.kind_of(slot).box_at(store.view(slot).center));
        if (!shove.pushed.is_zero() || !shove.carried.is_zero()) {
            store.drop(slot);
        }
    }
    wake_unsettled();
}

} // namespace scree::detail
