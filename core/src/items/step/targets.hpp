#pragma once

#include "collision/collision_world.hpp"
#include "items/step/encounter.hpp"
#include "kernels/shot_kernels.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace scree::detail {

/// Sorted bodies, and where they started the step.
struct TargetGrid {
    [[nodiscard]] Target operator[](std::uint32_t index) const {
        return Target::ending_at(grid->rect_of(index), {start_x[index], start_y[index]},
                                 grid->id_of(index));
    }

    const BoxGrid* grid;
    const std::int32_t* start_x;
    const std::int32_t* start_y;
    const std::int32_t* corners; ///< As `pack_corners` writes them.
    std::int32_t reach;          ///< None has moved further on either axis.
};

/// Where the free paths of some shots meet targets.
struct NearTargets {
    static constexpr std::uint16_t capacity = 2 * flight_lanes;

    /// Keeps each lane's in order, and none twice.
    void add(std::uint8_t lane, const TargetHit& hit);

    /// Gives a lane that has none the list of another's.
    void copy(std::uint8_t lane, const NearTargets& other, std::uint8_t other_lane);
    void clear() {
        listed = {};
        unlisted = {};
        count = 0;
    }

    /// The lanes that have any, or may have.
    [[nodiscard]] LaneBits lanes() const {
        LaneBits both;
        for (std::size_t at = 0; at < sizeof both; ++at) {
            both.bytes[at] = listed.bytes[at] | unlisted.bytes[at];
        }
        return both;
    }

    LaneBits listed{};   ///< The lanes that have some in the list.
    LaneBits unlisted{}; ///< Those that must search for themselves.
    std::uint16_t count = 0;
    std::array<std::uint16_t, flight_lanes> first; ///< Of a listed lane.
    std::array<std::uint16_t, capacity> next;
    std::array<TargetHit, capacity> list;
};

/// Searches the bodies on some layers, within one substep. Those that are in none of its grids are
/// found in their BoxIndex. No result depends on which.
class Targets {
public:
    static constexpr std::size_t most_grids = 4;

    Targets(const CollisionWorld& world, Layers layers) : world_(&world), layers_(layers) {}

    void add(const TargetGrid& grid) { grids_[grid_count_++] = grid; }
    void set_marks(const std::uint8_t* marks) { marks_ = marks; }
    void add_plain_bodies() {
        has_indexes_ = true;
        index_reach_ = world_->paths().longest(layers_);
    }
    [[nodiscard]] bool empty() const { return grid_count_ == 0 && !has_indexes_; }

    /// Adds the items whose window is over a cell that a target passes.
    void flag_marked(const PathWindows& windows, std::size_t count, LaneBits& flagged) const;

    /// For some items of a page. The paths in `bent` only stay within their bounds, so they are
    /// unlisted if any target is near.
    void find_near(const ShotPaths& paths, std::span<const std::uint8_t> lanes,
                   const LaneBits& bent, StepPart part, NearTargets& near) const;

    /// Visits at least those that overlap `area` at some time in the step.
    void visit(const Rect& area, PredicateRef<Target> visit) const;

    /// The nearest to each item, where the step leaves them.
    void find_aims(HomingJob job, const FlightLanes& items, std::size_t count, Aims& aims) const;

private:
    void list_near(const TargetGrid& source, std::span<const NearBoxes> found,
                   const ShotPaths& paths, std::span<const std::uint8_t> lanes,
                   const LaneBits& bent, StepPart part, NearTargets& near) const;
    void find_aim(const HomingJob& job, const BoxIndex& index, Point center, std::size_t lane,
                  Aims& aims) const;

    const CollisionWorld* world_;
    Layers layers_;
    const std::uint8_t* marks_ = nullptr; ///< TargetMarks::origin() of them all, or null.
    bool has_indexes_ = false;
    std::int32_t index_reach_ = 0; ///< None of those has moved further on either axis.
    std::size_t grid_count_ = 0;
    std::array<TargetGrid, most_grids> grids_{};
};

} // namespace scree::detail
