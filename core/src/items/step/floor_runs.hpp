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
[[nodiscard]] std::optional<Obstacle> slope_under(const CollisionWorld& world, Layers mover,
                                                  const Rect& box);

/// The run of tiles that an item slides on, if any, with one surface and in the medium of `gait`.
/// If there is one, `gait` becomes that of sliding on it. `kind` is as that medium makes it.
///
/// A run ends before any set cell of `marks`, which may be null. On the level it reaches far ahead
/// of the item, and only a few tiles behind.
[[nodiscard]] std::optional<FloorRun> find_run(const CollisionWorld& world,
                                               const OccupancyBitmap* marks, const Kind& kind,
                                               const Rect& box, float vx, Gait& gait);

} // namespace scree::detail
