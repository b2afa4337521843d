#pragma once

#include "bodies/body_store.hpp"

#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

namespace scree::detail {

/// Moves solid and one-way bodies, with the actors that they carry and push.
///
/// It first works out how far each actor must go, outwards from the platform, and then moves them
/// front first. Both orders follow from positions alone, never from ids.
class PlatformMover {
public:
    /// After this, no move among that many body slots allocates.
    void reserve(std::size_t slots);

    /// `motion` keeps the platform in the world. Changes nothing if it throws.
    void move(BodyStore& store, const Body& platform, Offset motion);

private:
    /// Distances along the platform's motion on one axis, never negative.
    struct Travel {
        std::int64_t struck = 0;  ///< By the platform itself: falling short of this is a crush.
        std::int64_t pushed = 0;  ///< By it or through other actors.
        std::int64_t carried = 0; ///< Gives way to whatever is in front.
    };
    struct Plan {
        Travel x;
        Travel y;
        Rect start{};
        bool listed = false;
        bool queued = false;
    };

    Plan& plan_for(std::uint64_t id);
    void plan_contact(const Body& actor, const Obstacle& platform, Offset motion);
    void plan_stacks(BodyStore& store, const Body& platform, Offset motion);
    void push_all(BodyStore& store, const Body& platform, Direction direction);

    /// Visits the queued actors from the rearmost on; `visit` may queue those in front.
    template <std::invocable<const Body&> Visit> void drain(const BodyStore& store, Visit visit);
    void enqueue(const Body& actor, Direction direction);

    std::vector<Plan> plans_; ///< By slot.
    std::vector<std::uint64_t> listed_;
    std::vector<std::pair<std::int32_t, std::uint64_t>> queue_;
    std::vector<std::uint64_t> drained_;
};

} // namespace scree::detail
