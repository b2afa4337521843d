#pragma once

#include "kernels/crowd_kernels.hpp"

#include <cstdint>
#include <span>

namespace scree::detail {

/// Keeps separation linear in a crowded bucket, whose entries come oldest first. A *pile* is some
/// of its boxes that all overlap each other. The oldest few of each pile get the weight of all of
/// it, which is written into `shapes`, and move to the bucket's front.
void sample_piles(const GridBoxes& boxes, const GridLevel& level, std::span<std::uint32_t> bucket,
                  std::int32_t* shapes);

} // namespace scree::detail
