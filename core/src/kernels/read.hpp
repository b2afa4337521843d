#pragma once

// The kernels that read items for drawing.

#include "kernels/item_motion.hpp"

namespace scree::detail {

/// A plain loop, which the compiler vectorises for the instruction set: `Lanes` has no doubles.
template <Lanes L>
void to_world(WorldScale scale, const std::int32_t* subpixels, std::size_t count, float* world) {
    for (std::size_t at = 0; at < (count + L::width - 1) / L::width * L::width; ++at) {
        world[at] = static_cast<float>((subpixels[at] + scale.origin) * scale.subpixel);
    }
}

/// The move that ended at this velocity, in free flight. It is for drawing only, and saves the
/// flight kernel from storing previous centers.
template <Lanes L>
SCREE_INLINE Vector<L> last_move(const Ballistics& ballistics, const Vector<L>& velocity) {
    using Floats = typename L::Floats;
    constexpr float least_damping = 0x1p-10F; // Stronger drag leaves too little to work back from.
    const Floats undamping =
        L::floats(1 / (ballistics.damping > least_damping ? ballistics.damping : least_damping));
    // One that ends at the cap is taken to have started there.
    const auto capped = L::floats(ballistics.fall_cap * (1 - 0x1p-20F)) <=
                        velocity.dot({L::floats(ballistics.fall_x), L::floats(ballistics.fall_y)});
    const Floats early_weight =
        L::select(capped, L::floats(0), L::floats(1 - ballistics.late_weight));
    const auto along = [&](Floats late, float delta_v, float travel) SCREE_INLINE_LAMBDA {
        const Floats early = (late - L::floats(delta_v)) * undamping;
        return L::least(L::greatest((late + (early - late) * early_weight) * L::floats(travel),
                                    L::floats(-0x1p31F)),
                        L::floats(0x1p31F));
    };
    return {along(velocity.x, ballistics.delta_vx, ballistics.travel_x),
            along(velocity.y, ballistics.delta_vy, ballistics.travel_y)};
}

template <Lanes L>
void retrace(const Ballistics& shared_ballistics, const FlightLanes& items, std::size_t count,
             float* x, float* y) {
    const Ballistics ballistics = shared_ballistics; // A local copy cannot alias the stores.
    for (std::size_t at = 0; at < count; at += L::width) {
        const Vector<L> move =
            last_move<L>(ballistics, {L::load(items.vx + at), L::load(items.vy + at)});
        L::store(x + at, L::load(x + at) - move.x);
        L::store(y + at, L::load(y + at) - move.y);
    }
}

} // namespace scree::detail
