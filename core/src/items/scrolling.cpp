#include "items/scrolling.hpp"

namespace scree::detail {

void find_leavers(const ItemStore& store, Point by, SlotList& found) {
    const Lattice& lattice = store.lattice();
    const Offset motion = lattice.offset_of(by);
    const Rect map = lattice.map.moved_far({-motion.x, -motion.y});
    const Rect kept{by.x < 0 ? map.x0 : everywhere.x0, by.y < 0 ? map.y0 : everywhere.y0,
                    by.x > 0 ? map.x1 : everywhere.x1, by.y > 0 ? map.y1 : everywhere.y1};
    found.clear();
    const auto note = [&](const auto& item) {
        if (!kept.contains(Rect::at(item.center, {1, 1}))) {
            found.add(item.slot, item.kind);
        }
    };
    for (const std::uint32_t index : store.flying().kinds()) {
        const auto kind = static_cast<KindIndex>(index);
        store.flying().for_each_page(kind, [&](std::uint32_t first, std::uint32_t count) {
            const FlightPage& page = store.flying().page_at(first);
            for (std::uint32_t lane = count; lane-- > 0;) {
                if (!kept.contains(
                        Rect::at(store.kinds()[kind].center_of(page.corner(lane)), {1, 1}))) {
                    found.add(page.slot(lane), kind);
                }
            }
        });
    }
    store.sleeping().for_each_near(everywhere, note);
    store.chasing().for_each_magnet(
        [&](std::uint64_t magnet) { store.for_each_chaser(magnet, everywhere, note); });
}

// The change has two places, and nothing enters the second: each is one side of the cells that
// stay.
TerrainChange dropping_of_tiles(const Lattice& lattice, Point by) {
    const Rect& map = lattice.map_cells;
    const Rect kept = map.moved({-by.x, -by.y});
    const std::int32_t column = by.x < 0 ? kept.x0 - 1 : kept.x1;
    const std::int32_t row = by.y < 0 ? kept.y0 - 1 : kept.y1;
    const auto area_of = [&](const Rect& cells) {
        return cells.overlaps(map) ? lattice.area_of(cells) : Rect{};
    };
    return {TerrainChange::Subject::tiles, area_of({column, map.y0, column + 1, map.y1}),
            area_of({map.x0, row, map.x1, row + 1})};
}

} // namespace scree::detail
