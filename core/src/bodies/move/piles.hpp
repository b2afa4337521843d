#pragma once

#include "kernels/crowd_kernels.hpp"

#include <span>

namespace scree::detail {

/// Keeps separation linear in a crowded bucket. A *pile* is some of its boxes that all overlap each
/// other. The oldest few of each pile get the weight of all of it, and move to the bucket's front.
void sample_piles(std::span<GridBox> bucket);

} // namespace scree::detail
