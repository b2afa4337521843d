#pragma once

#include "kernels/item_kernels.hpp"
#include "kernels/lanes/lane_math.hpp"

namespace scree::detail {

/// Negative where a path that starts in `cell` is within the circle.
template <Lanes L>
SCREE_INLINE typename L::Ints circle_margin(const FlagCircle& circle, typename L::Ints cell) {
    const auto apart = L::subtract_pairs(cell, L::ints(circle.center));
    return L::dot_pairs(apart, apart) - L::ints(circle.radius_squared);
}

/// For a path of at most 5 x 4 cells, whose bounds start in this column and row.
template <Lanes L>
SCREE_INLINE typename L::Mask is_near_magnet(const ContactJob& job, typename L::Ints column,
                                             typename L::Ints row) {
    const auto cell = (column & L::ints(0xFFFF)) | row << 16;
    auto margins = L::ints(0);
    for (std::size_t circle = 0; circle < job.circle_count; ++circle) {
        margins = margins | circle_margin<L>(job.circles[circle], cell);
    }
    return is_negative<L>(margins);
}

} // namespace scree::detail
