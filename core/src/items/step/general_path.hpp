#pragma once

#include "collision/collision_world.hpp"
#include "items/arrivals.hpp"

#include "items/step/hit_log.hpp"
#include "items/step/proximity_mask.hpp"
#include "items/step/targets.hpp"
#include "items/store/item_store.hpp"

#include <cstdint>
#include <span>

namespace scree::detail {

/// What is the same for every free item in one substep.
struct FlightScene {
    const CollisionWorld* world;
    const ItemStore* store;
    const Magnets* magnets;
    const ProximityMask* mask;
    const Arrivals* arrivals;
    HitLog* hits;

    Rect terrain_bounds;
    double seconds;
};

/// How a free item's substep ends.
enum class Outcome : std::uint8_t {
    flew_freely, ///< It met nothing.
    diverted,    ///< It flies on, but something changed its path.
    slides,      ///< It ended along a floor.
    sleeps,
    chases,
    buried,
    left_map,
    hit,
    destroyed,
};

[[nodiscard]] constexpr bool stays_awake_and_free(Outcome outcome) {
    return outcome == Outcome::flew_freely || outcome == Outcome::diverted ||
           outcome == Outcome::slides;
}

struct GeneralItem {
    const ItemId* id; ///< Seldom needed, and a cache miss to read.
    Rect box;
    Vec2 velocity;
    MaterialIndex medium; ///< That its center is in.
    Outcome outcome;
    const Magnet* magnet; ///< The one that it chases.
};

/// A kind in one medium.
struct ImmersedKind {
    const Kind* own; ///< As the game made it.
    MaterialIndex medium;
    const Kind* kind;
    const ContactJob* job;
};

/// One substep of some items of one kind and medium, with everything taken into account. Shots add
/// to `hits`. It only reads the world, so any thread may run it. The kernels give its very bits.
void take_general_path(const FlightScene& scene, const ImmersedKind& kind,
                       std::span<GeneralItem> items, const Targets& targets, HitLog::List& hits);

} // namespace scree::detail
