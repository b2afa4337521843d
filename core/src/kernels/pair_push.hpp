#pragma once

// How one box pushes another that it overlaps: the one definition, for vectors and for one lane.

#include "kernels/crowd_kernels.hpp"
#include "kernels/lanes/lane_math.hpp"

namespace scree::detail {

template <Lanes L> struct BoxLanes {
    typename L::Ints min_x;
    typename L::Ints min_y;
    typename L::Ints max_x;
    typename L::Ints max_y;
    typename L::Ints id; ///< The low half, which no two bodies share.

    [[nodiscard]] SCREE_INLINE static BoxLanes all(const GridBox& box) {
        return {L::ints(box.min_x), L::ints(box.min_y), L::ints(box.max_x), L::ints(box.max_y),
                L::ints(static_cast<std::int32_t>(box.id))};
    }

    [[nodiscard]] SCREE_INLINE typename L::Mask overlaps(const BoxLanes& other) const {
        return is_negative<L>((min_x - other.max_x) & (other.min_x - max_x) &
                              (min_y - other.max_y) & (other.min_y - max_y));
    }

    [[nodiscard]] SCREE_INLINE typename L::Floats area() const {
        return L::to_floats(max_x - min_x) * L::to_floats(max_y - min_y);
    }
};

/// As PushSums, for one vector.
template <Lanes L> struct PushSum {
    typename L::Ints x;
    typename L::Ints y;
    typename L::Ints contacts;
};

/// Adds each box's share of the move that would just part it from `other`. The move is along the
/// normal of the ellipse that fits the pair's reach: the line between their centers, with each axis
/// divided by its squared reach. That turns it towards the short way out if the pair is oblong.
/// `aspect` is RepelJob's.
template <Lanes L>
SCREE_INLINE void add_push(PushSum<L>& sum, const BoxLanes<L>& box, const BoxLanes<L>& other,
                           std::int32_t weight, float aspect) {
    using Floats = typename L::Floats;
    const Floats zero = L::floats(0);
    // How far it would have to go each way.
    const Floats left = L::to_floats(box.max_x - other.min_x);
    const Floats right = L::to_floats(other.max_x - box.min_x);
    const Floats up = L::to_floats(box.max_y - other.min_y);
    const Floats down = L::to_floats(other.max_y - box.min_y);

    const auto touches = box.overlaps(other) && is_nonzero<L>(box.id - other.id);
    Floats way_x = left - right;
    // Two that stand on one floor, or hang from one ceiling, must not be lifted off it.
    const auto is_level =
        L::to_floats(box.max_y - other.max_y) * L::to_floats(box.min_y - other.min_y) == zero;
    Floats way_y = L::select(is_level, zero, up - down);
    if (const auto is_tied = touches && way_x == zero && way_y == zero; any_lane<L>(is_tied))
        [[unlikely]] {
        // These take a direction from their ids, which Fibonacci hashing scatters.
        const auto gap_in = [&](std::int32_t bits) SCREE_INLINE_LAMBDA {
            const auto golden = L::ints(-0x61C88647);
            return L::to_floats(L::multiply(box.id, golden) & L::ints(bits)) -
                   L::to_floats(L::multiply(other.id, golden) & L::ints(bits));
        };
        way_x = L::select(is_tied, gap_in(0xFFFF), way_x);
        way_y = L::select(is_tied && up == down, gap_in(~0xFFFF) * L::floats(0x1p-16F), way_y);
        // The halves of two hashes can be equal, but no two slots are.
        way_x = L::select(is_tied && way_x == zero && way_y == zero,
                          L::to_floats(box.id - other.id), way_x);
    }
    way_x = way_x * ((up + down) * (up + down) * L::floats(aspect));
    way_y = way_y * ((left + right) * (left + right));

    // Half a subpixel more, so that rounding both shares never leaves a sliver of overlap.
    const Floats depth_x = L::least(left, right) + L::floats(0.5F);
    const Floats depth_y = L::least(up, down) + L::floats(0.5F);
    // The four divisions overlap, which is faster than two that wait for each other.
    const Floats length =
        L::least(L::divide(depth_x, magnitude<L>(way_x)), L::divide(depth_y, magnitude<L>(way_y)));
    const Floats share = L::divide(other.area(), box.area() + other.area()) *
                         L::floats(static_cast<float>(weight) / unit_weight);
    // One push is cut to 64 tiles or more, so that 500 of the longest still add up within 31 bits.
    const Floats longest =
        L::divide(L::floats(0x1p22F), L::greatest(magnitude<L>(way_x), magnitude<L>(way_y)));
    const Floats scale = L::select(touches, L::least(length * share, longest), zero);
    sum = {sum.x + L::round(way_x * scale), sum.y + L::round(way_y * scale),
           sum.contacts + (L::ones_where(touches) & L::ints(weight))};
}

} // namespace scree::detail
