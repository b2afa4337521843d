#include "base/checks.hpp"

#include <scree/bodies.hpp>

namespace scree {

Vec2 clip_velocity(Vec2 velocity, const MoveResult& result) {
    detail::require(detail::check_finite("the velocity", velocity));
    bool stopped_x = velocity.x < 0 ? result.on_left_wall : result.on_right_wall;
    bool stopped_y = velocity.y < 0 ? result.on_ceiling : result.on_floor;
    for (const Contact& contact : result.contacts) {
        if (contact.normal.y != 0) {
            stopped_y = stopped_y || (contact.normal.y < 0) == (velocity.y > 0);
        } else {
            stopped_x = stopped_x || (contact.normal.x < 0) == (velocity.x > 0);
        }
    }
    return {stopped_x ? 0 : velocity.x, stopped_y ? 0 : velocity.y};
}

} // namespace scree
