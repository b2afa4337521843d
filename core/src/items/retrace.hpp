#pragma once

// How far an item went in the last step, in lattice steps, worked out from where it ended. This is
// for drawing only, and saves the kernels from storing previous centers.

#include "items/magnets.hpp"
#include "kernels/kernels.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {

class FlightRetrace {
public:
    explicit FlightRetrace(const Ballistics& law)
        : law_(law), undamping_(1 / std::max(law.damping, 0x1p-10F)) {}

    [[nodiscard]] Vec2 steps_for(Vec2 velocity) const {
        const float fall = velocity.x * law_.down_x + velocity.y * law_.down_y;
        const float early_weight =
            fall >= law_.fall_cap * (1 - 0x1p-20F) ? 0 : 1 - law_.late_weight;
        const auto along = [&](float late, float kick, float reach) {
            const float mean = late + ((late - kick) * undamping_ - late) * early_weight;
            return std::clamp(mean * reach, -0x1p31F, 0x1p31F);
        };
        return {along(velocity.x, law_.kick_x, law_.reach_x),
                along(velocity.y, law_.kick_y, law_.reach_y)};
    }

private:
    Ballistics law_;
    float undamping_;
};

[[nodiscard]] inline Vec2 chased_steps(const Lattice& lattice, const Magnet& magnet, Point center) {
    const double distance = std::sqrt(lattice.squared_distance(center, magnet.last_target));
    const double share = distance > 0 ? std::min(wide(magnet.last_travel) / distance, 0x1p31) : 0;
    return {static_cast<float>((magnet.last_target.x - center.x) * share),
            static_cast<float>((magnet.last_target.y - center.y) * share)};
}

} // namespace scree::detail
