#pragma once

#include "kernels/item_kernels.hpp"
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

/// The parts of Ballistics that depend on the span of time, which may differ by lane.
template <Lanes L> struct FlightSpan {
    typename L::Floats delta_vx;
    typename L::Floats delta_vy;
    typename L::Floats damping;
    typename L::Floats travel_x;
    typename L::Floats travel_y;

    SCREE_INLINE static FlightSpan whole(const Ballistics& ballistics) {
        return {L::floats(ballistics.delta_vx), L::floats(ballistics.delta_vy),
                L::floats(ballistics.damping), L::floats(ballistics.travel_x),
                L::floats(ballistics.travel_y)};
    }

    /// A share of a substep of so many seconds, in which `dx` and `dy` come out in world units.
    /// Drag is shared out evenly, which keeps the terminal speed.
    SCREE_INLINE static FlightSpan part(const Ballistics& ballistics, float seconds,
                                        typename L::Floats share) {
        return {L::floats(ballistics.delta_vx) * share, L::floats(ballistics.delta_vy) * share,
                L::floats(1) - L::floats(1 - ballistics.damping) * share,
                L::floats(seconds) * share, L::floats(seconds) * share};
    }
};

/// As Ballistics tells them apart.
enum class Pull : std::uint8_t { none, upright, any };

/// Free flight. `fly` and the sweep share it, so an item that hits nothing gets the same bits from
/// either. The mean velocity makes an arc independent of the step's length.
template <Lanes L, Pull Acting>
SCREE_INLINE Flight<L> integrate(const Ballistics& ballistics, const FlightSpan<L>& span,
                                 typename L::Floats vx, typename L::Floats vy) {
    using Floats = typename L::Floats;
    const Floats cap = L::floats(ballistics.fall_cap);
    if constexpr (Acting == Pull::none) {
        return {vx * span.travel_x, vy * span.travel_y, vx, vy, vx, vy};
    } else if constexpr (Acting == Pull::upright) {
        const Floats early = L::least(vy, cap);
        const Floats late = L::least(early + span.delta_vy, cap);
        return {vx * span.travel_x,
                (early + late) * (span.travel_y * L::floats(0.5F)),
                vx,
                late,
                vx,
                early};
    } else {
        const Floats down_x = L::floats(ballistics.fall_x);
        const Floats down_y = L::floats(ballistics.fall_y);
        const auto apply_cap = [&](Floats& x, Floats& y) SCREE_INLINE_LAMBDA {
            const Floats fall = x * down_x + y * down_y;
            const Floats capped = L::least(fall, cap);
            x = L::select(cap < fall, (x - fall * down_x) + capped * down_x, x);
            y = L::select(cap < fall, (y - fall * down_y) + capped * down_y, y);
        };
        // Keeps a decaying velocity out of the subnormal range, which is slow on some CPUs.
        const Floats tiny = L::floats(0x1p-60F);
        apply_cap(vx, vy);
        Floats late_x = (vx * span.damping + span.delta_vx + tiny) - tiny;
        Floats late_y = (vy * span.damping + span.delta_vy + tiny) - tiny;
        apply_cap(late_x, late_y);
        const Floats weight = L::floats(ballistics.late_weight);
        return {(vx + (late_x - vx) * weight) * span.travel_x,
                (vy + (late_y - vy) * weight) * span.travel_y,
                late_x,
                late_y,
                vx,
                vy};
    }
}

template <Lanes L>
SCREE_INLINE Flight<L> integrate(const Ballistics& ballistics, const FlightSpan<L>& span,
                                 typename L::Floats vx, typename L::Floats vy) {
    return ballistics.upright  ? integrate<L, Pull::upright>(ballistics, span, vx, vy)
           : ballistics.coasts ? integrate<L, Pull::none>(ballistics, span, vx, vy)
                               : integrate<L, Pull::any>(ballistics, span, vx, vy);
}

template <Lanes L> SCREE_INLINE auto has_no_speed(typename L::Floats vx, typename L::Floats vy) {
    return vx == L::floats(0) && vy == L::floats(0);
}

template <Lanes L>
SCREE_INLINE auto is_still(const Ballistics& ballistics, typename L::Floats vx,
                           typename L::Floats vy) {
    return vx * vx + vy * vy <= L::floats(ballistics.still_speed_squared);
}

} // namespace scree::detail
