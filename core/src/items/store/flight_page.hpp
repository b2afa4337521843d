#pragma once

#include "items/rules/kind.hpp"
#include "items/store/item_table.hpp"
#include "kernels/item_kernels.hpp"

#include <scree/ids.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace scree::detail {

/// All that a page holds of one item.
struct FreeItem {
    ItemId id;
    std::uint64_t user_data;
    Point corner;
    Point previous;
    Vec2 velocity;
};

/// A copy of a page's ids and user data, so that reading them needs no cache miss on each item's
/// record.
struct alignas(64) LabelPage {
    std::array<ItemId, flight_lanes> ids;
    std::array<std::uint64_t, flight_lanes> user_data;
};

/// Free items of one kind and immersion. What few steps touch is kept apart, so that the pages of a
/// stack are one stream through memory.
struct FlightPage {
    FlightLanes lanes{};
    CornerLanes previous{}; ///< Before the last step.
    LabelPage* labels = nullptr;
    KindIndex kind = 0;
    Immersion immersion;
    std::uint32_t stack = 0; ///< In FlyingItems.
    std::uint32_t first = 0; ///< The location of lane 0.
    std::uint32_t hole_count = 0;
    LaneBits holes{}; ///< The lanes whose items have left, until the page is compacted.

    [[nodiscard]] std::uint32_t slot(std::uint32_t lane) const {
        return slot_of(labels->ids[lane]);
    }
    [[nodiscard]] Point corner(std::uint32_t lane) const { return {lanes.x[lane], lanes.y[lane]}; }
    [[nodiscard]] Point previous_corner(std::uint32_t lane) const {
        return {previous.x[lane], previous.y[lane]};
    }
    [[nodiscard]] Vec2 velocity(std::uint32_t lane) const {
        return {lanes.vx[lane], lanes.vy[lane]};
    }

    void set_motion(std::uint32_t lane, Point to, Vec2 speed) {
        lanes.x[lane] = to.x;
        lanes.y[lane] = to.y;
        lanes.vx[lane] = speed.x;
        lanes.vy[lane] = speed.y;
    }

    /// Writes all of an item.
    void set(std::uint32_t lane, const FreeItem& item) {
        set_motion(lane, item.corner, item.velocity);
        previous.x[lane] = item.previous.x;
        previous.y[lane] = item.previous.y;
        labels->ids[lane] = item.id;
        labels->user_data[lane] = item.user_data;
    }
    [[nodiscard]] FreeItem get(std::uint32_t lane) const {
        return {labels->ids[lane], labels->user_data[lane], corner(lane), previous_corner(lane),
                velocity(lane)};
    }
};

/// For a scroll. Sums wrap around, since a stale one may be anywhere.
inline void shift_lanes(std::int32_t* coordinates, std::uint32_t count, std::int32_t by) {
    for (std::int32_t& coordinate : std::span(coordinates, count)) {
        coordinate = static_cast<std::int32_t>(static_cast<std::uint32_t>(coordinate) +
                                               static_cast<std::uint32_t>(by));
    }
}
template <class Points> void shift_lanes(Points& points, std::uint32_t count, Point by) {
    shift_lanes(points.x, count, by.x);
    shift_lanes(points.y, count, by.y);
}

} // namespace scree::detail
