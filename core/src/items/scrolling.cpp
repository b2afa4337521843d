#include "items/scrolling.hpp"

#include "items/step/carry_awake.hpp"

namespace scree::detail {

void find_leavers(const ItemStore& store, const CollisionWorld& world, const Arrivals& arrivals,
                  Point by, Leavers& found) {
    const Lattice& lattice = store.lattice();
    const Offset motion = lattice.offset_of(by);
    const Rect map = lattice.map.moved_far({-motion.x, -motion.y});
    const Rect kept{by.x < 0 ? map.x0 : everywhere.x0, by.y < 0 ? map.y0 : everywhere.y0,
                    by.x > 0 ? map.x1 : everywhere.x1, by.y > 0 ? map.y1 : everywhere.y1};
    found.slots.clear();
    found.centers.clear();
    const auto note = [&](std::uint32_t slot, Point center) {
        if (!kept.contains(Rect::at(center, {1, 1}))) {
            found.slots.push_back(slot);
            found.centers.push_back(center);
        }
    };
    const auto note_free = [&](std::uint32_t slot, const Kind& kind, Rect box, Vec2 velocity) {
        // To stay, it must also be inside the world until it is carried.
        if (world.platform_moves().size() > 0 && lattice.world.contains(box.moved_far(motion))) {
            box = carry_by_platforms(world, kind, box, velocity, arrivals.first_move_for(slot));
        }
        note(slot, kind.center_of(box.corner()));
    };
    for (const std::uint32_t index : store.flying().kinds()) {
        const Kind& kind = store.kinds()[static_cast<KindIndex>(index)];
        store.flying().for_each_page(
            static_cast<KindIndex>(index), [&](std::uint32_t first, std::uint32_t count, bool) {
                const FlightPage& page = store.flying().page_at(first);
                for (std::uint32_t lane = count; lane-- > 0;) {
                    note_free(page.slot(lane), kind, Rect::at(page.corner(lane), kind.size),
                              page.velocity(lane));
                }
            });
    }
    store.sleeping().for_each_near(everywhere, [&](const Sleeper& item) {
        const Kind& kind = store.kinds()[item.kind];
        note_free(item.slot, kind, kind.box_at(item.center), {});
    });
    store.chasing().for_each_magnet([&](std::uint64_t magnet) {
        store.chasing().for_each_chaser(magnet,
                                        [&](const Chaser& item) { note(item.slot, item.center); });
    });
}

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
