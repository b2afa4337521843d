#pragma once

#include "collision/collision_view.hpp"
#include "collision/support.hpp"
#include "items/rules/kind.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

/// What holds an item up may be this many subpixels away, by the rounding of a slope's line.
inline constexpr std::int32_t support_reach = 3;

/// As touched_face, but a slope's peak is flat, as it is to what falls on it, and its line may be
/// off by its rounding: no lattice point touches both sides of a valley.
[[nodiscard]] std::optional<Face> supporting_face(const Obstacle& obstacle, const Rect& box,
                                                  Normal down);

/// How surely the surfaces that an item touches keep it in place.
enum class Hold : std::uint8_t {
    none,
    doubtful, ///< Wedged between two surfaces, or found on a slope's very foot. It may slip past.
    firm,     ///< One surface is enough, or the item has no weight.
};

/// How the terrain would hold an item where it is, from a standstill. `kind` is as its medium
/// makes it.
[[nodiscard]] Hold hold_at(const CollisionView& view, const Kind& kind, const Rect& box);

/// A sleeper's kind, as the medium around it makes it.
[[nodiscard]] Kind kind_at_rest(const CollisionWorld& world, const Kind& kind, const Rect& box);

/// For such a kind: whether it rests, outside the terrain, and no material carries or destroys it.
/// A doubtful hold counts, so that an edit nearby does not wake all that lie in corners.
[[nodiscard]] bool may_sleep(const CollisionWorld& world, const Kind& kind, const Rect& box);

/// A set of directions, as a bit for each of 32 sectors of the circle.
using Sectors = std::uint32_t;
/// For a direction that is not zero.
[[nodiscard]] Sectors sector_of(Normal direction);

/// For an item that may sleep: the sectors in which it still may, for any pull that is in them.
[[nodiscard]] Sectors resting_sectors(const CollisionWorld& world, const Kind& kind,
                                      const Rect& box);

/// The side on which a platform alone would hold an item, which it can then carry without waking.
[[nodiscard]] inline std::optional<Direction> riding_side(const Kind& kind) {
    const std::optional<Direction> down = down_of(kind.down.x, kind.down.y);
    return down && kind.rests_on(flat_normal(face_met_going(*down)), kind.def.friction)
               ? down
               : std::nullopt;
}

/// The same if that side is level with a face of the platform: the item lies on it, or beside it.
[[nodiscard]] inline std::optional<Direction> level_side(const Rect& platform, const Kind& kind,
                                                         const Rect& box) {
    const std::optional<Direction> down = down_of(kind.down.x, kind.down.y);
    return down && !platform.is_empty() && box.gap_to(platform, *down) == 0 ? riding_side(kind)
                                                                            : std::nullopt;
}

} // namespace scree::detail
