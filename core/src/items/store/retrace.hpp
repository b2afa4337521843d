#pragma once

// How far an item went in the last step, in subpixels, worked out from where it ended. This is
// for drawing only, and saves the kernels from storing previous centers.

#include "items/store/chasing_items.hpp"
#include "kernels/kernels.hpp"
#include "space/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {

class FlightRetrace {
public:
    explicit FlightRetrace(const Ballistics& ballistics)
        : ballistics_(ballistics), undamping_(1 / std::max(ballistics.damping, 0x1p-10F)) {}

    [[nodiscard]] Vec2 motion_for(Vec2 velocity) const {
        const float fall = velocity.x * ballistics_.down_x + velocity.y * ballistics_.down_y;
        const float early_weight =
            fall >= ballistics_.fall_cap * (1 - 0x1p-20F) ? 0 : 1 - ballistics_.late_weight;
        const auto along = [&](float late, float delta_v, float travel) {
            const float mean = late + ((late - delta_v) * undamping_ - late) * early_weight;
            return std::clamp(mean * travel, -0x1p31F, 0x1p31F);
        };
        return {along(velocity.x, ballistics_.delta_vx, ballistics_.travel_x),
                along(velocity.y, ballistics_.delta_vy, ballistics_.travel_y)};
    }

private:
    Ballistics ballistics_;
    float undamping_;
};

[[nodiscard]] inline Vec2 retrace_chase(const Lattice& lattice, const LastChase& chase,
                                        Point center) {
    const double distance = std::sqrt(lattice.squared_distance(center, chase.target));
    const double share = distance > 0 ? std::min(to_double(chase.travel) / distance, 0x1p31) : 0;
    return {static_cast<float>((chase.target.x - center.x) * share),
            static_cast<float>((chase.target.y - center.y) * share)};
}

} // namespace scree::detail
