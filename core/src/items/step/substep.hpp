#pragma once

#include "collision/collision_world.hpp"
#include "items/step/arrivals.hpp"
#include "items/step/hit_log.hpp"
#include "items/step/proximity_mask.hpp"
#include "items/step/target_grids.hpp"
#include "items/store/item_store.hpp"

#include <cstdint>

namespace scree::detail {

/// What is the same for every free item in one substep.
struct Substep {
    const CollisionWorld* world;
    const ItemStore* store;
    const Magnets* magnets;
    const ProximityMask* mask;
    const Arrivals* arrivals;
    HitLog* hits;
    const TargetGrids* targets;
    const OccupancyBitmap* no_tiles; ///< The map as ghosts see it, if any flies.
    Rect terrain_bounds;
    double seconds;
    StepPart part;
};

/// What is the same for those of one kind and immersion.
struct KindJob {
    KindIndex kind_index;
    const Kind* own_kind; ///< As the game made it.
    Kind kind;            ///< As the medium makes it.
    Immersion immersion;
    bool has_media; ///< Some medium acts on the kind,
    bool rises;     ///< and this one lifts it towards its surface.
    FlightJob flight;
    ProximityMask::Circles circles;
    const Targets* targets;
    SteerJob steering;
    HomingJob homing; ///< Of a kind that homes.
};

/// How a free item's substep ends.
enum class Outcome : std::uint8_t { flies, sleeps, chases, buried, left_map, hit, destroyed };

struct Fate {
    Outcome outcome;
    const Magnet* magnet; ///< The one that it chases.
};

/// One item in the middle of its substep.
struct FlyingItem {
    const ItemId* id; ///< Seldom needed, and a cache miss to read.
    Rect box;
    Vec2 velocity;
};

/// The magnet that takes it where it is, or null.
[[nodiscard]] inline const Magnet* puller_of(const Substep& substep, const Kind& kind,
                                             const FlyingItem& item) {
    const Point center = kind.center_of(item.box.corner());
    return substep.magnets->puller(
        center, kind.def.layers,
        substep.mask->magnets_in(substep.world->lattice(), Rect::at(center, {1, 1})),
        [&](const Magnet& magnet) {
            return substep.store->timers().allow(*item.id, kind, magnet);
        });
}

/// How many substeps of items went each way. Tests read it.
struct PathCounts {
    std::size_t flown = 0;
    std::size_t glided = 0; ///< Of those, like the next two.
    std::size_t swept_briefly = 0;
    std::size_t swept = 0;
    std::size_t watched = 0;       ///< Of those, with a PathWatcher.
    std::size_t unlisted_legs = 0; ///< That it had to sweep alone.
};

} // namespace scree::detail
