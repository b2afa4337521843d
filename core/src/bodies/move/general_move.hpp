#pragma once

#include "bodies/body_store.hpp"
#include "bodies/move/move_lanes.hpp"
#include "bodies/move/push_plans.hpp"

#include <scree/bodies.hpp>

#include <vector>

namespace scree::detail {

/// Which way the actors' moves have gone, for the tests.
struct MoveCounts {
    std::size_t in_lanes = 0; ///< Those of `move_bodies` that the kernel solved.
    std::size_t general = 0;  ///< Any move or push that was solved by a GeneralMove.
};

struct MoveScratch {
    /// A move lists no more of the bodies near it. With more, it searches the indexes each time.
    static constexpr std::size_t most_listed_bodies = 16384;

    /// After this, listing what is near a move, among that many body slots, does not allocate.
    void reserve(std::size_t slots) {
        reserve_for(nearby, std::min(slots, most_listed_bodies) + directions.size() +
                                CollisionWorld::most_listed_tiles);
    }

    std::vector<Obstacle> nearby; ///< It has room for those bodies, and a window of tiles.
    PushPlans plans;
    std::vector<MoveLanes> batches;
    MoveCounts counts;
};

/// How much of a MoveResult the caller reads.
enum class MoveReport { whole, place };

/// Makes any move of an actor, among any obstacles: the definition that the faster ways must match.
/// It writes all of `result` but the box and `crushed`, and changes nothing if it throws.
void make_general_move(BodyStore& store, const Body& actor, const RoundedMotion& motion,
                       const MoveOptions& options, MoveScratch& scratch, MoveReport report,
                       MoveResult& result);

/// The same for an agent's stand-in, with no `pushes` and a fresh `result`. It returns where that
/// ends. A whole move tells the sensors, and sets its carrier. For a mere place it changes nothing,
/// and is safe side by side.
[[nodiscard]] Rect solve_agent_move(BodyStore& store, const Body& agent,
                                    const RoundedMotion& motion, const MoveOptions& options,
                                    MoveScratch& scratch, MoveReport report, MoveResult& result);

/// The same for a push of World::separate_bodies, which no actor on `crowd` stops. It returns
/// the flags where that ends, without the position.
BodyPlace make_crowd_move(BodyStore& store, const Body& actor, const RoundedMotion& motion,
                          Layers crowd, MoveScratch& scratch);

} // namespace scree::detail
