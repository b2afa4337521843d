#pragma once

#include "collision/collision_world.hpp"
#include "items/step/proximity_mask.hpp"
#include "items/store/item_store.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace scree::detail {

/// What is the same for every free item in one substep.
struct FlightScene {
    const CollisionWorld* world;
    const ItemStore* store;
    const Magnets* magnets;
    const ProximityMask* mask;
    Rect terrain_bounds;
    double seconds;
};

/// Whether an item leaves its page of free items, and why.
enum class Outcome : std::uint8_t { stays, sleeps, chases, buried, left_map };

struct FlightEnd {
    Outcome outcome;
    bool flew_freely;     ///< It met nothing, and stays.
    const Magnet* magnet; ///< The one that it chases.
};

struct FlaggedItem {
    const Kind* kind;
    const Ballistics* ballistics;
    const std::uint32_t* slot; ///< Seldom needed, and a cache miss to read.
    Rect box;
    Vec2 velocity;
    FlightEnd end;
};

inline constexpr std::size_t max_flagged = 64;

/// One substep of up to `max_flagged` items, with everything taken into account. It only reads the
/// world, so any thread may run it. An item that meets nothing gets the same bits as from the
/// flight kernel.
void take_general_path(const FlightScene& scene, std::span<FlaggedItem> items);

} // namespace scree::detail
