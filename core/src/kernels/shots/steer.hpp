#pragma once

// Curving, acceleration and homing change only the velocity. A page is steered just before it flies
// and again after, so the filters and the sweeps see straight shots, and other kinds pay nothing.

#include "kernels/items/motion.hpp"
#include "kernels/shot_kernels.hpp"

namespace scree::detail {

/// With this factor, the square of any speed is finite.
inline constexpr float speed_scale = 0x1p-40F;

template <Lanes L>
SCREE_INLINE Vector<L> turned(const Vector<L>& way, typename L::Floats sine,
                              typename L::Floats cosine_less_one) {
    return {way.x + (way.x * cosine_less_one - way.y * sine),
            way.y + (way.y * cosine_less_one + way.x * sine)};
}

template <Lanes L> SCREE_INLINE typename L::Floats speed_of(const Vector<L>& velocity) {
    const Vector<L> scaled = velocity.times(L::floats(speed_scale));
    return L::root(scaled.dot(scaled)) * L::floats(1 / speed_scale);
}

template <Lanes L> void steer(const SteerJob& shared_job, FlightLanes& items, std::size_t count) {
    const SteerJob job = shared_job; // A local copy cannot alias the stores.
    for (std::size_t at = 0; at < count; at += L::width) {
        Vector<L> velocity{L::load(items.vx + at), L::load(items.vy + at)};
        if (job.turns) {
            velocity =
                turned<L>(velocity, L::floats(job.turn.sine), L::floats(job.turn.cosine_less_one));
        }
        if (job.changes_speed) {
            const auto speed = L::greatest(speed_of<L>(velocity), L::floats(0x1p-20F));
            const auto wanted = L::least(L::greatest(speed + L::floats(job.gain), L::floats(0)),
                                         L::floats(job.max_speed));
            velocity = velocity.times(L::divide(wanted, speed)).without_negative_zero();
        }
        L::store(items.vx + at, velocity.x);
        L::store(items.vy + at, velocity.y);
    }
}

template <Lanes L>
void home(const HomingJob& shared_job, const Aims& aims, FlightLanes& items, std::size_t count) {
    using Floats = typename L::Floats;
    const HomingJob job = shared_job;
    const Floats zero = L::floats(0);
    const Floats sine = L::floats(job.most.sine);
    for (std::size_t at = 0; at < count; at += L::width) {
        const Vector<L> velocity{L::load(items.vx + at), L::load(items.vy + at)};
        const Vector<L> aim{L::load(aims.x + at), L::load(aims.y + at)};
        const Floats distance = L::root(aim.dot(aim));
        const Vector<L> way =
            aim.times(L::divide(L::floats(1), L::select(zero < distance, distance, L::floats(1))));
        const Floats cross = velocity.x * way.y - velocity.y * way.x;
        // The sine of the angle that is left after the most that it may turn.
        const auto is_within = lanes_if<L>(job.is_unlimited) ||
                               magnitude<L>(cross) * L::floats(1 + job.most.cosine_less_one) <
                                   velocity.dot(way) * sine;
        const Vector<L> steered =
            Vector<L>::select(is_within, way.times(speed_of<L>(velocity)),
                              turned<L>(velocity, L::select(cross < zero, zero - sine, sine),
                                        L::floats(job.most.cosine_less_one)))
                .without_negative_zero();
        L::store(items.vx + at, L::select(zero < distance, steered.x, velocity.x));
        L::store(items.vy + at, L::select(zero < distance, steered.y, velocity.y));
    }
}

} // namespace scree::detail
