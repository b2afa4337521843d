#pragma once

#include "kernels/item_kernels.hpp"
#include "kernels/lanes/lane_list.hpp"
#include "kernels/lanes/lanes.hpp"

namespace scree::detail {

template <Lanes L>
std::size_t pick(const PointRange& shared_range, const std::int32_t* x, const std::int32_t* y,
                 std::size_t count, LaneList& picked) {
    const PointRange range = shared_range; // A local copy cannot alias the stores.
    LaneBits inside;
    test_lanes<L>(count, inside, [&](std::size_t at) SCREE_INLINE_LAMBDA {
        const auto xs = L::load(x + at);
        const auto ys = L::load(y + at);
        const auto margins = (xs - L::ints(range.min_x)) | (L::ints(range.max_x) - xs) |
                             (ys - L::ints(range.min_y)) | (L::ints(range.max_y) - ys);
        return L::nonzero_bits(~L::ones_if_negative(margins));
    });
    return list_lanes<L>(inside, count, picked);
}

} // namespace scree::detail
