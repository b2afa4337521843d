#pragma once

#include "base/hints.hpp"
#include "items/step/path_watcher.hpp"
#include "items/step/substep.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace scree::detail {

/// An item that must leave its page.
struct Departure {
    Leaver item;
    std::uint32_t target; ///< Its bin, or its magnet's slot.
    Outcome outcome;
};

/// Plays the substep of one page after another. The items that the filters flag are gathered from
/// several pages of one job into dense lanes, swept there, and written back. Those that the brief
/// sweep leaves are gathered again.
class SweepBatch {
public:
    SweepBatch(const Substep& substep, std::vector<Departure>& departures, HitLog::List& hits,
               PathCounts& counts)
        : substep_(&substep), departures_(&departures), hits_(&hits), counts_(&counts) {}

    /// `upcoming` is fetched into the cache meanwhile.
    void add(const KindJob& job, FlightPage& page, std::uint32_t count, const FlightPage& upcoming);

    void flush();

private:
    static constexpr std::size_t capacity = 128;

    /// A page's items as they were before they flew.
    struct Starts {
        const std::int32_t* x;
        const std::int32_t* y;
        const float* vx;
        const float* vy;

        void put_back(FlightPage& page, std::uint8_t lane) const {
            page.set_motion(lane, {x[lane], y[lane]}, {vx[lane], vy[lane]});
        }
    };

    /// Items that wait for one of the sweeps.
    struct Queue {
        std::size_t count = 0;
        std::array<FlightPage*, capacity> pages;
        std::array<std::uint8_t, capacity> lanes;
        FlightLanes starts;
        NearTargets near;

        [[nodiscard]] const ItemId* id(std::size_t at) const {
            return &pages[at]->labels->ids[lanes[at]];
        }
        /// Both return whether it is then full.
        bool add(FlightPage& page, std::uint8_t lane, Point corner, Vec2 velocity);
        bool add(const Queue& other, std::size_t at);
        /// Clears the lanes of the last vector that hold no item.
        void pad();
        /// Returns how many it had.
        std::size_t clear() {
            near.clear();
            return std::exchange(count, 0);
        }
    };

    /// Returns the lanes that meet targets on their free path, and flags the others that may.
    [[nodiscard]] LaneBits find_meetings(const FlightPage& page, std::uint32_t count,
                                         const CornerLanes& corners, const LaneBits& unfree,
                                         bool has_glided, FlightRecord& record);
    void meet_targets(FlightPage& page, std::span<const std::uint8_t> lanes, const Starts& starts);
    /// Hits the targets on a shot's free path, before the fraction `until`. Returns whether it
    /// ends.
    bool meet(FlightPage& page, std::uint8_t lane, Point start, Vec2 velocity, double until,
              const NearTargets& near, std::uint32_t near_lane);
    void meet_before_walls(const Queue& queue);
    /// With the targets that are near it.
    void enqueue_shot(Queue& queue, FlightPage& page, std::uint8_t lane, const Starts& starts);
    void add_flagged(FlightPage& page, std::uint32_t count, FlightFlags& flags,
                     const Starts& starts);
    void add_marked(FlightPage& page, std::uint32_t count, FlightFlags& flags,
                    const Starts& starts);
    void enqueue(Queue& queue, FlightPage& page, std::span<const std::uint8_t> lanes,
                 Starts starts);
    void sweep_briefly(Queue& queue);
    void sweep_fully();
    /// Writes a swept queue back, and returns those of its items that have any result.
    std::span<const std::uint8_t> write_back(const Queue& queue);
    void conclude_strike(const Queue& queue, std::size_t at);
    void conclude(const Queue& queue, std::size_t at);
    void depart(const FlightPage& page, std::uint8_t lane, Point corner, Fate fate);

    const Substep* substep_;
    std::vector<Departure>* departures_;
    HitLog::List* hits_;
    PathCounts* counts_;
    const KindJob* job_ = nullptr;
    Volley volley_{};
    std::optional<PathWatcher> watcher_;
    NearTargets near_; ///< Of the latest page.

    // A vector reads as many tiles as its fullest lane, so those over several are kept apart.
    Queue brief_;
    Queue crowded_;
    Queue full_;

    // Of the latest sweep.
    FlightLanes ends_;
    std::array<Fate, capacity> fates_;
    std::array<std::int32_t, capacity> results_;
    std::array<float, capacity> fractions_;
    std::array<std::uint8_t, capacity> unsettled_;
};

SCREE_INLINE void SweepBatch::depart(const FlightPage& page, std::uint8_t lane, Point corner,
                                     Fate fate) {
    // Written in place, since copying a struct that was just filled in stalls the CPU.
    Departure& departure = departures_->emplace_back();
    const Point center = job_->kind.center_of(corner);
    departure.item.slot = page.slot(lane);
    departure.item.location = page.first + lane;
    departure.item.center = center;
    departure.item.previous = job_->kind.center_of(page.previous_corner(lane));
    departure.target = fate.outcome == Outcome::sleeps
                           ? substep_->store->sleeping().bins().bin_of(center)
                       : fate.magnet != nullptr ? slot_of(fate.magnet->id)
                                                : 0;
    departure.outcome = fate.outcome;
    prefetch(&page.labels->user_data[lane]); // Another item will fill its hole.
    substep_->store->prefetch_record(departure.item.slot);
}

} // namespace scree::detail
