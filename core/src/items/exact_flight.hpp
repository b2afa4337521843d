#pragma once

#include "items/item_store.hpp"
#include "items/journeys.hpp"
#include "items/watch.hpp"
#include "sweep/surroundings.hpp"

#include <cstdint>

namespace scree::detail {

/// What is the same for every free item in one substep.
struct FlightScene {
    const Terrain* terrain;
    const Kernels* kernels;
    const ItemStore* store;
    const Journeys* journeys;
    const Watch* watch;
    Rect play_area; ///< The map and every solid.
    double seconds;
};

struct Flyer {
    const std::uint32_t* slot; ///< Seldom needed, and a cache miss to read.
    Rect box;
    Vec2 velocity;
};

struct FlightEnd {
    Fate fate = Fate::stays;
    bool flew_freely = false; ///< It met nothing, and stays.
    const Magnet* magnet = nullptr;
};

/// One item's substep with everything taken into account. It only reads the world, so any thread
/// may run it. An item that meets nothing gets the same bits as from the flight kernel.
[[nodiscard]] FlightEnd fly_exactly(const FlightScene& scene, const Kind& kind,
                                    const Ballistics& ballistics, Flyer& item);

} // namespace scree::detail
