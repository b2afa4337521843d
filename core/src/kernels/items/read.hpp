#pragma once

// The kernels that read items for drawing.

#include "kernels/item_kernels.hpp"
#include "kernels/lanes/lane_math.hpp"

namespace scree::detail {

/// A plain loop, which the compiler vectorises for the instruction set: `Lanes` has no doubles.
template <Lanes L>
void to_world(WorldScale scale, const std::int32_t* subpixels, std::size_t count, float* world) {
    for (std::size_t at = 0; at < (count + L::width - 1) / L::width * L::width; ++at) {
        world[at] = static_cast<float>((subpixels[at] + scale.origin) * scale.subpixel);
    }
}

/// Counted back from the present, which is then exact, as is an item at rest.
template <Lanes L>
void interpolate(WorldScale x, WorldScale y, Trails trails, std::size_t count, float back,
                 float* __restrict pairs) {
    const auto now = [](std::int32_t subpixels, WorldScale scale) SCREE_INLINE_LAMBDA {
        return static_cast<float>((subpixels + scale.origin) * scale.subpixel);
    };
    if (back == 0) {
        for (std::size_t at = 0; at < count; ++at) {
            pairs[2 * at] = now(trails.x[at], x);
            pairs[2 * at + 1] = now(trails.y[at], y);
        }
        return;
    }
    const float back_x = back * static_cast<float>(x.subpixel);
    const float back_y = back * static_cast<float>(y.subpixel);
    for (std::size_t at = 0; at < count; ++at) {
        pairs[2 * at] = now(trails.x[at], x) +
                        static_cast<float>(trails.previous_x[at] - trails.x[at]) * back_x;
        pairs[2 * at + 1] = now(trails.y[at], y) +
                            static_cast<float>(trails.previous_y[at] - trails.y[at]) * back_y;
    }
}

} // namespace scree::detail
