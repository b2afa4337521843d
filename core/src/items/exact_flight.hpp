#pragma once

#include "items/item_store.hpp"
#include "items/journeys.hpp"
#include "items/watch.hpp"
#include "sweep/surroundings.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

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

/// Why an item leaves its page of free items.
enum class Fate : std::uint8_t { stays, sleeps, chases, buried, left_map };

struct FlightEnd {
    Fate fate;
    bool flew_freely;     ///< It met nothing, and stays.
    const Magnet* magnet; ///< The one that it chases.
};

struct Flyer {
    const Kind* kind;
    const Ballistics* ballistics;
    const std::uint32_t* slot; ///< Seldom needed, and a cache miss to read.
    Rect box;
    Vec2 velocity;
    FlightEnd end;
};

inline constexpr std::size_t max_flyers = 64;

/// One substep of up to `max_flyers` items, with everything taken into account. It only reads the
/// world, so any thread may run it. An item that meets nothing gets the same bits as from the
/// flight kernel.
void fly_exactly(const FlightScene& scene, std::span<Flyer> items);

} // namespace scree::detail
