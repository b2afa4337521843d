#include "items/blast.hpp"

#include "base/hints.hpp"
#include "collision/ray.hpp"

#include <cmath>

namespace scree::detail {

namespace {

SCREE_NOINLINE bool is_hidden(const CollisionView& terrain, Point from, Point to) {
    return first_ray_hit(terrain, from, offset_between(from, to)).has_value();
}

} // namespace

SCREE_FLATTEN void blast(ItemStore& store, const CollisionWorld& world, const Blast& blast,
                         SlotList& woken) {
    const Point origin = blast.origin;
    const double speed = blast.speed;
    const Lattice& lattice = store.lattice();
    const Rect area = lattice.around(origin, blast.radius);
    const CollisionView terrain(world, {.one_way = false, .world_edge = false});
    if (blast.options.in_sight && obstacle_around(terrain, origin)) {
        return;
    }
    const auto is_reached = [&](KindIndex kind, Point item) {
        return lattice.squared_distance(item, origin) <= blast.radius * blast.radius &&
               store.kinds()[kind].is_on(blast.options.layers) &&
               !(blast.options.in_sight && is_hidden(terrain, origin, item));
    };
    const auto away = [&](const Kind& kind, Point item) {
        const double distance = std::sqrt(lattice.squared_distance(item, origin));
        if (distance > 0) {
            return Normal{(item.x - origin.x) * lattice.x.subpixel() / distance,
                          (item.y - origin.y) * lattice.y.subpixel() / distance};
        }
        // One at the very center goes against its gravity, or up the screen if it has none.
        return kind.is_weightless() ? Normal{0, -1} : Normal{-kind.down.x, -kind.down.y};
    };

    woken.clear();
    store.sleeping().for_each_near(area, [&](const Sleeper& sleeper) {
        if (is_reached(sleeper.kind, sleeper.center)) {
            woken.add(sleeper.slot, sleeper.kind);
        }
    });
    store.reserve_drops(woken.slots.size(), woken.kinds);

    store.flying().for_each_in(
        store.kernels(), store.kinds().corners_near(area), [&](std::uint32_t location) {
            const FlightPage& page = store.flying().page_at(location);
            const Kind& kind = store.kinds()[page.kind];
            if (const Point center = kind.center_of(page.corner(location % flight_lanes));
                is_reached(page.kind, center)) {
                const Normal way = away(kind, center);
                store.accelerate(location, way.x * speed, way.y * speed);
            }
        });
    store.change_each(woken.slots, [&](std::uint32_t slot) {
        const Normal way = away(store.kind_of(slot), store.view(slot).center);
        // Adding zero gives no negative zero, as adding to a flying item's velocity does not.
        store.drop(slot, limited_velocity(way.x * speed + 0.0, way.y * speed + 0.0));
    });
}

} // namespace scree::detail
