#pragma once

#include "kernels/lanes/lane_math.hpp"
#include "kernels/ways.hpp"

#include <cstdint>

namespace scree::detail {

/// Changes the pushes between agents that would otherwise block each other's ways for good.
///
/// - One that is lost does not push one that is not.
/// - Two that meet head-on only turn each other aside.
/// - Two whose ways merge beside a wall push along the axis of less overlap, so that one slips by.
///   A slanted push would wedge both. To favour one would pump a queue into a room that is full.
template <Lanes L> struct RightOfWay {
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;

    /// `x` and `y` are the direction in which the agent with the `other` course pushes.
    SCREE_INLINE void apply(Ints own, Ints other, typename L::Mask is_shallower_in_x, Floats& x,
                            Floats& y) {
        const Ints is_ignored = ones_if(other & ~own, lost_course) & ones_if(own, lost_course - 1);
        const Ints differ = ones_if(own ^ other, direction_bits) & ones_if(own, direction_bits) &
                            ones_if(other, direction_bits);
        if (L::nonzero_bits(is_ignored | differ) == 0) {
            return;
        }
        const Ints forwards = L::ints(right_way | down_way);
        const Ints back = (own << 1 & forwards) | (own & forwards) >> 1;
        const Ints head_on = back & other & ~ones_if(own & other, direction_bits);
        waives_x = is_ignored | ones_if(head_on & way_of(x, left_way, right_way), direction_bits);
        waives_y = is_ignored | ones_if(head_on & way_of(y, up_way, down_way), direction_bits);

        const Floats zero = L::floats(0);
        const auto merge = x != zero && y != zero &&
                           is_nonzero<L>(differ & ~ones_if(head_on, direction_bits) &
                                         (own | other) & L::ints(wall_before_way | wall_after_way));
        x = L::select(and_not<L>(merge, is_shallower_in_x), zero, x);
        y = L::select(merge && is_shallower_in_x, zero, y);
    }

    // All ones where that part of the push is dropped.
    Ints waives_x = L::ints(0);
    Ints waives_y = L::ints(0);

private:
    [[nodiscard]] SCREE_INLINE static Ints ones_if(Ints word, std::int32_t bits) {
        return L::ones_if_negative(L::ints(0) - (word & L::ints(bits)));
    }
    [[nodiscard]] SCREE_INLINE static Ints way_of(Floats push, std::int32_t before,
                                                  std::int32_t after) {
        return select_ints<L>(push < L::floats(0), L::ints(before), L::ints(after));
    }
};

} // namespace scree::detail
