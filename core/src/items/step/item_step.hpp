#pragma once

#include "base/thread_pool.hpp"
#include "collision/collision_world.hpp"
#include "collision/terrain_change.hpp"
#include "items/step/chase_pass.hpp"
#include "items/step/flight_pass.hpp"
#include "items/step/medium_sort.hpp"
#include "items/step/proximity_mask.hpp"
#include "items/store/item_store.hpp"

#include <cstdint>
#include <optional>

namespace scree::detail {

Status check_step(float seconds);

/// Advances the items. A step is one or more substeps, and in each: platforms carry their riders,
/// magnets take the sleepers in their range, free items fly, chasers chase, and old items expire.
class ItemStep {
public:
    ItemStep(CollisionWorld& world, ItemStore& store, Magnets& magnets)
        : world_(&world), store_(&store), magnets_(&magnets), arrivals_(world.platform_moves()),
          targets_(world) {}

    // What has changed since the last step. None of these can fail.
    void note_change(const TerrainChange& change);
    void note_magnet(std::uint64_t id) { mask_.note_magnet(id); }
    void start_anew() {
        mask_.start_anew();
        terrain_bounds_.reset();
    }
    [[nodiscard]] Arrivals& arrivals() { return arrivals_; }
    [[nodiscard]] const Arrivals& arrivals() const { return arrivals_; }
    [[nodiscard]] HitLog& hits() { return hits_; }
    [[nodiscard]] PathCounts path_counts() const { return flight_.counts(); }

    /// Makes the platforms' moves, the arrivals and the tile edits since the last step searchable.
    void index_frame();

    /// It uses up the platforms' moves and the tile edits.
    void run(double seconds, ThreadPool& pool);

private:
    void substep(double seconds, Ticks ticks, StepPart part, ThreadPool& pool);
    [[nodiscard]] const OccupancyBitmap* no_tiles();
    void attract_sleepers();
    void attract_riders(const PlatformMove& move);
    void attract_within(const Magnet& magnet, const Rect& area);
    void offer_found_to_magnets();
    void offer_to_magnets(std::uint32_t slot);
    [[nodiscard]] Rect terrain_bounds();

    CollisionWorld* world_;
    ItemStore* store_;
    Magnets* magnets_;
    Arrivals arrivals_;
    HitLog hits_;
    TargetGrids targets_;
    OccupancyBitmap no_tiles_; ///< Made for the first ghost.

    ProximityMask mask_;
    MediumSort media_;
    FlightPass flight_;
    ChasePass chase_;
    std::optional<Rect> terrain_bounds_;
    SlotList found_; ///< Scratch, within one of the calls above.
};

} // namespace scree::detail
