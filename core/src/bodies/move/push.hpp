#pragma once

#include "bodies/body_store.hpp"
#include "bodies/move/push_plans.hpp"
#include "bodies/move/slide_rules.hpp"
#include "collision/sweep.hpp"

#include <optional>
#include <span>

namespace scree::detail {

/// One move of a platform, or of an actor with `MoveOptions::pushes`, and what it does to the
/// actors that it pushes and carries.
///
/// Each straight piece of the move has three passes, so that riders go round the outside of the
/// mover's corner: it pushes up or down, pushes and carries sideways, and takes its riders down. A
/// pass first works out how far each actor must go, outwards from the mover, and then moves them
/// front first. Both orders follow from positions; ids only part those that are abreast and
/// equally far from the mover.
class Push {
public:
    /// Makes all the room that the move needs, and changes nothing if that throws. `filter` is what
    /// stops an actor's move.
    Push(BodyStore& store, PushPlans& plans, const Body& mover, const MoveOptions& options,
         const CollisionFilter& filter = {});

    /// A platform's move, within the world. What cannot give way to a solid is crushed.
    /// `agents` stand in for those that it may meet. They push and carry no others.
    void force(Offset motion, std::span<Body* const> agents);

    /// A piece of an actor's move, which only the actors that it pushes can stop. If one does, this
    /// changes nothing and says where.
    [[nodiscard]] std::optional<SweepHit> attempt(const Rect& from, Offset motion);

    /// Whether a body is one of those that an actor's move pushes.
    [[nodiscard]] bool moves(std::uint64_t body) const;
    /// What stops an actor's move, less those.
    [[nodiscard]] const CollisionView& unyielding_view() const { return unyielding_; }

private:
    enum class Pass { vertical, sideways, follow };

    void count_move();
    void displace(const Rect& from, Offset motion, std::span<Body* const> agents = {});
    void plan_contact(const Body& actor);
    [[nodiscard]] std::optional<PlatformPush> ride_of(const Body& actor, Direction down) const;
    [[nodiscard]] Carrier latch_carrier(const Body& actor, Direction down);

    void run_pass(Pass pass, Direction way);
    void plan_chains(Direction way);
    void plan_stacks(Pass pass, Direction way);
    void plan_riders_of(const PushPlan& lower, Pass pass, Direction way);
    void lift_stacks(Direction up);
    void move_front_first(Direction way);
    void note_shortfalls(Direction way);
    void note_off_carrier();

    [[nodiscard]] bool is_moved_by_mover(const Body& actor) const;
    [[nodiscard]] bool may_displace(const Body& actor) const;
    [[nodiscard]] SlideRules rules_for(const PushPlan& plan) const;
    [[nodiscard]] Offset slid_on_terrain(const PushPlan& plan, Offset motion) const;
    Offset slide_actor(const PushPlan& plan, Offset motion);

    BodyStore* store_;
    PushPlans* plans_;
    const Body* mover_;
    const MoveOptions* options_;
    CollisionView unyielding_;
    MoveNumber previous_move_; ///< The mover's.
    MoveNumber moves_before_;  ///< Everyone's.

    // Of the piece under way.
    Obstacle start_{};
    Offset motion_{};
    std::optional<SweepHit> blocker_;
};

} // namespace scree::detail
