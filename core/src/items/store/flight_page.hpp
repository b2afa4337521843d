#pragma once

#include "items/kind.hpp"
#include "items/store/item_table.hpp"
#include "kernels/item_kernels.hpp"

#include <scree/ids.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>

namespace scree::detail {

/// A piece of floor on which an item can meet nothing else. Its places are those of the item's
/// corner.
///
///     min_x  \                         /  max_x
///             \ _____________________ /
///          left_foot             right_foot
///
/// It is a slope down, a level and a slope up, cut to the part from `min_x` to `max_x`. So it may
/// be only one of the three. It spans a foot only if the slopes rise one subpixel for each that
/// they run.
struct FloorRun {
    std::int32_t min_x;
    std::int32_t max_x;
    std::int32_t left_foot;
    std::int32_t right_foot;
    std::int32_t rise; ///< Of its slopes, over a tile. Zero if it has none.
};

/// How an awake, free item is stepped. The kernels take all the items of a page alike.
struct Gait {
    MaterialIndex medium = no_material;  ///< That its center is in.
    MaterialIndex surface = no_material; ///< Of its run, if it slides.
    bool slides = false;

    friend constexpr bool operator==(const Gait&, const Gait&) = default;
};

/// What the game knows an item by.
struct ItemLabel {
    ItemId id;
    std::uint64_t user_data;
};

/// A bit for each lane of a page.
struct LaneSet {
    std::array<std::uint8_t, flight_lanes / 8> bytes{};

    [[nodiscard]] bool contains(std::uint32_t lane) const {
        return (bytes[lane / 8] >> lane % 8 & 1) != 0;
    }
    void insert(std::uint32_t lane) {
        bytes[lane / 8] |= static_cast<std::uint8_t>(1U << lane % 8);
    }
    void assign(std::uint32_t lane, bool value) {
        bytes[lane / 8] = static_cast<std::uint8_t>((bytes[lane / 8] & ~(1U << lane % 8)) |
                                                    unsigned{value} << lane % 8);
    }
    void fill() { bytes.fill(0xFF); }

    /// Visits the members under `count`.
    template <std::invocable<std::uint32_t> Visit>
    void for_each(std::uint32_t count, Visit visit) const {
        for (std::uint32_t first = 0; first < count; first += 64) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &bytes[first / 8], sizeof bits);
            for (bits &= ~std::uint64_t{0} >> (64 - std::min(count - first, 64U)); bits != 0;
                 bits &= bits - 1) {
                visit(first + static_cast<std::uint32_t>(std::countr_zero(bits)));
            }
        }
    }
};

/// A copy of a page's labels, so that reading them needs no cache miss on each item's record.
struct alignas(64) LabelPage {
    std::array<ItemId, flight_lanes> ids;
    std::array<std::uint64_t, flight_lanes> user_data;
};

/// Free items of one kind and gait. What few steps touch is kept apart, so that
/// the pages of a stack are one stream through memory.
struct FlightPage {
    FlightLanes lanes{};
    /// Those that the kernel must not trust: it looks a flying one up even if it crosses no grid
    /// line, and flags a sliding one.
    LaneSet recheck;
    /// Those whose center before the last step may be in their record, as it cannot be retraced.
    LaneSet diverted;
    LabelPage* labels = nullptr;
    RunLanes* runs = nullptr; ///< Set if they slide.
    KindIndex kind = 0;
    Gait gait;
    std::uint32_t stack = 0; ///< In FlyingItems.

    [[nodiscard]] std::uint32_t slot(std::uint32_t lane) const {
        return slot_of(labels->ids[lane]);
    }
    [[nodiscard]] Point corner(std::uint32_t lane) const { return {lanes.x[lane], lanes.y[lane]}; }
    [[nodiscard]] Vec2 velocity(std::uint32_t lane) const {
        return {lanes.vx[lane], lanes.vy[lane]};
    }

    void set_motion(std::uint32_t lane, Point to, Vec2 speed) {
        lanes.x[lane] = to.x;
        lanes.y[lane] = to.y;
        lanes.vx[lane] = speed.x;
        lanes.vy[lane] = speed.y;
    }

    /// These two are for a page of sliding items.
    [[nodiscard]] FloorRun run(std::uint32_t lane) const {
        return {runs->min_x[lane], runs->max_x[lane], runs->left_foot[lane], runs->right_foot[lane],
                runs->rise[lane]};
    }
    void set_run(std::uint32_t lane, const FloorRun& floor) const {
        runs->min_x[lane] = floor.min_x;
        runs->max_x[lane] = floor.max_x;
        runs->left_foot[lane] = floor.left_foot;
        runs->right_foot[lane] = floor.right_foot;
        runs->rise[lane] = floor.rise;
    }
};

/// For a scroll. Sums wrap around, since a stale one may be anywhere.
inline void shift_lanes(std::int32_t* coordinates, std::uint32_t count, std::int32_t by) {
    for (std::int32_t& coordinate : std::span(coordinates, count)) {
        coordinate = static_cast<std::int32_t>(static_cast<std::uint32_t>(coordinate) +
                                               static_cast<std::uint32_t>(by));
    }
}

} // namespace scree::detail
