#include "items/items.hpp"

#include "items/picking.hpp"
#include "terrain/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace scree::detail {

void Items::step(float seconds, ThreadPool& pool) {
    const double whole = wide(seconds);
    const Ticks ticks = std::llrint(whole * 1e9);
    const auto substeps = static_cast<Ticks>(std::max(std::ceil(whole * 16), 1.0));
    ++store.frame;
    store.last_step = whole;
    if (substeps > 1) {
        note_every_previous();
    }
    for (Ticks done = 0; done < substeps; ++done) {
        substep(whole / static_cast<double>(substeps),
                ticks * (done + 1) / substeps - ticks * done / substeps, pool);
    }
    store.publish(events_);
}

// The kernels' moves can be retraced for drawing, but not over several substeps.
void Items::note_every_previous() {
    for (const Kind& kind : store.kinds) {
        for_each_flying(
            store, *kernels_, kind, everywhere, [&](const FlightPage& page, std::uint8_t lane) {
                store.note_previous(store.table[page.slots[lane]],
                                    kind.center_of({page.lanes.x[lane], page.lanes.y[lane]}));
            });
    }
    for (const Magnet& magnet : store.magnets.registry.slots()) {
        for_each_chasing(store, *kernels_, magnet, everywhere,
                         [&](std::uint32_t slot, Point center) {
                             store.note_previous(store.table[slot], center);
                         });
    }
}

void Items::substep(double seconds, Ticks ticks, ThreadPool& pool) {
    latch_sleepers();
    if (std::any_of(store.kinds.begin(), store.kinds.end(),
                    [](const Kind& kind) { return kind.flying.count > 0; })) {
        watch_.prepare(*terrain_, store.magnets, journeys);
        journeys.build_index();
        flight_.run(store, {terrain_, kernels_, &store, &journeys, &watch_, play_area(), seconds},
                    pool);
    }
    watch_.finish();
    journeys.clear();
    chase_.run(store, *kernels_, seconds, pool);
    store.now += ticks;
    expire();
}

void Items::offer_to_magnets(std::uint32_t slot) {
    if (store.table[slot].phase != ItemPhase::asleep) {
        return;
    }
    const Point center = store.view(slot).center;
    const Kind& kind = store.kind_of(slot);
    const auto heeds = [&](const Magnet& magnet) { return store.heeds(slot, kind, magnet); };
    if (const Magnet* magnet = store.magnets.puller(center, kind.def.layers, {}, heeds)) {
        store.chasing.reserve(1, 1);
        store.detach(slot);
        store.put_chasing(slot, center, store.magnets.registry[magnet->id]);
    }
}

// No item falls asleep in a range that would take it. So a sleeper is only looked at when one of
// its deadlines passes or a magnet changes.
void Items::latch_sleepers() {
    while (const Shuns::Pair* pair = store.shuns.due(store.now)) {
        if (store.magnets.registry.contains(pair->second)) {
            store.magnets.uncheck(store.magnets.registry[pair->second]);
        }
        store.shuns.erase(*pair);
    }
    for (Kind& kind : store.kinds) {
        for (std::uint32_t& slot = kind.next_to_ripen;
             slot != nowhere && store.table.age(slot).born + kind.pickup_delay <= store.now;
             slot = store.table.age(slot).younger) {
            offer_to_magnets(slot);
        }
    }
    for (std::vector<std::uint64_t>& ids = store.magnets.unchecked; !ids.empty(); ids.pop_back()) {
        if (!store.magnets.registry.contains(ids.back())) {
            continue;
        }
        Magnet& magnet = store.magnets.registry[ids.back()];
        const double range_squared = magnet.range * magnet.range;
        found_.clear();
        store.sleepers.for_each_near(magnet.bounds, [&](const Sleeper& sleeper) {
            if (store.lattice.squared_distance(sleeper.center, magnet.center) <= range_squared &&
                (store.kinds[sleeper.kind].def.layers & magnet.def.attracts) != 0) {
                prefetch(&store.table[sleeper.slot]);
                found_.push_back(sleeper.slot);
            }
        });
        for (const std::uint32_t slot : found_) {
            offer_to_magnets(slot);
        }
        magnet.unchecked = false;
    }
}

// A pipeline: each item is found, and fetched in two steps, some turns before it ends. So the cache
// misses of following the list overlap with the rest.
SCREE_FLATTEN void Items::expire() {
    constexpr std::size_t stage = 8;
    for (const Kind& kind : store.kinds) {
        std::array<std::uint32_t, 2 * stage> ring;
        std::uint32_t next = kind.oldest;
        const auto is_due = [&] {
            return next != nowhere && store.table.age(next).born + kind.lifetime <= store.now;
        };
        if (!is_due()) {
            continue;
        }
        ring.fill(nowhere);
        for (std::size_t turn = 0, idle = 0; idle < ring.size(); ++turn) {
            const std::uint32_t due = std::exchange(ring[turn % ring.size()], nowhere);
            if (idle == 0 && is_due()) {
                prefetch(&store.table[next]);
                ring[turn % ring.size()] = std::exchange(next, store.table.age(next).younger);
            } else {
                ++idle;
            }
            if (const std::uint32_t soon = ring[(turn + stage) % ring.size()]; soon != nowhere) {
                store.prefetch_place(soon);
            }
            if (due != nowhere && store.table[due].phase != ItemPhase::ended) {
                store.end(due, ItemEvent::Type::expired);
            }
        }
    }
}

Rect Items::play_area() {
    if (!play_area_) {
        Rect area = store.lattice.map;
        const auto add = [&](const IndexedBox& box) { area = area.joined(box.rect); };
        terrain_->solids.for_each(add);
        terrain_->one_ways.for_each(add);
        play_area_ = area;
    }
    return *play_area_;
}

} // namespace scree::detail
