#include "items/blast.hpp"

#include <cmath>

namespace scree::detail {

void blast(ItemStore& store, Point origin, double radius, double speed,
           std::vector<std::uint32_t>& woken) {
    const Lattice& lattice = store.lattice();
    const Rect area = lattice.around(origin, radius);
    const auto is_reached = [&](Point item) {
        return lattice.squared_distance(item, origin) <= radius * radius;
    };

    woken.clear();
    store.sleeping().for_each_near(area, [&](const Sleeper& sleeper) {
        if (is_reached(sleeper.center)) {
            woken.push_back(sleeper.slot);
        }
    });
    store.drop_all(woken);

    store.for_each_flying_kind([&](KindIndex index, const Kind& kind) {
        // One at the very center goes against its gravity, or up the screen if it has none.
        const Normal up = kind.is_weightless() ? Normal{0, -1} : Normal{-kind.down.x, -kind.down.y};
        store.for_each_flyer(index, area, [&](const Flyer& flyer) {
            const Point item = kind.center_of(flyer.corner);
            if (is_reached(item)) {
                const double distance = std::sqrt(lattice.squared_distance(item, origin));
                const Normal away =
                    distance > 0 ? Normal{(item.x - origin.x) * lattice.x.subpixel() / distance,
                                          (item.y - origin.y) * lattice.y.subpixel() / distance}
                                 : up;
                store.accelerate(flyer.slot, away.x * speed, away.y * speed);
            }
        });
    });
}

} // namespace scree::detail
