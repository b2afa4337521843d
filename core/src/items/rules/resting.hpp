#pragma once

#include "collision/collision_view.hpp"
#include "collision/support.hpp"
#include "items/rules/kind.hpp"
#include "items/rules/surfaces.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

/// An item is tried for rest with moves of so many subpixels, which is well past a slope's
/// rounding.
inline constexpr std::int32_t trial_length = 16;
/// Whether it rests depends on nothing further from it.
inline constexpr std::int32_t rest_reach = 4 * trial_length + support_reach;

/// An item rests where creeping takes it nowhere, or only back and forth, if it is outside the
/// terrain and no hazard touches it. Such an item falls asleep, it wakes when that no longer holds,
/// and one that is woken there stays. One that is stuck rests too, and a powered one only
/// against the terrain. `kind` is as the game made it.
[[nodiscard]] bool rests(const CollisionWorld& world, const Kind& kind, const Rect& box);

/// Whether it rests only by going back and forth, as where two currents meet.
[[nodiscard]] bool rests_in_balance(const CollisionWorld& world, const Kind& kind, const Rect& box);

/// The place, within `reach` subpixels, to which an item creeps and where it rests.
[[nodiscard]] std::optional<Rect> find_rest(const CollisionWorld& world, const Kind& kind, Rect box,
                                            std::int64_t reach);

/// How far that must reach for an item that has moved at up to this speed in its substep.
[[nodiscard]] std::int64_t rest_search_reach(const Lattice& lattice, double speed, double seconds);

/// A set of directions, as a bit for each of 32 sectors of the circle.
using Sectors = std::uint32_t;
/// For a direction that is not zero.
[[nodiscard]] Sectors sector_of(Normal direction);

/// The sectors in which one surface is enough to hold an item, for any pull that is in them.
[[nodiscard]] Sectors resting_sectors(const CollisionWorld& world, const Kind& kind,
                                      const Rect& box);

/// The side on which a platform alone would hold an item, which it can then carry without waking.
[[nodiscard]] inline std::optional<Direction> riding_side(const Kind& kind) {
    const std::optional<Direction> down = down_of(kind.down.x, kind.down.y);
    return down && kind.rests_on(flat_normal(face_met_going(*down)), kind.def.friction)
               ? down
               : std::nullopt;
}

/// The same if that side is level with a face of the platform, as it stood before that move: the
/// item lies on it, or beside it. For a kind that sticks, any side will do.
[[nodiscard]] std::optional<Direction> level_side(const PlatformMove& platform, const Kind& kind,
                                                  const Rect& box);

} // namespace scree::detail
