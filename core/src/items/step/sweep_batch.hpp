#pragma once

#include "items/step/path_watcher.hpp"
#include "items/step/substep.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// An item that must leave its page.
struct Departure {
    const Magnet* magnet; ///< If it chases.
    std::uint32_t slot;
    std::uint32_t bin; ///< If it sleeps.
    Outcome outcome;
};

/// Gathers the items that `fly` has flagged, from several pages of one job, into dense lanes. It
/// sweeps them there, and writes them back.
class SweepBatch {
public:
    SweepBatch(const Substep& substep, std::vector<Departure>& departures, HitLog::List& hits,
               PathCounts& counts)
        : substep_(&substep), departures_(&departures), hits_(&hits), counts_(&counts) {}

    /// Adds some lanes of a page, highest first, as they were before they flew.
    void add(const KindJob& job, FlightPage& page, std::span<const std::uint8_t> lanes,
             const CornerLanes& corners, const float* vx, const float* vy);

    void flush();

private:
    static constexpr std::size_t capacity = 128;

    void depart(std::size_t index);

    const Substep* substep_;
    std::vector<Departure>* departures_;
    HitLog::List* hits_;
    PathCounts* counts_;
    const KindJob* job_ = nullptr;

    std::size_t count_ = 0;
    std::array<FlightPage*, capacity> pages_;
    std::array<std::uint8_t, capacity> page_lanes_;
    std::array<const ItemId*, capacity> ids_;
    std::array<PathWatcher::Fate, capacity> fates_;
    std::array<std::int32_t, capacity> results_;
    FlightLanes starts_;
    FlightLanes lanes_;
};

} // namespace scree::detail
