#pragma once

#include "collision/sweep.hpp"
#include "items/step/hit_log.hpp"
#include "items/step/targets.hpp"

#include <optional>

namespace scree::detail {

/// A straight piece of an item's path.
struct ShotLeg {
    Rect box;
    RoundedMotion motion;
    Vec2 early; ///< The velocity at each end.
    Vec2 late;
    float share_left = 1; ///< Of the substep, at its start. It lasts until the end of that.

    [[nodiscard]] Vec2 velocity_at(double fraction) const {
        return early + (late - early) * static_cast<float>(fraction * motion.share);
    }
};

/// What the shots of one kind share, in one pass of one thread.
struct Volley {
    const ItemStore* store;
    const Kind* kind;
    KindIndex kind_index;
    const Targets* targets;
    HitLog::List* hits;
    StepPart part;
};

/// A body that a shot bounces off.
struct Bounce {
    TargetHit hit;
    Offset motion; ///< Of the body, over the whole step.
};

/// Finds and logs what one item hits in one pass. It changes nothing but the list.
class Shot {
public:
    Shot(const Volley& volley, ItemId id, std::uint64_t user_data)
        : volley_(&volley), first_hit_(volley.hits->size()), id_(id), user_data_(user_data),
          part_(volley.part) {}

    /// Tells it what its free path meets, or with null that it has left that path.
    void expect(const NearTargets* near, std::uint32_t lane = 0) {
        near_ = near;
        lane_ = lane;
    }

    /// Hits the targets that it meets before the fraction `until`. Returns whether one ends it.
    [[nodiscard]] bool follow(const ShotLeg& leg, double until);
    /// The same for a leg of its flight. What `expect` has told it serves for the first.
    [[nodiscard]] bool fly(const ShotLeg& leg, double until);
    /// The same for the way that it is carried before it flies. The targets move meanwhile, so
    /// those that are carried along keep their distance.
    [[nodiscard]] bool ride(const ShotLeg& leg, double until);

    /// Its corner where a target has ended it.
    [[nodiscard]] Point end() const { return end_; }

    /// For a kind that bounces off bodies, which `follow` leaves alone. One that it starts inside
    /// counts once in a pass, and only if it is going further in.
    [[nodiscard]] std::optional<Bounce> find_bounce(const ShotLeg& leg, double until) const;
    void log_bounce(const TargetHit& hit, const Rect& box, Vec2 velocity);

    /// For an impact on the terrain that its kind reports, with no face if it is inside. Returns
    /// whether it ends or sticks there.
    [[nodiscard]] bool strike(const Obstacle& met, std::optional<Face> face, const Rect& box,
                              Vec2 velocity);

    /// For one that is inside `holder`. Returns whether terrain ends it, for then it must not be
    /// moved out, perhaps to the far side.
    [[nodiscard]] bool ends_inside(const Obstacle& holder, const Rect& box, Vec2 velocity);

private:
    /// Whether `near_` has all that this leg meets.
    [[nodiscard]] bool is_listed(const ShotLeg& leg) const;
    /// How many bodies it has passed in earlier passes.
    [[nodiscard]] std::size_t pierced_before() const;
    /// Returns `ends`.
    [[nodiscard]] bool hit_target(const ShotLeg& leg, const TargetHit& hit, bool ends);
    [[nodiscard]] StepPart time_of(const ShotLeg& leg) const;
    /// In this pass.
    [[nodiscard]] bool has_hit(std::uint64_t body) const;
    /// Returns the hit, with nothing yet of what was hit.
    ItemHit& log(const Rect& box, Vec2 velocity, LoggedHit::Effect effect);
    void log(const TargetHit& hit, const Rect& box, Vec2 velocity, LoggedHit::Effect effect);

    const Volley* volley_;
    std::size_t first_hit_;   ///< In the list, where other items' may follow.
    std::size_t pierced_ = 0; ///< In this pass.
    const NearTargets* near_ = nullptr;
    std::uint32_t lane_ = 0;
    Point end_{};
    ItemId id_;
    std::uint64_t user_data_;
    StepPart part_; ///< Through which the targets have yet to move.
};

} // namespace scree::detail
