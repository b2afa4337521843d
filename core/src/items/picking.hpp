#pragma once

#include "items/item_store.hpp"
#include "kernels/kernels.hpp"

#include <concepts>
#include <cstdint>
#include <span>

namespace scree::detail {

/// The lanes of a page whose point is in `area`. The span lasts as long as `list`.
template <class Lanes>
requires std::same_as<Lanes, FlightLanes> || std::same_as<Lanes, ChaseLanes>
[[nodiscard]] std::span<const std::uint8_t> pick_lanes(const Kernels& kernels, const Rect& area,
                                                       const Lanes& lanes, std::uint32_t count,
                                                       LaneList& list) {
    const PointRange range{area.x0, area.y0, area.x1 - 1, area.y1 - 1};
    return {list.lanes, kernels.pick(range, lanes.x, lanes.y, count, list)};
}

/// Calls `visit(page, lane)` for the flying items of a kind whose center is in `area`.
template <std::invocable<const FlightPage&, std::uint8_t> Visit>
void for_each_flying(const ItemStore& store, const Kernels& kernels, const Kind& kind,
                     const Rect& area, Visit visit) {
    const Rect corners = area.moved_far({-(kind.size.x / 2), -(kind.size.y / 2)});
    store.flying.for_each_page(kind.flying, [&](std::uint32_t index, std::uint32_t count) {
        const FlightPage& page = store.flying.page(index);
        LaneList list;
        for (const std::uint8_t lane : pick_lanes(kernels, corners, page.lanes, count, list)) {
            visit(page, lane);
        }
    });
}

/// Calls `visit(slot, center)` for a magnet's chasers whose center is in `area`.
template <std::invocable<std::uint32_t, Point> Visit>
void for_each_chasing(const ItemStore& store, const Kernels& kernels, const Magnet& magnet,
                      const Rect& area, Visit visit) {
    store.chasing.for_each_page(magnet.chasers, [&](std::uint32_t index, std::uint32_t count) {
        const ChasePage& page = store.chasing.page(index);
        LaneList list;
        for (const std::uint8_t lane : pick_lanes(kernels, area, page.lanes, count, list)) {
            visit(page.slots[lane], Point{page.lanes.x[lane], page.lanes.y[lane]});
        }
    });
}

} // namespace scree::detail
