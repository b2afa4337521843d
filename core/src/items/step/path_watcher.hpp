#pragma once

#include "items/step/shot.hpp"
#include "items/step/substep.hpp"

#include <array>
#include <bitset>
#include <optional>
#include <utility>

namespace scree::detail {

/// Answers the SweepCallbacks: all that a free item can meet besides the tiles.
///
/// Before its first leg, platforms carry a shot, as they have any other item already. Then a belt
/// carries it, a magnet in range takes it, and if it is inside the terrain it is moved out. Along
/// each leg a hazard, a magnet or a shot's hit may end it, and a body may turn it. It only reads
/// the world, so any thread may have one.
class PathWatcher {
public:
    /// The items of a sweep, by index.
    struct Batch {
        FlightPage* const* pages;
        const std::uint8_t* lanes;
        FlightLanes* starts; ///< A shot's is moved to where platforms carry it.
        const NearTargets* near;
        Fate* fates; ///< Written for each that is watched.

        [[nodiscard]] const ItemId& id(std::size_t index) const {
            return pages[index]->labels->ids[lanes[index]];
        }
    };

    /// The batch is that of `sweep_fully`. The other kernels only ask what is near.
    PathWatcher(const Substep& substep, const KindJob& job, const Volley& volley,
                const Batch& batch)
        : substep_(&substep), job_(&job), volley_(&volley), batch_(batch),
          view_(*substep.world, job.kind.filter()) {}

    [[nodiscard]] SweepCallbacks callbacks();

    /// How many legs have not fitted a list since the last call.
    [[nodiscard]] std::size_t take_unlisted_legs() { return std::exchange(unlisted_legs_, 0); }

    /// A filled cell, as its kind sees it.
    [[nodiscard]] Obstacle tile_at(Point cell) const;

private:
    /// A leg of one item, and how it ends.
    struct Path {
        ShotLeg leg;
        Rect end;
        double clear; ///< The fraction before its hit.
        std::optional<SweepHit> hit;
    };

    std::size_t find_bodies(std::size_t item, const Rect& area, NearBody* bodies, bool& watch);

    [[nodiscard]] Fate begin(std::size_t index, Rect& box, bool may_be_buried);
    [[nodiscard]] Outcome ride_belt(FlyingItem& item, Shot* shot) const;
    [[nodiscard]] Outcome unbury(FlyingItem& item, Shot* shot) const;

    /// Returns whether the item ends.
    bool follow(std::size_t index, std::size_t lane, bool is_listed, LegLanes& legs);
    void sweep_alone(Path& path, std::size_t lane, LegLanes& legs);
    [[nodiscard]] SweepHit listed_hit(std::size_t index, std::size_t lane,
                                      const LegLanes& legs) const;
    [[nodiscard]] Fate fate_along(std::size_t index, Path& path);
    void bounce_off(const Bounce& bounce, const Path& path, Shot& shot, std::size_t lane,
                    LegLanes& legs) const;
    [[nodiscard]] bool is_impact(const Path& path, Normal normal) const;
    [[nodiscard]] bool is_reported(const Path& path) const;
    [[nodiscard]] const TagSurface& surface(MaterialIndex material);

    [[nodiscard]] Shot* shot_of(std::size_t index);

    const Substep* substep_;
    const KindJob* job_;
    const Volley* volley_;
    Batch batch_;
    CollisionView view_;

    // Of the vector that is being swept.
    std::array<std::array<Obstacle, most_near_bodies>, widest_lanes> bodies_;
    std::array<std::optional<Shot>, widest_lanes> shots_;

    std::array<TagSurface, no_material + 1> surfaces_;
    std::bitset<no_material + 1> is_known_;
    std::size_t unlisted_legs_ = 0;
};

} // namespace scree::detail
