#pragma once

#include "kernels/kernels.hpp"
#include "kernels/lanes/lanes.hpp"

namespace scree::detail {

template <Lanes L> struct Flight {
    typename L::Floats dx; ///< In subpixels, not yet rounded.
    typename L::Floats dy;
    typename L::Floats vx;
    typename L::Floats vy;
    typename L::Floats early_vx; ///< At the start, after the fall cap.
    typename L::Floats early_vy;
};

/// Free flight. The kernels and the general path share it, so an item that hits nothing gets the
/// same bits from either. The mean velocity makes an arc independent of the step's length.
template <Lanes L, bool Upright>
SCREE_INLINE Flight<L> integrate(const Ballistics& ballistics, typename L::Floats vx,
                                 typename L::Floats vy) {
    using Floats = typename L::Floats;
    const Floats cap = L::floats(ballistics.fall_cap);
    if constexpr (Upright) {
        const Floats early = L::least(vy, cap);
        const Floats late = L::least(early + L::floats(ballistics.delta_vy), cap);
        return {vx * L::floats(ballistics.travel_x),
                (early + late) * L::floats(ballistics.travel_y * 0.5F),
                vx,
                late,
                vx,
                early};
    } else {
        const Floats down_x = L::floats(ballistics.down_x);
        const Floats down_y = L::floats(ballistics.down_y);
        const auto apply_cap = [&](Floats& x, Floats& y) {
            const Floats fall = x * down_x + y * down_y;
            const Floats capped = L::least(fall, cap);
            x = L::select(cap < fall, (x - fall * down_x) + capped * down_x, x);
            y = L::select(cap < fall, (y - fall * down_y) + capped * down_y, y);
        };
        // Keeps a decaying velocity out of the subnormal range, which is slow on some CPUs.
        const Floats tiny = L::floats(0x1p-60F);
        apply_cap(vx, vy);
        Floats late_x =
            (vx * L::floats(ballistics.damping) + L::floats(ballistics.delta_vx) + tiny) - tiny;
        Floats late_y =
            (vy * L::floats(ballistics.damping) + L::floats(ballistics.delta_vy) + tiny) - tiny;
        apply_cap(late_x, late_y);
        const Floats weight = L::floats(ballistics.late_weight);
        return {(vx + (late_x - vx) * weight) * L::floats(ballistics.travel_x),
                (vy + (late_y - vy) * weight) * L::floats(ballistics.travel_y),
                late_x,
                late_y,
                vx,
                vy};
    }
}

template <Lanes L>
SCREE_INLINE auto is_still(const Ballistics& ballistics, typename L::Floats vx,
                           typename L::Floats vy) {
    return vx * vx + vy * vy <= L::floats(ballistics.still_speed_squared);
}

} // namespace scree::detail
