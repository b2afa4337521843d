#pragma once

#include "collision/collision_world.hpp"
#include "items/store/flight_page.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

/// A run reaches no more tiles than this from its item, which bounds both the search for it and the
/// area in which an edit can spoil it.
inline constexpr std::int32_t longest_run = 16;

/// Only an item of at most so many tiles a side has runs, so that the magnets' circles cover its
/// path.
inline constexpr std::int32_t largest_slider = 2;

/// The floor slope on whose line `box` stands, with its corner strictly inside the cell. Such a box
/// overlaps a shaped tile, so no kernel but the one for runs ever steps it.
[[nodiscard]] std::optional<Obstacle> slope_under(const CollisionWorld& world, const Rect& box);

/// The run of tiles that `box` stands on, if any. It ends before any set cell of `marks`, which may
/// be null. On the level it reaches far ahead of the item, and only a few tiles behind.
[[nodiscard]] std::optional<FloorRun> find_run(const CollisionWorld& world,
                                               const OccupancyBitmap* marks, const Rect& box,
                                               bool rightwards);

} // namespace scree::detail
