#include "items/step/stalling.hpp"

#include "collision/overlap.hpp"
#include "items/rules/creep.hpp"
#include "items/rules/resting.hpp"
#include "items/rules/sticking.hpp"

#include <cstdlib>

namespace scree::detail {
namespace {

/// There are eight a second. They are spaced unevenly, lest all meet one point of a wide round.
Ticks samples_until(Ticks time) {
    constexpr auto period = static_cast<Ticks>(ticks_per_second / 8);
    constexpr Ticks golden_part = period * 618'034 / 1'000'000;
    const Ticks whole = time / period;
    return whole + (time % period >= whole % period * golden_part % period ? 1 : 0);
}

void sample_kind(ItemStore& store, KindIndex index, SlotList& found) {
    const Kind& kind = store.kinds()[index];
    const Point range = stall_range(store.lattice());
    store.flying().for_each_page(index, [&](std::uint32_t first, std::uint32_t count, bool) {
        const FlightPage& page = store.flying().page_at(first);
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            const Point now = page.corner(lane);
            const Point before = page.previous_corner(lane);
            if (std::abs(std::int64_t{now.x} - before.x) <= range.x &&
                std::abs(std::int64_t{now.y} - before.y) <= range.y &&
                store.stalls().sample(page.slot(lane), kind.center_of(now), range)) {
                found.add(page.slot(lane), index);
            }
        }
    });
}

} // namespace

void sleep_stalled(ItemStore& store, const CollisionWorld& world, Ticks start, SlotList& found) {
    found.clear();
    if (samples_until(start) == samples_until(store.timers().now)) {
        return;
    }
    const TileLayer& tiles = world.tiles();
    store.stalls().begin_round();
    for (const std::uint32_t member : store.flying().kinds()) {
        const auto index = static_cast<KindIndex>(member);
        if (tiles.materials().fastest_belt() > 0 ||
            Media(tiles, store.kinds()[index]).may_oppose()) {
            store.stalls().reserve(store.table().slot_count());
            sample_kind(store, index, found);
        }
    }
    for (const std::uint32_t slot : found.slots) {
        const Kind& kind = store.kind_of(slot);
        const Rect box = kind.box_at(store.view(slot).center);
        const Rect& ground = store.stalls().ground(slot);
        const std::optional<Rect> rest =
            find_rest(world, kind, box, std::max(ground.width(), ground.height()) + rest_reach);
        const CollisionView view(world, kind.filter());
        const bool is_steered = kind.is_powered() || kind.def.turn_rate != 0;
        if (is_steered ? rest && find_holder(view, *rest) : rest || !is_inside(view, box)) {
            store.put_to_sleep(slot, kind.center_of(rest.value_or(box).corner()));
            rest ? store.stalls().forget(slot) : store.stalls().stall(slot);
        }
    }
}

} // namespace scree::detail
